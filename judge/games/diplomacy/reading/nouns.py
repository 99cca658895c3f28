"""Joins the words that name one unit or place: "the German fleet on Spain's north coast"."""

from judge.games.diplomacy.board import Kind
from judge.games.diplomacy.reading.gazetteer import gazetteer
from judge.games.diplomacy.reading.tokens import Noun, Token, Writer
from judge.games.diplomacy.reading.vocabulary import NOUNS, NUMBERS, PLURALS, SEPARATORS, SIDES, VERBS, Tag

_END = Token(Tag.STOP, "", 0, 0)
_KINDS: dict[str, Kind | None] = {"a": "A", "army": "A", "armies": "A", "troop": "A", "troops": "A"}
_KINDS |= {"unit": None, "units": None}


def peek(tokens: list[Token], at: int) -> Token:
    """Past either end stands a full stop."""
    return tokens[at] if 0 <= at < len(tokens) else _END


def _absorb(token: Token, other: Token) -> None:
    token.start, token.end = min(token.start, other.start), max(token.end, other.end)
    token.remark += other.remark


def join_coasts(tokens: list[Token], writer: Writer) -> list[Token]:
    """Also takes in the "Sea" of "Nor Sea"."""
    board, done = writer.position.board, list[Token]()
    for at, token in enumerate(tokens):
        back = len(done) - 1
        while back >= len(done) - 2 and peek(done, back).text in ("/", "(", "[", "-", ",", "on"):
            back -= 1
        host, last = peek(done, back), peek(done, len(done) - 1)
        split = any(len(board.berths.get(code, ())) > 1 for code in host.noun.places) and not host.noun.coast
        ahead = [each for each in tokens[at + 1 : at + 3] if each.text != "of"][:1]
        coast = token.noun.coast if token.tag is Tag.COAST else ""
        if token.text in SIDES and split and host is last:
            coast = f"{token.text[0].upper()}C"
        if token.text == "s" and coast and not split:  # A Mar (S) A Par
            done.append(Token(Tag.SUPPORT, "s", token.start, token.end))
        elif coast and peek(tokens, at + 1).text == "of" and ahead and ahead[0].tag is Tag.PLACE:
            ahead[0].noun = ahead[0].noun._replace(coast=coast)
        elif coast and host.tag is Tag.PLACE and (split or last.text != "-" or token.text != "ec"):
            host.noun, host.end = host.noun._replace(coast=coast), token.end
            del done[back + 1 :]
        elif coast and (match := gazetteer(board).exact(token.text)):  # EC is also the English Channel
            done.append(Token(Tag.PLACE, token.text, token.start, token.end, Noun(*match, typed=token.text)))
        elif coast and ahead and ahead[0].tag is Tag.PLACE:
            ahead[0].noun = ahead[0].noun._replace(coast=coast)
        elif token.tag is Tag.CLOSE and last.noun.coast and last.end == token.start:
            last.end = token.end
            done.append(token)
        elif token.text in ("sea", "ocean") and (seas := tuple(filter(board.seas.__contains__, last.noun.places))):
            last.noun, last.end = last.noun._replace(places=seas, fallback=()), token.end
        else:
            done.append(token)
    return done


def join_nouns(tokens: list[Token], writer: Writer) -> list[Token]:
    _mark_nations(tokens, writer)
    done: list[Token] = []
    listed: Kind | None = None  # "fleets in London and Edinburgh"
    at = 0
    while at < len(tokens):
        token, size = tokens[at], 1
        if token.text in ("one", "another") and peek(tokens, at + 1).tag is Tag.AT and (unit := _unit_before(done)):
            token.tag, token.text = Tag.KIND, unit.text  # an army in Warsaw and one in Moscow
        if token.tag is Tag.KIND:
            size = _unit(tokens, at, done)
            listed = token.noun.kind if token.text in PLURALS else None
        elif token.tag in (Tag.ALL, Tag.REST):
            size = _group(tokens, at, done)
        elif token.tag is Tag.IT:
            token.tag, token.noun = Tag.PLACE if token.text == "there" else Tag.UNIT, Noun(word=Tag.IT)
        elif token.tag is Tag.NATION and peek(done, len(done) - 1).tag in (Tag.SUPPORT, Tag.CONVOY):
            size = _nations_unit(tokens, at)
        elif token.tag is Tag.PLACE and listed:
            token.noun = token.noun._replace(kind=listed)
        elif token.tag not in (Tag.AND, Tag.COMMA, Tag.AT):
            listed = None
        if token.tag in NOUNS and peek(done, len(done) - 1).tag is Tag.NATION:
            nation = done.pop()
            token.tag, token.noun = Tag.UNIT, token.noun._replace(nation=nation.noun.nation)
            _absorb(token, nation)
        if token.tag is not Tag.FILLER:
            done.append(token)
        at += size
    return _join_waives([token for token in done if token.noun.nation is None or not _is_own(token, writer)])


def _unit_before(done: list[Token]) -> Token | None:
    return next((token for token in reversed(done[-2:]) if token.noun.kind), None)


def _is_own(token: Token, writer: Writer) -> bool:
    return token.tag is Tag.NATION and writer.power in (None, token.noun.nation)


def _mark_nations(tokens: list[Token], writer: Writer) -> None:
    """Between a verb and a unit, `Ger`, `Eng` or `G` is a nationality. So is `Ger` as a heading."""
    atlas = gazetteer(writer.position.board)
    for at, token in enumerate(tokens):
        before, after = peek(tokens, at - 1), peek(tokens, at + 1)
        helped = before.tag in (Tag.SUPPORT, Tag.CONVOY) and after.tag is Tag.KIND and len(after.text) == 1
        heading = at == 0 and after.tag is Tag.COLON and peek(tokens, at + 2).tag is Tag.KIND
        unknown = token.tag is Tag.WORD and len(token.text) > 2 and after.tag in (Tag.KIND, Tag.COLON)
        if (helped or heading or unknown) and (power := atlas.nation(token.text)):
            token.tag, token.noun = Tag.NATION, Noun(nation=power)


def _unit(tokens: list[Token], at: int, done: list[Token]) -> int:
    """Turns a word for a kind of unit into a unit, or adds it to the place before. Returns the tokens used."""
    token, last = tokens[at], peek(done, len(done) - 1)
    kind = _KINDS.get(token.text, "F")
    end = at + 1
    nation = peek(tokens, end).noun.nation if peek(tokens, end).tag is Tag.NATION else None
    end += nation is not None
    end += peek(tokens, end).tag in (Tag.AT, Tag.FROM, Tag.COLON) or peek(tokens, end).text == "/"
    place = peek(tokens, end)
    if peek(tokens, end).text == "-" and len(token.text) == 1 and peek(tokens, end + 2).tag in (*VERBS, Tag.TO):
        place = peek(tokens, end := end + 1)  # A-Par-Bur
    if place.tag is Tag.PLACE:
        token.tag, token.noun = Tag.UNIT, place.noun._replace(kind=kind, nation=nation)
        _absorb(token, place)
        return end + 1 - at
    ended = peek(tokens, at + 1).tag in SEPARATORS | VERBS | {Tag.TO}
    if last.tag is Tag.BUILD and peek(done, len(done) - 2).tag is Tag.PLACE and ended:
        last = done[-2]  # Paris builds an army
    if token.text == "a" and not ended and peek(tokens, at + 1).tag is not Tag.WORD:
        token.tag = Tag.FILLER
    elif last.tag in NOUNS and last.noun.places and ended:
        token.tag, last.tag, last.noun = Tag.FILLER, Tag.UNIT, last.noun._replace(kind=kind or last.noun.kind)
        _absorb(last, token)
    else:
        token.tag, token.noun = Tag.UNIT, Noun(kind=kind, word=Tag.ALL if token.text in PLURALS else None)
    return 1


def _nations_unit(tokens: list[Token], at: int) -> int:
    """The unit in "supports France into Belgium" and in "supports Germany in Holland"."""
    token, after, place = tokens[at], peek(tokens, at + 1), peek(tokens, at + 2)
    if after.tag is Tag.AT and place.tag is Tag.PLACE:
        token.tag, token.noun = Tag.UNIT, place.noun._replace(nation=token.noun.nation)
        _absorb(token, place)
        return 3
    if after.tag in (Tag.TO, Tag.MOVE, Tag.FROM):
        token.tag = Tag.UNIT
    return 1


def _group(tokens: list[Token], at: int, done: list[Token]) -> int:
    """ "All", "the rest", "all my other fleets". In "both Ruhr and Munich" the word says nothing."""
    token, end = tokens[at], at + 1
    word, kind = token.tag, None
    while (part := peek(tokens, end)).tag in (Tag.ALL, Tag.REST, Tag.NUMBER, Tag.NATION) or part.text == "them":
        if part.tag is Tag.NATION:
            done.append(part)
        word = Tag.REST if part.tag is Tag.REST else word
        end += 1
    if part.tag is Tag.KIND:
        if Tag.PLACE in (peek(tokens, end + 1).tag, peek(tokens, end + 1 + (peek(tokens, end + 1).tag is Tag.AT)).tag):
            part = tokens[end + 1] if word is Tag.REST and len(part.text) == 1 else Token(Tag.PLACE, "", 0, 0)
        else:
            kind, end = _KINDS.get(part.text, "F"), end + 1
    last = peek(done, len(done) - 1)
    if word is Tag.ALL and (part.tag is Tag.PLACE or (last.tag in NOUNS and peek(done, len(done) - 2).tag is Tag.AND)):
        token.tag = Tag.FILLER
        return 1
    token.tag, token.noun, token.end = Tag.UNIT, Noun(kind=kind, word=word), tokens[end - 1].end
    return end - at


def _join_waives(tokens: list[Token]) -> list[Token]:
    """ "Waive two builds", "waive the rest", "one build waived". Other numbers only count or label."""
    done: list[Token] = []
    for at, token in enumerate(tokens):
        last = peek(done, len(done) - 1)
        if token.tag is Tag.WAIVE:
            token.count = 0 if token.text.endswith(("builds", "nothing", "none", "units")) else 1
            while done and (done[-1].tag in (Tag.BUILD, Tag.BE, Tag.NUMBER) or done[-1].noun.word):
                _count(token, done.pop())
            done.append(token)
        elif last.tag is Tag.WAIVE and token.tag in (Tag.NUMBER, Tag.BUILD, Tag.AT, Tag.FOR, Tag.PLACE, Tag.UNIT):
            builds = token.tag is Tag.BUILD and peek(tokens, at + 1).tag is Tag.UNIT
            if builds or (token.noun.kind and token.noun.places):
                done.append(token)
            else:
                _count(last, token)
        else:
            done.append(token)
    return [token for token in done if token.tag is not Tag.NUMBER]


def _count(waive: Token, part: Token) -> None:
    _absorb(waive, part)
    if part.text in NUMBERS or (part.tag is Tag.NUMBER and len(part.text) == 1):
        waive.count, waive.text = NUMBERS.get(part.text) or int(part.text), "counted"
    elif (part.noun.word in (Tag.ALL, Tag.REST) or part.text == "builds") and waive.text != "counted":
        waive.count = 0
