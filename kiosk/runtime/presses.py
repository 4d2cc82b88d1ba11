"""The taps that go with a recording: one to a line, as in `212 stand`."""

import re
from collections import defaultdict
from pathlib import Path

from kiosk.rules.refusal import shown
from kiosk.table.buttons.inputs import Button
from kiosk.text import TextError, read_text

LARGEST = 1_000_000  # bytes
_PRESS = re.compile(r"""["']?([0-9]{1,9})["']?[\s,;:]+["']?(keep|stand)["']?[\s,;]*""", re.IGNORECASE)


def read_presses(path: Path) -> dict[int, list[Button]]:
    """The taps at each frame. Blank lines, and whatever follows a #, are passed over."""
    presses = defaultdict(list)
    for number, line in enumerate(read_text(path, LARGEST).split("\n"), start=1):
        if words := line.partition("#")[0].strip():
            press = _PRESS.fullmatch(words)
            if not press:
                raise TextError(
                    f"{path}, line {number}: {shown(words)} is not a frame and then keep or stand"
                )
            presses[int(press[1])].append(Button(press[2].lower()))
    return dict(presses)
