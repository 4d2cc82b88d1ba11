"""The throws that a state allows, for whatever has to decide what some dice in the tray mean."""

from kiosk.rules.moving import apply
from kiosk.rules.state import State
from kiosk.rules.turn import LegalThrow, Meaning


def legal_throws(state: State) -> tuple[LegalThrow, ...]:
    """The player's own come first, the best call leading. The next player's, if any, is last.

    There are none between deals. Real dice are never taken for the house opponent's as the next player.
    """
    if state.over:
        return ()
    return tuple(throw for throw in state.throws() if not _falls_to_the_house(state, throw))


def _falls_to_the_house(state: State, throw: LegalThrow) -> bool:
    if throw.meaning is not Meaning.NEXT_PLAYER or not state.house_seat:
        return False
    (forgotten,) = throw.moves
    return apply(state, forgotten, []).house_to_play
