"""Cameras, buttons, lamps, sound cards and the board. It imports nothing else of the project."""
