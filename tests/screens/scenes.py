"""The moments of each game that look most unlike each other, as the real table shows them."""

from dataclasses import replace

from kiosk.rules.names import MAX_NAME
from kiosk.table.view import Banner, QrCode
from tests.table.harness import KEEP, STAND, Pub

FIRST_NAMES = [
    "Margaret",
    "Siobhán",
    "Christopher",
    "Priya",
    "Tom",
    "Bartholomew",
    "Jürgen",
    "Begoña",
    "Dave",
    "Sarah",
    "Mick",
    "Jo",
    "Stevie",
    "Christine",
    "Ali",
    "Ben",
    "Kath",
    "Nigel",
    "Olu",
    "Zoë",
]
LONG_NAMES = [f"{name} Featherstonehaugh-Cholmondeley the Third"[:MAX_NAME].strip() for name in FIRST_NAMES]
CODE = QrCode((b"\1\0" * 14 + b"\1",) * 29, "Phones: open 192.168.100.200:8080 and type ABCDE FGHJK")
FAULT = Banner("The camera's lens is dirty. Wipe it.")


def scenes(game, names):
    """Yields a name and a view for each."""
    pub = Pub(target=300)
    pub.table.outside.show_code(CODE)
    pub.table.start(game, names, pub.now)
    pub.show()
    yield "start", pub.view
    for name in _race(pub, names) if game == "airships" else _one_turn_each(pub, game, names):
        yield name, replace(pub.view, banners=(FAULT,) * (name in ("question", "won")))
    assert pub.state.winner
    pub.menu()
    yield "menu", pub.view
    pub.choose("Settle up")
    yield "settle", pub.view
    pub.tap(KEEP, KEEP)
    yield "again", pub.view


def _one_turn_each(pub, game, names):
    pub.throw("6 5 1 2 2?3")
    yield "question"
    pub.tap(STAND)
    yield "rolled"
    pub.throw("4 6 5" if game == "ship" else "1 3 3")
    yield "choice"
    pub.tap(STAND)
    yield "handover"
    for _ in names[1:]:
        pub.menu("Players", f"Skip {pub.state.player}")
    yield "won"


def _race(pub, names):
    pub.menu("Side bet", "Reaches 50", names[0], names[1])
    pub.tap(STAND)
    pub.throw("X X 3 4 star")
    yield "choice"
    pub.throw("V 2?3")
    yield "question"
    pub.tap(STAND)
    yield "rolled"
    pub.tap(STAND)
    yield "handover"
    pub.throw("X X X V bV")
    yield "all five"
    pub.throw("1 2 2 3 b4")
    yield "bust"
    pub.tap(KEEP)
    pub.throw("X X X X bX")
    pub.throw("X 1 2 3 b4")
    pub.tap(STAND)
    yield "won"
