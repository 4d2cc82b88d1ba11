"""What simulated players do with their hands, and what happens around them."""

import random
from dataclasses import dataclass

from vision.synthetic.virtual import VirtualTable

# The chance of each in a throw. After any of these the kiosk has to speak up, so the throw is not ordinary.
MISHAPS = {"late": 0.025, "lost": 0.015, "cocked": 0.02, "stacked": 0.01, "tipped": 0.02}


STYLES = ("throw", "gentle", "dribble")
FATES = ("lift", "slide", "line up", "leave")
SPINS = 0.08  # of throws, in which a die spins on for up to 2.5 s
HITS = 0.1  # of throws beside kept dice, which are aimed at one
HANDS_OVER = 0.1  # of turns, before which the five dice are set down in the tray
TURNS_OVER = 0.3  # of the times that a single die is left for a rethrow
PUTS_BACK = 0.15  # of the times that kept dice are lifted out


@dataclass(frozen=True)
class Habits:
    keeps: tuple[str, ...]  # which of `FATES` a kept die may meet
    kept_first: bool  # deals with the kept dice before picking up the others
    presses_keep: float
    forgets_to_stand: float
    pause: float  # s between picking dice up and throwing them
    styles: tuple[float, ...]  # the weight of each of `STYLES`
    rethrows: float  # the chance that a single die is rolled back to the spot that it was taken from

    @classmethod
    def anyone(cls, luck: random.Random) -> "Habits":
        return cls(
            keeps=luck.choice([*((fate,) for fate in FATES), FATES]),
            kept_first=luck.random() < 0.6,
            presses_keep=luck.choice([0, 0.5, 1]),
            forgets_to_stand=luck.choice([0, 0.2]),
            pause=luck.choice([0, 0.3]),
            styles=luck.choice([(1, 0, 0), (2, 1, 0), (2, 0, 1), (1, 1, 1)]),
            rethrows=luck.choice([0, 0.5, 1]),
        )


def let_go(camera: VirtualTable, luck: random.Random, way: Habits, dice: list[str], kept: list[str]) -> None:
    """An ordinary throw of these dice. `kept` are those that lie in the tray."""
    faces, style = " ".join(dice), luck.choices(STYLES, way.styles)[0]
    if style == "gentle" and len(dice) <= 3:
        camera.roll_gently(faces)
    elif style == "dribble":
        camera.dribble(faces, gap=luck.uniform(0.2, 0.4))
    else:
        hit = luck.choice(kept) if kept and luck.random() < HITS else ""
        camera.throw(
            faces,
            careless=True,
            knock=hit if hit and camera.shows(hit) else "",
            spinning=luck.choice(dice) if luck.random() < SPINS else "",
            spin_seconds=luck.uniform(0.4, 2.5),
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
