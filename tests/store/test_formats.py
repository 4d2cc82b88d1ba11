"""Every released format of the log and of exports still opens, and migrating loses nothing."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from kiosk.core.journal import Journal
from kiosk.core.upkeep import QUIET, SUMMARISED_IN_A_STEP
from kiosk.league import BEST_TRIP
from kiosk.rules import Refused, Sitting
from kiosk.store import Store, read_log, writer
from kiosk.store.script import read_header
from tests.rules.playing import start
from tests.store.damage import misspell, run_sql, spoil_table
from tests.store.logging_moves import forget_the_league, house_records, log
from tests.store.shell import ROOT, contents, run

SAMPLES = Path(__file__).parent / "samples"
TWO_NIGHTS = [("Jo", 2, 2, 10), ("Dave", 1, 1, 5), ("Priya", 0, 0, 0), ("Zoë", 3, 0, -15)]
OLD_LOGS = ["log-1.db", "log-1-two-nights.db", "log-2.db", "log-2-a-season.db"]

# Dies at the nth step that changes a file, or the nth statement, as in a power cut.
CUT = """
import os, sqlite3, sys
from itertools import count
from pathlib import Path
from kiosk.store import Store

def cutting(usual):
    def step(*arguments, **options):
        if next(steps) == nth:
            os._exit(0)
        return usual(*arguments, **options)
    return step

def traced(*arguments, connect=sqlite3.connect, **options):
    db = connect(*arguments, **options)
    db.set_trace_callback(cutting(len))
    return db

for folder in map(Path, sys.argv[1:]):
    (kind, nth), steps = folder.name.split("-"), count()
    nth = int(nth)
    if not os.fork():
        if kind == "statement":
            sqlite3.connect = traced
        else:
            for name in ("rename", "replace", "unlink", "fsync"):
                setattr(os, name, cutting(getattr(os, name)))
        Store(folder)
        (folder / "not cut").touch()
        os._exit(0)
    os.wait()
"""


def sample(name, folder):
    folder.mkdir(parents=True, exist_ok=True)
    return shutil.copy(SAMPLES / name, folder / "log.db")


def old_contents(path):
    """The sittings with their moves, and the notes and pictures, of a log of format 1 or 2."""
    with closing(sqlite3.connect(f"{Path(path).as_uri()}?immutable=1", uri=True)) as db:
        moves = "SELECT text, at FROM moves WHERE sitting = ? ORDER BY id"
        sittings = db.execute("SELECT id, opening, at, ended FROM sittings ORDER BY recent DESC").fetchall()
        notes = (
            "SELECT notes.id, kind, notes.text, moves.text, jpeg FROM notes"
            " LEFT JOIN moves ON moves.id = move LEFT JOIN pictures ON note = notes.id ORDER BY notes.id DESC"
        )
        return [(*it, db.execute(moves, it[:1]).fetchall()) for it in sittings], db.execute(notes).fetchall()


def new_contents(log):
    sittings = [
        (it.number, it.opening, it.first.at, it.ended, [(move.text, move.at) for move in log.moves(it)])
        for it in log.sittings()
    ]
    return sittings, [(it.id, it.kind, it.text, it.move, log.picture(it.id)) for it in log.notes(1000)]


def standings(folder, *flags):
    done = run("standings", "--data", folder, "--json", *flags)
    assert (done.returncode, done.stderr) == (0, "")
    return [tuple(json.loads(line).values()) for line in done.stdout.splitlines()]


@pytest.mark.parametrize("name", OLD_LOGS)
def test_upgrading_keeps_every_sitting_move_note_and_picture_and_the_old_file(folder, name):
    sample(name, folder)
    with Store(folder) as store:
        assert (new_contents(store), store.notices) == (old_contents(SAMPLES / name), [])
    assert (folder / "log.before-upgrade-1.db").read_bytes() == (SAMPLES / name).read_bytes()


def test_old_sittings_come_into_the_league(folder):
    sample("log-1-two-nights.db", folder)
    with Store(folder) as store:
        assert (list(store.league.standings()), store.notices) == (TWO_NIGHTS, [])
        assert [(night.games, night.players) for night in store.league.nights()] == [(1, 2), (2, 2)]
        # Jo's first 100 came before a reset and her second was typed. Zoë's 55 was fixed.
        assert [[(it.player, it.value) for it in top] for top in store.league.overview().top_tens] == [
            [("Dave", 100), ("Zoë", 50)],
            [("Dave", 10)],
        ]
        assert house_records(store)[2] == ("Dave", 1)


def test_the_commands_read_an_old_log_and_leave_it_as_it_is(folder):
    sample("log-1-two-nights.db", folder)
    before = contents(folder)
    assert standings(folder) == TWO_NIGHTS
    assert "roll X X X V b3  # fixed\nstand\n" in run("export", "--data", folder).stdout
    assert "roll X X X X star  # typed\n" in run("export", "--data", folder, "--sitting", 1).stdout
    assert run("export", "--data", folder, "--list").stdout.endswith("ZOË, Dave, Priya\n")
    assert contents(folder) == before


def test_an_erased_name_leaves_the_log_from_before_the_upgrade_too(folder):
    sample("log-1-two-nights.db", folder)
    with Store(folder) as store:
        store.erase_player("Dave")
    assert [name for name, content in contents(folder).items() if b"Dave" in content] == []


@pytest.mark.skipif(sys.platform == "win32", reason="it forks")
def test_a_power_cut_at_any_point_of_an_upgrade_loses_nothing(tmp_path):
    cuts = [*(f"file-{nth}" for nth in range(40)), *(f"statement-{nth}" for nth in range(0, 400, 13))]
    folders = [tmp_path / cut for cut in cuts]
    for folder in folders:
        sample("log-2-a-season.db", folder)
        shutil.copy(SAMPLES / "log-1-two-nights.db", folder / "log.backup.db")
    subprocess.run([sys.executable, "-c", CUT, *folders], cwd=ROOT, check=True)
    for folder in folders:
        for opened in (read_log, Store):
            with opened(folder) as log:
                assert (new_contents(log), log.notices) == (old_contents(SAMPLES / "log-2-a-season.db"), [])
    assert [(tmp_path / cut / "not cut").exists() for cut in ("file-5", "file-39")] == [False, True]


def test_a_changed_byte_in_a_finished_sitting_from_format_1_is_put_right(folder):
    sample("log-1-two-nights.db", folder)
    Store(folder).close()
    misspell(folder / "log.db", b"roll X X X X star", b"roll X X X V star")
    assert "The log is damaged" in run("standings", "--data", folder).stderr
    with Store(folder) as store:
        assert "was damaged" in store.notices[0]
        store.backup()
        assert new_contents(store) == old_contents(SAMPLES / "log-1-two-nights.db")
    assert [b"X X X V star" in path.read_bytes() for path in folder.glob("log.*backup.db")] == [False] * 2


OLD_DAMAGE = {
    "a move with no checksum": lambda path: misspell(path, b"roll X X X X star", b"roll X X X V star"),
    "a move with a checksum": lambda path: misspell(path, b"6 5 4 3 3", b"6 5 4 3 2"),
    "its moves": lambda path: spoil_table(path, "moves"),
    "its sittings": lambda path: spoil_table(path, "sittings"),
    "its pictures": lambda path: spoil_table(path, "pictures"),
    "its header": lambda path: path.write_bytes(bytes(100) + path.read_bytes()[100:]),
    "a move gone that had no checksum": lambda path: run_sql(
        path, "DROP TRIGGER moves_stay", "DELETE FROM moves WHERE id = 1"
    ),
    "a sitting's last move": lambda path: run_sql(
        path, "DROP TRIGGER moves_stay", "DELETE FROM moves WHERE id = (SELECT max(id) FROM moves)"
    ),
}


@pytest.mark.parametrize("damage", OLD_DAMAGE)
def test_an_old_log_that_is_damaged_is_made_good_from_its_old_backups(folder, damage):
    sample("log-2-a-season.db", folder)
    for backup in ("log.backup.db", "log.older-backup.db"):
        shutil.copy(folder / "log.db", folder / backup)
    OLD_DAMAGE[damage](folder / "log.db")
    with Store(folder) as store:
        assert "was damaged" in store.notices[0]
        assert new_contents(store) == old_contents(SAMPLES / "log-2-a-season.db")


def test_an_old_logs_later_moves_are_rescued_with_their_marks(folder):
    sample("log-2-a-season.db", folder)
    shutil.copy(SAMPLES / "log-1-two-nights.db", folder / "log.backup.db")
    before = standings(folder), standings(folder, "--records")
    spoil_table(folder / "log.db", "pictures")
    Store(folder).close()
    assert (standings(folder), standings(folder, "--records")) == before


def test_the_league_of_format_2_keeps_its_nights_seasons_renamings_and_struck_records(folder):
    """The answers are the last release's, but for the record that a late die had been denied."""
    sample("log-2-a-season.db", folder)
    answers = json.loads((SAMPLES / "log-2-a-season.json").read_text(encoding="utf-8"))
    for flags, lines in answers.items():
        assert [list(line) for line in standings(folder, *flags.split())] == lines, flags
    with Store(folder) as store:
        assert [(it.player, it.value) for it in store.league.top_ten(BEST_TRIP)] == [
            ("Flo", 1050),
            ("Zoë", 50),
            ("Edward", 30),
        ]


def test_a_long_log_is_counted_a_little_at_a_time_and_play_goes_on(folder, monkeypatch):
    with Store(folder) as store:
        sitting = start("ship")
        store.begin(sitting)
        deal = ["roll 6 5 4 6 6", "stand", "roll 6 5 4 1 1", "next"]
        store.append([sitting := sitting.play(move) for move in deal * 300])
        store.finish()
        store.begin(sitting := start("ship", "Cy Di"))
    forget_the_league(folder / "log.db")
    monkeypatch.setattr(writer, "SUMMARISED_AT_OPENING", 100)
    played, really_play = [], Sitting.play
    with closing(Journal(folder)) as journal:
        journal.resume()
        journal.append([sitting := sitting.play(move) for move in deal[:3]], [])
        with pytest.raises(Refused, match="still being counted"):
            journal.store.erase_player("Ann")
        monkeypatch.setattr(
            Sitting, "play", lambda self, move: played.append(move) or really_play(self, move)
        )
        for tick in range(12):
            journal.tick(QUIET * tick)
            assert len(played) <= SUMMARISED_IN_A_STEP + 10
            played.clear()
        assert journal.store.league.standings()[:2] == (("Ann", 300, 150, 0), ("Bo", 300, 150, 0))


def test_the_second_log_format_opens(folder):
    sample("log-2.db", folder)
    with Store(folder) as store:
        league = store.league.overview()
        assert league.all_standings == (("Zoë", 2, 1, 0), ("Ann", 1, 0, -5))  # less a deal against the house
        assert (league.season.number, [line.player for line in league.season_standings]) == (1, [])
        assert store.resume().state.house_seat == "House"
        assert log(store, "next").state.deal == 2
        assert store.notices == []


def test_the_third_log_format_opens(folder):
    sample("log-3.db", folder)
    with Store(folder) as store:
        assert new_contents(store) == old_contents(SAMPLES / "log-2-a-season.db")
        assert [memo[:2] for memo in store.league.memos("cup")] == [(("Flo",), {"won": True})]
        assert (house_records(store)[0], store.notices) == (("Flo", 1050), [])
    assert not list(folder.glob("log.before-upgrade*"))


def test_the_second_export_format_comes_back_out_as_it_went_in(folder):
    text = (SAMPLES / "sitting-2.txt").read_text(encoding="utf-8")
    assert run("referee", "--data", folder, moves=text.splitlines()).returncode == 0
    header, *moves = run("export", "--data", folder).stdout.splitlines()
    assert [read_header(header), *moves] == [read_header(text.splitlines()[0]), *text.splitlines()[1:]]
    with read_log(folder) as stored:
        stored.catch_up()
        assert house_records(stored) == (("Zoë", 30), None, ("Ann", 1))
