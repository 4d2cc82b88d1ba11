"""Pages of facts: the kiosk's health, and its audits."""

from math import inf
from pathlib import Path

from hardware.health import Health
from kiosk.operator.screen import Desk, Job, OperatorScreen
from kiosk.table.menus.sheets import Menu
from kiosk.table.view import Page, Row, Tone

REFRESH = 3.0  # seconds
SLOWEST_FPS = 12
SLOWEST_READ_MS = 400
UNKNOWN = "not known"

INTERVENTIONS = {
    "Asked about": "notes.question",
    "Fixed": "notes.fixed",
    "Typed in": "notes.typed",
    "Counted by hand": "notes.counted",
    "Ignored": "notes.ignored",
    "Undone": "notes.undone",  # not "undos", as one fix or one undo at the table may be several such moves
}


class HealthReport(OperatorScreen):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._job: Job[Health] = Job(self.services)
        self._asked = -inf
        self._page = Page("Health", ("Checking…",))

    def tick(self) -> None:
        if not self._job.busy and self.desk.now - self._asked >= REFRESH:
            self._asked = self.desk.now
            self._job.start(lambda: self.services.health(self.services.folder or Path()))
        if health := self._job.result():
            self._page = self._report(health)

    def page(self) -> Page:
        return self._page

    def _report(self, health: Health) -> Page:
        vitals = self.services.vitals()
        few_frames = vitals.fps is not None and vitals.fps < SLOWEST_FPS
        slow = vitals.read_ms is not None and vitals.read_ms > SLOWEST_READ_MS
        free = None if health.free_bytes is None else health.free_bytes / 1e9
        rows = (
            _row("Camera", vitals.fps, "{:.0f} frames a second", few_frames or bool(vitals.camera_problem)),
            _row("Time to read the dice", vitals.read_ms, "{:.0f} ms", slow),
            _row("Temperature", health.celsius, "{:.0f} °C", bool(health.heat_warnings)),
            _row("Power", health.power.replace("unknown", UNKNOWN), "{}", bool(health.power_warnings)),
            _row("Storage", free, "{:.1f} GB free", bool(health.storage_warnings)),
        )
        camera = vitals.camera_problem or ("The camera is slow. More light may help." if few_frames else "")
        reader = "Reading is slow. Check the heat and the power." if slow else ""
        warnings = [words for words in (camera, reader, *health.warnings) if words]
        text = (*(warnings or ["All is well."]), f"Last fault: {vitals.last_fault or 'none'}")
        return Page("Health", text, Tone.WARNING if warnings else Tone.GOOD, rows=rows)


def _row(label: str, value: float | str | None, form: str, poor: bool) -> Row:
    return Row(label, UNKNOWN if value is None else form.format(value), Tone.WARNING if poor else Tone.PLAIN)


def audits(desk: Desk) -> Menu:
    counts = desk.services.store.audit()
    throws = counts.get("throws", 0)
    rows = [Row("Games won", f"{counts.get('games', 0):,}"), Row("Throws", f"{throws:,}")]
    for label, key in INTERVENTIONS.items():
        count = counts.get(key, 0)
        rows.append(Row(label, f"{count:,} ({count / throws:.1%})" if throws else f"{count:,}"))
    return desk.menu(Page("Audits", rows=tuple(rows)))
