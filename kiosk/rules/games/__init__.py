"""The games on offer. The first is the default.

Each has a folder: `rules` holds its `State`, `strategy` its best play, and `figures` what `odds` prints.
"""

from importlib import import_module
from types import ModuleType
from typing import Literal

from kiosk.rules.dice import ORDINARY
from kiosk.rules.games.airships.rules import Airships
from kiosk.rules.games.ship.rules import Ship
from kiosk.rules.games.threes.rules import Threes
from kiosk.rules.house import RULES, Game
from kiosk.rules.refusal import Refused, listed, shown
from kiosk.rules.state import State

_IN_ORDER: tuple[type[State], ...] = (Ship, Airships, Threes)
GAMES: dict[Game, type[State]] = {kind.game: kind for kind in _IN_ORDER}
GAME_CHOICES = listed(GAMES, "or")
RULES.update({rule.name: rule for kind in _IN_ORDER for rule in kind.house_rules})


def find_game(word: str) -> Game:
    if word.lower() not in GAMES:
        raise Refused(f"unknown game {shown(word)}: choose {GAME_CHOICES}")
    return word.lower()


def module_of(game: Game, name: Literal["strategy", "figures"]) -> ModuleType:
    """Imported only when asked for: these load numpy, which most commands can do without."""
    return import_module(f"{__name__}.{game}.{name}")


def faces_of(game: str, black: bool = False) -> tuple[str, ...]:
    """The faces of a game's white dice or its black one, in the order of the ordinary faces."""
    return GAMES[game].black_faces if black else GAMES[game].white_faces


def game_face(game: str, face: str, black: bool) -> str:
    """What an ordinary die's face stands for in a game."""
    return faces_of(game, black)[ORDINARY.index(face)]


def ordinary_face(game: str, face: str) -> str:
    """The face of an ordinary die that stands for this face of a game's."""
    return ORDINARY[faces_of(game, face not in faces_of(game)).index(face)]
