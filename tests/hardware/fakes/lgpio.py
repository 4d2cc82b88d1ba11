"""Stands in for lgpio under gpiozero's real backend. test_fakes.py holds it to the real signatures."""

SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 32, 64, 128
RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 1, 2, 3

# Tests set and read these.
_labels = {}  # by chip number; None for a chip that may not be opened
_busy = set()
_open = set()
_modes, _levels, _debounce, _callbacks = {}, {}, {}, {}


class error(Exception):
    def __init__(self, value):
        self.value = value

    def __str__(self):
        return repr(self.value)


class _callback:
    def __init__(self, gpio):
        self._gpio = gpio

    def cancel(self):
        _callbacks.pop(self._gpio, None)


def _drive(gpio, level):
    _levels[gpio] = level
    _callbacks[gpio](0, gpio, level, 0)


def gpiochip_open(gpiochip):
    if _labels.get(gpiochip) is None:
        raise error("can not open gpiochip")
    _open.add(gpiochip)
    return gpiochip << 16


def gpiochip_close(handle):
    _open.remove(handle >> 16)


def gpio_get_chip_info(handle):
    return [0, 54, f"gpiochip{handle >> 16}", _labels[handle >> 16]]


def gpio_claim_input(handle, gpio, lFlags=0):
    if gpio in _busy:
        raise error("GPIO busy")
    _modes[gpio], _levels[gpio] = lFlags, int(lFlags == SET_PULL_UP)


def gpio_claim_output(handle, gpio, level=0, lFlags=0):
    _modes[gpio], _levels[gpio] = 2, level


def gpio_claim_alert(handle, gpio, eFlags, lFlags=0):
    _modes[gpio] = lFlags


def gpio_free(handle, gpio):
    del _modes[gpio]


def gpio_get_mode(handle, gpio):
    return _modes[gpio]


def gpio_read(handle, gpio):
    return _levels[gpio]


def gpio_write(handle, gpio, level):
    _levels[gpio] = int(level)


def gpio_set_debounce_micros(handle, gpio, debounce_micros):
    _debounce[gpio] = debounce_micros


def callback(handle, gpio, edge=RISING_EDGE, func=None):
    _callbacks[gpio] = func
    return _callback(gpio)
