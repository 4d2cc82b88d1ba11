"""Undo at the table: one thing that a person did, with whatever merely followed from it."""

from collections.abc import Sequence

from kiosk.rules import Refused, Sitting
from kiosk.rules.moves import Aside, Bet, End, Join, Keep, Leave, Move, Next, Pay, Rename, Roll, Time, Undo
from kiosk.rules.refusal import counted
from kiosk.rules.sitting import Step
from kiosk.table import faces
from kiosk.table.asides import UNNOTICED, still_allowed
from kiosk.table.context import Context
from kiosk.table.log import Note
from kiosk.table.menus.sheets import Countdown
from kiosk.table.view import Page


def target(sitting: Sitting) -> Step | None:
    """The latest move that is neither a tap of KEEP nor one of the house's."""
    steps = (step for step in reversed(sitting.past) if not isinstance(step.move, Keep))
    return next((step for step in steps if not step.by_the_house), None)


def described(step: Step) -> str:
    match step.move:
        case Next():
            return "the new deal"
        case Roll() as roll:
            return f"{step.before.player}'s roll of {faces.words(faces.tokens(roll))}"
        case Bet(backer):
            return f"{backer}'s bet"
        case Join(name) | Leave(name):
            return f"{name} {'joining' if isinstance(step.move, Join) else 'leaving'}"
        case Pay(payer, payee, chips):
            return f"{payer}'s payment of {chips} to {payee}"
        case Rename(old, new):
            return f"the renaming of {old} to {new}"
        case Time() | End():
            return "the last round" if step.move == Time() else "the ending of the game"
    return f"{step.before.player}'s {step.move}"


def house_rolls(steps: Sequence[Step]) -> str:
    """Words for the rolls of the house that go with these steps, which must never go unmarked."""
    rolls = sum(step.by_the_house and isinstance(step.move, Roll) for step in steps)
    return f", and took back {counted(rolls, 'roll')} of the house" if rolls else ""


def show(context: Context) -> None:
    """Call it only if there is a `target`."""
    ledger = context.ledger
    step = target(ledger.current)
    assert step is not None
    reseating = _reseating_for(ledger.current, step)

    def take_back() -> None:
        # Worked out now, since a phone may have made a move during the countdown.
        context.close()
        since = _since(ledger.current, step)
        again = _still_good(step, since)
        dropped = [later for later in since if not any(later.move is move for move in again)]
        note = Note("undone", f"Undid {described(step)}{house_rolls(dropped)}")
        moves = [*[Undo()] * (len(since) + 1 + reseating), *again]
        if ledger.play(*moves, notes=[note], for_house=True) and not isinstance(step.move, UNNOTICED):
            context.pending.clear("a move was undone")

    goes_too = not isinstance(step.move, UNNOTICED) and house_rolls(_since(ledger.current, step))
    text = ("The house's rolls since then go too, and that is noted.",) if goes_too else ()
    seats = ("The seats go back as they were.",) if reseating else ()
    page = Page(f"Undoing {described(step)}", (*seats, *text))
    context.open(Countdown(page, context.announcer.now, take_back, context.close))


def _since(sitting: Sitting, step: Step) -> tuple[Step, ...]:
    at = next((at for at, other in enumerate(sitting.past) if other is step), None)
    if at is None:
        raise Refused("that move is too far back to undo")
    return sitting.past[at + 1 :]


def _reseating_for(sitting: Sitting, step: Step) -> int:
    """If it is a new deal, how many of the moves just before it only changed the seats."""
    earlier, count = sitting.past[: -len(_since(sitting, step)) - 1], 0
    while isinstance(step.move, Next) and count + 2 <= len(earlier):
        (state, left), (_, joined) = earlier[-count - 2], earlier[-count - 1]
        if not (state.over and isinstance(left, Leave) and joined == Join(left.name)):
            break
        count += 2
    return count


def _still_good(undone: Step, since: Sequence[Step]) -> list[Move]:
    """The later moves that did not depend on the one undone."""
    unnoticed = isinstance(undone.move, UNNOTICED)
    return still_allowed(
        Sitting(undone.before), (move for _, move in since if unnoticed or isinstance(move, Aside))
    )
