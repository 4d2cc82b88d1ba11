"""What the screens need to draw of a game."""

import math
from abc import ABC, abstractmethod
from typing import Generic, TypeVar

from kiosk.screens.canvas import Canvas
from kiosk.screens.drawing.box import Box
from kiosk.screens.drawing.theme import Colour
from kiosk.table.view import DieView, Play, Row

TurnView = TypeVar("TurnView")


class GameArt(ABC, Generic[TurnView]):
    """Each `turn` is `Play.turn`, as the game's module in `kiosk.table.games` made it."""

    turn_word = "turn"
    wanted: tuple[DieView, ...] = ()  # the faces to throw for, shown faintly until the first roll

    @abstractmethod
    def worth(self, turn: TurnView) -> Row | None:
        """The figure beside the dice, once there is one, and a word for it."""

    @abstractmethod
    def draw_scene(
        self, canvas: Canvas, play: Play, turn: TurnView, colour: Colour, sky: Box, box: Box
    ) -> None:
        """Draws in `box`, and the sea at the foot of `sky`. With `play.outcome`, `turn` is the next one."""

    @abstractmethod
    def draw_trophy(self, canvas: Canvas, colour: Colour, box: Box) -> None:
        """The picture under the winner's name."""

    @abstractmethod
    def draw_emblem(self, canvas: Canvas, box: Box) -> None:
        """The picture beside the game's lesson in the idle show."""

    def facts(self, turn: TurnView) -> list[Row]:
        """Figures to show beside the scene."""
        return []


def afloat(canvas: Canvas, place: Box, phase: float) -> Box:
    """A box that bobs with time, so that it cannot burn in."""
    return place.moved(4 * math.sin(canvas.now * 0.6 + phase), 4 * math.sin(canvas.now * 1.1 + phase))
