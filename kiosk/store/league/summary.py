"""All that the league needs to know of one sitting, worked out from its moves and from nothing else."""

import json
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Any, NamedTuple, Self

from kiosk.league import BEST_TRIP, BIGGEST_POT
from kiosk.rules import Sitting, State
from kiosk.rules.events import Left, Tie, TurnEnded, Won
from kiosk.store.entries import LogEntry

FEATS_KEPT = 25  # of a kind, for each seat and period: a top ten, with room for some to be struck out


class SeatSummary(NamedTuple):
    """`since` is the id of the entry that gave it this name. A seat is known by its place among the tabs.

    `tab` is as it would stand if the deal were void, which would hand back the chips that are `staked`.
    `won` is that tab before any `pay`.
    """

    name: str
    since: int
    tab: int
    staked: int
    won: int


class SeatFigures(NamedTuple):
    period: int
    game: str
    seat: int
    deals: int
    wins: int
    chips: int


class Feat(NamedTuple):
    """A trip or a pot that may be a record. `move` is the id of its entry."""

    value: int
    move: int
    seat: int
    period: int


class Feats(NamedTuple):
    """A sitting's feats of one kind. They stay as JSON until wanted: a log has thousands, and shows ten."""

    kind: str
    greatest: int = 0
    text: str = "[]"

    def down_to(self, least: int) -> Iterator[Feat]:
        """The greatest first."""
        feats = map(Feat._make, json.loads(self.text) if self.greatest >= least else ())
        return takewhile(lambda feat: feat.value >= least, feats)

    def plus(self, feat: Feat) -> Self:
        feats = sorted((*self.down_to(0), feat), key=lambda each: -each.value)
        alike = [each for each in feats if (each.seat, each.period) == (feat.seat, feat.period)]
        if len(alike) > FEATS_KEPT:
            feats.remove(alike[-1])
        return type(self)(self.kind, feats[0].value, json.dumps(feats, separators=(",", ":")))


class Summary(NamedTuple):
    """It never changes: `after` gives the very same one for a move that adds nothing."""

    game: str = ""  # of the last deal
    seats: tuple[SeatSummary, ...] = ()
    house: int | None = None  # the seat of the house opponent
    figures: tuple[SeatFigures, ...] = ()
    feats: tuple[Feats, ...] = ()
    turn_by_hand: bool = False  # whether the turn in play has a typed or fixed roll
    pot_by_hand: tuple[int, ...] = ()  # the seats that have had one since the pot was begun
    problem: str = ""  # why the sitting cannot be replayed beyond this

    @classmethod
    def of(cls, state: State, opening: LogEntry) -> Self:
        house = list(state.tabs).index(state.house_seat) if state.house_seat else None
        return cls(state.game, _seats((), state, opening), house)

    @classmethod
    def from_json(cls, stored: Sequence[Any]) -> Self:
        game, seats, house, figures, feats, turn_by_hand, pot_by_hand, problem = stored
        rows = tuple(map(SeatSummary._make, seats)), house, tuple(map(SeatFigures._make, figures))
        return cls(game, *rows, tuple(map(Feats._make, feats)), turn_by_hand, tuple(pot_by_hand), problem)

    def after(self, before: State, sitting: Sitting, entry: LogEntry, period: int) -> Self:
        """With the move in `entry`, which led from `before` to `sitting`."""
        summary, state, seat = self, sitting.state, list(before.tabs).index
        if entry.marks and before.player:
            pot_by_hand = tuple({*self.pot_by_hand, seat(before.player)})
            summary = summary._replace(turn_by_hand=True, pot_by_hand=pot_by_hand)
        ends_deal = ends_turn = False
        for event in sitting.events:
            ends_deal |= isinstance(event, Won | Tie)
            ends_turn |= isinstance(event, TurnEnded | Left) and event.player == before.player
            if isinstance(event, TurnEnded) and event.score and before.best_turn_is_a_record:
                if not summary.turn_by_hand:
                    summary = summary._with(
                        BEST_TRIP, Feat(event.score, entry.id, seat(event.player), period)
                    )
            elif (
                isinstance(event, Won)
                and event.pot
                and not entry.marks
                and seat(event.player) not in summary.pot_by_hand
            ):
                summary = summary._with(BIGGEST_POT, Feat(event.pot, entry.id, seat(event.player), period))
        if summary.turn_by_hand and (ends_turn or ends_deal or state.over):
            summary = summary._replace(turn_by_hand=False)
        if summary.pot_by_hand and state.over:
            summary = summary._replace(pot_by_hand=())
        if ends_deal or state.tabs is not before.tabs or state.seats is not before.seats:
            seats = _seats(self.seats, state, entry)
            figures = self._figures(before, state, seats, period, ends_deal)
            summary = summary._replace(game=state.game, seats=seats, figures=figures)
        return summary

    def feats_of(self, kind: str) -> Feats:
        return next((feats for feats in self.feats if feats.kind == kind), None) or Feats(kind)

    def _with(self, kind: str, feat: Feat) -> Self:
        others = (feats for feats in self.feats if feats.kind != kind)
        return self._replace(feats=(*others, self.feats_of(kind).plus(feat)))

    def _figures(
        self, before: State, state: State, seats: tuple[SeatSummary, ...], period: int, ends_deal: bool
    ) -> tuple[SeatFigures, ...]:
        figures = {line[:3]: line for line in self.figures}
        for place, (old, new) in enumerate(zip(self.seats, seats, strict=False)):
            dealt_in = not before.over and new.name in before.order
            # Whoever leaves in mid-deal has played that deal, and lost it.
            finished = dealt_in and (ends_deal or new.name not in state.seats)
            deals, wins, chips = int(finished), int(dealt_in and new.name == state.winner), new.won - old.won
            if deals or chips:
                key = period, before.game, place
                had = figures.get(key) or SeatFigures(*key, 0, 0, 0)
                figures[key] = SeatFigures(*key, had.deals + deals, had.wins + wins, had.chips + chips)
        return tuple(figures.values())


def _seats(earlier: tuple[SeatSummary, ...], state: State, entry: LogEntry) -> tuple[SeatSummary, ...]:
    since, winnings = {seat.name: seat.since for seat in earlier}, state.winnings
    staked = {name: state.paid.get(name, 0) for name in state.tabs}
    for bet in state.bets:
        staked[bet.backer] += bet.stake
        staked[bet.layer] += bet.lay
    return tuple(
        SeatSummary(
            name, since.get(name, entry.id), tab + staked[name], staked[name], winnings[name] + staked[name]
        )
        for name, tab in state.tabs.items()
    )
