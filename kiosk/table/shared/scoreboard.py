"""A sitting as every screen shows it. It is a function of the moves that still stand, and nothing else."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from kiosk.rules import Sitting, State
from kiosk.rules.events import Won
from kiosk.rules.settle import Payment, owed_by
from kiosk.table.games import TEXTS
from kiosk.table.shared.debts import debts
from kiosk.table.shared.news import news
from kiosk.table.view import Result, Seat
from kiosk.table.views import recap
from kiosk.table.views.result import deal_result


@dataclass(frozen=True)
class TabLine:
    """`in_play` of the chips that have left this tab are in the pot or on open bets, and may come back."""

    name: str
    tab: int
    in_play: int = 0


@dataclass(frozen=True)
class Scoreboard:
    """The seats have the scores of the deal in play. `result` is of the one before, until the next roll."""

    game: str
    title: str
    deal: int
    seats: tuple[Seat, ...]
    player: str | None
    winner: str | None
    pot: int | None  # None in points-only play; after a win, what the winner took
    carried: bool
    bets: tuple[str, ...]
    result: Result | None
    tabs: tuple[TabLine, ...]  # of leavers too. None of them where no chips have been at stake
    debts: tuple[Payment, ...]
    news: tuple[str, ...]  # the latest first


def scoreboard(sitting: Sitting, colours: Mapping[str, int]) -> Scoreboard:
    state = sitting.state
    return Scoreboard(
        game=state.game,
        title=state.title,
        deal=state.deal,
        seats=tuple(_seat(state, name, colours[name]) for name in state.seats),
        player=state.player,
        winner=state.winner,
        pot=(prize(sitting) or state.pot) if state.rules.stakes else None,
        carried=bool(state.carried),
        bets=tuple(
            f"{b.backer} bets {b.layer} {b.stake} to {b.lay} that {b.player} reaches {b.amount}"
            for b in state.bets
        ),
        result=deal_result(sitting),
        tabs=tab_lines(state),
        debts=debts(state),
        news=news(sitting),
    )


def tab_lines(state: State) -> tuple[TabLine, ...]:
    if not (state.rules.stakes or any(state.tabs.values())):
        return ()
    return tuple(TabLine(name, tab, -owed_by(state, name) - tab) for name, tab in state.tabs.items())


def prize(sitting: Sitting) -> int:
    """What the winner took, or 0 if there is none."""
    ending = recap.deal_ending(sitting) if sitting.state.winner else None
    won = ending.event(Won) if ending else None
    return won.pot if won else 0


def _seat(state: State, name: str, colour: int) -> Seat:
    """Nobody has a score in a deal that they are not in, nor before their one turn in it."""
    one_turn_each = TEXTS[state.game].one_turn_each
    scored = name in state.order and (name in state.played or not one_turn_each)
    tab = state.tabs[name] if state.rules.stakes else None
    leading = name == state.winner if state.over else name in state.leaders
    seat = Seat(name, colour, state.scores.get(name) if scored else None, tab, leading=leading)
    if name in (state.winner, state.player):
        return replace(seat, status="winner" if state.winner else "playing")
    if name in state.out or name in state.waiting:
        return replace(seat, status="out" if name in state.out else "joining")
    return replace(seat, status="done") if one_turn_each and name in state.played else seat
