"""What only a move of Ship, Captain, and Crew can cause."""

from dataclasses import dataclass

from kiosk.rules.events import Event
from kiosk.rules.refusal import counted


@dataclass(frozen=True)
class Crewed(Event):
    player: str
    cargo: int

    def __str__(self) -> str:
        return f"Ship, captain and crew, with a cargo of {self.cargo}."


@dataclass(frozen=True)
class RollLimit(Event):
    player: str
    rolls: int

    def __str__(self) -> str:
        return f"Everyone after {self.player} has only {counted(self.rolls, 'roll')}."
