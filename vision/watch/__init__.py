"""Watches a tray frame by frame, and gives a reading each time its dice come to rest."""

from vision.watch.watcher import Watcher

__all__ = ["Watcher"]
