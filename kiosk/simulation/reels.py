"""Throws that are drawn once and shown again and again, since drawing one costs more than playing it."""

import random
from collections.abc import Callable
from dataclasses import dataclass

import cv2

from kiosk.operator.bundle import decode
from kiosk.rules import Sitting
from kiosk.rules.dice import Due
from kiosk.rules.games import GAMES, faces_of
from kiosk.rules.house import Game
from kiosk.rules.moves import Roll
from kiosk.runtime.players import choose_button
from kiosk.simulation.kiosk_rig import KioskRig, small_table
from kiosk.table.buttons.gestures import GUARD
from kiosk.table.faces import dice_set
from vision.dice_sets import DiceSet
from vision.synthetic.virtual import VirtualTable

FPS = 15
EMPTY_FRAMES = 4  # enough for the tray to be seen empty and still
LONGEST_WAIT = 2.0  # for the kiosk to make something of dice at rest
STUCK = 60.0  # with no move made


@dataclass(frozen=True)
class Reel:
    """One throw, from the empty tray to dice at rest, as a webcam's JPEG frames."""

    roll: Roll
    frames: tuple[bytes, ...]


Reels = dict[tuple[DiceSet, Due], list[Reel]]


def draw_reels(each: int, games: tuple[Game, ...] = tuple(GAMES)) -> Reels:
    """So many throws, at least two, of every handful that can be due. Games with the same dice share them."""
    table, luck, reels = small_table(FPS), random.Random(0), Reels()
    for game in games:
        table.dice = dice = dice_set(Sitting.start(game, ("Ann", "Bo")).state)
        for due in _handfuls(GAMES[game].dice):
            if (dice, due) not in reels:
                reels[dice, due] = [_draw(table, _any_roll(game, due, luck)) for _ in range(each)]
    return reels


def _handfuls(dice: Due) -> list[Due]:
    colours = {False, dice.black}
    return [
        Due(white, black) for white in range(dice.white + 1) for black in sorted(colours) if white or black
    ]


def _draw(table: VirtualTable, roll: Roll) -> Reel:
    table.lay("")
    images = [table.frame()[0] for _ in range(EMPTY_FRAMES)]
    table.throw(roll.text)
    images += [image for image, _ in table.frames(0)]
    return Reel(roll, tuple(cv2.imencode(".jpg", image)[1].tobytes() for image in images))


def _any_roll(game: Game, due: Due, luck: random.Random) -> Roll:
    white = tuple(luck.choices(faces_of(game, False), k=due.white))
    return Roll(white, luck.choice(faces_of(game, True)) if due.black else None)


class ReelPlayers:
    """Play on a rig for as long as they are asked to, lifting every die out between throws."""

    def __init__(
        self, rig: KioskRig, reels: Reels, seed: int = 0, on_throw: Callable[[Reel], None] = lambda reel: None
    ) -> None:
        self.throws = self.questions = self.misread = 0
        self._rig, self._reels, self._on_throw = rig, reels, on_throw
        self._luck = random.Random(seed)
        self._last: Reel | None = None
        self._moved: tuple[Sitting | None, float] = (None, rig.now)

    def act(self) -> None:
        """One tap or one throw."""
        rig, table = self._rig, self._rig.kiosk.table
        if table.sitting is not self._moved[0]:
            self._moved = table.sitting, rig.now
        elif rig.now - self._moved[1] > STUCK:
            raise RuntimeError(f"the table takes no move: {rig.kiosk.view()}")
        if button := choose_button(rig.kiosk, self._luck):
            rig.wait(GUARD)
            rig.tap(button)
        elif (before := table.sitting) and (due := table.next_throw):
            # Dice that land exactly as the last ones lay would rightly be taken for those.
            reels = self._reels[dice_set(before.state), Due(due.dice - due.black, due.black)]
            reel = self._last = self._luck.choice([reel for reel in reels if reel is not self._last])
            asked = (None, table.asking)
            self._throw(reel, lambda: table.sitting is not before or table.asking not in asked)
            self.throws += 1
            move = table.sitting.move if table.sitting and table.sitting is not before else None
            self.questions += move is None
            self.misread += isinstance(move, Roll) and _sorted(move) != _sorted(reel.roll)
        else:
            rig.wait(GUARD)

    def _throw(self, reel: Reel, taken: Callable[[], bool]) -> None:
        rig = self._rig
        self._on_throw(reel)
        for jpeg in reel.frames:
            rig.frame(decode(jpeg))
        until = rig.now + LONGEST_WAIT
        while not taken() and rig.now < until:
            rig.frame(rig.image)


def _sorted(roll: Roll) -> object:
    return sorted(roll.white), roll.black
