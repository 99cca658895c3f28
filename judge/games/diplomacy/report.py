"""A played phase in plain words."""

from collections.abc import Iterator
from itertools import groupby

from judge.contract import Block, Entry, Heading, Listing, Paragraph, Phrase, Tone
from judge.games.diplomacy import words
from judge.games.diplomacy.board import province_of
from judge.games.diplomacy.phrases import say
from judge.games.diplomacy.position import Position
from judge.games.diplomacy.results import SUCCESSES, Dislodgement, Fate, Flaw, Result
from judge.games.diplomacy.turn import Turn

_PLAIN = (Fate.HELD, Fate.SUPPORTED, Fate.CONVOYED, Fate.RETREATED, Fate.DISBANDED, Fate.BUILT, Fate.WAIVED)


def report(before: Position, turn: Turn, reader: str | None) -> list[Block]:
    """Every power's orders, or one reader's own and those of others that touched them."""
    blocks: list[Block] = []
    if reader is None:
        for power, results in groupby(turn.results, key=lambda result: result.power):
            blocks += [Heading(power, minor=True), Listing([_entry(before, turn, result) for result in results])]
    else:
        own = [result for result in turn.results if result.power == reader]
        if own:
            blocks.append(Listing([_entry(before, turn, result) for result in own]))
        if others := _touching(before, turn, reader, own):
            entries = [_entry(before, turn, result, named=True) for result in others]
            blocks += [Heading(say("report_others"), minor=True), Listing(entries)]
    return [*blocks, *_news(before, turn, reader)]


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
    tone = Tone.GOOD if result.fate in SUCCESSES else Tone.WARNING
    if result.flaw:
        said.append(say("fate_void", reason=words.flaw(before, result.order, result.flaw)))
    elif result.fate not in _PLAIN:
        said.append(_fate(before, result))
    for each in turn.dislodgements:
        if each.province == result.order.province and result.flaw is not Flaw.FOREIGN_UNIT:
            said.append(_dislodged(before, each))
            tone = Tone.BAD
    return Entry(str(result.order), said, Tone.PLAIN if named else tone)


def _who(before: Position, province: str) -> Phrase:
    unit = before.dislodged[province].unit if before.phase.is_retreat else before.units[province]
    adjective = before.board.powers[unit.power].adjective
    key = "their_army" if unit.kind == "A" else "their_fleet"
    return say(key, adjective=adjective, place=words.place(before.board, province))


def _fate(before: Position, result: Result) -> Phrase:
    key = result.fate.value
    if result.fate is Fate.MOVED and result.by:
        key = "won"
    elif result.fate is Fate.DISORDER and before.phase.is_retreat:
        key = "no_retreat_ordered"
    return say(
        f"fate_{key}",
        by=[_who(before, province) for province in result.by],
        strength=result.strength,
        against=result.against,
        route=words.places(before.board, result.route),
        other=words.place(before.board, result.order.other),
    )


def _dislodged(before: Position, each: Dislodgement) -> Phrase:
    return say(
        "dislodged" if each.retreats else "destroyed",
        by=_who(before, each.by),
        strength=each.strength,
        against=each.against,
        retreats=words.places(before.board, each.retreats),
    )


def _news(before: Position, turn: Turn, reader: str | None) -> Iterator[Block]:
    after = turn.position
    for power in before.board.powers:
        taken = [each for each in turn.captures if each.power == power and reader in (None, power, each.loser)]
        centers = [say("capture", center=words.place(before.board, each.center), loser=each.loser) for each in taken]
        if centers:
            tone = Tone.PLAIN if reader is None else Tone.GOOD if power == reader else Tone.BAD
            yield Paragraph(say("captures", power=power, centers=centers, count=after.scores()[power]), tone)
    for power in before.survivors():
        if power not in after.survivors():
            yield Paragraph(say("eliminated", power=power), Tone.BAD)


def ending(position: Position) -> Phrase:
    most = max(position.scores().values())
    if most >= position.terms.victory and len(position.winners) == 1:
        key = "won_solo"
    elif len(position.survivors()) == 1:
        key = "won_alone"
    else:
        key = "won_last_year" if position.phase.year == position.terms.last_year else "won_elsewhere"
    return say(key, winners=position.winners, count=most, year=position.phase.year)
