"""Takes each handful of dice in turn, and scores it, waits for the rest of it, or leaves it as a question."""

from collections import deque
from dataclasses import replace

from kiosk.rules import Sitting
from kiosk.rules.moves import Move, Roll, Undo
from kiosk.table import evidence, faces
from kiosk.table.judge import MOST_ASTRAY, Judge, Kind, Trail, Verdict
from kiosk.table.ledger import Ledger
from kiosk.table.log import Note
from kiosk.table.stories import Plot, Story
from kiosk.table.tracking import Handful, Piece, Tracker
from vision.reading import Arrival, Reading

MOST_HELD = 6
LATE_SECONDS = 120.0  # to find a die on the floor, while the dice that were scored without it lie untouched
LET_GO_SECONDS = 2.0  # the same for more dice than go astray: after this they are kept ones, tossed back
_WHOLE = (Kind.THROW, Kind.WHOSE, Kind.WHICH_CALL)


class Umpire:
    """`verdict` is what the oldest unscored handful waits for, if there is one."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self.tracker = Tracker()
        self.verdict: Verdict | None = None
        self.rewound = False  # the verdict is about the last throw and this handful together
        self._hands: deque[Handful] = deque()
        self._trail = Trail()
        self._scored: tuple[Roll, float] | None = None

    @property
    def hand(self) -> Handful:
        return self._hands[0]

    @property
    def held(self) -> int:
        """How many throws wait behind the one in question."""
        return sum(bool(hand.thrown) for hand in list(self._hands)[1:])

    @property
    def pictures(self) -> set[str]:
        return {hand.picture for hand in self._hands if hand.picture}

    @property
    def sitting(self) -> Sitting:
        """The sitting that the verdict's stories start from."""
        return self._ledger.current.play(Undo()) if self.rewound else self._ledger.current

    def judge(self, hand: Handful | None = None) -> Judge:
        sitting = self.sitting
        follows = self._scored is not None and sitting.state.turn.roll is self._scored[0]
        return Judge(hand or self.hand, sitting, self._trail if follows else Trail())

    def see(self, reading: Reading, picture: str | None, now: float) -> Handful | None:
        hand = self.tracker.see(reading, picture, now)
        left = [piece for piece in self._trail.pieces if piece.lying]
        if not (hand and hand.thrown) and left not in self._trail.left:
            self._trail.left.append(left)
        return hand

    def turn_away(self, hand: Handful, *, cup: bool) -> None:
        self._allow_cup(hand, cup)
        self.ignore(hand, "thrown with the menu open")

    def take(self, hand: Handful, *, cup: bool) -> None:
        self._allow_cup(hand, cup)
        if len(self._hands) > 1 and not self._hands[-1].thrown:
            hand.pieces[:0] = self._unexplained(self._hands.pop())
        if len(self._hands) > MOST_HELD:
            self.ignore(hand, "thrown while a question waited")
        else:
            self._hands.append(hand)

    def settle(self) -> None:
        """Scores every throw that needs no answer."""
        self.verdict, self.rewound = None, False
        while self._hands:
            if not self._ledger.in_play:
                self.clear("thrown after the deal")
                return
            verdict = self._late_dice() or self.judge().verdict()
            if verdict.kind is Kind.THROW:
                if not self._score(verdict, verdict.stories[0]):
                    self.verdict = verdict
                    return
            elif not self._moved_on(verdict):
                self.verdict = verdict
                return
            self.rewound = False

    def count(self, story: Story) -> None:
        """A press has said which story is true."""
        assert self.verdict is not None
        self._score(self.verdict, story)

    def vouch(self) -> None:
        """A press has said that the dice on offer are a throw."""
        assert self.verdict is not None
        self.hand.vouched = True
        self.hand.pieces = list(self.verdict.dice)
        for piece in self.hand.pieces:
            piece.thrown = True

    def leave_out(self, kept: list[Piece], dice: list[Piece]) -> None:
        """These are kept dice that were knocked. The rest were thrown."""
        self.hand.pieces = [piece for piece in dice if piece not in kept]
        self.hand.beside += kept
        for piece in self.hand.pieces:
            piece.thrown = True

    def discard(self, why: str) -> None:
        self.ignore(self._hands.popleft(), why)

    def clear(self, why: str) -> None:
        self.verdict, self.rewound = None, False
        while self._hands:
            self.discard(why)

    def ignore(self, hand: Handful, why: str, dice: list[Piece] | None = None) -> None:
        """Lists dice that will never be scored, if they were or might have been a throw."""
        judge = self.judge(hand)
        if dice is None:
            dice = [piece for piece in hand.pieces if (piece.thrown or hand.offered) and not piece.faint]
        notes, hand.notes = hand.notes, []
        if dice:
            text = f"Ignored {faces.words(judge.tokens(dice))}: {why}"
            self._ledger.throws.append(evidence.remembered(text, judge, dice))
            notes.append(evidence.logged("ignored", text, judge, dice))
        if notes:
            self._ledger.note(*notes)

    def _allow_cup(self, hand: Handful, cup: bool) -> None:
        placed = [piece for piece in hand.set_down if piece.read.arrival is Arrival.PLACED]
        if cup and self.judge(hand).from_cup(placed):
            for piece in placed:
                piece.thrown = True

    def _score(self, verdict: Verdict, story: Story) -> bool:
        judge, hand, dice = self.judge(), self.hand, verdict.dice
        roll = faces.roll_of(judge.tokens(dice))
        before = self.sitting
        for move in story.moves:
            before = before.play(move)
        if before.state.over:
            # The stand that was forgotten ended the deal, so nobody was due to throw.
            done = self._ledger.play(*self._undoing(), *story.moves, notes=hand.notes)
            hand.notes = [] if done else hand.notes
            return done
        text = f"{before.state.player}: {faces.words(judge.tokens(dice))}"
        notes = [*hand.notes, evidence.logged("throw", text, judge, dice)]
        if self.rewound:
            notes.append(Note("fixed", f"A late die was added to make {text}"))
        elif hand.vouched or not all(piece.thrown for piece in dice):
            notes.append(Note("counted", f"Counted by hand for {text}"))
        if not self._ledger.play(*self._undoing(), *story.moves, roll, notes=notes):
            return False
        self._ledger.throws.append(replace(evidence.remembered(text, judge, dice), roll=roll))
        self._trail, self._scored = Trail(list(dice)), (roll, hand.at)
        self._hands.popleft()
        return True

    def _undoing(self) -> tuple[Move, ...]:
        return (Undo(),) if self.rewound else ()

    def _with_last_throw(self, hand: Handful, dice: list[Piece]) -> Verdict:
        """Dice that land among those just scored, none of which was picked up, may be the rest of them."""
        earlier = self._trail.pieces
        if not self._scored or self._ledger.current.undoable is not self._scored[0] or "late" in hand.denied:
            return Verdict(Kind.NOTHING)
        soon = hand.at - self._scored[1] <= (LATE_SECONDS if len(dice) <= MOST_ASTRAY else LET_GO_SECONDS)
        if not (soon and dice and all(piece in hand.beside for piece in earlier)):
            return Verdict(Kind.NOTHING)
        others = [piece for piece in hand.beside if piece not in earlier + dice]
        whole = replace(hand, pieces=earlier + dice, beside=others, gone=[])
        return Judge(whole, self._ledger.current.play(Undo()), Trail()).verdict()

    def _late_dice(self) -> Verdict | None:
        hand = self.hand
        verdict = self._with_last_throw(hand, hand.thrown)
        if verdict.kind in (Kind.FACE, Kind.COLOUR):
            unclear = verdict.groups[0][0]
            self.rewound = unclear in hand.thrown and not unclear.faint
            return verdict if self.rewound else None
        if verdict.kind not in _WHOLE:
            return None
        self.rewound = True
        story = verdict.stories[-1 if verdict.kind is Kind.WHOSE else 0]
        return Verdict(Kind.LATE, verdict.dice, [story], [hand.thrown])

    def _moved_on(self, verdict: Verdict) -> bool:
        """Deals with whatever hands and later dice have done since. False if the verdict must wait."""
        hand = self.hand
        later = self._hands[1] if len(self._hands) > 1 else None
        if verdict.kind is Kind.KNOCKED and len(verdict.groups) == 1 and hand.set_down and hand.thrown:
            self.leave_out(verdict.groups[0], verdict.dice)  # whichever it was, the roll is the same
        elif verdict.kind.holds:
            if not (later and self._answered_by(later, verdict)):
                return False
            self._merge(later)
        elif later:
            self._merge(later)
        else:
            hand.offered |= verdict.kind is Kind.OFFER
            return self._picked_up(verdict)
        return True

    def _answered_by(self, later: Handful, verdict: Verdict) -> bool:
        """Whether later dice are the rest of this throw, or a doubtful die of it thrown again."""
        lifted = [piece for piece in verdict.dice if piece not in later.beside]
        judge = self.judge()
        if verdict.kind in (Kind.WHICH_CALL, Kind.FACE) and not lifted:
            solid = [piece for piece in verdict.dice if not piece.faint]
            return bool(later.thrown and judge.with_room(solid + later.thrown))
        if verdict.kind is not Kind.FACE or len(lifted) != len(later.thrown):
            return False
        if not all(map(judge.face_in_doubt, lifted)):
            return False
        # It could as well be the next throw, if the likeliest faces leave just that many dice due.
        roll = faces.roll_of(judge.tokens(verdict.dice))
        after = self.sitting.play(roll).state.dues if self.sitting.allows(roll) else ()
        return all(due.count != len(lifted) for due in after)

    def _picked_up(self, verdict: Verdict) -> bool:
        hand = self.hand
        lying = [piece for piece in hand.pieces if piece.lying and not piece.faint]
        waits_for_cocked = any(piece.cocked for piece in hand.thrown) and len(hand.thrown) > 1
        if not lying and not waits_for_cocked:
            self.discard(_reason(verdict))
            return True
        own = verdict.kind is not Kind.WRONG and any(s.plot is not Plot.NEXT_PLAYER for s in verdict.stories)
        lifted = [piece for piece in hand.thrown if not piece.lying and not piece.cocked]
        if lifted and not own:
            # Taking away the dice that were too many is choosing a result, so the rest is only offered.
            self.ignore(hand, "too many dice", hand.thrown)
            for piece in hand.pieces:
                piece.thrown = False
            return True
        return False

    def _merge(self, later: Handful) -> None:
        """Makes one handful of the first two, leaving out what has been thrown again."""
        judge, hand = self.judge(), self._hands.popleft()
        verdict = judge.verdict()
        again = [piece for piece in hand.thrown if piece.cocked and piece not in later.beside]
        if verdict.kind is Kind.SHORT and len(later.pieces) == 1:
            # The missing die turns up just where another was lifted: that was the top of a stack.
            found = later.pieces[0]
            tops = [piece for piece in hand.thrown if piece in later.gone and piece.lay_on(found)]
            again, found.uncovered = again + tops[:1], bool(tops)
        standing = [piece for piece in hand.thrown if piece not in again]
        standing = [piece for piece in standing if not piece.faint or piece in later.beside]
        lying = [piece for piece in standing if piece in later.beside]
        new = later.thrown or later.set_down
        solid = [piece for piece in lying if not piece.faint]
        loose = [piece for piece in self._unexplained(hand) if piece in later.beside]
        whole = judge.fitting(solid + new) or (later.thrown and judge.fitting(solid + loose + new))
        late = self._with_last_throw(later, lying + later.thrown).kind in _WHOLE
        if verdict.kind is Kind.FACE or (solid and (whole or late)):
            stays = lying
        elif judge.fitting(later.thrown):
            stays = []
        elif (again or (lying and len(later.thrown) <= 1)) and judge.with_room(standing + later.thrown):
            stays = standing  # a good die may be set aside while the last one is fetched
        else:
            stays = lying if judge.with_room(lying + later.thrown) else []
        dropped = [piece for piece in standing if piece not in stays and not piece.faint]
        # Players who play on past a cocked or missing die have made two rolls, which must not add up to one.
        later.mixed = bool(stays) and (hand.mixed or (bool(dropped) and verdict.kind is not Kind.FACE))
        if hand.offered and not loose:
            dropped += [piece for piece in hand.pieces if not piece.thrown]
        if dropped:
            self.ignore(hand, _reason(verdict), dropped)
        for piece in stays:
            # With a die missing, a new face may be the missing one, which lay under this one.
            changed = verdict.kind is Kind.SHORT and piece.seen.face != piece.read.face
            if (piece.knocked or changed) and not (piece.said_face or piece.pinned):
                piece.tear()
        later.pieces[:0] = stays + loose
        later.beside = [piece for piece in later.beside if piece not in later.pieces]
        later.notes[:0] = hand.notes
        if stays:
            later.denied |= hand.denied

    def _unexplained(self, hand: Handful) -> list[Piece]:
        return [] if self.judge(hand).put_back(hand.set_down) else hand.set_down


def _reason(verdict: Verdict) -> str:
    if verdict.kind is Kind.WRONG:
        return verdict.why.lower().removeprefix("those are ")
    return "not counted" if verdict.kind in (Kind.OFFER, Kind.NOTHING) else "thrown again"
