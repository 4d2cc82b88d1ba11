"""Cameras, buttons, lamps and the board. Knows no dice."""
