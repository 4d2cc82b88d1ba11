"""Saving a backup, the tabs or a throw to a USB stick."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from hardware.stick import Stick
from kiosk.backup import write_backup
from kiosk.operator import stick_files
from kiosk.operator.menus.restore import restore_choices
from kiosk.operator.menus.working import MAY_PULL, Working
from kiosk.operator.screen import Desk, OperatorScreen
from kiosk.store import StoreError, read_log
from kiosk.store.tabs import tabs_as_csv
from kiosk.table.menus.sheets import MenuChoice, Sheet, choice
from kiosk.table.view import Cue, Page, Tone
from vision.files import write_atomically


class StickFile(NamedTuple):
    """What to save. `about` is sentences for the screen, on what it holds and lacks."""

    content: bytes
    about: tuple[str, ...] = ()


class StickMenu(OperatorScreen):
    def __init__(self, desk: Desk, stick: Stick, folder: Path) -> None:
        super().__init__(desk)
        self._stick, self._folder = stick, folder

    def page(self) -> Page:
        return Page("USB stick", ("Plug in one stick. Nothing on it is overwritten.",))

    def choices(self) -> list[MenuChoice]:
        return [
            choice(
                "Save a backup",
                partial(write_to_stick, self.desk, self._stick, "backup", "zip", self._backup),
                help="Every game, the records, the calibration and the settings, with the PIN.",
            ),
            choice(
                "Save the tabs",
                partial(save_to_stick, self.desk, self._stick, "tabs", "csv", self._tabs),
                help="Each player's tab at every sitting, for a spreadsheet.",
            ),
            *restore_choices(self.desk),
            self.way_back,
        ]

    def _backup(self, path: Path) -> tuple[str, ...]:
        warnings: list[str] = []
        backup = write_backup(path, self._folder, self.services.settings.path, warnings.append)
        return f"It holds {backup.summary}.", *warnings

    def _tabs(self) -> StickFile:
        skipped: list[str] = []
        with read_log(self._folder) as log:
            if not (sittings := sorted(log.sittings())):
                raise StoreError("no sitting has been played yet")
            text = tabs_as_csv(log, sittings, skipped.append)
        lacking = [f"Damaged sittings left out: {len(skipped)}."] if skipped else []
        # Without the byte-order mark, Excel garbles a name such as Zoë.
        return StickFile(text.encode("utf-8-sig"), (*log.notices, *lacking))


def save_to_stick(desk: Desk, stick: Stick, kind: str, suffix: str, make: Callable[[], StickFile]) -> None:
    """`write_to_stick` for a file that is made in memory."""

    def write(path: Path) -> tuple[str, ...]:
        content, about = make()
        write_atomically(path, content)
        return about

    write_to_stick(desk, stick, kind, suffix, write)


def write_to_stick(
    desk: Desk, stick: Stick, kind: str, suffix: str, write: Callable[[Path], tuple[str, ...]]
) -> None:
    """Calls `stick_files.save` away from the main loop, then shows how that went."""

    def done(text: tuple[str, ...]) -> Sheet:
        desk.sound(Cue.BANK)
        return desk.menu(Page("Saved", (MAY_PULL, *text), Tone.GOOD))

    desk.open(
        Working(desk, "Saving", "Not saved", partial(stick_files.save, stick, kind, suffix, write), done)
    )
