"""Runs the networks through cv2.dnn."""

import threading
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from vision.crops import detector_input, standardised
from vision.types import Array, Image, VisionError

MODELS = Path(__file__).parents[1] / "models"
DETECTOR = "detector.onnx"
_BATCH = 4  # crops at once: more would only take more memory

# A network keeps its working memory inside itself, so threads cannot share one.
_loaded = threading.local()


class Classifier(NamedTuple):
    file: str
    side: int  # of its square input, in pixels


QUICK = Classifier("quick_classifier.onnx", 48)
CAREFUL = Classifier("careful_classifier.onnx", 48)
THOROUGH = Classifier("thorough_classifier.onnx", 64)


def damaged(model: Path) -> VisionError:
    return VisionError(f"{model.name} is missing or damaged: install the kiosk again")


def _run(model: Path, planes: Array) -> Array:
    networks = vars(_loaded)
    if (network := networks.get(str(model))) is None:
        try:
            network = networks[str(model)] = cv2.dnn.readNetFromONNX(np.fromfile(model, np.uint8))
        except (OSError, cv2.error) as error:
            raise damaged(model) from error
    network.setInput(planes)
    return np.array(network.forward())


def run_detector(small: Image, model: Path) -> Array:
    """The maps of `outputs` for a picture in which a die is about SPOT_SIZE across."""
    below, beside = (max(-length % 8, 32 - length) for length in small.shape[:2])
    padded = cv2.copyMakeBorder(small, 0, below, 0, beside, cv2.BORDER_REPLICATE)
    return np.asarray(_run(model, detector_input(padded)[None])[0])


def run_classifier(crops: list[Image], model: Path) -> Array:
    """A row of the columns of `outputs` for each crop."""
    batches = (np.stack(crops[start : start + _BATCH]) for start in range(0, len(crops), _BATCH))
    planes = (np.ascontiguousarray(batch.transpose(0, 3, 1, 2), np.float32) for batch in batches)
    return np.vstack([_run(model, standardised(batch)).reshape(len(batch), -1) for batch in planes])


def sigmoid(logits: Array) -> Array:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2))


def softmax(logits: Array) -> Array:
    powers = np.exp(logits - logits.max(-1, keepdims=True))
    return np.asarray(powers / powers.sum(-1, keepdims=True))
