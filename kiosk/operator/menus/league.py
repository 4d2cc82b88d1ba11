"""The operator's side of the league: seasons, nights and the top tens."""

from functools import partial

from kiosk.league import RECORD_TITLES, Record
from kiosk.operator.screen import Confirm, Desk, OperatorScreen
from kiosk.rules.refusal import counted
from kiosk.table.menus.sheets import Book, MenuChoice, choice
from kiosk.table.view import Page, Row
from kiosk.table.views.league import Listing, dated, with_weekday


class LeagueMenu(OperatorScreen):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._read()

    def _read(self) -> None:
        latest = next(iter(self.services.store.league.seasons()), None)
        self._running = latest if latest and not latest.ended else None
        self._next_number = latest.number + 1 if latest else 1
        self._behind = self.services.store.is_behind

    def tick(self) -> None:
        if self._behind and not self.services.store.is_behind:
            self._read()

    def page(self) -> Page:
        return Page("League")

    def choices(self) -> list[MenuChoice]:
        if self._behind:
            return [choice("Back", self.back, help="Earlier games are still being counted. Try again soon.")]
        desk = self.desk
        if season := self._running:
            since, tip = f"since {dated(season.began)}", "Its standings stay on show until the next starts."
            first = choice(f"End season {season.number}", self._ask_end, since, tip)
        else:
            tip = "Everybody starts level in its standings."
            first = choice(f"Start season {self._next_number}", self._ask_start, help=tip)
        return [
            first,
            choice("Games by night", lambda: desk.open(_nights(desk)), help="How much was played, and when."),
            *(
                choice(f"{title}s", partial(self._open_top_ten, kind), help="Strike out a record.")
                for kind, title in RECORD_TITLES.items()
            ),
            choice("Start a new night", self._ask_night, help="If Tonight still shows an earlier night."),
            self.way_back,
        ]

    def _open_top_ten(self, kind: str) -> None:
        self.desk.open(TopTen(self.desk, kind))

    def _ask_start(self) -> None:
        text = "It counts from the next throw, until you end it. All-time standings and records stay."
        self.desk.open(
            Confirm(self.desk, f"Start season {self._next_number}?", text, "Yes, start it", self._start)
        )

    def _start(self) -> None:
        self.services.store.start_season()
        self.desk.say(f"Season {self._next_number} has started.")
        self._read()

    def _ask_end(self) -> None:
        text = "Its standings become final. A season that has ended cannot be taken up again."
        self.desk.open(Confirm(self.desk, "End the season?", text, "Yes, end it", self._end))

    def _end(self) -> None:
        store = self.services.store
        store.end_season()
        champion = next(iter(store.league.overview().season_standings), None)
        won = f" {champion.player} comes first, with {counted(champion.wins, 'win')}." if champion else ""
        self.desk.say(f"The season is over.{won}")
        self._read()

    def _ask_night(self) -> None:
        text = "Tonight's standings start afresh with the next throw. The season's do not change."
        self.desk.open(Confirm(self.desk, "Start a new night?", text, "Yes, start it", self._start_night))

    def _start_night(self) -> None:
        self.services.store.start_night()
        self.desk.say("The next throw begins a new night.")


def _nights(desk: Desk) -> Book:
    """Games by night, the latest first."""
    rows = (
        Row(with_weekday(night.evening), f"{night.games:,}", cells=(f"{night.players:,}",))
        for night in desk.services.store.league.nights()
    )
    listing = Listing("Games by night", (Row("Night", "Games", cells=("Players",), heading=True), *rows))
    pages = [Page(listing.title, rows=rows) for rows in listing.pages()]
    return Book(pages or [Page(listing.title, ("No game has been finished yet.",))], desk.back)


class TopTen(OperatorScreen):
    """Choosing a record strikes it out."""

    def __init__(self, desk: Desk, kind: str) -> None:
        super().__init__(desk)
        self._kind, self._records = kind, self.services.store.league.top_ten(kind)

    def page(self) -> Page:
        text = "Choose one to strike it out." if self._records else "None has been set yet."
        return Page(f"{RECORD_TITLES[self._kind]}s", (text,))

    def choices(self) -> list[MenuChoice]:
        lines = [
            choice(f"{record.player}, {record.value:,}", partial(self._ask, record), dated(record.night))
            for record in self._records
        ]
        return [*lines, self.way_back]

    def _ask(self, record: Record) -> None:
        text = (
            f"{record.player}'s {record.value:,}, of {dated(record.night)}, leaves the records for good. "
            "The game's result and its chips stay."
        )
        self.desk.open(
            Confirm(self.desk, "Strike it out?", text, "Yes, strike it", partial(self._strike, record))
        )

    def _strike(self, record: Record) -> None:
        self.services.store.strike(record)
        self._records = self.services.store.league.top_ten(self._kind)
        self.desk.say("The record is struck out.")
