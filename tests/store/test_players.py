"""The operator renames, merges and erases players."""

from random import Random

import pytest

from kiosk.rules import Refused, Sitting
from kiosk.store import Damaged, Store, StoredNote, StoreError, files, read_log
from tests.rules.playing import NAMES, any_rules, evening, start
from tests.store.damage import misspell, run_sql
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
    return [list(log.replay(stored).state.tabs.values()) for stored in log.sittings()]


def test_a_renamed_player_keeps_figures_and_records_and_frees_the_old_name(store):
    game(store, "Dav Bo")
    store.remember("lineup", {"names": ["Dav", "Bo"]})
    store.rename_player("dav", " Dave ")
    assert (house_records(store)[1], store.companies()) == (("Dave", 10), [("Dave", "Bo")])
    assert store.recall("lineup") is None
    game(store, "Dav Dave")
    assert store.standings()[:2] == (("Dav", 1, 1, 5), ("Dave", 2, 1, 0))


def test_merging_adds_up_two_players_even_of_one_sitting(store):
    game(store, "David Bo")
    game(store, "Dave David")
    store.rename_player("David", "Dave")
    assert store.standings() == (("Dave", 3, 2, 5), ("Bo", 1, 0, -5))
    assert store.companies() == [("Dave",), ("Dave", "Bo")]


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
    store.append_unsaved([sitting.play("end")])
    store.finish_unsaved("settled")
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
    others, before = [line for line in store.standings() if line.player != "Priyanka"], tabs(store)
    store.erase_player("priyanka")
    assert (list(store.standings()), tabs(store)) == (others, before)
    assert store.notes(1)[0][2:4] == ("Did Former player 1 stand? Priyanka Rao", {"dice": [1]})
    assert "former player 1, bo" in run("export", "--list", "--data", folder).stdout.lower()
    store.erase_player("Rao")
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
        before, left = tabs(store), list(store.standings())
        while left:
            store.erase_player(left.pop(random.randrange(len(left))).player)
            assert (tabs(store), list(store.standings())) == (before, left)
        assert house_records(store) == (None, None, None)


def test_an_erasure_that_was_cut_short_is_finished_at_the_next_start(store, folder, monkeypatch):
    game(store, "Priyanka Bo")
    store.backup()

    def power_cut(folder):
        raise OSError

    with monkeypatch.context() as patched, pytest.raises(StoreError):  # noqa: PT012
        patched.setattr(files, "delete_copies", power_cut)
        store.erase_player("Priyanka")
    store.close()
    assert "log.backup.db" in holding(folder, "Priyanka")
    Store(folder).close()
    assert holding(folder, "Priyanka") == []


def test_erasing_never_vouches_for_a_damaged_move(store, folder, monkeypatch):
    game(store)
    store.backup()
    store.close()
    misspell(folder / "log.db", b"6 5 4 1 1", b"6 5 4 1 2")
    monkeypatch.setattr("kiosk.store.recovery.CHECK_AT_START_BYTES", 0)
    with Store(folder) as again, pytest.raises(Damaged):
        again.erase_player("Ann")
    assert (folder / "log.backup.db").exists()


def test_the_moves_cannot_be_changed_after_an_erasure(store, folder):
    game(store)
    store.erase_player("Ann")
    with pytest.raises(Exception, match="only added"):
        run_sql(folder / "log.db", "UPDATE moves SET text = 'skip'")
