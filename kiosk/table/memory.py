"""What the table remembers across a restart, beside the log: who plays again, and names not yet dealt."""

from dataclasses import asdict
from typing import Any, NamedTuple, Self

from kiosk.rules.games import find_game
from kiosk.rules.house import RULES
from kiosk.rules.names import clean_name
from kiosk.table.options import Lineup

VERSION = 1


class RememberedLineup(NamedTuple):
    lineup: Lineup = Lineup()
    entered: tuple[str, ...] = ()

    def to_json(self) -> dict[str, Any]:
        lineup = {**asdict(self.lineup), "names": list(self.lineup.names)}
        return {"version": VERSION, **lineup, "entered": list(self.entered)}

    @classmethod
    def from_json(cls, stored: Any) -> Self:
        """Anything that cannot be read, None included, gives an empty memory."""
        try:
            if stored["version"] != VERSION:
                return cls()
            target, ante = (
                None if stored[name] is None else int(RULES[name].value(stored[name]))
                for name in ("target", "ante")
            )
            names, entered = (tuple(map(clean_name, stored[name])) for name in ("names", "entered"))
            lineup = Lineup(
                names, find_game(stored["game"]), target, stored["cup"], ante, bool(stored["house"])
            )
        except (AttributeError, KeyError, TypeError, ValueError):
            return cls()
        return cls(lineup, entered)
