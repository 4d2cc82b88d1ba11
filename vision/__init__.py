"""Frames in, readings out. Knows no game. Only the names in `__all__` are public."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from vision.pictures import load_picture
    from vision.profile import Profile
    from vision.reader import Reader
    from vision.reading import Arrival, Die, Doubt, Guess, Reading
    from vision.types import VisionError

__all__ = ["Arrival", "Die", "Doubt", "Guess", "Profile", "Reader", "Reading", "VisionError", "load_picture"]

# Imported on first use, so that the log can use `vision.files` without waiting for OpenCV.
_MODULES = {
    "Arrival": "reading",
    "Die": "reading",
    "Doubt": "reading",
    "Guess": "reading",
    "Profile": "profile",
    "Reader": "reader",
    "Reading": "reading",
    "VisionError": "types",
    "load_picture": "pictures",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module 'vision' has no attribute {name!r}")
        return getattr(import_module(f"vision.{_MODULES[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
