"""Knockouts as the log keeps them: a memo for each step. docs/formats.md gives the format.

A memo's names are kept apart from its data, so that the store can rename or erase a player in it.
"""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from kiosk.knockout.bracket import Knockout
from kiosk.knockout.stepping import admit, after, entrant_called, opened
from kiosk.knockout.steps import (
    BeginHeat,
    Close,
    Draw,
    Enter,
    HeatScore,
    KnockoutStep,
    Scratch,
    Terms,
    UndoResult,
    Vacate,
)
from kiosk.league import Champion, Memo
from kiosk.rules import Refused
from kiosk.rules.names import clean_name

TOPIC = "knockout"
VERSION = 1

_KINDS: dict[str, Any] = {
    "open": Terms, "enter": Enter, "scratch": Scratch, "draw": Draw, "begin": BeginHeat,
    "score": HeatScore, "vacate": Vacate, "undo": UndoResult, "close": Close,
}  # fmt: skip
_WORDS = {kind: word for word, kind in _KINDS.items()}


def to_memo(step: Terms | KnockoutStep, result: Knockout) -> tuple[list[str], dict[str, Any]]:
    """The names and the data of a step that led to `result`.

    An entry says which entrant it is, since two may come to share a name. While there is a champion each
    step names them last, so that the league can list champions without replaying every knockout.
    """
    names, fields = [], asdict(step)
    if isinstance(step, Enter):
        names, fields = [step.name], {"entrant": entrant_called(result, clean_name(step.name))}
    data = {"version": VERSION, "step": _WORDS[type(step)], "with": fields}
    if result.champion is None:
        return names, data
    field = len({entrant for heat in result.first_round for entrant in heat})
    return [*names, result.names[result.champion]], data | {"won": [result.terms.game, field]}


def count(memos: Sequence[Memo]) -> int:
    """How many knockouts have been opened."""
    return sum(memo.data.get("step") == _WORDS[Terms] for memo in memos)


def latest_knockout(memos: Sequence[Memo]) -> Knockout | None:
    """The last to be opened, unless it is closed. Raises `Refused` if its steps cannot be followed."""
    openings = [at for at, memo in enumerate(memos) if memo.data.get("step") == _WORDS[Terms]]
    if not openings or memos[-1].data.get("step") == _WORDS[Close]:
        return None
    first, *rest = memos[openings[-1] :]
    try:
        knockout = opened(Terms(**_fields(first)))
        for memo in rest:
            knockout = _replayed(knockout, memo)
    except (KeyError, IndexError, TypeError, AttributeError) as error:
        raise Refused("one of its steps cannot be read") from error
    return knockout


def champions(memos: Sequence[Memo]) -> tuple[Champion, ...]:
    """The latest first, each dated by the step that decided it."""
    found: list[Champion | None] = [None]
    for memo in memos:
        match memo.data:
            case {"step": "open"}:
                found.append(None)
            case {"won": [str(game), int(field)]} if memo.players:
                evening = found[-1].evening if found[-1] else memo.evening
                found[-1] = Champion(memo.players[-1], game, field, evening)
            case _:
                found[-1] = None
    return tuple(filter(None, reversed(found)))


def _fields(memo: Memo) -> dict[str, Any]:
    if memo.data["version"] > VERSION:
        raise Refused(f"it is from a newer dice-kiosk (format {memo.data['version']}, not {VERSION})")
    return {name: _frozen(value) for name, value in memo.data["with"].items()}


def _frozen(value: object) -> object:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def _replayed(knockout: Knockout, memo: Memo) -> Knockout:
    kind, fields = _KINDS[memo.data["step"]], _fields(memo)
    if kind is not Enter:
        return after(knockout, kind(**fields))
    entrant = fields["entrant"]
    return admit(knockout, memo.players[0], entrant if entrant < len(knockout.names) else None)
