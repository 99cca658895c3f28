"""One battle: whether it can be fought, who counts in it, and what comes of it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from judge.games.borderlands import river
from judge.games.borderlands.events import Fought, Term, total
from judge.games.borderlands.orders import Attack, Camp, Rider, Side
from judge.games.borderlands.pieces import SINGLE, Goods
from judge.games.borderlands.position import Position
from judge.games.borderlands.reasons import refusal


@dataclass(frozen=True, slots=True)
class Battle:
    """An attack that has been named. Nothing has moved yet."""

    attacker: str
    defender: str
    order: Attack
    prize: str | int  # a region's name, or a boat's number
    landing: int | None = None  # the reach to which a boat is brought
    let_by: tuple[str, ...] = ()
    declared: Mapping[str, Camp] = field(default_factory=dict)


def check_form(order: Attack) -> None:
    if isinstance(order.target, int) and isinstance(order.bringing, Rider):
        raise refusal("horse_against_boat")


def _prize(position: Position, seat: str, order: Attack) -> tuple[str | int, str]:
    if isinstance(order.target, int):
        fitting = [
            number
            for number, boat in enumerate(position.boats)
            if boat.reach == order.target and boat.owner != seat and order.against in (None, boat.owner)
        ]
        if not fitting:
            raise refusal("no_foreign_boat", reach=order.target, against=order.against)
        if order.target_rank > len(fitting):
            raise refusal("too_few_boats", reach=order.target)
        number = position.ranked(fitting)[order.target_rank - 1]
        return number, position.boats[number].owner
    owner = position.regions[order.target].owner
    if owner is None or owner == seat:
        raise refusal("not_foreign", region=order.target)
    if order.against not in (None, owner):
        raise refusal("not_theirs", region=order.target, against=order.against, owner=owner)
    return order.target, owner


def surroundings(position: Position, target: str | int) -> tuple[Sequence[str], Sequence[int]]:
    """The regions and the reaches that are beside a region, or beside a boat in a reach."""
    if isinstance(target, int):
        return position.board.banks(target), (target,)
    return position.board.neighbours[target], position.board.shores[target]


def _check_rider(position: Position, seat: str, rider: Rider, target: str) -> None:
    position.own(seat, rider.region)
    position.take(rider.region, rider.goods)
    way = (rider.region, *position.own_neighbours(rider.region, seat))
    if not any(position.board.adjacent(name, target) for name in way):
        raise refusal("too_far_to_ride", region=rider.region, target=target)


def _landing(position: Position, seat: str, start: int, order: Attack, leave: Collection[str]) -> tuple[int, set[str]]:
    boat = position.boats[position.own_boat(seat, start, order.brought_rank)]
    reaches = surroundings(position, order.target)[1]
    if not reaches:
        raise refusal("inland", region=order.target)
    landing = min(reaches, key=lambda reach: abs(reach - start))
    let_by: set[str] = set()
    for reach in river.route(start, landing)[1:-1]:
        if block := river.blockade(position, boat, reach, leave):
            raise refusal(
                "boat_barred", reach=reach, banks=block["banks"], strength=block["strength"], boat=block["boat"]
            )
        let_by |= river.let_by(position, boat, reach, leave)
    return landing, let_by


def declare(position: Position, seat: str, order: Attack, leave: Collection[str] = ()) -> Battle:
    check_form(order)
    prize, defender = _prize(position, seat, order)
    if isinstance(order.bringing, int):
        landing, let_by = _landing(position, seat, order.bringing, order, leave)
        return Battle(seat, defender, order, prize, landing, tuple(sorted(let_by)))
    regions, reaches = surroundings(position, order.target)
    if not any(position.regions[name].owner == seat for name in regions) and not any(
        boat.owner == seat and boat.reach in reaches for boat in position.boats
    ):
        raise refusal("out_of_range", seat=seat)
    if order.bringing is not None:
        _check_rider(position, seat, order.bringing, str(order.target))
    return Battle(seat, defender, order, prize)


def _term(seat: str, place: str | int, holds: Goods, strength: int, brought: bool = False) -> Term:
    pieces = [piece.value for piece in SINGLE if holds.number(piece)]
    return Term(seat=seat, place=place, pieces=pieces, strength=strength, brought=brought)


def forces(position: Position, battle: Battle) -> list[Term]:
    """All that could count, the target first. What is brought counts once."""
    bringing, brought, sailing = battle.order.bringing, [], None
    if isinstance(bringing, Rider):
        position = position.take(bringing.region, bringing.goods)
        brought.append(_term(battle.attacker, bringing.region, bringing.goods, bringing.goods.strength, True))
    elif bringing is not None:
        sailing = position.own_boat(battle.attacker, bringing, battle.order.brought_rank)
        boat = position.boats[sailing]
        brought.append(_term(boat.owner, boat.reach, boat.holds, boat.strength, True))
    prize = position.regions[battle.prize] if isinstance(battle.prize, str) else position.boats[battle.prize]
    terms = [_term(battle.defender, battle.order.target, prize.holds, prize.strength)]
    regions, reaches = surroundings(position, battle.order.target)
    for name in regions:
        region = position.regions[name]
        if region.owner:
            terms.append(_term(region.owner, name, region.holds, region.strength))
    for number, boat in enumerate(position.boats):
        if boat.reach in reaches and number not in (sailing, battle.prize):
            terms.append(_term(boat.owner, boat.reach, boat.holds, boat.strength))
    return terms + brought


def bystanders(position: Position, battle: Battle, seats: Sequence[str]) -> dict[str, int]:
    """The other players beside the target, in the order of `seats`, with what each would add."""
    terms = forces(position, battle)
    weights = {seat: total([term for term in terms if term["seat"] == seat]) for seat in seats}
    return {
        seat: weight for seat, weight in weights.items() if weight and seat not in (battle.attacker, battle.defender)
    }


def camp_chosen(line: Side, battle: Battle) -> Camp | None:
    """None if the line does not fit this battle."""
    leaders = {battle.attacker: Camp.ATTACKER, battle.defender: Camp.DEFENDER}
    opposed = {battle.attacker: Camp.DEFENDER, battle.defender: Camp.ATTACKER}
    camp = line.friend if isinstance(line.friend, Camp) else leaders.get(line.friend)
    if not line.friend:
        camp = opposed.get(line.against or "")
    if line.at not in (None, battle.order.target):
        return None
    if line.against is not None and leaders.get(line.against, camp) is camp:
        return None
    return camp


def camps(position: Position, battle: Battle) -> dict[Camp, list[Term]]:
    sides = {**battle.declared, battle.attacker: Camp.ATTACKER, battle.defender: Camp.DEFENDER}
    terms = forces(position, battle)
    return {camp: [term for term in terms if sides.get(term["seat"], Camp.NEUTRAL) is camp] for camp in Camp}


def margin(position: Position, battle: Battle) -> int:
    """Attack less defence. The attacker wins at 0."""
    sums = camps(position, battle)
    return total(sums[Camp.ATTACKER]) - total(sums[Camp.DEFENDER])


def _conquer(position: Position, battle: Battle) -> tuple[Position, list[str]]:
    seat, bringing = battle.attacker, battle.order.bringing
    if isinstance(bringing, int) and battle.landing is not None:
        number = position.own_boat(seat, bringing, battle.order.brought_rank)
        position = position.with_boat(number, replace(position.boats[number], reach=battle.landing))
    if isinstance(battle.prize, int):
        return position.with_boat(battle.prize, replace(position.boats[battle.prize], owner=seat)), []
    position = position.with_owner(battle.prize, seat)
    if not isinstance(bringing, Rider):
        return position, []
    kept = bringing.goods.minus(position.regions[battle.prize].holds)
    return position.take(bringing.region, bringing.goods).put(battle.prize, kept), bringing.goods.minus(kept).words()


def fight(position: Position, battle: Battle) -> tuple[Position, Fought]:
    sums = camps(position, battle)
    won = total(sums[Camp.ATTACKER]) >= total(sums[Camp.DEFENDER])
    prize = position.regions[battle.prize] if isinstance(battle.prize, str) else position.boats[battle.prize]
    position, discarded = _conquer(position, battle) if won else (position, [])
    return position, Fought(
        kind="fought",
        seat=battle.attacker,
        order=str(battle.order),
        target=battle.order.target,
        defender=battle.defender,
        attack=sums[Camp.ATTACKER],
        defence=sums[Camp.DEFENDER],
        neutral=sums[Camp.NEUTRAL],
        won=won,
        loot=prize.holds.words() if won else [],
        discarded=discarded,
        let_by=list(battle.let_by),
    )
