"""What the operator has set, and what the players chose for their own game."""

from dataclasses import dataclass, field, replace
from itertools import chain, count
from typing import Self

from kiosk.rules import State
from kiosk.rules.games import GAMES
from kiosk.rules.house import RULES, Game, HouseRules
from kiosk.rules.names import find_name

HOUSE = "House"


@dataclass(frozen=True)
class Options:
    rules: HouseRules = field(default_factory=HouseRules)
    throws: str = "tumbled"  # or "any", where a cup is the custom of the house
    hints: bool = True
    max_ante: int = 20  # the most that players may choose to ante; 0 leaves them no choice
    pub_name: str = ""  # these two are for the idle show
    notice: str = ""

    @property
    def antes(self) -> list[int]:
        """Those that players may choose from, rising."""
        usual = (int(choice) for choice in RULES["ante"].choices)
        return sorted({self.rules.ante, *(ante for ante in usual if ante <= self.max_ante)})


@dataclass(frozen=True)
class Lineup:
    """Who plays what. Whatever is None is left to the house rules. `names` never include the house."""

    names: tuple[str, ...] = ()
    game: Game = field(default_factory=lambda: next(iter(GAMES)))
    target: int | None = None
    cup: bool | None = None
    ante: int | None = None
    house: bool = False  # whether the house opponent plays too

    @classmethod
    def of(cls, state: State, options: Options, cup: bool | None = None) -> Self:
        """The line-up that this deal was made from."""
        rules, usual = state.rules, options.rules
        target = None if rules.target == usual.target else rules.target
        ante = None if rules.ante == usual.ante else rules.ante
        return cls((), state.game, target, cup, ante).seated_as(state)

    def seated_as(self, state: State) -> Self:
        names = tuple(name for name in state.seats if name != state.house_seat)
        return replace(self, names=names, house=state.house_seat is not None)

    @property
    def house_seat(self) -> str | None:
        """A name for the house that no player has."""
        names = chain([HOUSE], (f"{HOUSE} {number}" for number in count(2)))
        return next(name for name in names if not find_name(name, self.names)) if self.house else None

    @property
    def seats(self) -> tuple[str, ...]:
        return (*self.names, self.house_seat) if self.house_seat else self.names

    def rules(self, options: Options) -> HouseRules:
        usual = options.rules
        ante = self.ante if self.ante is not None and self.ante in options.antes else usual.ante
        return usual.changed(
            {"ante": ante, "target": self.target or usual.target, "stakes": usual.stakes and not self.house}
        )

    def uses_cup(self, options: Options) -> bool:
        return options.throws == "any" if self.cup is None else self.cup

    def under(self, old: Options, new: Options) -> Self:
        """Without the choices whose house rule the operator has just changed."""
        return replace(
            self,
            target=self.target if new.rules.target == old.rules.target else None,
            ante=self.ante if new.rules.ante == old.rules.ante else None,
            cup=self.cup if new.throws == old.throws else None,
        )
