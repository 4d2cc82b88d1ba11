"""The faults and notices that show over any screen."""

from collections.abc import Iterable

from kiosk.table.context import Context
from kiosk.table.view import Banner, Tone

COVERED_SECONDS = 8.0


def banners(context: Context, stuck: Iterable[Banner], problem: str, covered: float) -> tuple[Banner, ...]:
    """`stuck` is about the buttons and `problem` about the last reading. `covered` is in seconds."""
    faults = [*context.faults.values(), context.ledger.failure]
    found = [*(Banner(text, Tone.BAD) for text in faults if text), *stuck]
    if problem and not context.faults:
        found.append(Banner(f"The tray cannot be read: {problem}"))
    if covered >= COVERED_SECONDS and context.ledger.in_play:
        found.append(Banner("Something is covering the tray"))
    return (*found, context.announcer.notice) if context.announcer.notice else tuple(found)
