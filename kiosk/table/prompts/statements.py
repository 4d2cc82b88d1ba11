"""What is said about dice that are not scored, short of a question. Throwing properly needs no press."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from kiosk.table import faces
from kiosk.table.context import Context
from kiosk.table.prompts import outlook
from kiosk.table.prompts.prompt import Answer, Prompt, sentences
from kiosk.table.prompts.questions import ask, logged, question, showing
from kiosk.table.prompts.turn import due_now
from kiosk.table.throws.verdict import WORTH_ASKING, Kind, Verdict, is_stray
from kiosk.table.throws.ways import Flaw
from kiosk.table.view import Tone
from vision.reading import Arrival, Doubt

LIKELY = 0.8  # the chance of one roll, above which a single press counts it
_FLAWS = {
    Flaw.UNROLLED: "These dice were not seen to roll",
    Flaw.TOO_MANY: "Too many dice",
    Flaw.NOT_PICKED_UP: "The dice to throw were not picked up",
    Flaw.THROWN_TWICE: "Some of these dice were thrown twice",
    Flaw.LEFT_OVER: "Some may be left from a throw that was not scored",
    Flaw.UNTRUSTED: "The camera is unsure",
    Flaw.OTHER_SET: "Those look like the other game's dice",
    Flaw.COLOURS: "Those are the wrong dice",
}


def about_unscored(context: Context, usual: Prompt) -> Prompt:
    """The prompt for the pending verdict. `usual` is the one for this point of the turn."""
    return _PROMPTS[context.pending.verdict.kind](context, usual)


def flaw_words(context: Context) -> str:
    """Why the dice on offer were not simply scored."""
    outcome, state = context.pending.verdict.likeliest, context.ledger.state
    dark = sum(die.read.colour == "black" for die in outcome.dice)
    if outcome.flaw is Flaw.COLOURS and outcome.throw.due == state.dice and dark != 1:
        return f"{state.title} needs one dark die"
    if outcome.flaw is Flaw.UNTRUSTED:
        return f"The camera is unsure: {next(die.problem for die in outcome.dice if die.problem)}"
    return _FLAWS[outcome.flaw or Flaw.UNROLLED]


def _asking(context: Context, label: str) -> Answer:
    return Answer(label, partial(ask, context), context.question)


def _may_be_the_players_throw(verdict: Verdict) -> bool:
    """Then a tap of STAND, which may be meant to bank it, must not give it up."""
    picked_up = 2 * verdict.likeliest.strangers < verdict.likeliest.throw.due.count
    # If the same dice do as well for the next player, STAND hands them over and loses nothing.
    theirs = [each for each in verdict.outcomes if each.is_the_next_players and each.chance >= WORTH_ASKING]
    handed_over = any(
        each.dice == verdict.dice and each.missing <= verdict.likeliest.missing for each in theirs
    )
    return verdict.thrown >= WORTH_ASKING and picked_up and not handed_over


def _statement(context: Context, usual: Prompt, headline: str, detail: str, keep: Answer | None) -> Prompt:
    verdict, prompt = context.pending.verdict, Prompt(headline, detail, Tone.WARNING, keep)
    if _may_be_the_players_throw(verdict) or (not usual.stand and verdict.kind is Kind.WAIT):
        return replace(prompt, stand=_asking(context, "Say what was thrown"))
    return replace(prompt, stand=usual.stand, stand_note=usual.stand_note)


def _nothing(context: Context, usual: Prompt) -> Prompt:
    """Dice are often set down between throws, so this is said quietly, and not of kept ones put back."""
    new = [die for die in context.pending.tray.unscored if die.lying and die.read in die.landing.new]
    if len(new) == len(context.pending.put_back):
        return usual
    were = "was" if len(new) == 1 else "were"
    detail = f"{faces.dice_words(len(new))} {were} not seen to roll, so nothing is scored."
    unseen = context.pending.verdict.outcomes and any(die.read.arrival is not Arrival.PLACED for die in new)
    return replace(
        usual, detail=detail, keep=_asking(context, "Say what was thrown") if unseen else usual.keep
    )


def _waiting(context: Context, usual: Prompt) -> Prompt:
    outcome, sitting = context.pending.verdict.likeliest, context.ledger.current
    due, count, player = outcome.throw.due, len(outcome.dice), sitting.state.player
    alarm, keep = outlook.alarm(sitting), usual.keep
    if cocked := outcome.cocked:
        how = "to be on top of another" if cocked[0].read.doubt is Doubt.STACKED else "cocked"
        dice, looks, lies = (
            ("die", "It looks", "It lies") if len(cocked) == 1 else ("dice", "They look", "They lie")
        )
        headline, detail = f"Throw the ringed {dice} again", f"{looks} {how}. The others stand."
        keep = _asking(context, f"{lies} flat")
    elif outcome.flaw in (Flaw.TOO_MANY, Flaw.COLOURS, Flaw.OTHER_SET) or outcome.is_the_next_players:
        over = "If the turn is over, press STAND." if outcome.is_the_next_players else ""
        headline = _FLAWS[Flaw.COLOURS if outcome.flaw is not Flaw.OTHER_SET else Flaw.OTHER_SET]
        detail, keep = (
            sentences(f"{player} throws {due_now(sitting.state)}.", over),
            _asking(context, "Say what was thrown"),
        )
    elif is_stray(outcome.dice, sitting):
        headline = f"{alarm} {player} throws now".strip()
        detail = f"Only {count} of {due.count} dice were thrown. {player}: throw {faces.due_words(due)}."
    else:
        last = "one" if outcome.missing == 1 else outcome.missing
        headline = f"{count} of {due.count} dice: throw the last {last}"
        detail = sentences(
            alarm, "Throw what is ringed." * bool(outcome.strangers), f"The others stand for {player}."
        )
    prompt = showing(context, _statement(context, usual, headline, detail, keep), outcome)
    if outcome.strangers and due == sitting.state.dice:
        return replace(prompt, ringed=prompt.ringed | {die.now.track for die in context.pending.tray.beside})
    return prompt


def _offering(context: Context, usual: Prompt) -> Prompt:
    pending, state = context.pending, context.ledger.state
    outcome, why = pending.verdict.likeliest, flaw_words(context)
    in_doubt = (
        outcome.missing
        or outcome.late
        or outcome.flaw is Flaw.TOO_MANY
        or any(die.read.doubt for die in outcome.dice)
    )
    if outcome.chance >= LIKELY and outcome.throw.plain and not in_doubt:
        keep = logged(context, why, "Count these", partial(pending.accept, outcome))
        detail = f"{state.player}: press KEEP to count them, or throw again."
    else:
        keep = _asking(context, "Say what was thrown")
        detail = f"Nothing is scored. {state.player} throws {due_now(state)}."
    prompt = _statement(context, usual, why, detail, keep)
    if is_quiet(pending.verdict):
        hint = "" if context.cup else " Using a cup? Say so under New game."
        prompt = replace(prompt, headline=usual.headline, detail=f"{why}.{hint}", tone=usual.tone)
    return showing(context, prompt, outcome)


def is_quiet(verdict: Verdict) -> bool:
    """Whether the dice were plainly set down, as they often are, so that no sound is made."""
    return verdict.kind is Kind.NOTHING or (verdict.kind is Kind.OFFER and verdict.thrown < WORTH_ASKING)


def _unsaved(context: Context, usual: Prompt) -> Prompt:
    # Any press is followed by another try at whatever waits.
    headline = "This throw is not saved yet"
    again = logged(context, headline, "Try again", lambda: None)
    prompt = Prompt(headline, "", Tone.WARNING, again, again, asking=True)
    return showing(context, prompt, context.pending.verdict.likeliest)


_PROMPTS: dict[Kind, Callable[[Context, Prompt], Prompt]] = {
    Kind.NOTHING: _nothing,
    Kind.WAIT: _waiting,
    Kind.OFFER: _offering,
    Kind.QUESTION: lambda context, _: question(context),
    Kind.THROW: _unsaved,
}
