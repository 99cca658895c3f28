"""Headings, which govern the lines under them: "Fall 1901", "Germany:", "If he attacks:", "Builds:"."""

from collections.abc import Sequence

from judge.games.diplomacy.orders import BUILD, DISBAND, HOLD, RETREAT, Verb
from judge.games.diplomacy.reading.moods import Aside, Mood
from judge.games.diplomacy.reading.sketch import VERB_OF
from judge.games.diplomacy.reading.smoothing import Line
from judge.games.diplomacy.reading.tokens import Writer
from judge.games.diplomacy.reading.vocabulary import SEPARATORS, VERBS, Tag


class Headings:
    def __init__(self, writer: Writer) -> None:
        self.writer = writer
        self.mood: Mood | None = None  # what the last heading makes of the orders under it
        self.used = False  # whether there have been any
        self.verb: Verb | None = None  # lent to units that are only listed

    def _set(self, mood: Mood | None) -> None:
        self.mood, self.used = mood, False

    def gap(self) -> None:
        """A blank line after its orders ends any heading but a phase's."""
        if self.used and self.mood is not Mood.OTHER_PHASE:
            self._set(None)

    def govern(self, mood: Mood | None, line: Line) -> None:
        """Headings in a row add up: "Fall 1901" and then "My orders:" are still for the fall."""
        waiting = self.mood is not None and not self.used
        if waiting and self.mood is Mood.OTHER_PHASE and not line.now:
            return
        if mood or not waiting or line.ours or line.now:
            self._set(mood)

    def mood_of(self, aside: Aside) -> Mood | None:
        """Also takes note of the heading's verb. In a movement, "Builds:" is another phase's heading."""
        verbs = [VERB_OF[tag] for tag in aside.tags if tag in VERBS]
        verb = verbs[0] if len(verbs) == 1 and not aside.named else None
        self.verb = verb if verb in (HOLD, BUILD, DISBAND) else None
        misplaced = self.writer.phase.is_movement and verb in (BUILD, DISBAND, RETREAT)
        return aside.as_heading() or (Mood.OTHER_TIME if misplaced else None)

    def without_colon(self, line: Line, asides: Sequence[Aside]) -> None:
        """A line with no orders and no colon can still be a heading."""
        if not asides:
            if line.ours or line.now:
                self.govern(None, line)
            return
        whole = Aside([token for token in line.tokens if token.tag not in SEPARATORS], self.writer)
        ended, unknown = line.tokens[-1].tag in (Tag.STOP, Tag.QUERY), whole.unknown_words
        dated = any(token.tag is Tag.PHASE and any(map(str.isdigit, token.text)) for token in whole.tokens)
        polite = whole.has(Tag.BECAUSE) or any(token.text == "you" for token in whole.tokens)
        if asides[-1].has(Tag.THESE) and len(asides[-1].unknown_words) < 2 and (mood := asides[-1].as_heading()):
            self.govern(mood, line)
        elif whole.tags[0] is Tag.IF and len(asides) == 1 and not (ended or polite):
            self.govern(Mood.CONDITIONAL, line)
        elif dated and len(unknown) < 4 and not (ended and unknown):
            self.govern(Mood.OTHER_PHASE, line)
        elif whole.named or whole.has(Tag.BECAUSE, Tag.NOT, Tag.CANCEL) or (ended and not whole.has(Tag.PHASE)):
            return
        elif not unknown and (mood := self.mood_of(whole)):
            self.govern(mood, line)
        elif line.now or (line.ours and len(unknown) < 3):
            self.govern(None, line)
