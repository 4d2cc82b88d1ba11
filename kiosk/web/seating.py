"""The sitting's code, and which phone holds which seat: what must outlast a power cut."""

import json
import logging
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Self

from kiosk.rules.names import find_name
from kiosk.web.passes import CODE_LENGTH, new_code
from vision.files import replacing

log = logging.getLogger(__name__)

FILE = "phones.json"  # beside the log and not in it, so that no backup or export holds the code
VERSION = 2


@dataclass(frozen=True)
class Seating:
    """`sitting` is the log's number for the one in play, or else for the one to come.

    `seats` gives a player's name by a phone's id. `people` had tabs, in this order, when it was made.
    `entrants` gives, by a phone's id, an entrant of the knockout with the number `knockout`.
    """

    sitting: int | None = None
    code: str = field(default_factory=new_code)
    seats: Mapping[str, str] = field(default_factory=dict)
    people: tuple[str, ...] = ()
    knockout: int = 0
    entrants: Mapping[str, int] = field(default_factory=dict)

    @property
    def known(self) -> set[str]:
        """The phones that the table has accepted, which outlast a change of code."""
        return {*self.seats, *self.entrants}

    def afresh(self) -> "Seating":
        """For the next sitting. A knockout's phones stay in from heat to heat."""
        return Seating(knockout=self.knockout, entrants=self.entrants)

    def entered(self, phone: str, entrant: int) -> Self:
        others = {other: its for other, its in self.entrants.items() if its != entrant}
        return replace(self, entrants={**others, phone: entrant})

    def phone_at(self, name: str) -> str | None:
        return next((phone for phone, held in self.seats.items() if held.casefold() == name.casefold()), None)

    def given(self, phone: str, name: str) -> Self:
        """With this seat on this phone, and on no other."""
        return replace(self, seats={**self.without(self.phone_at(name)).seats, phone: name})

    def without(self, phone: str | None) -> Self:
        return replace(self, seats={other: name for other, name in self.seats.items() if other != phone})

    def following(self, people: Sequence[str]) -> Self:
        """For a sitting in which these have tabs. A seat follows a new name, and goes with an undone join.

        A player who leaves keeps a tab, and so their phone still shows what they owe.
        """
        # A tab keeps its place in the list when it is renamed, or the renaming is undone.
        renamed = {old: new for old, new in zip(self.people, people, strict=False) if old not in people}
        found = {phone: find_name(renamed.get(name, name), people) for phone, name in self.seats.items()}
        return replace(
            self, seats={phone: name for phone, name in found.items() if name}, people=tuple(people)
        )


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
            knockout, entrants = stored.get("knockout", 0), stored.get("entrants", {})  # format 1 has neither
            numbered = isinstance(entrants, dict) and all(
                type(it) is int for it in [knockout, *entrants.values()]
            )
            if stored.get("version") in (1, VERSION) and len(code) == CODE_LENGTH and named and numbered:
                return Seating(stored["sitting"], code, seats, tuple(people), knockout, entrants)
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
