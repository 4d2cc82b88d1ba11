"""Camera frames in a brass surround, with the dice marked."""

from typing import Literal

import numpy as np
from pygame import Rect, Surface

from kiosk.screens import svg
from kiosk.screens.canvas import Canvas
from kiosk.screens.drawing.box import Box, around
from kiosk.screens.drawing.cache import cached
from kiosk.screens.drawing.feed import FramePart
from kiosk.screens.drawing.plates import TAG, Plate
from kiosk.screens.drawing.theme import GOLD, MIST, NIGHT, ON_DARK, RING, SLATE
from kiosk.table.view import FILM, Mark, Picture, Point, Tone
from vision.types import Image

Framing = Literal["whole", "tray", "dice", "close"]  # how much of a frame to show

_SURROUND = Plate(NIGHT, NIGHT, radius=7)
_RINGED = (Tone.WARNING, Tone.BAD)
_MARGIN = 0.04  # of a close-up, on each side
_ROUND_A_DIE = {"dice": 1.6, "close": 0.95}  # in die edges: room for its label, or only for its ring
_LABELLED = 130  # a picture lower than this has no room for labels


def rings(picture: Picture) -> tuple[Mark, ...]:
    return tuple(mark for mark in picture.marks if mark.tone in _RINGED)


def is_filmed(canvas: Canvas, picture: Picture) -> bool:
    """Whether the picture asks for its film, and that is to hand."""
    return bool(picture.film) and _frame(canvas, FILM + picture.key) is not None


def _frame(canvas: Canvas, key: str) -> Image | None:
    if key not in canvas.frames:
        canvas.frames[key] = canvas.pictures(key)
    return canvas.frames[key]


def draw_picture(canvas: Canvas, picture: Picture, box: Box, framing: Framing) -> None:
    """The tray's outline is drawn only on a whole frame: closer in, it says where to look."""
    canvas.plate(box, _SURROUND)
    inside = box.inset(4)
    key = FILM + picture.key if is_filmed(canvas, picture) else picture.key
    frame = _frame(canvas, key)
    if frame is None or not frame.size:
        words, sign = inside.centred(inside.w, min(inside.h, 70)).cut_bottom(20)
        canvas.art("camera", sign.inset(3), SLATE)
        canvas.text("No picture", words, 15, MIST, align="centre")
        return
    crop = _crop(_subject(picture, framing, canvas.tray), frame, inside.w / inside.h)
    place, room = inside.fitting(crop.w / crop.h), canvas.rect(inside)
    size = (min(room.w, canvas.rect(place).w), min(room.h, canvas.rect(place).h))
    outline = picture.outline if framing == "whole" else ()
    shot = FramePart(key, (crop.x, crop.y, crop.w, crop.h), size, room.size, outline, max(1, canvas.px(2)))
    canvas.blit(canvas.memory.feed(shot, frame).image, room.topleft)
    tag = Box(inside.x + 3, inside.y + 3, min(inside.w - 6, canvas.measure(picture.film, 16) + 12), 22)
    with canvas.clipped(inside):
        _draw_marks(canvas, picture.marks, crop, place, [tag] if key != picture.key else [])
    if key != picture.key:
        canvas.plate(tag, TAG)
        canvas.text(picture.film, tag.inset(5, 0), 16, GOLD, align="centre")


def _subject(picture: Picture, framing: Framing, tray: tuple[Point, ...]) -> tuple[Point, ...]:
    """The points that must be in sight, or none for the whole frame."""
    if framing in _ROUND_A_DIE and picture.marks:
        reaches = [
            (mark, side * mark.size * _ROUND_A_DIE[framing]) for mark in picture.marks for side in (-1, 1)
        ]
        return tuple((mark.x + reach, mark.y + reach) for mark, reach in reaches)
    return () if framing == "whole" else tray


def _crop(subject: tuple[Point, ...], frame: Image, aspect: float) -> Rect:
    """The subject, and as much round it as fills a box of that shape."""
    whole = Rect(0, 0, frame.shape[1], frame.shape[0])
    if not subject:
        return whole
    (left, top), (right, bottom) = np.min(subject, axis=0), np.max(subject, axis=0)
    height = max(bottom - top, (right - left) / aspect) * (1 + 2 * _MARGIN)
    crop = Rect(0, 0, min(whole.w, round(height * aspect)), min(whole.h, round(height)))
    crop.center = (round((left + right) / 2), round((top + bottom) / 2))
    return crop.clamp(whole) if crop.w > 1 and crop.h > 1 else whole


@cached
def _mark_image(tone: Tone, size: int, line: float) -> Surface:
    """A doubtful die has a heavy ring, and any other four light corners."""
    near, far, arm = 2 * line, size - 2 * line, size * 0.2
    if tone in _RINGED:
        shape = f'<circle cx="{size / 2}" cy="{size / 2}" r="{size / 2 - near}" '
        colour, line = svg.css(RING), line * 2
    else:
        shape = (
            f'<path d="M{near} {near + arm} v{-arm} h{arm} M{far - arm} {near} h{arm} v{arm} '
            f'M{far} {far - arm} v{arm} h{-arm} M{near + arm} {far} h{-arm} v{-arm}" '
        )
        colour = svg.css(GOLD if tone is Tone.PLAIN else ON_DARK[tone])
    body = "".join(
        f'{shape} fill="none" stroke="{stroke}" stroke-width="{width}" stroke-linecap="round"/>'
        for stroke, width in (("#07111b", line * 1.8), (colour, line))
    )
    return svg.render(body, (size, size), (size, size))


def _draw_marks(canvas: Canvas, marks: tuple[Mark, ...], crop: Rect, place: Box, clear: list[Box]) -> None:
    zoom = place.w / crop.w
    spots: list[tuple[Mark, Box]] = []
    for mark in marks:
        side = min(place.h, mark.size * zoom * (1.9 if mark.tone in _RINGED else 1.4) + 8)
        spot = around(place.x + (mark.x - crop.x) * zoom, place.y + (mark.y - crop.y) * zoom, side)
        line = canvas.scale * (1.7 if place.h >= _LABELLED else 1.1)
        canvas.place(_mark_image(mark.tone, max(4, canvas.px(side)), line), spot.cx, spot.cy)
        spots.append((mark, spot))
    if place.h >= _LABELLED:
        _draw_labels(canvas, spots, place, clear)


def _draw_labels(canvas: Canvas, spots: list[tuple[Mark, Box]], place: Box, clear: list[Box]) -> None:
    """Each label goes on the first side of its die where it hides no die, no label and nothing in `clear`."""
    taken = [*map(canvas.rect, clear), *(canvas.rect(spot.inset(spot.w * 0.15)) for _, spot in spots)]
    for mark, spot in sorted(spots, key=lambda pair: pair[0].tone not in _RINGED):
        if not mark.label:
            continue
        tag = spot.centred(min(place.w / 2, canvas.measure(mark.label, 15) + 8), 19)
        across, down = (spot.w + tag.w) / 2, (spot.h + tag.h) / 2
        for side in (tag.moved(0, -down), tag.moved(0, down), tag.moved(across, 0), tag.moved(-across, 0)):
            rect = canvas.rect(side)
            if canvas.rect(place).contains(rect) and rect.collidelist(taken) < 0:
                taken.append(rect)
                canvas.plate(side, TAG)
                canvas.text(mark.label, side.inset(3, 0), 15, ON_DARK[mark.tone], align="centre")
                break
