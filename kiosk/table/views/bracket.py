"""A knockout as the table, the television and the phones all show it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import groupby

from kiosk.knockout.bracket import MIN_ENTRANTS, Heat, Knockout
from kiosk.rules.games import GAMES
from kiosk.rules.refusal import counted, listed
from kiosk.table.view import Bracket, EntrantView, HeatView, QrCode, RoundView

ROUNDS_A_PAGE = 3
LINES_A_PAGE = 16  # a heat takes a line for each two of its entrants, and one more
ROOM = 72  # characters, for the names of a heat in a headline


@lru_cache(maxsize=2)
def bracket_view(knockout: Knockout, *, playing: bool, code: QrCode | None = None) -> Bracket:
    """`playing` is whether the latest heat's sitting is open."""
    terms = knockout.terms
    title = f"Knockout: {GAMES[terms.game].title}"
    if not knockout.heats:
        names = knockout.named(knockout.still_in)
        short = f" It takes at least {MIN_ENTRANTS} players." if len(names) < MIN_ENTRANTS else ""
        about = f"Heats of {terms.heat_size}, and {counted(terms.wins, 'win')} to go through.{short}"
        headline = f"{counted(len(names), 'player')} entered" if names else "Who is entering?"
        return Bracket(title, headline, about, entered=names, code=code)
    on, waiting = _on_and_waiting(knockout, playing)
    rounds = tuple(
        RoundView(
            _round_title(knockout, number), tuple(_heat(knockout, heat, on, waiting[:1]) for heat in heats)
        )
        for number, heats in groupby(knockout.heats, lambda heat: heat.round)
    )
    pages = _pages(rounds, (*knockout.to_play, knockout.heats[-1])[0])
    if knockout.champion is not None:
        champion = knockout.names[knockout.champion]
        return Bracket(title, f"{champion} is the champion!", rounds=rounds, pages=pages, champion=champion)
    coming = on_next(knockout, waiting[0]) if waiting else ""
    if on:
        return Bracket(title, f"Now: {_lineup(knockout, on)}", coming, coming, rounds=rounds, pages=pages)
    then = f"Then {_lineup(knockout, waiting[1])}." if waiting[1:] else ""
    return Bracket(title, coming.rstrip("."), then, coming, rounds=rounds, pages=pages)


def own_place(knockout: Knockout, entrant: int, *, playing: bool) -> tuple[str, bool]:
    """What one entrant is told, and whether they are on next."""
    if entrant == knockout.champion:
        return "You are the champion!", False
    if entrant not in knockout.still_in:
        return "You have been scratched." if entrant in knockout.scratched else "You are out.", False
    if not knockout.heats:
        return "You are in the hat. The draw is still to come.", False
    on, waiting = _on_and_waiting(knockout, playing)
    if on and entrant in on.contenders:
        return how_it_stands(knockout, on), False
    before, heat = next((at, heat) for at, heat in enumerate(waiting) if entrant in heat.contenders)
    when = f"after {counted(before, 'more heat')}" if before else "next"
    return f"{heat_title(knockout, heat)}: you are on {when}.", not before


def heat_title(knockout: Knockout, heat: Heat) -> str:
    return "Final" if heat.number == len(knockout.heats) else f"Heat {heat.number}"


def on_next(knockout: Knockout, heat: Heat) -> str:
    return f"On next: {_lineup(knockout, heat)}."


def how_it_stands(knockout: Knockout, heat: Heat) -> str:
    needed, title = knockout.terms.wins, heat_title(knockout, heat)
    if needed == 1:
        return f"{title}: the winner {'is the champion' if title == 'Final' else 'goes through'}."
    so_far = ", ".join(f"{knockout.names[entrant]} has {wins}" for entrant, wins in heat.wins.most_common())
    return f"{title}: first to {needed} wins{f'. {so_far}' if so_far else ''}."


def _on_and_waiting(knockout: Knockout, playing: bool) -> tuple[Heat | None, list[Heat]]:
    on = knockout.latest if playing and knockout.latest and not knockout.latest.decided else None
    return on, [heat for heat in knockout.to_play if heat is not on]


def _lineup(knockout: Knockout, heat: Heat) -> str:
    names = list(knockout.named(heat.contenders))
    if undecided := [number for number in heat.fed_by if not knockout.heats[number - 1].decided]:
        names.append(
            f"the winner of heat {undecided[0]}" if len(undecided) == 1 else f"{len(undecided)} heat winners"
        )
    shown = len(names)
    while shown > 1 and len(", ".join(names[:shown])) > ROOM:
        shown -= 1
    return listed([*names[:shown], f"{len(names) - shown} more"] if names[shown:] else names)


def _round_title(knockout: Knockout, number: int) -> str:
    last = knockout.heats[-1].round
    return "Final" if number == last else "Semi-finals" if 1 < number == last - 1 else f"Round {number}"


def _heat(knockout: Knockout, heat: Heat, on: Heat | None, coming: Sequence[Heat]) -> HeatView:
    view = HeatView(
        heat.number,
        heat_title(knockout, heat),
        tuple(_entrants(knockout, heat)),
        feeds=next((later.number for later in knockout.heats if heat.number in later.fed_by), None),
    )
    if heat.decided:
        return replace(view, status="done")
    return replace(view, status="playing" if heat is on else "next" if heat in coming else "waiting")


def _entrants(knockout: Knockout, heat: Heat) -> Iterator[EntrantView]:
    for entrant in heat.entrants:
        view = EntrantView(knockout.names[entrant], wins=heat.wins[entrant] if knockout.terms.wins > 1 else 0)
        if entrant == heat.winner:
            yield replace(view, status="through")
        elif entrant not in heat.contenders:
            yield replace(view, status="scratched")
        else:
            yield replace(view, status="out" if heat.decided else "in")
    for number in heat.fed_by:
        if not knockout.heats[number - 1].decided:
            yield EntrantView(f"Heat {number}", "to come")


def _pages(rounds: tuple[RoundView, ...], focus: Heat) -> tuple[tuple[RoundView, ...], ...]:
    """The round of the heat in `focus` and where it leads, after any earlier rounds that have room."""
    first = focus.round - 1
    while first and len(rounds) - first < ROUNDS_A_PAGE and len(_in_pages(rounds[first - 1].heats)) == 1:
        first -= 1
    pages = []
    for heats in _in_pages(rounds[first].heats):
        page = [replace(rounds[first], heats=heats)]
        for later in rounds[first + 1 : first + ROUNDS_A_PAGE]:
            fed = {heat.feeds for heat in page[-1].heats}
            page.append(replace(later, heats=tuple(heat for heat in later.heats if heat.number in fed)))
        pages.append(tuple(page))
    at = next(
        at for at, page in enumerate(pages) for it in page for heat in it.heats if heat.number == focus.number
    )
    return (*pages[at:], *pages[:at])


def _in_pages(heats: tuple[HeatView, ...]) -> list[tuple[HeatView, ...]]:
    lines = 1 + (max(len(heat.entrants) for heat in heats) + 1) // 2
    pages = -(-len(heats) // max(1, LINES_A_PAGE // lines))
    each = -(-len(heats) // pages)
    return [heats[at : at + each] for at in range(0, len(heats), each)]
