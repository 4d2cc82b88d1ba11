"""A state as JSON, so that a long sitting need not be replayed from its first move.

A checkpoint is only a short cut. One that is spoilt, or written for another shape of state, is passed over.
"""

import json
import zlib
from dataclasses import fields, is_dataclass
from typing import Any

from kiosk.rules import HouseRules, State
from kiosk.rules.dice import Due
from kiosk.rules.moves import Bet, Roll
from kiosk.rules.scoring import Call
from kiosk.rules.state import Phase, Turn
from kiosk.rules.tally import Tally

_PARTS = (State, Turn, Call, Due, Roll, Bet, HouseRules)
_MAKERS: dict[str, Any] = {maker.__name__: maker for maker in (*_PARTS, Tally, Phase)}
_FIELDS = [field.name for part in _PARTS for field in fields(part)]
_SHAPE = " ".join(_FIELDS)
# A state of log 1 lacks the last three fields, and their defaults are true of it.
_LOG_1_SHAPE = " ".join(name for name in _FIELDS if name not in ("time_called", "settled", "house_seat"))


def dump(state: State) -> str:
    body = json.dumps(_plain(state), separators=(",", ":"))
    return f"{_seal(_SHAPE, body)} {body}"


def load(text: object) -> State | None:
    seal, _, body = str(text).partition(" ")
    if seal not in (_seal(_SHAPE, body), _seal(_LOG_1_SHAPE, body)):
        return None
    state: State = _made(json.loads(body))
    return state


def _seal(shape: str, body: str) -> str:
    return f"{zlib.crc32((shape + body).encode()):08x}"


def _plain(value: object) -> object:
    if is_dataclass(value):
        return {type(value).__name__: [_plain(getattr(value, field.name)) for field in fields(value)]}
    if isinstance(value, Tally):
        return {"Tally": [list(value.items())]}
    if isinstance(value, Phase):
        return {"Phase": [value.value]}
    return list(map(_plain, value)) if isinstance(value, tuple) else value


def _made(value: Any) -> Any:
    if isinstance(value, dict):
        ((name, arguments),) = value.items()
        return _MAKERS[name](*map(_made, arguments))
    return tuple(map(_made, value)) if isinstance(value, list) else value
