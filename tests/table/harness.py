"""A table on a fake clock, with a tray that gives readings as the watcher would.

Dice are written as in moves, "X V 2 3 b4", each with an optional sign of what the reader doubts:
4?5 is unclear (a 4, or else a 5), 4/ cocked, 4^ stacked, 4~ of doubtful colour, 4* perhaps no die,
and 4! a face of the other set.
"""

import json
import re
from dataclasses import replace
from itertools import count

from kiosk.rules import HouseRules
from kiosk.table.buttons.inputs import Button, Edge, KeyPress, Touch, Typed
from kiosk.table.memory import RememberedLineup
from kiosk.table.options import Options
from kiosk.table.table import Table
from kiosk.table.view import Page, Play
from vision.dice_sets import as_dice_set
from vision.reading import Arrival, Die, Doubt, Guess, Origin, Reading

KEEP, STAND = Button.KEEP, Button.STAND
DOUBTS = {
    "": None,
    "?": Doubt.UNCLEAR,
    "/": Doubt.COCKED,
    "^": Doubt.STACKED,
    "~": Doubt.COLOUR,
    "*": Doubt.FAINT,
    "!": Doubt.OTHER_SET,
}
SIZE = 40.0
ORIGINS = {
    Arrival.TUMBLED: Origin(thrown=0.999, unthrown=0.001),
    Arrival.PLACED: Origin(thrown=0.01, unthrown=0.99),
    Arrival.UNKNOWN: Origin(thrown=0.2, unthrown=0.8),
}
STOPPING = ("Settle up", "Finish playing", "Pay a debt", "Last round", "End game")


def way_to(label, page):
    """The items to choose. What the table menu does not list is on one of the two pages under it."""
    if page.title != "Table menu" or label in [item.label for item in page.items]:
        return [label]
    return ["Stop or settle up" if label in STOPPING else "More", label]


class Log:
    """A sink that remembers everything, and can be made to fail."""

    def __init__(self):
        self.moves, self.notes, self.finished = [], [], []
        self.sitting = None
        self.broken = False

    def _check(self):
        if self.broken:
            raise OSError("the disk is full")

    def begin(self, sitting):
        self._check()
        self.sitting = sitting

    def append(self, steps, notes):
        self._check()
        self.moves += [str(step.move) for step in steps]
        self.notes += notes
        self.sitting = steps[-1]

    def note(self, note):
        self._check()
        self.notes.append(note)

    def finish(self, why):
        self._check()
        self.finished.append(why)
        self.sitting = None


class Pub:
    """`Pub("ship")` has Ann and Bo playing. `Pub()` is on the idle show."""

    presses = 0

    def __init__(self, game=None, players="Ann Bo", *, throws="tumbled", hints=True, parts=None, **rules):
        self.now = 100.0
        self.log = Log()
        self.parts = parts or {}  # more arguments for the table
        self.table = Table(Options(HouseRules(**rules), throws, hints), self.log, self.now, **self.parts)
        self.dice = []
        self._tracks, self._pictures = count(1), count(1)
        if game:
            self.table.start(game, players.split(), self.now)
        self.show()

    def wait(self, seconds):
        end = self.now + seconds
        while self.now < end:
            self.now = min(end, self.now + max(0.1, seconds / 20))
            self.table.tick(self.now)

    # The tray. Each verb but `take` ends with the tray at rest, and a second's pause.

    def die(self, word, arrival):
        black, face, sign, second = re.fullmatch(r"(b?)(star|[1-6VX])([?/^~*!]?)(.*)", word).groups()
        faces = dict.fromkeys([face, *([second] if second else []), *as_dice_set(self.table.dice_set).faces])
        top = 0.6 if sign == "?" else 0.99
        guesses = tuple(Guess(each, top * (1 - top) ** rank) for rank, each in enumerate(faces))
        darkness = 0.5 + (0.1 if sign == "~" else 0.49) * (1 if black or face == "star" else -1)
        track = next(self._tracks)
        origin = ORIGINS.get(arrival)
        if origin and sign == "*":
            origin = Origin(0.3 * origin.thrown, 0.3 * origin.unthrown, litter=0.7)
        return Die(guesses, darkness, *self._place(track), SIZE, DOUBTS[sign], arrival, track, origin=origin)

    @staticmethod
    def _place(number):
        return 100.0 + 70 * (number % 13), 100.0 + 70 * (number % 7)

    def find(self, faces):
        """The places in `dice` of these faces, the oldest die first."""
        found = []
        for word in faces.split():
            found.append(
                next(i for i, die in enumerate(self.dice) if i not in found and word_for(die) == word)
            )
        return found

    def show(self, problem=None, pause=1.0):
        self.table.see(Reading(tuple(self.dice), problem), self.now, f"picture {next(self._pictures)}")
        self.dice = [replace(die, arrival=Arrival.UNMOVED, origin=None) for die in self.dice]
        self.wait(pause)

    def take(self, faces=None, leave=""):
        """Picks up these dice, or all but those to leave, too quickly for a reading."""
        going = self.find(faces) if faces else set(range(len(self.dice))) - set(self.find(leave))
        self.dice = [die for index, die in enumerate(self.dice) if index not in going]

    def pick_up(self, faces=None, leave=""):
        self.take(faces, leave)
        self.show()

    def add(self, faces, arrival=Arrival.TUMBLED, **shown):
        """Throws without picking anything up."""
        self.dice += [self.die(word, arrival) for word in faces.split()]
        self.show(**shown)

    def throw(self, faces, leave="", **shown):
        self.take(leave=leave)
        self.add(faces, **shown)

    def set_down(self, faces):
        self.add(faces, Arrival.PLACED)

    def cup(self, faces, leave=""):
        self.pick_up(leave=leave)
        self.set_down(faces)

    def move(self, faces, to=None, arrival=Arrival.SLID):
        """Slides these dice, perhaps on to other faces, with no reading yet."""
        for index, word in zip(self.find(faces), (to or faces).split(), strict=True):
            old, new = self.dice[index], self.die(word, arrival)
            where = {"x": old.x, "y": old.y} if arrival is Arrival.UNMOVED else {}
            origin = (
                Origin(0.0001, 0.001, earlier=((old.track, 0.999),))
                if arrival is Arrival.SLID
                else new.origin
            )
            self.dice[index] = replace(new, track=old.track, origin=origin, **where)

    def knock(self, kept, faces, odds=None, arrival=Arrival.TUMBLED, **shown):
        """A throw hits this kept die, which may now be any of the first of `faces`, by these `odds`."""
        track = self.dice[self.find(kept)[0]].track
        self.take(kept)
        dice = [self.die(word, arrival) for word in faces.split()]
        for at, each in enumerate(odds or [1.0] * len(dice)):
            dice[at] = replace(dice[at], origin=dice[at].origin._replace(earlier=((track, each),)))
        self.dice += dice
        self.show(**shown)

    def slide(self, faces, to=None):
        self.move(faces, to)
        self.show()

    def reread(self, faces, to):
        """The dice have not moved, but the reader sees them differently."""
        self.move(faces, to, Arrival.UNMOVED)
        self.show()

    def lose_track(self):
        """A gap in the video: the watcher no longer knows which die is which."""
        self.dice = [
            replace(die, arrival=Arrival.UNKNOWN, track=next(self._tracks), origin=None) for die in self.dice
        ]

    def power_cut(self):
        memory = self.table.memory.to_json()
        self.table = Table(self.table.options, self.log, self.now, **self.parts)
        self.table.memory = RememberedLineup.from_json(json.loads(json.dumps(memory)))
        if self.log.sitting:
            self.table.resume(self.log.sitting, self.now)
        self.lose_track()
        self.show()

    # The buttons

    def edge(self, button, down):
        self.presses += down
        self.table.handle(Edge(button, down, self.now), self.now)

    def hold(self, button, seconds, pause=0.6):
        self.edge(button, True)
        self.wait(seconds)
        self.edge(button, False)
        self.wait(pause)

    def tap(self, *buttons, pause=0.6):
        for button in buttons:
            self.hold(button, 0.08, pause)

    def key(self, *keys):
        for key in keys:
            self.table.handle(KeyPress(key, self.now), self.now)
            self.wait(0.6)

    def type(self, text):
        self.table.handle(Typed(text, self.now), self.now)

    def touch(self, label):
        self.table.handle(Touch(self.items.index(label), self.now), self.now)
        self.wait(0.6)

    def choose(self, *labels):
        """Steps to each item with KEEP, and chooses it with STAND."""
        for label in (step for wanted in labels for step in way_to(wanted, self.body)):
            assert label in self.items, f"no {label!r} among {self.items}"
            while self.items[self.body.cursor] != label:
                self.tap(KEEP, pause=0.1)
            self.tap(STAND)

    def something_else(self, *labels):
        """Says no to every answer about the dice, and chooses from the menu that follows."""
        while self.buttons[1] != "Yes: something else":
            self.tap(KEEP, pause=0.1)
        self.tap(STAND)
        self.choose(*labels)

    def spell(self, *keys):
        """Halves the speller's keys down to each of these, going by what the screen lights."""
        for key in keys:
            at = self.items.index(key.upper() if len(key) == 1 else key)
            while True:
                first, middle, end = self.body.halves
                self.tap(KEEP if at < middle else STAND, pause=0.1)
                if (middle - first if at < middle else end - middle) == 1:
                    break
        self.wait(0.5)

    def menu(self, *labels):
        self.hold(KEEP, 1.6)
        self.choose(*labels)

    # What can be seen

    @property
    def view(self):
        return self.table.view()

    @property
    def body(self):
        return self.view.body

    @property
    def state(self):
        return self.table.sitting.state

    @property
    def moves(self):
        return self.log.moves

    @property
    def items(self):
        return [item.label for item in self.body.items]

    @property
    def enabled(self):
        return [item.label for item in self.body.items if item.enabled]

    @property
    def buttons(self):
        return self.view.keep.label, self.view.stand.label

    @property
    def says(self):
        body = self.body
        if isinstance(body, Play):
            return f"{body.headline} | {body.detail}"
        return " | ".join([body.title, *body.text]) if isinstance(body, Page) else body.title

    @property
    def banners(self):
        return " | ".join(banner.text for banner in self.view.banners)

    @property
    def ringed(self):
        return [(mark.x, mark.y) for mark in self.body.tray.marks if mark.tone != "plain"]

    def where(self, faces):
        return [(self.dice[index].x, self.dice[index].y) for index in self.find(faces)]


def word_for(die):
    return f"b{die.face}" if die.colour == "black" and die.face != "star" else die.face
