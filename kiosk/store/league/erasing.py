"""Takes a player's name out of the log, for good.

Their seats stay, under a name such as "Former player 3", so every sitting replays to the same chips.
"""

import json
import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import fields, replace
from itertools import count
from typing import Any

from kiosk.rules import Move, Refused, Rename, parse_move
from kiosk.rules.names import clean_name
from kiosk.store import checksums, decisions, notes, schema
from kiosk.store.league.seats import FORMER_PLAYER

_LAST_NUMBER = "erased names"  # in the `memory` table
_NAMELESS = ("roll", "keep", "next")  # the moves whose words are never names

NamingMoves = dict[int, Move]  # by row


class StandIns:
    """The names that take the place of the erased ones, within one sitting."""

    def __init__(self, numbers: dict[str, int]) -> None:
        self._numbers = numbers  # by the erased name in folded case
        self._spellings: dict[str, list[str]] = defaultdict(list)

    def of(self, name: str) -> str:
        """Each spelling gets its own letter case, as a `rename` may change nothing else."""
        key = _key(name)
        if key not in self._numbers:
            return name
        spellings = self._spellings[key]
        if clean_name(name) not in spellings:
            spellings.append(clean_name(name))
        variant = spellings.index(clean_name(name))
        first, second = FORMER_PLAYER.split()
        letters = "".join(c.swapcase() if variant >> at & 1 else c for at, c in enumerate(second + first))
        return f"{letters[len(second) :]} {letters[: len(second)]} {self._numbers[key]}"


def erase(db: sqlite3.Connection, name: str) -> set[str]:
    """Within a transaction, on a log that is counted. Gives every spelling that was taken out."""
    key = name.casefold()
    seated, naming = _seats(db), _naming_moves(db)
    first_number = last_number = _recall_last_number(db) + 1
    gone = {name}
    db.execute("DROP TRIGGER moves_hold")
    for sitting, opening in db.execute("SELECT id, opening FROM sittings").fetchall():
        present = _present(opening, seated[sitting], naming[sitting].values())
        taken = set(map(_key, present))
        if theirs := _their_keys(key, seated[sitting], naming[sitting].values()) & taken:
            free = (at for at in count(first_number) if _key(f"{FORMER_PLAYER} {at}") not in taken)
            numbers = {each: next(free) for each in sorted(theirs, key=lambda each: (each != key, each))}
            stand_ins, last_number = StandIns(numbers), max(last_number, *numbers.values())
            _rewrite_sitting(db, sitting, opening, naming[sitting], stand_ins)
            _rewrite_notes(db, sitting, present, stand_ins)
            for seat in seated[sitting]:
                db.execute(
                    "UPDATE seats SET name = ? WHERE sitting = ? AND name = ?",
                    (stand_ins.of(seat), sitting, seat),
                )
            gone |= {each for each in present if _key(each) in theirs}
    db.execute(f"CREATE {schema.MOVES_HOLD}")
    db.execute("UPDATE seats SET player = name, key = NULL WHERE key = ?", (key,))
    db.execute("REPLACE INTO memory VALUES (?, ?)", (_LAST_NUMBER, last_number))
    _blank_renamings(db, key)
    forget(db, gone)
    return gone


def is_named_in(db: sqlite3.Connection, name: str, sitting: int) -> bool:
    """Whether erasing this player would change this sitting."""
    key, seats = name.casefold(), _seats(db)[sitting]
    (opening,) = db.execute("SELECT opening FROM sittings WHERE id = ?", (sitting,)).fetchone()
    moves = _naming_moves(db, sitting)[sitting].values()
    return bool(_their_keys(key, seats, moves) & set(map(_key, _present(opening, seats, moves))))


def forget(db: sqlite3.Connection, names: Iterable[str]) -> None:
    """Drops every remembered value that holds one of these names, such as the players to offer next."""
    keys = set(map(_key, names))
    for key, value in db.execute("SELECT key, value FROM memory WHERE value GLOB '*\"*'").fetchall():
        if any(text.casefold() in keys for text in _strings(notes.from_json(value, None))):
            db.execute("DELETE FROM memory WHERE key = ?", (key,))


def _key(name: str) -> str:
    return clean_name(name).casefold()


def _recall_last_number(db: sqlite3.Connection) -> int:
    query = "SELECT ifnull(max(CAST(value AS INTEGER)), 0) FROM memory WHERE key = ?"
    return int(db.execute(query, (_LAST_NUMBER,)).fetchone()[0])


def _seats(db: sqlite3.Connection) -> dict[int, dict[str, str | None]]:
    """By sitting, each seat's name there, and the key of the player whose seat it is."""
    found: dict[int, dict[str, str | None]] = defaultdict(dict)
    for sitting, name, key in db.execute("SELECT sitting, name, key FROM seats"):
        found[sitting][name] = key
    return found


def _naming_moves(db: sqlite3.Connection, only: int | None = None) -> dict[int, NamingMoves]:
    """For each sitting or `only` one, the moves that carry names, undone ones included."""
    found: dict[int, NamingMoves] = defaultdict(dict)
    query = (
        f"SELECT sitting, id, text FROM moves WHERE text GLOB '* *' AND substr(text, 1, 4) NOT IN {_NAMELESS}"
    )
    for sitting, row, text in db.execute(query + (f" AND sitting = {only:d}" if only else "")):
        with suppress(Refused):
            if move := parse_move(text):
                found[sitting][row] = move
    return found


def _name_fields(move: Move) -> dict[str, str]:
    values = {field.name: getattr(move, field.name) for field in fields(move)}
    return {field: value for field, value in values.items() if isinstance(value, str)}


def _present(opening: str, seats: Iterable[str], moves: Iterable[Move]) -> set[str]:
    """Every spelling of every name in a sitting."""
    in_moves = (name for move in moves for name in _name_fields(move).values())
    return {*seats, *_players(opening), *map(clean_name, in_moves)}


def _players(opening: str) -> list[str]:
    parts = notes.from_json(opening, None)
    return list(_strings(parts.get("players"))) if isinstance(parts, dict) else []


def _their_keys(key: str, seats: dict[str, str | None], moves: Iterable[Move]) -> set[str]:
    """The names that the player had in a sitting, in folded case. None of them is another seat's."""
    others = {_key(name) for name, whose in seats.items() if whose != key}
    theirs = {key, *map(_key, seats)} - others
    renamings = [(_key(move.old), _key(move.new)) for move in moves if isinstance(move, Rename)]
    for old, new in reversed(renamings):
        if new in theirs and old not in others:
            theirs.add(old)
    return theirs


def _rewrite_sitting(
    db: sqlite3.Connection, sitting: int, opening: str, moves: NamingMoves, stand_ins: StandIns
) -> None:
    checksums.verify(db, sitting)  # or the new checksum would vouch for damage
    if players := _players(opening):
        parts = json.loads(opening) | {"players": list(map(stand_ins.of, players))}
        if house := parts.get("house_seat"):
            parts["house_seat"] = stand_ins.of(house)
        opening = json.dumps(parts, ensure_ascii=False)
        db.execute("UPDATE sittings SET opening = ? WHERE id = ?", (opening, sitting))
    for row, move in moves.items():
        renamed: dict[str, Any] = {field: stand_ins.of(name) for field, name in _name_fields(move).items()}
        if (changed := replace(move, **renamed)) != move:
            db.execute("UPDATE moves SET text = ? WHERE id = ?", (str(changed), row))
    db.execute("UPDATE moves SET state = NULL WHERE sitting = ? AND state IS NOT NULL", (sitting,))
    checksums.renew(db, sitting, opening)


def _rewrite_notes(db: sqlite3.Connection, sitting: int, present: set[str], stand_ins: StandIns) -> None:
    rows = db.execute("SELECT id, text, detail FROM notes WHERE sitting = ?", (sitting,)).fetchall()
    if not rows:
        return
    # Longest first, so that erasing Ann leaves Ann Marie alone.
    names = "|".join(map(re.escape, sorted(present, key=len, reverse=True)))
    pattern = re.compile(rf"(?<!\w)(?:{names})(?!\w)")

    def cleaned(text: str) -> str:
        return pattern.sub(lambda found: stand_ins.of(found[0]), text)

    for row, text, detail in rows:
        facts = notes.from_json(detail, {})
        kept = {
            key: value
            for key, value in facts.items()
            if key in notes.ABOUT_DICE or all(cleaned(each) == each for each in _strings(value))
        }
        if cleaned(text) != text or kept != facts:
            db.execute(
                "UPDATE notes SET text = ?, detail = ? WHERE id = ?",
                (cleaned(text), notes.to_json(kept), row),
            )


def _blank_renamings(db: sqlite3.Connection, key: str) -> None:
    """The operator's renamings that led to this player have been counted, and hold their names."""
    theirs = {key}
    for number, decision in reversed(decisions.since(db, 0)):
        match decision.action:
            case (decisions.RENAME_PLAYER, old, new) if {_key(old), _key(new)} & theirs:
                theirs.add(_key(old))
                decisions.add(db, decision._replace(action=(decisions.NOTHING,)), number)


def _strings(value: Any) -> Iterator[str]:
    """Every string in a value from JSON, keys included."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in (*value, *value.values()) if isinstance(value, dict) else value:
            yield from _strings(each)
