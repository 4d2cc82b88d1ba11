import random
from dataclasses import replace

import numpy as np
import pygame
import pytest

from kiosk.screens.sounds import UNDER_SPEECH, Sounds
from kiosk.screens.synth import RATE
from kiosk.screens.voice import player, script
from kiosk.screens.voice.player import CHANNEL, decoded
from kiosk.screens.voice.script import FOLDER, RECORDINGS, clip_path, clips_for, number_words, sentence
from kiosk.table.speech.phrases import Phrase, PhraseKind
from kiosk.table.view import Cue, Moment
from kiosk.voice_tools.samples import calls_from_play, calls_with_every_clip, numbers_in, words
from tests.screens.views import VIEWS

SEVEN = (Phrase(PhraseKind.POINTS, 7), Phrase(PhraseKind.TOTAL, 347))
BUST = (Phrase(PhraseKind.BUST),)


@pytest.fixture
def sounds():
    sounds = Sounds(1)
    assert sounds.open()
    yield sounds
    sounds.close()


def speech(phrases, at):
    return Moment(round(at * 100), Cue.SPEECH, at, phrases=phrases)


def run(sounds, start, end, *moments):
    """Shows these moments at 50 frames a second, and gives the samples that the caller is then saying."""
    for now in np.arange(start, end, 0.02):
        sounds.follow(replace(VIEWS["ship"], moments=moments), now)
    channel = pygame.mixer.Channel(CHANNEL)
    return channel.get_sound().get_raw() if channel.get_busy() else None


def whole(phrases):
    return b"".join(decoded(phrases))


def test_the_clips_are_those_of_the_script_and_come_to_under_3_mb():
    assert sorted(FOLDER.iterdir()) == sorted(map(clip_path, RECORDINGS))
    assert sum(path.stat().st_size for path in FOLDER.iterdir()) < 3_000_000


def test_every_clip_plays_is_short_and_neither_clips_nor_clicks(sounds):
    for clip in RECORDINGS:
        wave = np.abs(np.frombuffer(pygame.mixer.Sound(str(clip_path(clip))).get_raw(), np.int16).astype(int))
        assert 0.1 < len(wave) / RATE < 2.5, clip
        assert 3000 < wave.max() < 32767, clip
        assert max(wave[0], wave[-1]) < 1500, clip


def test_numbers_are_said_the_british_way():
    assert [number_words(number) for number in (13, 40, 205, 1005, 1120, 21_000, 1_000_045)] == [
        "thirteen",
        "forty",
        "two hundred and five",
        "one thousand and five",
        "one thousand one hundred and twenty",
        "twenty-one thousand",
        "one million and forty-five",
    ]


@pytest.mark.parametrize("kind", [PhraseKind.POINTS, PhraseKind.TOTAL, PhraseKind.TO_BEAT])
def test_any_score_can_be_called(kind):
    chance = random.Random(1)
    rare = [chance.randrange(1, 10**4) * 10 ** chance.randrange(8) for _ in range(1000)]
    for number in (*range(1, 3000), *rare):
        phrase = Phrase(kind, number)
        assert " ".join(clips_for(phrase)).replace(".", "") == sentence(phrase).replace(".", "")


def test_a_score_up_to_a_hundred_is_one_clip_and_a_total_to_a_thousand_three():
    assert {len(clips_for(Phrase(PhraseKind.POINTS, number))) for number in range(1, 101)} == {1}
    assert max(len(clips_for(Phrase(PhraseKind.TOTAL, number))) for number in range(1, 1100)) == 3


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("DAVE", "The winner is Dave!"),
        ("Gold", "The winner is Gold!"),
        ("../李.ogg", "The blue player wins!"),
    ],
)
def test_any_winner_can_be_called(name, said):
    assert clips_for(Phrase(PhraseKind.WINNER, name=name, colour=1)) == [said]


def test_a_call_waits_for_its_sound_effect_and_is_said_once(sounds):
    moments = Moment(1, Cue.BANK, 0), speech(SEVEN, 0)
    assert run(sounds, 0, 0.16, *moments) is None
    assert run(sounds, 0.16, 0.6, *moments) == whole(SEVEN)
    pygame.mixer.stop()
    assert run(sounds, 0.6, 4, *moments) is None


def test_no_frame_reads_more_than_one_clip(sounds, monkeypatch):
    read = []
    monkeypatch.setattr(player, "clip_path", lambda clip: read.append(clip) or clip_path(clip))
    for frame in range(10):
        before = len(read)
        run(sounds, frame / 50, frame / 50 + 0.01, speech(SEVEN, 0))
        assert len(read) - before <= 1
    assert read == ["seven points.", "That makes", "three hundred and", "forty-seven."]


def test_effects_are_quieter_during_a_call(sounds):
    run(sounds, 0, 0.3, speech(SEVEN, 0))
    assert run(sounds, 0.3, 0.31, Moment(2, Cue.WIN, 0.3)) == whole(SEVEN)
    assert pygame.mixer.Channel(0).get_sound().get_volume() == UNDER_SPEECH


def test_a_new_call_replaces_the_old_and_an_empty_one_stops_it(sounds):
    assert run(sounds, 0, 0.3, speech(SEVEN, 0)) == whole(SEVEN)
    assert run(sounds, 0.3, 0.6, speech(BUST, 0.3)) == whole(BUST)
    assert run(sounds, 0.6, 3, speech((), 0.6)) is None


def test_a_call_that_is_late_is_dropped(sounds):
    run(sounds, 0, 0.01, speech(SEVEN, 0))
    assert run(sounds, 2, 3, speech(SEVEN, 0), speech(BUST, 0.5)) is None


def test_turning_the_caller_off_stops_it_and_leaves_the_effects(sounds):
    assert run(sounds, 0, 0.3, speech(SEVEN, 0))
    sounds.calling = False
    assert run(sounds, 0.3, 3, Moment(2, Cue.WIN, 0.3), speech(BUST, 0.3)) is None
    assert pygame.mixer.get_busy()


@pytest.mark.parametrize("content", [None, b"", b"OggS not a clip"])
def test_a_missing_or_broken_clip_costs_only_its_call(sounds, monkeypatch, tmp_path, caplog, content):
    with monkeypatch.context() as patch:
        patch.setattr(script, "FOLDER", tmp_path)
        if content is not None:
            clip_path("seven points.").write_bytes(content)
        assert run(sounds, 0, 0.3, speech(SEVEN, 0)) is None
    assert len(caplog.records) == 1
    assert run(sounds, 1, 1.3, speech(BUST, 1)) == whole(BUST)


def test_the_check_hears_every_clip_and_calls_from_play():
    assert {clip for call in calls_with_every_clip(0) for it in call for clip in clips_for(it)} == set(
        RECORDINGS
    )
    kinds = {phrase.kind for call in calls_from_play(12, 0) for phrase in call}
    assert kinds >= {PhraseKind.POINTS, PhraseKind.TOTAL, PhraseKind.WINNER}


def test_the_check_forgives_digits_and_punctuation_but_not_a_wrong_number():
    assert words("That makes 1,015, 9 to beat") == words("That makes one thousand and fifteen. Nine to beat.")
    assert numbers_in("That makes 50.") != numbers_in("That makes fifteen.")
