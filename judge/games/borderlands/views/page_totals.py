"""What each order uses up, so that the order page can tell which lines of a list are only fallbacks."""

from collections import Counter
from collections.abc import Iterable, Sequence

from judge.contract import Way
from judge.games.borderlands import battle, development
from judge.games.borderlands.orders import Build, Carry, Give, PartOfRound, Ride, Rider, Shipment
from judge.games.borderlands.pieces import HORSE, Goods
from judge.games.borderlands.position import Position
from judge.games.borderlands.state import State
from judge.games.borderlands.views.preview import outlook
from judge.games.borderlands.war import MOST_WINS

_ALL = -99  # more than any total holds


def _counted(lots: Iterable[tuple[str, Goods]], when: str = "") -> Counter[str]:
    return Counter(f"{when}{name} {word}" for name, goods in lots for word in goods.words())


def _stock(position: Position) -> Counter[str]:
    return _counted(((name, region.holds) for name, region in position.regions.items()))


def _spending(position: Position, lots: Sequence[tuple[str, Goods]], when: str = "") -> Way:
    spent = _counted(lots, when)
    stock = _counted({name: position.regions[name].holds for name, _ in lots}.items(), when)
    return Way({key: spent[key] - stock[key] for key in spent}, {key: -spent[key] for key in spent})


def _with(way: Way, least: dict[str, int], changes: dict[str, int]) -> Way:
    return Way({**way.least, **least}, {**way.changes, **changes})


def build(state: State, seat: str, order: Build) -> tuple[Way, ...]:
    """It is paid for now, and changes what there is after production."""
    position, event = development.build(state.position, seat, order)
    later = _stock(outlook(State(state.options, state.seats, position, stage=PartOfRound.DEVELOPMENT)))
    later.subtract(_stock(outlook(state)))
    paid = _spending(state.position, [(order.region, Goods.heap(event["paid"]))], "now ")
    return (_with(paid, {}, {key: change for key, change in later.items() if change}),)


def trade(position: Position, order: Give) -> tuple[Way, ...]:
    gained = _counted((lot.region, lot.goods) for lot in order.gets)
    return (_with(_spending(position, [(lot.region, lot.goods) for lot in order.gives]), {}, dict(gained)),)


def shipment(state: State, position: Position, seat: str, order: Shipment) -> tuple[Way, ...]:
    if isinstance(order, Carry):
        taken = [(order.start, order.goods)]
    else:
        taken = [(each.region, each.goods) for each in order.transfers if each.taking]
        taken += [(order.route[0], HORSE)] if isinstance(order, Ride) else []
    load, turn = _spending(position, taken), state.war
    if state.stage is not PartOfRound.WAR:
        return (_with(load, {"shipments": 0}, {"shipments": -1}),)
    by_city = 0 if turn.wins or turn.repulsed else position.cities(seat) - turn.shipments
    after_a_win = {"wins": 1 - turn.wins, "attacks": 1 + turn.wins - MOST_WINS}
    return _with(load, {"shipments": 1 - by_city}, {"shipments": -1}), _with(load, after_a_win, {"attacks": _ALL})


def attack(state: State, named: battle.Battle) -> tuple[Way, ...]:
    bringing, won = named.order.bringing, int(battle.margin(state.position, named) >= 0)
    brought = _spending(state.position, [(bringing.region, bringing.goods)] if isinstance(bringing, Rider) else [])
    target = f"target {named.prize}"
    least = {target: 0, "attacks": 1 + state.war.wins - MOST_WINS}
    changes = {target: -1, "shipments": _ALL, "attacks": -won, "wins": won}
    return (_with(brought if won else Way(brought.least, {}), least, changes),)
