"""The operator's USB stick menus, worked with the two buttons on the live kiosk."""

import errno
import os
import shutil
import sys
from concurrent.futures import Executor, Future

import pytest

from kiosk.operator.bundle import open_bundle
from kiosk.screens.controls import Command
from kiosk.settings import open_settings
from kiosk.table.view import Play
from tests.app.pub import KEEP, STAND
from tests.backup.test_commands import SAMPLE, unpacked
from tests.store.shell import contents

if sys.platform == "win32":
    pytest.skip("the helper listens on a Unix socket", allow_module_level=True)

from tests.operator.stick_helper import stick_helper

BACKUP = "dice-kiosk-backup-0001.zip"


@pytest.fixture(autouse=True)
def stick(monkeypatch):
    with stick_helper() as helper:
        monkeypatch.setenv("DICE_KIOSK_STICK_SOCKET", helper.server_address)
        yield helper


@pytest.fixture
def start(switch_on, folder):
    def start(**plan):
        return switch_on(
            installed=True, settings=open_settings(folder / "settings.toml", installed=True), **plan
        )

    return start


def open_operator(pub):
    pub.send(Command.OPERATOR)
    pub.press(*[KEEP] * 11, STAND)  # Cancel: an installed table with no PIN asks for one


@pytest.fixture
def pub(start):
    pub = start(game="ship", players=("Zoë", "=Bo"))
    open_operator(pub)
    return pub


def choose(pub, *labels):
    """Gives the words on the page that is reached."""
    for label in labels:
        pub.choose(label)
    page = pub.kiosk.view().body
    return " ".join((f"{page.title}:", *page.text))


def test_a_table_moves_to_a_new_card_with_two_buttons(pub, start, stick, folder):
    pub.send(Command.OPERATOR)
    pub.roll("6 5 4 1 2")
    pub.kiosk.services.settings.change("pin", "1111")
    state, profile = pub.state, (folder / "profile").read_bytes()
    pub.send(Command.OPERATOR)
    pub.press(*[KEEP, STAND] * 4)
    said = choose(pub, "USB stick", "Save a backup")
    assert said.startswith(
        f"Saved: You can pull the stick out. Saved as {BACKUP}. It holds 1 sitting, 1 move,"
    )
    assert not stick.mounted
    pub.close()
    shutil.rmtree(folder)

    pub = start()
    assert "Aim the camera" in pub.says
    assert "1 sitting, 1 move" in choose(pub, "Restore a backup", BACKUP)
    assert choose(pub, "Yes, restore it").startswith("Restored")
    assert not pub.loop.stopping
    pub.choose("Restart")
    assert pub.loop.stopping

    pub = start()
    assert isinstance(pub.kiosk.view().body, Play)
    assert (pub.state, pub.kiosk.settings.pin, (folder / "profile").read_bytes()) == (state, "1111", profile)
    assert pub.kiosk.view().banners == ()


def test_the_first_calibration_is_no_way_round_a_pin(start, folder):
    for path in folder.glob("profile*"):
        path.unlink()
    open_settings(folder / "settings.toml", installed=True).change("pin", "1111")
    labels = [item.label for item in start().kiosk.view().body.items]
    assert ("Stop calibrating" in labels, "Restore a backup" in labels) == (True, False)


def test_the_tabs_are_saved_for_a_spreadsheet_and_nothing_is_overwritten(pub, stick):
    (stick.top / "DICE-KIOSK-TABS-0007.CSV").write_text("earlier")
    assert "dice-kiosk-tabs-0008.csv" in choose(pub, "USB stick", "Save the tabs")
    assert contents(stick.top) == {
        "DICE-KIOSK-TABS-0007.CSV": b"earlier",
        "dice-kiosk-tabs-0008.csv": "sitting,player,tab\n1,Zoë,-5\n1,'=Bo,-5\n".encode("utf-8-sig"),
    }


def test_a_disputed_throw_is_saved(pub, stick):
    pub.send(Command.OPERATOR)
    pub.roll("6 5 4 1 2")
    open_operator(pub)
    pub.choose("Last throws")
    pub.press(STAND)
    assert "You can pull the stick out" in choose(pub, "Save to a USB stick")
    assert open_bundle(stick.top / "dice-kiosk-throw-0001.zip").profile is not None


def test_each_fault_of_the_stick_is_named_and_leaves_no_file(pub, stick, folder, monkeypatch):
    def fails(cause):
        said = choose(pub, "Save a backup")
        assert said.startswith(f"Not saved: {cause}")
        assert ("pull it out" in said, stick.mounted) == (True, False)
        pub.choose("Back")

    pub.choose("USB stick")
    before = contents(folder)
    for stick.refusal, cause in (
        ("absent", "No USB stick"),
        ("several", "More than one"),
        ("unreadable", "The stick cannot be read"),
        ("", "The USB ports are not answering"),
    ):
        fails(cause)
    stick.refusal = None
    for number, cause in (
        (errno.ENOSPC, "The stick is full"),
        (errno.EROFS, "The stick cannot be written"),
        (errno.EIO, "The stick was pulled"),
    ):

        def fail(_, number=number):
            raise OSError(number, os.strerror(number))

        with monkeypatch.context() as patched:
            patched.setattr(os, "fsync", fail)
            fails(cause)
    assert (contents(stick.top), contents(folder)) == ({}, before)
    stick.goodbye = "failed"
    fails("The stick was pulled")


def test_a_bad_backup_on_the_stick_is_named_and_changes_nothing(pub, stick, folder):
    pub.choose("USB stick")
    before = contents(folder)
    (stick.top / "holiday.zip").write_bytes(b"PK\x03\x04")
    assert "There is no backup" in choose(pub, "Restore a backup")
    (stick.top / BACKUP).write_bytes(b"rubbish")
    shutil.copy(SAMPLE, stick.top / "cut")
    os.truncate(stick.top / "cut", 1000)
    assert "it is damaged" in choose(pub, "Back", "Restore a backup", BACKUP)
    assert "it is damaged" in choose(pub, "Back", "cut")
    (stick.top / "cut").unlink()
    assert "pulled out" in choose(pub, "Back", "cut")
    assert (contents(folder), pub.loop.stopping) == (before, False)


class Later(Executor):
    def submit(self, work):
        future = Future()
        self.finish = lambda: future.set_result(work())
        return future


def test_the_kiosk_restarts_even_if_the_menu_is_closed_during_a_restore(pub, start, stick, folder):
    shutil.copy(SAMPLE, stick.top / BACKUP)
    choose(pub, "USB stick", "Restore a backup", BACKUP)
    worker = pub.kiosk.services.worker = Later()
    assert choose(pub, "Yes, restore it").startswith("Restoring")
    pub.send(Command.OPERATOR)
    assert not pub.loop.stopping
    worker.finish()
    assert pub.loop.stopping
    assert start().kiosk.journal.store.audit()["moves"] == unpacked(SAMPLE)[0].moves
    assert (folder / "replaced-1/log.db").exists()
