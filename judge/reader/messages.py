"""Press asked for in plain words: `Tell England that I accept.` And press that is meant for one reader alone."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from judge.reader.clauses import MOST_READ, Sentence
from judge.reader.words import Word, any_has

MASTER = "Master"
_READERS = ("POWER", "MASTER", "EVERYONE")
_QUOTED = re.compile(r"[\"“«„]([^\"“”«»„]{2,})[\"”»“]")
_REACH = 7  # words from the verb to the first reader


@dataclass(frozen=True, slots=True)
class Message:
    readers: tuple[str, ...]  # none for everyone
    text: str
    start: int  # of all that was typed for it
    end: int
    faint: bool  # it opens as a trade may: `To Blue:`, `give … to Blue`


def _is_reader(word: Word) -> bool:
    return word.has(*_READERS) and not (word.short and len(word.typed) < 3)


def _first_reader(words: Sequence[Word], verb: int, text: str) -> int | None:
    """`tell England`, `pass this on to the Sultan of Turkey`, `To England:`."""
    word, ahead = words[verb], range(verb + 1, min(verb + _REACH + 1, len(words)))
    for at in ahead:
        between = words[verb + 1 : at]
        if re.search(r"[:;\"“«]", text[word.end : words[at].start]) or any_has(between[:1], "ME"):
            break
        if any_has(between, "NOT_AFTER"):
            break
        if _is_reader(words[at]):
            direct = all(each.has("FILLER", "THIS", "ARTICLE") for each in between) and not any_has(between, "TO")
            colon = text[words[at].end :].lstrip(" ")[:1] == ":"
            if (word.has("TELL") and direct) or (word.has("PASS", "TELL") and any_has(between[-4:], "TO")):
                return at
            if direct and colon and (word.has("PASS") or (word.has("TO") and verb == 0)):
                return at
            if direct and word.has("LET") and any_has(words[at + 1 : at + 6], "KNOW"):
                return at
            if direct and word.has("PASS") and any_has(words[at + 1 : at + 4], "THIS", "THAT", "TELL"):
                return at
    return None


def _readers(words: Sequence[Word], at: int, text: str) -> tuple[tuple[str, ...], int]:
    """The readers, and the index of the word after them."""
    found = [words[at]]
    at += 1
    while at < len(words) and ":" not in text[found[-1].end : words[at].start]:
        joined = at + words[at].has("JOIN")
        listed = joined > at or "," in text[found[-1].end : words[at].start] or found[-1].has("EVERYONE")
        if not (listed and joined < len(words) and _is_reader(words[joined])):
            break
        found.append(words[joined])
        at = joined + 1
    names = [MASTER if word.has("MASTER") else word.value("POWER") for word in found if word.has("POWER", "MASTER")]
    return tuple(dict.fromkeys(names)), at


def _reader_first(clause: Sequence[Word], text: str) -> int:
    """The number of words in an opening that starts with its reader: `Англии передай`, `Всем:`."""
    if _is_reader(clause[0]) and any_has(clause[1:2], "TELL_AFTER"):
        return 2
    return int(_is_reader(clause[0]) and clause[0].has("TO") and text.startswith(":", clause[0].end))


def _opening(sentence: Sentence, text: str) -> tuple[tuple[str, ...], int, int] | None:
    """The readers, where the request starts, and where its text starts."""
    words = sentence.words
    for clause in sentence.clauses:
        for at, word in enumerate(clause):
            if any_has(clause[:at], "NOT", "IF", "PAST", "REPORT", "THEY", "POWER", "QUESTION_WORD"):
                break
            verb = words.index(word)
            first = _first_reader(words, verb, text) if word.has("TELL", "PASS", "TO", "LET") else None
            inverted = _reader_first(clause, text) if at == 0 else 0
            first = verb if inverted else first
            if first is None and not (
                word.has("BROADCAST") and all(w.has("FILLER", "JOIN", "PASS", "THIS") for w in clause[:at])
            ):
                continue
            readers, after = ((), verb + 1) if first is None else _readers(words, first, text)
            after = max(after, verb + inverted)
            if not readers and any_has(words[verb:after], "REMIND") and any_has(words[after:], "LATE", "ORDERS"):
                return None
            rest = text[words[after - 1].end : sentence.end]
            if colon := re.match(r"[^:\"“«]{0,70}:(?!\d)", rest):
                return readers, clause[0].start, words[after - 1].end + colon.end()
            while after < len(words) and (words[after].has("THAT") or words[after].typed.lower() == "please"):
                after += 1
            return readers, clause[0].start, words[after].start if after < len(words) else sentence.end
    return None


def find(text: str, read: Sequence[Sentence], stands_apart: Callable[[Sentence], bool]) -> list[Message]:
    """A message is what stands in quotation marks, or else runs on to a sentence that `stands_apart`."""
    openings = [_opening(sentence, text) for sentence in read]
    found: list[Message] = []
    for number, (sentence, opening) in enumerate(zip(read, openings, strict=True)):
        if opening is None or (found and sentence.start < found[-1].end):
            continue
        readers, start, first = opening
        end, below = sentence.end, not text[first : sentence.end].strip(" .!?:")
        for later, opens in zip(read[number + 1 :], openings[number + 1 :], strict=True):
            begun = bool(text[first:end].strip(" .!?:\n"))
            if begun and (opens or stands_apart(later) or (not below and "\n\n" in text[end : later.start])):
                break
            end = later.end
        else:
            end = len(text) if len(text) > MOST_READ else end
        said = text[first:end].strip().lstrip(",-–—.?! \n")
        if quoted := _QUOTED.match(text, end - len(text[first:end].lstrip(" \n,"))):
            said, end = quoted[1], quoted.end()
        elif not said and (quoted := _QUOTED.search(text, 0, start)):
            said, start = quoted[1], quoted.start()
        lead = [word for word in sentence.words if start <= word.start < first]
        faint = not any(
            word.has("TELL", "LET", "BROADCAST") or (word.has("PASS") and not word.has("GIVE")) for word in lead
        )
        if said:
            found.append(Message(readers, said[0].upper() + said[1:], start, end, faint))
    return found


def aside(text: str, read: Sequence[Sentence]) -> tuple[bool, str | None]:
    """Whether press says that it is private, and the one name that it opens with, as a power's or as typed."""
    private = any(any_has(sentence.words, "PRIVATE") for sentence in read)
    words = [word for word in read[0].words if not word.has("GREETING", "PRIVATE")] if read else []
    if not words or (any_has(words[1:3], "POWER") and not private):
        return private, None
    name, only = words[0], any_has(words[1:2], "ONLY")
    called = re.match(r"\s*[,:!–—\n]| - ", text[words[only].end :]) is not None
    if not called or not (name.has("POWER") or (name.typed.istitle() and not name.senses)):
        return private, None
    return private or only, name.value("POWER") if name.has("POWER") else name.typed
