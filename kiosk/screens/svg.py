"""Artwork is SVG, so it is smooth at every size. pygame's image loader rasterises it."""

import io
import re
from functools import cache
from importlib.resources import files

import pygame
from pygame import Surface

from kiosk.screens.drawing.cache import cached
from kiosk.screens.drawing.theme import BRASS, Colour

_BRASS_GRADIENT = (
    '<linearGradient id="brass" x1="0%" y1="0%" x2="0%" y2="100%"><stop offset="0" stop-color="#f8e4a6"/>'
    '<stop offset=".45" stop-color="#cf9f45"/><stop offset="1" stop-color="#86601f"/></linearGradient>'
)


def css(colour: Colour) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)


def gradient(name: str, top: Colour, bottom: Colour) -> str:
    return (
        f'<linearGradient id="{name}" x1="0%" y1="0%" x2="0%" y2="100%">'
        f'<stop offset="0" stop-color="{css(top)}"/><stop offset="1" stop-color="{css(bottom)}"/>'
        "</linearGradient>"
    )


def render(body: str, box: tuple[float, float], size: tuple[int, int]) -> Surface:
    """Draws SVG elements, which may use `url(#brass)`, from a `box` of their own units into `size` pixels."""
    document = (
        f'<svg width="{max(1, size[0])}" height="{max(1, size[1])}" viewBox="0 0 {box[0]} {box[1]}">'
        f"{_BRASS_GRADIENT}{body}</svg>"
    )
    return with_alpha(pygame.image.load(io.BytesIO(document.encode()), "drawing.svg"))


def with_alpha(surface: Surface) -> Surface:
    """A copy in the pixel order that blits fastest. `convert_alpha` would need a display."""
    copy = Surface(surface.get_size(), pygame.SRCALPHA, 32)
    copy.blit(surface, (0, 0))
    return copy


@cache
def _source(name: str) -> tuple[str, tuple[float, float]]:
    text = (files("kiosk.screens") / "art" / f"{name}.svg").read_text("utf-8")
    parts = re.search(r'viewBox="0 0 (\d+) (\d+)">(.*)</svg>', text, re.DOTALL)
    if parts is None:
        raise ValueError(f"{name}.svg has no viewBox")
    return parts[3], (float(parts[1]), float(parts[2]))


def aspect(name: str) -> float:
    width, height = _source(name)[1]
    return width / height


@cached
def picture(
    name: str, height: int, tint: Colour = BRASS, hide: tuple[str, ...] = (), alpha: int = 255
) -> Surface:
    """A file from art/, with `currentColor` tinted and the groups named in `hide` left out."""
    body, box = _source(name)
    body = body.replace("currentColor", css(tint))
    for group in hide:
        body = body.replace(f'id="{group}"', 'display="none"')
    surface = render(body, box, (round(height * aspect(name)), height))
    if alpha < 255:
        surface.fill((255, 255, 255, alpha), special_flags=pygame.BLEND_RGBA_MULT)
    return surface
