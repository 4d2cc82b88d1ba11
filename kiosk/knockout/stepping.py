"""Knockout + step -> knockout. A step that is not allowed raises `Refused`."""

from dataclasses import replace

from kiosk.knockout.bracket import (
    HEAT_SIZES,
    MAX_ENTRANTS,
    MIN_ENTRANTS,
    WINS,
    BegunHeat,
    DealWin,
    Knockout,
    into_heats,
)
from kiosk.knockout.steps import (
    BeginHeat,
    Close,
    Draw,
    Enter,
    HeatScore,
    KnockoutStep,
    Scratch,
    Terms,
    UndoResult,
    Vacate,
)
from kiosk.rules import Refused
from kiosk.rules.games import find_game
from kiosk.rules.names import clean_name

MAX_NAMES = 2 * MAX_ENTRANTS  # those who were scratched included


def opened(terms: Terms) -> Knockout:
    find_game(terms.game)
    if terms.heat_size not in HEAT_SIZES:
        raise Refused(f"a heat has {HEAT_SIZES[0]} to {HEAT_SIZES[-1]} players, not {terms.heat_size}")
    if terms.wins not in WINS:
        raise Refused(f"it takes {WINS[0]} to {WINS[-1]} wins to go through, not {terms.wins}")
    return Knockout(terms)


def after(knockout: Knockout, step: KnockoutStep) -> Knockout:
    if knockout.closed:
        raise Refused("the knockout is over")
    match step:
        case Enter(name):
            name = clean_name(name)
            return admit(knockout, name, entrant_called(knockout, name))
        case Scratch(entrant):
            return _scratch(knockout, entrant)
        case Draw(order):
            return _draw(knockout, order)
        case BeginHeat():
            return _begin(_vacate(knockout))
        case HeatScore():
            return _score(knockout, step)
        case Vacate():
            return _vacate(knockout)
        case UndoResult():
            return _undo(knockout)
        case Close():
            return replace(knockout, closed=True, at_table=False)


def why_not(knockout: Knockout, step: KnockoutStep) -> str | None:
    try:
        after(knockout, step)
    except Refused as refused:
        return str(refused)
    return None


def entrant_called(knockout: Knockout, name: str) -> int | None:
    """In any letter case. Of two entrants who have come to share a name, it is one who is still in."""
    found = [at for at, other in enumerate(knockout.names) if other.casefold() == name.casefold()]
    return next((at for at in found if at in knockout.still_in), next(iter(found), None))


def admit(knockout: Knockout, name: str, entrant: int | None) -> Knockout:
    """Enters somebody new, or puts back the `entrant` who has this name."""
    if entrant is not None and entrant not in knockout.scratched:
        raise Refused(f"{name} has entered already")
    full = len(knockout.names) - len(knockout.scratched) >= MAX_ENTRANTS
    if full or (entrant is None and len(knockout.names) >= MAX_NAMES):
        raise Refused(f"a knockout takes no more than {MAX_ENTRANTS}")
    if entrant is None:
        entrant, entered = len(knockout.names), replace(knockout, names=(*knockout.names, name))
    else:
        entered = replace(knockout, scratched=knockout.scratched - {entrant})
    if not knockout.first_round or _has_a_place(entered, entrant):
        return entered
    if not any(entrant in heat.entrants for heat in knockout.begun):
        others = [tuple(it for it in heat if it != entrant) for heat in knockout.first_round]
        first_round = [heat for heat in knockout.heats if heat.round == 1]
        for heat in sorted(first_round, key=lambda heat: (len(heat.contenders), -heat.number)):
            drawn = [(*its, entrant) if at == heat.number else its for at, its in enumerate(others, 1)]
            if _has_a_place(placed := replace(entered, first_round=tuple(drawn)), entrant):
                return placed
    raise Refused(f"it is too late for {name}: every heat that they could join has begun or is full")


def _has_a_place(knockout: Knockout, entrant: int) -> bool:
    """Whether the entrant is in, with no heat too large and no change to one that has begun."""
    if entrant not in knockout.still_in or (knockout.at_table and entrant in knockout.begun[-1].entrants):
        return False
    for begun in knockout.begun:
        for feeder in (knockout.heats[number - 1] for number in knockout.heats[begun.number - 1].fed_by):
            if not feeder.decided or feeder.winner not in (None, *begun.entrants, *knockout.scratched):
                return False
    return all(len(heat.contenders) <= HEAT_SIZES[-1] for heat in knockout.heats)


def _scratch(knockout: Knockout, entrant: int) -> Knockout:
    if knockout.champion is not None:
        raise Refused("the knockout has been won")
    if entrant not in knockout.still_in:
        raise Refused("that player is not in the knockout")
    if knockout.at_table and entrant in knockout.begun[-1].entrants:
        raise Refused(f"{knockout.names[entrant]} is at the table")
    return replace(knockout, scratched=knockout.scratched | {entrant})


def _draw(knockout: Knockout, order: tuple[int, ...]) -> Knockout:
    if knockout.first_round:
        raise Refused("the draw has been made")
    if len(knockout.still_in) < MIN_ENTRANTS:
        raise Refused(f"a knockout needs at least {MIN_ENTRANTS} players")
    if tuple(sorted(order)) != knockout.still_in:
        raise Refused("the draw must have each entrant once")
    return replace(knockout, first_round=into_heats(order, knockout.terms.heat_size))


def _begin(knockout: Knockout) -> Knockout:
    if not knockout.to_play:
        raise Refused("no heat is left to play" if knockout.first_round else "the draw has not been made")
    heat = knockout.to_play[0]
    fresh = BegunHeat(heat.number, heat.contenders)
    begun = next((each for each in knockout.begun if each.number == heat.number), fresh)
    others = (each for each in knockout.begun if each is not begun)
    return replace(knockout, begun=(*others, begun), at_table=True)


def _score(knockout: Knockout, score: HeatScore) -> Knockout:
    if not knockout.at_table:
        raise Refused("no heat is at the table")
    heat = knockout.begun[-1]
    seated = set(heat.entrants) - knockout.scratched
    wins = tuple(map(DealWin._make, score.wins))
    if not set(score.left) < seated or any(win.deal < 1 or win.entrant not in seated for win in wins):
        raise Refused("that is not a score of this heat")
    earlier = tuple(win for win in heat.wins if not win.deal)
    return _with_latest(knockout, replace(heat, wins=earlier + wins, left=score.left))


def _vacate(knockout: Knockout) -> Knockout:
    """Those who left an undecided heat are scratched, since its next sitting will not know of them."""
    vacated, latest = replace(knockout, at_table=False), knockout.latest
    if latest is None or latest.decided:
        return vacated
    heat = knockout.begun[-1]
    kept = replace(heat, wins=tuple(win._replace(deal=0) for win in heat.wins), left=())
    return _with_latest(replace(vacated, scratched=knockout.scratched | set(heat.left)), kept)


def _undo(knockout: Knockout) -> Knockout:
    latest = knockout.latest
    if latest is None or not latest.decided:
        raise Refused("there is no result to undo: that can be done only until the next heat begins")
    undone = _with_latest(replace(knockout, at_table=False), replace(knockout.begun[-1], wins=(), left=()))
    if undone.heats[latest.number - 1].decided:
        raise Refused("too few of that heat are left to play it again")
    return undone


def _with_latest(knockout: Knockout, heat: BegunHeat) -> Knockout:
    return replace(knockout, begun=(*knockout.begun[:-1], heat))
