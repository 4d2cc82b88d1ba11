"""`dice-kiosk rules-card`: a page of rules for each game, to print."""

import io
from pathlib import Path

import click

from kiosk.cli.common import PATH, BadInput, config_option, data_option
from kiosk.cli.dice_sheet import FORMATS
from kiosk.rules import HouseRules, Refused
from kiosk.rules.games import GAME_CHOICES, GAMES, find_game
from kiosk.rules.refusal import counted
from kiosk.settings import SettingsError, open_settings
from kiosk.sheet.page import DPI, PAPERS
from kiosk.sheet.rules_card import draw_card


@click.command("rules-card")
@click.option("--game", metavar="G", help=f"Only this game: {GAME_CHOICES}.")
@click.option("--rule", "changes", multiple=True, metavar="NAME=VALUE", help="Set a house rule on the card.")
@click.option(
    "--paper", type=click.Choice(list(PAPERS), case_sensitive=False), default="a4", show_default=True
)
@click.option(
    "--out", type=PATH, default="rules-card.pdf", show_default=True, help="A .pdf, or with --game a .png."
)
@data_option
@config_option
def rules_card(
    game: str | None, changes: tuple[str, ...], paper: str, out: Path, data: Path | None, config: Path | None
) -> None:
    """Make a page of rules for each game, under the house rules in the settings."""
    try:
        games = list(GAMES) if game is None else [find_game(game)]
        if data and not data.is_dir():  # or a slip would print some other table's rules
            raise BadInput(f"{data}: no such data folder")
        rules = HouseRules.parse(changes, open_settings(config, data).settings.rules)
    except (Refused, SettingsError, OSError) as error:
        raise BadInput(str(error)) from error
    kind = FORMATS.get(out.suffix.lower())
    if kind is None or (kind == "PNG" and len(games) > 1):
        raise BadInput(f"{out}: the cards are saved as .pdf, or as .png for one --game")
    first, *rest = (draw_card(name, rules, paper.lower()) for name in games)
    cards = io.BytesIO()
    first.save(cards, kind, save_all=bool(rest), append_images=rest, resolution=DPI, dpi=(DPI, DPI))
    try:
        out.write_bytes(cards.getvalue())
    except OSError as error:
        raise BadInput(f"{out}: {error.strerror}") from error
    click.echo(f"Saved {out}, {counted(len(games), 'page')}. Print it again when a house rule changes.")
