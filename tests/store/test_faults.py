import os
import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest

from kiosk.store import Damaged, Store, StoredNote, StoreError, entries, recovery
from tests.rules.playing import BANK_30, BUST, play, start
from tests.store.damage import full, misspell, overwrite, pragma, run_sql, spoil_table
from tests.store.logging_moves import Clock, log, logged, resumed
from tests.store.shell import contents

FIRST = start("airships", target=100)
BACKED_UP = play(FIRST, BANK_30).state
PLAYED = play(FIRST, BANK_30, "join Cy").state


@pytest.fixture
def log_file(store, folder):
    """A closed log with one more move than its backup."""
    log(store, BANK_30)
    store.backup()
    log(store, "join Cy")
    store.close()
    return folder / "log.db"


DAMAGE = {
    "emptied": lambda path: path.write_bytes(b""),
    "one byte": lambda path: path.write_bytes(b"S"),
    "overwritten": lambda path: path.write_bytes(Random(1).randbytes(9000)),
    "cut short": lambda path: os.truncate(path, 4096),
    "a page lost": lambda path: spoil_table(path, "log"),
    "a move changed": lambda path: misspell(path, b"join Cy", b"join Di"),
}
# After these, the move that was made since the backup can still be read and proved.
DAMAGE_ELSEWHERE = {
    "a page of pictures lost": lambda path: spoil_table(path, "pictures"),
    "an index lost": lambda path: spoil_table(path, "log_by_sitting"),
    "its end cut off": lambda path: os.truncate(path, 10_000),
    "an earlier move changed": lambda path: misspell(path, b"X X V V", b"X X X V"),
    "the opening spoilt": lambda path: run_sql(path, "UPDATE log SET text = '[]' WHERE kind = 'open'"),
    "an earlier move gone": lambda path: run_sql(path, "DELETE FROM log WHERE step = 1"),
    "a mark added": lambda path: run_sql(path, "UPDATE log SET marks = 'typed' WHERE step = 1"),
    "a date changed": lambda path: run_sql(path, "UPDATE log SET at = 1 WHERE step = 1"),
    "a table lost": lambda path: run_sql(path, "DROP TABLE summaries"),
    "a column misspelt": lambda path: path.write_bytes(path.read_bytes().replace(b"detail", b"detaXl")),
    "another program's": lambda path: run_sql(path, "PRAGMA application_id = 7"),
}


@pytest.mark.parametrize("damage", DAMAGE | DAMAGE_ELSEWHERE)
def test_a_damaged_log_is_set_aside_and_the_backup_restored(log_file, folder, damage):
    state, news = (BACKED_UP, " 1 move was lost.") if damage in DAMAGE else (PLAYED, "")
    for number in (1, 2):
        (DAMAGE | DAMAGE_ELSEWHERE)[damage](log_file)
        spoilt = log_file.read_bytes()
        assert logged(folder).state == state
        with Store(folder) as store:
            assert store.resume().state == state
            notices = " ".join(store.notices)
            if damage in DAMAGE:
                log(store, "join Cy")
        assert notices.endswith(
            f"kept as log.damaged-{number}.db. It was rebuilt from all that could be read.{news}"
        )
        assert (folder / f"log.damaged-{number}.db").read_bytes() == spoilt
    assert resumed(folder)[1] == ""


def test_a_rescue_takes_all_that_can_be_read_on_both_sides_of_a_lost_page(folder):
    deals = ["roll 6 5 4 6 6", "stand", "roll 6 5 4 1 1", "next"] * 250
    with Store(folder) as store:
        for number in range(12):
            store.begin(sitting := start("ship", f"Ann P{number}"))
            store.append([sitting := sitting.play(move) for move in deals])
    page = (folder / "log.db").read_bytes().index(b'"P1"]') // 4096
    overwrite(folder / "log.db", page * 4096, b"\xaa" * 4096)
    with Store(folder) as store:
        lengths = {stored.number: stored.last.step for stored in store.sittings()}
        lost = 12_000 - sum(lengths.values())
        assert f"{lost:,} moves were lost." in store.notices
    assert [lengths[number] for number in range(3, 13)] == [1000] * 10
    assert 900 < lengths[1] <= 1000


def test_another_tables_log_is_never_mixed_with_this_ones_backups(log_file, folder, tmp_path):
    ours = (folder / "log.backup.db").read_bytes()
    with Clock().store(tmp_path / "other") as other:
        other.begin(start("ship", "Cy Di"))
    shutil.copy(tmp_path / "other/log.db", log_file)
    assert resumed(folder)[0].state == start("ship", "Cy Di").state
    assert ours in contents(folder).values()


def test_a_spoilt_summary_is_worked_out_afresh_without_a_word(log_file, folder):
    with Store(folder) as store:
        standings = store.league.standings()
    run_sql(log_file, "UPDATE summaries SET summary = replace(summary, 'Ann', 'Anx')")
    with Store(folder) as store:
        assert (store.league.standings(), store.notices) == (standings, [])


def test_a_repair_that_does_not_fit_on_the_disk_moves_nothing(log_file, folder, monkeypatch):
    spoil_table(log_file, "pictures")
    before = contents(folder)
    with monkeypatch.context() as patched, pytest.raises(StoreError, match="disk is full"):  # noqa: PT012
        patched.setattr(os, "fsync", full)
        Store(folder)
    assert contents(folder) == before
    assert resumed(folder)[0].state == PLAYED


@pytest.mark.parametrize("name", ["log.db", "log.db-wal"])
def test_a_log_that_is_deleted_in_play_loses_no_move(store, folder, name):
    log(store, BANK_30)
    (folder / name).unlink()
    log(store, "join Cy")
    assert logged(folder).state == PLAYED


def test_a_missing_log_is_restored(log_file, folder):
    log_file.unlink()
    assert resumed(folder)[0].state == BACKED_UP


def test_a_damaged_backup_gives_way_to_the_older_one(log_file, folder):
    with Store(folder) as store:
        store.backup()
    DAMAGE["overwritten"](log_file)
    spoil_table(folder / "log.backup.db", "log")
    assert resumed(folder)[0].state == BACKED_UP
    assert len(list(folder.glob("log.damaged-*.db"))) == 2


def test_with_no_backup_a_new_log_is_started(folder):
    folder.mkdir()
    DAMAGE["overwritten"](folder / "log.db")
    sitting, notices = resumed(folder)
    assert (sitting, "Later moves may have been lost" in notices) == (None, True)


def test_damage_in_a_log_too_large_to_check_at_start_is_met_on_resuming(log_file, folder, monkeypatch):
    monkeypatch.setattr(recovery, "CHECK_AT_START_BYTES", 0)
    misspell(log_file, b"X X V V", b"X X X V")
    assert resumed(folder)[0].state == PLAYED


def test_a_damaged_log_never_replaces_a_good_backup(log_file, folder, monkeypatch):
    monkeypatch.setattr(recovery, "CHECK_AT_START_BYTES", 0)
    spoil_table(log_file, "pictures")
    before = (folder / "log.backup.db").read_bytes()
    with Store(folder) as store, pytest.raises(Damaged):
        store.backup()
    assert (folder / "log.backup.db").read_bytes() == before
    assert resumed(folder)[0].state == PLAYED
    assert not list(folder.glob(".*"))


def test_a_newer_log_is_refused_and_left_alone(log_file, folder):
    run_sql(log_file, "PRAGMA user_version = 4")
    before = log_file.read_bytes()
    with pytest.raises(StoreError, match="newer dice-kiosk"):
        Store(folder)
    assert log_file.read_bytes() == before


@pytest.mark.parametrize(
    "entry", [entries.LogEntry(9, 1, 4, text="stand"), entries.LogEntry(9, 2, kind=entries.OPEN, text="[]")]
)
def test_a_sitting_that_cannot_be_replayed_is_set_aside_once(log_file, folder, entry):
    with closing(sqlite3.connect(log_file)) as db, db:
        entries.add(db, [entry])
    sitting, notices = resumed(folder)
    assert (sitting, "could not be resumed" in notices) == (None, True)
    assert resumed(folder) == (None, "")


def test_a_sitting_that_keeps_crashing_can_be_set_aside_with_its_moves(log_file, folder):
    with Store(folder) as store:
        store.set_aside()
        assert store.resume() is None
        assert list(store.moves(store.find(1)))[-1].text == "join Cy"


@pytest.mark.parametrize(
    ("fault", "mend", "words"),
    [
        ("max_page_count = 1", "max_page_count = 9999", "disk is full"),
        ("query_only = ON", "query_only = OFF", "read-only"),
    ],
)
def test_a_full_or_read_only_disk_stores_nothing_until_it_is_mended(store, folder, fault, mend, words):
    move = (FIRST.play(BUST), [StoredNote("throw", picture=bytes(100_000))])
    pragma(store, fault)
    with pytest.raises(StoreError, match=words):
        store.append(*move)
    assert logged(folder).state == FIRST.state
    pragma(store, mend)
    store.append(*move)
    assert logged(folder).state.out == ("Ann",)


def test_a_backup_that_fills_the_disk_keeps_the_last_one(log_file, folder, monkeypatch):
    before = (folder / "log.backup.db").read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    with Store(folder) as store, pytest.raises(StoreError, match="disk is full"):
        store.backup()
    assert (folder / "log.backup.db").read_bytes() == before


def test_a_file_is_not_a_data_folder(folder):
    folder.touch()
    with pytest.raises(StoreError, match="is not a folder"):
        Store(folder)
