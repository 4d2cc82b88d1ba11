"""Marks what the reader ought to get right and does not. docs/measurements.md lists these."""

import pytest


def shortfall(reason):
    return pytest.mark.xfail(reason=reason, raises=AssertionError, strict=True)
