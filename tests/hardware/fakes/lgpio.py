"""Stands in for lgpio under gpiozero's real backend. test_fakes.py holds it to the real signatures."""

SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 32, 64, 128
RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 1, 2, 3


class Board:
    """The pins as tests set and read them. The real package has no such thing."""

    def __init__(self):
        self.labels = {}  # by chip number; None for a chip that may not be opened
        self.busy, self.open_chips = set(), set()
        self.modes, self.levels, self.debounce = {}, {}, {}
        self.callbacks = []  # as in lgpio, each stays until it is cancelled, even once its chip is closed
        self.thread_died_of = None

    def drive(self, gpio, level):
        """All callbacks share one thread, and an exception in any of them ends it."""
        self.levels[gpio] = level
        for registered in self.callbacks:
            if registered.gpio == gpio and not self.thread_died_of:
                try:
                    registered.func(0, gpio, level, 0)
                except Exception as cause:
                    self.thread_died_of = cause


board = Board()


class error(Exception):
    def __init__(self, value):
        self.value = value

    def __str__(self):
        return repr(self.value)


class Callback:
    def __init__(self, gpio, func):
        self.gpio, self.func = gpio, func
        board.callbacks.append(self)

    def cancel(self):
        if self in board.callbacks:
            board.callbacks.remove(self)


def _check_open(handle):
    if handle >> 16 not in board.open_chips:  # a TypeError for gpiozero's None, as in lgpio
        raise error("unknown handle")


def gpiochip_open(gpiochip):
    if board.labels.get(gpiochip) is None:
        raise error("can not open gpiochip")
    board.open_chips.add(gpiochip)
    return gpiochip << 16


def gpiochip_close(handle):
    board.open_chips.remove(handle >> 16)


def gpio_get_chip_info(handle):
    return [0, 54, f"gpiochip{handle >> 16}", board.labels[handle >> 16]]


def gpio_claim_input(handle, gpio, lFlags=0):
    _check_open(handle)
    if gpio in board.busy:
        raise error("GPIO busy")
    board.modes[gpio], board.levels[gpio] = lFlags, int(lFlags == SET_PULL_UP)


def gpio_claim_output(handle, gpio, level=0, lFlags=0):
    board.modes[gpio], board.levels[gpio] = 2, level


def gpio_claim_alert(handle, gpio, eFlags, lFlags=0):
    board.modes[gpio] = lFlags


def gpio_free(handle, gpio):
    del board.modes[gpio]


def gpio_get_mode(handle, gpio):
    _check_open(handle)
    return board.modes[gpio]


def gpio_read(handle, gpio):
    _check_open(handle)
    return board.levels[gpio]


def gpio_write(handle, gpio, level):
    board.levels[gpio] = int(level)


def gpio_set_debounce_micros(handle, gpio, debounce_micros):
    board.debounce[gpio] = debounce_micros


def callback(handle, gpio, edge=RISING_EDGE, func=None):
    return Callback(gpio, func)
