"""Turns a log of format 1 or 2, with its backups, into one of today's.

Those had a table each for sittings, moves, marks and decisions, and one running checksum for each sitting.
A sitting that was finished under format 1 had none.
"""

import heapq
import json
import sqlite3
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import inf
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

from kiosk.store import entries, files, schema
from kiosk.store.contents import Extent
from kiosk.store.copies import copy_table, readable_rows, unless_spoilt
from kiosk.store.dates import PAUSE
from kiosk.store.entries import LogEntry
from kiosk.store.notes import from_json
from kiosk.store.receipt import Receipt

_PROGRESS, _LEAGUE_CACHE = "log.progress", "log.league-cache.json"
_LATE_DIE = "A late die was added"  # the start of a note that was wrongly of the kind "fixed"
_MOVE_COLUMNS = "id, sitting, ifnull(CAST(text AS TEXT), ''), depth, ifnull(CAST(at AS INT), 0)"

OldMove = tuple[int, int, str, int, int]  # those columns
Copies = Sequence[sqlite3.Connection]  # the log first


class _Version(NamedTuple):
    """A sitting as one copy has it, as far as the move with the id `last`."""

    length: int
    last: int
    crc: int
    opening: str


def progress(folder: Path) -> Receipt | None:
    """What `log.progress` says that the log should hold."""
    with suppress(OSError, ValueError, KeyError):
        crc, _, body = (folder / _PROGRESS).read_bytes().strip().partition(b" ")
        if int(crc, 16) == crc32(body):
            counts = json.loads(body)
            return Receipt(Extent(counts["moves"], counts["sittings"] + counts["ended"]), counts["unsaved"])
    return None


def delete_leftovers(folder: Path) -> None:
    for name in (_PROGRESS, _LEAGUE_CACHE):
        (folder / name).unlink(missing_ok=True)


def convert(copies: Copies, db: sqlite3.Connection) -> bool:
    """Fills an empty log. Says whether the first copy was sound, and as full as any."""
    sittings: dict[int, tuple[int, str | None]] = {}  # when each began, and why it ended
    for copy in copies:
        for number, at, ended in readable_rows(copy, "sittings", "id, CAST(at AS INT), CAST(ended AS TEXT)"):
            known_at, known_end = sittings.get(number, (at or 0, None))
            sittings[number] = known_at, known_end or ended
    checksums = _checksums(copies)
    versions = [_versions(copies, source, checksums) for source in range(len(copies))]
    chosen = {number: best for number in sorted(sittings) if (best := _best(number, versions))}
    for table in ("notes", "pictures", "counts", "memory"):
        copy_table(copies, db, table)
    db.execute("DELETE FROM memory WHERE key GLOB 'checksum *' OR key GLOB 'erased*'")
    decisions = _decisions(copies)
    wanted = [move for (move,) in db.execute("SELECT move FROM notes")]
    wanted += [action[1] for *_, action in decisions if action[0] == entries.STRIKE]
    new_ids: dict[int, int | None] = dict.fromkeys(wanted)  # of the moves that something points to
    drafts = _in_order(_chosen_moves(copies, chosen), sittings, chosen, decisions, _marks(copies, db))
    entries.add(db, _numbered(drafts, new_ids))
    renumbered = [(new_ids[move], note) for note, move in db.execute("SELECT id, move FROM notes")]
    db.executemany("UPDATE notes SET move = ? WHERE id = ?", renumbered)
    with unless_spoilt():
        files.check_pages(copies[0])
        (moves,) = copies[0].execute("SELECT count(*) FROM moves").fetchone()
        from_log = [version.length for source, version in chosen.values() if source == 0]
        return (len(from_log), sum(from_log)) == (len({*sittings, *checksums}), moves)
    return False


# Which copy of each sitting to believe


def _checksums(copies: Copies) -> dict[int, dict[int, int]]:
    """By sitting, the checksums that any copy holds, each under the id of the last move that it covers."""
    found: dict[int, dict[int, int]] = defaultdict(dict)
    for copy in copies:
        for _, key, value in readable_rows(copy, "memory", "rowid, key, value"):
            match str(key).split(), from_json(value, None):
                case ["checksum", number], [int(last), _, int(crc)] if number.isdecimal():
                    found[int(number)][last] = crc
    return found


def _moves(copies: Copies, source: int) -> Iterator[OldMove]:
    """Those of one copy, and then any later ones in the log."""
    last = 0
    for copy in (copies[source], copies[0]) if source else copies[:1]:
        for row in readable_rows(copy, "moves", _MOVE_COLUMNS, last):
            last = row[0]
            yield row


def _versions(copies: Copies, source: int, checksums: dict[int, dict[int, int]]) -> dict[int, _Version]:
    """By sitting, as much of it as a checksum proves. One that has no checksum need only lack no move."""
    running, proved, depths = dict[int, _Version](), dict[int, _Version](), defaultdict[int, int](int)

    def reach(number: int, version: _Version) -> None:
        running[number], known = version, checksums[number]
        all_proved = not known or (number in proved and proved[number].last >= max(known))
        if all_proved or known.get(version.last) == version.crc:
            proved[number] = version

    for copy in (copies[0], copies[source]):
        for number, opening in readable_rows(copy, "sittings", "id, CAST(opening AS TEXT)"):
            reach(number, _Version(0, 0, crc32(str(opening).encode()), str(opening)))
    for row, number, text, depth, _ in _moves(copies, source):
        depths[number] += -1 if text == entries.UNDO else 1
        if (version := running.pop(number, None)) and depth == depths[number]:
            crc = crc32(f"{depth} {text};".encode(), version.crc)
            reach(number, _Version(version.length + 1, row, crc, version.opening))
    return proved


def _best(number: int, versions: list[dict[int, _Version]]) -> tuple[int, _Version] | None:
    """The source and version that is longest, or of those the one that most copies agree on."""
    found = {source: each[number] for source, each in enumerate(versions) if number in each}
    votes = list(found.values())
    return max(found.items(), key=lambda it: (it[1].length, votes.count(it[1])), default=None)


def _chosen_moves(copies: Copies, chosen: dict[int, tuple[int, _Version]]) -> Iterator[OldMove]:
    def of(source: int) -> Iterator[OldMove]:
        lasts = {number: version.last for number, (its, version) in chosen.items() if its == source}
        return (move for move in _moves(copies, source) if move[0] <= lasts.get(move[1], 0))

    return heapq.merge(*map(of, {source for source, _ in chosen.values()}))


# Marks and decisions


def _marks(copies: Copies, db: sqlite3.Connection) -> dict[int, set[str]]:
    """By move. Format 1 has only its notes to go by, and they are what tells a late die from a fix."""
    found, noted = defaultdict[int, set[str]](set), defaultdict[int, set[str]](set)
    for copy in copies:
        for _, move, mark in readable_rows(copy, "marks", "rowid, move, mark"):
            found[move].add(mark)
    roll = "SELECT max(id) FROM moves WHERE sitting = ? AND id <= ? AND text GLOB 'roll *'"
    query = f"SELECT sitting, move, kind, text GLOB '{_LATE_DIE}*' FROM notes WHERE kind IN {entries.BY_HAND}"
    for sitting, move, kind, late in db.execute(query).fetchall():
        for copy in copies:
            with unless_spoilt():
                noted[copy.execute(roll, (sitting, move)).fetchone()[0]].update(() if late else (kind,))
                break
    for move, kinds in noted.items():
        found[move] = found[move] - {entries.FIXED} | kinds
    return found


def _decisions(copies: Copies) -> list[Any]:
    """In order, each as the last move and sitting before it, its date, and its action with any arguments."""
    found = {}
    for copy in copies:
        for number, *row, crc in readable_rows(copy, "decisions", "id, move, sitting, at, action, crc"):
            if crc == crc32(" ".join(map(str, row)).encode()):
                found[number] = (*row[:3], json.loads(row[3]))
    if schema.version(copies[0]) == 1:  # it shows a reset of the records only by the feats that it lacks
        query = "SELECT coalesce((SELECT min(move) - 1 FROM feats), (SELECT max(id) FROM moves), 0)"
        with unless_spoilt():
            (reset_at,) = copies[0].execute(query).fetchone()
            return [(reset_at, 0, 0, [entries.RESET])] if reset_at else []
    return [found[number] for number in sorted(found)]


# Putting it all in one order


def _in_order(
    moves: Iterator[OldMove],
    sittings: dict[int, tuple[int, str | None]],
    chosen: dict[int, tuple[int, _Version]],
    decisions: list[Any],
    marks: dict[int, set[str]],
) -> Iterator[LogEntry]:
    """A move still has its old id here, and so has the move that a strike points to."""
    unopened, waiting, steps = deque(chosen), deque(decisions), defaultdict[int, int](int)
    played_at = None  # None if the next play begins a night

    def finished(number: int, at: int) -> Iterator[LogEntry]:
        if (why := sittings[number][1]) and steps[number] == chosen[number][1].length:
            yield LogEntry(0, number, 0, entries.FINISH, why, at=at)

    def opened(last: float) -> Iterator[LogEntry]:
        while unopened and unopened[0] <= last:
            number = unopened.popleft()
            yield LogEntry(0, number, 0, entries.OPEN, chosen[number][1].opening, at=sittings[number][0])
            yield from finished(number, sittings[number][0])

    def decided(before: float) -> Iterator[LogEntry]:
        nonlocal played_at
        while waiting and waiting[0][0] < before:
            _, sitting, at, (kind, *arguments) = waiting.popleft()
            if kind == "start night":
                kind, played_at = entries.END_NIGHT, None
            yield from opened(sitting)
            yield LogEntry(
                kind=kind, text=json.dumps(arguments, ensure_ascii=False) if arguments else "", at=at
            )

    for row, number, text, _, at in moves:
        yield from decided(row)
        yield from opened(number)
        its_marks = marks.get(row, set())
        if text != entries.END:
            paused = played_at is not None and abs(at - played_at) >= PAUSE and "same night" not in its_marks
            if played_at is None or paused or "new night" in its_marks:
                yield LogEntry(kind=entries.NIGHT, text=entries.NEW, at=at)
            played_at = at
        steps[number] += 1
        by_hand = " ".join(mark for mark in entries.BY_HAND if mark in its_marks)
        yield LogEntry(row, number, steps[number], entries.MOVE, text, by_hand, at)
        yield from finished(number, at)
    yield from decided(inf)
    yield from opened(inf)


def _numbered(drafts: Iterator[LogEntry], new_ids: dict[int, int | None]) -> Iterator[LogEntry]:
    """Gives each its new id, and fills in `new_ids`."""
    for number, entry in enumerate(drafts, 1):
        if entry.id in new_ids:
            new_ids[entry.id] = number
        if entry.kind == entries.STRIKE:
            move, kind = json.loads(entry.text)
            entry = entry._replace(text=json.dumps([new_ids[move], kind]))
        yield LogEntry(number, *entry[1:])
