"""`dice-kiosk bench`: speed and endurance on this machine."""

import importlib

import click
import cv2

from kiosk.cli.common import BadInput, json_option, print_json

QUICK = ("turn", "reader", "watching", "drawing", "presses")
LONG = ("standings", "throws", "hazards", "players", "opponent", "phones", "power-cuts", "soak")
SEEDED = ("throws", "hazards", "players", "opponent")


@click.command(epilog=f"With no NAME: {', '.join(QUICK)}. Slower, and run only by name: {', '.join(LONG)}.")
@click.argument("names", nargs=-1, type=click.Choice(QUICK + LONG, case_sensitive=False), metavar="[NAME]...")
@click.option(
    "--size", type=click.IntRange(1, 1_000_000), help="How many frames, throws, tables or cuts to try."
)
@click.option("--seed", type=click.IntRange(0), help=f"Other tables and dice, for {', '.join(SEEDED)}.")
@json_option
def bench(names: tuple[str, ...], size: int | None, seed: int | None, as_json: bool) -> None:
    """Measure the kiosk on this machine, on one thread."""
    if seed is not None and not (names and set(names) <= set(SEEDED)):
        raise BadInput(f"--seed is only for {', '.join(SEEDED)}")
    arguments, options = [size] if size else [], {} if seed is None else {"seed": seed}
    threads = cv2.getNumThreads()
    cv2.setNumThreads(1)
    try:
        for name in names or QUICK:
            measure = importlib.import_module(f"kiosk.bench.{name.replace('-', '_')}").measure
            figures = {key: round(value, 3) for key, value in measure(*arguments, **options).items()}
            if as_json:
                print_json({"bench": name, **figures})
            else:
                click.echo(
                    "\n".join([name, *(f"  {key:<34}{value:>12,g}" for key, value in figures.items())])
                )
    finally:
        cv2.setNumThreads(threads)
