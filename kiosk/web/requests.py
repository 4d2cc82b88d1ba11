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
class AskForSeat:
    """Claims the seat of this name, or joins under it. A `ticket` is good for one request."""

    ticket: str
    name: str


@dataclass(frozen=True)
class AskToEnter:
    """Enters the knockout under this name, or follows the entrant who has it."""

    ticket: str
    name: str


@dataclass(frozen=True)
class GiveUpSeat:
    """Gives up the phone's seat, or stops asking for one. The player stays in the game."""

    ticket: str


@dataclass(frozen=True)
class MakeOffer:
    """Offers to back or lay the trip of this id. `to` is a player, or null for anybody."""

    ticket: str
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


PhoneRequest = AskForSeat | AskToEnter | GiveUpSeat | MakeOffer | TakeOffer | DeclineOffer | WithdrawOffer
KINDS: dict[str, type[PhoneRequest]] = {
    "sit": AskForSeat,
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
