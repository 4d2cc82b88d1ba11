"""A game's lesson and house rules, on one page to print. Lengths are in millimetres."""

from collections.abc import Iterator

from PIL import Image, ImageDraw, ImageFont

from kiosk.rules import HouseRules
from kiosk.rules.house import RULES, Game
from kiosk.sheet.faces import FAR, NEAR, PIP_RADIUS, PIPS, SheetPen, draw_face
from kiosk.sheet.page import FONT, MARGIN, PAPERS, pixels
from kiosk.table.view import DieView, Row, Slide
from kiosk.table.views import lessons

TITLE, HEADING, BODY, SMALL = 11.0, 5.8, 4.5, 3.9  # heights of type
LEADING = 1.25
DIE, DIE_PITCH = 10.0, 14.0
VALUE_COLUMN = 48.0
ORDINARY_PIPS = {"5": [*PIPS["4"], (0.5, 0.5)], "6": [*PIPS["4"], (NEAR, 0.5), (FAR, 0.5)]}


def card_sections(game: Game, rules: HouseRules) -> tuple[Slide, ...]:
    """What the card says: the lesson that the screen gives, then the house rules that bear on `game`."""
    unused = set() if rules.stakes else {"ante", "side_bets", "price_per_die"}
    if not rules.betting:
        unused.add("max_stake")
    rows = tuple(
        Row(f"{rule.label}: {rules.text(name)}", rule.help)
        for name, rule in RULES.items()
        if rule.game in (None, game) and name not in unused
    )
    return (*lessons.slides(game, rules), lessons.AT_THE_TABLE, Slide("House rules", rows=rows))


def draw_card(game: Game, rules: HouseRules, paper: str = "a4") -> Image.Image:
    """One page, in pure black and white, at the sheet's DPI."""
    card = CardWriter(paper)
    for number, section in enumerate(card_sections(game, rules)):
        card.paragraph(section.title, HEADING if number else TITLE)
        for paragraph in section.text:
            card.paragraph(paragraph, BODY)
        if section.dice:
            card.dice(section.dice)
        for row in section.rows:
            card.row(row)
        card.divider()
    return card.page.convert("1", dither=Image.Dither.NONE)


class CardWriter:
    """Fills a page from the top down, between its margins."""

    def __init__(self, paper: str) -> None:
        width, height = PAPERS[paper]
        self.page = Image.new("L", (pixels(width), pixels(height)), 255)
        self._draw, self._top, self._right = ImageDraw.Draw(self.page), MARGIN, width - MARGIN

    def paragraph(self, words: str, height: float, left: float = MARGIN) -> None:
        font = _font(height)
        for line in _wrapped(words, font, pixels(self._right - left)):
            self._draw.text((pixels(left), pixels(self._top)), line, fill=0, font=font)
            self._top += height * LEADING

    def row(self, row: Row) -> None:
        self._draw.text((pixels(MARGIN), pixels(self._top)), row.label, fill=0, font=_font(SMALL))
        self.paragraph(row.value, SMALL, MARGIN + VALUE_COLUMN)

    def dice(self, dice: tuple[DieView, ...]) -> None:
        top, side = pixels(self._top + 1), pixels(DIE)
        for number, die in enumerate(dice):
            left = pixels(MARGIN + number * DIE_PITCH)
            self.page.paste(_die_picture(die, side), (left, top))
            self._draw.rectangle((left, top, left + side, top + side), outline=0, width=pixels(0.3))
            under = (left + side // 2, top + side)
            self._draw.text(under, die.note, fill=0, font=_font(SMALL), anchor="ma")
        self._top += 1 + DIE + SMALL * LEADING

    def divider(self) -> None:
        y = pixels(self._top + 1.5)
        self._draw.line([(pixels(MARGIN), y), (pixels(self._right), y)], fill=0, width=pixels(0.2))
        self._top += 3


def _font(height: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(str(FONT), pixels(height))


def _wrapped(words: str, font: ImageFont.FreeTypeFont, width: int) -> Iterator[str]:
    line = ""
    for word in words.split():
        if line and font.getlength(f"{line} {word}") > width:
            yield line
            line = ""
        line = f"{line} {word}".lstrip()
    yield line


def _die_picture(die: DieView, side: int) -> Image.Image:
    picture = draw_face(die.face, side, black=die.black)  # type: ignore[arg-type]  # blank for 5 and 6
    for centre in ORDINARY_PIPS.get(die.face, []):
        SheetPen(picture, 255 if die.black else 0).dot(centre, PIP_RADIUS)
    return picture
