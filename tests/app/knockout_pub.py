"""Running a knockout through the whole kiosk, by what the screen and the buttons say."""

from kiosk.knockout.steps import Terms
from kiosk.rules import Sitting
from kiosk.table.view import Bracket
from tests.table.harness import KEEP, STAND

REGULARS = "Ann Bo Cy Di Ed Flo Gus Hal Ivy Jo Kit Lou Mo Ned Ola Pip".split()  # noqa: SIM905


def make_regulars(pub, names=REGULARS):
    pub.kiosk.journal.begin(Sitting.start("ship", names))
    pub.kiosk.journal.finish("settled")


def drawn_knockout(pub, names=REGULARS[:8], game="threes", **terms):
    organiser = pub.table.organiser
    organiser.open(Terms(game, **terms))
    for name in names:
        organiser.enter(name)
    pub.wait(1)
    pub.tap(STAND)
    pub.wait(4)
    assert isinstance(pub.body, Bracket)
    assert pub.body.rounds


def take_a_turn(pub, winner=None):
    """In Threes. `winner`, or else the first name in the alphabet, throws the lowest. Gives the presses."""
    state, before = pub.state, pub.presses
    if state.stand_score is None:
        pub.throw("3 3 3 3 1" if state.player == (winner or min(state.seats)) else "6 6 5 5 4")
    pub.tap(STAND)
    return pub.presses - before


def play_a_deal(pub, winner=None):
    presses = 0
    while not pub.state.over:
        presses += take_a_turn(pub, winner)
    return presses


def play_a_heat(pub, winner=None):
    assert pub.buttons[0].startswith("Start")
    pub.tap(KEEP)
    return play_a_deal(pub, winner)


def lines(pub):
    """By each heat's title, its entrants with how they stand."""
    heats = (heat for each in pub.table.organiser.bracket.rounds for heat in each.heats)
    return {heat.title: {line.name: line.status for line in heat.entrants} for heat in heats}
