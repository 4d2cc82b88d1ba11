"""`replay --questions`."""

import json

import cv2
import pytest

from kiosk.cli.replay import replay
from tests.table.harness import Pub
from vision.synthetic.virtual import VirtualTable


@pytest.fixture(scope="module")
def film(tmp_path_factory):
    """Five dice come out from under a cup."""
    table, path = VirtualTable(size=(640, 360), fps=15), tmp_path_factory.mktemp("film") / "cup.avi"
    table.wait(0.5)
    table.cup("6 5 4 1 2")
    video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 15, table.size)
    for image, _ in table.frames(1):
        video.write(image)
    video.release()
    return str(path)


@pytest.mark.parametrize(("flags", "count"), [([], 0), (["--questions"], 1)])
def test_an_offer_is_printed_once_and_only_if_that_is_asked_for(film, capsys, flags, count):
    replay.main([film, "--game", "ship", "--players", "Ann,Bo", "--json", *flags], standalone_mode=False)
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [(sorted(line), sorted(line["offers"][0].split())) for line in lines] == [
        (["frame", "offers", "question"], [*"12456", "roll"])
    ] * count


@pytest.mark.parametrize(
    ("dice", "first"),
    [("6 5 4 1 2?3", ["roll 6 5 4 1 2", "roll 6 5 4 1 3"]), ("6 5 4 1", []), ("6 5 4 1 2", [])],
)
def test_the_offers_are_the_rolls_that_the_answers_lead_to(dice, first):
    pub = Pub("ship")
    pub.throw(dice)
    assert [str(roll) for roll in pub.table.offers[:2]] == first
