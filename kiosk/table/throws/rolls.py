"""The rolls that some dice may show, with their chances. Pure."""

from collections.abc import Iterator, Sequence
from math import prod
from typing import NamedTuple

from kiosk.rules.dice import Due
from kiosk.rules.state import State
from kiosk.table import faces
from kiosk.table.faces import Token
from vision.reading import Die, Doubt

MOST_ROLLS = 8  # for one colouring of one set of dice
OTHER_COLOUR = 1e-4  # the chance that a colour which the reader is sure of is wrong
OTHER_FACE = 0.02  # the least chance of each face of a die that it is not sure of


class Shown(NamedTuple):
    """A face for each die. `miscoloured` if that goes against a colour which the reader was sure of."""

    tokens: tuple[Token, ...]
    chance: float
    miscoloured: bool


def rolls_shown(dice: Sequence[Die], due: Due, state: State) -> Iterator[Shown]:
    """As all or part of the dice `due`. A part has only its likeliest faces, with the chance of them all."""
    blacks: list[int | None] = [*range(len(dice))] if due.black else []
    if len(dice) <= due.white:
        blacks.append(None)
    for black in blacks:
        colours = [_colour_chance(die, at == black, state) for at, die in enumerate(dice)]
        rolls: list[tuple[tuple[Token, ...], float]] = [((), prod(colours))]
        for at, die in enumerate(dice):
            chances = _face_chances(die, at == black, state)
            chances = chances if len(dice) == due.count else [(chances[0][0], 1.0)]
            longer = [
                ((*tokens, token), so_far * chance) for tokens, so_far in rolls for token, chance in chances
            ]
            rolls = sorted(longer, key=lambda roll: -roll[1])[:MOST_ROLLS]
        yield from (Shown(*roll, OTHER_COLOUR in colours) for roll in rolls)


def _colour_chance(die: Die, black: bool, state: State) -> float:
    if not state.dice.black:
        return 1.0
    if die.doubt or faces.translate(die.face, die.colour == "black", state) is None:
        return min(max(die.darkness if black else 1 - die.darkness, OTHER_FACE / 4), 1.0)
    return 1.0 if black == (die.colour == "black") else OTHER_COLOUR


def _face_chances(die: Die, black: bool, state: State) -> list[tuple[Token, float]]:
    """Likeliest first. The reader's own threshold has decided which faces are sure."""
    if die.doubt in (None, Doubt.COLOUR) and (face := faces.translate(die.face, black, state)):
        return [(Token(face, black), 1.0)]
    read = {faces.translate(face, black, state): chance for face, chance in die.guesses}
    chances = {face: read.get(face, 0.0) + OTHER_FACE for face in faces.ranked(die, black, state)}
    return [(Token(face, black), chance / sum(chances.values())) for face, chance in chances.items()]
