import sqlite3
from dataclasses import replace

import cv2
import pytest

from kiosk.operator.services import AtOnce
from kiosk.simulation.kiosk_rig import calibrate, plan_for, small_table
from tests.app.pub import Pub
from tests.hardware.conftest import no_real_devices  # noqa: F401


@pytest.fixture(autouse=True)
def no_real_service(monkeypatch):
    for name in ("NOTIFY_SOCKET", "RUNTIME_DIRECTORY", "DICE_KIOSK_POWER_OFF_FILE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")  # put back afterwards, as an installed kiosk changes it


@pytest.fixture(scope="session")
def profile(tmp_path_factory):
    made = tmp_path_factory.mktemp("profile")
    calibrate(made)
    return made / "profile"


@pytest.fixture
def folder(tmp_path, profile):
    folder = tmp_path / "data"
    folder.mkdir()
    for name in ("profile", "profile.backup"):
        (folder / name).write_bytes(profile.read_bytes())
    return folder


@pytest.fixture
def switch_on(folder):
    """Starts the kiosk on the same data, after stopping the one before."""
    running = []

    def start(table=None, display=None, feed=None, **plan):
        while running:
            running.pop().close()
        plan = replace(plan_for(folder), **plan)
        running.append(Pub(plan, table, display=display, feed=feed, worker=AtOnce()))
        return running[0]

    yield start
    while running:
        running.pop().close()


@pytest.fixture
def pub(switch_on):
    """Ann is to throw, in a game of Ship."""
    return switch_on(game="ship", players=("Ann", "Bo"))


@pytest.fixture
def disk(monkeypatch):
    """Set `disk.fault` to the error that SQLite should give for every write."""

    class Disk(sqlite3.Connection):
        fault = None

        def execute(self, statement, *values):
            if Disk.fault and statement.startswith("BEGIN"):
                error = sqlite3.OperationalError()
                error.sqlite_errorcode = Disk.fault
                raise error
            return super().execute(statement, *values)

    connect = sqlite3.connect

    def on_that_disk(path, *others, **options):
        return connect(path, *others, **options, factory=Disk if path else sqlite3.Connection)

    monkeypatch.setattr(sqlite3, "connect", on_that_disk)
    return Disk


@pytest.fixture(scope="session")
def film(tmp_path_factory):
    """Twenty frames at 7 a second, in which 6 5 4 1 2 is thrown."""
    path, table = tmp_path_factory.mktemp("film") / "throw.avi", small_table(fps=7)
    writer = cv2.VideoWriter(str(path), cv2.CAP_FFMPEG, cv2.VideoWriter.fourcc(*"MJPG"), 7, table.size)
    for frame in range(20):
        if 2 <= frame <= 4:
            table.lay("6 5 4 1 2")
        writer.write(table.frame()[0])
    writer.release()
    return path
