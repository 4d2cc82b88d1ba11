"""A dirty lens is named, and a clean one is not."""

import cv2
import numpy as np
import pytest

from vision.calibration.clarity import Clarity, Fault

SIZE = 40


def dark_die_by_a_shadow(shadow_at):
    """A dark die in the shade of a wall, whose soft edge is the strongest near it."""
    picture = np.full((200, 200, 3), 220, np.uint8)
    picture[:, :shadow_at] = 40
    picture = cv2.GaussianBlur(picture, (0, 0), 3)
    cv2.rectangle(picture, (80, 80), (120, 120), (15, 15, 15), -1)
    cv2.circle(picture, (100, 100), 4, (100, 100, 100), -1)
    return picture


def fault(picture):
    clarity = Clarity()
    clarity.see_dice(picture, [100 + 100j], SIZE, 0)
    return clarity.fault(0)


@pytest.mark.parametrize("shadow_at", [128, 132, 136])
def test_a_soft_shadow_beside_a_sharp_die_is_no_dirt(shadow_at):
    assert fault(dark_die_by_a_shadow(shadow_at)) is None


def test_a_die_with_no_sharp_edge_is():
    assert fault(cv2.GaussianBlur(dark_die_by_a_shadow(0), (0, 0), 3)) is Fault.DIRT
