"""A disk that fills or locks, and files that are damaged."""

import sqlite3
from contextlib import closing

import pytest

from kiosk.core.journal import Journal
from kiosk.core.throw_pictures import ThrowPictures
from kiosk.rules import Sitting
from kiosk.settings import open_settings
from kiosk.simulation.kiosk_rig import KioskRig, plan_for
from kiosk.store import StoreError, notes, read_log, writer
from kiosk.table.log import Note
from tests.app.pub import KEEP, STAND
from tests.store import logging_moves
from tests.store.damage import misspell, pragma
from tests.store.logging_moves import pictured

DEAL = ("roll 6 5 4 6 6", "stand", "roll 6 5 4 1 1", "next")

FAULTS = pytest.mark.parametrize(
    ("fault", "words"), [(sqlite3.SQLITE_FULL, "disk is full"), (sqlite3.SQLITE_READONLY, "read-only")]
)


def logged(folder):
    sitting = logging_moves.logged(folder)
    return sitting and sitting.state


@FAULTS
def test_a_throw_waits_for_the_disk_and_then_counts(disk, pub, folder, fault, words):
    disk.fault = fault
    pub.roll("6 5 4 1 2")
    pub.wait(6)
    assert "The game cannot be saved" in pub.says
    assert words in pub.says
    assert (pub.moves, pub.lamps) == ([], [KEEP])
    disk.fault = None
    pub.wait(6)
    assert (len(pub.moves), pub.state.stand_score) == (1, 3)
    assert "saved" not in pub.says
    assert logged(folder) == pub.state


@FAULTS
def test_players_may_go_on_unsaved_and_the_log_catches_up(disk, pub, folder, fault, words):
    disk.fault = fault
    pub.roll("6 5 4 1 2")
    pub.press(KEEP, STAND)
    assert pub.state.scores["Ann"] == 3
    assert "Moves are not being saved" in pub.says
    assert words in pub.says
    disk.fault = None
    pub.now += 30
    pub.wait(0.2)
    assert "saved" not in pub.says
    assert logged(folder) == pub.state


def test_a_press_that_could_not_be_saved_is_made_again(disk, pub):
    pub.roll("6 5 4 1 2")
    disk.fault = sqlite3.SQLITE_FULL
    pub.press(STAND)
    disk.fault = None
    pub.wait(6)
    assert (pub.state.player, pub.kiosk.view().banners) == ("Ann", ())
    pub.press(STAND)
    assert pub.state.player == "Bo"


def test_a_nearly_full_disk_keeps_the_move_and_drops_the_picture(pub, folder):
    store = pub.kiosk.journal.store
    pragma(store, "max_page_count = 1")
    pub.roll("6 5 4 1 2")
    assert (logged(folder).stand_score, pictured(store)) == (3, [])


@pytest.mark.parametrize("extra", ["note", "memory"])
def test_a_move_is_not_refused_because_something_else_did_not_fit(disk, folder, extra):
    with closing(Journal(folder)) as journal:
        journal.begin(Sitting.start("ship", ("Ann", "Bo")))
        disk.fault = sqlite3.SQLITE_FULL
        journal.note(Note("ignored", "6 6")) if extra == "note" else journal.remember("cup", True)
        disk.fault = None
        play(journal, 1)
        assert logged(folder) == journal.sitting.state


def test_a_nearly_full_disk_keeps_a_note_and_drops_its_picture(folder):
    with closing(Journal(folder)) as journal:
        pragma(journal.store, "max_page_count = 1")
        journal.note(Note("ignored", "6 6", picture=journal.pictures.add(bytes(100_000))))
        assert [(note.text, note.has_picture) for note in journal.store.notes()] == [("6 6", False)]


def test_an_installed_kiosk_starts_on_a_read_only_disk_and_resumes_when_it_can(pub, switch_on, monkeypatch):
    pub.roll("6 5 4 1 2")
    before = pub.state

    def read_only(*_, **__):
        raise OSError(30, "Read-only file system")

    with monkeypatch.context() as broken:
        broken.setattr("kiosk.store.recovery.repair", read_only)
        with pytest.raises(StoreError, match="read-only"):
            switch_on()
        pub = switch_on(installed=True)
        assert "read-only" in pub.says
    pub.now += 30
    pub.wait(0.2)
    assert pub.state == before


def test_a_corrupt_log_is_set_aside_and_its_backup_resumed(pub, folder, switch_on):
    pub.roll("6 5 4 1 2")
    before = pub.state
    pub.close()
    (folder / "log.db").write_bytes(b"rubbish" * 999)
    pub = switch_on(installed=True)
    assert "It was rebuilt" in pub.says
    assert pub.state == before
    assert (folder / "log.damaged-1.db").read_bytes() == b"rubbish" * 999


def test_a_loss_stays_on_the_screen_until_somebody_has_played(pub, folder, switch_on):
    pub.roll("6 5 4 1 2")
    pub.press(STAND)
    pub.close()
    (folder / "log.db").write_bytes(b"rubbish" * 999)
    pub = switch_on(installed=True)
    pub.now += 600
    pub.wait(0.2)
    assert "1 move was lost" in pub.says
    assert "1 move was lost" in pub.kiosk.services.vitals().last_fault
    pub.kiosk.journal.begin(Sitting.start("ship", ("Ann", "Bo")))
    play(pub.kiosk.journal, 5)
    pub.wait(0.2)
    assert "lost" not in pub.says


def play(journal, moves):
    for number in range(moves):
        journal.append([journal.sitting.play(DEAL[number % len(DEAL)])], ())
        journal.tick(number)


@pytest.mark.parametrize("moves", [0, 8, 452])
def test_a_log_that_is_damaged_in_play_loses_no_move(disk, folder, moves):
    with closing(Journal(folder)) as journal:
        journal.begin(Sitting.start("ship", ("Ann", "Bo")))
        play(journal, moves)
        store = journal.store
        pragma(store, "wal_checkpoint(TRUNCATE)")
        (folder / "log.db").write_bytes(b"rubbish" * 999)
        pragma(store, "shrink_memory")
        play(journal, 3)
        assert "lost" not in " ".join(journal.store.notices)
        assert (journal.trouble, journal.rewinds) == (None, 0)
        assert logged(folder) == journal.sitting.state
    assert (folder / "log.damaged-1.db").exists()
    (folder / "log.db").unlink()
    with read_log(folder) as backup:
        assert backup.audit()["moves"] >= moves


def test_a_table_whose_moves_are_lost_for_good_goes_back_to_what_the_log_has(switch_on, folder, monkeypatch):
    monkeypatch.setattr(writer, "RECENT", 1)
    pub = switch_on(game="ship", players=("Ann", "Bo"))
    pub.roll("6 5 4 1 2")
    backed_up, journal = pub.state, pub.kiosk.journal
    pub.press(STAND)
    pub.roll("6 3 3 1 2")
    pragma(journal.store, "wal_checkpoint(TRUNCATE)")
    (folder / "log.db").unlink()
    journal.note(Note("ignored", "6 6"))
    pub.wait(0.2)
    assert "2 moves were lost" in pub.says
    assert pub.state == backed_up == logged(folder)


def test_damage_that_the_operator_meets_is_repaired_with_no_move_made(folder, monkeypatch):
    monkeypatch.setattr("kiosk.store.recovery.CHECK_AT_START_BYTES", 0)
    monkeypatch.setattr(writer, "RECENT", 1)
    with closing(Journal(folder)) as journal:
        journal.begin(Sitting.start("ship", ("Ann", "Bo")))
        journal.append([journal.sitting.play("join Priya")], ())
        play(journal, 3)
        journal.finish("settled")
    misspell(folder / "log.db", b"join Priya", b"join Prixa")
    with closing(Journal(folder)) as journal:
        with pytest.raises(StoreError, match="checksum"):
            journal.store.erase_player("Priya")
        journal.tick(0)
        journal.store.erase_player("Priya")
        assert ("was damaged" in journal.news, "lost" in journal.news) == (True, False)


def test_a_corrupt_profile_is_set_aside_and_its_backup_reads_the_dice(folder, switch_on):
    (folder / "profile").write_bytes(b"{")
    pub = switch_on(installed=True, game="ship")
    pub.roll("6 5 4 1 2")
    assert "Its last backup is in use" in pub.says
    assert (pub.state.stand_score, (folder / "profile.bad-1").read_bytes()) == (3, b"{")


def test_corrupt_settings_are_set_aside_and_the_last_good_ones_run(folder, switch_on):
    path = folder / "settings.toml"
    open_settings(path, installed=True).change("ante", 2)
    path.write_bytes(b"\0\0\0[")
    pub = switch_on(installed=True, settings=open_settings(path, installed=True), game="ship")
    assert "The last good settings are in use" in pub.says
    assert (pub.state.pot, (folder / "settings.toml.bad-1").read_bytes()) == (4, b"\0\0\0[")


def test_pictures_and_notes_are_capped(pub, monkeypatch):
    monkeypatch.setattr(notes, "MAX_PICTURES", 3)
    monkeypatch.setattr(notes, "MAX_NOTES", 5)
    added = []
    monkeypatch.setattr(
        ThrowPictures, "add", lambda *given, add=ThrowPictures.add: added.append(add(*given)) or added[-1]
    )
    for _ in range(5):
        pub.roll("6 3 3 1 2")
        pub.kiosk.start("ship", ("Ann", "Bo"))
    pub.roll("6 3 3 1 2")
    journal = pub.kiosk.journal
    assert (len(pictured(journal.store)), len(journal.store.notes())) == (3, 5)
    assert [key for key in added if journal.pictures.jpeg(key)] == added[-1:]


def test_a_fault_that_comes_and_goes_does_not_fill_the_log(pub):
    for _ in range(50):
        pub.kiosk.camera_fault("The camera has stopped.")
        pub.kiosk.camera_fault("")
    assert len(pub.kiosk.journal.store.notes(kind="fault")) == 1


def test_a_second_kiosk_cannot_use_the_same_data(pub, folder):
    with pytest.raises(StoreError, match="another kiosk"):
        KioskRig(plan_for(folder))
