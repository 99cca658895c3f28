"""A master's PLACE, TAKE or OWNER. No name in it may be misspelt or in doubt."""

from typing import NamedTuple

from judge.games.diplomacy.board import Board, Kind
from judge.games.diplomacy.reading.dialect import lexicon_of
from judge.games.diplomacy.reading.sketch import noun
from judge.reader.grammar import grammar
from judge.reader.lexicon import BASE_LANGUAGE
from judge.reader.words import Word, any_has

_LONGEST = 200  # characters


class Edit(NamedTuple):
    verb: str  # its rule in the grammar
    power: str | None
    kind: Kind | None
    place: str


def as_power(board: Board, word: Word) -> Word:
    """A power's letter names it too, and on some boards so does a province's name."""
    named = tuple(
        power.name for power in board.powers.values() if word.typed.upper() in (power.letter, power.name.upper())
    )
    return word._replace(senses={**word.senses, "NATION": named}) if named else word


def read(board: Board, line: str) -> Edit | None:
    words = [as_power(board, word) for word in lexicon_of(board, BASE_LANGUAGE).words(line[:_LONGEST].rstrip(". "))]
    article = any_has(words[2:3], "NOUN") and words[1].typed.lower() == "a"  # Place a fleet in Brest
    readings = [] if article or any(word.guessed for word in words) else grammar("diplomacy").whole("edit", words)
    if not readings:
        return None
    said = max(readings, key=lambda node: len(node.words)).parts[0]
    named = noun(said)
    if len(named.tiers[0]) > 1:
        return None
    return Edit(said.kind, named.nation, named.kind, "/".join(filter(None, (named.tiers[0][0], named.coast))))
