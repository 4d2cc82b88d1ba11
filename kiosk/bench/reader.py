"""The time of each stage of reading, beside the usual blob recipe on the same frames."""

import statistics
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import TypeVar

import cv2
import numpy as np

from vision import Reader
from vision.dice_sets import AIRSHIPS
from vision.synthetic import Camera, Look, Stage, dice_set, scenes
from vision.synthetic.film import add_noise, compress
from vision.synthetic.trials import calibrate
from vision.types import Image

Result = TypeVar("Result")


def _blob_recipe(frame: Image) -> int:
    grey, detector = cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY), cv2.SimpleBlobDetector.create()
    return len(detector.detect(grey)) + len(detector.detect(cv2.bitwise_not(grey)))


def measure(size: int = 30) -> dict[str, float]:
    """Medians over `size` drawn 720p frames of five Airships dice."""
    rng, stage, styles = np.random.default_rng(0), Stage(Look(), Camera()), dice_set(AIRSHIPS)
    profile = calibrate(rng, stage, AIRSHIPS, styles)
    calibrated, bare = Reader(AIRSHIPS, profile), Reader(AIRSHIPS)
    times: dict[str, list[float]] = defaultdict(list)

    def timed(name: str, work: Callable[[], Result]) -> Result:
        start = time.process_time()
        result = work()
        times[name].append((time.process_time() - start) * 1000)
        return result

    frames = [
        compress(add_noise(stage.draw(scenes.scatter(rng, styles, stage)), 2, rng), 90) for _ in range(size)
    ]
    for frame in frames:
        peaks = timed("find_ms", partial(calibrated.glance, frame, profile.die_size)).peaks
        timed("read_found_ms", partial(calibrated.read, frame, peaks=peaks))
        timed("calibrated_read_ms", partial(calibrated.read, frame))
        timed("blob_recipe_ms", partial(_blob_recipe, frame))
    for frame in frames:
        timed("uncalibrated_read_ms", partial(bare.read, frame))
    medians = {name: statistics.median(values) for name, values in times.items()}
    return medians | {"calibrated_share_of_recipe": medians["calibrated_read_ms"] / medians["blob_recipe_ms"]}
