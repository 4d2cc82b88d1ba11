"""Takes a player's name out of the log, for good.

Their seats stay, under a name such as "Former player 3", so every sitting replays to the same chips.
"""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from kiosk.rules import Move, Refused, Rename, parse_move
from kiosk.rules.names import clean_name
from kiosk.store import entries, notes, replay
from kiosk.store.contents import Contents, Stored
from kiosk.store.entries import LogEntry
from kiosk.store.league.players import FORMER_PLAYER, Renamings, is_erased
from kiosk.store.league.summary import Summary

_NAMING_MOVES = "kind = 'move' AND text GLOB '* *' AND substr(text, 1, 4) NOT IN ('roll', 'keep', 'next')"


class Erasure:
    """Finds where a player is named, changing nothing until `carry_out`. Every sitting must have a summary.

    `sittings` has, by number, every spelling of every name that they had in it. `spellings` has them all.
    """

    def __init__(
        self, db: sqlite3.Connection, contents: Contents, summaries: Mapping[int, Summary], player: str
    ) -> None:
        self._db, self._contents, self._summaries, self.player = db, contents, summaries, player
        self._renamings = Renamings(contents.renamings)
        self._moves: dict[int, dict[LogEntry, Move]] = defaultdict(dict)  # undone ones too
        for entry in entries.select(db, _NAMING_MOVES):
            with suppress(Refused):
                if move := parse_move(entry.text):
                    self._moves[entry.sitting][entry] = move
        self._in_use = {name for memo in contents.memos for name in json.loads(memo.text)[1]}
        found = {number: self._their_names(stored) for number, stored in contents.sittings.items()}
        self.sittings = {number: names for number, names in found.items() if names}
        self.spellings = {player}.union(*self.sittings.values())

    def carry_out(self) -> None:
        """Within a transaction. Their sittings' notes, which may name them anywhere, are deleted."""
        first = 1 + max((int(name.split()[-1]) for name in self._in_use if is_erased(name)), default=0)
        for number, theirs in self.sittings.items():
            self._rewrite(self._contents.sittings[number], _stand_ins(theirs, first))
            notes.delete(self._db, "sitting = ?", number)
        for entry in self._contents.memos:
            topic, players, data = json.loads(entry.text)
            players = [f"{FORMER_PLAYER} {first}" if self._is_theirs(it, entry.id) else it for it in players]
            self._replace(entry, text=json.dumps([topic, players, data], ensure_ascii=False))
        for entry, _, new in self._contents.renamings:
            if self._is_theirs(new, entry.id):
                self._replace(entry, kind=entries.NOTHING, text="")
        notes.forget(self._db, self.spellings)

    def _is_theirs(self, name: str, since: int) -> bool:
        return self._renamings.present_name(name, since).casefold() == self.player.casefold()

    def _their_names(self, stored: Stored) -> list[str]:
        """None of them is another seat's."""
        summary, moves = self._summaries[stored.number], self._moves[stored.number].values()
        seats = {seat.name.casefold(): self._is_theirs(seat.name, seat.since) for seat in summary.seats}
        others = {key for at, key in enumerate(seats) if not seats[key] or at == summary.house}
        theirs = {self.player.casefold(), *seats} - others
        for move in reversed(moves):
            if isinstance(move, Rename) and clean_name(move.new).casefold() in theirs:
                theirs |= {clean_name(move.old).casefold()} - others
        present = [*_opening(stored)["players"], *(name for it in moves for name in _names_in(it).values())]
        self._in_use.update(present)
        return [name for name in dict.fromkeys(present) if name.casefold() in theirs]

    def _rewrite(self, stored: Stored, stand_ins: dict[str, str]) -> None:
        def new(name: str) -> str:
            return stand_ins.get(name, name)

        opening, summary = _opening(stored), self._summaries[stored.number]
        opening |= {"players": list(map(new, opening["players"]))}
        opening |= {"house_seat": new(opening["house_seat"])} if "house_seat" in opening else {}
        changed = [self._replace(stored.first, text=json.dumps(opening, ensure_ascii=False))]
        for entry, move in self._moves[stored.number].items():
            renamed: dict[str, Any] = {field: new(name) for field, name in _names_in(move).items()}
            changed.append(self._replace(entry, text=str(replace(move, **renamed))))
        last = next((entry for entry in changed if entry.id == stored.last.id), stored.last)
        seats = tuple(seat._replace(name=new(seat.name)) for seat in summary.seats)
        problem = summary.problem and "the rules do not allow one of its moves"  # the cause may quote a name
        replay.save(self._db, last, summary._replace(seats=seats, problem=problem))

    def _replace(self, entry: LogEntry, **changes: Any) -> LogEntry:
        entries.add(self._db, [entry := entry._replace(**changes)], "REPLACE")
        return entry


def _stand_ins(names: list[str], first: int) -> dict[str, str]:
    """Each name gets a number, and each spelling of it a letter case, as a `rename` may change only that."""
    keys, found = list(dict.fromkeys(map(str.casefold, names))), {}
    for name in names:
        variant = [other for other in names if other.casefold() == name.casefold()].index(name)
        letters = [c.swapcase() if variant >> at & 1 else c for at, c in enumerate(FORMER_PLAYER)]
        found[name] = f"{''.join(letters)} {first + keys.index(name.casefold())}"
    return found


def _names_in(move: Move) -> dict[str, str]:
    return {field: clean_name(value) for field, value in vars(move).items() if isinstance(value, str)}


def _opening(stored: Stored) -> dict[str, Any]:
    """As JSON, since the rules of today may not allow it."""
    parts = notes.from_json(stored.opening, None)
    return {"players": []} | (parts if isinstance(parts, dict) else {})
