"""What it takes to play a saved throw's film through the whole kiosk again."""

from collections.abc import Iterator
from dataclasses import replace

from hardware.cameras import Frame
from kiosk.app import Kiosk
from kiosk.films import FilmedThrow, Position
from vision.types import Image

FPS = 30  # at which a frame is held
HELD = 30  # times that the first frame is shown, for its dice to be known; and the last, for a verdict


def set_up(kiosk: Kiosk, position: Position) -> None:
    """Puts the position on a new kiosk's table, and in its log. Raises `Refused` for an impossible one."""
    sitting = replace(position, moves=()).sitting()
    kiosk.journal.begin(sitting)
    for move in position.moves:
        kiosk.journal.append([sitting := sitting.play(move)], ())
    kiosk.table.resume(sitting, kiosk.now, cup=position.cup)


def frames_of(throw: FilmedThrow, still: Image) -> Iterator[Frame]:
    """The film as a camera would give it. `still` is the throw's own picture, which has the camera's size."""
    fits = throw.profile and throw.profile.empty.shape == still.shape
    index, image, end = 0, still, 0.0
    for image, seconds in throw.film.pictures(throw.profile.empty if throw.profile and fits else still):
        while index < HELD:
            yield Frame(image, index / FPS, index)
            index += 1
        end = HELD / FPS + seconds
        yield Frame(image, end, index)
        index += 1
    for held in range(HELD):
        yield Frame(image, end + (held + 1) / FPS, index + held)
