"""The prompt for each point of a turn, when no dice are in question."""

from collections.abc import Hashable
from functools import partial

from kiosk.rules.moves import Buy, Keep, Move, Pass, Stand
from kiosk.rules.refusal import counted
from kiosk.rules.scoring import Call
from kiosk.rules.state import Phase, State
from kiosk.table.context import Context
from kiosk.table.faces import dice_words, due_words
from kiosk.table.games import TEXTS
from kiosk.table.log import Note
from kiosk.table.menus import corrections, setup, table_menu
from kiosk.table.prompts.prompt import Answer, Prompt
from kiosk.table.throws.hypotheses import Meaning, chosen_call
from kiosk.table.view import Cue, Tone


def between_deals(context: Context) -> Prompt:
    ledger = context.ledger
    again, deal = None, ledger.sitting and ledger.state.deal
    if len(context.names) > 1:
        again = Answer("Play again", context.deal, ("again", deal))
    change = Answer("New game", partial(setup.begin, context), ("new", deal))
    if not ledger.sitting:
        learn = Answer("How to play", partial(table_menu.how_to_play, context), "learn")
        return Prompt("", keep=again or learn, stand=change)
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
        if limit := TEXTS[state.game].limit(state):
            return Prompt(limit, news, Tone.WARNING, typing)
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
    state, detail = context.ledger.state, context.announcer.news
    turn, player, score = state.turn, state.player, state.stand_score
    texts = TEXTS[state.game]
    keep, throw = typing, f"throw {due_now(state)}"
    if len(turn.distinct_calls) > 1:
        following = _next_call(state)
        keep = _answer(context, texts.call(following), Keep(following.face))
        if chosen := chosen_call(state):
            detail = f"{texts.call(chosen)}. Tap KEEP to change."
        else:
            throw, detail = "throw on", texts.open_call(state)
    elif not turn.kept and not typing:
        keep = _answer(context, "Keep and go on" if score else "Keep (or just throw)", Keep())
    if all(call.all_five for call in turn.calls):
        at_risk = f"{turn.total + (turn.call.points if turn.call else 0)} points are at risk."
        return Prompt(f"All five score! {player} throws all five again", at_risk, Tone.WARNING, keep)
    if score is None:
        needed = f"The first trip must bank {state.opening}." if state.opening else ""
        both = len(turn.distinct_calls) > 1
        return Prompt(
            f"{player}: {throw}", f"{needed} {detail}".strip() if both else needed or detail, keep=keep
        )
    headline = f"{player}: {throw}" if turn.kept else f"{player}: stand on {score}, or {throw}"
    return Prompt(headline, detail, keep=keep, stand=_answer(context, f"Stand on {score}", Stand()))


def _next_call(state: State) -> Call:
    calls, chosen = state.turn.distinct_calls, chosen_call(state)
    if chosen is None:
        return calls[0]
    at = [(call.points, call.keeps) for call in calls].index((chosen.points, chosen.keeps))
    return calls[(at + 1) % len(calls)]


def _meaning(state: State, name: str) -> Hashable:
    return name, state.deal, state.round, state.player, state.turn.rolls, state.turn.buys


def _answer(context: Context, label: str, move: Move) -> Answer:
    return Answer(label, partial(_play, context, move), _meaning(context.ledger.state, type(move).__name__))


def _play(context: Context, move: Move) -> None:
    """A choice made with the player's next throw partly in sight is allowed, but not quietly."""
    pending, player, notes = context.pending, context.ledger.state.player, []
    verdict = pending.verdict
    seen = sum(die.rolled and not die.faint for die in verdict.dice)
    if seen and move != Keep():
        notes.append(Note("counted", f"{player} chose {move} with {dice_words(seen)} thrown"))
    if not context.ledger.play(move, notes=notes):
        return
    if isinstance(move, Keep):
        context.announcer.cue(Cue.KEEP)
    elif (
        isinstance(move, Stand | Pass)
        and verdict.fits
        and verdict.fits[-1].meaning is not Meaning.NEXT_PLAYER
    ):
        pending.discard(f"{player}'s turn ended")
