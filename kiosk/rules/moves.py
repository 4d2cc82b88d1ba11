"""Everything that can be done at the table. `str(move)` is its line of notation."""

from dataclasses import dataclass

from kiosk.rules.dice import STAR, Due
from kiosk.rules.house import Game
from kiosk.rules.names import quoted


@dataclass(frozen=True)
class Roll:
    """The dice just thrown. In a game with no black die, all go in `white`."""

    white: tuple[str, ...]
    black: str | None = None

    @property
    def faces(self) -> tuple[str, ...]:
        return (*self.white, self.black) if self.black else self.white

    @property
    def due(self) -> Due:
        return Due(len(self.white), self.black is not None)

    def plus(self, other: "Roll") -> "Roll":
        return Roll(self.white + other.white, self.black or other.black)

    @property
    def text(self) -> str:
        black = [self.black if self.black == STAR else f"b{self.black}"] if self.black else []
        return " ".join([*self.white, *black])

    def __str__(self) -> str:
        return f"roll {self.text}"


@dataclass(frozen=True)
class Keep:
    """Go on. `face` names the call: what the star is taken as, say."""

    face: str | None = None

    def __str__(self) -> str:
        return f"keep {self.face}" if self.face else "keep"


@dataclass(frozen=True)
class Bet:
    """`backer` puts `stake` against the `lay` of `layer` that the next trip of `player` reaches `amount`."""

    backer: str
    layer: str
    player: str
    amount: int
    stake: int
    lay: int

    @property
    def people(self) -> tuple[str, str, str]:
        return self.backer, self.layer, self.player

    def __str__(self) -> str:
        return f"bet {' '.join(map(quoted, self.people))} {self.amount} {self.stake} {self.lay}"


@dataclass(frozen=True)
class Next:
    """Deal again, perhaps another game or with some house rules changed."""

    game: Game | None = None
    changes: tuple[tuple[str, str], ...] = ()

    def __str__(self) -> str:
        game = [self.game] if self.game else []
        return " ".join(["next", *game, *(f"{name}={value}" for name, value in self.changes)])


@dataclass(frozen=True)
class Join:
    name: str

    def __str__(self) -> str:
        return f"join {quoted(self.name)}"


@dataclass(frozen=True)
class Leave:
    name: str

    def __str__(self) -> str:
        return f"leave {quoted(self.name)}"


@dataclass(frozen=True)
class Rename:
    """Give a player, seated or gone, another name. Their seat, score, tab and bets go with it."""

    old: str
    new: str

    def __str__(self) -> str:
        return f"rename {quoted(self.old)} {quoted(self.new)}"


@dataclass(frozen=True)
class Pay:
    """Record a debt as settled: the tab of `payer` rises by `chips`, and that of `payee` falls."""

    payer: str
    payee: str
    chips: int

    def __str__(self) -> str:
        return f"pay {quoted(self.payer)} {quoted(self.payee)} {self.chips}"


@dataclass(frozen=True)
class _OneWord:
    def __str__(self) -> str:
        return type(self).__name__.lower()


class Stand(_OneWord):
    """End the turn and take its score."""


class Buy(_OneWord):
    """Pay to throw the dice of a bust again."""


class Pass(_OneWord):
    """Accept a bust."""


class Skip(_OneWord):
    """End an absent player's turn with nothing."""


class Time(_OneWord):
    """Make the round in progress the last."""


class End(_OneWord):
    """Void the deal."""


class Undo(_OneWord):
    """Take back the last move that still stands."""


# These belong to nobody's turn, so they may come between any two moves of one.
Aside = Bet | Join | Leave | Rename | Pay | Time
Move = Roll | Keep | Stand | Buy | Pass | Next | Skip | End | Undo | Aside
