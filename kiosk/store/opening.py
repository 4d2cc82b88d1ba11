"""How a sitting began, as the log and exports hold it."""

from __future__ import annotations

import json
from dataclasses import dataclass

from kiosk.rules import HouseRules, Refused, Sitting, State
from kiosk.rules.house import Game


@dataclass(frozen=True)
class Opening:
    """How a sitting began. With its moves, this is all that there is to it."""

    game: Game
    players: tuple[str, ...]
    rules: HouseRules
    house_seat: str | None = None

    @classmethod
    def of(cls, state: State) -> Opening:
        return cls(state.game, state.seats, state.rules, state.house_seat)

    @classmethod
    def from_json(cls, text: str) -> Opening:
        try:
            parts = json.loads(text)
            rules = HouseRules(**parts["rules"])
            return cls.of(
                Sitting.start(parts["game"], parts["players"], rules, parts.get("house_seat")).state
            )
        except (json.JSONDecodeError, RecursionError, TypeError, KeyError, AttributeError) as error:
            raise Refused("the game, players and house rules cannot be read") from error

    def to_json(self) -> str:
        parts = {"game": self.game, "players": self.players, "rules": self.rules.as_text()}
        house = {"house_seat": self.house_seat} if self.house_seat else {}
        return json.dumps({**parts, **house}, ensure_ascii=False)

    def same_as(self, other: Opening) -> bool:
        """Whether the two differ in nothing but the letter case of names."""
        return self.to_json().casefold() == other.to_json().casefold()

    def began(self, stored: str) -> bool:
        """Whether it is the same as an opening in JSON, which may be spoilt."""
        try:
            return self.same_as(self.from_json(stored))
        except Refused:
            return False

    def start(self) -> Sitting:
        return Sitting.start(self.game, self.players, self.rules, self.house_seat)
