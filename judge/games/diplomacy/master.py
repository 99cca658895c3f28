"""The master's commands that belong to this game: its terms, and edits to the position."""

import re
from dataclasses import replace

from judge.contract import Json, Phrase, Refusal, Usage
from judge.games.diplomacy import variants, words
from judge.games.diplomacy.board import Board, Kind, province_of
from judge.games.diplomacy.phrases import say
from judge.games.diplomacy.position import Dislodged, Position, Unit, opening
from judge.text import plain

USAGE = (
    Usage("SET VARIANT name", say("usage_variant")),
    Usage("SET CENTERS n", say("usage_centers")),
    Usage("SET [NO] ANY CENTER", say("usage_any_center")),
    Usage("SET [NO] LAST YEAR 1912", say("usage_last_year")),
    Usage("SET [NO] FOG", say("usage_fog")),
    Usage("SET [NO] BLIND", say("usage_blind")),
    Usage("PLACE power unit", say("usage_place")),
    Usage("TAKE unit", say("usage_take")),
    Usage("OWNER power centre", say("usage_owner")),
)
_UNIT = r"(a|f|army|fleet) (?:(?:in|at) )?(.{1,60})"
_COAST = re.compile(r" ?[/( ] ?([nsew])(?:c|(?:orth|outh|ast|est) coast)\)?$")


def _tidy(line: str) -> str:
    return " ".join(plain(line).lower().split()).rstrip(".")


def configure(boards: variants.BoardLibrary, options: Json, line: str) -> tuple[Json, Phrase] | None:
    line = _tidy(line)
    if found := re.fullmatch(r"set ?variant ([\w -]{1,60})", line):
        chosen = boards.options(found[1])
        board = variants.board_of(chosen)
        kept = {key: options[key] for key in ("any_center", "last_year", "hiding") if key in options}
        if (kept.get("last_year") or board.year) < board.year:
            del kept["last_year"]
        return kept | chosen, say("set_variant", title=board.title, count=len(board.powers), victory=board.victory)
    if found := re.fullmatch(r"set ?(no)? ?(fog|blind)(?: of war)?", line):
        return options | {"hiding": None if found[1] else found[2]}, say(
            "set_no_hiding" if found[1] else f"set_{found[2]}"
        )
    if change := _term(opening(variants.board_of(options)), line):
        return options | change[0], change[1]
    return None


def _term(position: Position, line: str) -> tuple[Json, Phrase] | None:
    if found := re.fullmatch(r"set ?cent(?:er|re)s ([0-9]{1,6})", line):
        count, least, most = int(found[1]), max(position.scores().values()) + 1, len(position.board.centers)
        if not least <= count <= most:
            raise Refusal(say("bad_centers", least=least, most=most))
        return {"victory": count}, say("set_centers", count=count)
    if found := re.fullmatch(r"set ?(no)? ?any ?cent(?:er|re)s?", line):
        return {"any_center": not found[1]}, say("set_home_centers" if found[1] else "set_any_center")
    if re.fullmatch(r"set ?no ?last ?year", line):
        return {"last_year": None}, say("set_no_last_year")
    if found := re.fullmatch(r"set ?last ?year ([0-9]{1,4})", line):
        least = position.phase.year + position.phase.is_adjustment
        if int(found[1]) < least:
            raise Refusal(say("bad_last_year", least=least))
        return {"last_year": int(found[1])}, say("set_last_year", year=int(found[1]))
    return None


def edit(position: Position, line: str) -> tuple[Position, Phrase] | None:
    line, board = _tidy(line), position.board
    if change := _term(position, line):
        return replace(position, terms=position.terms._replace(**change[0])), change[1]
    if found := re.fullmatch(rf"place (?!a (?:army|fleet))(\S+?):? {_UNIT}", line):
        power, place = _power(board, found[1]), _place(board, found[3])
        return _put(position, power, "A" if found[2][0] == "a" else "F", place) if power and place else None
    if found := re.fullmatch(rf"take (?:(\S+?):? )?{_UNIT}", line):
        place = _place(board, found[3])
        return _take(position, province_of(place)) if place and (not found[1] or _power(board, found[1])) else None
    if found := re.fullmatch(r"owner (\S+?):? (.{1,60})", line):
        power, place = _power(board, found[1]), _place(board, found[2])
        if place and (power or found[1] in ("none", "neutral", "nobody")):
            return _own(position, power, province_of(place))
    return None


def _power(board: Board, word: str) -> str | None:
    for power in board.powers.values():
        if word in (name.lower() for name in (power.name, power.letter, power.adjective, *power.aliases)):
            return power.name
    return None


def _place(board: Board, text: str) -> str | None:
    coast = _COAST.search(text)
    name = re.sub(r"\W", "", text[: coast.start()] if coast else text)
    for province in board.provinces.values():
        if name in (re.sub(r"\W", "", each.lower()) for each in (province.code, province.name, *province.aliases)):
            return f"{province.code}/{coast[1].upper()}C" if coast else province.code
    return None


def _put(position: Position, power: str, kind: Kind, place: str) -> tuple[Position, Phrase]:
    board, province = position.board, province_of(place)
    if place not in (places := board.places(kind, province)):
        raise Refusal(say("cannot_stand", unit=f"{kind} {place}", others=[f"{kind} {other}" for other in places]))
    if province in position.units:
        raise Refusal(say("already_there", unit=str(position.units[province])))
    dislodged = {
        origin: Dislodged(unit, tuple(other for other in retreats if province_of(other) != province))
        for origin, (unit, retreats) in position.dislodged.items()
    }
    units = {**position.units, province: Unit(power, kind, place, province)}
    done = say("placed", power=power, unit=words.unit(board, kind, place))
    return replace(position, units=units, dislodged=dislodged), done


def _take(position: Position, province: str) -> tuple[Position, Phrase]:
    units = dict(position.units)
    unit = units.pop(province, None)
    if unit is None:
        raise Refusal(say("flaw_no_unit", place=words.place(position.board, province)))
    done = say("taken", power=unit.power, unit=words.unit(position.board, unit.kind, unit.place))
    return replace(position, units=units), done


def _own(position: Position, power: str | None, center: str) -> tuple[Position, Phrase]:
    name = words.place(position.board, center)
    if center not in position.board.centers:
        raise Refusal(say("no_center", place=name))
    owners = {code: owner for code, owner in {**position.owners, center: power}.items() if owner}
    return replace(position, owners=owners), say("owned" if power else "unowned", place=name, power=power)
