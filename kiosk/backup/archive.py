"""The backup's format: a zip of the table's files, with a manifest that gives its version."""

import io
import json
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from kiosk.rules.refusal import listed
from kiosk.settings import SettingsError
from kiosk.settings import file as settings_file
from kiosk.store import StoreError
from kiosk.store.files import LOG
from kiosk.store.reader import log_from_bytes
from vision import profile
from vision.types import VisionError

FORMAT = "dice-kiosk backup"
VERSION = 1
MANIFEST = "backup.json"
SETTINGS = settings_file.NAME
PROFILE = "profile"
PROFILES = (PROFILE, "profile.previous", "virtual/profile", "video/profile")
# Every name that a backup may hold, with its limit in bytes. No other is ever unpacked.
LIMITS = {
    MANIFEST: 10_000,
    LOG: 250_000_000,
    SETTINGS: settings_file.LARGEST,
    **dict.fromkeys(PROFILES, profile.MAX_BYTES),
}
LARGEST = 300_000_000  # bytes, packed or unpacked: it is all held in memory
# What zipfile and json raise, between them, for a spoilt file.
_SPOILT = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, KeyError, TypeError, RuntimeError)


class BackupError(Exception):
    """A backup cannot be made or used, and nothing was changed. The message names the cause in one line."""


@dataclass(frozen=True)
class Backup:
    """`parts` are the table's files, by name. `made_at` is in seconds since 1970, by the table's clock."""

    parts: Mapping[str, bytes]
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

    def to_bytes(self) -> bytes:
        _check_sizes({name: len(content) for name, content in self.parts.items()})
        manifest = {"format": FORMAT, "version": VERSION, "made_at": self.made_at, "parts": list(self.parts)}
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr(MANIFEST, json.dumps(manifest, indent=1))
            for name, content in self.parts.items():
                archive.writestr(name, content)
        return packed.getvalue()


def open_backup(path: Path) -> Backup:
    """Reads the file and checks every part of it. Raises `BackupError`, or `OSError` if it cannot be read."""
    try:
        if path.stat().st_size > LARGEST:
            raise BackupError(f"it is larger than the limit of {LARGEST // 10**6} MB")
        if not path.is_file():
            raise BackupError("it is not a file")
        parts, made_at = _unpack(path.read_bytes())
        for name in parts.keys() - {LOG}:
            check_part(name, parts[name])
        with log_from_bytes(parts[LOG], "its log") as log:
            audit = log.audit()
    except (BackupError, StoreError) as error:
        raise BackupError(f"{path.name} cannot be restored: {error}") from None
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


def _unpack(packed: bytes) -> tuple[dict[str, bytes], int]:
    try:
        with zipfile.ZipFile(io.BytesIO(packed)) as archive:
            manifest = json.loads(_read_parts(archive, [MANIFEST])[MANIFEST])
            if manifest["format"] != FORMAT or not 0 <= manifest["made_at"] < 2**33:
                raise ValueError
            if (version := manifest["version"]) > VERSION:
                raise BackupError(f"it is from a newer dice-kiosk (format {version}, not {VERSION}): upgrade")
            if LOG not in manifest["parts"] or MANIFEST in manifest["parts"]:
                raise ValueError
            return _read_parts(archive, manifest["parts"]), int(manifest["made_at"])
    except _SPOILT:
        raise BackupError("it is damaged, or is not a dice-kiosk backup") from None


def _read_parts(archive: zipfile.ZipFile, names: list[str]) -> dict[str, bytes]:
    entries = {name: archive.getinfo(name) for name in names}
    _check_sizes({name: entry.file_size for name, entry in entries.items()})
    parts = {}
    for name, entry in entries.items():
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError  # zipfile unpacks the other methods with no bound
        with archive.open(entry) as part:
            parts[name] = part.read(entry.file_size + 1)  # to its end, where its checksum is checked
    return parts


def _check_sizes(sizes: Mapping[str, int]) -> None:
    for name, size in sizes.items():
        if size > LIMITS[name]:
            raise BackupError(f"{name} is larger than the limit of {LIMITS[name]:,} bytes")
    if sum(sizes.values()) > LARGEST:
        raise BackupError(f"its parts come to more than the limit of {LARGEST // 10**6} MB")
