"""What it takes to play a saved throw's film through the whole kiosk again."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from hardware.cameras import Frame
from kiosk.app import Kiosk
from kiosk.films import FilmedThrow, Position
from vision.types import Image

FPS = 30  # at which a frame is held
HELD = 30  # times that the first frame is shown, for its dice to be known; and the last, for a verdict
CUT = 1.0  # seconds with no frame, so that dice which appear are not taken to have been thrown


def set_up(kiosk: Kiosk, position: Position) -> None:
    """Puts the position on a new kiosk's table, and in its log. Raises `Refused` for an impossible one."""
    sitting = replace(position, moves=()).sitting()
    kiosk.journal.begin(sitting)
    for move in position.moves:
        kiosk.journal.append([sitting := sitting.play(move)], ())
    kiosk.table.resume(sitting, kiosk.now, cup=position.cup)


def frames_of(throw: FilmedThrow, still: Image, kiosk: Kiosk) -> Iterator[Frame]:
    """The film as a camera would give it, to a kiosk that is set up. `still` is the throw's own picture.

    The table's watcher had seen the empty tray and the dice lying there, so this one is shown both first.
    """
    empty = throw.profile.empty if throw.profile and throw.profile.empty.shape == still.shape else None
    pictures = throw.film.pictures(still if empty is None else empty)
    (image, _), numbers, now = next(pictures), count(), 0.0
    for shown in (image,) if empty is None else (empty, image):
        kiosk.table.unpause(kiosk.now)  # as after the operator's menu, dice that lie there are old ones
        now += CUT
        for _ in range(HELD):
            yield Frame(shown, now := now + 1 / FPS, next(numbers))
    start = now
    for image, seconds in pictures:
        yield Frame(image, now := start + seconds, next(numbers))
    for _ in range(HELD):
        yield Frame(image, now := now + 1 / FPS, next(numbers))
