import shutil
from dataclasses import replace

import cv2
import numpy as np
import pytest

from kiosk.cli.main import main
from tests.reader.tables import lying, picture, said, stage, write_shots
from vision import Profile, Reader, load_picture
from vision.dice_sets import AIRSHIPS
from vision.synthetic import Hand, dice_set, logos, scenes
from vision.synthetic.film import expose
from vision.teach import Lesson


def write_throws(folder, styles, counts=(5, 5, 3, 5, 1, 4), kept=()):
    rng = np.random.default_rng(1)
    (folder / "throws").mkdir(parents=True)
    for number, count in enumerate(counts):
        thrown = scenes.scatter(rng, styles[-count:], stage())
        thrown = [one for one in thrown if not any(scenes.overlap(one, die) for die in kept)]
        cv2.imwrite(str(folder / "throws" / f"{number}.jpg"), picture([*kept, *thrown]))
    return folder


@pytest.fixture(scope="module")
def master(tmp_path_factory):
    return write_throws(tmp_path_factory.mktemp("throws"), dice_set("standard"))


@pytest.fixture
def folder(master, tmp_path):
    return shutil.copytree(master, tmp_path / "table")


def calibrate(folder):
    return main(["calibrate", "--from", str(folder), "--out", str(folder / "profile")])


def learnt(folder):
    assert calibrate(folder) == 0
    return Profile.load(folder / "profile")


def test_throws_alone_give_the_empty_tray_its_outline_and_the_dice(folder):
    profile = learnt(folder)
    assert profile.sets == ("standard",)
    assert profile.die_size == pytest.approx(34, abs=2)
    assert (profile.mask()[240, 400], profile.mask()[240, 20]) == (255, 0)
    assert cv2.blur(cv2.absdiff(profile.empty, picture([])), (9, 9)).max() < 25
    assert said(Reader("standard", profile).read(picture(lying("1 2 3 4 6")))) == "1 2 3 4 b6"
    assert said(Reader("standard", profile).read(picture([]))) == ""


def test_the_set_is_told_from_the_faces_thrown(tmp_path):
    profile = learnt(write_throws(tmp_path, dice_set("airships")))
    assert profile.sets == ("airships",)
    assert said(Reader("airships", profile).read(picture(lying("V X 1 4 star")))) == "V X 1 4 star"


def test_a_die_that_lay_in_one_place_throughout_does_not_become_part_of_the_tray(tmp_path):
    kept = lying("6", places=[(0, 0)])
    profile = learnt(write_throws(tmp_path, dice_set("standard"), counts=[4] * 5, kept=kept))
    assert said(Reader("standard", profile).read(picture(kept))) == "6"


def test_other_files_and_letter_case_do_not_matter(folder):
    (folder / "throws/._0.jpg").write_bytes(b"\0\5\x16\7")
    (folder / "throws/Thumbs.db").touch()
    (folder / "throws/1.jpg").rename(folder / "throws/1.JPEG")
    (folder / "throws").rename(folder / "Throws")
    assert learnt(folder).sets == ("standard",)


def test_a_change_of_light_or_a_hand_on_the_rim_is_not_a_moved_camera(folder):
    rewrite(folder, lambda frame: expose(frame, 0.6))
    rewrite(folder, lambda frame: stage().draw(hands=[Hand(9, 5.5)], on=frame), "4")
    assert learnt(folder).sets == ("standard",)


def test_an_empty_picture_is_used_if_there_is_one(folder):
    cv2.imwrite(str(folder / "empty.png"), picture([]))
    assert np.array_equal(learnt(folder).empty, picture([]))


def badged():
    *white, black = dice_set("airships")
    return [*white, replace(black, designs={"star": logos.random_logo(np.random.default_rng(2))})]


def test_one_shot_beside_the_throws_teaches_an_unknown_emblem(tmp_path):
    write_shots(write_throws(tmp_path, badged()), {"airships": badged()})
    for path in [tmp_path / "empty.jpg", *(tmp_path / "teach").glob("airships-[234VX].jpg")]:
        path.unlink()
    reader = Reader("airships", learnt(tmp_path))
    assert said(reader.read(picture(lying("V X 1 4 star", badged())))) == "V X 1 4 star"


def test_a_face_that_came_up_but_cannot_be_read_must_be_shown_and_then_all_the_others():
    lesson = Lesson(picture([]), stage().outline)
    for faces in ("V X 1 4 star", "2 3 X V 3"):
        lesson.watch(AIRSHIPS, picture(lying(faces, badged())))
    assert lesson.unlearnt(AIRSHIPS) == ["1"]
    lesson.show(AIRSHIPS, "1", picture(lying("1 1 1 1 star", badged())))
    assert lesson.unlearnt(AIRSHIPS) == list("234VX")


def rewrite(folder, change, names="3"):
    for name in names:
        path = folder / "throws" / f"{name}.jpg"
        cv2.imwrite(str(path), change(load_picture(path)))


def moved(degrees=0, zoom=1, shift=0):
    move = cv2.getRotationMatrix2D((400, 240), degrees, zoom) + np.array([[0, 0, shift], [0, 0, 0]])
    return lambda frame: cv2.warpAffine(frame, move, (800, 480), borderMode=cv2.BORDER_REPLICATE)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (
            lambda folder: [(folder / f"throws/{n}.jpg").unlink() for n in "01"],
            "4 pictures: give from 5 to 60",
        ),
        (lambda folder: [(folder / f"throws/x{n}.jpg").touch() for n in range(60)], "66 pictures"),
        (
            lambda folder: rewrite(folder, lambda frame: frame[::2, ::2]),
            "3.jpg is not the same size as 0.jpg",
        ),
        (lambda folder: rewrite(folder, moved(shift=30)), "3.jpg: the camera or the tray has moved"),
        (lambda folder: rewrite(folder, moved(zoom=1.15)), "3.jpg: the camera or the tray has moved"),
        (lambda folder: rewrite(folder, moved(degrees=6)), "3.jpg: the camera or the tray has moved"),
        (lambda folder: rewrite(folder, lambda _: picture([]), "012345"), "no dice were found"),
        (lambda folder: rewrite(folder, lambda _: picture([]), "012"), "only 3 of the pictures show dice"),
        (lambda folder: (folder / "throws/2.jpg").write_text("hello"), "2.jpg: not a picture"),
        (lambda folder: (folder / "throws/6.HEIC").write_bytes(b"\0\0\0\x18ftypheic"), "6.HEIC: HEIC cannot"),
        (lambda folder: shutil.rmtree(folder / "throws"), "neither throws/ nor empty.jpg"),
    ],
)
def test_unusable_throws_get_one_line_and_the_old_profile_is_kept(folder, capsys, spoil, message):
    (folder / "profile").write_text("the old one")
    spoil(folder)
    assert calibrate(folder) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line
    assert (folder / "profile").read_text() == "the old one"
