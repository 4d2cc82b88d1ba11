"""The one question about dice: it offers the likeliest outcomes in turn, and then any other answer."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from kiosk.rules.moves import Pass, Stand
from kiosk.rules.refusal import listed
from kiosk.rules.throws import legal_throws
from kiosk.rules.turn import LegalThrow, Meaning
from kiosk.table import faces
from kiosk.table.context import Context
from kiosk.table.games import TEXTS
from kiosk.table.log import Note
from kiosk.table.menus import corrections
from kiosk.table.menus.sheets import Menu, MenuChoice
from kiosk.table.prompts.prompt import Answer, Prompt, sentences
from kiosk.table.prompts.turn import price_words
from kiosk.table.throws.tray import Dice, was_read_two_ways
from kiosk.table.throws.verdict import Outcome
from kiosk.table.throws.ways import Flaw
from kiosk.table.view import Cue, Item, Page, Tone
from vision.reading import Doubt

LEFT_OUT = "left out"  # under a die that an answer does not count
_HARD_TO_READ = {
    Doubt.COVERED: "What is ringed is partly covered.",
    Doubt.CLIPPED: "What is ringed is at the edge of the picture.",
    Doubt.STEEP: "The camera sees what is ringed from too low.",
    Doubt.FAINT: "What is ringed may not be a die at all.",
    Doubt.UNKNOWN: "The camera does not know the ringed marking.",
    Doubt.COLOUR: "The camera cannot tell which die is black.",
    Doubt.COCKED: "If so, what is ringed lies flat.",
    Doubt.STACKED: "If so, what is ringed lies flat.",
}


def question(context: Context) -> Prompt:
    """As in a menu, KEEP is the next answer and STAND chooses. No answer here gives a throw up."""
    pending = context.pending
    outcomes: list[Outcome | None] = [*pending.verdict.outcomes, None]
    outcome, following = (outcomes[(context.choice + step) % len(outcomes)] for step in (0, 1))

    def step(by: int) -> None:
        context.choice += by
        context.announcer.cue(Cue.CLICK)

    if outcome:
        headline, detail = _asked(context, outcome)
        yes = logged(context, headline, f"Yes: {_label(context, outcome)}", partial(pending.accept, outcome))
    else:
        headline, detail = "Was it something else?", "You can type in the roll."
        yes = Answer("Yes: something else", partial(_something_else, context), context.question)
    if held := pending.held:
        detail = (
            f"{'The next throw is' if held == 1 else f'The next {held} throws are'} held until you answer."
        )
    no = Answer(f"No: {_label(context, following)}?", partial(step, 1), context.question)
    prompt = Prompt(headline, detail, Tone.WARNING, no, yes, asking=True, step=step)
    return showing(context, prompt, outcome or pending.verdict.likeliest)


def ask(context: Context) -> None:
    """The players want to say what the dice are. With no whole roll to offer, they can type one in."""
    if all(outcome.missing for outcome in context.pending.verdict.outcomes):
        _something_else(context)
    else:
        context.pending.ask()


def logged(context: Context, asked: str, label: str, act: Callable[[], object]) -> Answer:
    """An answer that is logged with its question."""

    def answer() -> None:
        context.pending.note(Note("question", f"{asked} {label}", {"asked": asked, "answer": label}))
        act()

    return Answer(label, answer, context.question)


def showing(context: Context, prompt: Prompt, outcome: Outcome) -> Prompt:
    """The prompt with an outcome's dice under it. Rings those in doubt, and any that it leaves out."""
    left_out, state = _left_out(context, outcome), context.ledger.state
    doubted = [die for die in outcome.dice if die.read.doubt]
    drawn = [
        token.drawn(ringed=die in doubted) for die, token in zip(outcome.dice, outcome.tokens, strict=True)
    ]
    drawn += [replace(faces.token(die.read, state).drawn(ringed=True), note=LEFT_OUT) for die in left_out]
    ringed = frozenset(die.now.track for die in (*doubted, *left_out))
    return replace(prompt, dice=tuple(drawn), ringed=ringed)


def _left_out(context: Context, outcome: Outcome) -> Dice:
    """The lying dice that another likely outcome counts, and this one does not."""
    counted = {die for each in context.pending.verdict.outcomes if each.chance > 0.01 for die in each.dice}
    return tuple(
        die for die in context.pending.tray.unscored if die in counted - set(outcome.dice) and die.lying
    )


def _words(outcome: Outcome) -> str:
    """Such as "2, 3 and black 4"."""
    return listed([die.name for die in sorted(outcome.tokens, key=lambda die: die.black)], "and")


def _call(context: Context, outcome: Outcome) -> str:
    """The call that an outcome takes, if there was a choice of them."""
    state = context.pending.sitting_of(outcome).state
    call = outcome.throw.call
    return TEXTS[state.game].call(call) if call and state.turn.keep_chooses else ""


def _label(context: Context, outcome: Outcome | None) -> str:
    if outcome is None:
        return "something else"
    sitting = context.pending.sitting_of(outcome)
    if outcome.is_the_next_players:
        then = sitting.play(outcome.throw.moves[0]).state.player
        return f"{then}'s roll" if then else "the turn was over"
    if outcome.missing:
        return f"{faces.dice_words(outcome.missing)} missing"
    if outcome.throw.meaning is Meaning.BUY:
        return f"buy{price_words(sitting.state)}"
    rivals = [each for each in context.pending.verdict.outcomes if each.tokens == outcome.tokens]
    if len(rivals) > 1 and not outcome.late:
        return _call(context, outcome) or f"{sitting.state.player} threw on"
    return _only_face_in_doubt(context, outcome) or faces.words(outcome.tokens)


def _only_face_in_doubt(context: Context, outcome: Outcome) -> str:
    """Such as "a 3", if the face of one die is all that there is to settle."""
    doubted = [
        (die, token) for die, token in zip(outcome.dice, outcome.tokens, strict=True) if die.read.doubt
    ]
    if len(doubted) != 1 or _left_out(context, outcome) or outcome.flaw is Flaw.COLOURS:
        return ""
    ((die, token),) = doubted
    as_read = token.black == faces.is_black(die.read, context.ledger.state)
    return faces.spoken(token.face) if as_read and die.read.doubt is not Doubt.COLOUR else ""


def _asked(context: Context, outcome: Outcome) -> tuple[str, str]:
    """The question to which this outcome is the yes, and what more there is to say."""
    sitting = context.pending.sitting_of(outcome)
    state, player, call = sitting.state, sitting.state.player, _call(context, outcome)
    late = f"All {len(outcome.dice)} dice are then one throw, which takes back the last roll." * outcome.late
    about_dice = late or _about_the_dice(context, outcome)
    if outcome.is_the_next_players:
        then = sitting.play(outcome.throw.moves[0]).state.player
        did = "pass" if outcome.throw.moves == (Pass(),) else f"stand on {state.stand_score}"
        result = f"If so, this is {then}'s roll." if then else "If so, the deal is over."
        return f"Did {player} {did}?", sentences(result, about_dice)
    if outcome.missing:
        due = f"“{call}” needs" if call else f"{player} throws"
        are = "Is a die" if outcome.missing == 1 else f"Are {outcome.missing} dice"
        return f"{are} missing?", f"{due} {faces.due_words(outcome.throw.due)}. If so, the others stand."
    if outcome.throw.meaning is Meaning.BUY:
        stake = f"It counts only if bought. {state.turn.total} points are at stake."
        return f"{player}: buy this throw{price_words(state)}?", about_dice or stake
    taken = f"That is “{call}”." if call else ""
    if face := _only_face_in_doubt(context, outcome):
        return f"Is the ringed die {face}?", sentences(taken, about_dice)
    return f"Did {player} throw {_words(outcome)}?", sentences(taken, about_dice)


def _about_the_dice(context: Context, outcome: Outcome) -> str:
    if left_out := _left_out(context, outcome):
        knocked = any(die.origin.earlier for die in left_out) and outcome.flaw is not Flaw.TOO_MANY
        fate = "was kept and got knocked. Its old value stands" if knocked else "is left out"
        return f"If so, what is ringed {fate}."
    for die in outcome.dice:
        if was_read_two_ways(die.read):
            state, black = context.ledger.state, faces.is_black(die.read, context.ledger.state)
            first, then = (faces.spoken(face) for face in faces.ranked(die.read, black, state)[:2])
            return f"It showed {first}, and then {then}. The face that it landed on counts."
    if doubt := next(filter(None, (die.read.doubt for die in outcome.dice)), None):
        return _HARD_TO_READ.get(doubt, "What is ringed is hard to read.")
    return "The camera did not see them roll." if outcome.flaw is Flaw.UNROLLED else ""


def _something_else(context: Context) -> None:
    """Any legal roll, starting from the faces that were seen; or giving the dice up."""
    pending, ledger = context.pending, context.ledger
    state, seen = ledger.state, pending.verdict.likeliest

    def ignore(*moves: Stand | Pass) -> None:
        context.close()
        pending.discard(f"{state.player} chose {moves[0]} instead" if moves else "not counted")
        if moves:
            ledger.play(*moves)

    throws: dict[object, LegalThrow] = {}
    for throw in legal_throws(state):
        throws.setdefault((throw.due, throw.moves), throw)
    choices = [
        MenuChoice(
            Item(f"Type in {faces.due_words(throw.due)}", corrections.throw_words(throw, state)),
            partial(corrections.type_roll, context, throw, seen.tokens),
        )
        for throw in sorted(throws.values(), key=lambda throw: throw != seen.throw)
        if not corrections.after(throw, state).over
    ]
    choices.append(MenuChoice(Item("Ignore these dice"), ignore, "Ignore them"))
    for move, label in ((Stand(), f"stand on {state.stand_score}"), (Pass(), "pass")):
        if ledger.current.allows(move):
            choices.append(
                MenuChoice(Item(f"Ignore them, and {label}"), partial(ignore, move), "Ignore them")
            )
    context.open(Menu(Page("What was thrown?"), lambda: choices))
