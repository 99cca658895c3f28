"""The position chooses among the orders that a sketch could be."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from judge.contract import Phrase
from judge.games.diplomacy import words
from judge.games.diplomacy.board import province_of
from judge.games.diplomacy.legality import vet
from judge.games.diplomacy.orders import BUILD, CONVOY, HOLD, MOVE, SUPPORT, Order
from judge.games.diplomacy.phases import Phase
from judge.games.diplomacy.phrases import say
from judge.games.diplomacy.position import Position, Unit
from judge.games.diplomacy.reading.offers import nearest
from judge.games.diplomacy.reading.sketch import Noun, Sketch
from judge.games.diplomacy.results import Flaw

_MOST_OFFERS = 6


@dataclass(frozen=True, slots=True)
class Writer:
    """Who is writing, and for which phase. With no power, as in TRY, every unit may be ordered."""

    position: Position
    power: str | None
    phase: Phase

    def unit_in(self, province: str) -> Unit | None:
        """The unit that an order from this province is for."""
        if self.phase.is_retreat:
            dislodged = self.position.dislodged.get(province)
            return dislodged.unit if dislodged else None
        return self.position.units.get(province)

    def units(self, noun: Noun) -> list[Unit]:
        """The writer's units that a noun could name. A wrong unit letter counts only where it tells two apart."""
        codes = noun.places or sorted(self.position.dislodged if self.phase.is_retreat else self.position.units)
        found = filter(None, map(self.unit_in, codes))
        units = [unit for unit in found if self.power in (None, unit.power) and noun.nation in (None, unit.power)]
        return _by_kind(units, noun) or (units if noun.places else [])

    def sites(self) -> list[str]:
        powers = [self.power] if self.power else self.position.board.powers
        return [site for power in powers for site in self.position.sites(power)]

    @property
    def due(self) -> int:
        """Builds, or removals as a negative number."""
        return self.position.adjustments[self.power] if self.power and self.phase.is_adjustment else 0

    def giver(self, order: Order) -> str:
        if self.power:
            return self.power
        unit = self.unit_in(order.province)
        owner = unit.power if unit and order.verb is not BUILD else self.position.owners.get(order.province)
        return owner or next(iter(self.position.board.powers))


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

    def possible(self, sketch: Sketch) -> frozenset[Order]:
        """The legal orders that its subjects could be given, whatever else is ordered. Empty if one has none."""
        sketch = replace(sketch, verb=sketch.verb or BUILD)
        if sketch.mutual or sketch.follows:
            units = [self.writer.units(noun) for noun in sketch.subjects]
            orders = (Order(sketch.verb or HOLD, unit.kind, unit.place) for each in units for unit in each)
            return frozenset(orders) if all(units) and self.writer.phase.is_movement else frozenset()
        found = [self._legal(sketch, noun)[0] for noun in sketch.subjects or (Noun(),)]
        return frozenset(order for each in found for order in each) if all(found) else frozenset()

    def choose(self, sketch: Sketch, spoken_for: frozenset[str] = frozenset()) -> list[Choice]:
        """`spoken_for` are the units that "the rest" leaves out."""
        sketch = replace(sketch, verb=BUILD) if sketch.verb is None else sketch
        if sketch.mutual:
            pair = (*sketch.subjects, *([sketch.other] if sketch.other else []))
            if len(pair) != 2:
                return [Choice(None, (say("which_move"),))]
            return [self._one(Sketch(SUPPORT, other=other), unit) for unit, other in (pair, pair[::-1])]
        subjects = [each for noun in sketch.subjects or (Noun(),) for each in self._members(noun, sketch, spoken_for)]
        if len(subjects) > 1 and sketch.verb is MOVE:
            return [Choice(None, (say("which_unit"),))]
        choices = [self._one(sketch, noun, spoken_for) for noun in subjects]
        if sketch.verb is SUPPORT and any(noun.word for noun in sketch.subjects):  # those that can
            choices = [choice for choice in choices if choice.order] or choices
        if len(choices) == 1 and (led := choices[0].order):
            choices += self._riders(sketch, led)
        elif (sketch.backers or sketch.carriers) and any(choice.order for choice in choices):
            return [Choice(None, (say("which_move"),))]
        return choices

    def _members(self, noun: Noun, sketch: Sketch, spoken_for: frozenset[str]) -> list[Noun]:
        if noun.word not in ("ALL", "REST"):
            return [noun]
        if sketch.verb is BUILD:
            sites = [site for site in self.writer.sites() if site not in spoken_for]
            sites = [site for site in sites if self.position.board.places(noun.kind or "A", site)]
            fits = 0 < len(sites) <= self.writer.due
            return [Noun((site,), kind=noun.kind) for site in sites] if fits else [Noun(kind=noun.kind)]
        left_out = {unit.province for each in sketch.excepted for unit in self.writer.units(each)}
        left_out |= spoken_for if noun.word == "REST" else set()
        if units := self.writer.units(noun):
            return [Noun((unit.province,)) for unit in units if unit.province not in left_out]
        return [noun._replace(word="")]

    def _riders(self, sketch: Sketch, led: Order) -> Iterator[Choice]:
        """The orders in "supported by Marseilles" and "convoyed by the Channel". Other powers give their own."""
        other = Noun((led.province,))
        target = Noun((province_of(led.target),)) if led.verb is MOVE else None
        for verb, helpers in ((SUPPORT, sketch.backers), (CONVOY, sketch.carriers)):
            for noun in helpers:
                if self.writer.units(noun) or self.position.units.keys().isdisjoint(noun.places):
                    yield from self.choose(Sketch(verb, (noun,), other, target), frozenset({led.province}))

    def _others(self, noun: Noun | None) -> list[Unit]:
        on_board = self.position.units
        units = [on_board[code] for code in (noun.places if noun and noun.places else on_board) if code in on_board]
        if noun is None:
            return units
        unseen = (Unit("", noun.kind or "A", code, code) for code in noun.places if code in self.position.hidden)
        fitting = _by_kind([unit for unit in units if noun.nation in (None, unit.power)], noun)
        return fitting or ([*units, *unseen] if noun.places else [])

    def _legal(self, sketch: Sketch, subject: Noun) -> tuple[list[Order], list[tuple[Order, Flaw]]]:
        """The drafts that are legal, and the flaws of the others."""
        flawed: list[tuple[Order, Flaw]] = []
        for goals in sketch.target.tiers if sketch.target else ((),):
            tried = [(d, vet(self.position, self.writer.giver(d), d)) for d in self._drafts(sketch, subject, goals)]
            flawed += [(draft, flaw) for draft, flaw in tried if isinstance(flaw, Flaw)]
            if legal := list(dict.fromkeys(order for _, order in tried if isinstance(order, Order))):
                return legal, flawed
        return [], flawed

    def _one(self, sketch: Sketch, subject: Noun, spoken_for: frozenset[str] = frozenset()) -> Choice:
        seas = self.position.board.seas
        overland = any(noun.places and seas.isdisjoint(noun.places) for noun in (*sketch.route, *sketch.carriers))
        if sketch.verb is MOVE and overland:
            return Choice(None, (say("not_a_route"),), unit=subject.places[0] if subject.places else "")
        legal, flawed = self._legal(sketch, subject)
        if not subject.places:
            legal = [order for order in legal if order.province not in spoken_for]
        if len(legal) > 1 or (sketch.verb in (SUPPORT, CONVOY) and sketch.other is None):
            fitting = [order for order in legal if self._fits(order)]
            if not fitting and len(legal) == 1 and not sketch.loose:
                return Choice(None, (say("which_unit"),), (str(legal[0]),), legal[0].province)
            legal = fitting or legal
        if len(legal) == 1:
            unit = words.unit(self.position.board, legal[0].kind, legal[0].place)
            return Choice(legal[0], () if subject.kind in (None, legal[0].kind) else (say("other_kind", unit=unit),))
        if legal:
            offers = tuple(map(str, legal[:_MOST_OFFERS]))
            return Choice(None, (say("ambiguous"),), offers, legal[0].province if subject.places else "")
        return self._refusal(sketch, subject, flawed)

    def _drafts(self, sketch: Sketch, subject: Noun, goals: Sequence[str]) -> Iterator[Order]:
        verb = sketch.verb or HOLD
        if verb is BUILD:
            yield from self._builds(subject)
            return
        targets = [_on_coast(goal, sketch.target) for goal in goals] or [""]
        for unit in self.writer.units(subject):
            if verb is CONVOY and unit.kind == "A" and sketch.other is None:  # A Lon convoy to Bel
                yield from (Order(MOVE, "A", unit.place, target, via=True) for target in targets)
            elif verb in (SUPPORT, CONVOY):
                for other in self._others(sketch.other):
                    for target in self._planned(other.province) if sketch.follows else targets:
                        yield Order(verb, unit.kind, unit.place, target, other.kind, other.place)
            else:
                yield from (Order(verb, unit.kind, unit.place, target, via=sketch.via) for target in targets)

    def _builds(self, noun: Noun) -> Iterator[Order]:
        for site in (
            (noun.places or self.writer.sites()) if noun.nation in (None, self.writer.power or noun.nation) else ()
        ):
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

    def _refusal(self, sketch: Sketch, subject: Noun, flawed: list[tuple[Order, Flaw]]) -> Choice:
        units = self.writer.units(subject)
        if not flawed and subject.places:
            if units and (sketch.follows or not (sketch.other and sketch.other.places)):
                return Choice(None, (say("which_move"),), unit=units[0].province)
            other = sketch.other.places[0] if units and sketch.other else ""
            place, kind = (units[0].place, units[0].kind) if units else (subject.places[0], subject.kind or "A")
            draft = Order(
                sketch.verb or HOLD, kind, place, sketch.target.places[0] if sketch.target else "", other=other
            )
            flaw = vet(self.position, self.writer.giver(draft), draft)
            if not isinstance(flaw, Flaw) and subject.nation:
                return Choice(None, (say("unfiled_foreign"),), (str(flaw),), draft.province)
            flawed = [(draft, flaw if isinstance(flaw, Flaw) else Flaw.NO_UNIT)]
        if not flawed or (not subject.places and len({flaw for _, flaw in flawed}) > 1):
            return Choice(None, (say("which_unit"),))
        draft, flaw = next((each for each in flawed if each[1] is Flaw.WHICH_COAST), flawed[0])
        offers = nearest(self.position, self.writer.giver(draft), draft, flaw)
        return Choice(None, (words.flaw(self.position, draft, flaw),), offers, draft.province)


def _by_kind(units: list[Unit], noun: Noun) -> list[Unit]:
    """The right letter and the very code leave no doubt."""
    alike = [unit for unit in units if noun.kind in (None, unit.kind)]
    return [unit for unit in alike if noun.kind and unit.province == noun.typed.upper()] or alike


def _on_coast(province: str, noun: Noun | None) -> str:
    return f"{province}/{noun.coast}" if noun and noun.coast else province
