"""Regenerates the pictures in this folder: `python -m docs.images.make [FOLDER]`, or `make screenshots`.

Each is the kiosk's own screen. In those of a game, it is reading loaded dice from the virtual table.
"""

import sys
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from random import Random

from PIL import Image

from kiosk.app import Kiosk
from kiosk.core.vision_pipeline import VisionPipeline
from kiosk.operator.services import AtOnce
from kiosk.runtime.playback import Playback
from kiosk.runtime.players import Players
from kiosk.screens.canvas import Pictures
from kiosk.screens.screen import Screen, as_image, no_pictures
from kiosk.settings import SettingsFile
from kiosk.table.view import View
from tests.app.knockout_pub import REGULARS, drawn_knockout, play_a_heat
from tests.operator import tour
from tests.table.harness import Pub
from vision.synthetic.virtual import VirtualTable, calibrated

LARGE, SMALL = (1280, 720), (800, 450)
PLAYERS = ("Ann", "Zoë", "Bo")
TARGET = 300
FPS = 20
FILMED_EVERY = 3  # frames
LONGEST = 180  # seconds of table time

OPERATOR_PAGES = ("aim", "tray", "throws", "dice", "prove", "menu")
SHIP = ("6 3 3 2 1", "5 1 1 2", "4 4 5", "6 2 2 3 1", "5 4 6 5")
EARLY_TRIPS = ("X X X 2 b3", "X X X X b2", "X X X V b2", "X X X V b4", "X X X 1 b2", "V V V X b4")
STAR = "X X 3 4 star"
LAST_TRIP = ("X X V V bX", "1 2 2 3 b4", "X X X X b3")


def game(name: str, throws: tuple[str, ...]) -> Iterator[tuple[Kiosk, int]]:
    """The kiosk after each frame, and how many rolls it has scored."""
    table = VirtualTable(size=(800, 450), fps=FPS)
    settings = SettingsFile()
    settings.change("target", TARGET)
    moves: list[str] = []
    with closing(Kiosk(settings)) as kiosk:
        playback = Playback(kiosk, VisionPipeline(cache(partial(calibrated, table))))
        players = Players(kiosk, table, playback.tap, throws, pause=1.3)
        kiosk.start(name, PLAYERS)
        kiosk.journal.on_move = lambda sitting: moves.append(str(sitting.move))
        while kiosk.now < LONGEST:
            playback.frame(*table.frame())
            yield kiosk, sum(move.startswith("roll") for move in moves)
            if not (kiosk.table.sitting and kiosk.table.sitting.state.over):
                players.play()
    sys.exit(f"The game of {name} did not go as its loaded dice say. The kiosk scored: {moves}")


def still(view: View, pictures: Pictures, size: tuple[int, int] = SMALL) -> Image.Image:
    screen = Screen(size)
    screen.draw(replace(view, moments=()), 0, pictures)
    return as_image(screen.surface)


def few_colours(image: Image.Image) -> Image.Image:
    return image.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=3)


def save_film(path: Path, frames: list[Image.Image]) -> None:
    """One palette for all the frames, so that what does not move costs nothing."""
    samples = frames[:: len(frames) // 8]
    strip = Image.new("RGB", (SMALL[0], SMALL[1] * len(samples)))
    for number, frame in enumerate(samples):
        strip.paste(frame, (0, SMALL[1] * number))
    palette = few_colours(strip)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(
        path, save_all=True, append_images=rest, duration=1000 * FILMED_EVERY // FPS, loop=0, optimize=True
    )


def ship(folder: Path) -> None:
    kiosk = next(kiosk for kiosk, rolls in game("ship", SHIP) if rolls == len(SHIP))
    few_colours(still(kiosk.view(), kiosk.picture)).save(folder / "ship.png", optimize=True)


def question(folder: Path) -> None:
    table = VirtualTable(size=LARGE, fps=FPS)
    with closing(Kiosk()) as kiosk:
        kiosk.keep_films(AtOnce(), AtOnce())
        playback = Playback(kiosk, VisionPipeline(cache(partial(calibrated, table))))
        kiosk.start("ship", PLAYERS)
        table.wait(0.5)
        table.throw("6 5 4 2 3", cocked="3")
        for frame in table.frames(linger=1):
            playback.frame(*frame)
        if not kiosk.table.asking:
            sys.exit("The kiosk did not ask about the cocked die.")
        for _ in range(round(3.2 * FPS)):  # until its film has the dice in the air
            kiosk.tick(kiosk.now + 1 / FPS)
            picture = still(kiosk.view(), kiosk.picture)
        few_colours(picture).save(folder / "question.png", optimize=True)


def knockout(folder: Path) -> None:
    pub = Pub(parts={"random": Random(1)})
    drawn_knockout(pub, REGULARS)
    for _ in range(2):
        play_a_heat(pub)
    pub.wait(10)
    few_colours(still(pub.view, no_pictures)).save(folder / "knockout.png", optimize=True)


def airships(folder: Path) -> None:
    screen, frames, applause = Screen(SMALL), [], 3 * FPS
    # By the rolls since the early trips.
    stills = {1: ("star.png", SMALL), len(LAST_TRIP) + 1: ("play.png", LARGE)}
    for number, (kiosk, rolls) in enumerate(game("airships", (*EARLY_TRIPS, STAR, *LAST_TRIP))):
        if rolls <= len(EARLY_TRIPS):
            continue
        if wanted := stills.pop(rolls - len(EARLY_TRIPS), None):
            name, size = wanted
            picture = still(kiosk.view(), kiosk.picture, size)
            (picture if size == LARGE else few_colours(picture)).save(folder / name, optimize=True)
        if number % FILMED_EVERY == 0:
            screen.draw(kiosk.view(), kiosk.now, kiosk.picture)
            frames.append(as_image(screen.surface))
        applause -= bool(kiosk.table.sitting and kiosk.table.sitting.state.over)
        if not applause:
            break
    save_film(folder / "play.gif", frames)


def operator(folder: Path) -> None:
    for name, view, pictures in tour.pictures():
        if name in OPERATOR_PAGES:
            few_colours(still(view, pictures)).save(folder / f"operator-{name}.png", optimize=True)


def main(folder: Path) -> None:
    ship(folder)
    question(folder)
    knockout(folder)
    airships(folder)
    operator(folder)
    for path in sorted([*folder.glob("*.png"), *folder.glob("*.gif")]):
        print(f"{path}  {path.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent)
