"""How long a new process takes to draw a resumed game, with a long log behind it."""

import multiprocessing
import tempfile
import time
from contextlib import closing
from itertools import cycle, islice
from multiprocessing.connection import Connection
from pathlib import Path

from kiosk.rules import Sitting, parse_move
from kiosk.screens.display import Display
from kiosk.simulation.kiosk_rig import KioskRig, calibrate, plan_for
from kiosk.store import Store
from vision.synthetic.virtual import VirtualTable

DEAL = ("roll 6 5 4 6 6", "stand", "roll 6 5 4 1 1", "next")
BATCH = 1000


def measure(moves: int = 1_000_000) -> dict[str, float]:
    """They are all in the sitting that is resumed, which is the hardest case."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        calibrate(folder, VirtualTable(size=(1280, 720)))
        sitting = _fill(folder, moves)
        processes = multiprocessing.get_context("spawn")
        ours, theirs = processes.Pipe()
        kiosk = processes.Process(target=_start, args=(folder, theirs))
        started = time.monotonic()
        kiosk.start()
        theirs.close()
        state, cpu = ours.recv()
        wall = time.monotonic() - started
        kiosk.join()
    if state != sitting.state:
        raise RuntimeError("the kiosk did not resume the stored game")
    return {"stored_moves_count": moves, "first_screen_s": wall, "first_screen_cpu_s": cpu}


def _fill(folder: Path, moves: int) -> Sitting:
    sitting = Sitting.start("ship", ("Ann", "Bo"))
    script = islice(cycle(filter(None, map(parse_move, DEAL))), moves)
    with Store(folder) as store:
        store.begin(sitting)
        while batch := [sitting := sitting.play(move) for move in islice(script, BATCH)]:
            store.append(batch)
    return sitting


def _start(folder: Path, pipe: Connection) -> None:
    with closing(KioskRig(plan_for(folder), display=Display("headless"))) as rig:
        sitting = rig.kiosk.table.sitting
        pipe.send((sitting and sitting.state, time.process_time()))
