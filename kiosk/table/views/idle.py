"""The idle show: the pub's welcome and notice, the league, and each game taught in turn."""

from dataclasses import replace
from functools import lru_cache

from kiosk.league import League, UnpaidTabs
from kiosk.rules import payments
from kiosk.rules.games import GAMES
from kiosk.rules.refusal import listed
from kiosk.table.context import Context
from kiosk.table.options import Options
from kiosk.table.view import Idle, Row, Slide
from kiosk.table.views import league as league_texts
from kiosk.table.views import lessons

SLIDE_SECONDS = 10.0
DIM_SECONDS = 300.0
UNPAID_SHOWN = 3  # sittings, the latest. The table menu has the rest
PHONE = Slide(
    "Play from your phone",
    ("Scan to follow the game, take a seat and make side bets. No app is needed.",),
)


def idle_view(context: Context, untouched: float) -> Idle:
    """`untouched` is how many seconds it has run with nobody at the table. A paused deal comes first."""
    if context.waiting:
        return Idle(_who_is_in(context), dimmed=untouched >= DIM_SECONDS, code=context.code)
    league = context.history.league()
    # Only its first page is shown, and the whole of a long table would be slow to compare at every frame.
    league = league._replace(
        season_standings=league.season_standings[: league_texts.ROWS],
        all_standings=league.all_standings[: league_texts.ROWS],
        game_standings=(),
    )
    slides = _slides(tuple(GAMES), context.options, league, context.code is not None)
    slides = [
        *_paused(context),
        *slides[:1],
        *_unpaid(tuple(context.history.unpaid()[:UNPAID_SHOWN])),
        *slides[1:],
    ]
    at = int(untouched // SLIDE_SECONDS) % len(slides)
    return Idle(slides[at], (at + 1, len(slides)), untouched >= DIM_SECONDS, context.code)


def _who_is_in(context: Context) -> Slide:
    names, game = context.waiting, context.again.game
    if context.ledger.in_play:
        paused = "KEEP carries on with the game that is paused. STAND starts a new one."
        return Slide("Waiting to play", (f"{listed(names)}.", paused), game=game)
    if len(names) == 1:
        return Slide(f"{names[0]} is in", ("Who else is playing? Or play the house, for points.",))
    text = f"{listed(names)}.", f"KEEP starts {GAMES[game].title}. STAND has the other games."
    return Slide(f"{len(names)} players are in", text, game=game)


def _paused(context: Context) -> list[Slide]:
    if not context.ledger.in_play:
        return []
    state = context.ledger.state
    scores = [(name, score) for name, score in state.scoreboard.items() if score is not None]
    rows = tuple(Row(name, f"{score:,}", colour=context.ledger.colours[name]) for name, score in scores)
    return [
        Slide(
            f"{state.title} is paused",
            (f"{state.player} is to play.",),
            rows=rows[: league_texts.ROWS],
            game=state.game,
        )
    ]


@lru_cache(maxsize=2)
def _unpaid(sittings: tuple[UnpaidTabs, ...]) -> list[Slide]:
    debts = [(each.evening, debt) for each in sittings for debt in payments(dict(each.tabs))]
    rows = [
        Row(f"{it.payer} pays {it.payee}", f"{it.chips:,}", cells=(league_texts.dated(day),))
        for day, it in debts
    ]
    return [Slide("Unpaid tabs", rows=tuple(rows[: league_texts.ROWS]))] if rows else []


@lru_cache(maxsize=2)
def _slides(games: tuple[str, ...], options: Options, league: League, phones: bool) -> list[Slide]:
    welcome, pub = lessons.WELCOME, options.pub_name
    records = league_texts.house_records(league)
    # A night's table shows everybody, and the longer tables their best ten. All time gives way to a season.
    tables = league_texts.standings(league)[:2]
    if len(tables) == 2 and tables[0].rows == tables[1].rows and not league.season:
        del tables[1]
    return [
        replace(welcome, title=pub, text=(f"{welcome.title}.", *welcome.text)) if pub else welcome,
        *([PHONE] if phones else []),
        *([Slide(pub or "Notice", (options.notice,))] if options.notice else []),
        *(Slide(table.title, rows=rows) for table in tables for rows in table.pages()),
        *(Slide(table.title, rows=table.pages()[0]) for table in league_texts.champions(league)),
        *(slide for game in games for slide in lessons.slides(game, options.rules)),
        lessons.AT_THE_TABLE,
        *(Slide(top.title, rows=top.rows) for top in league_texts.top_tens(league) if len(top.rows) > 1),
        *([Slide("House records", rows=records)] if records else []),
    ]
