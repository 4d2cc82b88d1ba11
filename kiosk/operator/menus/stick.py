"""Saving a backup, the tabs or a throw to a USB stick."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from hardware.stick import Stick
from kiosk.backup import gather
from kiosk.operator import stick_files
from kiosk.operator.menus.restore import restore_choices
from kiosk.operator.menus.working import MAY_PULL, Report, Working
from kiosk.operator.screen import Choice, Desk, OperatorScreen
from kiosk.store import StoreError, read_log
from kiosk.store.tabs import tabs_as_csv
from kiosk.table.view import Cue, Page, Tone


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

    def choices(self) -> list[Choice]:
        save = partial(save_to_stick, self.desk, self._stick)
        return [
            Choice(
                "Save a backup",
                partial(save, "backup", "zip", self._backup),
                help="Every game, the records, the calibration and the settings, with the PIN.",
            ),
            Choice(
                "Save the tabs",
                partial(save, "tabs", "csv", self._tabs),
                help="Each player's tab at every sitting, for a spreadsheet.",
            ),
            *restore_choices(self.desk),
            self.way_back,
        ]

    def _backup(self) -> StickFile:
        warnings: list[str] = []
        backup = gather(self._folder, self.services.settings.path, warnings.append)
        return StickFile(backup.to_bytes(), (f"It holds {backup.summary}.", *warnings))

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
    """Makes a file and saves it, away from the main loop, then shows how that went."""

    def work() -> tuple[str, ...]:
        content, about = make()
        return (f"Saved as {stick_files.save(stick, kind, suffix, content)}.", *about)

    def done(text: tuple[str, ...]) -> OperatorScreen:
        desk.sound(Cue.BANK)
        return Report(desk, Page("Saved", (MAY_PULL, *text), Tone.GOOD))

    desk.open(Working(desk, "Saving", "Not saved", work, done))
