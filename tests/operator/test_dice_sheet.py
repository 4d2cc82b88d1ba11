import re
from dataclasses import dataclass

import cv2
import numpy as np
import pytest
from PIL import Image

from kiosk.cli.main import main
from kiosk.sheet.page import FLAT, LARGEST, MARGIN, PAPERS, SMALLEST, layout, pixels
from vision.reader import Reader
from vision.synthetic import Camera, DieStyle, Look, Pose, Stage, dice_set


@pytest.fixture(scope="module")
def printed(tmp_path_factory):
    path = tmp_path_factory.mktemp("sheet") / "sheet.png"
    assert main(["dice-sheet", "--size", "19", "--out", str(path)]) == 0
    with Image.open(path) as page:
        return np.array(page.convert("L")), page.info["dpi"][0]


@dataclass(frozen=True, eq=False)
class Stickered(DieStyle):
    """A blank die with ink cut from the page, by face."""

    stickers: dict | None = None

    def atlas(self, size):
        side = 48
        ink = np.hstack(
            [cv2.resize(self.stickers[f], (side, side), interpolation=cv2.INTER_AREA) for f in self.faces]
        )
        return np.dstack([ink, *[np.zeros_like(ink)] * 3])


def stickered(page, style):
    stickers = {}
    for sticker in layout(19, "a4"):
        if sticker.black == style.dark:
            left, top, side = pixels(sticker.left), pixels(sticker.top), pixels(sticker.side)
            ink = page[top : top + side, left : left + side] == (255 if style.dark else 0)
            stickers[sticker.face] = np.pad(ink, (pixels(19) - side) // 2).astype(np.float32)
    return Stickered(style.faces, style.dark, style.body, style.ink, stickers=stickers)


def test_the_reader_reads_dice_made_from_the_sheet(printed):
    white, black = (stickered(printed[0], style) for style in dice_set("airships")[3:])
    stage = Stage(Look(mats=0), Camera(960, 540, die_size=40))
    rng = np.random.default_rng(0)
    for turn in range(12):
        faces = [(style, style.faces[(turn + n) % 6]) for n, style in enumerate([white] * 4 + [black])]
        poses = [
            Pose.lying(*die, 3 * n - 6, rng.uniform(-3, 3), rng.uniform(0, 360))
            for n, die in enumerate(faces)
        ]
        reading = Reader("airships").read(stage.draw(poses), 40)
        assert reading.sure, reading.reason
        seen = [(die.face, die.colour == "black") for die in sorted(reading.dice, key=lambda die: die.x)]
        assert seen == [(face, style.dark) for style, face in faces]


def test_the_stickers_print_at_true_size(printed):
    page, dpi = printed
    _, _, boxes, _ = cv2.connectedComponentsWithStats((page == 0).astype(np.uint8))
    largest = boxes[1:][boxes[1:, cv2.CC_STAT_AREA].argmax()]
    assert largest[2:4] / dpi * 25.4 == pytest.approx(19 * FLAT, abs=0.25)


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("size", [SMALLEST, 16, 22, LARGEST])
def test_whole_sets_fit_on_the_page(size, paper):
    stickers = layout(size, paper)
    assert len(stickers) == 30 * sum(sticker.face == "star" for sticker in stickers) > 0
    assert max(s.left + s.side for s in stickers) <= PAPERS[paper][0] - MARGIN
    assert max(s.top + s.side for s in stickers) <= PAPERS[paper][1] - MARGIN


def test_the_pdf_is_the_size_of_the_paper(tmp_path):
    assert (
        main(["dice-sheet", "--size", "16,5 mm", "--paper", "Letter", "--out", str(tmp_path / "a.PDF")]) == 0
    )
    box = re.search(rb"/MediaBox \[ 0 0 ([\d.]+) ([\d.]+)", (tmp_path / "a.PDF").read_bytes())
    assert [float(points) / 72 for points in box.groups()] == pytest.approx([8.5, 11], abs=0.01)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--size 5", "from 10 to 30"),
        ("--size nan", "'nan'"),
        ("--out a.doc", ".pdf or .png"),
        ("--out no/a.pdf", "no/a.pdf"),
    ],
)
def test_bad_input_is_one_line(arguments, cause, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["dice-sheet", *arguments.split()]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
