"""Looks a drawn screen over, as a fussy person would."""

from itertools import combinations

import numpy as np
import pygame

from kiosk.screens.screen import Screen

FRAME = np.full((720, 1280, 3), (60, 110, 40), np.uint8)
PICTURES = {"live": FRAME}.get


def drawn(view, size=(800, 480), now=0.0, pictures=PICTURES):
    screen = Screen(size)
    screen.draw(view, now, pictures)
    return screen


def pixels(screen):
    return pygame.surfarray.array3d(screen.surface)


def faults(screen, may_cut=False):
    """Text that overlaps other text, leaves the screen, lost its end or is too small to read."""
    inked = [(line, line.ink) for line in screen.written]
    found = [
        f"{a.text!r} overlaps {b.text!r}"
        for (a, one), (b, other) in combinations(inked, 2)
        if one.colliderect(other)
    ]
    for line, ink in inked:
        if not screen.surface.get_rect().contains(ink):
            found.append(f"{line.text!r} is off the screen")
        if line.cut and not may_cut:
            found.append(f"{line.text!r} is cut short")
        if line.size < 12:
            found.append(f"{line.text!r} is only {line.size:.1f} high")
    return found
