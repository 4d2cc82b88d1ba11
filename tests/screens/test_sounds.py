from dataclasses import replace

import numpy as np
import pygame
import pytest

from kiosk.screens import synth
from kiosk.screens.sounds import Sounds
from kiosk.table.view import Cue, Moment
from tests.screens.views import VIEWS

EFFECTS = [cue for cue in Cue if cue is not Cue.SPEECH]


def after(*moments):
    return replace(VIEWS["ship"], moments=moments)


@pytest.fixture
def sounds():
    sounds = Sounds()
    assert sounds.open()
    yield sounds
    sounds.close()


@pytest.mark.parametrize("cue", EFFECTS)
def test_every_cue_has_a_short_sound_that_neither_clips_nor_clicks(cue):
    wave = synth.samples(cue)
    assert 0.05 < len(wave) / synth.RATE < 2.5
    assert 5000 < np.abs(wave).max() < 30000
    assert wave[0] == wave[-1] == 0


def test_no_two_cues_sound_alike():
    assert len({synth.samples(cue).tobytes() for cue in EFFECTS}) == len(EFFECTS)


def test_a_moment_sounds_once(sounds):
    roll, bank = Moment(1, Cue.ROLL, 10), Moment(2, Cue.BANK, 10.3)
    assert sounds.follow(after(roll), 10) == Cue.ROLL
    assert pygame.mixer.get_busy()
    assert sounds.follow(after(roll), 10.1) is None
    assert sounds.follow(after(), 10.2) is None
    assert sounds.follow(after(roll, bank), 10.3) == Cue.BANK
    assert sounds.follow(after(roll, bank), 12) is None


def test_of_several_moments_at_once_the_greatest_news_is_heard(sounds):
    moments = [Moment(serial, cue, 0) for serial, cue in enumerate((Cue.ROLL, Cue.WIN, Cue.CHIPS))]
    assert sounds.follow(after(*moments), 0) == Cue.WIN


def test_the_volume_can_be_changed_at_any_time(sounds):
    heard = []
    for now, sounds.volume in enumerate((0, 0.5, 1, 7)):
        pygame.mixer.stop()
        sounds.follow(after(Moment(now, Cue.WIN, now)), now)
        heard.append(pygame.mixer.Channel(0).get_sound().get_volume())
    assert heard == [0, 0.25, 1, 1]


def test_with_no_device_the_kiosk_is_silent_until_one_is_plugged_in(sounds, monkeypatch):
    sounds.close()
    with monkeypatch.context() as patch:
        patch.setenv("SDL_AUDIODRIVER", "nonsense")
        assert not sounds.open()
        assert sounds.follow(after(Moment(1, Cue.WIN, 0)), 0) is None
    assert sounds.open()
    assert sounds.follow(after(Moment(2, Cue.BUST, 1)), 1) == Cue.BUST


def test_a_device_that_goes_away_is_harmless(sounds):
    assert sounds.follow(after(Moment(1, Cue.WIN, 0)), 0)
    pygame.mixer.quit()
    assert not sounds.follow(after(Moment(2, Cue.WIN, 1)), 1)
    assert not sounds.available
    assert sounds.open()
    assert sounds.follow(after(Moment(3, Cue.WIN, 2)), 2)
