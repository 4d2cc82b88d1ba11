from datetime import datetime

from kiosk.league import BEST_TRIP, BIGGEST_POT
from kiosk.rules import parse_move
from kiosk.store import Store, read_log
from kiosk.store.league.nights import NightTimer
from tests.store.damage import run_sql


def log(store, *scripts):
    for line in ";".join(scripts).split(";"):
        sitting = store.play(parse_move(line))
    return sitting


def logged(folder):
    """The open sitting that was played last, read from beside whichever program is writing."""
    with read_log(folder) as log:
        stored = next(log.sittings(), None)
        return log.replay(stored) if stored and not stored.ended else None


def house_records(store):
    """Who holds the best trip, the biggest pot and the most wins, and with what."""
    league = store.league()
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
        self.steady, self.doubtful = 0.0, False
        self.set(date)

    def set(self, date):
        self.date = datetime.fromisoformat(date).timestamp()

    def wait(self, seconds):
        self.date += seconds
        self.steady += seconds

    def store(self, folder):
        timer = NightTimer(lambda: self.steady, lambda: self.doubtful)
        return Store(folder, lambda: self.date, night_timer=timer)


def forget_the_league(path):
    """Leaves the log as a migration does, with nothing counted."""
    tables = ("seats", "seasons", "spans", "figures", "records", "by_hand", "unplayable")
    start = "UPDATE counted SET move = 0, sitting = 0, decision = 0, played_at = NULL, reset_at_move = 0"
    run_sql(path, *(f"DELETE FROM {table}" for table in tables), start)
