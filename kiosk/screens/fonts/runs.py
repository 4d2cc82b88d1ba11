"""Makes any text fit to draw, and splits it into runs that one font can draw."""

import unicodedata
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import regex
from PIL import features

from kiosk.screens.fonts import lookup
from kiosk.screens.fonts.lookup import Face, SystemFont

LONGEST = 1500  # characters; no screen could hold more

_HIDDEN = regex.compile(r"\p{Default_Ignorable_Code_Point}")
_EMOJI = regex.compile(r"\p{Emoji_Presentation}|\p{Emoji}\ufe0f|.\p{Emoji_Modifier}")
_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")
_NEEDS_SHAPING = regex.compile(rf"{_RIGHT_TO_LEFT.pattern}|\p{{Mark}}")
_PILE = regex.compile(r"(?<=[\u0300-\u036f])[\u0300-\u036f]+|(?<=\p{Mark}{4})\p{Mark}+")
_APOSTROPHE = regex.compile(r"(?<=\w)'")
_BLANK = regex.compile(r"[\p{Cc}\p{Z}]+")


class Run(NamedTuple):
    text: str
    font: SystemFont | None  # None for the bundled one


def letters(text: str) -> list[str]:
    """What a reader takes for single characters: each with its marks, and a joined emoji whole."""
    return list(text) if text.isascii() else regex.findall(r"\X", text)


def why_not_drawn(name: str) -> str | None:
    """Why this name could not be read on the screen, as a clause such as `Refused` holds, or None."""
    for word in unicodedata.normalize("NFC", name).split():
        if _PILE.search(word):
            return "the name has too many accents on one letter"
        for letter in letters(word):
            if fault := _fault(letter):
                return f"the name has {fault}"
    return None


@lru_cache(maxsize=512)
def printable(text: str) -> str:
    """On one line, with nothing that piles up or turns it round. What cannot be drawn is given by its code.

    So even a name of nothing but blank characters can be seen, and told from another.
    """
    words = _BLANK.split(unicodedata.normalize("NFC", text[:LONGEST]))
    shown = (word if word.isascii() else _printable_word(word) for word in words)
    return _APOSTROPHE.sub("’", " ".join(filter(None, shown)))


@lru_cache(maxsize=512)
def runs(line: str, face: Face) -> tuple[Run, ...]:
    """A printable line, in the order in which it is drawn from the left.

    The line is English. Words that run right to left, with only spaces between them, are turned together.
    """
    if lookup.is_bundled(line, face):
        return (Run(line, None),)
    words = [run for part in regex.split("( )", line) for run in _word_runs(part, face)]
    turned = [bool(_RIGHT_TO_LEFT.search(run.text)) for run in words]
    for at in range(1, len(words) - 1):
        turned[at] |= words[at].text == " " and turned[at - 1] and turned[at + 1]
    ordered: list[Run] = []
    for backwards, stretch in groupby(zip(words, turned, strict=True), key=lambda pair: pair[1]):
        ordered += [run for run, _ in stretch][:: -1 if backwards else 1]
    return tuple(ordered)


def _word_runs(word: str, face: Face) -> list[Run]:
    """Letters that join must come from one font, so one that has all of a stretch is preferred."""
    found = []
    for (bundled, _), stretch in groupby(letters(word), key=lambda letter: _kind(letter, face)):
        text = "".join(stretch)
        if bundled:
            found.append(Run(_HIDDEN.sub("", text), None))
        elif font := _font_for(text):
            found.append(Run(text, font))
        else:
            found += [Run(letter, _font_for(letter)) for letter in letters(text)]
    return found


def _kind(letter: str, face: Face) -> tuple[bool, bool]:
    """Whether the bundled font draws it, and whether it is an emoji."""
    emoji = bool(_EMOJI.match(letter))
    return not emoji and lookup.is_bundled(_HIDDEN.sub("", letter), face), emoji


def _font_for(text: str) -> SystemFont | None:
    emoji, wanted = bool(_EMOJI.match(text)), _HIDDEN.sub("", text)
    fonts = sorted(lookup.system_fonts(), key=lambda font: font.coloured != emoji)
    return next((font for font in fonts if font.has(wanted)), None)


def _printable_word(word: str) -> str:
    """A hidden character beside a visible letter is only left out."""
    parts = letters(_PILE.sub("", word))
    solid = [False, *(part[0].isalnum() and not _HIDDEN.match(part) for part in parts), False]
    shown = []
    for at, letter in enumerate(parts):
        bare = _HIDDEN.sub("", letter)
        if not _fault(letter):
            shown.append(letter)
        elif bare and not _fault(bare):
            shown.append(bare)
        elif bare or not (solid[at] or solid[at + 2]):
            shown.append(f"[{_code(letter[0])}]")
    return "".join(shown)


@lru_cache(maxsize=1024)
def _fault(letter: str) -> str | None:
    """What keeps one letter from being drawn, in words that follow "has"."""
    first, bare = letter[0], _HIDDEN.sub("", letter)
    invisible = f"a character that cannot be seen ({_code((_HIDDEN.findall(letter) or letter)[0])})"
    if _HIDDEN.match(first) or unicodedata.category(first) in ("Cc", "Cs", "Co"):
        return invisible
    if unicodedata.category(first).startswith("M"):
        return f"an accent with no letter ({_code(first)})"
    if all(_kind(letter, face)[0] for face in Face):
        # Joiners shape other scripts and emoji. Here they could only make two names look alike.
        return None if bare == letter else invisible
    font = _font_for(letter)
    if font is None or font.opened is None:
        return f"a character that no font here can draw ({_code(first)})"
    if _NEEDS_SHAPING.search(bare) and not features.check("raqm"):
        return "letters that cannot be joined or put in order without libfribidi"
    return None if font.opened.getmask(letter).getbbox() else invisible


def _code(character: str) -> str:
    return f"U+{ord(character):04X}"
