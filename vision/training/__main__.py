"""Draws the examples, trains both networks on them, and writes the models. It resumes if it is stopped."""

from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import click
import cv2
import numpy as np
import torch
from torch import nn

from vision.nets import MODELS
from vision.training import classifying, detecting
from vision.training.decoys import add_decoys
from vision.training.examples import Example, load_shards, save_shard
from vision.training.fit import Losses, fit
from vision.training.networks import Classifier, Detector, export

SHARDS = 64
STEPS = {"scout": 700, "detector": 23000, "classifier": 54000}


def _one_thread() -> None:
    # Networks this small train faster as two processes than as one with two threads.
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)


def _train(
    name: str, build: Callable[[], nn.Module], losses: Losses, work: Path, seed: int, share: float
) -> Path:
    torch.manual_seed(seed)
    network = build()
    fit(network, losses, max(2, round(STEPS[name] * share)), seed, work / f"{name}.pt")
    export(network, work / f"{name}.onnx")
    return work / f"{name}.onnx"


def _examples(work: Path, share: float) -> list[Example]:
    return load_shards(work, max(1, round(SHARDS * share)))


def _detector(work: Path, seed: int, share: float) -> Path:
    return _train("detector", Detector, detecting.Lessons(_examples(work, share)).losses, work, seed, share)


def _classifier(work: Path, seed: int, share: float) -> Path:
    examples, rng = _examples(work, share), np.random.default_rng(seed)
    scout = _train("scout", Detector, detecting.Lessons(examples).losses, work, seed, share)
    for example in examples:
        add_decoys(example, scout, rng)
    return _train("classifier", Classifier, classifying.Lessons(examples).losses, work, seed, share)


@click.command(help=__doc__)
@click.option(
    "--work", type=click.Path(path_type=Path), default="build/training", help="For examples and checkpoints."
)
@click.option("--out", type=click.Path(path_type=Path), default=MODELS, help="Where the models go.")
@click.option("--seed", default=1)
@click.option("--share", default=1.0, help="Of the full run's examples and steps.")
def main(work: Path, out: Path, seed: int, share: float) -> None:
    work.mkdir(parents=True, exist_ok=True)
    out.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(2, get_context("fork"), _one_thread) as pool:
        list(pool.map(partial(save_shard, work, seed), range(max(1, round(SHARDS * share)))))
        jobs = [pool.submit(train, work, seed, share) for train in (_classifier, _detector)]
        # The two are replaced together, since the reader's thresholds suit them as a pair.
        for model in [job.result() for job in jobs]:
            (out / model.name).write_bytes(model.read_bytes())


if __name__ == "__main__":
    main()
