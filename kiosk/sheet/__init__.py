"""Printable Airships faces, to stick on blank dice."""
