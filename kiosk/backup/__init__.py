"""The whole table as one file, to keep off the card: its log, calibration and settings."""

from kiosk.backup.archive import Backup, BackupError, open_backup
from kiosk.backup.table import gather, stage_restore

__all__ = ["Backup", "BackupError", "gather", "open_backup", "stage_restore"]
