import json
import zipfile
from pathlib import Path

import pytest

from kiosk.cli.main import main
from kiosk.operator import bundle
from kiosk.operator.bundle import is_bundle, open_bundle, save_bundle
from kiosk.store import Logged
from tests.operator.landlord import Landlord, keep_throw, services_in, small_table
from vision.synthetic.virtual import calibrated
from vision.types import VisionError

SAMPLE = Path(__file__).parent / "version-1.zip"


def faces_read(path, capsys):
    assert main(["read", str(path), "--json"]) == 0
    return sorted(die["face"] for die in json.loads(capsys.readouterr().out)["dice"])


def test_a_disputed_throw_is_shown_saved_and_read_again(tmp_path, capsys):
    services, table = services_in(tmp_path), small_table(dice="airships")
    services.profiles.adopt(calibrated(table))
    table.shift_camera(0.05, 0)
    table.lay("X V 2 3 star")
    keep_throw(services, table.frame()[0], "Ann: X V 2 3 star", "airships")
    landlord = Landlord(services)
    landlord.choose("Last throws", "Ann: X V 2 3 star")
    assert landlord.operator.picture(landlord.page.picture.key).shape == (432, 768, 3)
    assert len(landlord.page.picture.marks) == len(landlord.page.dice) == 5
    landlord.choose("Save for a bug report")
    (saved,) = (tmp_path / "bundles").iterdir()
    assert str(saved) in landlord.words
    assert faces_read(saved, capsys) == ["2", "3", "V", "X", "star"]
    moved = open_bundle(saved).profile.outline - services.profiles.current.outline
    assert moved.mean(axis=0) == pytest.approx((38.4, 0), abs=2)


def test_a_version_1_bundle_opens(capsys):
    assert open_bundle(SAMPLE).profile.sets == ("standard",)
    assert faces_read(SAMPLE, capsys) == ["1", "2", "4", "5", "6"]


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"bundle.json": '{"version": 3}'}, "version 3 is newer"),
        ({"bundle.json": "[]"}, "not a saved throw"),
        ({"notes.txt": ""}, "not a saved throw"),
        ({"bundle.json": '{"version": 1, "dice": "poker"}'}, "unknown set of dice"),
        ({"bundle.json": '{"version": 1, "dice": "standard"}', "throw.jpg": "words"}, "bad.zip: throw.jpg"),
        ({"bundle.json": " " * 2000}, "larger than the limit"),
    ],
)
def test_a_bad_bundle_is_refused_by_cause(tmp_path, monkeypatch, parts, message):
    monkeypatch.setattr(bundle, "LARGEST", 1000)
    with zipfile.ZipFile(tmp_path / "bad.zip", "w") as bad:
        for name, content in parts.items():
            bad.writestr(name, content)
    with pytest.raises(VisionError, match=message):
        open_bundle(tmp_path / "bad.zip")


def test_a_bundle_cut_short_is_still_known_for_one(tmp_path):
    (cut := tmp_path / "cut").write_bytes(SAMPLE.read_bytes()[:5000])
    assert is_bundle(cut)
    with pytest.raises(VisionError, match="damaged"):
        open_bundle(cut)


def test_only_the_last_bundles_are_kept(tmp_path):
    saved = [save_bundle(tmp_path, Logged(n, "throw", "", {}, None, 0, True), b"", None) for n in range(25)]
    assert sorted(tmp_path.iterdir()) == saved[-bundle.KEPT :]
