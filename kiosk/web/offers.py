"""Side bets that one side has agreed to. An offer moves no chips, and its terms never change."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from http import HTTPStatus

from kiosk.rules import Bet, Sitting, State
from kiosk.table.menus.bets import trips
from kiosk.web.requests import MakeOffer, RequestDenied

MOST_EACH = 3  # open offers from one seat
SIDES = ("back", "lay")
GONE = "that offer is no longer open"


@dataclass(frozen=True)
class BetOffer:
    """`maker` backs or lays that the `trip` of `player` reaches `amount`. The stakes are as in a `Bet`."""

    phone: str
    maker: str
    side: str
    trip: str
    player: str
    amount: int
    stake: int
    lay: int
    to: str | None  # None for anybody
    declined: tuple[str, ...] = ()
    id: str = field(default_factory=lambda: secrets.token_hex(8))

    def bet(self, taker: str) -> Bet:
        backer, layer = (self.maker, taker) if self.side == "back" else (taker, self.maker)
        return Bet(backer, layer, self.player, self.amount, self.stake, self.lay)

    def is_for(self, name: str) -> bool:
        """Whether this player may answer it. Nobody lays against their own trip."""
        own_trip = self.side == "back" and name == self.player
        return self.to in (None, name) and name not in (self.maker, *self.declined) and not own_trip


class Offers:
    """The open offers. `seats` always gives a player's name by a phone's id."""

    def __init__(self) -> None:
        self.open: dict[str, BetOffer] = {}
        self._series = secrets.token_hex(4)

    def trips(self, state: State) -> dict[str, str]:
        """Whose next trip can be bet on, by an id that no other trip has, even after a restart."""
        return {
            f"{self._series}.{state.deal}.{state.round + (name in state.played)}.{name}": name
            for name in trips(state)
        }

    def make(self, phone: str, asked: MakeOffer, sitting: Sitting, seats: Mapping[str, str]) -> BetOffer:
        """Raises `RequestDenied` unless somebody with a phone could take it now."""
        if asked.side not in SIDES:
            raise RequestDenied(f"side must be {' or '.join(SIDES)}", HTTPStatus.BAD_REQUEST)
        if (player := self.trips(sitting.state).get(asked.trip)) is None:
            raise RequestDenied("that trip can no longer be bet on")
        terms = asked.amount, asked.stake, asked.lay
        offer = BetOffer(phone, seats[phone], asked.side, asked.trip, player, *terms, asked.to)
        own = [other for other in self.open.values() if other.phone == phone]
        if any(replace(other, id=offer.id, declined=()) == offer for other in own):
            raise RequestDenied("you have already made that offer")
        if len(own) >= MOST_EACH:
            raise RequestDenied(f"you may have {MOST_EACH} offers open at once", HTTPStatus.TOO_MANY_REQUESTS)
        if reason := _why_not_open(offer, sitting, seats):
            raise RequestDenied(reason)
        self.open[offer.id] = offer
        return offer

    def answered_by(self, name: str, offer_id: str) -> BetOffer:
        """The offer, if this player may take or decline it. Raises `RequestDenied`."""
        if (offer := self.open.get(offer_id)) is None:
            raise RequestDenied(GONE)
        if not offer.is_for(name):
            raise RequestDenied("that offer is not for you", HTTPStatus.FORBIDDEN)
        return offer

    def decline(self, offer: BetOffer, name: str) -> None:
        """An offer to anybody stays open for the others."""
        if offer.to:
            del self.open[offer.id]
        else:
            self.open[offer.id] = replace(offer, declined=(*offer.declined, name))

    def withdraw(self, phone: str, offer_id: str) -> None:
        if offer_id not in self.open:
            raise RequestDenied(GONE)
        if self.open[offer_id].phone != phone:
            raise RequestDenied("that offer is not yours", HTTPStatus.FORBIDDEN)
        del self.open[offer_id]

    def void_trips(self) -> None:
        """Makes every trip id stale: after an undo, the same trip is no longer the same bet."""
        self._series = secrets.token_hex(4)

    def prune(self, sitting: Sitting, seats: Mapping[str, str]) -> list[BetOffer]:
        """Drops and gives those whose trip has begun, or whose people have gone or changed."""
        coming, seated = self.trips(sitting.state), sitting.state.seats
        present = {name for name in seats.values() if name in seated}
        lapsed = [
            offer
            for offer in self.open.values()
            if offer.trip not in coming
            or seats.get(offer.phone) != offer.maker
            or not {offer.maker, offer.to or offer.maker} <= present
        ]
        for offer in lapsed:
            del self.open[offer.id]
        return lapsed


def _why_not_open(offer: BetOffer, sitting: Sitting, seats: Mapping[str, str]) -> str | None:
    """None if anybody to whom it is made could take it."""
    seated = sitting.state.seats
    if offer.to is None:
        takers = [name for name in seats.values() if name in seated and name != offer.maker]
    elif offer.to not in seated:
        return "that player is not at the table"
    elif offer.to not in seats.values():
        return f"{offer.to} has no phone here: use Side bet in the table's menu"
    else:
        takers = [offer.to]
    if not takers:
        return "nobody else has a phone here: use Side bet in the table's menu"
    return sitting.refusal(offer.bet(next(filter(offer.is_for, takers), takers[0])))
