"""Whether a phone may have the name that it asks for, and how the table is asked about it."""

from http import HTTPStatus
from typing import NamedTuple

from kiosk.rules import Join, Refused
from kiosk.rules.names import clean_name, find_name
from kiosk.table.table import Table
from kiosk.web import entrants
from kiosk.web.requests import RequestDenied
from kiosk.web.seat_queue import SeatRequest, Wish
from kiosk.web.seating import Seating

TAKEN = "the name {} is taken. If that is you, tap it in the list. If not, choose another"


class SeatQuestion(NamedTuple):
    """The words of a `Request` without its callback, so that two with the same words compare equal."""

    title: str
    text: str
    yes: str
    public_title: str = ""


def claimable(table: Table, seating: Seating) -> list[str]:
    """The names that somebody already goes by here, those with no phone first."""
    state = table.sitting.state if table.sitting else None
    seated = [name for name in state.seats if name != state.house_seat] if state else []
    names: dict[str, str] = {}
    for name in (*seated, *table.outside.view.waiting, *seating.seats.values()):
        names.setdefault(name.casefold(), name)
    return sorted(names.values(), key=lambda name: seating.phone_at(name) is not None)


def name_to_join_as(table: Table, seating: Seating, phone: str, text: str) -> str:
    """A free name or this phone's own, as the table would have it. Raises `RequestDenied`."""
    sitting, own, name = table.sitting, seating.seats.get(phone), _cleaned(text)
    name = find_name(name, sitting.state.tabs if sitting else ()) or name
    if own and (seating.phone_at(name) != phone or (is_seated(table, own) and not table.resting)):
        raise RequestDenied(f"this phone already has {own}'s seat")
    if sitting and name == sitting.state.house_seat:
        raise RequestDenied("the table plays that seat itself", HTTPStatus.FORBIDDEN)
    if not own and (taken := find_name(name, claimable(table, seating))):
        raise RequestDenied(TAKEN.format(taken))
    if table.organiser.has_the_table and sitting:
        raise RequestDenied("this is a heat of the knockout: enter that instead")
    joining = sitting and not table.outside.before_a_game and sitting.refusal(Join(name))
    if refusal := table.outside.check_name(name) or joining:
        raise RequestDenied(refusal)
    return own or name


def name_to_claim(table: Table, seating: Seating, phone: str, text: str) -> str:
    """One of those that are `claimable`. Raises `RequestDenied`."""
    if own := seating.seats.get(phone):
        raise RequestDenied(f"this phone already has {own}'s seat")
    if name := find_name(_cleaned(text), claimable(table, seating)):
        return name
    raise RequestDenied("nobody here has that name")


def is_seated(table: Table, name: str) -> bool:
    return table.sitting is not None and name in table.sitting.state.seats


def question(table: Table, request: SeatRequest) -> SeatQuestion:
    """A name that nobody has approved yet stays off the television and the phones."""
    name = request.name
    if request.wish is Wish.CLAIM:
        return SeatQuestion(
            f"Is that {name}'s phone?", f"It will be able to bet {name}'s chips.", "Yes, it is"
        )
    if request.wish is Wish.JOIN:
        asking = "A phone is asking for a seat."
        return SeatQuestion(f"May {name} join?", asking, "Seat them", "May a newcomer join?")
    if entrants.entered_as(table, name) is not None:
        return SeatQuestion(f"Is that {name}'s phone?", f"It will be told when {name} is on.", "Yes, it is")
    asking = "A phone is asking to enter the knockout."
    return SeatQuestion(f"May {name} enter?", asking, "Enter them", "May a newcomer enter?")


def _cleaned(text: str) -> str:
    try:
        return clean_name(text)
    except Refused as refused:
        raise RequestDenied(str(refused), HTTPStatus.BAD_REQUEST) from None
