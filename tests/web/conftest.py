import pytest

from tests.web.room import Room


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
