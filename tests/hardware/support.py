import importlib.util
import os
from pathlib import Path

import cv2
import numpy as np
import pytest

FAKES = Path(__file__).parent / "fakes"


class Clock:
    now = 100.0

    def __call__(self):
        return self.now


def load_fake(name):
    """A fresh copy, so that no test sees another's devices."""
    spec = importlib.util.spec_from_file_location(name, FAKES / f"{name}.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def need(found, what):
    """Skips on a machine that lacks a tool, except where everything is meant to be installed."""
    if not found:
        (pytest.fail if os.environ.get("DICE_KIOSK_NO_SKIPS") else pytest.skip)(f"{what} is not installed")
    return found


def film(path, frames=20, fps=25, still=False):
    """Writes a video whose frame n has a blue of 10 n, over a noisy band that gives the file some bulk."""
    codec = "MJPG" if path.suffix == ".avi" else "mp4v"
    writer = cv2.VideoWriter(str(path), cv2.CAP_FFMPEG, cv2.VideoWriter.fourcc(*codec), fps, (96, 64))
    for n in [0] * frames if still else range(frames):
        image = np.random.default_rng(n).integers(0, 255, (64, 96, 3), np.uint8)
        image[:32] = (10 * n, 0, 0)
        writer.write(image)
    writer.release()
    return path
