"""Follows a mail from clause to clause, and tells its orders from its talk."""

from dataclasses import dataclass, replace

from judge.contract import Phrase
from judge.games.diplomacy.orders import BUILD, CONVOY, DISBAND, HOLD, MOVE, RETREAT, SUPPORT, Verb
from judge.games.diplomacy.reading.moods import Aside, Mood
from judge.games.diplomacy.reading.pieces import Piece, order_at, pieces
from judge.games.diplomacy.reading.sketch import VERB_OF, Sketch
from judge.games.diplomacy.reading.smoothing import Line
from judge.games.diplomacy.reading.tokens import Noun, Token, Writer
from judge.games.diplomacy.reading.vocabulary import NOUNS, SEPARATORS, VERBS, Tag


@dataclass(slots=True, eq=False)
class Clause:
    """With a sketch and no mood it is an order; with a mood it is refused; with neither it is talk."""

    line: int
    span: tuple[int, int]
    sketch: Sketch | None = None
    mood: Mood | None = None
    unknown: str = ""  # the first word that was not understood
    withdraws: tuple[Noun, ...] = ()  # the unit, and perhaps the other places, of an order to take back
    note: Phrase | None = None
    terse: bool = False


class Discourse:
    def __init__(self, writer: Writer) -> None:
        self.writer = writer
        self.clauses: list[Clause] = []
        self.heading: Mood | None = None  # what the last heading makes of the lines under it
        self.heading_used = False
        self.implied: Verb | None = None  # the verb of a heading such as "Builds:"
        self.latest: list[Clause] = []  # the orders of the last sentence that had any
        self.retracted: list[Clause] = []
        self.topic: tuple[Noun, ...] = ()  # what "it" means
        self.lines = self.latest_line = 0  # lines are counted without the blank ones

    def gap(self) -> None:
        if self.heading_used and self.heading is not Mood.OTHER_PHASE:
            self._head(None)

    def _head(self, mood: Mood | None) -> None:
        self.heading, self.heading_used = mood, False

    def order(self, number: int, size: int, sketch: Sketch) -> None:
        """A line that is one canonical order."""
        self.lines += 1
        self.heading_used, self.retracted, self.topic = True, [], sketch.subjects
        self.latest, self.latest_line = [Clause(number, (0, size), sketch, self.heading, terse=True)], self.lines
        self.clauses += self.latest

    def read(self, number: int, line: Line) -> None:
        self.lines += 1
        _LineReader(self, number, line).read()

    def reopen(self, line: Line) -> None:
        """A heading for the writer's own orders ends an earlier one, but only this phase ends another phase."""
        if self.heading_used or line.now or (line.ours and self.heading is not Mood.OTHER_PHASE):
            self._head(None)

    def govern(self, mood: Mood | None, line: Line) -> None:
        if mood is None:
            self.reopen(line)
        elif self.heading is not Mood.OTHER_PHASE or self.heading_used:
            self._head(mood)


class _LineReader:
    def __init__(self, mail: Discourse, number: int, line: Line) -> None:
        self.mail, self.writer, self.number, self.line = mail, mail.writer, number, line
        self.winter = mail.writer.phase.is_adjustment
        self.prefix: Mood | None = Mood.DOUBTFUL if line.bracketed else None  # governs the rest of the line
        self.shadow: Mood | None = None  # governs the rest of the sentence
        self.sentence: list[Clause] = []
        self.joint: Token | None = Token(Tag.STOP, "", 0, 0)  # None when a piece runs on from the last
        self.aside: Aside | None = None  # the piece before, if it was an aside
        self.before: Clause | None = None  # the piece before, if it was an order
        self.asides: list[Aside] = []
        self.has_orders = False

    def read(self) -> None:
        for piece in pieces(self.line.tokens, winter=self.winter):
            if piece.separator:
                self._separator(piece.tokens[0])
                continue
            if sketch := self._completed(piece):
                self._order(piece.tokens, sketch)
            else:
                self._aside(Aside(piece.tokens, self.writer))
            self.joint = None
        if not self.has_orders and not (self.line.tokens and self.line.tokens[-1].tag is Tag.COLON):
            self._bare_heading()

    @property
    def joined_by(self) -> Tag | None:
        return self.joint.tag if self.joint else None

    def _separator(self, token: Token) -> None:
        tag, aside = token.tag, self.aside
        if tag is Tag.COLON and not (self.before and self.joint is None):
            self._colon(aside if self.joint is None else None, last=token is self.line.tokens[-1])
        elif tag is Tag.QUERY:
            _unmake(self.sentence, Mood.QUESTION)
        elif tag is Tag.SEMI and self.sentence and self.sentence[-1].mood in (Mood.PAST, Mood.REPORTED):
            tag = Tag.COMMA
        if tag in (Tag.STOP, Tag.QUERY):
            self.shadow, self.sentence = None, []
        elif tag in (Tag.SEMI, Tag.SO, Tag.BUT) and self.shadow not in (Mood.CONDITIONAL, Mood.CHOICE):
            self.shadow, self.sentence = None, self.sentence if tag is Tag.BUT else []
        if self.joined_by not in (Tag.STOP, Tag.QUERY) or tag is Tag.BUT:
            self.joint = token

    def _colon(self, aside: Aside | None, *, last: bool) -> None:
        mood = self.shadow if self.shadow in (Mood.CONDITIONAL, Mood.OTHER_PHASE) else None
        if aside:
            mood = mood or aside.as_heading() or self._verb_heading(aside)
        elif self.asides and self.asides[-1].only(Tag.NATION):
            mood = mood or Mood.FOREIGN
        if last or mood is Mood.OTHER_PHASE:
            self.mail.govern(self.prefix or mood, self.line)
        elif mood is None and (self.line.ours or self.line.now):
            self.mail.reopen(self.line)
        if mood or self.prefix is not Mood.FOREIGN or not self.line.ours:
            self.prefix = mood or self.prefix
        else:
            self.prefix = None
        self.shadow = None

    def _verb_heading(self, aside: Aside) -> Mood | None:
        """ "Builds:" lends its verb to the units under it, and is another phase's heading in a movement."""
        verbs = [VERB_OF[tag] for tag in aside.tags if tag in VERBS]
        self.mail.implied = verbs[0] if len(verbs) == 1 and verbs[0] in (HOLD, BUILD, DISBAND) else None
        if len(verbs) != 1 or aside.named or not self.writer.phase.is_movement:
            return None
        return Mood.OTHER_TIME if verbs[0] in (BUILD, DISBAND, RETREAT) else None

    def _bare_heading(self) -> None:
        """A line with no colon can be a heading too: "Fall 1901", "Germany", "If he attacks"."""
        tokens = [token for token in self.line.tokens if token.tag not in SEPARATORS]
        if not tokens:
            if self.line.ours or self.line.now:
                self.mail.reopen(self.line)
            return
        whole, ended = Aside(tokens, self.writer), self.line.tokens[-1].tag in (Tag.STOP, Tag.QUERY)
        unknown, last = whole.tags.count(Tag.WORD), self.asides[-1] if self.asides else whole
        dated = any(token.tag is Tag.PHASE and any(map(str.isdigit, token.text)) for token in tokens)
        if last.has(Tag.THESE) and last.as_heading() and not self.mail.latest:
            self.mail.govern(last.as_heading(), self.line)
        elif whole.tags[0] is Tag.IF and not ended and (len(self.asides) < 2 or self.joined_by is Tag.THEN):
            self.mail.govern(Mood.CONDITIONAL, self.line)
        elif dated and unknown < 4 and not (ended and unknown):
            self.mail.govern(Mood.OTHER_PHASE, self.line)
        elif whole.named or whole.has(Tag.BECAUSE, Tag.NOT, Tag.CANCEL) or (ended and not whole.has(Tag.PHASE)):
            return
        elif not unknown and (mood := whole.as_heading() or self._verb_heading(whole)):
            self.mail.govern(mood, self.line)
        elif self.line.now or (self.line.ours and unknown < 3):
            self.mail.reopen(self.line)

    def _completed(self, piece: Piece) -> Sketch | None:
        """The piece's order with what it leaves to the context filled in, or None if it is no order."""
        sketch, mail = piece.sketch, self.mail
        if sketch is None:
            return None
        last = mail.latest[-1].sketch if mail.latest else None
        if self.winter and sketch.verb is MOVE and len(piece.tokens) == 2 and sketch.target and sketch.subjects:
            sketch = Sketch(None, (*sketch.subjects, sketch.target))
        if sketch.same:
            return replace(last, subjects=sketch.subjects, backers=(), carriers=()) if last else None
        if sketch.verb is None:
            return self._bare(sketch, piece.tokens)
        if any(noun.word is Tag.IT for noun in sketch.subjects):
            if not mail.topic or len(sketch.subjects) > 1:
                return None
            sketch = replace(sketch, subjects=mail.topic)
        if sketch.target and sketch.target.word is Tag.IT:
            if not (last and last.target):
                return None
            sketch = replace(sketch, target=last.target)
        if sketch.verb in (SUPPORT, CONVOY) and not sketch.mutual:
            sketch = self._helping(sketch, last)
        elif sketch.verb is not Verb.WAIVE and not sketch.subjects:
            spelled = piece.tokens[0].tag in VERBS and len(piece.tokens[0].text) > 1
            return sketch if spelled and self.writer.phase.is_retreat and sketch.verb is not HOLD else None
        return sketch

    def _helping(self, sketch: Sketch, last: Sketch | None) -> Sketch | None:
        if sketch.other.word is Tag.IT if sketch.other else sketch.target is None:
            if last is None or self.mail.latest[-1].mood:
                return None
            helped = last.other if last.verb in (SUPPORT, CONVOY) else last.subjects[0] if last.subjects else None
            sketch = replace(sketch, other=helped, target=sketch.target or last.target, follows=False)
        before = self.before.sketch if self.before and self.joined_by in (Tag.AND, Tag.COMMA) else None
        if not sketch.subjects and before and before.verb is HOLD:  # Paris stays and supports Burgundy
            return replace(sketch, subjects=before.subjects)
        return sketch if sketch.other or sketch.target else None

    def _bare(self, sketch: Sketch, tokens: list[Token]) -> Sketch | None:
        """Units with no verb: "A Par, F Bre" in winter, or under a heading that gives one."""
        if sketch.backers and not self.winter:  # Paris, supported by Marseilles
            return Sketch(SUPPORT, sketch.backers, sketch.subjects[0], follows=True)
        sure = all(noun.places and (noun.kind or not (self.aside or noun.guessed)) for noun in sketch.subjects)
        if self.aside and self.joined_by is not Tag.COLON and (self.aside.named or self.aside.mood):
            return None
        if self.before and self.before.sketch and self.before.sketch.verb in (BUILD, DISBAND) and self.winter:
            return (
                replace(sketch, verb=self.before.sketch.verb)
                if all(n.places or n.kind for n in sketch.subjects)
                else None
            )
        if self.mail.implied and all(noun.places for noun in sketch.subjects):
            return replace(sketch, verb=self.mail.implied)
        return sketch if self.winter and sure else None

    def _order(self, tokens: list[Token], sketch: Sketch) -> None:
        mail = self.mail
        corrects = tokens[0].tag in VERBS or tokens[0].noun.word is Tag.IT
        if self.shadow is Mood.NEGATED and corrects and self.joined_by is Tag.COMMA and self.aside and self.aside.own:
            self.shadow = None  # Don't move Paris to Burgundy, move it to Picardy
        if self.line.now and self.shadow in (Mood.PAST, Mood.OTHER_TIME) and self.joint:
            self.shadow = None if tokens[0].start - self.joint.end > 4 else self.shadow
        terse = len(tokens) > 1 and all(len(token.text) == 1 or token.tag is Tag.PLACE for token in tokens)
        mood = self.shadow or self.prefix or mail.heading
        clause = Clause(self.number, (tokens[0].start, tokens[-1].end), sketch, mood, terse=terse)
        for token in tokens:
            if token.remark:
                clause.mood = clause.mood or Aside(token.remark, self.writer).as_remark()
        if any(_same_unit(sketch, each) for each in mail.retracted):
            self._restore(but=sketch)
        mail.retracted = []
        if not any(each.sketch for each in self.sentence[-3:]) and self.joined_by is not Tag.SEMI:
            mail.latest = []
        mail.latest.append(clause)
        mail.latest_line, mail.heading_used, mail.topic = mail.lines, True, sketch.subjects or mail.topic
        mail.clauses.append(clause)
        self.sentence.append(clause)
        self.before, self.aside, self.has_orders = clause, None, True

    def _restore(self, but: Sketch) -> None:
        """ "No wait" turned out to be about one unit only."""
        for clause in self.mail.retracted:
            if not _same_unit(but, clause):
                clause.mood = None

    def _aside(self, aside: Aside) -> None:
        trailing = self.before is not None and self.joined_by not in (Tag.STOP, Tag.QUERY, Tag.SEMI)
        if not self._takes_back(aside):
            self._looks_back(aside)
            comment = trailing and (self.joint is None or aside.is_comment or aside.tags[0] is Tag.NOT)
            reported = aside.mood is not Mood.CHOICE or not trailing or aside.own
            if aside.looks_like_an_order and not aside.is_comment and reported and not (comment and self.joint is None):
                self._report(aside)
            self._looks_ahead(aside, comment=comment)
        if aside.own and not trailing:
            self.mail.topic = (aside.own[0],)
        self.asides.append(aside)
        self.before, self.aside = None, aside

    def _report(self, aside: Aside) -> None:
        """An aside that looks like an order is answered, with the order that it holds as an offer."""
        tokens = list(aside.tokens)
        mood = aside.mood or (Mood.FOREIGN if aside.is_foreign else self.shadow or Mood.UNCLEAR)
        unknown = next((token.text for token in tokens if token.tag is Tag.WORD), "")
        clause = Clause(self.number, (tokens[0].start, tokens[-1].end), None, mood, unknown)
        if mood is Mood.NEGATED and not aside.has(Tag.WORD, Tag.DOUBT) and not (self.shadow or self.prefix):
            clause.withdraws = tuple(aside.named)
        if mood in (Mood.UNCLEAR, Mood.CHOICE, Mood.DOUBTFUL, Mood.QUESTION):
            found = (order_at(tokens, at, winter=False) for at in range(1, min(len(tokens), 12)))
            clause.sketch = next((each[0] for each in found if each and each[0].subjects and each[0].verb), None)
        if mood is Mood.UNCLEAR and tokens[0].tag in NOUNS and aside.own[:1] == [tokens[0].noun]:
            clause.sketch = Sketch(None, (tokens[0].noun,))
        self.mail.clauses.append(clause)
        self.sentence.append(clause)
        self.mail.heading_used = True

    def _looks_back(self, aside: Aside) -> None:
        mail, before, joint = self.mail, self.before, self.joined_by
        recent = mail.latest if mail.lines - mail.latest_line <= 1 else []
        if before is None or before.sketch is None or joint in (Tag.STOP, Tag.QUERY):
            hedge = aside.tokens[0].text in ("only if", "unless", "provided", "assuming", "as long as", "depending")
            other_way = aside.tags[0] is Tag.OR and (aside.named or len(aside.tags) < 3)
            same_line = mail.lines == mail.latest_line and (before or self.sentence)
            if hedge or other_way or (same_line and aside.only(Tag.DOUBT, Tag.NOT) and not aside.only(Tag.NOT)):
                _unmake(recent, aside.as_remark() or aside.mood)
            elif self.sentence and aside.tags[0] is Tag.IF and aside.tokens[-1] is self._last_word():
                _unmake(self.sentence, Mood.CONDITIONAL)
            return
        sketch, place = before.sketch, aside.lone_place
        if joint is None:
            mood = aside.as_tail(terse=before.terse and not sketch.is_open)
            before.unknown = next((token.text for token in aside.tokens if token.tag is Tag.WORD), "")
        elif joint in (Tag.AND, Tag.COMMA) and aside.tags[0] is Tag.PLACE and (place or len(sketch.subjects) > 1):
            another = place and aside.own and sketch.verb is not SUPPORT and self.joint and self.joint.text != "/"
            mood = None if another or sketch.verb in (HOLD, BUILD, DISBAND) else Mood.CHOICE
        elif joint in (Tag.COMMA, Tag.BUT, Tag.COLON) or aside.tags[0] is Tag.OR:
            mood = aside.as_remark()
            opens_next = aside.tags[0] is Tag.IF and self._more_orders(aside) and before.terse and joint is Tag.COMMA
            mood = None if opens_next else mood
        else:
            mood = Mood.CONDITIONAL if aside.tokens[0].text in ("only if", "otherwise", "else") else None
        if mood is Mood.CHOICE and sketch.target and aside.named and not aside.own:
            options = (code for noun in (sketch.target, *aside.named) for code in noun.places)
            before.sketch = replace(sketch, target=sketch.target._replace(places=tuple(options)))
        narrow = mood is Mood.CHOICE or (
            joint is None and not aside.has(Tag.BE, Tag.PAST) and (before.terse or mood is Mood.UNCLEAR)
        )
        _unmake([before] if narrow else self.sentence, mood)

    def _last_word(self) -> Token:
        return next(token for token in reversed(self.line.tokens) if token.tag not in SEPARATORS)

    def _more_orders(self, aside: Aside) -> bool:
        return aside.tokens[-1] is not self._last_word() and not any(
            t.tag is Tag.IF for t in self.line.tokens[-60:] if t.start > aside.tokens[-1].start
        )

    def _looks_ahead(self, aside: Aside, *, comment: bool) -> None:
        mood = aside.mood
        if mood is Mood.CONDITIONAL:
            self.shadow = mood
        elif aside.tags == [Tag.OR] or (aside.tags[0] is Tag.OR and not aside.named):
            self.shadow = Mood.CHOICE
        elif comment or self.shadow or mood is Mood.CHOICE:
            return
        elif aside.is_comment:
            self.shadow = None
        elif mood is Mood.NEGATED:
            self.shadow = mood if aside.own or not aside.has(Tag.WORD, Tag.NATION, *NOUNS) else None
        elif mood is Mood.PAST and aside.has(Tag.WORD) and not aside.named and not aside.has(*VERBS):
            self.shadow = None  # That was close, Paris to Burgundy
        elif mood:
            self.shadow = mood if aside.as_heading() else None
        elif aside.tags[0] not in NOUNS | VERBS and aside.looks_like_an_order:
            self.shadow = Mood.UNCLEAR

    def _takes_back(self, aside: Aside) -> bool:
        """Carries out "no wait", "make that Picardy" and "cancel Paris". Says whether the aside was one."""
        mail = self.mail
        recent = mail.latest if mail.lines - mail.latest_line <= 1 else []
        amending = aside.has(Tag.AMEND, Tag.RETRACT, Tag.BECAUSE) or mail.retracted
        amending = amending or (self.aside and (self.aside.only(Tag.AMEND) or self.aside.tokens[0].text == "sorry"))
        if amending and (place := aside.lone_place) and recent and recent[-1].sketch and recent[-1].sketch.target:
            old, was = recent[-1], recent[-1].sketch
            if old.mood is None or old in mail.retracted:
                self._restore(but=was)
                old.mood, mail.retracted = Mood.RETRACTED, []
                self._order(list(aside.tokens), replace(was, target=place, route=()))
                return True
        if aside.has(Tag.IF) or self.shadow is Mood.CONDITIONAL or self.prefix:
            return False
        cancels = aside.has(Tag.CANCEL) and not aside.has(Tag.NOT, Tag.NATION, Tag.REPORT, Tag.DOUBT)
        if cancels and aside.own and aside.tags[0] is Tag.CANCEL:
            span = (aside.tokens[0].start, aside.tokens[-1].end)
            self.sentence.append(Clause(self.number, span, withdraws=tuple(aside.named), mood=mail.heading))
            mail.clauses.append(self.sentence[-1])
            return True
        about_this_mail = not aside.has(Tag.EARLIER, Tag.PAST) and not {"mail", "email", "message"} & {
            t.text for t in aside.tokens
        }
        cancels = cancels and about_this_mail and not aside.named and aside.tags.count(Tag.WORD) < 2
        forbids = (
            aside.tags[0] is Tag.NOT
            and not aside.has(Tag.NATION)
            and not aside.named
            and aside.tags.count(Tag.WORD) < 2
        )
        pointed = aside.has(Tag.THESE) or any(token.noun.word for token in aside.tokens)
        everything = aside.has(Tag.THESE) or any(token.noun.word is Tag.ALL for token in aside.tokens)
        introduces = aside.tokens[-1] is not self._last_word() or self.line.tokens[-1].tag is Tag.COLON
        if aside.has(Tag.RETRACT_ALL) or ((cancels or forbids) and everything and not aside.has(Tag.WORD)):
            if self.line.tokens[-1].tag is Tag.COLON and aside.tokens[-1] is self._last_word():
                self.shadow = self.prefix = Mood.NEGATED
            elif not _unmake(mail.clauses, Mood.RETRACTED) and aside.has(Tag.RETRACT_ALL, Tag.THESE):
                mail.govern(Mood.NEGATED, self.line)
                self.prefix = Mood.NEGATED
            return True
        plain_no = [token.text for token in aside.tokens] == ["no"] and (mail.lines == mail.latest_line or introduces)
        if aside.has(Tag.RETRACT) or cancels or plain_no or (forbids and pointed and not aside.has(Tag.WORD)):
            mail.retracted = mail.retracted or _unmake(recent, Mood.RETRACTED)
            return not aside.named
        return False


def _unmake(clauses: list[Clause], mood: Mood | None) -> list[Clause]:
    """Gives the mood to those that were orders, and returns them."""
    orders = [clause for clause in clauses if clause.mood is None and (clause.sketch or clause.withdraws)]
    for clause in orders:
        clause.mood = mood
    return orders


def _same_unit(sketch: Sketch, clause: Clause) -> bool:
    places = {code for noun in sketch.subjects for code in noun.places}
    return clause.sketch is not None and any(places.intersection(noun.places) for noun in clause.sketch.subjects)
