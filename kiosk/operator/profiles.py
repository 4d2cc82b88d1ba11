"""The table's profile on disk, and the one before it."""

import contextlib
import itertools
from pathlib import Path
from typing import Self

from vision.files import write_atomically
from vision.profile import Profile
from vision.types import VisionError


class Profiles:
    """`current` is the profile in force. With no folder, nothing outlives the run.

    Nothing here raises: what goes wrong is put in `problem`, for the screen.
    """

    def __init__(self, folder: Path | None = None) -> None:
        self.path = folder / "profile" if folder else None
        self.problem: str | None = None
        self.current: Profile | None = None
        self._previous: Profile | None = None
        if self.path:
            self._open(self.path)

    @classmethod
    def for_recording(cls, folder: Path | None) -> Self:
        """The table's profile serves until a recording is calibrated, but is never replaced by that."""
        profiles = cls(folder and folder / "video")
        if folder and not profiles.current:
            profiles.current = _load(folder / "profile") or _load(folder / "profile.backup")
        return profiles

    @property
    def previous(self) -> Profile | None:
        if self._previous is None and self.path:
            self._previous = _load(_beside(self.path, "previous"))
        return self._previous

    def adopt(self, profile: Profile) -> None:
        """Each write is atomic, and in this order a power cut leaves a whole profile in force."""
        self._previous, self.current, self.problem = self.current, profile, None
        if self.path is None:
            return
        try:
            if self._previous:
                write_atomically(_beside(self.path, "previous"), self._previous.to_bytes())
            packed = profile.to_bytes()
            for path in (self.path, _beside(self.path, "backup")):
                write_atomically(path, packed)
        except OSError as error:
            self.problem = f"The calibration cannot be saved ({error.strerror}). It lasts until a restart."

    def _open(self, path: Path) -> None:
        try:
            if path.exists():
                self.current = Profile.load(path)
        except (OSError, VisionError) as error:
            self.current = _load(_beside(path, "backup")) or _load(_beside(path, "previous"))
            cure = "Its last backup is in use." if self.current else "Please calibrate again."
            self.problem = f"The calibration cannot be used: {str(error).removeprefix(f'{path}: ')}. {cure}"
            with contextlib.suppress(OSError, VisionError):  # on a read-only disk, the backup still runs
                names = (_beside(path, f"bad-{number}") for number in itertools.count(1))
                path.rename(next(name for name in names if not name.exists()))
                if self.current:
                    self.current.save(path)


def _beside(path: Path, ending: str) -> Path:
    return path.with_name(f"{path.name}.{ending}")


def _load(path: Path) -> Profile | None:
    try:
        return Profile.load(path)
    except VisionError:
        return None
