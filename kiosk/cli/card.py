"""`dice-kiosk card`: a Raspberry Pi card that installs the kiosk by itself."""

from pathlib import Path

import click

from kiosk.card import CardError, prepare
from kiosk.cli.common import PATH, BadInput


@click.command()
@click.argument("boot", type=PATH)
def card(boot: Path) -> None:
    """Make a card that Raspberry Pi Imager has just written install the kiosk at its first boot.

    BOOT is the card's drive called bootfs, such as /Volumes/bootfs or E:\\. Imager's settings are kept.
    """
    try:
        prepare(boot)
    except CardError as error:
        raise BadInput(str(error)) from error
    click.echo("The card is ready. Eject it, put it in the Pi, and switch on with the screen connected.")
    click.echo("The first boot needs the internet, by a cable or the Wi-Fi that you gave Imager.")
