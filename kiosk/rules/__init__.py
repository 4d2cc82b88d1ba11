"""The games, their chips and their house rules. Pure and immutable: no clock, dice or I/O."""

from kiosk.rules.house import HouseRules
from kiosk.rules.moves import (
    Bet,
    Buy,
    End,
    Join,
    Keep,
    Leave,
    Move,
    Next,
    Pass,
    Pay,
    Rename,
    Roll,
    Skip,
    Stand,
    Time,
    Undo,
)
from kiosk.rules.notation import parse_move
from kiosk.rules.refusal import Refused
from kiosk.rules.settle import payments
from kiosk.rules.sitting import Sitting
from kiosk.rules.state import State
from kiosk.rules.turn import Turn

__all__ = [
    "Bet", "Buy", "End", "HouseRules", "Join", "Keep", "Leave", "Move", "Next", "Pass", "Pay", "Refused",
    "Rename", "Roll", "Sitting", "Skip", "Stand", "State", "Time", "Turn", "Undo", "parse_move", "payments",
]  # fmt: skip
