"""What every camera has in common."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from numpy.typing import NDArray

Image = NDArray[Any]  # height x width x 3, BGR, uint8
Controls = dict[str, Any]  # JSON-able; whatever is left out is automatic

FPS = 30


class CameraError(Exception):
    """A camera or video cannot be used. The message names the cause in one line."""


class CameraAbsent(CameraError):
    """No such camera is connected."""


class CameraLibraryBroken(CameraError):
    """The library for one kind of camera is installed, but will not load."""


@dataclass(frozen=True, eq=False)
class Frame:
    image: Image
    seconds: float  # a video's own time, or `time.monotonic()` for a live camera
    index: int


class CameraDevice(Protocol):
    live: bool  # it gives frames at its own pace
    noisy: bool  # a sensor's noise makes every frame differ from the last

    def read(self) -> Frame | None:
        """Waits for the next frame. None is the end of a recording."""

    def lock(self, mains_hz: int) -> Controls:
        """Lets exposure, white balance and focus settle, then holds them and returns their values.

        A camera that already holds values measures only the light, and leaves its focus alone: the tray may
        be empty, with nothing to focus on. To focus again, `apply` no values first. Raises CameraError.
        """

    def apply(self, controls: Controls) -> None:
        """Holds values from `lock` again. What is missing, or not for this camera, is automatic."""

    def close(self) -> None: ...


Opener = Callable[[], CameraDevice]
