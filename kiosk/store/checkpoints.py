"""A state as JSON, so that a long sitting need not be replayed from its first move.

A checkpoint is only a short cut. One that is spoilt, or written for another shape of state, is passed over.
Each is sealed with a CRC of its body and of the names of the fields, which is also its version.
"""

import json
import zlib
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from typing import Any

from kiosk.rules import HouseRules, State
from kiosk.rules.dice import Due
from kiosk.rules.games import GAMES
from kiosk.rules.moves import Bet, Roll
from kiosk.rules.tally import Tally
from kiosk.rules.turn import Call, Phase

Makers = dict[str, Callable[..., Any]]

_COMMON = (Call, Due, Roll, Bet)
_MAKERS: Makers = {
    **{part.__name__: part for part in (*_COMMON, Tally, Phase)},
    "HouseRules": lambda values: HouseRules(**dict(values)),
}


def dump(state: State) -> str:
    body = json.dumps(_plain(state), separators=(",", ":"))
    return f"{_seal(_shape(type(state)), body)} {body}"


def load(text: object) -> State | None:
    seal, _, body = str(text).partition(" ")
    for shape, makers in _FORMATS:
        if seal == _seal(shape, body):
            state: State = _made(json.loads(body), makers)
            return state
    return None


def _shape(game: type[State]) -> str:
    return " ".join(field.name for part in (game, game.turn_type, *_COMMON) for field in fields(part))


def _seal(shape: str, body: str) -> str:
    return f"{zlib.crc32((shape + body).encode()):08x}"


def _plain(value: object) -> object:
    if is_dataclass(value):
        return {type(value).__name__: [_plain(getattr(value, field.name)) for field in fields(value)]}
    if isinstance(value, HouseRules):
        return {"HouseRules": [list(vars(value).items())]}
    if isinstance(value, Tally):
        return {"Tally": [list(value.items())]}
    if isinstance(value, Phase):
        return {"Phase": [value.value]}
    return list(map(_plain, value)) if isinstance(value, tuple) else value


def _made(value: Any, makers: Makers) -> Any:
    if isinstance(value, dict):
        ((name, arguments),) = value.items()
        return makers[name](*(_made(argument, makers) for argument in arguments))
    return tuple(_made(each, makers) for each in value) if isinstance(value, list) else value


def _with_its_fields(kind: Any, values: dict[str, Any]) -> Any:
    return kind(**{field.name: values[field.name] for field in fields(kind) if field.name in values})


def _in_field_order(kind: Any) -> Callable[..., Any]:
    return lambda *values: kind(
        **{field.name: value for field, value in zip(fields(kind), values, strict=True)}
    )


# Logs 1 and 2 had one class of state and one of turn, each with the fields of both their games.

_OLD_STATE = (
    "game rules seats tabs turn deal first_seat first order player winner scores out round played "
    "roll_limit paid anted carried bets"
)
_ADDED_IN_LOG_2 = "time_called settled house_seat"
_OLD_TURN = "due phase rolls roll aside calls kept called held cargo black_aside total buys"
_OLD_PARTS = "face points keeps due white black white black backer layer player amount stake lay"
_OLD_RULES = (
    "ante stakes side_bets idle_minutes cargo_reroll roll_cap dice price_per_die buys_per_trip "
    "opening_score target finish_round max_stake"
)


def _named(names: str, values: tuple[Any, ...]) -> dict[str, Any]:
    return dict(zip(names.split(), values, strict=False))


def _old_state(*values: Any) -> Any:
    state = _named(f"{_OLD_STATE} {_ADDED_IN_LOG_2}", values)
    game, turn = GAMES[state["game"]], state["turn"]
    turn["aside"] = Roll(turn["aside"], turn["black_aside"])
    return _with_its_fields(game, state | {"turn": _with_its_fields(game.turn_type, turn)})


_OLD_MAKERS: Makers = _MAKERS | {
    "State": _old_state,
    "Turn": lambda *values: _named(_OLD_TURN, values),
    "HouseRules": lambda *values: HouseRules(**_named(_OLD_RULES, values)),
}
_GAME_MAKERS = {
    kind.__name__: _in_field_order(kind) for game in GAMES.values() for kind in (game, game.turn_type)
}
_FORMATS = [
    *((_shape(game), _MAKERS | _GAME_MAKERS) for game in GAMES.values()),
    (f"{_OLD_STATE} {_ADDED_IN_LOG_2} {_OLD_TURN} {_OLD_PARTS} {_OLD_RULES}", _OLD_MAKERS),
    (f"{_OLD_STATE} {_OLD_TURN} {_OLD_PARTS} {_OLD_RULES}", _OLD_MAKERS),
]
