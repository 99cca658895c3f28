"""From a line to tagged words."""

import re
from collections.abc import Iterator

from judge.games.diplomacy.phases import PartOfYear, stage_named
from judge.games.diplomacy.reading import vocabulary
from judge.games.diplomacy.reading.gazetteer import LONGEST_NAME, Match, folded, gazetteer
from judge.games.diplomacy.reading.tokens import Noun, Token, Writer
from judge.games.diplomacy.reading.vocabulary import LINKS, SEPARATORS, VERBS, Tag

_SIDE = r"(?:north|south|east|west)"
_PIECES = re.compile(
    rf"""
      (?P<skip> ~~[^~]{{1,200}}~~ | [:;]-?[)(DP](?!\w) | '(?:s|ll|m|re|ve)\b | \bthe\b
        | \bm\(_[ ]?_\)m | \(?\^[-_.o]*\^\)? | https?://\S+ | (?-i:(?<=[A-Za-z)][ ])FAILS(?=[ ]*(?:$|\())) )
    | (?P<coast> \b{_SIDE}(?:ern)?[ -]?coast\b | \b[nsew]\.?[ ]?coast\b | \b[nsew]\.c\b\.? | \b[nsew]c\b
        | (?<=[/(])[ ]?{_SIDE}(?=[ ]?(?:[-),;.]|$)) | (?<=/)[nsew]\b | (?<=\()[nsew](?=\)) )
    | (?P<phase> \b(?:(?P<before>[0-9]{{4}})[ ,]{{1,2}})?
        (?P<season>spring|summer|autumn|winter|fall(?![ ]back)
            |(?:spr|aut|win)(?=\.?[ ]?'?[0-9])|[sfw](?=[ ]?'?[0-9]{{2}}))
        (?:[ ,.]{{0,2}}(?:of[ ])?'?(?P<year>[0-9]{{4}}|[0-9]{{2}})(?![0-9]))?
        (?P<step>(?<=[0-9])[mrab]
            |[ ,]{{1,2}}(?:movements?|retreats|builds|adjustments?|retreat(?=[ ]?(?:phase|:|$))))?\b )
    | (?P<with> \bw/(?!o) )
    | (?P<would> 'd\b )
    | (?P<not> (?:\bwo|\bca|\bsha)?n't\b | [❌🚫✗✘⛔] )
    | (?P<word> [^\W_]{{1,40}}?(?=n't\b) | [^\W_]+ | <-+ | [←⬅] )
    | (?P<remark> \# (?![0-9]) | // )
    | (?P<arrow> [-=~]{{0,4}}[ ]?[>→➡➔➜⇒⟶➝➞⇨▶►»➤⭢↦⟹⮕🡒👉]+ | [-=]+ )
    | (?P<mark> \.{{2,}} | [.!?;,:&+|/()\[\]{{}}•·] )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_MARKS = {".": Tag.STOP, "!": Tag.STOP, "?": Tag.QUERY, ";": Tag.SEMI, ":": Tag.COLON, "&": Tag.AND, "+": Tag.AND}
_MARKS |= dict.fromkeys("([{", Tag.OPEN) | dict.fromkeys(")]}", Tag.CLOSE)
_GROUPS = {"remark": Tag.REMARK, "arrow": Tag.TO, "word": Tag.WORD}
_DOTTED = ("p s", "e g", "s by", "c by", "sup by", "supp by")
_BESIDE_A_PLACE = VERBS | LINKS | {Tag.KIND, Tag.PLACE, Tag.COAST, Tag.AND, Tag.OR, Tag.AMEND, Tag.EXCEPT}


class Scanner:
    def __init__(self, writer: Writer) -> None:
        self.writer = writer
        self.atlas = gazetteer(writer.position.board)
        self.words = vocabulary.MOVEMENT_WORDS
        if not writer.phase.is_movement:
            self.words = vocabulary.RETREAT_WORDS if writer.phase.is_retreat else vocabulary.WINTER_WORDS

    def scan(self, line: str) -> list[Token]:
        raw, tokens = list(self._pieces(line)), list[Token]()
        at = 0
        while at < len(raw):
            token, size = self._longest(raw, at) if raw[at].tag is Tag.WORD else (raw[at], 1)
            if size == 1 and token.text in self.words and self._is_place(token, tokens[-1:], raw[at + 1 : at + 3]):
                token = self._place(token, token, self.atlas.exact(token.text))
            tokens += self._unglued(token) if token.tag is Tag.WORD else [token]
            at += size
        return self._guess(tokens)

    def _pieces(self, line: str) -> Iterator[Token]:
        for found in _PIECES.finditer(line):
            group, text, (start, end) = found.lastgroup or "", folded(found[0]).strip(), found.span()
            if group in _GROUPS:
                yield Token(_GROUPS[group], text or "?", start, end)
            elif group == "mark":
                yield Token(_MARKS.get(text, Tag.COMMA), text, start, end)
            elif group == "coast":
                yield Token(Tag.COAST, text, start, end, Noun(coast=f"{text[0].upper()}C"))
            elif group == "phase":
                yield Token(Tag.NOW if self._is_now(found) else Tag.PHASE, text, start, end)
            elif group != "skip":
                yield Token(Tag.WORD, group, start, end)

    def _is_now(self, found: re.Match[str]) -> bool:
        now, year = self.writer.phase, found["year"] or found["before"]
        if year and int(year) != now.year % 10 ** len(year):
            return False
        step = (found["step"] or "").strip(" ,").lower()
        stage = stage_named(found["season"].lower().replace("aut", "fall"), step)
        if step or stage not in (PartOfYear.SPRING, PartOfYear.FALL):
            return stage == now.stage
        return (stage is PartOfYear.SPRING) == (
            now.stage < PartOfYear.FALL
        )  # a season takes in the steps that close it

    def _longest(self, raw: list[Token], at: int) -> tuple[Token, int]:
        """The longest run of words that is one entry or one name."""
        first = raw[at]
        for words, size in reversed(_runs(raw, at)):
            name, last = " ".join(words), raw[at + size - 1]
            spaced = size == len(words) or name in _DOTTED
            if spaced and (tag := self.words.get(name)):
                return Token(tag, name, first.start, last.end), size
            if match := self.atlas.exact(name):
                return self._place(first, last, match, name), size
            if power := self.atlas.nations.get(name):
                return Token(Tag.NATION, name, first.start, last.end, Noun(nation=power)), size
            plausible = len(words) > 1 and len(words[-1]) > 1 and words[-1] not in self.words
            if plausible and words[0] != "a" and (match := self.atlas.shortened(words)):
                return self._place(first, last, match, name), size
        if first.text.isdecimal():
            year, now = int(first.text[:6]), self.writer.phase.year
            first.tag = Tag.NOW if year == now else Tag.PHASE if year > 999 and abs(year - now) < 30 else Tag.NUMBER
        return first, 1

    def _is_place(self, token: Token, before: list[Token], after: list[Token]) -> bool:
        """`both` is also njudge's Gulf of Bothnia, and on other boards `and` or `for` is a code."""
        if token.text not in self.atlas.names:
            return False
        following = after[0] if after else None
        if before and (before[0].text in ("a", "f") or (before[0].tag is Tag.TO and before[0].is_symbol)):
            return True
        if following is None or following.tag in SEPARATORS:
            return bool(before) and before[0].tag in (Tag.TO, Tag.KIND, Tag.SUPPORT)
        return following.tag is Tag.TO or following.text in ("s", "c", "h")

    def _place(self, first: Token, last: Token, match: Match | None, name: str = "") -> Token:
        name = name or first.text
        return Token(Tag.PLACE, name, first.start, last.end, Noun(*(match or Match(())), typed=name))

    def _unglued(self, token: Token) -> list[Token]:
        """`APar` and `Spanc` are two words each."""
        text, start, end = token.text, token.start, token.end
        if len(text) == 4 and text[0] in "af" and text[1:].upper() in self.atlas.board.provinces and text != "apie":
            place = Token(Tag.WORD, text[1:], start + 1, end)
            return [Token(Tag.KIND, text[0], start, start + 1), self._place(place, place, self.atlas.exact(text[1:]))]
        if text[-2:] in ("nc", "sc", "ec", "wc") and (match := self.atlas.exact(text[:-2])):
            return [self._place(token, token, match), Token(Tag.COAST, text, end, end, Noun(coast=text[-2:].upper()))]
        return [token]

    def _guess(self, tokens: list[Token]) -> list[Token]:
        """Reads an unknown word as a shortened or mistyped one, but only where an order could have it."""
        done: list[Token] = []
        at = 0
        while at < len(tokens):
            token, size = tokens[at], 1
            if any(each.tag is Tag.WORD for each in tokens[at : at + 3]):
                token, size = self._mistyped_name(tokens, at) or (token, 1)
            if token.tag is Tag.WORD:
                near = [each.tag for each in (*_solid(done[-3:])[-1:], *_solid(tokens[at + 1 : at + 4])[:1])]
                if not _BESIDE_A_PLACE.isdisjoint(near) or Tag.WORD in near[-1:] * (not done):
                    token = self._mistyped_word(token)
            done.append(token)
            at += size
        return done

    def _mistyped_name(self, tokens: list[Token], at: int) -> tuple[Token, int] | None:
        """`English Chanel`, `Gulf of Bothina`."""
        for size in (3, 2):
            run = tokens[at : at + size]
            if len(run) < size or all(each.tag is not Tag.WORD for each in run):
                continue
            ends = all(each.tag in (Tag.WORD, Tag.PLACE, Tag.NATION) for each in (run[0], run[-1]))
            joined = size == 2 or run[1].text in ("of", "-") or run[1].tag in (Tag.WORD, Tag.PLACE)
            if ends and joined and (run[0].text in self.atlas.openers or run[-1].text in self.atlas.closers):
                name = " ".join(each.text for each in run if each.text != "-")
                match = self.atlas.mistyped(name, whole_words=True)
                if match:
                    return self._place(run[0], run[-1], match, name), size
        return None

    def _mistyped_word(self, token: Token) -> Token:
        if match := self.atlas.shortened([token.text]):
            return self._place(token, token, match)
        if len(token.text) > 3 and (word := _mistyped_keyword(token.text)):
            return Token(self.words[word], word, token.start, token.end)
        match = None if token.text in vocabulary.NEVER_PLACES else self.atlas.mistyped(token.text)
        return self._place(token, token, match) if match else token


def _solid(tokens: list[Token]) -> list[Token]:
    return [token for token in tokens if token.tag not in (Tag.FILLER, Tag.OPEN, Tag.CLOSE, Tag.BE, Tag.COMMA)]


def _runs(raw: list[Token], at: int) -> list[tuple[list[str], int]]:
    """The runs of words from here, each with the tokens that it spans. A name may hold a dot or a hyphen."""
    runs = [([raw[at].text], 1)]
    end = at + 1
    while end < len(raw) and len(runs) < max(LONGEST_NAME, vocabulary.LONGEST_ENTRY):
        mark = raw[end]
        tight = end + 1 < len(raw) and raw[end - 1].end == mark.start
        if tight and (mark.text == "." or (mark.text == "-" and mark.end == raw[end + 1].start)):
            end += 1
        if raw[end].tag is not Tag.WORD:
            break
        runs.append(([*runs[-1][0], raw[end].text], end + 1 - at))
        end += 1
    return runs


def _mistyped_keyword(text: str) -> str | None:
    from rapidfuzz.distance import OSA

    for word in vocabulary.OFTEN_MISTYPED:
        close = word[0] == text[0] and OSA.distance(word, text, score_cutoff=1) == 1
        if close and (len(word) > 5 or sorted(word) == sorted(text)) and not text.endswith("ed"):
            return word
    return None
