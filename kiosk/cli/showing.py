"""What `replay` and `demo` print and save."""

from pathlib import Path

import click

from kiosk.app import Kiosk
from kiosk.cli.common import PATH, BadInput, print_json
from kiosk.rules import Sitting
from kiosk.rules.report import answer
from kiosk.screens.screen import screenshot
from kiosk.table.table import Table

screenshot_option = click.option(
    "--screenshot", "png", type=PATH, metavar="PNG", help="Save the last screen."
)


def check_screenshot(png: Path | None) -> None:
    """Raises BadInput if a screenshot could not be saved there, before any play is spent on it."""
    if png and png.is_dir():
        raise BadInput(f"{png}: a folder, so the screenshot cannot be saved as that")
    if png and not png.parent.is_dir():
        raise BadInput(f"{png}: there is no folder {png.parent} to save the screenshot in")


def save_screenshot(kiosk: Kiosk, png: Path) -> None:
    try:
        screenshot(kiosk.view(), png, kiosk.picture, now=kiosk.now)
    except OSError as error:
        raise BadInput(f"{png}: the screenshot cannot be saved: {error.strerror or error}") from error


def print_move(sitting: Sitting, frame: int, *, as_json: bool) -> None:
    if as_json:
        print_json(answer(sitting) | {"frame": frame})
    else:
        click.echo(" ".join(map(str, sitting.events)) or f"{sitting.state.player} goes on.")


def print_question(table: Table, frame: int, *, as_json: bool) -> None:
    """Prints nothing unless the table is asking about dice or offering them."""
    if offers := [str(roll) for roll in table.offers]:
        if as_json:
            print_json({"question": table.asking, "offers": offers, "frame": frame})
        else:
            click.echo(f"{table.asking}\n  Frame {frame}. Offered: {'; '.join(offers)}")
