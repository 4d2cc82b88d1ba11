"""Raw button edges, keys and touches in; what the person meant out."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum, auto

from kiosk.table.buttons.inputs import Button, Edge, Input, Key, KeyPress, Tap, Touch, Typed
from kiosk.table.view import Banner, ButtonView, Span, Tone

DEBOUNCE = 0.02  # a contact must stay put this long to count
GUARD = 0.4  # a press this soon after a new prompt was meant for the one before
MENU_HOLD = 1.5
BACK_HOLD = 0.8
LONGEST_TAP = 0.8  # of KEEP outside a menu: any longer and the player gave up on the ring
LEANING = 3.0  # a press this long is an elbow or a glass
REPEAT_AFTER = 0.5
REPEAT_EVERY = 0.2
STUCK = 15.0


class Act(Enum):
    KEEP = auto()  # a tap, or a repeat in a menu
    STAND = auto()
    MENU = auto()  # KEEP held, outside a menu
    BACK = auto()  # STAND held in a menu, or Escape
    NEXT = auto()  # the arrow keys
    PREVIOUS = auto()
    ENTER = auto()
    ERASE = auto()


Gesture = Act | Typed | Touch

_TAPS = {Button.KEEP: Act.KEEP, Button.STAND: Act.STAND}
_KEYS = {
    Key.UP: Act.PREVIOUS,
    Key.LEFT: Act.PREVIOUS,
    Key.DOWN: Act.NEXT,
    Key.RIGHT: Act.NEXT,
    Key.ENTER: Act.ENTER,
    Key.ESCAPE: Act.BACK,
    Key.BACKSPACE: Act.ERASE,
}


@dataclass
class _Contact:
    closed: bool = False  # the wire, bounces and all
    changed: float = 0.0
    down: bool = False  # the button, once the wire has settled
    since: float = 0.0
    spent: bool = False  # this press has done all that it will
    repeats: int = 0
    prompted: float = float("-inf")  # when this button took on its present meaning

    def answers(self, began: float) -> bool:
        return began >= self.prompted + GUARD


class Gestures:
    """Debounces the two buttons and tells taps from holds.

    Call `prompt` whenever what the buttons do changes, `feed` with each input, and `tick` often.
    A tap is given on release, since only then is it known not to be a hold, or half of both at once.
    """

    def __init__(self) -> None:
        self._contacts = {button: _Contact() for button in Button}
        self._changed: set[Button] = set()  # in meaning, since `backdating` last began
        self._in_menu = False
        self._now = float("-inf")

    def prompt(self, now: float, *, menu: bool, buttons: Iterable[Button] = Button) -> None:
        """These buttons have a new meaning. In a `menu`, holding KEEP repeats and holding STAND goes back."""
        for button in buttons:
            self._contacts[button].prompted = now
            self._changed.add(button)
        if menu != self._in_menu:
            for contact in self._contacts.values():
                contact.spent = True
        self._in_menu = menu

    @contextmanager
    def backdating(self, seconds: float, allowed: Callable[[], bool]) -> Iterator[None]:
        """A meaning that is given within this came `seconds` late. If then `allowed`, presses made
        meanwhile count as they would have if it had come on time.
        """
        self._changed.clear()
        yield
        for button in self._changed if allowed() else ():
            self._contacts[button].prompted -= seconds

    def feed(self, event: Input) -> list[Gesture]:
        gestures = self.tick(event.at)
        chooses = self._contacts[Button.STAND].answers(event.at)
        if isinstance(event, Edge):
            contact = self._contacts[event.button]
            if event.down != contact.closed:
                contact.closed, contact.changed = event.down, event.at
                if event.clean:
                    gestures += self._settle(event.button)
        elif isinstance(event, Typed):
            gestures.append(event)
        elif isinstance(event, KeyPress):
            if event.key is not Key.ENTER or chooses:
                gestures.append(_KEYS[event.key])
        elif isinstance(event, Tap):
            if self._contacts[event.button].answers(event.at):
                gestures.append(_TAPS[event.button])
        elif chooses:
            gestures.append(event)
        return gestures

    def tick(self, now: float) -> list[Gesture]:
        self._now = max(self._now, now)
        gestures: list[Gesture] = []
        for button in sorted(Button, key=lambda button: self._contacts[button].changed):
            if now - self._contacts[button].changed >= DEBOUNCE:
                gestures += self._settle(button)
        for button in Button:
            gestures += self._held(button, now)
        return gestures

    @property
    def pressing(self) -> bool:
        """Whether a finger has come down on a button since the prompt appeared."""
        return any(c.down and c.answers(c.since) for c in self._contacts.values())

    @property
    def stuck(self) -> tuple[Button, ...]:
        return tuple(b for b, c in self._contacts.items() if c.down and self._now - c.since >= STUCK)

    @property
    def banners(self) -> tuple[Banner, ...]:
        return tuple(
            Banner(f"The {button.name} button is stuck down. Is something resting on it?", Tone.BAD)
            for button in self.stuck
        )

    def button_view(self, button: Button, label: str, hold_label: str = "", note: str = "") -> ButtonView:
        """How to show a button. Its ring fills only if holding it does something."""
        contact = self._contacts[button]
        if button in self.stuck:
            return ButtonView(down=True)
        hold = self._hold_time(button)
        filling = hold_label and contact.down and not contact.spent
        ring = Span(contact.since, contact.since + hold) if hold and filling else None
        return ButtonView(label, hold_label, contact.down, ring, note)

    def _hold_time(self, button: Button) -> float | None:
        if self._in_menu:
            return BACK_HOLD if button is Button.STAND else None
        return MENU_HOLD if button is Button.KEEP else None

    def _settle(self, button: Button) -> list[Gesture]:
        contact = self._contacts[button]
        if contact.closed == contact.down:
            return []
        if contact.closed:
            contact.down, contact.since, contact.spent, contact.repeats = True, contact.changed, False, 0
            pressed = [c for b, c in self._contacts.items() if c.down and b not in self.stuck]
            if len(pressed) > 1:
                for each in pressed:
                    each.spent = True
            return []
        # A slow main loop may learn of a hold only when it is over.
        gestures = self._held(button, contact.changed)
        contact.down = False
        longest = LONGEST_TAP if button is Button.KEEP and not self._in_menu else LEANING
        tapped = contact.changed - contact.since <= longest and not contact.spent and not contact.repeats
        return [_TAPS[button]] if tapped and contact.answers(contact.since) else gestures

    def _held(self, button: Button, now: float) -> list[Gesture]:
        contact = self._contacts[button]
        held = (now if contact.closed else contact.changed) - contact.since
        if not contact.down or contact.spent or held >= STUCK:
            return []
        hold = self._hold_time(button)
        if hold is not None and held >= hold:
            contact.spent = True
            return [Act.BACK if self._in_menu else Act.MENU]
        if self._in_menu and button is Button.KEEP and contact.since >= contact.prompted:
            due = int((held - REPEAT_AFTER) // REPEAT_EVERY) + 1
            if due > contact.repeats:
                contact.repeats = due
                return [Act.KEEP]
        return []
