"""The matching on its own: an account and a sitting in, a verdict out. No table, clock or screen.

A tray is written as its dice. `6` rolled, `6p` was placed, `6u` came unseen, `=6` lies as it did, and `=6>3`
slid on to a 3. A new die lands far from any other, or with `6@` just beside where a 6 lay.
"""

import copy
import re
from itertools import count

import pytest

from kiosk.rules import HouseRules, Sitting
from kiosk.rules.turn import Meaning
from kiosk.table import faces
from kiosk.table.throws import next_reading
from kiosk.table.throws.account import Counted, Denied, GivenUp, Picking, SaidFace, Snapshots
from kiosk.table.throws.evidence import evidence_of
from kiosk.table.throws.fit import Fit, ScoredThrow
from kiosk.table.throws.hypotheses import hypotheses
from kiosk.table.throws.match import match
from kiosk.table.throws.verdict import Kind, Why
from vision.reading import Arrival, Die, Doubt, Guess, Reading

ARRIVALS = {"": Arrival.TUMBLED, "p": Arrival.PLACED, "u": Arrival.UNKNOWN}


class AnnsTurn:
    """Ann's turn. Her `first` roll, if there is one, is scored and lies in the tray."""

    def __init__(self, game, first=""):
        self.sitting = Sitting.start(game, ["Ann", "Bo"], HouseRules(opening_score=0))
        self.account, self.scored, self.now = (), None, 0
        self._snapshots, self._lying, self._tracks = Snapshots(), [], count(1)
        self.see("")
        if first:
            dice = self.see(first).verdict.dice
            self.sitting = self.sitting.play(f"roll {first}")
            self.scored = ScoredThrow(dice, self.sitting.move, self.now)
            self.account = (self.account[-1].as_old(),)

    def snapshot(self, tray):
        before, dice = list(self._lying), []
        for word in tray.split():
            old, label, to, how, near, doubt = re.fullmatch(
                r"(=?)(b?(?:star|[1-6VX]))(?:>(\w))?([pu]?)(@?)(\??)", word
            ).groups()
            track = next(self._tracks)
            x, arrival = 1000.0 * track, ARRIVALS[how]
            if old or near:
                was = next(die for die in before if die.label == label)
                before.remove(was)
                x = was.x + 30 * bool(near)
            if old:
                track, arrival = was.track, Arrival.SLID if to else Arrival.UNMOVED
            guesses, black = (Guess(to or label.removeprefix("b"), 0.99),), label[0] in "bs"
            dice.append(Die(guesses, black, x, 0, 40, Doubt.UNCLEAR if doubt else None, arrival, track))
        self._lying, self.now = dice, self.now + 5
        return self._snapshots.take(Reading(tuple(dice)), None, self.now)

    def see(self, *trays):
        return self.say(*map(self.snapshot, trays))

    def say(self, *facts):
        self.account += facts
        return self

    @property
    def fit(self):
        return Fit(evidence_of(self.account), self.sitting, self.scored)

    @property
    def verdict(self):
        return match(self.fit)

    def written(self, dice):
        return faces.notation(self.fit.tokens(dice))


@pytest.mark.parametrize(
    ("trays", "kind", "why", "dice"),
    [
        (["=X =X =V", "=X =X =V V b4"], Kind.THROW, None, "V b4"),
        (["V b4"], Kind.THROW, None, "V b4"),
        (["=X =X =V"], Kind.NOTHING, None, ""),
        (["=3 =b2"], Kind.NOTHING, None, ""),
        # Kept dice that the throw nudged, whatever the watcher took them for.
        (["=X =X =V", "X@ X@ =V V b4"], Kind.THROW, None, "V b4"),
        (["X@ X@ =V X b4"], Kind.THROW, None, "X b4"),
        (["=X =X =V", "Xu Xp Vu 2 b4"], Kind.THROW, None, "2 b4"),
        (["=X =X =V", "=X>2 =X =V V b4"], Kind.THROW, None, "V b4"),
        (["=X =X =V", "3u 1u 2u V b4"], Kind.THROW, None, "V b4"),
        # It is asked when a kept die may have tipped over or gone far.
        (["=X =X =V", "=X =V 2 3 b4"], Kind.PICK, Why.KNOCKED, "2 3 b4"),
        (["=X =X =V", "=X =V X 3 b4"], Kind.PICK, Why.KNOCKED, "X 3 b4"),
        # Five dice may be Bo's, however like the kept ones they fall.
        (["X@ X@ V@ V b4"], Kind.WHOSE, None, "X X V V b4"),
        (["=X =X =V", "X@ X@ V@ V b4"], Kind.WHOSE, None, "X X V V b4"),
        (["=X =X =V 3"], Kind.SHORT, None, "3"),
        (["=X =X =V 3 b4?"], Kind.FACE, None, "3 b4"),
        (["=X =X =V 3 2"], Kind.WRONG, Why.NOT_DUE, "3 2"),
        (["", "1 2 3 b4"], Kind.WRONG, Why.TOO_MANY, "1 2 3 b4"),
        (["=X =X =V 3p b4p"], Kind.OFFER, Why.SET_DOWN, "3 b4"),
        (["=X =X =V 3u b4u"], Kind.OFFER, Why.UNSEEN, "3 b4"),
        (["=X =X =V 3 b4p"], Kind.OFFER, Why.PARTLY_ROLLED, "3 b4"),
        (["=X =X =V =3>X =b2>X"], Kind.OFFER, Why.SET_DOWN, "X bX"),
        (["=3 =b2 V b4"], Kind.OFFER, Why.NOT_PICKED_UP, "V b4"),
    ],
)
def test_the_verdict_on_two_dice_due(trays, kind, why, dice):
    turn = AnnsTurn("airships", "X X V 3 b2").see(*trays)
    verdict = turn.verdict
    assert (verdict.kind, verdict.why, turn.written(verdict.dice)) == (kind, why, dice)


def test_the_verdict_depends_on_nothing_but_the_account_and_changes_none_of_it():
    turn = AnnsTurn("airships", "X X V 3 b2").see("=X =X =V", "=X =V 2 3 b4?")
    before = repr(turn.account)
    twin = Fit(evidence_of(copy.deepcopy(turn.account)), turn.sitting, turn.scored)
    assert match(twin) == turn.verdict
    assert repr(turn.account) == before


def test_an_answer_is_one_more_fact_and_leaving_it_off_asks_again():
    turn = AnnsTurn("ship").see("6 5 4 1 2?")
    (unclear,) = turn.verdict.ringed
    turn.say(SaidFace(unclear.track, "3"))
    assert (turn.verdict.kind, turn.written(turn.verdict.dice)) == (Kind.THROW, "6 5 4 1 3")
    turn.account = turn.account[:-1]
    assert turn.verdict.kind is Kind.FACE


def test_five_dice_that_are_not_the_next_players_are_the_dice_due_and_the_nudged_ones():
    turn = (
        AnnsTurn("airships", "X X V 3 b2").see("=X =X =V", "X@ X@ V@ 2 b4").say(Denied(Meaning.NEXT_PLAYER))
    )
    assert (turn.verdict.kind, turn.written(turn.verdict.dice)) == (Kind.THROW, "2 b4")


def test_a_star_that_was_either_nudged_or_thrown_again_is_asked_about():
    turn = AnnsTurn("airships", "V 2 3 4 star").see("=V =star", "=V star@ X 2 3")
    assert [turn.written(way) for way in turn.verdict.picks] == ["X 2 3", "star X 2 3"]


@pytest.mark.parametrize(
    ("first", "left", "then", "thrown"),
    [
        # The one die that was seen to roll would do for another call.
        ("V 2 2 3 star", "=V =star", "=star 2u Vu 1u V", "1 2 V"),
        ("V 2 2 3 star", "=V =star", "=star 2u 4u 1u V", "1 2 V"),
        # A die that stopped under the hand seems to have been set down.
        ("X 2 3 4 bX", "=X =bX", "=bX 3p Xu 1u 4", "1 4 X"),
        ("X 2 3 4 bX", "=X =bX", "=bX 1p Xu 3u 4", "1 4 X"),
    ],
)
def test_a_throw_that_knocked_a_kept_die_is_offered_whole_however_few_were_seen_to_roll(
    first, left, then, thrown
):
    turn = AnnsTurn("airships", first).see(left, then)
    assert (turn.verdict.kind, turn.verdict.why) == (Kind.PICK, Why.KNOCKED)
    assert thrown.split() in [sorted(turn.written(way).split()) for way in turn.verdict.picks]


def test_a_thrown_die_that_was_taken_for_an_old_one_can_be_picked_out():
    turn = AnnsTurn("ship", "6 5 4 1 2").see("=6 =5 =4 =1>6 3")
    assert turn.verdict.kind is Kind.SHORT
    (way,) = turn.say(Picking()).verdict.picks
    turn.say(Counted(tuple(die.track for die in way), turn.fit.evidence.landing))
    assert (turn.verdict.kind, turn.written(turn.verdict.dice)) == (Kind.THROW, "3 6")


@pytest.mark.parametrize(
    ("first", "then", "superseded"),
    [
        ("6 5 4 1", "=6 =5 =4 =1 2", ""),
        ("6 5 4 1", "=5 =4 =1 2", ""),
        ("6 5 4", "=6 =5 =4 1", ""),
        ("6 5 4", "=6 1 2", "5 4"),
        ("6 5 4 1", "2", "6 5 4 1"),
        ("6 5", "=6 1 1 2 2 3", "6 5"),
        ("6 5 4 1 2 3", "=6 =5 =4 =1 =2 =3 1", "6 5 4 1 2 3"),
    ],
)
def test_which_unscored_dice_a_later_throw_supersedes(first, then, superseded):
    turn = AnnsTurn("ship").see(first, then)
    assert sorted(turn.written(next_reading.superseded(turn.fit)).split()) == sorted(superseded.split())


@pytest.mark.parametrize(("between", "kind"), [(["=6"], Kind.OFFER), ([], Kind.THROW)])
def test_a_die_left_from_an_unscored_throw_and_nudged_does_not_join_the_next(between, kind):
    turn = AnnsTurn("ship").see("6u 1u 1u 2u 3u", *between, "6@ 5 2 4 6")
    turn.say(GivenUp(frozenset(die.track for die in next_reading.superseded(turn.fit))))
    assert turn.verdict.kind is kind


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ([], ["THROW_ON 5"]),
        (["roll 3 3 1 2 star"], ["THROW_ON 4", "THROW_ON 4", "THROW_ON 2", "NEXT_PLAYER 5"]),
        (["roll 3 3 1 2 star", "keep 3"], ["THROW_ON 2", "OTHER_CALL 4", "OTHER_CALL 4", "NEXT_PLAYER 5"]),
        (["roll X X X 2 b3", "roll 2 b3"], ["BUY 2", "NEXT_PLAYER 5"]),
        (["roll X X X V bV"], ["THROW_ON 5"]),
    ],
)
def test_every_hypothesis_is_legal(moves, expected):
    sitting = AnnsTurn("airships").sitting
    for move in moves:
        sitting = sitting.play(move)
    found = hypotheses(sitting.state)
    assert [f"{each.meaning.name} {each.due.count}" for each in found] == expected
    for each in found:
        after = sitting
        for move in each.moves:
            after = after.play(move)
        assert each.due in after.state.dues
