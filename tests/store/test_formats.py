"""Every released format of the log and of exports still opens, and migrating loses nothing."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from kiosk.core.journal import COUNTING_PAUSE, Journal
from kiosk.league import BEST_TRIP
from kiosk.rules import Refused, Sitting
from kiosk.store import Store, checkpoints, checksums, league_writer, read_log
from kiosk.store.files import LEAGUE_CACHE
from kiosk.store.league import cache
from kiosk.store.script import read_header
from tests.rules.playing import play, start
from tests.store.damage import run_sql, spoil_table
from tests.store.logging_moves import forget_the_league, house_records, log
from tests.store.shell import ROOT, contents, run

SAMPLES = Path(__file__).parent / "samples"
TWO_NIGHTS = [("Jo", 2, 2, 10), ("Dave", 1, 1, 5), ("Priya", 0, 0, 0), ("Zoë", 3, 0, -15)]
KEPT_TABLES = ("sittings", "moves", "notes", "pictures", "counts", "memory")

# Dies at the nth statement that the store runs, as in a power cut.
CUT = """
import os, sqlite3, sys
from pathlib import Path
from kiosk.store import Store

connect, statements = sqlite3.connect, []

def cut(statement):
    statements.append(statement)
    if len(statements) == nth:
        os._exit(0)

def traced(name, *others, **options):
    db = connect(name, *others, **options)
    if name.endswith("log.db?"):
        db.set_trace_callback(cut)
    return db

sqlite3.connect = traced
for folder in map(Path, sys.argv[1:]):
    nth = int(folder.name)
    if not os.fork():
        Store(folder)
        os._exit(0)
    os.wait()
"""


def sample(name, folder):
    folder.mkdir(parents=True, exist_ok=True)
    return shutil.copy(SAMPLES / name, folder / "log.db")


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        (version,) = db.execute("PRAGMA user_version").fetchone()
        return version, [db.execute(f"SELECT * FROM {table}").fetchall() for table in KEPT_TABLES]


def standings(folder, *flags):
    done = run("standings", "--data", folder, "--json", *flags)
    assert (done.returncode, done.stderr) == (0, "")
    return [tuple(json.loads(line).values()) for line in done.stdout.splitlines()]


def test_migrating_keeps_every_row_and_brings_old_sittings_into_the_league(folder):
    version, before = dump(sample("log-1-two-nights.db", folder))
    with Store(folder) as store:
        assert (list(store.standings()), store.notices) == (TWO_NIGHTS, [])
        assert [(night.games, night.players) for night in store.nights()] == [(1, 2), (2, 2)]
        # Jo's first 100 came before a reset and her second was typed. Zoë's 55 was fixed.
        assert [[(it.player, it.value) for it in top] for top in store.league().top_tens] == [
            [("Dave", 100), ("Zoë", 50)],
            [("Dave", 10)],
        ]
        assert house_records(store)[2] == ("Dave", 1)
    assert (version, dump(folder / "log.db")) == (1, (2, before))


def test_the_commands_read_an_old_log_and_leave_it_as_it_is(folder):
    sample("log-1-two-nights.db", folder)
    before = contents(folder)
    assert standings(folder) == TWO_NIGHTS
    assert "roll X X X V b3  # fixed\nstand\n" in run("export", "--data", folder).stdout
    assert "roll X X X X star  # typed\n" in run("export", "--data", folder, "--sitting", 1).stdout
    assert run("export", "--data", folder, "--list").stdout.endswith("ZOË, Dave, Priya\n")
    assert contents(folder) == before


@pytest.fixture
def counted_once(folder, monkeypatch):
    """An old log that counts as long, and that `standings` has been run on."""
    monkeypatch.setattr(cache, "WORTH_KEEPING", 10)
    sample("log-1-two-nights.db", folder)
    assert "earlier moves first" in run("standings", "--data", folder).stderr
    return folder


def test_a_long_old_log_is_counted_only_once_and_stays_as_it_is(counted_once, monkeypatch):
    monkeypatch.delattr(Sitting, "play")
    assert standings(counted_once) == TWO_NIGHTS
    assert [line[2:4] for line in standings(counted_once, "--records")][:2] == [("Dave", 100), ("Zoë", 50)]
    assert (counted_once / "log.db").read_bytes() == (SAMPLES / "log-1-two-nights.db").read_bytes()


def test_the_first_format_of_the_cache_is_used(counted_once):
    shutil.copy(SAMPLES / "league-cache-1.json", counted_once / LEAGUE_CACHE)
    assert standings(counted_once) == TWO_NIGHTS


def test_later_play_is_added_to_the_cached_count(counted_once):
    opening = '{"game": "ship", "players": ["Ed", "Flo"], "rules": {}}'
    run_sql(
        counted_once / "log.db",
        f"INSERT INTO sittings VALUES (9, '{opening}', 0, 99, NULL)",
        "INSERT INTO moves (sitting, text, depth, at) VALUES (9, 'leave Flo', 1, 0)",
    )
    assert set(standings(counted_once)) == {*TWO_NIGHTS, ("Ed", 1, 1, 5), ("Flo", 1, 0, -5)}


@pytest.mark.parametrize(
    ("old", "new"), [("Dave", "Dive"), ('"version": 1', '"version": 2'), ("]", ""), ("seats", "x")]
)
def test_a_spoilt_cache_is_counted_afresh(counted_once, old, new):
    path = counted_once / LEAGUE_CACHE
    sound = path.read_text()
    path.write_text(sound.replace(old, new))
    assert "earlier moves first" in run("standings", "--data", counted_once).stderr
    assert path.read_text() == sound


def test_the_cache_of_another_log_is_not_used(counted_once):
    sample("log-1.db", counted_once)
    assert "Dave" not in run("standings", "--data", counted_once).stdout


def test_an_erased_name_leaves_the_cache_too(counted_once):
    with Store(counted_once) as store:
        store.erase_player("Dave")
    assert [name for name, content in contents(counted_once).items() if b"Dave" in content] == []


def test_listing_an_old_log_replays_no_throw(folder, monkeypatch):
    sample("log-1-two-nights.db", folder)
    played, really_play = [], Sitting.play
    monkeypatch.setattr(Sitting, "play", lambda self, move: played.append(move) or really_play(self, move))
    assert run("export", "--data", folder, "--list").stdout.endswith("ZOË, Dave, Priya\n")
    assert played == ["join Priya"]


@pytest.mark.skipif(sys.platform == "win32", reason="it forks")
def test_a_power_cut_at_any_point_leaves_the_old_log_or_the_new(tmp_path):
    folders = [tmp_path / str(nth) for nth in (*range(1, 60, 3), 120)]
    for folder in folders:
        _, before = dump(sample("log-1-two-nights.db", folder))
    subprocess.run([sys.executable, "-c", CUT, *folders], cwd=ROOT, check=True)
    versions = set()
    for folder in folders:
        version, rows = dump(folder / "log.db")
        versions.add(version)
        with Store(folder) as store:
            assert (rows, list(store.standings()), store.notices) == (before, TWO_NIGHTS, [])
    assert versions == {1, 2}


def test_a_damaged_old_log_is_rescued_with_its_marks(folder):
    path = sample("log-1-two-nights.db", folder)
    with closing(sqlite3.connect(path)) as db, db:
        for number, opening in db.execute("SELECT id, opening FROM sittings").fetchall():
            checksums.renew(db, number, opening)
    spoil_table(path, "pictures")
    with Store(folder) as store:
        assert "16 moves were rescued from the damaged log." in store.notices
        assert [record.value for record in store.top_ten(BEST_TRIP)] == [100, 100, 50]


def test_an_old_backup_takes_the_place_of_a_damaged_old_log(folder):
    sample("log-1-two-nights.db", folder)
    shutil.copy(folder / "log.db", folder / "log.backup.db")
    spoil_table(folder / "log.db", "moves")
    with Store(folder) as store:
        assert "The last backup was restored." in store.notices
        assert (list(store.standings()), house_records(store)[0]) == (TWO_NIGHTS, ("Dave", 100))


def test_a_long_log_is_counted_a_little_at_a_time_and_play_goes_on(folder, monkeypatch):
    with Store(folder) as store:
        sitting = start("ship")
        store.begin(sitting)
        deal = ["roll 6 5 4 6 6", "stand", "roll 6 5 4 1 1", "next"]
        store.append([sitting := sitting.play(move) for move in deal * 300])
    forget_the_league(folder / "log.db")
    monkeypatch.setattr(league_writer, "COUNTED_AT_OPENING", 100)
    played, really_play = [], Sitting.play
    with closing(Journal(folder)) as journal:
        journal.resume()
        journal.append([sitting := sitting.play(move) for move in ["undo"] * 5], [])
        with pytest.raises(Refused, match="still being counted"):
            journal.store.erase_player("Ann")
        monkeypatch.setattr(
            Sitting, "play", lambda self, move: played.append(move) or really_play(self, move)
        )
        for tick in range(12):
            journal.tick(COUNTING_PAUSE + tick)
            assert len(played) <= league_writer.COUNTED_IN_A_STEP + 10
            played.clear()
        assert journal.store.standings() == (("Ann", 299, 150, 5), ("Bo", 299, 149, -5))


def test_a_checkpoint_of_the_first_format_still_saves_a_long_replay():
    deals = play(start("ship"), *["roll 6 5 4 6 6; stand; roll 6 5 4 1 1; next"] * 50)
    assert checkpoints.load((SAMPLES / "checkpoint-1").read_text()) == deals.state


def test_the_second_log_format_opens(folder):
    sample("log-2.db", folder)
    with Store(folder) as store:
        league = store.league()
        assert league.all_standings == (("Zoë", 3, 1, 0), ("Ann", 1, 0, -5))
        assert (league.season.number, [line.player for line in league.season_standings]) == (1, ["Zoë"])
        assert store.resume().state.house_seat == "House"
        assert log(store, "next").state.deal == 2
        assert store.notices == []


def test_the_second_export_format_comes_back_out_as_it_went_in(folder):
    text = (SAMPLES / "sitting-2.txt").read_text(encoding="utf-8")
    assert run("referee", "--data", folder, moves=text.splitlines()).returncode == 0
    header, *moves = run("export", "--data", folder).stdout.splitlines()
    assert [read_header(header), *moves] == [read_header(text.splitlines()[0]), *text.splitlines()[1:]]
    with read_log(folder) as stored:
        assert house_records(stored) == (("Zoë", 30), None, ("Ann", 1))
