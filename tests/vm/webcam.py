"""Runs in the virtual machine, and plays JPEGs into its V4L2 camera: webcam.py FOLDER WIDTH HEIGHT FPS.

It loops over FOLDER/still. When FOLDER/next appears, it plays that once, goes on with its last
frames as the new still picture, and renames it to FOLDER/still.
"""

import fcntl
import os
import shutil
import struct
import sys
import time
from pathlib import Path

DEVICE = "/dev/v4l/by-id/usb-Test_Webcam-video-index0"
VIDIOC_S_FMT, VIDEO_OUTPUT, PROGRESSIVE = 0xC0D05605, 2, 1
STILL_FRAMES = 5  # they differ by the sensor's noise, or the kiosk would call the camera frozen


def pictures(folder):
    return [path.read_bytes() for path in sorted(folder.glob("*.jpg"))]


def frames(folder):
    still = pictures(folder / "still")[-STILL_FRAMES:]
    while True:
        yield from still
        if (folder / "next").exists():
            film = pictures(folder / "next")
            yield from film
            still = film[-STILL_FRAMES:]
            shutil.rmtree(folder / "still")
            (folder / "next").rename(folder / "still")


def play(folder, width, height, fps):
    device = os.open(DEVICE, os.O_RDWR)
    picture_format = struct.pack("I4xII4sIII", VIDEO_OUTPUT, width, height, b"MJPG", PROGRESSIVE, 0, 0)
    fcntl.ioctl(device, VIDIOC_S_FMT, picture_format.ljust(208, b"\0"))
    for jpeg in frames(folder):
        time.sleep(-time.monotonic() % (1 / fps))
        os.write(device, jpeg)


if __name__ == "__main__":
    play(Path(sys.argv[1]), *map(int, sys.argv[2:]))
