"""A deal's result, which stays up until the next throw, and how the new pot is made up."""

from dataclasses import replace

from kiosk.rules import Sitting, State
from kiosk.rules.events import Dropped, Tie, TurnEnded, Voided, Won
from kiosk.rules.refusal import counted, listed
from kiosk.table.view import Result, Row
from kiosk.table.views import recap
from kiosk.table.views.recap import Change

_MOST_NAMED = 3


def deal_result(sitting: Sitting) -> Result | None:
    """None at a win, which has a scene of its own until the next deal."""
    ending, state = recap.deal_ending(sitting), sitting.state
    if ending is None or state.winner:
        return None
    if voided := ending.event(Voided):
        back = (Row("Pot paid back", str(voided.pot)),) if voided.pot else ()
        return Result("Nobody wins", back) if state.over else None
    if won := ending.event(Won):
        scored = won.score is not None and ending.before.rank(won.score) is not None
        how = " outright" if won.why == "outright" else f" with {won.score}" if scored else ""
        title = f"{ending.names[won.player]} won{how}"
    else:
        best = _final_state(ending).best
        title = tie_words(ending) + ("" if best is None else f" on {best}")
    # As it was dealt, since somebody may have left since.
    dealt = next(change.after for change in recap.changes(sitting) if change.before.deal != state.deal)
    return Result(title, _new_pot(dealt))


def tie_words(ending: Change) -> str:
    tie = ending.event(Tie)
    if not (tie and tie.players):
        dropped = ending.event(Dropped)
        return "Everyone is out" if dropped or ending.before.out else "Nobody scored"
    names = [ending.names[name] for name in tie.players]
    return f"{listed(names) if len(names) <= _MOST_NAMED else counted(len(names), 'player')} tie"


def pot_words(ending: Change) -> str:
    """How the pot after a tie is made up, in a sentence."""
    dealt = ending.after
    if not dealt.pot:
        return "All play again."
    newcomers = f" + {chips} from newcomers" if (chips := _from_newcomers(dealt)) else ""
    return f"The pot: {dealt.carried} carried + {_antes(dealt)}{newcomers} = {dealt.pot}."


def _final_state(ending: Change) -> State:
    """The deal that this move ended, with its last turn scored and without anybody who left by that move."""
    before, ended = ending.before, ending.event(TurnEnded)
    scores = (
        before.scores.plus(ended.player, ended.score) if ended and ended.score is not None else before.scores
    )
    return replace(
        before, scores=scores, order=tuple(name for name in before.order if name in ending.after.seats)
    )


def _new_pot(dealt: State) -> tuple[Row, ...]:
    """The parts of a pot that has just been dealt, and then their sum. Nothing, if there are no stakes."""
    parts = {
        "Carried": dealt.carried,
        _antes(dealt): len(dealt.order) * dealt.rules.ante,
        "Newcomers": _from_newcomers(dealt),
        "New pot": dealt.pot,
    }
    return tuple(Row(label, str(chips)) for label, chips in parts.items() if chips and dealt.pot)


def _antes(dealt: State) -> str:
    return f"{len(dealt.order)} antes of {dealt.rules.ante}"


def _from_newcomers(dealt: State) -> int:
    return dealt.pot - dealt.carried - len(dealt.order) * dealt.rules.ante
