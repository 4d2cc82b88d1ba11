"""The virtual table's clock and frames, and the verbs for its room and its camera."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, Literal

import numpy as np

from vision.dice_sets import STANDARD
from vision.synthetic.camera import Camera
from vision.synthetic.paint import Paint
from vision.synthetic.stage import Look, Shape
from vision.synthetic.style import DieStyle
from vision.synthetic.virtual import handling
from vision.synthetic.virtual.optics import Optics
from vision.synthetic.virtual.world import Piece, Script, Wanted, World
from vision.types import Image

TrayShape = Literal["rectangle", "octagon", "round"]
_SHAPES: dict[TrayShape, Shape] = {"rectangle": "rectangular", "octagon": "octagonal", "round": "round"}
_PLAIN = DieStyle()
_ENDED = object()


class ScriptedCamera:
    """Draws a frame at each call, and runs the queued actions one frame further."""

    def __init__(
        self,
        dice: str = STANDARD,
        *,
        seed: int = 0,
        tray: TrayShape = "rectangle",
        size: tuple[int, int] = (1280, 720),
        fps: float = 30,
        shutter: float = 1 / 120,
        camera: Camera | None = None,
        look: Look | None = None,
        white: DieStyle = _PLAIN,
        black: DieStyle | None = None,
    ) -> None:
        self.dice, self.size, self.fps = dice, size, fps
        self.look, self.white, self.black = look or Look(_SHAPES[tray], mats=0), white, black
        self.seconds = 0.0
        across, down = 2 * self.look.outline(self.look.rim_width).max(0)
        overhead = Camera(*size, die_size=0.88 * min(size[0] / across, size[1] / down))
        self.camera = camera or overhead
        self._optics = Optics(self.look, self.camera)
        self._world = World(self.look, white, black, seed, fps, shutter)
        self._luck = np.random.default_rng([seed, 1])
        self._queue: deque[Script] = deque()
        self._count = 0
        self._last: Image | None = None
        self._repeats = self._drops = 0

    # The camera

    @property
    def busy(self) -> bool:
        return bool(self._queue)

    @property
    def rolling(self) -> bool:
        """Whether a die has yet to reach its rest: the mark that benchmarks time from."""
        return any(piece.moving for piece in self._world.pieces)

    def shows(self, faces: str) -> bool:
        """Whether a die lies in the tray for each of these faces."""
        wanted = self._wanted(faces)
        return len(self._world.find(wanted, all_of_them=False)) == len(wanted)

    def frame(self) -> tuple[Image, float]:
        """The next frame, which must not be drawn on, and its time in seconds."""
        self._step()
        while self._drops:
            self._drops -= 1
            self._step()
        if self._repeats and self._last is not None:
            self._repeats -= 1
        else:
            self._last = self._optics.picture(self._world)
        return self._last, self.seconds

    def frames(self, linger: float = 0.5) -> Iterator[tuple[Image, float]]:
        """Frames until everything asked for has happened, and for `linger` seconds more."""
        while self.busy:
            yield self.frame()
        for _ in range(round(linger * self.fps)):
            yield self.frame()

    def skip(self) -> None:
        """Let everything asked for happen unseen."""
        while self.busy:
            self._step()

    def _step(self) -> None:
        self.seconds = self._count / self.fps
        self._count += 1
        while self._queue and next(self._queue[0], _ENDED) is _ENDED:
            self._queue.popleft()
        self._world.meanwhile = [each for each in self._world.meanwhile if next(each, _ENDED) is not _ENDED]

    def _then(self, action: Callable[[], Script | None]) -> None:
        """Queue an action. It looks at the tray only when its turn comes."""

        def script() -> Script:
            yield from action() or ()

        self._queue.append(script())

    def _meanwhile(self, script: Script) -> None:
        self._then(lambda: self._world.meanwhile.append(script))

    def _wanted(self, faces: str) -> list[Wanted]:
        return self._world.wanted(self.dice, faces)

    # The room

    def wait(self, seconds: float) -> None:
        self._queue.append(None for _ in self._world.during(seconds))

    def lay(self, faces: str) -> None:
        """Cut to a tray in which just these dice lie."""
        world, dice, wanted = self._world, self.dice, self._wanted(faces)

        def cut() -> None:
            world.pieces.clear()
            for each in wanted:
                world.pieces.append(Piece(world.lying(dice, each, world.free_place(spread=4))))

        self._then(cut)

    def bump(self) -> None:
        self._meanwhile(self._jolt(3j, blur=0.0))
        self._then(lambda: handling.bump(self._world))

    def shadow(self, seconds: float = 1.5) -> None:
        """A person's shadow crosses the tray while the next actions happen."""
        self._meanwhile(handling.walk_by(self._world, seconds))

    def set_light(self, level: float, seconds: float = 0, tint: Paint = (1.0, 1.0, 1.0)) -> None:
        """Fade to this share of the usual light while the next actions happen."""

        def fade() -> Script:
            start = self._optics.lens.light
            for share in self._world.during(seconds):
                self._adjust(light=start + (level - start) * share, tint=tint)
                yield

        self._meanwhile(fade())

    def set_glare(self, strength: float) -> None:
        self._then(lambda: self._adjust(glare=strength))

    # The camera's faults

    def shift_camera(self, across: float, down: float) -> None:
        """Move the picture by these shares of its width and height."""
        by = complex(across * self.size[0], down * self.size[1])
        self._then(lambda: self._adjust(shift=self._optics.lens.shift + by))

    def set_blur(self, die_edges: float) -> None:
        self._then(lambda: self._adjust(blur=die_edges))

    def set_zoom(self, zoom: float) -> None:
        self._then(lambda: self._adjust(zoom=zoom))

    def refocus(self, after: float = 0) -> None:
        """The picture goes soft and shifts by 5 pixels; the next time, it shifts back."""
        self._meanwhile(self._later(after, self._jolt(0j, blur=0.05)))

    def repeat_frames(self, count: int, after: float = 0) -> None:
        self._meanwhile(self._later(after, self._stutter(repeats=count)))

    def drop_frames(self, seconds: float, after: float = 0) -> None:
        self._meanwhile(self._later(after, self._stutter(drops=round(seconds * self.fps))))

    def _stutter(self, repeats: int = 0, drops: int = 0) -> Script:
        self._repeats += repeats
        self._drops += drops
        yield

    def _later(self, seconds: float, script: Script) -> Script:
        yield from (None for _ in self._world.during(seconds))
        yield from script

    def _jolt(self, shake: complex, blur: float) -> Script:
        before = self._optics.lens
        lasting = 0j if shake else (4 + 3j) * (-1 if before.shift.real > 0 else 1)
        for share in self._world.during(0.2):
            swell = round(float(np.sin(np.pi * share)), 3)
            self._adjust(
                shift=before.shift + lasting * share + shake * swell, blur=before.blur + blur * swell
            )
            yield

    def _adjust(self, **changes: Any) -> None:
        self._optics.lens = replace(self._optics.lens, **changes)
