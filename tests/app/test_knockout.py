"""A knockout night through the whole kiosk and its log."""

import json
import sqlite3
from collections import Counter
from datetime import date
from pathlib import Path
from random import Random

import pytest

from kiosk.knockout import record
from kiosk.knockout.steps import Terms
from kiosk.store import Store
from kiosk.table.view import Bracket, Idle, Play
from tests.app.kiosk_pub import KioskPub
from tests.app.knockout_pub import (
    REGULARS,
    drawn_knockout,
    lines,
    make_regulars,
    play_a_deal,
    play_a_heat,
    take_a_turn,
)
from tests.store.shell import contents, run
from tests.table.harness import KEEP, STAND

SAMPLE = Path(__file__).parents[1] / "knockout" / "memos-1.json"


@pytest.fixture
def pub(tmp_path):
    (tmp_path / "data").mkdir()
    pub = KioskPub(tmp_path / "data")
    yield pub
    pub.kiosk.close()


def champions(pub):
    return [(it.player, it.game, it.entrants) for it in pub.kiosk.journal.history.league().champions]


def knockout_menu(pub, *labels):
    pub.menu("Knockout", *labels)
    pub.wait(4)


def test_sixteen_regulars_and_a_restart_take_at_most_sixty_presses_outside_the_games(pub):
    make_regulars(pub)
    pub.kiosk.services.settings.change("pin", "2413")
    pub.menu("Operator")
    for digit in (2, 4, 1, 3):
        pub.tap(*[KEEP] * digit, STAND)
    pub.choose("Knockout night", "Game", "Game")
    pub.choose("Open the entries")
    pub.tap(KEEP, *[STAND] * 16)
    pub.choose("Done")
    assert sorted(pub.body.entered) == REGULARS
    pub.tap(STAND)
    pub.wait(4)
    in_games = play_a_heat(pub) + play_a_heat(pub)
    pub.tap(KEEP)
    in_games += take_a_turn(pub)
    before = lines(pub)
    pub.switch_on()
    assert (lines(pub), len(pub.state.played)) == (before, 1)
    pub.wait(3)
    pub.tap(KEEP)  # it is not a new night
    in_games += play_a_deal(pub) + play_a_heat(pub) + play_a_heat(pub)
    assert pub.body.headline == "Ann is the champion!"
    pub.tap(KEEP)
    pub.wait(4)
    assert isinstance(pub.body, Idle)
    assert champions(pub) == [("Ann", "threes", 16)]
    assert pub.presses - in_games <= 60


def test_a_heat_starts_with_one_press_is_for_points_and_gives_way_to_the_bracket(pub):
    drawn_knockout(pub)
    first, second = (list(lines(pub)[title]) for title in ("Heat 1", "Heat 2"))
    assert sorted(first + second) == REGULARS[:8]
    assert pub.body.headline == f"On next: {', '.join(first[:3])} and {first[3]}"
    pub.tap(KEEP)
    assert (list(pub.state.seats), pub.body.pot) == (first, None)
    assert pub.body.heat == (
        "Heat 1: the winner goes through.",
        f"On next: {', '.join(second[:3])} and {second[3]}.",
    )
    play_a_deal(pub, first[2])
    assert (pub.body.headline, pub.buttons[0]) == (f"{first[2]} goes through!", "Start heat 2")
    pub.wait(10)
    assert isinstance(pub.body, Bracket)
    assert lines(pub)["Final"] == {first[2]: "in", "Heat 2": "to come"}


def test_a_heat_of_two_wins_takes_more_deals(pub):
    drawn_knockout(pub, REGULARS[:4], wins=2)
    play_a_heat(pub, "Bo")
    assert (pub.says, pub.buttons[0]) == ("Bo wins the deal | Final: first to 2 wins. Bo has 1.", "Next deal")
    for winner in ("Cy", "Bo"):
        pub.switch_on()
        pub.tap(KEEP)
        play_a_deal(pub, winner)
    assert champions(pub) == [("Bo", "threes", 4)]


def test_undoing_the_winning_move_takes_back_the_champion(pub):
    drawn_knockout(pub, REGULARS[:4])
    play_a_heat(pub)
    assert len(champions(pub)) == 1
    pub.menu("Undo")
    pub.wait(4)
    assert (champions(pub), pub.body.heat) == ([], ("Final: the winner is the champion.",))


def test_a_fixed_die_that_turns_a_win_into_a_tie_takes_the_win_back(pub):
    drawn_knockout(pub, REGULARS[:4], "ship")
    pub.tap(KEEP)
    pub.throw("6 5 4 1 1")
    pub.tap(STAND)
    for dice in ("1 1 1 1 1", "2 2 2 2 2", "6 5 4 1 2"):
        pub.throw(dice)
    assert len(champions(pub)) == 1
    pub.menu("Fix a die", "The 2", "It is a 1")
    pub.wait(4)
    assert (pub.state.deal, champions(pub)) == (2, [])


def test_a_result_can_be_undone_and_played_again_until_the_next_heat_begins(pub):
    drawn_knockout(pub)
    first = list(lines(pub)["Heat 1"])
    play_a_heat(pub, first[0])
    knockout_menu(pub, "Undo the last result")
    play_a_heat(pub, first[1])
    pub.tap(KEEP)
    assert lines(pub)["Final"] == {first[1]: "in", "Heat 2": "to come"}
    pub.menu("Knockout")
    assert "Undo the last result" not in pub.enabled


def test_absentees_are_scratched_and_latecomers_join_a_heat_that_has_not_begun(pub):
    make_regulars(pub, REGULARS[:9])
    drawn_knockout(pub)
    first, second = (list(lines(pub)[title]) for title in ("Heat 1", "Heat 2"))
    knockout_menu(pub, "Scratch a player", first[0])
    pub.tap(KEEP)
    knockout_menu(pub, "Scratch a player", first[1])
    knockout_menu(pub, "Add a latecomer", "Ivy")
    assert (list(pub.state.seats), list(lines(pub)["Heat 2"])) == (first[2:], [*second, "Ivy"])
    knockout_menu(pub, "Scratch a player", first[2])
    assert pub.body.headline == f"{first[3]} goes through!"
    knockout_menu(pub, "Scratch a player", first[3])
    play_a_heat(pub, "Ivy")
    assert champions(pub) == [("Ivy", "threes", 9)]


def test_nobody_joins_a_heat_from_the_players_menu(pub):
    drawn_knockout(pub)
    pub.tap(KEEP)
    pub.menu("Players", "Join", "Violet")
    assert ("a latecomer can enter" in pub.banners, len(pub.state.seats)) == (True, 4)


def test_a_game_for_chips_keeps_its_tabs_and_is_never_taken_for_a_heat(pub):
    pub.kiosk.start("threes", ["Ann", "Bo"])
    pub.show()
    pub.table.organiser.open(Terms("threes", 2))
    for name in REGULARS[:4]:
        pub.table.organiser.enter(name)
    play_a_deal(pub)
    assert pub.body.headline == "Ann wins 10 chips!"
    knockout_menu(pub, "Back to the knockout")
    assert [each.tabs for each in pub.kiosk.journal.history.unpaid()] == [(("Ann", 5), ("Bo", -5))]
    pub.tap(STAND)
    pub.wait(4)
    winner, loser = lines(pub)["Heat 1"]
    play_a_heat(pub, winner)
    pub.kiosk.services.settings.change("stakes", False)
    pub.wait(1)
    pub.kiosk.start("threes", [winner, loser])
    play_a_deal(pub, loser)
    assert lines(pub)["Heat 1"] == {winner: "through", loser: "out"}


def test_a_long_pause_loses_nothing_and_closes_only_a_knockout_that_is_won(pub):
    drawn_knockout(pub, REGULARS[:4])
    pub.wait(3600)
    assert (isinstance(pub.body, Idle), pub.buttons[0]) == (True, "Start the final")
    pub.tap(KEEP)
    take_a_turn(pub)
    pub.wait(3600)
    pub.tap(KEEP)
    assert isinstance(pub.body, Play)
    play_a_deal(pub)
    pub.wait(3600)
    assert (pub.table.organiser.knockout, pub.table.sitting, len(champions(pub))) == (None, None, 1)


class PowerCut(BaseException):
    pass


@pytest.mark.parametrize("seed", range(3))
def test_power_cuts_between_any_two_writes_lose_no_result(pub, monkeypatch, seed):
    """Two heats and a final, each of two wins, with the power cut before one write in three."""
    luck, cuts, off = Random(seed), Counter(), False

    def cut_before(name, write):
        def maybe(*arguments, **options):
            if luck.random() < 1 / 3:
                cuts[name] += 1
                raise PowerCut
            return write(*arguments, **options)

        return maybe

    drawn_knockout(pub, REGULARS[:4], heat_size=2, wins=2)
    for name in ("add_memo", "begin", "append", "finish"):
        monkeypatch.setattr(Store, name, cut_before(name, getattr(Store, name)))
    for _ in range(300):
        try:
            if off:
                pub.switch_on()
            elif champions(pub):
                break
            elif pub.table.sitting and not pub.state.over and "night" not in pub.says:
                take_a_turn(pub)
            else:
                pub.tap(KEEP)
            off = False
        except PowerCut:
            off = True
    assert (cuts["add_memo"] > 0, champions(pub)) == (True, [("Ann", "threes", 4)])
    assert sorted(line.wins for line in pub.kiosk.journal.history.league().all_standings) == [0, 0, 2, 4]


def test_a_step_that_cannot_be_saved_is_not_taken(disk, pub):
    drawn_knockout(pub)
    disk.fault = sqlite3.SQLITE_FULL
    pub.tap(KEEP)
    assert (pub.table.sitting, pub.table.organiser.knockout.begun) == (None, ())
    pub.tap(KEEP)  # play on unsaved
    play_a_heat(pub)
    disk.fault, played = None, lines(pub)
    pub.wait(60)
    pub.switch_on()
    assert (lines(pub), pub.buttons[0]) == (played, "Start heat 2")


def test_it_is_in_a_backup(pub, tmp_path):
    drawn_knockout(pub)
    play_a_heat(pub)
    assert run("backup", "--data", pub.folder, "--out", tmp_path / "table.zip").returncode == 0
    assert run("restore", "--data", tmp_path / "other", tmp_path / "table.zip").returncode == 0
    other = KioskPub(tmp_path / "other")
    assert (lines(other), other.buttons[0]) == (lines(pub), "Start heat 2")
    other.kiosk.close()


def test_it_follows_a_rename_a_merger_and_an_erasure(pub):
    drawn_knockout(pub, ["Ann", "Bo", "Cy", "Di", "Ed", "Xanthe"], heat_size=6)
    pub.kiosk.open_operator()
    store = pub.kiosk.journal.store
    store.rename_player("Ann", "Annie")
    store.rename_player("Cy", "Bo")
    store.erase_player("Xanthe")
    pub.kiosk.operator.close()
    pub.wait(1)
    pub.switch_on()
    play_a_heat(pub, "Annie")
    assert sorted(pub.state.seats) == ["Annie", "Bo", "Di", "Ed"]
    pub.tap(KEEP)
    pub.wait(4)
    pub.kiosk.journal.store.rename_player("Annie", "Anne")
    assert champions(pub) == [("Anne", "threes", 6)]
    pub.kiosk.journal.store.erase_player("Anne")
    assert champions(pub) == []
    pub.kiosk.close()
    assert not any(b"Xanthe" in content for content in contents(pub.folder).values())


def test_the_champion_is_dated_in_the_menu_the_idle_show_and_the_command(pub):
    drawn_knockout(pub, REGULARS[:4])
    play_a_heat(pub)
    pub.tap(KEEP)
    pub.wait(4)
    (line,) = map(
        json.loads, run("standings", "--data", pub.folder, "--champions", "--json").stdout.splitlines()
    )
    day = date.fromisoformat(line.pop("date"))
    assert (line, (date.today() - day).days in (0, 1)) == (
        {"player": "Ann", "game": "threes", "entrants": 4},
        True,
    )
    for _ in range(pub.body.step[1]):
        if pub.body.slide.title == "Knockout champions":
            break
        pub.wait(10)
    rows = pub.body.slide.rows
    assert [(row.label, *row.cells, row.value) for row in rows] == [
        ("Ann", "Threes", f"{day.day} {day:%b %Y}")
    ]
    pub.menu("Standings", "Knockout champions")
    assert pub.body.rows == rows


def test_the_operator_can_give_a_knockout_up(pub):
    drawn_knockout(pub)
    pub.tap(KEEP)
    pub.kiosk.open_operator()
    pub.wait(1)
    pub.choose("Knockout night", "End the knockout", "Yes, end it", "Back to the table")
    pub.switch_on()
    assert (isinstance(pub.body, Idle), pub.table.organiser.knockout, champions(pub)) == (True, None, [])


def test_the_first_format_resumes(pub):
    for players, data in json.loads(SAMPLE.read_text(encoding="utf-8")):
        pub.kiosk.journal.store.add_memo(record.TOPIC, players, data)
    pub.switch_on()
    assert champions(pub) == [("Zoë", "ship", 4)]
    assert lines(pub) == {
        "Heat 1": {"Cy": "out", "Ann": "through", "Ed": "scratched"},
        "Heat 2": {"Bo": "in", "Di": "in", "Flo": "in"},
        "Final": {"Ann": "in", "Heat 2": "to come"},
    }


@pytest.mark.parametrize(
    ("version", "fields", "cause"), [(2, {}, "newer dice-kiosk"), (1, {"sides": 3}, "cannot be read")]
)
def test_a_knockout_that_cannot_be_followed_says_so_and_leaves_the_table_free(pub, version, fields, cause):
    pub.kiosk.journal.store.add_memo(record.TOPIC, [], {"version": version, "step": "open", "with": fields})
    pub.switch_on()
    assert cause in pub.banners
    drawn_knockout(pub)


@pytest.mark.parametrize("seed", range(3))
def test_after_any_presses_throws_and_restarts_keep_still_leads_to_a_champion(pub, seed):
    luck = Random(seed)
    make_regulars(pub, REGULARS[:10])
    drawn_knockout(pub, REGULARS[:7], heat_size=2 + seed % 3, wins=1 + seed % 2)
    acts = {
        lambda: pub.tap(KEEP, pause=0.5): 8,
        lambda: pub.tap(STAND, pause=0.5): 6,
        lambda: pub.hold(KEEP, 1.6): 1,
        lambda: pub.hold(STAND, 1.6): 1,
        lambda: pub.throw(" ".join(luck.choices("123456", k=5))): 4,
        lambda: pub.wait(luck.choice([4, 4, 20])): 2,
        pub.switch_on: 0.3,
    }
    for act in luck.choices(list(acts), list(acts.values()), k=300):
        act()
        if operator := pub.kiosk.operator:
            operator.close()
        assert pub.table.organiser.knockout or champions(pub)
    pub.switch_on()
    for _ in range(300):
        if champions(pub):
            break
        if not pub.table.organiser.has_the_table:
            end_the_other_game(pub)
        elif pub.table.sitting and not pub.state.over and "night" not in pub.says:
            take_a_turn(pub)
        else:
            pub.tap(KEEP)
    assert len(champions(pub)) == 1


def end_the_other_game(pub):
    if not pub.state.over:
        pub.menu("End game")
        pub.wait(4)
    knockout_menu(pub, "Back to the knockout")
