"""Whole pictures of throws, at calibrated tables and anywhere, for fitting the decision.

They are drawn from seeds and photographs that the networks never met, so the evidence is as in service.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from vision.dice_sets import AIRSHIPS, STANDARD, DiceSet
from vision.read.outputs import FOREIGN, MARKS, Lie
from vision.reading import DICE
from vision.synthetic import Camera, DieStyle, Pose, Stage, grounds, marks, scenes
from vision.synthetic.film import add_noise, expose
from vision.synthetic.makes import rare_style
from vision.training import handfuls, mishaps, surroundings, views
from vision.training.labels import EITHER, label
from vision.training.mishaps import CaughtDie
from vision.training.photos import Photos
from vision.training.real_dice import RealPhoto
from vision.types import Array, Image

_THROWS_A_TABLE = 18
_FRAME = (800, 450)
_WIDEST = 640  # pixels, of a picture with no profile


@dataclass(frozen=True)
class Throw:
    """One whole picture, and the labels of its dice."""

    jpeg: Array
    dice: Array  # of LABEL
    dice_set: DiceSet
    ordinary: bool = False  # its dice are flat, common, all in view and of the set, so a question is a cost
    hand: bool = False
    taught_marks: Array | None = None  # what its dice show, if the table's own emblems have been taught

    @property
    def picture(self) -> Image:
        return np.asarray(cv2.imdecode(self.jpeg, cv2.IMREAD_COLOR))


class DrawnTable(NamedTuple):
    """What calibration is given of one table, and throws at it."""

    empty: Throw
    outline: Array
    shots: list[Throw]
    throws: list[Throw]


def _packed(picture: Image) -> Array:
    """There are too many pictures to keep whole."""
    return np.asarray(cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 95])[1])


def _marks_taught(dice: Sequence[CaughtDie], truth: Array, own: Sequence[DieStyle]) -> Array:
    known = np.array([die.pose.style in own and die.lie == Lie.FLAT for die in dice], bool) & (
        truth["mark"] != EITHER
    )
    return np.where(known, [MARKS.index(die.pose.face) for die in dice], truth["mark"])


def _shots(rng: Generator, stage: Stage, styles: Sequence[DieStyle], dice_set: DiceSet) -> list[Throw]:
    """Six pictures to calibrate from: of each face in turn, or of ordinary throws."""
    of_each_face, shots = rng.random() < 0.6 or any(style.designs for style in styles), []
    for side in range(6):
        poses = scenes.scatter(rng, styles, stage)
        if of_each_face:
            poses = [
                Pose.lying(one.style, one.style.faces[side], one.centre[0], one.centre[1], rng.uniform(0, 90))
                for one in poses
            ]
            poses = [
                one for one in poses if not any(scenes.overlap(one, it) for it in poses if it is not one)
            ] or poses
        dice = [CaughtDie(pose) for pose in poses]
        truth, picture = label(stage, dice), add_noise(stage.draw(poses), 1.5, rng)
        shots.append(
            Throw(_packed(picture), truth, dice_set, taught_marks=_marks_taught(dice, truth, styles))
        )
    return shots


def _table_dice(rng: Generator, dice_set: DiceSet, photos: Photos) -> tuple[list[DieStyle], bool]:
    """A table's five dice, and whether they are common ones."""
    styles, kind = scenes.random_dice(rng, dice_set), rng.random()
    if kind < 0.1:
        design = handfuls.logo(rng, photos) if rng.random() < 0.7 else marks.foreign(rng)
        changes = {"designs": {"star" if dice_set.black else str(rng.choice(["1", "6"])): design}}
    elif kind < 0.2:
        changes = {"worn": rng.uniform(0.7, 1)}  # type: ignore[dict-item]
    elif kind < 0.36 and not dice_set.black:
        return [rare_style(rng)] * DICE, False
    else:
        return styles, True
    changed = {style: replace(style, **changes) for style in set(styles)}  # type: ignore[arg-type]
    return [changed[style] for style in styles], False


def _thrown(rng: Generator, stage: Stage, styles: Sequence[DieStyle], mishap: float) -> list[CaughtDie]:
    """`mishap` is the chance that one die is cocked, stacked or moving."""
    poses = scenes.scatter(rng, styles, stage)
    if len(poses) > 2 and rng.random() < 0.06:
        row = scenes.lined_up(rng, poses)
        poses = (
            row if all(not stage.look.shape or stage.look.holds(*one.centre[:2]) for one in row) else poses
        )
    dice, kind = [CaughtDie(pose) for pose in poses], rng.random() / mishap
    if poses and kind < 0.3:
        dice[0] = CaughtDie(
            scenes.cocked(rng, poses[0], rng.uniform(21, 45), poses[0].centre[:2] * 2), Lie.COCKED
        )
    elif len(poses) > 1 and kind < 0.6:
        dice[0] = CaughtDie(scenes.stacked(rng, poses[0], poses[1]), Lie.STACKED)
    elif poses and kind < 0.8:
        dice[0] = mishaps.moving(rng, poses[0])
    elif kind < 1:
        dice = mishaps.upset(rng, stage, poses)
    return dice


def _stranger(rng: Generator, style: DieStyle, dice_set: DiceSet, photos: Photos) -> DieStyle:
    """A die of the other set, or of another game."""
    if rng.random() < 0.25:
        return scenes.random_dice(rng, STANDARD if dice_set.black else AIRSHIPS)[rng.integers(DICE)]
    return handfuls.of_another_game(rng, style, photos)


def _all_plain(truth: Array) -> bool:
    return bool(((truth["lie"] == Lie.FLAT) & ~np.isin(truth["mark"], (EITHER, FOREIGN))).all())


def at_a_table(rng: Generator, photos: Photos) -> DrawnTable:
    """One new table. Some are seen as a laptop would see them."""
    dice_set = AIRSHIPS if rng.random() < 0.5 else STANDARD
    stage, slanting = scenes.random_table(rng, *_FRAME), rng.random() < 0.15
    if slanting:
        heading = rng.normal(views.UPRIGHT, 8) if rng.random() < 0.8 else rng.uniform(0, 360)
        stage = Stage(stage.look, replace(stage.camera, slant=rng.uniform(18, 46), heading=heading))
    styles, common = _table_dice(rng, dice_set, photos)
    size = stage.camera.die_size
    if rng.random() < 0.15:
        surroundings.strew(stage.empty, 3, size, rng, photos)
    # Lost dice are replaced by others nearly like them.
    others = {style: replace(style, maker=style.maker + 1) for style in styles}
    replaced = common and rng.random() < 0.08
    shots = _shots(rng, stage, [others[one] for one in styles] if replaced else styles, dice_set)
    throws = []
    for _ in range(_THROWS_A_TABLE):
        count = rng.choice(8, p=[0.04, 0.05, 0.05, 0.05, 0.07, 0.7, 0.02, 0.02])
        chosen = [styles[index % DICE] for index in rng.permutation(max(count, DICE))[:count]]
        if strange := count and rng.random() < 0.05:
            chosen[0] = _stranger(rng, chosen[0], dice_set, photos)
        dice, hand = _thrown(rng, stage, chosen, mishap=0.22), None
        if spoilt := rng.random() < 0.17 or any(die.turning for die in dice):
            floor = stage.empty.copy()
            surroundings.strew(floor, int(rng.integers(4)), size, rng, photos)
            picture = mishaps.draw_dice(rng, stage, dice, floor)
            hand = surroundings.draw_hand(rng, stage, picture, photos) if rng.random() < 0.2 else None
            steady = add_noise(expose(picture, rng.uniform(0.8, 1.1)), 2, rng)
            kind = rng.random()
            picture = views.greased(steady, size, rng) if kind < 0.2 else steady
            picture = views.photograph(picture, size, rng, photos) if kind > 0.6 else picture
        else:
            picture = scenes.photograph(rng, stage, [die.pose for die in dice])
        truth = label(stage, dice, hand)
        ordinary = (
            common and count <= DICE and not (slanting or replaced or strange or spoilt) and _all_plain(truth)
        )
        throws.append(
            Throw(
                _packed(picture),
                truth,
                dice_set,
                ordinary,
                hand is not None,
                _marks_taught(dice, truth, styles),
            )
        )
    wall = np.column_stack([stage.look.outline(0.1), np.full(len(stage.look.outline()), stage.look.wall)])
    outline = cv2.convexHull(np.vstack([stage.outline, stage.camera.project(wall)]).astype(np.float32))
    empty = Throw(_packed(add_noise(stage.empty, 1.5, rng)), label(stage, []), dice_set)
    return DrawnTable(empty, outline.reshape(-1, 2), shots, throws)


def _hand_held(rng: Generator, photos: Photos) -> tuple[Stage, float]:
    """A view as people take them, and the die edges across it: from one die that fills it to a whole room."""
    span = float(np.exp(rng.uniform(np.log(2), np.log(34))))
    size, slant = min(rng.uniform(24, 64), _WIDEST / span), views.random_slant(rng)
    frame = round(size * span), round(size * max(2, span * rng.choice([0.56, 0.75, 0.75, 1])))
    upright = rng.random() < (0.92 if slant > views.OVERHEAD else 0.5)
    heading = rng.normal(views.UPRIGHT, 8) if upright else rng.uniform(0, 360)
    camera = Camera(*frame, size, max(span * rng.uniform(0.75, 2), rng.uniform(6, 14)), slant, heading)
    shift = np.array(frame) / 2 - camera.project(np.array([0, 0, 0.7]))
    return views.staged(rng, views.random_look(rng), replace(camera, shift=tuple(shift)), photos), span


def anywhere(rng: Generator, photos: Photos) -> Throw:
    """A picture for which there is no profile."""
    stage, span = _hand_held(rng, photos)
    camera, size = stage.camera, stage.camera.die_size
    dice_set = AIRSHIPS if rng.random() < 0.2 else STANDARD
    styles = scenes.random_dice(rng, dice_set)
    if not dice_set.black and rng.random() < 0.55:
        makes = rng.choice([1, 1, 2, DICE])
        at_home = rng.random() < 0.6
        styles = (
            handfuls.household_handful(rng, photos)[:makes]
            if at_home
            else [rare_style(rng) for _ in range(makes)]
        )
    count = min(rng.choice([0, 1, 1, 1, 2, 2, 2, 3, 4, 5, 5, 6, 12]), round(span**2 / 7))
    chosen = [styles[index % len(styles)] for index in range(min(count, DICE) if dice_set.black else count)]
    if strange := count and rng.random() < 0.1:
        chosen[0] = _stranger(rng, chosen[0], dice_set, photos)
    dice, floor = _thrown(rng, stage, chosen, mishap=0.1), stage.empty.copy()
    if not stage.look.shape and rng.random() < 0.35:
        near = camera.project(dice[0].pose.centre) if dice else camera.centre
        if len(dice) == 1 and rng.random() < 0.4:
            grounds.cup(floor, near, size, rng, dice[0].pose.style.body)
        else:
            surroundings.add_ground(floor, near, size, rng, photos)
    surroundings.strew(floor, rng.choice([0, 0, 0, 1, 3, 8]) * (span > 5), size, rng, photos)
    if camera.slant > views.OVERHEAD and not stage.look.shape:
        floor = views.foreshorten(floor, surroundings.NO_DECOYS, camera)[0]
    picture = mishaps.draw_dice(rng, stage, dice, floor)
    hand = surroundings.draw_hand(rng, stage, picture, photos) if span > 8 and rng.random() < 0.06 else None
    truth = label(stage, dice, hand)
    # The smallest dice have no detail to spare.
    sharp = size <= 22 or rng.random() < views.SHARP
    picture = add_noise(picture, 2, rng) if sharp else views.photograph(picture, size, rng, photos)
    jpeg, truth = _resized(picture, truth, min(rng.choice([1, 1, 2, 3]), _WIDEST / camera.width), rng)
    return Throw(jpeg, truth, dice_set, not strange and hand is None and _all_plain(truth), hand is not None)


def photographed(rng: Generator, photo: RealPhoto) -> Throw:
    """A photograph of real dice, at another size and exposure each time."""
    picture = expose(photo.picture, rng.uniform(0.6, 1.2), rng.uniform(0.8, 1.3))
    return Throw(*_resized(picture, photo.dice, rng.uniform(0.7, 1.2), rng), STANDARD)


def _resized(picture: Image, dice: Array, zoom: float, rng: Generator) -> tuple[Array, Array]:
    """Packed, and sometimes with oblong pixels, as from a 4:3 camera shown at 16:9."""
    stretch = np.exp(rng.uniform(-0.25, 0.25)) if rng.random() < 0.15 else 1.0
    zooms, dice = zoom * np.array([stretch, 1 / stretch]), dice.copy()
    dice["at"], dice["size"] = (dice["at"] + 0.5) * zooms - 0.5, dice["size"] * zoom
    return _packed(cv2.resize(picture, None, fx=zooms[0], fy=zooms[1], interpolation=cv2.INTER_CUBIC)), dice
