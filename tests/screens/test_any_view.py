"""Whatever a View may hold, drawing it must not stop the kiosk."""

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from kiosk.table import view as v
from kiosk.table.games.airships import AirshipsTrip
from kiosk.table.games.ship import ShipTurn
from kiosk.table.games.threes import ThreesTurn
from tests.screens.looking import drawn

WORDS = st.sampled_from(["", "Ann", "Bo", "a fairly long line of words " * 4])
NUMBERS = st.integers(-3, 25) | st.sampled_from([1000, 10**9])
PLACES = st.floats(-2000, 2000)
TONES = st.sampled_from(v.Tone)
FLAGS = st.booleans()


def some(things, most=4):
    return st.lists(things, max_size=most).map(tuple)


def maybe(things):
    return st.none() | things


SPANS = st.builds(v.Span, st.floats(-2, 2), st.floats(-2, 2))
FACES = st.sampled_from(["1", "6", "X", "star", "?", ""])
GROUPS = st.builds(v.ScoringGroup, FACES, NUMBERS)
CODES = maybe(st.builds(v.QrCode, some(st.binary(max_size=5)), WORDS))
DICE = some(st.builds(v.DieView, FACES, FLAGS, FLAGS, FLAGS, WORDS, roll=NUMBERS, group=maybe(GROUPS)), 12)
MARKS = some(st.builds(v.Mark, PLACES, PLACES, st.floats(0, 900), WORDS, TONES))
PICTURES = st.builds(v.Picture, st.sampled_from([v.LIVE, "gone"]), MARKS, some(st.tuples(PLACES, PLACES)))
ROW = st.builds(v.Row, WORDS, WORDS, TONES, maybe(NUMBERS), st.just(()) | some(WORDS), FLAGS)
ROWS = some(ROW, 12)
ITEMS = some(st.builds(v.Item, WORDS, WORDS, DICE, maybe(NUMBERS)), 30)
STATUSES = st.sampled_from(["waiting", "playing", "done", "out", "joining", "winner"])
SEATS = some(st.builds(v.Seat, WORDS, NUMBERS, maybe(NUMBERS), maybe(NUMBERS), STATUSES, FLAGS), 25)
GAMES = st.sampled_from(["ship", "airships", "threes"])
STEPS = st.tuples(NUMBERS, NUMBERS)
TURNS = {
    "ship": st.builds(ShipTurn, st.integers(0, 3), maybe(NUMBERS), NUMBERS, NUMBERS, maybe(NUMBERS)),
    "airships": st.builds(AirshipsTrip, NUMBERS, NUMBERS, maybe(NUMBERS), NUMBERS),
    "threes": st.builds(ThreesTurn, maybe(NUMBERS), NUMBERS, maybe(NUMBERS), FLAGS),
}
PLAYED = st.shared(GAMES, key="played")
ENTRANTS = st.builds(
    v.EntrantView, WORDS, st.sampled_from(["in", "through", "scratched", "to come"]), NUMBERS
)
HEATS = st.builds(
    v.HeatView, NUMBERS, WORDS, some(ENTRANTS, 7), st.sampled_from(["next", "done"]), maybe(NUMBERS)
)
PAGES = some(some(st.builds(v.RoundView, WORDS, some(HEATS, 9)), 3), 2)
BODIES = st.one_of(
    st.builds(
        v.Bracket,
        WORDS,
        WORDS,
        WORDS,
        entered=some(WORDS, 70),
        pages=PAGES,
        champion=maybe(WORDS),
        code=CODES,
    ),
    st.builds(
        v.Play,
        PLAYED,
        SEATS,
        PLAYED.flatmap(TURNS.get),
        maybe(WORDS),
        maybe(WORDS),
        maybe(NUMBERS),
        FLAGS,
        WORDS,
        WORDS,
        TONES,
        FLAGS,
        DICE,
        maybe(WORDS),
        DICE,
        PICTURES,
        ROWS,
        some(WORDS),
        some(WORDS),
        earlier=maybe(ROW),
        outcome=maybe(ROW),
        calls=some(st.builds(v.CallView, maybe(FACES), NUMBERS, NUMBERS, FLAGS)),
        result=maybe(st.builds(v.Result, WORDS, some(ROW))),
        code=CODES,
    ),
    st.builds(
        v.Page,
        WORDS,
        some(WORDS),
        TONES,
        DICE,
        ROWS,
        maybe(PICTURES),
        ITEMS,
        NUMBERS,
        maybe(STEPS),
        maybe(st.floats(-1, 2)),
        maybe(SPANS),
        code=CODES,
        close_up=FLAGS,
    ),
    st.builds(v.Entry, WORDS, WORDS, ITEMS, NUMBERS, WORDS),
    st.builds(v.Settle, WORDS, SEATS, some(st.builds(v.PaymentView, WORDS, WORDS, NUMBERS), 25), WORDS),
    st.builds(v.Idle, st.builds(v.Slide, WORDS, some(WORDS), DICE, ROWS, maybe(GAMES)), STEPS, FLAGS),
)
BUTTONS = st.builds(v.ButtonView, WORDS, WORDS, FLAGS, maybe(SPANS))
MOMENTS = some(st.builds(v.Moment, NUMBERS, st.sampled_from(v.Cue), st.floats(-3, 1), WORDS))
VIEWS = st.builds(v.View, BODIES, BUTTONS, BUTTONS, some(st.builds(v.Banner, WORDS, TONES)), MOMENTS)


@settings(max_examples=120, suppress_health_check=[HealthCheck.too_slow])
@given(VIEWS, st.sampled_from([(800, 480), (480, 800)]))
def test_any_view_is_drawn_with_its_buttons(view, size):
    assert {"KEEP", "STAND"} <= {line.text for line in drawn(view, size).written}
