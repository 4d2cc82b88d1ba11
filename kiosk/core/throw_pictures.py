"""The pictures of the last few throws, kept small until somebody looks at one."""

from collections.abc import Container

from kiosk.operator.bundle import decode
from vision.types import Image


class ThrowPictures:
    def __init__(self) -> None:
        self._jpegs: dict[str, bytes] = {}
        self._count = 0
        self._open: tuple[str, Image | None] = ("", None)

    def add(self, jpeg: bytes) -> str:
        """Gives the picture's key."""
        self._count += 1
        key = f"throw {self._count}"
        self._jpegs[key] = jpeg
        return key

    def keep_only(self, keys: Container[str]) -> None:
        self._jpegs = {key: jpeg for key, jpeg in self._jpegs.items() if key in keys}

    def jpeg(self, key: str | None) -> bytes | None:
        return self._jpegs.get(key) if key else None

    def image(self, key: str) -> Image | None:
        """The same array each time, so that the screen knows that it need not draw it again."""
        if key != self._open[0]:
            self._open = key, decode(self._jpegs.get(key, b""))
        return self._open[1]
