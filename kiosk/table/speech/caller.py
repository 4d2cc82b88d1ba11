"""Decides what the caller says after each move, in any game."""

from collections.abc import Iterator, Mapping, Sequence

from kiosk.rules import Sitting, events
from kiosk.rules.moves import Roll
from kiosk.rules.state import State
from kiosk.table.games import TEXTS
from kiosk.table.seats import present_names
from kiosk.table.speech.phrases import Phrase, PhraseKind

# Deal, round, turns finished in the round, and rolls made in the turn. It rises as play goes on.
RollKey = tuple[int, int, int, int]


class Caller:
    """Follows one sitting. When moves are undone and made again, only what has changed is said."""

    def __init__(self) -> None:
        self._taken_back: dict[RollKey, set[Phrase]] = {}

    def follow(self, steps: Sequence[Sitting], colours: Mapping[str, int]) -> tuple[Phrase, ...] | None:
        """The call for these moves, which were made together; each step is the sitting after one of them.

        None means that there is nothing to say. An empty call, after an undo, stops the one being said.
        """
        call: list[Phrase] = []
        undone = False
        for step in steps:
            winning = _winning_phrases(step.state, steps[-1].state, colours)
            match step.events:
                case [events.Undone(move), *_]:
                    # Worked out afresh, so that a call made before a restart is known too.
                    again = Sitting(step.state).play(move)
                    self._taken_back.setdefault(_roll_key(again), set()).update(_phrases(again, winning))
                    undone = True
                case _:
                    call += self._not_yet_said(_roll_key(step), list(_phrases(step, winning)))
        return tuple(call) if call or undone else None

    def _not_yet_said(self, key: RollKey, phrases: list[Phrase]) -> list[Phrase]:
        self._taken_back = {other: said for other, said in self._taken_back.items() if other >= key}
        said = self._taken_back.get(key, set())
        new = [phrase for phrase in phrases if phrase not in said]
        said.difference_update(phrases)
        if new and said:
            said.clear()
            return [Phrase(PhraseKind.CORRECTION), *new]
        return new


def _roll_key(step: Sitting) -> RollKey:
    """The roll that the step's move made, or answered."""
    before, move = step.past[-1]
    return before.deal, before.round, len(before.played), before.turn.rolls + isinstance(move, Roll)


def _winning_phrases(state: State, final: State, colours: Mapping[str, int]) -> dict[str, Phrase]:
    """How each player of `state` would be called as the winner, by the name that they have in `final`."""
    house = Phrase(PhraseKind.HOUSE_WINS)
    return {
        then: house if then == state.house_seat else Phrase(PhraseKind.WINNER, 0, name, colours[name])
        for then, name in present_names(state, final).items()
    }


def _phrases(step: Sitting, winning: Mapping[str, Phrase]) -> Iterator[Phrase]:
    reworded = TEXTS[step.state.game].reworded
    for phrase in _usual_phrases(step, winning):
        yield Phrase(PhraseKind.SAYING, words=reworded[phrase]) if phrase in reworded else phrase


def _usual_phrases(step: Sitting, winning: Mapping[str, Phrase]) -> Iterator[Phrase]:
    before, texts = step.past[-1].before, TEXTS[step.state.game]
    for event in step.events:
        if words := texts.exclaimed.get(type(event)):
            yield Phrase(PhraseKind.SAYING, words=words)
        yield from _of_turn(event, before)
    kinds = {type(event) for event in step.events}
    deal_goes_on = not kinds & {events.Won, events.Tie}
    if events.TurnEnded in kinds and deal_goes_on:
        if events.NewLeader in kinds:
            yield Phrase(PhraseKind.LEAD)
        elif step.state.best is not None and texts.is_last_turn(step.state):
            yield Phrase(PhraseKind.TO_BEAT, step.state.best)
    for event in step.events:
        yield from _of_deal(event, winning)


def _of_turn(event: events.Event, before: State) -> Iterator[Phrase]:
    match event:
        case events.Bust():
            yield Phrase(PhraseKind.BUST)
        case events.TurnEnded(player, int(score)):
            yield Phrase(PhraseKind.POINTS, score)
            if banked := before.scores.get(player):
                yield Phrase(PhraseKind.TOTAL, banked + score)
        case events.TurnEnded(why=why) if why not in ("bust", "skipped"):
            yield Phrase(PhraseKind.NO_SCORE)
        case events.Dropped():
            yield Phrase(PhraseKind.OUT)


def _of_deal(event: events.Event, winning: Mapping[str, Phrase]) -> Iterator[Phrase]:
    match event:
        case events.LastRound() | events.TimeCalled():
            yield Phrase(PhraseKind.LAST_ROUND)
        case events.Tie(players) | events.PlayOff(players):
            yield Phrase(PhraseKind.TIE if players else PhraseKind.NO_WINNER)
        case events.Won(player) if player in winning:
            yield winning[player]
