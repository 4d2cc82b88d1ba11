import os
from pathlib import Path

import pytest
from hypothesis import settings

from tests.needs import need

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    """No test may touch the settings or the log of whoever runs it."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "xdg-data"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "xdg-config"))


@pytest.fixture(scope="session")
def labelled_dice():
    """The labelled photos and videos, which are not part of the project."""
    folder = Path(os.environ.get("DICE_KIOSK_LABELLED", Path(__file__).parents[2] / "shared" / "dice"))
    need(folder.is_dir(), f"the labelled set ({folder})")
    return folder
