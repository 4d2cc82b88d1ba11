"""All that a screen shows, as plain immutable data: two equal views look the same.

Nothing here changes merely because time passes. Whatever runs (a ring, a countdown, a moment)
carries its times on the main loop's clock, and the screen works out how far it has got.
"""

from collections.abc import Hashable
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from kiosk.table.speech.phrases import Phrase

Point = tuple[float, float]

LIVE = "live"  # the key of the camera's newest frame
FILM = "film of "  # before a throw's key, it asks for that throw's film as it is playing
NO_CURSOR = -1


class Tone(StrEnum):
    PLAIN = "plain"
    GOOD = "good"
    WARNING = "warning"
    BAD = "bad"


@dataclass(frozen=True)
class Span:
    """A stretch of time that is drawn filling up or running down."""

    start: float
    end: float

    def fraction(self, now: float) -> float:
        if now >= self.end:
            return 1.0
        return max(0.0, now - self.start) / (self.end - self.start) if now > self.start else 0.0


@dataclass(frozen=True)
class ScoringGroup:
    """Dice of one roll that score together, as this face."""

    face: str
    points: int


@dataclass(frozen=True)
class DieView:
    """A drawn die. `face` is 1 to 6, V, X, star, or ? for one that is not known yet."""

    face: str
    black: bool = False
    scoring: bool = False
    ringed: bool = False  # the die that is being asked about, fixed or typed in
    note: str = ""  # a word under it: "ship", "cargo", "as X"
    touch: int | None = None  # a tap on it arrives as `Touch` with this index
    roll: int = 0  # which roll of the turn it came from, counted from 1; 0 if that is not told
    group: ScoringGroup | None = None  # the dice of a group stand next to each other


@dataclass(frozen=True)
class Mark:
    """A die in a picture, in the camera frame's pixels. WARNING and BAD ones are ringed."""

    x: float
    y: float
    size: float
    label: str = ""
    tone: Tone = Tone.PLAIN


@dataclass(frozen=True)
class Picture:
    """A camera frame by its key. The screen is handed the pixels separately, and may get none."""

    key: str = LIVE
    marks: tuple[Mark, ...] = ()
    outline: tuple[Point, ...] = ()
    film: str = ""  # with this caption, the throw's film plays in the picture's place, if it is still kept


@dataclass(frozen=True)
class ActionReplay:
    """A big moment, shown again for the time of `span`."""

    picture: Picture
    span: Span


@dataclass(frozen=True)
class QrCode:
    """A code to scan. `modules` has a row of bytes, 1 for dark, for each row of the code, with no border."""

    modules: tuple[bytes, ...]
    caption: str = ""


@dataclass(frozen=True)
class Item:
    """One choice in a menu. `colour` is a seat's colour, as in `Seat`."""

    label: str
    value: str = ""  # at the right: a setting's value, a tab, a price
    dice: tuple[DieView, ...] = ()
    colour: int | None = None
    enabled: bool = True  # if not, it is greyed: it keeps its place, and choosing it says why
    ticked: bool = False


@dataclass(frozen=True)
class Row:
    """A line of a table of facts. It cannot be chosen."""

    label: str
    value: str = ""
    tone: Tone = Tone.PLAIN
    colour: int | None = None
    cells: tuple[str, ...] = ()  # short columns between the label and the value, aligned from row to row
    heading: bool = False  # names the columns: it comes first, and is repeated on every page


@dataclass(frozen=True)
class Seat:
    """A player. `colour` indexes `kiosk.table.seats.COLOURS`, and is theirs for the sitting."""

    name: str
    colour: int
    score: int | None = 0  # None for somebody who has yet to score in this deal, or is not in it
    tab: int | None = None  # None in points-only play
    status: Literal["waiting", "playing", "done", "out", "joining", "winner"] = "waiting"
    leading: bool = False


@dataclass(frozen=True)
class CallView:
    """One way to take the star. With no `face` it scores nothing and is thrown again."""

    face: str | None
    points: int  # of the whole roll
    dice_left: int
    chosen: bool = False  # it is the call that the dice and the total are shown with


@dataclass(frozen=True)
class Result:
    """How the last deal ended."""

    title: str  # "Ann and Bo tie on 9"
    pot: tuple[Row, ...] = ()  # the parts of the new pot, and last their sum


@dataclass(frozen=True)
class Play:
    """A deal in progress, or just over."""

    game: str
    seats: tuple[Seat, ...]
    turn: Hashable  # the game's own, from its module in `kiosk.table.games`
    player: str | None = None  # None once there is a winner
    winner: str | None = None
    pot: int | None = None  # None in points-only play; after a win, what the winner took
    carried: bool = False
    headline: str = ""  # what to do next, or the question: "Ann: throw 2 dice"
    detail: str = ""  # a smaller line: what just happened, or why
    tone: Tone = Tone.PLAIN  # anything but PLAIN is said loudly
    asking: bool = False  # the headline is a question that the two buttons answer
    dice: tuple[DieView, ...] = ()  # the last roll, or the dice being asked about
    dice_owner: str | None = None  # who threw them: not `player`, once the turn has passed
    kept: tuple[DieView, ...] = ()  # set aside in the rolls before
    tray: Picture = Picture()
    hints: tuple[Row, ...] = ()  # odds, as Row("Bust", "21%"); none when the operator hides them
    bets: tuple[str, ...] = ()
    listed: tuple[str, ...] = ()  # counted by hand, ignored, typed in, fixed or undone; oldest first
    dice_count: int = 5  # that the game has
    earlier: Row | None = None  # points of dice that have been picked up again: Row("roll 1", "+35")
    outcome: Row | None = None  # of the turn that the dice are from, once it is over: Row("scored", "30")
    calls: tuple[CallView, ...] = ()  # while there is more than one, in the order that KEEP steps through
    result: Result | None = None  # until the first throw of the next deal
    code: QrCode | None = None  # for newcomers
    public_headline: str = ""  # for other screens, if the headline is for the table's alone
    heat: tuple[str, ...] = ()  # in a knockout: how the heat stands, and who is on next
    evidence: Picture | None = None  # the one in which the dice in question were read
    replay: ActionReplay | None = None
    handover: float = 0.0  # when the dice of a turn that has its `outcome` give way to the next player
    shows_tray: bool = False  # whether the live picture is worth its room


@dataclass(frozen=True)
class Page:
    """Any menu, question, text page or picture page: every part but the title may be left out."""

    title: str
    text: tuple[str, ...] = ()  # paragraphs, to be wrapped
    tone: Tone = Tone.PLAIN  # of the first paragraph
    dice: tuple[DieView, ...] = ()
    rows: tuple[Row, ...] = ()
    picture: Picture | None = None
    items: tuple[Item, ...] = ()  # up to 100: the screen scrolls to the cursor
    cursor: int = 0
    step: tuple[int, int] | None = None  # (2, 4) is step or page 2 of 4
    progress: float | None = None  # a bar, 0 to 1
    countdown: Span | None = None
    code: QrCode | None = None  # drawn where a picture would be
    close_up: bool = False  # the picture takes most of the page, and is cropped to its marks


@dataclass(frozen=True)
class Entry:
    """A name or a PIN, spelt from a grid of keys. K and S are letters, unless it is `secret`."""

    title: str
    text: str
    items: tuple[Item, ...]
    cursor: int = 0  # or NO_CURSOR
    problem: str = ""
    # (first, middle, end): KEEP narrows the choice to items[first:middle], and STAND to the rest.
    halves: tuple[int, int, int] | None = None
    hint: str = ""  # how to use the keys
    secret: bool = False  # a PIN: only digits can be typed


@dataclass(frozen=True)
class PaymentView:
    payer: str
    payee: str
    chips: int


@dataclass(frozen=True)
class Settle:
    title: str
    seats: tuple[Seat, ...]  # everyone with a tab, those who have left included
    payments: tuple[PaymentView, ...]
    text: str = ""


@dataclass(frozen=True)
class Slide:
    title: str
    text: tuple[str, ...] = ()
    dice: tuple[DieView, ...] = ()
    rows: tuple[Row, ...] = ()
    game: str | None = None  # None for the house records


@dataclass(frozen=True)
class Idle:
    """The idle show. The screen keeps it moving, and dims it when told to."""

    slide: Slide
    step: tuple[int, int] = (1, 1)
    dimmed: bool = False
    code: QrCode | None = None


@dataclass(frozen=True)
class EntrantView:
    """A place in a heat. One that is "to come" is named for the heat that will fill it."""

    name: str
    status: Literal["in", "through", "out", "scratched", "to come"] = "in"
    wins: int = 0  # told only where a heat takes more than one


@dataclass(frozen=True)
class HeatView:
    number: int
    title: str
    entrants: tuple[EntrantView, ...]
    status: Literal["waiting", "next", "playing", "done"] = "waiting"
    feeds: int | None = None  # the number of the heat that its winner goes to


@dataclass(frozen=True)
class RoundView:
    title: str
    heats: tuple[HeatView, ...]


@dataclass(frozen=True)
class Bracket:
    """A knockout: those who have `entered` until the draw, and its `rounds` after it.

    Each of `pages` is as much of the rounds as a screen has room for. The first has the heat that is on.
    """

    title: str
    headline: str
    detail: str = ""
    on_next: str = ""  # a sentence, for a screen that is showing a heat in play
    entered: tuple[str, ...] = ()
    rounds: tuple[RoundView, ...] = ()
    pages: tuple[tuple[RoundView, ...], ...] = ()
    champion: str | None = None
    code: QrCode | None = None  # for entering from a phone


Body = Play | Page | Entry | Settle | Idle | Bracket


@dataclass(frozen=True)
class ButtonView:
    """What a button does now. With no label it does nothing, and its lamp is out."""

    label: str = ""
    hold_label: str = ""  # what holding it does: "menu", "back"
    down: bool = False
    ring: Span | None = None  # fills while it is held
    note: str = ""  # what else a tap does, or with no label why it may not be used

    @property
    def lit(self) -> bool:
        return bool(self.label)


class Cue(StrEnum):
    """What a moment marks."""

    DEAL = "deal"
    ROLL = "roll"
    KEEP = "keep"
    BANK = "bank"
    BUST = "bust"
    ALL_FIVE = "all five"
    CREW = "crew"  # ship, captain and crew are all aboard
    LEADER = "leader"
    CARRIED = "carried"
    WIN = "win"
    CHIPS = "chips"  # a buy, or a side bet placed or settled
    TURN = "turn"  # the turn passed sooner than its player may think
    QUESTION = "question"
    CORRECTION = "correction"
    CLICK = "click"
    REFUSED = "refused"
    RECORD = "record"  # a new house record
    SPEECH = "speech"  # the caller speaks; it has no sound effect and nothing to draw


@dataclass(frozen=True)
class Moment:
    """Something to animate and sound, once. `serial` only ever rises; `text` may be empty.

    `phrases` is what a SPEECH moment says, in place of whatever the caller is still saying.
    """

    serial: int
    cue: Cue
    at: float
    text: str = ""
    player: str | None = None
    phrases: tuple[Phrase, ...] = ()


@dataclass(frozen=True)
class Banner:
    """A fault or a passing notice, shown over any body."""

    text: str
    tone: Tone = Tone.WARNING


@dataclass(frozen=True)
class View:
    body: Body
    keep: ButtonView = ButtonView()
    stand: ButtonView = ButtonView()
    banners: tuple[Banner, ...] = ()
    moments: tuple[Moment, ...] = ()  # those of the last few seconds, oldest first
    tray: tuple[Point, ...] = ()  # its outline in the camera's pictures, if that is known
