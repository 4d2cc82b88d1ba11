"""Setting the date and time on a kiosk that has no time server."""

from calendar import monthrange
from datetime import datetime
from functools import partial

from kiosk.operator.screen import Desk, OperatorScreen
from kiosk.table.menus.sheets import MenuChoice, choice
from kiosk.table.view import Page
from kiosk.table.views.league import with_weekday

YEARS = range(2025, 2045)
# Each field's label, its values, and how it is shown.
FIELDS = {
    "day": ("Day", range(1, 32), "{0.day}"),
    "month": ("Month", range(1, 13), "{0:%B}"),
    "year": ("Year", YEARS, "{0.year}"),
    "hour": ("Hour", range(24), "{0:%H}"),
    "minute": ("Minute", range(0, 60, 5), "{0:%M}"),
}


class DateScreen(OperatorScreen):
    """Nothing changes until the operator says that it is right."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._date = datetime.fromtimestamp(max(0, self.services.store.calendar.now().at))

    def page(self) -> Page:
        return Page("Date and time", (f"{with_weekday(self._date.date())}, {self._date:%H:%M}",))

    def choices(self) -> list[MenuChoice]:
        fields = [
            choice(label, partial(self._step, name), form.format(self._date))
            for name, (label, _, form) in FIELDS.items()
        ]
        return [*fields, choice("That is right", self._set), choice("Cancel", self.back)]

    def _step(self, name: str) -> None:
        parts, values = {field: getattr(self._date, field) for field in FIELDS}, FIELDS[name][1]
        if name == "day":
            values = values[: monthrange(parts["year"], parts["month"])[1]]
        parts[name] = next((value for value in values if value > parts[name]), values[0])
        parts["day"] = min(parts["day"], monthrange(parts["year"], parts["month"])[1])
        self._date = self._date.replace(**parts)

    def _set(self) -> None:
        self.services.store.set_date(int(self._date.timestamp()))
        self.desk.say("The date is set.")
        self.back()
