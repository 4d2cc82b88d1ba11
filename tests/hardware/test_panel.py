import gc

import pytest
from gpiozero.pins.mock import MockFactory

from hardware import gpio
from hardware.panel import Panel, Pins, Switch, SwitchEdge
from tests.hardware.support import Clock

PINS = Pins()


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def edges():
    return []


@pytest.fixture
def board():
    board = MockFactory()
    yield board
    board.reset()


@pytest.fixture
def make(edges, clock):
    panels = []

    def make(factory, pins=PINS, put=edges.append):
        panels.append(Panel(pins, put, factory, clock))
        return panels[-1]

    yield make
    for panel in panels:
        panel.close()


@pytest.mark.parametrize(("switch", "pin"), [(Switch.KEEP, 5), (Switch.STAND, 6), (Switch.KEY, 16)])
def test_each_switch_gives_timed_edges(make, board, edges, clock, switch, pin):
    assert make(lambda: board).problem is None
    gc.collect()
    board.pin(pin).drive_low()
    clock.now += 1.5
    board.pin(pin).drive_high()
    assert edges == [SwitchEdge(switch, True, 100.0), SwitchEdge(switch, False, 101.5)]


def test_lamps_start_dark_and_follow_orders(make, board):
    panel = make(lambda: board)
    keep, stand = board.pin(PINS.keep_lamp), board.pin(PINS.stand_lamp)
    assert (keep.state, stand.state) == (False, False)
    panel.light(keep=True, stand=False)
    assert (keep.state, stand.state) == (True, False)
    panel.light(keep=False, stand=True)
    assert (keep.state, stand.state) == (False, True)
    panel.close()
    assert not stand.states[-1].state


def test_a_key_and_lamps_are_optional(make, board, edges):
    panel = make(lambda: board, Pins(key=None, keep_lamp=None, stand_lamp=None))
    panel.light(True, True)
    board.pin(5).drive_low()
    assert (panel.problem, len(edges)) == (None, 1)


def test_a_key_left_on_is_reported_at_start(make, board, edges, monkeypatch):
    monkeypatch.setattr(board.pin(16), "drive_high", lambda: None)  # the pull-up loses to a closed switch
    make(lambda: board)
    assert edges == [SwitchEdge(Switch.KEY, True, 100.0)]


def test_an_exception_in_a_callback_goes_no_further(make, board, edges, caplog):
    def put(edge):
        if edge.switch == Switch.KEEP:
            raise MemoryError
        edges.append(edge)

    make(lambda: board, put=put)
    board.pin(5).drive_low()
    board.pin(6).drive_low()
    assert [edge.switch for edge in edges] == [Switch.STAND]
    assert "an edge of keep was lost" in caplog.text


def test_buttons_outlive_a_dead_callback_thread_and_still_ignore_spikes(make, board, edges, clock):
    panel = make(lambda: board)
    pin = board.pin(5)
    pin.when_changed = None
    for level, passes in ((pin.drive_low, 1), (pin.drive_high, 9), (pin.drive_low, 9), (pin.drive_high, 9)):
        level()
        for _ in range(passes):
            panel.poll()
            clock.now += 0.02
    assert [edge.down for edge in edges] == [True, False]


def test_one_pin_given_two_jobs_is_a_problem_not_a_crash(make, board):
    assert "GPIO5 is already in use" in make(lambda: board, Pins(stand=5)).problem


def fit_chips(lgpio, labels):
    lgpio.board.labels.update(labels)
    for chip in labels:
        (gpio.DEVICES / f"gpiochip{chip}").touch()


@pytest.mark.parametrize(
    ("labels", "header"),
    [
        ({0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"}, 0),
        ({0: "gpio-brcmstb@107d508500", 4: "pinctrl-rp1"}, 4),
        ({0: "pinctrl-rp1", 4: "gpio-brcmstb@107d508500"}, 0),
        ({11: None, 12: "gpio-brcmstb@107d508500", 15: "pinctrl-rp1"}, 15),
    ],
)
def test_the_header_is_found_whatever_its_number(lgpio, make, edges, labels, header):
    fit_chips(lgpio, labels)
    panel = make(gpio.header_factory)
    assert (panel.problem, lgpio.board.open_chips) == (None, {header})
    lgpio.board.drive(6, 0)
    panel.light(keep=True, stand=False)
    assert edges == [SwitchEdge(Switch.STAND, True, 100.0)]
    assert (lgpio.board.levels[23], lgpio.board.levels[24], lgpio.board.debounce[6]) == (1, 0, 10_000)
    panel.close()
    assert not lgpio.board.open_chips


@pytest.mark.parametrize(
    ("labels", "words"), [({}, "no Raspberry Pi pin header"), ({0: None}, "'gpio' group")]
)
def test_a_header_out_of_reach_is_explained(lgpio, make, labels, words):
    fit_chips(lgpio, labels)
    assert words in make(gpio.header_factory).problem


def test_pips_empty_lgpio_is_explained(lgpio, make):
    del lgpio.gpiochip_open
    assert "python3-lgpio" in make(gpio.header_factory).problem


def test_busy_pins_are_taken_up_once_free_with_the_lamps_as_they_should_be(lgpio, make, clock):
    fit_chips(lgpio, {0: "pinctrl-rp1"})
    lgpio.board.busy.add(6)
    panel = make(gpio.header_factory)
    assert panel.problem == "The buttons are not working: another program is using their pins."
    assert not lgpio.board.open_chips
    panel.light(keep=False, stand=True)
    lgpio.board.busy.clear()
    panel.poll()
    assert panel.problem
    clock.now += 5
    panel.poll()
    assert (panel.problem, lgpio.board.levels[24]) == (None, 1)


def test_quick_taps_are_seen_after_a_wait_for_busy_pins(lgpio, make, clock, edges):
    fit_chips(lgpio, {0: "pinctrl-rp1"})
    lgpio.board.busy.add(6)  # so KEEP, on pin 5, is opened and closed again
    panel = make(gpio.header_factory)
    lgpio.board.busy.clear()
    clock.now += 5
    panel.poll()
    for level in (0, 1, 0, 1):
        lgpio.board.drive(5, level)
    assert lgpio.board.thread_died_of is None
    assert [edge.down for edge in edges] == [True, False, True, False]
    panel.close()
    assert not lgpio.board.callbacks
