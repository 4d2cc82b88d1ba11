"""Real videos and path-traced films, none of which was trained on."""

import json
from statistics import median

import cv2
import pytest

from kiosk.table.buttons.inputs import Button, Tap
from kiosk.table.table import Table
from vision.reader import Reader
from vision.reading import Arrival
from vision.teach import from_folder
from vision.watch import Watcher


def frames(path, every):
    """Every frame's number, with its picture if a camera that is `every` times slower would take it."""
    video, number = cv2.VideoCapture(str(path)), 0
    while video.grab():
        yield number, None if number % every else video.retrieve()[1]
        number += 1


@pytest.fixture(scope="module")
def film_profile(labelled_dice):
    return from_folder(labelled_dice / "rendered" / "table-a")


@pytest.mark.parametrize("every", [1, 2], ids=["30 fps", "15 fps"])
def test_each_real_throw_is_read_once_and_soon(labelled_dice, every):
    folders, delays = (
        [labelled_dice / "real" / name for name in ("five-dice-throws", "green-felt-throws")],
        [],
    )
    videos = [
        (folder, video)
        for folder in folders
        for video in json.loads((folder / "labels.json").read_text())["videos"]
    ]
    for folder, video in videos:
        watcher, throws = Watcher(Reader()), []
        for number, image in frames(folder / video["file"], every):
            reading = None if image is None else watcher.see(image, number / video["fps"])
            if reading and any(die.arrival not in (Arrival.UNMOVED, Arrival.SLID) for die in reading.dice):
                throws.append((number, reading))
        for (number, reading), roll in zip(throws, video["rolls"], strict=True):
            assert reading.sure
            assert sorted(die.face for die in reading.dice) == sorted(roll["faces"])
            assert {die.arrival for die in reading.dice} == {Arrival.TUMBLED}
            assert roll["rest_frame"] <= number <= roll["until_frame"]
            delays.append((number - roll["rest_frame"]) / video["fps"])
    assert median(delays) <= 0.2, delays


@pytest.mark.parametrize("every", [1, 2], ids=["30 fps", "15 fps"])
@pytest.mark.parametrize("game", ["ship", "airships"])
def test_a_film_of_whole_turns_is_scored(labelled_dice, film_profile, game, every):
    folder = labelled_dice / "rendered" / "table-a"
    (film,) = (
        each for each in json.loads((folder / "films.json").read_text())["films"] if each["game"] == game
    )
    lines = (line.split() for line in (folder / film["presses"]).read_text().splitlines())
    presses = {int(words[0]): Button(words[1]) for words in lines if words and words[0].isdigit()}
    table = Table()
    table.start(game, film["players"], 0)
    watcher = Watcher(Reader(table.dice_set, film_profile))
    for number, image in frames(folder / film["file"], every):
        now = number / 30
        if image is not None and (reading := watcher.see(image, now)):
            table.see(reading, now)
        if number in presses:
            table.handle(Tap(presses[number], now), now)
    moves = [str(step.move) for step in table.sitting.past]
    rolls = [sorted(move.split()) for move in moves if move.startswith("roll")]
    assert rolls == [sorted(roll["move"].split()) for roll in film["rolls"]]
    assert dict(table.sitting.state.scores) == film["scores"]
