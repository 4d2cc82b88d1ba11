"""Moves that are played while the disk is out reach the log once, in order, when it is back."""

import errno
import shutil
import sqlite3
from contextlib import closing

import pytest

from kiosk.core.journal import Journal
from kiosk.rules import Sitting
from kiosk.store import StoreError
from kiosk.table.log import Note
from tests.store.shell import SHIP, assert_refused, exported, run

DEAL = ["roll 6 5 4 6 6", "stand", "roll 6 5 4 1 1", "next"]
CORRECTIONS = {
    "an undo": ["undo"],
    "a fixed die": ["undo", "undo", "roll 6 5 4 1 2"],
}


@pytest.fixture
def journal(disk, tmp_path):
    with closing(Journal(tmp_path)) as journal:
        journal.begin(Sitting.start("ship", ("Ann", "Bo")))
        yield journal


def play(journal, *moves, notes=()):
    sitting = journal.sitting
    journal.append([sitting := sitting.play(move) for move in moves], notes)


def go_on_unsaved(journal, disk):
    disk.fault, journal.unsaved = sqlite3.SQLITE_FULL, True


def mend(journal, disk):
    disk.fault = None
    journal.tick(1000)
    assert journal.trouble is None


@pytest.mark.parametrize("deals", [4, 60])
@pytest.mark.parametrize("correction", CORRECTIONS)
def test_a_correction_made_unsaved_is_appended(journal, disk, tmp_path, deals, correction):
    play(journal, *DEAL * deals)
    go_on_unsaved(journal, disk)
    play(journal, *CORRECTIONS[correction], notes=[Note("fixed", "by hand")])
    mend(journal, disk)
    audit, wins = journal.store.audit(), journal.store.league.overview().most_wins.wins
    assert (audit["sittings"], audit["games"], wins) == (1, deals, deals / 2)
    marked = [f"{move}  # fixed" if "roll" in move else move for move in CORRECTIONS[correction]]
    assert exported(tmp_path) == (DEAL * deals + marked, "")
    assert journal.history.listed(journal.sitting) == ["by hand"]
    assert journal.store.resume().state == journal.sitting.state


def test_whole_sittings_that_were_played_unsaved_are_kept(journal, disk, tmp_path):
    go_on_unsaved(journal, disk)
    for players in (("Cy", "Di"), ("Ed", "Flo")):
        play(journal, *DEAL * 70)
        journal.finish("settled")
        journal.begin(Sitting.start("ship", players))
    mend(journal, disk)
    play(journal, *DEAL)
    logged = [(each.ended, len(list(journal.store.moves(each)))) for each in journal.store.sittings()]
    assert logged == [(None, 4), ("settled", 280), ("settled", 280)]


def test_a_referee_cannot_take_over_a_running_kiosk(journal, tmp_path):
    assert_refused(run(*SHIP, "--data", tmp_path, "--rule", "ante=1", moves=["skip"]), "is using")
    assert journal.store.audit()["sittings"] == 1


def test_the_next_start_says_how_many_unsaved_moves_it_lacks(journal, disk, tmp_path):
    play(journal, *DEAL)
    go_on_unsaved(journal, disk)
    play(journal, *DEAL[:3])
    journal.close()
    disk.fault = None
    for notices in (["3 moves were played unsaved, and not stored."], []):
        with closing(Journal(tmp_path)) as again:
            assert again.store.notices == notices


def test_a_clean_stop_tries_the_disk_once_more(journal, disk, tmp_path):
    go_on_unsaved(journal, disk)
    play(journal, *DEAL)
    disk.fault = None
    journal.close()
    assert exported(tmp_path) == (DEAL, "")


@pytest.mark.parametrize("refused", [["skip"], ["undo", "undo", "roll 6 5 4 1 2"]])
def test_a_refused_move_that_reached_the_disk_after_all_is_taken_back(journal, disk, monkeypatch, refused):
    play(journal, *DEAL)
    shown, leave = journal.sitting.state, disk.__exit__

    def failing_after_the_commit(db, *error):
        leave(db, *error)
        raise sqlite3.OperationalError("disk I/O error")

    with monkeypatch.context() as patched:
        patched.setattr(disk, "__exit__", failing_after_the_commit)
        with pytest.raises(StoreError, match="I/O error"):
            play(journal, *refused)
    mend(journal, disk)
    assert (journal.rewinds, journal.store.resume().state) == (0, shown)
    assert journal.store.audit()["games"] == 1


def test_a_disk_that_stays_full_is_not_read_through_at_every_try(journal, disk, monkeypatch):
    checks = []
    monkeypatch.setattr("kiosk.store.files.verify", checks.append)
    go_on_unsaved(journal, disk)
    play(journal, *DEAL)
    for now in (0, 40, 80):
        journal.tick(now)
    assert len(checks) <= 1


@pytest.fixture
def started_on_a_full_disk(journal, disk, tmp_path, monkeypatch):
    """Ann and Bo have a deal in the log, which cannot be opened. Cy and Di have played one unsaved."""

    def no_room(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    play(journal, *DEAL)
    journal.close()
    with monkeypatch.context() as patched:
        patched.setattr("kiosk.store.recovery.repair", no_room)
        again = Journal(tmp_path)
    with closing(again):
        again.resume()
        again.unsaved = True
        again.begin(Sitting.start("ship", ("Cy", "Di")))
        play(again, *DEAL[:3])
        yield again


def test_a_kill_after_starting_on_a_full_disk_is_announced(
    started_on_a_full_disk, tmp_path, tmp_path_factory
):
    killed = shutil.copytree(tmp_path, tmp_path_factory.mktemp("killed"), dirs_exist_ok=True)
    with closing(Journal(killed)) as again:
        assert again.news == "3 moves were played unsaved, and not stored."


def test_a_disk_that_recovers_voids_the_deal_that_nobody_saw(started_on_a_full_disk, disk):
    mend(started_on_a_full_disk, disk)
    store = started_on_a_full_disk.store
    assert [line.chips for line in store.league.standings()] == [5, 5, -5, -5]
    assert store.replay(store.find(1)).sitting.state.pot == 0
    assert [unpaid.tabs for unpaid in store.league.unpaid()] == [(("Ann", 5), ("Bo", -5))]
