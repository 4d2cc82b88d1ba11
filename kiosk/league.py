"""The league as plain data: the store gives it, and the table, the operator and the commands show it."""

from datetime import date
from typing import Any, NamedTuple

BEST_TRIP, BIGGEST_POT = "trip", "pot"
RECORD_TITLES = {BEST_TRIP: "Best trip", BIGGEST_POT: "Biggest pot"}


class Standing(NamedTuple):
    """`deals` were played to a win or a tie, or left half way. `chips` sums the tabs, before any `pay`."""

    player: str
    deals: int
    wins: int
    chips: int


class Record(NamedTuple):
    """A place in a top ten. `move` is the log's row that set it, and `night` the evening of that."""

    kind: str  # a key of `RECORD_TITLES`
    player: str
    value: int
    night: date
    move: int


class Season(NamedTuple):
    """Seasons are numbered from 1. `ended` is None while it runs."""

    number: int
    began: date
    ended: date | None


class Night(NamedTuple):
    """Nights are numbered from 1. `games` counts the deals that were won, and `players` those who played."""

    number: int
    evening: date
    games: int
    players: int


class Figures(NamedTuple):
    """One player over all sittings. `bests` has their own best of each kind of record that they have set."""

    standing: Standing
    nights: int
    last_night: date | None
    bests: tuple[Record, ...]


class UnpaidTabs(NamedTuple):
    """A sitting that ended before its players had settled up. `tabs` are by name, and sum to zero."""

    sitting: int
    evening: date
    tabs: tuple[tuple[str, int], ...]


class Memo(NamedTuple):
    """Something beside the sittings that the log keeps for good, such as a step of a competition.

    `players` are as they are called now, so `data` must point to them by place and hold no name itself.
    """

    players: tuple[str, ...]
    data: dict[str, Any]
    evening: date


class Champion(NamedTuple):
    """The winner of a knockout in this game, from so many `entrants`."""

    player: str
    game: str
    entrants: int
    evening: date


class League(NamedTuple):
    """Standings are best first, and so is each top ten."""

    night: date | None = None  # the last on which there was play
    is_tonight: bool = False  # whether that night is still going on
    night_standings: tuple[Standing, ...] = ()
    season: Season | None = None  # the one that runs, or else the last
    season_standings: tuple[Standing, ...] = ()
    all_standings: tuple[Standing, ...] = ()
    top_tens: tuple[tuple[Record, ...], ...] = ()  # one for each kind that has a record
    most_wins: Standing | None = None  # since the records were last reset
    game_standings: tuple[
        tuple[str, tuple[Standing, ...]], ...
    ] = ()  # by game: of `season`, or else all time
    champions: tuple[Champion, ...] = ()  # the latest first
