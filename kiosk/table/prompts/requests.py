"""A question from outside the table, such as whether a phone may have a seat."""

from functools import partial

from kiosk.table.context import Context, Request
from kiosk.table.prompts.prompt import Answer, Prompt
from kiosk.table.throws.verdict import Kind

QUIET_SECONDS = 2.0  # since the last press or move, so that a press meant for the game cannot answer it


def may_ask(context: Context) -> bool:
    """Whether a request waits, and the table is between turns with no dice in question."""
    if context.next_request is None:
        return False
    if context.sheets:
        return context.between_games and context.sheets.top.gives_way
    if context.between_games:
        return True
    state = context.ledger.state
    fresh_turn = not state.turn.rolls and state.player != state.house_seat
    return fresh_turn and context.pending.verdict.kind is Kind.NOTHING


def prompt(context: Context, request: Request) -> Prompt:
    def answer(yes: bool) -> None:
        if request is context.request:
            context.request = None
        else:
            context.night_request = None
        request.on_answer(yes)

    no = Answer("No", partial(answer, False), ("no", request))
    yes = Answer(request.yes, partial(answer, True), ("yes", request))
    return Prompt(
        request.title, request.text, keep=no, stand=yes, asking=True, public_headline=request.public_title
    )
