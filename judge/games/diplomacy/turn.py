"""Plays a phase, and moves on to the next in which someone has something to order."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from judge.games.diplomacy import adjustments, passages, retreats
from judge.games.diplomacy.movement import Movement
from judge.games.diplomacy.phases import PartOfYear, Phase
from judge.games.diplomacy.position import Dislodged, Position, Unit
from judge.games.diplomacy.results import Capture, Dislodgement, Result
from judge.games.diplomacy.strengths import Strengths

_STAGES = _SPRING, _, _FALL, _, _WINTER = tuple(PartOfYear)  # an enum's attributes are slow to look up


class Turn(NamedTuple):
    position: Position  # after it
    results: Sequence[Result]
    dislodgements: Sequence[Dislodgement] = ()
    captures: Sequence[Capture] = ()


def adjudicate(position: Position, orders: Mapping[str, Iterable[str]]) -> Turn:
    """Plays each power's orders, given as canonical text. An illegal order is void.

    Raises ValueError for an unknown power, for text that is no order, and when the game is over.
    """
    if position.over:
        raise ValueError(f"the game ended in {position.phase}")
    for power in orders:
        if power not in position.board.powers:
            raise ValueError(f"{power!r} is no power; the powers are {', '.join(position.board.powers)}")
    year, stage = position.phase
    if stage is _WINTER:
        units, results = adjustments.play(position, orders)
        return Turn(position.followed_by(Phase(year + 1, _SPRING), units, position.owners, {}), results)
    dislodgements: list[Dislodgement] = []
    if position.phase.is_retreat:
        units, results = retreats.play(position, orders)
    else:
        special = position.board.has_passages
        movement = passages.play(position, orders) if special else Movement(Strengths(position, orders))
        results = movement.results()
        units, dislodgements = movement.aftermath()
    if retreating := [each for each in dislodgements if each.retreats]:
        waiting = {each.province: Dislodged(position.units[each.province], each.retreats) for each in retreating}
        phase = Phase(year, _STAGES[stage + 1])
        after = position.followed_by(phase, units, position.owners, waiting)
        return Turn(after, results, dislodgements)
    after, captures = close_season(position, units)
    return Turn(after, results, dislodgements, captures)


def close_season(position: Position, units: Mapping[str, Unit]) -> tuple[Position, list[Capture]]:
    """What follows a season's moves and retreats. After a fall, centres change hands and the game may end."""
    year, stage = position.phase
    if stage < _FALL:
        return position.followed_by(Phase(year, _FALL), units, position.owners, {}), []
    owners, captures = dict(position.owners), []
    for center in position.board.centers.intersection(units):
        if (power := units[center].power) == owners.get(center):
            continue
        if power == position.board.provinces[center].not_for:
            owners.pop(center, None)
        else:
            captures.append(Capture(center, power, owners.get(center)))
            owners[center] = power
    captures.sort()
    after = position.followed_by(Phase(year, _WINTER), units, owners, {})
    scores = after.scores()
    if winners := _winners(position, scores):
        return replace(after, phase=position.phase, winners=winners, over=True), captures
    if not any(after.adjustments.values()):
        after = position.followed_by(Phase(year + 1, _SPRING), units, owners, {})
    return after, captures


def _winners(before: Position, scores: Mapping[str, int]) -> tuple[str, ...]:
    """Powers tied at the winning number play on; powers tied in the last year share the game."""
    terms, most = before.terms, max(scores.values())
    last_year = terms.last_year is not None and before.phase.year >= terms.last_year
    alone = 0 < most == sum(scores.values()) and len(set(before.owners.values())) > 1
    if not (most >= terms.victory or last_year or alone):
        return ()
    leaders = tuple(power for power in before.board.powers if scores[power] == most)
    return leaders if last_year or len(leaders) == 1 else ()
