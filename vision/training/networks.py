"""The networks. They use only layers that OpenCV 4.6 can run, in widths that it runs quickly."""

import copy
from collections import OrderedDict
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn

from vision.files import replacing
from vision.read import outputs
from vision.read.networks import CAREFUL, THOROUGH

_PRETRAINED = "timm/resnet18.a1_in1k", "model.safetensors"
# A batch norm follows each convolution, so smaller weights give the same answers, and each step counts more.
_PLIANCY = 0.4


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
        _dense(fourth * (CAREFUL.side // 16) ** 2, dense),
        _dense(dense, dense),
        nn.Linear(dense, outputs.COLUMNS),
    )


class Classifiers(nn.Module):
    """A quick one for every candidate, and one that takes three times as long for those in doubt."""

    def __init__(self) -> None:
        super().__init__()
        self.quick = _classifier((16, 32, 64, 96, 192), 2)
        self.careful = _classifier((32, 64, 96, 128, 256), 3)


class _Block(nn.Module):
    """One block of a ResNet-18, with its parts named as the published weights name them."""

    def __init__(self, inputs: int, channels: int) -> None:
        super().__init__()
        stride = channels // inputs
        self.conv1, self.bn1, _ = _layer(inputs, channels, stride)
        self.conv2, self.bn2, _ = _layer(channels, channels)
        self.downsample = _layer(inputs, channels, stride, 1)[:2] if stride > 1 else nn.Identity()

    def forward(self, features: Tensor) -> Tensor:
        change: Tensor = self.bn2(self.conv2(self.bn1(self.conv1(features)).relu_()))
        change += self.downsample(features)
        return change.relu_()


def thorough_classifier() -> nn.Sequential:
    """The first five blocks of a ResNet-18, which have learnt from photographs, under a new head.

    Drawn pictures alone do not teach what a board, a token or real plastic looks like.
    """
    convolution, norm, relu = _layer(3, 64, 2, 7)
    body = OrderedDict(
        conv1=convolution,
        bn1=norm,
        relu=relu,
        pool=nn.MaxPool2d(3, 2, 1),
        layer1=nn.Sequential(_Block(64, 64), _Block(64, 64)),
        layer2=nn.Sequential(_Block(64, 128), _Block(128, 128)),
        layer3=nn.Sequential(_Block(128, 256)),
    )
    learnt, published = nn.Sequential(body), load_file(hf_hub_download(*_PRETRAINED))
    published["conv1.weight"] = published["conv1.weight"].flip(1)  # it learnt from red, green and blue
    learnt.load_state_dict({name: published[name] for name in learnt.state_dict()})
    with torch.no_grad():
        for weight in learnt.parameters():
            if weight.dim() > 1:
                weight.mul_(_PLIANCY)
    learnt[:2].requires_grad_(False)  # edges and blobs need no relearning, and would take a fifth of the time
    return nn.Sequential(
        learnt,
        _layer(256, 80, kernel=1),
        nn.Flatten(),
        _dense(80 * (THOROUGH.side // 16) ** 2, 256),
        nn.Linear(256, outputs.COLUMNS),
    )


def export(network: nn.Module, path: Path, side: int = 48) -> None:
    free = {2: "height", 3: "width"} if isinstance(network, Detector) else {0: "batch"}
    with replacing(path) as partial:
        torch.onnx.export(
            copy.deepcopy(network).eval(),
            (torch.zeros(1, 3, side, side),),
            partial,
            input_names=["input"],
            output_names=["output"],
            dynamic_axes={"input": free, "output": {axis: f"out_{name}" for axis, name in free.items()}},
            opset_version=11,
            dynamo=False,
        )
