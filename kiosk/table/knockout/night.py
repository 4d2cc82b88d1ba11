"""The knockout that is on. Nothing changes here until its log has stored it.

A heat's sitting and the knockout are stored apart, and a power cut can fall between the two. So the
sitting is the truth about its deals, and `follow` brings the knockout up to it, however often it is called.
"""

from random import Random
from typing import Protocol

from kiosk.knockout import stepping
from kiosk.knockout.bracket import Knockout
from kiosk.knockout.steps import Draw, HeatScore, KnockoutStep, Terms, Vacate
from kiosk.rules import Join, Leave, Move, Next, Refused, Rename, Sitting
from kiosk.table.ledger import Ledger
from kiosk.table.speech.announce import Announcer
from kiosk.table.view import Cue


class KnockoutLog(Protocol):
    def read(self) -> tuple[int, Knockout | None] | None:
        """How many have been opened, and the one that is on. None while the log cannot be read."""

    def append(self, step: Terms | KnockoutStep, result: Knockout) -> None:
        """Stores the step, or raises and stores nothing."""


class KnockoutNight:
    """`knockout` is None unless one is on. `number` counts those that have been opened, this one included."""

    def __init__(self, log: KnockoutLog | None, ledger: Ledger, announcer: Announcer, random: Random) -> None:
        self.knockout: Knockout | None = None
        self.number = 0
        self._log, self._ledger, self._announcer, self._random = log, ledger, announcer, random
        self._loaded = log is None
        self._followed: Sitting | None = None
        self.load()

    @property
    def heat_is_on(self) -> bool:
        """Whether the open sitting is that of the latest heat, which may have been decided."""
        knockout, sitting = self.knockout, self._ledger.sitting
        if not (knockout and knockout.at_table and sitting):
            return False
        names = [name.casefold() for name in knockout.named(seated(knockout))]
        return not sitting.state.rules.stakes and names == [name.casefold() for name in sitting.state.tabs]

    @property
    def has_the_table(self) -> bool:
        """False while there is no knockout, or a game outside it is open."""
        return self.knockout is not None and (self._ledger.sitting is None or self.heat_is_on)

    def load(self) -> bool:
        """Reads the log unless that has been done, and says whether it did so now."""
        if self._loaded or self._log is None or (stored := self._log.read()) is None:
            return False
        (self.number, self.knockout), self._loaded = stored, True
        return True

    def open(self, terms: Terms) -> None:
        """Raises `Refused`, as `take` does."""
        if self.knockout:
            raise Refused("a knockout is already on")
        if not self._loaded:
            raise Refused("the log cannot be read: see to the disk first")
        self._store(terms, stepping.opened(terms))
        self.number += 1

    def take(self, step: KnockoutStep) -> None:
        """Raises `Refused` if the step is not allowed, or cannot be stored."""
        if not self.heat_is_on:
            self.vacate()
        if self.knockout is None:
            raise Refused("no knockout is on")
        self._store(step, stepping.after(self.knockout, step))

    def why_not(self, step: KnockoutStep) -> str | None:
        if self.knockout is None:
            return "no knockout is on"
        return stepping.why_not(
            self.knockout if self.heat_is_on else stepping.after(self.knockout, Vacate()), step
        )

    def draw(self) -> None:
        entrants = self.knockout.still_in if self.knockout else ()
        self.take(Draw(tuple(self._random.sample(entrants, len(entrants)))))

    def vacate(self) -> None:
        """Call it before any other sitting begins, so that it is never taken for the heat's."""
        if self.knockout and self.knockout.at_table:
            self._store(Vacate(), stepping.after(self.knockout, Vacate()))

    def follow(self) -> None:
        """Raises `Refused` if the heat's score has changed, and cannot be stored."""
        knockout, sitting = self.knockout, self._ledger.sitting
        if knockout and sitting and sitting is not self._followed and self.heat_is_on:
            score = _score(knockout, sitting)
            if (result := stepping.after(knockout, score)) != knockout:
                self._store(score, result)
        self._followed = sitting

    def veto(self, before: Sitting, move: Move) -> None:
        """Raises `Refused` for a move that the rules allow, but a heat does not."""
        if not (self.knockout and self.heat_is_on):
            return
        if isinstance(move, Join):
            raise Refused("this is a heat of the knockout: a latecomer can enter from its menu")
        if isinstance(move, Rename):
            raise Refused("names cannot change during a heat")
        if isinstance(move, Next) and move != Next():
            raise Refused("a heat keeps its game and its rules")
        if isinstance(move, Next | Leave):
            heat = stepping.after(self.knockout, _score(self.knockout, before)).latest
            if heat and heat.decided:
                raise Refused("this heat is over")

    def _store(self, step: Terms | KnockoutStep, result: Knockout) -> None:
        try:
            if self._log:
                self._log.append(step, result)
        except Exception as error:  # whatever went wrong, the step was not stored and must not be shown
            raise Refused(f"that could not be saved, so it was not done: {error}") from error
        crowned = self.knockout and self.knockout.champion
        self.knockout = None if result.closed else result
        if result.champion not in (None, crowned):
            self._announcer.cue(Cue.RECORD)


def seated(knockout: Knockout) -> tuple[int, ...]:
    """Those who sat down to the latest heat's sitting, in seat order."""
    return tuple(entrant for entrant in knockout.begun[-1].entrants if entrant not in knockout.scratched)


def _score(knockout: Knockout, sitting: Sitting) -> HeatScore:
    """Deals that are older than the sitting remembers are past undoing, and stay as the knockout has them."""
    entrants = dict(zip(sitting.state.tabs, seated(knockout), strict=True))
    states = [*(step.before for step in sitting.past), sitting.state]
    wins = {deal: entrant for deal, entrant in knockout.begun[-1].wins if 0 < deal < states[0].deal}
    wins |= {state.deal: entrants[state.winner] for state in states if state.winner}
    left = tuple(entrant for name, entrant in entrants.items() if name not in sitting.state.seats)
    return HeatScore(tuple(wins.items()), left)
