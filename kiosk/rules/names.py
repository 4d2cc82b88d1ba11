"""Players' names: shown as first typed, matched whatever their letter case."""

import unicodedata
from collections.abc import Iterable

from kiosk.rules.refusal import Refused, shown

MIN_PLAYERS = 2
MAX_PLAYERS = 20
MAX_NAME = 40
TABLE_FULL = f"the table seats no more than {MAX_PLAYERS}"


def clean_name(text: str) -> str:
    """The name with its spacing tidied. Raises `Refused` if it is empty, too long or not text."""
    name = unicodedata.normalize("NFC", " ".join(text.split()))
    if not name:
        raise Refused("a player's name cannot be empty")
    if len(name) > MAX_NAME:
        raise Refused(f"the name {shown(name)} is longer than {MAX_NAME} characters")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise Refused(f"the name {shown(name)} has a character that cannot be shown")
    return name


def find_name(text: str, names: Iterable[str]) -> str | None:
    wanted = clean_name(text).casefold()
    return next((name for name in names if name.casefold() == wanted), None)


def clean_players(names: Iterable[str]) -> tuple[str, ...]:
    players = tuple(clean_name(name) for name in names)
    if not MIN_PLAYERS <= len(players) <= MAX_PLAYERS:
        raise Refused(f"a game needs {MIN_PLAYERS} to {MAX_PLAYERS} players, not {len(players)}")
    for seat, name in enumerate(players):
        if find_name(name, players[:seat]):
            raise Refused(f"two players are called {name}")
    return players


def quoted(name: str) -> str:
    """A name as one word of a move."""
    if name.isalnum():
        return name
    return '"' + " ".join(name.split()).replace("\\", "\\\\").replace('"', '\\"') + '"'


def with_a_tab(text: str, tabs: Iterable[str]) -> str:
    name = find_name(text, tabs)
    if name is None:
        raise Refused(f"nobody called {shown(text)} has played in this sitting")
    return name


def seated(text: str, seats: Iterable[str]) -> str:
    name = find_name(text, seats)
    if name is None:
        raise Refused(f"nobody called {shown(text)} is at the table")
    return name
