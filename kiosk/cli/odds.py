"""`dice-kiosk odds`: the exact odds of both games."""

from typing import Any

import click

from kiosk.cli.common import BadInput, json_option, print_json
from kiosk.rules import HouseRules, Refused
from kiosk.rules.games import Airships, Ship
from kiosk.rules.games.airships.odds import DUES, mean_trip, opening_chance
from kiosk.rules.games.ship.odds import crew_fraction
from kiosk.rules.odds import AMOUNTS, bust_chance, fair_stakes, reach_chance
from kiosk.rules.refusal import counted
from kiosk.rules.state import MAX_ROLLS


@click.command()
@click.option("--rule", "settings", multiple=True, metavar="NAME=VALUE", help="Set a house rule.")
@click.option("--amount", "amounts", multiple=True, type=int, metavar="POINTS", help="Add a trip total.")
@json_option
def odds(settings: tuple[str, ...], amounts: tuple[int, ...], as_json: bool) -> None:
    """Work out the odds of both games under the house rules."""
    try:
        rules = HouseRules.parse(settings)
        figures = _figures(rules, sorted({*AMOUNTS, *amounts}))
    except Refused as error:
        raise BadInput(str(error)) from error
    if as_json:
        print_json(figures)
    else:
        click.echo(_page(figures, rules))


def _figures(rules: HouseRules, amounts: list[int]) -> dict[str, Any]:
    offers = [fair_stakes(amount, rules) for amount in amounts]
    return {
        "ship_within": {str(rolls): float(crew_fraction(rolls)) for rolls in range(1, MAX_ROLLS + 1)},
        "airships_reach": {str(amount): reach_chance(amount, 0) for amount in amounts},
        "airships_reach_buying": {str(offer.amount): offer.chance for offer in offers},
        "airships_mean_trip": mean_trip(),
        "airships_trips_to_target": rules.target / mean_trip(),
        "airships_opening": opening_chance(rules.opening_score, 0),
        "airships_opening_buying": opening_chance(rules.opening_score, rules.buys_per_trip),
        "airships_bust_with_black": {str(due.count): bust_chance(due) for due in DUES if due.black},
        "airships_bust_without_black": {str(due.count): bust_chance(due) for due in DUES if not due.black},
        "airships_fair_stakes": {str(offer.amount): [offer.stake, offer.lay] for offer in offers},
    }


def _page(figures: dict[str, Any], rules: HouseRules) -> str:
    def row(label: str, cells: Any, style: str = "") -> str:
        return f"  {label:<26}" + "".join(f"{cell:>10{style}}" for cell in cells)

    def chances(label: str, key: str) -> str:
        return row(f"  {label}", figures[key].values(), ".2%")

    buying = f"with {counted(rules.buys_per_trip, 'buy')}"
    lines = [
        Ship.title,
        row("Rolls", figures["ship_within"]),
        chances("all three", "ship_within"),
        "",
        f"{Airships.title}, with best play",
        row("Dice thrown", figures["airships_bust_with_black"]),
        chances("bust, with the black die", "airships_bust_with_black"),
        chances("bust, without it", "airships_bust_without_black"),
        row("A trip reaches", figures["airships_reach"]),
        chances("with no buys", "airships_reach"),
        chances(buying, "airships_reach_buying"),
        row(
            "  fairest stake:lay",
            (f"{stake}:{lay}" for stake, lay in figures["airships_fair_stakes"].values()),
        ),
        f"  Banking the opening {rules.opening_score}: {figures['airships_opening']:.2%} with no buys,"
        f" {figures['airships_opening_buying']:.2%} {buying}.",
        f"  With no buys a trip averages {figures['airships_mean_trip']:.2f} points,"
        f" so {rules.target} takes about {figures['airships_trips_to_target']:.0f} trips.",
    ]
    return "\n".join(lines)
