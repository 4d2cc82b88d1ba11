"""What the table announces: the last move in words, moments to animate and sound, and passing notices."""

from collections import Counter
from collections.abc import Sequence

from kiosk.rules import events as said
from kiosk.rules.events import Event
from kiosk.rules.refusal import capitalised, listed
from kiosk.table.games import TEXTS
from kiosk.table.log import Note
from kiosk.table.speech.phrases import Phrase
from kiosk.table.view import Banner, Cue, Moment, Tone

MOMENT_SECONDS = 4.0
NOTICE_SECONDS = 4.0
LONGEST_NEWS = 110
MOST_WINNERS = 3  # of side bets, by name

_BY_HAND = {
    "counted": "Counted by hand",
    "typed": "Typed in",
    "fixed": "Fixed",
    "late": "Late die",
    "undone": "Undone",
}
_GAME_MOMENTS = {kind: moment for texts in TEXTS.values() for kind, moment in texts.moments.items()}
# The heading, the headline, the dice or the scoreboard say these already.
_SHOWN = (
    said.Rolled,
    said.Undone,
    said.Bust,
    said.NewLeader,
    *(kind for it in TEXTS.values() for kind in it.shown),
)


class Announcer:
    def __init__(self) -> None:
        self.now = 0.0
        self.news = ""
        self.moments: tuple[Moment, ...] = ()
        self.notice: Banner | None = None
        self._noticed = 0.0
        self._serial = 0

    def tick(self, now: float) -> None:
        self.now = now
        if self.moments and now - self.moments[0].at > MOMENT_SECONDS:
            self.moments = tuple(moment for moment in self.moments if now - moment.at <= MOMENT_SECONDS)
        if now - self._noticed > NOTICE_SECONDS:
            self.notice = None

    def cue(self, cue: Cue, text: str = "", player: str | None = None) -> None:
        """Sounds the cue, and gives any `text` to the screens that flash words up."""
        self._add(cue, text, player, ())

    def speak(self, phrases: tuple[Phrase, ...] | None) -> None:
        """Has the caller say these. An empty tuple stops the caller, and None does nothing."""
        if phrases is not None:
            self._add(Cue.SPEECH, "", None, phrases)

    def say(self, text: str, tone: Tone = Tone.WARNING, cue: Cue = Cue.REFUSED) -> None:
        self.notice, self._noticed = Banner(capitalised(text), tone), self.now
        self.cue(cue)

    def by_hand(self, note: Note) -> None:
        """Dice that score nothing need their reason. The rest is in the list, and only needs pointing out."""
        if note.kind == "ignored":
            self.say(note.text, Tone.PLAIN, Cue.CORRECTION)
        else:
            self.cue(Cue.CORRECTION, _BY_HAND.get(note.kind, ""))

    def tell(self, events: Sequence[Event]) -> None:
        if not events:
            return
        self.news = in_words(events)
        for event in _worth_telling(events):
            if moment := _GAME_MOMENTS.get(type(event)) or _turn_moment(event) or _deal_moment(event):
                self.cue(*moment, getattr(event, "player", None))

    def _add(self, cue: Cue, text: str, player: str | None, phrases: tuple[Phrase, ...]) -> None:
        self._serial += 1
        self.moments = (*self.moments[-15:], Moment(self._serial, cue, self.now, text, player, phrases))


def in_words(events: Sequence[Event]) -> str:
    """The latest of these that fit under the headline. No side bet that they settle is left out."""
    told = [event for event in _worth_telling(events) if not _is_shown(event)]
    settled = [event for event in told if isinstance(event, said.BetSettled)]
    bets = [_all_settled(settled)] if settled else []
    others = [str(event) for event in told if not isinstance(event, said.BetSettled)]
    while len(others) > 1 and len(" ".join(others + bets)) > LONGEST_NEWS:
        others.pop(0)
    return " ".join(others + bets)


def _is_shown(event: Event) -> bool:
    return isinstance(event, _SHOWN) or (isinstance(event, said.Won) and event.why != "last left")


def _all_settled(bets: Sequence[said.BetSettled]) -> str:
    """Several bets are told as what each player has gained by them."""
    if len(bets) == 1:
        return str(bets[0])
    gains: Counter[str] = Counter()
    for each in bets:
        backers_gain = each.bet.lay if each.winner == each.bet.backer else -each.bet.stake
        gains.update({each.bet.backer: backers_gain, each.bet.layer: -backers_gain})
    winners = [f"{name} wins {chips}" for name, chips in (+gains).most_common()]
    if len(winners) > MOST_WINNERS:
        winners[MOST_WINNERS - 1 :] = [f"{len(winners) - MOST_WINNERS + 1} others win too"]
    return f"{len(bets)} side bets: {listed(winners) if winners else 'all square'}."


def _worth_telling(events: Sequence[Event]) -> list[Event]:
    won = any(isinstance(event, said.Won) for event in events)
    joined, left = ({e.player for e in events if isinstance(e, kind)} for kind in (said.Joined, said.Left))
    changing_seats = [kind(name) for name in joined & left for kind in (said.Joined, said.Left)]
    told = [event for event in events if event not in changing_seats]
    return [event for event in told if not (won and isinstance(event, (said.NewLeader, *_GAME_MOMENTS)))]


def _turn_moment(event: Event) -> tuple[Cue, str] | None:
    """The cue and the words for an event of one player's turn."""
    match event:
        case said.Rolled():
            return Cue.ROLL, ""
        case said.Bust(player):
            return Cue.BUST, f"{player} busts"
        case said.TurnEnded(player, why="roll limit"):
            return Cue.TURN, f"{player} is at the roll limit"
        case said.TurnEnded(score=score) if score is not None:
            return Cue.BANK, ""
    return None


def _deal_moment(event: Event) -> tuple[Cue, str] | None:
    """The same for an event that concerns the whole table."""
    match event:
        case said.Dealt():
            return Cue.DEAL, ""
        case said.NewLeader(player):
            return Cue.LEADER, f"{player} leads"
        case said.LastRound() | said.TimeCalled():
            return Cue.TURN, "Last round"
        case said.Tie(pot=pot):
            return Cue.CARRIED, "The pot is carried" if pot else "All play again"
        case said.Won(player):
            return Cue.WIN, f"{player} wins!"
        case said.Bought() | said.BetPlaced() | said.BetSettled():
            return Cue.CHIPS, ""
    return None
