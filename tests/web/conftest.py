import pytest

from kiosk.runtime import web_service
from tests.web.room import Room


@pytest.fixture(autouse=True)
def no_hidden_fault(caplog):
    """The kiosk plays on after a fault in the phones' code, so a test would not otherwise see one."""
    yield
    faults = [record.exc_text for record in caplog.get_records("call") if record.name == web_service.__name__]
    assert faults == []


@pytest.fixture
def open_room(tmp_path):
    rooms = []

    def start(*arguments, **options):
        rooms.append(Room(tmp_path / f"data-{len(rooms)}", *arguments, **options))
        return rooms[-1]

    yield start
    for room in rooms:
        room.close()


@pytest.fixture
def room(open_room):
    """Ann, Bo and Cy are playing Airships, and Ann is to throw."""
    return open_room()
