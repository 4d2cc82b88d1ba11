"""Gathers all that is known of each candidate into numbers of about unit size, for the decision model.

Nothing is decided here. The clips and scales only keep each number within the range that training covers.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from vision.crops import Pyramid
from vision.dice_sets import DiceSet
from vision.profile import Profile
from vision.read import outputs
from vision.read.change import TrayChange, depth_in_tray
from vision.read.classify import CLEAR, Classified
from vision.read.outputs import FOREIGN, MARKS, Lie
from vision.read.pose import fit_level
from vision.read.templates import Taught, template_fits
from vision.reading import DICE
from vision.types import Array, Image

# Points on a face, in die edges from its centre. Most of them are on no mark, whatever it shows.
_BODY = 0.42 * np.exp(1j * np.linspace(0, 2 * np.pi, 13, endpoint=False)).view(float).reshape(-1, 2)
_USUAL_LEAN_ERROR = 0.06


class Evidence(NamedTuple):
    """The decision model's input for the candidates of one picture."""

    own: Array  # candidates x features
    marks: Array  # candidates x marks x features
    pairs: Array  # candidates x other candidates x features
    weights: Array  # candidates x other candidates: how much the other is like a die, and 0 for itself


def _log(chances: Array) -> Array:
    """0 for a certainty, and -2 for no chance."""
    return np.asarray(np.log10(chances + 1e-4) / 2)


def _odds(chances: Array) -> Array:
    return np.asarray(_log(chances) - _log(np.maximum(1 - chances, 0)))


def _closeness(fits: Array) -> Array:
    """A likeness on a logarithmic scale of what it leaves unexplained, which tells a 5 from a 4."""
    return np.asarray(-np.log10(1.003 - fits))


def _colour_gaps(image: Image, places: Array, sizes: Array) -> Array:
    """Between the bodies of each two candidates, from 0 to 2. Light and shade count for less than hue."""
    points = (
        (places[:, None] + _BODY * sizes[:, None, None]).clip(0, np.array(image.shape[1::-1]) - 1).astype(int)
    )
    colours = np.log(np.sort(image[points[..., 1], points[..., 0]], 1)[:, len(_BODY) // 2] + 12.0)
    colours -= 0.7 * colours.mean(1, keepdims=True)
    return np.asarray((np.linalg.norm(colours[:, None] - colours, axis=2) * 3).clip(0, 2))


class _Columns:
    """The classified candidates as arrays."""

    def __init__(self, found: Sequence[Classified], image: Image, dice: DiceSet) -> None:
        self.found = found
        self.places = np.array([(one.x, one.y) for one in found])
        self.sizes = np.array([one.size for one in found])
        self.proposals = np.array([one.candidate for one in found])
        self.mean = np.array([one.mean for one in found])
        self.least = np.array([one.looks.min(0) for one in found])
        self.most = np.array([one.looks.max(0) for one in found])
        self.marks, self.lies, self.leans = (
            self.mean[:, at] for at in (outputs.MARK, outputs.LIE, outputs.LEAN)
        )
        self.strengths, self.real = self.proposals[:, 3], 1 - self.lies[:, Lie.NOT_A_DIE]
        self.die_like = np.array([one.die_like for one in found])
        self.black = (self.mean[:, outputs.DARK] > 0.5) & bool(dice.black)
        self.unlike = _colour_gaps(image, self.places, self.sizes)


def _networks(it: _Columns, frame: Array) -> list[Array]:
    """What the networks said, and how well the looks agreed."""
    kinds = it.marks[:, [MARKS.index("1"), MARKS.index("star"), FOREIGN]]
    from_edge = np.minimum(it.places, frame - 1 - it.places).min(1) / it.sizes
    outward = (it.places - frame / 2) / frame.max()
    return [
        _odds(it.strengths),
        it.strengths,
        _odds(it.lies),
        _odds(it.marks.max(1)),
        _odds(np.array([one.first_sight for one in it.found])),
        kinds,
        _odds(it.mean[:, outputs.DARK]),
        np.abs(_odds(it.mean[:, outputs.DARK])),
        (it.most - it.least)[:, outputs.LIE][:, [Lie.FLAT, Lie.NOT_A_DIE]],
        np.hypot(*(it.most - it.least)[:, outputs.LEAN].T).clip(0, 0.5) * 3,
        np.hypot(*it.mean[:, outputs.OFFSET].T) * 8,
        (np.hypot(*(it.places - it.proposals[:, :2]).T) / it.sizes).clip(0, 0.6) * 4,
        np.hypot(*it.leans.T) * 3,
        it.mean[:, outputs.TILT] * 4,
        np.array([one.effort for one in it.found])[:, None] > np.array([1, 2]),
        it.mean[:, outputs.LEAN_LOG_ERROR] + 3,
        np.log2(it.sizes.clip(14, 28) / 28),
        from_edge.clip(0, 0.9) * 3 - 2.7,
        # An overhead camera's dice lean away from the picture's centre, and a slanting one's towards its top.
        it.leans[:, 1] * 3,
        outward[:, 1] * 3,
        (outward * it.leans).sum(1) * 8,
    ]


def _company(
    it: _Columns, weights: Array, profile: Profile | None, known_size: float | None, frame: Array, due: int
) -> list[Array]:
    """How each fits in with the table's die size and level, or failing those, with the other dice."""
    log_ratios = np.log(it.sizes[:, None] / it.sizes)
    apart = np.hypot(*(it.places[:, None] - it.places).T) / it.sizes[:, None]
    fellows = (weights > 0.5) * (np.abs(log_ratios) < 0.35) * (apart > 0.6)
    votes = it.die_like**6 * it.marks.max(1) ** 4 * it.sizes**0.5 + 1e-12
    usual = np.log(it.sizes / known_size) if known_size else log_ratios @ votes / votes.sum()
    if profile and profile.level:
        expected, support = profile.level.lean_at(it.places), np.full(len(it.sizes), 5.0)
        usual -= profile.level.log_sizes_at(it.places, profile.outline.mean(0), frame)
    else:
        # A die whose sides are hidden by its neighbours says little about the level.
        errors = np.exp(it.mean[:, outputs.LEAN_LOG_ERROR]).clip(_USUAL_LEAN_ERROR)
        flat = fellows * it.lies[:, Lie.FLAT] * (_USUAL_LEAN_ERROR / errors) ** 2
        levels = [fit_level(it.found, own) if own.any() else None for own in flat]
        expected = np.array(
            [level.lean_at(at) if level else (0, 0) for level, at in zip(levels, it.places, strict=True)]
        )
        support = flat.sum(1).clip(0, 4)
    slant = np.hypot(*expected.T)
    off = ((it.leans - expected) @ (1, 1j)) * np.exp(-1j * np.angle(expected @ (1, 1j))) * (support > 0)
    return [
        usual.clip(-1.2, 1.2) * 2,
        np.abs(usual).clip(0, 0.5) * 4,
        usual.clip(-0.12, 0.12) * 15,  # a die on top of another is a few hundredths larger
        fellows.sum(1)[:, None] > np.arange(DICE),
        (fellows.sum(1) + 1 - due)[:, None] == np.array([-1, 0]),  # one short, and all there
        # A die with a logo is of the same plastic as its fellows. A set's black die is not.
        np.where(fellows, it.unlike, 2).min(1) * ~it.black,
        it.black,
        np.sqrt(support) / 2,
        slant * 3,
        np.column_stack([np.abs(off), off.real, np.abs(off.imag)]).clip(-0.6, 0.6) * 5,
    ]


def _table(it: _Columns, change: TrayChange | None, fits: Array) -> list[Array]:
    """What the empty tray and the taught faces say."""
    tray = np.zeros((len(it.sizes), 4))
    if change:
        tray[:] = [
            (
                1,
                max(change.likeness_to_empty(x, y), 0) * 2,
                min(change.novelty(x, y), 1) ** 0.5 * 2,
                min(depth_in_tray(x, y, change.profile), 1.5),
            )
            for x, y in it.places.tolist()
        ]
    light, dark = _closeness(fits.max(2)).T
    return [tray, fits.max((1, 2)) > 0, np.maximum(light, dark), dark - light]


def _marks(it: _Columns, taught: Sequence[Taught], fits: Array) -> Array:
    shown, odd = np.zeros((2, *fits.shape[1:]))
    for face in taught:
        place = int(face.dark), MARKS.index(face.face)
        shown[place], odd[place] = 1, max(odd[place], face.odd)
    colours = (it.mean[:, outputs.DARK] > 0.5).astype(int)
    close = _closeness(fits.max(1))
    features = [
        _log(it.marks),
        _log(it.least[:, outputs.MARK]),
        _log(it.most[:, outputs.MARK]),
        it.marks,
        shown[colours],
        odd[colours],
        np.broadcast_to(odd[colours].max(1, keepdims=True), close.shape),
        fits.any(1),
        close,
        (close - close.max(1, keepdims=True)).clip(-0.6, 0) * 3,
        np.broadcast_to(np.arange(FOREIGN + 1) == FOREIGN, close.shape),
    ]
    return np.stack(features, 2)


def _pairs(it: _Columns) -> Array:
    """Where each other candidate is, as a side face, a pip, a tray or a die beneath would show it."""
    gaps = it.places - it.places[:, None]
    apart = np.hypot(*gaps.T).T
    ways = gaps / (apart[..., None] + 1e-6)
    kinds = np.column_stack(
        [
            it.strengths,
            _odds(it.real) / 2,
            _odds(it.marks[:, :FOREIGN].max(1)) / 2,
            it.marks[:, MARKS.index("1")],
            it.lies[:, [Lie.FLAT, Lie.COCKED, Lie.STACKED, Lie.STEEP]],
        ]
    )
    places = [
        (apart / it.sizes[:, None]).clip(0, 2) * 2 - 2,
        (apart / it.sizes).clip(0, 2) * 2 - 2,
        np.log(it.sizes / it.sizes[:, None]).clip(-1.5, 1.5) * 1.5,
        (ways * it.leans[:, None]).sum(2) * 3,
        (ways * it.leans).sum(2) * 3,
        ways[..., 1],
        it.unlike,
        it.marks @ it.marks.T,
    ]
    return np.dstack([*places, *np.broadcast_arrays(kinds[:, None], kinds[None])])


def _worth_matching(one: Classified, taught: Sequence[Taught]) -> bool:
    """A clear look settles a face, unless calibration found one that the classifiers misread."""
    clear = min(one.real, one.marks[:FOREIGN].max(), max(one.darkness, 1 - one.darkness)) > CLEAR
    return max(one.real, one.strength) > 0.1 and (not clear or any(face.odd for face in taught))


def gather(
    pyramid: Pyramid,
    found: Sequence[Classified],
    dice: DiceSet,
    change: TrayChange | None,
    size: float | None,
    due: int,
) -> Evidence:
    """The evidence on one or more candidates. `size` is a die's edge in pixels, if that is known."""
    profile, frame = change.profile if change else None, np.array(pyramid.image.shape[1::-1])
    it, taught = _Columns(found, pyramid.image, dice), profile.taught(dice) if profile else []
    fits = np.zeros((len(found), 2, FOREIGN + 1))
    for index, one in enumerate(found):
        if taught and _worth_matching(one, taught):
            fits[index] = template_fits(pyramid, one, taught)
    weights = it.die_like * (1 - np.eye(len(found)))
    own = [
        *_networks(it, frame),
        *_company(it, weights, profile, size, frame, due),
        *_table(it, change, fits),
    ]
    parts = np.column_stack(own), _marks(it, taught, fits), _pairs(it), weights
    return Evidence(*(part.astype(np.float32) for part in parts))
