import re
from pathlib import Path

GUIDE = (Path(__file__).parents[2] / "docs" / "build.md").read_text()
LONGEST_SOUND_RIBBON_CM = 50  # at about a metre, the picture drops out


def test_the_camera_ribbon_is_short_and_reaches_the_computer():
    ribbon = int(re.search(r"^\| Camera ribbon \| (\d+) cm", GUIDE, re.M)[1])
    reach = int(re.search(r"within (\d+) cm of the camera", GUIDE)[1])
    assert reach < ribbon <= LONGEST_SOUND_RIBBON_CM
