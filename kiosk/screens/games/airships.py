"""Airships: the way to the target, for as many airships as have room to fly apart."""

from kiosk.screens import svg
from kiosk.screens.canvas import Canvas
from kiosk.screens.drawing.box import Box, around
from kiosk.screens.drawing.lettering import Face
from kiosk.screens.drawing.plates import flat
from kiosk.screens.drawing.theme import CREAM, GOLD, INK, NIGHT, Colour, mix, seat_colour
from kiosk.screens.games.art import GameArt, afloat
from kiosk.screens.parts import tokens
from kiosk.screens.parts.sky import SEA, draw_sea
from kiosk.table.games.airships import AirshipsTrip
from kiosk.table.view import Play, Row, Seat

_CLOUDS = ((0.3, 0.2, 70), (0.72, 0.48, 96), (0.42, 0.82, 58))  # across, down, width
_LINE = (78, 122, 142)
_LOWEST, _TALLEST = 26, 44  # of an airship. An initial would not fit on a lower one


class AirshipsArt(GameArt[AirshipsTrip]):
    turn_word = "trip"

    def worth(self, turn: AirshipsTrip) -> Row | None:
        return Row("this trip", str(turn.total))

    def facts(self, turn: AirshipsTrip) -> list[Row]:
        figures = {"Must bank": turn.opening, "To beat": turn.to_beat}
        facts = [Row(label, str(figure)) for label, figure in figures.items() if figure]
        return [Row("Last round"), *facts] if turn.last_round else facts

    def draw_scene(
        self, canvas: Canvas, play: Play, turn: AirshipsTrip, colour: Colour, sky: Box, box: Box
    ) -> None:
        draw_sea(canvas, sky)
        _draw_race(canvas, play, turn, box)

    def draw_trophy(self, canvas: Canvas, colour: Colour, box: Box) -> None:
        canvas.art("airship", box.cut_bottom(SEA)[1].inset(6, 3), colour)

    def draw_emblem(self, canvas: Canvas, box: Box) -> None:
        far, near = Box(box.x, box.y, box.w * 0.5, box.h * 0.34), box.cut_bottom(box.h * 0.68)[0]
        canvas.art("airship", afloat(canvas, far, 2), seat_colour(1))
        canvas.art("airship", afloat(canvas, near, 0), seat_colour(0))


def _draw_race(canvas: Canvas, play: Play, trip: AirshipsTrip, box: Box) -> None:
    scale, sky = box.cut_bottom(SEA - 5, 3)
    canvas.reuse(_draw_clouds, sky)
    flying = [seat for seat in play.seats if seat.status not in ("out", "joining")]
    shown = _front_runners(flying, play.dice_owner or play.player, max(1, int(sky.h / _LOWEST)))
    lanes = sky.centred(sky.w, min(sky.h, len(shown) * _TALLEST * 1.3)).rows(len(shown))
    height = min([_TALLEST, *(lane.h for lane in lanes)])
    # An airship's nose marks its score.
    length = height * svg.aspect("airship")
    course = Box(sky.x + length - 4, sky.y, sky.w - length - 16, sky.h)
    canvas.reuse(_draw_course, trip.target, course, scale)
    for seat, lane in zip(shown, lanes, strict=True):
        place = Box(course.x, lane.cy - height / 2, course.w, height)
        score = canvas.glide(("score", seat.name), seat.score or 0)
        at_stake = canvas.glide("trip", trip.total) if seat.name == play.player and trip.total else 0
        canvas.reuse(_draw_airship, seat, score / max(1, trip.target), at_stake / max(1, trip.target), place)
    if behind := len(flying) - len(shown):
        label = f"+{behind} more"
        tokens.draw_label(canvas, label, course.x + 10, scale.cy + 4, 80)


def _front_runners(flying: list[Seat], player: str | None, lanes: int) -> list[Seat]:
    """As many as have a lane each, in seat order: the player, the best scores, then those who throw next."""
    turn = next((at for at, seat in enumerate(flying) if seat.name == player), 0)
    ranked = sorted(
        range(len(flying)), key=lambda at: (at != turn, -(flying[at].score or 0), (at - turn) % len(flying))
    )
    return [flying[at] for at in sorted(ranked[:lanes])]


def _draw_clouds(canvas: Canvas, sky: Box) -> None:
    for across, down, width in _CLOUDS:
        canvas.art("cloud", around(sky.x + sky.w * across, sky.y + sky.h * down, width, sky.h / 3))


def _draw_course(canvas: Canvas, target: int, course: Box, scale: Box) -> None:
    for share in (0.5, 1):
        x = course.x + course.w * share
        canvas.rule(Box(x, course.y, 1.5 if share == 1 else 0.7, course.h + 2), GOLD if share == 1 else _LINE)
    canvas.text(str(target), Box(course.right - 80, scale.y + 4, 92, 18), 15, GOLD, align="right")
    canvas.art("flag", Box(course.right - 4, course.y, 24, 24), CREAM)


def _draw_airship(canvas: Canvas, seat: Seat, banked: float, at_stake: float, lane: Box) -> None:
    """Its points are given as shares of the target."""

    def reach(share: float) -> float:
        return lane.x + lane.w * min(1, max(0, share))

    colour = seat_colour(seat.colour)
    length = lane.h * svg.aspect("airship")
    nose = reach(banked)
    axis = lane.y + lane.h * 0.36
    ship = Box(nose - length, lane.y, length, lane.h)
    if ship.x > lane.x:
        canvas.rule(Box(lane.x, axis - 0.7, ship.x - lane.x + 2, 1.4), mix(colour, NIGHT, 0.3))
    if at_stake:
        # Where the trip would take it, if it were banked.
        ahead = reach(banked + at_stake)
        canvas.art("airship", ship.moved(ahead - nose, 0), colour, alpha=90)
        canvas.plate(around(ahead, axis, 6), flat(GOLD))
    canvas.art("airship", ship, colour)
    if lane.h >= _LOWEST:
        letter = around(ship.x + length * 0.59, axis, length * 0.26, lane.h * 0.62)
        canvas.text(tokens.initial(seat.name), letter, lane.h * 0.5, INK, Face.SERIF, "centre")
