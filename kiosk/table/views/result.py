"""A deal's result, which stays up until the next throw, and how the new pot is made up."""

from dataclasses import replace

from kiosk.rules import Sitting, State
from kiosk.rules.events import Dropped, Tie, TurnEnded, Voided, Won
from kiosk.rules.refusal import counted, listed
from kiosk.table.view import Result, Row, Seat
from kiosk.table.views import recap
from kiosk.table.views.recap import Change

_MOST_NAMED = 3


def deal_result(sitting: Sitting) -> tuple[Result, Change] | None:
    """With the move that ended the deal. None at a win, which has a scene of its own until the next deal."""
    ending, state = recap.deal_ending(sitting), sitting.state
    if ending is None or state.winner:
        return None
    if voided := ending.event(Voided):
        back = (Row("Pot paid back", str(voided.pot)),) if voided.pot else ()
        return (Result("Nobody wins", back), ending) if state.over else None
    if won := ending.event(Won):
        title = f"{ending.names[won.player]} won" + f" with {won.score}" * bool(won.score)
    else:
        best = max(final_scores(ending).values())
        title = tie_words(ending) + f" on {best}" * bool(best)
    # As it was dealt, since somebody may have left since.
    dealt = next(change.after for change in recap.changes(sitting) if change.before.deal != state.deal)
    return Result(title, _new_pot(dealt)), ending


def tie_words(ending: Change) -> str:
    tie = ending.event(Tie)
    if not (tie and tie.players):
        return "Everyone is out" if ending.before.opening else "Nobody scored"
    names = [ending.names[name] for name in tie.players]
    return f"{listed(names) if len(names) <= _MOST_NAMED else counted(len(names), 'player')} tie"


def pot_words(ending: Change) -> str:
    """How the pot after a tie is made up, in a sentence."""
    dealt = ending.after
    if not dealt.pot:
        return "All play again."
    newcomers = f" + {chips} from newcomers" if (chips := _from_newcomers(dealt)) else ""
    return f"The pot: {dealt.carried} carried + {_antes(dealt)}{newcomers} = {dealt.pot}."


def final_scores(ending: Change) -> dict[str, int]:
    """Of the deal that this move ended, by present name."""
    ended, scores = ending.event(TurnEnded), ending.before.scores
    scores = scores.plus(ended.player, ended.score) if ended else scores
    return {ending.names[name]: scores[name] for name in ending.before.order if name in ending.after.seats}


def as_it_ended(seats: tuple[Seat, ...], ending: Change) -> tuple[Seat, ...]:
    """The seats with the scores of the deal that this move ended. Tabs and the turn are the present ones."""
    scores, dropped = final_scores(ending), ending.event(Dropped)
    out = {ending.names[name] for name in (*ending.before.out, *([dropped.player] if dropped else []))}
    best = 0 if ending.event(Voided) else max(scores.values(), default=0)

    def ended(seat: Seat) -> Seat:
        if seat.name not in scores:
            return seat
        seat = replace(seat, score=scores[seat.name], leading=0 < best == scores[seat.name])
        return (
            seat if seat.status == "playing" else replace(seat, status="out" if seat.name in out else "done")
        )

    return tuple(map(ended, seats))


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
