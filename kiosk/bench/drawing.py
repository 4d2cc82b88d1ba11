"""How long the screen takes to draw, in processor time."""

import statistics
import time
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from kiosk.screens.drawing.cache import SURFACES
from kiosk.screens.screen import Screen
from kiosk.table.seats import NAMES
from kiosk.table.view import (
    AirshipsTrip,
    ButtonView,
    Cue,
    DieView,
    Mark,
    Moment,
    Picture,
    Play,
    Row,
    Seat,
    ShipTurn,
    View,
)

SIZE = (1280, 720)


def play_view(players: int, move: int) -> View:
    """A busy moment of play. Each `move` has other dice, scores and words, and another player."""
    faces = [str(1 + (move * 7 + die * die) % 4) for die in range(5)]
    player = NAMES[move // 3 % players]
    ship = players % 2 == 1
    play = Play(
        game="ship" if ship else "airships",
        seats=tuple(
            Seat(
                name,
                n,
                n * 45 + 10 * ((move // 3 + n) // players),
                -5,
                "playing" if name == player else "waiting",
                n == 0,
            )
            for n, name in enumerate(NAMES[:players])
        ),
        turn=ShipTurn(3, 7, 1, 3, 9) if ship else AirshipsTrip(5 * move, 1000, None, 3),
        player=player,
        pot=5 * players + move // 6,
        headline=f"{player}: bank {5 * move}, or throw 3 dice",
        detail=f"That roll scored {move}",
        dice=tuple(DieView(face, black=n == 4, scoring=n < 2) for n, face in enumerate(faces)),
        tray=Picture(
            marks=tuple(Mark(300 + 150 * n, 200 + 70 * n, 50, face) for n, face in enumerate(faces))
        ),
        hints=(Row("Bust", f"{move % 50}%"),),
    )
    return View(play, ButtonView("Throw on", "menu"), ButtonView(f"Bank {5 * move}"))


def _median_ms(steps: Sequence[int], step: Callable[[int], object]) -> float:
    times = []
    for number in steps:
        started = time.thread_time()
        step(number)
        times.append(time.thread_time() - started)
    return 1000 * statistics.median(times)


def measure(frames: int = 120) -> dict[str, float]:
    """Medians at 720p, each frame with a 720p camera picture in it.

    A play frame has a new camera picture, hopping dice and a sliding plaque, in the slower of the games.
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
        screen.draw(view, clock, lambda _key: camera[frame % 2])

    def animated_ms(players: int) -> float:
        view = play_view(players, 1)

        def step(frame: int) -> None:
            began = clock - frame % 8 / 40
            moments = (Moment(frame, Cue.ROLL, began), Moment(frame, Cue.LEADER, began, "A new leader"))
            draw(replace(view, moments=moments), frame, 1 / 30)

        return _median_ms(range(frames), step)

    def whole(frame: int) -> None:
        screen.forget()
        draw(still, frame, 0.1)

    SURFACES.clear()
    still = play_view(4, 0)
    figures = {
        "first_frame_ms": _median_ms([0], lambda frame: draw(still, frame, 0)),
        "live_picture_ms": _median_ms(range(1, frames + 1), lambda frame: draw(still, frame, 0.1)),
        "unchanged_frame_ms": _median_ms(range(frames), lambda _frame: draw(still, frames, 0.1)),
        "play_frame_ms": max(animated_ms(4), animated_ms(5)),
        "play_frame_20_players_ms": animated_ms(20),
    }
    moves = [play_view(4, move) for move in range(frames)]
    figures["new_move_frame_ms"] = _median_ms(range(frames), lambda move: draw(moves[move], move, 1))
    figures["whole_frame_ms"] = _median_ms(range(frames), whole)
    return figures
