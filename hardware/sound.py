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


def choose_output(device: str = "") -> None:
    """Points SDL at `device`, or else at a USB speaker if there is one. Call it before the mixer starts."""
    if device:
        os.environ["AUDIODEV"] = device
    elif os.environ.get("SDL_AUDIODRIVER") == "alsa":  # a desktop's sound server makes its own choice
        for card in sound_cards():
            if card.usb:
                os.environ.setdefault("AUDIODEV", card.device)
