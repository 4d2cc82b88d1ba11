"""The rolls that the answers to a verdict lead to. Pure."""

from kiosk.rules.moves import Roll
from kiosk.table import faces
from kiosk.table.throws.fit import Fit
from kiosk.table.throws.verdict import Kind, Verdict


def offers(verdict: Verdict, fit: Fit) -> tuple[Roll, ...]:
    """Likeliest first. There are none while the table only waits for more dice."""
    if verdict.kind in (Kind.NOTHING, Kind.THROW, Kind.SHORT):
        return ()
    ways = [fit.tokens(way) for way in verdict.picks]
    if verdict.kind in (Kind.FACE, Kind.COCKED):
        ringed = verdict.ringed[0]
        for face in faces.ranked(ringed.read, fit.token(ringed).black, fit.state):
            called = fit.token(ringed)._replace(face=face)
            ways.append([called if die == ringed else fit.token(die) for die in verdict.dice])
    elif not ways and verdict.kind is not Kind.WRONG:
        ways = [fit.tokens(verdict.dice)]
    return tuple(dict.fromkeys(map(faces.roll_of, ways)))
