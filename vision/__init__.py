"""Frames in, readings out. Knows no game. Only the names in `__all__` are public."""

from vision.pictures import load_picture
from vision.profile import Profile
from vision.reader import Reader
from vision.reading import Die, Doubt, Reading
from vision.types import VisionError

__all__ = ["Die", "Doubt", "Profile", "Reader", "Reading", "VisionError", "load_picture"]
