"""Both games, their chips and their house rules. Pure and immutable: no clock, dice or I/O."""

from kiosk.rules.house import HouseRules
from kiosk.rules.notation import parse_move
from kiosk.rules.refusal import Refused
from kiosk.rules.settle import payments
from kiosk.rules.sitting import Sitting
from kiosk.rules.state import State

__all__ = ["HouseRules", "Refused", "Sitting", "State", "parse_move", "payments"]
