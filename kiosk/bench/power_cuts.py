"""Kills a real kiosk process at random moments, and checks what the next one comes back to.

SIGKILL stops the program as a power cut does, but spares the disk's cache: what a card does is not tried.
"""

import multiprocessing
import random
import tempfile
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from kiosk.operator.bundle import decode
from kiosk.rules import HouseRules, Sitting, State
from kiosk.rules.games import GAMES
from kiosk.rules.house import Game
from kiosk.simulation.kiosk_rig import KioskRig, calibrate, plan_for
from kiosk.simulation.reels import FPS, ReelPlayers, Reels, draw_reels
from kiosk.store import Store

LOOK = 2.5  # seconds of table time for which a new kiosk is left with the old dice
PATIENCE = 120.0  # real seconds for any word from it
# When the plug is pulled: at random within so many real seconds of the nth time that this is heard.
MOMENTS = (("starting", 1, 0.2), ("looked", 1, 1.0), ("writing", 4, 0.001), ("writing", 4, 0.004))
FIGURES = ("cuts", "mid_write", "resumes", "moves", "wrong_resumes", "old_dice_scored", "old_dice_asked")


@dataclass
class Pub:
    """One table's data, and what its players know for certain."""

    folder: Path
    reels: Reels
    known: State  # the last that was shown or stored
    writing: State | None = None
    lying: bytes | None = None  # the picture of the dice in the tray


def measure(cuts: int = 200, games: tuple[Game, ...] = tuple(GAMES)) -> dict[str, float]:
    luck, tally = random.Random(0), Counter[str]()
    with tempfile.TemporaryDirectory() as scratch:
        pubs = [_open_pub(Path(scratch, game), game, min(6, 2 + cuts // 20)) for game in games]
        for cut in range(cuts):
            word, most, within = MOMENTS[cut // len(pubs) % len(MOMENTS)]
            _run(pubs[cut % len(pubs)], tally, word, luck.randint(1, most), luck.uniform(0, within))
            tally["cuts"] += 1
        for pub in pubs:
            _run(pub, tally, "looked", 1, 0)
    return {f"{name}_count": tally[name] for name in FIGURES}


def _open_pub(folder: Path, game: Game, reels: int) -> Pub:
    calibrate(folder)
    sitting = Sitting.start(game, ("Ann", "Bo", "Cy"), HouseRules(target=300))
    with Store(folder) as store:
        store.begin(sitting)
    return Pub(folder, draw_reels(reels, (game,)), sitting.state)


def _run(pub: Pub, tally: Counter[str], fatal: str, nth: int, delay: float) -> None:
    # Forked from a server that has only imported the code, to save a second at each start.
    processes = multiprocessing.get_context("forkserver")
    processes.set_forkserver_preload([__name__])
    ours, theirs = processes.Pipe(duplex=False)
    kiosk = processes.Process(target=_play, args=(pub, tally["cuts"], theirs), daemon=True)
    kiosk.start()
    theirs.close()
    with ours:
        try:
            for word, detail in _words(ours):
                nth -= word == fatal
                if word == fatal and not nth:
                    time.sleep(delay)
                    kiosk.kill()
                hear(pub, tally, word, detail)
        finally:
            kiosk.kill()
            kiosk.join()
    if nth > 0:
        raise RuntimeError("the kiosk stopped before its power was cut")


def _words(pipe: Connection) -> Iterator[tuple[str, Any]]:
    with suppress(EOFError, OSError):  # the second: cut off in the middle of one
        while pipe.poll(PATIENCE):
            yield pipe.recv()


def hear(pub: Pub, tally: Counter[str], word: str, detail: Any) -> None:
    """Counts one thing that the kiosk's process said, and updates what the players know."""
    match word:
        case "resumed":
            tally["resumes"] += 1
            # A move that was being written was never shown, so it may be there whole, or not at all.
            tally["wrong_resumes"] += detail is None or detail not in (pub.known, pub.writing)
            pub.known, pub.writing = detail, None
        case "looked":
            tally["old_dice_scored"] += detail[0]
            tally["old_dice_asked"] += detail[1]
        case "thrown":
            pub.lying = detail
        case "writing":
            tally["mid_write"] += 1  # unless it is heard to end
            pub.writing = detail
        case "stored":
            tally["moves"] += 1
            tally["mid_write"] -= 1
            pub.known, pub.writing = detail, None
        case "shown":
            pub.known = detail


def _play(pub: Pub, seed: int, pipe: Connection) -> None:
    """The kiosk's process, which says what it does until it is killed."""
    pipe.send(("starting", None))
    rig = KioskRig(plan_for(pub.folder), FPS)
    table, store = rig.kiosk.table, rig.kiosk.journal.store
    resumed, append = table.sitting, store.append
    pipe.send(("resumed", resumed and resumed.state))

    def overheard(steps: Sequence[Sitting], *notes: Any) -> None:
        pipe.send(("writing", steps[-1].state))
        append(steps, *notes)
        pipe.send(("stored", steps[-1].state))

    store.append = overheard  # type: ignore[assignment]
    rig.frame(decode(pub.lying or b""))
    rig.wait(LOOK)
    pipe.send(("looked", (table.sitting is not resumed, table.asking is not None)))
    players = ReelPlayers(rig, pub.reels, seed, lambda reel: pipe.send(("thrown", reel.frames[-1])))
    while table.sitting:
        players.act()
        pipe.send(("shown", table.sitting.state))
