"""The two networks. Only layers that OpenCV 4.6 can run are used."""

from pathlib import Path

import torch
from torch import Tensor, nn

from vision.crops import CROP
from vision.files import replacing
from vision.read import outputs


def _layer(inputs: int, channels: int, stride: int = 1, kernel: int = 3, dilation: int = 1) -> nn.Sequential:
    padding = dilation * ((kernel - 1) // 2)
    convolution = nn.Conv2d(inputs, channels, kernel, stride, padding, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(channels), nn.ReLU(inplace=True))


def _dense(inputs: int, width: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, width, bias=False), nn.BatchNorm1d(width), nn.ReLU(inplace=True))


class Detector(nn.Module):
    """Maps, at a quarter of the size, of where top faces and hands are."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_layer(3, 16, 2, 4), _layer(16, 24, 2, 4), _layer(24, 24))
        self.coarse = nn.Sequential(_layer(24, 48, 2, 4), _layer(48, 48), _layer(48, 48, dilation=2))
        self.up = nn.ConvTranspose2d(48, 24, 2, 2)
        last = nn.Conv2d(24, outputs.MAPS, 1)
        self.head = nn.Sequential(_layer(24, 24), last)
        with torch.no_grad():
            # Dice and hands are rare: start by expecting none.
            last.get_parameter("bias")[[outputs.HEAT, outputs.HAND_MAP]] = -3.0

    def forward(self, pictures: Tensor) -> Tensor:
        fine = self.fine(pictures)
        maps: Tensor = self.head(fine + self.up(self.coarse(fine)))
        return maps


class _Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.layer = _layer(channels, channels)

    def forward(self, features: Tensor) -> Tensor:
        change: Tensor = self.layer(features)
        return features + change


class Classifier(nn.Sequential):
    """One row of `vision.read.outputs` columns for each crop."""

    def __init__(self) -> None:
        super().__init__(
            _layer(3, 24, 2, 4),
            _layer(24, 48, 2, 4),
            _Residual(48),
            _layer(48, 72, 2, 4),
            _Residual(72),
            _Residual(72),
            nn.Flatten(),
            _dense(72 * (CROP // 8) ** 2, 128),
            _dense(128, 128),
            nn.Linear(128, outputs.COLUMNS),
        )


def export(network: nn.Module, path: Path) -> None:
    free = {0: "batch"} if isinstance(network, Classifier) else {2: "height", 3: "width"}
    with replacing(path) as partial:
        torch.onnx.export(
            network.eval(),
            (torch.zeros(1, 3, CROP, CROP),),
            partial,
            input_names=["input"],
            output_names=["output"],
            dynamic_axes={"input": free, "output": {axis: f"out_{name}" for axis, name in free.items()}},
            opset_version=11,
            dynamo=False,
        )
