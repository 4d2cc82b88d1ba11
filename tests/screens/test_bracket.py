from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from kiosk.knockout.steps import BeginHeat, Draw, Terms
from kiosk.table.view import ButtonView, View
from kiosk.table.views.bracket import bracket_view
from tests.knockout.stepping import any_night
from tests.screens.looking import drawn, faults

BUTTONS = ButtonView("Start heat 3", "menu"), ButtonView("Knockout menu")


@pytest.mark.parametrize("size", [(800, 480), (480, 800), (1280, 720)])
@pytest.mark.parametrize(("count", "heat_size"), [(4, 6), (9, 2), (16, 4), (37, 3), (64, 2), (64, 6)])
def test_no_name_is_cut_or_overlaps_and_those_on_next_are_always_in_sight(size, count, heat_size):
    night = list(any_night(Random(count), count, Terms("ship", heat_size, 2)))
    moments = [before for (_, before), (step, _) in pairwise(night) if isinstance(step, Draw | BeginHeat)]
    for knockout in (*moments[:: max(1, len(moments) // 4)], night[-1][1]):
        knockout = replace(knockout, names=tuple(f"Maggie {number}" for number in range(len(knockout.names))))
        screen = drawn(View(bracket_view(knockout, playing=False), *BUTTONS), size)
        assert faults(screen) == []
        for heat in knockout.to_play[:1]:
            words = " ".join(line.text for line in screen.written if "On next" not in line.text)
            assert all(name in words for name in knockout.named(heat.contenders))


@pytest.mark.parametrize("heat_size", range(2, 7))
def test_the_pages_have_every_heat_that_is_still_to_be_played_in_this_round(heat_size):
    for _, knockout in any_night(Random(heat_size), 64, Terms("ship", heat_size)):
        pages = bracket_view(knockout, playing=False).pages
        shown = {heat.number for page in pages for each in page for heat in each.heats}
        assert {heat.number for heat in knockout.to_play if heat.round == knockout.to_play[0].round} <= shown
