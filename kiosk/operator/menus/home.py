"""The operator's main menu."""

from collections.abc import Callable
from functools import partial

from hardware.service import PowerError
from kiosk.operator.calibration.aim import Aim
from kiosk.operator.calibration.draft import put_in_force
from kiosk.operator.menus.date import DateScreen
from kiosk.operator.menus.devices import device_tests
from kiosk.operator.menus.knockout import KnockoutMenu
from kiosk.operator.menus.league import LeagueMenu
from kiosk.operator.menus.name_and_notice import NameAndNotice
from kiosk.operator.menus.options import HOUSE_RULES, SOUND_AND_SCREEN, OptionsScreen
from kiosk.operator.menus.phones import PhonesScreen
from kiosk.operator.menus.pin import NewPin
from kiosk.operator.menus.players import PlayerList
from kiosk.operator.menus.reports import HealthReport, audits
from kiosk.operator.menus.stick import StickMenu
from kiosk.operator.menus.throws import last_throws
from kiosk.operator.screen import Confirm, Desk, OperatorScreen
from kiosk.store.dates import DateSource
from kiosk.table.menus.sheets import Menu, MenuChoice, Sheet, choice
from kiosk.table.view import Page, Tone


class Home(OperatorScreen):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.resume()

    def resume(self) -> None:
        self._restorable = self.services.profiles.previous

    def page(self) -> Page:
        return Page("Operator")

    def choices(self) -> list[MenuChoice]:
        desk, services = self.desk, self.services
        no_profile = "" if services.profiles.current else "not done yet"
        no_pin = "" if services.settings.settings.pin else "not set"
        phones = "on" if services.phones_forced else services.settings.settings.text("phones")
        rules = partial(OptionsScreen, names=HOUSE_RULES, title="House rules")
        comforts = partial(OptionsScreen, names=SOUND_AND_SCREEN, title="Sound and screen")
        pages: tuple[tuple[str, Callable[[Desk], Sheet], str, str], ...] = (
            ("Calibrate", Aim, no_profile, "Show the kiosk this tray and these dice. It takes two minutes."),
            ("Last throws", last_throws, "", "See what the camera saw, to settle a dispute."),
            ("House rules", rules, "", "Stakes, targets and options. They apply from the next deal."),
            ("Sound and screen", comforts, "", "The volume, the caller, and which way up the picture is."),
            ("Change PIN", NewPin, no_pin, "The PIN opens this menu from the table."),
            ("Test the devices", device_tests, "", "Buttons, lamps, sound and camera."),
            ("Health", HealthReport, "", "Camera, heat, power and storage."),
            ("Audits", audits, "", "How much is played, and how often the kiosk has to ask."),
            ("League", LeagueMenu, "", "Seasons, games by night, and striking out a record."),
            ("Players", PlayerList, "", "Rename, merge or erase a player."),
            ("Name and notice", NameAndNotice, "", "The pub's name and a notice, for the idle show."),
            ("Phones and television", PhonesScreen, phones, "Let them join the table, over this network."),
        )
        choices = [choice(label, partial(self._open, page), *words) for label, page, *words in pages]
        if services.store.calendar.source() is not DateSource.SYSTEM:
            tip = "For the league's dates, since no time server has set them."
            choices.append(choice("Date and time", partial(self._open, DateScreen), help=tip))
        if services.organiser:
            knockout = partial(self._open, partial(KnockoutMenu, organiser=services.organiser))
            on = "on" if services.organiser.knockout else ""
            choices.insert(
                2, choice("Knockout night", knockout, on, "Run a competition for 4 to 64 players.")
            )
        if services.stick and services.folder:
            menu = partial(StickMenu, stick=services.stick, folder=services.folder)
            tip = "Save a backup or the tabs, or restore a backup."
            choices.append(choice("USB stick", partial(self._open, menu), help=tip))
        if self._restorable:
            choices.append(
                choice("Old calibration", self._ask_restore, help="Go back to the one before this.")
            )
        choices.append(choice("Reset the records", self._ask_reset, help="Start the house records afresh."))
        if services.power_off:
            choices.append(
                choice("Shut down", self._ask_shut_down, help="Do this before you unplug the kiosk.")
            )
        return [
            *choices,
            choice("Back to the table", desk.close, help="Any game carries on where it was."),
        ]

    def _open(self, page: Callable[[Desk], Sheet]) -> None:
        self.desk.open(page(self.desk))

    def _ask_restore(self) -> None:
        text = "The one in use now is kept, so you can change back."
        self.desk.open(Confirm(self.desk, "Use the old calibration?", text, "Yes, use it", self._restore))

    def _restore(self) -> None:
        if self._restorable:
            put_in_force(self.services, self._restorable)
            self.desk.say("The old calibration is in use.")
            self.resume()

    def _ask_reset(self) -> None:
        text = "The top tens and most wins are wiped for good. Standings, tabs and audits stay."
        self.desk.open(Confirm(self.desk, "Reset the records?", text, "Yes, wipe them", self._reset))

    def _reset(self) -> None:
        self.services.store.reset_records()
        self.desk.say("The house records start afresh.")

    def _ask_shut_down(self) -> None:
        text = "A game in progress will carry on when the kiosk is next switched on."
        self.desk.open(Confirm(self.desk, "Shut down?", text, "Yes, shut down", self._shut_down))

    def _shut_down(self) -> None:
        assert self.services.power_off
        try:
            self.services.power_off()
        except PowerError as error:
            self.desk.say(str(error), Tone.BAD)
        else:
            text = "Wait until the screen has been dark for ten seconds, then switch off."
            self.desk.open(Menu(Page("Shutting down", (text,)), list, slow=True))


class NoPinHome(OperatorScreen):
    """What the table menu opens while there is no PIN. Anybody may be here, so it changes nothing."""

    patience = 30.0

    def page(self) -> Page:
        return Page("No PIN is set", ("For the operator's menus, turn the key or press F2.",))

    def choices(self) -> list[MenuChoice]:
        desk, services = self.desk, self.services
        # A table that has never been used has nothing to lose, and may have only its two buttons.
        unused = services.installed and not services.profiles.current and not any(services.store.sittings())
        return [
            *([choice("Calibrate", lambda: desk.open(Aim(desk)))] if unused else []),
            choice("Back to the table", desk.close),
            choice("Health", lambda: desk.open(HealthReport(desk))),
        ]
