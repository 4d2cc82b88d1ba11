"""Learns a table's profile from pictures: ordinary throws, and shots of five dice on one face."""

from vision.teach.folder import from_folder
from vision.teach.lesson import Lesson

__all__ = ["Lesson", "from_folder"]
