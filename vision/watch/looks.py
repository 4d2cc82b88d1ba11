"""One quick look by the classifier at each die on its way. Only this module calls it while dice move."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from vision.crops import Pyramid
from vision.read import networks, outputs
from vision.read.outputs import Lie
from vision.types import Array, Image
from vision.watch.frame_gate import SmallFrame

_AROUND = 1.6  # die edges of picture on each side of a place, which is more than a crop takes


class Glimpse(NamedTuple):
    """What one crop showed. All but `lean` and its error are chances."""

    lean: complex  # the direction of the face that is most nearly up: 0 when it looks at the lens
    lean_error: float
    tilt: float  # radians from lying flat on the table
    flat: float
    cocked: float
    moving: float
    covered: float
    not_a_die: float
    marks: Array


def warm_up() -> None:
    """Loads the classifiers for this thread, so that the first throw is read as quickly as any."""
    for model in (networks.QUICK, networks.CAREFUL, networks.THOROUGH):
        networks.run_classifier(
            [np.zeros((model.side, model.side, 3), np.uint8)], networks.MODELS / model.file
        )


def look_at(frame: SmallFrame, places: Sequence[complex], edge: float) -> list[Glimpse]:
    """A look at each place. `edge` is a die's, in small pixels."""
    if not places:
        return []
    crops = [_crop(frame, place, edge) for place in places]
    rows = networks.run_classifier(crops, networks.MODELS / networks.QUICK.file)
    lies, marks = networks.softmax(rows[:, outputs.LIE]), networks.softmax(rows[:, outputs.MARK])
    return [
        Glimpse(
            lean=complex(*row[outputs.LEAN]),
            lean_error=float(np.exp(row[outputs.LEAN_LOG_ERROR])),
            tilt=float(row[outputs.TILT]),
            flat=lie[Lie.FLAT],
            cocked=lie[Lie.COCKED],
            moving=lie[Lie.MOVING],
            covered=lie[Lie.COVERED],
            not_a_die=lie[Lie.NOT_A_DIE],
            marks=mark,
        )
        for row, lie, mark in zip(rows, lies.tolist(), marks, strict=True)
    ]


def _crop(frame: SmallFrame, place: complex, edge: float) -> Image:
    if frame.picture is None:
        picture, pixel, size = frame.small, frame.framing.pixel(place), edge
    else:
        picture, pixel, size = frame.picture, frame.pixel(place), edge / frame.scale
    reach = round(_AROUND * size)
    left, top = (
        min(max(round(at) - reach, 0), length - 1)
        for at, length in zip((pixel.real, pixel.imag), picture.shape[1::-1], strict=True)
    )
    part = Pyramid(picture[top : top + 2 * reach, left : left + 2 * reach])
    return part.crop(pixel.real - left, pixel.imag - top, size, networks.QUICK.side)
