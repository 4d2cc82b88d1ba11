import json
import os
import signal
import socket
import subprocess
import sys
from contextlib import closing

import PIL.Image
import pytest

from kiosk.cli import showing
from kiosk.cli.main import main
from kiosk.runtime.presses import read_presses
from kiosk.screens.screen import screenshot
from kiosk.store import Store
from tests.app.pub import KEEP, STAND, faces

SHIP = ["--game", "ship", "--players", "Red,Blue"]


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def lines(capsys, *arguments):
    assert main([*map(str, arguments), "--json"]) == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_a_real_throw_is_one_move_and_is_on_the_screenshot(labelled_dice, capsys, monkeypatch):
    views = []
    monkeypatch.setattr(showing, "screenshot", lambda *a, **k: views.append(a[0]) or screenshot(*a, **k))
    video = labelled_dice / "real" / "five-dice-throws" / "tirada_1.mp4"
    (move,) = lines(capsys, "replay", video, *SHIP, "--screenshot", "s.png")
    assert faces(move["move"]) == sorted(die.face for die in views[0].body.dice) == list("11234")
    with PIL.Image.open("s.png") as picture:
        assert picture.size == (1280, 720)


def test_replay_takes_presses_and_rules_and_stores_nothing(film, profile, capsys, tmp_path):
    (tmp_path / "taps").write_text("0 keep\n18 stand\n")
    options = ("--presses", "taps", "--profile", profile, "--rule", "ante=2", "--rule", "throws=any")
    roll, stand = lines(capsys, "replay", film, *SHIP, *options)
    assert faces(roll["move"]) == list("12456")
    assert 4 < roll["frame"] < 12
    assert (stand["move"], stand["frame"], stand["pot"]) == ("stand", 18, 4)
    assert stand["scores"] == {"Red": 3, "Blue": 0}
    assert not list(tmp_path.rglob("*.db"))


def test_replay_with_data_stores_the_game_and_names_a_press_that_came_too_late(
    film, folder, capsys, tmp_path
):
    (tmp_path / "taps").write_text("99 stand")
    assert main(["replay", str(film), *SHIP, "--data", str(folder), "--presses", "taps"]) == 0
    assert "frame 99" in capsys.readouterr().err
    with Store(folder) as store:
        assert store.resume().state.stand_score == 3


def test_an_empty_presses_file_is_mentioned_and_the_film_still_plays(film, profile, capsys, tmp_path):
    (tmp_path / "taps").touch()
    assert main(["replay", str(film), *SHIP, "--profile", str(profile), "--presses", "taps"]) == 0
    out, err = capsys.readouterr()
    assert "Red rolls" in out
    assert "no presses" in err


def test_a_replay_whose_reader_fails_does_not_end_well(film, capsys, monkeypatch):
    monkeypatch.setattr("vision.watch.Watcher.follow", lambda *_: 1 / 0)
    assert main(["replay", str(film), *SHIP]) == 2
    assert "The dice reader failed" in capsys.readouterr().err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_presses_read_as_people_save_them(tmp_path, encoding):
    text = "# taps\r\n\r\n 212\tSTAND \r\n7,Keep # first\r\n212 keep"
    (tmp_path / "taps").write_bytes(text.encode(encoding))
    assert read_presses(tmp_path / "taps") == {7: [KEEP], 212: [STAND, KEEP]}


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("replay missing.mp4 SHIP", "No such file"),
        ("replay empty.mp4 SHIP", "empty"),
        ("replay cut.avi SHIP", "cut short"),
        ("replay taps SHIP", "not a video"),
        ("replay FILM --game poker --players A,B", "unknown game"),
        ("replay FILM --game ship --players A", "2 to 20"),
        ("replay FILM --game ship --players CROWD", "2 to 20"),
        ("replay FILM --game ship", "--players"),
        ("replay FILM SHIP --rule antee=2", "ante"),
        ("replay FILM SHIP --rule ante=lots", "ante"),
        ("replay FILM SHIP --rule ante", "ante"),
        ("replay FILM SHIP --rule throws=cup", "throws"),
        ("replay FILM SHIP --presses taps", "line 2"),
        ("replay FILM SHIP --presses missing", "No such file"),
        ("replay FILM SHIP --profile empty.mp4", "profile"),
        ("replay FILM SHIP --screenshot nowhere/s.png", "no folder"),
        ("replay FILM SHIP --data taps", "not a folder"),
        ("play --game poker", "unknown game"),
        ("play --players A", "2 to 20"),
        ("play --players CROWD", "2 to 20"),
        ("play --camera missing.mp4", "No such file"),
        ("play --camera cut.avi", "cut short"),
        ("play --config missing.toml", "no such settings file"),
        ("play --config taps", "taps"),
        ("play --data taps", "not a folder"),
        ("play --installed --camera virtual", "real camera"),
        ("demo --game poker", "unknown game"),
        ("demo --screenshot .", "a folder"),
        ("calibrate", "no screen"),
    ],
)
def test_bad_input_is_one_line_and_status_2(command, words, film, tmp_path, capfd):
    (tmp_path / "empty.mp4").touch()
    (tmp_path / "cut.avi").write_bytes(film.read_bytes()[:50_000])
    (tmp_path / "taps").write_text("1 keep\n2 jump\n")
    short = {"SHIP": SHIP, "FILM": [str(film)], "CROWD": [",".join(f"P{n}" for n in range(21))]}
    assert main([part for word in command.split() for part in short.get(word, [word])]) == 2
    out, err = capfd.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert words in err


def test_with_no_display_the_kiosk_says_so_and_plays_the_demo(capsys, tmp_path):
    assert main([]) == 0
    out, err = capsys.readouterr()
    assert "no display" in err
    assert "Bo wins the pot of 10 with 11" in out
    assert [path.name for path in tmp_path.rglob("*.*")] == ["dice-kiosk-demo.png"]


def test_the_airships_demo_has_a_buy_and_a_winner(capsys, tmp_path):
    moves = lines(capsys, "demo", "--game", "airships", "--screenshot", "won.png")
    assert "buy" in [move["move"] for move in moves]
    assert (moves[-1]["winner"], moves[-1]["tabs"]) == ("Bo", {"Ann": -5, "Bo": 5})
    assert (tmp_path / "won.png").exists()


def test_the_service_reports_ready_plays_a_video_and_stops_cleanly(film, folder, tmp_path):
    with closing(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)) as systemd:
        systemd.bind("notify")
        systemd.settimeout(120)
        environment = {
            "NOTIFY_SOCKET": "notify",
            "WATCHDOG_USEC": "4000000",
            "PYTHONPATH": os.pathsep.join(sys.path),
        }
        command = [sys.executable, "-c", "from kiosk.cli.main import main; raise SystemExit(main())"]
        command += ["play", "--installed", "--camera", film, "--data", folder, *SHIP]
        with subprocess.Popen(command, env=os.environ | environment, stderr=subprocess.PIPE) as kiosk:
            try:
                heard = [systemd.recv(1000)]
                while b"video has ended" not in heard[-1]:
                    heard.append(systemd.recv(1000))
                kiosk.send_signal(signal.SIGTERM)
                while heard[-1] != b"STOPPING=1":
                    heard.append(systemd.recv(1000))
                assert b"Traceback" not in kiosk.communicate(timeout=120)[1]
            finally:
                kiosk.kill()
    assert (kiosk.returncode, heard[:2]) == (0, [b"READY=1", b"WATCHDOG=1"])
    assert not (folder / "log.db-wal").exists()


def test_a_slow_replay_scores_the_same_throw_later(film, profile, capsys):
    (quick,), (slow,) = (
        lines(capsys, "replay", film, *SHIP, "--profile", profile, *n) for n in ((), ("--slow", 1))
    )
    assert slow["move"] == quick["move"]
    assert slow["frame"] > quick["frame"]


@pytest.mark.parametrize("slow", ["0", "-3", "nan", "inf", "1e9"])
def test_a_slowness_that_no_machine_has_is_refused(film, capsys, slow):
    assert main(["replay", str(film), *SHIP, "--slow", slow]) == 2
    assert "from 1 to 1000" in capsys.readouterr().err


def test_replay_says_when_it_cannot_use_the_data_folders_profile(film, capsys, tmp_path):
    (tmp_path / "profile").write_text("damaged")
    assert main(["replay", str(film), *SHIP, "--data", str(tmp_path)]) == 0
    (line,) = capsys.readouterr().err.splitlines()
    assert "without a profile" in line
    assert (tmp_path / "profile").read_text() == "damaged"
