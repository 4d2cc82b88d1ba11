"""Questions about the league. Each reads the kept figures, and never the moves."""

import sqlite3
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from kiosk.league import RECORD_TITLES, Figures, League, Night, Record, Season, Standing
from kiosk.store.league import counting
from kiosk.store.league.nights import evening_of
from kiosk.store.league.seats import key_of

TOP = 10
_END = 2**63 - 1

# A player is shown as their name was first typed, or as the operator has spelt it since.
_SPELLING = "(SELECT player FROM seats AS first WHERE first.key = seats.key ORDER BY id LIMIT 1)"
_NIGHT_DATE = """(
    SELECT at FROM spans WHERE night = (
        SELECT night FROM spans WHERE first_move <= records.move ORDER BY first_move DESC LIMIT 1
    ) ORDER BY first_move DESC LIMIT 1)"""
_RECORDS = f"""
    SELECT kind, {_SPELLING}, value, {_NIGHT_DATE}, move FROM records JOIN seats ON seats.id = seat
    WHERE kind = :kind AND {{whose}} ORDER BY value DESC, move LIMIT :most"""


class Stretch(NamedTuple):
    """The moves from row `first` to row `last`: a night, a season, or by default the whole log."""

    first: int = 0
    last: int = _END


def of_night(db: sqlite3.Connection, number: int) -> Stretch:
    return _stretch(db, "night", number)


def of_season(db: sqlite3.Connection, number: int) -> Stretch:
    return _stretch(db, "season", number)


def _stretch(db: sqlite3.Connection, column: str, number: int) -> Stretch:
    query = f"SELECT min(first_move), max(first_move) FROM spans WHERE {column} = ?"
    first, last = db.execute(query, (number,)).fetchone()
    if first is None:
        return Stretch(_END, 0)
    (after,) = db.execute("SELECT min(first_move) FROM spans WHERE first_move > ?", (last,)).fetchone()
    return Stretch(first, after - 1 if after else _END)


def standings(db: sqlite3.Connection, stretch: Stretch) -> tuple[Standing, ...]:
    """Best first: by wins, then chips, then fewest deals. Open stakes go with their sitting's last move."""
    everybody = "UNION ALL SELECT id, 0, 0, 0 FROM seats" if stretch == Stretch() else ""
    query = f"""
        SELECT {_SPELLING}, sum(deals) AS deals, sum(wins) AS wins, sum(chips) AS chips FROM (
            SELECT seat, deals, wins, chips FROM figures WHERE span BETWEEN :first AND :last
            UNION ALL SELECT id, 0, 0, -staked FROM seats WHERE staked != 0
            AND (SELECT ifnull(max(id), 0) FROM moves WHERE sitting = seats.sitting) BETWEEN :first AND :last
            {everybody}
        ) JOIN seats ON seats.id = seat WHERE key IS NOT NULL
        GROUP BY key ORDER BY wins DESC, chips DESC, deals, key"""
    return tuple(map(Standing._make, db.execute(query, stretch._asdict())))


def nights(db: sqlite3.Connection) -> list[Night]:
    """The nights on which a deal was finished or chips changed hands, the latest first."""
    players = dict(
        db.execute(
            "SELECT night, count(DISTINCT key) FROM spans JOIN figures ON span = first_move"
            " JOIN seats ON seats.id = seat GROUP BY night"
        )
    )
    # Beside max(), SQLite takes `at` from the same row.
    query = "SELECT night, at, sum(games), max(first_move) FROM spans GROUP BY night ORDER BY night DESC"
    return [
        Night(number, evening_of(at), games, players[number])
        for number, at, games, _ in db.execute(query)
        if number in players
    ]


def seasons(db: sqlite3.Connection) -> list[Season]:
    """The latest first."""
    return [
        Season(number, evening_of(began), None if ended is None else evening_of(ended))
        for number, began, ended in db.execute("SELECT id, began, ended FROM seasons ORDER BY id DESC")
    ]


def top_ten(db: sqlite3.Connection, kind: str) -> tuple[Record, ...]:
    """A record that is only equalled stays with whoever set it first."""
    return _records(db, "key IS NOT NULL", {"kind": kind, "most": TOP})


def entered_after(db: sqlite3.Connection, row: int) -> list[tuple[int, Record]]:
    """What the moves after this row have put in the top tens, each with its place from 1."""
    kinds = [kind for (kind,) in db.execute("SELECT DISTINCT +kind FROM records WHERE move > ?", (row,))]
    return [(place, it) for kind in kinds for place, it in enumerate(top_ten(db, kind), 1) if it.move > row]


def _records(db: sqlite3.Connection, whose: str, values: dict[str, object]) -> tuple[Record, ...]:
    rows = db.execute(_RECORDS.format(whose=whose), values)
    return tuple(Record(kind, player, value, evening_of(at), move) for kind, player, value, at, move in rows)


def figures_of(db: sqlite3.Connection, name: str) -> Figures | None:
    """None if nobody of that name, in any letter case, has played."""
    key = key_of(name)
    query = f"SELECT {_SPELLING}, sum(staked) FROM seats WHERE key = ?"
    player, staked = db.execute(query, (key,)).fetchone()
    if player is None:
        return None
    query = """
        SELECT total(deals), total(wins), ifnull(sum(chips), 0), count(DISTINCT night), at, max(first_move)
        FROM seats JOIN figures ON seat = seats.id JOIN spans ON first_move = span WHERE key = ?"""
    deals, wins, chips, played, at, _ = db.execute(query, (key,)).fetchone()
    bests = (_records(db, "key = :key", {"kind": kind, "key": key, "most": 1}) for kind in RECORD_TITLES)
    return Figures(
        Standing(player, int(deals), int(wins), chips - staked),
        played,
        None if at is None else evening_of(at),
        tuple(record for best in bests for record in best),
    )


def latest_night(db: sqlite3.Connection) -> tuple[int, date, Sequence[Standing]] | None:
    """The number, date and standings of the last night that has any."""
    query = "SELECT night, at, max(first_move) FROM spans GROUP BY night ORDER BY night DESC"
    for number, at, _ in db.execute(query).fetchall():
        if found := standings(db, of_night(db, number)):
            return number, evening_of(at), found
    return None


def league(db: sqlite3.Connection) -> League:
    """All that the table shows. `is_tonight` is true unless the log itself shows that the night is over."""
    done = counting.so_far(db)
    number, night, night_standings = latest_night(db) or (0, None, ())
    (last_number,) = db.execute("SELECT max(night) FROM spans").fetchone()
    season = next(iter(seasons(db)), None)
    everybody = standings(db, Stretch())
    since_reset = standings(db, Stretch(done.reset_at_move + 1)) if done.reset_at_move else everybody
    return League(
        night,
        number == last_number and not done.night_is_over,
        tuple(night_standings),
        season,
        standings(db, of_season(db, season.number)) if season else (),
        everybody,
        tuple(filter(None, (top_ten(db, kind) for kind in RECORD_TITLES))),
        next((best for best in since_reset if best.wins), None),
    )
