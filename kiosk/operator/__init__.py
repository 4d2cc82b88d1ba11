"""Operator mode: the landlord's menus and the guided calibration, as views."""

from kiosk.operator.operator import Operator
from kiosk.operator.profiles import Profiles
from kiosk.operator.services import Services, Vitals

__all__ = ["Operator", "Profiles", "Services", "Vitals"]
