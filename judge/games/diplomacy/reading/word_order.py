"""Where a language marks a word's part by its ending, and not by its place, the prepositions that the grammar needs."""

from collections.abc import Sequence

from judge.reader.words import Word, any_has

_VERBS = ("MOVE", "SUPPORT", "CONVOY", "HOLD", "RETREAT", "BACKED", "CARRIED")
_ENDS = ("COMMA", "THEN", "STOP", "AND", "BUT", "SO", "COLON")
_PREPOSITIONS = ("TO", "AT", "FROM", "WITH", "VIA", "FOR", "BACKED", "CARRIED", "AND")
_PASSIVE = {"SUPPORT": "BACKED", "CONVOY": "CARRIED"}


def _before(word: Word, tag: str) -> Word:
    return Word("", word.start, word.start, {tag: ()})


def _turned(clause: Sequence[Word]) -> list[Word]:
    """Вену поддерживает Будапешт: it is Budapest that acts."""
    words = list(clause)
    verb = next((at for at, word in enumerate(words) if word.has(*_VERBS) and len(word.typed) > 1), 0)
    first = next((at for at, word in enumerate(words[:verb]) if word.has("PLACE", "NOUN", "OBJECT")), None)
    second = next((word for word in words[verb + 1 :] if word.has("PLACE", "NOUN")), None)
    if first is None or second is None or any_has(words[max(first - 1, 0) : first], *_PREPOSITIONS[:4]):
        return words
    if words[first].has("OBJECT") or second.has("AGENT", "INSTRUMENT"):
        if passive := next((tag for active, tag in _PASSIVE.items() if words[verb].has(active)), None):
            words[verb] = words[verb].meaning(passive)
            if words[first].has("IT"):  # the order before it
                del words[first]
        elif words[verb].has("MOVE") and words[first].has("PLACE") and not any_has(words[verb:], "TO"):
            words.insert(first, _before(words[first], "TO"))
    return words


def _with_instruments(clause: Sequence[Word]) -> list[Word]:
    """Атакую Брест Парижем: with Paris."""
    words: list[Word] = []
    for word in clause:
        late = word.has("INSTRUMENT") and word.has("PLACE") and any_has(words, *_VERBS)
        words += [_before(word, "WITH"), word] if late and not words[-1].has(*_PREPOSITIONS) else [word]
    return words


def _is_hyphen(words: Sequence[Word], at: int) -> bool:
    """As in London-flåden."""
    if not 0 < at < len(words) - 1 or words[at].typed != "-":
        return False
    before, after = words[at - 1], words[at + 1]
    joined = before.end + 1 == after.start and after.typed.islower()
    return joined and before.has("PLACE") and after.has("NOUN") and not after.has("PLACE")


def _sets_off_please(words: Sequence[Word], at: int) -> bool:
    """The commas of "их, пожалуйста, в Бельгию" part nothing."""
    rows = (words[start : start + 4] for start in (at, at - 2) if start >= 0 and words[at].typed == ",")
    return any(
        len(row) == 4 and row[0].typed == row[2].typed and row[1].has("PLEASE") and row[3].has("TO") for row in rows
    )


def spelt_out(words: Sequence[Word]) -> Sequence[Word]:
    words = [word for at, word in enumerate(words) if not (_is_hyphen(words, at) or _sets_off_please(words, at))]
    for at in range(1, len(words)):
        if words[at].has("LOCATIVE") and words[at - 1].has("AT"):  # в Вене is where a unit is, not where it goes
            words[at - 1] = words[at - 1].meaning("AT")
    if not any_has(words, "OBJECT", "AGENT", "INSTRUMENT"):
        return words
    found, start = list[Word](), 0
    for at, word in enumerate(words):
        if at == len(words) - 1 or (
            word.has(*_ENDS) and not (word.has("AND") and not any_has(words[start:at], *_VERBS))
        ):
            found += _with_instruments(_turned(words[start : at + 1]))
            start = at + 1
    return found
