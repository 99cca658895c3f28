"""What one part of a line comes to."""

from collections.abc import Sequence
from dataclasses import dataclass

from judge.contract import Phrase
from judge.games.borderlands.reading.meaning import Request


@dataclass(frozen=True, slots=True)
class Clause:
    """Orders, or a problem, or with neither, talk."""

    typed: str
    requests: tuple[Request, ...] = ()
    problem: Phrase | None = None
    notes: tuple[Phrase, ...] = ()
    verb: str = ""
    denies: tuple[Request, ...] = ()  # "Don't attack Dune"
    replaces: bool = False  # "Attack Heath instead"
    fallback: bool = False  # "Otherwise attack Heath"
    conditional: bool = False  # "If Blue attacks, ..."

    @property
    def talk(self) -> bool:
        return not self.requests and self.problem is None

    def refused(self, problem: Phrase) -> "Clause":
        """Talk stays talk."""
        return self if self.talk else Clause(self.typed, problem=problem)


def all_read(clauses: Sequence[Clause]) -> bool:
    return bool(clauses) and all(clause.requests for clause in clauses)
