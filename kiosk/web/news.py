"""What has happened between two looks at a sitting."""

from kiosk.rules import Sitting, events

# The dice and the headline show the rest.
_WORTH_TELLING = (
    events.BetPlaced | events.BetSettled | events.BetRefunded | events.Won | events.Tie | events.Voided
    | events.Dropped | events.Joined | events.Left | events.Renamed | events.Paid
)  # fmt: skip


def since(before: Sitting, after: Sitting) -> list[events.Event] | None:
    """The events worth telling, oldest first; or None if `before` has been taken back or replaced."""
    if after.state is before.state:
        return []
    for start in reversed(range(len(after.past))):
        if after.past[start].before is before.state:
            caused = (Sitting(state).play(move).events for state, move in after.past[start:])
            return [event for each in caused for event in each if isinstance(event, _WORTH_TELLING)]
    return None
