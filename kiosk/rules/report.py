"""A sitting as the commands print it."""

from collections.abc import Mapping

from kiosk.rules.refusal import counted
from kiosk.rules.settle import payments
from kiosk.rules.sitting import Sitting
from kiosk.rules.state import State


def answer(sitting: Sitting, error: str | None = None) -> dict[str, object]:
    """The JSON line for the move just played, or for one refused with `error`."""
    state = sitting.state
    return {
        "ok": error is None,
        "error": error,
        "player": state.player,
        "scores": state.scoreboard,
        "tabs": dict(state.tabs),
        "pot": state.pot,
        "out": list(state.out),
        "winner": state.winner,
        "move": str(sitting.move) if error is None and sitting.move else None,
        "game": state.game,
        "deal": state.deal,
        "held": state.held,
        "events": [] if error else [str(event) for event in sitting.events],
    }


def standing(state: State) -> str:
    """One line: the scores, the chips and what may be done now."""
    parts = [f"Scores: {_each(state.scoreboard)}."]
    if state.rules.stakes or any(state.tabs.values()):
        parts.append(f"Tabs: {_each(state.tabs)}.")
    if state.pot:
        parts.append(f"Pot: {state.pot}.")
    if state.over and (owing := payments(state.tabs)):
        parts.append(f"To settle up: {', '.join(f'{a} pays {b} {chips}' for a, b, chips in owing)}.")
    return " ".join([*parts, _choices(state)])


def _each(numbers: Mapping[str, int | None]) -> str:
    return ", ".join(f"{name} {'none' if number is None else number}" for name, number in numbers.items())


def _choices(state: State) -> str:
    if state.over:
        return "Type next to deal again."
    if offer := state.buy_offer:
        price = f" for {counted(offer.price, 'chip')}" if offer.price else ""
        return f"{state.player}: buy{price}, or pass."
    stand = f"stand on {state.stand_score}, or " if state.stand_score is not None else ""
    return f"{state.player}: {stand}roll {', or '.join(map(str, state.dues))}."
