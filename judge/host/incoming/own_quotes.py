"""Our own mail as it comes back in a reply: quoted in a way that no one knows, or changed inside the quote."""

from dataclasses import replace
from itertools import accumulate

from judge.contract import Entry, Tone, say
from judge.host.members.mail_context import MailContext
from judge.mail.reading.incoming import Kind, Part
from judge.text import letters_only, plain

_MOST_QUOTED_COMPARED = 400
_MOST_CHANGES_READ = 40
_FEWEST_LINES = 5  # no mail of ours that holds orders is shorter
_ENOUGH = 20  # letters of its start, and twice as many of its end


def _marked(part: Part, sent: str) -> Part:
    letters = [letters_only(line.text) if line.kind is Kind.TYPED else "" for line in part.lines]
    whole = "".join(letters)
    end = whole.rfind(sent[-2 * _ENOUGH :])
    for index, start in enumerate(accumulate(map(len, letters), initial=0)):
        if start < end and letters[index] and whole.startswith(sent[:_ENOUGH], start):
            return Part((*part.lines[:index], *(replace(line, kind=Kind.TAIL) for line in part.lines[index:])))
    return part


def _strays_marked(part: Part, context: MailContext) -> Part:
    """A line of ours right below a quote has lost its mark. A bare order is too short to tell, and so counts."""
    lines = list(part.lines)
    for at, line in enumerate(lines[1:_MOST_QUOTED_COMPARED], 1):
        if line.kind is Kind.TYPED and lines[at - 1].kind is Kind.QUOTE and len(line.text) > 2 * _ENOUGH:
            if letters_only(line.text) in (context.original_text or ""):
                lines[at] = replace(line, kind=Kind.QUOTE)
    return Part(tuple(lines))


def mark(context: MailContext) -> None:
    """Typed text that runs from the first words of the mail answered to its last is that mail, quoted."""
    parts = tuple(_strays_marked(part, context) for part in context.mail.parts)
    typed = sum(line.kind is Kind.TYPED and bool(line.text) for part in parts for line in part.lines)
    if typed >= _FEWEST_LINES and (sent := context.original_text):
        parts = tuple(_marked(part, sent) for part in parts)
    context.mail = replace(context.mail, parts=parts)


def notice_edited_quote(context: MailContext) -> None:
    """A quoted line that our mail did not hold, and that reads as an order, was changed by the sender."""
    request = next((request for request in context.requests if request.member is context.replier), None)
    if request is None:
        return
    power = request.member.power
    quoted = [line.text for part in context.mail.parts for line in part.lines if line.kind in (Kind.QUOTE, Kind.TAIL)]
    if not quoted or not power or not request.match.running or not (sent := context.original_text):
        return
    match, found = request.match, dict[str, None]()
    changed = [line for line in quoted[:_MOST_QUOTED_COMPARED] if letters_only(line) not in sent]
    for line in changed[:_MOST_CHANGES_READ]:
        order = plain(line).lstrip("> \t").partition("  ")[0]  # without the words that stood beside it
        found |= dict.fromkeys(match.rules.amend(match.state, power, (), order).orders)
    edited = [order for order in found if order not in match.seats[power].orders]
    request.reply.refused += [Entry(order, [say("orders.edited_in_quote")], Tone.BAD) for order in edited]
