"""The master's settings. Each change is announced and kept in the history."""

import math
import re

from judge.contract import Phrase, Refusal, say
from judge.host.commands.registry import Topic, When, Who, command
from judge.host.members.mail_context import Visit
from judge.host.outgoing import enqueue
from judge.host.parsing import names
from judge.store.terms import Missing
from judge.text import visible

MOST_LISTS = 5
MOST_PATTERNS = 100
LONGEST_COMMENT = 500


def agree(visit: Visit, news: Phrase, **changes: object) -> Phrase:
    visit.match.agree(**changes)
    enqueue.announce(visit.match, say("news.setting", change=news))
    return news


def number(text: str, least: float, most: float) -> float:
    try:
        value = float(text.rstrip(".").replace(",", "."))
    except ValueError:
        value = math.nan
    if not least <= value <= most:
        raise Refusal(say("options.out_of_range", least=least, most=most))
    return value


def whole(text: str, least: int, most: int) -> int:
    if (value := number(text, least, most)) != int(value):
        raise Refusal(say("options.not_whole"))
    return int(value)


def switch(topic: Topic, name: str, spelling: str) -> None:
    """A setting that is on, or with NO off. Its rule, its field in Terms and its phrase share the name."""

    @command(topic, Who.MASTER, When.UNFINISHED, spelling, name=name)
    def run(visit: Visit, no: str | None) -> Phrase:
        return agree(visit, say(f"options.{name}", on=not no), **{name: not no})


@command(Topic.OPTIONS, Who.MASTER, When.UNFINISHED, "SET [NO]NMR")
def nmr(visit: Visit, no: str | None) -> Phrase:
    way = Missing.WAIT if no else Missing.HOLD
    return agree(visit, say("options.missing", way=way), missing=way)


@command(Topic.OPTIONS, Who.MASTER, When.UNFINISHED, "SET [NO]CARETAKER")
def caretaker(visit: Visit, no: str | None) -> Phrase:
    way = Missing.HOLD if no else Missing.CARETAKER
    return agree(visit, say("options.missing", way=way), missing=way)


@command(Topic.OPTIONS, Who.MASTER, When.UNFINISHED, "SET EXCUSES n")
def excuses(visit: Visit, text: str) -> Phrase:
    count = whole(text, 0, 20)
    return agree(visit, say("options.excuses", count=count), excuses=count)


@command(Topic.OPTIONS, Who.MASTER, When.UNFINISHED, "SET FRIENDLY")
def friendly(visit: Visit) -> Phrase:
    return agree(visit, say("options.friendly"), excuses=1, missing=Missing.CARETAKER)


@command(Topic.OPTIONS, Who.MASTER, When.UNFINISHED, "SET WHITE", "SET GREY", "SET WHITE/GREY")
def press_tone(visit: Visit, *tones: str | None) -> Phrase:
    white = {tone.lower() == "white" for tone in tones if tone}
    return agree(
        visit, say("options.tone", white=True in white, grey=False in white), white=True in white, grey=False in white
    )


@command(Topic.OPTIONS, Who.MASTER, When.UNFINISHED, "SET NO PRESS")
def no_press(visit: Visit, _no: str) -> Phrase:
    return agree(visit, say("options.tone", white=False, grey=False), white=False, grey=False)


switch(Topic.OPTIONS, "partial", "SET [NO]PARTIAL")
switch(Topic.OPTIONS, "minor_press", "SET [NO]MINOR PRESS")
switch(Topic.OPTIONS, "late_press", "SET [NO]LATE PRESS")
switch(Topic.OPTIONS, "observer_press", "SET [NO]OBSERVER PRESS")
switch(Topic.OPTIONS, "dias", "SET [NO]DIAS")


@command(Topic.OPTIONS, Who.MASTER, When.UNFINISHED, "SET [NO]ALL PRESS")
def all_press(visit: Visit, no: str | None) -> Phrase:
    if not no and not visit.match.impartial(visit.member):
        raise Refusal(say("master.has_a_seat"))
    return agree(visit, say("options.all_press", on=not no), all_press=not no)


def _privacy(visit: Visit, private: bool) -> Phrase:
    visit.match.game.private = private
    return agree(visit, say("options.private", on=private))


@command(Topic.OPTIONS, Who.MASTER, When.ALWAYS, "SET PRIVATE")
def private(visit: Visit) -> Phrase:
    return _privacy(visit, True)


@command(Topic.OPTIONS, Who.MASTER, When.ALWAYS, "SET PUBLIC")
def public(visit: Visit) -> Phrase:
    return _privacy(visit, False)


def _edited(current: tuple[str, ...], text: str, judge: str, *, patterns: bool = False) -> tuple[str, ...]:
    """Adds each address, and takes away each that has a minus before it."""
    found = list(current)
    words = re.findall(r"(-\s*)?<?([^\s,;<>]*@[^\s,;<>]+)", text.lower())
    if not words:
        raise Refusal(say("names.no_address"))
    for minus, word in words:
        address = word if patterns and ("*" in word or word.startswith("@")) else names.address(word, judge)
        if minus and address not in found:
            raise Refusal(say("options.not_listed", address=address))
        found = [other for other in found if other != address] + ([] if minus else [address])
    return tuple(found)


@command(Topic.OPTIONS, Who.MASTER, When.UNFINISHED, "SET ALLOW PLAYER [-]address", "SET DENY PLAYER [-]address")
def guest_list(visit: Visit, which: str, text: str) -> Phrase:
    allow, terms = which.lower() == "allow", visit.match.terms
    listed = _edited(terms.allow if allow else terms.deny, text, visit.desk.settings.address, patterns=True)
    if len(listed) > MOST_PATTERNS:
        raise Refusal(say("options.too_many", most=MOST_PATTERNS))
    agree(visit, say("options.guest_list_changed"), **{which.lower(): listed})
    return say("options.guest_list", allow=allow, addresses=listed)


@command(Topic.OPTIONS, Who.MASTER, When.ALWAYS, "SET COMMENT text")
def comment(visit: Visit, text: str | None) -> Phrase:
    text = re.sub(r"(?i)^\W*set\W*comment:?", "", " ".join(visible(visit.typed).split())).strip() if text else ""
    if visit.account.holds_password(text):
        raise Refusal(say("press.holds_password"))
    if len(text) > LONGEST_COMMENT:
        raise Refusal(say("press.too_long", limit=LONGEST_COMMENT))
    return agree(visit, say("options.comment", text=text), comment=text)


@command(Topic.OPTIONS, Who.MASTER, When.UNFINISHED, "SET ONTIMERAT 0.9")
def on_time(visit: Visit, text: str) -> Phrase:
    ratio = number(text[:-1], 0, 100) / 100 if text.endswith("%") else number(text, 0, 1)
    return agree(visit, say("terms.on_time", percent=round(ratio * 100)), on_time=ratio)


@command(Topic.OPTIONS, Who.MASTER, When.ALWAYS, "SET ANNOUNCE [-]address")
def announce(visit: Visit, text: str) -> Phrase:
    listed = _edited(visit.match.terms.announce, text, visit.desk.settings.address)
    if len(listed) > MOST_LISTS:
        raise Refusal(say("options.too_many", most=MOST_LISTS))
    agree(visit, say("options.lists_changed", count=len(listed)), announce=listed)
    return say("options.lists", addresses=listed)
