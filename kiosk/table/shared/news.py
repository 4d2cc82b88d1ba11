"""What has happened in a sitting, read from the moves that still stand."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from kiosk.rules import Sitting
from kiosk.rules import events as said
from kiosk.rules.events import Event
from kiosk.rules.moves import Aside, Bet, Leave, Rename
from kiosk.rules.sitting import Step
from kiosk.table.views import recap

NEWS_SHOWN = 8  # lines, or as many more as finish the oldest move's

# The dice and the headline show the rest.
_WORTH_TELLING = (
    said.BetPlaced | said.BetSettled | said.BetRefunded | said.Won | said.Tie | said.Voided
    | said.Dropped | said.Joined | said.Left | said.Renamed | said.Paid
)  # fmt: skip
_BetEvent = said.BetPlaced | said.BetSettled | said.BetRefunded


class BetNews(NamedTuple):
    """What the two sides of a bet are to be told. A `correction` replaces what they were told before."""

    bet: Bet
    text: str
    correction: bool = False


class StepsBetween(NamedTuple):
    """The moves that have been taken back, and those that have been made in their place, oldest first."""

    undone: Sequence[Step]
    made: Sequence[Step]


def news(sitting: Sitting) -> tuple[str, ...]:
    """Of the deal in play and, until its first roll, of the one before. The latest first.

    It stops at a renaming, since earlier lines would have the old name.
    """
    lines: list[str] = []
    first_deal = recap.first_deal_shown(sitting)
    for change in recap.changes(sitting):
        before, after = change.before, change.after
        if before.deal < first_deal:
            break
        if (
            before.over
            and isinstance(change.move, Leave)
            and (back := str(said.Joined(change.move.name))) in lines
        ):
            lines.remove(back)  # they have only changed seats
            continue
        chips_or_seats = (before.tabs, before.bets, before.out) != (after.tabs, after.bets, after.out)
        if chips_or_seats or change.ends_deal or isinstance(change.move, Aside):  # the rest need no replay
            lines += (str(event) for event in reversed(change.events) if isinstance(event, _WORTH_TELLING))
        if len(lines) >= NEWS_SHOWN or isinstance(change.move, Rename):
            break
    return tuple(lines)


def steps_between(before: Sitting, after: Sitting) -> StepsBetween | None:
    """None if they are not the same sitting."""
    places = {id(step.before): at for at, step in enumerate(before.past)}
    places[id(before.state)] = len(before.past)
    states = [*(step.before for step in after.past), after.state]
    for at in reversed(range(len(states))):
        if (common := places.get(id(states[at]))) is not None:
            return StepsBetween(before.past[common:], after.past[at:])
    return None


def bet_news(steps: StepsBetween) -> list[BetNews]:
    """The bets that these moves have settled, refunded or changed. One that ends as it did is no news."""
    gone, told = list(_bet_events(steps.undone)), []
    for event in _bet_events(steps.made):
        if event in gone:
            gone.remove(event)
        elif not isinstance(event, said.BetPlaced):
            earlier = [old for old in gone if old.bet == event.bet and not isinstance(old, said.BetPlaced)]
            if earlier:
                gone.remove(earlier[0])
            told.append(BetNews(event.bet, f"Corrected: {event}" if earlier else str(event), bool(earlier)))
    cancelled = [event.bet for event in gone if isinstance(event, said.BetPlaced)]
    for event in gone:
        between = f"The bet between {event.bet.backer} and {event.bet.layer}"
        if isinstance(event, said.BetPlaced):
            told.append(BetNews(event.bet, f"{between} has been taken back.", correction=True))
        elif event.bet not in cancelled:
            told.append(BetNews(event.bet, f"{between} is open again.", correction=True))
    return told


def _bet_events(steps: Iterable[Step]) -> Iterator[_BetEvent]:
    for before, move in steps:
        events: tuple[Event, ...] = Sitting(before).play(move).events
        yield from (event for event in events if isinstance(event, _BetEvent))
