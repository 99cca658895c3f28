"""What a seat can order now, with lines that it could send."""

from collections.abc import Iterator

from judge.contract import Block, Entry, Listing, Paragraph
from judge.games.borderlands import battle, development, draft, legal_orders, pace
from judge.games.borderlands.events import total
from judge.games.borderlands.orders import Camp, Claim, PartOfRound, Pass, Passage, Side
from judge.games.borderlands.position import Position
from judge.games.borderlands.reasons import phrase
from judge.games.borderlands.state import State
from judge.games.borderlands.views import examples, telling
from judge.games.borderlands.views.preview import outlook
from judge.games.borderlands.views.review import side_words

MOST_EXAMPLES = 5


def _draft(state: State, seat: str) -> Iterator[Block]:
    position = state.position
    last = state.turn + 1 if state.options.table else draft.quota(position, state.turn)
    order = [draft.picker(state.seats, pick) for pick in range(state.turn, last)]
    if state.options.table:
        yield Paragraph(phrase("task_pick"))
    else:
        yield Paragraph(phrase("task_draft", picks=order.count(seat), order=order))
    names = draft.ranking(position, seat)[: max(3, min(len(order), 6))]
    yield Listing([Entry(str(Claim(tuple(names))), [phrase("means_claim")])])


def _builds(position: Position, seat: str) -> Iterator[Block]:
    orders = list(legal_orders.builds(position, seat))
    yield Paragraph(phrase("task_build" if orders else "task_no_build"))
    if orders:
        yield Listing(
            [Entry(str(each), *telling.outcome(development.build(position, seat, each)[1])) for each in orders]
        )


def _trades(state: State, seat: str) -> Iterator[Block]:
    if orders := examples.trades(outlook(state), state.seats, seat):
        yield Paragraph(phrase("task_trade"))
        yield Listing([Entry(str(each), [phrase("will_trade", partner=each.partner)]) for each in orders[:2]])


def _shipments(position: Position, seat: str, lead: Block) -> Iterator[Block]:
    if orders := examples.shipments(position, seat):
        yield lead
        yield Listing([Entry(str(each), [phrase(f"means_{type(each).__name__.lower()}")]) for each in orders])


def _odds(position: Position, named: battle.Battle) -> Entry:
    sums = {camp: total(terms) for camp, terms in battle.camps(position, named).items()}
    words = phrase("odds", attack=sums[Camp.ATTACKER], defence=sums[Camp.DEFENDER], neutral=sums[Camp.NEUTRAL])
    return Entry(str(named.order), [words])


def _war(state: State, seat: str) -> Iterator[Block]:
    position, turn = state.position, state.war
    rivals = [other for other in state.survivors if other != seat]
    yield Paragraph(phrase("task_war", wins=turn.wins, table=state.options.table))
    if found := [each for each in examples.battles(position, seat) if each.prize not in turn.repulsed]:
        yield Listing([_odds(position, each) for each in found[:MOST_EXAMPLES]])
    if turn.may_ship(position.cities(seat)) or not state.options.table:
        left = position.cities(seat) - turn.shipments
        lead = phrase("task_ship_instead") if turn.wins else phrase("task_war_shipments", left=left)
        yield from _shipments(position, seat, Paragraph(lead))
    if not state.options.table and len(rivals) > 1:
        yield Paragraph(phrase("task_sides"))
        yield Listing([Entry(str(line), [side_words(line)]) for line in (Side(Camp.DEFENDER), Side(rivals[0]))])


def _declaration(state: State, named: battle.Battle) -> Iterator[Block]:
    place = telling.target(named.order.target)
    yield Paragraph(phrase("task_side", seat=named.attacker, target=place, defender=named.defender))
    sums = battle.camps(state.position, named)
    waiting = [term for term in sums[Camp.NEUTRAL] if term["seat"] not in named.declared]
    yield telling.sums(sums[Camp.ATTACKER], sums[Camp.DEFENDER], waiting, undecided=True)
    lines = [Side(friend, named.order.target, once=True) for friend in (named.attacker, named.defender, Camp.NEUTRAL)]
    yield Listing([Entry(str(line), [side_words(line)]) for line in lines])


def _passage(state: State, seat: str) -> Iterator[Block]:
    sailors = [other for other in state.seats if other != seat and state.position.fleet(other)]
    if sailors and not state.options.table:
        yield Listing([Entry(str(Passage(sailors[0], True)), [phrase("means_allow", seat=sailors[0])])])


def task(state: State, seat: str) -> list[Block]:
    if seat not in pace.asked(state):
        return []
    if state.stage is PartOfRound.DRAFT:
        return list(_draft(state, seat))
    if state.battle:
        return list(_declaration(state, state.battle))
    economy = state.stage is PartOfRound.DEVELOPMENT and not state.options.table
    blocks: list[Block] = []
    if state.stage is PartOfRound.DEVELOPMENT:
        blocks += _builds(state.position, seat)
    if economy or state.stage is PartOfRound.TRADE:
        blocks += _trades(state, seat)
    if economy or state.stage is PartOfRound.SHIPMENT:
        blocks += _shipments(outlook(state), seat, Paragraph(phrase("task_ship", economy=economy)))
    if state.stage is PartOfRound.WAR:
        blocks += _war(state, seat)
    blocks += _passage(state, seat)
    return [*blocks, Paragraph(phrase("task_pass")), Listing([Entry(str(Pass()), [phrase("means_pass")])])]
