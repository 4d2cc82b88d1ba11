"""The league in words and rows, for the idle show, the table menu and the operator."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from kiosk.league import RECORD_TITLES, Figures, League, Record, Season, Standing
from kiosk.rules.games import GAMES
from kiosk.table.view import Row

ROWS = 10  # on a page, below its heading


class Listing(NamedTuple):
    """A titled table. The first of its rows may be a heading."""

    title: str
    rows: tuple[Row, ...]

    def pages(self) -> list[tuple[Row, ...]]:
        """The rows in tens, each ten below the heading."""
        heading = tuple(row for row in self.rows[:1] if row.heading)
        rest = self.rows[len(heading) :]
        return [heading + rest[at : at + ROWS] for at in range(0, len(rest), ROWS)]


def dated(day: date) -> str:
    return f"{day.day} {day:%b %Y}"


def with_weekday(day: date) -> str:
    return f"{day:%a} {dated(day)}"


def season_title(season: Season) -> str:
    return f"Season {season.number}, final" if season.ended else f"Season {season.number}"


def standings(league: League) -> list[Listing]:
    """Those of the night, the season and all time that have anybody in them."""
    night = "Tonight" if league.is_tonight or not league.night else f"Night of {with_weekday(league.night)}"
    titled = (
        (night, league.night_standings),
        (season_title(league.season) if league.season else "", league.season_standings),
        ("All time", league.all_standings),
    )
    return [Listing(title, standing_rows(lines)) for title, lines in titled if lines]


def game_standings(league: League) -> list[Listing]:
    """Of the season, or else all time. None if one game has been played, which says nothing new."""
    when = season_title(league.season) if league.season else "All time"
    listings = [
        Listing(f"{when}: {GAMES[game].title}", standing_rows(lines)) for game, lines in league.game_standings
    ]
    return listings if len(listings) > 1 else []


def standing_rows(lines: Sequence[Standing]) -> tuple[Row, ...]:
    """Players who are level share a place. Chips are left out where nobody has won or lost any."""
    columns = 3 if any(line.chips for line in lines) else 2

    def row(label: str, cells: tuple[str, ...], heading: bool = False) -> Row:
        return Row(label, cells[columns - 1], cells=cells[: columns - 1], heading=heading)

    rows, place = [row("Player", ("Deals", "Wins", "Chips"), heading=True)], 0
    for at, line in enumerate(lines):
        place = place if at and line[1:] == lines[at - 1][1:] else at + 1
        rows.append(row(f"{place}. {line.player}", (f"{line.deals:,}", f"{line.wins:,}", _chips(line))))
    return tuple(rows)


def top_tens(league: League) -> list[Listing]:
    return [
        Listing(
            f"{RECORD_TITLES[records[0].kind]}s",
            tuple(
                Row(f"{place}. {record.player}", f"{record.value:,}", cells=(dated(record.night),))
                for place, record in enumerate(records, 1)
            ),
        )
        for records in league.top_tens
    ]


def champions(league: League) -> list[Listing]:
    """The one listing, or none until a knockout has been won."""
    rows = tuple(Row(it.player, dated(it.evening), cells=(game_name(it.game),)) for it in league.champions)
    return [Listing("Knockout champions", rows)] if rows else []


def game_name(game: str) -> str:
    """Short enough for a column."""
    return game.capitalize()


def house_records(league: League) -> tuple[Row, ...]:
    rows = [Row(RECORD_TITLES[best.kind], f"{best.player}, {best.value:,}") for best, *_ in league.top_tens]
    if winner := league.most_wins:
        rows.append(Row("Most wins", f"{winner.player}, {winner.wins:,}"))
    return tuple(rows)


def figure_rows(figures: Figures) -> tuple[Row, ...]:
    standing = figures.standing
    share = f" ({standing.wins / standing.deals:.0%})" if standing.deals else ""
    return (
        Row("Nights", f"{figures.nights:,}"),
        Row("Deals", f"{standing.deals:,}"),
        Row("Wins", f"{standing.wins:,}{share}"),
        *([Row("Chips", _chips(standing))] if standing.chips else []),
        *map(_best, figures.bests),
        *([Row("Last played", dated(figures.last_night))] if figures.last_night else []),
    )


def _best(record: Record) -> Row:
    return Row(RECORD_TITLES[record.kind], f"{record.value:,}, on {dated(record.night)}")


def _chips(standing: Standing) -> str:
    return f"{standing.chips:+,}".replace("-", "\N{MINUS SIGN}") if standing.chips else "0"
