from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kiosk.table.seats import NAMES
from kiosk.table.view import Banner, ButtonView, Item, Row, Tone
from tests.screens import views
from tests.screens.looking import drawn, faults, pixels
from tests.screens.views import CROWD, SIZES, VIEWS


@pytest.mark.parametrize("name", VIEWS)
@pytest.mark.parametrize("size", SIZES, ids=str)
def test_nothing_overlaps_or_is_cut_off(size, name):
    assert faults(drawn(VIEWS[name], size), may_cut=name == "question") == []


def test_overlapping_cut_and_tiny_text_would_be_noticed():
    assert any("overlaps" in fault for fault in faults(_with_a_line_doubled()))
    assert any("cut short" in fault for fault in faults(drawn(views.ship(headline="Throw again " * 60))))


def _with_a_line_doubled():
    screen = drawn(VIEWS["ship"])
    screen.written.append(screen.written[0])
    return screen


@pytest.mark.parametrize("game", [views.ship, views.airships])
@pytest.mark.parametrize("size", [(800, 480), (480, 800)], ids=str)
def test_any_number_of_players_see_their_names_their_scores_and_the_pot(size, game):
    for count in range(2, 21):
        view = game(CROWD[:count], listed=views.LISTED[: count % 2], pot=777)
        screen = drawn(view, size)
        assert faults(screen) == [], count
        lines = [line.text for line in screen.written]
        assert "777" in lines
        for seat in view.body.seats:
            assert seat.name in screen.text
            assert str(seat.score) in lines or seat.status in ("out", "joining") or not seat.score


@pytest.mark.parametrize("size", [(800, 480), (480, 800)], ids=str)
def test_the_longest_names_lose_only_their_ends(size):
    names = [f"{name} {views.LONGEST}"[:40] for name in NAMES]
    for view in (views.airships(names), views.ship(names[:2]), views.settle(names[:10])):
        screen = drawn(view, size)
        assert faults(screen, may_cut=True) == []
        assert all(seat.name.split()[0] in screen.text for seat in view.body.seats)


@pytest.mark.parametrize("name", VIEWS)
def test_the_screen_always_says_what_each_button_does(name):
    text = drawn(replace(VIEWS[name], keep=ButtonView("Buy", "menu"), stand=ButtonView(note="Not yet"))).text
    assert "KEEP Buy hold: menu" in text
    assert "STAND Not yet" in text


def test_points_only_play_shows_no_pot():
    assert "POT" in drawn(views.airships()).text
    assert "POT" not in drawn(views.airships(pot=None)).text


def test_the_chosen_item_is_always_in_sight():
    items = tuple(Item(f"Choice {number}.") for number in range(100))
    for size in ((800, 480), (480, 800)):
        for cursor in range(0, 100, 3):
            assert f"Choice {cursor}." in drawn(views.page("Many", items=items, cursor=cursor), size).text


def test_what_does_not_fit_at_once_takes_turns():
    banners = tuple(Banner(f"Fault {number}.") for number in range(4))
    notes = tuple(f"Note {number}. {views.LISTED[0]}" for number in range(7))
    rows = tuple(Row(f"Row {number}.", "1") for number in range(30))
    for view, wanted in (
        (replace(views.ship(listed=notes), banners=banners), [*notes, *(each.text for each in banners)]),
        (views.page("Audits", rows=rows), [row.label for row in rows]),
        (views.settle(NAMES), [f"{name} pays Red" for name in NAMES[1:]]),
    ):
        screen, seen = drawn(view), ""
        for second in range(40):
            screen.draw(view, second)
            seen += screen.text
        assert [text for text in wanted if text.replace("'", "’") not in seen] == []


def test_the_newest_correction_shows_first_whenever_it_comes():
    for now in (0, 5, 9):
        assert "a 5 became a 6" in drawn(views.ship(listed=views.LISTED), now=now).text


@pytest.mark.parametrize("tone", [Tone.GOOD, Tone.WARNING, Tone.BAD])
def test_a_tone_has_a_sign_as_well_as_a_colour(tone):
    def left_of_the_words(view):
        screen = drawn(view)
        line = next(line for line in screen.written if line.text == "Throw")
        return pixels(screen)[24:58, line.ink.top : line.ink.bottom].mean(axis=2).std(axis=0).max()

    assert left_of_the_words(views.ship(headline="Throw", detail="")) < 1
    assert left_of_the_words(views.ship(headline="Throw", detail="", tone=tone)) > 20


AWKWARD = [
    "",
    " ",
    "\0",
    "\u200b",
    "\u202egnirts",
    "\ud800",
    "😀" * 40,
    "e" + "\u0301" * 90,
    "a\nb\tc",
    "%s{0}<b>",
    "W" * 5000,
    "ab " * 5000,
    "中文",
    "ﷺ" * 40,
]


def _saying(text):
    return [
        replace(
            views.airships(
                (text, text + "2"), headline=text, detail=text, bets=(text,), hints=(Row(text, text),)
            ),
            keep=ButtonView(text, text),
            banners=(Banner(text),),
        ),
        views.page(
            text, text=(text, text), rows=(Row(text, text),) * 5, items=(Item(text, text, colour=99),)
        ),
        views.settle((text, text + "2")),
        replace(VIEWS["name"], body=replace(VIEWS["name"].body, text=text, problem=text)),
    ]


@pytest.mark.parametrize("text", AWKWARD, ids=range(len(AWKWARD)))
def test_awkward_text_is_harmless(text):
    for view in _saying(text):
        assert faults(drawn(view), may_cut=True) == []


@settings(max_examples=25)
@given(st.text(max_size=60))
def test_any_text_at_all_stays_on_the_screen(text):
    for view in _saying(text):
        assert [fault for fault in faults(drawn(view), may_cut=True) if "off the screen" in fault] == []


@pytest.mark.parametrize("size", [(240, 240), (320, 240), (2560, 400), (1000, 1000)], ids=str)
def test_a_window_dragged_to_a_silly_shape_still_says_whose_turn_it_is(size):
    for view in VIEWS.values():
        drawn(view, size)
    assert "Bo’s turn" in drawn(VIEWS["ship"], size).text


@pytest.mark.parametrize("size", [(800, 480), (480, 800)], ids=str)
def test_one_endless_name_in_a_crowd_costs_no_other_its_end(size):
    screen = drawn(views.ship(["Christopher", *NAMES[:18], "W" * 40]), size)
    assert [line.text[0] for line in screen.written if line.cut] in ([], ["W"])
