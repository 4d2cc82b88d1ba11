"""What something away from the table, such as a phone, may ask of it."""

from kiosk.rules import Bet, Join, Refused
from kiosk.rules.names import find_name
from kiosk.table.big_moments import BigMoment, big_moment
from kiosk.table.console import Console
from kiosk.table.context import Context, Extra, Request
from kiosk.table.ledger import RecentThrow
from kiosk.table.prompts.requests import may_ask
from kiosk.table.shared.view import SharedView, shared_view
from kiosk.table.throws.verdict import Kind
from kiosk.table.view import Cue, QrCode, Tone
from vision.reading import Tray


class Outside:
    """`Table.outside`. Nothing here disturbs a throw, a question, an open menu or what the buttons mean.

    It acts at the time that the table was last given.
    """

    def __init__(self, context: Context, console: Console) -> None:
        self._context, self._console = context, console

    @property
    def view(self) -> SharedView:
        """Its parts are the same objects until they may have changed, so two are quick to compare."""
        play = self._console.play() if self._context.ledger.sitting else None
        return shared_view(self._context, play, paused=self._console.paused)

    @property
    def throws(self) -> tuple[RecentThrow, ...]:
        """The last few, oldest first."""
        return tuple(self._context.ledger.throws)

    @property
    def big_moment(self) -> BigMoment | None:
        return big_moment(self._context.ledger)

    @property
    def before_a_game(self) -> bool:
        """Whether a newcomer waits for the next sitting: none is open, or it has lain idle for long."""
        return self._context.ledger.sitting is None or self._context.resting

    @property
    def request_can_show(self) -> bool:
        """Whether the question that was asked has its chance of an answer just now."""
        return not self._console.paused and may_ask(self._context)

    @property
    def throw_under_way(self) -> bool:
        """Whether the room may have seen dice that are not scored: rolling, in question or being typed in."""
        context = self._context
        unscored = context.pending.verdict.kind is not Kind.NOTHING
        return unscored or self._console.tray is Tray.MOVING or bool(context.sheets)

    def play(self, move: Bet | Join) -> str | None:
        """Makes the move and stores it, or gives the reason why not. A refusal is not shown at the table."""
        ledger = self._context.ledger
        if self._console.paused or (self._context.resting and isinstance(move, Bet)):
            return "the table is paused"
        if not ledger.sitting:
            return "no game is on"
        if isinstance(move, Join) and (refusal := self.check_name(move.name)):
            return refusal
        refusal = ledger.play_aside(move)
        self._console.refresh()
        return refusal

    def check_name(self, name: str) -> str | None:
        """Why nobody new may have this name, if that is so."""
        try:
            self._context.new_name(name)
        except Refused as refused:
            return str(refused)
        return None

    def expect(self, name: str) -> str | None:
        """Enters a name for the next new sitting, or gives the reason why not."""
        context = self._context
        context.set_entered(context.entered_lately)
        try:
            if not find_name(name, context.entered):
                context.enter(context.new_name(name))
        except Refused as refused:
            return str(refused)
        self._console.refresh()
        return None

    def stop_expecting(self, name: str) -> None:
        """Takes a name off those for the next new sitting, if it is among them."""
        context = self._context
        if entered := find_name(name, context.entered_lately):
            context.set_entered(tuple(other for other in context.entered if other != entered))
            self._console.refresh()

    def ask(self, request: Request | None) -> None:
        """Puts a question to the table in place of any other, or with None withdraws it.

        It shows only between turns, and steps aside for dice and menus.
        """
        self._context.request = request
        self._console.refresh()

    def ask_about_the_night(self, request: Request | None) -> None:
        """As `ask`, but it waits for a deal, and for any other question to be answered."""
        if request is not self._context.night_request:
            self._context.night_request = request
            self._console.refresh()

    def announce(self, text: str) -> None:
        """Shows good news, such as a record, for a few seconds over whatever is on the screen."""
        self._context.announcer.say(text, Tone.GOOD, Cue.RECORD)

    def add_to_menu(self, *extras: Extra) -> None:
        """Sets the items that are added to the table menu, in place of any before."""
        self._context.extras = list(extras)

    def show_code(self, code: QrCode | None) -> None:
        """Sets the code that the idle show displays."""
        self._context.code = code
