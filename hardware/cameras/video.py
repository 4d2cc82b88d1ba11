"""A video file as a camera, on its own clock."""

import os
import stat
from collections.abc import Iterator
from pathlib import Path
from typing import Self

import cv2

from hardware.cameras.base import FPS, CameraError, Controls, Frame
from hardware.cameras.containers import HEAD_BYTES, container, is_cut_short

MAX_MEGAPIXELS = 16
LOOK_PAST_FRAMES = 100


class VideoFile:
    """Frames in order, turned upright, each with its time from the first.

    with VideoFile(Path("throw.mp4")) as video:
        for frame in video:
            ...
    """

    live = noisy = False

    def __init__(self, path: Path | str) -> None:
        self.path = Path(path)
        try:
            self._capture = self._open()
        except OSError as error:
            raise self._error(error.strerror or str(error)) from error
        self._capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        fps = self._capture.get(cv2.CAP_PROP_FPS)
        self.fps: float = fps if 0.1 <= fps <= 1000 else FPS
        self._origin = 0.0
        self._last: Frame | None = None
        try:
            pixels = self._capture.get(cv2.CAP_PROP_FRAME_WIDTH) * self._capture.get(
                cv2.CAP_PROP_FRAME_HEIGHT
            )
            if pixels > MAX_MEGAPIXELS * 1e6:
                raise self._error(
                    f"the video's frames are larger than the limit of {MAX_MEGAPIXELS} megapixels"
                )
            self._first = self._decode()
            if self._first is None:
                raise self._error("the video is damaged, or has no frames that can be decoded")
        except CameraError:
            self.close()
            raise

    def read(self) -> Frame | None:
        first, self._first = self._first, None
        return first or self._decode()

    def lock(self, mains_hz: int) -> Controls:
        return {}

    def apply(self, controls: Controls) -> None:
        """A recording has no controls."""

    def close(self) -> None:
        self._capture.release()

    def __iter__(self) -> Iterator[Frame]:
        return iter(self.read, None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _error(self, cause: str) -> CameraError:
        return CameraError(f"{self.path}: {cause}")

    def _open(self) -> cv2.VideoCapture:
        about = self.path.stat()
        if not stat.S_ISREG(about.st_mode):
            raise self._error("a folder, not a video" if self.path.is_dir() else "not a video file")
        if about.st_size == 0:
            raise self._error("the file is empty")
        with self.path.open("rb") as file:
            kind = container(file.read(HEAD_BYTES), self.path.suffix)
            if kind is None:
                raise self._error("not a video")
            if is_cut_short(file, kind, about.st_size):
                raise self._error("the video is cut short")
            name = str(self.path.absolute())  # or FFmpeg takes "12:30.mp4" for a protocol
            if not name.isprintable():  # OpenCV crashes on a name that is not valid Unicode
                os.lseek(file.fileno(), 0, os.SEEK_SET)
                name = f"/dev/fd/{file.fileno()}"
            return cv2.VideoCapture(name, cv2.CAP_FFMPEG)

    def _decode(self) -> Frame | None:
        last = self._last
        index = last.index + 1 if last else 0
        got, image = self._capture.read()
        if not got:
            # Damage looks like the end, except that frames follow it.
            if any(self._capture.grab() for _ in range(LOOK_PAST_FRAMES)):
                raise self._error(f"the video is damaged at frame {index}")
            return None
        stamp = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
        if last is None:
            self._origin = stamp
        seconds = stamp - self._origin
        if last and not seconds > last.seconds:  # raw streams have no stamps; OpenCV 4.6 loses the last few
            seconds = last.seconds + 1 / self.fps
        self._last = Frame(image, seconds, index)
        return self._last
