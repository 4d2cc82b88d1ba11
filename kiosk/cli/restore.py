"""`dice-kiosk restore`: a backup, into a data folder."""

from contextlib import closing, suppress
from pathlib import Path

import click

from kiosk.backup import BackupError, commit_restore, prepare_restore
from kiosk.cli.common import PATH, BadInput, config_option, data_folder, data_option
from kiosk.settings.file import NAME, settings_path
from kiosk.store import StoreError, staging
from kiosk.store.lock import FolderLock


@click.command()
@click.argument("file", type=PATH)
@data_option
@config_option
def restore(file: Path, data: Path | None, config: Path | None) -> None:
    """Put a backup's log, calibration and settings in place, and keep what they replace.

    Stop the kiosk first. With --data and no --config, the settings go into that folder.
    """
    folder = data_folder(data)
    is_new = not folder.exists()
    try:
        if not is_new and not folder.is_dir():
            raise BadInput(f"{folder} is not a folder")
        with closing(FolderLock(folder)):
            backup = prepare_restore(file, folder)
            commit_restore(folder, settings_path(config or (data and data / NAME)))
            kept = staging.finish(folder)
    except (BackupError, StoreError) as error:
        raise BadInput(str(error)) from error
    except OSError as error:
        raise BadInput(f"{error.filename or file}: {error.strerror}") from error
    finally:
        if is_new:
            with suppress(OSError):
                folder.rmdir()  # only if nothing was restored
    click.echo(f"Restored {backup.summary} to {click.format_filename(folder)}.")
    if kept:
        click.echo(f"What was there before is kept in {click.format_filename(kept)}.")
