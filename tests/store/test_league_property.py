"""Whatever is played and undone, the summaries' figures equal those of a plain replay."""

from random import Random

import pytest

from kiosk.league import RECORD_TITLES
from kiosk.rules import Roll, Sitting, Undo
from kiosk.rules.games import GAMES
from kiosk.store import Store, read_log, writer
from kiosk.store.entries import BY_HAND
from tests.rules.playing import NAMES, any_move, any_rules
from tests.store.logging_moves import Clock, forget_the_league
from tests.store.plain_replay import PlainReplay, by_key

DAY = 24 * 3600


def play_evenings(store, clock, random, check=lambda plain: None):
    """Sittings that run over several nights and seasons, with runs of undos that reach back across both."""
    plain, night, season = PlainReplay(), 0, 0
    for number in range(4):
        players = [random.choice([name, name.upper()]) for name in random.sample(NAMES, random.randint(2, 4))]
        house = players[-1] if number == 2 else None
        sitting = Sitting.start(random.choice(list(GAMES)), players, any_rules(random), house)
        store.begin(sitting)
        plain.begin(sitting)
        undos = 0
        for _ in range(150):
            luck = random.random()
            if luck < 0.01 and night:
                clock.wait(DAY)
                night += 1
            elif luck < 0.02:
                store.start_season()
                season += 1
            elif luck < 0.04:
                undos = random.randint(1, 15)
            move = Undo() if undos and sitting.past else any_move(sitting, random)
            undos, night = max(0, undos - 1), max(1, night)
            marks = (random.choice(BY_HAND),) if isinstance(move, Roll) and random.random() < 0.15 else ()
            revision, shown = (
                store.revision,
                (store.league.standings(), *map(store.league.top_ten, RECORD_TITLES)),
            )
            sitting = store.play(move, marks)
            assert store.revision > revision or shown == (
                store.league.standings(),
                *map(store.league.top_ten, RECORD_TITLES),
            )
            plain.play(move, season, bool(marks))
            if random.random() < 0.005:
                check(plain)
        store.finish()
        plain.finish()
    return plain


def assert_agrees(log, plain):
    everybody = by_key(log.league.standings())
    assert everybody == plain.standings()
    for kind in RECORD_TITLES:
        assert [(it.player.casefold(), it.value) for it in log.league.top_ten(kind)] == plain.top_ten(kind)
    for season in log.league.seasons():
        played = {
            key: line[:2]
            for key, line in by_key(log.league.standings(season=season.number)).items()
            if line[0]
        }
        assert played == plain.deals_and_wins(season.number)
    nights = [by_key(log.league.standings(night=night.number)) for night in log.league.nights()]
    for key, line in everybody.items():
        assert [sum(night[key][at] for night in nights if key in night) for at in (0, 1)] == list(line[:2])
        assert log.league.figures(key).standing[1:] == line
    assert sum(night.games for night in log.league.nights()) == log.audit()["games"]


@pytest.mark.parametrize("seed", range(8))
def test_the_kept_figures_equal_a_plain_replay(seed):
    clock = Clock()
    with clock.store(None) as store:
        plain = play_evenings(store, clock, Random(seed), lambda plain: assert_agrees(store, plain))
        assert_agrees(store, plain)
        assert any(wins for _, wins, _ in plain.standings().values())


@pytest.mark.parametrize("seed", range(2))
def test_counting_later_in_steps_with_restarts_gives_the_same_league(seed, folder, monkeypatch):
    clock, random = Clock(), Random(100 + seed)
    with clock.store(folder) as store:
        plain = play_evenings(store, clock, random)
    with read_log(folder) as log:
        as_played = log.league.overview(), log.league.nights()
        players = list(map(log.tabs, log.sittings()))
    forget_the_league(folder / "log.db")
    with read_log(folder) as log:
        assert list(map(log.tabs, log.sittings())) == players
    monkeypatch.setattr(writer, "SUMMARISED_AT_OPENING", 7)
    behind, starts = True, 0
    while behind:
        with Store(folder) as store:
            for _ in range(3):
                store.catch_up(random.randint(1, 150))
            behind, starts = store.is_behind, starts + 1
    with read_log(folder) as log:
        assert (log.league.overview(), log.league.nights()) == as_played
        assert_agrees(log, plain)
    assert starts > 1
