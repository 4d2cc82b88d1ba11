"""Takes a player's name out of the log, for good.

Their seats stay, under a name such as "Former player 3", so every sitting replays to the same chips.
"""

import json
import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import fields, replace
from itertools import count
from typing import Any

from kiosk.rules import Move, Refused, Rename, parse_move
from kiosk.rules.names import clean_name
from kiosk.store import entries, notes, replay
from kiosk.store.contents import Contents, Stored
from kiosk.store.entries import LogEntry
from kiosk.store.league.players import FORMER_PLAYER, Renamings
from kiosk.store.league.summary import Summary

_LAST_NUMBER = "erased names"  # in the `memory` table
_NAMELESS = ("roll", "keep", "next")  # the moves whose words are never names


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


class Erasure:
    """Finds where a player is named, changing nothing until `carry_out`. Every sitting must have a summary.

    `sittings` has, by number, the names that they had in it, in folded case. `spellings` has every one.
    """

    def __init__(
        self, db: sqlite3.Connection, contents: Contents, summaries: Mapping[int, Summary], player: str
    ) -> None:
        self._db, self._contents, self._summaries, self._key = db, contents, summaries, player.casefold()
        self._renamings, self._moves = Renamings(contents.renamings), _naming_moves(db)
        self._present: dict[int, set[str]] = {}  # by sitting, every spelling of every name in it
        self.sittings: dict[int, set[str]] = {}
        self.player, self.spellings = player, {player}
        for number, stored in contents.sittings.items():
            seats, moves = summaries[number].seats, self._moves[number].values()
            in_moves = (clean_name(name) for move in moves for name in _name_fields(move).values())
            present = self._present[number] = {
                *(it.name for it in seats),
                *_players(stored.opening),
                *in_moves,
            }
            if theirs := self._their_keys(summaries[number], moves) & {it.casefold() for it in present}:
                self.sittings[number] = theirs
                self.spellings |= {name for name in present if name.casefold() in theirs}

    def carry_out(self) -> None:
        """Within a transaction."""
        db = self._db
        first = last = notes.recall(db, _LAST_NUMBER, 0) + 1
        for number, theirs in self.sittings.items():
            taken = {name.casefold() for name in self._present[number]}
            free = (at for at in count(first) if _key(f"{FORMER_PLAYER} {at}") not in taken)
            numbers = {key: next(free) for key in sorted(theirs, key=lambda key: (key != self._key, key))}
            stand_ins, last = StandIns(numbers), max(last, *numbers.values())
            self._rewrite_sitting(self._contents.sittings[number], stand_ins)
            _rewrite_notes(db, number, self._present[number], stand_ins)
        entries.add(db, [*self._memos(f"{FORMER_PLAYER} {first}"), *self._blanked_renamings()], "REPLACE")
        notes.remember(db, _LAST_NUMBER, last)
        forget(db, self.spellings)

    def _is_theirs(self, name: str, since: int) -> bool:
        return self._renamings.present_name(name, since).casefold() == self._key

    def _their_keys(self, summary: Summary, moves: Iterable[Move]) -> set[str]:
        """None of them is another seat's."""
        seats = {seat.name.casefold(): self._is_theirs(seat.name, seat.since) for seat in summary.seats}
        others = {key for at, key in enumerate(seats) if not seats[key] or at == summary.house}
        theirs = {self._key, *seats} - others
        for move in reversed(list(moves)):
            if isinstance(move, Rename) and _key(move.new) in theirs and _key(move.old) not in others:
                theirs.add(_key(move.old))
        return theirs

    def _rewrite_sitting(self, stored: Stored, stand_ins: StandIns) -> None:
        changed = {}
        if players := _players(stored.opening):
            parts = json.loads(stored.opening) | {"players": list(map(stand_ins.of, players))}
            if house := parts.get("house_seat"):
                parts["house_seat"] = stand_ins.of(house)
            changed[stored.first.id] = stored.first._replace(text=json.dumps(parts, ensure_ascii=False))
        for entry, move in self._moves[stored.number].items():
            renamed: dict[str, Any] = {
                field: stand_ins.of(name) for field, name in _name_fields(move).items()
            }
            changed[entry.id] = entry._replace(text=str(replace(move, **renamed)))
        entries.add(self._db, changed.values(), "REPLACE")
        summary = self._summaries[stored.number]
        seats = tuple(seat._replace(name=stand_ins.of(seat.name)) for seat in summary.seats)
        problem = (
            summary.problem and "the rules do not allow one of its moves"
        )  # the cause may quote the name
        last = changed.get(stored.last.id, stored.last)
        replay.save(self._db, last, summary._replace(seats=seats, problem=problem))

    def _memos(self, stand_in: str) -> Iterator[LogEntry]:
        for entry in self._contents.memos:
            topic, players, data = json.loads(entry.text)
            players = [stand_in if self._is_theirs(name, entry.id) else name for name in players]
            yield entry._replace(text=json.dumps([topic, players, data], ensure_ascii=False))

    def _blanked_renamings(self) -> Iterator[LogEntry]:
        """The operator's renamings that led to this player."""
        for entry, _, new in self._contents.renamings:
            if self._is_theirs(new, entry.id):
                yield entry._replace(kind=entries.NOTHING, text="")


def forget(db: sqlite3.Connection, names: Iterable[str]) -> None:
    """Drops every remembered value that holds one of these names, such as the players to offer next."""
    keys = set(map(_key, names))
    for key, value in db.execute("SELECT key, value FROM memory WHERE value GLOB '*\"*'").fetchall():
        if any(text.casefold() in keys for text in _strings(notes.from_json(value, None))):
            db.execute("DELETE FROM memory WHERE key = ?", (key,))


def _key(name: str) -> str:
    return clean_name(name).casefold()


def _naming_moves(db: sqlite3.Connection) -> dict[int, dict[LogEntry, Move]]:
    """By sitting, the moves that carry names, undone ones included."""
    found: dict[int, dict[LogEntry, Move]] = defaultdict(dict)
    where = f"kind = '{entries.MOVE}' AND text GLOB '* *' AND substr(text, 1, 4) NOT IN {_NAMELESS}"
    for entry in entries.select(db, where):
        with suppress(Refused):
            if move := parse_move(entry.text):
                found[entry.sitting][entry] = move
    return found


def _name_fields(move: Move) -> dict[str, str]:
    values = {field.name: getattr(move, field.name) for field in fields(move)}
    return {field: value for field, value in values.items() if isinstance(value, str)}


def _players(opening: str) -> list[str]:
    parts = notes.from_json(opening, None)
    return list(_strings(parts.get("players"))) if isinstance(parts, dict) else []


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


def _strings(value: Any) -> Iterator[str]:
    """Every string in a value from JSON, keys included."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in (*value, *value.values()) if isinstance(value, dict) else value:
            yield from _strings(each)
