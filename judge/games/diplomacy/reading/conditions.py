"""njudge's IF, ELSE and ENDIF, judged on the board as it stands."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from judge.contract import Phrase
from judge.games.diplomacy.phrases import say
from judge.games.diplomacy.reading import nouns
from judge.games.diplomacy.reading.scanner import Scanner
from judge.games.diplomacy.reading.sketch import parse
from judge.games.diplomacy.reading.tokens import Noun, Token
from judge.games.diplomacy.reading.vocabulary import NOUNS, Tag

if TYPE_CHECKING:
    from lark import Tree

LONGEST_CONDITION = 100  # tokens
_KEYWORD = re.compile(r"(?:(?P<end>end ?if)|(?P<else>else))[.:]?$|(?P<chain>else ?if|elif|elsif)\b|if\b", re.IGNORECASE)
_IDLE = ("is", "there", "in", "at", "has", "have", "an", "then", ":", ".", ",")


@dataclass(slots=True)
class _Block:
    active: bool
    settled: bool  # a branch has been taken, or the condition could not be read
    broken: bool  # this condition, or one around it, could not be read


class Conditions:
    def __init__(self, scanner: Scanner, lines: list[str]) -> None:
        self.scanner = scanner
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
        tokens = self._tokens(text)
        if not 0 < len(tokens) <= LONGEST_CONDITION or any(t.tag in NOUNS and not t.noun.places for t in tokens):
            return None
        if any(len(token.noun.places) > 1 and token.noun.typed.upper() not in token.noun.places for token in tokens):
            return None
        tree = parse(tuple(token.tag for token in tokens), "condition").tree
        return None if tree is None else self._value(tree, tokens)

    def _tokens(self, text: str) -> list[Token]:
        writer, tokens = self.scanner.writer, list[Token]()
        for token in nouns.join_coasts(self.scanner.scan(text), writer):
            if token.text in ("i", "my") and writer.power:
                token.tag, token.noun = Tag.NATION, Noun(nation=writer.power)
            elif (
                len(token.text) == 1 and token.tag is not Tag.KIND and (power := self.scanner.atlas.nation(token.text))
            ):
                token.tag, token.noun = Tag.NATION, Noun(nation=power)
            coasts_bracket = token.tag is Tag.CLOSE and bool(tokens) and tokens[-1].end == token.end
            if not coasts_bracket and token.text not in _IDLE:
                tokens.append(token)
        return nouns.join_nouns(tokens, writer)

    def _value(self, tree: "Tree[Any]", tokens: list[Token]) -> bool:
        if tree.data == "occupied":
            noun = tokens[int(str(tree.children[0]))].noun
            unit = self.scanner.writer.position.units.get(noun.places[0])
            if unit is None or (noun.coast and "/" in unit.place and not unit.place.endswith(noun.coast)):
                return False
            return noun.kind in (None, unit.kind) and noun.nation in (None, unit.power)
        values = [self._value(child, tokens) for child in tree.children if not isinstance(child, str)]
        return not values[0] if tree.data == "negation" else all(values) if tree.data == "all_of" else any(values)
