"""The league's tables as the pages list them, and the boards that the television shows in turn."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import lru_cache

from kiosk.league import League
from kiosk.rules.refusal import counted
from kiosk.table.shared.view import SharedView
from kiosk.table.view import Bracket, Row
from kiosk.table.views import league as league_texts
from kiosk.web.messages import Json

MOST_ROWS = 20  # of one table of standings
ROWS_A_SLIDE = 10
SCORES: Json = {"kind": "scores"}


def pub_section(name: str, notice: str, league: League) -> Json:
    return {"name": name, "notice": notice, "listings": _listings(league)}


def slides(view: SharedView, pub: Json, bracket: Bracket | None, knockout_has_table: bool) -> list[Json]:
    """Only the scores while a deal is being played, and otherwise all that there is to see."""
    board = view.board
    if board and board.player and not view.halt:
        return [SCORES]
    heats = _bracket_slides(bracket) if bracket else []
    if knockout_has_table:
        return [SCORES, *heats] if board and board.player else heats
    debts = [[f"{payer} pays {payee}", f"{chips:,}"] for payer, payee, chips in view.debts]
    return [
        *([SCORES] if board else []),
        *(
            [{"kind": "names", "title": "In for the next game", "names": view.waiting}]
            if view.waiting
            else []
        ),
        *_paged(
            {"title": "Who pays whom" if board else "Settling up", "heads": [], "rows": debts, "more": ""}
        ),
        *heats,
        *(slide for listing in pub["listings"] for slide in _paged(listing)),
    ]


def _paged(listing: Json) -> list[Json]:
    rows = listing["rows"]
    starts = range(0, len(rows), ROWS_A_SLIDE)
    return [
        listing
        | {
            "kind": "listing",
            "rows": rows[at : at + ROWS_A_SLIDE],
            "more": " ".join([*_page_of(number, len(starts)), listing["more"]]).strip(),
        }
        for number, at in enumerate(starts, 1)
    ]


def _page_of(number: int, pages: int) -> list[str]:
    return [f"Page {number} of {pages}."] if pages > 1 else []


@lru_cache(maxsize=1)
def _bracket_slides(bracket: Bracket) -> list[Json]:
    if not bracket.pages:
        return [{"kind": "names", "title": bracket.title, "names": bracket.entered}]
    return [
        {
            "kind": "bracket",
            "title": bracket.title,
            "rounds": [asdict(each) for each in page],
            "more": "".join(_page_of(number, len(bracket.pages))),
        }
        for number, page in enumerate(bracket.pages, 1)
    ]


@lru_cache(maxsize=1)
def _listings(league: League) -> list[Json]:
    """The table's own listings, each cut to its first rows."""
    tables = [*league_texts.standings(league), *league_texts.game_standings(league)]
    listings = [_listing(title, rows, "player") for title, rows in tables if title]
    return listings + [_listing(title, rows, "champion") for title, rows in league_texts.champions(league)]


def _listing(title: str, rows: Sequence[Row], counted_as: str) -> Json:
    heads = [[row.label, *row.cells, row.value] for row in rows[:1] if row.heading]
    lines = rows[len(heads) :]
    left_out = len(lines) - MOST_ROWS
    return {
        "title": title,
        "heads": heads[0] if heads else [],
        "rows": [[row.label, *row.cells, row.value] for row in lines[:MOST_ROWS]],
        "more": f"{counted(left_out, f'more {counted_as}')} not shown." if left_out > 0 else "",
    }
