"""The parts that every prompt about unscored dice is made of."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from kiosk.rules.refusal import listed
from kiosk.table.context import Context
from kiosk.table.log import Note
from kiosk.table.prompts.prompt import Answer, Prompt
from kiosk.table.prompts.turn import due_now
from kiosk.table.throws.evidence import Dice
from kiosk.table.throws.hypotheses import Hypothesis
from kiosk.table.view import Cue, Tone


class Reply(NamedTuple):
    """A button's label, and what pressing it does."""

    label: str
    act: Callable[[], object]


class Unscored:
    """The verdict in hand. `usual` is the prompt that would be showing without it."""

    def __init__(self, context: Context, usual: Prompt) -> None:
        self.context, self.usual, self.pending = context, usual, context.pending
        self.verdict, self.fit = self.pending.verdict, self.pending.fit_of_verdict()
        self.state, self.player = self.fit.state, self.fit.state.player

    @property
    def due(self) -> str:
        return f"{self.player} throws {due_now(self.state)}."

    def words(self, dice: Dice) -> str:
        """Such as "2, 3 and black 4"."""
        return listed([die.name for die in sorted(self.fit.tokens(dice), key=lambda die: die.black)], "and")

    def void(self, label: str, why: str) -> Reply:
        return Reply(label, partial(self.pending.discard, why))

    def scoring(self, label: str, hypothesis: Hypothesis) -> Reply:
        return Reply(label, partial(self.pending.score, hypothesis))

    def answer(self, question: str, reply: Reply) -> Answer:
        """A reply that is logged with its question."""

        def act() -> None:
            detail = {"asked": question, "answer": reply.label}
            self.pending.add(Note("question", f"{question} {reply.label}", detail))
            reply.act()

        return Answer(reply.label, act, self.context.question)

    def state_that(self, headline: str, detail: str, keep: Reply | None = None) -> Prompt:
        """A statement, which shows the dice. The buttons do as usual, where they have a use."""
        stand = self.usual.stand or self.answer(headline, self.void("Start the throw again", "thrown again"))
        pressed = self.answer(headline, keep) if keep else self.usual.keep
        note = self.usual.stand_note if self.usual.stand else ""
        prompt = Prompt(headline, detail, Tone.WARNING, pressed, stand, stand_note=note)
        return self.showing(prompt, self.verdict.ringed)

    def ask(self, headline: str, detail: str, keep: Reply, stand: Reply) -> Prompt:
        answers = self.answer(headline, keep), self.answer(headline, stand)
        return self.showing(
            Prompt(headline, detail, Tone.WARNING, *answers, asking=True), self.verdict.ringed
        )

    def ask_in_turn(self, questions: Sequence[tuple[str, Reply]], detail: str) -> Prompt:
        """Each question has its yes. As in a menu, KEEP is the next one and STAND chooses."""
        context = self.context

        def step(by: int) -> None:
            context.choice += by
            context.announcer.cue(Cue.CLICK)

        (headline, yes), (_, following) = (questions[(context.choice + n) % len(questions)] for n in (0, 1))
        prompt = self.ask(headline, detail, following, Reply(f"Yes: {yes.label}", yes.act))
        no = Answer(f"No: {following.label}?", partial(step, 1), context.question)
        return replace(prompt, keep=no, step=step)

    def showing(self, prompt: Prompt, ringed: Dice, dice: Dice | None = None) -> Prompt:
        """The prompt with the verdict's dice, or these, drawn under it."""
        drawn = tuple(
            replace(self.fit.token(die).drawn(ringed=die in ringed), face="?")
            if self.fit.face_in_doubt(die)
            else self.fit.token(die).drawn(ringed=die in ringed)
            for die in dice or self.verdict.dice
        )
        return replace(prompt, dice=drawn, ringed=frozenset(die.track for die in ringed))
