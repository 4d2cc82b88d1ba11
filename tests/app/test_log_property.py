"""Any mix of play, disk faults, damage, kills and restarts leaves the log as shown, or says what was lost."""

import os
import re
import shutil
import sqlite3
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from random import Random

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from kiosk.core.journal import Journal
from kiosk.rules import Sitting, parse_move
from kiosk.rules.events import Won
from kiosk.rules.moves import Undo
from kiosk.store import Opening, StoreError, read_log
from kiosk.table.log import Note
from tests.rules.playing import any_move, start
from tests.store.damage import overwrite
from tests.store.plain_replay import PlainReplay, by_key

SEEDS = st.integers(0, 2**32)
FILES = [
    "log.db",
    "log.db",
    "log.db-wal",
    "log.db-wal",
    "log.backup.db",
    "log.older-backup.db",
    "log.progress",
]
LOSS = re.compile(r"lost|not stored")
COUNT = re.compile(r"([0-9]+) moves? (?:was|were) (?:lost|played unsaved)")


@dataclass
class Shown:
    """One sitting, as its players saw it."""

    opening: str
    moves: list = field(default_factory=list)
    ended: bool = False


def read(log):
    """Each sitting by its opening, which here is never used twice."""
    return {
        stored.opening: Shown(stored.opening, [move.text for move in log.moves(stored)], bool(stored.ended))
        for stored in log.sittings()
    }


def standings(sittings):
    plain = PlainReplay()
    for shown in sittings:
        plain.begin(Opening.from_json(shown.opening).start())
        for move in shown.moves:
            plain.play(parse_move(move))
    return plain.standings()


def wins(shown):
    sitting, won = Opening.from_json(shown.opening).start(), []
    for move in shown.moves:
        sitting = sitting.play(move)
        won = won[:-1] if move == "undo" else [*won, any(isinstance(it, Won) for it in sitting.events)]
    return sum(won)


class Evening(RuleBasedStateMachine):
    def __init__(self, disk, folders):
        super().__init__()
        disk.fault = None
        self.disk, self.folders, self.folder = disk, folders, next(folders)
        self.shown = {}
        self.names, self.clock = count(), count(0, 700)
        self.damaged = False
        self.unsaved = False  # whether play has been shown that the log may not have
        self.journal = Journal(self.folder)

    def teardown(self):
        self.journal.close()
        shutil.rmtree(self.folder)

    @rule(seed=SEEDS, batches=st.integers(1, 12))
    def play(self, seed, batches):
        luck, journal = Random(seed), self.journal
        with suppress(StoreError):
            if not journal.sitting:
                journal.begin(start(luck.choice(["ship", "airships"]), f"Ann P{next(self.names)}", target=40))
                self.opening = Opening.of(journal.sitting.state).to_json()
                self.shown[self.opening] = Shown(self.opening)
                self.unsaved |= bool(journal.trouble)
            for _ in range(batches):
                self.make_moves(luck)

    def make_moves(self, luck):
        """One move, or a fixed die: undos and a move, together."""
        steps = [self.journal.sitting]
        for _ in range(min(luck.choice([0, 0, 0, 1, 2]), len(steps[0].past))):
            steps.append(steps[-1].play(Undo()))
        steps.append(steps[-1].play(any_move(steps[-1], luck)))
        picture = self.journal.pictures.add(luck.randbytes(5000))
        self.journal.append(steps[1:], [Note("throw", "", picture=picture)])
        self.shown[self.opening].moves += [str(step.move) for step in steps[1:]]
        self.unsaved |= bool(self.journal.trouble)

    @rule()
    def settle_up(self):
        if self.journal.sitting:
            with suppress(StoreError):
                self.journal.finish("settled")
                self.shown[self.opening].ended = True
                self.unsaved |= bool(self.journal.trouble)

    @rule(fault=st.sampled_from([sqlite3.SQLITE_FULL, sqlite3.SQLITE_READONLY]), play_on=st.booleans())
    def disk_fails(self, fault, play_on):
        self.disk.fault = fault
        self.journal.unsaved |= play_on

    @rule(seed=SEEDS, settle=st.booleans(), mend=st.booleans())
    def play_unsaved(self, seed, settle, mend):
        """The other rules seldom fall in this order by chance."""
        self.disk_fails(sqlite3.SQLITE_FULL, play_on=True)
        self.play(seed, 5)
        if settle:
            self.settle_up()
            self.play(seed, 2)
        if mend:
            self.disk_works_and_time_passes()

    @rule()
    def disk_works_and_time_passes(self):
        self.disk.fault = None
        for _ in range(2):  # the first may only start a backup, or hear how one ended
            self.journal.tick(next(self.clock))

    @rule(name=st.sampled_from(FILES), seed=SEEDS)
    def damage(self, name, seed):
        luck, path = Random(seed), self.folder / name
        if not path.exists() or not path.stat().st_size:
            return
        self.damaged, offset, kind = True, luck.randrange(path.stat().st_size), luck.random()
        used = [found.start() for found in re.finditer(rb"roll|stand|players|checksum", path.read_bytes())]
        if kind < 0.4 and used:  # most of a small log is blank
            overwrite(
                path, luck.choice(used) + luck.randrange(-4, 12), luck.choice([b"1", luck.randbytes(4)])
            )
        elif kind < 0.8:
            overwrite(path, offset, luck.randbytes(luck.choice([4, 4096])))
        elif name != "log.progress":  # without it and the newest moves, a folder is just an older one
            os.truncate(path, offset) if kind < 0.9 else path.unlink()

    @rule(killed=st.booleans(), damage=st.lists(st.tuples(st.sampled_from(FILES), SEEDS), max_size=2))
    def restart(self, killed, damage):
        old = self.folder
        if killed:
            self.folder = shutil.copytree(old, next(self.folders))
        self.journal.close()
        if killed:
            shutil.rmtree(old)
        else:
            self.hear_the_notices()
        for name, seed in damage:
            self.damage(name, seed)
        self.disk.fault = None
        self.journal = journal = Journal(self.folder)
        journal.resume()
        assert not journal.trouble
        logged = read(journal.store)
        self.check(logged, " ".join(journal.store.notices))
        assert journal.store.audit()["games"] == sum(map(wins, logged.values())) or self.damaged
        assert by_key(journal.store.standings()) == standings(logged.values())
        journal.store.notices.clear()
        self.shown, self.unsaved = logged, False
        if journal.sitting:
            self.opening = journal.began_as().to_json()
            replayed = journal.began_as().start()
            for move in logged[self.opening].moves:
                replayed = Sitting.play(replayed, move)
            assert journal.sitting.state == replayed.state

    def hear_the_notices(self):
        """What the running kiosk has said is lost is no longer expected of the log."""
        notices = self.journal.store.notices
        if LOSS.search(" ".join(notices)):
            assert self.damaged
            with read_log(self.folder) as log:
                self.shown = read(log)
            if self.journal.adrift:
                self.journal.finish("settled")  # as the banner asks
        notices.clear()

    @invariant()
    def a_reader_sees_what_was_shown_or_is_told(self):
        self.hear_the_notices()
        if not self.journal.trouble:
            self.unsaved = False
        with read_log(self.folder) as log:
            self.check(read(log), " ".join(log.notices))

    def check(self, logged, said):
        for key, sitting in logged.items():
            assert sitting.moves == self.shown[key].moves[: len(sitting.moves)]
        missing = sum(len(it.moves) for it in self.shown.values()) - sum(
            len(it.moves) for it in logged.values()
        )
        if not self.damaged and not self.unsaved:
            assert (logged, said) == (self.shown, "")
        if "may have been lost" not in said:
            assert sum(map(int, COUNT.findall(said))) == missing, said
        if logged != self.shown and not self.unsaved:
            assert LOSS.search(said)


def test_the_log_equals_what_was_shown_or_says_what_was_lost(disk, tmp_path):
    folders = (tmp_path / str(number) for number in count())
    run_state_machine_as_test(
        lambda: Evening(disk, folders), settings=settings(max_examples=25, stateful_step_count=25)
    )
