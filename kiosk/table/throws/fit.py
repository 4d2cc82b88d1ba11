"""How the dice in the tray bear on each hypothesis. Pure."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from kiosk.rules import Sitting
from kiosk.rules.moves import Roll, Undo
from kiosk.rules.state import State
from kiosk.table import asides, faces
from kiosk.table.faces import Token
from kiosk.table.throws.evidence import Dice, ThrowEvidence, TrackedDie, apart, without
from kiosk.table.throws.hypotheses import Hypothesis, Late, hypotheses
from vision.reading import Arrival, Doubt

MOST_ASTRAY = 2  # dice of one throw that may be on the floor
NUDGE = 2.0  # die edges: the farthest that a die said to have tumbled may only have been nudged
LATE_SECONDS = 120.0  # to find a die on the floor, while the dice that were scored without it lie untouched
LET_GO_SECONDS = 2.0  # the same for more dice than go astray: after this they are kept ones, tossed back

Fits = tuple[Hypothesis, ...]


@dataclass(frozen=True)
class ScoredThrow:
    """The dice of a `roll`, when they landed, in seconds, and the kept dice that they `knocked`."""

    dice: Dice
    roll: Roll
    at: float
    knocked: Dice = ()


@dataclass(frozen=True)
class Fit:
    """The evidence beside the game. `scored` is the throw last scored from the tray, if there is one."""

    evidence: ThrowEvidence
    sitting: Sitting
    scored: ScoredThrow | None = None

    @property
    def state(self) -> State:
        return self.sitting.state

    @cached_property
    def hypotheses(self) -> Fits:
        return tuple(each for each in hypotheses(self.state) if each.meaning not in self.evidence.denied)

    @cached_property
    def last_roll(self) -> Dice:
        """The dice of the roll that the player is going on from."""
        return self.scored.dice if self.scored and self.state.turn.roll is self.scored.roll else ()

    # Faces and colours

    def token(self, die: TrackedDie) -> Token:
        black = faces.is_black(die.read, self.state) if die.said_black is None else die.said_black
        face = die.said_face or faces.translate(die.read.face, black, self.state)
        return Token(face or faces.ranked(die.read, black, self.state)[0], black)

    def tokens(self, dice: Iterable[TrackedDie]) -> list[Token]:
        return [self.token(die) for die in dice]

    def count(self, dice: Iterable[TrackedDie]) -> Counter[Token]:
        return Counter(self.tokens(dice))

    def colour_in_doubt(self, die: TrackedDie) -> bool:
        if not self.state.dice.black or die.said_black is not None:
            return False
        read = die.read
        impossible = faces.translate(read.face, read.colour == "black", self.state) is None
        return die.wrong_colour or read.doubt is Doubt.COLOUR or read.colour_unsure or impossible

    def face_in_doubt(self, die: TrackedDie) -> bool:
        impossible = faces.translate(die.read.face, self.token(die).black, self.state) is None
        return not die.said_face and (impossible or die.read.doubt not in (None, Doubt.COLOUR))

    # The number of dice

    def with_room(self, dice: Dice) -> Fits:
        """The hypotheses of which these dice could be all or a part."""
        colours = Counter(self.token(die).black for die in dice if not self.colour_in_doubt(die))
        return tuple(
            each
            for each in self.hypotheses
            if len(dice) <= each.due.count
            and colours[False] <= each.due.white
            and colours[True] <= each.due.black
        )

    def fitting(self, dice: Dice) -> Fits:
        return tuple(each for each in self.with_room(dice) if each.due.count == len(dice))

    def due(self, dice: Dice) -> Fits:
        """The hypotheses that need no press, and by which just these dice were picked up and thrown."""
        return tuple(each for each in self.fitting(dice) if each.plain and self.picked_up(each))

    def may_be_short(self, dice: Dice) -> bool:
        """Whether more dice than these may have been picked up and thrown."""
        return any(
            each.due.count > len(dice) and each.plain and self.picked_up(each)
            for each in self.with_room(dice)
        )

    def crowded(self, dice: Dice) -> bool:
        """Whether the tray holds more dice than the game has."""
        others = without((*self.evidence.beside, *self.evidence.dice), dice)
        lying = sum(die.track in self.evidence.landing.tracks and not die.faint for die in others)
        return len(dice) + lying > self.state.dice.count

    def as_late(self, dice: Dice) -> "Fit | None":
        """The roll last scored and these dice as one throw, if they landed among it and it is untouched."""
        scored, evidence = self.scored, self.evidence
        sitting, _ = asides.without_latest(self.sitting)
        if not (scored and dice) or sitting.undoable is not scored.roll:
            return None
        wait = LATE_SECONDS if len(dice) <= MOST_ASTRAY else LET_GO_SECONDS
        lifted = without(scored.dice, evidence.beside)
        if lifted or evidence.landing.at - scored.at > wait or Late.DICE in evidence.denied:
            return None
        whole = replace(evidence, dice=scored.dice + dice, beside=without(evidence.beside, scored.dice))
        return Fit(replace(whole, gone=(), dropped=()), sitting.play(Undo()))

    # Kept dice

    def picked_up(self, hypothesis: Hypothesis, *, swapping: bool = False) -> bool:
        """Whether all that still lies of the last roll is kept, or with `swapping` looks like a kept die."""
        keeps = Counter(faces.kept_with(hypothesis.call, self.state)) if swapping else hypothesis.keeps
        if self.scored and self.last_roll:
            # A knocked die and a thrown one that show the same face may each have been taken for the other.
            keeps += self.count(without(self.scored.knocked, self.evidence.beside))
        as_scored = [die for die in self.last_roll if die in self.evidence.beside]
        # Two dice slid together may have swapped tracks, so what they show now will do as well.
        as_shown = [die for die in self.evidence.beside if die in self.last_roll]
        return self.count(as_scored) <= keeps or self.count(as_shown) <= keeps

    def sorted_out(self, hypothesis: Hypothesis) -> bool:
        """Whether the player was seen to part the last roll just as this hypothesis does."""
        rest = self.count(self.last_roll) - hypothesis.keeps
        for tracks in self.evidence.sortings:
            left = [die for die in self.last_roll if die.track in tracks]
            then_thrown = not set(left) & set(self.evidence.beside)
            if left and (self.count(left) == hypothesis.keeps or (self.count(left) == rest and then_thrown)):
                return True
        return False

    def put_back(self, dice: Dice) -> bool:
        """Whether these could be dice of this turn, lifted out and set down again as they were."""
        roll = self.state.turn.roll
        return self.count(dice) <= Counter(faces.set_aside(self.state) + (faces.tokens(roll) if roll else []))

    def kept_missing(self, hypothesis: Hypothesis) -> int:
        """How many kept dice left their places as the throw landed, and so may be among the new dice."""
        evidence = self.evidence
        kept = self.state.dice.count - hypothesis.due.count
        lifted = self.count(die for die in self.last_roll if die in evidence.gone)
        to_throw = (lifted - hypothesis.keeps).total()
        if any(die.read.arrival is Arrival.UNKNOWN for die in evidence.dice):
            # After an earlier knock, a kept die may have been taken for a thrown one with the same face.
            to_throw = 0
        elif not evidence.beside and (to_throw or len(evidence.gone) > kept):
            return 0  # every die was gathered up
        return min(kept, len(evidence.gone) - to_throw)

    def kept_gone(self, hypothesis: Hypothesis) -> Dice:
        """The dice that left their places as the throw landed, less those that were due to be thrown."""
        due = [die for die in self.last_roll if self.token(die) not in hypothesis.keeps]
        return without(self.evidence.gone, due)

    def some_were_left(self) -> bool:
        """Whether some dice were left lying when others had been picked up, so not all were gathered."""
        return bool(self.evidence.beside) or bool(without(self.last_roll, self.evidence.gone))

    def nudged(self, dice: Dice, gone: Dice) -> Dice:
        """Those of `dice` that could be these `gone` ones, pushed a little way with the same face up."""
        found: list[TrackedDie] = []
        for old in gone:
            alike = [die for die in without(dice, found) if self.token(die) == self.token(old)]
            near = [die for die in alike if not die.rolled or apart(die.read, old.now) <= NUDGE]
            found += sorted(near, key=lambda die: (die.rolled, apart(die.read, old.now)))[:1]
        return tuple(found)
