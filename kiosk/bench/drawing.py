"""How long the screen takes to draw, in processor time."""

import statistics
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from math import inf
from typing import Any

import numpy as np

from kiosk.screens.drawing.cache import SURFACES
from kiosk.screens.screen import Screen
from kiosk.table.games.airships import AirshipsTrip
from kiosk.table.games.ship import ShipTurn
from kiosk.table.seats import NAMES
from kiosk.table.view import (
    ActionReplay,
    ButtonView,
    CallView,
    Cue,
    DieView,
    Idle,
    Mark,
    Moment,
    Picture,
    Play,
    QrCode,
    Result,
    Row,
    ScoringGroup,
    Seat,
    Slide,
    Span,
    Tone,
    View,
)

SIZE = (1280, 720)
OTHER_SCRIPTS = ("محمد علي", "王小明", "प्रिया", "Jo 🎲")


def _dice(move: int) -> tuple[tuple[DieView, ...], tuple[DieView, ...]]:
    """Two kept dice from two rolls, and a third roll in which a pair scores."""
    kept = tuple(
        DieView(face, scoring=True, roll=roll, group=ScoringGroup(face, 5 * roll))
        for roll, face in ((1, "V"), (2, "X"))
    )
    face = "VX"[move % 2]
    pair = DieView(face, scoring=True, roll=3, group=ScoringGroup(face, 10 + 10 * (move % 2)))
    return kept, (pair, pair, DieView(str(2 + move % 3), black=True, roll=3))


def play_view(players: int, move: int, names: Sequence[str] = NAMES) -> View:
    """A busy moment of play. Each `move` has other dice, scores and words, and another player."""
    kept, dice = _dice(move)
    player = names[move // 3 % players]
    ship = players % 2 == 1
    play = Play(
        game="ship" if ship else "airships",
        seats=tuple(
            Seat(
                name,
                n,
                n * 45 + 10 * ((move // 3 + n) // players),
                -5 * n,
                "playing" if name == player else "waiting",
                n == 0,
            )
            for n, name in enumerate(names[:players])
        ),
        turn=ShipTurn(3, 7, 1, 3, 9) if ship else AirshipsTrip(5 * move, 1000, None, 3),
        player=player,
        pot=5 * players + move // 6,
        headline=f"{player}: bank {5 * move}, or throw 3 dice",
        detail=f"That roll scored {move}",
        dice=dice,
        kept=kept,
        tray=Picture(
            marks=tuple(Mark(300 + 150 * n, 200 + 70 * n, 50, die.face) for n, die in enumerate(kept + dice))
        ),
        hints=(Row("Bust", f"{move % 50}%"),),
        shows_tray=True,
    )
    return View(play, ButtonView("Throw on", "menu"), ButtonView(f"Bank {5 * move}"))


def _with(view: View, **parts: Any) -> View:
    return replace(view, body=replace(view.body, **parts))


def _animated_views() -> dict[str, list[View]]:
    """For each figure, the views of which it gives the slowest."""
    crowd = play_view(20, 1)
    calls = (CallView("X", 20, 2, True), CallView("V", 15, 2), CallView("3", 13, 5), CallView(None, 10, 3))
    rows = tuple(Row(name, f"+{9 * n}", cells=(str(n), "3")) for n, name in enumerate(NAMES[:11]))
    code = QrCode(tuple(bytes(x * y % 3 % 2 for x in range(33)) for y in range(33)), "Scan to join")
    ringed = Picture("throw", (Mark(600, 340, 50, tone=Tone.WARNING),), film="Slow motion")
    replay = ActionReplay(Picture("throw", film="Replay: All five score"), Span(0, inf))
    return {
        "play_frame_ms": [play_view(4, 1), play_view(5, 1)],
        "play_frame_20_players_ms": [crowd],
        "star_calls_frame_ms": [_with(crowd, calls=calls)],
        "result_frame_ms": [_with(crowd, dice=(), kept=(), result=Result("Red and Blue tie on 9"))],
        "question_frame_ms": [_with(view, asking=True, evidence=ringed) for view in (play_view(4, 1), crowd)],
        "replay_frame_ms": [_with(play_view(4, 1), replay=replay)],
        "other_scripts_frame_ms": [play_view(20, 1, (*OTHER_SCRIPTS, *NAMES))],
        "idle_frame_ms": [View(Idle(Slide("Tonight", rows=rows))), View(Idle(Slide("Phones"), code=code))],
    }


def _median_ms(steps: Sequence[int], step: Callable[[int], object]) -> float:
    times = []
    for number in steps:
        started = time.thread_time()
        step(number)
        times.append(time.thread_time() - started)
    return 1000 * statistics.median(times)


def measure(frames: int = 120) -> dict[str, float]:
    """Medians at 720p, each frame with a 720p camera picture in it.

    A play frame has a new camera picture, hopping dice and flying coins, in the slower of the games.
    The star's calls, a deal's result and names in other scripts are each in such a frame, with 20 players.
    A question and a replay have a new frame of their film as well.
    An idle frame is the slower of the standings and the code to scan, which wander.
    A new move also has new words and numbers to set. A whole frame paints every pixel, as after a menu.
    The first frame starts with no artwork drawn.
    """
    random = np.random.default_rng(0)
    camera = [random.integers(0, 256, (SIZE[1], SIZE[0], 3), np.uint8) for _ in range(2)]
    screen = Screen(SIZE)
    clock = 0.0

    def draw(view: View, frame: int, wait: float) -> None:
        nonlocal clock
        clock += wait
        screen.draw(view, clock, lambda key: camera[0 if key == "throw" else frame % 2])

    def animated_ms(view: View) -> float:
        def step(frame: int) -> None:
            began = clock - frame % 8 / 40
            moments = (Moment(frame, Cue.ROLL, began), Moment(frame, Cue.LEADER, began - 0.7))
            draw(replace(view, moments=moments), frame, 1 / 30)

        return _median_ms(range(frames), step)

    def new_move_ms(players: int) -> float:
        moves = [play_view(players, move) for move in range(frames)]
        return _median_ms(range(frames), lambda move: draw(moves[move], move, 1))

    def whole(frame: int) -> None:
        screen.forget()
        draw(still, frame, 0.1)

    SURFACES.clear()
    still = play_view(4, 0)
    figures = {
        "first_frame_ms": _median_ms([0], lambda frame: draw(still, frame, 0)),
        "live_picture_ms": _median_ms(range(1, frames + 1), lambda frame: draw(still, frame, 0.1)),
        "unchanged_frame_ms": _median_ms(range(frames), lambda _frame: draw(still, frames, 0.1)),
        **{name: max(map(animated_ms, views)) for name, views in _animated_views().items()},
    }
    figures["new_move_frame_ms"] = new_move_ms(4)
    figures["new_move_frame_20_players_ms"] = new_move_ms(20)
    figures["whole_frame_ms"] = _median_ms(range(frames), whole)
    return figures
