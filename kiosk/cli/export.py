"""`dice-kiosk export`: a stored sitting as moves, or its tabs as CSV."""

import time
from collections.abc import Iterable
from pathlib import Path

import click

from kiosk.cli.common import BadInput, complain, data_folder, data_option
from kiosk.rules import Refused
from kiosk.store import LogReader, Opening, Stored, StoreError, read_log, script
from kiosk.store.files import has_log
from kiosk.store.tabs import tabs_as_csv


@click.command()
@data_option
@click.option(
    "--sitting", "number", type=int, metavar="N", help="Which sitting. The default is the last played."
)
@click.option("--csv", "as_csv", is_flag=True, help="Print the tabs as CSV.")
@click.option("--all", "every", is_flag=True, help="With --csv, the tabs of every sitting.")
@click.option("--list", "as_list", is_flag=True, help="List the sittings.")
def export(data: Path | None, number: int | None, as_csv: bool, every: bool, as_list: bool) -> None:
    """Print a sitting as moves that referee replays, or its tabs as CSV."""
    if every and (not as_csv or number is not None):
        raise BadInput("--all goes with --csv, and not with --sitting")
    if as_list and as_csv:
        raise BadInput("choose --list or --csv, not both")
    folder = data_folder(data)
    try:
        if not has_log(folder):
            raise BadInput(f"there is no log in {folder}")
        with read_log(folder) as store:
            if store.notices:
                complain(" ".join(store.notices))
            sittings = [store.find(number)] if number is not None else list(store.sittings())
            if not sittings:
                raise BadInput(f"no sitting has been played in {folder}")
            if as_list:
                lines: Iterable[str] = (_summary(store, stored) for stored in sorted(sittings))
            elif as_csv:
                lines = tabs_as_csv(store, sorted(sittings) if every else sittings[:1], complain).splitlines()
            else:
                lines = script.lines(Opening.from_json(sittings[0].opening), store.moves(sittings[0]))
            for line in lines:
                click.echo(line.encode())  # UTF-8 whatever the terminal's, as this is a file format
    except (Refused, StoreError) as error:
        raise BadInput(str(error)) from error


def _summary(log: LogReader, stored: Stored) -> str:
    try:
        opening = Opening.from_json(stored.opening)
        began = f"{opening.game:<8}  {', '.join(log.tabs(stored))}"
    except (Refused, StoreError) as error:
        began = str(error)
    date = time.strftime("%Y-%m-%d %H:%M", time.localtime(stored.first.at))
    return f"{stored.number:>4}  {date}  {stored.ended or 'open':<9}  {began}"
