import importlib.util
from pathlib import Path

import cv2
import numpy as np

from hardware import connectors, sound

FAKES = Path(__file__).parent / "fakes"


class Clock:
    now = 100.0

    def __call__(self):
        return self.now


def load_fake(name):
    """A fresh copy, so that no test sees another's devices."""
    spec = importlib.util.spec_from_file_location(name, FAKES / f"{name}.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def film(path, frames=20, fps=25, still=False):
    """Writes a video whose frame n has a blue of 10 n, over a noisy band that gives the file some bulk."""
    codec = "MJPG" if path.suffix == ".avi" else "mp4v"
    writer = cv2.VideoWriter(str(path), cv2.CAP_FFMPEG, cv2.VideoWriter.fourcc(*codec), fps, (96, 64))
    for n in [0] * frames if still else range(frames):
        image = np.random.default_rng(n).integers(0, 255, (64, 96, 3), np.uint8)
        image[:32] = (10 * n, 0, 0)
        writer.write(image)
    writer.release()
    return path


def plug_screen(socket="HDMI-A-1", connected=True, speakers=True):
    """Shows a screen socket as the kernel does. Its EDID says whether it takes sound."""
    folder = connectors.DRM / f"card1-{socket}"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "status").write_text("connected\n" if connected else "disconnected\n")
    extension = bytes([2, 3, 0x20, 0xF0 if speakers else 0xB0]).ljust(128, b"\0")
    (folder / "edid").write_bytes(bytes(128) + extension if connected else b"")


SOUND_CARDS = {  # name: its line in /proc/asound/cards, and its stream
    "Headphones": ("bcm2835_headpho - bcm2835 Headphones", "pcm0p"),
    "vc4hdmi0": ("vc4-hdmi - vc4-hdmi-0", "pcm0p"),
    "vc4hdmi1": ("vc4-hdmi - vc4-hdmi-1", "pcm0p"),
    "C270": ("USB-Audio - HD Webcam C270", "pcm0c"),
    "Device": ("USB-Audio - USB2.0 Device", "pcm0p"),
}
PI_4_SOUND = ("Headphones", "vc4hdmi0", "vc4hdmi1")


def fit_sound_cards(*names):
    listing = ""
    for number, name in enumerate(names):
        line, stream = SOUND_CARDS[name]
        (sound.CARDS / f"card{number}" / stream).mkdir(parents=True, exist_ok=True)
        listing += f"{number:2} [{name:15}]: {line}\n{'':22}{line.partition(' - ')[2]}\n"
    (sound.CARDS / "cards").write_text(listing)
