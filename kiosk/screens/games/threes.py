"""Threes: boats that run for the lighthouse, whose beam reaches as far as the score to beat."""

from pygame import Surface

from kiosk.rules.games.threes.scoring import WORST
from kiosk.screens import svg
from kiosk.screens.canvas import Canvas
from kiosk.screens.drawing.box import Box, around
from kiosk.screens.drawing.cache import cached
from kiosk.screens.drawing.theme import CREAM, GOLD, Colour, seat_colour
from kiosk.screens.games.art import GameArt, afloat
from kiosk.screens.parts import tokens
from kiosk.screens.parts.sky import SEA, draw_sea
from kiosk.table.games.threes import ThreesTurn
from kiosk.table.view import Play, Row, Seat

_MARKED = (0, 10, 30)
_EVENNESS = 24  # of the scale. The lower it is, the more room goes to the low scores, which decide a deal
_LAMP = 0.18  # of the way down the lighthouse
_BUOY = 26
_GHOST = 70


class ThreesArt(GameArt[ThreesTurn]):
    def worth(self, turn: ThreesTurn) -> Row | None:
        return None if turn.total is None else Row("in all", str(turn.total))

    def facts(self, turn: ThreesTurn) -> list[Row]:
        if turn.to_beat is None:
            return [Row("Lowest wins")]
        return [Row("Get under" if turn.to_beat else "To tie", str(turn.to_beat))]

    def draw_scene(
        self, canvas: Canvas, play: Play, turn: ThreesTurn, colour: Colour, sky: Box, box: Box
    ) -> None:
        scale, air = box.cut_bottom(SEA - 5)
        height = min(air.h + 4, air.w * 0.5)
        tower = Box(air.x, air.bottom + 4 - height, height * svg.aspect("lighthouse"), height)
        course = Box(tower.right + 16, tower.y, air.right - tower.right - 34, tower.h - 1)
        if turn.moon:
            canvas.art("moon", air.cut_right(min(44, air.h * 0.4))[0].cut_top(min(44, air.h * 0.4))[0])
        _draw_beam(canvas, tower, _place(course, WORST if turn.to_beat is None else turn.to_beat))
        canvas.art("lighthouse", tower, seat_colour(0))
        if turn.total is not None:
            _draw_boat(canvas, turn.least, "least", colour, course, _GHOST)
            _draw_boat(canvas, turn.total, "total", colour, course)
        canvas.reuse(_draw_buoys, play.seats, course)
        draw_sea(canvas, sky)
        canvas.reuse(_draw_scale, course, scale)

    def draw_trophy(self, canvas: Canvas, colour: Colour, box: Box) -> None:
        _draw_harbour(canvas, colour, box)

    def draw_emblem(self, canvas: Canvas, box: Box) -> None:
        _draw_harbour(canvas, seat_colour(1), afloat(canvas, box.inset(4), 0))


def _place(course: Box, score: float) -> float:
    score = min(max(score, 0), WORST)
    return course.x + course.w * score / (score + _EVENNESS) * (WORST + _EVENNESS) / WORST


def _draw_harbour(canvas: Canvas, colour: Colour, box: Box) -> None:
    box = box.cut_bottom(box.fitting(1.1).h)[0].fitting(1.1)
    tower, water = box.cut_left(box.h * svg.aspect("lighthouse"), box.w * 0.04)
    canvas.art("moon", water.cut_top(box.h * 0.3)[0].cut_right(box.h * 0.3)[0])
    canvas.art("lighthouse", tower, seat_colour(0))
    canvas.art("dinghy", water.cut_bottom(box.h * 0.58)[0], colour)


def _draw_beam(canvas: Canvas, tower: Box, reach: float) -> None:
    top = tower.y + tower.h * _LAMP
    rect = canvas.rect(Box(tower.cx, top, reach - tower.cx, tower.bottom - top))
    canvas.blit(_beam_image(rect.size, canvas.px(tower.w / 2)), rect.topleft)


@cached
def _beam_image(size: tuple[int, int], near: int) -> Surface:
    width, height = size
    wedge = f'<path d="M0 0 L{width} {height} H{near}Z" fill="#ffe9a0" fill-opacity=".26"/>'
    return svg.render(wedge, size, size)


def _draw_boat(canvas: Canvas, score: int, key: str, colour: Colour, course: Box, alpha: int = 255) -> None:
    height, x = min(72, course.h * 0.66), _place(course, canvas.glide(key, score))
    canvas.art("dinghy", around(x, course.bottom - height / 2, height), colour, alpha=alpha)


def _draw_buoys(canvas: Canvas, seats: tuple[Seat, ...], course: Box) -> None:
    """One for each score so far, the lowest first, as far as they have room to lie apart."""
    side, clear = min(_BUOY, course.h * 0.5), -1.0
    scored = ((seat.score, at) for at, seat in enumerate(seats) if seat.score is not None)
    for score, at in sorted(scored):
        if (x := _place(course, score)) >= clear:
            tokens.draw_badge(
                canvas, seats[at].name, seats[at].colour, around(x, course.bottom - side * 0.6, side)
            )
            clear = x + side


def _draw_scale(canvas: Canvas, course: Box, scale: Box) -> None:
    clear = 0.0
    for score in _MARKED:
        label = around(_place(course, score), scale.cy + 5, canvas.measure(str(score), 14) + 8, 16)
        if label.x >= clear:
            canvas.text(str(score), label, 14, CREAM if score else GOLD, align="centre")
            clear = label.right + 2
