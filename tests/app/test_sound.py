import os

import pygame

from hardware.panel import Panel, Pins
from kiosk.screens.voice.player import CHANNEL
from tests.app.pub import STAND


def is_called(pub):
    pub.roll("6 5 4 1 2")
    pub.press(STAND)
    for _ in range(10):
        pub.wait(0.15)
        if pygame.mixer.Channel(CHANNEL).get_busy():
            return True
    return False


def test_a_score_is_called_aloud(pub):
    assert is_called(pub)


def test_the_operator_can_turn_the_caller_off(pub):
    pub.kiosk.open_operator()
    for label in ("Sound and screen", "Caller"):
        pub.choose(label)
    pub.kiosk.toggle_operator()
    assert not is_called(pub)
    assert pub.state.scores["Ann"] == 3


def test_looking_for_a_sound_card_is_rare_prints_nothing_and_loses_no_later_message(pub, monkeypatch, capfd):
    tries = []

    def complain(*_, **__):
        tries.append(os.write(2, b"ALSA lib confmisc.c: cannot find card '0'"))
        raise pygame.error("no such device")

    monkeypatch.setattr(pygame.mixer, "init", complain)
    pub.loop.outputs.sounds.close()
    pub.now += 30
    pub.wait(1)
    os.write(2, b"heard")
    assert (len(tries), capfd.readouterr().err) == (1, "heard")


def test_dead_buttons_are_logged_once(pub, caplog):
    def busy():
        raise OSError("GPIO busy")

    pub.loop.outputs.panel.close()
    pub.loop.outputs.panel = Panel(Pins(), pub.loop.events.put, busy)
    pub.wait(1)
    assert caplog.text.count("The buttons are not working") == 1
