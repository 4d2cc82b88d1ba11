"""What one move adds to the figures and the records, and taking that back."""

import sqlite3
from typing import NamedTuple

from kiosk.league import BEST_TRIP, BIGGEST_POT
from kiosk.rules import Leave, Sitting, State
from kiosk.rules.events import Event, Renamed, Tie, TurnEnded, Won
from kiosk.store.league import seats


class CountedMove(NamedTuple):
    """The move in `row` of `sitting`, which led from `before` to `after`."""

    row: int
    sitting: int
    before: State
    after: Sitting

    @property
    def changes_figures(self) -> bool:
        """False for most moves, which only carry a turn on."""
        leaves = isinstance(self.after.move, Leave)
        return self.after.state.tabs is not self.before.tabs or self.ends_deal or leaves

    @property
    def ends_deal(self) -> bool:
        return any(isinstance(event, Won | Tie) for event in self.after.events)

    @property
    def renaming(self) -> Renamed | None:
        return next((event for event in self.after.events if isinstance(event, Renamed)), None)


def add(db: sqlite3.Connection, move: CountedMove, *, by_hand: bool) -> None:
    """Counts a move in the latest span. `by_hand` is true of a typed or fixed roll."""
    if renaming := move.renaming:
        seats.rename_in_sitting(db, move.sitting, renaming.old, renaming.new, move.after.state)
        return
    if move.changes_figures:
        _add_figures(db, move, 1)
    if by_hand and move.before.player:
        seat = seats.follow(db, move.sitting, move.after.state)[move.before.player]
        db.execute(
            "INSERT INTO by_hand VALUES (?, ?, ?, ?)", (move.row, seat, move.before.deal, move.before.round)
        )
    for event in move.after.events:
        _add_record(db, move, event, by_hand)


def take_back(db: sqlite3.Connection, move: CountedMove) -> None:
    """Removes all that `add` counted for this move, from the span in which it was played."""
    if renaming := move.renaming:
        seats.rename_in_sitting(db, move.sitting, renaming.new, renaming.old, move.before)
    elif move.changes_figures:
        _add_figures(db, move, -1)
        seats.follow(db, move.sitting, move.before)
    for table in ("records", "by_hand"):
        db.execute(f"DELETE FROM {table} WHERE move = ?", (move.row,))


def _add_figures(db: sqlite3.Connection, move: CountedMove, sign: int) -> None:
    before, after = move.before, move.after.state
    ids = seats.follow(db, move.sitting, after)
    (span,) = db.execute("SELECT max(first_move) FROM spans WHERE first_move <= ?", (move.row,)).fetchone()
    had, has = _decided_chips(before), _decided_chips(after)
    won = None if before.over else after.winner
    for name, chips in has.items():
        # Whoever leaves in mid-deal has played that deal, and lost it.
        finished = not before.over and name in before.order and (move.ends_deal or name not in after.seats)
        gained = (int(finished), int(name == won), chips - had.get(name, 0))
        if any(gained):
            db.execute(
                "INSERT INTO figures VALUES (?1, ?2, ?3, ?4, ?5)"
                " ON CONFLICT DO UPDATE SET deals = deals + ?3, wins = wins + ?4, chips = chips + ?5",
                (span, ids[name], *(sign * each for each in gained)),
            )
    if won:
        db.execute("UPDATE spans SET games = games + ? WHERE first_move = ?", (sign, span))
    if sign < 0:
        db.execute("DELETE FROM figures WHERE span = ? AND deals = 0 AND wins = 0 AND chips = 0", (span,))


def _decided_chips(state: State) -> dict[str, int]:
    """Each player's winnings with their stakes handed back, so that a pot counts on the night it is won."""
    stakes = seats.staked(state)
    return {name: chips + stakes[name] for name, chips in state.winnings.items()}


def _add_record(db: sqlite3.Connection, move: CountedMove, event: Event, by_hand: bool) -> None:
    before = move.before
    if isinstance(event, TurnEnded) and event.score and before.best_turn_is_a_record:
        _add_unless_by_hand(db, move, BEST_TRIP, event.player, event.score)
    elif isinstance(event, Won) and event.pot and not by_hand:
        _add_unless_by_hand(db, move, BIGGEST_POT, event.player, event.pot)
    elif isinstance(event, Tie):
        db.execute(
            "INSERT INTO by_hand SELECT DISTINCT ?1, seat, ?2 + 1, 0 FROM by_hand"
            " WHERE deal = ?2 AND seat IN (SELECT id FROM seats WHERE sitting = ?3)",
            (move.row, before.deal, move.sitting),
        )


def _add_unless_by_hand(
    db: sqlite3.Connection, move: CountedMove, kind: str, player: str, value: int
) -> None:
    """A trip is spoilt by a roll of that trip, and a pot by any that its winner made for it."""
    db.execute(
        "INSERT INTO records SELECT :move, :kind, id, :value FROM seats"
        " WHERE sitting = :sitting AND name = :player AND NOT EXISTS"
        " (SELECT 1 FROM by_hand WHERE seat = seats.id AND deal = :deal AND round = ifnull(:round, round))",
        {
            "move": move.row,
            "kind": kind,
            "value": value,
            "sitting": move.sitting,
            "player": player,
            "deal": move.before.deal,
            "round": move.before.round if kind == BEST_TRIP else None,
        },
    )
