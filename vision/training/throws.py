"""Whole pictures of throws, with and without a profile, for fitting the decision.

They are drawn from seeds and photographs that the networks never met, so the evidence is as in service.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from vision.crops import Pyramid
from vision.dice_sets import AIRSHIPS, STANDARD, DiceSet
from vision.profile import Profile
from vision.read.classify import Classified, classify
from vision.read.detect import Candidate
from vision.read.likeness import face_picture
from vision.read.outputs import MARKS, Lie
from vision.read.pose import fit_level
from vision.read.templates import Taught, is_odd
from vision.reading import DICE, Face
from vision.synthetic import DieStyle, Pose, Stage, grounds, marks, scenes
from vision.synthetic.film import add_noise, compress, expose
from vision.synthetic.makes import rare_style
from vision.training import examples
from vision.training.labels import Example, label
from vision.training.photos import Photos
from vision.types import Array, Image

THROWS_A_TABLE = 14
_FRAME = (800, 450)
_WIDEST = 640  # pixels, of a picture with no profile


@dataclass(frozen=True)
class Throw:
    """One whole picture, the labels of its dice, and what the reader is told of it."""

    picture: Image
    dice: Array  # of LABEL
    dice_set: DiceSet
    ordinary: bool  # its dice are flat, common, all in view and of the set, so a question is a cost
    hand: bool = False
    profile: Profile | None = None
    size: float | None = None  # given to the reader


def _profile(
    rng: Generator, stage: Stage, styles: Sequence[DieStyle], dice_set: DiceSet, models: Path
) -> Profile:
    """As calibration would make it, but told where the dice are, since there is no decision yet."""
    from_throws, found, taught = rng.random() < 0.4, [], []
    for side in range(6):
        poses = scenes.scatter(rng, styles, stage)
        if not from_throws or any(style.designs for style in styles):
            poses = [
                Pose.lying(one.style, one.style.faces[side], one.centre[0], one.centre[1], rng.uniform(0, 90))
                for one in poses
            ]
            poses = [
                one for one in poses if not any(scenes.overlap(one, it) for it in poses if it is not one)
            ] or poses
        pyramid, truth = (
            Pyramid(add_noise(stage.draw(poses), 1.5, rng)),
            label(stage, poses, [Lie.FLAT] * len(poses)),
        )
        places = [Candidate(die["at"][0], die["at"][1], die["size"], 1) for die in truth]
        dice = classify(pyramid, places, models / "classifier.onnx")
        found += dice
        groups: dict[tuple[Face, bool], list[Classified]] = {}
        for pose, die in zip(poses, dice, strict=True):
            groups.setdefault((pose.face, pose.style.dark), []).append(die)
        for (face, dark), group in groups.items():
            odd = is_odd(group, face)
            taught += [Taught(dice_set, face, dark, odd, face_picture(pyramid, die)) for die in group]
    size = float(np.median([die.size for die in found]))
    wall = np.column_stack([stage.look.outline(0.1), np.full(len(stage.look.outline()), stage.look.wall)])
    outline = cv2.convexHull(np.vstack([stage.outline, stage.camera.project(wall)]).astype(np.float32))
    profile = Profile(add_noise(stage.empty, 1.5, rng), outline.reshape(-1, 2), size)
    # While a table is being calibrated, its profile has no faces and no level yet.
    return profile if rng.random() < 0.08 else replace(profile, faces=tuple(taught), level=fit_level(found))


def _table_dice(rng: Generator, dice_set: DiceSet, photos: Photos) -> tuple[list[DieStyle], bool]:
    """A table's five dice, and whether they are common ones."""
    styles, kind = scenes.random_dice(rng, dice_set), rng.random()
    if kind < 0.12:
        design = examples.logo(rng, photos) if rng.random() < 0.7 else marks.foreign(rng)
        changes = {"designs": {"star" if dice_set.black else str(rng.choice(["1", "6"])): design}}
    elif kind < 0.25:
        changes = {"worn": rng.uniform(0.7, 1)}  # type: ignore[dict-item]
    elif kind < 0.42 and not dice_set.black:
        return [rare_style(rng)] * DICE, False
    else:
        return styles, True
    changed = {style: replace(style, **changes) for style in set(styles)}  # type: ignore[arg-type]
    return [changed[style] for style in styles], False


def _thrown(
    rng: Generator, stage: Stage, styles: Sequence[DieStyle], mishaps: float
) -> tuple[list[Pose], list[Lie]]:
    """The dice's poses, and how each lies. `mishaps` is the chance of cocked, stacked or moving ones."""
    poses = scenes.scatter(rng, styles, stage)
    if len(poses) > 2 and rng.random() < 0.08:
        row = scenes.lined_up(rng, poses)
        poses = (
            row if all(not stage.look.shape or stage.look.holds(*one.centre[:2]) for one in row) else poses
        )
    lies, kind = [Lie.FLAT] * len(poses), rng.random() / mishaps
    if poses and kind < 0.4:
        poses[0], lies[0] = (
            scenes.cocked(rng, poses[0], rng.uniform(21, 45), poses[0].centre[:2] * 2),
            Lie.COCKED,
        )
    elif kind < 1:
        lies = examples.upset(rng, stage, poses)
    return poses, lies


def _stranger(rng: Generator, style: DieStyle, dice_set: DiceSet, photos: Photos) -> DieStyle:
    """A die of the other set, or of another game."""
    if rng.random() < 0.4:
        return scenes.random_dice(rng, STANDARD if dice_set.black else AIRSHIPS)[rng.integers(DICE)]
    if rng.random() < 0.5:
        return replace(style, foreign=True)
    return replace(style, designs=dict.fromkeys(style.faces, examples.logo(rng, photos)))


def at_a_table(rng: Generator, photos: Photos, models: Path) -> Iterator[Throw]:
    """Throws at one new table. A few are read without its profile."""
    dice_set = AIRSHIPS if rng.random() < 0.5 else STANDARD
    stage = scenes.random_table(rng, *_FRAME)
    styles, common = _table_dice(rng, dice_set, photos)
    size = stage.camera.die_size
    if rng.random() < 0.15:
        examples.strew(stage.empty, 3, size, rng, photos)
    # Lost dice are replaced by others nearly like them.
    others = {style: replace(style, maker=style.maker + 1) for style in styles}
    replaced = common and rng.random() < 0.08
    profile = _profile(rng, stage, [others[one] for one in styles] if replaced else styles, dice_set, models)
    for _ in range(THROWS_A_TABLE):
        count = rng.choice(8, p=[0.05, 0.07, 0.07, 0.07, 0.1, 0.58, 0.03, 0.03])
        chosen = [styles[index % DICE] for index in rng.permutation(max(count, DICE))[:count]]
        if strange := count and rng.random() < 0.06:
            chosen[0] = _stranger(rng, chosen[0], dice_set, photos)
        poses, lies = _thrown(rng, stage, chosen, mishaps=0.3)
        floor, cluttered = stage.empty.copy(), rng.random() < 0.2
        examples.strew(floor, cluttered * int(rng.integers(1, 4)), size, rng, photos)
        picture = stage.draw(poses, on=floor) if cluttered else scenes.photograph(rng, stage, poses)
        hand = examples.draw_hand(rng, stage, picture, photos) if cluttered and rng.random() < 0.25 else None
        if cluttered:
            steady = compress(add_noise(expose(picture, rng.uniform(0.8, 1.1)), 2, rng), 85)
            picture = steady if rng.random() < 0.5 else examples.photograph(picture, size, rng, photos)
        truth = label(stage, poses, lies, hand)
        ordinary = (
            common and profile.level and count <= DICE and not (replaced or strange or cluttered or any(lies))
        )
        throw = Throw(picture, truth, dice_set, bool(ordinary), hand is not None)
        if rng.random() < 0.08:
            yield replace(throw, size=size if rng.random() < 0.3 else None)
            continue
        if any(face.odd for face in profile.faces):
            for die, pose in zip(truth, poses, strict=True):
                if pose.style in styles and die["lie"] == Lie.FLAT:
                    die["mark"] = MARKS.index(pose.face)
        yield replace(throw, profile=profile)


def anywhere(rng: Generator, photos: Photos) -> Throw:
    """A picture as people take them: from one die that fills it to a few that are lost in a room."""
    span = float(np.exp(rng.uniform(np.log(2), np.log(26))))  # die edges across the picture
    size = min(rng.uniform(24, 64), _WIDEST / span)
    frame = round(size * span), round(size * max(2, span * rng.choice([0.56, 0.75, 1])))
    stage = examples.random_stage(rng, photos, frame, (size, size))
    dice_set = AIRSHIPS if rng.random() < 0.25 else STANDARD
    styles = scenes.random_dice(rng, dice_set)
    if not dice_set.black and rng.random() < 0.45:
        styles = [rare_style(rng) for _ in range(rng.choice([1, 1, DICE]))]
    count = min(rng.choice([0, 1, 1, 1, 2, 2, 3, 4, 5, 5, 6, 12]), round(span**2 / 7))
    chosen = [styles[index % len(styles)] for index in range(min(count, DICE) if dice_set.black else count)]
    if strange := count and rng.random() < 0.08:
        chosen[0] = _stranger(rng, chosen[0], dice_set, photos)
    (poses, lies), floor = _thrown(rng, stage, chosen, mishaps=0.1), stage.empty.copy()
    if not stage.look.shape and rng.random() < 0.3:
        near = stage.camera.project(poses[0].centre) if poses else np.array(frame) / 2
        if len(poses) == 1 and rng.random() < 0.5:
            grounds.cup(floor, near, size, rng, poses[0].style.body)
        else:
            examples.add_ground(floor, near, size, rng)
    examples.strew(floor, rng.choice([0, 0, 0, 1, 3]) * (span > 5), size, rng, photos)
    picture = stage.draw(poses, on=floor)
    hand = examples.draw_hand(rng, stage, picture, photos) if span > 8 and rng.random() < 0.06 else None
    truth = label(stage, poses, lies, hand)
    ordinary = not (strange or any(lies) or hand is not None or (truth["mark"] < 0).any())
    throw = Throw(
        examples.photograph(picture, size, rng, photos), truth, dice_set, ordinary, hand is not None
    )
    return _resized(throw, min(rng.choice([1, 1, 2, 3]), _WIDEST / frame[0]), rng)


def photographed(rng: Generator, example: Example) -> Throw:
    """A photograph of real dice, at another size each time."""
    return _resized(Throw(example.picture, example.dice, STANDARD, False), rng.uniform(0.85, 1.2), rng)


def _resized(throw: Throw, zoom: float, rng: Generator) -> Throw:
    """Sometimes with oblong pixels, as from a 4:3 camera shown at 16:9."""
    stretch = np.exp(rng.uniform(-0.2, 0.2)) if rng.random() < 0.1 else 1.0
    zooms, dice = zoom * np.array([stretch, 1 / stretch]), throw.dice.copy()
    dice["at"], dice["size"] = (dice["at"] + 0.5) * zooms - 0.5, dice["size"] * zoom
    picture = cv2.resize(throw.picture, None, fx=zooms[0], fy=zooms[1], interpolation=cv2.INTER_CUBIC)
    return replace(throw, picture=picture, dice=dice)
