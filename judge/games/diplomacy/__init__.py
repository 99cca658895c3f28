"""The rules of Diplomacy as a library. `docs/api.md` describes it."""

from judge.games.diplomacy.api import draw, load, start
from judge.games.diplomacy.board import Board
from judge.games.diplomacy.legal import legal_orders
from judge.games.diplomacy.orders import Order
from judge.games.diplomacy.phases import Phase
from judge.games.diplomacy.position import Position, Unit
from judge.games.diplomacy.results import Fate, Flaw, Result
from judge.games.diplomacy.storage import dump
from judge.games.diplomacy.turn import Turn, adjudicate

__all__ = [
    "Board",
    "Fate",
    "Flaw",
    "Order",
    "Phase",
    "Position",
    "Result",
    "Turn",
    "Unit",
    "adjudicate",
    "draw",
    "dump",
    "legal_orders",
    "load",
    "start",
]
