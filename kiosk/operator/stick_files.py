"""The kiosk's files on a USB stick. Every call mounts and releases the stick, so it may take seconds."""

import re
from collections.abc import Callable
from itertools import islice
from pathlib import Path

from hardware.stick import Stick
from kiosk.backup import Backup, prepare_restore
from kiosk.backup.archive import is_backup

MOST_FILES = 2000  # in the stick's top folder, that are looked at
MOST_BACKUPS = 20  # that are offered


def save(stick: Stick, kind: str, suffix: str, write: Callable[[Path], tuple[str, ...]]) -> tuple[str, ...]:
    """Has `write` make `dice-kiosk-KIND-0001.SUFFIX`, or the next number.

    Gives sentences for the screen: that name, and then whatever `write` gave.

    Files are numbered rather than dated, because a Pi with no network does not know the date.
    """
    pattern = re.compile(rf"dice-kiosk-{kind}-([0-9]{{1,9}})\.{suffix}", re.IGNORECASE)
    with stick.mounted() as top:
        used = [int(found[1]) for path in top.iterdir() if (found := pattern.fullmatch(path.name))]
        name = f"dice-kiosk-{kind}-{max(used, default=0) + 1:04}.{suffix}"
        return f"Saved as {name}.", *write(top / name)


def list_backups(stick: Stick) -> list[str]:
    """The names of the backups in the top folder, whatever they are called, highest number first."""
    with stick.mounted() as top:
        found = [path.name for path in islice(top.iterdir(), MOST_FILES) if _may_be_backup(path)]
    return sorted(found, reverse=True)[:MOST_BACKUPS]


def unpack_backup(stick: Stick, name: str, folder: Path) -> Backup:
    """As `prepare_restore`, so that the stick can be pulled out before the operator agrees."""
    with stick.mounted() as top:
        return prepare_restore(top / name, folder)


def _may_be_backup(path: Path) -> bool:
    """One that is named as ours but ruined is listed too, so that choosing it says what is wrong."""
    if path.name.startswith(".") or not path.is_file():
        return False
    return path.name.lower().startswith("dice-kiosk-backup") or is_backup(path)
