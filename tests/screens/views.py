"""Views at the limits of what the table may ask for, which a driven game seldom reaches."""

from dataclasses import replace

from kiosk.table.games.airships import AirshipsTrip
from kiosk.table.games.ship import ShipTurn
from kiosk.table.seats import NAMES
from kiosk.table.view import (
    Banner,
    ButtonView,
    Cue,
    DieView,
    Entry,
    Idle,
    Item,
    Mark,
    Moment,
    Page,
    PaymentView,
    Picture,
    Play,
    Row,
    Seat,
    Settle,
    Slide,
    Span,
    Tone,
    View,
)

SIZES = [(800, 480), (1280, 720), (1920, 1080), (480, 800), (1080, 1920), (1024, 768)]
FOREIGN = ("Zoë Ångström", "Αλέξανδρος", "Святослав", "Nguyễn Thị", "Łukasz", "Siobhán", "Jean-François")
CROWD = (*FOREIGN, *NAMES[7:])
LONGEST = "Wolfgang Amadeus Featherstonehaugh-Smyth"
KEEP = ButtonView("Keep the star as three 3s", "menu")
STAND = ButtonView("Stand on 135")
NEXT, CHOOSE = ButtonView("Next"), ButtonView("Choose", "back")
OUTLINE = ((250.0, 60.0), (1030.0, 60.0), (1030.0, 660.0), (250.0, 660.0))
MARKS = tuple(Mark(400 + 120 * n, 250 + 90 * (n % 3), 60, str(n + 1)) for n in range(5))
TRAY = Picture(marks=MARKS, outline=OUTLINE)
RINGED = replace(TRAY, marks=(*MARKS[:4], replace(MARKS[4], tone=Tone.WARNING, label="3 or 5?")))
BANNERS = (
    Banner("The camera has stopped. Check its cable; rolls can be typed in from the table menu.", Tone.BAD),
    Banner("The disk is nearly full"),
    Banner("Saved", Tone.GOOD),
)


def dice(text, **flags):
    return tuple(DieView(face.lstrip("b"), black=face[0] in "bs", **flags) for face in text.split())


def seats(names, most):
    statuses = ["done", "playing", "out", "waiting", "done", "joining"] + ["waiting"] * 14
    return tuple(
        Seat(name, n, most * (20 - n * 7 % 20) // 20, 35 - 15 * n, statuses[n], leading=n == 0)
        for n, name in enumerate(names)
    )


def ship(names=("Ann", "Bo"), **changes):
    play = Play(
        "ship",
        seats(names, 11),
        ShipTurn(3, 7, 1, 3, 11, names[0]),
        names[1],
        pot=5 * len(names),
        headline="Stand on 7, or throw 2 dice",
        detail="Standing now limits everyone after you to 2 rolls",
        dice=(
            DieView("5", scoring=True, note="captain"),
            DieView("4", scoring=True, note="crew"),
            *dice("3 4", note="cargo"),
        ),
        dice_owner=names[1],
        kept=(DieView("6", note="ship"),),
        tray=TRAY,
        shows_tray=True,
        hints=(Row("Beat it", "28%"),),
    )
    return View(replace(play, **changes), ButtonView("Throw again", "menu"), ButtonView("Stand on 7"))


def airships(names=("Ann", "Bo"), **changes):
    play = Play(
        "airships",
        seats(names, 865),
        AirshipsTrip(135, 1000, None, 3),
        names[1],
        pot=7 * len(names),
        headline="Bank 135, or throw 2 dice",
        detail="The star is wild: KEEP again for its next call",
        dice=(*dice("X V", scoring=True), *dice("2 1"), DieView("star", True, True, note="as X")),
        dice_owner=names[1],
        tray=TRAY,
        shows_tray=True,
        hints=(Row("Bust", "21%"),),
    )
    return View(replace(play, **changes), KEEP, STAND)


def page(title, **parts):
    return View(Page(title, **parts), NEXT, CHOOSE)


def settle(names):
    payments = tuple(PaymentView(name, names[0], 5 * n) for n, name in enumerate(names[1:], start=1))
    return View(
        Settle("Settle up", seats(names, 0), payments, "Chips only: the kiosk handles no money."),
        NEXT,
        CHOOSE,
    )


BETS = (
    "Łukasz backs Святослав to reach 50: 5 against Siobhán's 2",
    "Pink backs Sky to reach 100: 3 against Mint's 5",
)
LISTED = tuple(f"Zoë Ångström's roll was fixed by hand: a {n} became a {n + 1}" for n in range(1, 6))
MENU = (
    "Back to the game",
    "Fix a die",
    "Undo",
    "Last throws",
    "Type in a roll",
    "Side bet",
    "Players",
    "How to play",
    "Settle up",
    "End game",
    "Operator",
)
HEALTH = (
    Row("Frame rate", "30 a second", Tone.GOOD),
    Row("Read time", "42 ms"),
    Row("Temperature", "81 °C", Tone.WARNING),
    Row("Power", "too low: use the official supply", Tone.BAD),
    Row("Disk", "12.4 GB free"),
    Row("Last fault", "The camera sent no picture for five seconds, and was started again"),
)
LESSON = Slide(
    "Ship, Captain, and Crew",
    (
        "You have three rolls to find a 6, then a 5, then a 4.",
        "The other two dice are your cargo. The highest cargo takes the pot.",
    ),
    (
        DieView("6", note="ship"),
        DieView("5", note="captain"),
        DieView("4", note="crew"),
        *dice("3 6", note="cargo"),
    ),
    game="ship",
)
RECORDS = Slide(
    "House records",
    rows=(Row("Best trip", "Святослав, 1050"), Row("Biggest pot", "Ann, 120"), Row("Most wins", "Bo, 14")),
)
KEYS = tuple(Item(key) for key in (*"ABCDEFGHIJKLMNOPQRSTUVWXYZ-'", "Space", "Delete", "Done"))

VIEWS = {
    "ship": ship(),
    "ship-start": ship(turn=ShipTurn(), dice=(), kept=(), hints=(), headline="Bo: throw 5 dice", detail=""),
    "ship-6": ship(
        CROWD[:6], turn=ShipTurn(1, None, 1, 2, 9), carried=True, listed=LISTED[:1], dice_owner=CROWD[0]
    ),
    "ship-20": ship(CROWD, turn=ShipTurn(2, None, 2, 3, 9), tone=Tone.WARNING),
    "ship-won": ship(winner="Ann", player=None, headline="Ann wins 10 chips", tone=Tone.GOOD),
    "airships": airships(),
    "airships-4": airships(NAMES[:4], bets=BETS[1:], dice=dice("2 b3"), kept=dice("X X V")),
    "airships-8": airships(CROWD[:8], pot=None, turn=AirshipsTrip(25, 300, 30, 2)),
    "airships-20": airships(CROWD, bets=BETS, listed=LISTED, pot=1240, carried=True),
    "airships-bust": replace(
        airships(NAMES[:3], tone=Tone.BAD, headline="Bust! Buy 5 dice for 5 chips?", dice=dice("1 2 2 3 b4")),
        moments=(Moment(1, Cue.BUST, -1, "Bust!"),),
    ),
    "airships-won": replace(
        airships(CROWD[:5], winner=CROWD[0], player=None), moments=(Moment(1, Cue.WIN, -1.5, "Zoë wins"),)
    ),
    "airships-worst": replace(
        airships(CROWD, bets=BETS, listed=LISTED, turn=AirshipsTrip(25, 1000, 30, 2)), banners=BANNERS
    ),
    "question": replace(
        airships(
            (LONGEST, LONGEST[::-1]),
            asking=True,
            evidence=RINGED,
            dice=(*dice("X V 2 1"), DieView("?", True, ringed=True)),
            headline=f"Did {LONGEST} stand on 135?",
            detail="Five dice came when the last player could have stood, so this roll waits for an answer",
        ),
        keep=ButtonView(f"No: it is {LONGEST}'s roll", "menu", True, Span(-1, 0.5)),
    ),
    "menu": page("Table menu", items=tuple(Item(label) for label in MENU), cursor=2),
    "menu-short": page(
        "Choose a game", items=(Item("Ship, Captain, and Crew", "5 minutes"), Item("Airships", "to 300"))
    ),
    "menu-long": page(
        "Who is leaving?",
        items=tuple(Item(name, "tab −15", colour=n) for n, name in enumerate(CROWD)),
        cursor=15,
    ),
    "menu-dice": page(
        "Fix a die",
        text=("What does the ringed die show?",),
        dice=(*dice("X V 2 1"), DieView("3", True, ringed=True)),
        items=tuple(Item(f"It is a {face}", dice=dice(face)) for face in "1234VX"),
    ),
    "countdown": page(
        "Undo",
        text=("Taking back Ann's roll of 6 5 4 1 2.", "Press either button to cancel."),
        tone=Tone.WARNING,
        countdown=Span(-1, 2),
    ),
    "health": page("Health", rows=HEALTH),
    "listed": page("Put right this deal", rows=tuple(Row(note) for note in LISTED * 6)),
    "calibration": page(
        "Show the dice",
        text=("Too dark: add a light.", "Put five dice in the tray, each with its 3 on top."),
        tone=Tone.BAD,
        dice=dice("3 3 3 3 b3"),
        picture=RINGED,
        step=(3, 4),
        progress=0.4,
        items=(Item("Skip"), Item("Cancel")),
    ),
    "no-picture": page("Last throws", picture=Picture("gone"), rows=HEALTH[:3], step=(11, 20)),
    "name": View(Entry("Name for the red seat", "Zoë Ång", KEYS, 4, "That name is taken"), NEXT, CHOOSE),
    "pin": View(
        Entry("Operator's PIN", "••", tuple(Item(key) for key in (*"1234567890", "Delete", "Done")), 11),
        NEXT,
        CHOOSE,
    ),
    "settle": settle(CROWD[:4]),
    "settle-20": settle(CROWD),
    "idle": View(Idle(LESSON, (1, 5)), ButtonView("How to play", "menu"), ButtonView("Start a game")),
    "idle-airships": View(
        Idle(replace(LESSON, title="Airships", game="airships", dice=dice("V X 3 3 star")), (2, 5)),
        stand=ButtonView("Start"),
    ),
    "idle-dimmed": View(Idle(RECORDS, (5, 5), dimmed=True), ButtonView("Wake"), ButtonView("Start a game")),
}
