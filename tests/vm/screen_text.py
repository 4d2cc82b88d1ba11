"""Reads a screenshot as a player would, with Tesseract."""

import os
import re
import subprocess

import cv2
import numpy as np

SPARSE, ONE_LINE = "11", "7"  # Tesseract's page layouts


def plain(text):
    """Lower-case words with one space between, which is all that can be relied on."""
    return " ".join(re.findall(r"[a-z0-9]+", text.lower()))


def all_text(screenshot):
    """Tesseract wants black on white, so the screen is read once for light lettering and once for dark."""
    grey = _enlarged_grey(screenshot)
    parts = [_read(cv2.inRange(grey, *paper), SPARSE) for paper in ((0, 150), (110, 255))]
    return " ".join([*parts, chosen_item(screenshot)])


def has_phrase(text, phrase):
    """Whole words, though Tesseract may join or split them."""
    letters = plain(phrase).replace(" ", "")
    return re.search(rf"\b{' ?'.join(letters)}\b", text) is not None


def chosen_item(screenshot):
    """The words on a menu's one golden plate, or "" if there is none."""
    golden = cv2.inRange(screenshot, (40, 150, 200), (165, 235, 255))
    golden = cv2.morphologyEx(golden, cv2.MORPH_OPEN, np.ones((5, 60), np.uint8))
    if not golden.any():
        return ""
    x, y, width, height = cv2.boundingRect(golden)
    return _read(_enlarged_grey(screenshot[y : y + height, x : x + width]), ONE_LINE)


def _enlarged_grey(image):
    return cv2.resize(
        cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC
    )


def _read(grey, layout):
    read = subprocess.run(
        ["tesseract", "stdin", "stdout", "--psm", layout],
        input=cv2.imencode(".png", grey)[1].tobytes(),
        env=os.environ | {"OMP_THREAD_LIMIT": "1"},
        capture_output=True,
        check=True,
    )
    return plain(read.stdout.decode())
