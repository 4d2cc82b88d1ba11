"""Runs the two shipped networks through cv2.dnn."""

import math
import threading
from pathlib import Path

import cv2
import numpy as np

from vision.crops import classifier_input, detector_input
from vision.types import Array, Image, VisionError

MODELS = Path(__file__).parent / "models"

# A network keeps its working memory inside itself, so threads cannot share one.
_loaded = threading.local()


def _run(model: Path, planes: Array) -> Array:
    networks = vars(_loaded)
    if str(model) not in networks:
        try:
            networks[str(model)] = cv2.dnn.readNetFromONNX(np.fromfile(model, np.uint8))
        except (OSError, cv2.error) as error:
            raise VisionError(f"{model.name} is missing or damaged: install the kiosk again") from error
    networks[str(model)].setInput(planes)
    return np.array(networks[str(model)].forward())


def detect(small: Image, model: Path | None = None) -> Array:
    """The detector's maps for a shrunken picture."""
    below, beside = (max(-length % 8, 32 - length) for length in small.shape[:2])
    padded = cv2.copyMakeBorder(small, 0, below, 0, beside, cv2.BORDER_REPLICATE)
    return np.asarray(_run(model or MODELS / "detector.onnx", detector_input(padded)[None])[0])


def classify(crops: list[Image]) -> Array:
    """A row for each crop."""
    return _run(MODELS / "classifier.onnx", classifier_input(np.stack(crops))).reshape(len(crops), -1)


def chance(logits: Array | float) -> Array:
    return np.asarray(1 / (1 + np.exp(-np.clip(logits, -30, 30))))


def log_odds(chance: float) -> float:
    held = min(max(chance, 1e-3), 1 - 1e-3)
    return math.log(held / (1 - held))


def shares(logits: Array) -> Array:
    powers = np.exp(logits - logits.max(-1, keepdims=True))
    return np.asarray(powers / powers.sum(-1, keepdims=True))
