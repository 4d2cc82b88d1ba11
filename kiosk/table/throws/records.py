"""A throw as it is logged, and as it is kept for looking at again."""

from collections.abc import Sequence

from kiosk.rules.state import State
from kiosk.table import faces
from kiosk.table.faces import Token
from kiosk.table.ledger import ReadDie, RecentThrow
from kiosk.table.log import Note
from kiosk.table.throws.snapshots import Snapshot
from kiosk.table.view import Mark, Picture
from vision.reading import Die


def logged(kind: str, text: str, dice: Sequence[Die], landing: Snapshot, state: State) -> Note:
    """A note with the dice as they were read, the whole reading behind them, and its picture."""
    detail = {
        "dice_set": faces.dice_set(state),
        "dice": [_described(die) for die in dice],
        "in_tray": len(landing.dice),
        "problem": landing.problem,
    }
    return Note(kind, text, detail, landing.picture)


def _described(die: Die) -> dict[str, object]:
    return {
        "face": die.face,
        "colour": die.colour,
        "x": round(float(die.x), 1),
        "y": round(float(die.y), 1),
        "size": round(float(die.size), 1),
        "guesses": [[guess.face, round(float(guess.confidence), 4)] for guess in die.guesses[:3]],
        "doubt": die.doubt and die.doubt.value,
        "arrival": die.arrival.value,
    }


def remembered(
    text: str, dice: Sequence[Die], tokens: Sequence[Token], landing: Snapshot, state: State
) -> RecentThrow:
    pairs = list(zip(dice, tokens, strict=True))
    read = tuple(
        ReadDie(token, faces.ranked(die, token.black, state), die.confidence) for die, token in pairs
    )
    marks = tuple(Mark(die.x, die.y, die.size, token.face) for die, token in pairs)
    return RecentThrow(text, read, Picture(landing.picture, marks) if landing.picture else None)
