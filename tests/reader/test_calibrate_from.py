import json
import shutil
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest

from kiosk.cli.main import main
from tests.reader.tables import lying, picture, profile, said, write_shots
from vision import Profile, Reader, VisionError, load_picture
from vision.synthetic import dice_set

SAMPLES = Path(__file__).parent / "samples"


@pytest.fixture(scope="module")
def master(tmp_path_factory):
    return write_shots(
        tmp_path_factory.mktemp("shots"), {name: dice_set(name) for name in ("standard", "airships")}
    )


@pytest.fixture
def shots(master, tmp_path):
    return shutil.copytree(master, tmp_path / "shots")


def calibrate(shots):
    return main(["calibrate", "--from", str(shots), "--out", str(shots / "profile")])


def swap(shots, one, other):
    first, second = (shots / "teach" / f"{name}.jpg" for name in (one, other))
    content = first.read_bytes()
    first.write_bytes(second.read_bytes())
    second.write_bytes(content)


def test_a_profile_knows_the_tray_and_the_dice(shots):
    assert calibrate(shots) == 0
    learnt = Profile.load(shots / "profile")
    assert learnt.sets == ("standard", "airships")
    assert learnt.die_size == pytest.approx(34, abs=2)
    assert learnt.mask()[240, 400]
    assert not learnt.mask()[240, 20]
    assert said(Reader("airships", learnt).read(picture(lying("V X 1 4 star")))) == "V X 1 4 star"


def test_a_set_may_be_left_out_and_letter_case_does_not_matter(shots):
    for path in list((shots / "teach").iterdir()):
        path.unlink() if "standard" in path.name else path.rename(path.with_name(path.name.swapcase()))
    assert calibrate(shots) == 0
    assert Profile.load(shots / "profile").sets == ("airships",)


@pytest.mark.parametrize(
    ("spoil", "named"),
    [
        (lambda shots: (shots / "teach/standard-4.jpg").unlink(), "standard-4.jpg"),
        (lambda shots: (shots / "empty.jpg").unlink(), "empty.jpg"),
        (lambda shots: (shots / "teach/airships-X.jpg").write_bytes(b""), "airships-X.jpg"),
        (lambda shots: shutil.copy(shots / "teach/standard-2.jpg", shots / "empty.jpg"), "empty.jpg"),
        (lambda shots: shutil.copy(shots / "empty.jpg", shots / "teach/standard-2.jpg"), "standard-2.jpg"),
        (lambda shots: swap(shots, "standard-2", "standard-3"), "standard-2.jpg: 4 dice show 3, not 2"),
        (lambda shots: swap(shots, "airships-V", "airships-X"), "airships-V.jpg"),
        (lambda shots: swap(shots, "airships-1", "standard-1"), "standard-1.jpg"),
        (lambda shots: shutil.rmtree(shots / "teach"), "teach"),
    ],
)
def test_a_bad_shot_is_refused_by_name_and_the_old_profile_kept(shots, capsys, spoil, named):
    (shots / "profile").write_text("the old one")
    spoil(shots)
    assert calibrate(shots) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert named in line
    assert (shots / "profile").read_text() == "the old one"


def test_an_emblem_unlike_any_in_training_works_once_taught(tmp_path):
    letter_b = np.zeros((128, 128), np.uint8)
    for y in (44, 84):
        cv2.ellipse(letter_b, (46, y), (40, 20), 0, -90, 90, 255, 10)
    cv2.line(letter_b, (44, 24), (44, 104), 255, 10)
    styles = dice_set("airships")
    styles[-1] = replace(styles[-1], designs={"star": letter_b})
    throw = picture(lying("V X 1 4 star", styles))
    assert not Reader("airships").read(throw).sure
    assert calibrate(write_shots(tmp_path, {"airships": styles})) == 0
    taught = Reader("airships", Profile.load(tmp_path / "profile"))
    assert said(taught.read(throw)) == "V X 1 4 star"
    assert said(taught.read(picture(lying("V X 1 4 X", styles)))) == "V X 1 4 bX"


def test_a_version_1_profile_opens_whole():
    stored = Profile.load(SAMPLES / "profile-1")
    assert stored.camera == {"mains_hz": 50}
    assert (len(stored.faces), stored.sets) == (12, ("airships",))
    assert stored.level is not None
    assert said(Reader("airships", stored).read(load_picture(SAMPLES / "throw.jpg"))) == "V X 1 4 star"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "version 2, from a newer kiosk"),
        ({"format": "other"}, "not a table profile"),
        ({"empty": "AAAA"}, "damaged"),
        ({"die_size": float("nan")}, "damaged"),
        ({"outline": [[1, 2]]}, "damaged"),
        ({"faces": [{"face": "7"}]}, "damaged"),
    ],
)
def test_a_damaged_or_newer_profile_is_refused(change, message):
    with pytest.raises(VisionError, match=message):
        Profile.from_bytes(json.dumps(json.loads(profile().to_bytes()) | change).encode(), "profile")


@pytest.mark.parametrize("shown", ["2 2 2 2 2", "2 2 3 3 3", "3 3 2 3 3"])
def test_a_lower_face_shown_by_mistake_does_not_pass_for_a_worn_one(shots, capsys, shown):
    cv2.imwrite(str(shots / "teach/standard-3.jpg"), picture(lying(shown)))
    assert calibrate(shots) == 2
    assert "2, not 3" in capsys.readouterr().err
