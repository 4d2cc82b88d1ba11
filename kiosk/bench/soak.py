"""Thousands of throws through the whole kiosk, from pixels to screen and log. It reads Linux's /proc."""

import os
import tempfile
import time
from contextlib import closing
from itertools import cycle
from pathlib import Path
from statistics import median
from typing import NamedTuple

from kiosk.bench import first_screen
from kiosk.rules.games import GAMES
from kiosk.settings import SettingsFile
from kiosk.simulation.kiosk_rig import KioskRig, calibrate, plan_for
from kiosk.simulation.reels import FPS, ReelPlayers, draw_reels

PLAYERS = ("Ann", "Bo", "Cy", "Di")
SITTING = 250  # throws, after which the next game is played
SAMPLES = 100
WARM_UP = 0.2  # of the run: caches fill
MOVES_PER_THROW = 100  # so that the usual run stores a million


class Usage(NamedTuple):
    megabytes: float
    threads: int
    files: int


def usage() -> Usage:
    process = Path("/proc/self")
    pages = int((process / "statm").read_text().split()[1])
    threads, files = (len(list((process / part).iterdir())) for part in ("task", "fd"))
    return Usage(pages * os.sysconf("SC_PAGE_SIZE") / 1e6, threads, files)


def measure(throws: int = 10_000) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as scratch:
        figures = _play(Path(scratch), throws)
    return figures | first_screen.measure(throws * MOVES_PER_THROW)


def _play(folder: Path, throws: int) -> dict[str, float]:
    calibrate(folder)
    reels = draw_reels(each=min(8, 2 + throws // 100))
    settings, games = SettingsFile(), cycle(GAMES)
    settings.change("target", 300)
    samples, started, next_sitting = [], time.process_time(), 0
    with closing(KioskRig(plan_for(folder, settings), FPS)) as rig:
        players = ReelPlayers(rig, reels)
        for sample in range(1, SAMPLES + 1):
            while players.throws < throws * sample / SAMPLES:
                if players.throws >= next_sitting:
                    rig.kiosk.start(next(games), PLAYERS)
                    next_sitting += SITTING
                players.act()
            samples.append(usage())
        audit = rig.kiosk.journal.store.audit()
        disk = sum(file.stat().st_size for file in folder.iterdir())
    warm = samples[round(WARM_UP * SAMPLES) :]
    # Medians, because a backup that happens to be running has two files open and some memory.
    first, last = (Usage(*map(median, zip(*part, strict=True))) for part in (warm[:9], warm[-9:]))
    return {
        "thrown_count": players.throws,
        "scored_count": audit["throws"],
        "asked_about_count": players.questions,
        "misread_count": players.misread,
        "games_count": audit["games"],
        "faults_count": audit.get("notes.fault", 0),
        "memory_after_warm_up_mb": first.megabytes,
        "memory_at_end_mb": last.megabytes,
        "memory_most_mb": max(sample.megabytes for sample in samples),
        "threads_gained_count": last.threads - first.threads,
        "open_files_gained_count": last.files - first.files,
        "data_folder_mb": disk / 1e6,
        "cpu_per_throw_ms": 1000 * (time.process_time() - started) / throws,
    }
