"""Decides which of the dice now in the tray are the dice of the reading before."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import count
from math import inf

from vision.reading import Arrival, Die
from vision.types import Image
from vision.watch import journeys, pixels
from vision.watch.glimpse import SAME_PLACE, Glimpse, any_within
from vision.watch.journeys import Coming, Going

UNTOUCHED = 0.9  # likeness of a die to itself at the reading before
RETHROW_SECONDS = 0.45  # nobody picks a die up and throws it again faster than this
KNOCK = 4.0  # die edges: how far a knock or a flick sends a die
TURN = 1.5  # die edges: how far a die goes when it is turned over by hand


@dataclass(eq=False)
class Found:
    """A die and its place in the small frame."""

    die: Die
    place: complex

    def resembles(self, other: "Found") -> bool:
        return (self.die.face, self.die.colour) == (other.die.face, other.die.colour)


class Tracks:
    """The dice of the last reading, and how the tray looked then."""

    def __init__(self) -> None:
        self.dice: list[Found] = []
        self._small: Image | None = None
        self.seconds = -inf
        self._numbers = count(1)

    def forget(self) -> None:
        self.dice, self._small, self.seconds = [], None, -inf

    def shift(self, by: complex) -> None:
        self.dice = [Found(old.die, old.place + by) for old in self.dice]
        if self._small is not None:
            self._small = pixels.shifted(self._small, by)

    def looks_as_before(self, small: Image, place: complex, edge: float) -> bool:
        slack = max(2, round(0.2 * edge))  # a camera that refocuses shifts the picture
        return self._small is not None and pixels.likeness(self._small, small, place, edge, slack) > UNTOUCHED

    def update(self, found: list[Found], small: Image, glimpses: Sequence[Glimpse], edge: float) -> None:
        """Give each die just read its arrival and its track, and keep them as the last reading."""
        since = [glimpse for glimpse in glimpses if glimpse.seconds >= self.seconds]
        puzzle = _Puzzle(self.dice, found, edge)
        puzzle.pair(lambda old, new: self._unmoved(old, new, small, since, edge), Arrival.UNMOVED)
        for old in list(puzzle.old):
            # The reader may lose a die in a shadow, but one that looks the same has not gone.
            if not any_within((new.place for new in found), old.place, 0.7 * edge) and self.looks_as_before(
                small, old.place, edge
            ):
                puzzle.keep(old)
        resting = [new.place for new in found]
        comings = {new: journeys.coming(glimpses, new.place, edge, resting) for new in puzzle.new}
        goings = {old: journeys.going(since, old.place, edge) for old in puzzle.old}
        _follow_knocked(puzzle, goings, comings)
        _follow_handled(puzzle, goings, comings, since)
        for new in puzzle.new:
            arrival = Arrival.UNKNOWN if new in puzzle.muddled else _arrival(comings[new])
            puzzle.done.append(Found(replace(new.die, arrival=arrival, track=next(self._numbers)), new.place))
        self.dice = sorted(puzzle.done, key=lambda each: each.die.track)
        self._small, self.seconds = small, glimpses[-1].seconds

    def _unmoved(self, old: Found, new: Found, small: Image, since: list[Glimpse], edge: float) -> bool:
        if abs(new.place - old.place) > SAME_PLACE * edge:
            return False
        if self.looks_as_before(small, old.place, edge):
            touched = any(not glimpse.shows(old.place, edge) or glimpse.hides(old.place) for glimpse in since)
            return old.resembles(new) or not touched or bool(old.die.doubt or new.die.doubt)
        in_place = abs(new.place - old.place) < 0.1 * edge
        return in_place and old.resembles(new) and journeys.absence(since, old.place, edge) < 0.2


class _Puzzle:
    """Old and new dice that have yet to be paired, and those that are `done`."""

    def __init__(self, old: list[Found], new: list[Found], edge: float) -> None:
        self.old, self.new, self.edge = list(old), list(new), edge
        self.done: list[Found] = []
        self.muddled: set[Found] = set()

    def apart(self, old: Found, new: Found) -> float:
        return abs(new.place - old.place) / self.edge

    def pair(self, same: Callable[[Found, Found], bool], arrival: Arrival = Arrival.SLID) -> None:
        """Pair off those that are the `same` die, nearest first."""
        for old, new in sorted(
            ((o, n) for o in self.old for n in self.new), key=lambda two: self.apart(*two)
        ):
            if old in self.old and new in self.new and same(old, new):
                self.old.remove(old)
                self.new.remove(new)
                die = new.die
                if arrival is Arrival.UNMOVED and die.doubt and not old.die.doubt:
                    die = replace(old.die, x=die.x, y=die.y)
                self.done.append(Found(replace(die, arrival=arrival, track=old.die.track), new.place))

    def keep(self, old: Found) -> None:
        self.old.remove(old)
        self.done.append(Found(replace(old.die, arrival=Arrival.UNMOVED), old.place))


def _follow_knocked(puzzle: _Puzzle, goings: dict[Found, Going], comings: dict[Found, Coming]) -> None:
    """A die that moved with no hand near is still in the tray, though it may show another face."""

    def led_to(old: Found, new: Found) -> bool:
        end = goings[old].end
        return end is not None and abs(end - new.place) < 0.5 * puzzle.edge

    def suspects(old: Found) -> list[Found]:
        near = [new for new in puzzle.new if puzzle.apart(old, new) < KNOCK or led_to(old, new)]
        return [new for new in near if new.die.colour == old.die.colour]

    def tipped(old: Found, new: Found) -> bool:
        rivals = [other for other in suspects(old) if other.die.face != new.die.face]
        plain = goings[old].certain and not any(old.resembles(other) for other in rivals)
        return led_to(old, new) and new in suspects(old) and (plain or not rivals)

    def only_suspect(old: Found, new: Found) -> bool:
        return goings[old].end is not None and suspects(old) == [new]

    puzzle.pair(lambda old, new: led_to(old, new) and old.resembles(new))
    if all(comings[new].sudden for new in puzzle.new):
        return  # a cut in the film
    if len(puzzle.new) <= sum(goings[old].end is not None for old in puzzle.old):
        # No die came that could have struck them, and a bump does not send them far.
        puzzle.pair(lambda old, new: led_to(old, new) and puzzle.apart(old, new) < TURN)
        return
    puzzle.pair(tipped)
    puzzle.pair(only_suspect)
    for old in [old for old in puzzle.old if goings[old].end is not None]:
        puzzle.muddled.update(suspects(old))
        puzzle.old.remove(old)


def _follow_handled(
    puzzle: _Puzzle, goings: dict[Found, Going], comings: dict[Found, Coming], since: list[Glimpse]
) -> None:
    """A die that went under a hand has been slid or turned, unless it was taken away or thrown."""

    def stayed(old: Found, new: Found) -> bool:
        left, came = goings[old].seconds, comings[new]
        if not goings[old].handled or (came.rolling and came.rolling[-1] > since[0].seconds):
            return False
        return all(glimpse.reached_into for glimpse in since if left < glimpse.seconds < came.bare)

    def jogged(old: Found, new: Found) -> bool:
        """Flicked by a finger, or knocked while the throwing hand hid it."""
        rolling = comings[new].rolling
        too_soon = bool(rolling) and rolling[0] - goings[old].seconds < RETHROW_SECONDS
        return goings[old].handled and too_soon and old.resembles(new) and puzzle.apart(old, new) < KNOCK

    def shuffled(old: Found, new: Found) -> bool:
        """Moved a little while nothing could be seen of it."""
        return not comings[new].rolling and old.resembles(new) and puzzle.apart(old, new) < 1

    puzzle.pair(lambda old, new: stayed(old, new) and old.resembles(new))
    puzzle.pair(shuffled)
    puzzle.pair(jogged)
    puzzle.pair(
        lambda old, new: (
            stayed(old, new) and old.die.colour == new.die.colour and puzzle.apart(old, new) < TURN
        )
    )


def _arrival(came: Coming) -> Arrival:
    if came.rolling:
        return Arrival.TUMBLED
    return Arrival.UNKNOWN if came.sudden else Arrival.PLACED
