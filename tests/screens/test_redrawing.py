import random
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from pygame import Surface

from kiosk.bench import drawing
from kiosk.screens.drawing.cache import SURFACES, SurfaceCache
from kiosk.screens.screen import Screen, screenshot
from kiosk.table.view import ButtonView, Cue, Moment, Span
from tests.screens import views
from tests.screens.looking import FRAME, PICTURES, drawn, pixels
from tests.screens.views import VIEWS


@pytest.mark.parametrize("name", ["ship", "airships", "menu", "calibration", "name", "settle"])
def test_an_unchanged_screen_is_not_redrawn(name):
    screen = drawn(VIEWS[name])
    screen.surface.fill((1, 2, 3))
    assert not any(screen.draw(replace(VIEWS[name]), now, PICTURES) for now in (0.01, 1, 500))
    assert (pixels(screen) == (1, 2, 3)).all()


def test_a_new_camera_frame_repaints_only_the_tray_and_not_at_the_cameras_rate():
    screen = drawn(VIEWS["ship"])
    screen.surface.fill((1, 2, 3))
    painted = [screen.draw(VIEWS["ship"], n / 60, lambda key: FRAME.copy()) for n in range(1, 61)]
    assert sum(painted) == 15
    assert 0.03 < (pixels(screen) != (1, 2, 3)).any(axis=2).mean() < 0.12


def test_the_picture_comes_and_goes_with_the_camera():
    screen = drawn(VIEWS["ship"], pictures=lambda key: None)
    assert screen.draw(VIEWS["ship"], 1, PICTURES)
    assert "No picture" not in screen.text
    assert screen.draw(VIEWS["ship"], 2, lambda key: None)
    assert "No picture" in screen.text


def test_painting_only_what_changed_gives_the_same_pixels_as_painting_everything():
    chance = random.Random(1)
    thrifty, thorough, now = Screen((800, 480)), Screen((800, 480)), 0
    for move in range(90):
        if move % 3 == 0:
            view = chance.choice([*VIEWS.values(), *[drawing.play_view(12, move)] * 30])
            view = replace(view, moments=(Moment(move, chance.choice(list(Cue)), now, "Well!"),))
        now += chance.choice((0.07, 0.1, 0.4))
        pictures = {"live": FRAME + move}.get
        thrifty.draw(view, now, pictures)
        thorough.forget()
        thorough.draw(view, now, pictures)
        assert (pixels(thrifty) == pixels(thorough)).all(), move


@pytest.mark.parametrize("cue", [Cue.BUST, Cue.ALL_FIVE, Cue.LEADER, Cue.CARRIED, Cue.WIN])
def test_a_moment_moves_hides_no_score_and_is_soon_over(cue):
    quiet = drawn(VIEWS["airships"])
    view = replace(VIEWS["airships"], moments=(Moment(1, cue, 10, "Look!"),))
    screen = Screen((800, 480))
    assert all(screen.draw(view, 10.3 + n * 0.05, PICTURES) for n in range(4))
    screen.draw(view, 11, PICTURES)
    assert all(text in screen.text for text in ("Bo’s trip", "865", "562", "POT 14", "135 this trip"))
    screen.draw(view, 13.5, PICTURES)
    assert (pixels(screen) == pixels(quiet)).all()
    assert not screen.draw(view, 14, PICTURES)


def test_the_pot_counts_up_and_stops_at_its_value():
    screen, pots = drawn(views.ship(pot=10)), []
    for now in (5, 5.1, 5.3, 6):
        screen.draw(views.ship(pot=90), now, PICTURES)
        pots.append(int(screen.text.split("POT ")[1].split()[0]))
    assert pots[0] < pots[1] < pots[2] < pots[3] == 90


def test_the_ring_fills_while_a_button_is_held():
    view = replace(VIEWS["ship"], keep=ButtonView("Go on", "menu", True, Span(0, 1.5)))
    lit = [(pixels(drawn(view, now=now))[:70, 410:] > 205).all(axis=2).sum() for now in (0.2, 0.8, 1.5)]
    assert lit[0] < lit[1] < lit[2]


def test_a_countdown_counts_down():
    view = VIEWS["countdown"]
    assert [drawn(view, now=now).text.split("Undo ")[1][0] for now in (-0.9, 0.5, 1.5)] == ["3", "2", "1"]


def test_the_dimmed_idle_show_is_dark_and_no_pixel_of_it_stays_lit():
    screen, view = Screen((800, 480)), VIEWS["idle-dimmed"]
    frames = []
    for now in range(0, 600, 7):
        assert screen.draw(view, now)
        frames.append(pixels(screen).max(axis=2))
    assert np.max(frames) < 140
    assert np.min(frames, axis=0).max() < 40
    assert np.mean(frames, axis=0).max() < 100


def test_the_cache_forgets_what_was_used_longest_ago():
    cache, made = SurfaceCache(limit=3 * 42_000), []
    for key in "abcadba":
        cache.get(key, lambda key=key: made.append(key) or Surface((100, 100), 0, 32))
    assert "".join(made) == "abcdb"


@pytest.mark.parametrize(("size", "megabytes"), [((800, 480), 8), ((1280, 720), 18), ((1920, 1080), 18)])
def test_a_small_screen_has_a_small_cache(size, megabytes):
    cache = SurfaceCache(0)
    cache.size_for(Screen(size).surface)
    assert cache.limit // 2**20 == megabytes


def test_a_long_evening_does_not_outgrow_the_cache(monkeypatch):
    monkeypatch.setattr(SURFACES, "limit", 6 * 2**20)
    SURFACES.clear()
    screen = Screen((800, 480))
    for move in range(200):
        screen.draw(drawing.play_view(2 + move // 10 % 19, move), move, PICTURES)
    assert 5 * 2**20 < SURFACES.bytes <= 6 * 2**20


def test_a_screenshot_shows_the_view_at_rest(tmp_path):
    view = replace(VIEWS["ship"], moments=(Moment(1, Cue.ROLL, 0), Moment(2, Cue.CREW, -1, "All aboard")))
    screenshot(view, tmp_path / "no suffix", PICTURES, (800, 480))
    assert (np.array(Image.open(tmp_path / "no suffix")) == pixels(drawn(VIEWS["ship"])).swapaxes(0, 1)).all()


def test_the_benchmark_reports_its_figures():
    figures = drawing.measure(frames=3)
    assert all(name.endswith("_ms") for name in figures)
    assert figures["play_frame_ms"] > 0
