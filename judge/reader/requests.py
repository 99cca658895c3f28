"""Commands asked for in plain words, found by the cues of `grammar/requests.toml`."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cache
from itertools import pairwise

from judge import resources
from judge.reader import clauses, messages, times
from judge.reader.clauses import Sentence
from judge.reader.lexicon import Lexicon
from judge.reader.words import Word, any_has, values

_USUAL_PLEA = 24  # hours, for "more time"
_SHORT = 2  # words beside the fillers


@dataclass(frozen=True, slots=True)
class Writer:
    """What is known of whoever wrote the text."""

    lexicon: Lexicon
    roles: Collection[str]
    power: str | None
    today: date
    zone_named: Callable[[str], str | None]
    people: Mapping[str, str]  # the powers, by their players' first names in small letters


@dataclass(frozen=True, slots=True)
class Wish:
    command: str  # canonical
    typed: str
    at_once: bool = False
    press: str | None = None  # the text of PRESS or BROADCAST
    faint: bool = False  # it gives way if the same words can be an order


@dataclass(frozen=True, slots=True)
class _Rule:
    command: str
    cues: Sequence[str]
    role: str | None = None
    group: str | None = None
    own: bool = False
    at_once: bool = False


@cache
def _rules(kind: str) -> list[_Rule]:
    return [_Rule(**rule) for rule in resources.request_cues()[kind]]


def _with_zones(clause: Sequence[Word], text: str, writer: Writer) -> Iterator[Word]:
    for at, word in enumerate(clause):
        names = (text[word.start : last.end] for last in reversed(clause[at : at + 3]))
        zone = None if word.has("FILLER", "ZONE") else next(filter(None, map(writer.zone_named, names)), None)
        yield word._replace(senses={**word.senses, "ZONE": (zone,)}) if zone else word


def _as_power(word: Word, writer: Writer) -> Word:
    """`Tell Bob`. A name that is also a word, such as Mark, is left as the word."""
    power = writer.people.get(word.typed.lower())
    return word._replace(senses={"POWER": (power,)}) if power and not word.senses else word


def _marked(sentence: Sentence, text: str, writer: Writer, zones: bool) -> Sentence:
    """With the classes that no word list has. Spans and dates are cues too, so their words get a class."""
    words = sentence.words
    span, days = times.hours(words), times.days(words, text, writer.today)
    dated = next((w for w in words if w.has("MONTH", "WEEKDAY", "DAY", "WEEKEND") or w.typed.isdigit()), words[-1])
    asks = sentence.asks or any_has([w for w in words if not w.has("FILLER", "JOIN")][:1], "QUESTION_WORD")

    terse = sum(not word.has("FILLER", "JOIN") for word in words) <= 2 * _SHORT

    def mark(word: Word, short: bool) -> Word:
        tags = {
            "SPAN": span is not None and word.start == span[1].start,
            "DATE": bool(days) and word.start == dated.start,
            "DATES": len(days) > 1 and word.start == dated.start,
            "CLOCK": word is words[0] and times.clock(words, text) is not None,
            "QUESTION": asks,
            "SHORT": short,
            "ASK": asks or (short and terse),
        }
        return word.also(*(tag for tag, holds in tags.items() if holds))

    marked = []
    for clause in sentence.clauses:
        short = sum(not word.has("FILLER", "JOIN") for word in clause) <= _SHORT
        marked.append(
            [mark(_as_power(word, writer), short) for word in (_with_zones(clause, text, writer) if zones else clause)]
        )
    return replace(sentence, clauses=marked)


@dataclass(frozen=True, slots=True)
class _Place:
    """A word, with all that stands around it."""

    mail: Collection[str]  # the classes in it
    sentence: Sentence
    classes: Collection[str]  # in the sentence
    clause: Sequence[Word]
    at: int

    def holds(self, condition: str) -> bool:
        sign, tag = condition[0], condition[1:]
        if sign == "!":
            return not self.holds(tag)
        if condition == "<NOT":
            return clauses.is_denied(self.clause, self.at)
        if sign in "<>":
            return any_has(self.clause[: self.at] if sign == "<" else self.clause[self.at + 1 :], tag)
        if condition == "SHORT":
            return self.clause[self.at].has(condition)
        return tag in self.mail if sign == "~" else condition in self.classes

    def is_meant(self, rule: _Rule, cue: Sequence[str]) -> bool:
        before = self.clause[: self.at]
        others = [word for word in self.clause if word is not self.clause[self.at]]
        in_earnest = not any_has(others, "REPORT", "MAYBE") and not any_has(before, "IF", "PAST")
        subject = next((word for word in reversed(before) if word.has("ME", "THEY", "POWER")), None)
        anothers = rule.own and subject is not None and not subject.has("ME")
        return in_earnest and not anothers and ("<NOT" in cue or "DATE" in cue[0] or not self.holds("<NOT"))


def _places(read: Sequence[Sentence]) -> dict[str, list[_Place]]:
    """Where each class stands."""
    found: dict[str, list[_Place]] = {}
    for sentence in read:
        classes = {tag for word in sentence.words for tag in word.senses}
        for clause in sentence.clauses:
            for at, word in enumerate(clause):
                for tag in word.senses:
                    found.setdefault(tag, []).append(_Place(found.keys(), sentence, classes, clause, at))
    return found


def _language(words: Sequence[Word]) -> str | None:
    """One that stands by itself, or else the first that is not denied. `From English` and `my English` come last."""
    named = [w for n, w in enumerate(words) if w.has("LANGUAGE") and not any_has(words[max(n - 2, 0) : n], "NOT")]
    denied = {word.value("LANGUAGE") for word in words if word.has("LANGUAGE") and word not in named}
    wanted = [word for word in named if word.value("LANGUAGE") not in denied]
    left = [word for before, word in pairwise(words) if before.has("FROM", "ME")]
    best = min(wanted, key=lambda word: (word in left, not word.has("SHORT")), default=None)
    return best.value("LANGUAGE") if best else None


def _slot(name: str, words: Sequence[Word], text: str, writer: Writer) -> str | None:
    if name == "power":
        return next((power for power in values(words, "POWER") if power != writer.power), None)
    if name == "address":
        return "\n".join(values(words, "ADDRESS"))
    if name == "language":
        return _language(words)
    if name == "zone":
        return min(values(words, "ZONE"), key=lambda zone: zone == "UTC", default=None)
    if name == "span":
        span = times.hours(words)
        return span and f"{span[0]:g} hours"
    if name == "days":
        period = times.period(words, text, writer.today)
        return period and f"{period[0]} TO {period[1]}"
    days, clock = times.days(words, text, writer.today), times.clock(words, text)
    return f"{days[-1]} {clock:%H:%M}" if days and clock else str(days[-1]) if days else None


def _filled(rule: _Rule, place: _Place, read: Sequence[Sentence], text: str, writer: Writer) -> list[str]:
    head, _, slot = rule.command.rstrip("}").partition("{")
    if not slot:
        return [head]
    everything = [word for sentence in read for word in sentence.words]
    scopes = [place.clause[place.at :], place.sentence.words, *(s.words for s in read if s.words)]
    scopes = [everything] if slot in ("language", "address", "zone") else scopes[slot != "power" :]
    value = next(filter(None, (_slot(slot, words, text, writer) for words in scopes)), None)
    if value is None and slot == "span" and not any_has(everything, "DATE"):
        value = f"{_USUAL_PLEA} hours"
    return [head + each for each in value.split("\n")] if value else []


def _says_only(read: Sequence[Sentence], sentence: Sentence, cue: Sequence[str]) -> bool:
    """Whether the mail is this cue and small talk."""
    tags = [condition.lstrip("<>~") for condition in cue if condition.lstrip("<>~") not in ("ASK", "SHORT")]
    alone = all(each is sentence or clauses.is_small_talk(each.words) for each in read)
    return alone and not sentence.asks and all(word.has("FILLER", *tags) for word in sentence.words)


def _commands(text: str, read: Sequence[Sentence], writer: Writer) -> Iterator[tuple[int, Wish]]:
    places, groups, taken = _places(read), set(), set()
    joke = max((place.sentence.start for place in places.get("JOKING", ())), default=-1)
    for looks, rule in [(kind == "lookup", rule) for kind in ("request", "lookup") for rule in _rules(kind)]:
        if (rule.role and rule.role not in writer.roles) or (rule.group or rule.command) in groups:
            continue
        cues = [cue.split() for cue in rule.cues]
        for cue, place in ((each, found) for each in cues for found in places.get(each[0], ())):
            sentence, word = place.sentence, place.clause[place.at]
            if looks:
                fits = id(place.clause) not in taken and (sentence.asks or not any_has(place.clause, "THANKS"))
            else:
                fits = word.start not in taken and sentence.start > joke and place.is_meant(rule, cue)
            if fits and all(map(place.holds, cue[1:])) and (lines := _filled(rule, place, read, text, writer)):
                groups.add(rule.group or rule.command)
                taken |= set() if looks else {word.start, id(place.clause)}
                at_once = looks or (rule.at_once and _says_only(read, sentence, cue))
                yield from ((word.start, Wish(line, text[sentence.start : sentence.end], at_once)) for line in lines)
                break


def _without(read: Sequence[Sentence], start: int, end: int) -> list[Sentence]:
    kept = []
    for sentence in read:
        left = [clause for clause in sentence.clauses if not start <= clause[0].start < end]
        if len(left) == len(sentence.clauses):
            kept.append(sentence)
        elif left:
            kept.append(replace(sentence, clauses=left, start=left[0][0].start, end=left[-1][-1].end))
    return kept


def read(text: str, writer: Writer, is_order: Callable[[str], bool] = lambda sentence: False) -> list[Wish]:
    """In the order in which they were typed. A sentence that `is_order` asks for nothing else but an absence."""
    found = clauses.sentences(text, writer.lexicon)
    zones = any(any_has(sentence.words, "TIMES", "MY_TIME", "DEADLINE") for sentence in found)
    found = [_marked(sentence, text, writer, zones) for sentence in found]

    def ordering(sentence: Sentence) -> bool:
        return is_order(text[sentence.start : sentence.end])

    def stands_apart(sentence: Sentence) -> bool:
        lead = sentence.clauses[0]
        headed = any_has(lead, "ORDERS") and text.startswith(":", lead[-1].end)
        if (sentence.opens_line or headed) and ordering(sentence):
            return True
        return (sentence.opens_line or sentence.words[0].has("JOIN")) and any(_commands(text, [sentence], writer))

    wishes = []
    for message in messages.find(text, found, stands_apart):
        if message.readers == (writer.power,):  # "hand France over", from France
            continue
        command = f"PRESS TO {', '.join(message.readers)}" if message.readers else "BROADCAST"
        wishes.append(
            (message.start, Wish(command, text[message.start : message.end], press=message.text, faint=message.faint))
        )
        found = _without(found, message.start, message.end)
    found = [s for s in found if not ordering(s) or (any_has(s.words, "AWAY") and any_has(s.words, "DATES"))]
    return [wish for _, wish in sorted([*wishes, *_commands(text, found, writer)], key=lambda pair: pair[0])]
