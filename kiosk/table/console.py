"""The screen and the two buttons: what shows now, and what a press does to it."""

from collections.abc import Callable, Hashable
from functools import partial
from math import inf

from kiosk.rules import Refused, Stand
from kiosk.table.buttons.gestures import Act, Gesture, Gestures
from kiosk.table.buttons.inputs import Button, Touch
from kiosk.table.context import Context, Request
from kiosk.table.knockout import heats
from kiosk.table.menus import corrections, table_menu
from kiosk.table.menus.sheets import SLOW_SECONDS, Countdown
from kiosk.table.prompts import between_deals, house_turn, requests, turn
from kiosk.table.prompts.knockout import knockout_prompt
from kiosk.table.prompts.prompt import Answer, Prompt
from kiosk.table.prompts.statements import about_unscored, is_quiet
from kiosk.table.view import Body, Bracket, Cue, Page, Play, View
from kiosk.table.views.banners import banners
from kiosk.table.views.bracket import bracket_view
from kiosk.table.views.idle import idle_view
from kiosk.table.views.pacing import Pacing
from kiosk.table.views.play import play_view
from vision.reading import Tray

# How long a finished deal shows before the idle show, which keeps the screen from burning in.
WON_SECONDS, ENDED_SECONDS = 1800.0, 120.0
HEAT_WON_SECONDS = 8.0  # before the bracket takes its place
HOUSE_TURN = "thrown in the house's turn"


class Console:
    """Call `refresh` after anything that may have changed the game, a menu or the dice in the tray."""

    def __init__(self, context: Context, gestures: Gestures) -> None:
        self._context, self.gestures = context, gestures
        self.prompt = Prompt("")
        self.paused = False
        self.problem = ""  # why the last reading could not be trusted
        self.touched = self._now  # when somebody last pressed a button
        self.tray, self._tray_since = Tray.EMPTY, self._now
        self._rested_at = -inf  # when the idle show last took the place of an open sitting
        self._meanings: dict[Button, Hashable] = {}
        self._request: Request | None = None  # the one that is showing
        self._sheet_body: Body | None = None
        self._play: Play | None = None
        self._pacing = Pacing(context.ledger)

    @property
    def _now(self) -> float:
        return self._context.announcer.now

    @property
    def _quiet(self) -> float:
        """Seconds since the last press or move."""
        return self._now - max(self.touched, self._context.ledger.played_at)

    @property
    def _idle(self) -> bool:
        ledger = self._context.ledger
        if not ledger.sitting or self._context.resting:
            return True
        if ledger.in_play:
            return False
        return self._quiet >= (WON_SECONDS if ledger.state.winner else ENDED_SECONDS)

    @property
    def _in_menu(self) -> bool:
        return bool(self._context.sheets) and self._request is None

    def watch(self, tray: Tray, now: float) -> None:
        if tray is not self.tray:
            self.tray, self._tray_since, self._play = tray, now, None

    def unpause(self) -> None:
        self.paused, self._meanings, self.touched = False, {}, self._now

    def refresh(self) -> None:
        """Scores what can be scored, then works out the prompt and guards the buttons that it changes."""
        context = self._context
        self._sheet_body = self._play = None
        if self.paused:
            return
        self._attempt(context.night.follow)
        if not context.sheets:
            self._settle()
            self._attempt(context.night.follow)
        self._request = self._request_due()
        if self._in_menu:
            self.prompt = self._turn_prompt()
            self._guard(dict.fromkeys(Button, context.sheets.top), menu=True)
            return
        self.prompt = requests.prompt(context, self._request) if self._request else self._own_prompt()
        answers = {Button.KEEP: self.prompt.keep, Button.STAND: self.prompt.stand}
        self._guard({button: answer and answer.meaning for button, answer in answers.items()}, menu=False)

    def act(self, gestures: list[Gesture]) -> None:
        for gesture in gestures:
            self.touched = self._now
            self._attempt(partial(self._context.sheets.handle if self._in_menu else self._answer, gesture))
            self.refresh()

    def wake(self) -> None:
        """Dice have been thrown with no deal in play, or with one that is resting."""
        if self._idle and not (self._context.sheets or self._request or self._context.night.has_the_table):
            between_deals.offer_a_game(self._context)
        self.touched = self._now

    def tick(self) -> None:
        """Acts on held buttons, ends a sheet whose time is up, and brings up a request."""
        context = self._context
        self.act(self.gestures.tick(self._now))
        self._rest()
        if self._quiet >= 60 * context.options.rules.idle_minutes and heats.can_tidy(context):
            self.touched = self._now  # if it cannot be stored, there is no hurry to try again
            self._attempt(partial(heats.tidy, context))
            self.refresh()
        if (context.sheets and self._time_sheet()) or self._request_due() is not self._request:
            self.refresh()

    def view(self) -> View:
        context, prompt, gestures = self._context, self.prompt, self.gestures
        throwing = not (context.between_games or context.ledger.house_to_play)
        keep, stand = (answer.label if answer else "" for answer in (prompt.keep, prompt.stand))
        buttons = (
            gestures.button_view(Button.KEEP, keep, "menu", "Just throw" * (throwing and not keep)),
            gestures.button_view(Button.STAND, stand, note=prompt.stand_note),
        )
        covered = self._now - self._tray_since if self.tray is Tray.BLOCKED else 0.0
        return View(
            self._body(),
            *(context.sheets.buttons(gestures) if self._in_menu else buttons),
            banners(context, gestures.banners, self.problem, covered),
            context.announcer.moments,
        )

    def play(self) -> Play:
        """The play screen of the open sitting."""
        if self._play is None:
            marked = self.tray is Tray.STILL and not self._context.camera_down
            play = play_view(self._context, self.prompt, marked=marked)
            self._play = self._pacing.timed(
                play, self._now, stirring=self.tray not in (Tray.STILL, Tray.EMPTY)
            )
        return self._play

    def _body(self) -> Body:
        context = self._context
        if self._in_menu:
            self._sheet_body = self._sheet_body or context.sheets.top.body()
            return self._sheet_body
        if bracket := self._bracket():
            return bracket
        if not (self._idle or context.sheets):
            return self.play()
        if self._request:
            return Page(self._request.title, (self._request.text,))
        return idle_view(context, min(self._quiet, self._now - self._rested_at))

    def _bracket(self) -> Bracket | None:
        """It shows between heats, once the last one's win has been seen, until the table is left idle."""
        context = self._context
        knockout, ledger = context.night.knockout, context.ledger
        if not (knockout and context.night.has_the_table) or self._request or self._quiet >= WON_SECONDS:
            return None
        if ledger.sitting:
            decided = knockout.latest is not None and knockout.latest.decided and not ledger.in_play
            if not decided or self._now - ledger.played_at < HEAT_WON_SECONDS:
                return None
        return bracket_view(knockout, playing=False, code=context.code)

    def _own_prompt(self) -> Prompt:
        usual = self._turn_prompt()
        return about_unscored(self._context, usual) if not self._context.between_games else usual

    def _turn_prompt(self) -> Prompt:
        context = self._context
        if context.between_games:
            if context.night.knockout and context.night.has_the_table:
                return knockout_prompt(context, context.night.knockout)
            return between_deals.prompt(context)
        return house_turn.prompt(context) if context.ledger.state.house_to_play else turn.in_turn(context)

    def _settle(self) -> None:
        context = self._context
        context.pending.settle()
        if context.ledger.house_to_play:
            context.pending.clear(HOUSE_TURN)
        verdict = context.pending.verdict
        question = verdict.kind, tuple((each.dice, each.tokens, each.throw) for each in verdict.outcomes)
        if question != context.question:
            context.question, context.choice = question, 0
            if not is_quiet(verdict):
                context.announcer.cue(Cue.QUESTION)

    def _rest(self) -> None:
        """Gives the screen to the idle show after a long pause. The sitting stays just as it is."""
        context, ledger = self._context, self._context.ledger
        if (
            ledger.sitting
            and not context.resting
            and not context.sheets
            and self._quiet >= 60 * ledger.state.rules.idle_minutes
        ):
            context.pending.clear("nobody answered")
            context.rested, self._rested_at = ledger.sitting, self._now
            self.refresh()

    def _request_due(self) -> Request | None:
        request = self._context.next_request
        calm = self._quiet >= requests.QUIET_SECONDS and self.tray is not Tray.MOVING
        return request if (calm or request is self._request) and requests.may_ask(self._context) else None

    def _time_sheet(self) -> bool:
        """Ends the open sheet if its time is up, and says whether it did."""
        context, sheet = self._context, self._context.sheets.top
        if isinstance(sheet, Countdown):
            # Not left to a tap, which both buttons at once would never give.
            if self.gestures.pressing:
                sheet.cancel()
            elif self._now >= sheet.span.end:
                self._attempt(sheet.act)
        elif self._now - self.touched >= (SLOW_SECONDS if context.between_games else sheet.patience):
            context.close()
        return sheet not in context.sheets.sheets

    def _attempt(self, action: Callable[[], object]) -> None:
        try:
            action()
        except Refused as refused:
            self._context.announcer.say(str(refused))

    def _answer(self, gesture: Gesture) -> None:
        context, ledger, prompt = self._context, self._context.ledger, self.prompt
        enter = (
            prompt.stand
            if prompt.step
            else None
            if not context.between_games or self._request
            else prompt.keep
        )
        answers: dict[Gesture, Answer | None] = {
            Act.KEEP: prompt.keep,
            Act.STAND: prompt.stand,
            Act.ENTER: enter,
        }
        if answer := answers.get(gesture):
            answer.act()
        elif gesture in (Act.MENU, Act.BACK):
            context.announcer.cue(Cue.CLICK)
            self._request = None  # it steps aside for a moment
            if not context.sheets:
                table_menu.show(context)
        elif prompt.step and gesture in (Act.NEXT, Act.PREVIOUS):
            prompt.step(1 if gesture is Act.NEXT else -1)
        elif gesture is Act.STAND and ledger.in_play:
            refusal = "it is the house's turn" if ledger.house_to_play else ledger.current.refusal(Stand())
            context.announcer.say(refusal or prompt.headline)
        elif isinstance(gesture, Touch) and isinstance(self._body(), Play):
            for die in self.play().dice:
                if die.touch == gesture.index:
                    corrections.fix_die(context, die)

    def _guard(self, meanings: dict[Button, Hashable], *, menu: bool) -> None:
        changed = [button for button in Button if meanings[button] != self._meanings.get(button, "unset")]
        self._meanings = meanings
        self.gestures.prompt(self._now, menu=menu, buttons=changed)
