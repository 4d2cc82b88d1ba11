"""The shared view as JSON for the pages, in sections, each of which is sent when it changes."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, is_dataclass
from functools import lru_cache
from typing import NamedTuple

from kiosk.rules import HouseRules, State
from kiosk.rules.games import GAMES
from kiosk.rules.games.airships.stakes import bet_offers
from kiosk.rules.house import Game
from kiosk.rules.report import answer
from kiosk.table.games import TEXTS
from kiosk.table.games.texts import percent
from kiosk.table.ledger import RecentThrow
from kiosk.table.seats import COLOURS
from kiosk.table.shared.scoreboard import Scoreboard
from kiosk.table.shared.view import SharedView
from kiosk.table.table import Table
from kiosk.table.view import Bracket, DieView, Play, Row, Seat
from kiosk.table.views import lessons
from kiosk.web import admissions, slides
from kiosk.web.messages import Json, WebSnapshot
from kiosk.web.offers import BetOffer
from kiosk.web.own_section import own_section
from kiosk.web.phones import Phones

NO_SITTING: Json = {
    "ok": True, "error": None, "player": None, "scores": {}, "tabs": {}, "pot": 0, "out": [], "winner": None,
    "move": None, "game": None, "deal": 0, "held": 0, "events": [],
}  # fmt: skip
_STATUS_WORDS = {"out": "out", "joining": "next deal"}


class FileNames(NamedTuple):
    """What the server calls the pictures. Those of throws, and their films, are by the frame's key.

    `replay` is the film of a big moment, with its title, if the television may show it.
    """

    pictures: Mapping[str, str]
    films: Mapping[str, Json]
    invite: str | None
    replay: Json | None


def snapshot(phones: Phones, view: SharedView, pub: Json, names: FileNames) -> WebSnapshot:
    """`pub` is from `slides.pub_section`."""
    table, seating, boxes = phones.table, phones.seating, phones.mailboxes
    sitting, moment = table.sitting, view.moment
    state = sitting.state if sitting else None
    knockout = _knockout(table)
    return WebSnapshot(
        code=seating.code,
        seated=sorted(seating.known),
        state=answer(sitting) if sitting else NO_SITTING,
        public={
            "game": _game(view.board, view.play, state) if view.board and view.play and state else None,
            "tabs": _tabs(view),
            "halt": view.halt or None,
            "waiting": view.waiting or None,
            "moment": moment and {"id": moment.serial, "cue": moment.cue, "text": moment.text},
            "replay": names.replay,
            "pub": pub,
            "knockout": knockout,
            "slides": slides.slides(view, pub, table.organiser.bracket, table.organiser.has_the_table),
        },
        private={
            "claimable": admissions.claimable(table, seating),
            "betting": _betting(phones, state) if state else None,
            "throws": [_throw(throw, names) for throw in reversed(table.outside.throws)] if state else [],
            "rules": _rules(state.game if state else None, state.rules if state else table.options.rules),
            "invite": names.invite,
        },
        phones={phone: own_section(phones, view, phone) for phone in {*seating.known, *boxes.kept}},
        newcomer=own_section(phones, view, ""),
    )


def _game(board: Scoreboard, play: Play, state: State) -> Json:
    texts, result = TEXTS[board.game], board.result
    pot = [] if board.pot is None else [Row("Pot won" if board.winner else "Pot", str(board.pot))]
    outcome = f": {play.outcome.label} {play.outcome.value}".rstrip() if play.outcome else ""
    passed = play.dice_owner not in (None, board.player)
    return {
        "game": board.game,
        "title": f"{board.title} · deal {board.deal}",
        "player": board.player,
        "winner": board.winner,
        "takings": board.winner and (f"takes the pot of {board.pot}" if board.pot else "takes the game"),
        "pot": _rows(pot),
        "seats": [_seat(seat, texts.goal(state)) for seat in board.seats],
        "bets": board.bets,
        "news": board.news,
        "result": result and {"title": result.title, "pot": _rows(result.pot)},
        "headline": play.public_headline or play.headline,
        "detail": play.detail,
        "tone": play.tone,
        "turn": asdict(play.turn) if is_dataclass(play.turn) and not isinstance(play.turn, type) else None,
        "dice": _dice(play.dice),
        "kept": _dice(play.kept),
        "thrower": f"{play.dice_owner}’s dice{outcome}" if passed else None,
        # The same while the same dice lie there, however they are called or ordered.
        "throw": repr((play.dice_owner, sorted((die.roll, die.face) for die in play.dice))),
        "facts": _rows(() if state.over else texts.facts(state)),
        "odds": _rows(play.hints),
        "heat": play.heat,
    }


def _knockout(table: Table) -> Json | None:
    bracket, organiser = table.organiser.bracket, table.organiser
    if bracket is None:
        return None
    return _bracket(bracket) | {"has_table": organiser.has_the_table, "open": organiser.takes_entries}


@lru_cache(maxsize=1)
def _bracket(bracket: Bracket) -> Json:
    return {key: value for key, value in asdict(bracket).items() if key not in ("code", "pages")}


def _tabs(view: SharedView) -> Json | None:
    if not view.tabs:
        return None
    when = "" if view.board else "The last players have finished."
    if view.board and view.board.player:
        when = "Leaving out the pot and open bets, which are still to be won."
    return {"when": when, "tabs": [[line.name, line.tab] for line in view.tabs], "debts": view.debts}


def _betting(phones: Phones, state: State) -> Json | None:
    if not (state.takes_bets and state.rules.betting):
        return None
    hints = phones.table.options.hints
    with_phones = [name for name in state.seats if name in phones.seating.seats.values()]
    return {
        "trips": [{"id": trip, "player": name} for trip, name in phones.offers.trips(state).items()],
        "suggested": [
            {**fair._asdict(), "chance": percent(fair.chance) if hints else None}
            for fair in bet_offers(state.rules)
        ],
        "max_stake": state.rules.max_stake,
        "with_phones": with_phones,
        "offers": [_offer(offer, with_phones) for offer in phones.offers.open.values()],
    }


def _offer(offer: BetOffer, names: Iterable[str]) -> Json:
    shown = ("id", "maker", "side", "player", "amount", "stake", "lay", "to")
    return {key: getattr(offer, key) for key in shown} | {"for": list(filter(offer.is_for, names))}


def _throw(throw: RecentThrow, names: FileNames) -> Json:
    key = throw.picture.key if throw.picture else ""
    return {
        "text": throw.text,
        "dice": _dice(die.token.drawn() for die in throw.dice),
        "picture": names.pictures.get(key),
        "film": names.films.get(key),
    }


@lru_cache(maxsize=2)
def _rules(game: Game | None, rules: HouseRules) -> list[Json]:
    taught = [slide for each in ([game] if game else GAMES) for slide in lessons.slides(each, rules)]
    return [
        {"title": slide.title, "text": slide.text, "dice": _dice(slide.dice), "rows": _rows(slide.rows)}
        for slide in (*taught, lessons.AT_THE_TABLE)
    ]


def _seat(seat: Seat, goal: int | None) -> Json:
    """`word` stands in place of the score, and `way` is the share of the way to the target."""
    return {key: getattr(seat, key) for key in ("name", "score", "tab", "status", "leading")} | {
        "colour": "#{:02x}{:02x}{:02x}".format(*COLOURS[seat.colour % len(COLOURS)][1]),
        "word": _STATUS_WORDS.get(seat.status),
        "way": min(1, (seat.score or 0) / goal) if goal else 0,
    }


def _dice(dice: Iterable[DieView]) -> list[Json]:
    return [{"face": die.face, "black": die.black, "scoring": die.scoring, "note": die.note} for die in dice]


def _rows(rows: Iterable[Row]) -> list[list[str]]:
    return [[row.label, *row.cells, row.value] for row in rows]
