"""A throw as it is logged, and as it is kept for looking at again."""

from kiosk.table import faces
from kiosk.table.judge import Judge
from kiosk.table.ledger import ReadDie, Throw
from kiosk.table.log import Note
from kiosk.table.tracking import Piece
from kiosk.table.view import Mark, Picture


def logged(kind: str, text: str, judge: Judge, dice: list[Piece]) -> Note:
    """A note with the dice as they were read, the whole reading behind them, and its picture."""
    reading = judge.hand.reading
    detail = {
        "dice_set": faces.dice_set(judge.state),
        "dice": [_described(piece) for piece in dice],
        "in_tray": len(reading.dice),
        "problem": reading.problem,
    }
    return Note(kind, text, detail, judge.hand.picture)


def _described(piece: Piece) -> dict[str, object]:
    die = piece.read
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


def remembered(text: str, judge: Judge, dice: list[Piece]) -> Throw:
    read = tuple(
        ReadDie(token, faces.ranked(piece.read, token.black, judge.state), piece.read.confidence)
        for piece, token in zip(dice, judge.tokens(dice), strict=True)
    )
    marks = tuple(Mark(p.seen.x, p.seen.y, p.seen.size, judge.token(p).face) for p in dice if p.lying)
    key = judge.hand.picture
    return Throw(text, read, Picture(key, marks) if key else None)
