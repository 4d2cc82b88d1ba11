"""A throw's film on the live kiosk's own screen."""

import pytest

from kiosk.screens.screen import Screen
from kiosk.simulation.kiosk_rig import small_table
from tests.app.pub import faces
from tests.app.test_films import throw
from tests.screens.looking import faults, pixels


@pytest.fixture
def pub(switch_on):
    pub = switch_on(small_table(), game="ship", players=("Ann", "Bo"))
    pub.watch()
    return pub


def watch_the_screen(pub, seconds):
    """The words on it, and how many different pictures its left side showed meanwhile."""
    screen, seen = Screen((800, 480)), set()
    for _ in range(round(seconds / 0.25)):
        pub.wait(0.25)
        screen.draw(pub.kiosk.view(), pub.kiosk.now, pub.kiosk.picture)
        seen.add(pixels(screen)[:400, 130:260].tobytes())
    assert faults(screen) == []
    return screen.text, len(seen)


def test_the_film_plays_behind_a_question_and_under_the_last_throws(pub):
    throw(pub, "6 5 4 1")
    words, pictures = watch_the_screen(pub, 6.5)
    assert ("Slow motion" in words, "throw the last one" in words, pictures >= 4) == (True, True, True)
    pub.tray.throw("2")
    pub.watch(linger=1)
    assert "Slow motion" not in watch_the_screen(pub, 0.5)[0]
    pub.open_menu()
    pub.choose("See the last throws")
    words, pictures = watch_the_screen(pub, 4)
    assert ("Slow motion" in words, pictures >= 4) == (True, True)


def test_a_big_moment_is_replayed_once(pub):
    throw(pub, "6 5 4 6 6")
    words, pictures = watch_the_screen(pub, 2.5)
    assert ("Replay: A full cargo of 12" in words, "Stand on 12" in words, pictures >= 4) == (
        True,
        True,
        True,
    )
    assert "Replay" not in watch_the_screen(pub, 5)[0]


def test_the_next_throw_stops_a_replay_and_is_scored(pub):
    throw(pub, "6 5 4 6 6")
    assert "Replay" in watch_the_screen(pub, 1)[0]
    pub.tray.pick_up(leave="6 5 4")
    pub.watch(linger=0.1)
    assert pub.kiosk.view().body.replay is None
    pub.tray.throw("1 2")
    pub.watch(linger=0.5)
    assert faces(pub.moves[-1]) == ["1", "2"]
