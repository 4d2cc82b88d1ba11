"""The guided calibration: aim, tray, dice, prove."""
