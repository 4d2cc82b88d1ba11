import json
import os
import shutil
from pathlib import Path
from random import Random

import pytest

from kiosk.rules import Refused, Sitting
from kiosk.rules.moves import Next, Undo
from kiosk.rules.sitting import UNDO_DEPTH
from kiosk.store import Store, StoredNote, StoreError, notes
from kiosk.store.replay import CHECKPOINT_EVERY, between_deals, from_between_deals
from tests.rules.playing import BANK_30, BANK_100, BUST, evening, play, start
from tests.store.damage import pragma, run_sql
from tests.store.logging_moves import house_records, log, logged, pictured, resumed

FIRST = start("airships", target=100)


def test_commits_are_durable(store):
    assert pragma(store, "journal_mode") == ("wal",)
    assert pragma(store, "synchronous") == (2,)


def test_an_evening_resumes_where_it_was_with_its_undos(store, folder):
    steps = list(evening(FIRST, Random(5), 1200))
    for end in range(100, len(steps) + 1, 100):
        store.append(steps[end - 100 : end])
        sitting = logged(folder)
        assert sitting.state == steps[end - 1].state
        past = steps[end - 1].past
        assert sitting.past[-len(past) :] == past


@pytest.mark.parametrize("house", [None, "Bo"])
def test_a_checkpoint_holds_all_that_one_deal_hands_on_to_the_next(house):
    first = Sitting.start("airships", ["Ann", "Bo", "Cy"], FIRST.state.rules, house)
    dealt = [step for step in evening(first, Random(6), 3000) if isinstance(step.move, Next)]
    for step in dealt:
        stored = json.loads(json.dumps(between_deals(step.past[-1].before)))
        assert from_between_deals(stored).play(step.move).state == step.state
    assert len(dealt) > 20


def test_a_move_costs_one_commit_and_is_not_played_again(store, monkeypatch):
    steps, statements = list(evening(FIRST, Random(8), 500)), []
    monkeypatch.delattr(Sitting, "play")
    for sync in ("fsync", "fdatasync"):
        monkeypatch.delattr(os, sync)
    store._db.set_trace_callback(statements.append)
    for step in steps:
        store.append(step, [StoredNote("throw")])
        store.league.overview()
    assert statements.count("COMMIT") == len(steps)


def test_resuming_replays_only_the_end_of_a_long_sitting(store, monkeypatch):
    sitting = FIRST
    store.append([sitting := sitting.play(move) for move in f"{BANK_100}; next".split(";") * 500])
    played = []
    really_play = Sitting.play
    monkeypatch.setattr(Sitting, "play", lambda self, move: played.append(move) or really_play(self, move))
    store.resume()
    assert UNDO_DEPTH <= len(played) < UNDO_DEPTH + CHECKPOINT_EVERY + 5


def test_the_store_can_undo_to_the_first_move():
    with Store(None) as store:
        store.begin(FIRST)
        states = [FIRST.state] + [log(store, "skip").state for _ in range(3 * UNDO_DEPTH)]
        assert [store.play(Undo()).state for _ in states[1:]] == states[-2::-1]
        with pytest.raises(Refused, match="nothing to undo"):
            store.play(Undo())


def test_a_settled_sitting_is_not_resumed(store, folder):
    log(store, "end")
    store.finish()
    with pytest.raises(StoreError, match="no sitting is in play"):
        log(store, "next")
    store.close()
    assert resumed(folder) == (None, "")


def test_a_gap_in_the_moves_is_refused_and_nothing_is_stored(store):
    with pytest.raises(StoreError, match="does not follow"):
        store.append([FIRST.play("skip"), play(FIRST, BANK_30)])
    assert store.audit()["moves"] == 0
    with pytest.raises(StoreError, match="just started"):
        store.begin(FIRST.play("skip"))


def test_a_program_that_takes_no_lock_still_cannot_share_a_sitting(store, folder):
    run_sql(folder / "log.db", "INSERT INTO log VALUES (2, 1, 1, 'move', 'skip', '', 0, 0)")
    with pytest.raises(StoreError, match="cannot be used"):
        log(store, BUST)


def test_house_records_follow_play_and_undo(store):
    assert house_records(store) == (None, None, None)
    log(store, BANK_30, BUST, "next; skip; skip", BANK_30, BUST, "next", BANK_100)
    assert house_records(store) == (("Bo", 100), ("Ann", 20), ("Ann", 2))
    log(store, *["undo"] * 4)
    assert house_records(store) == (("Ann", 30), ("Ann", 10), ("Ann", 1))
    assert store.audit() == {"sittings": 1, "games": 1, "moves": 16, "throws": 5, "undos": 4}


def test_records_start_again_after_a_reset(store):
    log(store, BANK_100)
    store.reset_records()
    log(store, "undo; undo", BUST, BANK_30)
    assert house_records(store) == (("Bo", 30), ("Bo", 10), ("Bo", 1))


def test_notes_are_committed_with_their_move(store, folder):
    note = StoredNote("throw", "Ann'); DROP TABLE notes; --", {"faces": ["X"]}, b"jpeg")
    store.append(FIRST.play(BUST), [note])
    store.remember("dice", [1, 2])
    store.note(StoredNote("question", "Did Ann stand?"))
    store.close()
    with Store(folder) as again:
        question, throw = again.notes()
        assert (question.move, question.has_picture) == (None, False)
        assert throw[1:5] == ("throw", note.text, note.detail, BUST)
        assert again.picture(throw.id) == b"jpeg"
        assert pictured(again) == again.notes(kind="throw") == [throw]
        assert (again.recall("dice"), again.recall("crashes", 0)) == ([1, 2], 0)


def test_this_deals_notes_end_with_the_deal(store):
    store.note(StoredNote("fixed"))
    assert len(store.notes(since=(1, 1))) == 1
    log(store, "end; next")
    assert store.notes(since=(1, 2)) == []


def test_notes_and_pictures_are_capped_but_still_counted(store, monkeypatch):
    monkeypatch.setattr(notes, "MAX_NOTES", 5)
    monkeypatch.setattr(notes, "MAX_PICTURES", 2)
    numbers = [store.note(StoredNote("throw", picture=b"jpeg")) for _ in range(8)]
    store.note(StoredNote("throw", detail={"long": "x" * 9000}, picture=bytes(notes.MAX_PICTURE_BYTES + 1)))
    assert [number for number in numbers if store.picture(number)] == numbers[-2:]
    assert [(note.detail, note.has_picture) for note in store.notes(1)] == [({}, False)]
    assert (len(store.notes()), store.audit()["notes.throw"]) == (5, 9)


def test_the_first_log_format_still_opens(folder):
    folder.mkdir()
    shutil.copy(Path(__file__).parent / "samples/log-1.db", folder / "log.db")
    with Store(folder) as store:
        assert store.resume().state.tabs == {"Ann": -5, "Bo": -9, "Zoë M": 14}
        assert house_records(store)[0] == ("Zoë M", 100)
        assert log(store, "next").state.pot == 6
        assert store.notices == []
    assert resumed(folder)[0].state.pot == 6


def test_the_first_progress_format_still_reads(folder):
    folder.mkdir()
    shutil.copy(Path(__file__).parent / "samples/progress-1", folder / "log.progress")
    said = resumed(folder)[1]
    assert ("40 moves were lost" in said, "3 moves were played unsaved" in said) == (True, True)
    assert resumed(folder)[1] == ""
