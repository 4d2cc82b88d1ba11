"""Reads a line of text as a move."""

import re

from kiosk.rules.dice import ORDINARY, STAR
from kiosk.rules.games import find_game
from kiosk.rules.house import split_setting
from kiosk.rules.moves import (
    Bet,
    Buy,
    End,
    Join,
    Keep,
    Leave,
    Move,
    Next,
    Pass,
    Pay,
    Rename,
    Roll,
    Skip,
    Stand,
    Time,
    Undo,
)
from kiosk.rules.refusal import Refused, shown, suggestion

MAX_LINE = 1000

_ONE_WORD: dict[str, Move] = {
    str(move): move for move in (Stand(), Buy(), Pass(), Skip(), Time(), End(), Undo())
}
_FORMS = {
    "roll": "roll FACE...",
    "keep": "keep [FACE]",
    "bet": "bet BACKER LAYER PLAYER AMOUNT STAKE LAY",
    "next": "next [GAME] [NAME=VALUE]...",
    "join": "join NAME, with quotes round a name that has spaces",
    "leave": "leave NAME, with quotes round a name that has spaces",
    "rename": "rename OLD NEW, with quotes round a name that has spaces",
    "pay": "pay PAYER PAYEE CHIPS",
    **{word: f"{word}, with nothing after it" for word in _ONE_WORD},
}
_FACES = {face.lower(): face for face in (*ORDINARY, "V", "X", STAR)}
# A quote opens only at the start of a word, so O'Brien needs none. Phones type the curly ones.
_WORD = re.compile(
    r"""  "(?P<escaped>(?:[^"\\]|\\.)*)"
        | '(?P<single>.*?)'(?=[\s,\#]|$)
        | “(?P<curly>[^”]*)”
        | (?P<comment>\#.*)
        | (?P<bare>[^\s,\#]+)""",
    re.VERBOSE | re.DOTALL,
)


def parse_move(line: str) -> Move | None:
    """The move on this line, or None if it is blank or a comment."""
    words = _words(line)
    if not words:
        return None
    verb, *rest = words
    verb = verb.lower()
    if move := _about_the_deal(verb, rest) or _about_people(verb, rest):
        return move
    if verb in _FORMS:
        raise Refused(f"write it as: {_FORMS[verb]}")
    raise Refused(f"unknown move {shown(verb)}{suggestion(verb, _FORMS)}")


def _about_the_deal(verb: str, rest: list[str]) -> Move | None:
    match verb, rest:
        case "roll", [_, *_]:
            return _roll(rest)
        case "keep", [] | [_]:
            return Keep(*map(_face, rest))
        case "next", [game, *settings] if "=" not in game:
            return Next(find_game(game), tuple(map(split_setting, settings)))
        case "next", _:
            return Next(None, tuple(map(split_setting, rest)))
    return None if rest else _ONE_WORD.get(verb)


def _about_people(verb: str, rest: list[str]) -> Move | None:
    match verb, rest:
        case "bet", [backer, layer, player, amount, stake, lay]:
            return Bet(backer, layer, player, _number(amount), _number(stake), _number(lay))
        case "join", [name]:
            return Join(name)
        case "leave", [name]:
            return Leave(name)
        case "rename", [old, new]:
            return Rename(old, new)
        case "pay", [payer, payee, chips]:
            return Pay(payer, payee, _number(chips))
    return None


def _words(line: str) -> list[str]:
    words: list[str] = []
    for found in _WORD.finditer(line[: MAX_LINE + 1]):
        kind = found.lastgroup or ""
        if kind == "comment":
            return words
        word = found[kind]
        if kind == "bare" and word[0] in '"“':
            raise Refused("a quote is not closed")
        words.append(re.sub(r'\\(["\\])', r"\1", word) if kind == "escaped" else word)
    if len(line) > MAX_LINE:
        raise Refused(f"a move cannot be longer than {MAX_LINE} characters")
    return words


def _face(word: str) -> str:
    if word.lower() not in _FACES:
        raise Refused(f"no die has the face {shown(word)}")
    return _FACES[word.lower()]


def _roll(words: list[str]) -> Roll:
    white, black = [], []
    for word in words:
        marked = word[:1].lower() == "b" and word[1:].lower() in _FACES
        face = _face(word[1:] if marked else word)
        if marked or face == STAR:
            black.append(face)
        else:
            white.append(face)
    if len(black) > 1:
        raise Refused("there is only one black die")
    return Roll(tuple(white), *black)


def _number(word: str) -> int:
    if not re.fullmatch(r"-?[0-9]+", word):
        raise Refused(f"{shown(word)} is not a whole number")
    return int(word)
