"""`dice-kiosk odds`: the exact odds of each game."""

import click

from kiosk.cli.common import BadInput, json_option, print_json
from kiosk.rules import HouseRules, Refused
from kiosk.rules.figures import OddsSheet
from kiosk.rules.games import GAMES, module_of


@click.command()
@click.option("--rule", "settings", multiple=True, metavar="NAME=VALUE", help="Set a house rule.")
@click.option("--amount", "amounts", multiple=True, type=int, metavar="POINTS", help="Add a trip total.")
@json_option
def odds(settings: tuple[str, ...], amounts: tuple[int, ...], as_json: bool) -> None:
    """Work out the odds of each game under the house rules."""
    try:
        rules = HouseRules.parse(settings)
        sheets: list[OddsSheet] = [module_of(game, "figures").odds_sheet(rules, amounts) for game in GAMES]
    except Refused as error:
        raise BadInput(str(error)) from error
    if as_json:
        print_json({key: figure for sheet in sheets for key, figure in sheet.figures.items()})
    else:
        click.echo("\n\n".join("\n".join(sheet.lines) for sheet in sheets))
