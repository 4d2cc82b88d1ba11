"""The steps of a training run."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import nn

from vision.read import decision_model
from vision.training import photos, real_dice, throws
from vision.training.cases import Case, case
from vision.training.classifying import ClassifierBatches
from vision.training.deciding import fit_decision
from vision.training.decoys import find_decoys
from vision.training.detecting import DetectorBatches
from vision.training.examples import draw_shard, in_cups
from vision.training.fit import Losses, fit
from vision.training.labels import Example
from vision.training.networks import Classifier, Detector, export
from vision.training.stored import stored

# How much of each thing a full run makes.
SIZES = {
    "drawn": 44,  # shards of examples
    "laid out": 1200,  # examples of real dice on other grounds
    "in cups": 1200,
    "scout": 1000,  # steps
    "detector": 15000,
    "classifier": 31000,
    "cases": 34,  # shards of cases, each with these:
    "tables": 16,
    "anywhere": 80,
    "photographed": 4,
    "decision": 6000,  # steps
}
# The step from which each network also meets the hardest examples, those in cups.
LATE_FROM = {"detector": 8250, "classifier": 23750}


@dataclass(frozen=True)
class TrainingRun:
    """The steps of one run. Each leaves its result in `work`, and is not done again if that is there."""

    work: Path
    dice_photos: Path | None
    seed: int
    share: float

    def size(self, name: str) -> int:
        return max(2, round(SIZES[name] * self.share))

    def photos(self, held_out: bool = False) -> photos.Photos:
        return stored(self.work / "photos.pickle", lambda: photos.fetch(self.work / "photos")).portion(
            held_out
        )

    def drawn(self, number: int) -> list[Example]:
        path = self.work / f"drawn-{number:03}.pickle"
        return stored(path, lambda: list(draw_shard(self.seed, number, self.photos())))

    def scout(self) -> Path:
        """A briefly trained detector, for finding decoys and the faces of real dice."""
        if not (self.work / "scout.onnx").exists():
            examples = [one for number in range(min(8, self.size("drawn"))) for one in self.drawn(number)]
            losses = DetectorBatches(examples).losses
            self._train("scout", Detector, losses, losses)
        return self.work / "scout.onnx"

    def real(self, held_out: bool = False) -> list[Example]:
        if not (folder := self.dice_photos):
            return []
        whole = stored(self.work / "real.pickle", lambda: real_dice.load(folder, self.scout()))
        return photos.portion(whole, held_out)

    def laid_out(self) -> list[Example]:
        def make() -> list[Example]:
            rng, grounds = np.random.default_rng(self.seed), self.photos()
            dice = list(real_dice.cutouts(self.real()))
            return [real_dice.laid_out(rng, dice, grounds) for _ in range(self.size("laid out") * bool(dice))]

        return stored(self.work / "laid-out.pickle", make)

    def in_cups(self) -> list[Example]:
        def make() -> list[Example]:
            rng, grounds = np.random.default_rng([self.seed, 0xC0B]), self.photos()
            return [in_cups(rng, grounds) for _ in range(self.size("in cups"))]

        return stored(self.work / "in-cups.pickle", make)

    def examples(self) -> list[Example]:
        """The examples that training begins on. Each whole photograph is listed three times."""
        drawn = [one for number in range(self.size("drawn")) for one in self.drawn(number)]
        return drawn + self.laid_out() + self.real() * 3

    def detector(self) -> Path:
        examples = self.examples()
        first, late = DetectorBatches(examples), DetectorBatches(examples + self.in_cups() * 2)
        return self._train("detector", Detector, first.losses, late.losses)

    def classifier(self) -> Path:
        examples, cups, rng = self.examples(), self.in_cups(), np.random.default_rng(self.seed)
        decoys = stored(
            self.work / "decoys.pickle", lambda: [find_decoys(one, self.scout(), rng) for one in examples]
        )
        first = ClassifierBatches(examples, decoys)
        late = ClassifierBatches(examples + cups * 2, decoys + [one.decoys for one in cups] * 2)
        return self._train("classifier", Classifier, first.losses, late.losses)

    def cases(self, number: int) -> list[Case]:
        """The decision's training cases for one shard. Both networks must have been trained."""

        def make() -> list[Case]:
            rng, held_out = np.random.default_rng([self.seed, number, 0xDEC1DE]), self.photos(held_out=True)
            real, cases = self.real(held_out=True), []
            for _ in range(self.size("tables")):
                cases += [case(throw, self.work) for throw in throws.at_a_table(rng, held_out, self.work)]
            cases += [case(throws.anywhere(rng, held_out), self.work) for _ in range(self.size("anywhere"))]
            for index in rng.permutation(len(real))[: self.size("photographed")]:
                cases.append(case(throws.photographed(rng, real[index]), self.work))
            return cases

        return stored(self.work / f"cases-{number:03}.pickle", make)

    def decision(self) -> Path:
        torch.manual_seed(self.seed)
        shards = [self.cases(number) for number in range(self.size("cases"))]
        path = self.work / decision_model.FILE
        path.write_bytes(fit_decision(shards, self.size("decision")).to_bytes())
        return path

    def _train(self, name: str, build: Callable[[], nn.Module], first: Losses, late: Losses) -> Path:
        torch.manual_seed(self.seed)
        network = build()
        switch = LATE_FROM.get(name, 0) * self.share
        fit(
            network,
            lambda step: first if step < switch else late,
            self.size(name),
            self.seed,
            self.work / f"{name}.pt",
        )
        export(network, self.work / f"{name}.onnx")
        return self.work / f"{name}.onnx"
