"""Airships: everyone's way to the target."""

from kiosk.screens import svg, tokens
from kiosk.screens.box import Box, around
from kiosk.screens.canvas import Canvas
from kiosk.screens.lettering import Face
from kiosk.screens.plates import flat
from kiosk.screens.theme import CREAM, GOLD, INK, MIST, NIGHT, mix, seat_colour
from kiosk.table.view import AirshipsTrip, Play, Seat

_CLOUDS = ((0.3, 0.2, 70), (0.72, 0.48, 96), (0.42, 0.82, 58))  # across, down, width
_LINE = (78, 122, 142)


def draw_race(canvas: Canvas, play: Play, trip: AirshipsTrip, box: Box) -> None:
    scale, sky = box.cut_bottom(17)
    for across, down, width in _CLOUDS:
        canvas.art("cloud", around(sky.x + sky.w * across, sky.y + sky.h * down, width, sky.h / 3))
    flying = [seat for seat in play.seats if seat.status not in ("out", "joining")]
    height = min(46, sky.h * 0.6, max(22, sky.h / max(1, len(flying)) * 1.15))
    length = height * svg.aspect("airship")
    # An airship's nose marks its score.
    course = Box(sky.x + length, sky.y + height / 2, sky.w - length - 22, sky.h - height)
    _draw_course(canvas, trip.target, course, sky, scale)
    lanes = [(seat, (lane + 0.5) / 2 if len(flying) == 2 else 0.5) for lane, seat in enumerate(flying)]
    if len(flying) > 2 or sky.h < 2.6 * height:
        lanes = [(seat, lane / max(1, len(flying) - 1)) for lane, seat in enumerate(flying)]
    for seat, down in sorted(lanes, key=lambda lane: lane[0].name == play.player):
        lane = Box(course.x, course.y + course.h * down - height / 2, course.w, height)
        _draw_airship(
            canvas, seat, trip, lane, seat.name == play.player, lettered=len(flying) * height < sky.h * 1.5
        )


def _draw_course(canvas: Canvas, target: int, course: Box, sky: Box, scale: Box) -> None:
    for share in (0, 0.5, 1):
        x = course.x + course.w * share
        canvas.rule(Box(x, sky.y + 2, 1.5 if share == 1 else 0.7, sky.h - 2), GOLD if share == 1 else _LINE)
        label = around(x, scale.cy, 44, scale.h)
        canvas.text(str(round(target * share)), label, 14, GOLD if share == 1 else MIST, align="centre")
    canvas.art("flag", Box(course.right - 4, sky.y, 24, 24), CREAM)


def _draw_airship(
    canvas: Canvas, seat: Seat, trip: AirshipsTrip, lane: Box, playing: bool, lettered: bool
) -> None:
    def reach(points: float) -> float:
        return lane.x + lane.w * min(1, max(0, points) / max(1, trip.target))

    colour = seat_colour(seat.colour)
    length = lane.h * svg.aspect("airship")
    nose = reach(canvas.glide(("score", seat.name), seat.score))
    axis = lane.y + lane.h * 0.36
    ship = Box(nose - length, lane.y, length, lane.h)
    if ship.x > lane.x - length + 2:
        canvas.rule(Box(lane.x - length, axis - 0.7, nose - lane.x + 2, 1.4), mix(colour, NIGHT, 0.3))
    if playing and trip.total:
        # Where the trip would take it, if it were banked.
        ahead = reach(seat.score + canvas.glide("trip", trip.total))
        canvas.art("airship", ship.moved(ahead - nose, 0), colour, alpha=90)
        canvas.plate(around(ahead, axis, 6), flat(GOLD))
    canvas.art("airship", ship, colour)
    if lettered and lane.h >= 28:
        letter = around(ship.x + length * 0.59, axis, length * 0.26, lane.h * 0.62)
        canvas.text(tokens.initial(seat.name), letter, lane.h * 0.5, INK, Face.SERIF, "centre")
