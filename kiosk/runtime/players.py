"""Players for the virtual table. They put dice before the camera, and the kiosk still has to read them."""

import random
from collections import deque
from collections.abc import Callable, Iterable

from kiosk.app import Kiosk
from kiosk.table.buttons.gestures import GUARD
from kiosk.table.buttons.inputs import Button
from kiosk.table.games import TEXTS
from vision.synthetic.virtual import VirtualTable


def throw_what_is_due(kiosk: Kiosk, table: VirtualTable, loaded: str | None = None) -> bool:
    """Says whether any dice were due. They fall at random, unless they are `loaded` to show these faces."""
    due = kiosk.table.next_throw
    if due:
        table.dice = kiosk.table.dice_set
        table.pick_up(leave=due.leave)
        table.throw(loaded or due.dice, black=due.black)
    return due is not None


def choose_button(kiosk: Kiosk, luck: random.Random) -> Button | None:
    """What a steady player would tap now, or None to throw."""
    sitting, view = kiosk.table.sitting, kiosk.view()
    if not sitting or sitting.state.over:
        return Button.KEEP
    state = sitting.state
    good = TEXTS[state.game].good_score
    if kiosk.table.asking:
        if not kiosk.table.next_throw:
            return Button.STAND if view.stand.lit else Button.KEEP
        return Button.KEEP if view.keep.lit and luck.random() < 0.5 else None
    if offer := state.buy_offer:
        first_buy = offer.buys_left == state.rules.buys_per_trip
        return Button.KEEP if first_buy and state.turn.total >= good / 2 else Button.STAND
    if state.stand_score is not None and not state.beats(good, state.stand_score):
        return Button.STAND
    # Naming the star's call first spares the question of which was meant.
    return Button.KEEP if state.turn.keep_chooses and not state.turn.called else None


class Players:
    """Play every turn by themselves. `loaded` are the faces of their first throws."""

    def __init__(
        self,
        kiosk: Kiosk,
        table: VirtualTable,
        tap: Callable[[Button], None],
        loaded: Iterable[str] = (),
        pause: float = GUARD + 0.2,
    ) -> None:
        self._kiosk, self._table, self._tap, self._pause = kiosk, table, tap, pause
        self._loaded = deque(loaded)
        self._luck = random.Random(0)
        self._stirred = kiosk.now
        self._seen: object = None

    def play(self) -> None:
        """Call this after each frame. They act once they have had time to read the screen."""
        kiosk = self._kiosk
        seen = kiosk.table.sitting, kiosk.table.asking
        if self._table.busy or seen != self._seen:
            self._stirred, self._seen = kiosk.now, seen
        if kiosk.now - self._stirred < self._pause:
            return
        self._stirred = kiosk.now
        if button := choose_button(kiosk, self._luck):
            self._tap(button)
        else:
            throw_what_is_due(kiosk, self._table, self._next_loaded())

    def _next_loaded(self) -> str | None:
        """If a throw had to be taken again, the rest may no longer fit."""
        sitting = self._kiosk.table.sitting
        if self._loaded and sitting and sitting.allows(f"roll {self._loaded[0]}"):
            return self._loaded.popleft()
        self._loaded.clear()
        return None
