"""The virtual table: a camera that draws what it is told to do, and never says what the dice show."""

from vision.synthetic.virtual.calibration import calibrated
from vision.synthetic.virtual.table import VirtualTable

__all__ = ["VirtualTable", "calibrated"]
