"""Options and output that the commands share."""

import json
import re
from collections.abc import Mapping
from pathlib import Path

import click
import platformdirs


class BadInput(click.ClickException):
    """One line on standard error, and exit status 2."""

    exit_code = 2


PATH = click.Path(path_type=Path)

data_option = click.option(
    "--data", type=PATH, metavar="DIR", help="Folder of the log, profile and pictures."
)
config_option = click.option("--config", type=PATH, metavar="FILE", help="Settings file.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")


def data_folder(given: Path | None) -> Path:
    return given or platformdirs.user_data_path("dice-kiosk")


def complain(message: str) -> None:
    """One line on standard error, whatever the message holds. A URL's login and query are left out."""
    message = re.sub(r"(?<=://).*[@?]\S*", "…", message)
    click.echo(f"dice-kiosk: {click.format_filename(' '.join(message.split()))}", err=True)


def print_json(line: Mapping[str, object]) -> None:
    click.echo(json.dumps(line))
