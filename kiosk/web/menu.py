"""The code that phones scan, and the table menu's page for it."""

from dataclasses import replace
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from kiosk.table.context import Context
from kiosk.table.menus.sheets import Menu, MenuChoice
from kiosk.table.view import Item, Page, QrCode, Tone
from kiosk.web.phones import Phones
from kiosk.web.seat_queue import SeatRequest

if TYPE_CHECKING:
    from segno import QRCode


@lru_cache(maxsize=1)
def invitation(url: str, code: str) -> "QRCode":
    """The code goes after a #, which a browser never sends: it reaches no log and no Referer."""
    import segno  # it loads TLS and XML, and most tables have no phones

    return segno.make(f"{url}/#{code}", error="m", micro=False)


def drawn(url: str, code: str) -> QrCode:
    return QrCode(tuple(map(bytes, invitation(url, code).matrix)), f"Phones: {_by_typing(url, code)}")


def _by_typing(url: str, code: str) -> str:
    half = len(code) // 2
    return f"open {url.removeprefix('http://')} and type {code[:half]}-{code[half:]}"


def show(phones: Phones, url: str, problem: str, context: Context) -> None:
    """Opens the page. `url` is empty while phones cannot reach the table, and `problem` then says why."""

    def change_code() -> None:
        phones.change_code()
        context.back()
        show(phones, url, problem, context)

    def move(request: SeatRequest) -> None:
        phones.grant(request)
        context.close()

    def choices() -> list[MenuChoice]:
        found = [MenuChoice(Item("Done"), context.close, "Done")]
        for request in phones.queue.moves:
            item = Item(f"Move {request.name} to a new phone")
            found.append(MenuChoice(item, partial(move, request), "Move it"))
        if held := len(phones.seating.known):
            found.append(MenuChoice(Item("Take a seat back", str(held)), partial(_seats, phones, context)))
        return [*found, MenuChoice(Item("New code"), change_code, "Change it")] if url else found

    if url:
        code = phones.seating.code
        text = f"Scan, or {_by_typing(url, code)}", f"Television: {url}/tv"
        page = Page("Phones", text, code=replace(drawn(url, code), caption=""))
    else:
        page = Page("Phones", (problem or "The web server is starting.",), Tone.WARNING)
    context.open(Menu(page, choices, slow=True))


def _seats(phones: Phones, context: Context) -> None:
    def take_back(phone: str) -> None:
        phones.take_back(phone)
        context.back()

    def choices() -> list[MenuChoice]:
        held = [
            MenuChoice(
                Item(name, colour=context.ledger.colours.get(name)), partial(take_back, phone), "Take back"
            )
            for phone, name in _names(phones).items()
        ]
        return [*held, MenuChoice(Item("Back"), context.back, "Back")]

    text = ("The phone can no longer bet for them. They stay in a game that has begun, with their tab.",)
    context.open(Menu(Page("Whose phone?", text), choices))


def _names(phones: Phones) -> dict[str, str]:
    """Whose each accepted phone is."""
    seating, knockout = phones.seating, phones.table.organiser.knockout
    names = dict(enumerate(knockout.names)) if knockout else {}
    return {phone: names[it] for phone, it in seating.entrants.items() if it in names} | dict(seating.seats)
