"""Weighs a handful of dice against every story, and says what it is. Changes nothing."""

from collections import Counter
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import combinations

from kiosk.rules import Sitting
from kiosk.rules.dice import FIVE
from kiosk.table import faces
from kiosk.table.faces import Token
from kiosk.table.stories import Plot, Story, stories
from kiosk.table.tracking import Handful, Piece
from vision.reading import Arrival, Doubt

MOST_ASTRAY = 2  # dice that may be on the floor, or knocked, in a story worth telling


class Kind(Enum):
    THROW = auto()
    # These wait for more dice, or for the same dice to be thrown properly.
    NOTHING = auto()
    SHORT = auto()
    COCKED = auto()
    WRONG = auto()
    OFFER = auto()
    # These wait for a press, and hold whatever is thrown meanwhile.
    UNTRUSTED = auto()
    FACE = auto()
    COLOUR = auto()
    KNOCKED = auto()
    WHOSE = auto()
    BUY = auto()
    WHICH_CALL = auto()
    LATE = auto()

    @property
    def holds(self) -> bool:
        return self.value >= Kind.UNTRUSTED.value


@dataclass(frozen=True)
class Verdict:
    """`groups` are the dice to ring: one group, or with KNOCKED each that might be the kept dice."""

    kind: Kind
    dice: list[Piece] = field(default_factory=list)
    stories: list[Story] = field(default_factory=list)
    groups: list[list[Piece]] = field(default_factory=list)
    why: str = ""


@dataclass
class Trail:
    """The dice of the last roll, and which of them lay in the tray each time that some were lifted."""

    pieces: list[Piece] = field(default_factory=list)
    left: list[list[Piece]] = field(default_factory=list)


class Judge:
    def __init__(self, hand: Handful, sitting: Sitting, trail: Trail) -> None:
        self.hand, self.state, self.trail = hand, sitting.state, trail
        self.stories = [story for story in stories(sitting) if story.plot not in hand.denied]
        self.own = [story for story in self.stories if story.plot is Plot.ON]

    def verdict(self) -> Verdict:
        thrown, set_down = self._without_litter(self.hand.thrown), self.hand.set_down
        both = thrown + set_down
        if any(piece.read.doubt is Doubt.OTHER_SET and not piece.said_face for piece in thrown):
            return Verdict(Kind.WRONG, thrown, why="Those are the other game's dice")
        untraced = [piece for piece in set_down if piece.read.arrival is Arrival.UNKNOWN]
        if not thrown:
            # A die or two can land, and strike a kept one, all under the hand that threw them.
            suspects = untraced or ([] if self.put_back(set_down) else set_down)
            return self._knocked([], suspects) or self._set_down(set_down)
        kept_dice = not set_down or (self.put_back(set_down) and self.fitting(thrown))
        if not kept_dice and (fits := self.fitting(both)):
            if any(piece.cocked for piece in both) or all(story not in self.own for story in fits):
                return self._complete(both, fits)
            return Verdict(Kind.OFFER, both, fits, why="Not every die was seen to roll")
        if fits := self.fitting(thrown):
            return self._complete(thrown, fits)
        if faint := [piece for piece in thrown if piece.faint]:
            return Verdict(Kind.FACE, thrown, groups=[faint[:1]])
        return self._knocked(thrown, untraced) or self._incomplete(thrown)

    def token(self, piece: Piece) -> Token:
        black = faces.is_black(piece.read, self.state) if piece.said_black is None else piece.said_black
        return Token(piece.said_face or faces.ranked(piece.read, black, self.state)[0], black)

    def tokens(self, pieces: list[Piece]) -> list[Token]:
        return [self.token(piece) for piece in pieces]

    def fitting(self, dice: list[Piece]) -> list[Story]:
        return [story for story in self.with_room(dice) if story.due.count == len(dice)]

    def with_room(self, dice: list[Piece]) -> list[Story]:
        """The stories of which these dice could be all or a part."""
        colours = Counter(self.token(piece).black for piece in dice if not self._colour_in_doubt(piece))
        return [
            story
            for story in self.stories
            if len(dice) <= story.due.count
            and colours[False] <= story.due.white
            and colours[True] <= story.due.black
        ]

    def put_back(self, dice: list[Piece]) -> bool:
        """Whether these could be dice of this turn, lifted out and set down again as they were."""
        turn = self.state.turn
        of_turn = faces.set_aside(self.state) + (faces.tokens(turn.roll) if turn.roll else [])
        return faces.among(self.tokens(dice), of_turn) and not any(piece.uncovered for piece in dice)

    def from_cup(self, dice: list[Piece]) -> bool:
        """Where a cup is used, dice set down are a throw unless they look like kept ones coming back."""
        due = [story for story in self.fitting(dice) if story in self.own and self._picked_up(story)]
        if not due:
            return not self.put_back(dice)
        away = Counter(faces.kept_with(due[0].call, self.state)) - Counter(self.tokens(self.hand.beside))
        return Counter(self.tokens(dice)) != away

    def _without_litter(self, thrown: list[Piece]) -> list[Piece]:
        solid = [piece for piece in thrown if not piece.faint]
        return solid if (self.fitting(solid) or not solid) and not self.fitting(thrown) else thrown

    def _colour_in_doubt(self, piece: Piece) -> bool:
        if self.state.game == "ship" or piece.said_black is not None:
            return False
        die = piece.read
        impossible = faces.translate(die.face, die.colour == "black", self.state) is None
        return die.doubt is Doubt.COLOUR or impossible or (die.doubt is not None and 0.2 < die.darkness < 0.8)

    def face_in_doubt(self, piece: Piece) -> bool:
        impossible = faces.translate(piece.read.face, self.token(piece).black, self.state) is None
        return not piece.said_face and (impossible or piece.read.doubt not in (None, Doubt.COLOUR))

    def _picked_up(self, story: Story, *, swapping: bool = False) -> bool:
        """Whether all that still lies of the last roll is kept, or with `swapping` looks like a kept die."""
        keeps = Counter(faces.kept_with(story.call, self.state)) if swapping else story.keeps
        left = [piece for piece in self.trail.pieces if piece in self.hand.beside]
        # Two dice slid together may have swapped tracks, so what they show now will do as well.
        as_seen = Counter(faces.token(piece.seen, self.state) for piece in left)
        return Counter(self.tokens(left)) <= keeps or as_seen <= keeps

    def _sorted_out(self, story: Story) -> bool:
        """Whether the player was seen to part the last roll just as this story does."""
        rest = Counter(self.tokens(self.trail.pieces)) - story.keeps
        for left in filter(None, self.trail.left):
            shown, thrown = Counter(self.tokens(left)), not set(left) & set(self.hand.beside)
            if shown == story.keeps or (shown == rest and thrown):
                return True
        return False

    def _crowded(self, dice: list[Piece]) -> bool:
        others = {*self.hand.beside, *self.hand.set_down} - set(dice)
        return len(dice) + sum(not piece.faint for piece in others) > FIVE[self.state.game].count

    def _set_down(self, dice: list[Piece]) -> Verdict:
        fits = [story for story in self.fitting(dice) if story in self.own and self._picked_up(story)]
        if fits and not self._crowded(dice):
            return Verdict(Kind.OFFER, dice, fits, why="These dice were not seen to roll")
        return Verdict(Kind.NOTHING, dice)

    def _incomplete(self, dice: list[Piece]) -> Verdict:
        room = self.with_room(dice)
        if room:
            likeliest = min(room, key=lambda s: (s.plot is not Plot.ON, not self._picked_up(s), s.due.count))
            ringed = [piece for piece in dice if piece.cocked]
            if likeliest.due == FIVE[self.state.game]:
                ringed += [piece for piece in self.hand.beside if piece.lying and not piece.faint]
            return Verdict(Kind.SHORT, dice, [likeliest], [ringed])
        right_number = any(s.due.count >= len(dice) for s in self.stories if s.plot is not Plot.NEXT_PLAYER)
        return Verdict(
            Kind.WRONG, dice, why="Those are not the dice due" if right_number else "Too many dice"
        )

    def _knocked(self, thrown: list[Piece], untraced: list[Piece]) -> Verdict | None:
        """More dice have moved than are due, and as many kept ones are missing from their places."""
        dice, gone = thrown + untraced, [piece for piece in self.hand.gone if not piece.faint]
        groups: dict[tuple[Token, ...], list[Piece]] = {}
        for story in filter(self._picked_up, self.own):
            lifted = Counter(self.tokens([piece for piece in gone if piece in self.trail.pieces]))
            # After an earlier knock, a kept die may be taken for a thrown one with the same face.
            due_lifted = 0 if untraced else (lifted - story.keeps).total()
            extra = len(dice) - story.due.count
            all_gathered = due_lifted and not self.hand.beside
            kept_gone = 0 if all_gathered or story.due == FIVE[self.state.game] else len(gone) - due_lifted
            if 0 < extra <= min(MOST_ASTRAY, kept_gone):
                for group in combinations(untraced or thrown, extra):
                    if story in self.fitting([piece for piece in dice if piece not in group]):
                        groups.setdefault(tuple(sorted(self.tokens(list(group)))), list(group))
        if not groups:
            return None
        likeliest = sorted(groups, key=lambda group: not faces.among(group, self.tokens(gone)))
        return Verdict(Kind.KNOCKED, dice, groups=[groups[group] for group in likeliest])

    def _complete(self, dice: list[Piece], fits: list[Story]) -> Verdict:
        if cocked := [piece for piece in dice if piece.cocked]:
            return Verdict(Kind.COCKED, dice, fits, [cocked])
        if not self.hand.vouched:
            if problem := next((piece.problem for piece in dice if piece.problem), None):
                return Verdict(Kind.UNTRUSTED, dice, fits, why=problem)
            if self._crowded(dice):
                return Verdict(Kind.OFFER, dice, fits, why="There are too many dice in the tray")
            if self.hand.mixed:
                return Verdict(Kind.OFFER, dice, fits, why="Some of these dice were thrown twice")
        doubtful = [piece for piece in dice if self._colour_in_doubt(piece)]
        blacks = sum(token.black for token in self.tokens(dice))
        # The dice due may leave only one way to colour them. If the reader leans that way too, it is so.
        forced = len({story.due for story in fits}) == 1 and blacks == fits[0].due.black
        if doubtful and not (forced and (len(doubtful) == 1 or not blacks)):
            return Verdict(Kind.COLOUR, dice, fits, [[max(doubtful, key=lambda piece: piece.read.darkness)]])
        if unclear := [piece for piece in dice if self.face_in_doubt(piece)]:
            return Verdict(Kind.FACE, dice, fits, [unclear[:1]])
        return self._which_story(dice, fits)

    def _which_story(self, dice: list[Piece], fits: list[Story]) -> Verdict:
        own = [story for story in fits if story.plot is Plot.ON]
        if fits[-1].plot is Plot.NEXT_PLAYER:
            settled = bool(own) and self.state.turn.called is not None
            return Verdict(Kind.THROW, dice, own) if settled else Verdict(Kind.WHOSE, dice, fits)
        if fits[0].plot is Plot.BUY:
            return Verdict(Kind.BUY, dice, fits)
        if not own:
            if any(self._picked_up(story) for story in self.with_room(dice) if story in self.own):
                return self._incomplete(dice)
            return Verdict(Kind.WHICH_CALL, dice, [next(filter(self._picked_up, fits), fits[0])])
        likely = [story for story in own if self._picked_up(story)]
        likely = likely or [story for story in own if self._picked_up(story, swapping=True)]
        if not likely and not self.hand.vouched:
            return Verdict(Kind.OFFER, dice, own, why="The dice due were not picked up")
        likely = likely or own
        if self.state.game == "airships":
            likely = likely[:1]
        rivals = [story for story in self.with_room(dice) if self._rivals(story, likely[0], dice)]
        told = likely + rivals[:1]
        # The rival keeps fewer dice, and those may only have been the first of several to be lifted.
        seen = [story for story in told if self._sorted_out(story)]
        if len(seen) == 1 and seen[0] in likely:
            told = seen
        return Verdict(Kind.WHICH_CALL if len(told) > 1 else Kind.THROW, dice, told)

    def _rivals(self, story: Story, fit: Story, dice: list[Piece]) -> bool:
        """Whether the player may as well have meant `story`, and lost a die or two."""
        astray = story.due.count - len(dice)
        tempting = story.plot is Plot.ON and story.points >= fit.points
        return tempting and 0 < astray <= MOST_ASTRAY and self._picked_up(story)
