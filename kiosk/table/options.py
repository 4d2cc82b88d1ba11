"""What the operator has set, and what the players chose for their own game."""

from dataclasses import dataclass, field, replace

from kiosk.rules.house import GAMES, Game, HouseRules


@dataclass(frozen=True)
class Options:
    rules: HouseRules = field(default_factory=HouseRules)
    throws: str = "tumbled"  # or "any", where a cup is the custom of the house
    hints: bool = True
    max_ante: int = 20  # the most that players may choose to ante; 0 leaves them no choice
    pub_name: str = ""  # these two are for the idle show
    notice: str = ""


@dataclass
class Lineup:
    """The game that is dealt next. Whatever is None is left to the house."""

    names: tuple[str, ...] = ()
    game: Game = field(default_factory=lambda: next(iter(GAMES)))
    target: int | None = None
    cup: bool | None = None

    def rules(self, options: Options) -> HouseRules:
        return replace(options.rules, target=self.target) if self.target else options.rules

    def uses_cup(self, options: Options) -> bool:
        return options.throws == "any" if self.cup is None else self.cup
