import os

import pytest


def need(found, what):
    """Skips on a machine that lacks something, except where everything is meant to be installed."""
    if not found:
        (pytest.fail if os.environ.get("DICE_KIOSK_NO_SKIPS") else pytest.skip)(f"{what} is not installed")
    return found
