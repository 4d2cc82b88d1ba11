"""Draws a View, and only when it would look different from the last one."""

from dataclasses import replace
from pathlib import Path
from typing import assert_never

import PIL.Image
import pygame
from pygame import Surface

from kiosk.screens.canvas import Canvas, Pictures, Target, Written
from kiosk.screens.drawing import lettering
from kiosk.screens.drawing.memory import Memory
from kiosk.screens.drawing.strokes import Stroke, repaint
from kiosk.screens.pages import idle
from kiosk.screens.pages.bracket import draw_bracket
from kiosk.screens.pages.entry import draw_entry
from kiosk.screens.pages.page import draw_page
from kiosk.screens.pages.settle import draw_settle
from kiosk.screens.parts.backdrop import chart
from kiosk.screens.parts.buttons_and_banners import draw_banners, draw_buttons
from kiosk.screens.play.layout import draw_play
from kiosk.screens.play.scores import is_crowded
from kiosk.table.view import Bracket, Entry, Idle, Page, Play, Settle, View
from vision.types import Image

DEFAULT_SIZE = (1280, 720)
LIVE_FRAME = 1 / 16  # the shortest wait between two frames of the live picture, in seconds
_MARGIN = 8


def no_pictures(_key: str) -> None:
    return None


class Screen:
    """An upright picture of the kiosk. It needs no display."""

    def __init__(self, size: tuple[int, int] = DEFAULT_SIZE) -> None:
        self.surface = Surface(size, 0, 32)
        self.view: View | None = None
        self._memory = Memory()
        self._canvas = Canvas(size, 0, no_pictures, self._memory)
        self._strokes: list[Stroke] = []
        self._looked = 0.0  # when the camera's pictures were last taken

    def draw(self, view: View, now: float, pictures: Pictures = no_pictures) -> bool:
        """Brings `surface` up to date, and says whether that changed it."""
        strokes = None
        if view == self.view and self._canvas.now <= now < self._canvas.stale_at:
            strokes = (
                self._strokes if now < self._looked + LIVE_FRAME else self._with_new_frames(now, pictures)
            )
        if strokes is None:
            lettering.start()
            self._memory.next_frame()
            canvas = Canvas(self.surface.get_size(), now, pictures, self._memory)
            _draw_view(canvas, view)
            self.view, self._canvas, self._looked, strokes = view, canvas, now, canvas.strokes
        before, self._strokes = self._strokes, strokes
        return repaint(self.surface, before, strokes)

    def forget(self) -> None:
        """The next `draw` paints every pixel."""
        self.view, self._strokes = None, []

    @property
    def written(self) -> list[Written]:
        return self._canvas.written

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.written)

    def target_at(self, point: tuple[int, int]) -> Target | None:
        """What a touch there means."""
        return next((target for rect, target in self._canvas.targets[::-1] if rect.collidepoint(point)), None)

    def _with_new_frames(self, now: float, pictures: Pictures) -> list[Stroke] | None:
        """The same strokes with the newest camera frames, or None if one of those needs another layout."""
        strokes = self._strokes
        frames = {key: pictures(key) for key in self._canvas.frames}
        if any(_shape(frames[key]) != _shape(frame) for key, frame in self._canvas.frames.items()):
            return None
        for shot, old in list(self._memory.feeds.items()):
            frame = frames[shot.key]
            if frame is not None and frame is not old.frame:
                new = self._memory.feed(shot, frame)
                strokes = [
                    each._replace(paint=new.image) if each.paint is old.image else each for each in strokes
                ]
                self._looked = now
        return strokes


def _shape(frame: Image | None) -> tuple[int, ...] | None:
    return None if frame is None else frame.shape


def _draw_view(canvas: Canvas, view: View) -> None:
    body, canvas.tray = view.body, view.tray
    dimmed = isinstance(body, Idle) and body.dimmed
    if dimmed:
        canvas.rule(canvas.area, (0, 0, 0))
    else:
        canvas.blit(chart(canvas.size), (0, 0))
    area = canvas.area.inset(_MARGIN)
    if isinstance(body, Idle):
        area = idle.wander(canvas, body, area)
    places = 1 if isinstance(body, Play) and is_crowded(body) else 2
    area = draw_buttons(canvas, view, draw_banners(canvas, view.banners, places, area))
    match body:
        case Play():
            draw_play(canvas, body, view.moments, area)
        case Page():
            draw_page(canvas, body, area)
        case Entry():
            draw_entry(canvas, body, area)
        case Settle():
            draw_settle(canvas, body, area)
        case Bracket():
            draw_bracket(canvas, body, area)
        case Idle():
            idle.draw_idle(canvas, body, area)
        case _:
            assert_never(body)
    if dimmed:
        idle.dim(canvas)


def as_image(surface: Surface) -> PIL.Image.Image:
    return PIL.Image.frombytes("RGB", surface.get_size(), pygame.image.tostring(surface, "RGB"))


def screenshot(
    view: View,
    path: Path | str,
    pictures: Pictures = no_pictures,
    size: tuple[int, int] = DEFAULT_SIZE,
    now: float = 0.0,
) -> None:
    """Saves the view at rest, with no animation caught half way, as a PNG."""
    screen = Screen(size)
    screen.draw(replace(view, moments=()), now, pictures)
    as_image(screen.surface).save(path, "PNG")
