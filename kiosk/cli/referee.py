"""`dice-kiosk referee`: referees moves typed or piped in."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from io import BufferedIOBase
from itertools import chain
from pathlib import Path
from typing import cast

import click

from kiosk.cli.common import BadInput, complain, data_option, json_option, print_json
from kiosk.rules import HouseRules, Refused, Sitting, parse_move
from kiosk.rules.games import GAME_CHOICES, find_game
from kiosk.rules.names import clean_players
from kiosk.rules.report import answer, standing
from kiosk.store import Opening, Store, StoreError
from kiosk.store.script import read_header, read_marks
from kiosk.text import TextError, decode, split_lines

# Long enough for a header with twenty long names. The rest of a longer line is dropped as it comes.
_MAX_LINE = 10_000


@click.command()
@click.argument("game", required=False)
@click.option("--players", metavar="A,B", help="2 to 20 names, clockwise. The first starts.")
@click.option("--rule", "settings", multiple=True, metavar="NAME=VALUE", help="Set a house rule.")
@data_option
@click.option("--new", is_flag=True, help="With --data, end this command's sitting and start another.")
@json_option
def referee(
    game: str | None,
    players: str | None,
    settings: tuple[str, ...],
    data: Path | None,
    new: bool,
    as_json: bool,
) -> None:
    """Referee GAME, such as ship, from moves on standard input.

    Moves are one to a line: roll 6 5 4 1 2, keep, stand, buy, pass, bet, next, join, leave, rename, skip,
    time, pay, end, undo.
    With --data each is stored before it is answered, and the same command resumes the sitting.
    An exported sitting brings its own game, players and house rules.
    """
    try:
        # Checked before any input is awaited.
        chosen = find_game(game) if game is not None else None
        seats = clean_players(players.split(",")) if players is not None else None
        rules = HouseRules.parse(settings)
        exported, lines = _header(_lines(cast(BufferedIOBase, sys.stdin.buffer)))
        if exported:
            opening = replace(exported, rules=HouseRules.parse(settings, exported.rules))
            asked = replace(opening, game=chosen or opening.game, players=seats or opening.players)
            if not opening.same_as(asked):
                raise Refused(f"these moves begin as {opening.game} for {', '.join(opening.players)}")
        elif chosen and seats:
            opening = Opening(chosen, seats, rules)
        else:
            raise Refused("name the players: --players A,B" if chosen else f"name the game: {GAME_CHOICES}")
        with Store(data) as store:
            try:
                _referee(store, _take_up(store, opening, resume=not exported, new=new), lines, as_json)
            finally:
                _tell(store)
    except (Refused, StoreError) as error:
        raise BadInput(str(error)) from error


def _take_up(store: Store, opening: Opening, resume: bool, new: bool) -> Sitting:
    sitting = store.resume(opening) if resume else None
    if new:
        store.finish()
    if new or sitting is None:
        last = next(store.sittings(), None)
        if last and not last.ended:
            complain(f"Starting a new sitting. Sitting {last.number} stays as it is.")
        sitting = opening.start()
        store.begin(sitting)
    _tell(store)
    return sitting


def _referee(store: Store, sitting: Sitting, lines: Iterator[str], as_json: bool) -> None:
    if not as_json:
        click.echo(" ".join(map(str, sitting.events)) or f"Resuming deal {sitting.state.deal}.")
        click.echo(f"  {standing(sitting.state)}")
    start = sitting
    for line in lines:
        if read_header(line):
            raise Refused("a second exported sitting begins here: give one at a time")
        error = None
        try:
            move = parse_move(line)
            if move is None:
                continue
            sitting = store.play(move, read_marks(line, move))
        except Refused as refused:
            error = str(refused)
        if as_json:
            print_json(answer(sitting, error))
        elif error:
            click.echo(f"Refused: {error}.")
        else:
            click.echo(" ".join(map(str, sitting.events)) or f"{sitting.state.player} goes on.")
            click.echo(f"  {standing(sitting.state)}")
        _tell(store)
    if sitting is not start:
        _back_up(store)


def _back_up(store: Store) -> None:
    try:
        store.repairing(store.catch_up)
        store.repairing(store.backup)  # now, while the moves are still in memory
    except StoreError as trouble:
        complain(f"No backup was made: {trouble}.")


def _tell(store: Store) -> None:
    if store.notices:
        complain(" ".join(store.notices))
        store.notices.clear()


def _header(lines: Iterator[str]) -> tuple[Opening | None, Iterator[str]]:
    """An export's opening, if one comes before the first move, and the lines that follow."""
    if sys.stdin.isatty():
        return None, lines
    for line in lines:
        if opening := read_header(line):
            return opening, lines
        if line.strip()[:1] not in ("", "#"):
            return None, chain([line], lines)
    return None, lines


def _lines(stream: BufferedIOBase) -> Iterator[str]:
    """A line that is not text comes as a mark that the rules refuse, so that play goes on."""
    for line in split_lines(stream, _MAX_LINE):
        try:
            yield decode(line)
        except TextError:
            yield "\N{REPLACEMENT CHARACTER}"
