"""How long the standings take to open over a log of many sittings, on the screen and from the command."""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import cycle
from pathlib import Path

from kiosk.core.journal import Journal
from kiosk.rules import HouseRules, Move, Next, Pass, Roll, Sitting, Stand
from kiosk.rules.games import GAMES, faces_of
from kiosk.store import Store, StoredNote, notes
from kiosk.store.dates import Calendar
from kiosk.store.files import LOG
from kiosk.table.views import league

MOVES = 200  # in a sitting, at the least: its last deal is played out
REGULARS = 80
SITTINGS_A_NIGHT = 4
PICTURE_BYTES = 100_000
DETAIL_CHARACTERS = 800
COMMAND = "import sys; from kiosk.cli.main import main; sys.exit(main())"


def measure(sittings: int = 1000) -> dict[str, float]:
    """The log also holds as many notes and pictures as it ever keeps."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        _fill(folder, sittings, random.Random(0))
        started, before = time.monotonic(), os.times()
        arguments = [sys.executable, "-c", COMMAND, "standings", "--data", scratch, "--json"]
        printed = subprocess.run(arguments, capture_output=True, check=True).stdout.splitlines()
        wall, after = time.monotonic() - started, os.times()
        with closing(Journal(folder)) as journal:
            history, store = journal.history, journal.store
            on_screen = _cpu_ms(lambda: league.standings(history.league()))
            shown = [line._asdict() for line in history.league().all_standings]
            if list(map(json.loads, printed)) != shown or sum(line["chips"] for line in shown):
                raise RuntimeError("the command and the screen disagree, or the chips do not sum to zero")
            return {
                "sittings_count": store.audit()["sittings"],
                "moves_count": store.audit()["moves"],
                "players_count": len(shown),
                "log_mb": (folder / LOG).stat().st_size / 1e6,
                "command_s": wall,
                "command_cpu_s": sum(after[2:4]) - sum(before[2:4]),
                "screen_cpu_ms": on_screen,
                "regulars_cpu_ms": _cpu_ms(lambda: (history.companies(), history.regulars())),
                "erase_player_cpu_ms": _cpu_ms(lambda: store.erase_player(shown[0]["player"])),
            }


def _cpu_ms(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return 1000 * (time.process_time() - started)


def _fill(folder: Path, sittings: int, luck: random.Random) -> None:
    names, games = [f"Regular {number}" for number in range(REGULARS)], cycle(GAMES)
    number = 0
    with Store(folder, Calendar(lambda: 1.7e9 + 24 * 3600 * (number // SITTINGS_A_NIGHT))) as store:
        for number in range(sittings):
            if number % SITTINGS_A_NIGHT == 0:
                store.start_night()
            if number == sittings // 2:
                store.start_season()
            players = luck.sample(names, luck.randint(2, 8))
            store.begin(sitting := Sitting.start(next(games), players, HouseRules(target=300)))
            steps = list(_play(sitting, luck))
            noted = (sittings - number) * MOVES <= notes.MAX_NOTES
            store.append(steps, list(_notes(luck, pictures=number == sittings - 1)) if noted else ())
            store.finish()


def _notes(luck: random.Random, *, pictures: bool) -> Iterator[StoredNote]:
    for _ in range(MOVES):
        picture = luck.randbytes(PICTURE_BYTES) if pictures else None
        yield StoredNote("throw", "a throw", {"dice": "x" * DETAIL_CHARACTERS}, picture)


def _play(sitting: Sitting, luck: random.Random) -> Iterator[Sitting]:
    played = 0
    while played < MOVES or not sitting.state.over:
        sitting, played = sitting.play(_any_move(sitting, luck)), played + 1
        yield sitting


def _any_move(sitting: Sitting, luck: random.Random) -> Move:
    state = sitting.state
    if state.over:
        return Next()
    if state.stand_score is not None and luck.random() < 0.6:
        return Stand()
    if not state.dues:
        return Pass()
    due = state.dues[0]
    black = luck.choice(faces_of(state.game, black=True)) if due.black else None
    return Roll(tuple(luck.choices(faces_of(state.game), k=due.white)), black)
