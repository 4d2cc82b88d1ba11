"""A network camera, such as a phone: MJPEG over HTTP, or RTSP through OpenCV's FFmpeg."""

import itertools
import math
import os
import queue
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import closing

import cv2
import numpy as np

from hardware.cameras import mjpeg
from hardware.cameras.base import CameraError, Controls, Frame, Image
from hardware.cameras.mjpeg import StreamFault
from hardware.cameras.stream_health import LagMeter
from hardware.stderr import stderr_discarded
from hardware.stream_address import HTTP, StreamAddress

STALL = 3.0  # seconds with nothing from it: less than the supervisor's patience, so that the cause is named
OPENING = 10.0  # seconds for RTSP's handshake and first key frame
MOST_WAITING = 4  # frames. Older ones are dropped, so that a slow computer never falls behind
MOST_PIXELS = 1280 * 960  # larger frames are halved: phones send far more than dice need
TORN = 30  # pictures in a row that will not decode
STALLED, DROPPED = "has stalled. Reopening it.", "has dropped. Reopening it."


class StreamCamera:
    """Raises AddressError for a bad address. A CameraError names the stream by its host and port alone."""

    live = True

    def __init__(self, name: str) -> None:
        self._address = StreamAddress.parse(name)
        # RTSP's codecs leave out the sensor's noise, so a still tray gives the same picture again and again.
        self.noisy = self._address.scheme in HTTP
        self._waiting: deque[bytes | Image] = deque(maxlen=MOST_WAITING)
        self._news: queue.SimpleQueue[str | None] = queue.SimpleQueue()  # None for a frame, or else a fault
        self._count = itertools.count()
        self._closed = False
        self._decoding = cv2.IMREAD_COLOR
        threading.Thread(target=self._receive, name="stream", daemon=True).start()

    def read(self) -> Frame:
        for _ in range(TORN):
            while not self._waiting:
                if fault := self._news.get():
                    self._news.put(fault)
                    raise self._error(fault)
            if (image := self._decoded(self._waiting.popleft())) is not None:
                return Frame(image, time.monotonic(), next(self._count))
        raise self._error("sends pictures that cannot be decoded")

    def lock(self, mains_hz: int) -> Controls:
        """Only its own app can set a stream's exposure."""
        return {}

    def apply(self, controls: Controls) -> None:
        """A stream has no controls."""

    def close(self) -> None:
        self._closed = True

    def _error(self, fault: str) -> CameraError:
        return CameraError(f"The stream at {self._address.shown} {fault}{'' if fault[-1] in '.?' else '.'}")

    def _receive(self) -> None:
        meter, fault = LagMeter(), DROPPED
        try:
            for picture, stamp in self._over_http() if self.noisy else self._over_rtsp():
                if self._closed:
                    break
                meter.arrived(time.monotonic(), stamp)
                self._waiting.append(picture)
                if self._news.empty():
                    self._news.put(None)
        except StreamFault as error:
            fault = str(error)
        except TimeoutError:
            fault = STALLED
        except Exception as error:  # its own words might quote the address
            fault = f"has failed ({type(error).__name__}). Reopening it."
        self._news.put(fault)

    def _over_http(self) -> Iterator[tuple[bytes, float]]:
        with closing(mjpeg.connect(self._address, STALL)) as reply:
            yield from mjpeg.jpegs(reply)

    def _over_rtsp(self) -> Iterator[tuple[Image, float]]:
        os.environ.setdefault("OPENCV_FFMPEG_CAPTURE_OPTIONS", "rtsp_transport;tcp")  # UDP tears pictures
        limits = {cv2.CAP_PROP_OPEN_TIMEOUT_MSEC: OPENING, cv2.CAP_PROP_READ_TIMEOUT_MSEC: STALL}
        options = [number for key, seconds in limits.items() for number in (key, round(1000 * seconds))]
        with stderr_discarded():  # FFmpeg's complaints quote the address
            capture = cv2.VideoCapture(self._address.url, cv2.CAP_FFMPEG, options)
        try:
            if not capture.isOpened():
                raise StreamFault("will not open. Check its address and password, and that its app is on")
            while True:
                asked = time.monotonic()
                got, image = capture.read()
                if time.monotonic() - asked > 0.9 * STALL:
                    raise TimeoutError
                if not got:
                    return
                yield image, capture.get(cv2.CAP_PROP_POS_MSEC) / 1000 or math.nan
        finally:
            capture.release()

    def _decoded(self, picture: bytes | Image) -> Image | None:
        image = self._from_jpeg(picture) if isinstance(picture, bytes) else picture
        while image is not None and image.shape[0] * image.shape[1] > MOST_PIXELS:
            if isinstance(picture, bytes) and self._decoding == cv2.IMREAD_COLOR:
                self._decoding = cv2.IMREAD_REDUCED_COLOR_2  # much quicker than decoding all, then halving
                return self._decoded(picture)
            image = cv2.resize(image, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        return image

    def _from_jpeg(self, jpeg: bytes) -> Image | None:
        with stderr_discarded():  # libjpeg remarks on every padded picture
            return cv2.imdecode(np.frombuffer(jpeg, np.uint8), self._decoding) if jpeg else None
