"""The position chooses among the orders that a sketch could be."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from judge.contract import Phrase
from judge.games.diplomacy import words
from judge.games.diplomacy.board import province_of
from judge.games.diplomacy.legality import vet
from judge.games.diplomacy.orders import BUILD, CONVOY, DISBAND, HOLD, MOVE, SUPPORT, Order
from judge.games.diplomacy.phrases import say
from judge.games.diplomacy.position import Unit
from judge.games.diplomacy.reading.offers import nearest
from judge.games.diplomacy.reading.sketch import Sketch
from judge.games.diplomacy.reading.tokens import Noun, Writer
from judge.games.diplomacy.reading.vocabulary import Tag
from judge.games.diplomacy.results import Flaw


class Choice(NamedTuple):
    """One unit's order, or why it has none."""

    order: Order | None
    notes: tuple[Phrase, ...] = ()
    offers: tuple[str, ...] = ()
    unit: str = ""  # the province that a refused order was meant for


class Chooser:
    """`plans` are the writer's other orders, by province. They settle what the board leaves open."""

    def __init__(self, writer: Writer, plans: Mapping[str, Order]) -> None:
        self.writer, self.position, self.plans = writer, writer.position, plans

    def choose(self, sketch: Sketch, spoken_for: frozenset[str] = frozenset()) -> list[Choice]:
        """`spoken_for` are the units that "the rest" leaves out."""
        if sketch.verb is None:
            removing = self.writer.power is not None and self.position.adjustments[self.writer.power] < 0
            sketch = replace(sketch, verb=DISBAND if removing else BUILD)
        if sketch.mutual:
            pair = (*sketch.subjects, *([sketch.other] if sketch.other else []))
            if len(pair) != 2:
                return [Choice(None, (say("unfiled_unclear", word=""),))]
            return [self._one(Sketch(SUPPORT, other=other), unit) for unit, other in (pair, pair[::-1])]
        subjects = [each for noun in sketch.subjects or (Noun(),) for each in self._members(noun, sketch, spoken_for)]
        if len(subjects) > 1 and sketch.verb is MOVE and any(noun.word for noun in sketch.subjects):
            return [Choice(None, (say("unfiled_unclear", word=""),))]
        choices = [self._one(sketch, noun, spoken_for) for noun in subjects]
        if sketch.verb is SUPPORT and any(noun.word for noun in sketch.subjects):  # those that can
            choices = [choice for choice in choices if choice.order] or choices
        led = choices[0].order if len(choices) == 1 else None
        if led:
            choices += self._riders(sketch, led)
        elif (sketch.backers or sketch.carriers) and any(choice.order for choice in choices):
            return [Choice(None, (say("unfiled_unclear", word=""),))]
        return choices

    def _members(self, noun: Noun, sketch: Sketch, spoken_for: frozenset[str]) -> list[Noun]:
        if noun.word not in (Tag.ALL, Tag.REST):
            return [noun]
        if sketch.verb is BUILD:
            sites = [site for site in self._sites() if site not in spoken_for]
            sites = [site for site in sites if self.position.board.places(noun.kind or "A", site)]
            fits = self.writer.power and 0 < len(sites) <= self.position.adjustments[self.writer.power]
            return [Noun((site,), kind=noun.kind) for site in sites] if fits else [Noun(kind=noun.kind)]
        left_out = {code for each in sketch.excepted for unit in self._units(each) for code in (unit.province,)}
        left_out |= spoken_for if noun.word is Tag.REST else set()
        units = [unit for unit in self._units(noun) if noun.kind in (None, unit.kind)]
        if not units:
            return [Noun(kind=noun.kind, nation=noun.nation)]
        return [Noun((unit.province,)) for unit in units if unit.province not in left_out]

    def _riders(self, sketch: Sketch, led: Order) -> Iterator[Choice]:
        """The orders in "supported by Marseilles" and "convoyed by the Channel". Other powers give their own."""
        other = Noun((led.province,))
        target = Noun((province_of(led.target),)) if led.verb is MOVE else None
        for verb, helpers in ((SUPPORT, sketch.backers), (CONVOY, sketch.carriers)):
            for noun in helpers:
                held = [self.position.units.get(code) for code in noun.places]
                if not any(held) or any(map(self.writer.commands, held)):
                    yield from self.choose(Sketch(verb, (noun,), other, target), frozenset({led.province}))

    def _sites(self) -> list[str]:
        powers = [self.writer.power] if self.writer.power else self.position.board.powers
        return [site for power in powers for site in self.position.sites(power)]

    def _units(self, noun: Noun) -> list[Unit]:
        """The writer's units that a noun could name. A wrong unit letter counts only where it tells two apart."""
        everywhere = sorted(self.position.dislodged if self.writer.phase.is_retreat else self.position.units)
        for codes in (noun.places, noun.fallback) if noun.places else (everywhere,):
            found = (self.writer.unit_in(code) for code in codes)
            units = [
                unit for unit in found if unit and self.writer.commands(unit) and noun.nation in (None, unit.power)
            ]
            if units:
                return _by_kind(units, noun) or (units if noun.places else [])
        return []

    def _others(self, noun: Noun | None) -> list[Unit]:
        on_board = self.position.units
        codes = (*noun.places, *noun.fallback) if noun and noun.places else on_board
        units = [on_board[code] for code in codes if code in on_board]
        if noun is None:
            return units
        fitting = _by_kind([unit for unit in units if noun.nation in (None, unit.power)], noun)
        if not noun.places:
            return fitting
        return [unit for unit in fitting if unit.province in noun.places] or fitting or units

    def _one(self, sketch: Sketch, subject: Noun, spoken_for: frozenset[str] = frozenset()) -> Choice:
        seas = self.position.board.seas
        overland = any(noun.places and seas.isdisjoint(noun.places) for noun in (*sketch.route, *sketch.carriers))
        if sketch.verb is MOVE and overland:
            return Choice(None, (say("not_a_route"),), unit=subject.places[0] if subject.places else "")
        tried: list[tuple[Order, Order | Flaw]] = []
        target = sketch.target
        for goals in target.tiers if target else ((),):
            drafts = self._drafts(sketch, subject, goals) if goals or not target else ()
            tried += [(draft, vet(self.position, self._power(draft), draft)) for draft in drafts]
            if legal := list(dict.fromkeys(verdict for _, verdict in tried if isinstance(verdict, Order))):
                break
        if not subject.places:
            legal = [order for order in legal if order.province not in spoken_for]
        if len(legal) > 1 or (sketch.verb in (SUPPORT, CONVOY) and sketch.other is None):
            fitting = [order for order in legal if self._fits(order)]
            if not fitting and len(legal) == 1:
                return Choice(None, (say("which_unit"),), (str(legal[0]),), legal[0].province)
            legal = fitting or legal
        if len(legal) == 1:
            return Choice(legal[0], tuple(self._corrections(sketch, subject, legal[0])))
        if legal:
            unit = legal[0].province if subject.places else ""
            return Choice(None, (say("ambiguous"),), tuple(map(str, legal[:6])), unit)
        return self._refusal(sketch, subject, tried)

    def _power(self, order: Order) -> str:
        if self.writer.power:
            return self.writer.power
        unit = self.writer.unit_in(order.province)
        owner = unit.power if unit and order.verb is not BUILD else self.position.owners.get(order.province)
        return owner or next(iter(self.position.board.powers))

    def _drafts(self, sketch: Sketch, subject: Noun, goals: Sequence[str]) -> Iterator[Order]:
        verb = sketch.verb or HOLD
        if verb is BUILD:
            yield from self._builds(subject)
            return
        targets = [_on_coast(goal, sketch.target) for goal in goals] or [""]
        for unit in self._units(subject):
            if verb is CONVOY and unit.kind == "A" and sketch.other is None:  # A Lon convoy to Bel
                yield from (Order(MOVE, "A", unit.place, target, via=True) for target in targets)
            elif verb in (SUPPORT, CONVOY):
                for other in self._others(sketch.other):
                    for target in self._planned(other.province) if sketch.follows else targets:
                        yield Order(verb, unit.kind, unit.place, target, other.kind, other.place)
            else:
                yield from (Order(verb, unit.kind, unit.place, target, via=sketch.via) for target in targets)

    def _builds(self, noun: Noun) -> Iterator[Order]:
        for site in noun.places or self._sites():
            yield Order(BUILD, noun.kind or ("F" if noun.coast else "A"), _on_coast(site, noun))
            if not (noun.kind or noun.coast):
                yield from (Order(BUILD, "F", place) for place in self.position.board.places("F", site))

    def _planned(self, province: str) -> list[str]:
        """The target of a support that would match the unit's order, if it has one."""
        plan = self.plans.get(province)
        return [] if plan is None else [province_of(plan.target) if plan.verb is MOVE else ""]

    def _fits(self, order: Order) -> bool:
        if order.verb in (SUPPORT, CONVOY):
            return province_of(order.target) in self._planned(province_of(order.other))
        return not order.via or any(
            plan.other == order.place and plan.target == order.target for plan in self.plans.values()
        )

    def _corrections(self, sketch: Sketch, subject: Noun, order: Order) -> Iterator[Phrase]:
        board = self.position.board
        for noun, place in ((subject, order.place), (sketch.other, order.other), (sketch.target, order.target)):
            if noun and noun.guessed and place:
                yield say("read_as", typed=noun.typed, place=words.place(board, province_of(place)))
        if subject.kind not in (None, order.kind):
            yield say("other_kind", unit=words.unit(board, order.kind, order.place))

    def _refusal(self, sketch: Sketch, subject: Noun, tried: Sequence[tuple[Order, Order | Flaw]]) -> Choice:
        flawed = [(draft, flaw) for draft, flaw in tried if isinstance(flaw, Flaw)]
        units = self._units(subject)
        if not flawed and subject.places:
            if units and (sketch.follows or not (sketch.other and sketch.other.places)):
                return Choice(None, (say("which_move"),), unit=units[0].province)
            other = sketch.other.places[0] if units and sketch.other else ""
            place, kind = (units[0].place, units[0].kind) if units else (subject.places[0], subject.kind or "A")
            target = sketch.target.places[0] if sketch.target and sketch.target.places else ""
            draft = Order(sketch.verb or HOLD, kind, place, target, other=other)
            flaw = vet(self.position, self._power(draft), draft)
            flawed = [(draft, flaw if isinstance(flaw, Flaw) else Flaw.NO_UNIT)]
        if not flawed or (not subject.places and len({flaw for _, flaw in flawed}) > 1):
            return Choice(None, (say("which_unit"),))
        draft, flaw = next((each for each in flawed if each[1] is Flaw.WHICH_COAST), flawed[0])
        offers = nearest(self.position, self._power(draft), draft, flaw)
        return Choice(None, (words.flaw(self.position, draft, flaw),), offers, draft.province)


def _by_kind(units: list[Unit], noun: Noun) -> list[Unit]:
    """The right letter and the very code leave no doubt."""
    alike = [unit for unit in units if noun.kind in (None, unit.kind)]
    return [unit for unit in alike if noun.kind and unit.province == noun.typed.upper()] or alike


def _on_coast(province: str, noun: Noun | None) -> str:
    return f"{province}/{noun.coast}" if noun and noun.coast else province
