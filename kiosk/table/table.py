"""The table: give it readings, presses and the time, and ask it what to show."""

from collections.abc import Hashable, Iterable

from kiosk.rules import Sitting
from kiosk.rules.moves import Stand
from kiosk.table import faces
from kiosk.table.announce import Announcer
from kiosk.table.context import Context
from kiosk.table.gestures import Act, Gesture, Gestures
from kiosk.table.inputs import Button, Input
from kiosk.table.ledger import Ledger
from kiosk.table.log import Sink
from kiosk.table.menus import table_menu
from kiosk.table.menus.sheets import MENU_SECONDS, SLOW_SECONDS, Countdown
from kiosk.table.next_throw import NextThrow, next_throw
from kiosk.table.options import Lineup, Options
from kiosk.table.prompts import turn
from kiosk.table.prompts.prompt import Answer, Prompt
from kiosk.table.prompts.questions import about_unscored
from kiosk.table.prompts.statements import REASONS
from kiosk.table.throws.pending import Pending
from kiosk.table.throws.verdict import Kind, Why
from kiosk.table.view import Body, Cue, Row, View
from kiosk.table.views.banners import banners
from kiosk.table.views.idle import idle_view
from kiosk.table.views.play import play_view
from vision.reading import DiceSet, Reading, Tray

RESULT_SECONDS = 120.0  # a finished deal shows this long before the idle show
RESUME_SECONDS = 10.0  # dice first seen so soon after a restart are old, which needs no saying


class Table:
    """Every `now` is in seconds, on one clock that never goes back."""

    def __init__(
        self,
        options: Options | None = None,
        sink: Sink | None = None,
        now: float = 0.0,
        gestures: Gestures | None = None,
    ) -> None:
        self._announcer = Announcer()
        self._announcer.tick(now)
        self._ledger = Ledger(sink, self._announcer)
        self._pending = Pending(self._ledger)
        self._context = Context(options or Options(), self._announcer, self._ledger, self._pending)
        self._gestures = gestures or Gestures()
        self.records: tuple[Row, ...] = ()
        self._tray, self._tray_since, self._problem = Tray.EMPTY, now, ""
        self._paused = False
        self._touched = now
        self._meanings: dict[Button, Hashable] = {}
        self._body: Body | None = None
        self._prompt = Prompt("")
        self._refresh()

    @property
    def options(self) -> Options:
        return self._context.options

    @options.setter
    def options(self, options: Options) -> None:
        """House rules apply from the next deal."""
        if options.rules.target != self.options.rules.target:
            self._context.lineup.target = None
        if options.throws != self.options.throws:
            self._context.lineup.cup = None
        self._context.options, self._body = options, None

    @property
    def sitting(self) -> Sitting | None:
        return self._ledger.sitting

    @property
    def dice_set(self) -> DiceSet:
        """The dice that the reader should expect."""
        return faces.dice_set(self._ledger.state) if self.sitting else "standard"

    @property
    def asking(self) -> str | None:
        """What is being said about dice that have not been scored, if there are any."""
        verdict = self._pending.verdict
        if verdict.kind is Kind.NOTHING:
            return None
        return REASONS[verdict.why] if verdict.kind is Kind.OFFER and verdict.why else self._prompt.headline

    @property
    def question(self) -> Kind:
        """What kind of thing that is."""
        return self._pending.verdict.kind

    @property
    def next_throw(self) -> NextThrow | None:
        return next_throw(self._context)

    @property
    def cup(self) -> bool:
        return self._context.cup

    @property
    def wants_operator(self) -> bool:
        return self._context.wants_operator

    @property
    def pictures(self) -> set[str]:
        """The keys of the frames that the table may still show or log."""
        return {throw.picture.key for throw in self._ledger.throws if throw.picture} | self._pending.pictures

    def start(self, game: str, players: Iterable[str], now: float) -> None:
        """Deals at once, setting aside any sitting that is open. Raises `Refused` for a bad game or names."""
        self._announcer.tick(now)
        state = Sitting.start(game, players, self.options.rules).state
        if self.sitting:
            self._pending.clear("the sitting ended")
        if not self.sitting or self._ledger.finish("set aside"):
            self._context.lineup = Lineup(state.seats, state.game)
            self._context.deal()
        self._touched = now
        self._refresh()

    def resume(
        self, sitting: Sitting, now: float, listed: Iterable[str] = (), cup: bool | None = None
    ) -> None:
        """Carries on with a stored sitting. The dice that lie in the tray are taken to be old ones."""
        self._announcer.tick(now)
        state, context = sitting.state, self._context
        self._pending.clear("the sitting ended")
        self._ledger.resume(sitting, listed)
        target = None if state.rules.target == self.options.rules.target else state.rules.target
        context.lineup = Lineup(state.seats, state.game, target, cup)
        context.cup = context.lineup.uses_cup(self.options)
        context.close()
        self._touched = now
        self._refresh()

    def pause(self, now: float) -> None:
        """The operator has the screen and the buttons. Dice are still followed, but never scored."""
        self._announcer.tick(now)
        self._paused, self._context.wants_operator = True, False
        self._context.close()

    def unpause(self, now: float) -> None:
        self._announcer.tick(now)
        self._paused, self._meanings = False, {}
        self._touched = self._ledger.played_at = now
        self._pending.snapshots.resume()
        self._ledger.failure = None  # the disk may have been seen to meanwhile
        self._refresh()

    def fault(self, name: str, text: str | None) -> None:
        """Shows a banner until it is cleared with None. The name "camera" also offers typing in rolls."""
        faults = self._context.faults
        if faults.get(name) == text:
            return
        faults.pop(name, None)
        if text is not None:
            faults[name] = text
        self._refresh()

    def watch(self, tray: Tray, now: float) -> None:
        if tray is not self._tray:
            self._tray, self._tray_since, self._body = tray, now, None

    def see(self, reading: Reading, now: float, picture: str | None = None) -> None:
        self._announcer.tick(now)
        self._tray = Tray.STILL if reading.dice else Tray.EMPTY
        self._problem = reading.problem or ""
        snapshot = self._pending.snapshots.take(reading, picture, now)
        if self._ledger.in_play and not self._paused:
            refused = "thrown with the menu open" if self._context.sheets else ""
            self._pending.take(snapshot, cup=self.cup, refused=refused)
            if snapshot.presumed_old and now - self._ledger.played_at > RESUME_SECONDS:
                self._announcer.say("Those dice were not seen to land, so they are taken for old ones")
        else:
            self._pending.take(snapshot.as_old())
            if snapshot.rolled - snapshot.faint and not self._paused:
                self._announcer.say("No game is on, so those dice do not count")
                self._touched = now
        self._refresh()

    def handle(self, event: Input, now: float) -> None:
        if not self._paused:
            self._announcer.tick(now)
            self._act(self._gestures.feed(event))

    def tick(self, now: float) -> None:
        """Call this once every input up to `now` has been handled, or a late release looks like a hold."""
        self._announcer.tick(now)
        if self._paused:
            return
        self._act(self._gestures.tick(now))
        context, ledger = self._context, self._ledger
        sheet = context.sheets[-1] if context.sheets else None
        if isinstance(sheet, Countdown):
            # Not left to a tap, which both buttons at once would never give.
            if self._gestures.pressing:
                sheet.cancel()
            elif now >= sheet.span.end:
                sheet.act()
            else:
                return
        elif sheet and now - self._touched >= (MENU_SECONDS if ledger.in_play else SLOW_SECONDS):
            context.close()
        elif ledger.sitting and not sheet and now - ledger.played_at >= 60 * ledger.state.rules.idle_minutes:
            ledger.played_at = now  # if it cannot be stored, there is no hurry to try again
            self._pending.clear("nobody answered")
            context.lineup.names = ledger.state.seats
            ledger.finish("idle")
        else:
            return
        self._refresh()

    def view(self) -> View:
        context, prompt, gestures = self._context, self._prompt, self._gestures
        if context.sheets:
            keep, stand = context.sheets[-1].labels()
            holds = "", "back"
        else:
            keep, stand = (answer.label if answer else "" for answer in (prompt.keep, prompt.stand))
            holds = "menu", ""
        covered = self._announcer.now - self._tray_since if self._tray is Tray.BLOCKED else 0.0
        return View(
            self._current_body(),
            gestures.button_view(Button.KEEP, keep, holds[0]),
            gestures.button_view(Button.STAND, stand, holds[1]),
            banners(context, gestures.banners, self._problem, covered),
            self._announcer.moments,
        )

    def _current_body(self) -> Body:
        context, ledger = self._context, self._ledger
        if not context.sheets and not ledger.in_play:
            waited = self._announcer.now - max(self._touched, ledger.played_at)
            if not ledger.sitting or waited >= RESULT_SECONDS:
                return idle_view(self.options.rules, self.records, waited)
        if self._body is None:
            marked = self._tray is Tray.STILL and not context.camera_down
            sheet = context.sheets[-1] if context.sheets else None
            self._body = sheet.body() if sheet else play_view(context, self._prompt, marked=marked)
        return self._body

    def _act(self, gestures: list[Gesture]) -> None:
        context = self._context
        for gesture in gestures:
            self._touched = self._announcer.now
            if not context.sheets:
                self._answer(gesture, self._prompt)
            else:
                self._announcer.cue(Cue.CLICK)
                context.back() if gesture is Act.BACK else context.sheets[-1].handle(gesture)
            self._refresh()

    def _answer(self, gesture: Gesture, prompt: Prompt) -> None:
        enter = prompt.stand if prompt.step else None if self._ledger.in_play else prompt.keep
        answers: dict[Gesture, Answer | None] = {
            Act.KEEP: prompt.keep,
            Act.STAND: prompt.stand,
            Act.ENTER: enter,
        }
        if answer := answers.get(gesture):
            answer.act()
        elif gesture in (Act.MENU, Act.BACK):
            self._announcer.cue(Cue.CLICK)
            table_menu.show(self._context)
        elif prompt.step and gesture in (Act.NEXT, Act.PREVIOUS):
            prompt.step(1 if gesture is Act.NEXT else -1)
        elif gesture is Act.STAND and self._ledger.in_play:
            self._announcer.say(self._ledger.current.refusal(Stand()) or prompt.headline)

    def _refresh(self) -> None:
        """Scores what can be scored, then works out the prompt and guards the buttons that it changes."""
        context, pending = self._context, self._pending
        self._body = None
        if self._paused:
            return
        if context.sheets:
            self._guard(dict.fromkeys(Button, context.sheets[-1]), menu=True)
            return
        pending.settle()
        verdict = pending.verdict
        question = verdict.kind, verdict.why, verdict.dice, verdict.ringed, verdict.picks
        if question != context.question:
            context.question, context.choice = question, 0
            if verdict.kind is not Kind.NOTHING and verdict.why is not Why.SET_DOWN:
                self._announcer.cue(Cue.QUESTION)
        in_play = self._ledger.in_play
        prompt = about_unscored(context, turn.in_turn(context)) if in_play else turn.between_deals(context)
        self._prompt = prompt
        answers = {Button.KEEP: prompt.keep, Button.STAND: prompt.stand}
        self._guard({button: answer and answer.meaning for button, answer in answers.items()}, menu=False)

    def _guard(self, meanings: dict[Button, Hashable], *, menu: bool) -> None:
        changed = [button for button in Button if meanings[button] != self._meanings.get(button, "unset")]
        self._meanings = meanings
        self._gestures.prompt(self._announcer.now, menu=menu, buttons=changed)
