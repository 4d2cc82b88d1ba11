"""The play screen, from the state of the game and the prompt."""

from dataclasses import replace

from kiosk.rules import Sitting
from kiosk.table import faces
from kiosk.table.context import Context
from kiosk.table.games import TEXTS
from kiosk.table.prompts.prompt import Prompt
from kiosk.table.view import Mark, Picture, Play, Tone
from kiosk.table.views import recap
from kiosk.table.views.bracket import bracket_view, how_it_stands
from kiosk.table.views.dice import TurnDice, among, turn_dice


def play_view(context: Context, prompt: Prompt, *, marked: bool) -> Play:
    ledger = context.ledger
    state, board = ledger.state, ledger.scoreboard
    texts = TEXTS[state.game]
    shown, owner = _dice(ledger.current, prompt)
    # The dice in the tray are then not the ones on show.
    by_the_house = owner is not None and owner == state.house_seat == state.player
    return Play(
        game=board.game,
        seats=board.seats,
        turn=texts.turn(state),
        player=board.player,
        winner=board.winner,
        pot=board.pot,
        carried=board.carried,
        headline=prompt.headline,
        detail=prompt.detail,
        tone=prompt.tone,
        asking=prompt.asking,
        dice=shown.dice,
        dice_owner=owner,
        kept=shown.kept,
        tray=Picture(marks=_marks(context, prompt) if marked and not by_the_house else ()),
        hints=texts.hints(state) if context.options.hints and not state.over else (),
        bets=board.bets,
        listed=ledger.listed,
        dice_count=state.dice.count,
        earlier=shown.earlier,
        outcome=shown.outcome,
        calls=texts.calls(state) if prompt.dice is None else (),
        result=board.result,
        code=None if context.night.heat_is_on else context.code,
        public_headline=prompt.public_headline,
        heat=_heat(context),
        evidence=None if prompt.dice is None else _evidence(context, prompt),
    )


def _heat(context: Context) -> tuple[str, ...]:
    knockout = context.night.knockout
    if not (knockout and knockout.latest and context.night.heat_is_on) or knockout.latest.decided:
        return ()
    lines = how_it_stands(knockout, knockout.latest), bracket_view(knockout, playing=True).on_next
    return tuple(filter(None, lines))


def _dice(sitting: Sitting, prompt: Prompt) -> tuple[TurnDice, str | None]:
    """The latest turn's dice, or those in question beside the kept ones; and who threw them."""
    state, turn = sitting.state, recap.last_turn(sitting)
    if state.over and not state.winner:
        return TurnDice(), None
    shown = turn_dice(turn, state) if turn else TurnDice()
    if prompt.dice is not None:
        going_on = len(prompt.dice) < state.dice.count
        kept = among(shown.kept + shown.dice, faces.kept_with(state.turn.call if going_on else None, state))
        return TurnDice(tuple(replace(die, roll=0) for die in kept), prompt.dice), state.player
    owner = turn.rolls[-1].player if turn else None
    if owner != state.house_seat:
        shown = shown._replace(dice=tuple(replace(die, touch=at) for at, die in enumerate(shown.dice)))
    return shown, owner


def _evidence(context: Context, prompt: Prompt) -> Picture:
    """The picture in which the unscored dice landed, or with none the tray as it is now."""
    landing = context.pending.fit_of_verdict().evidence.landing
    if not landing.picture:
        return Picture(marks=_marks(context, prompt))
    rings = (
        Mark(die.x, die.y, die.size, tone=Tone.WARNING) for die in landing.dice if die.track in prompt.ringed
    )
    return Picture(landing.picture, tuple(rings), film="Slow motion")


def _marks(context: Context, prompt: Prompt) -> tuple[Mark, ...]:
    marks = []
    for die in context.pending.tray:
        now, ringed = die.now, die.track in prompt.ringed
        if ringed or not die.faint:
            face = die.said_face or ("?" if now.doubt else faces.token(die.read, context.ledger.state).face)
            marks.append(Mark(now.x, now.y, now.size, face, Tone.WARNING if ringed else Tone.PLAIN))
    return tuple(marks)
