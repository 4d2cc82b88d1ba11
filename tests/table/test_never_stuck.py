"""Whatever comes to rest is spoken of, a fair throw can always be counted, and no two throws make one."""

import random
from dataclasses import replace

import pytest

from kiosk.table.throws.verdict import Kind
from tests.table.harness import KEEP, STAND, Pub
from vision.reading import Arrival, Doubt


def test_a_fair_throw_is_picked_out_of_too_many_dice():
    pub = Pub("ship")
    pub.throw("1 6 5 4 2 3")
    assert pub.buttons[0] == "Say what was thrown"
    pub.tap(KEEP)
    while pub.ringed != pub.where("1"):
        pub.tap(KEEP)
    assert pub.body.headline == "Did Ann throw 6, 5, 4, 2 and 3?"
    pub.tap(STAND)
    assert pub.moves == ["roll 6 5 4 2 3"]
    assert pub.body.listed == ("Counted by hand for Ann: 6 5 4 2 3",)


def test_picking_can_end_with_the_throw_ignored():
    pub = Pub("ship")
    pub.throw("1 1 1 1 1 2")
    pub.tap(KEEP)
    pub.something_else("Ignore these dice")
    assert (pub.moves, pub.table.asking) == ([], None)
    assert pub.body.listed == ("Ignored 1 1 1 1 1 2: not counted",)


def test_too_many_dice_can_be_picked_out_or_left_to_the_next_player():
    for headline, last in (("Did Ann throw 2 and 3?", "roll 2 3"), ("Did Ann stand on 3?", "stand")):
        pub = Pub("ship")
        pub.throw("6 5 4 1 2")
        pub.throw("1 2 3")
        assert pub.says == "Too many dice | Nothing is scored. Ann throws 2 dice."
        while pub.body.headline != headline:
            pub.tap(KEEP)
        pub.tap(STAND)
        assert pub.moves[-1] == last


def test_a_face_taken_for_the_other_games_can_be_read_out():
    pub = Pub("ship")
    pub.throw("6 5 4 1 X!3")
    pub.tap(KEEP, STAND)
    assert pub.moves == ["roll 6 5 4 1 3"]


def test_a_black_die_taken_for_white_can_be_pointed_out():
    pub = Pub("airships")
    pub.throw("X 2 3 4 V")
    pub.tap(KEEP)
    while "black 2" not in pub.body.headline:
        pub.tap(KEEP)
    pub.tap(STAND)
    assert pub.moves == ["roll X 3 4 V b2"]


@pytest.mark.parametrize("arrival", [Arrival.PLACED, Arrival.UNKNOWN])
def test_dice_that_cannot_be_a_throw_are_still_spoken_of(arrival):
    pub = Pub("ship")
    pub.add("6 5 4", arrival)
    assert pub.body.detail == "3 dice were not seen to roll, so nothing is scored."


@pytest.mark.parametrize("dice", ["6* 5* 4*", "6* 5* 4* 1* 2*"])
@pytest.mark.parametrize("arrival", [Arrival.TUMBLED, Arrival.UNKNOWN])
def test_a_handful_of_faint_things_is_not_passed_over_as_coins(dice, arrival):
    pub = Pub("ship")
    quiet = pub.says
    pub.add(dice, arrival)
    assert pub.says != quiet
    assert pub.moves == []


@pytest.mark.parametrize("moves", [["roll 6 1 1 2 3", "roll 5 2 4 6"], []], ids=["counted", "ignored"])
def test_throwing_on_from_a_throw_that_was_only_offered_asks_about_that_one_first(moves):
    pub = Pub("ship")
    pub.add("6 1 1 2 3", Arrival.UNKNOWN)
    pub.throw("5 2 4 6", leave="6")
    assert pub.says == "Did Ann throw 6, 1, 1, 2 and 3? | The next throw is held until you answer."
    if moves:
        pub.tap(STAND)
    else:
        pub.something_else("Ignore these dice")
    assert pub.moves == moves


@pytest.mark.parametrize(("pause", "scored"), [(0, True), (5, False)], ids=["dribbled", "in two goes"])
def test_dice_thrown_on_past_the_end_of_a_turn_do_not_join_the_next_players(pause, scored):
    pub = Pub("ship", "Ann Bo Cy")
    pub.throw("6 5 4 1 2")
    pub.tap(STAND)
    pub.throw("6 5 1 1 2")
    pub.throw("4 6 6")
    assert (
        pub.says
        == "Bo is at the roll limit! Cy throws now | Only 3 of 5 dice were thrown. Cy: throw all five dice."
    )
    pub.wait(pause)
    pub.add("5 6")
    assert (pub.moves[-1] == "roll 4 6 6 5 6") is scored
    assert scored or pub.buttons[0] == "Count these"


def test_the_top_of_an_unseen_stack_is_not_scored_with_the_die_that_it_hid():
    pub = Pub("ship")
    pub.throw("6 5 4 3")
    top = pub.dice.pop()
    pub.dice.append(replace(pub.die("1", Arrival.TUMBLED), x=top.x + 9, y=top.y))
    pub.show()
    pub.add("2")
    assert pub.moves == []
    pub.tap(KEEP)
    assert pub.moves == ["roll 6 5 4 1 2"]


TROUBLES = ["6 2?3", "6 2/", "6", "6 2 1", "6 2*", "6 X!", "1 2 3 4 5"]


@pytest.mark.parametrize("dice", TROUBLES)
@pytest.mark.parametrize("keeps", range(4))
def test_a_tap_of_stand_never_discards_a_throw(dice, keeps):
    pub = Pub("ship")
    pub.throw("6 5 4 1 2")
    pub.throw(dice)
    pub.tap(*[KEEP] * keeps, STAND)
    assert not [note for note in pub.log.notes if note.kind == "ignored"]


@pytest.mark.parametrize("dice", TROUBLES)
def test_any_legal_roll_can_be_typed_in_whatever_was_seen(dice):
    pub = Pub("ship")
    pub.throw("6 5 4 1 2")
    pub.throw(dice)
    if pub.table.question is not Kind.QUESTION:
        pub.tap(STAND)
    if pub.table.question is Kind.QUESTION:
        pub.something_else()
    pub.choose("Type in 2 dice", "5", "4")
    pub.tap(STAND)
    assert (pub.moves[1:], pub.table.asking) == (["roll 5 4"], None)


def test_no_ring_is_spoken_of_once_the_cocked_die_is_picked_up():
    pub = Pub("ship")
    pub.throw("6 5 4 1 2/")
    pub.pick_up("2")
    assert (pub.body.headline, pub.buttons[0]) == ("4 of 5 dice: throw the last one", "")


def test_a_die_read_two_ways_is_asked_about_as_it_landed():
    pub = Pub("ship")
    pub.throw("6 1 2 3")
    pub.move("1", to="5")
    pub.add("4")
    assert (
        pub.says == "Is the ringed die a 1? | It showed a 1, and then a 5. The face that it landed on counts."
    )


def test_a_question_outlasts_any_number_of_readings():
    pub = Pub("ship")
    pub.throw("6 5 4 1 2?3")
    for number in range(150):
        pub.dice[0] = replace(pub.dice[0], doubt=Doubt.UNCLEAR if number % 2 else None)
        pub.show(pause=0)
    pub.tap(STAND)
    assert pub.moves == ["roll 6 5 4 1 2"]


@pytest.mark.parametrize(("pause", "said"), [(1, False), (30, True)])
def test_unseen_dice_long_after_the_operator_left_are_not_passed_over_in_silence(pause, said):
    pub = Pub("ship")
    pub.table.pause(pub.now)
    pub.table.unpause(pub.now)
    pub.wait(pause)
    pub.add("6 5 4 1 2", Arrival.UNKNOWN)
    assert ("taken for old ones" in pub.banners) is said
    assert pub.moves == []


def test_a_new_watcher_that_reuses_track_numbers_loses_no_throw():
    pub = Pub("ship")
    pub.throw("1 1 2 3 3")
    again = [
        replace(pub.die(face, Arrival.TUMBLED), track=old.track)
        for face, old in zip("65412", pub.dice, strict=True)
    ]
    pub.dice = again
    pub.show()
    assert pub.moves[-1] == "roll 6 5 4 1 2"


def count_by_hand(pub, thrown):
    """Presses as a player would who wants just these dice counted."""
    for _ in range(15):
        if len(pub.moves) > 1:
            return
        if pub.buttons[1] == "Yes: something else":
            pub.something_else("Type in 3 dice", *thrown)
            pub.tap(STAND)
            return
        shown = sorted(die.face for die in pub.body.dice if not die.ringed)
        right = shown == sorted(thrown)
        if pub.table.question is Kind.QUESTION:
            pub.tap(STAND if right else KEEP)
        else:
            pub.tap(KEEP if right or pub.buttons[0] == "Say what was thrown" else STAND)


@pytest.mark.parametrize("seed", range(40))
def test_a_fair_throw_can_be_counted_however_the_watcher_mistakes_the_dice(seed):
    rng = random.Random(seed)
    pub = Pub("ship")
    pub.throw("6 5 1 2 2")
    pub.pick_up("1 2 2")
    knocked = rng.sample("65", rng.randint(0, 2))
    tracks = [pub.dice[at].track for at in pub.find(" ".join(knocked))]
    if knocked:
        pub.take(" ".join(knocked))
    thrown = rng.choices("123456", k=3)
    # The watcher either takes knocked dice for thrown ones, or cannot say, and then doubts some others too.
    mistake = rng.choice([Arrival.TUMBLED, Arrival.UNKNOWN])
    pub.dice += [pub.die(face, rng.choice([Arrival.TUMBLED, mistake])) for face in thrown]
    pub.dice += [pub.die(rng.choice([face, rng.choice("123")]), mistake) for face in knocked]
    for at, die in enumerate(pub.dice):
        if die.origin:
            earlier = tuple((track, rng.uniform(0.2, 2)) for track in tracks)
            pub.dice[at] = replace(die, origin=die.origin._replace(earlier=earlier))
    pub.show()
    assert len(pub.moves) > 1 or pub.table.asking
    count_by_hand(pub, thrown)
    assert sorted(pub.moves[1].split()[1:]) == sorted(thrown)
