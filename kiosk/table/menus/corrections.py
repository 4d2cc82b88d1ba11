"""Putting things right: fixing a die, typing in a roll, and looking back."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial, reduce

from kiosk.rules import Sitting
from kiosk.rules.dice import ORDINARY
from kiosk.rules.games import faces_of
from kiosk.rules.moves import Aside, Move, Roll, Undo
from kiosk.rules.refusal import sentence
from kiosk.rules.sitting import Step
from kiosk.rules.state import State
from kiosk.rules.throws import legal_throws
from kiosk.rules.turn import LegalThrow, Meaning
from kiosk.table import faces
from kiosk.table.context import Context
from kiosk.table.faces import Token
from kiosk.table.games import TEXTS
from kiosk.table.ledger import ReadDie, RecentThrow
from kiosk.table.log import Note
from kiosk.table.menus import debts
from kiosk.table.menus.sheets import Book, Decision, Menu, MenuChoice
from kiosk.table.menus.undo import house_rolls
from kiosk.table.view import Cue, DieView, Item, Page, Row, Tone
from kiosk.table.views import recap

ROWS_A_PAGE = 6


def _drawn(dice: list[Token], ringed: int | None = None) -> tuple[DieView, ...]:
    return tuple(die.drawn(ringed=index == ringed) for index, die in enumerate(dice))


def fix(context: Context) -> None:
    """Offers the dice of the last roll, the one that the reader was least sure of first."""
    player, throw = _last_thrown(context)
    dice = [die.token for die in throw.dice]
    order = sorted(range(len(dice)), key=lambda at: round(throw.dice[at].confidence, 2))

    def touchable(ringed: int) -> tuple[DieView, ...]:
        return tuple(replace(die, touch=order.index(at)) for at, die in enumerate(_drawn(dice, ringed)))

    choices = [
        MenuChoice(
            Item(f"The {dice[at].name}", dice=(dice[at].drawn(),)),
            partial(_fix_face, context, throw, at),
            "Fix this one",
            touchable(at),
        )
        for at in order
    ]
    page = Page(
        "Which die is wrong?", (f"{player}'s roll",), picture=throw.picture, close_up=bool(throw.picture)
    )
    context.open(Menu(page, lambda: choices))


def fix_die(context: Context, tapped: DieView) -> None:
    """Asks what this die of the last roll shows. Of several alike, it is the one that was least sure."""
    if context.ledger.last_roll():
        _, throw = _last_thrown(context)
        alike = [at for at, die in enumerate(throw.dice) if die.token == (tapped.face, tapped.black)]
        if alike:
            _fix_face(context, throw, min(alike, key=lambda at: throw.dice[at].confidence))


def _last_thrown(context: Context) -> tuple[str, RecentThrow]:
    last = context.ledger.last_roll()
    assert last is not None
    read = next((throw for throw in context.ledger.throws if throw.roll is last.roll), None)
    return last.player, read or RecentThrow("", _unread(last.before.game, last.roll), None)


def _unread(game: str, roll: Roll) -> tuple[ReadDie, ...]:
    return tuple(ReadDie(die, faces_of(game, die.black), 1.0) for die in faces.tokens(roll))


def _fix_face(context: Context, throw: RecentThrow, at: int) -> None:
    dice = [die.token for die in throw.dice]
    wrong = dice[at]
    has_black = any(die.black for die in dice)
    choices = []
    for face in throw.dice[at].faces:
        if face != wrong.face:
            fixed = [*dice[:at], wrong._replace(face=face), *dice[at + 1 :]]
            item = Item(f"It is {faces.spoken(face)}", dice=(fixed[at].drawn(),))
            choices.append(
                MenuChoice(item, partial(_refit, context, throw, fixed), "Fix it", _drawn(fixed, at))
            )
    fixed = [
        _recoloured(context.ledger.state.game, die, index == at)
        for index, die in enumerate(dice)
        if has_black
    ]
    if fixed and sorted(fixed) != sorted(dice):
        choices.append(
            MenuChoice(Item("It is the black die"), partial(_refit, context, throw, fixed), "Fix it")
        )
    page = Page(
        "What does it show?", dice=_drawn(dice, at), picture=throw.picture, close_up=bool(throw.picture)
    )
    context.open(Menu(page, lambda: choices))


def _recoloured(game: str, die: Token, black: bool) -> Token:
    """The star and the 1 share a place on their dice."""
    side = faces_of(game, die.black).index(die.face)
    return Token(faces_of(game, black)[side], black)


def _refit(context: Context, throw: RecentThrow, dice: list[Token]) -> None:
    """Takes back the roll and all since, rolls the right dice, and makes again what still makes sense."""
    ledger = context.ledger
    last = ledger.last_roll()
    assert last is not None
    before, wrong, since, player = last
    roll = faces.roll_of(dice)
    again = [roll, *_still_good(Sitting(before).play(roll), since)]
    leavers = debts.changed_for_leavers(ledger.state, reduce(Sitting.play, again, Sitting(before)).state)
    was, now = Counter(faces.tokens(wrong)), Counter(dice)
    old, new = faces.words((was - now).elements()), faces.words((now - was).elements())
    note = Note("fixed", ". ".join([f"Fixed {player}'s {old} to {new}{house_rolls(since)}", *leavers]))
    context.close()
    if ledger.play(*[Undo()] * (len(since) + 1), *again, notes=[note]):
        if leavers:
            context.announcer.say(" ".join(map(sentence, leavers)), Tone.WARNING, Cue.CHIPS)
        read = tuple(map(partial(_corrected, before.game), throw.dice, dice))
        ledger.throws.append(RecentThrow(note.text, read, throw.picture, roll))


def _corrected(game: str, die: ReadDie, right: Token) -> ReadDie:
    ranked = die.faces if right.black == die.token.black else faces_of(game, right.black)
    return replace(die, token=right, faces=ranked)


def _still_good(sitting: Sitting, since: tuple[Step, ...]) -> list[Move]:
    moves = []
    for step in since:
        move, same_player = step.move, step.before.player == sitting.state.player
        # The house chose against the wrong score, so it plays its turn afresh.
        if (isinstance(move, Aside) or same_player) and not step.by_the_house and sitting.allows(move):
            sitting = sitting.play(move)
            moves.append(move)
    return moves


def typeable(context: Context) -> list[LegalThrow]:
    """One throw for each roll that could be typed in now, with no other press."""
    state = context.ledger.state
    found: dict[object, LegalThrow] = {}
    for throw in legal_throws(state):
        if throw.plain and not state.house_to_play:
            found.setdefault((throw.due, throw.moves), throw)
    return list(found.values())


def after(throw: LegalThrow, state: State) -> State:
    """The state in which a throw's roll is made."""
    return reduce(Sitting.play, throw.moves, Sitting(state)).state


def throw_words(throw: LegalThrow, state: State) -> str:
    """What tells a throw from others of as many dice."""
    if throw.meaning is Meaning.NEXT_PLAYER:
        return f"for {after(throw, state).player}"
    if throw.meaning is Meaning.BUY:
        return "and buy"
    return TEXTS[state.game].call(throw.call) if throw.call and len(state.turn.distinct_calls) > 1 else ""


def type_in(context: Context) -> None:
    found = typeable(context)
    if len(found) == 1:
        type_roll(context, found[0])
        return
    choices = [
        MenuChoice(
            Item(faces.due_words(throw.due).capitalize(), throw_words(throw, context.ledger.state)),
            partial(type_roll, context, throw),
        )
        for throw in found
    ]
    context.open(Menu(Page("Which dice were thrown?"), lambda: choices))


def type_roll(
    context: Context, throw: LegalThrow, seen: Sequence[Token] = (), dice: Sequence[Token] = ()
) -> None:
    """Asks for the die that follows these `dice`. Each starts on one of the faces that were `seen`."""
    state, due = context.ledger.state, throw.due
    player = after(throw, state).player
    if len(dice) == due.count:
        page = Page(f"Is this {player}'s roll?", dice=_drawn([*dice]))
        count = partial(_count_typed, context, throw, faces.roll_of(dice), answers=bool(seen))
        context.open(Decision(page, ("No: go back", context.back), ("Count it", count)))
        return
    black = len(dice) == due.white
    blanks = [Token("?", index == due.white) for index in range(len(dice) + 1, due.count)]
    ordinary, sides = state.on_ordinary_dice, faces_of(state.game, black)
    choices = [
        MenuChoice(
            Item(face, f"shows {side}" if ordinary and side != face else "", (Token(face, black).drawn(),)),
            partial(type_roll, context, throw, seen, [*dice, Token(face, black)]),
            dice=_drawn([*dice, Token(face, black), *blanks], len(dice)),
        )
        for face, side in zip(sides, ORDINARY, strict=True)
    ]
    likeliest = [die.face for die in seen if die.black == black][0 if black else len(dice) :]
    page = Page("The black die" if black else f"Type in {player}'s roll", step=(len(dice) + 1, due.count))
    context.open(Menu(page, lambda: choices, sides.index(likeliest[0]) if likeliest else 0))


def _count_typed(context: Context, throw: LegalThrow, roll: Roll, *, answers: bool) -> None:
    """A roll that `answers` a question stands for the dice in question, and later throws are still held."""
    context.close()
    player = after(throw, context.ledger.state).player
    note = Note("typed", f"Typed in for {player}: {faces.words(faces.tokens(roll))}")
    if context.ledger.play(*throw.moves, roll, notes=[note]):
        (context.pending.discard if answers else context.pending.clear)("a roll was typed in")
        dice = _unread(context.ledger.state.game, roll)
        context.ledger.throws.append(RecentThrow(note.text, dice, None, roll))
        if context.camera_down:
            context.pending.snapshots.resume()


def last_throws(context: Context) -> None:
    owners = {id(change.move): change.player for change in recap.changes(context.ledger.current)}
    pages = [
        Page(
            f"{owners[id(throw.roll)]}'s throw" if id(throw.roll) in owners else "An earlier throw",
            (throw.text,),
            dice=_drawn([die.token for die in throw.dice]),
            picture=throw.picture and replace(throw.picture, film="Slow motion"),
            close_up=bool(throw.picture),
        )
        for throw in reversed(context.ledger.throws)
    ]
    context.open(Book(pages, context.close))


def listed(context: Context) -> None:
    rows = tuple(map(Row, reversed(context.ledger.listed)))
    pages = [
        Page("By hand this deal", rows=rows[at : at + ROWS_A_PAGE]) for at in range(0, len(rows), ROWS_A_PAGE)
    ]
    context.open(Book(pages, context.close))
