"""The last guard against reading our own mail as orders, where a client quotes it in a way that no one knows."""

from dataclasses import replace
from itertools import accumulate

from judge.host.visit import Arrival
from judge.mail.incoming import Kind, Part
from judge.text import letters_only

_FEWEST_LINES = 8  # no mail of ours that holds orders is shorter
_ENOUGH = 20  # letters of its start, and twice as many of its end


def _marked(part: Part, sent: str) -> Part:
    letters = [letters_only(line.text) if line.kind is Kind.TYPED else "" for line in part.lines]
    whole = "".join(letters)
    end = whole.rfind(sent[-2 * _ENOUGH :])
    for index, start in enumerate(accumulate(map(len, letters), initial=0)):
        if start < end and letters[index] and whole.startswith(sent[:_ENOUGH], start):
            return Part((*part.lines[:index], *(replace(line, kind=Kind.TAIL) for line in part.lines[index:])))
    return part


def mark(arrival: Arrival) -> None:
    """Typed text that runs from the first words of the mail answered to its last is that mail, quoted."""
    parts = arrival.mail.parts
    typed = sum(line.kind is Kind.TYPED and bool(line.text) for part in parts for line in part.lines)
    if typed >= _FEWEST_LINES and (sent := arrival.original_text):
        arrival.mail = replace(arrival.mail, parts=tuple(_marked(part, sent) for part in parts))
