"""Runs the two shipped networks through cv2.dnn."""

import threading
from pathlib import Path

import cv2
import numpy as np

from vision.crops import classifier_input, detector_input
from vision.types import Array, Image, VisionError

MODELS = Path(__file__).parent / "models"

# A network keeps its working memory inside itself, so threads cannot share one.
_loaded = threading.local()


def _run(name: str, planes: Array) -> Array:
    if not hasattr(_loaded, name):
        try:
            setattr(_loaded, name, cv2.dnn.readNetFromONNX(np.fromfile(MODELS / f"{name}.onnx", np.uint8)))
        except (OSError, cv2.error) as error:
            raise VisionError(f"the {name} model is missing or damaged: install the kiosk again") from error
    network = getattr(_loaded, name)
    network.setInput(planes)
    return np.array(network.forward())


def detect(small: Image) -> Array:
    """The detector's maps for a shrunken picture."""
    height, width = small.shape[:2]
    padded = cv2.copyMakeBorder(small, 0, max(-height % 8, 32 - height), 0, max(-width % 8, 32 - width), cv2.BORDER_REPLICATE)  # fmt: skip
    return np.asarray(_run("detector", detector_input(padded)[None])[0])


def classify(crops: list[Image]) -> Array:
    """A row for each crop."""
    return _run("classifier", classifier_input(np.stack(crops))).reshape(len(crops), -1)


def chance(logits: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-np.clip(logits, -30, 30))))


def shares(logits: Array) -> Array:
    powers = np.exp(logits - logits.max(-1, keepdims=True))
    return np.asarray(powers / powers.sum(-1, keepdims=True))
