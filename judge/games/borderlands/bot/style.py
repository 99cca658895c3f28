"""What a computer player is willing to do."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Style:
    """The worth of a thing is the most shipments that the player would spend to gather its price."""

    attacks: bool = True
    trades: bool = True
    city: float = 11.0
    weapon: float = 3.0
    boat: float = 3.0
