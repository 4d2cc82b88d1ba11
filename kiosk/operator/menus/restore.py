"""Restoring a backup from a USB stick: choose it, see what it holds, agree, and restart."""

from collections.abc import Callable
from concurrent.futures import Future
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

from hardware.stick import Stick
from kiosk.backup import Backup, BackupError, commit_restore
from kiosk.operator import stick_files
from kiosk.operator.menus.working import MAY_PULL, Working
from kiosk.operator.screen import Confirm, Desk, OperatorScreen
from kiosk.store import staging
from kiosk.table.menus.sheets import MenuChoice, Sheet, choice
from kiosk.table.view import Page, Tone

FAILED = "Not restored"


def restore_choices(desk: Desk) -> list[MenuChoice]:
    """The menu line that starts a restore, if this kiosk can use a stick."""
    services = desk.services
    if not (services.stick and services.folder and services.restart):
        return []
    steps = RestoreSteps(desk, services.stick, services.folder, services.restart)
    return [choice("Restore a backup", steps.look, help="Bring back a table that was saved on a USB stick.")]


def restore_on_new_card(desk: Desk) -> list[MenuChoice]:
    """The same line for the first calibration, which asks for no PIN and so must not get round one."""
    services = desk.services
    return [] if services.profiles.current or services.settings.settings.pin else restore_choices(desk)


class RestoreSteps(NamedTuple):
    """Each step opens, or makes, the page of the next."""

    desk: Desk
    stick: Stick
    folder: Path
    restart: Callable[[], None]

    def look(self) -> None:
        work = partial(stick_files.list_backups, self.stick)
        self.desk.open(Working(self.desk, "Looking for backups", FAILED, work, self._offer))

    def _offer(self, names: list[str]) -> Sheet:
        if names:
            backups = (choice(_printable(name), partial(self._check, name)) for name in names)
            return self.desk.menu(Page("Which backup?", ("The highest number is the newest.",)), *backups)
        text = ("There is no backup in the stick's top folder.", MAY_PULL)
        return self.desk.menu(Page(FAILED, text, Tone.BAD))

    def _check(self, name: str) -> None:
        def work() -> Backup:
            if not self.desk.services.store.locked:
                raise BackupError("this kiosk's card cannot be written")
            return stick_files.unpack_backup(self.stick, name, self.folder)

        self.desk.open(Working(self.desk, "Checking the backup", FAILED, work, self._ask))

    def _ask(self, backup: Backup) -> Sheet:
        text = (
            f"It is dated {datetime.fromtimestamp(backup.made_at):%d %b %Y}, and holds {backup.summary}. "
            f"The PIN comes with the settings. What it replaces is kept. {MAY_PULL}"
        )
        agreed, declined = partial(self._stage, backup), partial(staging.discard, self.folder)
        return Confirm(self.desk, "Restore this backup?", text, "Yes, restore it", agreed, declined)

    def _stage(self, backup: Backup) -> None:
        def work() -> Backup:
            commit_restore(self.folder, self.desk.services.settings.path)
            return backup

        self.desk.open(Restoring(self.desk, work, self.restart))


class Restoring(Working[Backup]):
    """However its pages are left, the kiosk restarts: play must not go on in the log that is replaced."""

    def __init__(self, desk: Desk, work: Callable[[], Backup], restart: Callable[[], None]) -> None:
        super().__init__(desk, "Restoring", FAILED, work, self._restored, "Leave the kiosk switched on.")
        self._restart = restart
        self._handed_over = False

    def _restored(self, backup: Backup) -> Sheet:
        self._handed_over = True
        return Restored(self.desk, self._restart)

    def leave(self) -> None:
        if not self._handed_over:
            self.future.add_done_callback(self._restart_if_restored)

    def _restart_if_restored(self, future: Future[Backup]) -> None:
        if not future.cancelled() and not future.exception():
            self._restart()


class Restored(OperatorScreen):
    patience = 15.0

    def __init__(self, desk: Desk, restart: Callable[[], None]) -> None:
        super().__init__(desk)
        self._restart = restart

    def page(self) -> Page:
        text = ("The kiosk restarts to take it up, so the screen will go dark for a moment.", MAY_PULL)
        return Page("Restored", text, Tone.GOOD)

    def choices(self) -> list[MenuChoice]:
        return [choice("Restart", self.desk.close)]

    def leave(self) -> None:
        self._restart()


def _printable(name: str) -> str:
    return "".join(letter if letter.isprintable() else "?" for letter in name)
