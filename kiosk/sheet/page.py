"""Lays the faces out on a page, at true size. Lengths are in millimetres."""

from dataclasses import dataclass
from importlib.resources import files

from PIL import Image, ImageDraw, ImageFont

from kiosk.sheet.faces import draw_face
from vision.reading import Face

DPI = 600
PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
SMALLEST, LARGEST = 10.0, 30.0
FLAT = 0.86  # of a die's edge: a sticker must stop short of the rounded corners
MARGIN, GAP, TOP, BETWEEN_SETS = 15.0, 3.0, 58.0, 9.0
RULER = 100.0
WHITE_DIE: tuple[Face, ...] = ("1", "2", "3", "4", "V", "X")
BLACK_DIE: tuple[Face, ...] = ("star", *WHITE_DIE[1:])
SET = (*[WHITE_DIE] * 4, BLACK_DIE)
FONT = files("kiosk") / "screens" / "fonts" / "RobotoCondensed-Medium.ttf"

INSTRUCTIONS = (
    "Print on matt sticker paper at 100%, not “fit to page”. Each row is one die; five rows are a set.",
    "Stick the white rows on white dice and the black row on a black one. Seal with matt varnish.",
    "Put 1 (or the star) opposite X, 2 opposite V, and 3 opposite 4. Then calibrate with these dice.",
)


@dataclass(frozen=True)
class Sticker:
    """One face, and its place on the page."""

    face: Face
    black: bool
    left: float
    top: float
    side: float


def pixels(length: float) -> int:
    return round(length * DPI / 25.4)


def layout(size: float, paper: str) -> list[Sticker]:
    """As many whole sets as fit, since stickers wear and dice go missing."""
    side = size * FLAT
    pitch = side + GAP
    width, height = PAPERS[paper]
    set_width, set_height = (count * pitch - GAP + BETWEEN_SETS for count in (len(WHITE_DIE), len(SET)))
    across = int((width - 2 * MARGIN + BETWEEN_SETS) // set_width)
    down = int((height - TOP - MARGIN + BETWEEN_SETS) // set_height)
    return [
        Sticker(
            face,
            die is BLACK_DIE,
            MARGIN + x * set_width + column * pitch,
            TOP + y * set_height + row * pitch,
            side,
        )
        for y in range(down)
        for x in range(across)
        for row, die in enumerate(SET)
        for column, face in enumerate(die)
    ]


def draw_sheet(size: float, paper: str = "a4") -> Image.Image:
    """A page of stickers for dice with edges of `size`, in pure black and white."""
    width, height = PAPERS[paper]
    page = Image.new("L", (pixels(width), pixels(height)), 255)
    draw = ImageDraw.Draw(page)
    _write(draw, f"Airships faces for {size:g} mm dice", MARGIN, 13, 7)
    for number, line in enumerate(INSTRUCTIONS):
        _write(draw, line, MARGIN, 24 + 5.5 * number, 3.8)
    _rule(draw, 47)
    side = pixels(size * FLAT)
    stickers = layout(size, paper)
    faces = {
        (face, black): draw_face(face, side, black=black)
        for face, black in {(s.face, s.black) for s in stickers}
    }
    for sticker in stickers:
        left, top = pixels(sticker.left), pixels(sticker.top)
        page.paste(faces[sticker.face, sticker.black], (left, top))
        _cutting_line(draw, left, top, side)
    return page.point(lambda level: 255 * (level > 127), "1")


def _write(draw: ImageDraw.ImageDraw, words: str, left: float, top: float, height: float) -> None:
    draw.text((pixels(left), pixels(top)), words, fill=0, font=ImageFont.truetype(str(FONT), pixels(height)))


def _rule(draw: ImageDraw.ImageDraw, top: float) -> None:
    draw.line([(pixels(MARGIN), pixels(top)), (pixels(MARGIN + RULER), pixels(top))], fill=0, width=5)
    for tick in range(0, int(RULER) + 1, 10):
        x = pixels(MARGIN + tick)
        draw.line([(x, pixels(top - 2)), (x, pixels(top))], fill=0, width=5)
    _write(draw, f"This line must measure {RULER:g} mm.", MARGIN + RULER + 4, top - 3.5, 3.8)


def _cutting_line(draw: ImageDraw.ImageDraw, left: int, top: int, side: int) -> None:
    """Fine dots: any that the scissors miss are too faint for the camera to see."""
    for along in range(0, side, pixels(0.7)):
        for x, y in ((along, 0), (along, side), (0, along), (side, along)):
            draw.rectangle((left + x - 2, top + y - 2, left + x + 1, top + y + 1), fill=0)
