"""The whole kiosk with no threads, devices or clock: reports, presses and the time in, a view out."""

from collections.abc import Sequence
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import dataclass, replace
from math import inf

from kiosk.core.exposure import Exposure
from kiosk.core.journal import LAST_FAULT, Journal
from kiosk.core.knockouts import StoredKnockouts
from kiosk.core.notices import Notices
from kiosk.core.play_first import PlayFirst
from kiosk.core.throw_films import ThrowFilms
from kiosk.core.unsaved import UnsavedQuestion
from kiosk.core.vision_pipeline import Orders, TrayReport
from kiosk.operator import Operator, Profiles, Services, Vitals
from kiosk.rules.refusal import sentence
from kiosk.screens.fonts import why_not_drawn
from kiosk.settings import Settings, SettingsFile
from kiosk.store import StoreError
from kiosk.table import log
from kiosk.table.buttons.gestures import Gestures
from kiosk.table.buttons.inputs import Input
from kiosk.table.buttons.late_scores import scored_plainly
from kiosk.table.context import Request
from kiosk.table.memory import RememberedLineup
from kiosk.table.options import Options
from kiosk.table.table import Table
from kiosk.table.view import FILM, LIVE, Play, Point, Tone, View
from vision.reading import Tray
from vision.types import Image

KEY_STEADY = 0.1  # seconds: a spike on the key switch's wire must not cancel a calibration
CUP, LINEUP = "cup", "lineup"
UNCALIBRATED = "This table is not calibrated. Hold KEEP, and find Operator."
NEW_NIGHT = (
    "Is this a new night?",
    "The table was switched off, and cannot tell for how long. Tonight's standings depend on it.",
    "Yes, a new night",
)
NO_PIN = "This table has no PIN. Landlord: turn the key or press F2 to choose one."
HELD_BACK = "The kiosk kept stopping. If a game was on, wait half a minute for it to come back."


@dataclass(frozen=True)
class KeyTurned:
    on: bool
    at: float


class Kiosk:
    """Owns all the state, and is used from one thread. With no arguments it keeps nothing on disk.

    It begins on the idle show: call `resume` or `start` for a game. `services` is what the operator may use.
    """

    def __init__(
        self,
        settings: SettingsFile | None = None,
        journal: Journal | None = None,
        profiles: Profiles | None = None,
        now: float = 0.0,
    ) -> None:
        self.now = now
        self.journal = journal = journal or Journal()
        self.services = Services(
            settings or SettingsFile(), profiles or Profiles(), journal.store, journal.folder
        )
        self.services.vitals = self._vitals
        self.notices = Notices(self._record_fault)
        self.notices.tick(now)
        self.fps: float | None = None
        self.films: ThrowFilms | None = None  # see `keep_films`
        self.play_first: PlayFirst | None = None  # given to a desktop with a live camera
        self.holding_back = False  # the stored game is kept off the table, to see whether it causes crashes
        self._gestures = Gestures()
        self._exposure = Exposure(self.services)
        self._front: Operator | UnsavedQuestion | None = None  # has the screen in the table's place
        self._key = KeyTurned(False, -inf)
        self._key_on = False
        self._live: Image | None = None
        self._seen = TrayReport()
        self._read_ms: float | None = None
        self._outline: tuple[Point, ...] = ()
        self._camera_problem = ""
        self._restarts = 0
        self._kept_up_with: object = ()  # the sitting, as `_keep_up` last saw it
        self._night_question = Request(*NEW_NIGHT, self._say_night)
        self.table = self._new_table()

    @property
    def settings(self) -> Settings:
        return self.services.settings.settings

    @property
    def operator(self) -> Operator | None:
        return self._front if isinstance(self._front, Operator) else None

    @property
    def camera_notice(self) -> str | None:
        """What is being said about the picture, such as that the lens is dirty."""
        return self._seen.notice

    @property
    def orders(self) -> Orders:
        profile, resting = self.services.profiles.current, self.operator is not None
        learnt = learning.learner.profile if (learning := self._learning) else None
        counts, reel = (self._restarts, self._exposure.changes), self.films.reel if self.films else None
        return Orders(self.table.dice_set, profile, resting, *counts, learnt, reel)

    def keep_films(self, filming: Executor, writing: Executor) -> None:
        """Films every throw from now on, with these workers."""
        self.films = ThrowFilms(filming, writing, self.journal.folder)
        self.services.film_of = self.films.find

    def start(self, game: str, players: Sequence[str]) -> None:
        self.table.start(game, players, self.now)

    def resume(self, *, set_aside: bool = False, hold_back: bool = False) -> None:
        """Starts afresh from the log: after a power cut, or an error that may have left things half done."""
        if operator := self.operator:
            with suppress(Exception):  # it may be the very thing that failed
                operator.close()
        self._front, self._gestures = None, Gestures()
        self._restarts += 1
        self.table, self.holding_back = self._new_table(), hold_back
        if set_aside:
            self.journal.resume(set_aside=True)
        elif not hold_back:
            self.bring_back()

    def bring_back(self) -> None:
        """Puts the stored game on the table."""
        self.holding_back = False
        if not self.journal.sitting:
            self.journal.resume()
        self._take_up()

    def open_operator(self, *, ask_pin: bool = False, calibrate: bool = False) -> None:
        if not self.operator or (self.operator.is_locked and not ask_pin):
            self.table.pause(self.now)
            self._front = Operator(
                self.services, self._gestures, self.now, ask_pin=ask_pin, calibrate=calibrate
            )

    def toggle_operator(self) -> None:
        """F2. In a pub it asks for the PIN, since a keyboard may be left out for typing names."""
        ask_pin = self.services.installed and bool(self.settings.pin)
        if self.operator and (ask_pin or not self.operator.is_locked):
            self.operator.close()
        else:
            self.open_operator(ask_pin=ask_pin)

    def ask_for_a_pin(self) -> None:
        """For a start: whoever switched an installed table on may choose its PIN, unless a deal waits."""
        if self._lacks_a_pin and self._between_deals and not self.holding_back:
            self.table.pause(self.now)
            self._front = Operator(self.services, self._gestures, self.now, choose_pin=True)

    def close(self) -> None:
        if operator := self.operator:
            operator.close()
        if self.films:
            self.films.close()
        self.journal.close()

    # What comes in

    def show(self, image: Image | None) -> None:
        """The camera's newest frame, or None while it has none."""
        if image is not None and image is not self._live and (operator := self.operator):
            operator.see(image, self.now)
        self._live = image

    def camera_fault(self, problem: str) -> None:
        """What is wrong with the camera, or "" once it works."""
        if problem and problem != self._camera_problem:
            self.notices.record("camera", problem)
            self._restarts += 1
            self._live, self._seen = None, TrayReport()
            self.table.watch(self._seen.tray, self.now)
        self._camera_problem = problem

    def see(self, report: TrayReport, now: float) -> None:
        self._advance(now)
        self._seen, self._read_ms = report, report.read_ms or self._read_ms
        self._outline = report.outline or self._outline
        if report.failure:
            self.notices.record("reader", report.failure)
        if report.reading:
            pictures, before = self.journal.pictures, self.table.sitting
            key = pictures.add(report.jpeg) if report.jpeg else None
            with self._gestures.backdating(report.late, scored_plainly(self.table)):
                self.table.see(report.reading, self.now, key)
            pictures.keep_only(self.table.pictures)
            if self.films:
                self.films.take(report, key, before, self.table, self.now)
        self.table.watch(report.tray, self.now)
        if learning := self._learning:
            learning.see(report, self.table.dice_set)

    def handle(self, event: Input | KeyTurned, now: float) -> None:
        self._advance(now)
        if isinstance(event, KeyTurned):
            self._key = event
        else:
            self._exposure.press()
            (self._front or self.table).handle(event, self.now)
        self._choose_front()

    def tick(self, now: float) -> None:
        self._advance(now)
        self.journal.tick(self.now)
        if self._rewinds != self.journal.rewinds:
            self.resume()  # the table shows moves that the log has lost
        if self.table.sitting:
            self.holding_back = False  # another game has been started
        elif not self.holding_back:
            self._take_up()  # the disk may have come back, with a game on it
        if self.table.options != (options := self._options()):
            self.table.options = options
        self.table.tick(self.now)
        if self._front:
            self._front.tick(self.now)
        self._follow_key()
        self._choose_front()
        report = self._seen
        quiet = report.tray in (Tray.EMPTY, Tray.STILL) and not report.reading and not self._front
        self._exposure.tick(self.now, wanted=report.wants_exposure, dark=report.dark, quiet=quiet)
        if learning := self._learning:
            learning.tick(self.notices, self.now, report.tray, self._live, self.table.dice_set)
        if self.films:
            self.films.tick(self.table, self.now)
        self._keep_up()
        self._report()

    # What goes out

    def view(self) -> View:
        view = (self._front or self.table).view()
        if isinstance(view.body, Play) and not self.services.installed:  # the camera may need aiming
            view = replace(view, body=replace(view.body, shows_tray=True))
        ours = () if isinstance(self._front, UnsavedQuestion) else self.notices.banners
        return replace(view, banners=(*view.banners, *ours), tray=self._outline)

    def picture(self, key: str) -> Image | None:
        if key == LIVE:
            return self._live
        if key.startswith(FILM):
            key = key.removeprefix(FILM)
            return self.films.playing(key, self.journal.pictures.image(key), self.now) if self.films else None
        return operator.picture(key) if (operator := self.operator) else self.journal.pictures.image(key)

    @property
    def _learning(self) -> PlayFirst | None:
        return None if self.services.profiles.current else self.play_first

    @property
    def _between_deals(self) -> bool:
        return self.table.sitting is None or self.table.sitting.state.over

    @property
    def _lacks_a_pin(self) -> bool:
        return self.services.installed and not self.settings.pin

    def _advance(self, now: float) -> None:
        self.now = max(self.now, now)
        self.notices.tick(self.now)

    def _options(self) -> Options:
        settings = self.settings
        words = settings.pub_name, settings.notice
        return Options(settings.rules, settings.throws, settings.hints, settings.max_ante, *words)

    def _new_table(self) -> Table:
        journal = self.journal
        self._kept_up_with, self._renamed, self._rewinds = (), journal.store.renamed, journal.rewinds
        table = Table(
            self._options(),
            journal,
            self.now,
            self._gestures,
            journal.history,
            why_not_drawn,
            knockouts=StoredKnockouts(journal),
        )
        self.services.organiser = table.organiser
        table.memory = self._remembered = RememberedLineup.from_json(journal.recall(LINEUP))
        return table

    def _take_up(self) -> None:
        journal = self.journal
        if journal.sitting:
            self.table.resume(
                journal.sitting, self.now, journal.history.listed(journal.sitting), journal.recall(CUP)
            )

    def _follow_key(self) -> None:
        if self._key.on != self._key_on and self.now - self._key.at >= KEY_STEADY:
            self._key_on = self._key.on
            if self._key_on:
                self.open_operator()
            elif operator := self.operator:
                operator.close()

    def _choose_front(self) -> None:
        if self._front and self._front.closed:
            self._front = None
            self.table.unpause(self.now)
            if self._renamed != self.journal.store.renamed:
                self.resume(hold_back=self.holding_back)  # the table still holds the old name
        if self.table.wants_operator:
            self.open_operator(ask_pin=True)
        elif not self._front and self.journal.waiting:
            self.table.pause(self.now)
            self._front = UnsavedQuestion(self.journal, self._gestures, self.now)

    def _keep_up(self) -> None:
        """Whatever follows from a move, and need not be stored before it is shown."""
        sitting, memory = self.table.sitting, self.table.memory
        # Until the operator has left, the table may hold a name that has just been erased.
        if memory != self._remembered and self._renamed == self.journal.store.renamed:
            self._remembered = memory
            self.journal.remember(LINEUP, memory.to_json())
        if sitting is self._kept_up_with:
            return
        self._kept_up_with = sitting
        self.table.outside.ask_about_the_night(
            self._night_question if self.journal.history.night_is_in_doubt() else None
        )
        if sitting and not sitting.state.over:
            self.journal.remember(CUP, self.table.cup)
        if record := self.journal.history.take_announcement():
            self.table.outside.announce(record)

    def _report(self) -> None:
        notices, journal, services = self.notices, self.journal, self.services
        self.table.fault("camera", self._camera_problem or self._seen.failure)
        notices.set("table", self._seen.notice, Tone.WARNING)
        notices.set("settings", services.settings.problem, Tone.WARNING)
        notices.set("profile", services.profiles.problem, Tone.WARNING)
        notices.set("held back", HELD_BACK if self.holding_back else None, Tone.WARNING)
        uncalibrated = services.camera and not (services.profiles.current or self.play_first or self._front)
        notices.set("calibration", UNCALIBRATED if uncalibrated else None, Tone.PLAIN)
        asking = self._lacks_a_pin and (self._between_deals or self.table.resting) and not self._front
        notices.set("pin", NO_PIN if asking else None, Tone.PLAIN)
        trouble = journal.trouble
        notices.set("disk", trouble and f"Moves are not being saved. {sentence(trouble)}")
        notices.set("log", journal.news, Tone.WARNING)

    def _say_night(self, new: bool) -> None:
        with suppress(StoreError):  # the guess stands
            self.journal.store.say_night(new=new)

    def _record_fault(self, text: str) -> None:
        self.journal.note(log.Note("fault", text))
        self.journal.remember(LAST_FAULT, text)

    def _vitals(self) -> Vitals:
        last_fault = self.journal.trouble or self.journal.recall(LAST_FAULT) or ""
        return Vitals(self.fps, self._read_ms, str(last_fault), self._camera_problem)
