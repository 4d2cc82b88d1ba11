"""The house rules, as data that menus, settings and commands can list and check."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from kiosk.rules.refusal import Refused, listed, shown, suggestion

Game = str  # a game's name

SWITCH = ("on", "off")
_SWITCH_WORDS = {"on": True, "true": True, "yes": True, "off": False, "false": False, "no": False}


@dataclass(frozen=True)
class Rule:
    """One house rule. A menu offers `choices`; a number may be anything within `limits`."""

    name: str
    label: str
    help: str
    game: Game | None  # None if it holds in every game
    choices: tuple[str, ...]
    limits: tuple[int, int] | None = None
    default: int | bool | str = field(default="", kw_only=True)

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


# Those of every game. `kiosk.rules.games` adds each game's own.
# fmt: off
RULES = {rule.name: rule for rule in (
    Rule("ante", "Ante", "Chips that each player puts into the pot at each deal.",
         None, numbers(1, 2, 5, 10, 20, 50), (0, 1_000_000), default=5),
    Rule("stakes", "Play for chips", "Off is points only: no pot, no bets, and buys are free.",
         None, SWITCH, default=True),
    Rule("idle_minutes", "Idle minutes", "Minutes with no play before the idle show runs.",
         None, numbers(10, 15, 30, 60, 120), (1, 10_080), default=30),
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


class HouseRules:
    """The rules in force, which cannot be changed: an attribute for each of `RULES`.

    Any that is not given has its default. A name or a value outside `RULES` is refused.
    """

    ante: int
    stakes: bool
    idle_minutes: int

    def __init__(self, **values: object) -> None:
        given = {find_rule(name).name: value for name, value in values.items()}
        # Text is turned into the value it means, so that stakes="off" is never taken as true.
        vars(self).update({name: rule.value(given.get(name, rule.default)) for name, rule in RULES.items()})

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"there is no house rule called {name}")

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("house rules cannot be changed in place: use `changed`")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, HouseRules) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def __repr__(self) -> str:
        return f"HouseRules({', '.join(f'{name}={value!r}' for name, value in vars(self).items())})"

    @classmethod
    def parse(cls, settings: Iterable[str], base: HouseRules | None = None) -> HouseRules:
        """`base`, or the defaults, changed by settings such as "ante=2"."""
        return (base or cls()).changed(dict(map(split_setting, settings)))

    def changed(self, values: Mapping[str, Any]) -> HouseRules:
        return HouseRules(**vars(self) | {find_rule(name).name: value for name, value in values.items()})

    @property
    def betting(self) -> bool:
        return self.stakes and bool(self.side_bets)

    def text(self, name: str) -> str:
        value = getattr(self, name)
        return ("on" if value else "off") if isinstance(value, bool) else str(value)

    def as_text(self) -> dict[str, str]:
        return {name: self.text(name) for name in RULES}

    def changes_from(self, other: HouseRules) -> tuple[tuple[str, str], ...]:
        return tuple((name, text) for name, text in self.as_text().items() if text != other.text(name))
