"""The prompt for each point of a turn, when no dice are in question."""

from collections.abc import Hashable
from functools import partial

from kiosk.rules.moves import Buy, Keep, Move, Pass, Stand
from kiosk.rules.refusal import counted, listed
from kiosk.rules.state import State
from kiosk.rules.turn import Call, Phase
from kiosk.table.context import Context
from kiosk.table.faces import dice_words, due_words
from kiosk.table.games import TEXTS
from kiosk.table.log import Note
from kiosk.table.menus import corrections
from kiosk.table.prompts import outlook
from kiosk.table.prompts.prompt import Answer, Prompt, sentences
from kiosk.table.view import Cue, Tone

THROW_FIRST = "Not until you have thrown"


def in_turn(context: Context) -> Prompt:
    sitting = context.ledger.current
    state = sitting.state
    if offer := state.buy_offer:
        stake = f"{state.turn.total} at stake, {counted(offer.buys_left, 'buy')} left."
        return Prompt(
            f"{state.player} busts! Buy the dice back?",
            sentences(outlook.of_passing(state), outlook.why_nothing(sitting), stake),
            Tone.BAD,
            _answer(context, f"Buy{price_words(state)}", Buy()),
            _answer(context, "Pass", Pass()),
            asking=True,
        )
    typing = None
    if context.camera_down:
        typing = Answer("Type in the roll", partial(corrections.type_in, context), _meaning(state, "type"))
    return (_before_roll if state.turn.phase is Phase.THROW else _after_roll)(context, typing)


def price_words(state: State) -> str:
    offer = state.buy_offer
    return f" for {counted(offer.price, 'chip')}" if offer and offer.price else ""


def due_now(state: State) -> str:
    """The dice that the player may throw, in words."""
    call = state.chosen_call
    dues = [call.due] if call else sorted(state.dues or [state.turn.due], reverse=True)
    counts = dict.fromkeys(str(due.count) for due in dues)
    return due_words(dues[0]) if len(dues) == 1 else f"{listed(counts, 'or')} dice"


def _before_roll(context: Context, typing: Answer | None) -> Prompt:
    sitting, detail = context.ledger.current, context.announcer.news
    state = sitting.state
    if not state.turn.rolls:
        detail = sentences(outlook.why_nothing(sitting), outlook.of_tie(sitting) or detail)
    if alarm := outlook.alarm(sitting):
        return Prompt(
            f"{alarm} {state.player} throws now", detail, Tone.WARNING, typing, stand_note=THROW_FIRST
        )
    headline = TEXTS[state.game].limit(state) or f"{state.player}: throw {due_words(state.turn.due)}"
    return Prompt(headline, detail, keep=typing, stand_note=THROW_FIRST)


def _after_roll(context: Context, typing: Answer | None) -> Prompt:
    state = context.ledger.state
    texts = TEXTS[state.game]
    turn, player, score = state.turn, state.player, state.stand_score
    keep, throw, detail = _going_on(context, typing)
    if forced := texts.forced_throw(state):
        return Prompt(*forced, Tone.WARNING, keep, stand_note=texts.why_not_stand(state))
    if score is None:
        detail = sentences(outlook.why_nothing(context.ledger.current), detail)
        return Prompt(f"{player}: {throw}", detail, keep=keep, stand_note=texts.why_not_stand(state))
    stand, wins = _answer(context, f"Stand on {score}", Stand()), outlook.standing_wins(state)
    headline = f"{player}: {throw}"
    if not turn.kept:
        headline = f"{player}: stand on {score}{' to win' * wins}, or {throw}"
    taken, chosen = state.standing_call, state.chosen_call
    if taken and chosen and taken.points != chosen.points:
        detail += f" Standing takes it as {taken.face}."
    detail = sentences(outlook.of_standing(state), detail)
    return Prompt(
        headline,
        detail,
        Tone.GOOD if wins else Tone.PLAIN,
        keep,
        stand,
        stand_note=texts.effect_of_standing(state),
    )


def _going_on(context: Context, typing: Answer | None) -> tuple[Answer | None, str, str]:
    """What KEEP does after a roll, the throw to come in words, and a line about the call or the roll."""
    state, texts = context.ledger.state, TEXTS[context.ledger.state.game]
    throw = f"throw {due_now(state)}"
    if state.turn.keep_chooses:
        following = _next_call(state)
        keep = _answer(context, texts.call(following), Keep(following.face))
        if chosen := state.chosen_call:
            return keep, throw, f"{texts.call(chosen)}. Tap KEEP to change."
        return keep, "throw on", texts.open_call(state)
    if len(state.dues) > 1:  # the number of dice thrown is the choice
        return typing, "throw on", texts.open_call(state)
    if state.turn.kept or typing:
        return typing, throw, context.announcer.news
    label = "Keep and go on" if state.stand_score is not None else "Keep (or just throw)"
    return _answer(context, label, Keep()), throw, context.announcer.news


def _next_call(state: State) -> Call:
    calls, chosen = state.turn.distinct_calls, state.chosen_call
    if chosen is None:
        return calls[0]
    at = [(call.points, call.keeps) for call in calls].index((chosen.points, chosen.keeps))
    return calls[(at + 1) % len(calls)]


def _meaning(state: State, name: str) -> Hashable:
    return name, state.deal, state.round, state.player, state.turn.rolls, state.turn.phase


def _answer(context: Context, label: str, move: Move) -> Answer:
    return Answer(label, partial(_play, context, move), _meaning(context.ledger.state, type(move).__name__))


def _play(context: Context, move: Move) -> None:
    """A choice made with the player's next throw partly in sight is allowed, but not quietly."""
    pending, player, notes = context.pending, context.ledger.state.player, []
    verdict = pending.verdict
    seen = sum(die.rolled for die in verdict.dice)
    if seen and move != Keep():
        notes.append(Note("counted", f"{player} chose {move} with {dice_words(seen)} thrown"))
    if not context.ledger.play(move, notes=notes):
        return
    if isinstance(move, Keep):
        context.announcer.cue(Cue.KEEP)
    elif isinstance(move, Stand | Pass) and not verdict.may_be_the_next_players:
        pending.discard(f"{player}'s turn ended")
