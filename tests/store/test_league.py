"""Standings, nights, seasons and records, by example."""

from datetime import date

import pytest

from kiosk.league import BEST_TRIP, BIGGEST_POT
from kiosk.rules import Sitting, parse_move
from kiosk.store import StoredNote
from kiosk.store.league.regulars import likeliest_companies, likeliest_players
from tests.rules.playing import BANK_30, BANK_100, BUST, start
from tests.store.damage import spoil_table
from tests.store.logging_moves import Clock, house_records, log

HOUR = 3600
FIRST_WINS = "roll 6 5 4 6 6; stand; roll 6 5 4 1 1"
TIE = "roll 6 5 4 6 6; stand; roll 6 5 4 6 6"


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def store(clock, folder):
    with clock.store(folder) as store:
        yield store


def game(store, players="Ann Bo"):
    """The first player wins a deal of Ship, and the sitting is settled."""
    store.begin(start("ship", players))
    log(store, FIRST_WINS)
    store.finish()


def by_hand(store, kind, script):
    sitting = store.sitting
    store.append([sitting := sitting.play(move) for move in script.split(";")], [StoredNote(kind)])


def games_by_night(store):
    return [(night.evening.day, night.games) for night in reversed(store.nights())]


def test_ties_are_deals_a_void_deal_is_not_and_a_payment_changes_nothing(store):
    store.begin(start("ship"))
    log(store, TIE, FIRST_WINS, "pay Ann Bo 10; next; end")
    assert store.standings() == (("Bo", 2, 1, 10), ("Ann", 2, 0, -10))


def test_chips_are_the_tabs_even_in_mid_deal(store):
    game(store)
    store.begin(start("airships", "Bo Cy"))
    assert store.standings() == (("Ann", 1, 1, 5), ("Cy", 0, 0, -5), ("Bo", 1, 0, -10))
    log(store, "bet Bo Cy Bo 30 2 3")
    assert store.league().night_standings == (("Ann", 1, 1, 5), ("Cy", 0, 0, -8), ("Bo", 1, 0, -12))


@pytest.mark.parametrize(
    ("first", "again"), [("Zoë", "ZOË"), ("Straße", "STRASSE"), ("Οδυσσευς", "ΟΔΥΣΣΕΥΣ")]
)
def test_a_name_is_one_player_whatever_its_letter_case(store, first, again):
    game(store, f"{first} Bo")
    game(store, f"{again} Bo")
    assert store.standings()[0] == store.figures(again).standing == (first, 2, 2, 10)


def test_a_renaming_in_play_moves_that_sitting_alone(store):
    game(store, "Red Bo")
    store.begin(start("ship", "Red Bo"))
    log(store, FIRST_WINS, "rename red Dave")
    assert store.standings() == (("Dave", 1, 1, 5), ("Red", 1, 1, 5), ("Bo", 2, 0, -10))
    log(store, "undo")
    assert store.standings()[0] == ("Red", 2, 2, 10)


def test_the_house_holds_no_place_but_a_player_of_its_name_does(store):
    store.begin(
        Sitting.start("airships", ["House", "Ann"], start("airships", target=100).state.rules, "House")
    )
    log(store, BANK_100)
    assert (store.standings(), house_records(store)) == ((("Ann", 1, 0, 0),), (None, None, None))
    assert (store.companies(), store.audit()["throws"]) == ([("Ann",)], 0)
    game(store, "House Ann")
    assert store.standings()[0] == ("House", 1, 1, 5)


def test_a_night_runs_past_midnight_and_ends_with_a_long_pause(store, clock):
    for hours in (0, 3, 3):
        clock.wait(hours * HOUR)
        game(store)
    league = store.league()
    assert (league.night, league.is_tonight, league.night_standings[0].wins) == (date(2025, 3, 7), True, 3)
    clock.wait(17 * HOUR)
    assert (store.league().night, store.league().is_tonight) == (date(2025, 3, 7), False)
    game(store, "Cy Di")
    assert [line.player for line in store.league().night_standings] == ["Cy", "Di"]
    assert games_by_night(store) == [(7, 3), (8, 1)]
    assert store.figures("ann")[1:3] == (1, date(2025, 3, 7))


def test_a_pot_counts_on_the_night_that_it_is_won(store, clock):
    store.begin(start("ship"))
    log(store, TIE)
    clock.wait(24 * HOUR)
    log(store, FIRST_WINS)
    assert store.standings(night=1) == (("Ann", 1, 0, 0), ("Bo", 1, 0, 0))
    assert store.standings(night=2) == (("Bo", 1, 1, 10), ("Ann", 1, 0, -10))


def test_a_clock_that_is_set_in_mid_evening_splits_no_night_and_dates_it(store, clock):
    game(store)
    clock.set("2025-03-21 21:00")
    game(store)
    assert games_by_night(store) == [(21, 2)]


@pytest.mark.parametrize(
    ("doubtful", "left_at", "then", "nights"),
    [
        (False, FIRST_WINS, f"next; {FIRST_WINS}", [2]),
        (True, FIRST_WINS, f"next; {FIRST_WINS}", [1, 1]),
        (True, f"{FIRST_WINS}; next", FIRST_WINS, [2]),  # a power cut in mid-deal
        (True, f"{FIRST_WINS}; next", f"end; next; {FIRST_WINS}", [1, 1]),  # switched off in mid-deal
    ],
)
def test_a_restart_begins_a_night_if_the_date_may_have_stood_still(
    clock, folder, doubtful, left_at, then, nights
):
    with clock.store(folder) as store:
        store.begin(start("ship"))
        log(store, left_at)
    clock.doubtful = doubtful
    with clock.store(folder) as store:
        store.resume()
        assert store.league().is_tonight != doubtful
        log(store, then)
        assert [games for _, games in games_by_night(store)] == nights


def test_the_operator_can_begin_a_night(store):
    game(store)
    store.start_night()
    assert not store.league().is_tonight
    game(store)
    assert games_by_night(store) == [(7, 1), (7, 1)]


def test_a_season_counts_from_its_start_to_its_end(store, clock):
    game(store)
    store.start_season()
    game(store, "Bo Ann")
    clock.wait(48 * HOUR)
    store.end_season()
    game(store)
    league = store.league()
    assert league.season == (1, date(2025, 3, 7), date(2025, 3, 9))
    assert league.season_standings == (("Bo", 1, 1, 5), ("Ann", 1, 0, -5))
    store.start_season()
    assert (store.league().season.number, store.league().season_standings) == (2, ())


@pytest.mark.parametrize("kind", ["typed", "fixed"])
def test_a_trip_with_a_roll_by_hand_sets_no_record_but_still_wins(store, kind):
    store.begin(start("airships", target=100, opening_score=0))
    by_hand(store, kind, "roll X X X 2 b3")
    log(store, "roll X bV; roll X X X 2 b3; stand")
    assert house_records(store) == (None, None, ("Ann", 1))
    log(store, "next", BANK_30)
    assert house_records(store)[0] == ("Bo", 30)


def test_only_a_broken_record_is_news(store):
    store.begin(start("airships", opening_score=0))
    news = []
    for trip in (BANK_30, BANK_30, BUST, BANK_100, "join Cy"):
        log(store, trip)
        news.append([(record.player, record.value) for record in store.records_just_set])
    assert news == [[("Ann", 30)], [], [], [("Bo", 100)], []]


def test_a_struck_record_gives_way_to_the_next_and_leaves_the_rest(store):
    store.begin(start("airships", target=100))
    log(store, BANK_30, BANK_100)
    standings = store.standings()
    store.strike(store.top_ten(BEST_TRIP)[0])
    assert house_records(store) == (("Ann", 30), ("Bo", 10), ("Bo", 1))
    assert (store.standings(), store.figures("Bo").bests) == (standings, store.top_ten(BIGGEST_POT))


def test_a_rescue_keeps_marks_nights_and_decisions_made_since_the_backup(clock, folder):
    with clock.store(folder) as store:
        game(store)
        store.backup()
        store.start_season()
        store.rename_player("Ann", "Annie")
    clock.doubtful = True
    with clock.store(folder) as store:
        store.begin(start("airships", "Cy Di", target=300))
        by_hand(store, "typed", "roll X X X X b2")
        log(store, "stand", BANK_30, BANK_100, BANK_30, BANK_100)
        store.strike(store.top_ten(BEST_TRIP)[0])
        before = store.league()._replace(is_tonight=False), store.nights()
    spoil_table(folder / "log.db", "pictures")
    with clock.store(folder) as store:
        assert "10 moves were rescued" in " ".join(store.notices)
        assert (store.league(), store.nights()) == before
    assert (len(before[1]), [record.value for record in before[0].top_tens[0]]) == (2, [100, 30, 30])


def test_the_likeliest_company_has_played_often_and_lately():
    friday, once = ("Ann", "Bo", "Cy"), ("Di", "Ed")
    past = [once, ("Cy", "Ann", "Bo"), friday, friday, ("Flo", "Gus")]
    assert likeliest_companies(past) == [("Cy", "Ann", "Bo"), once, ("Flo", "Gus")]
    assert likeliest_players(past, ()) == ["Cy", "Ann", "Bo", "Di", "Ed", "Flo", "Gus"]
    assert likeliest_players(past, ["FLO"])[0] == "Gus"


def test_a_fixed_throw_keeps_the_picture_of_the_one_that_it_put_right(store):
    store.begin(start("ship"))
    store.append(store.sitting.play("roll 6 5 4 1 2"), [StoredNote("throw", "read", {"dice": []}, b"jpeg")])
    log(store, "stand")
    by_hand(store, "fixed", "undo; undo; roll 6 5 4 1 3; stand")
    by_hand(store, "typed", "roll 6 5 4 6 6")
    by_hand(store, "fixed", "undo; roll 6 5 4 6 5")
    assert [(t.note.kind, parse_move(t.roll).text[-3:], t.read and t.read.text) for t in store.throws(9)] == [
        ("throw", "1 2", "read"),
        ("fixed", "1 3", "read"),
        ("typed", "6 6", None),
        ("fixed", "6 5", None),
    ]
