"""Follows each die from reading to reading, so that a die is new exactly once. Knows no game."""

from collections import Counter
from dataclasses import dataclass, field, replace
from math import hypot

from kiosk.table.log import Note
from vision.reading import Arrival, Die, Doubt, Reading

SAME_PLACE = 0.35  # in die edges: what a refocus or a passing hand can shift a centre by
UNDERNEATH = 1.2  # the lower die of a stack lies this near the upper one
MOST_HIDDEN = 20


@dataclass(eq=False)
class Piece:
    """One die, for as long as it stays in the tray. `read` is what counts; `seen` is how it lies now."""

    read: Die
    seen: Die
    thrown: bool
    problem: str | None = None  # with the whole picture, when it was read
    lying: bool = True
    knocked: bool = False  # on to another face, by a later die
    uncovered: bool = False  # it seems to have lain under another die
    pinned: bool = False  # no later look can clear its doubt
    said_face: str | None = None  # what the players answered
    said_black: bool | None = None

    @property
    def faint(self) -> bool:
        """Perhaps a coin or a bottle cap."""
        return self.read.doubt in (Doubt.FAINT, Doubt.UNKNOWN) and not self.said_face

    @property
    def cocked(self) -> bool:
        return not self.read.flat and not self.said_face

    def lay_on(self, other: "Piece") -> bool:
        return _apart(self.seen, other.read) < UNDERNEATH

    def pin(self, doubt: Doubt) -> None:
        self.read, self.pinned = replace(self.read, doubt=doubt), True

    def tear(self) -> None:
        """It has been read as two different faces, so only the players can say which counts."""
        first, *rest = self.read.guesses
        self.read = replace(self.read, guesses=(first, self.seen.guesses[0], *rest))
        self.knocked = False
        self.pin(Doubt.UNCLEAR)


@dataclass(eq=False)
class Handful:
    """Dice that arrived together and are not yet scored, with what has been asked about them."""

    pieces: list[Piece]
    beside: list[Piece]  # what else lay in the tray
    gone: list[Piece]  # what had lain there in the reading before
    reading: Reading
    picture: str | None
    at: float
    offered: bool = False  # to be counted by hand
    mixed: bool = False  # some good dice of it were thrown again while others stood
    vouched: bool = False  # a press said to count them
    denied: set[str] = field(default_factory=set)  # the stories that the players said no to
    notes: list[Note] = field(default_factory=list)

    @property
    def thrown(self) -> list[Piece]:
        return [piece for piece in self.pieces if piece.thrown]

    @property
    def set_down(self) -> list[Piece]:
        return [piece for piece in self.pieces if not piece.thrown and piece.lying and not piece.faint]


class Tracker:
    def __init__(self) -> None:
        self.pieces: list[Piece] = []
        self._hidden: list[Piece] = []  # missing from a picture that could not be trusted
        self._blind = True

    def distrust(self) -> None:
        """Whatever the next reading finds lying may have been scored already."""
        self._blind = True

    def see(self, reading: Reading, picture: str | None, now: float) -> Handful | None:
        """The dice that are new in this reading, if any."""
        before = [*self._hidden, *self.pieces]
        known = _recognise(reading.dice, before)
        tumbled = any(d.arrival is Arrival.TUMBLED for i, d in enumerate(reading.dice) if i not in known)
        if not tumbled:
            known = _without_shaken(reading.dice, known)
        self.pieces, new = [], []
        for index, die in enumerate(reading.dice):
            if piece := known.get(index):
                _update(piece, die, reading.problem, tumbled)
            else:
                piece = Piece(die, die, die.arrival is Arrival.TUMBLED, reading.problem)
                new.append(piece)
            self.pieces.append(piece)
        gone = [piece for piece in before if piece not in self.pieces]
        self._hidden = gone[-MOST_HIDDEN:] if reading.problem else []
        for piece in gone:
            piece.lying = piece in self._hidden
        _uncover(new, gone)
        if self._blind or _found_again(new, gone):
            new = [piece for piece in new if piece.read.arrival is not Arrival.UNKNOWN or tumbled]
        self._blind = self._blind and reading.problem is not None
        beside = [piece for piece in self.pieces if piece not in new]
        return Handful(new, beside, gone, reading, picture, now) if new else None


def _apart(one: Die, other: Die) -> float:
    return hypot(one.x - other.x, one.y - other.y) / max(one.size, 1.0)


def _recognise(dice: tuple[Die, ...], before: list[Piece]) -> dict[int, Piece]:
    """Which of these dice were there before: by track, or else by lying exactly as they did."""
    known: dict[int, Piece] = {}
    free = list(before)
    for index, die in enumerate(dice):
        followed = die.arrival in (Arrival.UNMOVED, Arrival.SLID)
        for piece in free:
            if piece.seen == die or (followed and piece.seen.track == die.track):
                known[index] = piece
                free.remove(piece)
                break
    others = [i for i, die in enumerate(dice) if i not in known and die.arrival is not Arrival.TUMBLED]
    alike: dict[int, Piece] = {}
    for index in others:
        for piece in free:
            if piece.seen.face == dice[index].face and _apart(piece.seen, dice[index]) < SAME_PLACE:
                alike[index] = piece
                free.remove(piece)
                break
    # One die of a cupful may land by chance just as an old one lay.
    by_chance = len(alike) == 1 < len(others) and all(dice[i].arrival is Arrival.PLACED for i in others)
    return known if by_chance else known | alike


def _without_shaken(dice: tuple[Die, ...], known: dict[int, Piece]) -> dict[int, Piece]:
    """Dice pushed about until several show new faces may have been meant as a throw."""
    slid = [index for index in known if dice[index].arrival is Arrival.SLID]
    turned = sum(dice[index].face != known[index].seen.face for index in slid)
    return known if turned < 3 else {index: piece for index, piece in known.items() if index not in slid}


def _update(piece: Piece, die: Die, problem: str | None, tumbled: bool) -> None:
    """A sure reading stands. A doubtful one gives way to a better look at the same untouched die."""
    first, moved = piece.read, die.arrival is Arrival.SLID
    piece.knocked |= tumbled and moved and die.face != piece.seen.face
    touched = moved or _apart(first, die) >= SAME_PLACE or piece.seen.arrival is Arrival.SLID
    piece.seen = die
    if problem or piece.said_face or piece.pinned:
        return
    if first.doubt or piece.problem:
        if die.doubt and not piece.problem and not (first.doubt is Doubt.COCKED and die.flat):
            return
        piece.read, piece.problem = die, None
        was_underneath = first.doubt is Doubt.STACKED and not moved
        if touched and not was_underneath and (not first.flat or die.face != first.face):
            piece.thrown = False
    elif not touched and not die.doubt and die.face != first.face:
        piece.tear()


def _uncover(new: list[Piece], gone: list[Piece]) -> None:
    """A die that appears where the top of a stack was lifted off was thrown with it."""
    for top in gone:
        if top.thrown and top.read.doubt is Doubt.STACKED:
            near = [piece for piece in new if not piece.thrown and top.lay_on(piece)]
            for piece in near[:1]:
                piece.thrown = True


def _found_again(new: list[Piece], gone: list[Piece]) -> bool:
    """Whether these are the old dice, seen afresh after a gap in which the camera moved."""
    return len(new) > 2 and Counter(p.read.face for p in new) == Counter(p.seen.face for p in gone)
