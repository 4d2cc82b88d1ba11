"""Readings and presses in, moves and questions out. No pygame, no I/O and no clock."""
