"""The last throws with their pictures, for settling a dispute or reporting a misreading."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path

from kiosk.operator.bundle import FOLDER, decode, pack_bundle, save_bundle
from kiosk.operator.menus.stick import StickFile, save_to_stick
from kiosk.operator.screen import Desk, Job, OperatorScreen
from kiosk.store import Logged
from kiosk.store.entries import BY_HAND
from kiosk.store.throws import StoredThrow
from kiosk.table.menus.sheets import Menu, MenuChoice, choice
from kiosk.table.view import DieView, Mark, Page, Picture, Tone

SHOWN = 50


def _when(note: Logged) -> str:
    return f"{datetime.fromtimestamp(note.at):%a %H:%M}"


def _for_disputes(throws: Sequence[StoredThrow]) -> Iterable[Logged]:
    """Each throw once. One that was fixed keeps the camera's picture and reading, and says what was done."""
    notes: dict[int, Logged] = {}
    for note, roll, read in throws:
        if read and read.id != note.id:
            before = notes.get(read.id, read)
            notes[read.id] = before._replace(text=f"{note.text}. Before that, {before.text}", move=roll)
        else:
            notes[note.id] = note
    return notes.values()


def last_throws(desk: Desk) -> Menu:
    def show(note: Logged) -> None:
        desk.open(ThrowScreen(desk, note))

    notes = reversed(list(_for_disputes(desk.services.store.throws(SHOWN))))
    lines = [choice(note.text or note.move or "A throw", partial(show, note), _when(note)) for note in notes]
    return desk.menu(
        Page("Last throws", ("Newest first." if lines else "No throws have been kept yet.",)), *lines
    )


class ThrowScreen(OperatorScreen):
    def __init__(self, desk: Desk, note: Logged) -> None:
        super().__init__(desk)
        self._note, self._key = note, f"operator-throw-{note.id}"
        self._jpeg = self.services.store.picture(note.id) or b""
        self._saving: Job[Path] = Job(self.services)
        self._saved: Path | None = None
        self._bare = False
        if (image := decode(self._jpeg)) is not None:
            desk.pictures[self._key] = image

    def leave(self) -> None:
        self.desk.pictures.pop(self._key, None)

    def tick(self) -> None:
        self._saved = self._saving.result() or self._saved

    def page(self) -> Page:
        dice = self._note.detail.get("dice", [])
        text, tone = f"{self._note.text} ({_when(self._note)})", Tone.PLAIN
        if self._saving.problem:
            text, tone = self._saving.problem, Tone.BAD
        elif self._saved:
            text, tone = f"Saved as {self._saved}", Tone.GOOD
        marks = () if self._bare else tuple(Mark(d["x"], d["y"], d["size"], d["face"]) for d in dice)
        drawn = tuple(DieView(die["face"], die["colour"] == "black") for die in dice)
        if self._note.kind in BY_HAND:
            return Page("Entered by hand", (text, "The camera did not read this roll."), Tone.WARNING)
        return Page("As the camera saw it", (text,), tone, drawn, picture=Picture(self._key, marks))

    def choices(self) -> list[MenuChoice]:
        if self._key not in self.desk.pictures:
            return [self.way_back]
        choices = [self.way_back, choice("Labels", self._toggle, "off" if self._bare else "on")]
        if self.services.folder:
            choices.append(choice("Save for a bug report", partial(self._save, self.services.folder)))
        if stick := self.services.stick:
            save = partial(save_to_stick, self.desk, stick, "throw", "zip", self._bundle)
            choices.append(choice("Save to a USB stick", save))
        return choices

    def _bundle(self) -> StickFile:
        film = self.services.film_of(self._jpeg)
        bundle = pack_bundle(self._note, self._jpeg, self.services.profiles.current, film)
        return StickFile(bundle, ("Open it on a computer to see the picture, throw.jpg.",))

    def _toggle(self) -> None:
        self._bare = not self._bare

    def _save(self, folder: Path) -> None:
        note, jpeg, profile = self._note, self._jpeg, self.services.profiles.current
        self._saving.start(
            lambda: save_bundle(folder / FOLDER, note, jpeg, profile, self.services.film_of(jpeg))
        )
