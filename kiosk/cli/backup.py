"""`dice-kiosk backup`: the whole table as one file."""

from pathlib import Path

import click

from kiosk.backup import BackupError, write_backup
from kiosk.backup.archive import PROFILES
from kiosk.cli.common import PATH, BadInput, complain, config_option, data_folder, data_option
from kiosk.settings.file import settings_path
from kiosk.store import files


@click.command()
@click.option("--out", type=PATH, required=True, metavar="FILE", help="The file to write: a zip.")
@data_option
@config_option
def backup(out: Path, data: Path | None, config: Path | None) -> None:
    """Save the log, calibration and settings as one file. The kiosk may be running."""
    folder, settings = data_folder(data), settings_path(config, data)
    try:
        if config and not config.is_file():
            raise BadInput(f"{config}: no such settings file")
        if not files.has_log(folder) and not any((folder / name).exists() for name in PROFILES):
            raise BadInput(f"there is no log or calibration in {folder}")
        _check_target(
            out, [settings, *folder.glob("log.*"), *(folder / name for name in (*files.BACKUPS, *PROFILES))]
        )
        made = write_backup(out.resolve(), folder, settings, complain)
    except BackupError as error:
        raise BadInput(f"no backup was made: {error}") from error
    except OSError as error:
        raise BadInput(f"{out} was not written: {error.strerror}") from error
    click.echo(f"Saved {made.summary} as {click.format_filename(out)}.")


def _check_target(out: Path, own_files: list[Path]) -> None:
    if out.resolve() in (path.resolve() for path in own_files):
        raise BadInput(f"{out} is one of the table's own files: give another name")
    if out.exists() and not out.is_file():
        raise BadInput(f"{out} is not a file: give the backup a name, such as table.zip")
    if not out.resolve().parent.is_dir():  # made here, it might be a stick's, with no stick under it
        raise BadInput(f"there is no folder {out.parent}")
