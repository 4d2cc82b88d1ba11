"""Draws a View, and only when it would look different from the last one."""

from dataclasses import replace
from pathlib import Path
from typing import assert_never

import pygame
from PIL import Image
from pygame import Surface

from kiosk.screens import idle, lettering
from kiosk.screens.backdrop import chart
from kiosk.screens.canvas import Canvas, Pictures, Target, Written
from kiosk.screens.entry import draw_entry
from kiosk.screens.fittings import draw_banners, draw_buttons
from kiosk.screens.glide import Glides
from kiosk.screens.page import draw_page
from kiosk.screens.pictures import paint_frame
from kiosk.screens.play import draw_play
from kiosk.screens.settle import draw_settle
from kiosk.table.view import Entry, Idle, Page, Play, Settle, View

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
        self._glides = Glides()
        self._canvas = Canvas(self.surface, 0, no_pictures, self._glides)
        self._painted = 0.0

    def draw(self, view: View, now: float, pictures: Pictures = no_pictures) -> bool:
        """Brings `surface` up to date, and says whether that changed it."""
        last = self._canvas
        if view == self.view and last.now <= now < last.stale_at:
            return now >= self._painted + LIVE_FRAME and self._repaint_frames(now, pictures)
        lettering.start()
        self._glides.next_frame()
        self._canvas = Canvas(self.surface, now, pictures, self._glides)
        self.surface.set_clip(None)
        _draw_view(self._canvas, view)
        self.view, self._painted = view, now
        return True

    @property
    def written(self) -> list[Written]:
        return self._canvas.written

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.written)

    def target_at(self, point: tuple[int, int]) -> Target | None:
        """What a touch there means."""
        return next((target for rect, target in self._canvas.targets[::-1] if rect.collidepoint(point)), None)

    def _repaint_frames(self, now: float, pictures: Pictures) -> bool:
        """A new camera frame needs only its own corner of the screen painted."""
        changed = False
        for number, shown in enumerate(self._canvas.shown):
            frame = pictures(shown.picture.key)
            if frame is not shown.frame:
                self._canvas.shown[number] = shown._replace(frame=frame)
                paint_frame(Canvas(self.surface, now, pictures, self._glides), self._canvas.shown[number])
                changed, self._painted = True, now
        return changed


def _draw_view(canvas: Canvas, view: View) -> None:
    body = view.body
    dimmed = isinstance(body, Idle) and body.dimmed
    if dimmed:
        canvas.surface.fill((0, 0, 0))
    else:
        canvas.surface.blit(chart(canvas.surface.get_size()), (0, 0))
    area = canvas.area.inset(_MARGIN)
    if isinstance(body, Idle):
        area = idle.wander(canvas, body, area)
    area = draw_buttons(canvas, view, draw_banners(canvas, view.banners, area))
    match body:
        case Play():
            draw_play(canvas, body, view.moments, area)
        case Page():
            draw_page(canvas, body, area)
        case Entry():
            draw_entry(canvas, body, area)
        case Settle():
            draw_settle(canvas, body, area)
        case Idle():
            idle.draw_idle(canvas, body, area)
        case _:
            assert_never(body)
    if dimmed:
        idle.dim(canvas)


def as_image(surface: Surface) -> Image.Image:
    return Image.frombytes("RGB", surface.get_size(), pygame.image.tostring(surface, "RGB"))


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
