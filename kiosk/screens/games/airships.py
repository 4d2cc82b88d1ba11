"""Airships: everyone's way to the target."""

from kiosk.screens import svg
from kiosk.screens.canvas import Canvas
from kiosk.screens.drawing.box import Box, around
from kiosk.screens.drawing.lettering import Face
from kiosk.screens.drawing.plates import TAG, flat
from kiosk.screens.drawing.theme import CREAM, GOLD, INK, NIGHT, Colour, mix, seat_colour
from kiosk.screens.games.art import GameArt, afloat, left
from kiosk.screens.parts import tokens
from kiosk.screens.parts.sky import SEA, draw_sea
from kiosk.table.view import AirshipsTrip, Play, Row, Seat

_CLOUDS = ((0.3, 0.2, 70), (0.72, 0.48, 96), (0.42, 0.82, 58))  # across, down, width
_LINE = (78, 122, 142)


class AirshipsArt(GameArt[AirshipsTrip]):
    turn_word = "trip"
    score_to_come = "0"

    def worth(self, turn: AirshipsTrip) -> tuple[str, int | None]:
        return "TRIP", turn.total

    def facts(self, turn: AirshipsTrip) -> list[Row]:
        return [] if turn.opening is None else [Row("Must bank", str(turn.opening))]

    def draw_scene(
        self, canvas: Canvas, play: Play, turn: AirshipsTrip, colour: Colour, sky: Box, box: Box
    ) -> Box:
        draw_sea(canvas, sky)
        _draw_race(canvas, play, turn, box)
        return sky.cut_right(sky.w * 0.44)[1]

    def draw_trophy(self, canvas: Canvas, colour: Colour, box: Box) -> None:
        canvas.art("airship", box.cut_bottom(SEA)[1].inset(6, 3), colour)

    def draw_emblem(self, canvas: Canvas, box: Box) -> None:
        far, near = Box(box.x, box.y, box.w * 0.5, box.h * 0.34), box.cut_bottom(box.h * 0.68)[0]
        canvas.art("airship", afloat(canvas, far, 2), seat_colour(1))
        canvas.art("airship", afloat(canvas, near, 0), seat_colour(0))

    def draw_terms(self, canvas: Canvas, turn: AirshipsTrip, box: Box) -> None:
        lines = [f"First to {turn.target}"] + [left(turn.buys_left, "buy")] * bool(turn.buys_left)
        for line, place in zip(lines, box.rows(len(lines)), strict=True):
            canvas.text(line, place, 17, CREAM, align="right")


def _draw_race(canvas: Canvas, play: Play, trip: AirshipsTrip, box: Box) -> None:
    scale, sky = box.cut_bottom(SEA - 5, 3)
    for across, down, width in _CLOUDS:
        canvas.art("cloud", around(sky.x + sky.w * across, sky.y + sky.h * down, width, sky.h / 3))
    flying = [seat for seat in play.seats if seat.status not in ("out", "joining")]
    largest = min(44, sky.h * 0.6)
    height = min(largest, max(21, sky.h / max(1, len(flying)) * 1.04))
    # An airship's nose marks its score.
    length = largest * svg.aspect("airship")
    course = Box(sky.x + length - 6, sky.y, sky.w - length - 14, sky.h)
    _draw_course(canvas, trip.target, course, scale)
    spread = min(sky.h - height, (len(flying) - 1) * height * 1.3)
    for lane, seat in sorted(enumerate(flying), key=lambda pair: pair[1].name == play.player):
        playing = seat.name == play.player
        tall = max(height, min(largest, 34)) if playing else height
        middle = sky.cy + spread * (lane / max(1, len(flying) - 1) - 0.5)
        top = min(max(sky.y, middle - tall / 2), sky.bottom - tall)
        roomy = spread >= (len(flying) - 1) * height * 0.75
        _draw_airship(canvas, seat, trip, Box(course.x, top, course.w, tall), playing, roomy)


def _draw_course(canvas: Canvas, target: int, course: Box, scale: Box) -> None:
    for share in (0, 0.5, 1):
        x = course.x + course.w * share
        canvas.rule(Box(x, course.y, 1.5 if share == 1 else 0.7, course.h + 2), GOLD if share == 1 else _LINE)
        points = str(round(target * share))
        label = around(x, scale.cy, canvas.measure(points, 14) + 8, 18)
        canvas.plate(label.inset(0, 1), TAG)
        canvas.text(points, label, 14, GOLD if share == 1 else CREAM, align="centre")
    canvas.art("flag", Box(course.right - 4, course.y, 24, 24), CREAM)


def _draw_airship(
    canvas: Canvas, seat: Seat, trip: AirshipsTrip, lane: Box, playing: bool, roomy: bool
) -> None:
    def reach(points: float) -> float:
        return lane.x + lane.w * min(1, max(0, points) / max(1, trip.target))

    colour = seat_colour(seat.colour)
    length = lane.h * svg.aspect("airship")
    nose = reach(canvas.glide(("score", seat.name), seat.score))
    axis = lane.y + lane.h * 0.36
    ship = Box(nose - length, lane.y, length, lane.h)
    if (roomy or playing) and ship.x > lane.x:
        canvas.rule(Box(lane.x, axis - 0.7, ship.x - lane.x + 2, 1.4), mix(colour, NIGHT, 0.3))
    if playing and trip.total:
        # Where the trip would take it, if it were banked.
        ahead = reach(seat.score + canvas.glide("trip", trip.total))
        canvas.art("airship", ship.moved(ahead - nose, 0), colour, alpha=90)
        canvas.plate(around(ahead, axis, 6), flat(GOLD))
    canvas.art("airship", ship, colour)
    if (roomy or playing) and lane.h >= 26:
        letter = around(ship.x + length * 0.59, axis, length * 0.26, lane.h * 0.62)
        canvas.text(tokens.initial(seat.name), letter, lane.h * 0.5, INK, Face.SERIF, "centre")
