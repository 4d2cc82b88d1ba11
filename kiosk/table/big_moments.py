"""Which throws are worth seeing again. It is read from the moves, so an undo takes a big moment back."""

from typing import NamedTuple

from kiosk.table.games import TEXTS
from kiosk.table.ledger import Ledger
from kiosk.table.views import recap


class BigMoment(NamedTuple):
    """`key` is that of the throw's picture, by which its film is found."""

    key: str
    title: str
    player: str


def big_moment(ledger: Ledger) -> BigMoment | None:
    """The latest throw, if it was a big one that the camera saw. It lasts until the next roll or deal."""
    turn = recap.last_turn(ledger.sitting) if ledger.sitting else None
    if turn is None:
        return None
    last = turn.rolls[-1]
    title = TEXTS[last.before.game].big_throw(last.roll, last.before)
    if not title and ledger.state.winner == last.player:
        title = "The winning throw"
    picture = next((throw.picture for throw in ledger.throws if throw.roll is last.roll), None)
    return BigMoment(picture.key, title, last.player) if title and picture else None
