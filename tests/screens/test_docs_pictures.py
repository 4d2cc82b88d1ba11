import re
from pathlib import Path

from PIL import Image

from docs.images import make

TOP = Path(__file__).parents[2]


def test_the_real_kiosk_still_plays_the_game_in_the_docs_picture(tmp_path):
    make.ship(tmp_path)
    assert Image.open(tmp_path / "ship.png").size == make.SMALL


def test_every_picture_that_the_docs_show_is_there_and_they_stay_small():
    pages = [TOP / "README.md", *(TOP / "docs").glob("*.md")]
    shown = [
        page.parent / name
        for page in pages
        for name in re.findall(r"\]\((\S*images/\S+?)\)", page.read_text("utf-8"))
    ]
    assert shown
    assert [path for path in shown if not path.is_file()] == []
    assert sum(path.stat().st_size for path in (TOP / "docs" / "images").glob("*.*")) < 2_000_000
