"""A mail of one word, or "no trades", read against the question that the seat was asked."""

from judge.games.borderlands import legal_orders, pace
from judge.games.borderlands.orders import Attack, Camp, Claim, Order, PartOfRound, Pass, Side
from judge.games.borderlands.state import State
from judge.reader.grammar import Node


def _region(state: State, seat: str, name: str) -> Order | None:
    if state.stage is PartOfRound.DRAFT:
        return Claim((name,))
    if state.stage is PartOfRound.WAR and state.position.regions[name].owner != seat:
        return Attack(name)
    builds = [each for each in legal_orders.builds(state.position, seat) if each.region == name]
    return builds[0] if state.stage is PartOfRound.DEVELOPMENT and len(builds) == 1 else None


def meaning(state: State, seat: str, answer: Node, alone: bool) -> Order | None:
    """`alone` if the mail holds nothing else. Among other words, a name may be a signature or part of a remark."""
    said = answer.parts[-1]
    if not (state.options.table or state.announced) or seat not in pace.asked(state) or len(said.values) > 1:
        return None
    choosing_sides = bool(state.battle or state.announced)
    if said.kind == "TOPIC":
        return Pass(state.stage) if said.values[0] == state.stage and not choosing_sides else None
    if not alone:
        return None
    match said.kind:
        case "DONE":
            return Pass()
        case "NOBODY":
            return Side(Camp.NEUTRAL) if choosing_sides else Pass()
        case "SEAT" if choosing_sides:
            return Side(said.values[0])
        case "CAMP" if choosing_sides:
            return Side(Camp(said.values[0]))
        case "REGION" if not choosing_sides:
            return _region(state, seat, said.values[0])
    return None
