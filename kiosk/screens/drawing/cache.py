"""One store for everything that is drawn once and shown often, bounded in bytes."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from typing import ParamSpec

from pygame import Surface

P = ParamSpec("P")

LIMIT_BYTES = 18 * 2**20  # a 1080p play screen and a menu
_SCREENFULS = 6  # the most that is worth keeping for a small screen
_OVERHEAD_BYTES = 1024  # so that many tiny surfaces count too


class SurfaceCache:
    """Forgets the least recently used surfaces once they outgrow `limit` bytes."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.bytes = 0
        self._surfaces: OrderedDict[Hashable, Surface] = OrderedDict()

    def get(self, key: Hashable, make: Callable[[], Surface]) -> Surface:
        surface = self._surfaces.get(key)
        if surface is not None:
            self._surfaces.move_to_end(key)
            return surface
        surface = self._surfaces[key] = make()
        self.bytes += _weight(surface)
        while self.bytes > self.limit:
            self.bytes -= _weight(self._surfaces.popitem(last=False)[1])
        return surface

    def size_for(self, screen: Surface) -> None:
        """Sets the limit to a few times the memory of this screen."""
        self.limit = min(LIMIT_BYTES, _SCREENFULS * _weight(screen))

    def clear(self) -> None:
        self._surfaces.clear()
        self.bytes = 0


def _weight(surface: Surface) -> int:
    return surface.get_pitch() * surface.get_height() + _OVERHEAD_BYTES


SURFACES = SurfaceCache(LIMIT_BYTES)


def cached(make: Callable[P, Surface]) -> Callable[P, Surface]:
    """Remembers what `make` draws. The surface is shared: callers must not draw on it."""

    @wraps(make)
    def remembered(*args: P.args, **kwargs: P.kwargs) -> Surface:
        return SURFACES.get((make, args, *kwargs.items()), lambda: make(*args, **kwargs))

    return remembered
