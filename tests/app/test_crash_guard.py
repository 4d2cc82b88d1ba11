"""A game that will not resume, and crashes that are not the game's fault."""

import pytest

from kiosk.runtime.outputs import Outputs
from kiosk.table.table import Table
from kiosk.table.view import Idle
from tests.store.logging_moves import logged


def half_a_minute(pub):
    pub.now += 30
    pub.wait(0.5)


@pytest.fixture
def restart(switch_on, tmp_path, monkeypatch):
    """With no clean stop. systemd's runtime folder is in RAM, and is new at each boot."""

    def start(boot="first", **plan):
        (tmp_path / boot).mkdir(exist_ok=True)
        monkeypatch.setenv("RUNTIME_DIRECTORY", str(tmp_path / boot))
        return switch_on(installed=True, **plan)

    return start


@pytest.mark.parametrize("failing", ["resume", "view"])
def test_a_game_that_raises_on_resuming_is_set_aside(pub, switch_on, monkeypatch, failing):
    pub.roll("6 5 4 1 2")
    usual = getattr(Table, failing)

    def poisoned(table, *others):
        result = usual(table, *others)
        return 1 / 0 if table.sitting else result

    monkeypatch.setattr(Table, failing, poisoned)
    pub = switch_on(installed=True)
    pub.wait(1)
    half_a_minute(pub)
    assert isinstance(pub.kiosk.view().body, Idle)
    assert "could not be resumed and was set aside" in pub.says
    assert pub.kiosk.journal.store.audit()["throws"] == 1


def test_power_cuts_are_never_blamed_on_the_game(pub, restart):
    assert all(restart(boot).kiosk.table.sitting for boot in "abcd")


@pytest.mark.parametrize("crashes_before", [0, 4])
def test_a_game_that_kills_the_process_is_set_aside(pub, folder, restart, crashes_before):
    for _ in range(crashes_before + 3):
        restart()
    pub = restart()
    assert isinstance(pub.kiosk.view().body, Idle)
    assert "kept stopping" in pub.says
    half_a_minute(pub)
    assert pub.kiosk.table.sitting
    assert "was set aside" in restart().says
    assert logged(folder) is None


@pytest.mark.parametrize("crashes", [3, 4, 7])
def test_a_driver_that_kills_the_process_costs_no_game(pub, restart, crashes):
    pub.roll("6 5 4 1 2")
    before = pub.state
    for _ in range(crashes + 1):
        pub = restart(game="ship", players=("Ann", "Bo"))
    half_a_minute(pub)
    assert pub.state == before
    assert "kept stopping" not in pub.says
    half_a_minute(pub)
    assert restart().state == before


def test_a_game_started_while_another_is_held_back_is_not_blamed_for_it(pub, restart):
    for _ in range(4):
        pub = restart()
    pub.kiosk.start("ship", ("Cy", "Di"))
    half_a_minute(pub)
    assert restart().state.seats == ("Cy", "Di")


def test_an_error_that_no_game_causes_ends_the_process_but_not_the_game(pub, folder, monkeypatch):
    before = pub.state
    monkeypatch.setattr(Outputs, "controls", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        pub.wait(2)
    assert logged(folder).state == before
