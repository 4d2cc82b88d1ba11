import os

import pytest

from hardware.sound import Output
from tests.hardware.support import PI_4_SOUND, fit_sound_cards, plug_screen


@pytest.fixture(autouse=True)
def alsa(monkeypatch):
    monkeypatch.setattr(os, "environ", {"SDL_AUDIODRIVER": "alsa"})


@pytest.mark.parametrize(
    ("driver", "setting", "chosen"),
    [("alsa", "", "sysdefault:CARD=Device"), ("alsa", "mine", "mine"), ("pulseaudio", "", None)],
)
def test_a_usb_speaker_is_preferred_to_hdmi_and_to_a_webcams_microphone(driver, setting, chosen):
    fit_sound_cards("vc4hdmi0", "C270", "Device")
    plug_screen()
    os.environ["SDL_AUDIODRIVER"] = driver
    Output().choose(setting)
    assert os.environ.get("AUDIODEV") == chosen


@pytest.mark.parametrize(("socket", "card"), [("HDMI-A-1", "vc4hdmi0"), ("HDMI-A-2", "vc4hdmi1")])
def test_a_television_is_preferred_to_the_headphone_socket_whenever_it_is_on(socket, card):
    fit_sound_cards(*PI_4_SOUND)
    output = Output()
    for on in (False, True, False):
        plug_screen(socket, connected=on)
        assert output.choose()
        assert os.environ.get("AUDIODEV") == (f"sysdefault:CARD={card}" if on else None)
        assert not output.choose()


def test_a_screen_with_no_speakers_leaves_the_sound_on_the_headphone_socket():
    fit_sound_cards(*PI_4_SOUND)
    plug_screen(speakers=False)
    Output().choose()
    assert "AUDIODEV" not in os.environ
