"""What simulated players do with their hands, and what happens around them."""

import random
from dataclasses import dataclass

from vision.synthetic.virtual import VirtualTable

# The chance of each in a throw. After any of these the kiosk has to speak up, so the throw is not ordinary.
MISHAPS = {"late": 0.025, "lost": 0.015, "cocked": 0.02, "stacked": 0.01, "tipped": 0.02}


@dataclass(frozen=True)
class Habits:
    keeps: tuple[str, ...]  # what may become of a kept die: "lift", "slide" or "leave"
    kept_first: bool  # deals with the kept dice before picking up the others
    presses_keep: float
    forgets_to_stand: float
    pause: float  # s between picking dice up and throwing them

    @classmethod
    def anyone(cls, luck: random.Random) -> "Habits":
        keeps = luck.choice([("lift",), ("slide",), ("leave",), ("lift", "slide", "leave")])
        return cls(
            keeps, luck.random() < 0.6, luck.choice([0, 0.5, 1]), luck.choice([0, 0.2]), luck.choice([0, 0.3])
        )


def mishap(luck: random.Random) -> str | None:
    return luck.choices([None, *MISHAPS], [1 - sum(MISHAPS.values()), *MISHAPS.values()])[0]


def during_a_throw(camera: VirtualTable, luck: random.Random) -> None:
    """Things that the kiosk should take no notice of."""
    chance = luck.random
    if chance() < 0.05:
        camera.shadow()
    if chance() < 0.03:
        camera.rest_hand(2)
    if chance() < 0.04:
        camera.refocus(after=luck.uniform(0.3, 1.2))
    if chance() < 0.08:
        camera.repeat_frames(luck.choice([1, 2]), after=luck.uniform(0.3, 0.9))
    if chance() < 0.04:
        tint = luck.uniform(0.85, 1), luck.uniform(0.9, 1), 1.0
        camera.set_light(luck.uniform(0.55, 1.1), luck.choice([0, 2]), tint)


def after_a_throw(camera: VirtualTable, luck: random.Random, dice: list[str]) -> None:
    chance = luck.random()
    if chance < 0.03:
        camera.pass_hand()
    elif chance < 0.06:
        camera.bump()
        camera.wait(0.3)
    elif chance < 0.09:
        camera.nudge(luck.choice(dice))
    elif chance < 0.095:
        camera.drop_coin()
