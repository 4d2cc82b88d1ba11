"""The caller's words, and the clips that say them. docs/caller.md lists the calls.

A clip is known by its text. One that ends a sentence ends in "." or "!"; any other leads into more words.
"""

import re
from pathlib import Path

from kiosk.table.games import TEXTS
from kiosk.table.seats import NAMES as COLOUR_NAMES
from kiosk.table.speech.phrases import Phrase, PhraseKind

FOLDER = Path(__file__).with_name("clips")

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_COMMON_NAMES = (
    "Adam Alex Amy Andy Ann Anna Ben Bob Chris Claire Dan Dave David Emma Hannah Harry Jack James Jane Joe "
    "John Kate Laura Liz Lucy Mark Mary Matt Mike Nick Paul Pete Priya Rob Sam Sarah Sophie Steve Sue Tom"
)
NAMES_WITH_CLIPS = (*COLOUR_NAMES, *_COMMON_NAMES.split())
_NAMES = {name.casefold(): name for name in NAMES_WITH_CLIPS}
SAYINGS = [
    words for texts in TEXTS.values() for words in (*texts.reworded.values(), *texts.exclaimed.values())
]
_SHORT_TO_BEAT = range(1, 13)  # "Nine to beat." is one clip; higher numbers need the longer sentence
_FIXED = {
    PhraseKind.LEAD: "That's the score to beat.",
    PhraseKind.NO_SCORE: "That scores nothing.",
    PhraseKind.BUST: "That's a bust!",
    PhraseKind.OUT: "You're out of this game.",
    PhraseKind.LAST_ROUND: "This is the last round!",
    PhraseKind.TIE: "It's a tie!",
    PhraseKind.NO_WINNER: "Nobody wins this time.",
    PhraseKind.HOUSE_WINS: "The house wins!",
    PhraseKind.CORRECTION: "Here's a correction.",
}


def number_words(number: int) -> str:
    """Any whole number from 0, the British way: 1205 is "one thousand two hundred and five"."""
    if number < 20:
        return _SMALL.split()[number]
    if number < 100:
        tens, units = divmod(number, 10)
        return _TENS.split()[tens - 2] + (f"-{number_words(units)}" if units else "")
    size, word = (100, "hundred") if number < 1000 else (1000, "thousand")
    if number >= 1_000_000:
        size, word = 1_000_000, "million"
    count, rest = divmod(number, size)
    tail = f" {'and ' * (rest < 100)}{number_words(rest)}" if rest else ""
    return f"{number_words(count)} {word}{tail}"


def sentence(phrase: Phrase) -> str:
    """The words of a phrase. A winner whose name has no clip is called by the colour of their seat."""
    number = number_words(phrase.number)
    match phrase.kind:
        case PhraseKind.SAYING:
            return phrase.words
        case PhraseKind.POINTS:
            return f"{number} {'point' if phrase.number == 1 else 'points'}."
        case PhraseKind.TOTAL:
            return f"That makes {number}."
        case PhraseKind.TO_BEAT if phrase.number in _SHORT_TO_BEAT:
            return f"{number} to beat."
        case PhraseKind.TO_BEAT:
            return f"The score to beat is {number}."
        case PhraseKind.WINNER if name := _NAMES.get(phrase.name.casefold()):
            return f"The winner is {name}!"
        case PhraseKind.WINNER:
            return f"The {COLOUR_NAMES[phrase.colour].lower()} player wins!"
    return _FIXED[phrase.kind]


def _recordings() -> dict[str, str]:
    """Each clip's text, and the sentence from which it is cut, with the clip in braces.

    Part of a sentence is recorded inside a whole one, so that it has the tune and pace of its place.
    """
    numbers = [*range(1, 100), *range(100, 1001, 100)]
    whole = [
        *(Phrase(kind) for kind in _FIXED),
        *(Phrase(PhraseKind.SAYING, words=words) for words in SAYINGS),
        *(Phrase(PhraseKind.POINTS, number) for number in numbers),
        *(Phrase(PhraseKind.TO_BEAT, number) for number in _SHORT_TO_BEAT),
        *(Phrase(PhraseKind.WINNER, name=name) for name in _NAMES),
        *(Phrase(PhraseKind.WINNER, colour=colour) for colour in range(len(COLOUR_NAMES))),
    ]
    hundreds = [f"{number_words(count)} hundred and" for count in range(1, 10)]
    sentences = [
        *(f"{{{sentence(phrase)}}}" for phrase in whole),
        *(f"It's {{{number_words(number)}.}}" for number in numbers),
        *(f"It's {{{start}}} twenty." for start in (*hundreds, "one thousand and")),
        *(f"It's {{{start}}} two hundred." for start in ("one thousand", "two thousand")),
        *(f"It's six {{{size}.}}" for size in ("thousand", "million")),
        "It's six thousand {points.}",
        *(f"It's six {{{size}}} two hundred." for size in ("thousand", "million")),
        "It's six thousand {and} twenty.",
        "It's a hundred and {one points.}",
        "{That makes} twenty.",
        "{The score to beat is} twenty.",
    ]
    return {re.split("[{}]", each)[1]: each for each in sentences}


RECORDINGS = _recordings()


def ends_sentence(clip: str) -> bool:
    return clip.endswith((".", "!"))


def clip_path(clip: str) -> Path:
    """Clips that lead into more words have a dash at the end of their file's name."""
    name = "-".join(re.findall(r"[a-z]+", clip.lower().replace("'", "")))
    return FOLDER / f"{name}{'' if ends_sentence(clip) else '-'}.ogg"


def clips_for(phrase: Phrase) -> list[str]:
    """The clips that say a phrase, in order. Each is the longest that fits."""
    clips, words = [], sentence(phrase).split()
    while words:
        starts = (" ".join(words[:count]) for count in range(len(words), 0, -1))
        # The 6 of 6,000 has no clip that leads on, and borrows the one that ends a sentence.
        clip = next(clip for start in starts for clip in (start, f"{start}.") if clip in RECORDINGS)
        clips.append(clip)
        del words[: len(clip.split())]
    return clips
