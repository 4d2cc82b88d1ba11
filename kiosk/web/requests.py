"""All that a phone can ask for. There is no request that rolls, stands, fixes, undoes or opens a menu."""

from dataclasses import dataclass, fields
from http import HTTPStatus

from kiosk.rules.refusal import sentence
from kiosk.web.messages import Json


class RequestDenied(Exception):
    """A request did nothing. The message tells the phone why, and `status` is for HTTP."""

    def __init__(self, reason: str, status: HTTPStatus = HTTPStatus.CONFLICT) -> None:
        super().__init__(sentence(reason))
        self.status = status


@dataclass(frozen=True)
class Ticketed:
    """A request that would do harm if it came twice. A `ticket` is good for one."""

    ticket: str


@dataclass(frozen=True)
class AskForSeat(Ticketed):
    """Joins under a name that nobody has, or under the phone's own."""

    name: str


@dataclass(frozen=True)
class ClaimSeat(Ticketed):
    """Asks to be the phone of somebody who is already here."""

    name: str


@dataclass(frozen=True)
class AskToEnter(Ticketed):
    """Enters the knockout under this name, or follows the entrant who has it."""

    name: str


@dataclass(frozen=True)
class SitOut(Ticketed):
    """Takes the phone's name off those who are in for the next game. The phone keeps the name."""


@dataclass(frozen=True)
class GiveUpSeat(Ticketed):
    """Gives up the phone's name, or stops asking for one. A player who is in a game stays in it."""


@dataclass(frozen=True)
class MakeOffer(Ticketed):
    """Offers to back or lay the trip of this id. `to` is a player, or null for anybody."""

    trip: str
    side: str
    amount: int
    stake: int
    lay: int
    to: str | None


@dataclass(frozen=True)
class TakeOffer:
    offer: str


@dataclass(frozen=True)
class DeclineOffer:
    offer: str


@dataclass(frozen=True)
class WithdrawOffer:
    offer: str


PhoneRequest = Ticketed | TakeOffer | DeclineOffer | WithdrawOffer
KINDS: dict[str, type[PhoneRequest]] = {
    "sit": AskForSeat,
    "claim": ClaimSeat,
    "out": SitOut,
    "knockout": AskToEnter,
    "release": GiveUpSeat,
    "offer": MakeOffer,
    "take": TakeOffer,
    "decline": DeclineOffer,
    "withdraw": WithdrawOffer,
}


def parse(body: Json) -> PhoneRequest:
    """The request that `body["do"]` names, given exactly its fields. Raises `RequestDenied`."""
    kind = KINDS.get(str(body.get("do")))
    if kind is None:
        raise RequestDenied(f"a phone can only ask to {', '.join(KINDS)}", HTTPStatus.BAD_REQUEST)
    given = {key: value for key, value in body.items() if key != "do"}
    types = {field.name: field.type for field in fields(kind)}
    if given.keys() != types.keys():
        raise RequestDenied(f"{body['do']} takes exactly these: {', '.join(types)}", HTTPStatus.BAD_REQUEST)
    for key, value in given.items():
        if isinstance(value, bool) or not isinstance(value, types[key]):  # type: ignore[arg-type]
            wanted = "a whole number" if types[key] is int else "text"
            raise RequestDenied(f"{key} must be {wanted}", HTTPStatus.BAD_REQUEST)
    return kind(**given)
