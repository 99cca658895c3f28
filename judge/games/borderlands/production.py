"""What the sources yield, and where second horses go."""

from collections.abc import Mapping, Sequence

from judge.games.borderlands.events import Event, Stabled, Yielded
from judge.games.borderlands.pieces import HORSE, Goods, Piece
from judge.games.borderlands.position import Position


def output(position: Position, name: str) -> int:
    region = position.regions[name]
    if region.source is None or region.holds.number(region.source):
        return 0
    near = (name, *position.own_neighbours(name, region.owner))
    return 2 if any(position.regions[each].holds.city for each in near) else 1


def produce(position: Position, stables: Mapping[str, Sequence[str]]) -> tuple[Position, list[Event]]:
    log: list[Event] = []
    foals = []
    for name in position.board.regions:
        region = position.regions[name]
        if region.source is None or region.owner is None:
            continue
        number = output(position, name)
        log.append(Yielded(kind="yielded", seat=region.owner, region=name, piece=region.source.value, number=number))
        if region.source is Piece.HORSE and number == 2:
            foals.append((name, region.owner))
            number = 1
        position = position.put(name, Goods.of(region.source, number))
    for name, seat in foals:
        room = [each for each in position.own_neighbours(name, seat) if not position.regions[each].holds.horse]
        stable = next((each for each in (*stables.get(seat, ()), *room) if each in room), None)
        if stable is not None:
            position = position.put(stable, HORSE)
        log.append(Stabled(kind="stabled", seat=seat, source=name, region=stable))
    return position, log
