"""The dice of the training pictures: far more varied than any one table's."""

from dataclasses import replace

from numpy.random import Generator

from vision.dice_sets import AIRSHIPS, STANDARD
from vision.synthetic import DieStyle, logos, scenes
from vision.synthetic.makes import rare_style, rounded, swirled, two_coloured, unpainted
from vision.synthetic.style import random_style
from vision.training.photos import Photos
from vision.training.typefaces import CHARACTERS, on_a_face
from vision.training.views import HARSH
from vision.types import Array

# The letters that are most like a V or an X come up most.
_OTHER_LETTERS = [*CHARACTERS.replace("V", "").replace("X", ""), *"YYYNNAKLUWMT7", "10", "12", "20"]


def logo(rng: Generator, photos: Photos) -> Array:
    """A drawn logo, or one made from a photograph of some object."""
    if rng.random() < 0.6:
        return logos.random_logo(rng)
    design = logos.from_picture(rng, photos.some_object(rng))
    return logos.framed(rng, design) if rng.random() < 0.3 else design


def of_another_game(rng: Generator, style: DieStyle, photos: Photos) -> DieStyle:
    """The same body, with numerals, letters, symbols or a logo on every face."""
    kind, typeface = rng.random(), photos.typeface(rng)
    if kind < 0.2:
        return replace(style, foreign=True)
    if kind < 0.55:
        return replace(style, designs=dict.fromkeys(style.faces, logo(rng, photos)))
    texts = rng.choice(list("1112345679") if kind < 0.8 else _OTHER_LETTERS, 6).tolist()
    designs = {face: on_a_face(rng, typeface, text) for face, text in zip(style.faces, texts, strict=True)}
    return replace(style, designs=designs)


def _styles(rng: Generator, photos: Photos) -> list[DieStyle]:
    if rng.random() < 0.36:
        styles = scenes.random_dice(rng, AIRSHIPS)[2:]
        # The emblem is the most varied face and the rarest, so one die has it on three sides.
        styles[0] = replace(styles[2], faces=("star", "V", "star", "X", "star", "1"))
        if rng.random() < 0.3:
            typeface = photos.typeface(rng)
            lettering = {face: on_a_face(rng, typeface, face) for face in AIRSHIPS.white[-2:]}
            styles = [replace(style, lettering=lettering) for style in styles]
    else:
        styles = [random_style(rng, dark=False), random_style(rng, dark=rng.random() < 0.7)]
        for _ in range(rng.choice([0, 1, 1, 2])):
            styles.insert(rng.integers(3), rare_style(rng))
        if rng.random() < 0.12:
            styles = [rounded(rng, style) for style in styles]
    flaws = {
        "worn": rng.uniform(0.4, 0.95),
        "marbled": rng.uniform(0.2, 0.5),
        "clear": rng.uniform(0.15, 0.35),
    }
    flaws = {name: amount for name, amount in flaws.items() if rng.random() < HARSH * 0.8}
    return [replace(style, **flaws) for style in styles]  # type: ignore[arg-type]


def pub_handful(rng: Generator, photos: Photos) -> list[DieStyle]:
    """Nine dice from two sets, of the kinds that a table is likeliest to have."""
    styles = [one for dice in (AIRSHIPS, STANDARD) for one in scenes.random_dice(rng, dice)]
    if rng.random() < 0.2:
        worn = rng.uniform(0.4, 0.95)
        styles = [replace(style, worn=worn) for style in styles]
    if rng.random() < 0.3:
        styles[-1] = of_another_game(rng, styles[-1], photos)
    return [styles[index] for index in rng.permutation(len(styles))[:9]]


def household_handful(rng: Generator, photos: Photos) -> list[DieStyle]:
    """Ten dice from the boxes of board games, each of another make. Some bear numerals or logos."""
    styles = []
    for _ in range(10):
        make = (two_coloured, unpainted, swirled, rare_style, rare_style, None, None)[rng.integers(7)]
        style = make(rng) if make else random_style(rng, dark=rng.random() < 0.5)
        if rng.random() < (0.7 if make is unpainted else 0.15):
            style = replace(style, soft=rng.uniform(0.01, 0.045))
        if rng.random() < 0.2:
            style = rounded(rng, style)
        if make is not unpainted and rng.random() < 0.28:
            style, share = of_another_game(rng, style, photos), min(rng.uniform(0.6, 1.3), 1)
            designs = dict(style.designs)
            if rng.random() < 0.12:
                designs = dict.fromkeys(style.faces, logos.quartered(logo(rng, photos)))
            style = replace(style, designs={face: logos.shrunk(one, share) for face, one in designs.items()})
        styles.append(style)
    return styles


def handful(rng: Generator, photos: Photos) -> list[DieStyle]:
    """Four to twelve dice of a few makes."""
    styles = _styles(rng, photos)
    chosen = rng.integers(len(styles), size=rng.integers(4, 13))
    if rng.random() < 0.4:
        # Dice of one colour merge when they lie flush.
        chosen[2:] = rng.integers(min(2, len(styles)))
    return [
        of_another_game(rng, styles[index], photos) if rng.random() < 0.11 else styles[index]
        for index in chosen
    ]
