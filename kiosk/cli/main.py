"""The entry point: finds the subcommand, and turns bad input into one line and status 2."""

import atexit
import gc
import importlib
import os
import sys
from contextlib import redirect_stdout

import click

from kiosk.cli.common import complain
from kiosk.cli.output import CheckedOutput, OutputFailed

COMMANDS = (
    "play",
    "demo",
    "read",
    "replay",
    "referee",
    "calibrate",
    "odds",
    "doctor",
    "card",
    "export",
    "standings",
    "backup",
    "restore",
    "bench",
    "dice-sheet",
    "rules-card",
)


class Commands(click.Group):
    """Imports a command only when it is run, so that `referee` never waits for OpenCV."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        name = cmd_name.replace("-", "_")
        command: click.Command = getattr(importlib.import_module(f"kiosk.cli.{name}"), name)
        if cv2 := sys.modules.get("cv2"):
            cv2.setNumThreads(1)  # Debian's OpenCV ignores its variable
        return command


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="dice-kiosk")
def cli() -> None:
    """A camera-scored dice table. With no command, it plays."""


def main(arguments: list[str] | None = None) -> int:
    # Both libraries chatter by default, which would spoil --json and the one-line errors.
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    # The pictures are small, so thread pools gain nothing, and on a busy machine they make a read slower.
    for pool in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"):
        os.environ.setdefault(pool, "1")
    gc.set_threshold(10_000)  # at Python's own 700, a short command spends a tenth of its time on cycles
    atexit.register(gc.freeze)  # and as long again on those that are left when it ends
    arguments = sys.argv[1:] if arguments is None else arguments
    if not arguments or (arguments[0].startswith("--") and arguments[0] not in ("--help", "--version")):
        arguments = ["play", *arguments]
    try:
        with redirect_stdout(sys.stdout and CheckedOutput(sys.stdout)):
            return cli.main(arguments, "dice-kiosk", standalone_mode=False) or 0
    except click.ClickException as error:
        complain(error.format_message())
        return error.exit_code
    except OutputFailed as failure:
        if failure.reader_left:  # as in `export | head`, which is no news to anybody
            return 1
        complain(str(failure))
        return 2
    except click.Abort:
        return 130
