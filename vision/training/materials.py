"""What a training run learns from. Each part is left in the work folder, and is made only once."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.random import Generator

from vision.training import examples, photos, real_dice, throws
from vision.training.cases import Case, case, cases_at
from vision.training.decoys import find_decoys
from vision.training.example_file import SHARD, read_shard, write_shard
from vision.training.labels import Example, Truth
from vision.training.real_dice import RealPhoto
from vision.training.stored import stored
from vision.training.thresholds import outcomes_of
from vision.types import Array, Image

_TABLES, _ANYWHERE, _PHOTOGRAPHED = 8, 40, 3  # in a shard of throws


@cache
def _photos(work: Path, held_out: bool) -> photos.Photos:
    return stored(work / "photos.pickle", lambda: photos.fetch(work / "photos")).portion(held_out)


@dataclass(frozen=True)
class Materials:
    """Examples and throws come in numbered shards, so that many processes can make them at once.

    The first `real_shards` of the examples have real dice, and need the scout. From `first_tray` on they
    are of plain trays, and from `first_at_home` on of tables at home. Only the first `table_shards` of the
    throws have calibrated tables.
    """

    work: Path
    seed: int
    real_shards: int
    first_tray: int
    first_at_home: int
    table_shards: int

    @property
    def scout(self) -> Path:
        """A briefly trained detector, for finding decoys and the faces of real dice."""
        return self.work / "scout.onnx"

    @property
    def real_file(self) -> Path:
        """Where the run leaves a list of each `RealPhoto`."""
        return self.work / "real.pickle"

    def photos(self, held_out: bool = False) -> photos.Photos:
        return _photos(self.work, held_out)

    def pictures(self, shards: Iterable[int]) -> list[Image]:
        return [picture for shard in shards for picture in read_shard(self.work / "examples.bgra", shard)]

    def truths(self, shard: int) -> list[Truth]:
        """Those of one shard of examples, whose `pictures` are then ready."""

        def make() -> list[Truth]:
            rng, made = self._random(shard, 0xD1CE), list[Example]()
            real = self._real(held_out=False) if shard < self.real_shards else []
            cutouts = [cutout for photo in real for cutout in photo.cutouts]
            while len(made) < SHARD:
                if shard >= self.first_at_home:
                    made += examples.at_home(rng, self.photos())
                elif shard >= self.first_tray:
                    made += examples.in_a_tray(rng, self.photos())
                elif not real:
                    made += examples.drawn(rng, self.photos())
                elif cutouts and rng.random() < 0.5:
                    made.append(real_dice.laid_out(rng, cutouts, self.photos()))
                else:
                    made.append(real_dice.part_of(rng, real[rng.integers(len(real))]))
            write_shard(self.work / "examples.bgra", shard, made[:SHARD])
            return [example.truth for example in made[:SHARD]]

        return stored(self.work / f"truths-{shard:04}.pickle", make)

    def truths_with_decoys(self, shard: int) -> list[Truth]:
        """The same, with all that the scout mistook for dice."""

        def make() -> list[Truth]:
            rng, truths = self._random(shard, 0xDEC0), self.truths(shard)
            return [
                truth._replace(decoys=find_decoys(np.array(picture[..., :3]), truth, self.scout, rng))
                for picture, truth in zip(self.pictures([shard]), truths, strict=True)
            ]

        return stored(self.work / f"decoys-{shard:04}.pickle", make)

    def throws(self, shard: int) -> tuple[list[throws.DrawnTable], list[throws.Throw]]:
        """Tables, and pictures with no profile, made of all that the networks never met."""

        def make() -> tuple[list[throws.DrawnTable], list[throws.Throw]]:
            rng, grounds, real = (
                self._random(shard, 0xDEC1DE),
                self.photos(held_out=True),
                self._real(held_out=True),
            )
            tables = [throws.at_a_table(rng, grounds) for _ in range(_TABLES * (shard < self.table_shards))]
            loose = [throws.anywhere(rng, grounds) for _ in range(_ANYWHERE)]
            chosen = rng.permutation(len(real))[:_PHOTOGRAPHED]
            return tables, loose + [throws.photographed(rng, real[index]) for index in chosen]

        return stored(self.work / f"throws-{shard:04}.pickle", make)

    def cases(self, shard: int) -> list[Case]:
        """What the trained networks make of one shard of throws."""

        def make() -> list[Case]:
            rng, (tables, loose) = self._random(shard, 0xCA5E), self.throws(shard)
            at_tables = [one for table in tables for one in cases_at(table, self.work, rng)]
            return at_tables + [case(throw, self.work) for throw in loose]

        return stored(self.work / f"cases-{shard:04}.pickle", make)

    def outcomes(self, shard: int, weights: Mapping[str, Array]) -> Array:
        return outcomes_of(self.cases(shard), weights)

    def _real(self, held_out: bool) -> list[RealPhoto]:
        return photos.portion(stored(self.real_file, list[RealPhoto]), held_out)

    def _random(self, shard: int, purpose: int) -> Generator:
        # No other code that draws pictures makes a seed of this form, so tests never meet these dice.
        return np.random.default_rng([self.seed, shard, purpose])
