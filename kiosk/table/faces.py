"""From dice as the camera reads them to dice as the game counts and the screen draws them."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from kiosk.rules.dice import FIVE, ORDINARY, STAR, Due, faces_of, game_face
from kiosk.rules.moves import Roll
from kiosk.rules.refusal import counted
from kiosk.rules.scoring import CREW, Call
from kiosk.rules.state import State
from kiosk.table.view import DieView
from vision.reading import DiceSet, Die


class Token(NamedTuple):
    """A die in the game's own terms. In Ship no die is black."""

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
    return "airships" if state.game == "airships" and state.rules.dice == "airships" else "standard"


def all_dice(state: State) -> Due:
    return FIVE[state.game]


def dice_make_the_call(state: State) -> bool:
    """Whether the rules find the call from the dice thrown next. They cannot know which cargo die stayed."""
    return state.game == "airships"


def call_words(call: Call, state: State) -> str:
    """A call in a few words, short enough for a button."""
    if state.game == "ship":
        return f"Keep the {call.face}" if call.face else "Throw both"
    points = counted(call.points, "point")
    return f"Star as {call.face} ({points})" if call.keeps.black else f"Rethrow the star ({points})"


def translate(face: str, black: bool, state: State) -> str | None:
    """What a face that was read stands for, or None if that die has no such face in this game."""
    if state.game == "airships" and dice_set(state) == "standard":
        return game_face(face, black) if face in ORDINARY else None
    return face if face in faces_of(state.game, black) else None


def ranked(die: Die, black: bool, state: State) -> tuple[str, ...]:
    """Every face that this die has, likeliest first."""
    guessed = (translate(guess.face, black, state) for guess in die.guesses)
    return tuple(dict.fromkeys([*filter(None, guessed), *faces_of(state.game, black)]))


def is_black(die: Die, state: State) -> bool:
    return state.game == "airships" and die.colour == "black"


def token(die: Die, state: State) -> Token:
    black = is_black(die, state)
    return Token(ranked(die, black, state)[0], black)


def tokens(roll: Roll) -> list[Token]:
    return [*map(Token, roll.white), *([Token(roll.black, True)] if roll.black else [])]


def roll_of(dice: Iterable[Token]) -> Roll:
    dice = list(dice)
    return Roll(tuple(d.face for d in dice if not d.black), next((d.face for d in dice if d.black), None))


def set_aside(state: State) -> list[Token]:
    return tokens(Roll(state.turn.aside, state.turn.black_aside))


def kept_with(call: Call | None, state: State) -> list[Token]:
    """All the dice that are not thrown if the player goes on with this call."""
    if call is None:
        return set_aside(state)
    if state.game == "ship":
        return [*map(Token, CREW[: state.turn.held]), *([Token(call.face)] if call.face else [])]
    return [] if call.all_five else set_aside(state) + tokens(call.keeps)


def among(some: Iterable[Token], others: Iterable[Token]) -> bool:
    return Counter(some) <= Counter(others)


def notation(dice: Iterable[Token]) -> str:
    return " ".join(map(str, dice))


def words(dice: Iterable[Token]) -> str:
    """Dice as a player would read them out, the black one last."""
    return " ".join(die.name for die in sorted(dice, key=lambda die: die.black))


def dice_words(count: int) -> str:
    return str(Due(count))


def due_words(due: Due) -> str:
    if due in FIVE.values():
        return "all five dice"
    if due.black:
        return f"{due.white} white and the black" if due.white else "the black die"
    return str(due)


def spoken(face: str) -> str:
    """A face with its article: a 5, an X, the star."""
    return "the star" if face == STAR else f"an {face}" if face == "X" else f"a {face}"
