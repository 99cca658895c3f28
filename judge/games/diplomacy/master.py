"""The master's commands that belong to this game: its terms, and edits to the position."""

from dataclasses import replace

from judge.contract import Json, Phrase, Refusal, Usage
from judge.games.diplomacy import variants, words
from judge.games.diplomacy.board import Kind, province_of
from judge.games.diplomacy.phrases import say
from judge.games.diplomacy.position import Dislodged, Position, Unit, opening
from judge.reader import command_parser
from judge.reader.command_parser import Parsed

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


def _setting(line: str) -> Parsed:
    return command_parser.parse(command_parser.tidy(line).lower().rstrip("."), "diplomacy_settings") or Parsed("")


def configure(boards: variants.BoardLibrary, options: Json, line: str) -> tuple[Json, Phrase] | None:
    match setting := _setting(line):
        case Parsed("variant", (str(name),)):
            chosen = boards.options(name)
            board = variants.board_of(chosen)
            kept = {key: options[key] for key in ("any_center", "last_year", "hiding") if key in options}
            if (kept.get("last_year") or board.year) < board.year:
                del kept["last_year"]
            return kept | chosen, say("set_variant", title=board.title, count=len(board.powers), victory=board.victory)
        case Parsed("hiding", (no, way)):
            return options | {"hiding": None if no else way}, say("set_no_hiding" if no else f"set_{way}")
    change = _term(opening(variants.board_of(options)), setting) if setting.name else None
    return change and (options | change[0], change[1])


def _term(position: Position, setting: Parsed) -> tuple[Json, Phrase] | None:
    match setting:
        case Parsed("centers", (str(number),)):
            count, least, most = int(number), max(position.scores().values()) + 1, len(position.board.centers)
            if not least <= count <= most:
                raise Refusal(say("bad_centers", least=least, most=most))
            return {"victory": count}, say("set_centers", count=count)
        case Parsed("any_center", (no,)):
            return {"any_center": not no}, say("set_home_centers" if no else "set_any_center")
        case Parsed("last_year", ("no",)):
            return {"last_year": None}, say("set_no_last_year")
        case Parsed("last_year", (str(year),)):
            if int(year) < (least := position.phase.year + position.phase.is_adjustment):
                raise Refusal(say("bad_last_year", least=least))
            return {"last_year": int(year)}, say("set_last_year", year=int(year))
    return None


def edit(position: Position, line: str) -> tuple[Position, Phrase] | None:
    if change := _term(position, _setting(line)):
        return replace(position, terms=position.terms._replace(**change[0])), change[1]
    if not line.strip().lower().startswith(("place", "take", "owner")):
        return None  # so that the reader is loaded only when it is needed
    from judge.games.diplomacy.reading import edits

    match edits.read(position.board, line):
        case ("put", str(power), kind, place) if kind:
            return _put(position, power, kind, place)
        case ("take", _, _, place):
            return _take(position, province_of(place))
        case ("owner", power, _, place):
            return _own(position, power, place)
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
