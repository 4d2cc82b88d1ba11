"""Draws the examples, trains the networks and the decision, and writes the models. It resumes if stopped."""

import os
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from subprocess import CalledProcessError

import click
import cv2
import torch

from vision.read.networks import MODELS
from vision.training.run import TrainingRun

FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command(help=__doc__)
@click.option(
    "--work", type=FOLDER, default="build/training", help="For downloads, examples and checkpoints."
)
@click.option("--out", type=FOLDER, default=MODELS, help="Where the models go.")
@click.option(
    "--dice-photos",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Sets of photographs of real dice, each with its labels.json. The shipped models learnt from two.",
)
@click.option("--seed", default=1)
@click.option("--share", default=1.0, help="Of the full run's examples and steps.")
def main(work: Path, out: Path, dice_photos: Path | None, seed: int, share: float) -> None:
    cv2.setNumThreads(1)
    torch.set_flush_denormal(True)
    run = TrainingRun(work, dice_photos, seed, share)
    try:
        run.materials.photos()
    except (OSError, CalledProcessError) as error:
        raise click.ClickException(f"cannot fetch the photographs with Debian's apt-get: {error}") from error
    # The workers give way to the networks' training, which the rest of the run waits for.
    pool = ProcessPoolExecutor(mp_context=get_context("fork"), initializer=os.nice, initargs=(5,))
    try:
        models = run.train(pool)
    finally:
        pool.shutdown(cancel_futures=True)
    # All are replaced together, since the decision is fitted to these very networks.
    out.mkdir(parents=True, exist_ok=True)
    for model in models:
        (out / model.name).write_bytes(model.read_bytes())


if __name__ == "__main__":
    main()
