"""The steps of fitting the watcher. Each leaves its result in the work folder."""

import zlib
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import cv2
import torch

from vision.files import write_atomically
from vision.read.networks import MODELS
from vision.synthetic.virtual import clips
from vision.training.following.cases import RestCase, cases_of
from vision.training.following.engine import record
from vision.training.following.films import draw_film
from vision.training.following.fitting import HELD_OUT, fit_origins
from vision.training.stored import stored
from vision.watch import origin_model

FILMS, STEPS = 480, 12000


def record_clips(seed: int) -> None:
    write_atomically(clips.FILE, clips.to_bytes({kind: record(kind, seed) for kind in clips.ClipKind}))


def fit_watcher(work: Path, out: Path, seed: int = 1, share: float = 1.0) -> Counter[str]:
    """Writes the origin model for the installed reader to `out`, and counts how it does on other films.

    The films are kept for any reader. Their cases are made again when the reader's models change.
    """
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    for folder in (work, out):
        folder.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(2, get_context("spawn"), cv2.setNumThreads, (1,)) as pool:
        films = list(pool.map(partial(_cases, work, seed), range(max(HELD_OUT, round(FILMS * share)))))
    weights, tally = fit_origins(films, max(2, round(STEPS * share)), seed)
    write_atomically(out / origin_model.FILE.name, origin_model.to_bytes(weights))
    return tally


def _cases(work: Path, seed: int, number: int) -> list[RestCase]:
    models = sorted(path for path in MODELS.iterdir() if path != origin_model.FILE)
    reader = zlib.crc32(b"".join(path.read_bytes() for path in models))
    film = partial(stored, work / f"film-{number:03}.pickle", partial(draw_film, seed, number))
    return stored(work / f"rests-{reader:08x}-{number:03}.pickle", lambda: cases_of(film(), number))
