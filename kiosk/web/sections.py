"""The table as the pages draw it: JSON in sections, each of which is sent when it changes."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from functools import lru_cache

from kiosk.league import League
from kiosk.rules import End, HouseRules, Sitting, State, payments
from kiosk.rules.games import GAMES
from kiosk.rules.games.airships.stakes import bet_offers
from kiosk.rules.house import Game
from kiosk.rules.report import answer
from kiosk.table.games import TEXTS
from kiosk.table.games.texts import percent
from kiosk.table.ledger import RecentThrow
from kiosk.table.seats import COLOURS
from kiosk.table.table import Table
from kiosk.table.view import Bracket, DieView, Play, Row, Seat
from kiosk.table.views import lessons
from kiosk.table.views.league import dated, game_name
from kiosk.web import entrants
from kiosk.web.mailboxes import Mailbox
from kiosk.web.messages import Json, WebSnapshot
from kiosk.web.offers import BetOffer
from kiosk.web.phones import Phones

MOST_STANDINGS, MOST_CHAMPIONS = 20, 10
NO_SITTING: Json = {
    "ok": True, "error": None, "player": None, "scores": {}, "tabs": {}, "pot": 0, "out": [], "winner": None,
    "move": None, "game": None, "deal": 0, "held": 0, "events": [],
}  # fmt: skip


def snapshot(phones: Phones, pub: Json, pictures: Mapping[str, str], invite: str | None) -> WebSnapshot:
    """`pub` is from `pub_section`. `pictures` names a file by a frame's key, and `invite` the code's."""
    table, seating, boxes = phones.table, phones.seating, phones.mailboxes
    sitting, play = table.sitting, table.outside.view.play
    state = sitting.state if sitting else None
    return WebSnapshot(
        code=seating.code,
        seated=sorted(seating.known),
        state=answer(sitting) if sitting else NO_SITTING,
        public={
            "game": _game(play, state, phones.news) if play and state else None,
            "tabs": _tabs(table),
            "pub": pub,
            "knockout": _knockout(table),
        },
        private={
            "seats": {"phones": list(seating.seats.values()), "house": state and state.house_seat},
            "betting": _betting(phones, state) if state else None,
            "throws": [_throw(throw, pictures) for throw in reversed(table.outside.throws)] if state else [],
            "rules": _rules(state.game if state else None, state.rules if state else table.options.rules),
            "invite": invite,
        },
        phones={phone: _you(phones, phone, boxes.of(phone)) for phone in {*seating.known, *boxes.kept}},
        newcomer=_you(phones, "", boxes.blank),
    )


def pub_section(name: str, notice: str, league: League) -> Json:
    season = f"Season {league.season.number}" if league.season else ""
    night = "Tonight" if league.is_tonight or not league.night else f"{league.night.day} {league.night:%B}"
    by_game = league.game_standings if len(league.game_standings) > 1 else ()
    tables = (
        (night, league.night_standings),
        (season, league.season_standings),
        ("All time", league.all_standings),
        *((f"{season or 'All time'}: {game_name(game)}", lines) for game, lines in by_game),
    )
    return {
        "name": name,
        "notice": notice,
        "standings": [
            {"title": title, "lines": [line._asdict() for line in lines[:MOST_STANDINGS]]}
            for title, lines in tables
            if title and lines
        ],
        "champions": [
            {"player": it.player, "game": game_name(it.game), "date": dated(it.evening)}
            for it in league.champions[:MOST_CHAMPIONS]
        ],
    }


def _game(play: Play, state: State, news: Iterable[str]) -> Json:
    texts = TEXTS[state.game]
    return {
        "title": state.title,
        "deal": state.deal,
        "player": play.player,
        "winner": play.winner,
        "pot": play.pot,
        "headline": play.public_headline or play.headline,
        "detail": play.detail,
        "dice": _dice(play.dice),
        "dice_owner": play.dice_owner,
        "kept": _dice(play.kept),
        "outcome": play.outcome and f"{play.outcome.label} {play.outcome.value}".strip(),
        "result": play.result and play.result.title,
        "facts": _rows(() if state.over or play.result else texts.facts(state)),
        "odds": _rows(() if play.result else play.hints),
        "goal": texts.goal(state),
        "seats": [_seat(seat) for seat in play.seats],
        "bets": play.bets,
        "heat": play.heat,
        "news": list(news),
    }


def _knockout(table: Table) -> Json | None:
    bracket = table.organiser.bracket
    if bracket is None:
        return None
    return _bracket(bracket) | {
        "has_table": table.organiser.has_the_table,
        "open": table.organiser.takes_entries,
    }


@lru_cache(maxsize=1)
def _bracket(bracket: Bracket) -> Json:
    return {key: value for key, value in asdict(bracket).items() if key != "code"}


def _tabs(table: Table) -> Json | None:
    """Those of the sitting in play, or else of the last. A deal's chips count as if it were void."""
    state = table.sitting.state if table.sitting else table.outside.finished
    if state is None or not (state.rules.stakes or any(state.tabs.values())):
        return None
    settled = state if state.over else Sitting(state).play(End()).state
    return {
        "final": table.sitting is None,
        "tabs": [
            {"name": name, "tab": tab, "settled": settled.tabs[name]} for name, tab in state.tabs.items()
        ],
        "payments": [list(payment) for payment in payments(settled.tabs)],
    }


def _betting(phones: Phones, state: State) -> Json | None:
    if not (state.takes_bets and state.rules.betting):
        return None
    hints = phones.table.options.hints
    return {
        "trips": [{"id": trip, "player": name} for trip, name in phones.offers.trips(state).items()],
        "suggested": [
            {**fair._asdict(), "chance": percent(fair.chance) if hints else None}
            for fair in bet_offers(state.rules)
        ],
        "max_stake": state.rules.max_stake,
        "offers": [_offer(offer, phones.seating.seats.values()) for offer in phones.offers.open.values()],
    }


def _offer(offer: BetOffer, names: Iterable[str]) -> Json:
    shown = ("id", "maker", "side", "player", "amount", "stake", "lay", "to")
    return {key: getattr(offer, key) for key in shown} | {"for": list(filter(offer.is_for, names))}


def _throw(throw: RecentThrow, pictures: Mapping[str, str]) -> Json:
    picture = pictures.get(throw.picture.key) if throw.picture else None
    return {"text": throw.text, "dice": _dice(die.token.drawn() for die in throw.dice), "picture": picture}


@lru_cache(maxsize=2)
def _rules(game: Game | None, rules: HouseRules) -> list[Json]:
    taught = [slide for each in ([game] if game else GAMES) for slide in lessons.slides(each, rules)]
    return [
        {"title": slide.title, "text": slide.text, "dice": _dice(slide.dice), "rows": _rows(slide.rows)}
        for slide in (*taught, lessons.AT_THE_TABLE)
    ]


def _you(phones: Phones, phone: str, mailbox: Mailbox) -> Json:
    waiting = phones.queue.of(phone)
    entrant = entrants.own_section(phones.table, phones.seating, phone)
    seat = phones.seating.seats.get(phone)
    return {
        "seat": seat,
        "name": entrant["name"] if entrant and entrant["at_table"] else seat,  # in the game on show
        "entrant": entrant,
        "asking": waiting and waiting.name,
        "entering": bool(waiting and waiting.entering),
        **mailbox._asdict(),
    }


def _seat(seat: Seat) -> Json:
    colour = "#{:02x}{:02x}{:02x}".format(*COLOURS[seat.colour % len(COLOURS)][1])
    return {key: getattr(seat, key) for key in ("name", "score", "tab", "status", "leading")} | {
        "colour": colour
    }


def _dice(dice: Iterable[DieView]) -> list[Json]:
    return [{"face": die.face, "black": die.black, "scoring": die.scoring, "note": die.note} for die in dice]


def _rows(rows: Iterable[Row]) -> list[list[str]]:
    return [[row.label, *row.cells, row.value] for row in rows]
