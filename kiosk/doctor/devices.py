"""The screen and its fonts, the buttons and the speaker."""

import os
from contextlib import closing
from pathlib import Path

from hardware.connectors import connected_screens
from hardware.gpio import is_raspberry_pi
from hardware.panel import Panel, Pins, Switch, SwitchEdge
from hardware.sound import Output, sound_cards
from kiosk.doctor.finding import Finding, fail, ok, skip, warn
from kiosk.rules.refusal import listed
from kiosk.screens.display import Display, DisplayError
from kiosk.screens.fonts import why_not_drawn
from kiosk.screens.sounds import Sounds
from kiosk.settings import Settings

CARDS = Path("/dev/dri")
SMALLEST_SCREEN = (480, 800)
SILENT_DRIVERS = ("dummy", "disk")
SAMPLE_NAMES = {"Arabic": "مريم", "Chinese": "王芳", "Devanagari": "प्रिया"}


def display() -> Finding:
    desktop = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    whole_screen = os.environ.get("SDL_VIDEODRIVER") == "kmsdrm" or (is_raspberry_pi() and not desktop)
    with closing(Display("kiosk" if whole_screen else "window")) as screen:
        try:
            screen.open()
        except DisplayError as error:
            if whole_screen:
                return why_no_screen(str(error.__cause__))
            return warn("There is no desktop to open a window on.", "Use one, or try `dice-kiosk demo`.")
    short, long = sorted(screen.size)
    detail = f"{screen.size[0]}×{screen.size[1]} through {screen.driver}"
    if short < SMALLEST_SCREEN[0] or long < SMALLEST_SCREEN[1]:
        return warn(f"{detail}, which is cramped.", "Use a screen of at least 800×480.")
    return ok(f"{detail}.")


def why_no_screen(complaint: str) -> Finding:
    """SDL says only "kmsdrm not available", whatever the cause."""
    cards = list(CARDS.glob("card*"))
    if not cards:
        return fail("There is no graphics device.", "On a Pi, config.txt needs dtoverlay=vc4-kms-v3d.")
    if not any(os.access(card, os.R_OK | os.W_OK) for card in cards):
        return fail("The screen is barred to this user.", "Join the 'video' and 'render' groups.")
    if not connected_screens():
        return fail("No screen is connected.", "Switch the screen on, and check its cable.")
    return fail(
        f"The screen is connected but will not open ({complaint}).",
        "Boot without a desktop, and run the installer again: pygame from pip cannot drive a bare screen.",
    )


def fonts() -> Finding:
    if missing := [script for script, name in SAMPLE_NAMES.items() if why_not_drawn(name)]:
        return warn(
            f"Names in {listed(missing)} cannot be drawn, and will be refused.",
            "Install fontconfig, fonts-noto-core and fonts-wqy-microhei.",
        )
    return ok(f"Names in {listed(SAMPLE_NAMES)} can be drawn.")


def pins(settings: Settings) -> Finding:
    if not is_raspberry_pi():
        return skip("Not a Raspberry Pi: the K and S keys stand in for the buttons.")
    edges: list[SwitchEdge] = []
    with closing(Panel(Pins(**settings.pins), edges.append)) as panel:
        if panel.problem:
            return fail(panel.problem, "Run the installer again, then `sudo dice-kiosk doctor`.")
    closed = {edge.switch for edge in edges if edge.down}
    if stuck := [switch.name for switch in (Switch.KEEP, Switch.STAND) if switch in closed]:
        return fail(
            f"Pressed with nobody touching: {' and '.join(stuck)}.",
            "Free the button, and check that its wire is on NO, not NC.",
        )
    key = "The key is turned on. " if Switch.KEY in closed else ""
    return ok(
        f"KEEP on GPIO {settings.keep} and STAND on GPIO {settings.stand} are open. "
        f"{key}Try them, and the lamps, in the operator's menu."
    )


def sound(settings: Settings) -> Finding:
    Output().choose(settings.sound_device)
    with closing(Sounds()) as sounds:
        opened = sounds.open() and os.environ.get("SDL_AUDIODRIVER") not in SILENT_DRIVERS
    device = os.environ.get("AUDIODEV", "The default output")
    if not opened:
        fix = "Correct `sound_device` in the settings." if settings.sound_device else "Plug in a USB speaker."
        return warn(f"{device} will not open, so the kiosk is silent.", fix)
    if settings.volume == 0:
        return warn(f"{device} opens, but the volume is 0.", "Turn it up in the operator's menu.")
    left_to_alsa = os.environ.get("SDL_AUDIODRIVER") == "alsa" and "AUDIODEV" not in os.environ
    if left_to_alsa and (cards := sound_cards()):
        return warn(
            f"There is no USB speaker and no screen with speakers, so sound goes to {cards[0].label}.",
            "Plug a speaker in there, or plug in a USB one.",
        )
    return ok(f"{device} opens.")
