"""A throw as it is logged, and as it is kept for looking at again."""

from kiosk.table import faces
from kiosk.table.ledger import ReadDie, RecentThrow
from kiosk.table.log import Note
from kiosk.table.throws.evidence import Dice
from kiosk.table.throws.fit import Fit
from kiosk.table.view import Mark, Picture
from vision.reading import Die


def logged(kind: str, text: str, fit: Fit, dice: Dice) -> Note:
    """A note with the dice as they were read, the whole reading behind them, and its picture."""
    landing = fit.evidence.landing
    detail = {
        "dice_set": faces.dice_set(fit.state),
        "dice": [_described(die.read) for die in dice],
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


def remembered(text: str, fit: Fit, dice: Dice) -> RecentThrow:
    landing = fit.evidence.landing
    tokens = {die.track: fit.token(die) for die in dice}
    read = tuple(
        ReadDie(
            tokens[die.track], faces.ranked(die.read, tokens[die.track].black, fit.state), die.read.confidence
        )
        for die in dice
    )
    marks = tuple(Mark(d.x, d.y, d.size, tokens[d.track].face) for d in landing.dice if d.track in tokens)
    return RecentThrow(text, read, Picture(landing.picture, marks) if landing.picture else None)
