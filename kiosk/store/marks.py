"""What is known of a move beyond its notation: that a roll was typed or fixed, or where a night begins."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Sequence

from kiosk.rules import Roll, Sitting

TYPED, FIXED = "typed", "fixed"  # each is also the kind of the note that is logged with such a roll
BY_HAND = (TYPED, FIXED)
# These two are needed only where the moves' dates would mislead.
NEW_NIGHT, SAME_NIGHT = "new night", "same night"

Marks = tuple[str, ...]

# SQL for the row of the roll that a note tells of. The note itself is tied to the last move of its commit.
ROLL_OF_NOTE = """(
    SELECT id FROM moves WHERE sitting = notes.sitting AND id <= notes.move AND text GLOB 'roll *'
    ORDER BY id DESC LIMIT 1)"""
# And for the marks of a log of format 1, which has only its notes.
IN_NOTES = f"""
    SELECT move, mark FROM (
        SELECT kind AS mark, {ROLL_OF_NOTE} AS move FROM notes WHERE kind IN {BY_HAND}
    ) WHERE move IS NOT NULL"""


def of_steps(steps: Sequence[Sitting], note_kinds: Iterable[str]) -> list[Marks]:
    """The marks of moves that are committed together: a typed or fixed note is about their last roll."""
    by_hand = tuple(sorted(set(note_kinds) & set(BY_HAND)))
    last_roll = max((at for at, step in enumerate(steps) if isinstance(step.move, Roll)), default=None)
    return [by_hand if at == last_roll else () for at in range(len(steps))]


def add(db: sqlite3.Connection, move: int, marks: Marks) -> None:
    for mark in marks:
        db.execute("INSERT OR IGNORE INTO marks VALUES (?, ?)", (move, mark))


def between(db: sqlite3.Connection, first: int, last: int, *, format_1: bool = False) -> dict[int, Marks]:
    """By row, the marks of the moves from row `first` to row `last`. Any other row gives none."""
    found: dict[int, Marks] = defaultdict(tuple)
    query = f"SELECT move, mark FROM {f'({IN_NOTES})' if format_1 else 'marks'} WHERE move BETWEEN ? AND ?"
    for move, mark in db.execute(query, (first, last)):
        found[move] += (mark,)
    return found
