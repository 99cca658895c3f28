"""What a mail can ask for besides an order: changes to the file, which are never stored themselves."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

from judge.games.borderlands import notation
from judge.games.borderlands.options import SEATS
from judge.games.borderlands.orders import Give, Kind, Order, kind_of


@dataclass(frozen=True, slots=True)
class Cancel:
    """Takes one kind of line off the file."""

    kind: Kind

    def __str__(self) -> str:
        return f"cancel {Kind.SIDES if self.kind is Kind.ANSWERS else self.kind}"


@dataclass(frozen=True, slots=True)
class Drop:
    """Takes one line off the file."""

    order: Order

    @property
    def kind(self) -> Kind:
        return kind_of(self.order)

    def __str__(self) -> str:
        return f"cancel {self.order}"


@dataclass(frozen=True, slots=True)
class ExtraTrade:
    """A trade that leaves the others on file."""

    order: Give
    kind = Kind.TRADES

    def __str__(self) -> str:
        return f"also {self.order}"


class Deed(StrEnum):
    ACCEPT = "accept"
    DECLINE = "decline"
    WITHDRAW = "withdraw"


@dataclass(frozen=True, slots=True)
class Response:
    """To an offer of a trade."""

    deed: Deed
    partner: str = ""
    plain: bool = True  # the words can only be about an offer, unlike "Agreed" or a bare "withdraw"
    to_all: bool = False
    kind = Kind.TRADES

    def __str__(self) -> str:
        return f"withdraw offer to {self.partner}" if self.deed is Deed.WITHDRAW else f"{self.deed} {self.partner}"


Change: TypeAlias = Cancel | Drop | ExtraTrade | Response
Request: TypeAlias = Order | Change

_RESPONSES = {str(Response(deed, seat)) for deed in Deed for seat in SEATS}


def is_canonical(line: str) -> bool:
    """Whether the judge could have written it, as an order or as a change."""
    return line in _RESPONSES or notation.read(line.removeprefix("also ").removeprefix("cancel ")) is not None
