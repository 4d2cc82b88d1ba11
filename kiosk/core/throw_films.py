"""The films of the last throws. Only one that was asked about, fixed or undone is written to the card."""

import logging
from collections import deque
from concurrent.futures import Executor, Future
from dataclasses import dataclass
from math import inf
from pathlib import Path

from kiosk.core.projector import Projector
from kiosk.core.vision_pipeline import TrayReport
from kiosk.films import Consequence, Film, FilmedThrow, FilmReel, Position, moves_between
from kiosk.operator.saved_films import load_film, save_film
from kiosk.rules import Move, Sitting
from kiosk.rules.sitting import UNDO_DEPTH
from kiosk.table.ledger import THROWS_SHOWN
from kiosk.table.table import Table
from vision.profile import Profile
from vision.reading import Arrival
from vision.types import Image

log = logging.getLogger(__name__)

HANDLED = {Arrival.UNMOVED, Arrival.SLID, Arrival.PLACED}  # what led up to a throw belongs in its film
MOST_BYTES = 16_000_000
LULL = 2.0  # seconds with no reading before a film is written, so that the card is free for a late die's move


@dataclass(eq=False)
class _Take:
    """One picture of a throw, with the throw's film."""

    key: str  # of the throw's picture
    jpeg: bytes
    dice: str
    start: float  # on the camera's clock
    film: Future[Film]
    before: Sitting
    cup: bool
    profile: Profile | None
    moves: list[Move]
    asked: bool
    size: int | None = None  # bytes, once the film has been cut
    disputed: bool = False
    saved: bool = False

    def filmed(self) -> FilmedThrow:
        """May wait for the film, so it is not for the main loop."""
        position, outcome = Position.of(self.before, self.cup), Consequence.of(self.moves, self.asked)
        return FilmedThrow(self.film.result(), position, outcome, self.profile)


class ThrowFilms:
    """`filming` compresses the frames, in order. `writing` plays films, and saves them in any `folder`."""

    def __init__(self, filming: Executor, writing: Executor, folder: Path | None) -> None:
        self.reel = FilmReel(filming)
        self._writing, self._folder = writing, folder
        self._projector = Projector(writing)
        self._takes: deque[_Take] = deque()
        self._start = self._read = -inf  # on the camera's clock: of the next film, and of the last reading
        self._read_at = -inf  # on the kiosk's
        self._asking = False
        self._followed: Sitting | None = None

    def take(
        self, report: TrayReport, key: str | None, before: Sitting | None, table: Table, now: float
    ) -> None:
        """For each reading that the table has seen. `key` is its picture's, and `before` the old sitting."""
        assert report.reading
        moves, asking = moves_between(before, table.sitting), table.asking is not None
        arrivals = {die.arrival for die in report.reading.dice}
        thrown = Arrival.TUMBLED in arrivals
        # A late die or a clearer look goes on with a throw, which the log may know by any of its pictures.
        earlier = [take for take in self._takes if take.before is before and take.start == self._start]
        pictures = [(take.key, take.jpeg) for take in earlier if take.key in table.pictures]
        if key and report.jpeg:
            pictures.append((key, report.jpeg))
        if before and not before.state.over and pictures and (moves or thrown or (asking and key)):
            film, profile = self.reel.cut(self._start, report.seconds), self.reel.profile
            facts = table.dice_set, self._start, film, before, table.cup, profile, moves, asking
            self._takes = deque(take for take in self._takes if take not in earlier)
            self._takes += (_Take(name, jpeg, *facts, disputed=asking) for name, jpeg in pictures)
        self._read, self._read_at = report.seconds, now
        if not asking and (moves or self._asking or not arrivals or arrivals - HANDLED):
            self._start = report.seconds
        self._asking = asking

    def tick(self, table: Table, now: float) -> None:
        if self._asking and table.asking is None:  # it was answered
            self._asking, self._start = False, self._read
        if table.sitting is not self._followed:
            self._mark_undone(self._followed, table.sitting)
            self._followed = table.sitting
        self._make_room()
        if now - self._read_at >= LULL:
            for take in self._takes:
                self._save(take)

    def close(self) -> None:
        for take in self._takes:
            self._save(take)

    def film(self, key: str) -> Film | None:
        """The film of the throw whose picture has this key, if it is still in memory. It never waits."""
        films = (take.film for take in self._takes if take.key == key)
        return next((film.result() for film in films if film.done()), None)

    def playing(self, key: str, still: Image | None, now: float) -> Image | None:
        """What shows now of that film in slow motion. `still` is the throw's picture."""
        film = self.film(key)
        return self._projector.picture(film, still, now) if film and still is not None else None

    def find(self, jpeg: bytes) -> FilmedThrow | None:
        """The throw that has this picture, from memory or the card. It is slow, and for any thread."""
        for take in tuple(self._takes):
            if take.jpeg == jpeg:
                return take.filmed()
        return load_film(self._folder, jpeg) if self._folder else None

    def _mark_undone(self, then: Sitting | None, now: Sitting | None) -> None:
        """A fix is an undo too. Moves go by identity, since two throws may show the same faces."""
        if not (then and now and now.move):  # a sitting that has just begun has no move
            return
        recent = then.past[-UNDO_DEPTH // 2 :]  # older ones drop out of the past without being undone
        gone = {id(step.move) for step in recent} - {id(step.move) for step in now.past}
        for take in self._takes:
            take.disputed |= any(id(move) in gone for move in take.moves)

    def _make_room(self) -> None:
        for take in self._takes:
            if take.size is None and take.film.done():
                take.size = take.film.result().size
        while self._takes:
            sizes = {take.film: take.size or 0 for take in self._takes}  # the takes of one throw share a film
            if len(sizes) <= THROWS_SHOWN and sum(sizes.values()) <= MOST_BYTES:
                return
            self._save(self._takes.popleft())

    def _save(self, take: _Take) -> None:
        if take.disputed and not take.saved and (folder := self._folder):
            take.saved = True
            self._writing.submit(_write, folder, take)


def _write(folder: Path, take: _Take) -> None:
    try:
        save_film(folder, take.jpeg, take.dice, take.filmed())
    except OSError as error:
        log.warning("a throw's film was not saved: %s", error.strerror)
