"""The backup's format: a zip of the table's files, with a manifest that gives its version.

The log may be of any size, so it is never held in memory.
"""

import json
import shutil
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from kiosk.rules.refusal import listed
from kiosk.settings import SettingsError
from kiosk.settings import file as settings_file
from kiosk.store import StoreError, read_log
from kiosk.store.files import LOG, is_empty
from vision import profile
from vision.files import replacing
from vision.types import VisionError

FORMAT = "dice-kiosk backup"
VERSION = 1
MANIFEST = "backup.json"
SETTINGS = settings_file.NAME
PROFILE = "profile"
PROFILES = (PROFILE, "profile.previous", "virtual/profile", "video/profile")
# Every name that a backup may hold beside the log, with its limit in bytes. No other is ever unpacked.
LIMITS = {MANIFEST: 10_000, SETTINGS: settings_file.LARGEST, **dict.fromkeys(PROFILES, profile.MAX_BYTES)}
# What zipfile and json raise, between them, for a spoilt file.
_SPOILT = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, KeyError, TypeError, RuntimeError)


class BackupError(Exception):
    """A backup cannot be made or used, and nothing was changed. The message names the cause in one line."""


@dataclass(frozen=True)
class Backup:
    """`parts` name the table's files. `made_at` is in seconds since 1970, by the table's clock."""

    parts: tuple[str, ...]
    made_at: int
    sittings: int
    moves: int

    @property
    def summary(self) -> str:
        """What it holds, such as "2 sittings, 40 moves, the calibration and the settings"."""
        counts = ((self.sittings, "sitting"), (self.moves, "move"))
        held = [f"{count:,} {noun}{'' if count == 1 else 's'}" for count, noun in counts]
        held += ["the calibration"] * (PROFILE in self.parts) + ["the settings"] * (SETTINGS in self.parts)
        return listed(held)


def pack(path: Path, backup: Backup, log: Path, others: Mapping[str, bytes]) -> None:
    """Writes the zip whole or not at all. Raises `OSError`."""
    manifest = {"format": FORMAT, "version": VERSION, "made_at": backup.made_at, "parts": backup.parts}
    with (
        replacing(path) as partial,
        zipfile.ZipFile(
            partial, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
        ) as archive,
    ):
        archive.writestr(MANIFEST, json.dumps(manifest, indent=1))
        archive.write(log, LOG)
        for name, content in others.items():
            archive.writestr(name, content)


def unpack(path: Path, target: Path) -> Backup:
    """Writes the table's files to an empty folder, and checks each. Raises `BackupError` or `OSError`."""
    try:
        path.stat()
        if not path.is_file():
            raise BackupError("it is not a file")
        parts, made_at = _extract(path, target)
        for name in set(parts) - {LOG}:
            check_part(name, (target / name).read_bytes())
        with read_log(target) as log:
            if log.notices or is_empty(target / LOG):
                raise BackupError("its log is damaged")
            audit = log.audit()
    except (BackupError, StoreError) as error:
        cause = str(error).replace(str(target / LOG), "its log")
        raise BackupError(f"{path.name} cannot be restored: {cause}") from None
    return Backup(parts, made_at, audit["sittings"], audit["moves"])


def is_backup(path: Path) -> bool:
    """Whether the file starts as a backup does, though it may be damaged further on."""
    with path.open("rb") as file:
        start = file.read(30 + len(MANIFEST))
    return start.startswith(b"PK\x03\x04") and start.endswith(MANIFEST.encode())


def check_part(name: str, content: bytes) -> None:
    """Raises `BackupError` unless these settings, or this profile, could be used."""
    try:
        if name == SETTINGS:
            settings_file.parse_bytes(content)
        else:
            profile.Profile.from_bytes(content, name)
    except SettingsError as error:
        raise BackupError(f"{name}: {error}") from None
    except VisionError as error:
        raise BackupError(str(error)) from None


def _extract(path: Path, target: Path) -> tuple[tuple[str, ...], int]:
    try:
        with zipfile.ZipFile(path) as archive:
            manifest = json.loads(archive.read(_entry(archive, MANIFEST, target)))
            if manifest["format"] != FORMAT or not 0 <= manifest["made_at"] < 2**33:
                raise ValueError
            if (version := manifest["version"]) > VERSION:
                raise BackupError(f"it is from a newer dice-kiosk (format {version}, not {VERSION}): upgrade")
            if LOG not in manifest["parts"] or MANIFEST in manifest["parts"]:
                raise ValueError
            entries = {name: _entry(archive, name, target) for name in manifest["parts"]}
            for name, entry in entries.items():
                with archive.open(entry) as part, replacing(target / name) as new, new.open("wb") as file:
                    shutil.copyfileobj(part, file)  # to its end, where its checksum is checked
            return tuple(entries), int(manifest["made_at"])
    except _SPOILT:
        raise BackupError("it is damaged, or is not a dice-kiosk backup") from None


def _entry(archive: zipfile.ZipFile, name: str, target: Path) -> zipfile.ZipInfo:
    """zipfile unpacks no more than the size that an entry claims, so a part is refused by that."""
    entry = archive.getinfo(name)
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) or entry.header_offset < 0:
        raise ValueError  # zipfile unpacks the other methods with no bound
    if name == LOG and entry.file_size > shutil.disk_usage(target).free:
        raise BackupError(f"its log takes {entry.file_size / 1e6:,.0f} MB, which the disk has no room for")
    if name != LOG and entry.file_size > LIMITS[name]:
        raise BackupError(f"{name} is larger than the limit of {LIMITS[name]:,} bytes")
    return entry
