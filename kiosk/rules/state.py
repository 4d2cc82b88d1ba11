"""A moment in a sitting, and what a game has to say about it. Each game is a subclass of `State`."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, fields
from typing import ClassVar, NamedTuple, Self

from kiosk.rules.dice import ORDINARY, Due
from kiosk.rules.events import Event, TurnEnd
from kiosk.rules.house import Game, Rule
from kiosk.rules.moves import Buy, Keep, Pass, Roll, Stand, Time
from kiosk.rules.refusal import Refused
from kiosk.rules.shared_state import SharedState
from kiosk.rules.turn import Call, LegalThrow, Meaning, Phase, Turn

LESSER_CALL = 0.15  # how likely a player is to choose a call that is worth less than the best


class BuyOffer(NamedTuple):
    """What it costs to throw the dice of a bust again, and how many such buys the turn has left."""

    price: int
    buys_left: int


@dataclass(frozen=True, kw_only=True)
class State(SharedState, ABC):
    """A game in play. Any fields that a subclass adds start from their defaults at each deal.

    A method that makes a move gives the state after it, and adds what the move caused to `events`.
    """

    game: ClassVar[Game]  # as typed in commands, and as stored
    title: ClassVar[str]
    dice: ClassVar[Due]  # all of them, which every turn starts with
    white_faces: ClassVar[tuple[str, ...]] = ORDINARY  # in the order of the ordinary faces for them
    black_faces: ClassVar[tuple[str, ...]] = ()
    house_rules: ClassVar[tuple[Rule, ...]] = ()
    turn_type: ClassVar[type[Turn]] = Turn
    starts_at_zero: ClassVar[bool] = True  # if not, a player has no score until a turn gives one
    takes_bets: ClassVar[bool] = False
    has_rounds: ClassVar[bool] = False
    best_turn_is_a_record: ClassVar[bool] = False
    dice_make_the_call: ClassVar[bool] = False  # whether the dice thrown next show which call was meant

    turn: Turn

    @classmethod
    def of(cls, shared: SharedState) -> Self:
        """This game at the same table, with nothing of its own under way."""
        kept = {field.name: getattr(shared, field.name) for field in fields(SharedState)}
        return cls(**kept, turn=cls.new_turn())

    @classmethod
    def new_turn(cls) -> Turn:
        return cls.turn_type(cls.dice)

    @property
    def on_ordinary_dice(self) -> bool:
        """False if the table has the game's own dice, which bear its faces."""
        return True

    # Moves

    @abstractmethod
    def after_roll(self, player: str, dice: Roll, call: Call | None, events: list[Event]) -> "State":
        """The roll is known to have the dice due. `call` is how it takes any roll before it."""

    @abstractmethod
    def after_turn(self, player: str, points: int | None, why: TurnEnd, events: list[Event]) -> "State":
        """Ends the turn with this score, or with none."""

    def after_own_move(self, player: str, move: Buy | Pass | Time, events: list[Event]) -> "State":
        """Makes a move that only some games have."""
        if isinstance(move, Time):
            raise Refused(f"time cannot be called in {self.title}, where a deal is one round")
        raise Refused(f"there is no buying or betting in {self.title}")

    def after_round(self, events: list[Event]) -> "State | None":
        """Everybody still in has had a turn. None has the deal decided on the scores as they stand."""
        return None

    @property
    @abstractmethod
    def standing_call(self) -> Call | None:
        """How standing would take the last roll, or None if it is not a roll to stand on."""

    @property
    def stand_score(self) -> int | None:
        """What standing would score, or None if the player may not stand."""
        call = self.standing_call
        return self.turn.total + call.points if call else None

    @property
    def buy_offer(self) -> BuyOffer | None:
        return None

    def why_not_stand(self) -> str:
        return f"{self.player} has nothing to stand on"

    def why_no_call(self) -> str:
        return "there is nothing to call"

    # Who ranks above whom

    @property
    def scoreboard(self) -> dict[str, int | None]:
        """The score of everybody in this deal, with None for those who have none."""
        dealt_in = () if self.starts_at_zero else (name for name in self.seats if name in self.order)
        return {**dict.fromkeys(dealt_in), **self.scores}

    def rank(self, score: int) -> int | None:
        """A higher rank beats a lower one. None is for a score that cannot win."""
        return score or None

    def beats(self, score: int, other: int | None) -> bool:
        """Whether `score` can win, and ranks above `other`."""
        own, rival = self.rank(score), None if other is None else self.rank(other)
        return own is not None and (rival is None or own > rival)

    @property
    def leaders(self) -> tuple[str, ...]:
        ranks = {name: self.rank(self.scores[name]) for name in self.still_in if name in self.scores}
        top = max((rank for rank in ranks.values() if rank is not None), default=None)
        return tuple(name for name, rank in ranks.items() if rank is not None and rank == top)

    @property
    def best(self) -> int | None:
        """The leading score, if anybody leads."""
        return next((self.scores[name] for name in self.leaders), None)

    def wins_by_outlasting(self, player: str) -> bool:
        """Whether this player has won once all the others have left or been dropped."""
        return True

    # What the next throw may mean

    @property
    def dues(self) -> tuple[Due, ...]:
        """The dice that a roll may have now, those of the best call first."""
        if self.turn.phase is Phase.THROW and not self.over:
            return (self.turn.due,)
        return tuple(dict.fromkeys(call.due for call in self.turn.open_calls))

    @property
    def chosen_call(self) -> Call | None:
        """The call that a `keep` has settled."""
        turn = self.turn
        return turn.call if turn.called or (turn.kept and not self.dice_make_the_call) else None

    def kept_with(self, call: Call | None) -> Roll:
        """All the dice that are not thrown if the player goes on with this call."""
        return self.turn.aside.plus(call.keeps) if call else self.turn.aside

    def call_weight(self, call: Call) -> float:
        """How likely a player is to go on with this call, where the obvious one has 1."""
        return 1.0 if call.points >= self.turn.calls[0].points else LESSER_CALL

    def throws(self) -> list[LegalThrow]:
        """The player's own come first, the best call leading. The next player's, if any, is last."""
        if self.turn.phase is Phase.THROW:
            return [LegalThrow(Meaning.THROW_ON, self.turn.due, kept=self.turn.aside)]
        own = sorted(map(self._throw_on, self.turn.distinct_calls), key=lambda throw: not throw.plain)
        if self.stand_score is None:
            return own
        return [*own, LegalThrow(Meaning.NEXT_PLAYER, self.dice, (Stand(),))]

    def _throw_on(self, call: Call) -> LegalThrow:
        chosen, kept = self.chosen_call, self.kept_with(call)
        if chosen is None:
            naming = (Keep(call.face),) if call.face and not self.dice_make_the_call else ()
            return LegalThrow(Meaning.THROW_ON, call.due, naming, call, kept, self.call_weight(call))
        if (call.points, call.keeps) == (chosen.points, chosen.keeps):
            return LegalThrow(Meaning.THROW_ON, call.due, (), chosen, kept)
        return LegalThrow(
            Meaning.OTHER_CALL, call.due, (Keep(call.face),), call, kept, self.call_weight(call)
        )
