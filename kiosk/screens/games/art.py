"""What the screens need to draw of a game."""

import math
from abc import ABC, abstractmethod
from typing import Generic, TypeVar

from kiosk.screens.canvas import Canvas
from kiosk.screens.drawing.box import Box
from kiosk.screens.drawing.theme import Colour
from kiosk.table.view import Play, Row

TurnView = TypeVar("TurnView")


class GameArt(ABC, Generic[TurnView]):
    """Each `turn` is `Play.turn`, as the game's module in `kiosk.table.games` made it."""

    turn_word = "turn"

    @abstractmethod
    def worth(self, turn: TurnView) -> tuple[str, int | None]:
        """The title and the figure beside the dice."""

    @abstractmethod
    def draw_scene(
        self, canvas: Canvas, play: Play, turn: TurnView, colour: Colour, sky: Box, box: Box
    ) -> Box:
        """Draws in `box`, which is within `sky`. Gives the left part, which no plaque may cover."""

    @abstractmethod
    def draw_trophy(self, canvas: Canvas, colour: Colour, box: Box) -> None:
        """The picture beside the winner's name."""

    @abstractmethod
    def draw_emblem(self, canvas: Canvas, box: Box) -> None:
        """The picture beside the game's lesson in the idle show."""

    @abstractmethod
    def draw_terms(self, canvas: Canvas, turn: TurnView, box: Box) -> None:
        """The small corner beside the player's name."""

    def facts(self, turn: TurnView) -> list[Row]:
        """Figures to show beside the scene."""
        return []


def afloat(canvas: Canvas, place: Box, phase: float) -> Box:
    """A box that bobs with time, so that it cannot burn in."""
    return place.moved(4 * math.sin(canvas.now * 0.6 + phase), 4 * math.sin(canvas.now * 1.1 + phase))
