"""Saying no, and the small helpers for any words that are shown to a player."""

from collections.abc import Iterable


class Refused(ValueError):
    """A move, a name or a house rule is not allowed. Nothing has changed."""


def shown(text: object) -> str:
    """Somebody's own words, quoted and kept to one short line."""
    words = str(text)
    return repr(words if len(words) <= 40 else words[:40] + "...")


def suggestion(word: str, known: Iterable[str]) -> str:
    from difflib import get_close_matches  # only a mistake needs it, so no command waits for it

    nearest = get_close_matches(word[:40].lower(), list(known), n=1)
    return f" (did you mean {nearest[0]}?)" if nearest else ""


def capitalised(clause: str) -> str:
    """Unlike `str.capitalize`, it leaves the names in the clause alone."""
    return clause[:1].upper() + clause[1:]


def sentence(clause: str) -> str:
    """The clause with a capital and one full stop."""
    return capitalised(clause).rstrip(".") + "."


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def listed(words: Iterable[str], last: str = "and") -> str:
    *most, final = words
    return f"{', '.join(most)} {last} {final}" if most else final
