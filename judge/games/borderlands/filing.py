"""A mail's orders onto a seat's file."""

from collections.abc import Iterator, Sequence

from judge.contract import Amendment, Outcome, Phase, Phrase, Reading, Refusal, Verdict
from judge.games.borderlands import admission, calendar, notation, pace
from judge.games.borderlands.orders import Build, Claim, Give, Kind, Order, PartOfRound, Pass, Passage, kind_of
from judge.games.borderlands.reading import blanks
from judge.games.borderlands.reading.dialect import BorderlandsDialect, Meant
from judge.games.borderlands.reading.meaning import Cancel, Request
from judge.games.borderlands.reasons import phrase, refusal
from judge.games.borderlands.state import State
from judge.games.borderlands.views import offers
from judge.reader import decision, verdicts
from judge.reader import dialect as reader
from judge.reader.dialect import Doubt, Finding
from judge.reader.lexicon import BASE_LANGUAGE
from judge.reader.words import any_has

MOST_ORDERS = 100  # from one mail


def merged(on_file: Sequence[Order], new: Sequence[Order], replaced: set[Kind]) -> list[Order]:
    """New lines stand where the first of those that they replace stood, since a war list is read in order."""
    passages = {order.seat: order for order in (*on_file, *new) if isinstance(order, Passage)}
    place = next((place for place, order in enumerate(on_file) if kind_of(order) in replaced), len(on_file))
    later = [order for order in on_file[place:] if kind_of(order) not in replaced]
    orders = [order for order in (*on_file[:place], *new, *later) if not isinstance(order, Passage)]
    passes = dict.fromkeys(order for order in orders if isinstance(order, Pass))
    return [*(order for order in orders if not isinstance(order, Pass)), *passages.values(), *passes]


def _ask_kinds_together(findings: Sequence[Finding[Meant]], dialect: BorderlandsDialect) -> None:
    """A YES replaces a whole kind of line, and the order of a list matters. So no kind is filed in part."""

    def kind(found: Finding[Meant]) -> object:
        slot = found.meaning and dialect.slot(found.meaning)
        return Kind.ATTACKS if slot is Kind.SHIPMENTS and dialect.stage is PartOfRound.WAR else slot

    unsure = {kind(found) for found in findings if found.outcome is reader.Outcome.ASK} - {Kind.PASSAGES}
    for found in findings if unsure else ():
        if found.outcome is reader.Outcome.ACT and kind(found) in (*unsure, Kind.REST):
            found.outcome = reader.Outcome.ASK


class _Filing:
    def __init__(self, state: State, seat: str, language: str) -> None:
        self.state, self.seat, self.dialect = state, seat, BorderlandsDialect(state, seat, language)
        self.new: list[Order] = []
        self.asked: list[Order] = []
        self.replaced: set[Kind] = set()

    def _order(self, request: Order, notes: list[Phrase]) -> Order:
        whole = self.dialect.whole(request)
        if not blanks.is_whole(request):
            notes.append(phrase("filled_in"))
        order = admission.admitted(self.state, self.seat, whole, self.new[-1] if self.new else None)
        if isinstance(request, Claim) and isinstance(order, Claim) and order != request:
            notes.append(
                phrase("already_taken", regions=[name for name in request.regions if name not in order.regions])
            )
        return order

    def _file(self, requests: Sequence[Request], orders: Sequence[Order], notes: list[Phrase]) -> None:
        if cancelled := {request.kind for request in requests if isinstance(request, Cancel)}:
            self.new = [order for order in self.new if kind_of(order) not in cancelled]
            notes.append(phrase("cancelled"))
        self.new += orders
        if Pass() not in requests:
            self.replaced |= cancelled | {kind_of(order) for order in orders} - {Kind.PASSAGES}
        elif self.state.battle:
            self.replaced |= {kind_of(order) for order in orders} & {Kind.ANSWERS}

    def _verdict(self, found: Finding[Meant]) -> Verdict:
        if found.meaning is None or found.outcome is reader.Outcome.TALK:
            return verdicts.unfiled(found)
        requests, notes = found.meaning.requests, [*verdicts.why_asked(found), *_read_back(found)]
        left = found.outcome is reader.Outcome.LEAVE
        try:
            if found.meaning.fault:
                raise Refusal(found.meaning.fault)
            orders = [self._order(request, notes) for request in requests if not isinstance(request, Cancel)]
            if len(self.new) + len(self.asked) + len(orders) > MOST_ORDERS:
                raise refusal("too_many_orders", most=MOST_ORDERS)
        except Refusal as failure:
            return verdicts.unfiled(found) if left else Verdict(found.typed, Reading.REFUSED, notes=(failure.reason,))
        if left:
            return verdicts.unfiled(found, [*map(str, orders)])
        if self.state.stage is not PartOfRound.DRAFT and any_has(
            self.dialect.lexicon.words(found.typed[:40]), "FALLBACK"
        ):
            notes.append(phrase("fallback_also_tried"))
        if found.outcome is reader.Outcome.ACT:
            self._file(requests, orders, notes)
            return Verdict(found.typed, Reading.FILED, tuple(map(str, orders)), tuple(notes))
        orders = [
            order for order in orders if (isinstance(order, Build) and not found.guessed) or order not in self.asked
        ]
        self.asked += orders
        cancels = [
            f"cancel {each.kind}" for each in requests if isinstance(each, Cancel) and each.kind is not Kind.ANSWERS
        ]
        lines = (*cancels, *map(str, orders))
        return Verdict(found.typed, Reading.PROPOSED if lines else Reading.TALK, lines, tuple(notes))

    def read(self, text: str) -> list[Verdict]:
        try:
            findings = decision.read(text, self.dialect)
        except Refusal as failure:
            return [verdicts.past_a_limit(text, failure)]
        _ask_kinds_together(findings, self.dialect)
        return [*map(self._verdict, findings)]


def _read_back(found: Finding[Meant]) -> Iterator[Phrase]:
    for word, tag in verdicts.misspelt(found.words, "REGION", "SEAT"):
        yield phrase("corrected", typed=word.typed, meant=word.value(tag))
    if found.doubt is Doubt.UNCLEAR and any_has(found.words, "IF"):
        yield phrase("hedged")


def amend(state: State, seat: str, on_file: Sequence[str], text: str, language: str = BASE_LANGUAGE) -> Amendment:
    filing, before = _Filing(state, seat, language), notation.read_all(on_file)
    found = tuple(filing.read(text))
    if all(verdict.reading is not Reading.FILED for verdict in found):
        return Amendment(tuple(on_file), found)
    fresh = [order for order in dict.fromkeys(filing.new) if isinstance(order, Give) and order not in before]
    orders = merged(before, filing.new, filing.replaced)
    return Amendment(tuple(map(str, orders)), found, offers.notices(filing.dialect.outlook, seat, fresh))


def proofread(state: State, seat: str, phase: Phase, text: str, language: str = BASE_LANGUAGE) -> list[Verdict]:
    """Blanks cannot be filled before the position is known, so only whole orders are read back."""
    stage = calendar.first_stage(phase)
    dialect = BorderlandsDialect(state, seat, language, ahead=(phase.period, stage))

    def verdict(found: Finding[Meant]) -> Verdict:
        if found.meaning is None or found.outcome is not reader.Outcome.ACT:
            return verdicts.unfiled(found)
        orders = [request for request in found.meaning.requests if not isinstance(request, Cancel)]
        whole = [order for order in orders if blanks.is_whole(order)]
        try:
            if found.meaning.fault:
                raise Refusal(found.meaning.fault)
            if not state.options.table and stage in (PartOfRound.TRADE, PartOfRound.SHIPMENT):
                raise refusal("postal_phases")
            for order in orders:
                admission.check_timing(stage, state.options.table, order)
            for order in whole:
                admission.check_form(state.position, seat, order)
        except Refusal as failure:
            return Verdict(found.typed, Reading.REFUSED, notes=(failure.reason,))
        later = (phrase("filled_later"),) if len(whole) < len(orders) else ()
        return Verdict(found.typed, Reading.FILED, tuple(map(str, whole)), (*_read_back(found), *later))

    try:
        return [*map(verdict, decision.read(text, dialect))]
    except Refusal as failure:
        return [verdicts.past_a_limit(text, failure)]


def _by_speaker(dialect: BorderlandsDialect, seat: str | None, text: str) -> list[tuple[str | None, str]]:
    """Made-up orders, cut where a line begins with a seat's name. That name holds until the next."""
    parts: list[tuple[str | None, list[str]]] = [(seat, [])]
    for line in text.splitlines():
        first = dialect.lexicon.words(line[:80])[:1]
        if any_has(first, "SEAT"):
            parts.append((first[0].value("SEAT"), [line[first[0].end :].lstrip(": ")]))
        else:
            parts[-1][1].append(line)
    return [(speaker, "\n".join(lines)) for speaker, lines in parts]


def rehearse(
    state: State, seat: str | None, text: str, language: str = BASE_LANGUAGE
) -> tuple[list[Verdict], Outcome[State]]:
    """A likely order will do, since nothing is at stake."""
    state, found = state.unseeded(), []
    filings = {each: _Filing(state, each, language) for each in state.seats}
    for speaker, lines in _by_speaker(filings[state.seats[0]].dialect, seat, text):
        if speaker:
            found += filings[speaker].read(lines)
        elif lines.strip():
            found.append(Verdict(lines.strip(), Reading.REFUSED, notes=(phrase("whose_order"),)))
    return found, pace.resolve(
        state, {each: [*map(str, filing.new + filing.asked)] for each, filing in filings.items()}
    )
