"""Answers the table's questions about earlier play from the store."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from math import inf
from typing import Any, TypeVar

from kiosk.core.throw_pictures import ThrowPictures
from kiosk.league import RECORD_TITLES, Figures, League, UnpaidTabs
from kiosk.rules import Refused, Roll, Sitting, parse_move
from kiosk.rules.names import MAX_PLAYERS, MIN_PLAYERS
from kiosk.store import Store, StoreError
from kiosk.store.league.regulars import Company, likeliest_companies, likeliest_players
from kiosk.store.throws import StoredThrow
from kiosk.table.history import LoggedThrow
from kiosk.table.ledger import MOST_LISTED, THROWS_SHOWN
from kiosk.table.log import LISTED, Note
from kiosk.table.views.recap import first_deal_shown

T = TypeVar("T")

COMPANIES = 5
REFRESH = 10.0  # seconds between looks at whether the night has ended, or more of an old log is counted
MOST_ANSWERS = 100


class StoredHistory:
    """A `History`. `league` and the regulars are the very same objects until they may have changed."""

    def __init__(self, store: Store, pictures: ThrowPictures) -> None:
        self._store, self._pictures = store, pictures
        self._answers: dict[object, Any] = {}
        self._revision = -1
        self._looked_at = -inf
        self._night_goes_on = self._behind = False
        self._announcements: list[str] = []

    def regulars(self, beside: Sequence[str] = ()) -> Sequence[str]:
        return self._answer(("regulars", *beside), lambda: likeliest_players(self._past(), beside), [])

    def companies(self) -> Sequence[tuple[str, ...]]:
        def likeliest() -> list[Company]:
            seatable = [company for company in self._past() if MIN_PLAYERS <= len(company) <= MAX_PLAYERS]
            return likeliest_companies(seatable)[:COMPANIES]

        return self._answer("companies", likeliest, [])

    def league(self) -> League:
        return self._answer(
            "league", lambda: self._store.league.overview(self._store.night_has_ended is False), League()
        )

    def figures(self, player: str) -> Figures | None:
        with suppress(StoreError):
            return self._store.league.figures(player)
        return None

    def unpaid(self) -> Sequence[UnpaidTabs]:
        return self._answer("unpaid", lambda: self._store.league.unpaid(), [])

    def night_is_in_doubt(self) -> bool:
        with suppress(StoreError):
            return self._store.night_is_in_doubt
        return False

    def throws(self) -> Sequence[LoggedThrow]:
        with suppress(StoreError, Refused):
            return list(map(self._logged, self._store.throws(THROWS_SHOWN, self._store.sitting_number or 0)))
        return []

    def listed(self, sitting: Sitting) -> list[str]:
        """What was done by hand in the deals that the table still shows, oldest first."""
        notes, since = [], (self._store.sitting_number or 0, first_deal_shown(sitting))
        with suppress(StoreError):
            for kind in LISTED:
                notes += self._store.notes(MOST_LISTED, kind, since)
        return [note.text for note in sorted(notes, key=lambda note: note.id)]

    def note_records(self) -> None:
        """Call it after each commit of moves."""
        self._announcements += [
            f"{RECORD_TITLES[record.kind]}: {record.player}, {record.value:,}"
            for record in self._store.records_just_set
        ]
        self._store.records_just_set = []

    def take_announcement(self) -> str:
        """The records that have been broken since the last call, in words."""
        broken, self._announcements = self._announcements, []
        return f"New house record{'s' * (len(broken) > 1)}! {'. '.join(broken)}" if broken else ""

    def tick(self, now: float) -> None:
        if now - self._looked_at < REFRESH:
            return
        self._looked_at = now
        with suppress(StoreError):
            goes_on, self._behind = self._store.night_has_ended is False, self._store.is_behind
            if goes_on != self._night_goes_on or self._revision != self._store.revision:
                self._night_goes_on, self._revision, self._answers = goes_on, self._store.revision, {}

    def _answer(self, question: object, ask: Callable[[], T], nothing: T) -> T:
        # While an old log is counted the league changes at every step, and only `tick` looks afresh.
        stale = self._revision != self._store.revision and not self._behind
        if stale or len(self._answers) > MOST_ANSWERS:
            self._revision, self._answers = self._store.revision, {}
        if question not in self._answers:
            try:
                self._answers[question] = ask()
            except StoreError:
                self._answers[question] = nothing
        answer: T = self._answers[question]
        return answer

    def _past(self) -> list[Company]:
        return self._answer("past", lambda: self._store.league.companies(), [])

    def _logged(self, throw: StoredThrow) -> LoggedThrow:
        read, roll = throw.read, parse_move(throw.roll or "")
        jpeg = self._store.picture(read.id) if read else None
        key = self._pictures.add(jpeg) if jpeg else None
        note = Note(throw.note.kind, throw.note.text, read.detail if read else {}, key)
        return LoggedThrow(note, roll if isinstance(roll, Roll) else None)
