"""The play screen, from the state of the game and the prompt."""

from dataclasses import replace

from kiosk.rules.state import State
from kiosk.table import faces
from kiosk.table.context import Context
from kiosk.table.games import TEXTS
from kiosk.table.prompts.prompt import Prompt
from kiosk.table.view import DieView, Mark, Picture, Play, Seat, Tone


def play_view(context: Context, prompt: Prompt, *, marked: bool) -> Play:
    ledger = context.ledger
    state, stakes = ledger.state, ledger.state.rules.stakes
    texts = TEXTS[state.game]
    dice, owner = _last_roll(context) if prompt.dice is None else (prompt.dice, state.player)
    return Play(
        game=state.game,
        seats=tuple(_seat(state, name, ledger.colours[name]) for name in state.seats),
        turn=texts.turn(state),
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
        kept=_kept(
            state, last_roll_too=prompt.dice is not None and len(prompt.dice) < state.game_rules.dice.count
        ),
        tray=Picture(marks=_marks(context, prompt) if marked else ()),
        hints=texts.hints(state) if context.options.hints and not state.over else (),
        bets=tuple(
            f"{b.backer} bets {b.layer} {b.stake} to {b.lay} that {b.player} reaches {b.amount}"
            for b in state.bets
        ),
        listed=ledger.listed,
        dice_count=state.game_rules.dice.count,
    )


def _seat(state: State, name: str, colour: int) -> Seat:
    tab = state.tabs[name] if state.rules.stakes else None
    seat = Seat(name, colour, state.scores.get(name, 0), tab, leading=name in state.leaders)
    if name in (state.winner, state.player):
        return replace(seat, status="winner" if state.winner else "playing")
    if name in state.out or name in state.waiting:
        return replace(seat, status="out" if name in state.out else "joining")
    return replace(seat, status="done") if TEXTS[state.game].one_turn_each and name in state.played else seat


def _kept(state: State, *, last_roll_too: bool) -> tuple[DieView, ...]:
    dice = faces.kept_with(state.turn.call if last_roll_too else None, state)
    notes = TEXTS[state.game].kept_notes or [""] * len(dice)
    return tuple(DieView(d.face, d.black, True, note=note) for d, note in zip(dice, notes, strict=False))


def _last_roll(context: Context) -> tuple[tuple[DieView, ...], str | None]:
    last, state = context.ledger.last_roll(), context.ledger.state
    if last is None:
        return (), None
    before, roll, _ = last
    return TEXTS[state.game].last_roll(roll, before, state), before.player


def _marks(context: Context, prompt: Prompt) -> tuple[Mark, ...]:
    marks = []
    for die in context.pending.tray:
        now, ringed = die.now, die.track in prompt.ringed
        if ringed or not die.faint:
            face = die.said_face or ("?" if now.doubt else faces.token(die.read, context.ledger.state).face)
            marks.append(Mark(now.x, now.y, now.size, face, Tone.WARNING if ringed else Tone.PLAIN))
    return tuple(marks)
