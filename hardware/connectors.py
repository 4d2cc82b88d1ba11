"""Which sockets have a screen on them, as the kernel last saw."""

from contextlib import suppress
from pathlib import Path

DRM = Path("/sys/class/drm")
EDID_BLOCK = 128  # bytes
CTA_TAG, BASIC_AUDIO = 0x02, 0x40  # a television's extension block, and the flag in its fourth byte


def connected_screens() -> set[str]:
    """The sockets' names, such as "HDMI-A-1". Empty on a machine that has none."""
    return {folder.name.partition("-")[2] for folder in _connected()}


def screens_with_sound() -> set[str]:
    """Those of `connected_screens` whose screen says that it takes sound."""
    sockets = set()
    for folder in _connected():
        with suppress(OSError):
            edid = (folder / "edid").read_bytes()
            blocks = range(EDID_BLOCK, len(edid) - 3, EDID_BLOCK)
            if any(edid[start] == CTA_TAG and edid[start + 3] & BASIC_AUDIO for start in blocks):
                sockets.add(folder.name.partition("-")[2])
    return sockets


def _connected() -> list[Path]:
    folders = []
    for status in DRM.glob("card*-*/status"):
        with suppress(OSError):  # a USB screen's socket goes with it
            if status.read_text().strip() == "connected":
                folders.append(status.parent)
    return folders
