"""What one phone alone is told: who it is, what it may ask for, and where its request stands."""

from kiosk.rules.names import find_name
from kiosk.rules.refusal import counted
from kiosk.table.shared.view import SharedView
from kiosk.web import entrants
from kiosk.web.messages import Json
from kiosk.web.phones import Phones
from kiosk.web.seat_queue import SeatRequest, Wish

_ASKED_BETWEEN_TURNS = "The table will ask between turns. Somebody there must press STAND."


def own_section(phones: Phones, view: SharedView, phone: str) -> Json:
    """`seat` is the name that the table accepted it under, and `name` its player's in the game on show."""
    table, seat, asking = phones.table, phones.seating.seats.get(phone), phones.queue.of(phone)
    entrant = entrants.own_section(table, phones.seating, phone)
    name = entrant["name"] if entrant and entrant["at_table"] else seat
    board, knockout = view.board, table.organiser.knockout
    playing = board is not None and any(each.name == name for each in board.seats)
    may_ask = not (asking or table.organiser.has_the_table)
    may_enter = (
        knockout and knockout.champion is None and not asking and (not entrant or entrant["may_enter"])
    )
    line = next((line for line in view.tabs if line.name == name), None)
    in_play = f"That is after {counted(line.in_play, 'chip')} in the pot and on open bets." if line else ""
    return {
        "seat": seat,
        "name": name,
        "playing": playing,
        "turn": bool(board and playing and board.player == name and not view.halt),
        "tab": line and {"chips": line.tab, "about": in_play if line.in_play else ""},
        "may_join": may_ask and not seat,
        "may_enter": bool(may_enter),
        "next_game": _next_game(phones, view, seat, playing) if seat and may_ask else None,
        "entrant": entrant,
        "asking": asking and _asking(asking),
        **phones.mailboxes.of(phone)._asdict(),
    }


def _next_game(phones: Phones, view: SharedView, name: str, playing: bool) -> Json | None:
    """For a phone that has a name: how to be in the next game, or out of it, and the request that does so."""
    if phones.table.outside.before_a_game:
        if find_name(name, view.waiting):
            return {"words": "You are in for the next game.", "label": "Count me out", "do": "out"}
        return {"words": f"This phone is {name}’s for the night.", "label": "Count me in", "do": "sit"}
    return None if playing else {"words": "You are not in this game.", "label": "Ask to join", "do": "sit"}


def _asking(request: SeatRequest) -> Json:
    name = request.name
    if request.wish is Wish.MOVE:
        where = "At the table, hold KEEP and find Phones, which in a game is under More."
        how = f"{where} Choose “Move {name} to a new phone”."
        return {"name": name, "title": f"Another phone has {name}’s seat", "words": how}
    title = f"Asking to enter as {name}" if request.wish is Wish.ENTER else f"Asking for {name}’s seat"
    return {"name": name, "title": title, "words": _ASKED_BETWEEN_TURNS}
