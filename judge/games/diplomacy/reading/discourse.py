"""Follows a mail from clause to clause, and tells its orders from its talk."""

from dataclasses import replace

from judge.games.diplomacy.orders import BUILD, DISBAND, HOLD, SUPPORT
from judge.games.diplomacy.reading.clauses import Clause, Thread, span, unmake
from judge.games.diplomacy.reading.headings import Headings
from judge.games.diplomacy.reading.moods import Aside, Mood
from judge.games.diplomacy.reading.pieces import order_within, pieces
from judge.games.diplomacy.reading.references import Context
from judge.games.diplomacy.reading.retractions import Retraction, retraction
from judge.games.diplomacy.reading.sketch import Sketch
from judge.games.diplomacy.reading.smoothing import Line
from judge.games.diplomacy.reading.tokens import Token, Writer
from judge.games.diplomacy.reading.vocabulary import CORRECTIONS, HEDGES, NUMBERED_RETRACTIONS, SEPARATORS, VERBS, Tag

_SENTENCE_ENDS = (Tag.STOP, Tag.QUERY)


class Discourse:
    def __init__(self, writer: Writer) -> None:
        self.writer, self.thread, self.headings = writer, Thread(), Headings(writer)

    def order(self, number: int, size: int, sketch: Sketch) -> None:
        """A line that is one canonical order."""
        clause = Clause(number, (0, size), sketch, self.headings.mood, terse=True)
        self.thread.add_order(clause, sketch, new_sentence=True)
        self.headings.used = True

    def read(self, number: int, line: Line) -> None:
        self.thread.lines_since += 1
        _LineReader(self, number, line).read()


class _LineReader:
    def __init__(self, mail: Discourse, number: int, line: Line) -> None:
        self.writer, self.thread, self.headings = mail.writer, mail.thread, mail.headings
        self.number, self.line = number, line
        self.prefix: Mood | None = Mood.DOUBTFUL if line.bracketed else None  # governs the rest of the line
        self.shadow: Mood | None = None  # governs the rest of the sentence
        self.sentence: list[Clause] = []
        self.joint: Tag | None = Tag.STOP  # None when a piece runs on from the last
        self.before: Clause | None = None  # the piece before, if it was an order
        self.aside: Aside | None = None  # or if it was an aside
        self.last_word = next((token for token in reversed(line.tokens) if token.tag not in SEPARATORS), None)
        self.ends_in_colon = bool(line.tokens) and line.tokens[-1].tag is Tag.COLON

    def read(self) -> None:
        asides = []
        for piece in pieces(self.line.tokens, winter=self.writer.phase.is_adjustment):
            if piece.separator:
                self._separator(piece.tokens[0])
                continue
            before = self.before.sketch if self.before else None
            context = Context(self.writer.phase, self.thread, self.headings.verb, before, self.aside, self.joint)
            if piece.sketch and (sketch := context.completed(piece.sketch, piece.tokens)):
                self._order(piece.tokens, sketch)
            else:
                asides.append(Aside(piece.tokens, self.writer))
                self._aside(asides[-1])
            self.joint = None
        if self.thread.lines_since and not self.ends_in_colon:
            self.headings.without_colon(self.line, asides)

    def _separator(self, token: Token) -> None:
        tag = token.tag
        if tag is Tag.COLON and not (self.before and self.joint is None):
            self._colon(last=token is self.line.tokens[-1])
        elif tag is Tag.QUERY:
            unmake(self.sentence, Mood.QUESTION)
        elif tag is Tag.SEMI and self.sentence and self.sentence[-1].mood in (Mood.PAST, Mood.REPORTED):
            tag = Tag.COMMA  # the list of what was said goes on
        if tag in _SENTENCE_ENDS:
            self.shadow, self.sentence = None, []
        elif tag in (Tag.SEMI, Tag.SO, Tag.BUT) and self.shadow not in (Mood.CONDITIONAL, Mood.CHOICE):
            self.shadow, self.sentence = None, self.sentence if tag is Tag.BUT else []
        if self.joint not in _SENTENCE_ENDS:
            self.joint = token.tag

    def _colon(self, *, last: bool) -> None:
        mood: Mood | None = self.shadow if self.shadow in (Mood.CONDITIONAL, Mood.OTHER_PHASE) else None
        if self.aside and (self.joint is None or self.aside.only(Tag.NATION)):
            mood = mood or self.headings.mood_of(self.aside)
        if self.line.ours and self.prefix is Mood.FOREIGN:
            self.prefix = None
        self.prefix, self.shadow = mood or self.prefix, None
        if last or mood is Mood.OTHER_PHASE or (self.prefix is None and (self.line.ours or self.line.now)):
            self.headings.govern(self.prefix, self.line)

    def _order(self, tokens: list[Token], sketch: Sketch) -> None:
        corrects = tokens[0].tag in VERBS or tokens[0].noun.word is Tag.IT
        apart = self.aside and self.aside.own and (self.joint is Tag.COMMA or self.aside.tokens[0].text == "keep")
        if self.shadow is Mood.NEGATED and corrects and apart:
            self.shadow = None  # Don't move Paris to Burgundy, move it to Picardy
        if self.shadow in (Mood.PAST, Mood.OTHER_TIME) and any(token.after_now for token in tokens):
            self.shadow = None  # Last year I held, this time Paris goes to Burgundy
        helper = self.before.sketch if self.before and tokens[0].text == "which" else None
        if self.before and helper and sketch.subjects == (helper.other,):  # ... Paris, which moves to Burgundy
            self.before.sketch = replace(helper, target=sketch.target, follows=False)
        terse = len(tokens) > 1 and all(len(token.text) == 1 or token.tag is Tag.PLACE for token in tokens)
        clause = Clause(
            self.number, span(tokens), sketch, self.shadow or self.prefix or self.headings.mood, terse=terse
        )
        if any(noun.nation and self.writer.power not in (None, noun.nation) for noun in sketch.subjects):
            clause.mood = Mood.FOREIGN
        for token in tokens:
            if token.remark:
                clause.mood = clause.mood or Aside(token.remark, self.writer).as_remark()
        self.thread.add_order(clause, sketch, new_sentence=not self.sentence and self.joint is not Tag.SEMI)
        self.sentence.append(clause)
        self.before, self.aside, self.headings.used = clause, None, True

    def _aside(self, aside: Aside) -> None:
        if self._redirects(aside):
            return
        trailing = self.before is not None and self.joint not in (*_SENTENCE_ENDS, Tag.SEMI)
        if not self._takes_back(aside):
            if self.before and self.before.sketch and self.joint not in _SENTENCE_ENDS:
                self._qualifies(aside, self.before, self.before.sketch)
            else:
                self._hedges(aside)
            attached = trailing and (self.joint is None or (aside.mood is Mood.CHOICE and not aside.own))
            if aside.looks_like_an_order and not (aside.is_comment or attached):
                self._report(aside)
            comment = attached or (trailing and (aside.is_comment or aside.tags[0] is Tag.NOT))
            self.shadow = aside.shadow(self.shadow, opens=not self.sentence, comment=comment)
        if aside.own and not trailing:
            self.thread.topic = (aside.own[0],)
        self.before, self.aside = None, aside

    def _report(self, aside: Aside) -> None:
        """An aside that looks like an order is answered, with the order that it holds as an offer."""
        mood = aside.mood or (Mood.FOREIGN if aside.is_foreign else self.shadow or Mood.UNCLEAR)
        clause = Clause(self.number, span(aside.tokens), None, mood, "".join(aside.unknown_words[:1]))
        if mood is Mood.NEGATED and not (aside.has(Tag.WORD, Tag.DOUBT) or self.shadow or self.prefix):
            clause.withdraws = tuple(aside.named)
        if mood is Mood.UNCLEAR and aside.own[:1] == [aside.tokens[0].noun]:
            clause.sketch = Sketch(None, (aside.own[0],))
        elif mood in (Mood.UNCLEAR, Mood.CHOICE, Mood.DOUBTFUL, Mood.QUESTION):
            clause.sketch = order_within(list(aside.tokens))
        self.thread.clauses.append(clause)
        self.sentence.append(clause)
        self.headings.used = True

    def _qualifies(self, aside: Aside, order: Clause, sketch: Sketch) -> None:
        """An aside straight after an order can show that it was none."""
        if self.joint is None:
            mood = aside.as_tail(terse=order.terse and not sketch.is_open)
            order.unknown = "".join(aside.unknown_words[:1])
        elif self.joint in (Tag.AND, Tag.COMMA) and aside.tags[0] is Tag.PLACE:  # A Par - Bur, Pic
            second = len(sketch.subjects) > 1 or (aside.lone_place and (sketch.verb is SUPPORT or not aside.own))
            mood = Mood.CHOICE if second and sketch.verb not in (HOLD, BUILD, DISBAND) else aside.as_remark()
        elif self.joint is Tag.COLON and self.line.dateline and aside.unknown_words:
            mood = Mood.UNCLEAR
        elif self.joint in (Tag.COMMA, Tag.BUT, Tag.COLON) or aside.tokens[0].text in HEDGES or aside.has(Tag.OR):
            mood = aside.as_remark()
        else:
            mood = None
        if mood is Mood.CHOICE and sketch.target and aside.named and not aside.own:
            options = (code for noun in (sketch.target, *aside.named) for code in noun.places)
            order.sketch = replace(sketch, target=sketch.target._replace(places=tuple(options), typed=""))
        its_own = order.terse or mood is Mood.UNCLEAR or any(token.after_now for token in self.line.tokens[:60])
        narrow = mood is Mood.CHOICE or (self.joint is None and its_own and not aside.has(Tag.BE, Tag.PAST))
        unmake([order] if narrow else self.sentence, mood)

    def _hedges(self, aside: Aside) -> None:
        """So can a later one: "But only if he agrees.", "Or Picardy.", "Maybe."."""
        other_way = aside.tags[0] is Tag.OR and (aside.named or len(aside.tags) < 3)
        unsure = self.thread.lines_since == 0 and aside.has(Tag.DOUBT) and aside.only(Tag.DOUBT, Tag.NOT)
        own_sentence = self.thread.lines_since and self.shadow in (Mood.DOUBTFUL, Mood.OTHER_TIME)  # I may write later
        if (aside.tokens[0].text in HEDGES and not own_sentence) or other_way or unsure:
            unmake(self.thread.recent, aside.as_remark() or aside.mood)
        elif aside.tags[0] is Tag.IF and aside.tokens[-1] is self.last_word:
            unmake(self.sentence, Mood.CONDITIONAL)

    def _redirects(self, aside: Aside) -> bool:
        """Carries out "make that Picardy"."""
        announced = self.aside is not None and (self.aside.only(Tag.AMEND) or self.aside.tokens[0].text == "sorry")
        if not (announced or aside.has(Tag.AMEND, Tag.RETRACT, Tag.BECAUSE) or self.thread.retracted):
            return False
        place, old = aside.lone_place, self.thread.recent[-1] if self.thread.recent else None
        if not (place and old and old.sketch and old.sketch.target) or (old.mood and old not in self.thread.retracted):
            return False
        old.mood = Mood.RETRACTED
        self._order(list(aside.tokens), replace(old.sketch, target=place, route=()))
        return True

    def _takes_back(self, aside: Aside) -> bool:
        thread, closes_line = self.thread, aside.tokens[-1] is self.last_word
        plain_no = [token.text for token in aside.tokens] == ["no"] and (thread.lines_since == 0 or not closes_line)
        corrects = len(aside.tokens) == 1 and aside.tokens[0].text in CORRECTIONS and not closes_line
        what = Retraction.LAST if plain_no or corrects else retraction(aside)
        if what is None or self.shadow is Mood.CONDITIONAL or self.prefix:
            return False
        places = [NUMBERED_RETRACTIONS[token.text] for token in aside.tokens if token.text in NUMBERED_RETRACTIONS]
        if places:
            standing = [clause for clause in thread.clauses if clause.mood is None or clause in thread.retracted]
            for clause in thread.retracted:
                clause.mood = None
            thread.retracted = []
            unmake(standing[places[0] : places[0] + 1], Mood.RETRACTED)
        elif what is Retraction.NAMED:
            clause = Clause(self.number, span(aside.tokens), mood=self.headings.mood, withdraws=tuple(aside.named))
            thread.clauses.append(clause)
            self.sentence.append(clause)
        elif what is Retraction.LAST:
            thread.retracted = thread.retracted or unmake(thread.recent, Mood.RETRACTED)
            return not aside.named
        elif self.ends_in_colon or not thread.clauses:  # it is about the orders below
            if aside.has(Tag.RETRACT_ALL, Tag.THESE):
                self.prefix = Mood.NEGATED
                self.headings.govern(self.prefix, self.line)
        else:
            unmake(thread.clauses, Mood.RETRACTED)
        return True
