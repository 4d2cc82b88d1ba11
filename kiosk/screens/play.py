"""A deal in progress: where each part goes, whose turn it is, and what to do next."""

from kiosk.screens import scores, tokens
from kiosk.screens.box import Box
from kiosk.screens.canvas import Canvas
from kiosk.screens.lettering import Face
from kiosk.screens.moments import draw_moments
from kiosk.screens.notes import draw_notes
from kiosk.screens.pictures import draw_picture, has_rings
from kiosk.screens.plates import LOUD, SKY, TAG, enamel
from kiosk.screens.race import draw_race
from kiosk.screens.theme import BRASS, CREAM, GAP, GOLD, MIST, ON_DARK, SIGNS, SLATE, Colour, seat_colour
from kiosk.screens.throw import draw_throw
from kiosk.screens.voyage import draw_voyage
from kiosk.table.view import AirshipsTrip, Moment, Play, Row, Seat, ShipTurn, Tone

_SMALLEST_TRAY = 96


def draw_play(canvas: Canvas, play: Play, moments: tuple[Moment, ...], area: Box) -> None:
    prompt, area = area.cut_bottom(104 if canvas.portrait else 68, GAP)
    _draw_prompt(canvas, play, prompt)
    area = draw_notes(canvas, "NOTED", play.listed, area)
    area = draw_notes(canvas, "BETS", play.bets, area)
    crowded = len(play.seats) > scores.ONE_COLUMN
    if canvas.portrait:
        board, stage = area.cut_top(area.h * (0.42 if crowded else 0.36), GAP)
    else:
        board, stage = area.cut_right(max(310 if crowded else 256, area.w * (0.4 if crowded else 0.32)), GAP)
    header, stage = stage.cut_top(min(56, stage.h * 0.17), GAP)
    throw, scene = stage.cut_bottom(min(132, max(88, stage.h * 0.42)), GAP)

    seat = next((seat for seat in play.seats if seat.name == (play.winner or play.player)), None)
    _draw_header(canvas, play, seat, header)
    draw_throw(canvas, play, moments, throw)
    # A die that is being asked about needs a picture big enough to find it in.
    enlarged = has_rings(play.tray)
    _draw_board(canvas, play, board, with_tray=not enlarged)
    if enlarged:
        draw_picture(canvas, play.tray, scene, close_up=True)
    else:
        _draw_scene(canvas, play, seat_colour(seat.colour) if seat else BRASS, scene)
        draw_moments(canvas, moments, scene)


def _draw_board(canvas: Canvas, play: Play, box: Box, with_tray: bool) -> None:
    """The scores take what they need, and the pot and the tray share the rest."""
    pot: Box | None = None
    needed = 2 * scores.PADDING + 36 * len(play.seats)
    if canvas.portrait:
        tray, box = box.cut_right(150 if len(play.seats) > scores.ONE_COLUMN else 190, GAP)
        if play.pot is not None:
            pot, tray = tray.cut_top(min(92, tray.h * 0.42), GAP)
    elif box.h - needed - (0 if play.pot is None else 70) >= _SMALLEST_TRAY:
        if play.pot is not None:
            pot, box = box.cut_top(64, GAP)
        wanted = 2 * scores.PADDING + scores.ROW * len(play.seats)
        tray, box = box.cut_bottom(max(_SMALLEST_TRAY - GAP, min(box.w * 0.66, box.h - wanted - GAP)), GAP)
    else:
        tray, box = box.cut_top(min(80, box.h * 0.25), GAP)
        if play.pot is not None:
            pot, tray = tray.cut_left(tray.w * 0.54, GAP)
    if play.pot is not None and pot:
        scores.draw_pot(canvas, play, play.pot, pot)
    scores.draw_scores(canvas, play, box)
    if with_tray:
        draw_picture(canvas, play.tray, tray, close_up=True)


def _draw_header(canvas: Canvas, play: Play, seat: Seat | None, box: Box) -> None:
    canvas.plate(box, enamel(seat_colour(seat.colour) if seat else BRASS))
    inside = box.inset(8, 2)
    if seat is None:
        return
    badge, inside = inside.cut_left(inside.h - 8, 10)
    tokens.draw_badge(canvas, seat.name, seat.colour, badge)
    if isinstance(play.turn, ShipTurn) and not play.winner:
        rolls, inside = inside.cut_right(96, 8)
        _draw_rolls(canvas, play.turn, rolls)
    suffix = " wins" if play.winner else "’s turn" if play.game == "ship" else "’s trip"
    canvas.text(seat.name + suffix, inside, 42, CREAM, Face.SERIF)


def _draw_rolls(canvas: Canvas, turn: ShipTurn, box: Box) -> None:
    words, lamps = box.centred(box.w, min(box.h, 42)).cut_bottom(min(20, box.h * 0.55))
    canvas.text(
        f"{turn.rolls_left} roll{'s' * (turn.rolls_left != 1)} left", words, 17, CREAM, align="centre"
    )
    for number, cell in enumerate(lamps.centred(72, lamps.h).columns(3)):
        if number >= turn.roll_limit:
            canvas.art("cross", cell.inset(4, cell.h * 0.2), SLATE)
        else:
            glass = GOLD if number < turn.rolls_left else (20, 30, 40)
            canvas.place(tokens.disc_image(glass, canvas.px(cell.h - 2)), cell.cx, cell.cy)


def _draw_scene(canvas: Canvas, play: Play, colour: Colour, box: Box) -> None:
    canvas.plate(box, SKY)
    inside = box.inset(12, 6)
    if play.winner:
        _draw_win(canvas, play, play.winner, colour, inside)
        return
    if facts := _facts(play):
        panel, inside = inside.cut_right(min(128, box.w * 0.24), 8)
        _draw_facts(canvas, facts, panel.inset(0, 4))
    if isinstance(play.turn, ShipTurn):
        draw_voyage(canvas, play.turn, colour, inside)
    else:
        draw_race(canvas, play, play.turn, inside)


def _facts(play: Play) -> list[Row]:
    turn = play.turn
    facts = []
    if isinstance(turn, ShipTurn) and turn.to_beat is not None:
        facts.append(Row("To beat", str(turn.to_beat)))
    if isinstance(turn, AirshipsTrip) and turn.opening:
        facts.append(Row("Must bank", str(turn.opening)))
    facts += play.hints
    if isinstance(turn, AirshipsTrip) and turn.buys_left:
        facts.append(Row("Buys left", str(turn.buys_left)))
    return facts


def _draw_facts(canvas: Canvas, facts: list[Row], box: Box) -> None:
    stacked = box.h / len(facts) >= 54
    box = box.centred(box.w, min(box.h, 72 * len(facts)))
    for fact, cell in zip(facts, box.rows(len(facts), 3), strict=True):
        canvas.plate(cell, TAG)
        inside = cell.inset(6, 1)
        if stacked:
            label, value = inside.inset(0, 2).cut_top(20)
            canvas.text(fact.label, label, 16, MIST, align="centre")
            canvas.text(fact.value, value, 36, ON_DARK[fact.tone], Face.SERIF, "centre")
        else:
            taken = canvas.text(
                fact.value, inside.cut_right(inside.w * 0.48)[0], 24, ON_DARK[fact.tone], Face.SERIF, "right"
            )
            canvas.text(fact.label, inside.cut_right(taken.w, 4)[1], 16, MIST, lines=2)


def _draw_win(canvas: Canvas, play: Play, winner: str, colour: Colour, box: Box) -> None:
    picture, words = box.cut_left(box.w * 0.44, 10)
    canvas.art("ship" if play.game == "ship" else "airship", picture.inset(4), colour)
    crown, words = words.centred(words.w, min(words.h, 140)).cut_top(min(words.h, 140) * 0.3)
    name, prize = words.cut_top(words.h * 0.62)
    canvas.art("crown", crown, GOLD)
    canvas.text(winner, name, 52, CREAM, Face.SERIF, "centre")
    canvas.text(
        f"takes the pot of {play.pot}" if play.pot else "takes the game", prize, 26, GOLD, align="centre"
    )


def _draw_prompt(canvas: Canvas, play: Play, box: Box) -> None:
    plate = LOUD[Tone.WARNING if play.asking and play.tone is Tone.PLAIN else play.tone]
    canvas.plate(box, plate)
    words = box.inset(16, 4)
    if play.asking or play.tone is not Tone.PLAIN:
        sign, words = words.cut_left(34, 10)
        canvas.art("question" if play.asking else SIGNS[play.tone], sign, plate.ink)
    if play.detail:
        detail, words = words.cut_bottom(42 if canvas.portrait else 23)
        canvas.text(play.detail, detail, 19, plate.ink, align="centre", lines=2)
    canvas.text(play.headline, words, 36, plate.ink, Face.SERIF, "centre", lines=2)
