"""Draws the examples, trains both networks and the decision, and writes the models. It resumes if stopped."""

from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from subprocess import CalledProcessError

import click
import cv2
import torch

from vision.read.networks import MODELS
from vision.training.run import TrainingRun

FOLDER = click.Path(file_okay=False, path_type=Path)


def _one_thread() -> None:
    # Networks this small train faster as two processes than as one with two threads.
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)


def _store(step: Callable[[int], object], number: int) -> None:
    """Runs a step for the file that it leaves, so that its result is not sent between processes."""
    step(number)


@click.command(help=__doc__)
@click.option(
    "--work", type=FOLDER, default="build/training", help="For downloads, examples and checkpoints."
)
@click.option("--out", type=FOLDER, default=MODELS, help="Where the models go.")
@click.option(
    "--dice-photos",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Photographs of real dice, with their labels.json. The shipped models were trained with some.",
)
@click.option("--seed", default=1)
@click.option("--share", default=1.0, help="Of the full run's examples and steps.")
def main(work: Path, out: Path, dice_photos: Path | None, seed: int, share: float) -> None:
    _one_thread()
    run = TrainingRun(work, dice_photos, seed, share)
    try:
        run.photos()
    except (OSError, CalledProcessError) as error:
        raise click.ClickException(f"cannot fetch the photographs with Debian's apt-get: {error}") from error
    with ProcessPoolExecutor(2, get_context("fork")) as pool:
        list(pool.map(partial(_store, run.drawn), range(run.size("drawn"))))
        run.scout()
        # What both networks need is made first, or both processes would write the same file.
        run.laid_out()
        run.in_cups()
        networks = [job.result() for job in (pool.submit(run.classifier), pool.submit(run.detector))]
        list(pool.map(partial(_store, run.cases), range(run.size("cases"))))
    models = [*networks, run.decision()]
    # All three are replaced together, since the decision is fitted to this pair of networks.
    out.mkdir(parents=True, exist_ok=True)
    for model in models:
        (out / model.name).write_bytes(model.read_bytes())


if __name__ == "__main__":
    main()
