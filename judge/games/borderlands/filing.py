"""A mail's orders onto a seat's file."""

from collections.abc import Sequence

from judge.contract import Amendment, Outcome, Phase, Phrase, Reading, Refusal, Verdict
from judge.games.borderlands import admission, notation, pace
from judge.games.borderlands.orders import Claim, Give, Kind, Order, PartOfRound, Pass, Passage, kind_of
from judge.games.borderlands.reading import blanks
from judge.games.borderlands.reading.clauses import Clause
from judge.games.borderlands.reading.mail import by_speaker, read_mail
from judge.games.borderlands.reading.meaning import Cancel, Request
from judge.games.borderlands.reasons import phrase, refusal
from judge.games.borderlands.state import State
from judge.games.borderlands.views import examples, offers
from judge.games.borderlands.views.preview import outlook

MOST_ORDERS = 100  # from one mail


def merged(on_file: Sequence[Order], new: Sequence[Order], replaced: set[Kind]) -> list[Order]:
    """New lines stand where the first of those that they replace stood, since a war list is read in order."""
    passages = {order.seat: order for order in (*on_file, *new) if isinstance(order, Passage)}
    place = next((place for place, order in enumerate(on_file) if kind_of(order) in replaced), len(on_file))
    later = [order for order in on_file[place:] if kind_of(order) not in replaced]
    orders = [order for order in (*on_file[:place], *new, *later) if not isinstance(order, Passage)]
    passes = dict.fromkeys(order for order in orders if isinstance(order, Pass))
    return [*(order for order in orders if not isinstance(order, Pass)), *passages.values(), *passes]


def _round(state: State) -> int:
    return 0 if state.stage is PartOfRound.DRAFT else state.round


class _Filing:
    def __init__(self, state: State, seat: str) -> None:
        self.state, self.seat, self.outlook = state, seat, outlook(state)
        self.new: list[Order] = []
        self.replaced: set[Kind] = set()

    def _order(self, request: Order, notes: list[Phrase]) -> Order:
        admission.check_timing(self.state.stage, self.state.options.table, request)
        whole = blanks.filled(self.state.position, self.outlook, self.seat, request)
        if whole != request:
            notes.append(phrase("filled_in"))
        order = admission.admitted(self.state, self.seat, whole, self.new[-1] if self.new else None)
        if isinstance(request, Claim) and isinstance(order, Claim) and order != request:
            notes.append(
                phrase("already_taken", regions=[name for name in request.regions if name not in order.regions])
            )
        return order

    def _file(self, requests: Sequence[Request], notes: list[Phrase]) -> list[Order]:
        orders = [self._order(request, notes) for request in requests if not isinstance(request, Cancel)]
        if len(self.new) + len(orders) > MOST_ORDERS:
            raise refusal("too_many_orders", most=MOST_ORDERS)
        if cancelled := {request.kind for request in requests if isinstance(request, Cancel)}:
            self.new = [order for order in self.new if kind_of(order) not in cancelled]
            notes.append(phrase("cancelled"))
        self.new += orders
        if Pass() not in requests:
            self.replaced |= cancelled | {kind_of(order) for order in orders} - {Kind.PASSAGES}
        elif self.state.battle:
            self.replaced |= {kind_of(order) for order in orders} & {Kind.ANSWERS}
        return orders

    def verdict(self, clause: Clause) -> Verdict:
        if clause.talk:
            return Verdict(clause.typed, Reading.TALK)
        if clause.problem:
            like = examples.like(self.outlook, self.state.seats, self.seat, clause.verb)
            return Verdict(clause.typed, Reading.REFUSED, notes=(clause.problem,), offers=like)
        notes = list(clause.notes)
        try:
            orders = self._file(clause.requests, notes)
        except Refusal as failure:
            return Verdict(clause.typed, Reading.REFUSED, notes=(failure.reason,))
        return Verdict(clause.typed, Reading.FILED, tuple(map(str, orders)), tuple(notes))


def amend(state: State, seat: str, on_file: Sequence[str], text: str) -> Amendment:
    filing, before = _Filing(state, seat), notation.read_all(on_file)
    verdicts = tuple(map(filing.verdict, read_mail(state.seats, seat, text, round=_round(state))))
    if all(verdict.reading is not Reading.FILED for verdict in verdicts):
        return Amendment(tuple(on_file), verdicts)
    fresh = [order for order in dict.fromkeys(filing.new) if isinstance(order, Give) and order not in before]
    orders = merged(before, filing.new, filing.replaced)
    return Amendment(tuple(map(str, orders)), verdicts, offers.notices(filing.outlook, seat, fresh))


def proofread(state: State, seat: str, phase: Phase, text: str) -> list[Verdict]:
    """Blanks cannot be filled before the position is known, so only whole orders are read back."""
    stages = {
        "E": PartOfRound.DEVELOPMENT,
        "D": PartOfRound.DEVELOPMENT,
        "T": PartOfRound.TRADE,
        "S": PartOfRound.SHIPMENT,
        "W": PartOfRound.WAR,
    }
    stage = stages[phase.name[-1]] if phase.period else PartOfRound.DRAFT

    def verdict(clause: Clause) -> Verdict:
        if clause.problem or clause.talk:
            notes = (clause.problem,) if clause.problem else ()
            return Verdict(clause.typed, Reading.REFUSED if notes else Reading.TALK, notes=notes)
        orders = [request for request in clause.requests if not isinstance(request, Cancel)]
        whole = [order for order in orders if notation.read(str(order)) and "reach 0" not in str(order)]
        try:
            if not state.options.table and stage in (PartOfRound.TRADE, PartOfRound.SHIPMENT):
                raise refusal("postal_phases")
            for order in orders:
                admission.check_timing(stage, state.options.table, order)
            for order in whole:
                admission.check_form(state.position, seat, order)
        except Refusal as failure:
            return Verdict(clause.typed, Reading.REFUSED, notes=(failure.reason,))
        notes_later = (phrase("filled_later"),) if len(whole) < len(orders) else ()
        return Verdict(clause.typed, Reading.FILED, tuple(map(str, whole)), (*clause.notes, *notes_later))

    return [verdict(clause) for clause in read_mail(state.seats, seat, text, round=phase.period)]


def rehearse(state: State, seat: str | None, text: str) -> tuple[list[Verdict], Outcome[State]]:
    state = state.unseeded()
    filings = {each: _Filing(state, each) for each in state.seats}
    verdicts = []
    for speaker, lines in by_speaker(state.seats, seat, text):
        for clause in read_mail(state.seats, speaker or "", lines, round=_round(state)):
            if speaker in filings:
                verdicts.append(filings[speaker].verdict(clause))
            elif clause.talk:
                verdicts.append(Verdict(clause.typed, Reading.TALK))
            else:
                verdicts.append(Verdict(clause.typed, Reading.REFUSED, notes=(phrase("whose_order"),)))
    return verdicts, pace.resolve(state, {each: [str(order) for order in filings[each].new] for each in state.seats})
