from dataclasses import replace

import cv2
import numpy as np
import pytest

from kiosk.bench import hazards, throws
from tests.reader.stored_tables import SAMPLES
from tests.reader.tables import CAMERA, PLACES, lying, picture, profile, said, stage
from vision import Doubt, Reader, VisionError, load_picture
from vision.dice_sets import AIRSHIPS
from vision.reader import HAND, OTHER_CAMERA, TOO_DARK
from vision.synthetic import Camera, DieStyle, Hand, Light, Look, Pose, Stage, clutter, dice_set
from vision.synthetic.film import expose
from vision.synthetic.trials import calibrate
from vision.synthetic.virtual import VirtualTable, calibrated


@pytest.fixture(params=["calibrated", "uncalibrated"])
def reader(request):
    return lambda dice="standard": Reader(dice, profile(dice) if request.param == "calibrated" else None)


def doubts(reading):
    return [die.doubt for die in reading.dice]


@pytest.mark.parametrize(
    ("dice", "faces", "read"),
    [
        ("standard", "1 2 3 4 5", "1 2 3 4 b5"),
        ("standard", "6 6 5 1 6", "6 6 5 1 b6"),
        ("airships", "V X 1 4 star", "V X 1 4 star"),
        ("airships", "2 3 X V X", "2 3 X V bX"),
    ],
)
def test_every_face_and_the_black_die(reader, dice, faces, read):
    assert said(reader(dice).read(picture(lying(faces)))) == read


def test_each_die_is_placed_and_its_faces_ranked(reader):
    dice = lying("1 2 3 4 5")
    for die, pose in zip(reader().read(picture(dice)).dice, dice, strict=True):
        assert np.hypot(*(CAMERA.project(pose.centre + np.array([0, 0, 0.5])) - (die.x, die.y))) < 4
        assert sorted(guess.face for guess in die.guesses) == list("123456")
        assert list(die.guesses) == sorted(die.guesses, key=lambda guess: -guess.confidence)


def test_an_empty_tray_is_sure_and_a_black_picture_is_not(reader):
    assert said(reader().read(picture([]))) == ""
    assert reader().read(np.full((480, 800, 3), 6, np.uint8)).problem == TOO_DARK


@pytest.mark.parametrize("faces", ["4", "2 6", "1 1 5", "3 6 5 2"])
def test_fewer_dice_than_a_set_are_read_as_they_are(reader, faces):
    assert said(reader().read(picture(lying(faces)))) == faces


def test_a_flush_block(reader):
    places = [(0, 0), (1.01, 0), (2.02, 0), (0, 1.01), (1.01, 1.01)]
    dice = [Pose.lying(DieStyle(), face, *place) for face, place in zip("65624", places, strict=True)]
    assert sorted(said(reader().read(picture(dice))).split()) == list("24566")


@pytest.mark.parametrize("gain", [0.25, 1.5, np.array([1.0, 0.45, 0.9])], ids=["dim", "bright", "magenta"])
def test_other_light(reader, gain):
    assert said(reader("airships").read(expose(picture(lying("V 2 X 4 star")), gain))) == "V 2 X 4 star"


def test_the_black_die_under_glare_on_black_leather():
    table = Stage(Look(floor=("leather", (0.1, 0.1, 0.1)), light=Light(glare=0.25)), CAMERA)
    assert said(Reader("airships").read(picture(lying("V 2 X 4 3"), table=table))) == "V 2 X 4 b3"


def test_translucent_dice():
    red = DieStyle(dark=True, body=(0.1, 0.08, 0.65), ink=(0.95, 0.95, 0.95), clear=0.6)
    assert said(Reader().read(picture(lying("1 2 6 4 5", [red] * 5)))) == "b1 b2 b6 b4 b5"


@pytest.mark.parametrize(
    "thing", [clutter.coin, clutter.cap, clutter.beer_mat, clutter.print_, clutter.stain]
)
def test_clutter_is_not_dice(reader, thing):
    floor = stage().empty.copy()
    thing(floor, CAMERA.project(np.array([0, 0, 0])), CAMERA.die_size, np.random.default_rng(3))
    assert said(reader().read(picture(lying("3 5", places=[(-6, -3), (6, 3)]), on=floor))) == "3 5"


@pytest.mark.parametrize("degrees", [28, 42])
def test_a_cocked_die_alone_is_doubted(reader, degrees):
    dice = lying("1 2 3 4 5")
    dice[2] = dice[2].tilted(56, degrees)
    assert doubts(reader().read(picture(dice))) == [None, None, Doubt.COCKED, None, None]


def test_no_die_cocked_against_a_wall_is_read_as_flat():
    for seed in range(60):
        table = VirtualTable("airships", size=(640, 360), fps=15, seed=seed)
        table.throw("V 3", cocked="3")
        table.skip()
        reading = Reader("airships", calibrated(table)).read(table.frame()[0])
        assert [die.flat for die in reading.dice].count(False) == 1, seed


@pytest.mark.parametrize("face", "234")
def test_a_cocked_black_die_is_not_taken_for_two_that_lie_flush(face):
    view = Stage(Look("round", mats=0), Camera(640, 360, die_size=26))
    black = dice_set("airships")[-1]
    reader = Reader("airships", calibrate(np.random.default_rng(0), view, AIRSHIPS, dice_set("airships")))
    for yaw in (0, 90, 180, 270):
        die = Pose.lying(black, face, 0, 4.6, yaw).tilted(180, -38)
        assert not reader.read(view.draw([die])).sure, yaw


def test_a_stacked_die_is_doubted(reader):
    dice = lying("1 2 3 4 5")
    dice[1] = replace(dice[1], centre=dice[2].centre + np.array([0.2, -0.2, 1]))
    assert Doubt.STACKED in doubts(reader().read(picture(dice)))


def test_a_moving_die_is_doubted(reader):
    dice = lying("1 2 3 4 5")
    dice[2] = replace(dice[2], smear=(0.4, 0.2))
    assert doubts(reader().read(picture(dice))) == [None, None, Doubt.MOVING, None, None]


def test_a_hand_over_the_dice(reader):
    assert reader().read(picture(lying("1 2 3 4 5"), [Hand(*PLACES[2], curl=0.2)])).problem == HAND


def test_a_die_cut_off_by_the_picture():
    x = round(CAMERA.project(np.array([*PLACES[4], 1]))[0])
    assert doubts(Reader().read(picture(lying("1 2 3 4 5"))[:, : x + 7]))[-1] == Doubt.CLIPPED


def test_the_other_set_is_doubted():
    assert doubts(Reader("standard").read(picture(lying("V 2 X 4 3"))))[::2] == [Doubt.OTHER_SET] * 2 + [None]
    assert doubts(Reader("airships").read(picture(lying("5 2 6 4 3"))))[::2] == [Doubt.OTHER_SET] * 2 + [None]


def test_dice_of_other_games_are_doubted():
    strangers = Reader("airships").read(load_picture(SAMPLES / "foreign-letters.webp"))
    assert len(strangers.dice) == 5
    assert all(doubts(strangers))
    assert doubts(strangers).count(Doubt.UNKNOWN) >= 4


@pytest.mark.parametrize("shape", ["rectangular", "octagonal"])
def test_a_dark_tray_of_white_dice_is_not_one_huge_die(shape):
    table = Stage(
        Look(shape, (5.4, 5.4), floor=("leather", (0.1, 0.1, 0.1)), table=("plain", (0.8,) * 3)), CAMERA
    )
    dice = lying("2 3 4 6", places=[(-2.6, -2.6), (-2.2, 2.6), (2.2, -2.6), (2.6, 2.6)])
    assert sorted(said(Reader().read(picture(dice, table=table))).split()) == list("2346")


def test_a_picture_with_oblong_pixels():
    squeezed = cv2.resize(picture(lying("6 6 5 6 4")), None, fx=0.75, fy=1, interpolation=cv2.INTER_AREA)
    assert said(Reader().read(squeezed)) == "6 6 5 6 b4"


def test_airships_has_only_one_black_die():
    black = dice_set("airships")[-1]
    assert doubts(Reader("airships").read(picture(lying("V 2", [black, black])))) == [Doubt.COLOUR] * 2


def test_airships_has_only_four_white_dice():
    white = dice_set("airships")[0]
    assert doubts(Reader("airships").read(picture(lying("V 2 X 4 3", [white] * 5)))).count(Doubt.COLOUR) == 1


def test_a_profile_ignores_dice_outside_the_tray():
    assert said(Reader("standard", profile()).read(picture(lying("3 5", places=[(0, 0), (11, 0)])))) == "3"


def test_a_profile_follows_a_change_of_resolution_but_not_of_shape():
    frame, reader = picture(lying("1 2 3 4 5")), Reader("standard", profile())
    assert said(reader.read(cv2.resize(frame, None, fx=2.4, fy=2.4))) == "1 2 3 4 b5"
    assert reader.read(frame[:, :600]).problem == OTHER_CAMERA
    assert said(reader.read(frame)) == "1 2 3 4 b5"


@pytest.mark.parametrize("shape", [(1, 1), (3, 2000), (2000, 3), (31, 17)])
def test_tiny_and_thin_pictures_hold_no_dice(shape):
    assert Reader().read(np.full((*shape, 3), 128, np.uint8)).dice == ()


@pytest.mark.parametrize(
    "convert",
    [
        lambda frame: cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY),
        lambda frame: cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY)[..., None],
        lambda frame: cv2.cvtColor(frame, cv2.COLOR_BGR2BGRA),
        np.asfortranarray,
    ],
    ids=["grey", "one channel", "four channels", "column order"],
)
def test_a_grey_or_four_channel_array_is_read(reader, convert):
    assert said(reader().read(convert(picture(lying("1 2 3 4 5"))))) == "1 2 3 4 b5"


@pytest.mark.parametrize(
    "array",
    [
        None,
        "a.jpg",
        np.zeros((9, 9, 3)),
        *(np.zeros(shape, np.uint8) for shape in [(), 9, (0, 9, 3), (9, 9, 2)]),
    ],
    ids=lambda array: str(np.shape(array)),
)
def test_any_other_array_is_refused(reader, array):
    with pytest.raises(VisionError, match="a picture must be"):
        reader().read(array)


def test_an_unknown_set_is_named():
    with pytest.raises(VisionError, match="poker"):
        Reader("poker")


def test_no_wrong_score_on_tables_that_training_never_saw():
    figures = throws.measure(200)
    assert figures["wrong"] == 0
    assert figures["unsure"] <= 6


def test_the_hazard_benchmark_counts_each_throw_once_and_most_are_safe():
    figures = hazards.measure(6)
    for kind, names in hazards.OUTCOMES.items():
        assert sum(figures[f"{kind}_{name}"] for name in names) == 6
    assert figures["cocked_doubted"] >= 4
    assert figures["stacked_sure"] == figures["few_wrong"] == 0
