"""The whole table as one file, to keep off the card: its log, calibration and settings."""

from kiosk.backup.archive import Backup, BackupError
from kiosk.backup.table import commit_restore, prepare_restore, write_backup

__all__ = ["Backup", "BackupError", "commit_restore", "prepare_restore", "write_backup"]
