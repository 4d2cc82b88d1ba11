"""Threes."""
