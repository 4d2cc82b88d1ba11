import json

import pytest

from tests.store.logging_moves import Clock
from tests.store.shell import assert_refused, run
from tests.store.test_formats import standings
from tests.store.test_league import game


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    folder, clock = tmp_path_factory.mktemp("league"), Clock()
    with clock.store(folder) as store:
        game(store, "Ann Bo")
        store.start_season()
        game(store, "Ann Zoë")
        clock.wait(24 * 3600)
        game(store, "Zoë Bo")
    return folder


def test_a_line_a_player_best_first(played):
    lines = run("standings", "--data", played, "--json").stdout.splitlines()
    assert json.loads(lines[0]) == {"player": "Ann", "deals": 2, "wins": 2, "chips": 10}
    assert run("standings", "--data", played).stdout.splitlines() == [
        "player  deals  wins  chips",
        "Ann         2     2     10",
        "Zoë         2     1      0",
        "Bo          2     0    -10",
    ]


@pytest.mark.parametrize(
    ("flags", "lines"),
    [
        ("--tonight", [("Zoë", 1, 1, 5), ("Bo", 1, 0, -5)]),
        ("--night 1 --player bo", [("Bo", 1, 0, -5)]),
        ("--season", [("Ann", 1, 1, 5), ("Zoë", 2, 1, 0), ("Bo", 1, 0, -5)]),
        ("--season 1 --player ZOË", [("Zoë", 2, 1, 0)]),
        ("--records --player Zoë", [("pot", 3, "Zoë", 10, "2025-03-08")]),
        ("--nights", [(1, "2025-03-07", 2, 3), (2, "2025-03-08", 1, 2)]),
    ],
)
def test_flags_narrow_it(played, flags, lines):
    assert standings(played, *flags.split()) == lines


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--tonight --season", "choose one"),
        ("--season 2", "the latest is 1"),
        ("--night 3", "no night 3"),
        ("--night x", "not a valid"),
        ("--player Ed", "nobody called Ed"),
        ("--nights --player Bo", "does not go with"),
    ],
)
def test_a_bad_flag_gets_one_line(played, flags, cause):
    assert_refused(run("standings", "--data", played, *flags.split()), cause)


def test_a_folder_with_no_log_gets_one_line(folder):
    assert_refused(run("standings", "--data", folder), "there is no log")
