"""The night's code, and which phone is whose: what must outlast a power cut."""

import json
import logging
from collections.abc import Container, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Self

from kiosk.rules.names import find_name
from kiosk.table.seats import NAMES
from kiosk.web.passes import CODE_LENGTH, new_code
from vision.files import replacing

log = logging.getLogger(__name__)

FILE = "phones.json"  # beside the log and not in it, so that no backup or export holds the code
VERSION = 3  # format 1 has no knockout, and neither it nor format 2 has a night


@dataclass(frozen=True)
class Seating:
    """`seats` gives a player's name by a phone's id, whether or not they are in the sitting in play.

    `people` had tabs, in this order, in the log's sitting with the number `sitting`.
    `entrants` gives, by a phone's id, an entrant of the knockout with the number `knockout`.
    `night` is the log's number for the night, or 0 until there has been play in it.
    """

    sitting: int | None = None
    code: str = field(default_factory=new_code)
    seats: Mapping[str, str] = field(default_factory=dict)
    people: tuple[str, ...] = ()
    knockout: int = 0
    entrants: Mapping[str, int] = field(default_factory=dict)
    night: int = 0

    @property
    def known(self) -> set[str]:
        """The phones that the table has accepted, which outlast a change of code."""
        return {*self.seats, *self.entrants}

    def phone_at(self, name: str) -> str | None:
        return next((phone for phone, held in self.seats.items() if held.casefold() == name.casefold()), None)

    def phone_of_entrant(self, entrant: int | None) -> str | None:
        return next((phone for phone, its in self.entrants.items() if its == entrant), None)

    def entered(self, phone: str, entrant: int) -> Self:
        return replace(self, entrants={**self.entrants, phone: entrant})

    def given(self, phone: str, name: str) -> Self:
        """With this name on this phone, and on no other."""
        holder = self.phone_at(name)
        others = {other: held for other, held in self.seats.items() if other != holder}
        return replace(self, seats={**others, phone: name})

    def without(self, phone: str) -> Self:
        seats = {other: name for other, name in self.seats.items() if other != phone}
        entrants = {other: its for other, its in self.entrants.items() if other != phone}
        return replace(self, seats=seats, entrants=entrants)

    def following(self, sitting: int | None, people: Sequence[str]) -> Self:
        """For the same sitting, now that these have tabs, or for a new one after `between_sittings`.

        A phone follows its player's new name, and loses a name whose joining has been undone.
        """
        # A tab keeps its place in the list when it is renamed, or the renaming is undone.
        renamed = {old: new for old, new in zip(self.people, people, strict=False) if old not in people}
        seats = {phone: find_name(name, people) or name for phone, name in self.seats.items()}
        staying = {phone: name for phone, name in seats.items() if name in people or name not in self.people}
        seating = replace(self, sitting=sitting, seats=staying, people=tuple(people))
        for phone, name in self.seats.items():
            if name in renamed:
                seating = seating.given(phone, renamed[name])
        return seating

    def between_sittings(self) -> Self:
        """A ready-made name such as Red is not kept, since the next Red may be a stranger."""
        ended = set(self.people) & set(NAMES)
        seats = {phone: name for phone, name in self.seats.items() if name not in ended}
        return replace(self, sitting=None, seats=seats, people=())

    def next_night(self, night: int, staying: Container[str]) -> Self:
        """With a new code, and only these phones. A knockout's phones stay in until it ends."""
        seats = {phone: name for phone, name in self.seats.items() if phone in staying}
        return replace(self, code=new_code(), seats=seats, night=night)


def load(folder: Path | None) -> Seating | None:
    """None if the file is absent, spoilt or of a later version: the phones then scan a new code."""
    if folder is None:
        return None
    try:
        stored = json.loads((folder / FILE).read_bytes())
    except (OSError, ValueError):
        return None
    match stored:
        case {"sitting": int() | None, "code": str(code), "seats": dict(seats), "people": list(people)}:
            named = all(isinstance(name, str) for name in [*seats.values(), *people])
            knockout, night = stored.get("knockout", 0), stored.get("night", 0)
            entrants = stored.get("entrants", {})
            numbered = isinstance(entrants, dict) and all(
                type(it) is int for it in [knockout, night, *entrants.values()]
            )
            if stored.get("version") in (1, 2, VERSION) and len(code) == CODE_LENGTH and named and numbered:
                return Seating(stored["sitting"], code, seats, tuple(people), knockout, entrants, night)
    return None


def save(folder: Path | None, seating: Seating) -> None:
    """Never raises: on a failed disk, seats last until the next restart. Only the owner may read the file."""
    if folder is None:
        return
    try:
        with replacing(folder / FILE) as partial:
            partial.touch(0o600)
            partial.write_text(json.dumps({"version": VERSION, **asdict(seating)}))
    except OSError as error:
        log.warning("the phones' seats were not saved: %s", error.strerror)


def discard(folder: Path | None) -> None:
    if folder:
        with suppress(OSError):
            (folder / FILE).unlink()
