"""What is said about dice that wait for more dice, or to be thrown properly. No press is needed."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from kiosk.rules.turn import Meaning
from kiosk.table import faces
from kiosk.table.prompts import outlook
from kiosk.table.prompts.prompt import Prompt, sentences
from kiosk.table.prompts.unscored import Reply, Unscored
from kiosk.table.throws.account import Picking, SaidDoubt
from kiosk.table.throws.verdict import Kind, Why
from vision.reading import Doubt

REASONS = {
    Why.SET_DOWN: "These dice were not seen to roll",
    Why.UNSEEN: "The camera did not see these dice land",
    Why.PARTLY_ROLLED: "Not every die was seen to roll",
    Why.CROWDED: "There are too many dice in the tray",
    Why.THROWN_TWICE: "Some of these dice were thrown twice",
    Why.LEFT_OVER: "Some may be left from a throw that was not scored",
    Why.NOT_PICKED_UP: "The dice to throw were not picked up",
    Why.TAKEN_AWAY: "More were thrown, and some were taken out",
    Why.TOO_MANY: "Too many dice",
    Why.NOT_DUE: "Those are the wrong dice",
    Why.OTHER_SET: "Those look like the other game's dice",
}


def _counting(unscored: Unscored) -> Reply | None:
    """The way to count a fair throw all the same."""
    picks, pending = unscored.verdict.picks, unscored.pending
    if picks == (unscored.verdict.dice,):
        return Reply("Count these", partial(pending.count, picks[0]))
    return Reply("Pick out the throw", partial(pending.add, Picking())) if picks else None


def _nothing(unscored: Unscored) -> Prompt:
    """Dice are often set down between throws, so this is said quietly."""
    usual, verdict = unscored.usual, unscored.verdict
    if verdict.why is None or not verdict.dice:
        return usual
    were = "was" if len(verdict.dice) == 1 else "were"
    detail = f"{faces.dice_words(len(verdict.dice))} {were} not seen to roll, so nothing is scored."
    keep = _counting(unscored)
    return replace(usual, detail=detail, keep=unscored.answer(detail, keep) if keep else usual.keep)


def _short(unscored: Unscored) -> Prompt:
    verdict, player = unscored.verdict, unscored.player
    count, due = len(verdict.dice), verdict.fits[0].due.count
    alarm = outlook.alarm(unscored.context.ledger.current)
    if verdict.why is Why.STRAY:
        detail = (
            f"Only {count} of {due} dice were thrown. {player}: throw {faces.due_words(verdict.fits[0].due)}."
        )
        prompt = unscored.state_that(f"{alarm} {player} throws now".strip(), detail, _counting(unscored))
        return unscored.showing(prompt, ())
    last = "the last one" if due - count == 1 else f"the last {due - count}"
    ringed = "Throw what is ringed." if verdict.ringed else ""
    detail = sentences(alarm, ringed, f"The others stand for {player}.")
    return unscored.state_that(f"{count} of {due} dice: throw {last}", detail, _counting(unscored))


def _cocked(unscored: Unscored) -> Prompt:
    ringed = unscored.verdict.ringed
    lying = [die for die in ringed if die.lying]
    dice, it = ("die", "It looks") if len(lying or ringed) == 1 else ("dice", "They look")
    if not lying:
        return unscored.state_that(f"Throw the {dice} that you picked up", "The others stand.")
    headline = f"Throw the ringed {dice} again"
    if all(die.said_doubt for die in lying):
        return unscored.state_that(headline, "The others stand.")
    how = "to be on top of another" if lying[0].read.doubt is Doubt.STACKED else "cocked"
    flat = partial(unscored.pending.add, *(SaidDoubt(die.track, Doubt.UNCLEAR) for die in lying))
    label = "It lies flat" if len(lying) == 1 else "They lie flat"
    return unscored.state_that(headline, f"{it} {how}. The others stand.", Reply(label, flat))


def _wrong(unscored: Unscored) -> Prompt:
    verdict = unscored.verdict
    assert verdict.why
    detail = f"Nothing is scored. {unscored.due}"
    if any(each.meaning is Meaning.NEXT_PLAYER for each in verdict.fits):
        detail = f"{unscored.due} If the turn is over, press STAND."
    headline, state = REASONS[verdict.why], unscored.context.ledger.state
    one_colour = len({die.read.colour for die in verdict.dice}) == 1
    if (
        verdict.why is Why.NOT_DUE
        and state.dice.black
        and len(verdict.dice) == state.dice.count
        and one_colour
    ):
        headline = f"{state.title} needs one dark die"
    return unscored.state_that(headline, detail, _counting(unscored))


def _offer(unscored: Unscored) -> Prompt:
    verdict, usual, count = unscored.verdict, unscored.usual, _counting(unscored)
    assert verdict.why
    assert count
    reason, player = REASONS[verdict.why], unscored.player
    if unscored.pending.held:
        no = unscored.void("No: ignore it", "not counted")
        return unscored.ask(f"Count this as {player}'s throw?", "", count, no)
    if verdict.why is not Why.SET_DOWN:
        return unscored.state_that(reason, f"{player}: press KEEP to count them, or throw again.", count)
    hint = "" if unscored.context.cup else " Using a cup? Say so under New game."
    return replace(
        unscored.state_that(usual.headline, f"{reason}.{hint}", count),
        stand=usual.stand,
        stand_note=usual.stand_note,
        tone=usual.tone,
    )


STATEMENTS: dict[Kind, Callable[[Unscored], Prompt]] = {
    Kind.NOTHING: _nothing,
    Kind.SHORT: _short,
    Kind.COCKED: _cocked,
    Kind.WRONG: _wrong,
    Kind.OFFER: _offer,
}
