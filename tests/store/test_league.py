"""Standings, nights, seasons and records, by example."""

from datetime import date

import pytest

from kiosk.league import BEST_TRIP, BIGGEST_POT
from kiosk.rules import Sitting, parse_move
from kiosk.store import StoredNote
from kiosk.store.dates import DateSource
from kiosk.store.league.regulars import likeliest_companies, likeliest_players
from tests.rules.playing import BANK_30, BANK_100, BUST, start
from tests.store.damage import spoil_table
from tests.store.logging_moves import Clock, house_records, log, overview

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
    return [(night.evening.day, night.games) for night in reversed(store.league.nights())]


def test_ties_are_deals_a_void_deal_is_not_and_a_payment_changes_nothing(store):
    store.begin(start("ship"))
    log(store, TIE, FIRST_WINS, "pay Ann Bo 10; next; end")
    assert store.league.standings() == (("Bo", 2, 1, 10), ("Ann", 2, 0, -10))


def test_chips_are_the_tabs_even_in_mid_deal(store):
    game(store)
    store.begin(start("airships", "Bo Cy"))
    assert store.league.standings() == (("Ann", 1, 1, 5), ("Cy", 0, 0, -5), ("Bo", 1, 0, -10))
    log(store, "bet Bo Cy Bo 30 2 3")
    assert overview(store).night_standings == (("Ann", 1, 1, 5), ("Cy", 0, 0, -8), ("Bo", 1, 0, -12))


@pytest.mark.parametrize(
    ("first", "again"), [("Zoë", "ZOË"), ("Straße", "STRASSE"), ("Οδυσσευς", "ΟΔΥΣΣΕΥΣ")]
)
def test_a_name_is_one_player_whatever_its_letter_case(store, first, again):
    game(store, f"{first} Bo")
    game(store, f"{again} Bo")
    assert store.league.standings()[0] == store.league.figures(again).standing == (first, 2, 2, 10)


def test_a_renaming_in_play_moves_that_sitting_alone(store):
    game(store, "Dav Bo")
    store.begin(start("ship", "Dav Bo"))
    log(store, FIRST_WINS, "rename dav Dave")
    assert store.league.standings() == (("Dav", 1, 1, 5), ("Dave", 1, 1, 5), ("Bo", 2, 0, -10))
    log(store, "undo")
    assert store.league.standings()[0] == ("Dav", 2, 2, 10)


def test_the_house_holds_no_place_but_a_player_of_its_name_does(store):
    store.begin(
        Sitting.start("airships", ["House", "Ann"], start("airships", target=100).state.rules, "House")
    )
    log(store, BANK_100)
    assert (store.league.standings(), house_records(store)) == ((), (None, None, None))
    assert (store.league.companies(), store.audit()["throws"]) == ([("Ann",)], 0)
    game(store, "House Ann")
    assert store.league.standings()[0] == ("House", 1, 1, 5)


def test_a_night_runs_past_midnight_and_ends_with_a_long_pause(store, clock):
    for hours in (0, 3, 3):
        clock.wait(hours * HOUR)
        game(store)
    league = overview(store)
    assert (league.night, league.is_tonight, league.night_standings[0].wins) == (date(2025, 3, 7), True, 3)
    clock.wait(17 * HOUR)
    assert (overview(store).night, overview(store).is_tonight) == (date(2025, 3, 7), False)
    game(store, "Cy Di")
    assert [line.player for line in overview(store).night_standings] == ["Cy", "Di"]
    assert games_by_night(store) == [(7, 3), (8, 1)]
    assert store.league.figures("ann")[1:3] == (1, date(2025, 3, 7))


def test_a_pot_counts_on_the_night_that_it_is_won(store, clock):
    store.begin(start("ship"))
    log(store, TIE)
    clock.wait(24 * HOUR)
    log(store, FIRST_WINS)
    assert store.league.standings(night=1) == (("Ann", 1, 0, 0), ("Bo", 1, 0, 0))
    assert store.league.standings(night=2) == (("Bo", 1, 1, 10), ("Ann", 1, 0, -10))


def test_a_clock_that_is_set_in_mid_evening_splits_no_night_and_dates_it(store, clock):
    game(store)
    clock.set("2025-03-21 21:00")
    game(store)
    assert games_by_night(store) == [(21, 2)]


def restarted(clock, folder, left_at, source):
    with clock.store(folder) as store:
        store.begin(start("ship"))
        log(store, left_at)
    clock.source = source
    store = clock.store(folder)
    store.resume()
    return store


BETWEEN_DEALS, IN_MID_DEAL = (FIRST_WINS, f"next; {FIRST_WINS}"), (f"{FIRST_WINS}; next", FIRST_WINS)


@pytest.mark.parametrize(("left_at", "then"), [BETWEEN_DEALS, IN_MID_DEAL])
@pytest.mark.parametrize("source", [DateSource.SYSTEM, DateSource.BATTERY])
@pytest.mark.parametrize(("hours_off", "nights"), [(0.1, [2]), (14, [1, 1])])
def test_a_clock_that_ran_on_tells_whether_a_restart_ended_the_night(
    clock, folder, left_at, then, source, hours_off, nights
):
    with restarted(clock, folder, left_at, source) as store:
        clock.date += hours_off * HOUR
        assert not store.night_is_in_doubt
        log(store, then)
        assert [games for _, games in games_by_night(store)] == nights


@pytest.mark.parametrize(("left_at", "then"), [BETWEEN_DEALS, IN_MID_DEAL])
@pytest.mark.parametrize("answered", ["before play", "after play"])
@pytest.mark.parametrize(("new", "nights"), [(False, [2]), (True, [1, 1])])
def test_where_the_clock_stood_still_the_players_word_settles_it(
    clock, folder, left_at, then, answered, new, nights
):
    with restarted(clock, folder, left_at, DateSource.NONE) as store:
        if answered == "after play":
            log(store, then)
        assert store.night_is_in_doubt
        store.say_night(new=new)
        if answered == "before play":
            log(store, then)
        assert not store.night_is_in_doubt
    with clock.store(folder) as store:
        assert [games for _, games in games_by_night(store)] == nights


@pytest.mark.parametrize(
    ("left_at", "then", "nights"),
    [(*BETWEEN_DEALS, [1, 1]), (*IN_MID_DEAL, [2]), (IN_MID_DEAL[0], f"end; next; {FIRST_WINS}", [1, 1])],
)
def test_with_no_answer_only_a_deal_that_is_carried_on_keeps_its_night(clock, folder, left_at, then, nights):
    with restarted(clock, folder, left_at, DateSource.NONE) as store:
        log(store, then)
        assert [games for _, games in games_by_night(store)] == nights


def test_six_hours_switched_on_need_no_question(clock, folder):
    with restarted(clock, folder, FIRST_WINS, DateSource.NONE) as store:
        clock.wait(6 * HOUR)
        assert (store.night_is_in_doubt, store.night_has_ended) == (False, True)


def test_the_operators_date_dates_the_night_and_lasts_until_a_time_server_gives_one(clock, folder):
    with restarted(clock, folder, FIRST_WINS, DateSource.NONE) as store:
        store.set_date(int(clock.date + 14 * 24 * HOUR))
        assert not store.night_is_in_doubt
        game(store)
    clock.source = DateSource.BATTERY
    clock.wait(24 * HOUR)
    with clock.store(folder) as store:
        game(store)
    clock.source = DateSource.SYSTEM
    clock.set("2025-03-25 20:00")
    with clock.store(folder) as store:
        game(store)
        assert games_by_night(store) == [(7, 1), (21, 1), (22, 1), (25, 1)]


def test_a_lone_drinker_cannot_win_a_season_against_the_house(store):
    store.start_season()
    game(store)
    for name in ("Red", "Bo"):
        store.begin(Sitting.start("ship", [name, "House"], house_seat="House"))
        log(store, FIRST_WINS, f"next; skip; roll 6 5 4 6 6; stand; next; {FIRST_WINS}")
        store.finish()
    league = overview(store)
    assert league.season_standings == league.all_standings == (("Ann", 1, 1, 5), ("Bo", 1, 0, -5))
    assert (league.night_standings, league.most_wins.player) == (league.all_standings, "Ann")


def test_a_ready_made_name_holds_no_place_until_its_player_gives_their_own(store):
    store.begin(start("airships", "RED Bo", target=100))
    log(store, BANK_100)
    assert (store.league.standings(), house_records(store)) == ((("Bo", 1, 0, -5),), (None, None, None))
    assert store.records_just_set == []
    log(store, "rename Red Dave")
    assert house_records(store) == (("Dave", 100), ("Dave", 10), ("Dave", 1))


def test_each_game_has_standings_of_its_own_which_add_up_to_the_whole(store):
    store.begin(start("ship", target=100))
    log(store, FIRST_WINS, "next airships", BANK_100, "next", BUST, BANK_100)
    by_game = dict(overview(store).game_standings)
    assert by_game == {
        "ship": (("Ann", 1, 1, 5), ("Bo", 1, 0, -5)),
        "airships": (("Bo", 2, 2, 10), ("Ann", 2, 0, -10)),
    }
    assert store.league.standings() == (("Bo", 3, 2, 5), ("Ann", 3, 1, -5))


def test_a_deal_that_is_unfinished_when_its_sitting_ends_is_void(store):
    store.begin(start("ship"))
    log(store, TIE)
    store.finish()
    assert store.league.standings() == (("Ann", 1, 0, 0), ("Bo", 1, 0, 0))
    assert store.tabs(store.find(1)) == {"Ann": 0, "Bo": 0}


def test_the_operator_can_begin_a_night(store):
    game(store)
    store.start_night()
    assert not overview(store).is_tonight
    game(store)
    assert games_by_night(store) == [(7, 1), (7, 1)]


def test_a_season_counts_from_its_start_to_its_end(store, clock):
    game(store)
    store.start_season()
    game(store, "Bo Ann")
    clock.wait(48 * HOUR)
    store.end_season()
    game(store)
    league = overview(store)
    assert league.season == (1, date(2025, 3, 7), date(2025, 3, 9))
    assert league.season_standings == (("Bo", 1, 1, 5), ("Ann", 1, 0, -5))
    store.start_season()
    assert (overview(store).season.number, overview(store).season_standings) == (2, ())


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
    standings = store.league.standings()
    store.strike(store.league.top_ten(BEST_TRIP)[0])
    assert house_records(store) == (("Ann", 30), ("Bo", 10), ("Bo", 1))
    assert (store.league.standings(), store.league.figures("Bo").bests) == (
        standings,
        store.league.top_ten(BIGGEST_POT),
    )


def test_a_rescue_keeps_marks_nights_and_decisions_made_since_the_backup(clock, folder):
    with clock.store(folder) as store:
        game(store)
        store.backup()
        store.start_season()
        store.rename_player("Ann", "Annie")
    clock.source = DateSource.NONE
    with clock.store(folder) as store:
        store.begin(start("airships", "Cy Di", target=300))
        by_hand(store, "typed", "roll X X X X b2")
        log(store, "stand", BANK_30, BANK_100, BANK_30, BANK_100)
        store.strike(store.league.top_ten(BEST_TRIP)[0])
        before = overview(store)._replace(is_tonight=False), store.league.nights()
    spoil_table(folder / "log.db", "pictures")
    with clock.store(folder) as store:
        assert ("was damaged" in store.notices[0], len(store.notices)) == (True, 1)
        assert (overview(store), store.league.nights()) == before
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
