from kiosk.rules import parse_move
from kiosk.store import Store, read_log


def log(store, *scripts):
    for line in ";".join(scripts).split(";"):
        sitting = store.play(parse_move(line))
    return sitting


def logged(folder):
    """The open sitting that was played last, read from beside whichever program is writing."""
    with read_log(folder) as log:
        stored = next(log.sittings(), None)
        return log.replay(stored) if stored and not stored.ended else None


def resumed(folder):
    with Store(folder) as store:
        return store.resume(), " ".join(store.notices)
