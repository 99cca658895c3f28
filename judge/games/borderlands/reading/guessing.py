"""The generous pass: which orders a row of words fits best in the position.

The words are cut at marks and verbs. Each stretch of those pieces is tried as every kind of order. A reading scores
for each word that it accounts for, and loses for each name or verb that it leaves over.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from judge.games.borderlands.orders import (
    Attack,
    Build,
    Camp,
    Carry,
    Claim,
    Give,
    Lot,
    Pass,
    Passage,
    Ride,
    Rider,
    Sail,
    Side,
    Stable,
    Transfer,
    Work,
)
from judge.games.borderlands.pieces import HORSE, Goods, Piece
from judge.games.borderlands.position import Position
from judge.games.borderlands.reading.meaning import MOST_OF_A_PIECE, Request
from judge.reader.dialect import Guess
from judge.reader.generous import best_cuts
from judge.reader.words import SEPARATORS, Word, any_has, values

VERBS = ("BUILD", "STABLE", "GIVE", "CARRY", "RIDE", "SAIL", "ATTACK", "SIDE", "NEUTRAL", "ALLOW", "REFUSE", "MAY_PASS")
_NAMES = ("REGION", "SEAT", "CAMP", "PIECE", "WORK", "HORSE", "MOORING")
_LINKS = ("FROM", "TO", "VIA", "AT", "AGAINST", "FOR")
_LONGEST = 9  # pieces in one order


class _Reading(NamedTuple):
    requests: Sequence[Request]
    used: Sequence[int]  # the words that it accounts for
    bonus: float = 0


class _Stretch:
    def __init__(self, words: Sequence[Word], position: Position, seat: str) -> None:
        self.words, self.position, self.seat = words, position, seat
        self.regions = self.find("REGION")
        self.own = [at for at in self.regions if position.regions[self.name(at)].owner == seat]
        self.rivals = self.find("RIVAL")
        self.pieces = [at for at in self.find("PIECE") if self.words[at].value("PIECE") != Piece.CITY]

    def find(self, *tags: str) -> list[int]:
        return [at for at, word in enumerate(self.words) if word.has(*tags)]

    def name(self, at: int, tag: str = "REGION") -> str:
        return self.words[at].value(tag)

    def link(self, at: int) -> str:
        """The preposition that a word stands under. "From Oak and Fen" puts both under one."""
        for word in reversed(self.words[max(at - 5, 0) : at]):
            if found := next((tag for tag in _LINKS if word.has(tag)), ""):
                return found
            listed = word.has("REGION", "AND") and any_has(self.words[at - 1 : at], "AND")
            if word.has(*_NAMES, *VERBS, *SEPARATORS) and not listed and not word.has("OPEN"):
                break
        return ""

    def goods(self, at: int) -> Goods:
        """With the number that stands just before the piece, or after it as in `gold x2`."""
        after = self.words[at + 1 : at + 3]
        before = takewhile(lambda word: not word.has(*_NAMES, *SEPARATORS), self.words[max(at - 2, 0) : at][::-1])
        numbers = values(after if any_has(after[:1], "TIMES") else before, "NUMBER")
        return Goods.of(Piece(self.name(at, "PIECE")), min(max(int([*numbers, "1"][0]), 1), MOST_OF_A_PIECE))

    def holds(self, at: int, goods: Goods) -> bool:
        return self.position.regions[self.name(at)].holds.covers(goods)

    def nearest(self, to: int, among: Sequence[int]) -> int | None:
        return min(among, key=lambda at: abs(at - to - 0.9), default=None)

    def reaches(self) -> list[int]:
        numbers = [
            at for at in self.find("NUMBER", "ORDINAL") if not any_has(self.words[at + 1 : at + 3], "PIECE", "ATTACK")
        ]
        return sorted(
            {*self.find("MOORING"), *(at for at in numbers if self.link(at) or self.words[at].typed.isdigit())}
        )

    def reach(self, at: int) -> int:
        return int(self.name(at, next(tag for tag in ("MOORING", "NUMBER", "ORDINAL") if self.words[at].has(tag))))

    def attack(self) -> _Reading | None:
        targets = [at for at in self.regions if at not in self.own and self.link(at) != "FROM"]
        verbs, boats, reaches = self.find("ATTACK")[:1], self.find("BOAT"), self.reaches()
        used, bringing = [*verbs, *self.regions, *self.rivals, *self.find("BRING", "RIDE", "SAIL")], None
        against = next(
            (
                self.name(at, "SEAT")
                for at in self.rivals
                if self.link(at) == "AGAINST"
                or any_has(self.words[at : at + 3], "HOLDS")
                or any_has(self.words[max(at - 2, 0) : at], "HOLDS")
            ),
            None,
        )
        if not targets:
            if not (verbs and boats and reaches):
                return None
            theirs = [
                at
                for at in reaches
                if any(b.reach == self.reach(at) and b.owner != self.seat for b in self.position.boats)
            ]
            mine = [self.reach(at) for at in reaches if at != (theirs or reaches)[0]]
            return _Reading(
                [Attack(self.reach((theirs or reaches)[0]), against, mine[0] if mine else None)], used + boats + reaches
            )
        brought: Rider | int | None = bringing
        if horses := self.find("HORSE"):
            stable = self.nearest(horses[0], [at for at in self.own if self.holds(at, HORSE)] or self.own)
            brought = Rider("" if stable is None else self.name(stable), bool(self.find("WEAPON")))
            used += horses + self.find("WEAPON")
        elif boats and (reaches or self.find("BRING", "SAIL", "WITH")):
            brought, used = self.reach(reaches[0]) if reaches else 0, used + boats + reaches
        names = list(dict.fromkeys(map(self.name, targets)))
        if verbs and any_has(self.words[verbs[0] : targets[-1]], "STOP"):
            return None
        if len(names) > 1 and (brought is not None or against):
            return None
        return _Reading(
            [Attack(name, against, brought) for name in names], used, 0.5 if verbs else 0.1 - 0.3 * len(self.own)
        )

    def side(self) -> _Reading | None:
        neutral, verbs = self.find("NEUTRAL"), self.find("SIDE")
        foes = [at for at in self.rivals if self.link(at) == "AGAINST"]
        friends = [at for at in self.find("RIVAL", "CAMP") if at not in foes]
        verbs = (
            verbs
            or self.find("CAMP")
            or [
                at
                for at in self.find("WITH")
                if at + 1 in self.rivals and self.regions and not self.find("PIECE", "GIVE", "ATTACK")
            ]
        )
        if not (neutral or (verbs and friends)):
            return None
        friend: Camp | str = Camp.NEUTRAL
        if not neutral:
            at = next((at for at in friends if at > verbs[-1]), friends[-1])
            friend = self.name(at, "SEAT") if self.words[at].has("SEAT") else Camp(self.name(at, "CAMP"))
            foes = [
                each
                for each in self.rivals
                if self.name(each, "SEAT") != friend and (foes or self.find("ATTACK", "BATTLE"))
            ]
        places: list[str | int | None] = [
            *dict.fromkeys(map(self.name, self.regions)),
            *map(self.reach, self.find("MOORING")),
        ]
        against = self.name(foes[0], "SEAT") if foes else None
        used = [*(neutral or verbs[-1:] + friends), *foes, *self.regions, *self.find("MOORING", "IF", "BATTLE")]
        used += self.find("ATTACK", "SIDE") if self.find("IF") else self.find("SIDE")
        once = bool(self.find("ONCE")) and not self.find("IF")
        return _Reading([Side(friend, place, against, once) for place in places or [None]], used, 0.5)

    def passage(self) -> _Reading | None:
        verbs, signs = (
            self.find("REFUSE")[:1] or self.find("ALLOW", "MAY_PASS")[:1],
            self.find("PASSAGE", "PASS", "BOAT", "MAY_PASS", "VIA", "SAIL"),
        )
        seats = [self.name(at, "SEAT") for at in self.rivals] or [""] * bool(self.find("ALL"))
        if not (verbs and seats and (signs or not self.regions + self.pieces)):
            return None
        allowed = not self.words[verbs[0]].has("REFUSE")
        signs = [at for at in signs if allowed or not self.words[at].has("MAY_PASS")]
        return _Reading([Passage(seat, allowed) for seat in dict.fromkeys(seats)], verbs + signs + self.rivals, 0.5)

    def build(self) -> _Reading | None:
        works, verbs = self.find("WORK"), self.find("BUILD")[:1]
        sites = [at for at in self.own if self.link(at) != "FROM"] or self.own
        names, kinds = (
            list(dict.fromkeys(map(self.name, sites))) or [""],
            list(dict.fromkeys(self.name(at, "WORK") for at in works)),
        )
        if not works or (len(names) > 1 and len(kinds) > 1) or not (verbs or sites):
            return None
        paid = [at for at in self.pieces if at not in works and not self.words[at].has("HORSE")]
        with_gold, reaches = {self.name(at, "PIECE") for at in paid} == {Piece.GOLD}, self.find("MOORING")[:1]
        orders = [
            Build(Work(kind), name, self.reach(reaches[0]) if reaches and kind == Work.BOAT else None, with_gold)
            for kind in kinds
            for name in names
        ]
        moved = any(self.link(at) == "TO" for at in self.regions + reaches)
        return _Reading(
            orders, verbs + works + sites + paid + reaches, 0.5 * bool(verbs) - 1.5 * moved - 0.3 * len(paid)
        )

    def stable(self) -> _Reading | None:
        horses, verbs = self.find("HORSE"), self.find("STABLE") or self.find("SPARE")
        sites = [
            at
            for at in self.own
            if self.position.regions[self.name(at)].source != Piece.HORSE and self.link(at) != "FROM"
        ]
        if not (verbs and sites and (horses or self.find("STABLE"))):
            return None
        return _Reading([Stable(self.name(at)) for at in sites], verbs + horses + self.own + self.find("CARRY"), 0.5)

    def give(self) -> _Reading | None:
        # A piece that is named again without a number is the same one: "for his gold, and the gold goes to Fen".
        items = [
            at
            for n, at in enumerate(self.pieces)
            if self.name(at, "PIECE") not in (self.name(each, "PIECE") for each in self.pieces[:n])
        ]
        if len(items) < 2 or len({self.name(at, "SEAT") for at in self.rivals}) != 1:
            return None
        stock, options = self.position.stock(self.seat), []
        for cut in range(1, len(items)):
            between = self.words[items[cut - 1] : items[cut]]
            parted = 2 * any_has(between, "FOR", "GET", "AGAINST", "GIVE", "RIVAL", "THEY") - any_has(between, "AND")
            for out, back in ((items[:cut], items[cut:]), (items[cut:], items[:cut])):
                sourced = any(self.holds(at, self.goods(out[0])) and self.link(at) != "TO" for at in self.own)
                lead = self.words[: items[0]]
                receives = any_has(lead, "GET") or (
                    any_has(lead, "RIVAL")
                    and any_has(lead[self.rivals[0] :], "GIVE")
                    and self.link(self.rivals[0]) == ""
                )
                score = (
                    parted
                    + 2 * stock.covers(Goods.total(map(self.goods, out)))
                    + 1.5 * sourced
                    + ((out[0] == items[0]) != receives)
                )
                options.append((score, out, back))
        _, out, back = max(options)
        sources = [
            self.nearest(at, [r for r in self.own if self.holds(r, self.goods(at)) and self.link(r) != "TO"])
            for at in out
        ]
        homes = [at for at in self.own if at not in sources and self.link(at) != "FROM"]
        sources = [
            at if at is not None else next((r for r in self.own if self.link(r) == "FROM"), None) for at in sources
        ]

        def lots(pieces: Sequence[int], places: Sequence[int | None]) -> tuple[Lot, ...]:
            return tuple(
                Lot(self.goods(at), "" if r is None else self.name(r)) for at, r in zip(pieces, places, strict=True)
            )

        arrivals = [next((r for r in homes if r > at), homes[-1] if homes else None) for at in back]
        order = Give(self.name(self.rivals[0], "SEAT"), lots(out, sources), lots(back, arrivals))
        return _Reading(
            [order], self.pieces + self.regions + self.rivals + self.find("GIVE", "GET", "CARRY", "DROP"), 0.5
        )

    def carry(self) -> _Reading | None:
        stops = list({self.name(at): at for at in self.own}.values())
        if len({self.name(at, "PIECE") for at in self.pieces}) != 1 or not 1 <= len(self.regions) <= 3:
            return None
        load = self.goods(self.pieces[0])
        stops += [at for at in self.regions if at not in self.own and self.link(at) == "TO"][: 2 - len(stops)]
        stops.sort(key=lambda at: (self.link(at) == "TO") - (self.link(at) == "FROM") - 0.5 * self.holds(at, load))
        verbs = self.find("CARRY", "BRING", "TAKE")[:1]
        if (
            not 1 <= len(stops) <= 2
            or (len(stops) == 1 and (self.link(stops[0]) != "TO"))
            or (load.horse and not self.find("ON_FOOT"))
        ):
            return None
        order = Carry(load, self.name(stops[0]) if stops[1:] else "", self.name(stops[-1]))
        return _Reading([order], self.pieces + stops + verbs, 0.3)

    def _transfers(self, places: Sequence[int], start: str, end: str) -> Iterator[Transfer]:
        """Goods are taken where they lie, unless a word for dropping stands before them."""
        verbs = self.find("TAKE", "DROP", "LEAVE", "BRING", "WITH")
        for at in [at for at in self.pieces if not self.words[at].has("HORSE")]:
            drops, load = (
                any(self.words[verb].has("DROP", "LEAVE") for verb in [v for v in verbs if v < at][-1:]),
                self.goods(at),
            )
            near = self.nearest(at, [r for r in places if drops or self.holds(r, Goods.of(load.kinds()[0]))])
            if near is not None and not drops and any_has(self.words[max(at - 3, 0) : at], "ALL"):
                load = self.position.regions[self.name(near)].holds.only(load.kinds())
            yield Transfer(not drops, load, (end if drops else start) if near is None else self.name(near))
        if not end and self.pieces and not self.find("DROP", "LEAVE"):  # by boat from Crag to Fen
            yield from (Transfer(False, Goods(), self.name(at)) for at in places if self.link(at) == "TO")
        for verb in self.find("DROP", "LEAVE"):
            if not any(at > verb for at in self.pieces):
                yield Transfer(False, Goods(), next((self.name(at) for at in places if at > verb), end))

    def ride(self) -> _Reading | None:
        signs = self.find("RIDE", "HORSE", "BY_HORSE")
        stops = list({self.name(at): at for at in reversed(self.regions)}.values())[::-1]
        stops.sort()
        if not signs or not 1 <= len(stops) <= 3 or (len(stops) == 1 and self.link(stops[0]) != "TO"):
            return None
        start = (
            min(stops, key=lambda at: (not self.holds(at, HORSE), self.link(at) != "FROM", at)) if stops[1:] else None
        )
        rest = sorted(
            (at for at in stops if at != start), key=lambda at: (self.link(at) != "VIA", self.link(at) == "TO")
        )
        route = ("" if start is None else self.name(start), *map(self.name, rest))
        loads = sorted(
            self._transfers(self.regions, route[0], route[-1]),
            key=lambda each: (*route, each.region).index(each.region),
        )
        used = signs + self.regions + self.pieces + self.find("CARRY", "TAKE", "DROP")
        return _Reading([Ride(route, tuple(loads))], used, 0.2 - 2 * (len(self.regions) - len(self.own)))

    def sail(self) -> _Reading | None:
        signs, stops = self.find("SAIL", "BOAT"), self.reaches()
        loads = tuple(self._transfers(self.own, "", ""))
        if not signs or len({*map(self.reach, stops)}) > 2 or not (stops or loads):
            return None
        moored = {boat.reach for boat in self.position.boats if boat.owner == self.seat}
        route = list(
            dict.fromkeys(
                map(self.reach, sorted(stops, key=lambda at: (self.link(at) != "FROM", self.reach(at) not in moored)))
            )
        )
        start, end = (
            route if len(route) == 2 else (0, route[0]) if route and route[0] not in moored else ([*route, 0][0], 0)
        )
        if not end and not (loads and loads[-1].region):
            return None
        return _Reading(
            [Sail(start, end, loads)], signs + stops + self.own + self.pieces + self.find("CARRY", "TAKE", "DROP"), 0.4
        )

    def best(self, legal: Callable[[tuple[Request, ...]], object]) -> tuple[float, tuple[Request, ...]] | None:
        content = {*self.find(*_NAMES, *VERBS)} - {*self.find("OURS", "FILLER")}
        kinds = (self.side, self.passage, self.give, self.stable)
        acts = () if _rivals_doing(self.words) else (self.attack, self.build, self.carry, self.ride, self.sail)
        readings = filter(None, (kind() for kind in (*kinds, *acts)))
        stops = sum(word.has("STOP") for word in self.words[1:-1])
        scored = [
            (
                len({*each.used})
                - sum(0.5 if self.words[at].has("PIECE", "CARRY") else 1.1 for at in content - {*each.used})
                + each.bonus
                - 0.8
                - 0.35 * stops,
                tuple(each.requests),
            )
            for each in readings
        ]
        return next(
            (each for each in sorted(scored, key=lambda each: -each[0]) if each[0] > 0 and legal(each[1])), None
        )


def _rivals_doing(words: Sequence[Word]) -> bool:
    """In "Red will attack Sedge", the one who acts is another."""
    for at, word in enumerate(words):
        if word.has("RIVAL", "THEY") and len(word.typed) > 1:
            return not any_has(words[:at], *_LINKS, "WITH", "HOLDS") and not word.typed.lower().endswith(("'s", "’s"))
        if word.has(*VERBS, "CLAIM", "REGION", "WORK", "PIECE", "ME"):
            break
    return False


def _pieces(words: Sequence[Word]) -> list[list[Word]]:
    """A verb starts a new piece, unless the piece so far is only its subject."""
    pieces: list[list[Word]] = [[]]
    for word in words:
        second_verb = word.has(*VERBS) and any_has(pieces[-1], *VERBS) and any_has(pieces[-1], *_NAMES)
        if (
            word.has(*SEPARATORS) and not word.has("TO") and not all(each.has(*SEPARATORS) for each in pieces[-1])
        ) or second_verb:
            pieces.append([])
        pieces[-1].append(word)
    return pieces


def claims(words: Sequence[Word], position: Position) -> Iterator[Guess[tuple[Request, ...]]]:
    """One list, or what follows the last correction."""
    words = words[
        max((at for at, word in enumerate(words) if word.has("AMEND") and any_has(words[at:], "REGION")), default=0) :
    ]
    named = [word for piece in _pieces(words) if not _rivals_doing(piece) for word in piece if word.has("REGION")]
    if free := [
        word
        for word in named
        if position.regions[word.value("REGION")].owner is None
        and (not word.short or word.typed.lower() == word.value("REGION").lower())
    ]:
        yield Guess(
            free,
            (Claim(tuple(dict.fromkeys(word.value("REGION") for word in free))),),
            faint=len(free) == 1 and not any_has(words, "CLAIM", "ORDINAL", "THEN", "IF"),
        )


def guesses(
    words: Sequence[Word], position: Position, seat: str, legal: Callable[[tuple[Request, ...]], object]
) -> list[Guess[tuple[Request, ...]]]:
    pieces, theirs = [], False
    for piece in _pieces(words):
        # What a rival does is no order, unless it says which battles a side is for, or is part of a deal.
        theirs = (
            _rivals_doing(piece) and any_has(piece, "ATTACK", "BUILD", "RIDE") and not any_has(piece, "SIDE")
        ) or (theirs and piece[0].has("AND", "THEN") and not any_has(piece, "ME"))
        if (any_has(piece, *_NAMES, *VERBS, "STOP", "IF", "NUMBER", "TAKE", "DROP") and not theirs) or any_has(
            piece, "IF"
        ):
            pieces.append(piece)

    def said(start: int, end: int) -> list[Word]:
        return [word for piece in pieces[start:end] for word in piece]

    cuts = best_cuts(pieces, _LONGEST, lambda start, end: _Stretch(said(start, end), position, seat).best(legal))
    found = [Guess(said(start, end), requests) for start, end, requests in cuts]
    # A bare region may be a target, or just as well the writer's name.
    found = [
        each._replace(
            faint=isinstance(each.meaning[0], Attack) and not any_has(each.words, "ATTACK", "TAKE", "THEN", "ORDINAL")
        )
        for each in found
    ]
    idle = [word for word in words if word.has("PASS", "NOTHING")]
    return found or [Guess(idle[:1], (Pass(),))] * bool(idle)
