from kiosk.rules import parse_move
from kiosk.store import Store


def log(store, *scripts):
    for line in ";".join(scripts).split(";"):
        sitting = store.play(parse_move(line))
    return sitting


def resumed(folder):
    with Store(folder) as store:
        return store.resume(), " ".join(store.notices)
