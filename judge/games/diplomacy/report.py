"""A played phase in plain words."""

from collections.abc import Sequence
from itertools import groupby

from judge.contract import Block, Entry, Heading, Listing, Paragraph, PersonalReport, Phrase, Tone
from judge.games.diplomacy import words
from judge.games.diplomacy.board import province_of
from judge.games.diplomacy.orders import BUILD, MOVE, RETREAT
from judge.games.diplomacy.phrases import say
from judge.games.diplomacy.position import Position, Unit
from judge.games.diplomacy.results import SUCCESSES, Capture, Dislodgement, Fate, Flaw, Result
from judge.games.diplomacy.turn import Turn

_PLAIN = (Fate.HELD, Fate.SUPPORTED, Fate.CONVOYED, Fate.RETREATED, Fate.DISBANDED, Fate.BUILT, Fate.WAIVED)
_HOLDS_TO_A_LINE = 5


def report(before: Position, turn: Turn, reader: str | None) -> list[Block]:
    """Every power's orders, or one reader's own and those of others that touched them."""
    if reader is not None:
        return list(personal(before, turn, reader).own)
    blocks: list[Block] = []
    for power, results in groupby(turn.results, key=lambda result: result.power):
        blocks += [Heading(power, minor=True), Listing([_entry(before, turn, result) for result in results])]
    return [*blocks, *_sightings(before, turn), *_centres(before, turn, turn.captures, _fallen(before, turn), None)]


def personal(before: Position, turn: Turn, reader: str) -> PersonalReport:
    own = [result for result in turn.results if result.power == reader]
    blocks: list[Block] = [Listing([_entry(before, turn, result) for result in own])] if own else []
    if others := _touching(before, turn, reader, own):
        entries = [_entry(before, turn, result, named=True) for result in others]
        blocks += [Heading(say("report_others"), minor=True), Listing(entries)]
    told, rest = {*own, *others}, list[Block]()
    for power, results in groupby((each for each in turn.results if each not in told), key=lambda each: each.power):
        rest += [Heading(power, minor=True), Listing(_compact(before, turn, list(results)))]
    near = [each for each in turn.captures if reader in (each.power, each.loser)]
    far = [each for each in turn.captures if each not in near]
    return PersonalReport(
        _outcome(before, turn, reader, own),
        [*blocks, *_sightings(before, turn), *_centres(before, turn, near, [], reader)],
        [*rest, *_centres(before, turn, far, [power for power in _fallen(before, turn) if power != reader], None)],
    )


def _outcome(before: Position, turn: Turn, reader: str, own: list[Result]) -> list[Phrase]:
    if reader in _fallen(before, turn):
        return [say("outcome_eliminated")]
    hit = [each.province for each in turn.dislodgements if before.units[each.province].power == reader]
    lost = [each.center for each in turn.captures if each.loser == reader]
    won = [each.center for each in turn.captures if each.power == reader]
    news = (("outcome_dislodged", hit), ("outcome_lost", lost), ("outcome_won", won))
    if said := [say(key, places=words.places(before.board, codes)) for key, codes in news if codes]:
        return said
    given = [result for result in own if result.fate not in (Fate.UNORDERED, Fate.DISORDER, Fate.UNKNOWN)]
    worked = sum(result.fate in SUCCESSES for result in given)
    return [say("outcome_orders", worked=worked, given=len(given))] if given else []


def _compact(before: Position, turn: Turn, results: list[Result]) -> list[Entry]:
    """A short line for each order, without its reasons. Units that only stood still share a line."""
    hit = {each.province for each in turn.dislodgements}
    still = [each for each in results if each.fate in (Fate.HELD, Fate.UNORDERED) and each.order.province not in hit]
    entries = [_brief(before, result, result.order.province in hit) for result in results if result not in still]
    for start in range(0, len(still), _HOLDS_TO_A_LINE):
        some = still[start : start + _HOLDS_TO_A_LINE]
        entries.append(Entry(", ".join(str(each.order) for each in some)))
    return entries


def _brief(before: Position, result: Result, dislodged: bool) -> Entry:
    order = result.order
    other, target = (words.place(before.board, place) for place in (order.other, order.target))
    said = [say("brief_help" if other else "brief_move", other=other, target=target)] if other or target else []
    if result.fate not in (*SUCCESSES, Fate.UNORDERED, Fate.DISORDER):
        said.append(say("brief_void" if result.flaw else "brief_cut" if result.fate is Fate.CUT else "brief_failed"))
    if dislodged and result.flaw is not Flaw.FOREIGN_UNIT:
        return Entry(str(order), [*said, say("brief_dislodged")], Tone.BAD)
    return Entry(str(order), said, Tone.GOOD if result.fate in SUCCESSES else Tone.WARNING)


def _touching(before: Position, turn: Turn, reader: str, own: list[Result]) -> list[Result]:
    ground = {province_of(place) for result in own for place in (result.order.place, result.order.target) if place}
    ground.update(before.centers_of(reader))
    helped = {province_of(result.order.other) for result in own if result.order.other}
    return [
        result
        for result in turn.results
        if result.power != reader
        and (
            result.order.province in helped
            or any(province_of(place) in ground for place in (result.order.target, result.order.other))
        )
    ]


def _entry(before: Position, turn: Turn, result: Result, *, named: bool = False) -> Entry:
    plain = words.order(before.board, result.order)
    said = [say("report_named", power=result.power, order=plain) if named else plain]
    tone = Tone.PLAIN if result.fate is Fate.UNKNOWN else Tone.GOOD if result.fate in SUCCESSES else Tone.WARNING
    if result.flaw:
        said.append(say("fate_void", reason=words.flaw(before, result.order, result.flaw)))
    elif result.fate is Fate.UNKNOWN and before.sight and result.power != before.sight.power:
        pass  # of another power's help, only the order is known
    elif result.fate not in _PLAIN:
        said.append(_fate(before, result))
    if result.fate is Fate.BOUNCED and _kept(before, turn, goal := province_of(result.order.target)):
        said.append(say("fate_also_held", by=_who(before, goal)))
    for each in turn.dislodgements:
        if each.province == result.order.province and result.flaw is not Flaw.FOREIGN_UNIT:
            said.append(_dislodged(before, each))
            tone = Tone.BAD
    return Entry(str(result.order), said, Tone.PLAIN if named else tone)


def _kept(before: Position, turn: Turn, province: str) -> bool:
    """Whether the unit that stood there neither left nor was dislodged."""
    left = any(each.fate is Fate.MOVED and each.order.province == province for each in turn.results)
    return province in before.units and not left and all(each.province != province for each in turn.dislodgements)


def _who(before: Position, province: str) -> Phrase:
    return _named(before, before.dislodged[province].unit if before.phase.is_retreat else before.units[province])


def _named(before: Position, unit: Unit) -> Phrase:
    adjective = before.board.powers[unit.power].adjective
    key = "their_army" if unit.kind == "A" else "their_fleet"
    return say(key, adjective=adjective, place=words.place(before.board, unit.province))


def _fate(before: Position, result: Result) -> Phrase:
    key = result.fate.value
    if result.fate is Fate.MOVED and result.by:
        key = "won"
    elif result.fate is Fate.DISORDER and before.phase.is_retreat:
        key = "no_retreat_ordered"
    elif result.fate in (Fate.STOPPED, Fate.CUT, Fate.CLASHED) and not result.by:
        key += "_unseen"
    return say(
        f"fate_{key}",
        by=[_who(before, province) for province in result.by],
        strength=result.strength,
        against=result.against,
        route=words.places(before.board, result.route),
        other=words.place(before.board, result.order.other),
    )


def _dislodged(before: Position, each: Dislodgement) -> Phrase:
    if before.sight and not each.strength:
        own = before.units[each.province].power == before.sight.power
        key = "seen_retreating" if each.retreats else "seen_destroyed" if own else "seen_dislodged"
        by = _who(before, each.by) if each.by else say("unseen_unit")
        return say(key, by=by, retreats=words.places(before.board, each.retreats))
    return say(
        "dislodged" if each.retreats else "destroyed",
        by=_who(before, each.by),
        strength=each.strength,
        against=each.against,
        retreats=words.places(before.board, each.retreats),
    )


def _sightings(before: Position, turn: Turn) -> list[Block]:
    """In a view, the units that came or went by no order that was seen."""
    if before.sight is None:
        return []
    after, moved = turn.position, [each.order for each in turn.results if each.fate in SUCCESSES]
    ends = {province_of(order.target or order.place) for order in moved if order.verb in (MOVE, RETREAT, BUILD)}
    starts = {each.order.province for each in turn.results} | {each.province for each in turn.dislodgements}
    reader = before.sight.power
    come = [unit for code, unit in after.units.items() if before.units.get(code) != unit and code not in ends]
    gone = [unit for code, unit in before.units.items() if after.units.get(code) != unit and code not in starts]
    found = (("come_in_sight", come), ("gone_from_sight", gone))
    named = ((key, [_named(before, unit) for unit in units if unit.power != reader]) for key, units in found)
    return [Paragraph(say(key, units=units)) for key, units in named if units]


def _fallen(before: Position, turn: Turn) -> list[str]:
    return [power for power in before.survivors() if power not in turn.position.survivors()]


def _centres(
    before: Position, turn: Turn, captures: Sequence[Capture], fallen: Sequence[str], reader: str | None
) -> list[Block]:
    """A sentence for each former owner, so that none seems to have lost another's centres."""
    blocks: list[Block] = []
    for power in before.board.powers:
        taken: dict[str | None, list[str]] = {}
        for each in (each for each in captures if each.power == power):
            taken.setdefault(each.loser, []).append(each.center)
        sentences = [
            say("takes_from" if loser else "takes", power=power, centers=words.places(before.board, codes), loser=loser)
            for loser, codes in taken.items()
        ]
        if sentences:
            tone = Tone.PLAIN if reader is None else Tone.GOOD if power == reader else Tone.BAD
            count = turn.position.known_scores()[power]
            key = "takings_seen" if count is None else "takings"
            blocks.append(Paragraph(say(key, power=power, sentences=sentences, count=count), tone))
    blocks += [Paragraph(say("eliminated", power=power), Tone.BAD) for power in fallen]
    return [Heading(say("head_centers"), minor=True), *blocks] if blocks else []


def ending(position: Position) -> Phrase:
    most = max(position.scores().values())
    if most >= position.terms.victory and len(position.winners) == 1:
        key = "won_solo"
    elif len(position.survivors()) == 1:
        key = "won_alone"
    else:
        key = "won_last_year" if position.phase.year == position.terms.last_year else "won_elsewhere"
    return say(key, winners=position.winners, count=most, year=position.phase.year)
