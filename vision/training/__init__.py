"""Rebuilds the shipped models from a seed: `python -m vision.training`. Never imported at run time."""
