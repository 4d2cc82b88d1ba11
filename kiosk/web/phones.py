"""Decides what phones may do at a table. It has no socket, thread or clock."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from http import HTTPStatus

from kiosk.rules import Join, Pass, Sitting, Stand
from kiosk.store.dates import PAUSE
from kiosk.table.context import Request
from kiosk.table.shared import news
from kiosk.table.table import Table
from kiosk.web import admissions, entrants, passes, requests
from kiosk.web.admissions import SeatQuestion
from kiosk.web.mailboxes import Mailboxes
from kiosk.web.messages import Forwarded, RequestOutcome
from kiosk.web.offers import Offers
from kiosk.web.requests import RequestDenied
from kiosk.web.seat_queue import SeatQueue, SeatRequest, Wish
from kiosk.web.seating import Seating

BETS_IN_A_NOTE = 2  # more would cover the screen


class Phones:
    """The phones at one table. `save` is given each new seating before any phone is told of it.

    `sitting_number` gives the log's number for the sitting in play.
    `revision` rises whenever there may be something new for a phone.
    """

    def __init__(
        self,
        table: Table,
        seating: Seating,
        save: Callable[[Seating], object],
        sitting_number: Callable[[], int | None],
        now: float,
    ) -> None:
        self.table, self.seating = table, seating
        self.queue, self.offers, self.mailboxes = SeatQueue(), Offers(), Mailboxes()
        self.revision = 0
        self._save, self._sitting_number = save, sitting_number
        self._now = self._accepted_at = now
        self._sitting: Sitting | None = None
        self._asked: tuple[SeatRequest, SeatQuestion] | None = None
        self._tonights: set[str] = set()  # the phones accepted since it was last known which night this is
        table.outside.ask(None)
        self.tick(now)

    def tick(self, now: float) -> None:
        """Follows the table. Call it after the table's own tick."""
        passed, self._now = now - self._now, now
        if self.queue.waiting:
            for overdue in self.queue.wait(passed, showing=self.table.outside.request_can_show):
                self._refuse(overdue, "Nobody at the table answered.")
        if self.table.sitting is not self._sitting:
            self._follow()
        knockout = self.table.organiser.number if self.table.organiser.knockout else 0
        if knockout != self.seating.knockout:
            self.keep(replace(self.seating, knockout=knockout, entrants={}))
        self._ask_the_table()

    def follow_night(self, night: int) -> None:
        """Shuts the phones out once their night has ended. `night` is the log's, or 0 between nights."""
        ours = self.seating.night
        never_played = not (ours or night) and self._now - self._accepted_at >= PAUSE
        if ours not in (0, night) or never_played:
            self._accepted_at, self.queue = self._now, SeatQueue()
            self.keep(self.seating.next_night(night, self._tonights))
        elif night != ours:
            self.keep(replace(self.seating, night=night))
        self._tonights.clear()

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
        """Takes its name from a phone. A player who is in a game stays in it."""
        self.mailboxes.tell(phone, "The table has taken this seat back.")
        self._count_out(phone)
        self.keep(self.seating.without(phone))

    def grant(self, request: SeatRequest) -> None:
        """Does what the table has agreed to or, if that can no longer be done, tells the phone why."""
        if request not in self.queue.waiting:
            return
        self.queue.remove(request)
        self.revision += 1
        try:
            self._grant(request)
        except RequestDenied as denied:
            self.mailboxes.tell(request.phone, str(denied))

    def change_code(self) -> None:
        """Shuts out every phone that the table has not accepted."""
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
        before, sitting, seating = self._sitting, self.table.sitting, self.seating
        self._sitting, number = sitting, self._sitting_number()
        steps = news.steps_between(before, sitting) if before and sitting else None
        same_sitting = steps is not None if before else number is not None and number == seating.sitting
        if not same_sitting:
            seating, self.offers = seating.between_sittings(), Offers()
        if steps and steps.undone:
            self.offers.void_trips()
        if sitting:
            seating = seating.following(number, tuple(sitting.state.tabs))
        for phone in self.seating.seats.keys() - seating.seats.keys():
            self.mailboxes.tell(phone, "That seat has ended. Ask for one again.")
        self.keep(seating)
        if steps:
            self._tell_bettors(news.bet_news(steps))

    def _tell_bettors(self, told: list[news.BetNews]) -> None:
        notes: dict[str | None, list[str]] = defaultdict(list)
        for bet, text, _ in told:
            for name in (bet.backer, bet.layer):
                notes[self.seating.phone_at(name)].append(text)
        for phone, texts in notes.items():
            many = f"{len(texts)} of your side bets have ended or been corrected. See Lately, and your tab."
            self.mailboxes.tell(phone, " ".join(texts) if len(texts) <= BETS_IN_A_NOTE else many)

    def _carry_out(self, phone: str, sender: str, request: requests.PhoneRequest) -> None:
        table, seating = self.table, self.seating
        if isinstance(request, requests.Ticketed):
            self.mailboxes.spend(phone, request.ticket)
        match request:
            case requests.AskForSeat(name=text):
                name = admissions.name_to_join_as(table, seating, phone, text)
                if phone in seating.seats and table.outside.before_a_game:
                    self._seat(phone, name)  # the table has accepted this phone, and shows who is in
                else:
                    self.queue.add(SeatRequest(phone, sender, name, Wish.JOIN), self._now)
            case requests.ClaimSeat(name=text):
                name = admissions.name_to_claim(table, seating, phone, text)
                wish = Wish.MOVE if seating.phone_at(name) else Wish.CLAIM
                self.queue.add(SeatRequest(phone, sender, name, wish), self._now)
            case requests.AskToEnter(name=text):
                name = entrants.name_to_ask_for(table, seating, phone, text)
                self.queue.add(SeatRequest(phone, sender, name, Wish.ENTER), self._now)
            case requests.SitOut():
                self._count_out(phone)
            case requests.GiveUpSeat():
                if waiting := self.queue.of(phone):
                    self._refuse(waiting, "")  # or asking and withdrawing would be a way to pester
                else:
                    self._count_out(phone)
                    self.keep(seating.without(phone))
            case requests.MakeOffer():
                self.offers.make(phone, request, self._seat_of(phone)[1], seating.seats)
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

    def _ask_the_table(self) -> None:
        """The words are worked out afresh, so that a press agrees to what it does."""
        head = self.queue.head
        asked = (head, admissions.question(self.table, head)) if head else None
        if asked != self._asked:
            self._asked = asked
            self.table.outside.ask(asked and self._table_request(*asked))

    def _table_request(self, request: SeatRequest, question: SeatQuestion) -> Request:
        title, text, yes, public_title = question
        return Request(title, text, yes, partial(self._answered, request), public_title)

    def _answered(self, request: SeatRequest, yes: bool) -> None:
        self._asked = None
        if yes:
            self.grant(request)
        else:
            self._refuse(request, "The table said no.")

    def _grant(self, request: SeatRequest) -> None:
        table, seating, phone = self.table, self.seating, request.phone
        if request.wish is Wish.ENTER:
            entrant = entrants.admit(table, entrants.name_to_ask_for(table, seating, phone, request.name))
            self.keep(seating.entered(phone, entrant))
            return
        if request.wish is Wish.JOIN:
            name = admissions.name_to_join_as(table, seating, phone, request.name)
            self._seat(phone, name)
        else:
            name = admissions.name_to_claim(table, seating, phone, request.name)
            if seating.phone_at(name) and request.wish is not Wish.MOVE:
                raise RequestDenied(f"another phone has {name}'s seat now")
            self.mailboxes.tell(seating.phone_at(name), "Your seat has gone to another phone.")
            self._accept(phone, name)
        self.mailboxes.tell(phone, f"You are playing as {name}.")

    def _seat(self, phone: str, name: str) -> None:
        outside = self.table.outside
        if refusal := outside.expect(name) if outside.before_a_game else outside.play(Join(name)):
            raise RequestDenied(refusal)
        self._accept(phone, name)

    def _accept(self, phone: str, name: str) -> None:
        self._tonights.add(phone)
        self._accepted_at = self._now
        self.keep(self.seating.given(phone, name))

    def _count_out(self, phone: str) -> None:
        if name := self.seating.seats.get(phone):
            self.table.outside.stop_expecting(name)

    def _refuse(self, request: SeatRequest, note: str) -> None:
        for dropped in self.queue.refuse(request, self._now):
            self.mailboxes.tell(dropped.phone, note)
        self.revision += 1


def _possible_throwers(sitting: Sitting) -> set[str | None]:
    """The player, and the next one if they could be throwing because a stand or a pass was forgotten."""
    ended = (sitting.play(move) for move in (Stand(), Pass()) if sitting.allows(move))
    return {each.state.player for each in (sitting, *ended)}
