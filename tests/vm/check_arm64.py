"""`make test-arm`: Debian 13's arm64 OpenCV, numpy and pygame give the same answers as this machine's.

The file's name keeps it out of `make test`.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

import cv2
import pytest

from vision.synthetic.virtual import VirtualTable, calibrated

PROJECT = Path(__file__).parents[2]
ROOT = PROJECT / "build" / "arm" / "root"
LIBRARIES = ROOT / "usr" / "lib" / "aarch64-linux-gnu"
# The packages are only unpacked, so nothing has linked these folders' libraries into the first.
SEARCHED = ":".join(str(LIBRARIES / folder) for folder in ("", "blas", "lapack", "pulseaudio", "libproxy"))
ARM = ["qemu-aarch64-static", "-L", ROOT, "-E", f"LD_LIBRARY_PATH={SEARCHED}", ROOT / "usr/bin/python3"]
HERE = [sys.executable]
THROWS = {
    "standard": ["6 5 4 1 2", "3 3 6 1 5", "2 4"],
    "airships": ["X V 2 3 star", "1 4 4 X bV", "V b2"],
}


def python(machine, code, *arguments):
    """Debian's own caches are not unpacked, so those that are made go in its root."""
    environment = os.environ | {"PYTHONPATH": str(PROJECT), "PYTHONPYCACHEPREFIX": str(ROOT / "cache")}
    return subprocess.check_output([*machine, "-c", code, *arguments], env=environment, text=True)


def on_both(*arguments):
    """The command's JSON lines on arm64, and here."""
    code = "from kiosk.cli.main import main; raise SystemExit(main())"
    return ([*map(json.loads, python(on, code, *arguments, "--json").splitlines())] for on in (ARM, HERE))


def test_it_is_debians_arm64_opencv():
    found = python(ARM, "import cv2, platform; print(platform.machine(), cv2.__file__)").split()
    assert found[0] == "aarch64"
    assert found[1].startswith(str(ROOT))


@pytest.mark.parametrize("with_profile", [False, True], ids=["no profile", "calibrated"])
@pytest.mark.parametrize(
    ("dice", "tray"), [("standard", "rectangle"), ("airships", "octagon"), ("airships", "round")]
)
def test_readings_are_equal(tmp_path, dice, tray, with_profile):
    table = VirtualTable(dice, tray=tray, size=(960, 540))
    calibrated(table).save(tmp_path / "profile")
    pictures = [tmp_path / f"{faces}.png" for faces in THROWS[dice]]
    for picture in pictures:
        table.lay(picture.stem)
        cv2.imwrite(str(picture), table.frame()[0])
    there, here = on_both(
        "read", *pictures, "--dice", dice, *["--profile", tmp_path / "profile"] * with_profile
    )
    for picture, theirs, ours in zip(pictures, there, here, strict=True):
        assert (theirs["status"], theirs["reason"]) == (ours["status"], ours["reason"])
        assert len(theirs["dice"]) == len(ours["dice"]) == len(picture.stem.split())
        for die in ours["dice"]:
            (same,) = (it for it in theirs["dice"] if max(abs(it[axis] - die[axis]) for axis in "xy") <= 2)
            assert all(same[key] == die[key] for key in ("face", "colour", "doubt"))


def test_a_film_replays_to_the_same_move(tmp_path):
    there, here = on_both(
        "replay", PROJECT / "tests/operator/version-2.zip", "--screenshot", tmp_path / "end.png"
    )
    assert here
    assert [sorted(line["move"].split()) for line in there] == [sorted(line["move"].split()) for line in here]
