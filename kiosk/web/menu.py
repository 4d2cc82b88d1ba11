"""The code that phones scan, and the table menu's page for it."""

from functools import lru_cache, partial

import segno

from kiosk.table.context import Context
from kiosk.table.menus.sheets import Menu, MenuChoice
from kiosk.table.view import Item, Page, QrCode, Tone
from kiosk.web.phones import Phones


@lru_cache(maxsize=1)
def invitation(url: str, code: str) -> segno.QRCode:
    """The code goes after a #, which a browser never sends: it reaches no log and no Referer."""
    return segno.make(f"{url}/#{code}", error="m", micro=False)


def drawn(invite: segno.QRCode) -> QrCode:
    return QrCode(tuple(map(bytes, invite.matrix)), "Scan to join")


def spaced(code: str) -> str:
    return f"{code[: len(code) // 2]} {code[len(code) // 2 :]}"


def show(phones: Phones, url: str, problem: str, context: Context) -> None:
    """Opens the page. `url` is empty while phones cannot reach the table, and `problem` then says why."""

    def change_code() -> None:
        phones.change_code()
        context.back()
        show(phones, url, problem, context)

    def choices() -> list[MenuChoice]:
        found = [MenuChoice(Item("Done"), context.close, "Done")]
        if held := len(phones.seating.seats):
            found.append(MenuChoice(Item("Take a seat back", str(held)), partial(_seats, phones, context)))
        return [*found, MenuChoice(Item("New code"), change_code, "Change it")] if url else found

    code = phones.seating.code
    if url:
        text = f"Or open {url.removeprefix('http://')} and type {spaced(code)}", f"Television: {url}/tv"
        page = Page("Phones", text, code=drawn(invitation(url, code)))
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
            for phone, name in phones.seating.seats.items()
        ]
        return [*held, MenuChoice(Item("Back"), context.back, "Back")]

    text = ("The phone can no longer bet for them. They stay in the game, with their tab and their bets.",)
    context.open(Menu(Page("Whose phone?", text), choices))
