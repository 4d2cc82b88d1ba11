"""What only a move of Airships can cause."""

from dataclasses import dataclass

from kiosk.rules.events import Event


@dataclass(frozen=True)
class AllFive(Event):
    player: str
    total: int

    def __str__(self) -> str:
        return f"All five have scored: {self.player} throws them again with {self.total} at risk."
