"""Building weapons, cities and boats."""

from judge.games.borderlands.events import Built
from judge.games.borderlands.orders import Build, Work
from judge.games.borderlands.pieces import Goods, Piece
from judge.games.borderlands.position import Boat, Position
from judge.games.borderlands.reasons import refusal

RECIPES = {
    Work.WEAPON: (Goods(coal=1, iron=1), Goods(gold=2)),
    Work.CITY: (Goods(timber=1, gold=1, coal=1, iron=1), Goods(gold=4)),
    Work.BOAT: (Goods(timber=3),),
}


def _price(holds: Goods, order: Build) -> Goods:
    recipes = RECIPES[order.work][1:] if order.with_gold else RECIPES[order.work]
    if not recipes:
        raise refusal("boat_of_gold")
    for recipe in recipes:
        if holds.covers(recipe):
            return recipe
    raise refusal("cannot_pay", region=order.region, missing=[str(recipe.minus(holds)) for recipe in recipes])


def mooring(position: Position, order: Build) -> int:
    shores = position.board.shores[order.region]
    if not shores:
        raise refusal("inland", region=order.region)
    if order.reach is not None and order.reach not in shores:
        raise refusal("not_on_reach", region=order.region, reach=order.reach, reaches=list(shores))
    return order.reach or shores[0]


def build(position: Position, seat: str, order: Build) -> tuple[Position, Built]:
    region = position.own(seat, order.region)
    reach = None
    if order.work is Work.BOAT:
        reach = mooring(position, order)
        position = position.with_boat(len(position.boats), Boat(seat, reach))
    else:
        position = position.put(order.region, Goods.of(Piece(order.work)))
    price = _price(region.holds, order)
    return position.take(order.region, price), Built(
        kind="built",
        seat=seat,
        order=str(order),
        work=order.work.value,
        region=order.region,
        reach=reach,
        paid=price.words(),
    )
