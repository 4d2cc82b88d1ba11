"""Seeded properties: honest play is scored exactly, and nothing at all can crash the table or stick it."""

import json
import random
from collections import Counter
from dataclasses import replace

import pytest

from kiosk.rules import Sitting
from kiosk.rules.games import faces_of
from kiosk.rules.moves import Roll
from kiosk.table import faces
from kiosk.table.buttons.inputs import Key, Touch
from kiosk.table.view import Play
from tests.table.harness import KEEP, STAND, Pub, word_for
from vision.dice_sets import as_dice_set
from vision.reading import Arrival, Doubt, Tray


def any_pub(rng, **more):
    return Pub(
        rng.choice(["ship", "airships"]),
        rng.choice(["Ann Bo", "Ann Bo Cy"]),
        dice=rng.choice(["airships", "standard"]),
        opening_score=rng.choice([0, 30]),
        target=300,
        **more,
    )


def shown(pub, dice):
    """Dice of the game, as the ones on the table show them."""
    return faces.notation(faces.on_the_table(die, pub.state) for die in dice)


def any_roll(rng, game, white, black):
    whites = tuple(rng.choices(faces_of(game), k=white))
    return Roll(whites, rng.choice(faces_of(game, black=True)) if black else None)


def throw_what_is_due(pub, rng):
    due = pub.table.next_throw
    pub.throw(shown(pub, faces.tokens(any_roll(rng, pub.state.game, due.dice - due.black, due.black))))


def mischief(pub, rng):
    """One thing that a hand, a wire, a camera or a disk might do."""
    lying = rng.sample(range(len(pub.dice)), rng.randint(0, len(pub.dice)))
    match rng.randrange(16):
        case 0 | 1 | 2 if pub.table.next_throw:
            throw_what_is_due(pub, rng)
        case 3 | 4 | 5:
            pub.dice = [pub.dice[index] for index in lying[: rng.choice([0, 4, 5])]]
            for number in range(rng.choice([0, 1, 1, 2, 3, 4, 5, 5, 6])):
                black = "b" * (rng.random() < (0.05 if number else 0.6))
                word = (
                    black
                    + rng.choice(as_dice_set(pub.table.dice_set).faces)
                    + rng.choice([*"?/^~*!", *[""] * 40])
                )
                pub.dice.append(pub.die(word, rng.choice([*Arrival, *[Arrival.TUMBLED] * 15])))
            pub.show(rng.choice([*[None] * 9, "too dark"]), pause=rng.choice([0, 0.5]))
        case 6:
            for index in lying:
                guesses = pub.dice[index].guesses
                pub.dice[index] = replace(
                    pub.dice[index],
                    guesses=rng.choice([guesses, guesses[::-1]]),
                    arrival=rng.choice([*Arrival]),
                    doubt=rng.choice([*Doubt, *[None] * 10]),
                )
            pub.show()
        case 7 | 8 | 9 | 10:
            pub.tap(rng.choice([KEEP, STAND]), pause=rng.choice([0.05, 0.5, 0.5]))
        case 11:
            pub.key(Key.ESCAPE)
            while not isinstance(pub.body, Play) and rng.random() < 0.9:
                pub.table.handle(
                    Touch(rng.randrange(-1, len(getattr(pub.body, "items", "")) + 1), pub.now), pub.now
                )
                pub.key(rng.choice([*Key]))
        case 12:
            pub.edge(rng.choice([KEEP, STAND]), rng.random() < 0.3)
            pub.wait(rng.choice([0.001, 0.3, 2]))
        case 13:
            pub.wait(rng.choice([*[4] * 20, 16, 16, 2000]))
        case 14:
            pub.log.broken = rng.random() < 0.2
            pub.table.fault("camera", rng.choice([None, None, "No camera"]))
            pub.table.watch(rng.choice([*Tray]), pub.now)
            pub.type(rng.choice(["Zoë", "'; --", "\n", " "]))
        case 15 if pub.log.sitting and rng.random() < 0.2:
            pub.power_cut()


def calm_down(pub):
    """No more than any player would try: let go, clear the tray, answer what is asked, start a game."""
    pub.log.broken = False
    pub.table.fault("camera", None)
    pub.edge(KEEP, False)
    pub.edge(STAND, False)
    pub.pick_up()
    pub.wait(125)
    for _ in range(100):
        if pub.table.next_throw and not pub.table.asking:
            return
        if pub.table.sitting and pub.state.over and len(pub.state.seats) < 2:
            pub.menu("Players", "Join")
        pub.tap(STAND)
    pytest.fail(f"stuck on {pub.view}")


@pytest.mark.parametrize("seed", range(60))
def test_nothing_crashes_the_table_or_leaves_it_stuck(seed):
    rng = random.Random(seed)
    pub = any_pub(
        rng,
        throws=rng.choice(["tumbled", "any"]),
        cargo_reroll=rng.choice(["both", "either"]),
        stakes=rng.random() < 0.8,
    )
    for _ in range(150):
        mischief(pub, rng)
        hash(pub.view)
        assert pub.table.sitting is pub.log.sitting
        assert len(pub.table.pictures) <= 16
    json.dumps([note.detail for note in pub.log.notes])
    calm_down(pub)
    made = len(pub.moves)
    throw_what_is_due(pub, rng)
    if pub.body.asking:  # five dice, or a triple, may be two stories even when they are the dice due
        pub.tap(KEEP, STAND)
    assert any(move.startswith("roll") for move in pub.moves[made:])


@pytest.mark.parametrize("seed", range(12))
def test_nothing_gives_the_house_a_real_die_or_takes_back_its_own_unmarked(seed):
    rng = random.Random(seed)
    pub = Pub(parts={"random": random.Random(seed)}, target=300, opening_score=0)
    pub.tap(STAND)
    pub.choose("1 player", rng.choice(["Ship, Captain, and Crew", "Airships"]))
    store, faults = pub.log.append, []

    def append(steps, notes):
        before, after = pub.log.sitting.past, steps[-1].past
        was, now = ({id(step.move) for step in past if is_house_roll(step)} for past in (before, after))
        said = " ".join(note.text for note in notes)
        if (was - now and "of the house" not in said) or (now - was and notes):
            faults.append(said)
        store(steps, notes)

    pub.log.append = append
    for _ in range(150):
        mischief(pub, rng)
        hash(pub.view)
    assert faults == []


def is_house_roll(step):
    return step.by_the_house and isinstance(step.move, Roll)


def clear_for_throw(pub, rng, keep):
    """Each kept die is left lying, slid aside or lifted out, before or after the others are picked up."""
    kept = pub.find(" ".join(keep))
    fates = {pub.dice[index].track: rng.choice(["lie", "slide", "lift"]) for index in kept}
    steps = [lambda die: die.track not in fates, lambda die: fates.get(die.track) == "lift"]
    for going in rng.sample(steps, 2):
        pub.dice = [die for die in pub.dice if not going(die)]
        if rng.random() < 0.6:
            slid = {track for track, fate in fates.items() if fate == "slide"}
            pub.dice = [
                replace(d, arrival=Arrival.SLID, x=d.x + 31) if d.track in slid else d for d in pub.dice
            ]
            pub.show()


@pytest.mark.parametrize("seed", range(10))
def test_honest_play_is_scored_exactly_and_raises_no_question(seed):
    rng = random.Random(seed)
    pub = any_pub(rng)
    truth = Sitting(pub.state)
    for _ in range(200):
        state = truth.state
        if state.over or (not state.dues and rng.random() < 0.5):
            pub.tap(KEEP)
            truth = truth.play("next" if state.over else "buy")
        elif not state.dues or (state.stand_score and rng.random() < 0.5):
            pub.tap(STAND)
            truth = truth.play("stand" if state.dues else "pass")
        else:
            call, due = state.turn.call, state.dues[0]
            two_stories = state.stand_score and due.count == 5
            if call and (two_stories or rng.random() < 0.3):
                pub.tap(KEEP)
            kept = Counter(shown(pub, faces.kept_with(call, state)).split())
            clear_for_throw(pub, rng, (kept & Counter(map(word_for, pub.dice))).elements())
            roll = any_roll(rng, state.game, due.white, due.black)
            pub.add(shown(pub, faces.tokens(roll)))
            truth = truth.play(roll)
        assert pub.table.asking is None
        assert (pub.state.scores, pub.state.tabs, pub.state.turn.total) == (
            truth.state.scores, truth.state.tabs, truth.state.turn.total,
        )  # fmt: skip
        assert pub.body.listed == ()
