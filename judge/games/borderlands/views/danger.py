"""Who could win this round, and which of a seat's regions could fall. All of it follows from the public board."""

from collections.abc import Iterator
from typing import NamedTuple

from judge.contract import Block, Paragraph, Phrase, Table, Text
from judge.games.borderlands import battle, legal_orders, victory
from judge.games.borderlands.events import total
from judge.games.borderlands.orders import Camp, PartOfRound, Work
from judge.games.borderlands.reasons import phrase
from judge.games.borderlands.state import State
from judge.games.borderlands.views import examples, telling
from judge.games.borderlands.war import MOST_WINS

MOST_THREATS = 8


class Odds(NamedTuple):
    battle: battle.Battle
    attack: int
    defence: int
    neutral: int

    @property
    def possible(self) -> bool:
        return self.attack + self.neutral >= self.defence


class Alarm(NamedTuple):
    short: Phrase  # for a subject
    sentences: list[Phrase]


def odds(state: State, named: battle.Battle) -> Odds:
    sums = battle.camps(state.position, named)
    return Odds(named, *(total(sums[camp]) for camp in (Camp.ATTACKER, Camp.DEFENDER, Camp.NEUTRAL)))


def _wins_left(state: State, seat: str) -> int:
    if state.stage is not PartOfRound.WAR or state.turn_order.index(seat) < state.turn:
        return 0
    return MOST_WINS - state.war.wins * (seat == state.actor)


def _attacks(state: State, seat: str) -> list[Odds]:
    """The best against each target, if the seat has a turn of war to come."""
    found = examples.battles(state.position, seat) if _wins_left(state, seat) else ()
    return [odds(state, named) for named in found]


def _has_city(state: State, named: battle.Battle) -> bool:
    return isinstance(named.prize, str) and bool(state.position.regions[named.prize].holds.city)


def _within_reach(state: State, seat: str) -> list[str]:
    """The regions in which the seat could build or take a city in this phase."""
    if state.stage is PartOfRound.DEVELOPMENT and state.turn_order.index(seat) >= state.turn:
        return [each.region for each in legal_orders.builds(state.position, seat) if each.work is Work.CITY]
    return [str(each.battle.prize) for each in _attacks(state, seat) if each.possible and _has_city(state, each.battle)]


def _against(state: State, reader: str, leader: str) -> Phrase:
    if state.stage is not PartOfRound.WAR:
        position = state.position
        cities = [name for name in position.lands(leader) if position.regions[name].holds.city]
        return phrase("cities_of", seat=leader, regions=cities)
    attacks = [each.battle for each in _attacks(state, reader)]
    cities = [str(named.prize) for named in attacks if named.defender == leader and _has_city(state, named)]
    return phrase("cities_in_reach", seat=leader, regions=cities) if cities else phrase("no_city_in_reach", seat=leader)


def alarm(state: State, reader: str) -> Alarm | None:
    if state.ending or state.stage is PartOfRound.DRAFT:
        return None
    position, sole, war = state.position, state.options.sole, state.stage is PartOfRound.WAR
    ending = victory.ending(position, state.seats, sole=sole, last_round=state.round >= state.options.last_round)
    leaders, sentences = list(ending.winners if ending else ()), []
    for seat in leaders:
        on_cities = ending is not None and ending.ground is victory.Ground.CITIES
        sentences.append(phrase("wins_unless" if on_cities else "wins_last_round", seat=seat))
        sentences += [_against(state, reader, seat)] if seat != reader and position.cities(seat) else []
    hopefuls = []
    for seat in (seat for seat in state.survivors if seat not in leaders):
        short = max(victory.CITIES_TO_WIN - position.cities(seat), 1)
        sites = _within_reach(state, seat) if not war or short <= _wins_left(state, seat) else []
        if len(sites) >= short:
            hopefuls.append(seat)
            sentences.append(phrase("can_take" if war else "can_build", seat=seat, number=short, regions=sites))
    return Alarm(phrase("alarm", seats=leaders + hopefuls), sentences) if sentences else None


def threats(state: State, seat: str) -> Iterator[Block]:
    """Cities come first, and then what falls to an unaided attack."""
    found = [
        each
        for rival in state.survivors
        if rival != seat
        for each in _attacks(state, rival)
        if each.battle.defender == seat and each.possible
    ]
    found.sort(key=lambda each: (not _has_city(state, each.battle), each.attack < each.defence))
    by_target: dict[str | int, list[Phrase]] = {}
    for each in found:
        key = "threat" if each.attack >= each.defence else "threat_with_help"
        words = phrase(key, seat=each.battle.attacker, attack=each.attack, defence=each.defence)
        by_target.setdefault(each.battle.order.target, []).append(words)
    rows: list[list[Text]] = [[telling.target(place), phrase("clauses", items=by)] for place, by in by_target.items()]
    if rows:
        yield Paragraph(phrase("threats"))
        yield Table([phrase("column_region"), phrase("column_threat")], rows[:MOST_THREATS])
    elif any(_wins_left(state, rival) for rival in state.survivors if rival != seat):
        yield Paragraph(phrase("no_threats"))
    if rows[MOST_THREATS:]:
        yield Paragraph(phrase("more_threats", regions=[row[0] for row in rows[MOST_THREATS:]]))
