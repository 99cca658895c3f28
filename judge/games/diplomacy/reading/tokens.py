"""The values that the reader's stages hand on."""

from dataclasses import dataclass, field
from typing import NamedTuple

from judge.games.diplomacy.board import Kind
from judge.games.diplomacy.phases import Phase
from judge.games.diplomacy.position import Position, Unit
from judge.games.diplomacy.reading.vocabulary import Tag


class Noun(NamedTuple):
    """A unit or a place, as far as the words alone tell."""

    places: tuple[str, ...] = ()  # the provinces that it could be; none in "the fleet"
    fallback: tuple[str, ...] = ()
    guessed: bool = False  # from a mistyped name
    typed: str = ""
    coast: str = ""
    kind: Kind | None = None
    nation: str | None = None
    word: Tag | None = None  # ALL, REST or IT

    @property
    def tiers(self) -> tuple[tuple[str, ...], ...]:
        """The provinces to try, in turn. A code that was typed comes before the other names that start so."""
        code = self.typed.upper()
        return ((code,), self.places) if code in self.places else (self.places, self.fallback)


@dataclass(slots=True)
class Token:
    tag: Tag
    text: str  # in lower case
    start: int
    end: int
    noun: Noun = field(default=Noun())
    count: int = 1  # the builds that a WAIVE gives up; 0 for all that are left
    after_now: bool = False  # "this time" or the like stands before it
    remark: list["Token"] = field(default_factory=list)  # a comment in brackets beside it

    @property
    def is_symbol(self) -> bool:
        return not self.text[:1].isalnum()


@dataclass(frozen=True, slots=True)
class Writer:
    """Who is writing, and for which phase. With no power, as in TRY, every unit may be ordered."""

    position: Position
    power: str | None
    phase: Phase

    def commands(self, unit: Unit | None) -> bool:
        return unit is not None and self.power in (None, unit.power)

    def unit_in(self, province: str) -> Unit | None:
        """The unit that an order from this province is for."""
        if self.phase.is_retreat:
            dislodged = self.position.dislodged.get(province)
            return dislodged.unit if dislodged else None
        return self.position.units.get(province)

    def owns(self, noun: Noun) -> bool:
        """Whether the noun could name something that the writer can order."""
        if noun.nation is not None and self.power not in (None, noun.nation):
            return False
        position = self.position
        return any(
            self.commands(self.unit_in(province))
            or self.commands(position.units.get(province))
            or (self.phase.is_adjustment and self.power in (None, position.owners.get(province)))
            for province in noun.places
        )
