from datetime import datetime

from kiosk.league import BEST_TRIP, BIGGEST_POT
from kiosk.rules import parse_move
from kiosk.store import Store, read_log
from kiosk.store.dates import Calendar, DateSource
from tests.store.damage import run_sql


def log(store, *scripts):
    for line in ";".join(scripts).split(";"):
        sitting = store.play(parse_move(line))
    return sitting


def logged(folder):
    """The open sitting that was played last, read from beside whichever program is writing."""
    with read_log(folder) as log:
        stored = next(log.sittings(), None)
        return log.replay(stored).sitting if stored and not stored.ended else None


def overview(store):
    return store.league.overview(store.night_has_ended is False)


def house_records(store):
    """Who holds the best trip, the biggest pot and the most wins, and with what."""
    league = store.league.overview()
    best = {top[0].kind: (top[0].player, top[0].value) for top in league.top_tens}
    winner = league.most_wins
    return best.get(BEST_TRIP), best.get(BIGGEST_POT), winner and (winner.player, winner.wins)


def pictured(store):
    return [note for note in store.notes() if note.has_picture]


def resumed(folder):
    with Store(folder) as store:
        return store.resume(), " ".join(store.notices)


class Clock:
    """A machine's two clocks: the date, which can be set, and a steady one, which only runs."""

    def __init__(self, date="2025-03-07 20:00"):
        self.steady, self.source = 0.0, DateSource.SYSTEM
        self.set(date)

    def set(self, date):
        self.date = datetime.fromisoformat(date).timestamp()

    def wait(self, seconds):
        self.date += seconds
        self.steady += seconds

    def store(self, folder):
        return Store(folder, Calendar(lambda: self.date, lambda: self.steady, lambda: self.source))


def forget_the_league(path):
    """Leaves the log as a migration does, with no sitting summarised."""
    run_sql(path, "DELETE FROM summaries")
