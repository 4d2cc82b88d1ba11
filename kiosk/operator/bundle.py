"""A disputed throw as one zip file: its picture and film, what was read, and the profile that read it."""

import io
import json
import re
import tempfile
import zipfile
import zlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from kiosk.films import FilmedThrow
from kiosk.films.packing import INDEX, film_from_parts, film_parts
from kiosk.store import Logged
from vision.calibration.baseline import fit
from vision.dice_sets import NAMED_SETS, STANDARD
from vision.files import sync_folder, write_atomically
from vision.pictures import load_picture
from vision.profile import Profile
from vision.types import Image, VisionError

VERSION = 2  # 1 has no film
FACTS, PICTURE, PROFILE = "bundle.json", "throw.jpg", "profile"
LARGEST = 64_000_000  # bytes, of any part once unpacked
FOLDER = "bundles"  # in the data folder
KEPT, MOST_BYTES = 20, 100_000_000  # in one folder
_SPOILT = (
    OSError,
    EOFError,
    ValueError,
    OverflowError,
    KeyError,
    TypeError,
    RuntimeError,
    zipfile.BadZipFile,
    zlib.error,
)


@dataclass(frozen=True, eq=False)
class Bundle:
    image: Image
    dice: str
    profile: Profile | None
    throw: FilmedThrow | None = None


def decode(jpeg: bytes) -> Image | None:
    return cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR) if jpeg else None


def pack_bundle(
    note: Logged, jpeg: bytes, profile: Profile | None, throw: FilmedThrow | None = None
) -> bytes:
    """A film has its own profile. Without one, `profile` is fitted to the picture, as it was in play."""
    if throw:
        profile = throw.profile
    else:
        profile = fit(profile, image) if profile and (image := decode(jpeg)) is not None else None
    facts = {"text": note.text, "move": note.move, "at": note.at, "detail": note.detail}
    return _pack(facts | {"dice": note.detail.get("dice_set", STANDARD)}, jpeg, profile, throw)


def pack_film(jpeg: bytes, dice: str, throw: FilmedThrow) -> bytes:
    """A bundle with nothing from the log, and so no name."""
    return _pack({"text": "", "move": None, "dice": dice}, jpeg, throw.profile, throw)


def _pack(
    facts: Mapping[str, object], jpeg: bytes, profile: Profile | None, throw: FilmedThrow | None
) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as bundle:
        bundle.writestr(FACTS, json.dumps({"version": VERSION, **facts}, indent=1))
        bundle.writestr(PICTURE, jpeg)
        if profile:
            bundle.writestr(PROFILE, profile.to_bytes())
        for name, content in film_parts(throw) if throw and throw.film.frames else ():
            bundle.writestr(name, content, zipfile.ZIP_DEFLATED if name == INDEX else zipfile.ZIP_STORED)
    return packed.getvalue()


def save_bundle(
    folder: Path, note: Logged, jpeg: bytes, profile: Profile | None, throw: FilmedThrow | None = None
) -> Path:
    """Only the last few bundles are kept in `folder`."""
    path = folder / f"throw-{note.id:06}.zip"
    try:
        write_atomically(path, pack_bundle(note, jpeg, profile, throw))
        prune(path)
    except OSError as error:
        raise VisionError(f"the throw cannot be saved: {error.strerror}") from error
    return path


def prune(newest: Path) -> None:
    """Deletes the oldest bundles beside this one, down to the limits. Raises OSError."""
    others = set(newest.parent.glob("throw-*.zip")) - {newest}
    size = newest.stat().st_size
    for count, old in enumerate(
        sorted(others, key=lambda it: (it.stat().st_mtime, it), reverse=True), start=2
    ):
        size += old.stat().st_size
        if count > KEPT or size > MOST_BYTES:
            old.unlink()


def delete_bundles_naming(data: Path, names: Iterable[str]) -> None:
    """Deletes the data folder's bundles that have one of these names in them, and any that cannot be read."""
    named = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)", re.IGNORECASE)
    for path in (data / FOLDER).glob("throw-*.zip"):
        try:
            with zipfile.ZipFile(path) as bundle:
                facts = json.loads(_part(bundle, FACTS))
            keep = not named.search(f"{facts['text']} {facts['move']}")
        except (VisionError, *_SPOILT):
            keep = False
        if not keep:
            with suppress(OSError):
                path.unlink()
    for path in (data / FOLDER).glob(".*.partial"):  # left by a power cut
        path.unlink()
    if (data / FOLDER).is_dir():
        sync_folder(data / FOLDER)


def is_bundle(path: Path) -> bool:
    """Whether the file starts as a zip does, so that a damaged bundle is still reported as one."""
    try:
        with path.open("rb") as file:
            return file.read(4) == b"PK\x03\x04"
    except OSError:
        return False


def open_bundle(path: Path) -> Bundle:
    try:
        with zipfile.ZipFile(path) as bundle, tempfile.TemporaryDirectory() as scratch:
            facts = json.loads(_part(bundle, FACTS))
            if facts["version"] > VERSION:
                raise VisionError(f"version {facts['version']} is newer than this kiosk reads ({VERSION})")
            if facts["dice"] not in NAMED_SETS:
                raise VisionError("it names an unknown set of dice")
            profile = (
                Profile.from_bytes(_part(bundle, PROFILE), PROFILE) if PROFILE in bundle.namelist() else None
            )
            throw = film_from_parts(partial(_part, bundle), profile) if INDEX in bundle.namelist() else None
            picture = Path(scratch, PICTURE)  # as a file, it meets the same limits as any other picture
            picture.write_bytes(_part(bundle, PICTURE))
            try:
                return Bundle(load_picture(picture), facts["dice"], profile, throw)
            except VisionError as error:
                raise VisionError(str(error).replace(str(picture), PICTURE)) from None
    except VisionError as error:
        raise VisionError(f"{path}: {error}") from None
    except _SPOILT:
        raise VisionError(f"{path}: not a saved throw, or a damaged one") from None


def _part(bundle: zipfile.ZipFile, name: str) -> bytes:
    if bundle.getinfo(name).file_size > LARGEST:
        raise VisionError(f"{name} is larger than the limit of {LARGEST:,} bytes")
    return bundle.read(name)
