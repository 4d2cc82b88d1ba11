"""Where the picture goes: a desktop window, the whole screen of a Pi with no desktop, or nowhere."""

import os
import sys
from typing import Literal

import pygame
from pygame import Surface

from kiosk.screens import svg
from kiosk.screens.canvas import Pictures, Target
from kiosk.screens.controls import Control, Controls
from kiosk.screens.drawing.cache import SURFACES
from kiosk.screens.screen import DEFAULT_SIZE, Screen, no_pictures
from kiosk.table.view import Entry, View

Mode = Literal["window", "kiosk", "headless"]

ROTATIONS = (0, 90, 180, 270)
INVISIBLE_DRIVERS = ("offscreen", "dummy", "evdev")  # these succeed at everything and show nothing
_MOST_PIXELS = 1920 * 1200  # a larger screen gets a smaller picture, which its graphics chip enlarges
_SMALLEST = 240  # a window can be dragged smaller than anything can be drawn
_EXPOSED = (pygame.VIDEOEXPOSE, pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED)


class DisplayError(RuntimeError):
    """There is no screen that anyone could see. The message says why, in one line."""


class Display:
    """`rotation` turns the picture clockwise, in degrees. `size` is a window's.

    With no desktop, a window is the whole screen too.
    """

    def __init__(self, mode: Mode, size: tuple[int, int] = DEFAULT_SIZE, rotation: int = 0) -> None:
        self.mode = mode
        self.size = size
        self.driver = ""
        self.is_open = False
        self.rotation = rotation
        self._screen = self._new_screen()
        self._controls = Controls(self._target_at)
        self._flipped: int | None = None  # the rotation of what is on the glass, if anything is

    @property
    def rotation(self) -> int:
        return self._rotation

    @rotation.setter
    def rotation(self, degrees: int) -> None:
        if degrees not in ROTATIONS:
            raise ValueError(f"rotation must be 0, 90, 180 or 270, not {degrees}")
        self._rotation = degrees

    @property
    def surface(self) -> Surface:
        """What was last drawn, upright."""
        return self._screen.surface

    @property
    def text(self) -> str:
        """All the words that were last drawn."""
        return self._screen.text

    def open(self) -> None:
        """Raises DisplayError, and can be tried again: the screen may be switched on later."""
        if self.mode != "headless" and not self.is_open:
            try:
                self._open_glass()
            except (pygame.error, DisplayError) as error:
                self.close()
                advice = "is it connected and switched on?" if self.mode == "kiosk" else "is this a desktop?"
                raise DisplayError(f"no screen ({error}): {advice}") from error
        self.is_open, self._flipped = True, None

    def close(self) -> None:
        if self.mode != "headless":
            pygame.display.quit()
        self.is_open = False

    def show(self, view: View, now: float, pictures: Pictures = no_pictures) -> bool:
        """Says whether there was anything new to show."""
        if not self.is_open:
            return False
        if self.mode == "window":
            self.size = pygame.display.get_surface().get_size()
        if self._screen.surface.get_size() != self._upright_size():
            self._screen = self._new_screen()
        if not self._screen.draw(view, now, pictures) and self._flipped == self.rotation:
            return False
        if self.mode != "headless":
            self._flip()
        self._flipped = self.rotation
        return True

    def events(self, now: float) -> list[Control]:
        if not self.is_open or self.mode == "headless":
            return self._controls.release_all(now)
        view = self._screen.view
        entry = view.body if view and isinstance(view.body, Entry) else None
        controls: list[Control] = []
        for event in pygame.event.get():
            if event.type in _EXPOSED:
                self._flipped = None
            controls += self._controls.translate(event, now, self.size, entry)
        return controls

    def _open_glass(self) -> None:
        # SDL would turn SIGTERM into an event, which nobody reads while there is no screen.
        os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"
        os.environ.setdefault("SDL_RENDER_SCALE_QUALITY", "linear")
        if self.mode == "kiosk":
            os.environ["SDL_VIDEODRIVER"] = "kmsdrm"
        elif _has_no_desktop():
            # Left to search, SDL would try Wayland, which complains on standard error.
            os.environ.setdefault("SDL_VIDEODRIVER", "kmsdrm")
        pygame.display.quit()  # SDL looks for screens only as it starts
        pygame.display.init()
        self.driver = pygame.display.get_driver().lower()
        if self.driver in INVISIBLE_DRIVERS:
            raise DisplayError(f"SDL's {self.driver} driver shows nothing")
        if self.driver == "x11":
            # X takes pixels as they are. Going through OpenGL would only load a large driver.
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        pygame.display.set_caption("Dice kiosk")
        pygame.display.set_icon(svg.picture("compass", 64))
        desktop = pygame.display.get_desktop_sizes()[0]
        if self.driver == "kmsdrm":
            self.size = _drawn_size(desktop)
            pygame.display.set_mode(self.size, pygame.FULLSCREEN | pygame.SCALED, vsync=1)
            pygame.mouse.set_visible(False)
        else:
            shrink = min(1, desktop[0] / self.size[0], desktop[1] / self.size[1])
            self.size = (round(self.size[0] * shrink), round(self.size[1] * shrink))
            pygame.display.set_mode(self.size, pygame.RESIZABLE)

    def _flip(self) -> None:
        picture = self._screen.surface
        try:
            turned = pygame.transform.rotate(picture, -self.rotation) if self.rotation else picture
            pygame.display.get_surface().blit(turned, (0, 0))
            pygame.display.flip()
        except pygame.error as error:
            self.close()
            raise DisplayError(f"the screen was lost ({error})") from error

    def _new_screen(self) -> Screen:
        screen = Screen(self._upright_size())
        SURFACES.size_for(screen.surface)
        return screen

    def _upright_size(self) -> tuple[int, int]:
        width, height = (max(_SMALLEST, side) for side in self.size)
        return (height, width) if self.rotation in (90, 270) else (width, height)

    def _target_at(self, across: float, down: float) -> Target | None:
        for _ in range(self.rotation // 90):
            across, down = down, 1 - across
        width, height = self._screen.surface.get_size()
        return self._screen.target_at((int(across * width), int(down * height)))


def _has_no_desktop() -> bool:
    return sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def _drawn_size(screen: tuple[int, int]) -> tuple[int, int]:
    divisor = 1
    while screen[0] * screen[1] > _MOST_PIXELS * divisor**2:
        divisor += 1
    return screen[0] // divisor, screen[1] // divisor
