"""njudge's IF, ELSE and ENDIF, judged on the board as it stands."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from judge.contract import Phrase, Reading, Verdict
from judge.games.diplomacy.phrases import say
from judge.games.diplomacy.reading.dialect import DiplomacyDialect
from judge.games.diplomacy.reading.edits import as_power
from judge.games.diplomacy.reading.sketch import noun
from judge.reader.grammar import Node
from judge.reader.words import Word

_KEYWORD = re.compile(
    r"\W*(?:(?:(?P<end>end ?if)|(?P<else>else))[.:\s]*$|(?P<chain>else ?if|elif|elsif)\b|if\b)", re.IGNORECASE
)


@dataclass(slots=True)
class _Block:
    active: bool
    settled: bool  # a branch has been taken, or the condition could not be read
    broken: bool  # this condition, or one around it, could not be read


class _Conditions:
    def __init__(self, dialect: DiplomacyDialect, lines: Sequence[str]) -> None:
        self.dialect, self.position = dialect, dialect.writer.position
        self.blocks: list[_Block] = []
        self.ends_ahead = sum(bool((found := _KEYWORD.match(line)) and found["end"]) for line in lines)

    @property
    def active(self) -> bool:
        return not self.blocks or self.blocks[-1].active

    @property
    def broken(self) -> bool:
        return bool(self.blocks) and self.blocks[-1].broken

    def take(self, line: str) -> tuple[Phrase | None, bool] | None:
        """None for an ordinary line. For a keyword's line: what to say of it, and whether it is faulty."""
        found = _KEYWORD.match(line)
        if found is None:
            return None
        self.ends_ahead -= bool(found["end"])
        if found.lastgroup and not self.blocks:
            return (say("if_missing"), True) if found["end"] else None
        if found["end"]:
            self.blocks.pop()
            return None, False
        holds = True if found["else"] else self._holds(line[found.end() :])
        if found.lastgroup is None:
            if holds is None and self.ends_ahead <= len(self.blocks):
                return None  # talk that starts with "if"
            self.blocks.append(_Block(active=False, settled=not self.active, broken=self.broken))
        block = self.blocks[-1]
        block.active, block.settled = bool(holds) and not block.settled, block.settled or holds is not False
        if holds is None:
            block.broken = True
            return say("if_unreadable"), True
        return None if found["else"] else say("if_true" if holds else "if_false"), False

    def _holds(self, text: str) -> bool | None:
        words = [word for word in map(self._as_test, self.dialect.lexicon.words(text[:1000])) if not word.has("IDLE")]
        readings = self.dialect.grammar.whole("condition", words)
        vague = any(
            len(word.senses.get("PLACE", ())) > 1 and word.typed.upper() not in word.senses["PLACE"] for word in words
        )
        return self._value(max(readings, key=lambda node: len(node.words))) if readings and not vague else None

    def _as_test(self, word: Word) -> Word:
        if word.has("MINE") and self.dialect.writer.power:
            return word._replace(senses={"NATION": (self.dialect.writer.power,)})
        return word if word.has("KIND", "PLACE") else as_power(self.position.board, word)

    def _value(self, node: Node) -> bool:
        if node.kind == "occupied":
            named = noun(node)
            unit = self.position.units.get(named.places[0])
            if unit is None or (named.coast and "/" in unit.place and not unit.place.endswith(named.coast)):
                return False
            return named.kind in (None, unit.kind) and named.nation in (None, unit.power)
        values = [self._value(part) for part in node.parts if part.parts]
        return not values[0] if node.kind == "negation" else all(values) if node.kind == "all_of" else any(values)


def settled(lines: Sequence[str], dialect: DiplomacyDialect) -> Iterator[tuple[int, Verdict]]:
    """The lines that are not to be read as orders, by number. Ahead of its phase, every branch is read."""
    conditions = _Conditions(dialect, lines)
    for number, line in enumerate(map(str.strip, lines)):
        if not line:
            continue
        if keyword := conditions.take(line):
            said, faulty = keyword
            notes = (said,) if said and (faulty or not dialect.ahead) else ()
            yield number, Verdict(line, Reading.REFUSED if faulty else Reading.NOTED, notes=notes)
        elif conditions.broken:
            yield number, Verdict(line, Reading.REFUSED, notes=(say("if_lost"),))
        elif not (conditions.active or dialect.ahead):
            yield number, Verdict(line, Reading.NOTED, notes=(say("if_skipped"),))
