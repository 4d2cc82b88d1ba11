"""The games on offer and the house rules, as data that menus, settings and commands can list and check."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Literal

from kiosk.rules.refusal import Refused, listed, shown, suggestion

if TYPE_CHECKING:
    from kiosk.rules.game import GameRules

Game = str  # a game's name
GAMES: dict[Game, GameRules] = {}

SWITCH = ("on", "off")
_SWITCH_WORDS = {"on": True, "true": True, "yes": True, "off": False, "false": False, "no": False}


def register(game: GameRules) -> None:
    """Adds a game to `GAMES`, and its house rules to `RULES`."""
    GAMES[game.name] = game
    RULES.update({rule.name: rule for rule in game.house_rules})


def find_game(word: str) -> Game:
    if word.lower() not in GAMES:
        raise Refused(f"unknown game {shown(word)}: choose {listed(GAMES, 'or')}")
    return word.lower()


@dataclass(frozen=True)
class Rule:
    """One house rule. A menu offers `choices`; a number may be anything within `limits`."""

    name: str
    label: str
    help: str
    game: Game | None  # None if it holds in every game
    choices: tuple[str, ...]
    limits: tuple[int, int] | None = None

    @property
    def allowed(self) -> str:
        return f"{self.limits[0]} to {self.limits[1]}" if self.limits else listed(self.choices, "or")

    def value(self, given: object) -> int | bool | str:
        word = str(given).strip().lower()
        if self.limits:
            if re.fullmatch(r"[0-9]{1,9}", word) and self.limits[0] <= int(word) <= self.limits[1]:
                return int(word)
            raise Refused(f"{self.name} must be a whole number from {self.allowed}, not {shown(given)}")
        if self.choices == SWITCH and word in _SWITCH_WORDS:
            return _SWITCH_WORDS[word]
        if word in self.choices:
            return word
        hint = suggestion(word, self.choices)
        raise Refused(f"{self.name} must be {self.allowed}, not {shown(given)}{hint}")


def numbers(*values: int) -> tuple[str, ...]:
    return tuple(map(str, values))


# fmt: off
RULES = {rule.name: rule for rule in (
    Rule("ante", "Ante", "Chips that each player puts into the pot at each deal.",
         None, numbers(1, 2, 5, 10, 20, 50), (0, 1_000_000)),
    Rule("stakes", "Play for chips", "Off is points only: no pot, no bets, and buys are free.",
         None, SWITCH),
    Rule("idle_minutes", "Idle minutes", "Minutes with no play after which a sitting ends.",
         None, numbers(10, 15, 30, 60, 120), (1, 10_080)),
)}
# fmt: on


def find_rule(name: str) -> Rule:
    rule = RULES.get(name.strip().lower().replace("-", "_"))
    if rule is None:
        hint = suggestion(name, RULES) or f": choose from {', '.join(RULES)}"
        raise Refused(f"unknown house rule {shown(name)}{hint}")
    return rule


def split_setting(setting: str) -> tuple[str, str]:
    name, equals, value = setting.partition("=")
    if not equals:
        raise Refused(f"a house rule is written NAME=VALUE, not {shown(setting)}")
    return find_rule(name).name, value.strip().lower()


@dataclass(frozen=True)
class HouseRules:
    """The rules in force. Each is described in `RULES`; a value outside it is refused."""

    ante: int = 5
    stakes: bool = True
    side_bets: bool = True
    idle_minutes: int = 30
    cargo_reroll: Literal["both", "either"] = "both"
    roll_cap: Literal["any", "first", "off"] = "any"
    dice: Literal["airships", "standard"] = "airships"
    price_per_die: int = 1
    buys_per_trip: int = 3
    opening_score: int = 30
    target: int = 1000
    finish_round: bool = False
    max_stake: int = 50

    def __post_init__(self) -> None:
        # Text is turned into the value it means, so that stakes="off" is never taken as true.
        for name, rule in RULES.items():
            object.__setattr__(self, name, rule.value(getattr(self, name)))

    @classmethod
    def parse(cls, settings: Iterable[str], base: HouseRules | None = None) -> HouseRules:
        """`base`, or the defaults, changed by settings such as "ante=2"."""
        return (base or cls()).changed(dict(map(split_setting, settings)))

    def changed(self, values: Mapping[str, Any]) -> HouseRules:
        return replace(self, **{find_rule(name).name: value for name, value in values.items()})

    @property
    def betting(self) -> bool:
        return self.stakes and self.side_bets

    def text(self, name: str) -> str:
        value = getattr(self, name)
        return ("on" if value else "off") if isinstance(value, bool) else str(value)

    def as_text(self) -> dict[str, str]:
        return {name: self.text(name) for name in RULES}

    def changes_from(self, other: HouseRules) -> tuple[tuple[str, str], ...]:
        return tuple((name, text) for name, text in self.as_text().items() if text != other.text(name))
