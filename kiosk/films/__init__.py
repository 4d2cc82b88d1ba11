"""Films of throws: plain frames with their times, and what it takes to judge them again. No names."""

from kiosk.films.film import SLOW_MOTION, Film, FilmFrame
from kiosk.films.position import Position
from kiosk.films.reel import FilmReel
from kiosk.films.throw import Consequence, FilmedThrow, moves_between

__all__ = [
    "SLOW_MOTION",
    "Consequence",
    "Film",
    "FilmFrame",
    "FilmReel",
    "FilmedThrow",
    "Position",
    "moves_between",
]
