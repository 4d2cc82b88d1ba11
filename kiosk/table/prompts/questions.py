"""The questions about dice that only a press can settle."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from kiosk.rules.moves import Keep, Pass
from kiosk.rules.turn import Meaning
from kiosk.table import faces
from kiosk.table.context import Context
from kiosk.table.games import TEXTS
from kiosk.table.log import Note
from kiosk.table.prompts.prompt import Prompt
from kiosk.table.prompts.statements import STATEMENTS
from kiosk.table.prompts.turn import price_words
from kiosk.table.prompts.unscored import Reply, Unscored
from kiosk.table.throws.account import Denied, GivenUp, SaidColour, SaidDoubt, SaidFace
from kiosk.table.throws.evidence import Dice, TrackedDie, without
from kiosk.table.throws.hypotheses import Hypothesis, Late
from kiosk.table.throws.match import match
from kiosk.table.throws.verdict import Kind, Why
from vision.reading import Doubt

_HARD_TO_READ = {
    Doubt.COVERED: "It is partly covered.",
    Doubt.CLIPPED: "It is at the edge of the picture.",
    Doubt.STEEP: "The camera sees it from too low.",
    Doubt.FAINT: "It may not be a die at all.",
    Doubt.UNKNOWN: "The camera does not know this marking.",
}


def about_unscored(context: Context, usual: Prompt) -> Prompt:
    """The prompt for the pending verdict. `usual` is the one for this point of the turn."""
    prompt = (STATEMENTS | _QUESTIONS)[context.pending.verdict.kind](Unscored(context, usual))
    if held := context.pending.held:
        waits = "The next throw is" if held == 1 else f"The next {held} throws are"
        return replace(prompt, detail=f"{waits} held until you answer.")
    return prompt


def _untrusted(unscored: Unscored) -> Prompt:
    dice = unscored.verdict.dice
    return unscored.ask(
        "Are these the dice thrown?",
        f"The camera is unsure: {next(die.problem for die in dice if die.problem)}.",
        Reply("Count these", partial(unscored.pending.count, dice)),
        unscored.void("No: throw again", "the camera was unsure"),
    )


def _face(unscored: Unscored) -> Prompt:
    (die,), add = unscored.verdict.ringed, unscored.pending.add
    ranked = list(faces.ranked(die.read, unscored.fit.token(die).black, unscored.state))
    opening = "Did the ringed die land as" if die.two_faces else "Is the ringed die"
    questions = [(f"{opening} {faces.spoken(face)}?", _saying_face(unscored, die, face)) for face in ranked]
    if die.faint:
        note = Note("ignored", "Something in the tray was said not to be a die")
        litter = Reply("not a die", partial(add, GivenUp(frozenset({die.track})), note))
        questions.insert(1, ("Is the ringed thing a coin or a cap?", litter))
        ranked.insert(1, "?")
    note = Note("ignored", "An unclear die was thrown again")
    again = Reply("throw it again", partial(add, SaidDoubt(die.track, Doubt.COCKED), note))
    questions.append(("Throw the ringed die again?", again))
    why = _HARD_TO_READ.get(die.read.doubt or Doubt.UNCLEAR, "Its face is hard to read.")
    if die.two_faces:
        why = f"It showed {faces.spoken(ranked[0])}, and then {faces.spoken(ranked[1])}."
    prompt, face = (
        unscored.ask_in_turn(questions, why),
        [*ranked, "?"][unscored.context.choice % len(questions)],
    )
    return replace(prompt, dice=tuple(replace(d, face=face) if d.ringed else d for d in prompt.dice or ()))


def _saying_face(unscored: Unscored, die: TrackedDie, face: str) -> Reply:
    note = Note("counted", f"An unclear die was taken as {faces.spoken(face)}")
    return Reply(faces.spoken(face), partial(unscored.pending.add, SaidFace(die.track, face), note))


def _colour(unscored: Unscored) -> Prompt:
    def saying(label: str, black: bool) -> Reply:
        note = Note("counted", f"A die was said to be {'black' if black else 'white'}")
        return Reply(
            label, partial(unscored.pending.add, SaidColour(unscored.verdict.ringed[0].track, black), note)
        )

    no, yes = saying("No, it is white", False), saying("Yes, it is black", True)
    return unscored.ask("Is the ringed die the black one?", "The camera cannot tell.", no, yes)


def _pick(unscored: Unscored) -> Prompt:
    verdict = unscored.verdict
    questions = [
        (f"Did {unscored.player} throw {unscored.words(way)}?", _picking(unscored, way))
        for way in verdict.picks
    ]
    questions.append(("Ignore this throw?", unscored.void("ignore it", "no dice were picked out")))
    way = [*verdict.picks, verdict.dice][unscored.context.choice % len(questions)]
    left_out = without(verdict.dice, way)
    detail = unscored.due
    if left_out and verdict.why is Why.KNOCKED:
        detail = "If so, what is ringed was kept and got knocked. Its old value stands."
    elif left_out:
        detail = "If so, what is ringed is left out."
    return unscored.showing(unscored.ask_in_turn(questions, detail), left_out, way + left_out)


def _picking(unscored: Unscored, way: Dice) -> Reply:
    left_out = faces.words(unscored.fit.tokens(without(unscored.verdict.dice, way)))
    knocked = left_out and unscored.verdict.why is Why.KNOCKED
    listed = f"A knocked {left_out} was said to be a kept die" if knocked else ""
    return Reply(unscored.words(way), partial(unscored.pending.count, way, listed))


def _whose(unscored: Unscored) -> Prompt:
    *own, other = unscored.verdict.fits
    denial = Denied(Meaning.NEXT_PLAYER)
    if own and own[0].meaning is Meaning.BUY:
        no = unscored.scoring(f"No: buy{price_words(unscored.state)}", own[0])
    elif own:
        no = unscored.scoring(f"No: {unscored.player} threw on", own[0])
    elif match(unscored.pending.fit(denial)).kind is Kind.WRONG:
        no = unscored.void("No: scrap the throw", f"{unscored.player} had not finished")
    else:  # the five dice may yet be the dice due and some kept ones
        no = Reply(f"No: {unscored.player} threw on", partial(unscored.pending.add, denial))
    return _handover(unscored, other, no)


def _handover(unscored: Unscored, hypothesis: Hypothesis, no: Reply) -> Prompt:
    then = unscored.fit.sitting.play(hypothesis.moves[0]).state.player
    did = "pass" if hypothesis.moves == (Pass(),) else f"stand on {unscored.state.stand_score}"
    detail = f"If so, this is {then}'s roll." if then else "If so, the deal is over."
    yes = unscored.scoring(f"Yes: {then}'s roll" if then else "Yes", hypothesis)
    return unscored.ask(f"Did {unscored.player} {did}?", detail, no, yes)


def _buy(unscored: Unscored) -> Prompt:
    player, price = unscored.player, price_words(unscored.state)

    def decline() -> None:
        if unscored.context.ledger.play(Pass()):
            unscored.pending.discard(f"{player} did not buy")

    return unscored.ask(
        f"{player}: buy this throw{price}?",
        f"It counts only if bought. {unscored.state.turn.total} points are at stake.",
        unscored.scoring(f"Buy{price}", unscored.verdict.fits[0]),
        Reply("Pass", decline),
    )


def _which_call(unscored: Unscored) -> Prompt:
    fits, count = unscored.verdict.fits, len(unscored.verdict.dice)
    named = [TEXTS[unscored.state.game].call(each.call) for each in fits if each.call]
    replies = [unscored.scoring(name, each) for name, each in zip(named, fits, strict=True)]
    if len(fits) == 1:
        return unscored.ask(
            "Change what was kept?", f"These dice fit “{named[0]}”.", replies[0], _as_called(unscored)
        )
    short, higher = fits[-1].due.count - count, fits[-1].call
    if short and higher:
        call = partial(unscored.context.ledger.play, Keep(higher.face))
        replies[-1] = Reply(f"{faces.dice_words(short)} missing", call)
    if short and len(replies) == 2:
        (one, yes), (other, no) = replies
        return unscored.ask(
            f"Did {unscored.player} mean to throw only {faces.dice_words(count)}?",
            f"“{named[-1]}” would need {fits[-1].due.count} dice.",
            Reply(f"Yes: {one}", yes),
            Reply(f"No: {other}", no),
        )
    questions = [(f"{reply.label}?", reply) for reply in replies]
    return unscored.ask_in_turn(questions, "The tray does not show which was kept.")


def _as_called(unscored: Unscored) -> Reply:
    """The dice may yet be those that were called for, and some kept ones that they knocked."""
    denial = Denied(Meaning.OTHER_CALL)
    if match(unscored.pending.fit(denial)).why is Why.KNOCKED:
        return Reply("No: a kept die was knocked", partial(unscored.pending.add, denial))
    return unscored.void("No: throw again", "not the dice chosen")


def _late(unscored: Unscored) -> Prompt:
    (hypothesis,), count = unscored.verdict.fits, len(unscored.verdict.dice)
    no = Reply("No: the last roll stands", partial(unscored.pending.add, Denied(Late.DICE)))
    if hypothesis.meaning is Meaning.NEXT_PLAYER:
        detail = f"If so, all {count} dice are one throw, which takes back the last roll."
        return replace(_handover(unscored, hypothesis, no), detail=detail)
    yes = unscored.scoring("Yes: count them all", hypothesis)
    return unscored.ask(
        f"Were these {count} dice one throw?", "What is ringed landed after the others.", no, yes
    )


def _unsaved(unscored: Unscored) -> Prompt:
    # Any press is followed by another try at whatever waits.
    again, ignore = Reply("Try again", lambda: None), unscored.void("Ignore it", "it was not saved")
    return unscored.ask("This throw is not saved yet", "", again, ignore)


_QUESTIONS: dict[Kind, Callable[[Unscored], Prompt]] = {
    Kind.UNTRUSTED: _untrusted,
    Kind.FACE: _face,
    Kind.COLOUR: _colour,
    Kind.PICK: _pick,
    Kind.WHOSE: _whose,
    Kind.BUY: _buy,
    Kind.WHICH_CALL: _which_call,
    Kind.LATE: _late,
    Kind.THROW: _unsaved,
}
