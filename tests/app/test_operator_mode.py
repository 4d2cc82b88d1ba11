from concurrent.futures import Future
from contextlib import ExitStack
from dataclasses import replace

import pytest

from kiosk.core.vision_pipeline import TrayReport
from kiosk.operator.calibration.aim import Aim
from kiosk.runtime.launch import Devices, Plan, build
from kiosk.screens.controls import Command
from kiosk.screens.display import Display
from kiosk.settings import SettingsFile
from kiosk.simulation.kiosk_rig import plan_for
from kiosk.table.view import Entry, Play
from tests.app.pub import KEEP, STAND
from vision.reading import Tray
from vision.synthetic.film import expose


def title(pub):
    return getattr(pub.kiosk.view().body, "title", None)


def test_the_key_opens_and_closes_it_and_the_game_waits(pub):
    pub.kiosk.services.settings.change("pin", "1234")
    key = pub.pins.pin(16)
    key.drive_low()
    pub.wait(0.3)
    assert title(pub) == "Operator"
    key.drive_high()
    key.drive_low()  # a spike
    pub.roll("6 5 4 1 2")
    assert title(pub) == "Operator"
    key.drive_high()
    pub.wait(2)
    assert (type(pub.kiosk.view().body), pub.moves) == (Play, [])
    pub.roll("6 5 4 3 3")
    assert pub.state.stand_score == 6


def test_f2_opens_and_closes_it(pub):
    pub.send(Command.OPERATOR)
    assert title(pub) == "Operator"
    pub.send(Command.OPERATOR)
    assert pub.kiosk.operator is None


def test_the_table_menu_asks_for_the_pin(pub):
    pub.kiosk.services.settings.change("pin", "1111")
    pub.open_menu()
    pub.choose("Operator")
    assert isinstance(pub.kiosk.view().body, Entry)
    pub.press(*[KEEP, STAND] * 4)
    assert title(pub) == "Operator"


def test_the_key_does_for_a_forgotten_pin(pub):
    pub.kiosk.services.settings.change("pin", "1111")
    pub.kiosk.open_operator(ask_pin=True)
    pub.pins.pin(16).drive_low()
    pub.wait(0.3)
    assert title(pub) == "Operator"


def test_on_a_desktop_f2_does_for_a_forgotten_pin(pub):
    pub.kiosk.services.settings.change("pin", "1111")
    pub.kiosk.open_operator(ask_pin=True)
    pub.send(Command.OPERATOR)
    assert title(pub) == "Operator"
    pub.send(Command.OPERATOR)
    assert isinstance(pub.kiosk.view().body, Play)


@pytest.mark.parametrize("installed", [False, True])
def test_with_no_pin_the_table_menu_changes_nothing_and_the_key_still_does(switch_on, installed):
    pub = switch_on(installed=installed, game="ship")
    pub.open_menu()
    pub.choose("Operator")
    assert [item.label for item in pub.kiosk.view().body.items] == ["Back to the table", "Health"]
    pub.pins.pin(16).drive_low()
    pub.wait(0.3)
    if installed:
        pub.press(*[KEEP] * 11, STAND)  # Cancel, on the pad for a new PIN
    assert title(pub) == "Operator"


def test_an_installed_table_asks_for_a_pin_until_it_has_one_and_then_f2_asks_for_that(switch_on):
    pub = switch_on(installed=True)
    assert title(pub) == "Choose a PIN of 4 digits"
    pub.now += 121
    pub.wait(0.3)
    assert (pub.kiosk.operator, "This table has no PIN" in pub.says) == (None, True)
    pub.send(Command.OPERATOR)
    pub.press(*[KEEP, STAND] * 8)
    pub.send(Command.OPERATOR)
    assert (pub.kiosk.settings.pin, pub.kiosk.operator, "no PIN" in pub.says) == ("1111", None, False)
    pub.send(Command.OPERATOR)
    assert title(pub) == "Operator's PIN"
    pub.send(Command.OPERATOR)
    assert pub.kiosk.operator is None


def test_settings_take_effect_at_once_and_house_rules_at_the_next_deal(pub):
    for name, value in {"rotation": 90, "volume": 20, "hints": False, "ante": 2}.items():
        pub.kiosk.services.settings.change(name, value)
    pub.wait(0.2)
    assert pub.display.surface.get_size() == (480, 800)
    assert (pub.loop.outputs.sounds.volume, pub.kiosk.view().body.hints, pub.state.pot) == (0.2, (), 10)
    pub.kiosk.start("ship", ("Ann", "Bo"))
    assert pub.state.pot == 4


def test_only_an_installed_kiosk_with_no_profile_starts_in_calibration(tmp_path, folder):
    def calibrates(plan):
        with ExitStack() as parts:
            operator = build(plan, parts, Devices(Display("headless"))).kiosk.operator
            return operator is not None and isinstance(operator.screen, Aim)

    assert calibrates(plan_for(tmp_path / "new", installed=True))
    assert not calibrates(plan_for(tmp_path / "new"))
    assert not calibrates(plan_for(folder, installed=True))
    assert not calibrates(Plan(tmp_path / "new", SettingsFile()))
    assert calibrates(Plan(tmp_path / "new", SettingsFile(), calibrate=True))


def test_the_virtual_table_never_touches_the_real_profile(folder):
    with ExitStack() as parts:
        loop = build(Plan(folder, SettingsFile()), parts, Devices(Display("headless")))
        loop.step(loop.kiosk.now)
        assert loop.kiosk.services.profiles.path == folder / "virtual" / "profile"
        assert "Space throws" in loop.kiosk.view().banners[0].text


def test_a_recording_is_read_with_the_real_profile_but_never_replaces_it(folder, film):
    real = {path: path.read_bytes() for path in folder.iterdir()}

    def profiles_for(camera):
        with ExitStack() as parts:
            plan = Plan(folder, SettingsFile(), str(camera))
            return build(plan, parts, Devices(Display("headless"))).kiosk.services.profiles

    profiles = profiles_for(film)
    size = profiles.current.die_size
    profiles.adopt(replace(profiles.current, die_size=2 * size))
    assert {path: path.read_bytes() for path in folder.glob("profile*")} == real
    assert [profiles_for(camera).current.die_size for camera in (film, "usb")] == [2 * size, size]


@pytest.fixture
def locks(pub):
    """Each time that the camera has been asked to measure the light."""
    asked = []

    class Camera:
        def lock(self, mains_hz):
            asked.append(Future())
            return asked[-1]

    pub.kiosk.services.camera = Camera()
    return asked


def test_the_light_is_measured_in_the_dark_only_for_someone_who_wants_to_play(pub, locks):
    pub.lay("")
    pub.press(KEEP)
    dark = expose(pub.image, 0.15)

    def half_a_minute():
        for _ in range(16):
            pub.now += 2
            pub.frame(dark)

    half_a_minute()
    assert "too dark" in pub.says
    assert not locks
    pub.press(KEEP)
    half_a_minute()
    assert len(locks) == 1
    locks[0].set_result({})
    for _ in range(3):
        half_a_minute()
    assert len(locks) == 1


def test_the_light_is_measured_again_only_in_a_lull(pub, locks):
    kiosk = pub.kiosk
    for second, tray in enumerate([Tray.MOVING] * 20 + [Tray.STILL] * 15):
        kiosk.see(TrayReport(tray, wants_exposure=True), second)
        kiosk.tick(second)
        assert len(locks) == (second >= 29)
    locks[0].set_result({})
    kiosk.tick(36)
    assert kiosk.orders.exposures == 1


def test_the_table_says_when_the_camera_was_knocked_and_plays_on(pub):
    pub.lay("")
    pub.wait(1)
    pub.tray.shift_camera(0.05, 0)
    pub.watch(linger=3)
    assert "has found" in pub.says
    pub.roll("6 5 4 3 3")
    assert pub.state.stand_score == 6
