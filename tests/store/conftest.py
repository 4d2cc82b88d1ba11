import pytest

from kiosk.store import Store
from tests.rules.playing import start


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def store(folder):
    """A store in which Ann and Bo have just sat down to Airships."""
    with Store(folder) as store:
        store.begin(start("airships", target=100))
        yield store
