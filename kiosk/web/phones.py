"""Decides what phones may do at a table. It has no socket, thread or clock."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from http import HTTPStatus
from typing import NamedTuple

from kiosk.rules import Join, Pass, Refused, Sitting, Stand
from kiosk.rules.events import BetRefunded, BetSettled, Event
from kiosk.rules.names import clean_name, find_name
from kiosk.table.context import Request
from kiosk.table.table import Table
from kiosk.web import entrants, news, passes, requests
from kiosk.web.mailboxes import Mailboxes
from kiosk.web.messages import Forwarded, RequestOutcome
from kiosk.web.offers import Offers
from kiosk.web.requests import RequestDenied
from kiosk.web.seat_queue import SeatQueue, SeatRequest
from kiosk.web.seating import Seating

NEWS_KEPT = 8


class _SeatQuestion(NamedTuple):
    """The words of a `Request` without its callback, so that two with the same words compare equal."""

    title: str
    text: str
    yes: str
    public_title: str = ""


class Phones:
    """The phones of one sitting. `save` is given each new seating before any phone is told of it.

    `revision` rises whenever there may be something new for a phone.
    """

    def __init__(self, table: Table, seating: Seating, save: Callable[[Seating], object], now: float) -> None:
        self.table, self.seating = table, seating
        self.queue, self.offers, self.mailboxes = SeatQueue(), Offers(), Mailboxes()
        self.news: deque[str] = deque(maxlen=NEWS_KEPT)
        self.revision = 0
        self._save, self._now = save, now
        self._sitting: Sitting | None = None
        self._asked: tuple[SeatRequest, _SeatQuestion] | None = None
        table.outside.ask(None)
        if not table.sitting and not seating.people:
            for name in seating.seats.values():
                table.outside.expect(name)
        self.tick(now)

    def tick(self, now: float) -> None:
        """Follows the table. Call it after the table's own tick."""
        self._now = now
        if overdue := self.queue.overdue(now):
            self._refuse(overdue, "Nobody at the table answered.")
        if self.table.sitting is not self._sitting:
            self._follow()
        knockout = self.table.organiser.number if self.table.organiser.knockout else 0
        if knockout != self.seating.knockout:
            self.keep(replace(self.seating, knockout=knockout, entrants={}))
        self._ask_the_table()

    def handle(self, forwarded: Forwarded) -> RequestOutcome:
        """Carries out a phone's request, or refuses it having moved no seat and no chip."""
        try:
            phone = passes.phone_of(forwarded.shown_pass, self.seating.code, self.seating.known)
            if phone is None:
                raise RequestDenied("this code has ended: scan the new one", HTTPStatus.FORBIDDEN)
            request = requests.parse(forwarded.body)
            self.revision += 1
            self._carry_out(phone, forwarded.sender, request)
        except RequestDenied as denied:
            return RequestOutcome(forwarded.serial, denied.status, str(denied))
        finally:
            self.mailboxes.trim({*self.seating.known, *(waiting.phone for waiting in self.queue.waiting)})
            self.tick(self._now)
        return RequestOutcome(forwarded.serial, HTTPStatus.OK)

    def take_back(self, phone: str) -> None:
        """Takes its seat from a phone. The player stays in the game."""
        self.mailboxes.tell(phone, "The table has taken this seat back.")
        self.keep(self.seating.without(phone))

    def change_code(self) -> None:
        """Shuts out every phone that holds no seat."""
        self.queue = SeatQueue()
        self.keep(replace(self.seating, code=passes.new_code()))

    def keep(self, seating: Seating) -> None:
        """Puts a seating in force, and drops the offers that no longer stand."""
        if seating != self.seating:
            self._save(seating)
            self.seating = seating
        if sitting := self.table.sitting:
            for offer in self.offers.prune(sitting, seating.seats):
                if offer.phone in seating.seats:
                    self.mailboxes.tell(offer.phone, f"Your offer on {offer.player}'s trip has lapsed.")
        self.revision += 1

    def _follow(self) -> None:
        before, sitting = self._sitting, self.table.sitting
        self._sitting = sitting
        if sitting is None:
            return
        happened = news.since(before, sitting) if before else []
        if happened is None:
            self.offers.void_trips()
            self.news.append("The table has taken a move back.")
        seating = self.seating.following(tuple(sitting.state.tabs))
        for phone in self.seating.seats.keys() - seating.seats.keys():
            self.mailboxes.tell(phone, "You are not in this game. Ask for a seat again.")
        self.keep(seating)
        for event in happened or ():
            self._tell(event)

    def _tell(self, event: Event) -> None:
        self.news.append(str(event))
        if isinstance(event, BetSettled | BetRefunded):
            for name in (event.bet.backer, event.bet.layer):
                self.mailboxes.tell(self.seating.phone_at(name), str(event))

    def _carry_out(self, phone: str, sender: str, request: requests.PhoneRequest) -> None:
        match request:
            case requests.AskForSeat(ticket, name):
                self.mailboxes.spend(phone, ticket)
                self.queue.add(SeatRequest(phone, sender, self._askable(phone, name)), self._now)
            case requests.AskToEnter(ticket, name):
                self.mailboxes.spend(phone, ticket)
                self.queue.add(SeatRequest(phone, sender, self._enterable(phone, name), True), self._now)
            case requests.GiveUpSeat(ticket):
                self.mailboxes.spend(phone, ticket)
                if waiting := self.queue.of(phone):
                    self._refuse(waiting, "")  # or asking and withdrawing would be a way to pester
                else:
                    self.keep(self.seating.without(phone))
            case requests.MakeOffer():
                self.mailboxes.spend(phone, request.ticket)
                self.offers.make(phone, request, self._seat_of(phone)[1], self.seating.seats)
            case requests.TakeOffer(offer_id):
                self._take(phone, offer_id)
            case requests.DeclineOffer(offer_id):
                name, _ = self._seat_of(phone)
                offer = self.offers.answered_by(name, offer_id)
                self.offers.decline(offer, name)
                self.mailboxes.tell(offer.phone, f"{name} declined your bet.")
            case requests.WithdrawOffer(offer_id):
                self.offers.withdraw(phone, offer_id)

    def _seat_of(self, phone: str) -> tuple[str, Sitting]:
        name, sitting = self.seating.seats.get(phone), self.table.sitting
        if name is None:
            raise RequestDenied("this phone has no seat", HTTPStatus.FORBIDDEN)
        if sitting is None or name not in sitting.state.seats:
            raise RequestDenied("you are not in a game")
        return name, sitting

    def _take(self, phone: str, offer_id: str) -> None:
        name, sitting = self._seat_of(phone)
        offer = self.offers.answered_by(name, offer_id)
        # The room can see the dice before the table has scored them.
        if self.table.outside.throw_under_way and offer.player in _possible_throwers(sitting):
            raise RequestDenied(f"{offer.player}'s trip may have begun: wait for the table")
        if refusal := self.table.outside.play(offer.bet(name)):
            raise RequestDenied(refusal)
        self.offers.withdraw(offer.phone, offer.id)
        self.mailboxes.tell(offer.phone, f"{name} took your bet.")

    def _askable(self, phone: str, text: str) -> str:
        """The name as the table knows it, if this phone could be given that seat. Raises `RequestDenied`."""
        sitting, held = self.table.sitting, self.seating.seats.get(phone)
        try:
            name = find_name(text, sitting.state.tabs if sitting else self.seating.seats.values())
            name = name or clean_name(text)
        except Refused as refused:
            raise RequestDenied(str(refused), HTTPStatus.BAD_REQUEST) from None
        if held and (not sitting or held in sitting.state.seats):
            raise RequestDenied(f"this phone already has {held}'s seat")
        if sitting and name == sitting.state.house_seat:
            raise RequestDenied("the table plays that seat itself", HTTPStatus.FORBIDDEN)
        if not self._is_seated(name):
            if self.table.organiser.has_the_table and sitting:
                raise RequestDenied("this is a heat of the knockout: enter that instead")
            refusal = self.table.outside.check_name(name) or (sitting and sitting.refusal(Join(name)))
            if refusal:
                raise RequestDenied(refusal)
        return name

    def _enterable(self, phone: str, text: str) -> str:
        """One phone enters one name, so that it cannot fill the hat."""
        own = entrants.own_section(self.table, self.seating, phone)
        if own and not own["may_enter"]:
            raise RequestDenied(f"this phone has already entered {own['name']}")
        return entrants.name_to_ask_for(self.table, text)

    def _is_seated(self, name: str) -> bool:
        return self.table.sitting is not None and name in self.table.sitting.state.seats

    def _ask_the_table(self) -> None:
        """The words are worked out afresh, so that a press agrees to what it does."""
        head = self.queue.head
        asked = (head, self._question(head)) if head else None
        if asked != self._asked:
            self._asked = asked
            self.table.outside.ask(asked and self._table_request(*asked))

    def _table_request(self, request: SeatRequest, question: _SeatQuestion) -> Request:
        title, text, yes, public_title = question
        return Request(title, text, yes, partial(self._answered, request), public_title)

    def _question(self, request: SeatRequest) -> _SeatQuestion:
        name, holder = request.name, self.seating.phone_at(request.name)
        if request.entering and entrants.entered_as(self.table, name) is not None:
            return _SeatQuestion(
                f"Is that {name}'s phone?", f"It will be told when {name} is on.", "Yes, it is"
            )
        if request.entering:
            return _SeatQuestion(
                f"May {name} enter?",
                "A phone is asking to enter the knockout.",
                "Enter them",
                "May a newcomer enter?",
            )
        if holder not in (None, request.phone):
            return _SeatQuestion(
                f"Move {name} to another phone?",
                f"The phone that {name} has will lose the seat.",
                "Move it",
            )
        if self._is_seated(name):
            return _SeatQuestion(
                f"Is that {name}'s phone?", f"It will be able to bet {name}'s chips.", "Yes, it is"
            )
        # Nobody has approved this name yet, so it stays off the television and the phones.
        return _SeatQuestion(
            f"May {name} join?", "A phone is asking for a seat.", "Seat them", "May a newcomer join?"
        )

    def _answered(self, request: SeatRequest, yes: bool) -> None:
        self._asked = None
        if not yes:
            self._refuse(request, "The table said no.")
            return
        self.queue.remove(request, self._now)
        self.revision += 1
        try:
            if request.entering:
                entrant = entrants.admit(self.table, self._enterable(request.phone, request.name))
                self.keep(self.seating.entered(request.phone, entrant))
                return
            name = self._askable(request.phone, request.name)
            self._seat(name)
        except RequestDenied as denied:
            self.mailboxes.tell(request.phone, str(denied))
            return
        self.mailboxes.tell(self.seating.phone_at(name), "Your seat has gone to another phone.")
        self.mailboxes.tell(request.phone, f"You are playing as {name}.")
        self.keep(self.seating.given(request.phone, name))

    def _seat(self, name: str) -> None:
        if not self._is_seated(name):
            outside = self.table.outside
            if refusal := outside.play(Join(name)) if self.table.sitting else outside.expect(name):
                raise RequestDenied(refusal)

    def _refuse(self, request: SeatRequest, note: str) -> None:
        for dropped in self.queue.refuse(request, self._now):
            self.mailboxes.tell(dropped.phone, note)
        self.revision += 1


def _possible_throwers(sitting: Sitting) -> set[str | None]:
    """The player, and the next one if they could be throwing because a stand or a pass was forgotten."""
    ended = (sitting.play(move) for move in (Stand(), Pass()) if sitting.allows(move))
    return {each.state.player for each in (sitting, *ended)}
