"""The league: the sittings' summaries, added up under the operator's decisions. It never reads a move."""

from bisect import bisect, bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from datetime import date
from functools import cached_property
from itertools import islice
from math import inf
from operator import itemgetter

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
from kiosk.store.league.players import Renamings, Roster, holds_a_place, is_erased
from kiosk.store.league.regulars import Company
from kiosk.store.league.summary import Feat, SeatFigures, Summary

TOP = 10

Periods = tuple[float, float]  # from the first, and short of the second
ALL_TIME: Periods = 0, inf
_Totals = defaultdict[str, defaultdict[str, list[int]]]  # deals, wins and chips, by game and player


class LeagueTables:
    """Good until the log changes. Each answer is worked out when it is first asked for.

    `played_before` gives the date of the last play before the entry with this id.
    """

    def __init__(
        self, contents: Contents, summaries: Mapping[int, Summary], played_before: Callable[[float], int]
    ) -> None:
        self._contents, self._summaries, self._played_before = contents, summaries, played_before
        self._renamings, self._added_up = Renamings(contents.renamings), dict[Periods, _Totals]()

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
        games = self._totals(ALL_TIME)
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
        if not self._contents.memos:
            return ()
        from kiosk.knockout import record  # slow to import, and most questions need none of it

        return tuple(it for it in record.champions(self.memos(record.TOPIC)) if not is_erased(it.player))

    @property
    def latest_night(self) -> int:
        """The number of the last that has any standings, or 0."""
        return self._night_of(self._placed[0][-1][1].period) if self._placed[0] else 0

    def nights(self) -> list[Night]:
        """Those on which a deal was finished or chips changed hands, the latest first. Every game counts."""
        games: dict[int, int] = {}
        players: dict[int, set[str]] = {}
        for number, summary in self._summaries.items():
            for line in summary.figures:
                night, player = self._night_of(line.period), self._roster.seated[number][line.seat]
                games[night] = games.get(night, 0) + line.wins
                players.setdefault(night, set()).update([player] if player else [])
        return [
            Night(it, self._evening(it), games[it], len(players[it])) for it in sorted(games, reverse=True)
        ]

    def seasons(self) -> list[Season]:
        """The latest first."""
        latest_first = reversed(list(enumerate(self._contents.seasons, 1)))
        return [
            Season(at, evening_of(start.at), end and evening_of(end.at)) for at, (start, end) in latest_first
        ]

    def top_ten(self, kind: str, player: str | None = None) -> tuple[Record, ...]:
        """Of everybody, or of one player. A record that is only equalled stays with whoever set it first."""
        best: list[tuple[Feat, str]] = []
        for greatest, summary in self._holding(kind):
            least = best[-1][0].value if len(best) == TOP else 0
            if greatest < least:
                break
            spelt = ((feat, self._roster.spelt(name)) for feat, name in self._feats(summary, kind, least))
            best += [(feat, name) for feat, name in spelt if name and player in (None, name)]
            best = sorted(best, key=lambda it: (-it[0].value, it[0].move))[:TOP]
        return tuple(self._record(kind, feat, holder) for feat, holder in best)

    def broken_by(self, summary: Summary, first_move: int) -> list[Record]:
        """The house records that a sitting has set since that move. Quick when there is none."""
        broken, others = [], [it for it in self._summaries.values() if it is not summary]
        for kind, *_ in summary.feats:
            for feat, name in islice(self._feats(summary, kind, 0), 1):
                rivals = (any(self._feats(it, kind, feat.value)) for it in others)
                if feat.move >= first_move and not any(rivals):
                    broken.append(self._record(kind, feat, name))
        return broken

    def figures(self, name: str) -> Figures | None:
        """None if nobody of that name, in any letter case, has played."""
        if (player := self._roster.spellings.get(name.casefold())) is None:
            return None
        nights = {
            self._night_of(line.period) for whose, line in self._placed[0] if whose == player and line.deals
        }
        standing = next(line for line in self.players() if line.player == player)
        bests = tuple(best for kind in RECORD_TITLES for best in self.top_ten(kind, player)[:1])
        return Figures(standing, len(nights), self._evening(max(nights)) if nights else None, bests)

    def players(self) -> list[Standing]:
        """Everybody whose name is in the league's care, whether or not they hold a place."""
        placed = {line.player: line for line in self.standings()}
        return [placed.get(name, Standing(name, 0, 0, 0)) for name in self._roster.spellings.values()]

    def companies(self) -> list[Company]:
        """The players of every sitting who hold a place, the latest sitting first."""
        seatings = (filter(None, names) for names in reversed(self._roster.seated.values()))
        return [tuple(dict.fromkeys(filter(holds_a_place, names))) for names in seatings]

    def unpaid(self) -> list[UnpaidTabs]:
        """The sittings that ended with debts which have not been settled since, the latest first."""
        found = []
        for stored in reversed(self._contents.sittings.values()):
            if stored.ended == UNPAID and (summary := self._summaries.get(stored.number)):
                tabs: dict[str, int] = {}
                for seat, player in zip(summary.seats, self._roster.seated[stored.number], strict=True):
                    tabs[player or seat.name] = tabs.get(player or seat.name, 0) + seat.tab
                if any(tabs.values()):
                    found.append(UnpaidTabs(stored.number, evening_of(stored.last.at), tuple(tabs.items())))
        return found

    def memos(self, topic: str) -> list[Memo]:
        """Oldest first."""
        return [memo for its_topic, memo in self._roster.memos if its_topic == topic]

    def _standings(self, periods: Periods, game: str | None = None) -> tuple[Standing, ...]:
        """Best first: by wins, then chips, then fewest deals. All time lists whoever has only sat down."""
        totals = dict.fromkeys(self._placed[1] if periods == ALL_TIME and not game else (), (0, 0, 0))
        for its_game, players in self._totals(periods).items():
            if not game or game == its_game:
                for player, (deals, wins, chips) in players.items():
                    had = totals.get(player, (0, 0, 0))
                    totals[player] = had[0] + deals, had[1] + wins, had[2] + chips
        lines = (Standing(player, *total) for player, total in totals.items())
        return tuple(sorted(lines, key=lambda it: (-it.wins, -it.chips, it.deals, it.player.casefold())))

    def _totals(self, periods: Periods) -> _Totals:
        """The deals, wins and chips in these periods, by game and then by player."""
        if periods not in self._added_up:
            placed, totals = self._placed[0], _Totals(lambda: defaultdict(lambda: [0, 0, 0]))
            first, end = (bisect_left(placed, period, key=lambda it: it[1].period) for period in periods)
            for player, (_, game, _, deals, wins, chips) in placed[first:end]:
                total = totals[game][player]
                total[0] += deals
                total[1] += wins
                total[2] += chips
            self._added_up[periods] = totals
        return self._added_up[periods]

    @cached_property
    def _placed(self) -> tuple[list[tuple[str, SeatFigures]], set[str]]:
        """The figures that count, in order and each with its player; and who has a seat that counts."""
        found, seated, periods = [], set[str | None](), self._contents.periods
        with_a_place = set(filter(holds_a_place, self._roster.spellings.values()))
        for number, names in self._roster.seated.items():
            summary, stored = self._summaries[number], self._contents.sittings[number]
            lines = summary.figures
            if not stored.ended:  # its stakes count as lost
                period = periods[bisect(periods, stored.last.id) - 1]
                stakes = ((at, seat.staked) for at, seat in enumerate(summary.seats) if seat.staked)
                lines += tuple(SeatFigures(period, summary.game, at, 0, 0, -staked) for at, staked in stakes)
            if summary.house is None:
                seated.update(names)
                found += [(player, it) for it in lines if (player := names[it.seat] or "") in with_a_place]
        return sorted(found, key=lambda it: it[1].period), with_a_place & seated

    @cached_property
    def _roster(self) -> Roster:
        return Roster(self._renamings, self._summaries, self._contents.memos)

    def _holding(self, kind: str) -> list[tuple[int, Summary]]:
        """The sittings with feats of a kind, each with its greatest, and the greatest first."""
        summaries = self._summaries.values()
        found = [(feats.greatest, it) for it in summaries for feats in it.feats if feats.kind == kind]
        return sorted(found, key=itemgetter(0), reverse=True)

    def _feats(self, summary: Summary, kind: str, least: int) -> Iterator[tuple[Feat, str]]:
        """Those of a sitting that count as records, the greatest first, each with its player."""
        for feat in summary.feats_of(kind).down_to(least):
            if feat.period >= self._contents.reset_at and feat.seat != summary.house:
                name = self._renamings.present_name(*summary.seats[feat.seat][:2])
                if holds_a_place(name) and (feat.move, kind) not in self._contents.struck:
                    yield feat, name

    def _record(self, kind: str, feat: Feat, player: str) -> Record:
        return Record(kind, player, feat.value, self._evening(self._night_of(feat.period)), feat.move)

    # Nights, which are numbered from 1

    def _night_of(self, period: int) -> int:
        return bisect(self._contents.nights, period)

    def _night(self, number: int) -> Periods:
        starts = (0, *self._contents.nights, inf)
        return starts[number], starts[number + 1]

    def _evening(self, night: int) -> date:
        """By its last play: the later the date, the likelier it is that the clock has been set."""
        return evening_of(self._played_before(self._night(night)[1]))
