"""`referee`, `odds` and `export`, as they are run from a shell."""

import csv
import doctest
import io
import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from kiosk.cli.main import main
from kiosk.rules.games import GAMES
from kiosk.rules.house import RULES
from kiosk.store import entries
from tests.rules.playing import evening, start

ROOT = Path(__file__).parents[2]
SHIP = ("referee", "ship", "--players", "Ann,Bo", "--json")


@pytest.fixture
def run(monkeypatch, capsys):
    def run(*arguments, moves=""):
        raw = moves if isinstance(moves, bytes) else moves.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(raw)))
        status = main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return subprocess.CompletedProcess(arguments, status, out, err)

    return run


def answers(done):
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def assert_bad_input(done, cause):
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr


def test_each_move_gets_one_line_and_a_refused_one_changes_nothing(run, tmp_path):
    lines = answers(run(*SHIP, moves="# start\nroll 3 3 3 6 4\n\nstand\nroll 5 4 1 2\nroll 5 2"))
    assert [line["ok"] for line in lines] == [True, False, True, True]
    assert lines[1]["error"] == "Ann cannot stand without ship, captain and crew"
    wanted = {"error": None, "player": "Bo", "scores": {"Ann": 7, "Bo": 0}, "tabs": {"Ann": -5, "Bo": -5}}
    assert lines[-1].items() >= (wanted | {"pot": 10, "out": [], "winner": None}).items()
    assert not list(tmp_path.iterdir())


def test_without_json_it_talks(run):
    said = run(*SHIP[:-1], moves="roll 6 5 4 3 4\nbuy\nkeep\nstand\nskip\n").stdout
    for words in ("Ann: stand on 7, or roll 2 dice.", "Refused: ", "wins the pot of 10", "Bo pays Ann 5"):
        assert words in said


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_a_moves_file_reads_the_same_however_it_was_saved(run, encoding, ending):
    lines = answers(run(*SHIP, moves=f"join Zoë{ending}skip{ending}".encode(encoding)))
    assert [(line["ok"], line["tabs"]["Zoë"]) for line in lines] == [(True, 0)] * 2


def test_rubbish_is_refused_and_play_goes_on(run):
    lines = answers(run(*SHIP, moves=b"\xff\x00\x81\n" + b"x" * 1_000_000 + b"\nskip\n"))
    assert [line["ok"] for line in lines] == [False, False, True]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("referee poker --players A,B", "unknown game 'poker'"),
        ("referee ship --players A", "2 to 20 players, not 1"),
        ("referee ship --players A,a", "two players"),
        ("referee ship", "--players"),
        ("referee", "name the game"),
        ("referee ship --players A,B --rule anti=2", "did you mean ante"),
        ("odds --rule buys_per_trip=100", "0 to 99"),
        ("odds --amount 0", "1 to 5000"),
        ("export", "there is no log"),
        ("export --all", "--csv"),
    ],
)
def test_bad_input_gets_one_line(run, arguments, cause):
    assert_bad_input(run(*arguments.split()), cause)


def test_the_same_command_resumes_and_another_does_not(run, tmp_path):
    ship = (*SHIP, "--data", tmp_path)
    run(*ship, moves="roll 6 5 4 3 4\n")
    other = run(*ship, "--rule", "ante=1", moves="stand\n")
    assert (answers(other)[0]["ok"], "Sitting 1 stays" in other.stderr) == (False, True)
    assert answers(run(*ship, moves="stand\n"))[0]["scores"]["Ann"] == 7
    assert run("export", "--data", tmp_path).stdout.endswith("stand\n")
    assert answers(run(*ship, "--new", moves="undo\n"))[0]["error"] == "there is nothing to undo"
    listed = run("export", "--data", tmp_path, "--list").stdout.splitlines()
    assert [line.split()[3] for line in listed] == ["settled", "open", "open"]


def test_a_move_is_answered_at_once_and_survives_a_kill(run, tmp_path):
    command = [sys.executable, "-c", "from kiosk.cli.main import main; main()", *SHIP, "--data", tmp_path]
    with subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as referee:
        referee.stdin.write(b"roll 6 5 4 3 4\n")
        referee.stdin.flush()
        assert json.loads(referee.stdout.readline())["ok"]
        referee.kill()
    assert answers(run(*SHIP, "--data", tmp_path, moves="stand\n"))[0]["scores"]["Ann"] == 7


def test_an_export_replays_to_the_same_lines_across_games_and_rules(run, tmp_path):
    moves = "\n".join(str(step.move) for step in evening(start("ship", ante=2), Random(3), 600))
    played = answers(run(*SHIP, "--rule", "ante=2", "--data", tmp_path, moves=moves))
    assert {line["game"] for line in played} == set(GAMES)
    exported = run("export", "--data", tmp_path).stdout
    assert answers(run("referee", "--json", moves=exported)) == played
    assert answers(run(*SHIP, moves=exported)) == played


def test_the_first_export_format_still_replays(run):
    sample = (ROOT / "tests/store/samples/sitting-1.txt").read_bytes()
    lines = answers(run("referee", "--json", moves=sample))
    assert all(line["ok"] for line in lines)
    assert lines[-1]["tabs"] == {"Ann": -5, "Bo": -9, "Zoë M": 14}
    assert_bad_input(run("referee", moves=sample.replace(b"format 1", b"format 3")), "newer dice-kiosk")
    assert_bad_input(run("referee", moves=sample.replace(b'"game"', b"game")), "cannot be read")
    assert_bad_input(run(*SHIP[:3], "Cy,Di", moves=sample), "begin as ship for Ann, Bo")
    assert "one at a time" in run("referee", moves=sample * 2).stderr


def test_tabs_as_csv_keep_names_as_text(run, tmp_path):
    run("referee", "ship", "--players", '=1+1,Bo "B"', "--data", tmp_path, moves="leave =1+1\n")
    rows = list(csv.reader(io.StringIO(run("export", "--data", tmp_path, "--csv").stdout)))
    assert rows == [["sitting", "player", "tab"], ["1", "'=1+1", "-5"], ["1", 'Bo "B"', "5"]]
    assert_bad_input(run("export", "--data", tmp_path, "--sitting", 9), "no sitting 9")


def test_one_spoilt_sitting_does_not_hold_up_the_others(run, tmp_path):
    for _ in range(2):
        run(*SHIP, "--data", tmp_path, "--new", moves="end\n")
    with closing(sqlite3.connect(tmp_path / "log.db")) as db, db:
        # With a sound checksum, since otherwise it would be mended from the backup.
        (opening,) = entries.select(db, "sitting = 1 AND kind = ?", entries.OPEN)
        entries.add(db, [opening._replace(text="spoilt")], "REPLACE")
        db.execute("DELETE FROM summaries")
    done = run("export", "--data", tmp_path, "--csv", "--all")
    assert done.stdout.splitlines()[1:] == ["2,Ann,0", "2,Bo,0"]
    assert "sitting 1 cannot be replayed" in done.stderr


def test_odds(run):
    (figures,) = answers(run("odds", "--json"))
    assert figures["ship_within"]["1"] == 205 / 1296
    assert round(figures["airships_reach"]["30"], 6) == 0.528221
    assert round(figures["airships_reach_buying"]["200"], 6) == 0.064103
    assert round(figures["airships_mean_trip"], 2) == 23.43
    (no_buys,) = answers(run("odds", "--json", "--rule", "buys_per_trip=0", "--amount", 75))
    assert no_buys["airships_reach_buying"]["75"] == no_buys["airships_reach"]["75"]
    assert "52.26% with no buys" in run("odds").stdout


def test_the_manual_has_a_working_example_and_every_house_rule():
    page = (ROOT / "docs/referee.md").read_text(encoding="utf-8")
    example = doctest.DocTestParser().get_doctest(page.replace("```", "\n"), {}, "referee.md", None, 0)
    failed, tried = doctest.DocTestRunner().run(example)
    assert (failed, tried > 0) == (0, True)
    for name, rule in RULES.items():
        assert f"| `{name}` | {start('ship').state.rules.text(name)} | {rule.allowed} |" in page


def test_threes_is_refereed_stored_and_counted_in_its_own_standings(run, tmp_path):
    table = ("referee", "threes", "--players", "Ann,Bo", "--json", "--data", tmp_path)
    first = answers(run(*table, moves="roll 3 3 1 5 6\nroll 2 6\nroll 3\n"))
    assert [line["scores"] for line in first[1:]] == [{"Ann": None, "Bo": None}, {"Ann": 3, "Bo": None}]
    assert answers(run(*table, moves="roll 3 3 3 3 3\nstand\n"))[-1]["winner"] == "Bo"
    standings = answers(run("standings", "--game", "threes", "--json", "--data", tmp_path))
    assert [(line["player"], line["wins"], line["chips"]) for line in standings] == [
        ("Bo", 1, 5),
        ("Ann", 0, -5),
    ]
    assert answers(run("odds", "--json"))[0]["threes_mean"] == pytest.approx(6.253979, abs=5e-7)
