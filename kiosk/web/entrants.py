"""Phones in a knockout: whose each one is, and what it is told of its own place."""

from kiosk.knockout.stepping import entrant_called
from kiosk.rules import Refused
from kiosk.rules.names import clean_name
from kiosk.table.table import Table
from kiosk.table.views.bracket import own_place
from kiosk.web.messages import Json
from kiosk.web.requests import RequestDenied
from kiosk.web.seating import Seating


def name_to_ask_for(table: Table, seating: Seating, phone: str, text: str) -> str:
    """The name as the knockout has it, or would have. Raises `RequestDenied` if it could not be given.

    One phone enters one name, so that it cannot fill the hat.
    """
    knockout, own = table.organiser.knockout, own_section(table, seating, phone)
    if own and not own["may_enter"]:
        raise RequestDenied(f"this phone has already entered {own['name']}")
    try:
        name = clean_name(text)
    except Refused as refused:
        raise RequestDenied(str(refused)) from None
    entrant = entered_as(table, name)
    if {seating.phone_at(name), seating.phone_of_entrant(entrant)} - {None, phone}:
        raise RequestDenied(
            f"the name {name} is taken. Choose another, or have the table take its phone back"
        )
    if knockout and entrant is not None:
        return knockout.names[entrant]
    if refusal := table.outside.check_name(name) or table.organiser.why_not_enter(name):
        raise RequestDenied(refusal)
    return name


def entered_as(table: Table, name: str) -> int | None:
    """The entrant of that name, unless there is none or they have been scratched."""
    knockout = table.organiser.knockout
    entrant = entrant_called(knockout, name) if knockout else None
    return None if knockout is None or entrant in knockout.scratched else entrant


def admit(table: Table, name: str) -> int:
    """Enters the name if need be, and gives its entrant. Raises `RequestDenied`."""
    try:
        if entered_as(table, name) is None:
            table.organiser.enter(name)
    except Refused as refused:
        raise RequestDenied(str(refused)) from None
    entrant = entered_as(table, name)
    assert entrant is not None
    return entrant


def own_section(table: Table, seating: Seating, phone: str) -> Json | None:
    """None for a phone that follows no entrant. `at_table` is whether their heat has the table."""
    knockout, entrant = table.organiser.knockout, seating.entrants.get(phone)
    if knockout is None or entrant is None or not 0 <= entrant < len(knockout.names):
        return None
    playing = table.organiser.has_the_table and table.sitting is not None
    words, on_next = own_place(knockout, entrant, playing=playing)
    return {
        "name": knockout.names[entrant],
        "words": words,
        "on_next": on_next,
        "at_table": playing and knockout.latest is not None and entrant in knockout.latest.entrants,
        "may_enter": entrant in knockout.scratched,
    }
