"""Camera frames in a brass surround, with the dice marked."""

import math

import cv2
import numpy as np
import pygame
from pygame import Rect, Surface

from kiosk.screens import svg
from kiosk.screens.box import Box, around
from kiosk.screens.cache import cached
from kiosk.screens.canvas import Canvas, Shown
from kiosk.screens.plates import TAG, Plate
from kiosk.screens.theme import GOLD, MIST, NIGHT, ON_DARK, SLATE
from kiosk.table.view import Mark, Picture, Tone
from vision.types import Image

_SURROUND = Plate(NIGHT, NIGHT, radius=7)
_RINGED = (Tone.WARNING, Tone.BAD)
_MARGIN = 0.04  # of a close-up, round the tray's outline
_LABELLED = 150  # a picture lower than this has no room for labels


def has_rings(picture: Picture) -> bool:
    return any(mark.tone in _RINGED for mark in picture.marks)


def draw_picture(canvas: Canvas, picture: Picture, box: Box, close_up: bool = False) -> None:
    """A `close_up` shows only the tray, if its outline is known; otherwise the outline is drawn."""
    frame = canvas.pictures(picture.key)
    canvas.shown.append(Shown(picture, frame, box, close_up))
    canvas.plate(box, _SURROUND)
    paint_frame(canvas, canvas.shown[-1])


def paint_frame(canvas: Canvas, shown: Shown) -> None:
    """Everything inside the surround."""
    picture, frame, box, close_up = shown
    inside = box.inset(4)
    canvas.rule(inside, NIGHT)
    if frame is None or not frame.size:
        words, sign = inside.centred(inside.w, min(inside.h, 70)).cut_bottom(20)
        canvas.art("camera", sign.inset(3), SLATE)
        canvas.text("No picture", words, 15, MIST, align="centre")
        return
    crop = _crop(picture, frame, inside.w / inside.h) if close_up else Rect(0, 0, *frame.shape[1::-1])
    place = inside.fitting(crop.w / crop.h)
    rect = canvas.rect(place).clip(canvas.rect(inside))
    pixels = _resized(frame[crop.top : crop.bottom, crop.left : crop.right], rect.size)
    if len(picture.outline) > 2 and not close_up:
        corners = (np.array(picture.outline) * rect.w / crop.w).astype(np.int32)
        for colour, thickness in ((NIGHT, 4), (GOLD, 2)):
            cv2.polylines(pixels, [corners], True, colour[::-1], max(1, canvas.px(thickness)), cv2.LINE_AA)
    canvas.surface.blit(pygame.image.frombuffer(pixels.tobytes(), rect.size, "BGR"), rect)
    canvas.surface.set_clip(rect)
    _draw_marks(canvas, picture.marks, crop, place)
    canvas.surface.set_clip(None)


def _crop(picture: Picture, frame: Image, aspect: float) -> Rect:
    """The tray, and as much round it as fills a box of that shape."""
    whole = Rect(0, 0, frame.shape[1], frame.shape[0])
    if len(picture.outline) < 3:
        return whole
    (left, top), (right, bottom) = np.min(picture.outline, axis=0), np.max(picture.outline, axis=0)
    height = max(bottom - top, (right - left) / aspect) * (1 + 2 * _MARGIN)
    crop = Rect(0, 0, min(whole.w, round(height * aspect)), min(whole.h, round(height)))
    crop.center = (round((left + right) / 2), round((top + bottom) / 2))
    return crop.clamp(whole) if crop.w > 1 and crop.h > 1 else whole


def _resized(frame: Image, size: tuple[int, int]) -> Image:
    """Averaging a whole frame is slow and sampling it makes pips flicker, so sample at twice the size."""
    if frame.shape[1] > 2 * size[0]:
        frame = cv2.resize(frame, (2 * size[0], 2 * size[1]), interpolation=cv2.INTER_LINEAR)
    frame = cv2.resize(frame, size, interpolation=cv2.INTER_LINEAR)
    return frame if frame.ndim == 3 else cv2.cvtColor(frame, cv2.COLOR_GRAY2BGR)


@cached
def _mark_image(tone: Tone, size: int, line: float) -> Surface:
    """A doubtful die has a heavy ring, and any other four light corners."""
    near, far, arm = 2 * line, size - 2 * line, size * 0.2
    if tone in _RINGED:
        shape = f'<circle cx="{size / 2}" cy="{size / 2}" r="{size / 2 - near}" '
        colour, line = svg.css(ON_DARK[tone]) if tone is Tone.WARNING else "#ff5a44", line * 2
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


def _draw_marks(canvas: Canvas, marks: tuple[Mark, ...], crop: Rect, place: Box) -> None:
    zoom = place.w / crop.w
    spots: list[tuple[Mark, Box]] = []
    for mark in marks:
        if math.isfinite(mark.x + mark.y + mark.size):
            side = min(place.h, mark.size * zoom * (2 if mark.tone in _RINGED else 1.4) + 8)
            spot = around(place.x + (mark.x - crop.x) * zoom, place.y + (mark.y - crop.y) * zoom, side)
            line = canvas.scale * (1.7 if place.h >= _LABELLED else 1.1)
            canvas.place(_mark_image(mark.tone, max(4, canvas.px(side)), line), spot.cx, spot.cy)
            spots.append((mark, spot))
    if place.h >= _LABELLED:
        _draw_labels(canvas, spots, place)


def _draw_labels(canvas: Canvas, spots: list[tuple[Mark, Box]], place: Box) -> None:
    """Each label goes on the first side of its die where it hides no die and no other label."""
    taken = [canvas.rect(spot.inset(spot.w * 0.15)) for _, spot in spots]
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
