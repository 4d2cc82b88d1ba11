"""`dice-kiosk read`: pictures and videos in, readings out."""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import click

from hardware.cameras import CameraError, VideoFile, is_video
from kiosk.cli.common import PATH, BadInput, complain, json_option, print_json
from kiosk.operator.bundle import is_bundle, open_bundle
from vision import Profile, Reader, Reading, VisionError, load_picture
from vision.annotate import annotate, save_picture
from vision.dice_sets import NAMED_SETS, STANDARD
from vision.reading import Arrival
from vision.types import Image
from vision.watch import Watcher


class TimedReading(NamedTuple):
    """One reading, with its picture and the seconds that it took."""

    image: Image
    reading: Reading
    seconds: float
    frame: int | None = None


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option(
    "--dice",
    type=click.Choice([str(dice) for dice in NAMED_SETS], case_sensitive=False),
    help="The set thrown [standard].",
)
@click.option("--profile", "profile_path", type=PATH, metavar="P", help="A table profile from `calibrate`.")
@click.option(
    "--annotate", "marked", type=PATH, metavar="DIR", help="Save each picture here, with its dice marked."
)
@json_option
def read(
    files: tuple[str, ...],
    dice: str | None,
    profile_path: Path | None,
    marked: Path | None,
    as_json: bool,
) -> int:
    """Read the dice in pictures, or each time that they come to rest in a video."""
    try:
        profile = Profile.load(profile_path) if profile_path else None
    except VisionError as error:
        raise BadInput(str(error)) from error
    status = 0
    saved: set[Path] = set()
    for file in files:
        try:
            for result in _results(Path(file), dice, profile):
                if as_json:
                    print_json(_line(file, result))
                else:
                    click.echo(_sentence(file, result))
                if marked:
                    save_picture(
                        _new_name(marked, Path(file), result.frame, saved),
                        annotate(result.image, result.reading),
                    )
        except (VisionError, CameraError) as error:
            complain(str(error))
            status = BadInput.exit_code
    return status


def _results(path: Path, dice: str | None, profile: Profile | None) -> Iterator[TimedReading]:
    if is_video(path):
        yield from _rests(path, Reader(dice or STANDARD, profile))
        return
    if is_bundle(path):
        bundle = open_bundle(path)
        image, reader = bundle.image, Reader(dice or bundle.dice, profile or bundle.profile)
    else:
        image, reader = load_picture(path), Reader(dice or STANDARD, profile)
    start = time.perf_counter()
    reading = reader.read(image)
    yield TimedReading(image, reading, time.perf_counter() - start)


def _rests(path: Path, reader: Reader) -> Iterator[TimedReading]:
    watcher = Watcher(reader)
    with VideoFile(path) as video:
        for frame in video:
            start = time.perf_counter()
            reading = watcher.see(frame.image, frame.seconds)
            # Dice that were nudged, or left behind when others were picked up, have not come to rest anew.
            if reading and any(die.arrival not in (Arrival.UNMOVED, Arrival.SLID) for die in reading.dice):
                yield TimedReading(frame.image, reading, time.perf_counter() - start, frame.index)


def _line(file: str, result: TimedReading) -> dict[str, object]:
    dice = [
        {
            "face": die.face,
            "colour": die.colour,
            "x": round(die.x),
            "y": round(die.y),
            "confidence": round(die.confidence, 3),
            "doubt": die.doubt,
            "ranked": [{"face": face, "confidence": round(chance, 3)} for face, chance in die.guesses],
        }
        | ({} if result.frame is None else {"arrival": die.arrival})
        for die in result.reading.dice
    ]
    line: dict[str, object] = {
        "file": file,
        "status": "sure" if result.reading.sure else "unsure",
        "reason": result.reading.reason,
        "ms": round(result.seconds * 1000, 1),
        "dice": dice,
    }
    return line if result.frame is None else line | {"frame": result.frame}


def _sentence(file: str, result: TimedReading) -> str:
    where = click.format_filename(file) + ("" if result.frame is None else f", frame {result.frame}")
    faces = " ".join(die.label for die in result.reading.dice) or "no dice"
    return f"{where}: {faces}" + ("" if result.reading.sure else f" (unsure: {result.reading.reason})")


def _new_name(folder: Path, source: Path, frame: int | None, taken: set[Path]) -> Path:
    """A path for an annotated picture that is not the source's own, nor one given out already."""
    stem = f"{source.stem}-read" + ("" if frame is None else f"-{frame}")
    path, copy = folder / f"{stem}.jpg", 1
    while path in taken:
        copy += 1
        path = folder / f"{stem}-{copy}.jpg"
    taken.add(path)
    return path
