"""The house rules, as data that menus, settings and commands can list and check."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

from kiosk.rules.refusal import Refused, listed, shown, suggestion

Game = Literal["ship", "airships"]
GAMES: tuple[Game, ...] = ("ship", "airships")
TITLES: dict[Game, str] = {"ship": "Ship, Captain, and Crew", "airships": "Airships"}

_SWITCH = ("on", "off")
_SWITCH_WORDS = {"on": True, "true": True, "yes": True, "off": False, "false": False, "no": False}


def find_game(word: str) -> Game:
    for game in GAMES:
        if game == word.lower():
            return game
    raise Refused(f"unknown game {shown(word)}: choose {listed(GAMES, 'or')}")


@dataclass(frozen=True)
class Rule:
    """One house rule. A menu offers `choices`; a number may be anything within `limits`."""

    name: str
    label: str
    help: str
    game: Game | None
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
        if self.choices == _SWITCH and word in _SWITCH_WORDS:
            return _SWITCH_WORDS[word]
        if word in self.choices:
            return word
        hint = suggestion(word, self.choices)
        raise Refused(f"{self.name} must be {self.allowed}, not {shown(given)}{hint}")


def _numbers(*values: int) -> tuple[str, ...]:
    return tuple(map(str, values))


# fmt: off
RULES = {rule.name: rule for rule in (
    Rule("ante", "Ante", "Chips that each player puts into the pot at each deal.",
         None, _numbers(1, 2, 5, 10, 20, 50), (0, 1_000_000)),
    Rule("stakes", "Play for chips", "Off is points only: no pot, no bets, and buys are free.",
         None, _SWITCH),
    Rule("side_bets", "Side bets", "Whether players may bet each other on an Airships trip.",
         None, _SWITCH),
    Rule("idle_minutes", "Idle minutes", "Minutes with no play after which a sitting ends.",
         None, _numbers(10, 15, 30, 60, 120), (1, 10_080)),
    Rule("cargo_reroll", "Cargo rethrow", "Whether both cargo dice are thrown again, or one may be kept.",
         "ship", ("both", "either")),
    Rule("roll_cap", "Roll limit", "Whose early stand limits the rolls of those who follow.",
         "ship", ("any", "first", "off")),
    Rule("dice", "Airships dice", "On standard dice 5 is V, 6 is X and the dark die's 1 is the star.",
         "airships", ("airships", "standard")),
    Rule("price_per_die", "Price of a die", "Chips for each die bought back after a bust.",
         "airships", _numbers(0, 1, 2, 5, 10), (0, 1_000_000)),
    Rule("buys_per_trip", "Buys in a trip", "How many busts a player may buy back in one trip.",
         "airships", _numbers(0, 1, 2, 3, 5, 10, 99), (0, 99)),
    Rule("opening_score", "Opening score", "Points to bank in the first trip to stay in; 0 drops nobody.",
         "airships", _numbers(0, 10, 20, 30, 50), (0, 5000)),
    Rule("target", "Target", "Banked points that win the game.",
         "airships", _numbers(300, 500, 1000), (1, 1_000_000)),
    Rule("finish_round", "Finish the round", "Whether the round is played out once the target is reached.",
         "airships", _SWITCH),
    Rule("max_stake", "Largest stake", "The most chips that either side may put on a side bet.",
         "airships", _numbers(5, 10, 20, 50, 100), (1, 1_000_000)),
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
