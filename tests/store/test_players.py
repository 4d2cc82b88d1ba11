"""The operator renames, merges and erases players."""

import os
import shutil
from contextlib import suppress
from random import Random

import pytest

from kiosk.rules import Refused, Sitting
from kiosk.store import Damaged, Store, StoredNote, StoreError, read_log, staging
from kiosk.store.unsaved import UnsavedPlay
from tests.rules.playing import NAMES, any_rules, evening, start
from tests.store.damage import full, misspell
from tests.store.logging_moves import house_records, log
from tests.store.shell import contents, run
from tests.store.test_league import FIRST_WINS, game


@pytest.fixture
def store(folder):
    with Store(folder) as store:
        yield store


def holding(folder, name):
    """The files that have the name in them, in any letter case that the tests use."""
    spellings = [each.encode() for each in (name, name.upper(), name.lower())]
    return [path for path, content in contents(folder).items() if any(each in content for each in spellings)]


def tabs(log):
    return [list(log.replay(stored).sitting.state.tabs.values()) for stored in log.sittings()]


def test_a_renamed_player_keeps_figures_and_records_and_frees_the_old_name(store):
    game(store, "Dav Bo")
    store.remember("lineup", {"names": ["Dav", "Bo"]})
    store.rename_player("dav", " Dave ")
    assert (house_records(store)[1], store.league.companies()) == (("Dave", 10), [("Dave", "Bo")])
    assert store.recall("lineup") is None
    game(store, "Dav Dave")
    assert store.league.standings()[:2] == (("Dav", 1, 1, 5), ("Dave", 2, 1, 0))


def test_merging_adds_up_two_players_even_of_one_sitting(store):
    game(store, "David Bo")
    game(store, "Dave David")
    store.rename_player("David", "Dave")
    assert store.league.standings() == (("Dave", 3, 2, 5), ("Bo", 1, 0, -5))
    assert store.league.companies() == [("Dave",), ("Dave", "Bo")]


def test_a_player_who_is_unknown_or_at_the_table_is_refused(store):
    game(store, "Cy Di")
    store.begin(start("ship"))
    log(store, "join Cy; undo")
    for name, because in (("Ed", "nobody called Ed"), ("ann", "Ann is in the game"), ("Cy", "settle up")):
        for change in (store.erase_player, lambda old: store.rename_player(old, "New")):
            with pytest.raises(Refused, match=because):
                change(name)
    for name, because in ((" ", "empty"), ("former player 2", "kept for erased")):
        with pytest.raises(Refused, match=because):
            store.rename_player("Di", name)


def test_nobody_is_erased_while_moves_wait_for_the_disk(store):
    store.begin(sitting := start("ship"))
    UnsavedPlay(store).add_moves(sitting, [sitting.play("end")], ())
    with pytest.raises(Refused, match="not saved yet"):
        store.erase_player("Ann")


def test_an_erased_name_is_in_no_file_and_everybody_else_is_as_they_were(store, folder):
    store.begin(start("airships", "Priyanka Bo Cy", target=100))
    log(store, 'bet PRIYANKA Bo Cy 30 2 3; join "Priyanka Rao"', *["skip"] * 210, "leave priyanka")
    store.note(
        StoredNote("question", "Did Priyanka stand? Priyanka Rao", {"asked": "Priyanka?", "dice": [1]})
    )
    log(store, "end; pay Priyanka Bo 1; rename Priyanka PRIYANKA; rename 'Priyanka Rao' Rao")
    store.finish()
    store.begin(start("ship", "Prianka Bo"))
    log(store, FIRST_WINS, "rename Prianka Priya")
    store.finish()
    store.rename_player("Priya", "Priyanka")
    store.remember("lineup", ["Priya", "Bo"])
    store.backup()
    store.backup()
    (folder / "replaced-1").mkdir()
    for copy in ("log.damaged-1.db", "replaced-1/log.db"):
        (folder / copy).write_bytes((folder / "log.backup.db").read_bytes())
    others, before = [line for line in store.league.standings() if line.player != "Priyanka"], tabs(store)
    store.erase_player("priyanka")
    assert (list(store.league.standings()), tabs(store)) == (others, before)
    assert store.notes() == []
    assert "former player 1, bo" in run("export", "--list", "--data", folder).stdout.lower()
    store.erase_player("Rao")
    store.backup()
    assert holding(folder, "Priya") == holding(folder, "Prianka") == []
    with read_log(folder) as again:
        assert (again.notices, tabs(again)) == ([], before)


@pytest.mark.parametrize("seed", range(4))
def test_any_sitting_replays_to_the_same_chips_without_any_player(seed):
    random = Random(seed)
    with Store(None) as store:
        for house in (False, True):
            players = random.sample(NAMES, 4)
            sitting = Sitting.start("airships", players, any_rules(random), players[0] if house else None)
            store.begin(sitting)
            store.append(list(evening(sitting, random, 400)))
            store.finish()
        before, left = tabs(store), store.league.players()
        while left:
            store.erase_player(left.pop(random.randrange(len(left))).player)
            assert (tabs(store), store.league.players()) == (before, left)
        assert house_records(store) == (None, None, None)


def test_erasing_a_namesake_leaves_an_earlier_renaming_in_force(store):
    game(store, "Dav Bo")
    store.rename_player("Dav", "Dave")
    game(store, "Dav Bo")
    store.erase_player("Dav")
    assert store.league.standings() == (("Dave", 1, 1, 5), ("Bo", 2, 0, -10))


def test_a_player_who_holds_no_place_can_still_be_erased(store, folder):
    store.begin(Sitting.start("ship", ["Priyanka", "House"], house_seat="House"))
    store.finish()
    store.erase_player("Priyanka")
    store.close()
    assert holding(folder, "Priyanka") == []


def test_a_memo_is_kept_and_follows_a_renaming_and_an_erasure(store, folder):
    store.add_memo("cup", ["Dav", "Priyanka"], {"winner": 0})
    store.add_memo("other", [], {})
    store.rename_player("dav", "Dave")
    store.erase_player("Priyanka")
    store.close()
    with read_log(folder) as again:
        assert [memo[:2] for memo in again.league.memos("cup")] == [
            (("Dave", "Former player 1"), {"winner": 0})
        ]
    assert holding(folder, "Priyanka") == []


def test_an_erasure_that_was_cut_short_is_finished_at_the_next_start(store, folder, tmp_path):
    game(store, "Priyanka Bo")
    store.backup()
    store.erase_player("Priyanka")
    killed = shutil.copytree(folder, tmp_path / "killed")
    assert "log.backup.db" in holding(killed, "Priyanka")
    with Store(killed):
        assert holding(killed, "Priyanka") == []


def test_a_restore_that_was_cut_short_keeps_no_erased_name(store, folder):
    game(store, "Priyanka Bo")
    store.copy_to(staging.prepare(folder) / "log.db")
    store.erase_player("Priyanka")
    store.close()
    assert holding(folder, "Priyanka") == []


@pytest.fixture
def too_large_to_check(store, folder, monkeypatch):
    """A closed log with two backups, and a sitting that they lack."""
    monkeypatch.setattr("kiosk.store.recovery.CHECK_AT_START_BYTES", 0)
    monkeypatch.setattr("kiosk.store.writer.RECENT", 2)
    store.begin(start("ship", "Cy Di"))
    log(store, "roll 6 5 4 2 2; stand; roll 6 5 4 3 3; next; end")
    store.finish()
    game(store, "Priyanka Bo")
    store.backup()
    store.backup()
    game(store, "Ed Bo")
    store.close()
    return folder


@pytest.mark.parametrize(
    ("right", "wrong"), [(b"6 5 4 2 2", b"6 5 4 2 3"), (b'"Priyanka", "Bo"', b'"Priyanka", "Bp"')]
)
def test_erasing_from_a_log_with_a_changed_bit_loses_no_move(too_large_to_check, right, wrong):
    folder = too_large_to_check
    with read_log(folder) as sound:
        before = tabs(sound), sound.audit()["moves"]
    misspell(folder / "log.db", right, wrong)
    with Store(folder) as store, suppress(Damaged):
        store.erase_player("Priyanka")
        store.backup()
    with Store(folder) as store:
        assert (tabs(store), store.audit()["moves"]) == before
        assert "lost" not in " ".join(store.notices)
        assert holding(folder, "Priyanka") == []


def test_no_backup_is_deleted_while_there_is_no_room_for_a_new_one(store, folder, monkeypatch):
    game(store, "Priyanka Bo")
    store.backup()
    store.erase_player("Priyanka")
    with monkeypatch.context() as patched, pytest.raises(StoreError, match="full"):  # noqa: PT012
        patched.setattr(os, "fsync", full)
        store.backup()
    assert (folder / "log.backup.db").exists()
    store.backup()
    assert holding(folder, "Priyanka") == []
