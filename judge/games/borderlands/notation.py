"""Canonical text back into orders, without the grammar."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache

from judge.games.borderlands.orders import (
    BOAT_RANKS,
    Attack,
    Build,
    Camp,
    Carry,
    Claim,
    Give,
    Lot,
    Order,
    PartOfRound,
    Pass,
    Passage,
    Ride,
    Rider,
    Sail,
    Side,
    Stable,
    Transfer,
    Work,
)
from judge.games.borderlands.pieces import Goods, Piece

_NAME = "[A-Z][a-z]+"
_NUMBER = "[0-9]{1,3}"
_ITEM = f"(?:{_NUMBER} )?(?:{'|'.join(Piece)})"
_GOODS = f"{_ITEM}(?: and {_ITEM}){{0,6}}"
_LOT = f"{_GOODS} (?:from|into) {_NAME}"
_LOTS = f"{_LOT}(?: and {_LOT})*"
_BOAT = "|".join(BOAT_RANKS.values())
_RANKS = {words: rank for rank, words in BOAT_RANKS.items()}
_TRANSFERS = f"(?:,? (?:taking|dropping) {_GOODS}(?: at {_NAME})?)*"


def _goods(text: str) -> Goods:
    items = (item.rpartition(" ") for item in text.split(" and "))
    return Goods.total(Goods.of(Piece(piece), int(number or 1)) for number, _, piece in items)


def _lots(text: str) -> tuple[Lot, ...]:
    return tuple(Lot(_goods(goods), name) for goods, name in re.findall(f"({_GOODS}) (?:from|into) ({_NAME})", text))


def _transfers(text: str, start: str = "") -> tuple[Transfer, ...]:
    found = re.findall(f"(taking|dropping) ({_GOODS})(?: at ({_NAME}))?", text)
    return tuple(Transfer(verb == "taking", _goods(goods), name or start) for verb, goods, name in found)


def _reach(text: str | None) -> int | None:
    return None if text is None else int(text)


def _ride(route: str, transfers: str) -> Ride:
    names = tuple(route.split(" - "))
    return Ride(names, _transfers(transfers, names[0]))


def _attack(name: str, prey: str, reach: str, against: str, armed: str, stable: str, boat: str, mooring: str) -> Attack:
    bringing = Rider(stable, bool(armed)) if stable else _reach(mooring)
    return Attack(name or int(reach), against, bringing, _RANKS.get(prey, 1), _RANKS.get(boat, 1))


def _side(seat: str, camp: str, neutral: str, name: str, reach: str, against: str, round: str, once: str) -> Side:
    friend = Camp(camp or Camp.NEUTRAL) if camp or neutral else seat or ""
    return Side(friend, name or _reach(reach), against, bool(once), int(round) if round else None)


_FORMS: dict[str, Callable[..., Order]] = {
    f"claim ({_NAME}(?:, {_NAME})*)": lambda names: Claim(tuple(names.split(", "))),
    f"build (weapon|city|boat) in ({_NAME})(?: at reach ({_NUMBER}))?( with gold)?": (
        lambda work, name, reach, gold: Build(Work(work), name, _reach(reach), bool(gold))
    ),
    f"stable at ({_NAME})": Stable,
    f"give ({_NAME}) ({_LOTS}) for ({_LOTS})": lambda seat, gives, gets: Give(seat, _lots(gives), _lots(gets)),
    f"carry ({_GOODS}) from ({_NAME}) to ({_NAME})": lambda goods, start, end: Carry(_goods(goods), start, end),
    f"ride ({_NAME}(?: - {_NAME})+)({_TRANSFERS})": _ride,
    f"sail (?:({_BOAT}) )?from reach ({_NUMBER}) to reach ({_NUMBER})({_TRANSFERS})": (
        lambda boat, start, end, transfers: Sail(int(start), int(end), _transfers(transfers), _RANKS.get(boat, 1))
    ),
    f"(allow|refuse) passage to ({_NAME})": lambda verb, seat: Passage(seat, verb == "allow"),
    f"attack (?:({_NAME})|({_BOAT}) at reach ({_NUMBER}))(?: against ({_NAME}))?"
    f"(?: bringing horse( and weapon)? from ({_NAME})| bringing ({_BOAT}) from reach ({_NUMBER}))?": _attack,
    f"(?:side with (?:({_NAME})|(attacker|defender))|(stay neutral)|side(?=.* against ))"
    f"(?: at ({_NAME})| at reach ({_NUMBER}))?(?: against ({_NAME}))?(?: in round ({_NUMBER}))?( once)?": _side,
    f"pass(?: ({'|'.join(PartOfRound)}))?": lambda stage: Pass(PartOfRound(stage) if stage else None),
}


@lru_cache(maxsize=4096)
def read(line: str) -> Order | None:
    for form, make in _FORMS.items():
        if match := re.fullmatch(form, line):
            return make(*match.groups())
    return None


def read_all(lines: Iterable[str]) -> list[Order]:
    return [order for line in lines if (order := read(line))]
