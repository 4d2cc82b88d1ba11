"""Pairs dice that have left their places with dice that lie in new ones."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from vision.reading import Arrival, Die
from vision.watch import journeys
from vision.watch.glimpse import Glimpse

RETHROW_SECONDS = 0.45  # nobody picks a die up and throws it again faster than this
GLIDED, ROLLED = (
    0.72,
    0.55,
)  # likeness of a top face along its way: above the one it slid, below the other not
# In die edges.
KNOCK = 6.0  # the farthest that a knock or a flick sends a die
TAP = 2.5  # and how far it usually does
TURN = 1.5  # how far a die goes when it is turned over by hand, or the table is bumped


@dataclass(eq=False)
class Found:
    """A die and its place in the small frame."""

    die: Die
    place: complex

    def resembles(self, other: "Found") -> bool:
        return (self.die.face, self.die.colour) == (other.die.face, other.die.colour)


class Puzzle:
    """Old and new dice that have yet to be paired, and those that are `done`."""

    def __init__(self, old: list[Found], new: list[Found], edge: float) -> None:
        self.old, self.new, self.edge = list(old), list(new), edge
        self.done: list[Found] = []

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


class Inquest:
    """Solves a puzzle from the glimpses. `since` are those from the last reading on."""

    def __init__(
        self, puzzle: Puzzle, glimpses: Sequence[Glimpse], since: Sequence[Glimpse], resting: list[complex]
    ) -> None:
        self._puzzle, self._since, edge = puzzle, since, puzzle.edge
        self._came = {new: journeys.coming(glimpses, new.place, edge, resting) for new in puzzle.new}
        self._went = {old: journeys.going(since, old.place, edge) for old in puzzle.old}
        self._muddled: set[Found] = set()

    def arrivals(self) -> list[tuple[Found, Arrival]]:
        """Pair what can be paired, and say how each of the other new dice came."""
        puzzle = self._puzzle
        puzzle.pair(self._knocked)
        self._find_tipped()
        puzzle.pair(lambda old, new: old.resembles(new) and self._stayed(old, new))
        puzzle.pair(self._shuffled)
        if len(puzzle.new) <= len(puzzle.old):
            puzzle.pair(self._turned)
        return [(new, self._arrival(new)) for new in puzzle.new]

    def _arrival(self, new: Found) -> Arrival:
        came = self._came[new]
        if new in self._muddled or (came.sudden and not came.rolling):
            return Arrival.UNKNOWN
        thrown = [other for each in self._puzzle.new if (other := self._came[each]).rolling or other.loose]
        # A die may stop under the hand that threw it, and be uncovered while the others still roll.
        with_them = any(
            abs(came.clear - other.clear) < 0.5 and came.bare > other.clear - 1 for other in thrown
        )
        return Arrival.TUMBLED if came in thrown or with_them else Arrival.PLACED

    def _led_to(self, old: Found, new: Found) -> bool:
        end = self._went[old].end
        return end is not None and abs(end - new.place) < 0.5 * self._puzzle.edge

    def _during_a_throw(self, old: Found) -> bool:
        """It was missed too late to have been picked up and thrown again."""
        starts = [came.rolling[0] for came in self._came.values() if came.rolling]
        return bool(starts) and min(starts) - self._went[old].seconds < RETHROW_SECONDS

    def _knocked(self, old: Found, new: Found) -> bool:
        """Knocked, bumped or flicked, and still on its face. A thrown die may show that face too."""
        went, apart, led = self._went[old], self._puzzle.apart(old, new), self._led_to(old, new)
        if not old.resembles(new):
            return False
        if led and (went.certain or not self._came[new].rolling):
            return True
        if not led and any(self._led_to(old, other) for other in self._puzzle.new):
            return False  # it was followed to a die with another face, so it may have tipped over
        if not (went.end is not None or self._during_a_throw(old)) or apart > KNOCK:
            return False
        glide = journeys.glide(self._since, new.place, self._puzzle.edge)
        if glide is None:
            return led or apart < TAP
        return glide > (ROLLED if led else GLIDED)

    def _find_tipped(self) -> None:
        """A die that moved with no hand near is still in the tray, though it shows another face."""
        puzzle = self._puzzle
        if all(self._came[new].sudden and not self._came[new].rolling for new in puzzle.new):
            return  # a cut in the film
        struck = [old for old in puzzle.old if any(self._led_to(old, new) for new in puzzle.new)]
        if len(puzzle.new) <= len(struck):
            # No die came that could have struck them, and a bump does not send them far.
            puzzle.pair(lambda old, new: self._led_to(old, new) and self._tipped_near(old, new))
            return

        def suspects(old: Found) -> list[Found]:
            near = [new for new in puzzle.new if puzzle.apart(old, new) < KNOCK or self._led_to(old, new)]
            return [new for new in near if new.die.colour == old.die.colour]

        def tipped(old: Found, new: Found) -> bool:
            if old not in struck or new not in suspects(old):
                return False
            rivals = [other for other in suspects(old) if other.die.face != new.die.face]
            plain = self._led_to(old, new) and self._went[old].certain
            return not rivals or (plain and not any(map(old.resembles, rivals)))

        puzzle.pair(tipped)
        for old in struck:
            if old in puzzle.old:
                self._muddled.update(suspects(old))
                puzzle.old.remove(old)

    def _stayed(self, old: Found, new: Found) -> bool:
        """One went under a hand and the other came out, and the hand did not leave the tray between."""
        went, came = self._went[old], self._came[new]
        # A die that is turned where it lies never leaves its place bare, so it seems not to have come at all.
        on_the_spot = came.bare < self._since[0].seconds and any(g.hides(new.place) for g in self._since)
        unseen = any(g.after_gap for g in self._since[1:]) if on_the_spot else came.sudden
        if unseen or (came.rolling and came.rolling[-1] > self._since[0].seconds):
            return False
        return all(each.reached_into for each in self._since if went.seconds < each.seconds < came.bare)

    def _shuffled(self, old: Found, new: Found) -> bool:
        """Moved a little while nothing could be seen of it."""
        return not self._came[new].rolling and old.resembles(new) and self._puzzle.apart(old, new) < 1

    def _turned(self, old: Found, new: Found) -> bool:
        return self._tipped_near(old, new) and self._stayed(old, new) and not self._during_a_throw(old)

    def _tipped_near(self, old: Found, new: Found) -> bool:
        return old.die.colour == new.die.colour and self._puzzle.apart(old, new) < TURN
