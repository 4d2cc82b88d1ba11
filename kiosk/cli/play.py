"""`dice-kiosk play`: the kiosk itself."""

from pathlib import Path

import click

from hardware.cameras import CameraError
from kiosk.cli.common import BadInput, complain, config_option, data_folder, data_option
from kiosk.cli.demo import demo
from kiosk.rules import Refused
from kiosk.rules.house import find_game
from kiosk.rules.names import clean_players
from kiosk.runtime.launch import Plan, launch
from kiosk.screens.display import DisplayError
from kiosk.settings import SettingsError, open_settings
from kiosk.store import StoreError

REFUSALS = (Refused, SettingsError, CameraError, StoreError)


@click.command()
@click.option("--camera", metavar="NAME", help="virtual, auto, pi, usb, usb:N or a video file.")
@click.option("--game", metavar="G", help="Deal ship or airships at once.")
@click.option("--players", metavar="A,B", help="2 to 20 names, clockwise. The first starts.")
@data_option
@config_option
@click.option("--installed", is_flag=True, help="Use only a real camera, pins and screen, and wait for them.")
@click.pass_context
def play(
    context: click.Context,
    camera: str | None,
    game: str | None,
    players: str | None,
    data: Path | None,
    config: Path | None,
    installed: bool,
) -> None:
    """Run the kiosk, and resume a game that was interrupted.

    With no camera set, it is the virtual table: Space throws, K is KEEP, S is STAND and F2 is operator mode.
    """
    try:
        chosen = find_game(game) if game is not None else None
        seats = clean_players(players.split(",")) if players is not None else None
        settings = open_settings(config, data, installed=installed)
        launch(Plan(data_folder(data).absolute(), settings, camera, chosen, seats, installed))
    except REFUSALS as error:
        raise BadInput(str(error)) from error
    except DisplayError:
        complain("there is no display here, so the demo plays instead")
        context.invoke(demo, game=game or "ship")


def start_calibration(camera: str | None, data: Path | None, config: Path | None) -> None:
    """Runs the kiosk, beginning with the operator's calibration."""
    try:
        launch(Plan(data_folder(data).absolute(), open_settings(config, data), camera, calibrate=True))
    except (*REFUSALS, DisplayError) as error:
        raise BadInput(str(error)) from error
