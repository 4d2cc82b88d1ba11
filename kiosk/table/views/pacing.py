"""How long what has just happened keeps the table's screen: a finished turn, and a big moment's replay."""

from dataclasses import replace

from kiosk.rules import State
from kiosk.table.big_moments import big_moment
from kiosk.table.ledger import Ledger
from kiosk.table.view import ActionReplay, Picture, Play, Span
from kiosk.table.views import recap

HANDOVER_SECONDS = 3.0
REPLAY_AFTER, REPLAY_SECONDS = 1.2, 6.0  # the score is seen first


class Pacing:
    """Each is timed from when it was first shown, and happens once."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._ended: State | None = None  # just before the end of the last turn
        self._handover = 0.0
        self._replayed = ""  # the key of the last throw that has had its replay
        self._replay: ActionReplay | None = None

    def timed(self, play: Play, now: float, *, stirring: bool) -> Play:
        """The view with its times. In a deal, a tray that is `stirring` ends a replay."""
        ending, moment = recap.turn_ending(self._ledger.current), big_moment(self._ledger)
        if ending and ending.before is not self._ended:
            self._ended, self._handover = ending.before, now + HANDOVER_SECONDS
        if moment and moment.key != self._replayed:
            picture, start = Picture(moment.key, film=f"Replay: {moment.title}"), now + REPLAY_AFTER
            self._replayed, self._replay = (
                moment.key,
                ActionReplay(picture, Span(start, start + REPLAY_SECONDS)),
            )
        if not moment or (stirring and self._ledger.in_play):
            self._replay = None
        return replace(play, handover=self._handover, replay=None if play.calls else self._replay)
