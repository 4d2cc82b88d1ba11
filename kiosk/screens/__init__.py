"""Draws a View and plays its sounds, and turns keys and touches into the table's events. Decides nothing."""

import os

# pygame greets on standard output, which `--json` keeps for itself.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
