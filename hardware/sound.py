"""Chooses the sound card. Playing is pygame's job."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from hardware.connectors import screens_with_sound

CARDS = Path("/proc/asound")
HDMI_SOCKETS = {"vc4hdmi0": "HDMI-A-1", "vc4hdmi1": "HDMI-A-2"}  # by the name of a Pi's sound card


@dataclass(frozen=True)
class SoundCard:
    device: str  # for ALSA: by name, as numbers change, and through the conversion that HDMI needs
    label: str
    usb: bool
    socket: str | None = None  # of the screen that it plays through


def sound_cards() -> list[SoundCard]:
    """The cards that can play. A webcam's microphone is a card too, but has no playback stream."""
    try:
        listing = (CARDS / "cards").read_text(errors="replace")
    except OSError:
        return []
    return [
        SoundCard(f"sysdefault:CARD={name}", label.strip(), driver == "USB-Audio", HDMI_SOCKETS.get(name))
        for number, name, driver, label in re.findall(r"^ *(\d+) \[(\S+) *\]: (.+?) - (.*)$", listing, re.M)
        if any((CARDS / f"card{number}").glob("pcm*p"))
    ]


def best_device(cards: list[SoundCard]) -> str:
    """A USB speaker, or else a screen with speakers. "" is ALSA's default: a Pi 4's headphone socket."""
    sockets = screens_with_sound()
    speakers = [card for card in cards if card.usb] or [card for card in cards if card.socket in sockets]
    return speakers[0].device if speakers else ""


class Output:
    """Points SDL at a sound card, and keeps up with cards that come and go."""

    def __init__(self) -> None:
        self._inherited = os.environ.get("AUDIODEV", "")
        self._known: tuple[str, list[SoundCard]] | None = None

    def choose(self, device: str = "") -> bool:
        """Selects the ALSA `device`, or with "" the best card. True if the mixer must be reopened."""
        # A desktop's sound server makes its own choice.
        cards = sound_cards() if os.environ.get("SDL_AUDIODRIVER") == "alsa" else []
        chosen = device or self._inherited or best_device(cards)
        if (chosen, cards) == self._known:
            return False
        self._known = chosen, cards
        if chosen:
            os.environ["AUDIODEV"] = chosen
        else:
            os.environ.pop("AUDIODEV", None)
        return True
