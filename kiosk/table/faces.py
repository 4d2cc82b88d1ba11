"""From dice as the camera reads them to dice as the game counts and the screen draws them."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple, cast

from kiosk.rules.dice import ORDINARY, STAR, Due
from kiosk.rules.games import faces_of, game_face, ordinary_face
from kiosk.rules.moves import Roll
from kiosk.rules.state import State
from kiosk.rules.turn import Call
from kiosk.table.view import DieView
from vision.dice_sets import STANDARD, DiceSet
from vision.reading import Die, Face, Guess


class Token(NamedTuple):
    """A die in the game's own terms. In a game with no black die, none is black."""

    face: str
    black: bool = False

    def __str__(self) -> str:
        return f"b{self.face}" if self.black and self.face != STAR else self.face

    @property
    def name(self) -> str:
        return f"black {self.face}" if self.black and self.face != STAR else self.face

    def drawn(self, *, ringed: bool = False) -> DieView:
        return DieView(self.face, self.black, ringed=ringed)


def dice_set(state: State) -> DiceSet:
    """The dice that the reader should expect. A game's own dice go by its name."""
    if state.on_ordinary_dice:
        return STANDARD
    white, black = (cast(tuple[Face, ...], faces) for faces in (state.white_faces, state.black_faces))
    return DiceSet(state.game, white, black)


def translate(face: str, black: bool, state: State) -> str | None:
    """What a face that was read stands for, or None if that die has no such face in this game."""
    if state.on_ordinary_dice:
        return game_face(state.game, face, black) if face in ORDINARY else None
    return face if face in faces_of(state.game, black) else None


def on_the_table(die: Token, state: State) -> Token:
    """A die of the game, as the one in the tray shows it."""
    ordinary = state.on_ordinary_dice
    return die._replace(face=ordinary_face(state.game, die.face)) if ordinary else die


def ranked(die: Die, black: bool, state: State) -> tuple[str, ...]:
    """Every face that this die has, likeliest first."""
    return in_order((guess.face for guess in die.guesses), black, state)


def in_order(read: Iterable[str], black: bool, state: State) -> tuple[str, ...]:
    """What these faces that were read stand for, and then the rest of that die's."""
    guessed = (translate(face, black, state) for face in read)
    return tuple(dict.fromkeys([*filter(None, guessed), *faces_of(state.game, black)]))


def is_black(die: Die, state: State) -> bool:
    return state.dice.black and die.colour == "black"


def token(die: Die, state: State) -> Token:
    black = is_black(die, state)
    return Token(ranked(die, black, state)[0], black)


def as_read(die: Die, counted: Token, state: State) -> Die:
    """A die as the reader would have given it, had it been sure of what the die was counted as."""
    if not die.doubt and token(die, state) == counted:
        return die
    guesses = (Guess(cast(Face, on_the_table(counted, state).face), 1.0),)
    return replace(die, guesses=guesses, darkness=float(counted.black), doubt=None)


def tokens(roll: Roll) -> list[Token]:
    return [*map(Token, roll.white), *([Token(roll.black, True)] if roll.black else [])]


def roll_of(dice: Iterable[Token]) -> Roll:
    dice = list(dice)
    return Roll(tuple(d.face for d in dice if not d.black), next((d.face for d in dice if d.black), None))


def set_aside(state: State) -> list[Token]:
    return tokens(state.turn.aside)


def kept_with(call: Call | None, state: State) -> list[Token]:
    """All the dice that are not thrown if the player goes on with this call."""
    return tokens(state.kept_with(call))


def notation(dice: Iterable[Token]) -> str:
    return " ".join(map(str, dice))


def words(dice: Iterable[Token]) -> str:
    """Dice as a player would read them out, the black one last."""
    return " ".join(die.name for die in sorted(dice, key=lambda die: die.black))


def dice_words(count: int) -> str:
    return str(Due(count))


def due_words(due: Due) -> str:
    if due.count == 5:
        return "all five dice"
    if due.black:
        return f"{due.white} white and the black" if due.white else "the black die"
    return str(due)


def spoken(face: str) -> str:
    """A face with its article: a 5, an X, the star."""
    return "the star" if face == STAR else f"an {face}" if face == "X" else f"a {face}"
