"""Draws trays, dice, throws and hands with known answers, for training, tests and the virtual table."""

from vision.synthetic.camera import Camera, turn
from vision.synthetic.die import Pose
from vision.synthetic.hand import Hand
from vision.synthetic.light import Light
from vision.synthetic.stage import Look, Stage
from vision.synthetic.style import DieStyle, dice_set

__all__ = ["Camera", "DieStyle", "Hand", "Light", "Look", "Pose", "Stage", "dice_set", "turn"]
