"""The names and colours of the twenty seats."""

from collections.abc import Iterable, Sequence
from itertools import dropwhile

from kiosk.ready_made import READY_MADE
from kiosk.rules import Join, Leave, Move, State

COLOURS = tuple(READY_MADE.items())
NAMES = tuple(READY_MADE)


def present_names(then: State, now: State) -> dict[str, str]:
    """What each player of `then` is called `now`. A renamed player keeps their place among the tabs."""
    return dict(zip(then.tabs, now.tabs, strict=False))


def moves_to_reseat(seats: Sequence[str], wanted: Sequence[str], first: str) -> list[Move]:
    """Puts the same players in another order round the table: whoever leaves and comes back sits last.

    `first`, who began the last deal, stays seated, since the next one's first player is counted from there.
    """
    if sorted(seats) != sorted(wanted):
        return []
    ways = (_to_move(seats, [*wanted[at:], *wanted[:at]]) for at in range(len(wanted)))
    moving = next((names for names in ways if first not in names), [])
    return [move for name in moving for move in (Leave(name), Join(name))]


def _to_move(seats: Sequence[str], wanted: Sequence[str]) -> list[str]:
    still_to_pass = iter(seats)
    return list(dropwhile(lambda name: name in still_to_pass, wanted))


def free_names(colours: dict[str, int]) -> list[str]:
    """The ready-made names that nobody has, those whose colour is also free coming first."""
    used = {name.casefold() for name in colours}
    free = (name for name in NAMES if name.casefold() not in used)
    return sorted(free, key=lambda name: NAMES.index(name) in colours.values())


def colours_for(names: Iterable[str], given: dict[str, int] | None = None) -> dict[str, int]:
    """A colour for each name, beside those already `given`. A player called Red is red if that is free."""
    colours = dict(given or {})
    new = [name for name in names if name not in colours]
    for name in sorted(new, key=lambda name: name.title() not in NAMES):
        free = [index for index in range(len(NAMES)) if index not in colours.values()]
        own = [index for index in free if NAMES[index] == name.title()]
        colours[name] = (own or free or [len(colours) % len(NAMES)])[0]
    return colours
