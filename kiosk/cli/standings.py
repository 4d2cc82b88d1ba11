"""`dice-kiosk standings`: the league, its records and its nights."""

from collections.abc import Sequence
from pathlib import Path

import click

from kiosk.cli.common import BadInput, complain, data_folder, data_option, json_option, print_json
from kiosk.league import RECORD_TITLES
from kiosk.rules import Refused
from kiosk.rules.games import find_game
from kiosk.rules.names import find_name
from kiosk.store import LogReader, StoreError, read_log
from kiosk.store.files import has_log

Line = dict[str, str | int]

_NUMBER = click.IntRange(0, 10**9)
_LATEST = 0
_WORTH_SAYING = 5_000  # moves that have yet to be summarised


@click.command()
@data_option
@click.option("--tonight", is_flag=True, help="Only the night that is going on, or else the last.")
@click.option("--night", type=_NUMBER, metavar="N", help="Only this night, as --nights numbers them.")
@click.option(
    "--season",
    type=_NUMBER,
    is_flag=False,
    flag_value=_LATEST,
    metavar="[N]",
    help="Only the latest season, or season N.",
)
@click.option("--game", metavar="GAME", help="Only the deals of this game.")
@click.option("--player", metavar="NAME", help="Only this player's lines.")
@click.option("--records", is_flag=True, help="Print the top tens instead.")
@click.option("--nights", is_flag=True, help="Print the games played on each night instead.")
@click.option("--champions", is_flag=True, help="Print the winners of knockouts instead.")
@json_option
def standings(
    data: Path | None,
    tonight: bool,
    night: int | None,
    season: int | None,
    game: str | None,
    player: str | None,
    records: bool,
    nights: bool,
    champions: bool,
    as_json: bool,
) -> None:
    """Print each player's deals, wins and chips over all sittings, best first."""
    if sum((tonight, night is not None, season is not None, records, nights, champions)) > 1:
        raise BadInput("choose one of --tonight, --night, --season, --records, --nights and --champions")
    if nights and player is not None:
        raise BadInput("--player does not go with --nights")
    if (records or nights) and game is not None:
        raise BadInput("--game does not go with --records or --nights")
    folder = data_folder(data)
    if not has_log(folder):
        raise BadInput(f"there is no log in {folder}")
    try:
        with read_log(folder, quick=True) as log:
            if log.notices:
                complain(" ".join(log.notices))
            if log.moves_behind >= _WORTH_SAYING:
                complain(f"counting {log.moves_behind:,} earlier moves first")
            log.catch_up()
            chosen = None if game is None else find_game(game)
            if records or nights:
                lines = _records(log) if records else _nights(log)
            elif champions:
                lines = _champions(log, chosen)
            else:
                lines = _standings(log, tonight, night, season, chosen)
            if player is not None:
                lines = _of_player(log, player, lines)
    except (Refused, StoreError) as error:
        raise BadInput(str(error)) from error
    if as_json:
        for line in lines:
            print_json(line)
    elif lines:
        _print_columns(lines)
    else:
        complain("there is nothing to list yet")


def _standings(
    log: LogReader, tonight: bool, night: int | None, season: int | None, game: str | None
) -> list[Line]:
    if night is not None and night not in (each.number for each in log.league.nights()):
        raise Refused(f"there is no night {night}: --nights lists them")
    if season is not None:
        numbers = [each.number for each in log.league.seasons()]
        if not numbers:
            raise Refused("no season has been started: the operator's menu starts one")
        if season not in (_LATEST, *numbers):
            raise Refused(f"there is no season {season}: the latest is {numbers[0]}")
        season = season or numbers[0]
    found = log.league.standings(
        night=log.league.latest_night if tonight else night, season=season, game=game
    )
    return [standing._asdict() for standing in found]


def _records(log: LogReader) -> list[Line]:
    return [
        {"record": kind, "place": place, "player": it.player, "value": it.value, "date": str(it.night)}
        for kind in RECORD_TITLES
        for place, it in enumerate(log.league.top_ten(kind), 1)
    ]


def _nights(log: LogReader) -> list[Line]:
    return [
        {"night": night.number, "date": str(night.evening), "games": night.games, "players": night.players}
        for night in reversed(log.league.nights())
    ]


def _champions(log: LogReader, game: str | None) -> list[Line]:
    return [
        {"date": str(it.evening), "player": it.player, "game": it.game, "entrants": it.entrants}
        for it in log.league.champions()
        if game in (None, it.game)
    ]


def _of_player(log: LogReader, name: str, lines: list[Line]) -> list[Line]:
    player = find_name(name, (standing.player for standing in log.league.players()))
    if player is None:
        raise Refused(f"nobody called {name} has played")
    return [line for line in lines if line["player"] == player]


def _print_columns(lines: Sequence[Line]) -> None:
    """A heading, then text to the left of its column and numbers to the right."""
    widths = {key: max(len(key), *(len(str(line[key])) for line in lines)) for key in lines[0]}
    sides = {key: "<" if isinstance(value, str) else ">" for key, value in lines[0].items()}
    heading: Line = {key: key for key in widths}
    for line in (heading, *lines):
        text = "  ".join(f"{line[key]:{sides[key]}{width}}" for key, width in widths.items())
        click.echo(text.rstrip().encode())  # UTF-8 whatever the terminal's, as a name may be in any script
