"""The virtual table, the watcher and the table, joined as in the kiosk and run on the camera's clock."""

from collections.abc import Sequence
from typing import NamedTuple

from kiosk.rules import Sitting
from kiosk.rules.moves import Roll, Undo
from kiosk.table.buttons.inputs import Button, Tap
from kiosk.table.log import Note
from kiosk.table.options import Options
from kiosk.table.table import Table
from kiosk.table.throws.verdict import Kind
from kiosk.table.view import Play
from vision.reader import Reader
from vision.reading import Reading
from vision.synthetic.virtual import VirtualTable, calibrated
from vision.watch import Watcher

READ_THE_SCREEN = 0.45  # s before a press: longer than the guard on a new prompt


class Scored(NamedTuple):
    player: str | None
    roll: Roll


class TableRig:
    """Tell `camera` what the players do, then `watch` it happen. It is also the table's log."""

    def __init__(self, camera: VirtualTable, options: Options | None = None) -> None:
        self.camera = camera
        self.table = Table(options, self)
        self.watcher = Watcher(Reader(camera.dice, calibrated(camera)))
        self.readings: list[Reading] = []
        self.scored: list[Scored] = []  # less any that were undone
        self.asked: list[str] = []  # everything that has been said about dice that were not scored
        self.typed = 0  # how many rolls were typed in
        self._sitting: Sitting | None = None

    @property
    def screen(self) -> Play:
        body = self.table.view().body
        assert isinstance(body, Play)
        return body

    def start(self, game: str, players: Sequence[str]) -> None:
        self.table.start(game, players, self.camera.seconds)
        self.camera.dice = self.table.dice_set
        self.watcher.reader = Reader(self.table.dice_set, self.watcher.reader.profile)
        self.watch()

    def watch(self, linger: float = 0.3, *, offers_expected: bool = False) -> None:
        """With `offers_expected`, an offer to count dice is not recorded in `asked`."""
        for image, now in self.camera.frames(linger):
            if reading := self.watcher.see(image, now):
                self.readings.append(reading)
                before = self.table.asking
                self.table.see(reading, now)
                expected = offers_expected and self.table.question is Kind.OFFER
                if (asking := self.table.asking) and asking != before and not expected:
                    self.asked.append(asking)
            self.table.watch(self.watcher.tray, now)
            self.table.tick(now)

    def tap(self, button: Button) -> None:
        self.watch(READ_THE_SCREEN)
        self.table.handle(Tap(button, self.camera.seconds), self.camera.seconds)
        self.table.tick(self.camera.seconds)

    def begin(self, sitting: Sitting) -> None:
        self._sitting = sitting

    def append(self, steps: Sequence[Sitting], notes: Sequence[Note]) -> None:
        self.typed += any(note.kind == "typed" for note in notes)
        for step in steps:
            if isinstance(step.move, Roll):
                self.scored.append(Scored(step.past[-1].before.player, step.move))
            elif step.move == Undo() and self._sitting and isinstance(self._sitting.undoable, Roll):
                self.scored.pop()
            self._sitting = step

    def note(self, note: Note) -> None:
        """Only moves matter here."""

    def settle(self, number: int) -> None:
        """The rig keeps no earlier sittings."""

    def finish(self, why: str) -> None:
        self._sitting = None
