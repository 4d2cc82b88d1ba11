"""Plays a throw's film in slow motion, a frame at a time, for the screen."""

from bisect import bisect_right
from concurrent.futures import Executor, Future
from math import inf

from kiosk.films import SLOW_MOTION, Film, FilmFrame
from vision.types import Image

LOOP_SECONDS = 6.5  # from one showing to the next. Between them it holds on the picture that was read
_OUT_OF_SIGHT = 1.0  # seconds: a film that has not been asked for in so long starts from its beginning


class Projector:
    """It never waits. `worker` unpacks each frame, and the one before shows until it has."""

    def __init__(self, worker: Executor) -> None:
        self._worker = worker
        self._film: Film | None = None
        self._frames: tuple[FilmFrame, ...] = ()
        self._began = self._asked = -inf
        self._wanted: FilmFrame | None = None
        self._job: Future[Image] | None = None
        self._shown: Image | None = None

    def picture(self, film: Film, still: Image, now: float) -> Image:
        """What shows now of a film that ends on `still`. It is the same array until it changes."""
        if film is not self._film or now - self._asked > _OUT_OF_SIGHT:
            self._film, self._frames, self._began = film, film.action().frames, now
            self._wanted = self._job = self._shown = None
        self._asked = now
        frame = self._frame_at(now - self._began)
        if frame is None:
            self._wanted = self._job = self._shown = None
        elif frame is not self._wanted and self._job is None:
            self._wanted, self._job = frame, self._worker.submit(frame.on, still)
        if self._job and self._job.done():
            self._shown, self._job = None if self._job.exception() else self._job.result(), None
        return still if self._shown is None else self._shown

    def _frame_at(self, seconds: float) -> FilmFrame | None:
        """None while it holds on the still."""
        if not self._frames:
            return None
        first, last = self._frames[0].seconds, self._frames[-1].seconds
        filmed = first + seconds % LOOP_SECONDS / SLOW_MOTION
        at = bisect_right(self._frames, filmed, key=lambda frame: frame.seconds)
        return self._frames[at - 1] if filmed <= last else None
