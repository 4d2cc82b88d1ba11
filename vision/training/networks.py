"""The networks. They use only layers that OpenCV 4.6 can run, in widths that it runs quickly."""

import copy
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
        self.fine = nn.Sequential(_layer(3, 16, 2, 4), _layer(16, 32, 2, 4))
        self.coarse = nn.Sequential(
            _layer(32, 48, 2, 4),
            _layer(48, 48),
            _layer(48, 48, dilation=2),
            _layer(48, 32, kernel=1),
            nn.Upsample(scale_factor=2),
        )
        last = nn.Conv2d(32, outputs.MAPS, 1)
        self.head = nn.Sequential(_layer(32, 32), last)
        with torch.no_grad():
            # Dice and hands are rare: start by expecting none.
            last.get_parameter("bias")[[outputs.HEAT, outputs.HAND_MAP]] = -3.0

    def forward(self, pictures: Tensor) -> Tensor:
        fine = self.fine(pictures)
        maps: Tensor = self.head(fine + self.coarse(fine))
        return maps


class _Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.layer = _layer(channels, channels)

    def forward(self, features: Tensor) -> Tensor:
        change: Tensor = self.layer(features)
        return features + change


def _classifier(widths: tuple[int, int, int, int, int], depth: int) -> nn.Sequential:
    """One row of `vision.read.outputs` columns for each crop."""
    first, second, third, fourth, dense = widths
    return nn.Sequential(
        _layer(3, first, 2, 4),
        _layer(first, second, 2, 4),
        _Residual(second),
        _layer(second, third, 2, 4),
        *(_Residual(third) for _ in range(depth)),
        _layer(third, fourth, 2),
        nn.Flatten(),
        _dense(fourth * (CROP // 16) ** 2, dense),
        _dense(dense, dense),
        nn.Linear(dense, outputs.COLUMNS),
    )


class Classifiers(nn.Module):
    """A quick one for every candidate, and one that takes three times as long for those in doubt."""

    def __init__(self) -> None:
        super().__init__()
        self.quick = _classifier((16, 32, 64, 96, 192), 2)
        self.careful = _classifier((32, 64, 96, 128, 256), 3)


def export(network: nn.Module, path: Path) -> None:
    free = {2: "height", 3: "width"} if isinstance(network, Detector) else {0: "batch"}
    with replacing(path) as partial:
        torch.onnx.export(
            copy.deepcopy(network).eval(),
            (torch.zeros(1, 3, CROP, CROP),),
            partial,
            input_names=["input"],
            output_names=["output"],
            dynamic_axes={"input": free, "output": {axis: f"out_{name}" for axis, name in free.items()}},
            opset_version=11,
            dynamo=False,
        )
