"""Turns of phrase, put into the forms that the grammar knows.

A pattern is a regular expression over words: CAPITALS match a terminal, small letters match a word as typed, and _
matches any word but a verb, so no pattern reaches from one order into the next. Fillers are gone by now,
so "if I can" is `if can`. In a result, a digit stands for that group.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import groupby, islice

from judge.games.borderlands.reading.words import Word, keywords

_MOST_JOINTS = 4  # in a row; more would only make the patterns slow
_PIECE = "(?:TOKEN|HORSE|WEAPON)"
_GOODS = f"{_PIECE} (?:JOINT? {_PIECE}){{0,6}}"
_LOTS = f"{_GOODS} (?:(?:FROM|AT|TO) REGION (?:JOINT? {_GOODS})?){{0,6}}"
_WORK = "(?:WEAPON|CITY|BOAT)"
_VERB = "(?:CLAIM|BUILD|STABLE|GIVE|CARRY|RIDE|SAIL|ATTACK|SIDE|STAY|ALLOW|REFUSE)"
_WISH = "(?:want|wish|would like|i'd like|we'd like|going|gonna|intend|need)"
_STRIKE = "(?:hit|strike AT?|storm|seize|go (?:for|after)|march on)"
_TARGET = "(?:REGION|BOAT AT? REACH NUMBER)"
_START = "^ (?:JOINT)*"
_END = "(?=JOINT|$)"
_NOT = "(?:not|no|don't|dont|never)"
_FAILS = (
    "(?:fail|fails|loses|lose|lost|bounces|is? (?:taken|gone|skipped|repulsed|blocked|impossible)"
    "|(?:doesn't|doesnt|does not|won't|can't|cannot|don't|isn't|is? not)"
    " (?:work out?|succeed|win|possible|go|do it?|be done|happen)?)"
)
_BATTLES = "(?:battles|battle|fights|fight|wars|attacks|cases|conflicts)"

_IDIOMS = (
    # Spellings.
    ("w '/'?", "with"),
    ("form (?=REGION|REACH)", "from"),
    ("out (?=REGION)", "from"),
    ("by way", "via"),
    ("(?:all|any) (?=HORSE)", ""),
    (f"(^|JOINT) (?:found|put|place|add) (?={_WORK} (?:AT|TO) REGION)", "1 build"),
    ("(?:TO|FOR) me", ""),
    ("(BUILD) me", "1"),
    ("(DROP) (?:it all?|all|these|those|lot|them all|all them) (?=AT|TO|$)", "1 cargo"),
    ("(ATTACK|BRING|WITH|SAIL|BUILD) ship", "1 boat"),
    ("(ATTACK SEAT) ship", "1 boat"),
    # Ways of beginning and ending.
    (
        f"{_START} (?:so|well|right|anyway|yes|alright|after that|meanwhile|here goes|as it is|as things stand|for)"
        f" JOINT* (?={_VERB}|{_WISH}|{_STRIKE})",
        "",
    ),
    (f"{_START} next ',' (?={_VERB})", ""),
    (f"(^|JOINT) (?:FOR|as|WITH|use)? (?:CITY? SHIPMENT (?:JOINT+|to)|ATTACK JOINT+|CITY SHIPMENT) (?={_VERB})", "1"),
    (f"{_START} as (?:agreed|promised|discussed|arranged|planned|usual|before) (?:WITH SEAT)? JOINT*", ""),
    (f"({_START}|JOINT) {_WISH} to? (?={_VERB}|{_STRIKE})", "1"),
    (f"{_START} (?:let's|lets|shall|try to?|go ahead and|do|i'd like you to|time to) (?={_VERB}|{_STRIKE})", ""),
    ("JOINT* (?:in that|in preference|as well|for $|thank you|cheers|as (?:agreed|promised|discussed)) JOINT* $", ""),
    ("JOINT* (?:FOR|AT) (?:economy|WAR) (?:step|phase) JOINT*", ","),
    # Fallbacks, and conditions that every order has anyway.
    (f"(?:JOINT|but)* if (?:that|that's|it|it's|those|they)? (?:one|ATTACK)? {_FAILS} JOINT*", "otherwise"),
    ("JOINT* (?:failing that|as? (?:fallback|backup)|alternatively) JOINT*", "otherwise"),
    (f"(otherwise {_VERB}? (?:_){{1,12}}) instead $", "1"),
    ("(?:or|otherwise) (REGION) otherwise $", "or 1"),
    ("JOINT* if (?:that|it)? (?:works|succeeds|wins|win|successful) JOINT* (?=ATTACK|CARRY|RIDE|SAIL)", "then"),
    (
        f"JOINT* if (?:possible|can (?:afford it)?|(?:it's|it is)? (?:free|available)"
        f"|have enough (?:TOKEN|tokens)? left?) {_END}",
        "",
    ),
    (f"JOINT* (?:instead|in place) ATTACK JOINT* (?={_VERB})", "then"),
    ("JOINT* (?:instead|in place) ATTACK JOINT* $", ""),
    (
        "(ATTACK REGION) ((?:_){0,8}?) JOINT* but? if (SEAT) (?:holds|owns|has) (?:it|that) JOINT* $",
        "1 against 3 2",
    ),
    (f"(ATTACK {_TARGET}) JOINT* (?:if|provided) (?:it is|it's) (SEAT) $", "1 against 2"),
    (f"(ATTACK {_TARGET}) JOINT* (?:provided|as long as) (SEAT) (?:holds|owns|has) it $", "1 against 2"),
    # Claims.
    ("(REGION JOINT*) followed by", "1 ,"),
    ("(REGION) '(' NUMBER (?:st|nd|rd|th) ')'", "1 ,"),
    ("(CLAIM) JOINT* in preference", "1"),
    (f"{_START} (?:give me|put me FOR|(?:ranking|list) (?:FOR DRAFT)? is) (?=REGION (?:REGION|JOINT)* $)", "claim"),
    (f"{_START} (?:want|would like|i'd like|prefer|give) (?=REGION (?:REGION|JOINT|TO)* $)", "claim"),
    ("(?:NUMBER (?:st|nd|rd|th)|third|fourth|fifth) (?:choice|pick)? JOINT* (?=REGION)", ","),
    (f"{_START} (?:choice|choices|preference|preferences|picks|claims) (?:is|are)? JOINT* (?=REGION)", "claim"),
    ("(REGION JOINT*) choice is? JOINT* (?=REGION)", "1"),
    ("((?:^|JOINT|CLAIM|TAKE) REGION) '(' (?:FOR? (?:TOKEN|HORSE) source?) ')' (?=JOINT* (?:REGION|$))", "1 ,"),
    # Builds.
    (
        f"(?:spend|use|pay|convert) ({_GOODS}) ((?:AT|FROM) REGION)? (?:to BUILD|AT|FOR|TO) ({_WORK}) there?",
        "build 3 2 with 1",
    ),
    (f"(BUILD {_WORK}) FROM (REGION)", "1 in 2"),
    ("(BUILD (?:_){1,8}?) JOINT* (?:paying|pay|paid|spending|use|out|costing) (?:WITH|FOR|AT)? (TOKEN)", "1 with 2"),
    (f"(BUILD {_WORK} AT? REGION) '(' ({_GOODS}) ')'", "1 with 2"),
    (f"(BUILD (?:_){{1,8}} TOKEN) (?:there|that (?:is|are) there) {_END}", "1"),
    (f"{_START} (?:want|would like|i'd like) (?={_WORK} AT REGION)", "build"),
    ("(BOAT (?:AT REGION)?) JOINT* (?:launch|launched|launching|moored|placed|put|place) it? (AT REACH)", "1 2"),
    (f"{_START} (REGION) (?:':'|TO) ({_WORK}) (?=$|WITH|AT? REACH|JOINT {_WORK})", "build in 1 2"),
    (
        f"{_START} (?={_WORK} (?:JOINT {_WORK})? AT REGION (?:JOINT|WITH|TOKEN|AT|REGION|REACH|NUMBER|{_WORK})* $)",
        "build",
    ),
    (f"{_START} HORSE should? (?:goes|go) TO (?=REGION (?:JOINT* REGION)* $)", "stable at"),
    # Trades.
    ("GIVE (?:WITH|TO) (SEAT) JOINT+ GIVE? (?:him|her|them)?", "give 1"),
    (f"{_START} (SEAT) gets (?={_PIECE})", "give 1"),
    (f"(GIVE (?:_){{2,20}}?) JOINT* (?:get|getting|receive|receiving|want|taking) back? (?={_PIECE})", "1 for"),
    (f"(GIVE (?:_){{2,20}}? FOR) (?:his|her|their) (?={_PIECE})", "1"),
    (f"(FOR {_LOTS}) (?:back|JOINT* (?:to? be? delivered|going|placed|put|to go))", "1"),
    (f"{_START} (?:CARRY) (?=SEAT {_PIECE} (?:_){{0,12}} FOR)", "give"),
    # Shipments.
    (f"{_START} (REGION) HORSE (?=RIDE|goes|moves)", "horse in 1"),
    (f"{_START} TAKE BOAT (?=FROM REACH NUMBER TO|TO REACH)", "sail"),
    (f"{_START} HORSE goes (?=FROM? REGION TO)", "ride"),
    (f"{_START} BOAT (?:SAIL|goes|moves)", "sail"),
    ("(?:leave|leaving) (?:it|them) (?=AT REGION)", "dropping cargo"),
    (f"{_START} HORSE (?:AT|FROM) (REGION) (?:RIDE|goes|moves)", "ride from 1"),
    ("(RIDE|CARRY) (REGION) HORSE", "1 horse from 2"),
    ("(RIDE (?:_){2,10}?) JOINT* (?:AT|by) (?:HORSE|horseback)", "1"),
    ("(?:CARRY|TAKE|BRING) ((?:_){1,14}?) JOINT* (?:AT|by) (?:HORSE|horseback) ')'?", "ride 1"),
    (f"{_START} (?:AT|by) (?:HORSE|horseback) JOINT* CARRY?", "ride"),
    ("JOINT* (?:on|by) foot (?:')'|':')?", ""),
    (f"{_START} BOAT (?:AT|FROM) (REACH NUMBER) (?:SAIL|goes|moves)", "sail from 1"),
    (
        f"(?:CARRY|TAKE|SAIL) ({_GOODS}) FROM (REGION) TO (REGION) JOINT* (?:by|AT|WITH|VIA) (?:BOAT|river)",
        "sail taking 1 at 2 dropping 1 at 3",
    ),
    (f"SAIL ({_GOODS}) FROM (REGION) TO (REGION)", "sail taking 1 at 2 dropping 1 at 3"),
    (f"(SAIL BOAT?) FROM (REGION) TO (REGION) JOINT* (?:WITH|TAKE) ({_GOODS}) $", "1 taking 4 at 2 dropping 4 at 3"),
    ("(SAIL BOAT?) river", "1"),
    (f"JOINT* (?:leave|leaving) {_GOODS} behind", ""),
    ("(REGION|TOKEN) on way", "1"),
    # Attacks.
    ("(?:make|launch|mount) ATTACK (?=AT|AGAINST)", "attack"),
    ("ATTACK AGAINST (?=REGION)", "attack"),
    (f"({_START}|JOINT) {_STRIKE} (?=REGION|SEAT)", "1 attack"),
    (f"{_START} try (?=REGION)", "attack"),
    (
        f"{_START} (?:BRING|TAKE|WITH|use) ((?:HORSE|WEAPON|BOAT) (?:_){{0,6}}?)"
        " (?:JOINT+|to) (ATTACK (?:SEAT|AT)* REGION)",
        "2 bringing 1",
    ),
    (
        "(ATTACK (?:REGION|SEAT|AT|AGAINST|','){1,6}) (?:'+'|and|plus|TAKE|use) (?=HORSE|BOAT|WEAPON|REGION HORSE)",
        "1 bringing",
    ),
    ("(ATTACK REGION) '(' (?=(?:HORSE|BOAT) (?:JOINT WEAPON)? FROM)", "1 bringing"),
    (f"{_START} (REGION) ':' ATTACK JOINT* (?=BRING|WITH|$)", "attack 1"),
    ("(BRING|WITH) in (?=HORSE|BOAT|WEAPON|REGION HORSE)", "1"),
    ("(ATTACK) is (?=AT)", "1"),
    ("(ATTACK AT REGION JOINT+) is (?=AT)", "1"),
    ("(BRING|WITH) (REGION) (HORSE (?:JOINT? WEAPON)?)", "1 3 from 2"),
    ("(HORSE) (FROM REGION) JOINT* (?:WITH|carrying|and) its? (WEAPON)", "1 3 2"),
    ("(HORSE) JOINT* (?:WITH|carrying|and) its? (WEAPON) ')'? (?=FROM)", "1 2"),
    (
        "(ATTACK (?:_){1,9}?) JOINT* but? (?:without|no|not BRING?|don't BRING|leave|leaving) WEAPON (?=FROM|JOINT* $)",
        "1",
    ),
    ("(ATTACK (?:REGION|SEAT|AT|AGAINST)+) JOINT* but? (?:without BRING?|no|not BRING|don't BRING) HORSE $", "1"),
    ("(ATTACK REGION) JOINT* (?:held|owned) by (SEAT)", "1 against 2"),
    # Sides and passage.
    ("(?:whoever|anyone who) (?:is? (?:defending|defends|attacked)|gets attacked)", "defender"),
    ("(?:whoever|anyone who) is? (?:attacking|attacks) (?=$|JOINT|AT)", "attacker"),
    ("((?:SIDE WITH?|JOINT WITH) SEAT (?:AGAINST SEAT|AT REGION)) JOINT+ (?=WITH SEAT)", "1 , side"),
    (f"({_START}|JOINT) (?:back|join|stand WITH|fight (?:WITH|FOR)) (?=SEAT|ATTACKER|DEFENDER)", "1 side with"),
    (
        f"{_START} (?:if|when|in) (?:there's|there is|any)? (?:battle|fight) (?:AT|FOR)? (REGION)"
        " JOINT* ((?:SIDE|STAY) (?:_)+) $",
        "2 at 1",
    ),
    (f"{_START} (?:if|when) (REGION) (?:is|gets) attacked JOINT* ((?:SIDE|STAY|NEUTRAL) (?:_)*) $", "2 at 1"),
    ("((?:SIDE|NEUTRAL) (?:_){0,2}) JOINT* (?:if|when) (REGION) (?:is|gets) attacked", "1 at 2"),
    (
        f"((?:SIDE|NEUTRAL) (?:_){{0,4}}?) AT (?:all|any|every|other|everyone) (?:other|else's|people's)? {_BATTLES}",
        "1",
    ),
    ("((?:SIDE|NEUTRAL) (?:_){0,4}?) AT battle (?:AT|FOR) (?=REGION)", "1 at"),
    ("((?:SIDE|NEUTRAL) (?:_){0,4}?) (?:everywhere else?|elsewhere|AT? everything else?|by default) $", "1"),
    (
        f"(?:(?:everywhere|everything|anywhere) else|elsewhere|AT? all other {_BATTLES}) JOINT* (?=SIDE|STAY|NEUTRAL)",
        "",
    ),
    ("(?:otherwise|else) (NEUTRAL)", "otherwise stay 1"),
    ("no (?:river)? (PASSAGE)", "refuse 1"),
    (f"{_START} do? {_NOT} ALLOW (?:PASSAGE TO)? (SEAT) BOAT? (?:to? PASS|VIA|PASSAGE)? $", "refuse 1"),
    (f"({_START}|JOINT) ((?:SEAT JOINT?){{1,3}}) BOAT? (?:may|can) (?:PASS|have PASSAGE|sail VIA)", "1 allow 2"),
    (f"({_START}|JOINT) (SEAT) BOAT? (?:may not|can't|cannot) PASS", "1 refuse 2"),
    ("give (SEAT) (?:free|safe)? river? (?=PASSAGE)", "allow 1"),
    ("(?:free|safe|river) (PASSAGE)", "1"),
    ("((?:ALLOW|REFUSE) (?:_){1,6}?) (?:AT|VIA)? (?:river|reaches|banks|waters) $", "1"),
    (f"{_START} (?:no orders|nothing (?:to do)?|do nothing) $", "pass"),
)

_ATOM = re.compile(r"'([^'\w])'|([A-Z]+)|([a-z][a-z']*)|(_)|\s+")


def _atom(found: re.Match[str]) -> str:
    if not found[0].strip():
        return ""
    if found[4]:
        return rf"(?: (?!{_VERB}:)[^ ]+\b(?![^ ]))"
    typed = found[1] or found[3]
    return rf"(?: {found[2] or '[A-Z]+'}:{re.escape(typed) if typed else '[^ ]+'}:[0-9]+\b)"


@cache
def _compiled() -> list[tuple[re.Pattern[str], list[str]]]:
    return [(re.compile(_ATOM.sub(_atom, pattern)), result.split()) for pattern, result in _IDIOMS]


def _spelt(words: list[Word]) -> str:
    return "".join(f" {word.kind}:{word.typed.replace(' ', '_')}:{place}" for place, word in enumerate(words))


def _picked(words: list[Word], spelt: str) -> list[Word]:
    return [words[int(each.rpartition(":")[2])] for each in spelt.split()]


def _result(words: list[Word], found: re.Match[str], result: list[str]) -> Iterator[Word]:
    beside = words[min(found.string.count(" ", 0, found.start()), len(words) - 1)]
    for part in result:
        if part.isdigit():
            yield from _picked(words, found[int(part)] or "")
        else:
            kind, value = keywords()[part]
            yield replace(beside, kind=kind, value=value, typed=part, number=None, guessed=False)


def plainly(words: list[Word]) -> list[Word]:
    """One sentence, with each idiom in turn put right wherever it stands."""
    runs = groupby(words, key=lambda word: word.kind == "JOINT")
    words = [word for joints, run in runs for word in islice(run, _MOST_JOINTS if joints else None)]
    spelt = _spelt(words)
    for pattern, result in _compiled():
        if not pattern.search(spelt):
            continue
        changed: list[Word] = []
        done = 0
        for found in pattern.finditer(spelt):
            changed += [*_picked(words, spelt[done : found.start()]), *_result(words, found, result)]
            done = found.end()
        words = changed + _picked(words, spelt[done:])
        spelt = _spelt(words)
    return words
