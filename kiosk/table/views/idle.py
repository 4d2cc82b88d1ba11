"""The idle show: each game taught in turn, and the house records."""

from functools import lru_cache

from kiosk.rules.house import GAMES, HouseRules
from kiosk.table.view import Idle, Row, Slide
from kiosk.table.views import lessons

SLIDE_SECONDS = 10.0
DIM_SECONDS = 300.0


def idle_view(rules: HouseRules, records: tuple[Row, ...], untouched: float) -> Idle:
    """`untouched` is how long the show has run with nobody at the table."""
    slides = _slides(tuple(GAMES), rules, records)
    at = int(untouched // SLIDE_SECONDS) % len(slides)
    return Idle(slides[at], (at + 1, len(slides)), untouched >= DIM_SECONDS)


@lru_cache(maxsize=2)
def _slides(games: tuple[str, ...], rules: HouseRules, records: tuple[Row, ...]) -> tuple[Slide, ...]:
    taught = (slide for game in games for slide in lessons.slides(game, rules))
    kept = [Slide("House records", rows=records)] if records else []
    return (lessons.WELCOME, *taught, lessons.AT_THE_TABLE, *kept)
