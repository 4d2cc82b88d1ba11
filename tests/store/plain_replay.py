"""The league worked out the slow way, from the moves that stand, to check the kept figures against."""

from collections import Counter, defaultdict
from functools import reduce

from kiosk.league import BEST_TRIP, BIGGEST_POT
from kiosk.rules import End, Leave, Pay, Roll, Sitting, Undo
from kiosk.rules.events import Tie, TurnEnded, Won


class PlainReplay:
    """Give it each sitting's start and moves, each move with a label (its night, say) and a by-hand flag."""

    def __init__(self):
        self._sittings, self._known = [], None

    def begin(self, sitting):
        self._sittings.append((sitting, []))
        self._known = None

    def finish(self):
        """A deal that is unfinished is void."""
        sitting, moves = self._sittings[-1]
        if not reduce(Sitting.play, (move for move, *_ in moves), sitting).state.over:
            self.play(End())

    def play(self, move, label=None, by_hand=False):
        standing, self._known = self._sittings[-1][1], None
        standing.pop() if isinstance(move, Undo) else standing.append((move, label, by_hand))

    def standings(self):
        """Deals, wins and chips by name in folded case."""
        totals = defaultdict(Counter)
        for sitting, moves in self._sittings:
            paid = Counter()
            for before, after, *_ in _steps(sitting, moves):
                sitting = after
                if isinstance(after.move, Pay):
                    paid.update(
                        {at: b - a for at, (a, b) in enumerate(_tabs_side_by_side(before, after.state))}
                    )
            for at, (name, tab) in enumerate(sitting.state.tabs.items()):
                if not sitting.state.house_seat:
                    totals[name.casefold()]["chips"] += tab - paid[at]
        for kind, key, *_ in self._facts():
            if kind in ("deals", "wins"):
                totals[key][kind] += 1
        return {key: (each["deals"], each["wins"], each["chips"]) for key, each in totals.items()}

    def deals_and_wins(self, label):
        totals = defaultdict(Counter)
        for kind, key, _, its_label in self._facts():
            if its_label == label and kind in ("deals", "wins"):
                totals[key][kind] += 1
        return {key: (each["deals"], each["wins"]) for key, each in totals.items()}

    def top_ten(self, wanted):
        found = [(key, value) for kind, key, value, _ in self._facts() if kind == wanted]
        return sorted(found, key=lambda record: -record[1])[:10]

    def _facts(self):
        self._known = self._known or list(self._replay())
        return self._known

    def _replay(self):
        for sitting, moves in self._sittings:
            steps = list(_steps(sitting, moves))
            last = steps[-1][1].state if steps else sitting.state
            names = list(last.tabs)  # a renamed player keeps their place among the tabs
            for kind, seat, value, label in _facts_by_seat(steps):
                if names[seat] != last.house_seat and (kind == BEST_TRIP or not last.house_seat):
                    yield kind, names[seat].casefold(), value, label


def by_key(standings):
    """Kept standings in the form that `PlainReplay.standings` gives."""
    return {line.player.casefold(): line[1:] for line in standings}


def _tabs_side_by_side(before, after):
    return zip(before.tabs.values(), after.tabs.values(), strict=True)


def _steps(sitting, moves):
    for move, label, by_hand in moves:
        before, sitting = sitting.state, sitting.play(move)
        yield before, sitting, label, by_hand


def _facts_by_seat(steps):
    spoilt_trip, spoilt_pot = False, set()
    for before, after, label, by_hand in steps:
        seat = list(before.tabs).index
        if isinstance(after.move, Roll):
            spoilt_trip = by_hand or (spoilt_trip and before.turn.rolls > 0)
            spoilt_pot |= {seat(before.player)} if by_hand else set()
        ended = any(isinstance(event, Won | Tie) for event in after.events)
        left = set(before.order) - set(after.state.seats) if isinstance(after.move, Leave) else ()
        for name in before.order if ended else () if before.over else left:
            yield "deals", seat(name), 1, label
        for event in after.events:
            if isinstance(event, TurnEnded) and event.score and before.game == "airships" and not spoilt_trip:
                yield BEST_TRIP, seat(event.player), event.score, label
            if isinstance(event, Won):
                yield "wins", seat(event.player), 1, label
                if event.pot and not by_hand and seat(event.player) not in spoilt_pot:
                    yield BIGGEST_POT, seat(event.player), event.pot, label
        if after.state.over:
            spoilt_pot = set()
