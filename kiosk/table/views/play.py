"""The play screen, from the state of the game and the prompt."""

from dataclasses import replace

from kiosk.rules import Sitting
from kiosk.table import faces
from kiosk.table.context import Context
from kiosk.table.games import TEXTS
from kiosk.table.prompts.prompt import Prompt
from kiosk.table.view import DieView, Mark, Picture, Play, Tone
from kiosk.table.views import recap
from kiosk.table.views.bracket import bracket_view, how_it_stands
from kiosk.table.views.dice import TurnDice, among, turn_dice
from vision.reading import Doubt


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
        dice=shown.dice if prompt.dice is not None else _with_unseen_marked(context, shown.dice),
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
    landing = context.pending.tray.landing
    if not landing.picture:
        return Picture(marks=_marks(context, prompt))
    rings = (
        Mark(die.x, die.y, die.size, tone=Tone.WARNING) for die in landing.dice if die.track in prompt.ringed
    )
    return Picture(landing.picture, tuple(rings), film="Slow motion")


def _marks(context: Context, prompt: Prompt) -> tuple[Mark, ...]:
    pending, marks = context.pending, []
    ringed = prompt.ringed | {die.track for die in pending.unseen}
    for die in pending.snapshots.latest.dice:
        value = pending.value(die)
        if die.track in ringed or value.doubt not in (Doubt.FAINT, Doubt.UNKNOWN):
            face = "?" if value.doubt else faces.token(value, context.ledger.state).face
            marks.append(
                Mark(die.x, die.y, die.size, face, Tone.WARNING if die.track in ringed else Tone.PLAIN)
            )
    return tuple(marks)


def _with_unseen_marked(context: Context, dice: tuple[DieView, ...]) -> tuple[DieView, ...]:
    """A die of a fair throw that was never seen to roll counts, but everybody is shown which it was."""
    unseen = [faces.token(context.pending.value(die), context.ledger.state) for die in context.pending.unseen]
    marked = []
    for die in dice:
        if (token := faces.Token(die.face, die.black)) in unseen:
            unseen.remove(token)
            marked.append(replace(die, ringed=True, note="not seen"))
        else:
            marked.append(die)
    return tuple(marked)
