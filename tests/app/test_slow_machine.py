"""A slow machine gives a later score, never a lost or a different one. Its CPU clock here is a fake."""

from contextlib import closing
from functools import partial

import cv2
import numpy as np
import pytest

from hardware.cameras import FRAMES_HELD
from kiosk.app import Kiosk
from kiosk.core import vision_pipeline
from kiosk.core.vision_pipeline import Orders, TrayReport, VisionPipeline
from kiosk.runtime.playback import Playback, SlowPlayback
from kiosk.simulation.kiosk_rig import small_table
from kiosk.table.buttons.inputs import Button, Tap
from vision.reader import Reader
from vision.reading import Arrival, Die, Doubt, Guess, Reading, Tray
from vision.synthetic.virtual import calibrated
from vision.watch.frame_gate import FrameGate

ROLLS = [list("12456"), list("35")]


@pytest.fixture(scope="module")
def turn():
    table = small_table()
    table.wait(0.2)
    table.throw("6 5 4 1 2")
    table.pick_up("1 2")
    table.roll_gently("3 5")
    return calibrated(table), list(table.frames())


def play(turn, make_playback):
    """The rolls that were scored, and the playback."""
    profile, frames = turn
    with closing(Kiosk()) as kiosk:
        kiosk.start("ship", ("Ann", "Bo"))
        rolls = []
        kiosk.journal.on_move = lambda sitting: rolls.append(sorted(str(sitting.move).split()[1:]))
        playback = make_playback(kiosk, pipeline=VisionPipeline(lambda: profile))
        for frame in frames:
            playback.frame(*frame)
        while playback.busy:
            playback.wait(kiosk.now + 0.1)
        return rolls, playback


@pytest.fixture
def slowed(monkeypatch):
    """Makes a playback in which each call of a method takes so many seconds, and nothing else any."""
    spent = [0.0]

    def slowed(owner, name, seconds):
        method = getattr(owner, name)

        def slowly(*arguments):
            spent[0] += seconds / 10
            return method(*arguments)

        monkeypatch.setattr(owner, name, slowly)
        return partial(SlowPlayback, slow=10, cpu_clock=lambda: spent[0])

    return slowed


@pytest.mark.parametrize("crowded", [10**9, 10**6], ids=["with room", "short of memory"])
def test_reads_of_two_seconds_delay_the_score_and_cost_no_frame(turn, slowed, monkeypatch, crowded):
    monkeypatch.setattr(vision_pipeline, "CROWDED", crowded)
    rolls, playback = play(turn, slowed(Reader, "read", 2))
    assert rolls == ROLLS
    assert playback.missed == 0
    assert playback.shown_at > turn[1][-1][1] + 2


def play_with_taps(turn, make_playback, taps):
    """The moves, if STAND is tapped at each of these times after the last frame."""
    profile, frames = turn
    with closing(Kiosk()) as kiosk:
        kiosk.start("ship", ("Ann", "Bo"))
        playback = make_playback(kiosk, pipeline=VisionPipeline(lambda: profile))
        for frame in frames:
            playback.frame(*frame)
        image, ended = frames[-1]
        for tenth in range(1, 60):
            playback.frame(image, ended + tenth / 10)
            if tenth / 10 in taps:
                playback.tap(Button.STAND)
        return [str(step.move).split()[0] for step in kiosk.table.sitting.past], playback.shown_at - ended


def test_a_press_that_comes_before_a_late_score_waits_for_it(turn, slowed):
    moves, shown = play_with_taps(turn, slowed(Reader, "read", 2), taps=[0.5])
    assert shown > 1
    assert moves == play_with_taps(turn, Playback, taps=[0.5])[0] == ["roll", "roll", "stand"]


def late_table(faces):
    """A kiosk that has these five dice reported at 10 s, two seconds late."""
    kiosk = Kiosk()
    kiosk.start("ship", ("Ann", "Bo"))
    dice = tuple(
        Die(
            (Guess(face[0], 1.0),),
            0.0,
            100 * track,
            100,
            40,
            Doubt.UNCLEAR if "?" in face else None,
            Arrival.TUMBLED,
            track,
        )
        for track, face in enumerate(faces.split(), start=1)
    )
    kiosk.see(TrayReport(Tray.STILL, Reading(dice), late=2), 10)
    return closing(kiosk)


@pytest.mark.parametrize(("at", "stands"), [(8.3, False), (8.5, True)])
def test_the_guard_runs_from_when_a_late_score_was_due(at, stands):
    with late_table("6 5 4 1 2") as kiosk:
        kiosk.handle(Tap(Button.STAND, at), 10)
        assert (kiosk.table.sitting.state.player == "Bo") is stands


def test_a_late_question_is_not_answered_by_a_press_made_before_it_was_shown():
    with late_table("6 5 4 1 2?") as kiosk:
        kiosk.handle(Tap(Button.STAND, 9.5), 10)
        assert kiosk.table.asking == "Is the ringed die a 2?"


def test_pressing_again_while_nothing_shows_decides_nothing_more():
    with late_table("6 5 4 1 2") as kiosk:
        kiosk.handle(Tap(Button.STAND, 8.5), 10)
        view = kiosk.view()
        kiosk.handle(Tap(Button.STAND, 9.5), 10)
        assert kiosk.view() == view


def test_a_first_stage_that_cannot_keep_up_misses_frames_as_a_camera_would(turn, slowed):
    _, playback = play(turn, slowed(FrameGate, "admit", 2 / 15))
    assert playback.missed == pytest.approx(len(turn[1]) / 2 - FRAMES_HELD, abs=2)


def test_a_first_stage_that_is_held_up_in_the_middle_of_a_throw_misses_no_frame(turn, monkeypatch):
    spent, admit = [0.0], FrameGate.admit

    def held_up_once(gate, image, seconds, profile):
        spent[0] += 0.45 * (seconds == turn[1][8][1])
        return admit(gate, image, seconds, profile)

    monkeypatch.setattr(FrameGate, "admit", held_up_once)
    rolls, playback = play(turn, partial(SlowPlayback, slow=1, cpu_clock=lambda: spent[0]))
    assert (rolls, playback.missed, spent) == (ROLLS, 0, [0.45])


def test_the_frames_that_wait_are_limited(turn, monkeypatch):
    monkeypatch.setattr(vision_pipeline, "FULL", 3_000_000)
    pipeline = VisionPipeline(lambda: turn[0])
    admitted = [pipeline.admit(*frame, Orders()) for frame in turn[1][:20]]
    assert admitted[0]
    assert not admitted[-1]
    while pipeline.waiting:
        pipeline.work()
    assert pipeline.admit(*turn[1][20], Orders())


def smeared(image):
    """Grease on the middle of the lens, which leaves the rim as it was."""
    height, width = image.shape[:2]
    grease = cv2.ellipse(
        np.zeros((height, width), np.float32), ((width / 2, height / 2), (280, 170), 0), 1, -1
    )
    grease = cv2.blur(grease, (15, 15))
    return cv2.blendLinear(cv2.GaussianBlur(image, (0, 0), 4), image, grease, 1 - grease)


def banded(image, number):
    rows = 0.75 + 0.25 * np.sin(2 * np.pi * (3 * np.arange(len(image)) / len(image) + number * 2 / 3))
    return (image * rows[:, None, None]).astype(np.uint8)


TROUBLES = {
    "lens is dirty": lambda image, _: smeared(image),
    "out of focus": lambda image, _: cv2.GaussianBlur(image, (0, 0), 3),
    "light flickers": banded,
}


@pytest.mark.parametrize("words", TROUBLES)
def test_what_spoils_the_picture_is_named_within_a_second_of_a_throw_and_nothing_is_invented(turn, words):
    table = small_table()
    table.wait(0.2)
    table.throw("6 5 4 1 2")
    with closing(Kiosk()) as kiosk:
        kiosk.start("ship", ("Ann", "Bo"))
        rolls, playback, rested = [], Playback(kiosk, VisionPipeline(lambda: turn[0])), 1.0
        kiosk.journal.on_move = lambda sitting: rolls.append(sorted(str(sitting.move).split()[1:]))
        for number, (image, seconds) in enumerate(table.frames(1)):
            rested = seconds if table.rolling else rested
            if seconds <= rested + 1:
                playback.frame(TROUBLES[words](image, number), seconds)
        assert any(words in banner.text for banner in kiosk.view().banners)
        assert rolls in ([], ROLLS[:1])
