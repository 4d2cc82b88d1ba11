"""`dice-kiosk dice-sheet`: faces to print and stick on blank dice."""

import io
import re
from pathlib import Path

import click

from kiosk.cli.common import PATH, BadInput
from kiosk.sheet.page import DPI, LARGEST, PAPERS, SMALLEST, draw_sheet

FORMATS = {".pdf": "PDF", ".png": "PNG"}


@click.command("dice-sheet")
@click.option("--size", default="16", metavar="MM", show_default=True, help="The edge of your blank dice.")
@click.option(
    "--paper", type=click.Choice(list(PAPERS), case_sensitive=False), default="a4", show_default=True
)
@click.option("--out", type=PATH, default="airships-dice.pdf", show_default=True, help="A .pdf or .png file.")
def dice_sheet(size: str, paper: str, out: Path) -> None:
    """Make a sheet of Airships faces, to print and stick on blank dice."""
    edge = _millimetres(size)
    if out.suffix.lower() not in FORMATS:
        raise BadInput(f"{out}: the sheet is saved as .pdf or .png")
    sheet = io.BytesIO()
    draw_sheet(edge, paper.lower()).save(sheet, FORMATS[out.suffix.lower()], resolution=DPI, dpi=(DPI, DPI))
    try:
        out.write_bytes(sheet.getvalue())
    except OSError as error:
        raise BadInput(f"{out}: {error.strerror}") from error
    click.echo(f"Saved {out}, for {edge:g} mm dice. Print it at 100%, on matt paper.")


def _millimetres(size: str) -> float:
    number = re.fullmatch(r"\s*([0-9]+(?:[.,][0-9]+)?)\s*(?:mm)?\s*", size, re.IGNORECASE)
    edge = float(number[1].replace(",", ".")) if number else 0
    if not SMALLEST <= edge <= LARGEST:
        raise BadInput(f"--size must be from {SMALLEST:g} to {LARGEST:g} millimetres, not {size!r}")
    return edge
