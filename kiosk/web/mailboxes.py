"""What each phone is told alone: its ticket for the next request, and the last note to it."""

import secrets
from collections.abc import Container
from typing import NamedTuple

from kiosk.web.requests import RequestDenied

MOST_KEPT = 100  # anybody with the code can pose as any number of phones


class Mailbox(NamedTuple):
    ticket: str
    note: str = ""
    note_id: str = ""  # tells a note from the one before, which may read the same


def _random() -> str:
    return secrets.token_hex(6)


class Mailboxes:
    """A phone that is not in `kept` has the `blank` one. No ticket outlasts this object."""

    def __init__(self) -> None:
        self.blank = Mailbox(_random())
        self.kept: dict[str, Mailbox] = {}

    def of(self, phone: str) -> Mailbox:
        return self.kept.get(phone, self.blank)

    def spend(self, phone: str, ticket: str) -> None:
        """Gives the phone a new ticket for its present one. Raises `RequestDenied` for any other."""
        if ticket != self.of(phone).ticket:
            raise RequestDenied("that request was sent before, or is out of date")
        self.kept[phone] = Mailbox(_random())

    def tell(self, phone: str | None, note: str) -> None:
        if phone:
            self.kept[phone] = self.of(phone)._replace(note=note, note_id=_random())

    def trim(self, needed: Container[str]) -> None:
        """Forgets all but these phones if there are too many. The tickets of the forgotten stay spent."""
        if len(self.kept) > MOST_KEPT:
            self.kept = {phone: box for phone, box in self.kept.items() if phone in needed}
            self.blank = Mailbox(_random())
