"""The prompt for dice that cannot simply be scored: one method for each kind of verdict."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from kiosk.rules.moves import Keep, Pass
from kiosk.table import faces
from kiosk.table.context import Context
from kiosk.table.judge import Kind, Verdict
from kiosk.table.log import Note
from kiosk.table.prompt import Answer, Prompt
from kiosk.table.stories import Plot, Story, call_words
from kiosk.table.tracking import Piece
from kiosk.table.turn_prompts import due_now, price_words
from kiosk.table.view import Cue, Tone
from vision.reading import Arrival, Doubt, Reading

Choice = tuple[str, Callable[[], object]]


class Question:
    """`usual` is the prompt that would be showing. A verdict that only waits for dice keeps its buttons."""

    def __init__(self, context: Context, verdict: Verdict, usual: Prompt) -> None:
        self._context, self._verdict, self._usual = context, verdict, usual
        self._umpire = context.umpire
        self._hand, self._judge = self._umpire.hand, self._umpire.judge()
        self._state = self._judge.state
        self._ringed = verdict.groups[0] if verdict.groups else []

    def prompt(self) -> Prompt:
        prompt = {
            Kind.NOTHING: self._nothing,
            Kind.SHORT: self._short,
            Kind.COCKED: self._cocked,
            Kind.WRONG: self._wrong,
            Kind.OFFER: self._offer,
            Kind.UNTRUSTED: self._untrusted,
            Kind.FACE: self._face,
            Kind.COLOUR: self._colour,
            Kind.KNOCKED: self._knocked,
            Kind.WHOSE: self._whose,
            Kind.BUY: self._buy,
            Kind.WHICH_CALL: self._which_call,
            Kind.LATE: self._late,
            Kind.THROW: self._unsaved,
        }[self._verdict.kind]()
        if held := self._umpire.held:
            waits = "The next throw is" if held == 1 else f"The next {held} throws are"
            return replace(prompt, detail=f"{waits} held until you answer.")
        return prompt

    def _nothing(self) -> Prompt:
        return self._usual

    def _short(self) -> Prompt:
        story, count, player = self._verdict.stories[0], len(self._verdict.dice), self._state.player
        wanted = story.due.count - count
        last = "the last one" if wanted == 1 else f"the last {wanted}"
        if story.plot in (Plot.NEXT_PLAYER, Plot.OTHER_CALL):
            other = f" If it is the next player's throw, throw {last}." * (story.plot is Plot.NEXT_PLAYER)
            return self._statement("Those are not the dice due", self._due() + other)
        so_far = f"{count} of {story.due.count} dice: throw {last}"
        alarm = "" if self._state.turn.rolls else self._context.announcer.alarm
        if alarm and (wanted > 1 or any(piece in self._hand.beside for piece in self._ringed)):
            # Likelier than dice on the floor or forgotten: the player before has not noticed, and thrown on.
            return self._statement(
                f"{alarm} {player} throws now", f"If these are {player}'s, it is {so_far}."
            )
        ringed = "Throw what is ringed." if self._ringed else ""
        detail = filter(None, (alarm, ringed, f"The others stand for {player}."))
        return self._statement(so_far, " ".join(detail))

    def _cocked(self) -> Prompt:
        stacked = self._ringed[0].read.doubt is Doubt.STACKED
        what = "on top of another" if stacked else "cocked"
        one = len(self._ringed) == 1
        headline = f"A die is {what}: throw it again" if one else "Throw the ringed dice again"
        prompt = self._statement(headline, "Only what is ringed. The others stand.")

        def lies_flat() -> None:
            for piece in self._ringed:
                piece.pin(Doubt.UNCLEAR)

        return replace(prompt, keep=self._answer(headline, ("It lies flat", lies_flat)))

    def _wrong(self) -> Prompt:
        return self._statement(self._verdict.why, f"Nothing is scored. {self._due()}")

    def _offer(self) -> Prompt:
        under_cup = all(piece.read.arrival is Arrival.PLACED for piece in self._verdict.dice)
        hint = "Using a cup? Say so under New game." if under_cup and not self._context.cup else ""
        return replace(
            self._statement(self._usual.headline, f"{self._verdict.why}. {hint}".strip()),
            keep=self._answer(self._verdict.why, ("Count these", self._umpire.vouch)),
            stand=self._usual.stand,
            tone=self._usual.tone,
        )

    def _untrusted(self) -> Prompt:
        return self._ask(
            "Are these the dice thrown?",
            f"The camera is unsure: {self._verdict.why}.",
            ("Count these", self._umpire.vouch),
            self._void("No: throw again", "the camera was unsure"),
        )

    def _face(self) -> Prompt:
        piece = self._ringed[0]
        ranked = faces.ranked(piece.read, self._judge.token(piece).black, self._state)
        choices: list[Choice] = [
            (faces.spoken(face), partial(self._say_face, piece, face)) for face in ranked
        ]
        if piece.faint:
            choices.insert(1, ("not a die", partial(self._not_a_die, piece)))
        choices.append(("to be thrown again", partial(self._throw_again, piece)))
        at, why = self._context.choice % len(choices), Reading((piece.read,)).reason or "a face is unclear"
        prompt = self._stepping(
            f"Is the ringed die {choices[at][0]}?", f"The camera is unsure: {why}.", choices
        )
        face = next((face for face in ranked if faces.spoken(face) == choices[at][0]), "?")
        return replace(
            prompt, dice=tuple(replace(d, face=face) if d.ringed else d for d in prompt.dice or ())
        )

    def _say_face(self, piece: Piece, face: str) -> None:
        piece.said_face = face
        self._list(f"An unclear die was called {faces.spoken(face)}")

    def _not_a_die(self, piece: Piece) -> None:
        self._hand.pieces.remove(piece)
        self._hand.notes.append(Note("ignored", "Something in the tray was said not to be a die"))

    def _throw_again(self, piece: Piece) -> None:
        piece.pin(Doubt.COCKED)
        self._hand.notes.append(Note("ignored", "An unclear die was thrown again"))

    def _colour(self) -> Prompt:
        def say(black: bool) -> None:
            self._ringed[0].said_black = black
            self._list(f"A die was said to be {'black' if black else 'white'}")

        return self._ask(
            "Is the ringed die the black one?",
            "The camera cannot tell.",
            ("No, it is white", partial(say, False)),
            ("Yes, it is black", partial(say, True)),
        )

    def _knocked(self) -> Prompt:
        groups, dice = self._verdict.groups, self._verdict.dice

        def was_kept(group: list[Piece]) -> None:
            self._umpire.leave_out(group, dice)
            self._list(f"A knocked {faces.words(self._judge.tokens(group))} was said to be a kept die")

        choices: list[Choice] = [
            (f"the {faces.words(self._judge.tokens(g))}", partial(was_kept, g)) for g in groups
        ]
        choices.append(self._void("none", "too many dice"))
        at = self._context.choice % len(choices)
        self._ringed = groups[at] if at < len(groups) else []
        headline = "Was the ringed die a kept one, knocked?" if self._ringed else "Void this throw?"
        return self._stepping(headline, f"The kept value stands. {self._due()}", choices)

    def _whose(self) -> Prompt:
        *own, other = self._verdict.stories
        no = self._void("No: void the throw", f"{self._state.player} had not finished")
        if own and own[0].plot is Plot.BUY:
            no = f"No: buy{price_words(self._state)}", partial(self._umpire.count, own[0])
        elif own:
            no = f"No: {self._state.player} threw on", partial(self._umpire.count, own[0])
        elif self._hand.set_down or self._hand.gone:
            no = no[0], self._deny_handover
        return self._handover(other, no)

    def _deny_handover(self) -> None:
        """Five dice may yet be the dice due and some kept ones. If they are not, they are void."""
        self._hand.denied.add(Plot.NEXT_PLAYER)
        if self._umpire.judge().verdict().kind is Kind.WRONG:
            self._umpire.discard(f"{self._state.player} had not finished")

    def _handover(self, story: Story, no: Choice) -> Prompt:
        state = self._state
        then = self._umpire.sitting.play(story.moves[0]).state.player
        did = "pass" if story.moves == (Pass(),) else f"stand on {state.stand_score}"
        return self._ask(
            f"Did {state.player} {did}?",
            f"If so, this is {then}'s roll." if then else "If so, the deal is over.",
            no,
            (f"Yes: {then}'s roll" if then else "Yes", partial(self._umpire.count, story)),
        )

    def _buy(self) -> Prompt:
        state = self._state

        def decline() -> None:
            if self._context.ledger.play(Pass()):
                self._umpire.discard(f"{state.player} did not buy")

        return self._ask(
            f"{state.player}: buy this throw{price_words(state)}?",
            f"It counts only if bought. {state.turn.total} points are at stake.",
            (f"Buy{price_words(state)}", partial(self._umpire.count, self._verdict.stories[0])),
            ("Pass", decline),
        )

    def _which_call(self) -> Prompt:
        first, *others = self._verdict.stories
        named = self._named(first)
        if not others:
            no = self._void("No: throw again", "not the dice called")
            detail = f"These dice do not fit the call. {self._due()}"
            return self._ask(f"Change the call? {named}", detail, (named, self._counting(first)), no)
        count = len(self._verdict.dice)
        choices: list[Choice] = [
            (self._named(s), self._counting(s)) for s in self._verdict.stories if s.due.count == count
        ]
        if short := others[-1].due.count - count:
            lost = f"{faces.dice_words(short)} missing"
            choices.append((lost, partial(self._choose_call, others[-1])))
        if len(choices) > 2:
            return self._stepping(
                f"{choices[self._context.choice % len(choices)][0]}?", "Which was it?", choices
            )
        detail = f"{self._named(others[-1])} would need {others[-1].due.count} dice." if short else ""
        return self._ask(f"{choices[0][0]}, or {choices[1][0].lower()}?", detail, *choices)

    def _named(self, story: Story) -> str:
        assert story.call is not None
        return call_words(story.call, self._state)

    def _counting(self, story: Story) -> Callable[[], object]:
        return partial(self._umpire.count, story)

    def _choose_call(self, story: Story) -> None:
        assert story.call is not None
        self._context.ledger.play(Keep(story.call.face))

    def _late(self) -> Prompt:
        def no() -> None:
            self._hand.denied.add("late")

        story = self._verdict.stories[0]
        if story.plot is Plot.NEXT_PLAYER:
            prompt = self._handover(story, ("No: the last roll stands", no))
            return replace(prompt, detail="The ringed dice came late. Yes takes back the last roll.")
        return self._ask(
            f"Were these {len(self._verdict.dice)} dice one throw?",
            "The ringed dice came after the others were scored.",
            ("No: the last roll stands", no),
            ("Yes: count them all", self._counting(story)),
        )

    def _unsaved(self) -> Prompt:
        # Any press is followed by another try at whatever waits.
        again: Choice = ("Try again", lambda: None)
        return self._ask(
            "This throw is not saved yet", "", again, self._void("Ignore it", "it was not saved")
        )

    def _due(self) -> str:
        return f"{self._state.player} throws {due_now(self._state)}."

    def _list(self, text: str) -> None:
        self._hand.notes.append(Note("counted", text))

    def _void(self, label: str, why: str) -> Choice:
        return label, partial(self._umpire.discard, why)

    def _answer(self, question: str, choice: Choice) -> Answer:
        label, act = choice

        def answer() -> None:
            self._hand.notes.append(
                Note("question", f"{question} {label}", {"asked": question, "answer": label})
            )
            act()

        return Answer(label, answer, self._context.question)

    def _statement(self, headline: str, detail: str) -> Prompt:
        dice = tuple(
            (token._replace(face="?") if self._judge.face_in_doubt(piece) else token).drawn(
                ringed=piece in self._ringed
            )
            for piece, token in zip(self._verdict.dice, self._judge.tokens(self._verdict.dice), strict=True)
        )
        stand = self._usual.stand or self._answer(
            headline, self._void("Start the throw again", "thrown again")
        )
        return Prompt(
            headline, detail, Tone.WARNING, self._usual.keep, stand, False, dice, tuple(self._ringed)
        )

    def _ask(self, headline: str, detail: str, keep: Choice, stand: Choice) -> Prompt:
        answers = self._answer(headline, keep), self._answer(headline, stand)
        return replace(self._statement(headline, detail), keep=answers[0], stand=answers[1], asking=True)

    def _stepping(self, headline: str, detail: str, choices: list[Choice]) -> Prompt:
        """As in a menu, KEEP is next and STAND chooses."""
        context = self._context

        def step(by: int) -> None:
            context.choice += by
            context.announcer.cue(Cue.CLICK)

        chosen, following = (choices[(context.choice + ahead) % len(choices)] for ahead in (0, 1))
        prompt = self._ask(headline, detail, following, (f"Yes: {chosen[0]}", chosen[1]))
        return replace(
            prompt, keep=Answer(f"No: {following[0]}?", partial(step, 1), context.question), step=step
        )
