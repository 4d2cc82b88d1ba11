"""A walk through operator mode that stops at each kind of page: for the guide's pictures, and for a test."""

import tempfile
from pathlib import Path

from hardware.health import Health
from kiosk.operator import Operator, Vitals
from kiosk.table.buttons.gestures import Gestures
from tests.operator.landlord import Landlord, keep_throw, services_in, small_table

A_PI = Health("Raspberry Pi 4", 54.0, 0, 21_400_000_000, "ext4", writable=True)


def pictures(table=None):
    """Yields a name, a view, and the lookup for that view's pictures."""
    table = table or small_table()
    with tempfile.TemporaryDirectory() as folder:
        services = services_in(Path(folder), vitals=lambda: Vitals(30, 60), health=lambda _: A_PI)
        landlord = Landlord(services, table, calibrate=True)
        for name in _walk(landlord):
            landlord.wait(0.1)
            view, live = landlord.view, table.frame()[0]
            held = {"live": live}
            if picture := getattr(view.body, "picture", None):
                held.setdefault(picture.key, landlord.operator.picture(picture.key))
            yield name, view, held.get


def _walk(landlord):
    table, services = landlord.table, landlord.services
    table.lay("6 5 4 1 2")
    table.set_glare(1)
    landlord.wait_for("Glare")
    yield "aim"
    table.set_glare(0)
    landlord.choose("Go on")
    landlord.wait(1)
    yield "empty"
    table.lay("")
    landlord.wait_for("Is this the tray?")
    yield "tray"
    landlord.choose("Adjust the line")
    yield "adjust"
    landlord.choose("Done", "Yes, go on")
    yield "which"
    landlord.choose("Ordinary dice")
    landlord.teach_by_throws(["6 5 4 1 2"])
    landlord.wait_for("Throw 2 of 4")
    yield "throws"
    for number, faces in enumerate(("2 2 1 4 6", "5 5 4 2 1", "2 4 6 6 1"), 2):
        landlord.wait_for(f"Throw {number} of 4")
        table.lay(faces)
    landlord.wait_for("Show five 3s")
    landlord.wait(1)
    table.lay("3 3 3 3 5")
    landlord.wait_for("not 3")
    yield "dice"
    landlord.show("3")
    for number, faces in enumerate(("6 5 4 1 2", "5 5 4 2 1")):
        landlord.throw(faces)
        if number == 1:
            yield "prove"
        landlord.choose("Yes, that is right")
    yield "passed"
    landlord.choose("Choose a PIN", "1", "2")
    yield "pin"
    landlord.choose("3", "4")
    yield "pin-again"
    landlord.choose(*"1234")
    keep_throw(services, table.frame()[0], "Ann: 5 5 4 2 1")
    landlord.operator = Operator(services, Gestures(), landlord.now, ask_pin=False)
    yield "menu"
    for name, *route in (
        ("rules", "House rules"),
        ("throw", "Last throws", "Ann: 5 5 4 2 1"),
        ("buttons", "Test the devices", "Buttons and lamps"),
        ("health", "Health"),
        ("audits", "Audits"),
        ("reset", "Reset the records"),
    ):
        landlord.choose(*route)
        yield name
        for _ in route:
            landlord.go_back()
