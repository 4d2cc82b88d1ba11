"""`dice-kiosk doctor`: the self-test."""

from dataclasses import asdict
from itertools import chain
from pathlib import Path

import click

from kiosk.cli.common import BadInput, config_option, data_folder, data_option, json_option, print_json
from kiosk.doctor import examine
from kiosk.doctor.finding import Finding, fail, ok
from kiosk.settings import Settings, SettingsError, open_settings

COLOURS = {"ok": "green", "skip": None, "warn": "yellow", "fail": "red"}


@click.command()
@data_option
@config_option
@json_option
def doctor(data: Path | None, config: Path | None, as_json: bool) -> int:
    """Check this machine's devices, and say what to fix.

    Tries the settings, camera, display, pins, sound, storage, calibration, power, temperature, read
    time, fonts and phones. Exits with 1 if any fails. On an installed kiosk, run it with sudo.
    """
    if data and data.is_file():
        raise BadInput(f"{data}: a file, not a data folder")
    settings, found = _settings(config, data)
    failed = False
    for name, finding in chain([("settings", found)], examine(settings, data_folder(data))):
        failed |= finding.status == "fail"
        if as_json:
            print_json({"check": name, **asdict(finding)})
        else:
            status = click.style(f"{finding.status:<4}", fg=COLOURS[finding.status])
            click.echo(f"{status}  {name.replace('_', ' '):<12} {finding.detail}")
            if finding.fix:
                click.echo(f"{'':<18} Fix: {finding.fix}")
    return int(failed)


def _settings(config: Path | None, data: Path | None) -> tuple[Settings, Finding]:
    try:
        file = open_settings(config, data)
    except SettingsError as error:
        if config:
            raise BadInput(str(error)) from error
        return Settings(), fail(str(error), "Correct the file. The checks below use the standard settings.")
    return file.settings, ok(f"{file.path}" if file.path and file.path.exists() else "The standard settings.")
