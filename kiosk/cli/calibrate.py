"""`dice-kiosk calibrate`: learns a table, with the operator or from pictures."""

from pathlib import Path

import click

from kiosk.cli.common import PATH, BadInput, config_option, data_option
from vision import VisionError
from vision.teach import from_folder


@click.command()
@click.option(
    "--from",
    "folder",
    type=PATH,
    metavar="DIR",
    help="Learn from DIR/throws/, or from DIR/empty.jpg and DIR/teach/.",
)
@click.option("--out", type=PATH, metavar="P", help="Where --from saves the profile.")
@click.option("--camera", metavar="N|URL|virtual|pi|usb[:N]|VIDEO", help="The camera to calibrate.")
@data_option
@config_option
def calibrate(
    folder: Path | None, out: Path | None, camera: str | None, data: Path | None, config: Path | None
) -> int:
    """Teach the kiosk its tray and dice, on screen or from pictures."""
    if not folder:
        if out:
            raise BadInput("--out needs --from DIR; on screen, the profile is saved in the data folder")
        from kiosk.cli.play import start_calibration  # it loads pygame, which --from has no use for

        start_calibration(camera, data, config)
        return 0
    if not out:
        raise BadInput("--from needs --out P, the file to save the profile in")
    try:
        profile = from_folder(folder)
        profile.save(out)
    except VisionError as error:
        raise BadInput(str(error)) from error
    click.echo(f"Learnt the tray and the {' and '.join(profile.sets)} dice: {click.format_filename(out)}")
    return 0
