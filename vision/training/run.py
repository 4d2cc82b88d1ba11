"""The steps of a training run, in an order that keeps the processors drawing while the networks learn."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from functools import partial
from itertools import chain, repeat
from pathlib import Path

import numpy as np
import torch

from vision.read import decision_model
from vision.read.networks import CAREFUL, DETECTOR, QUICK, THOROUGH
from vision.training import real_dice
from vision.training.classifying import Batch, ClassifierBatches
from vision.training.deciding import averaged, fit_weights, rows_of
from vision.training.detecting import DetectorBatches
from vision.training.example_file import SHARD
from vision.training.fit import fit
from vision.training.labels import Truth
from vision.training.materials import Materials
from vision.training.networks import Classifiers, Detector, export, thorough_classifier
from vision.training.stored import stored
from vision.training.thresholds import CALIBRATED, UNCALIBRATED, thresholds_for
from vision.types import Array

# How much of each thing a full run makes.
SIZES = {
    "real shards": 24,
    "scout's shards": 24,
    "early shards": 120,  # of drawn examples, for the detector and the classifiers
    "late shards": 80,  # for the classifiers alone
    "tray shards": 40,  # and so are these
    "home shards": 48,  # for the thorough classifier alone
    "table shards": 200,  # of throws, for the decision
    "loose shards": 100,  # the same, but all with no profile
    "scout": 1000,  # steps
    "detector": 11000,
    "classifiers": 12000,
    "before trays": 4664,  # the first of those steps
    "thorough": 4800,
    "decision": 12000,
}
_RATE = 3e-3
_SMALL_BATCH = Batch(368, 40, 104, CAREFUL.side, oblong=0.08)
_THOROUGH_BATCH = Batch(164, 22, 70, THOROUGH.side, oblong=0.25)


def _make(step: Callable[[int], object], shard: int) -> None:
    """Runs a step for the file that it leaves, so that its result is not sent between processes."""
    step(shard)


def _rows(materials: Materials, shard: int) -> list[Array]:
    return rows_of(materials.cases(shard))


class TrainingRun:
    """One run, with a `share` of the full sizes. It goes on from whatever an earlier one left in `work`."""

    def __init__(self, work: Path, dice_photos: Path | None, seed: int, share: float) -> None:
        self._sizes = {name: max(2, round(size * share)) for name, size in SIZES.items()}
        self._listed = real_dice.listed(dice_photos) if dice_photos else []
        self._work, self._seed = work, seed
        real = self._sizes["real shards"] if self._listed else 0
        first_tray = real + self._sizes["early shards"] + self._sizes["late shards"]
        first_at_home = first_tray + self._sizes["tray shards"]
        self.materials = Materials(work, seed, real, first_tray, first_at_home, self._sizes["table shards"])

    def train(self, pool: Executor) -> list[Path]:
        """The files of the finished models."""
        materials, sizes = self.materials, self._sizes
        real = range(materials.real_shards)
        early = range(real.stop, real.stop + sizes["early shards"])
        shards, throws = (
            range(materials.first_at_home + sizes["home shards"]),
            range(materials.table_shards + sizes["loose shards"]),
        )

        def begin(step: Callable[[int], object], numbers: Iterable[int]) -> Iterator[None]:
            return pool.map(partial(_make, step), numbers)

        drawing = begin(materials.truths, early)
        for_scout = [shard for shard, _ in zip(early[: sizes["scout's shards"]], drawing, strict=False)]
        self._detector("scout", range(early.start, for_scout[-1] + 1), materials.scout)
        stored(
            materials.real_file,
            lambda: list(pool.map(real_dice.load, self._listed, repeat(materials.scout))),
        )
        list(chain(drawing, begin(materials.truths, real)))
        drawing, throwing = begin(materials.truths_with_decoys, shards), begin(materials.throws, throws)
        self._detector("detector", range(early.stop), self._work / DETECTOR)
        list(drawing)
        self._classifiers(shards[: materials.first_at_home])
        self._thorough([*real, *shards[early.stop :]])
        list(throwing)
        self._decision(pool, throws)
        classifiers = (one.file for one in (QUICK, CAREFUL, THOROUGH))
        return [self._work / name for name in (DETECTOR, *classifiers, decision_model.FILE)]

    def _detector(self, name: str, shards: range, model: Path) -> None:
        if not model.exists():
            torch.manual_seed(self._seed)
            network, truths = Detector(), self._truths(self.materials.truths, shards)
            batches = DetectorBatches(network, self.materials.pictures(shards), truths)
            fit(network, batches.losses, self._sizes[name], _RATE, self._work / f"{name}.pt")
            export(network, model)

    def _classifiers(self, shards: range) -> None:
        if not (self._work / CAREFUL.file).exists():
            torch.manual_seed(self._seed)
            networks, steps = Classifiers(), self._sizes["classifiers"]
            before_trays = shards[: self.materials.first_tray]
            for part, pause in ((before_trays, self._sizes["before trays"]), (shards, None)):
                batches = self._batches(part, _SMALL_BATCH, tray_share=3.5)
                losses = partial(batches.losses, networks.careful, networks.quick)
                fit(networks, losses, steps, _RATE, self._work / "classifiers.pt", pause)
            export(networks.quick, self._work / QUICK.file)
            export(networks.careful, self._work / CAREFUL.file)

    def _thorough(self, shards: Sequence[int]) -> None:
        if not (self._work / THOROUGH.file).exists():
            torch.manual_seed(self._seed)
            network, batches = thorough_classifier(), self._batches(shards, _THOROUGH_BATCH, tray_share=1.2)
            losses = partial(batches.losses, network)
            fit(network, losses, self._sizes["thorough"], _RATE, self._work / "thorough.pt")
            export(network, self._work / THOROUGH.file, THOROUGH.side)

    def _batches(self, shards: Sequence[int], batch: Batch, tray_share: float) -> ClassifierBatches:
        """A die in a plain tray is drawn `tray_share` times as often as another."""
        materials = self.materials
        trays = range(materials.first_tray, materials.first_at_home)
        shares = [tray_share if shard in trays else 1.0 for shard in shards for _ in range(SHARD)]
        truths = self._truths(materials.truths_with_decoys, shards)
        return ClassifierBatches(materials.pictures(shards), truths, shares, batch)

    def _decision(self, pool: Executor, shards: range) -> None:
        """Models of each half and of all the cases are averaged. For the thresholds, the halves swap."""
        torch.manual_seed(self._seed)
        rows, steps = list(pool.map(partial(_rows, self.materials), shards)), self._sizes["decision"]
        models, judging = [], []
        for half in (0, 1):
            models.append(fit_weights(rows[half::2], steps // 2, self._work / f"decision-{half}.pt"))
            judging.append(pool.map(self.materials.outcomes, shards[1 - half :: 2], repeat(models[-1])))
        weights = averaged([*models, fit_weights(rows, steps, self._work / "decision.pt")])
        outcomes = stored(self._work / "outcomes.pickle", lambda: np.concatenate(list(chain(*judging))))
        calibrated = thresholds_for(outcomes[outcomes["calibrated"]], CALIBRATED)
        uncalibrated = thresholds_for(outcomes[~outcomes["calibrated"]], UNCALIBRATED)
        model = decision_model.DecisionModel(weights, calibrated, uncalibrated)
        (self._work / decision_model.FILE).write_bytes(model.to_bytes())

    @staticmethod
    def _truths(of_shard: Callable[[int], list[Truth]], shards: Iterable[int]) -> list[Truth]:
        return [truth for shard in shards for truth in of_shard(shard)]
