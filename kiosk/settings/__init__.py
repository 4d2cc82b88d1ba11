"""One commented TOML file, which people edit by hand and the operator's menus write."""

from kiosk.settings.file import SettingsFile, open_settings
from kiosk.settings.schema import Settings, SettingsError

__all__ = ["Settings", "SettingsError", "SettingsFile", "open_settings"]
