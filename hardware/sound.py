"""Chooses the sound card. Playing is pygame's job."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

CARDS = Path("/proc/asound")


@dataclass(frozen=True)
class SoundCard:
    device: str  # for ALSA: by name, as numbers change, and through the conversion that HDMI needs
    label: str
    usb: bool


def sound_cards() -> list[SoundCard]:
    """The cards that can play. A webcam's microphone is a card too, but has no playback stream."""
    try:
        listing = (CARDS / "cards").read_text(errors="replace")
    except OSError:
        return []
    return [
        SoundCard(f"sysdefault:CARD={name}", label.strip(), driver == "USB-Audio")
        for number, name, driver, label in re.findall(r"^ *(\d+) \[(\S+) *\]: (.+?) - (.*)$", listing, re.M)
        if any((CARDS / f"card{number}").glob("pcm*p"))
    ]


class Output:
    """Points SDL at a sound card, and keeps up with cards that come and go."""

    def __init__(self) -> None:
        self._inherited = os.environ.get("AUDIODEV", "")
        self._known: tuple[str, list[SoundCard]] | None = None

    def choose(self, device: str = "") -> bool:
        """Takes `device`, or else a USB speaker if there is one. Says whether the mixer must start afresh."""
        # A desktop's sound server makes its own choice.
        cards = sound_cards() if os.environ.get("SDL_AUDIODRIVER") == "alsa" else []
        if (device, cards) == self._known:
            return False
        self._known = device, cards
        if chosen := device or self._inherited or next((card.device for card in cards if card.usb), ""):
            os.environ["AUDIODEV"] = chosen
        else:
            os.environ.pop("AUDIODEV", None)
        return True
