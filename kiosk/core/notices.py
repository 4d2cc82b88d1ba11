"""The kiosk's own banners: faults that last until they are cured, and news that passes."""

import logging
from collections.abc import Callable
from math import inf

from kiosk.table.view import Banner, Tone

log = logging.getLogger(__name__)

NEWS_SECONDS = 15.0
QUIET_SECONDS = 600.0  # a fault that comes and goes is logged no more often than this


class Notices:
    """A set of named banners, each showing one text at a time. `record` is given each new fault."""

    def __init__(self, record: Callable[[str], None]) -> None:
        self._record = record
        self._shown: dict[str, tuple[Banner, float]] = {}
        self._recorded: dict[str, float] = {}
        self._now = 0.0

    def tick(self, now: float) -> None:
        self._now = now
        self._shown = {name: shown for name, shown in self._shown.items() if now < shown[1]}

    def set(self, name: str, text: str | None, tone: Tone = Tone.BAD, seconds: float = inf) -> None:
        """Shows this text, or takes it down for None."""
        if not text:
            self._shown.pop(name, None)
        elif name not in self._shown or self._shown[name][0].text != text or seconds < inf:
            self._shown[name] = Banner(text, tone), self._now + seconds
            if tone is not Tone.PLAIN:
                self.record(name, text)

    def tell(self, name: str, text: str, tone: Tone = Tone.WARNING) -> None:
        self.set(name, text, tone, NEWS_SECONDS)

    def record(self, name: str, text: str) -> None:
        if self._now - self._recorded.get(name, -inf) >= QUIET_SECONDS:
            self._recorded[name] = self._now
            log.warning("%s", text)
            self._record(text)

    @property
    def banners(self) -> tuple[Banner, ...]:
        """The gravest first."""
        banners = (banner for banner, _ in self._shown.values())
        return tuple(sorted(banners, key=lambda banner: -list(Tone).index(banner.tone)))
