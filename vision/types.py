"""Names that the whole package shares."""

from typing import Any

from numpy.typing import NDArray

# OpenCV's stubs do not carry element types, so these two say in a name what a checker cannot.
Image = NDArray[Any]  # height x width x 3, BGR, uint8
Array = NDArray[Any]


class VisionError(ValueError):
    """A picture, video or profile cannot be used. The message names the cause in one line."""
