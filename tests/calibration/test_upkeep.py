"""A calibrated table in service, from pixels to readings."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from vision.calibration.outline import whole_picture
from vision.calibration.shapes import resized
from vision.calibration.upkeep import NO_TRAY, Notice, Upkeep
from vision.reader import Reader
from vision.reading import Arrival, Die, Doubt, Guess, Reading, Tray
from vision.synthetic.film import cast_shadow, expose
from vision.synthetic.virtual import VirtualTable, calibrated
from vision.watch import Watcher
from vision.watch.frame_gate import FrameGate

SIZE = (768, 432)


@pytest.fixture(scope="module")
def profile():
    return calibrated(VirtualTable(size=SIZE))


@pytest.fixture(scope="module")
def dice():
    table = VirtualTable(size=SIZE)
    table.lay("6 5 4 1 2")
    return table.frame()[0]


class Scripted:
    """Gives the readings that it is told to, so that minutes can pass in a few frames."""

    tray, things, picture = Tray.STILL, (), None

    def __init__(self, profile):
        self.reader, self.reading = Reader("standard", profile), None

    def follow(self, frame):
        self.picture = frame.picture
        return self.reading


class Service:
    def __init__(self, profile):
        self.upkeep, self.watcher, self.now, self.notices = Upkeep(profile), Scripted(profile), 0, []
        self.gate = FrameGate()

    def show(self, image, seconds=6, reading=None):
        self.watcher.reading = reading
        for _ in range(0, seconds, 2):
            self.now += 2
            given = self.upkeep.follow(self.watcher, self.gate.admit(image, self.now))
            if self.upkeep.notice and self.upkeep.notice not in self.notices:
                self.notices.append(self.upkeep.notice)
        return given

    @property
    def profile(self):
        return self.watcher.reader.profile


@pytest.fixture
def service(profile):
    return Service(profile)


def turned(image, across=0, down=0, degrees=0, zoom=1):
    warp = cv2.getRotationMatrix2D((SIZE[0] / 2, SIZE[1] / 2), degrees, zoom)
    warp[:, 2] += (across, down)
    return cv2.warpAffine(image, warp, SIZE, borderMode=cv2.BORDER_REPLICATE), warp


def thrown(doubt=None):
    return Reading((Die((Guess("1", 1.0),), 0, 300, 200, 30, doubt, Arrival.TUMBLED),))


def test_an_undisturbed_table_keeps_its_profile(service, profile, dice):
    service.show(dice, 30)
    assert service.profile is profile
    assert service.notices == []


def test_it_follows_the_afternoon_into_evening_and_never_takes_the_dice_for_the_tray(service, profile, dice):
    for share in np.linspace(0, 1, 12):
        light = 1 - share * np.array([0.5, 0.4, 0.3])
        service.show(expose(dice, light))
    error = cv2.blur(cv2.absdiff(service.profile.empty, expose(profile.empty, light)), (5, 5))
    assert error[profile.mask() > 0].max() <= 10
    assert service.notices == []


def test_a_passing_shadow_changes_nothing(service, profile, dice):
    shaded = dice.copy()
    cast_shadow(shaded, np.array([(0, 0), (400, 0), (300, 432), (0, 432)]), 0.6, 20)
    service.show(dice)
    service.show(shaded, 2)
    service.show(dice)
    assert service.profile is profile


@pytest.mark.parametrize(
    "knock", [{"across": 38}, {"down": -20}, {"across": -20, "degrees": 4}, {"zoom": 0.94}], ids=str
)
def test_a_knocked_camera_is_followed_and_announced(service, profile, dice, knock):
    image, warp = turned(dice, **knock)
    service.show(dice)
    service.show(image, 16)
    assert np.abs(service.profile.outline - (profile.outline @ warp[:, :2].T + warp[:, 2])).max() < 4
    assert service.profile.die_size == pytest.approx(profile.die_size * knock.get("zoom", 1), rel=0.02)
    assert service.notices == [Notice.KNOCKED]
    assert service.upkeep.notice is None


def test_a_moved_tray_is_told_from_a_knocked_camera():
    table = VirtualTable(size=SIZE, tray="octagon")
    service = Service(calibrated(table))
    image = table.frame()[0].copy()
    image[:, 160:630] = turned(image, across=20)[0][:, 160:630]
    service.show(image)
    assert service.notices == [Notice.TRAY_MOVED]


def test_a_tray_pushed_partly_out_of_sight_is_reported_until_it_is_back(service, dice):
    service.show(turned(dice, down=75)[0], 20)
    assert service.upkeep.notice is Notice.CUT_OFF
    service.show(dice, 20)
    assert service.upkeep.notice is None


@pytest.mark.parametrize("change", ["another tray", "much lower camera", "another camera"])
def test_nothing_is_sure_while_the_tray_cannot_be_found(service, dice, change):
    image = {
        "another tray": lambda: VirtualTable(size=SIZE, tray="round").frame()[0],
        "much lower camera": lambda: turned(dice, zoom=1.3)[0],
        "another camera": lambda: dice[:, :576],
    }[change]()
    assert service.show(image, reading=thrown()).problem == NO_TRAY
    assert service.upkeep.notice is Notice.LOST
    assert service.show(dice, reading=thrown()).sure
    assert service.upkeep.notice is None


def test_the_same_view_at_another_resolution_is_followed(service, profile, dice):
    assert service.show(cv2.resize(dice, (1152, 648)), reading=thrown()).sure
    assert service.profile.die_size == pytest.approx(1.5 * profile.die_size)


def test_a_smeared_lens_is_reported_until_it_is_wiped(service, dice):
    smeared = dice.copy()
    smeared[:, :400] = cv2.GaussianBlur(dice, (0, 0), 3.5)[:, :400]
    service.show(smeared, 24)
    assert service.notices == [Notice.DIRTY]
    service.show(dice)
    assert service.upkeep.notice is None


def test_a_dim_room_asks_once_for_a_new_exposure_and_a_dark_one_for_light(service, dice):
    service.show(expose(dice, 0.35), 24)
    assert service.upkeep.wants_exposure
    service.upkeep.exposure_changed()
    service.show(expose(dice, 0.35), 24)
    assert not service.upkeep.wants_exposure
    assert service.notices == []
    service.show(expose(dice, 0.05))
    assert service.upkeep.notice is Notice.DARK


def test_a_night_with_the_lights_off_leaves_the_exposure_alone(service, dice):
    for light, seconds in ((0.05, 30), (1, 2), (1, 22)):
        service.show(expose(dice, light), seconds)
        assert not service.upkeep.wants_exposure
    assert service.upkeep.notice is None


def test_an_outline_that_is_far_bigger_than_the_picture_has_no_rim_to_lose(profile, dice):
    service = Service(replace(profile, outline=resized(whole_picture(dice), 0.25)))
    assert service.show(dice, reading=thrown()).sure
    assert service.notices == []


@pytest.mark.parametrize(("doubt", "notice"), [(Doubt.UNCLEAR, Notice.UNSURE), (Doubt.COCKED, None)])
def test_a_rising_share_of_unclear_throws_is_reported(service, dice, doubt, notice):
    service.show(dice, 24, thrown())
    service.show(dice, 10, thrown(doubt))
    assert service.upkeep.notice is notice


def test_a_knock_just_before_a_throw_is_caught_before_the_dice_stop(profile):
    table = VirtualTable(size=SIZE, fps=15)
    upkeep, watcher, gate = Upkeep(profile), Watcher(Reader("standard", profile)), FrameGate()
    table.wait(0.5)
    table.shift_camera(0.05, 0)
    table.throw("6 5 4 1 2")
    readings = [
        reading for frame in table.frames() if (reading := upkeep.follow(watcher, gate.admit(*frame)))
    ]
    assert all(reading.sure for reading in readings)
    assert sorted(die.face for die in readings[-1].dice) == sorted("65412")
    assert upkeep.notice is Notice.KNOCKED
