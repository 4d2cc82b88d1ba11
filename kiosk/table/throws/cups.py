"""At a table that uses a cup, dice that come out from under something count as thrown. Pure."""

from collections import Counter
from dataclasses import replace

from kiosk.rules.state import State
from kiosk.rules.throws import legal_throws
from kiosk.table import faces
from kiosk.table.throws.snapshots import Snapshot
from vision.reading import Arrival, Die


def from_cup(snapshot: Snapshot, state: State) -> Snapshot:
    """The snapshot with its placed dice as thrown ones, unless they look like kept dice put back."""
    placed = [die for die in snapshot.new if die.arrival is Arrival.PLACED]
    shown = Counter(faces.token(die, state) for die in placed)
    others = Counter(faces.token(die, state) for die in snapshot.dice if die not in placed)
    throws = [throw for throw in legal_throws(state) if throw.plain]
    if fitting := [throw for throw in throws if throw.due.count == len(placed)]:
        put_back = shown == Counter(faces.tokens(fitting[0].kept)) - others
    else:
        put_back = shown <= Counter(
            faces.set_aside(state) + faces.tokens(state.turn.roll or state.turn.aside)
        )
    if put_back:
        return snapshot
    return replace(snapshot, dice=tuple(_thrown(die) if die in placed else die for die in snapshot.dice))


def _thrown(die: Die) -> Die:
    assert die.origin
    origin = die.origin._replace(thrown=die.origin.thrown + die.origin.unthrown, unthrown=0.0)
    return replace(die, arrival=Arrival.TUMBLED, origin=origin)
