"""Makes of dice that are rarer than those of `style.random_style`."""

from dataclasses import replace

from numpy.random import Generator

from vision.synthetic.paint import hsv
from vision.synthetic.style import DieStyle, random_style


def casino(rng: Generator) -> DieStyle:
    """Sharp-edged and translucent, with large flush pips and small print."""
    hue = rng.choice([0, 0, 0.98, 0.08, 0.36, 0.62, 0.8])
    return replace(
        random_style(rng, dark=True),
        body=hsv(hue, rng.uniform(0.8, 1), rng.uniform(0.4, 0.9)),
        ink=hsv(0.12, rng.uniform(0, 0.15), rng.uniform(0.85, 1)),
        accent=None,
        casino=True,
        edge_radius=0.02,
        ball_radius=0.87,
        drilled=0,
        worn=0,
        clear=rng.uniform(0, 0.9),
    )


def swirled(rng: Generator) -> DieStyle:
    """Two colours poured together, or pearl."""
    dark = rng.random() < 0.7
    value = rng.uniform(0.05, 0.65) if dark else rng.uniform(0.55, 0.95)
    swirl = hsv(rng.random(), rng.uniform(0.1, 1), value)
    return replace(random_style(rng, dark), swirl=swirl, marbled=rng.uniform(0.05, 0.5))


def coloured_ink(rng: Generator) -> DieStyle:
    """Red, or another strong colour, on black."""
    body = hsv(rng.random(), rng.uniform(0, 0.6), rng.uniform(0.05, 0.25))
    ink = hsv(rng.choice([0, 0.99, rng.random()]), rng.uniform(0.6, 0.95), rng.uniform(0.5, 0.95))
    return replace(random_style(rng, dark=True), body=body, ink=ink, accent=None, clear=0)


def coloured_body(rng: Generator) -> DieStyle:
    """Dark pips on yellow, wood or another bright colour."""
    hue = rng.choice([0.15, 0.09, rng.random()])
    body = hsv(hue, rng.uniform(0.4, 0.95), rng.uniform(0.55, 0.98))
    ink = hsv(rng.random(), rng.uniform(0, 0.5), rng.uniform(0.03, 0.18))
    return replace(random_style(rng, dark=False), body=body, ink=ink, accent=None)


def two_coloured(rng: Generator) -> DieStyle:
    """A board game's: one strong colour on another, with well-rounded corners."""
    dark = rng.random() < 0.5
    deep = hsv(rng.choice([0, 0.62, 0.36, rng.random()]), rng.uniform(0.7, 1), rng.uniform(0.3, 0.7))
    bright = hsv(rng.choice([0.13, rng.random()]), rng.uniform(0.4, 0.85), rng.uniform(0.75, 1))
    body, ink = (deep, bright) if dark else (bright, deep)
    return rounded(rng, replace(random_style(rng, dark), body=body, ink=ink, accent=None, clear=0))


def large_ace(rng: Generator) -> DieStyle:
    """East Asian: a large red 1, a red 4, and blue or black for the rest."""
    return replace(
        random_style(rng, dark=False),
        ink=hsv(rng.uniform(0.58, 0.68), rng.uniform(0.3, 0.95), rng.uniform(0.1, 0.75)),
        accent=hsv(rng.normal(0.99, 0.02), rng.uniform(0.45, 0.95), rng.uniform(0.45, 0.9)),
        accented=("1", "4") if rng.random() < 0.7 else ("1",),
        ace=rng.uniform(0.17, 0.33),
        shoulder=rng.uniform(0, 0.3),
    )


def unpainted(rng: Generator) -> DieStyle:
    """Bare dents, which show only by their shading and their dirt."""
    style, dirt = random_style(rng, dark=False), rng.uniform(0.62, 0.95)
    return replace(
        style,
        ink=(style.body[0] * dirt, style.body[1] * dirt, style.body[2] * dirt),
        accent=None,
        drilled=rng.uniform(0.9, 2),
        ace=rng.uniform(0.12, 0.28),
        worn=0,
        clear=0,
    )


def rounded(rng: Generator, style: DieStyle) -> DieStyle:
    """The same die with its corners cut back until each face is nearly a disc."""
    return replace(style, edge_radius=rng.uniform(0.05, 0.22), ball_radius=rng.uniform(0.66, 0.74))


_RARE = (
    casino,
    swirled,
    swirled,
    coloured_ink,
    coloured_body,
    two_coloured,
    two_coloured,
    large_ace,
    unpainted,
)


def rare_style(rng: Generator) -> DieStyle:
    """An ordinary die of one of these makes."""
    return _RARE[rng.integers(len(_RARE))](rng)
