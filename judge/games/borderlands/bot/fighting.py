"""Which attacks to make, and whose side to take."""

from collections.abc import Sequence

from judge.games.borderlands import battle, legal_orders
from judge.games.borderlands.battle import Battle
from judge.games.borderlands.orders import Camp, Rider, Side
from judge.games.borderlands.pieces import TOKENS, Piece
from judge.games.borderlands.position import Position

CITY = 12.0
HEAP = (0.0, 0.7, 2.1, 4.1, 6.4)  # by the number of tokens that it has towards a city


def _spoils(position: Position, named: Battle) -> float:
    if isinstance(named.prize, int):
        return 3.0 + position.boats[named.prize].holds.size
    region = position.regions[named.prize]
    tokens = region.holds.only(TOKENS)
    worth = 0.5 + CITY * region.holds.city + 2 * region.holds.weapon + 0.7 * region.holds.horse
    worth += HEAP[min(len(tokens.kinds()) + max(tokens.gold - 1, 0), 4)]
    if region.source:
        held = any(position.regions[name].source is region.source for name in position.lands(named.attacker))
        worth += 2.0 if region.source is Piece.GOLD or not held else 0.7
    for name in position.board.neighbours[named.prize]:
        beside = position.regions[name]
        if beside.owner == named.attacker:
            worth += 0.15 + 0.2 * bool(beside.source) + 0.4 * beside.holds.city
        else:
            worth += 0.8 * beside.holds.city
    return worth * (1 + 0.2 * position.cities(named.defender))


def attacks(position: Position, seat: str, spared: Sequence[str | int]) -> list[tuple[float, Battle]]:
    """For each target, the best attack that wins if the neighbours stay out of it. Best first."""
    best: dict[str | int, tuple[float, Battle]] = {}
    for named in legal_orders.battles(position, seat):
        if named.prize in spared or (margin := battle.margin(position, named)) < 0:
            continue
        worth = _spoils(position, named) * (0.8 + 0.05 * min(margin, 4))
        bringing = named.order.bringing
        if isinstance(bringing, Rider) and isinstance(named.prize, str):
            worth -= 0.1 + bringing.goods.minus(bringing.goods.minus(position.regions[named.prize].holds)).strength / 2
        if named.prize not in best or worth > best[named.prize][0]:
            best[named.prize] = worth, named
    return sorted(best.values(), key=lambda pair: -pair[0])


def sides(position: Position, seats: Sequence[str], seat: str) -> list[Side]:
    """Against a rival who leads in cities, and otherwise neutral."""
    cities = {each: position.cities(each) for each in seats}
    leaders = [each for each in seats if cities[each] == max(cities.values())]
    if len(leaders) > 1 or leaders == [seat]:
        return [Side(Camp.NEUTRAL)]
    return [Side(each, against=leaders[0]) for each in seats if each not in (seat, leaders[0])]
