"""The league: the sittings' summaries, added up under the operator's decisions. It never reads a move."""

import json
from bisect import bisect
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import date
from functools import cached_property
from math import inf

from kiosk.knockout import record
from kiosk.league import (
    RECORD_TITLES,
    Champion,
    Figures,
    League,
    Memo,
    Night,
    Record,
    Season,
    Standing,
    UnpaidTabs,
)
from kiosk.store.contents import UNPAID, Contents
from kiosk.store.dates import evening_of
from kiosk.store.league.players import Renamings, holds_a_place, is_erased
from kiosk.store.league.regulars import Company
from kiosk.store.league.summary import Feat, SeatFigures, Summary

TOP = 10

Periods = tuple[float, float]  # from the first, and short of the second
ALL_TIME: Periods = 0, inf


class LeagueTables:
    """Good until the log changes. Each answer is worked out when it is first asked for.

    `played_before` gives the date of the last play before the entry with this id.
    """

    def __init__(
        self, contents: Contents, summaries: Mapping[int, Summary], played_before: Callable[[float], int]
    ) -> None:
        self._contents, self._summaries, self._played_before = contents, summaries, played_before
        self._renamings = Renamings(contents.renamings)

    def standings(
        self, *, night: int | None = None, season: int | None = None, game: str | None = None
    ) -> tuple[Standing, ...]:
        """Over the night or the season with this number, or else all time; in one game, or in all."""
        if night is not None:
            return self._standings(self._night(night), game)
        if season is not None:
            start, end = self._contents.seasons[season - 1]
            return self._standings((start.id, end.id if end else inf), game)
        return self._standings(ALL_TIME, game)

    def overview(self, night_goes_on: bool = False) -> League:
        """All that the table shows. `night_goes_on` is whether a move made now would be of the last night."""
        night, season = self.latest_night, next(iter(self.seasons()), None)
        number, everybody = season and season.number, self.standings()
        since_reset = self._standings((reset, inf)) if (reset := self._contents.reset_at) else everybody
        games = dict.fromkeys(line.game for _, line in self._placed)
        return League(
            self._evening(night) if night else None,
            night_goes_on and 0 < night == len(self._contents.nights),
            self.standings(night=night) if night else (),
            season,
            self.standings(season=number) if season else (),
            everybody,
            tuple(filter(None, map(self.top_ten, RECORD_TITLES))),
            next((best for best in since_reset if best.wins), None),
            tuple((game, found) for game in games if (found := self.standings(season=number, game=game))),
            self.champions(),
        )

    def champions(self) -> tuple[Champion, ...]:
        """The latest first. One who has been erased is left out."""
        return tuple(it for it in record.champions(self.memos(record.TOPIC)) if not is_erased(it.player))

    @property
    def latest_night(self) -> int:
        """The number of the last that has any standings, or 0."""
        return self._night_of(max((line.period for _, line in self._placed), default=-1))

    def nights(self) -> list[Night]:
        """Those on which a deal was finished or chips changed hands, the latest first. Every game counts."""
        games: dict[int, int] = {}
        players: dict[int, set[str]] = {}
        for number, summary in self._summaries.items():
            for line in summary.figures:
                night, player = self._night_of(line.period), self._seated[number][line.seat]
                games[night] = games.get(night, 0) + line.wins
                players.setdefault(night, set()).update([player] if player else [])
        return [
            Night(it, self._evening(it), games[it], len(players[it])) for it in sorted(games, reverse=True)
        ]

    def seasons(self) -> list[Season]:
        """The latest first."""
        seasons = enumerate(self._contents.seasons, 1)
        return [Season(at, evening_of(start.at), end and evening_of(end.at)) for at, (start, end) in seasons][
            ::-1
        ]

    def top_ten(self, kind: str, player: str | None = None) -> tuple[Record, ...]:
        """Of everybody, or of one player. A record that is only equalled stays with whoever set it first."""
        best: list[tuple[Feat, str]] = []
        for number in self._summaries:
            for feat in self._feats(number, kind, best[-1][0].value if len(best) == TOP else 0):
                if player in (None, holder := self._seated[number][feat.seat]) and holder:
                    best = sorted((*best, (feat, holder)), key=lambda it: (-it[0].value, it[0].move))[:TOP]
        return tuple(self._record(feat, holder) for feat, holder in best)

    def broken_by(self, number: int, first_move: int) -> list[Record]:
        """The house records that this sitting has set since that move. Quick when there is none."""
        summary, broken = self._summaries[number], []
        for kind in dict.fromkeys(feat.kind for feat in summary.feats if feat.move >= first_move):
            best = next(self._feats(number, kind, 0), None)
            if best and best.move >= first_move:
                others = (
                    self._feats(other, kind, best.value) for other in self._summaries if other != number
                )
                if not any(map(any, others)):
                    broken.append(self._record(best, self._name(summary, best.seat) or ""))
        return broken

    def figures(self, name: str) -> Figures | None:
        """None if nobody of that name, in any letter case, has played."""
        if (player := self._spellings.get(name.casefold())) is None:
            return None
        nights = {
            self._night_of(line.period) for whose, line in self._placed if whose == player and line.deals
        }
        standing = next(line for line in self.players() if line.player == player)
        bests = tuple(best for kind in RECORD_TITLES for best in self.top_ten(kind, player)[:1])
        return Figures(standing, len(nights), self._evening(max(nights)) if nights else None, bests)

    def players(self) -> list[Standing]:
        """Everybody whose name is in the league's care, whether or not they hold a place."""
        placed = {line.player: line for line in self.standings()}
        return [placed.get(name, Standing(name, 0, 0, 0)) for name in self._spellings.values()]

    def companies(self) -> list[Company]:
        """The players of every sitting who hold a place, the latest sitting first."""
        seatings = (filter(None, names) for names in reversed(self._seated.values()))
        return [tuple(dict.fromkeys(filter(holds_a_place, names))) for names in seatings]

    def unpaid(self) -> list[UnpaidTabs]:
        """The sittings that ended with debts which have not been settled since, the latest first."""
        found = []
        for stored in reversed(self._contents.sittings.values()):
            if stored.ended == UNPAID and (summary := self._summaries.get(stored.number)):
                tabs: dict[str, int] = {}
                for seat, player in zip(summary.seats, self._seated[stored.number], strict=True):
                    tabs[player or seat.name] = tabs.get(player or seat.name, 0) + seat.tab
                if any(tabs.values()):
                    found.append(UnpaidTabs(stored.number, evening_of(stored.last.at), tuple(tabs.items())))
        return found

    def memos(self, topic: str) -> list[Memo]:
        """Oldest first."""
        return [
            Memo(tuple(self._spellings.get(name.casefold(), name) for name in players), data, evening_of(at))
            for its_topic, players, data, at in self._memos
            if its_topic == topic
        ]

    def _standings(self, periods: Periods, game: str | None = None) -> tuple[Standing, ...]:
        """Best first: by wins, then chips, then fewest deals."""
        totals: dict[str, list[int]] = {}
        first, end = periods
        for player, (period, its_game, _, deals, wins, chips) in self._placed:
            if first <= period < end and game in (None, its_game):
                total = totals.setdefault(player, [0, 0, 0])
                total[:] = total[0] + deals, total[1] + wins, total[2] + chips
        if periods == ALL_TIME and not game:  # whoever has only sat down is listed too
            for number, summary in self._summaries.items():
                for seated in self._seated[number] if summary.house is None else ():
                    if seated in self._with_a_place:
                        totals.setdefault(seated, [0, 0, 0])
        lines = (Standing(player, *total) for player, total in totals.items())
        return tuple(sorted(lines, key=lambda it: (-it.wins, -it.chips, it.deals, it.player.casefold())))

    @cached_property
    def _placed(self) -> list[tuple[str, SeatFigures]]:
        """The figures that count, each with its player. Stakes in an open sitting count as lost."""
        found, periods = [], self._contents.periods
        for number, summary in self._summaries.items():
            stored, lines, seated = (
                self._contents.sittings[number],
                list(summary.figures),
                self._seated[number],
            )
            if not stored.ended:
                period = periods[bisect(periods, stored.last.id) - 1]
                stakes = ((at, seat.staked) for at, seat in enumerate(summary.seats) if seat.staked)
                lines += [SeatFigures(period, summary.game, at, 0, 0, -staked) for at, staked in stakes]
            if summary.house is None:
                found += [
                    (player, it) for it in lines if (player := seated[it.seat] or "") in self._with_a_place
                ]
        return found

    def _feats(self, number: int, kind: str, least: int) -> Iterator[Feat]:
        """Those of a sitting that count as records, the greatest first."""
        summary, contents = self._summaries[number], self._contents
        for feat in summary.feats:
            if feat.value < least:
                return
            if (
                feat.kind == kind
                and feat.period >= contents.reset_at
                and (feat.move, kind) not in contents.struck
            ):
                name = self._name(summary, feat.seat)
                if name and holds_a_place(name):
                    yield feat

    def _record(self, feat: Feat, player: str) -> Record:
        return Record(feat.kind, player, feat.value, self._evening(self._night_of(feat.period)), feat.move)

    # Who is who

    def _name(self, summary: Summary, seat: int) -> str | None:
        return None if seat == summary.house else self._renamings.present_name(*summary.seats[seat][:2])

    @cached_property
    def _names(self) -> dict[int, list[str | None]]:
        summaries = sorted(self._summaries.items())
        return {number: [self._name(it, at) for at in range(len(it.seats))] for number, it in summaries}

    @cached_property
    def _memos(self) -> list[tuple[str, list[str], dict[str, object], int]]:
        parsed = ((entry, json.loads(entry.text)) for entry in self._contents.memos)
        return [
            (topic, [self._renamings.present_name(name, entry.id) for name in players], data, entry.at)
            for entry, (topic, players, data) in parsed
        ]

    @cached_property
    def _spellings(self) -> dict[str, str]:
        """By name in folded case: as it was first typed, or as the operator has spelt it since."""
        lists: Iterable[Iterable[str | None]] = (*self._names.values(), *(memo[1] for memo in self._memos))
        spellings: dict[str, str] = {}
        for name in dict.fromkeys(name for names in lists for name in names):
            if name and not is_erased(name):
                spellings.setdefault(name.casefold(), name)
        return spellings

    @cached_property
    def _seated(self) -> dict[int, list[str | None]]:
        """By sitting, who has each seat. None for the house, and for an erased player."""
        spelt = self._spellings.get
        return {
            number: [it and spelt(it.casefold()) for it in names] for number, names in self._names.items()
        }

    @cached_property
    def _with_a_place(self) -> set[str]:
        return set(filter(holds_a_place, self._spellings.values()))

    # Nights, which are numbered from 1

    def _night_of(self, period: int) -> int:
        return bisect(self._contents.nights, period)

    def _night(self, number: int) -> Periods:
        starts = (0, *self._contents.nights, inf)
        return starts[number], starts[number + 1]

    def _evening(self, night: int) -> date:
        """By its last play: the later the date, the likelier it is that the clock has been set."""
        return evening_of(self._played_before(self._night(night)[1]))
