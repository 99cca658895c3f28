"""What a seat can order now, with lines that it could send."""

from collections.abc import Iterator, Sequence

from judge.contract import Block, Entry, Listing, Paragraph, Phrase, Refusal, Tone
from judge.games.borderlands import announcement, battle, development, draft, legal_orders, notation, pace
from judge.games.borderlands.orders import Attack, Camp, Claim, PartOfRound, Pass, Passage, Side
from judge.games.borderlands.position import Position
from judge.games.borderlands.reasons import phrase
from judge.games.borderlands.state import State
from judge.games.borderlands.views import danger, examples, telling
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


def odds_words(state: State, named: battle.Battle) -> Phrase:
    odds = danger.odds(state, named)
    return phrase("odds", attack=odds.attack, defence=odds.defence, neutral=odds.neutral)


def _standing_sides(lines: Sequence[Side]) -> Iterator[Block]:
    if lines:
        yield Paragraph(phrase("sides_on_file"))
        yield Listing([Entry(str(line), [side_words(line)]) for line in lines])
        yield Paragraph(phrase("how_to_drop", line=f"cancel {lines[0]}"))


def _sides(state: State, seat: str, lines: Sequence[Side]) -> Iterator[Block]:
    rivals = sorted((other for other in state.survivors if other != seat), key=state.position.cities)
    yield from _standing_sides(lines)
    if state.options.table or len(rivals) < 2:
        return
    if state.options.sides_after:
        yield Paragraph(phrase("task_sides_later"))
    elif not lines:
        yield Paragraph(phrase("task_sides"))
        choices = (Side(Camp.DEFENDER), Side("", against=rivals[-1]), Side(rivals[0], round=state.round))
        yield Listing([Entry(str(line), [side_words(line)]) for line in choices])


def _front(state: State, seat: str, attacker: str, order: Attack) -> Phrase:
    place = telling.target(order.target)
    try:
        named = battle.declare(state.position, attacker, order, state.seats)
    except Refusal:
        return phrase("front_unsure", seat=attacker, target=place)
    odds, weight = danger.odds(state, named), battle.bystanders(state.position, named, [seat]).get(seat, 0)
    return phrase(
        "front",
        seat=attacker,
        target=place,
        defender=named.defender,
        attack=odds.attack,
        defence=odds.defence,
        number=weight,
    )


def _announced(state: State, seat: str, lines: Sequence[Side]) -> Iterator[Block]:
    fronts = announcement.beside(state, seat)
    yield Paragraph(phrase("task_fronts"))
    for attacker, order in fronts:
        friends = (attacker, announcement.defender(state, attacker, order) or Camp.DEFENDER)
        yield Paragraph(_front(state, seat, attacker, order))
        yield Listing([Entry(str(Side(friend, order.target, round=state.round))) for friend in friends])
    yield from _standing_sides(lines)
    yield Listing([Entry(str(Pass()), [phrase("means_pass_sides" if lines else "means_pass_neutral")])])


def _war(state: State, seat: str, lines: Sequence[Side]) -> Iterator[Block]:
    position, turn = state.position, state.war
    yield Paragraph(phrase("task_war", wins=turn.wins, table=state.options.table))
    if found := [each for each in examples.battles(position, seat) if each.prize not in turn.repulsed]:
        yield Listing([Entry(str(each.order), [odds_words(state, each)]) for each in found[:MOST_EXAMPLES]])
        yield Paragraph(phrase("attacks_are_a_selection", number=len(found)))
    yield from danger.threats(state, seat)
    if turn.may_ship(position.cities(seat)) or not state.options.table:
        left = position.cities(seat) - turn.shipments
        lead = phrase("task_ship_instead") if turn.wins else phrase("task_war_shipments", left=left)
        yield from _shipments(position, seat, Paragraph(lead))
    yield from _sides(state, seat, lines)


def _declaration(state: State, named: battle.Battle) -> Iterator[Block]:
    place = telling.target(named.order.target)
    yield Paragraph(phrase("task_side", seat=named.attacker, target=place, defender=named.defender))
    sums = battle.camps(state.position, named)
    waiting = [term for term in sums[Camp.NEUTRAL] if term["seat"] not in named.declared]
    yield telling.sums(sums[Camp.ATTACKER], sums[Camp.DEFENDER], waiting, undecided=True)
    lines = [Side(friend, named.order.target, once=True) for friend in (named.attacker, named.defender, Camp.NEUTRAL)]
    yield Listing([Entry(str(line), [side_words(line)]) for line in lines])
    yield Paragraph(phrase("answer_is_for_one_battle", seat=named.attacker))


def _passage(state: State, seat: str) -> Iterator[Block]:
    sailors = [other for other in state.seats if other != seat and state.position.fleet(other)]
    if sailors and not state.options.table:
        yield Listing([Entry(str(Passage(sailors[0], True)), [phrase("means_allow", seat=sailors[0])])])


def task(state: State, seat: str, on_file: Sequence[str] = ()) -> list[Block]:
    if seat not in pace.asked(state):
        return []
    if state.stage is PartOfRound.DRAFT:
        return list(_draft(state, seat))
    alarm = danger.alarm(state, seat)
    blocks: list[Block] = [Paragraph(phrase("sentences", items=alarm.sentences), Tone.WARNING)] if alarm else []
    sides = [order for order in notation.read_all(on_file) if isinstance(order, Side)]
    if state.battle:
        return [*blocks, *_declaration(state, state.battle), *_standing_sides(sides)]
    if state.announced:
        return [*blocks, *_announced(state, seat, sides)]
    economy = state.stage is PartOfRound.DEVELOPMENT and not state.options.table
    if state.stage is PartOfRound.DEVELOPMENT:
        blocks += _builds(state.position, seat)
    if economy or state.stage is PartOfRound.TRADE:
        blocks += _trades(state, seat)
    if economy or state.stage is PartOfRound.SHIPMENT:
        blocks += _shipments(outlook(state), seat, Paragraph(phrase("task_ship", economy=economy)))
    if state.stage is PartOfRound.WAR:
        blocks += _war(state, seat, sides)
    blocks += _passage(state, seat)
    return [*blocks, Paragraph(phrase("task_pass")), Listing([Entry(str(Pass()), [phrase("means_pass")])])]
