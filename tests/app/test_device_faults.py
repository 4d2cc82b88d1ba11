"""Each fault says what it is, and goes away with no keyboard."""

import os
import socket
import time
from contextlib import ExitStack, closing
from dataclasses import replace

import pygame
import pytest

from hardware import connectors, sound
from hardware.cameras import CameraFeed, CameraState, CameraStatus, Patience
from hardware.health import read_health
from kiosk.core.vision_pipeline import TrayReport
from kiosk.operator.services import AtOnce
from kiosk.runtime.housekeeping import Housekeeping
from kiosk.runtime.launch import Devices, build
from kiosk.screens.display import Display, DisplayError
from kiosk.settings import SettingsFile
from kiosk.simulation.kiosk_rig import plan_for
from kiosk.table.table import Table
from tests.app.pub import KEEP, STAND
from tests.hardware.cameras import Scripted
from tests.hardware.conftest import lgpio  # noqa: F401
from tests.hardware.support import plug_screen
from tests.hardware.test_panel import fit_chips
from vision.reader import Reader
from vision.reading import Tray


def test_a_camera_that_is_absent_unplugged_frozen_or_hung(switch_on, tmp_path):
    camera = Scripted(tmp_path / "cue").become("absent")
    with CameraFeed(camera, patience=Patience(frame=1, change=0.3, retry=0.01, closing=0.05)) as feed:
        pub = switch_on(feed=feed, game="ship")

        def until(state):
            deadline = time.monotonic() + 120
            while True:
                before = feed.status
                pub.frame(None)
                if before == feed.status and before.state is state:
                    return before.message
                assert time.monotonic() < deadline

        for fault, state, words in (
            ("absent", CameraState.ABSENT, "No camera found"),
            ("absent", CameraState.UNPLUGGED, "camera"),
            ("frozen", CameraState.FROZEN, "frozen"),
            ("hung", CameraState.HUNG, "not answering"),
        ):
            camera.become(fault)
            message = until(state)
            assert words in message
            assert message in pub.says
            assert (pub.kiosk.view().keep.label, pub.kiosk.picture("live")) == ("Type in the roll", None)
            camera.become("working")
            until(CameraState.WORKING)
            assert not pub.kiosk.view().keep.lit


def test_dice_that_lay_through_a_camera_fault_are_not_scored_again(pub):
    pub.roll("6 3 3 1 2")
    working, lying = pub.camera.status, pub.image
    pub.camera.status = replace(working, state=CameraState.UNPLUGGED, message="The camera has stopped.")
    pub.frame(None)
    pub.wait(2)
    pub.camera.status = working
    pub.frame(lying)
    pub.wait(2)
    assert (len(pub.moves), pub.kiosk.table.asking) == (1, None)
    pub.roll("5 4 2 2")
    assert pub.state.stand_score == 4


@pytest.fixture
def systemd(tmp_path, monkeypatch):
    """Gives what the kiosk has told systemd since it was last asked."""
    monkeypatch.chdir(tmp_path)  # a socket's whole path must be short
    with closing(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)) as listener:
        listener.bind("notify")
        listener.setblocking(False)
        monkeypatch.setenv("NOTIFY_SOCKET", "notify")
        monkeypatch.setenv("WATCHDOG_USEC", "30000000")

        def heard():
            messages = []
            while True:
                try:
                    messages.append(listener.recv(1000).decode())
                except BlockingIOError:
                    return messages

        yield heard


class LateScreen(Display):
    on = False

    def open(self):
        if not self.on:
            raise DisplayError("no screen")
        super().open()


def test_a_screen_that_is_switched_on_late(switch_on, systemd):
    screen = LateScreen("headless", (800, 480))
    pub = switch_on(display=screen, installed=True, game="ship")
    assert systemd() == ["WATCHDOG=1", "STATUS=no screen"]
    screen.on = True
    pub.wait(3.2)
    assert "Red: throw all five dice" in pub.says
    assert systemd() == ["STATUS=Running"]


class BareScreen(Display):
    """As on KMSDRM: it opens only with a screen connected, and then draws without error whatever happens."""

    opened = 0

    def open(self):
        if not any(status.read_text() == "connected\n" for status in connectors.DRM.glob("*/status")):
            raise DisplayError("no screen")
        super().open()
        self.driver, self.opened = "kmsdrm", self.opened + 1


def test_a_screen_that_goes_is_missed_and_taken_up_on_either_socket(
    switch_on, systemd, tmp_path, monkeypatch
):
    monkeypatch.setattr(connectors, "DRM", tmp_path / "drm")
    plug_screen("HDMI-A-1")
    screen = BareScreen("headless", (800, 480))
    pub = switch_on(display=screen, installed=True, game="ship")

    def statuses():
        for _ in range(3):
            pub.now += 2
            pub.frame(None)
        return [message for message in systemd() if message.startswith("STATUS")]

    assert (statuses(), screen.opened) == (["STATUS=Running"], 1)
    plug_screen("HDMI-A-1", connected=False)
    assert statuses()[-1] == "STATUS=no screen"
    plug_screen("HDMI-A-1")
    assert (statuses(), screen.opened) == (["STATUS=Running"], 2)
    plug_screen("HDMI-A-1", connected=False)
    plug_screen("HDMI-A-2")
    assert (statuses(), screen.opened) == ([], 3)


def test_an_installed_kiosk_makes_do_with_nothing_virtual(folder, lgpio):  # noqa: F811
    settings = SettingsFile()
    settings.change("camera", "virtual")
    with ExitStack() as parts:
        loop = build(replace(plan_for(folder, settings, installed=True), camera=None), parts, Devices())
        loop.step(loop.kiosk.now)
        assert (type(loop.vision.feed), loop.space_bar) == (CameraFeed, None)
        assert not loop.outputs.display.is_open
        assert any("buttons are not working" in banner.text for banner in loop.kiosk.view().banners)


def test_with_no_sound_it_says_so_and_finds_a_speaker_later(switch_on, monkeypatch):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    pub = switch_on(game="ship")
    pub.roll("6 5 4 1 2")
    assert "No speaker" in pub.says
    assert pub.state.stand_score == 3
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    pub.now += 30
    pub.wait(0.1)
    assert pub.loop.outputs.sounds.available
    assert "No speaker" not in pub.says


def test_a_usb_speaker_is_taken_up_whenever_it_is_plugged_in(switch_on, monkeypatch):
    cards, opened, dummy = [], [], pygame.mixer.init

    def alsa(*given, **options):
        opened.append(os.environ.get("AUDIODEV"))
        dummy(*given, **options)

    monkeypatch.setattr(sound, "sound_cards", lambda: list(cards))
    monkeypatch.setattr(pygame.mixer, "init", alsa)
    monkeypatch.setattr(os, "environ", {**os.environ, "SDL_AUDIODRIVER": "alsa"})  # SDL does not see this
    pub = switch_on()
    speaker = sound.SoundCard("sysdefault:CARD=Device", "USB2.0 Device", usb=True)
    for plugged_in in ([speaker], [speaker], [], [speaker]):
        cards[:] = plugged_in
        pub.now += 5
        pub.wait(0.1)
        assert "No speaker" not in pub.says
    assert opened == [None, speaker.device, None, speaker.device]


def test_the_buttons_are_found_on_a_renumbered_chip(folder, lgpio):  # noqa: F811
    now = [0.0]
    with ExitStack() as parts:
        devices = Devices(Display("headless"), worker=AtOnce(), clock=lambda: now[0])
        plan = plan_for(folder, installed=True)
        plan.settings.change("pin", "1111")
        loop = build(plan, parts, devices)

        def step(seconds):
            now[0] += seconds
            loop.step(now[0])
            return " ".join(banner.text for banner in loop.kiosk.view().banners)

        assert "no Raspberry Pi pin header" in step(0)
        fit_chips(lgpio, {11: "gpio-brcmstb@107d508500", 15: "pinctrl-rp1"})
        assert "buttons" not in step(6)
        for level in (0, 1):
            lgpio.board.drive(6, level)
            step(0.1)
        assert loop.kiosk.view().body.title == "How many players?"


def fail(*_):
    raise ZeroDivisionError("oops")


def test_an_exception_in_a_button_s_callback_loses_one_press(pub, monkeypatch):
    pub.roll("6 5 4 1 2")
    for _ in range(4):
        with monkeypatch.context() as broken:
            broken.setattr(Table, "handle", fail)
            pub.press(KEEP)
    assert "Something went wrong" in pub.says
    pub.press(STAND)
    assert (pub.moves[1:], pub.state.scores["Ann"]) == (["stand"], 3)
    assert "Something went wrong" in pub.kiosk.services.vitals().last_fault


def test_an_exception_in_the_reader(pub, monkeypatch, caplog):
    with monkeypatch.context() as broken:
        broken.setattr(Reader, "read", fail)
        pub.roll("6 5 4 1 2")
        pub.wait(5)
        assert "The dice reader failed (oops)" in pub.says
        assert pub.kiosk.view().keep.label == "Type in the roll"
    assert len(caplog.records) == 2  # however often it fails
    pub.wait(2)
    assert "failed" not in pub.says
    pub.roll("6 5 4 3 3")
    assert (len(pub.moves), pub.state.stand_score) == (1, 6)


def test_the_watchdog_is_fed_until_the_reader_hangs(switch_on, systemd):
    pub = switch_on()
    fed = []
    for second in range(1, 60):
        pub.loop.step(second)  # with no step of the vision thread
        fed += [second] * systemd().count("WATCHDOG=1")
    assert fed == [1, 8, 16]
    assert "The dice reader has stopped" in pub.says


@pytest.mark.parametrize("jump", [-86_400 * 400, 86_400 * 400])
def test_a_clock_that_jumps_ends_no_game(pub, jump):
    ahead = [0]
    pub.loop.housekeeping = Housekeeping(AtOnce(), date=lambda: pub.now + ahead[0])
    pub.kiosk.journal.store.clock = lambda: 1.8e9 + ahead[0]
    pub.roll("6 3 3 1 2")
    ahead[0] = jump
    pub.roll("5 4 2 2")
    assert "The clock has jumped" in pub.says
    assert pub.kiosk.journal.store.resume().state == pub.state
    assert pub.state.stand_score == 4


def test_a_hot_board_is_reported(pub, folder):
    pub.loop.housekeeping = Housekeeping(
        AtOnce(), lambda _: replace(read_health(folder), celsius=90.0, throttled=0)
    )
    pub.wait(0.3)
    assert "90" in pub.says


def test_a_dip_in_the_power_hides_no_other_warning(pub, folder):
    health = replace(read_health(folder), throttled=0x10000, filesystem="overlay")
    pub.loop.housekeeping = Housekeeping(AtOnce(), lambda _: health)
    pub.wait(0.3)
    assert "has dipped" in pub.says
    assert "lost at switch-off" in pub.says


def test_a_health_check_that_fails_does_not_disturb_the_game(pub):
    pub.open_menu()
    menu = pub.kiosk.view().body
    pub.loop.housekeeping = Housekeeping(AtOnce(), fail)
    pub.wait(0.3)
    assert pub.kiosk.view().body == menu


def test_what_a_camera_saw_last_is_not_reported_once_it_has_stopped(pub):
    pub.kiosk.see(TrayReport(Tray.BLOCKED, notice="Wipe the lens."), pub.now)
    pub.camera.status = CameraStatus(CameraState.UNPLUGGED, "The camera has stopped.")
    pub.frame(None)
    pub.now += 10
    pub.frame(None)
    assert [banner.text for banner in pub.kiosk.view().banners] == ["The camera has stopped."]
