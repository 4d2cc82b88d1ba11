"""Play that could not be written yet, held in memory until the log can be opened again."""

from collections.abc import Callable, Sequence
from itertools import accumulate

from kiosk.rules import Sitting
from kiosk.store.dates import Instant
from kiosk.store.notes import StoredNote
from kiosk.store.receipt import Receipt
from kiosk.store.store import Store


class UnsavedPlay:
    """The calls to the store that have still to be made, in order, each with its time."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._calls: list[tuple[Instant, Callable[[], object]]] = []
        self._moves = self._written = 0

    def add(self, call: Callable[[], object]) -> None:
        self._calls.append((self._store.calendar.now(), call))

    def add_moves(
        self, before: Sitting | None, steps: Sequence[Sitting], notes: Sequence[StoredNote]
    ) -> None:
        """Of a note only the kind and text are held."""
        store, state, moves = self._store, before and before.state, [step.move or "" for step in steps]
        plain = [StoredNote(note.kind, note.text) for note in notes]

        def write() -> None:
            if store.sitting and store.sitting.state == state:  # else the moves before them have been lost
                store.append(list(accumulate(moves, Sitting.play, initial=store.sitting))[1:], plain)
                self._written += len(moves)

        self.add(write)
        self._moves += len(moves)
        store.count_unsaved(self._moves)

    def write_after(self, first: Callable[[], object]) -> None:
        """Opens the log afresh, and makes this call and the others in one commit. Raises `StoreError`."""
        calendar = self._store.calendar

        def write_all() -> None:
            first()
            self._written = 0
            try:
                for calendar.stopped, call in self._calls:
                    call()
            finally:
                calendar.stopped = None

        self._store.open(write_all)
        self._store.notices += Receipt(unsaved=self._moves - self._written).unsaved_play()
        self._calls, self._moves = [], 0
