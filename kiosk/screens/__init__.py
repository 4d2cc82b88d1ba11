"""Draws a View and plays its sounds, and turns keys and touches into the table's events. Decides nothing."""

import os
import warnings

# pygame greets on standard output, which `--json` keeps for itself.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
# Debian 13's build warns of its own compiler flags, which would spoil the one-line errors.
warnings.filterwarnings("ignore", "Your system is avx2 capable", RuntimeWarning)
