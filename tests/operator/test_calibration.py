from dataclasses import replace

import pytest

from hardware.cameras import CameraInfo
from kiosk.operator import Profiles, Vitals
from kiosk.settings import SettingsFile
from tests.operator.landlord import Landlord, services_in, small_table
from vision.calibration.aim import Advice
from vision.synthetic.virtual import calibrated
from vision.teach import Lesson
from vision.types import VisionError

THROWS = ("6 5 4 1 2", "3 3 1 2 6")
EVERY_FACE = ("6 5 4 1 2", "3 3 1 2 6", "5 5 4 2 1", "2 4 6 6 1")


@pytest.fixture(scope="module")
def old_profile():
    return replace(calibrated(small_table(tray="round")), camera={"exposure": "old", "name": "pi:0"})


@pytest.fixture
def landlord(tmp_path):
    return Landlord(services_in(tmp_path), small_table(), calibrate=True)


@pytest.fixture
def recalibrating(tmp_path, old_profile):
    Profiles(tmp_path).adopt(old_profile)
    landlord = Landlord(services_in(tmp_path, camera_name="pi:0"), small_table(), ask_pin=False)
    landlord.services.settings.change("pin", "1234")
    landlord.choose("Calibrate")
    return landlord


def on_disk(landlord):
    """What a kiosk would find if the power went now."""
    return Profiles(landlord.services.folder).current.camera


@pytest.mark.parametrize(
    ("verb", "amount", "advice"),
    [
        ("set_light", (0.1,), Advice.DARK),
        ("set_glare", (1.0,), Advice.GLARE),
        ("set_blur", (0.15,), Advice.BLURRED),
        ("set_zoom", (0.6,), Advice.SMALL),
        ("set_zoom", (1.5,), Advice.NO_TRAY),  # so close that none of the rim shows
        ("shift_camera", (0.3, 0), Advice.CUT_OFF),
    ],
)
def test_each_poor_set_up_gets_its_own_advice(landlord, verb, amount, advice):
    landlord.table.lay("6 5 4 1 2")
    getattr(landlord.table, verb)(*amount)
    landlord.wait(1.2)
    assert landlord.page.text == (advice,)


@pytest.mark.parametrize(("which", "rule"), [("Ordinary dice", "standard"), ("Airships dice", "airships")])
def test_the_dice_that_were_taught_are_the_ones_that_airships_is_played_with(landlord, which, rule):
    landlord.services.settings.change("dice", {"standard": "airships", "airships": "standard"}[rule])
    landlord.wait(1)
    landlord.reach_the_throws(which)
    while landlord.page.title != "Calibrated":
        assert landlord.now < 120, landlord.words
        if landlord.page.title == "Is this right?":
            landlord.choose("Yes, that is right")
        elif not landlord.table.busy:
            landlord.oblige()
        landlord.wait(1.5)
    assert landlord.services.settings.settings.rules.dice == rule


def test_the_advice_goes_when_the_light_is_switched_on(landlord):
    landlord.table.lay("6 5 4 1 2")
    landlord.table.set_light(0.1)
    landlord.wait_for("Too dark")
    landlord.table.set_light(1)
    landlord.wait_for("The picture is good", limit=3)


def test_with_no_picture_another_camera_can_still_be_chosen(tmp_path):
    landlord = Landlord(services_in(tmp_path), calibrate=True)
    landlord.wait_for("No picture")
    assert "Go on" not in landlord.labels
    landlord.choose("Camera")
    assert (landlord.services.camera.name, landlord.value("Camera")) == ("usb:0", "USB camera")
    landlord.choose("Mains frequency")
    assert landlord.services.camera.controls == {"mains_hz": 60}


def test_stepping_through_dead_cameras_never_goes_on(tmp_path):
    landlord = Landlord(services_in(tmp_path), calibrate=True)
    landlord.wait_for("No picture")
    landlord.choose("Camera")
    assert landlord.labels[landlord.page.cursor] == "Camera"


def test_a_camera_that_has_gone_is_not_shown_as_the_one_that_took_its_place(tmp_path):
    services = services_in(tmp_path, camera_name="pi:0")
    services.cameras = lambda: [CameraInfo("usb:0", "New camera"), CameraInfo("usb:1", "Spare camera")]
    landlord = Landlord(services, calibrate=True)
    landlord.wait_for("No picture")
    assert landlord.value("Camera") == "not found"
    landlord.choose("Camera")
    assert (services.camera.name, landlord.value("Camera")) == ("usb:0", "New camera")


def test_a_camera_that_fails_half_way_is_reported(landlord):
    landlord.reach_the_dice()
    table, landlord.table = landlord.table, None
    landlord.services.vitals = lambda: Vitals(camera_problem="The camera is unplugged.")
    landlord.wait_for("unplugged")
    landlord.table, landlord.services.vitals = table, Vitals
    landlord.show("1")
    landlord.wait_for("Show five 2s")


def test_a_camera_that_will_not_lock_can_be_tried_again(landlord):
    landlord.table.lay("1 2 3 4 5")
    landlord.services.camera.broken = True
    landlord.choose("Go on")
    assert "unplugged" in landlord.words
    landlord.services.camera.broken = False
    landlord.choose("Try again")
    assert landlord.page.title == "Empty the tray"


def test_the_tray_is_not_pictured_with_a_die_in_it_and_its_line_can_be_moved(landlord):
    landlord.table.lay("3")
    landlord.choose("Go on")
    landlord.wait(2)
    assert (landlord.page.title, len(landlord.page.picture.marks)) == ("Empty the tray", 1)
    landlord.table.lay("")
    landlord.wait_for("Is this the tray?")
    found = landlord.page.picture.outline
    landlord.choose("Adjust the line", "Right", "Done")
    assert all(x > old_x for (x, _), (old_x, _) in zip(landlord.page.picture.outline, found, strict=True))
    landlord.choose("Adjust the line", "Shape", "Shape")
    assert len(landlord.page.picture.outline) == 8
    landlord.choose("As it was found")
    assert landlord.page.picture.outline == found


def test_throws_alone_calibrate_a_table_when_every_face_comes_up(landlord):
    landlord.reach_the_throws()
    landlord.teach_by_throws(EVERY_FACE)
    landlord.wait_for("Test throw 1 of 2")
    landlord.wait(2)
    assert landlord.page.title == "Test throw 1 of 2"  # a throw that it learnt from proves nothing
    for faces in THROWS:
        landlord.throw(faces)
        landlord.choose("Yes, that is right")
    assert {face.face for face in landlord.services.profiles.current.faces} == set("123456")


def test_only_a_face_that_has_not_come_up_is_asked_for(landlord):
    landlord.reach_the_throws()
    landlord.teach_by_throws([faces.replace("3", "1") for faces in EVERY_FACE])
    landlord.wait_for("Show five 3s")
    assert "has not come up" in landlord.words
    landlord.show("3")
    landlord.wait_for("Test throw")


def test_a_hand_passing_over_a_throw_does_not_count_it_twice(landlord):
    landlord.reach_the_throws()
    landlord.teach_by_throws(EVERY_FACE[:1])
    landlord.wait_for("Throw 2 of 4")
    landlord.table.pass_hand()
    landlord.wait(3)
    assert landlord.page.title == "Throw 2 of 4"


def test_a_throw_of_the_other_set_is_named_and_not_learnt(landlord):
    landlord.reach_the_throws("Airships dice")
    landlord.teach_by_throws(["6 5 5 1 2"])
    landlord.wait_for("These are not Airships dice")
    assert landlord.page.title == "Throw 1 of 4"


def test_a_die_on_the_wrong_face_or_missing_is_named(landlord):
    landlord.reach_the_dice()
    landlord.wait(1)
    assert len(landlord.page.text) == 1  # no complaint about the tray that was just emptied
    landlord.table.lay("1 1 1 1 4")
    landlord.wait_for("A die shows 4, not 1")
    landlord.table.lay("1 1 1 1")
    landlord.wait_for("4 dice")
    landlord.show("1")
    landlord.wait_for("Show five 2s")


def test_faces_that_cannot_be_told_apart_are_all_shown_again(landlord, monkeypatch):
    def twins(_):
        raise VisionError("standard-2: the 2 looks the same as the 1")

    monkeypatch.setattr(Lesson, "profile", twins)
    landlord.reach_the_dice()
    landlord.show("123456")
    landlord.wait_for("looks the same")
    landlord.wait(2)
    assert landlord.page.title == "Show five 1s"
    assert landlord.page.text[0].startswith("The 2 looks the same as the 1.")
    landlord.show("1")
    landlord.wait_for("Show five 2s")
    assert "looks the same" not in landlord.words


def test_showing_dice_with_no_press_keeps_the_calibration_open(recalibrating):
    landlord = recalibrating
    landlord.reach_the_dice()
    for face, following in ("12", "23"):
        landlord.now += 400
        landlord.show(face)
        landlord.wait_for(f"Show five {following}s")
    landlord.now += 600
    landlord.wait(0.2)
    assert landlord.operator.closed


def test_a_slow_press_does_not_forget_the_faces_shown(landlord):
    def stays_on(title):
        landlord.wait_for(title)
        landlord.go_back()
        landlord.choose("No, go back")
        assert title in landlord.page.title

    landlord.reach_the_dice()
    landlord.show("1")
    stays_on("Show five 2s")
    landlord.show("23456")
    stays_on("Test throw")
    landlord.choose("It misses my throws")
    stays_on("Not good enough")
    landlord.go_back()
    landlord.choose("Yes, start afresh")
    assert landlord.page.title == "Which dice do you have?"


def test_more_test_throws_do_not_begin_with_the_one_that_failed(landlord):
    landlord.reach_the_dice()
    landlord.show("123456")
    landlord.throw(THROWS[0])
    landlord.choose("No, it is wrong", "Try more throws")
    landlord.wait(2)
    assert landlord.page.title == "Test throw 1 of 2"
    landlord.throw(THROWS[1])


def test_calibrating_one_set_keeps_what_was_taught_of_the_other(recalibrating, old_profile):
    landlord, profiles = recalibrating, recalibrating.services.profiles
    standard = [face for face in old_profile.faces if face.dice == "standard"]
    airships = [replace(face, dice="airships") for face in standard if face.face in "1234"]
    landlord.choose("Stop calibrating", "Yes, stop")
    profiles.adopt(replace(old_profile, faces=(*standard, *airships)))
    landlord.choose("Calibrate")
    landlord.reach_the_dice()
    landlord.show("123456")
    for faces in THROWS:
        landlord.throw(faces)
        landlord.choose("Yes, that is right")
    assert "Airships dice" in landlord.words
    assert [face for face in profiles.current.faces if face in (*standard, *airships)] == airships
    assert Profiles(landlord.services.folder).current.sets == ("standard", "airships")


def test_a_failed_or_cancelled_calibration_keeps_the_old_one(recalibrating, old_profile):
    landlord, camera = recalibrating, recalibrating.services.camera
    landlord.choose("Camera")
    landlord.reach_the_dice()
    landlord.show("123456")
    landlord.throw(THROWS[0])
    landlord.choose("Yes, that is right")
    landlord.table.pass_hand()
    landlord.wait(3)
    assert landlord.page.title == "Test throw 2 of 2"  # the same dice do not count twice
    landlord.throw(THROWS[1])
    landlord.choose("No, it is wrong")
    assert "The old calibration has been kept" in landlord.words
    assert on_disk(landlord) == old_profile.camera
    assert (camera.name, camera.controls) == ("usb:0", {"exposure": 1 / 50})
    landlord.choose("Stop calibrating", "Yes, stop")
    assert landlord.page.title == "Operator"
    assert (camera.name, camera.controls) == ("pi:0", old_profile.camera)
    assert on_disk(landlord) == old_profile.camera


def test_a_new_calibration_is_saved_with_its_camera_and_the_old_can_be_restored(recalibrating, old_profile):
    landlord, services = recalibrating, recalibrating.services
    landlord.choose("Camera")
    landlord.reach_the_dice()
    landlord.show("123456")
    for faces in THROWS:
        assert on_disk(landlord) == old_profile.camera
        landlord.throw(faces)
        assert sorted(die.face for die in landlord.page.dice) == sorted(faces.split())
        landlord.choose("Yes, that is right")
    landlord.choose("Finish")
    assert on_disk(landlord) == services.camera.controls == {"exposure": 1 / 50, "name": "usb:0"}
    assert SettingsFile(services.settings.path).settings.camera == "usb:0"
    landlord.choose("Old calibration", "Yes, use it")
    assert on_disk(landlord) == services.camera.controls == old_profile.camera
    assert services.camera.name == services.settings.settings.camera == "pi:0"


def test_turning_the_key_back_puts_the_camera_back(recalibrating, old_profile):
    assert recalibrating.services.camera.controls == {"mains_hz": 50}
    recalibrating.operator.close()
    assert recalibrating.services.camera.controls == old_profile.camera


def test_a_corrupt_profile_is_set_aside_and_its_backup_restored(tmp_path, old_profile):
    Profiles(tmp_path).adopt(old_profile)
    (tmp_path / "profile").write_bytes(b"\0" * 100)
    profiles = Profiles(tmp_path)
    assert profiles.current.camera == old_profile.camera
    assert "backup is in use" in profiles.problem
    assert (tmp_path / "profile.bad-1").read_bytes() == b"\0" * 100
    assert Profiles(tmp_path).problem is None


def test_a_profile_that_cannot_be_saved_is_still_used(tmp_path, old_profile):
    (tmp_path / "file").touch()
    profiles = Profiles(tmp_path / "file" / "data")
    profiles.adopt(old_profile)
    assert profiles.current is old_profile
    assert "cannot be saved" in profiles.problem
