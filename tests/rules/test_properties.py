from collections import Counter
from contextlib import suppress
from itertools import chain
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kiosk.rules import Refused, Sitting, parse_move, payments
from kiosk.rules.events import Event
from kiosk.rules.games import GAMES
from kiosk.rules.house import RULES
from kiosk.rules.moves import Join, Pay, Undo
from kiosk.rules.report import standing
from kiosk.rules.settle import owed_by, payments_for
from tests.rules.playing import NAMES, any_rules, evening, start

EVERY_CHOICE = [(name, choice) for name, rule in RULES.items() for choice in rule.choices]


@pytest.mark.parametrize(("name", "choice"), EVERY_CHOICE)
def test_chips_sum_to_zero_and_undo_is_exact_under_every_house_rule(name, choice):
    for game in GAMES:
        random = Random(f"{name} {choice} {game}")
        first = Sitting.start(game, NAMES[: random.randint(2, 5)], any_rules(random).changed({name: choice}))
        states = [first.state]
        for sitting in evening(first, random, 150):
            state = sitting.state
            assert sum(state.tabs.values()) + state.pot + state.held == 0
            assert sum(state.winnings.values()) == sum(state.tabs.values())
            assert set(state.seats) | set(state.paid) | set(state.settled) <= set(state.tabs)
            assert state.over or state.player in state.still_in
            assert not state.over or (state.pot, state.bets) == (0, ())
            assert parse_move(str(sitting.move)) == sitting.move
            if sitting.move == Undo():
                states.pop()
                assert state == states[-1]
            else:
                states.append(state)
        for earlier in reversed(states[:-1]):
            sitting = sitting.play(Undo())
            assert sitting.state == earlier
        assert sitting.undoable is None


def test_random_play_meets_every_event_and_can_say_each():
    seen = set()
    evenings = (
        evening(start("airships", "Ann Bo Cy", finish_round=True, target=40), Random(seed), 500)
        for seed in range(8)
    )
    for sitting in chain(*evenings):
        assert standing(sitting.state).endswith(".")
        assert all(str(event).endswith(".") for event in sitting.events)
        seen.update(map(type, sitting.events))
    # These are too rare to wait for, and have their own tests.
    assert {kind.__name__ for kind in set(Event.__subclasses__()) - seen} <= {"PlayOff", "ShotTheMoon"}


def test_anybody_can_settle_at_any_point_and_chips_still_sum_to_zero():
    for sitting in evening(start("airships", "Ann Bo Cy", target=100), Random(2), 600):
        for name in sitting.state.tabs:
            settled = sitting
            for payment in payments_for(sitting.state, name):
                settled = settled.play(Pay(*payment))
            state = settled.state
            assert (owed_by(state, name), state.winnings) == (0, sitting.state.winnings)
            assert sum(state.tabs.values()) + state.pot + state.held == 0


@given(st.lists(st.integers(-50, 50), max_size=19))
def test_payments_clear_every_tab(numbers):
    tabs = {f"P{seat}": tab for seat, tab in enumerate([*numbers, -sum(numbers)])}
    left = Counter(tabs)
    for payer, payee, chips in payments(tabs):
        assert tabs[payer] < 0 < min(chips, tabs[payee])
        left.update({payer: chips, payee: -chips})
    assert set(left.values()) == {0}
    assert len(payments(tabs)) < len(tabs)


@given(st.text("ab é\n\\\"'#,“”=", min_size=1, max_size=8))
def test_any_name_survives_being_written_down(name):
    game = start("ship")
    if game.allows(Join(name)):
        assert "\n" not in str(Join(name))
        assert game.play(str(Join(name))).state == game.play(Join(name)).state


@given(
    st.sampled_from(["", "roll ", "keep ", "bet ", "join ", "next ", "pay Ann Bo ", "rename Ann "]),
    st.text(max_size=20),
)
def test_any_line_is_played_or_refused(verb, text):
    with suppress(Refused):
        assert start("airships").play(verb + text).move is not None
