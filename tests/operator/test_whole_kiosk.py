"""The whole kiosk, from drawn frames and button presses alone."""

import cv2
import numpy as np
import pytest

from kiosk.app import Kiosk
from kiosk.operator import Profiles
from kiosk.rules.moves import Roll
from kiosk.runtime.playback import Playback
from kiosk.settings import SettingsFile
from kiosk.table.buttons.inputs import Button
from tests.operator.landlord import FakeFeed, Landlord
from vision.synthetic.virtual import VirtualTable, calibrated

FPS = 15
SIZE = (768, 432)


class Pub(Landlord):
    """`disturb` is what happens to each frame on its way to the kiosk."""

    def __init__(self, kiosk, table):
        self.kiosk, self.table, self.playback = kiosk, table, Playback(kiosk)
        self.operator = kiosk  # it takes presses and gives views in the same way
        self.now = 0.0
        self.disturb = lambda image: image
        self.moves = []
        kiosk.journal.on_move = lambda sitting: self.moves.append(sitting.move)

    @property
    def rolls(self):
        return [" ".join(sorted(move.faces)) for move in self.moves if isinstance(move, Roll)]

    def wait(self, seconds):
        for _ in range(round(seconds * FPS)):
            image, self.now = self.table.frame()
            self.playback.frame(self.disturb(image), self.now)

    def settle(self):
        while self.table.busy:
            self.wait(0.1)
        self.wait(0.6)

    def throw(self, faces, leave=""):
        self.table.pick_up(leave=leave)
        self.table.throw(faces)
        self.settle()


@pytest.mark.parametrize(
    ("tray", "dice"), [("rectangle", "standard"), ("octagon", "airships"), ("round", "standard")]
)
def test_a_new_kiosk_is_calibrated_and_scores_a_throw_within_two_minutes(tmp_path, tray, dice):
    kiosk = Kiosk(SettingsFile(tmp_path / "settings.toml"), profiles=Profiles(tmp_path))
    kiosk.services.camera, kiosk.services.cameras = FakeFeed(), list
    kiosk.open_operator(calibrate=True)
    table = VirtualTable(dice, tray=tray, size=SIZE, fps=FPS, seed=5)
    pub, airships = Pub(kiosk, table), dice == "airships"

    table.throw(5, black=airships)
    pub.wait_for("The picture is good")
    pub.choose("Go on")
    table.pick_up()
    pub.wait_for("Is this the tray?")
    pub.choose("Yes, go on", "Airships dice" if airships else "Ordinary dice")
    throws = ("X V 2 3 b4", "3 3 1 2 star") if airships else ("6 5 4 1 2", "3 3 1 2 6")
    for number, faces in enumerate(throws * 2, 1):
        pub.wait_for(f"Throw {number} of 4")
        pub.throw(faces)
    for faces in throws:
        pub.wait_for("Test throw")
        pub.throw(faces)
        pub.wait_for("Is this right?")
        assert sorted(die.face for die in pub.page.dice) == sorted(faces.replace("b", "").split())
        pub.choose("Yes, that is right")
    pub.choose("Choose a PIN", *"1984", *"1984")

    pub.wait(0.5)
    pub.press(Button.STAND)
    pub.choose("2 players", "Airships" if airships else "Ship, Captain, and Crew")
    pub.throw("X X 2 3 b4" if airships else "6 5 3 1 1")
    assert pub.rolls == ["2 3 4 X X" if airships else "1 1 3 5 6"]
    assert pub.now < 120
    assert Profiles(tmp_path).current.sets == (dice,)
    assert SettingsFile(tmp_path / "settings.toml").settings.pin == "1984"


@pytest.fixture(scope="module")
def profile():
    return calibrated(VirtualTable(size=SIZE))


@pytest.fixture
def pub(profile):
    kiosk = Kiosk()
    kiosk.services.profiles.adopt(profile)
    kiosk.start("ship", ["Ann", "Bo"])
    pub = Pub(kiosk, VirtualTable(size=SIZE, fps=FPS, seed=2))
    pub.wait(0.5)
    return pub


def shifted(across, down):
    warp = np.float32([(1, 0, across * SIZE[0]), (0, 1, down * SIZE[1])])
    return lambda image: cv2.warpAffine(image, warp, SIZE, borderMode=cv2.BORDER_REPLICATE)


UPSETS = {
    "the light halves": lambda image: image // 2,
    "the camera shifts sideways": shifted(0.05, 0),
    "the camera shifts up": shifted(0, -0.05),
}


@pytest.mark.parametrize("upset", UPSETS)
def test_after_an_upset_old_dice_are_not_scored_again_and_new_ones_are_scored_right(pub, upset):
    pub.throw("6 3 3 2 1")
    pub.disturb = UPSETS[upset]
    pub.wait(1)
    assert pub.rolls == ["1 2 3 3 6"]
    pub.throw("5 2 2 1", leave="6")
    pub.throw("4 6 3", leave="6 5")
    assert pub.rolls == ["1 2 3 3 6", "1 2 2 5", "3 4 6"]


@pytest.mark.parametrize("upset", UPSETS)
def test_an_upset_in_mid_throw_scores_nothing_wrong(pub, upset):
    pub.throw("6 3 3 2 1")
    pub.table.pick_up(leave="6")
    pub.settle()
    pub.table.throw("5 2 2 1")
    pub.wait(0.6)
    assert pub.table.busy
    pub.disturb = UPSETS[upset]
    pub.settle()
    pub.wait(1)
    asked = pub.rolls == ["1 2 3 3 6"] and pub.kiosk.table.asking
    assert asked or pub.rolls == ["1 2 3 3 6", "1 2 2 5"]
