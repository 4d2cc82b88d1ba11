"""Any mix of play, faults, damage, kills, upgrades, erasures and restores leaves the log as it was shown.

Or else it says what was lost.
"""

import errno
import os
import re
import shutil
import sqlite3
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from random import Random
from unittest.mock import patch

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from kiosk.core.journal import Journal
from kiosk.rules import Refused, Roll, Sitting, parse_move
from kiosk.rules.events import Won
from kiosk.rules.moves import Undo
from kiosk.settings import SettingsFile
from kiosk.store import Damaged, Opening, StoreError, read_log, recovery, writer
from kiosk.table.log import Note
from tests.rules.playing import any_move, start
from tests.store.damage import overwrite
from tests.store.plain_replay import PlainReplay, by_key
from tests.store.shell import contents, run
from tests.store.test_formats import sample

SEEDS = st.integers(0, 2**32)
FILES = [
    "log.db",
    "log.db",
    "log.db-wal",
    "log.db-wal",
    "log.backup.db",
    "log.older-backup.db",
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
        stored.opening: Shown(
            stored.opening, [f"{it.text} # {it.marks}" for it in log.moves(stored)], bool(stored.ended)
        )
        for stored in log.sittings()
    }


def standings(sittings):
    plain = PlainReplay()
    for shown in sittings:
        plain.begin(Opening.from_json(shown.opening).start())
        for move in shown.moves:
            plain.play(parse_move(move))
        if shown.ended:
            plain.finish()
    return plain.standings()


def wins(shown):
    sitting, won = Opening.from_json(shown.opening).start(), []
    for move in shown.moves:
        sitting = sitting.play(move)
        won = (
            won[:-1] if move.startswith("undo") else [*won, any(isinstance(it, Won) for it in sitting.events)]
        )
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
        self.journal = None

    @initialize(upgraded=st.booleans())
    def install(self, upgraded):
        """With a PIN, and perhaps a log from release 0.1.0, some of whose sittings had no checksum."""
        SettingsFile(self.folder / "settings.toml", installed=True).change("pin", "4821")
        if upgraded:
            sample("log-1-two-nights.db", self.folder)
        self.journal = Journal(self.folder)
        self.journal.store.give_way()
        self.shown = read(self.journal.store)

    def teardown(self):
        if self.journal:
            self.journal.close()
        shutil.rmtree(self.folder, ignore_errors=True)

    @rule(seed=SEEDS, batches=st.integers(1, 12))
    def play(self, seed, batches):
        luck, journal = Random(seed), self.journal
        with suppress(StoreError):
            if not journal.sitting:
                journal.begin(
                    start(luck.choice(["ship", "airships"]), f"Ann P{next(self.names)}z", target=40)
                )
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
        kind = luck.choice(["throw", "throw", "typed", "fixed", "late"])
        self.journal.append(steps[1:], [Note(kind, "", picture=picture)])
        mark = kind if kind in ("typed", "fixed") and isinstance(steps[-1].move, Roll) else ""
        self.shown[self.opening].moves += [
            f"{step.move} # {mark * (step is steps[-1])}" for step in steps[1:]
        ]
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
        used = [
            found.start() for found in re.finditer(rb"roll|stand|players|night|settled", path.read_bytes())
        ]
        if kind < 0.4 and used:  # most of a small log is blank
            overwrite(
                path, luck.choice(used) + luck.randrange(-4, 12), luck.choice([b"1", luck.randbytes(4)])
            )
        elif kind < 0.8:
            overwrite(path, offset, luck.randbytes(luck.choice([4, 4096])))
        else:
            os.truncate(path, offset) if kind < 0.9 else path.unlink()

    @property
    def all_is_well(self):
        return not (self.disk.fault or self.journal.trouble or self.unsaved or self.damaged)

    @rule(seed=SEEDS, spoil=st.booleans())
    def erase_a_player(self, seed, spoil):
        """Perhaps from a log that has a changed byte and is too large to check at a start."""
        luck, store = Random(seed), self.journal.store
        names = [line.player for line in store.league.players() if re.fullmatch(r"P[0-9]+z", line.player)]
        if not (self.all_is_well and names) or self.journal.sitting:
            return
        name, before = luck.choice(names), [len(it.moves) for it in self.shown.values()]
        store.backup()
        self.journal.close()
        rolls = [found.start() for found in re.finditer(rb"roll ", (self.folder / "log.db").read_bytes())]
        if spoil and rolls:
            overwrite(self.folder / "log.db", luck.choice(rolls), b"s")
        with patch.object(recovery, "CHECK_AT_START_BYTES", 0), patch.object(writer, "RECENT", 1):
            self.journal = Journal(self.folder)
            with suppress(Damaged, Refused):
                self.journal.store.erase_player(name)
            self.journal.close()
        self.journal = Journal(self.folder)
        assert not LOSS.search(self.journal.news)
        self.journal.store.notices.clear()
        self.shown = read(self.journal.store)
        assert sorted(len(it.moves) for it in self.shown.values()) == sorted(before)
        if not self.journal.store.league.figures(name):
            assert not any(name.encode() in content for content in contents(self.folder).values())

    @rule(seed=SEEDS, killed=st.booleans())
    def start_on_a_full_disk(self, seed, killed):
        if not self.all_is_well:
            return
        unseen = self.journal.sitting and (self.shown[self.opening], self.journal.sitting.state.over)
        self.journal.close()
        with patch("kiosk.store.files.connect_to_write", side_effect=OSError(errno.ENOSPC, "No space")):
            self.journal = Journal(self.folder)
        self.journal.unsaved = True
        self.play(seed, 4)
        if killed:
            self.restart(killed, [])
            return
        if unseen:
            unseen[0].ended = True
            unseen[0].moves += [] if unseen[1] else ["end # "]
        self.disk_works_and_time_passes()

    @rule()
    def settings_go_missing(self):
        (self.folder / "settings.toml").unlink()
        assert SettingsFile(self.folder / "settings.toml", installed=True).settings.pin == "4821"

    @rule()
    def move_to_a_new_card(self):
        if self.all_is_well:
            backup, new = self.folder / "table.zip", next(self.folders)
            assert run("backup", "--data", self.folder, "--out", backup).returncode == 0
            assert run("restore", backup, "--data", new).returncode == 0
            self.journal.close()
            shutil.rmtree(self.folder)
            self.folder = new
            SettingsFile(new / "settings.toml", installed=True)
            self.journal = Journal(new)
            self.restart(False, [])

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
        assert journal.store.audit()["games"] == sum(map(wins, logged.values()))
        assert by_key(journal.store.league.standings()) == standings(logged.values())
        journal.store.notices.clear()
        self.shown, self.unsaved = logged, False
        if journal.sitting:
            self.opening = next(journal.store.sittings()).opening
            replayed = Opening.from_json(self.opening).start()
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
