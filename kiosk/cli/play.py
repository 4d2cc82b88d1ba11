"""`dice-kiosk play`: the kiosk itself."""

from pathlib import Path

import click

from hardware.cameras import CameraError
from hardware.stream_address import AddressError
from kiosk.cli.common import BadInput, complain, config_option, data_folder, data_option
from kiosk.cli.demo import demo
from kiosk.rules import Refused
from kiosk.rules.games import GAME_CHOICES, find_game
from kiosk.rules.names import clean_players
from kiosk.rules.refusal import shown
from kiosk.runtime.launch import Plan, launch
from kiosk.screens.display import Display, DisplayError
from kiosk.screens.fonts import why_not_drawn
from kiosk.settings import SettingsError, open_settings
from kiosk.store import StoreError
from kiosk.web.address import Address

REFUSALS = (Refused, SettingsError, CameraError, AddressError, StoreError)


@click.command()
@click.option("--camera", metavar="NAME", help="A number, a URL, virtual, auto, pi, usb or a video.")
@click.option("--game", metavar="G", help=f"Deal {GAME_CHOICES} at once.")
@click.option("--players", metavar="A,B", help="2 to 20 names, clockwise. The first starts.")
@data_option
@config_option
@click.option("--installed", is_flag=True, help="Use only a real camera, pins and screen, and wait for them.")
@click.option("--web", metavar="[HOST:]PORT", help="Serve phones and /tv. HOST is 127.0.0.1 unless given.")
@click.pass_context
def play(
    context: click.Context,
    camera: str | None,
    game: str | None,
    players: str | None,
    data: Path | None,
    config: Path | None,
    installed: bool,
    web: str | None,
) -> None:
    """Run the kiosk, and resume a game that was interrupted.

    With no camera set, it offers those that it finds, and the virtual table, where Space throws.
    K is KEEP, S is STAND and F2 is operator mode.
    """
    try:
        chosen = find_game(game) if game is not None else None
        seats = _seats(players) if players is not None else None
        address = _address(web) if web is not None else None
        settings = open_settings(config, data, installed=installed)
        _launch(Plan(data_folder(data).absolute(), settings, camera, chosen, seats, installed, web=address))
    except REFUSALS as error:
        raise BadInput(str(error)) from error
    except DisplayError:
        complain("there is no display here, so the demo plays instead")
        context.invoke(demo, game=game or "ship")


def _seats(players: str) -> tuple[str, ...]:
    seats = clean_players(players.split(","))
    for name in seats:
        if reason := why_not_drawn(name):
            raise Refused(reason)
    return seats


def _address(web: str) -> Address:
    try:
        return Address.parse(web)
    except ValueError as error:
        raise BadInput(f"--web {shown(web)}: {error}") from None


def _launch(plan: Plan) -> None:
    try:
        launch(plan)
    except DisplayError:
        if not plan.web:
            raise
        complain(f"there is no display here, so the game shows only at {plan.web.url}/tv")
        launch(plan, Display("headless"))


def start_calibration(camera: str | None, data: Path | None, config: Path | None) -> None:
    """Runs the kiosk, beginning with the operator's calibration."""
    try:
        launch(Plan(data_folder(data).absolute(), open_settings(config, data), camera, calibrate=True))
    except (*REFUSALS, DisplayError) as error:
        raise BadInput(str(error)) from error
