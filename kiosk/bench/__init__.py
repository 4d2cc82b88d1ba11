"""Measures speed and endurance on this machine. Each module has a `measure` that returns named figures."""
