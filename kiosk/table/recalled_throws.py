"""The recent throws of a resumed sitting, made again from what was logged of them."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from kiosk.rules import State
from kiosk.rules.games import faces_of
from kiosk.table import faces
from kiosk.table.faces import Token
from kiosk.table.history import History, LoggedThrow
from kiosk.table.ledger import Ledger, ReadDie, RecentThrow
from kiosk.table.view import Mark, Picture


def recall_throws(history: History, ledger: Ledger) -> None:
    """Fills the ledger's list of throws, so that they can be looked at or fixed as before the restart."""
    last = ledger.last_roll()
    logged = history.throws()
    latest_scored = max((at for at, throw in enumerate(logged) if throw.roll), default=None)
    for at, throw in enumerate(logged):
        if at == latest_scored and last and last.roll == throw.roll:
            throw = throw._replace(roll=last.roll)  # a fix finds its throw by the very same object
        with suppress(KeyError, TypeError, ValueError):  # no checksum covers a note
            ledger.throws.append(_recalled(throw, ledger.state))


def _recalled(throw: LoggedThrow, state: State) -> RecentThrow:
    detail: Mapping[str, Any] = throw.note.detail
    described = detail.get("dice", [])
    read = [_read_die(die, state) for die in described]
    dice = read
    if throw.roll:
        # The dice that were scored, which a fix or an answer may have changed from those that were read.
        unmatched = list(read)
        dice = [_take(unmatched, token, state) for token in faces.tokens(throw.roll)]
    marks = tuple(
        Mark(die["x"], die["y"], die["size"], as_read.token.face)
        for die, as_read in zip(described, read, strict=True)
    )
    picture = Picture(throw.note.picture, marks) if throw.note.picture else None
    return RecentThrow(throw.note.text, tuple(dice), picture, throw.roll)


def _read_die(die: Mapping[str, Any], state: State) -> ReadDie:
    """A face that today's game lacks, as after a change of game, is shown as it was read."""
    black = state.dice.black and die["colour"] == "black"
    ranked = faces.in_order((face for face, _ in die["guesses"]), black, state)
    face = faces.translate(die["face"], black, state) or die["face"]
    return ReadDie(Token(face, black), ranked, max((float(sure) for _, sure in die["guesses"]), default=0.0))


def _take(unmatched: list[ReadDie], token: Token, state: State) -> ReadDie:
    for die in unmatched:
        if die.token == token:
            unmatched.remove(die)
            return die
    return ReadDie(token, faces_of(state.game, token.black), 1.0)
