"""From a throw on the live kiosk, to its film on the card, to the same verdict again."""

import json
import zipfile
from pathlib import Path

import pytest

from kiosk.cli.main import main
from kiosk.operator import bundle, saved_films
from kiosk.operator.bundle import open_bundle
from kiosk.screens.controls import Command
from kiosk.simulation.kiosk_rig import small_table
from tests.app.pub import STAND, faces
from vision import Reader

SAMPLES = Path(__file__).parents[1] / "operator"
PLAYERS = ("Zebedee", "Quentin")


@pytest.fixture
def pub(switch_on):
    pub = switch_on(small_table(), game="ship", players=PLAYERS)
    pub.watch()
    return pub


def throw(pub, dice, leave="", **mishaps):
    pub.tray.pick_up(leave=leave)
    pub.tray.wait(0.5)
    pub.tray.throw(dice, **mishaps)
    pub.watch(linger=1)


def on_the_card(pub, folder):
    pub.wait(2.5)
    return sorted((folder / "films").glob("*"))


def save_last_throw(pub, folder):
    pub.send(Command.OPERATOR)
    pub.choose("Last throws")
    pub.press(STAND)
    pub.choose("Save for a bug report")
    (saved,) = (folder / "bundles").iterdir()
    return saved


def replayed(capsys, path, status=0):
    assert main(["replay", str(path), "--json"]) == status
    printed = capsys.readouterr()
    return [faces(json.loads(line)["move"]) for line in printed.out.splitlines()], printed.err


def rewritten(path, change):
    """A copy of the bundle, after `change` has had its film's index."""
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(copy := path.with_name("copy.zip"), "w") as new:
        change(index := json.loads(old.read("film.json")))
        for name in old.namelist():
            new.writestr(name, json.dumps(index) if name == "film.json" else old.read(name))
    return copy


def test_a_saved_bundle_replays_to_the_same_move_and_says_if_it_does_not(pub, folder, capsys):
    throw(pub, "6 5 4 1 2")
    throw(pub, "3 5", leave="6 5 4")
    assert faces(pub.moves[-1]) == ["3", "5"]
    assert on_the_card(pub, folder) == []
    assert all(pub.kiosk.films.film(key).frames for key in pub.kiosk.table.pictures)
    saved = save_last_throw(pub, folder)
    assert replayed(capsys, saved) == ([["3", "5"]], "")

    disputed = rewritten(saved, lambda index: index["outcome"].update(moves=["roll 3 6"]))
    assert "gave roll 3 6, but here it gives roll 3 5" in replayed(capsys, disputed, status=1)[1]


def test_a_throw_that_was_asked_about_is_written_with_no_name_and_asks_again(pub, folder, capsys):
    throw(pub, "6 5 4 1")
    assert pub.kiosk.table.asking
    (film,) = on_the_card(pub, folder)
    with zipfile.ZipFile(film) as parts:
        assert not any(name.encode() in parts.read(part) for part in parts.namelist() for name in PLAYERS)
    moves, said = replayed(capsys, film)
    assert (moves, "not scored" in said) == ([], True)


def test_a_throw_that_came_in_two_parts_is_one_film(pub, folder, capsys):
    throw(pub, "6 5 4 1")
    pub.tray.throw("2")
    pub.watch(linger=1)
    assert replayed(capsys, save_last_throw(pub, folder)) == ([["1", "2", "4", "5", "6"]], "")


def test_an_undone_throw_is_written_and_joins_its_bundle_after_a_restart(pub, switch_on, folder, capsys):
    throw(pub, "6 5 4 1 2")
    pub.open_menu()
    pub.choose(next(item.label for item in pub.kiosk.view().body.items if item.label.startswith("Undo")))
    pub.wait(6)
    assert pub.moves[-1] == "undo"
    assert len(on_the_card(pub, folder)) == 1
    saved = save_last_throw(switch_on(), folder)
    assert replayed(capsys, saved)[0] == [["1", "2", "4", "5", "6"]]


def test_films_on_the_card_are_capped_and_leave_the_log_its_room(tmp_path, monkeypatch):
    sample = open_bundle(SAMPLES / "version-2.zip").throw
    monkeypatch.setattr(bundle, "MOST_BYTES", 3.5 * (SAMPLES / "version-2.zip").stat().st_size)
    for number in range(5):
        saved_films.save_film(tmp_path, bytes([number]), "standard", sample)
    assert len(list((tmp_path / "films").iterdir())) == 3
    monkeypatch.setattr(saved_films, "LOW_DISK_BYTES", 2**60)
    with pytest.raises(OSError, match="nearly full"):
        saved_films.save_film(tmp_path, b"another", "standard", sample)


def test_a_version_2_bundle_opens_whole():
    opened = open_bundle(SAMPLES / "version-2.zip")
    throw = opened.throw
    assert (throw.position.moves, throw.outcome.moves) == (("roll 4 1 5 2 6",), ("roll 3 5",))
    *_, (last, _) = throw.film.pictures(opened.image)
    assert sorted(die.face for die in Reader(opened.dice, throw.profile).read(last).dice) == list("34556")


def test_a_bundle_with_no_film_or_with_a_game_given_is_refused(capsys):
    assert "no film" in replayed(capsys, SAMPLES / "version-1.zip", status=2)[1]
    assert main(["replay", str(SAMPLES / "version-2.zip"), "--game", "ship"]) == 2
    assert "its own game" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda index: index["frames"].clear(), "from 1 to 1,800 frames"),
        (lambda index: index["frames"].reverse(), "damaged"),
        (lambda index: index["frames"].append([99, 9999, 0, 0, 8, 8]), "damaged"),
        (lambda index: index["frames"].append([99, 0, 5000, 0, 5000, 5000]), "damaged"),
        (lambda index: index["frames"].insert(0, [0, 0, 0, 0, 8, 8]), "damaged"),
        (lambda index: index["position"].update(players=10**9), "damaged"),
        (lambda index: index["position"].update(game="poker"), "unknown game"),
        (lambda index: index["position"].update(moves=["stand"]), "cannot be set up"),
        (lambda index: index.pop("outcome"), "damaged"),
    ],
)
def test_a_spoilt_film_is_refused_in_one_line(tmp_path, capsys, change, words):
    (copy := tmp_path / "sample.zip").write_bytes((SAMPLES / "version-2.zip").read_bytes())
    (line,) = replayed(capsys, rewritten(copy, change), status=2)[1].splitlines()
    assert words in line
