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


def rare_style(rng: Generator) -> DieStyle:
    """An ordinary die of one of these makes."""
    return (casino, casino, swirled, swirled, coloured_ink, coloured_body)[rng.integers(6)](rng)
