"""Calls for the speech recogniser to hear, and how what it heard is compared with what was meant."""

import random
import re
from collections.abc import Iterator
from itertools import cycle

from kiosk.rules import Sitting
from kiosk.rules.games import GAMES, faces_of
from kiosk.rules.moves import Buy, Move, Pass, Roll, Stand
from kiosk.screens.voice.script import NAMES_WITH_CLIPS, SAYINGS, clips_for, number_words
from kiosk.table.seats import COLOURS
from kiosk.table.speech.caller import Caller
from kiosk.table.speech.phrases import Phrase, PhraseKind

Phrases = tuple[Phrase, ...]

_MOST_FROM_A_DEAL = 3  # or one long game would fill the sample
_SENTENCES_AT_ONCE = 8  # they fit the 30 s that Whisper hears at once


def calls_from_play(count: int, seed: int) -> list[Phrases]:
    """Different calls from deals of each game in turn, played at random. Each deal gives its last call."""
    chance = random.Random(seed)
    found: dict[Phrases, None] = {}
    games = cycle(GAMES)
    while len(found) < count:
        *earlier, last = _calls_of_deal(next(games), chance)
        picked = chance.sample(earlier, min(len(earlier), _MOST_FROM_A_DEAL - 1))
        found.update(dict.fromkeys([*picked, last]))
    return list(found)[:count]


def _calls_of_deal(game: str, chance: random.Random) -> Iterator[Phrases]:
    names = [*chance.sample(sorted(NAMES_WITH_CLIPS), 3), "Name with no clip"]
    colours = dict(zip(names, chance.sample(range(len(COLOURS)), len(names)), strict=True))
    sitting, caller = Sitting.start(game, names), Caller()
    while not sitting.state.over:
        sitting = sitting.play(_random_move(sitting, chance))
        if call := caller.follow([sitting], colours):
            yield call


def _random_move(sitting: Sitting, chance: random.Random) -> Move:
    state = sitting.state
    if not state.dues:
        return Buy() if chance.random() < 0.5 else Pass()
    if state.stand_score is not None and chance.random() < 0.4:
        return Stand()
    due = state.dues[0]
    white = tuple(chance.choices(faces_of(state.game), k=due.white))
    return Roll(white, chance.choice(faces_of(state.game, black=True)) if due.black else None)


def calls_with_every_clip(seed: int) -> list[Phrases]:
    """Shuffled sentences that use every clip between them, in groups."""
    numbers = [*range(1, 100), *range(100, 1001, 100), *range(101, 1000, 111), 1010, 1250, 2300]
    numbers += [6000, 7300, 8020, 3_000_000, 4_000_200]
    numbered = (PhraseKind.POINTS, PhraseKind.TOTAL, PhraseKind.TO_BEAT)
    phrases = [
        *(Phrase(kind, number) for kind in numbered for number in numbers),
        *(Phrase(PhraseKind.WINNER, name=name) for name in NAMES_WITH_CLIPS),
        *(Phrase(PhraseKind.WINNER, colour=colour) for colour in range(len(COLOURS))),
        *(Phrase(PhraseKind.SAYING, words=words) for words in SAYINGS),
        *(Phrase(kind) for kind in PhraseKind if kind not in (*numbered, PhraseKind.SAYING)),
    ]
    used: set[str] = set()
    needed = []
    for phrase in phrases:
        if not used.issuperset(clips := clips_for(phrase)):
            used.update(clips)
            needed.append(phrase)
    random.Random(seed).shuffle(needed)
    starts = range(0, len(needed), _SENTENCES_AT_ONCE)
    return [tuple(needed[start : start + _SENTENCES_AT_ONCE]) for start in starts]


def words(text: str) -> list[str]:
    """The words of a text in lower case, with digits spelt out, and without "and" or punctuation."""
    spelt = re.sub(r"\d+(,\d{3})*", lambda digits: f" {number_words(int(digits[0].replace(',', '')))} ", text)
    return [word for word in re.findall(r"[a-z]+", spelt.lower().replace("'", "")) if word != "and"]


_NUMBER_WORDS = {word for number in (*range(101), 1000, 1_000_000) for word in words(str(number))}


def numbers_in(text: str) -> list[str]:
    """Those of `words` that belong to a number."""
    return [word for word in words(text) if word in _NUMBER_WORDS]
