"""How a game's best play is handed over, so that working it out never holds anything up."""

from collections.abc import Callable, Generator

from kiosk.rules.dice import Due
from kiosk.rules.moves import Buy, Keep, Pass, Stand
from kiosk.rules.state import State

Choice = Keep | Stand | Buy | Pass | Due  # a `Due` is to throw just those dice, with no move before
Strategy = Callable[[State], Choice]  # answers each roll of one turn, at once
Planning = Generator[None, None, Strategy]  # each step takes a few milliseconds at most
