"""The play screen, from the state of the game and the prompt."""

from collections import Counter
from dataclasses import replace

from kiosk.rules import odds
from kiosk.rules.dice import STAR
from kiosk.rules.moves import Roll
from kiosk.rules.scoring import CREW, airships_calls, crew_gained
from kiosk.rules.state import Phase, State
from kiosk.table import faces
from kiosk.table.context import Context
from kiosk.table.prompts.prompt import Prompt
from kiosk.table.view import AirshipsTrip, DieView, Mark, Picture, Play, Row, Seat, ShipTurn, Tone

RANKS = dict(zip(CREW, ("ship", "captain", "crew"), strict=True))


def play_view(context: Context, prompt: Prompt, *, marked: bool) -> Play:
    ledger = context.ledger
    state, stakes = ledger.state, ledger.state.rules.stakes
    dice, owner = _last_roll(context) if prompt.dice is None else (prompt.dice, state.player)
    return Play(
        game=state.game,
        seats=tuple(_seat(state, name, ledger.colours[name]) for name in state.seats),
        turn=_ship_turn(state) if state.game == "ship" else _trip(state),
        player=state.player,
        winner=state.winner,
        pot=(ledger.prize or state.pot) if stakes else None,
        carried=bool(state.carried),
        headline=prompt.headline,
        detail=prompt.detail,
        tone=prompt.tone,
        asking=prompt.asking,
        dice=dice,
        dice_owner=owner,
        kept=_kept(state, last_roll_too=prompt.dice is not None and len(prompt.dice) < 5),
        tray=Picture(marks=_marks(context, prompt) if marked else ()),
        hints=_hints(state) if context.options.hints and not state.over else (),
        bets=tuple(
            f"{b.backer} bets {b.layer} {b.stake} to {b.lay} that {b.player} reaches {b.amount}"
            for b in state.bets
        ),
        listed=ledger.listed,
    )


def _seat(state: State, name: str, colour: int) -> Seat:
    tab = state.tabs[name] if state.rules.stakes else None
    seat = Seat(name, colour, state.scores.get(name, 0), tab, leading=name in state.leaders)
    if name in (state.winner, state.player):
        return replace(seat, status="winner" if state.winner else "playing")
    if name in state.out or name in state.waiting:
        return replace(seat, status="out" if name in state.out else "joining")
    return replace(seat, status="done") if state.game == "ship" and name in state.played else seat


def _ship_turn(state: State) -> ShipTurn:
    turn, leader = state.turn, next(iter(state.leaders), None)
    cargo = sum(map(int, turn.cargo)) or None
    return ShipTurn(turn.held, cargo, state.rolls_left, state.roll_limit, state.best or None, leader)


def _trip(state: State) -> AirshipsTrip:
    call = state.turn.call
    total = state.turn.total + (call.points if call else 0)
    return AirshipsTrip(total, state.rules.target, state.opening or None, state.buys_left)


def _hints(state: State) -> tuple[Row, ...]:
    if state.game == "ship":
        chance = odds.beat_chance(state)
        return (
            (Row("Chance to beat" if state.best else "Chance to score", _percent(chance)),)
            if chance < 1
            else ()
        )
    call = state.turn.call
    return (Row("Bust risk", _percent(odds.bust_chance(call.due if call else state.turn.due))),)


def _percent(chance: float) -> str:
    """Never rounded to a certainty that it is not."""
    return f"{chance:.0%}" if chance in (0, 1) else f"{min(max(chance, 0.01), 0.99):.0%}"


def _kept(state: State, *, last_roll_too: bool) -> tuple[DieView, ...]:
    dice = faces.kept_with(state.turn.call if last_roll_too else None, state)
    notes = [*RANKS.values(), "cargo"] if state.game == "ship" else [""] * len(dice)
    return tuple(DieView(d.face, d.black, True, note=note) for d, note in zip(dice, notes, strict=False))


def _last_roll(context: Context) -> tuple[tuple[DieView, ...], str | None]:
    last, state = context.ledger.last_roll(), context.ledger.state
    if last is None:
        return (), None
    before, roll, _ = last
    if state.game == "ship":
        return _ship_dice(roll, before.turn.held), before.player
    current = state.turn.call if state.turn.phase is Phase.CHOOSE else None
    call = current or next(iter(airships_calls(roll)), None)
    scoring = Counter(faces.tokens(call.keeps) if call else ())
    called = f"as {current.face}" if current and current.keeps.black else ""
    dice = (
        DieView(d.face, d.black, d in scoring, note=called * (d.face == STAR)) for d in faces.tokens(roll)
    )
    return tuple(sorted(dice, key=lambda die: (not die.scoring, die.black, die.face))), before.player


def _ship_dice(roll: Roll, held: int) -> tuple[DieView, ...]:
    gained = crew_gained(held, roll.white)
    rest = sorted((Counter(roll.white) - Counter(gained)).elements(), reverse=True)
    note = "cargo" if held + len(gained) == len(CREW) else ""
    crew = (DieView(face, scoring=True, note=RANKS[face]) for face in gained)
    return (*crew, *(DieView(face, note=note) for face in rest))


def _marks(context: Context, prompt: Prompt) -> tuple[Mark, ...]:
    marks = []
    for die in context.pending.tray:
        now, ringed = die.now, die.track in prompt.ringed
        if ringed or not die.faint:
            face = die.said_face or ("?" if now.doubt else faces.token(die.read, context.ledger.state).face)
            marks.append(Mark(now.x, now.y, now.size, face, Tone.WARNING if ringed else Tone.PLAIN))
    return tuple(marks)
