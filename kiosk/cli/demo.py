"""`dice-kiosk demo`: a short game that plays itself."""

import os
import tempfile
import time
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

import click

from kiosk.app import Kiosk
from kiosk.cli.common import BadInput, json_option
from kiosk.cli.showing import check_screenshot, print_move, save_screenshot, screenshot_option
from kiosk.core.vision_pipeline import VisionPipeline
from kiosk.rules import Refused
from kiosk.rules.games import GAME_CHOICES, find_game
from kiosk.rules.house import Game
from kiosk.runtime.outputs import Outputs
from kiosk.runtime.playback import Playback
from kiosk.runtime.players import Players
from kiosk.screens.controls import Command
from kiosk.screens.display import Display, DisplayError
from kiosk.screens.sounds import Sounds
from kiosk.settings import SettingsFile
from kiosk.table.buttons.inputs import Key, KeyPress
from kiosk.table.games import TEXTS
from vision.synthetic.virtual import VirtualTable, calibrated
from vision.types import VisionError

PLAYERS = ("Ann", "Bo")
TARGET = 100
SCREENSHOT = "dice-kiosk-demo.png"
APPLAUSE = 5.0  # seconds for which a window stays open on the winner
LONGEST = 300.0  # seconds of table time


@click.command()
@click.option("--game", default="ship", metavar="G", help=f"{GAME_CHOICES}.", show_default=True)
@screenshot_option
@json_option
def demo(game: str, png: Path | None, as_json: bool) -> None:
    """Watch a short game play itself on the virtual table.

    With no display, it prints the play and saves a screenshot.
    """
    try:
        chosen = find_game(game)
    except Refused as error:
        raise BadInput(str(error)) from error
    check_screenshot(png)
    settings = SettingsFile()
    settings.change("target", TARGET)
    with closing(Kiosk(settings)) as kiosk, closing(Outputs(Display("window"), Sounds())) as outputs:
        with suppress(DisplayError):
            outputs.display.open()
        watched = outputs.display.is_open
        try:
            _play(kiosk, chosen, outputs if watched else None, as_json)
        except VisionError as error:
            raise click.ClickException(str(error)) from error
        if not png and not watched:
            png = Path(SCREENSHOT) if os.access(".", os.W_OK) else Path(tempfile.gettempdir(), SCREENSHOT)
        if png:
            save_screenshot(kiosk, png)
            click.echo(f"The screen is saved as {click.format_filename(png)}.", err=as_json)


def _play(kiosk: Kiosk, game: Game, window: Outputs | None, as_json: bool) -> None:
    table = VirtualTable(size=(960, 540)) if window else VirtualTable(size=(640, 360), fps=15)
    playback = Playback(kiosk, VisionPipeline(partial(calibrated, table)))
    # The dice are loaded, to make a short story. The kiosk is not told: it reads them from the pictures.
    players = Players(kiosk, table, playback.tap, TEXTS[game].demo_rolls, pause=1.2 if window else 0.6)
    kiosk.start(game, PLAYERS)
    kiosk.journal.on_move = lambda move: print_move(move, round(table.seconds * table.fps), as_json=as_json)
    if not as_json and kiosk.table.sitting:
        click.echo(" ".join(map(str, kiosk.table.sitting.events)))
    if window:
        window.present(kiosk)  # the first frame takes a moment, as the table is calibrated then
    end = LONGEST
    while kiosk.now < end:
        due = time.monotonic() + 1 / table.fps
        playback.frame(*table.frame())
        if (sitting := kiosk.table.sitting) and sitting.state.over:
            end = min(end, kiosk.now + (APPLAUSE if window else 0))
        else:
            players.play()
        if window:
            window.present(kiosk)
            if any(map(_leaves, window.controls(kiosk.now))):
                return
            time.sleep(max(0.0, due - time.monotonic()))
    if not (sitting and sitting.state.over):
        raise click.ClickException("the demo's dice could not be read: try `dice-kiosk doctor`")


def _leaves(control: object) -> bool:
    return control is Command.QUIT or (isinstance(control, KeyPress) and control.key is Key.ESCAPE)
