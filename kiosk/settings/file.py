"""The settings on disk: written whole or not at all, with the last good copy kept beside them."""

import contextlib
import itertools
import os
from pathlib import Path

import platformdirs

from kiosk.settings.document import NotToml, edited, parse, template
from kiosk.settings.schema import Settings, SettingsError
from kiosk.text import TextError, decode, read_text
from vision.files import replacing, write_atomically

NAME = "settings.toml"
LARGEST = 64 * 1024  # bytes


def settings_path(config: Path | None, data: Path | None = None) -> Path:
    """The file named by `--config`; else the one in the `--data` folder, if any; else the user's own."""
    if config:
        return config
    if data and _is_known(data / NAME):
        return data / NAME
    return platformdirs.user_config_path("dice-kiosk") / NAME


def open_settings(
    config: Path | None, data: Path | None = None, *, installed: bool = False
) -> "SettingsFile":
    """Opens `settings_path`. Only an installed kiosk may name a file that does not exist yet."""
    if config and not installed and not os.path.exists(config):  # noqa: PTH110 - never raises
        raise SettingsError(f"{config}: no such settings file")
    return SettingsFile(settings_path(config, data), installed=installed)


def parse_bytes(raw: bytes) -> Settings:
    """The settings in the bytes of a file. Raises `SettingsError`."""
    try:
        return parse(_unpasted(decode(raw)))
    except TextError as error:
        raise NotToml(str(error)) from None


class SettingsFile:
    """Holds the settings in force. With no path they live in memory alone.

    A bad file raises SettingsError, except on an `installed` kiosk, where nobody would see it:
    there the last good settings run, and `problem` says why, for the screen. So they do if the file has gone.
    """

    def __init__(self, path: Path | None = None, *, installed: bool = False) -> None:
        self.path = path
        self.problem: str | None = None
        self.settings = Settings()
        self._installed = installed
        self._text = template()
        self._on_disk: str | None = None
        if path is None:
            return
        try:
            found = self._load(path)
            if not found and _is_known(path):
                self._fall_back(path, SettingsError("the file was missing"), replace=installed)
                return
        except SettingsError as error:
            if not installed:
                raise SettingsError(f"{path}: {error}") from None
            self._fall_back(path, error, replace=isinstance(error, NotToml))
        else:
            if installed:
                with contextlib.suppress(
                    OSError
                ):  # a full disk is reported elsewhere, and harms nothing here
                    if not found:
                        _write(path, self._text)
                    self._keep_good_copy(path)

    def change(self, name: str, value: object) -> None:
        """Sets one option. If that cannot be saved it still holds until a restart, and `problem` says so."""
        self.settings.changed({name: value})  # a bad value is refused before anything is touched
        broken = False
        try:
            if self.path:
                self._load(self.path)  # it may have been edited by hand meanwhile
        except SettingsError:
            broken = True
        self.settings = self.settings.changed({name: value})
        self._text = edited(self._text, name, self.settings.get(name))
        if self.path:
            self._save(self.path, set_aside=broken)

    def _load(self, path: Path) -> bool:
        if not os.path.exists(path):  # noqa: PTH110
            return False
        text = _read(path)
        if self._installed and not text.strip():
            raise NotToml("the file is empty")
        if text != self._on_disk:
            self.settings = parse(text)
            self._text, self._on_disk = text if text.strip() else template(), text
        return True

    def _save(self, path: Path, *, set_aside: bool) -> None:
        try:
            if set_aside:
                # Written first: were the disk full, no file would be left, and that means the defaults.
                with replacing(path, lambda: path.rename(_unused_name(path))) as partial:
                    partial.write_bytes(self._text.encode())
            else:
                _write(path, self._text)
            self._on_disk, self.problem = self._text, None
            if self._installed:
                self._keep_good_copy(path)
        except OSError as error:
            self.problem = f"The settings cannot be saved ({error.strerror}). Changes last until a restart."

    def _fall_back(self, path: Path, error: SettingsError, *, replace: bool) -> None:
        """A mere slip stays where it is, to be put right. What cannot be read at all is to `replace`."""
        running = "The standard settings"
        with contextlib.suppress(SettingsError):
            text = _read(good_copy(path))
            self.settings, self._text, running = parse(text), text, "The last good settings"
        if replace:
            self._save(path, set_aside=os.path.lexists(path))
        self.problem = f"{path.name}: {error}. {running} are in use."

    def _keep_good_copy(self, path: Path) -> None:
        with contextlib.suppress(SettingsError):
            if _read(good_copy(path)) == self._text:
                return
        _write(good_copy(path), self._text)


def _is_known(path: Path) -> bool:
    """Whether there are settings here, if only in their last good copy."""
    return any(map(os.path.exists, (path, good_copy(path))))


def _read(path: Path) -> str:
    try:
        return _unpasted(read_text(path, LARGEST))
    except TextError as error:
        raise NotToml(str(error).removeprefix(f"{path}: ")) from None


def _unpasted(text: str) -> str:
    return text.replace("\N{NO-BREAK SPACE}", " ")  # as pasted from a web page


def good_copy(path: Path) -> Path:
    return path.with_name(f"{path.name}.good")


def _unused_name(path: Path) -> Path:
    names = (path.with_name(f"{path.name}.bad-{number}") for number in itertools.count(1))
    return next(name for name in names if not name.exists())


def _write(path: Path, text: str) -> None:
    write_atomically(path.resolve(), text.encode())  # through a link, if it is one
