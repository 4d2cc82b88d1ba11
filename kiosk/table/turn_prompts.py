"""The prompt for each point of a turn, when no dice are in question."""

from collections.abc import Hashable
from functools import partial

from kiosk.rules.moves import Buy, Keep, Move, Pass, Stand
from kiosk.rules.refusal import counted
from kiosk.rules.state import Phase, State
from kiosk.table.context import Context
from kiosk.table.faces import dice_words, due_words
from kiosk.table.log import Note
from kiosk.table.menus import corrections, setup
from kiosk.table.prompt import Answer, Prompt
from kiosk.table.stories import call_words, chosen_call
from kiosk.table.view import Cue, Tone


def between_deals(context: Context) -> Prompt:
    ledger = context.ledger
    again = None
    if len(context.names) > 1:
        again = Answer("Play again", context.deal, ("again", ledger.serial))
    change = Answer("New game", partial(setup.begin, context), ("new", ledger.serial))
    if not ledger.sitting:
        return Prompt("", keep=again or change, stand=change)
    winner = ledger.state.winner
    prize = f" {counted(ledger.prize, 'chip')}" if ledger.prize else ""
    headline = f"{winner} wins{prize}!" if winner else "The game was ended"
    return Prompt(headline, context.announcer.news, Tone.GOOD if winner else Tone.PLAIN, again, change)


def in_turn(context: Context) -> Prompt:
    state, news = context.ledger.state, context.announcer.news
    turn, player = state.turn, state.player
    if turn.phase is Phase.BUST:
        return Prompt(
            f"Bust! {player}: buy the dice back?",
            f"{turn.total} points are at stake. {counted(state.buys_left, 'buy')} left this trip.",
            Tone.BAD,
            _answer(context, f"Buy{price_words(state)}", Buy()),
            _answer(context, "Pass", Pass()),
            asking=True,
        )
    typing = None
    if context.camera_down:
        typing = Answer("Type in the roll", partial(corrections.type_in, context), _meaning(state, "type"))
    if turn.phase is Phase.THROW:
        alarm = "" if turn.rolls else context.announcer.alarm
        if alarm:
            return Prompt(f"{alarm} {player} throws now", news, Tone.WARNING, typing)
        return Prompt(f"{player}: throw {due_words(turn.due)}", news, keep=typing)
    return _after_roll(context, typing)


def price_words(state: State) -> str:
    return f" for {counted(state.price, 'chip')}" if state.price else ""


def due_now(state: State) -> str:
    """The dice that the player may throw, in words."""
    call = chosen_call(state)
    dues = [call.due] if call else sorted(state.dues or [state.turn.due], reverse=True)
    counts = list(dict.fromkeys(str(due.count) for due in dues))
    return due_words(dues[0]) if len(dues) == 1 else f"{' or '.join(counts)} dice"


def _after_roll(context: Context, typing: Answer | None) -> Prompt:
    state, news = context.ledger.state, context.announcer.news
    turn, player, score = state.turn, state.player, state.stand_score
    calls, chosen = turn.distinct_calls, chosen_call(state)
    keep = typing
    if len(calls) > 1:
        now_at = (
            [(call.points, call.keeps) for call in calls].index((chosen.points, chosen.keeps))
            if chosen
            else -1
        )
        following = calls[(now_at + 1) % len(calls)]
        keep = _answer(context, call_words(following, state), Keep(following.face))
        news = f"{call_words(chosen, state)}. Tap KEEP to change." if chosen else news or _CHOICE[state.game]
    elif not turn.kept and not typing:
        keep = _answer(context, "Keep and go on", Keep())
    stand = None if score is None else _answer(context, f"Stand on {score}", Stand())
    if state.game == "airships" and all(call.all_five for call in calls):
        return Prompt(f"All five score! {player} throws all five again", news, Tone.WARNING, keep)
    if score is None and state.opening:
        news = f"{news} The first trip must bank {state.opening}.".strip()
    undecided = score is not None and not turn.kept
    choice = f"stand on {score}, or throw" if undecided else "throw"
    return Prompt(f"{player}: {choice} {due_now(state)}", news, keep=keep, stand=stand)


_CHOICE = {
    "airships": "The star is wild. Tap KEEP to call it, or just throw.",
    "ship": "Throw both cargo dice, or either one.",
}


def _meaning(state: State, name: str) -> Hashable:
    return name, state.deal, state.round, state.player, state.turn.rolls, state.turn.buys


def _answer(context: Context, label: str, move: Move) -> Answer:
    return Answer(label, partial(_play, context, move), _meaning(context.ledger.state, type(move).__name__))


def _play(context: Context, move: Move) -> None:
    """A choice made with part of the next throw already in sight is allowed, but not quietly."""
    umpire, notes = context.umpire, []
    if umpire.verdict and umpire.hand.thrown and move != Keep():
        thrown = dice_words(len(umpire.hand.thrown))
        notes.append(Note("counted", f"{context.ledger.state.player} chose {move} with {thrown} thrown"))
    if context.ledger.play(move, notes=notes) and isinstance(move, Keep):
        context.announcer.cue(Cue.KEEP)
