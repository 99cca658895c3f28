"""njudge's `map.NAME` and `seed.NAME`, with the operator's `powers.NAME`, as the tables of a board file."""

import re
from pathlib import Path
from string import ascii_uppercase
from typing import NamedTuple

from judge.contract import Json, Phrase
from judge.games.diplomacy.phrases import say
from judge.text import file_text, visible

_COASTS = ("nc", "sc", "ec", "wc")


class _Line(NamedTuple):
    file: str
    number: int
    text: str


def _parts(path: Path) -> list[list[_Line]]:
    """A line that starts with -1 ends each part. At least three parts come back."""
    parts: list[list[_Line]] = [[]]
    for number, line in enumerate(visible(file_text(path.read_bytes())).split("\n"), 1):
        text = " ".join(line.partition("#")[0].split())
        if text.startswith("-1"):
            parts.append([])
        elif text:
            parts[-1].append(_Line(path.name, number, text))
    return [*parts, [], []]


def read(path: Path) -> tuple[Json, list[Phrase]]:
    """Takes the path of any of the three files. Raises OSError if the map or the seed is missing."""
    name = path.name.partition(".")[2]
    places, borders, *_ = _parts(path.with_name(f"map.{name}"))
    units, owners, *_ = _parts(path.with_name(f"seed.{name}"))
    board, powers = _Conversion(name), path.with_name(f"powers.{name}")
    if not powers.exists():
        letters = sorted({line.text[0].upper() for line in units if line.text[1:2] == ":"})
        return {}, [say("fault_no_powers", file=powers.name, letters=letters)]
    for step, lines in ((board.power, _parts(powers)[0]), (board.place, places), (board.border, borders)):
        for line in lines:
            step(line)
    if not board.faults:  # else every later line would repeat them
        board.seed(units, owners)
    return board.tables, board.faults


class _Conversion:
    def __init__(self, name: str) -> None:
        self.tables: Json = {
            "title": name.replace("_", " ").title(),
            "powers": {},
            "provinces": {},
            "army": {},
            "fleet": {},
        }
        self.faults: list[Phrase] = []
        self.powers: dict[str, Json] = {}  # by njudge's letter
        self.codes: dict[str, str] = {}  # by each name and abbreviation

    def _fault(self, line: _Line, key: str, **args: str) -> None:
        self.faults.append(
            say("fault_in_line", file=line.file, number=line.number, fault=say(key, text=line.text[:60], **args))
        )

    def power(self, line: _Line) -> None:
        if found := re.fullmatch(r"victory\W+([0-9]{1,4})", line.text, re.IGNORECASE):
            self.tables["victory"] = int(found[1])
        elif found := re.fullmatch(r"(\w)[ :=,]+([^ ,]+)(?:[ ,]+([^ ,]+))?", line.text):
            mark, name = found[1].upper(), found[2]
            taken = {"M", "O", *(row["letter"] for row in self.powers.values())}
            free = (
                letter for letter in (mark, *name.upper(), *ascii_uppercase) if letter.isalpha() and letter not in taken
            )
            row: Json = {"letter": next(free, mark), "adjective": found[3] or name, "homes": [], "units": []}
            self.tables["powers"][name] = self.powers[mark] = row
        else:
            self._fault(line, "fault_power_line")

    def place(self, line: _Line) -> None:
        name, _, rest = line.text.partition(",")
        if len(rest.split()) < 2:
            return self._fault(line, "fault_place_line")
        mark, *short = rest.split()
        code = short[0].upper()
        self.codes |= {_key(each): code for each in (name, *short)}
        if not re.fullmatch("w|[lxA-Z0-9]w?", mark):
            return self._fault(line, "fault_special_place", name=name, mark=mark)
        if code in self.tables["provinces"]:
            return self._fault(line, "fault_place_twice", code=code)
        center = mark[0] not in "lw"
        row = {"name": name.strip(), "kind": "sea" if mark == "w" else "land", "center": center, "aliases": short[1:]}
        self.tables["provinces"][code] = row
        if mark[0] in self.powers:
            self.powers[mark[0]]["homes"].append(code)
        elif center and mark[0] != "x":
            self._fault(line, "fault_unnamed_power", letter=mark[0])
        return None

    def _place_named(self, text: str) -> str:
        """An unknown name is passed on, for the checker to report."""
        name, _, coast = text.partition("/")
        code = self.codes.get(_key(name), name.upper())
        return f"{code}/{coast.upper()}" if coast and coast.lower() != "xc" else code

    def border(self, line: _Line) -> None:
        found = re.fullmatch(r"(\w+)-(\w+) ?:(.*)", line.text)
        if found is None:
            return self._fault(line, "fault_border_line")
        code, way = self._place_named(found[1]), found[2].lower()
        others = [self._place_named(other) for other in found[3].replace(",", " ").split()]
        odd = {way} - {"mv", "xc", *_COASTS} | {other.partition("/")[2].lower() for other in others} - {"", *_COASTS}
        if odd:
            return self._fault(line, "fault_special_border", mark=min(odd))
        province = self.tables["provinces"].get(code, {})
        if others == [code]:  # impassable, unless fleets can reach it: then it is an island
            if province.get("kind") == "land":
                province["kind"] = "impassable"
            return None
        if way != "mv" and province.get("kind") in ("land", "impassable"):
            province["kind"] = "coast"
        row = self.tables["army" if way == "mv" else "fleet"].setdefault(
            f"{code}/{way.upper()}" if way in _COASTS else code, []
        )
        row += [other for other in dict.fromkeys(others) if other not in row]
        return None

    def seed(self, lines: list[_Line], owners: list[_Line]) -> None:
        for line in lines[:1]:
            if found := re.fullmatch(r"S([0-9]{1,4})M", line.text, re.IGNORECASE):
                self.tables["year"] = int(found[1])
            else:
                self._fault(line, "fault_first_phase")
        for line in lines[1:]:
            found = re.fullmatch(r"(\w) ?: ?(\w+) (.+)", line.text)
            if found is None:
                self._fault(line, "fault_unit_line")
            elif found[1].upper() not in self.powers:
                self._fault(line, "fault_unnamed_power", letter=found[1])
            elif found[2].upper() not in ("A", "F", "ARMY", "FLEET"):
                self._fault(line, "fault_special_unit", mark=found[2])
            else:
                self.powers[found[1].upper()]["units"].append(f"{found[2][0].upper()} {self._place_named(found[3])}")
        if owners:
            self._owners(owners[0], "".join(line.text for line in owners).replace(" ", ""))

    def _owners(self, line: _Line, marks: str) -> None:
        provinces = self.tables["provinces"]
        if len(marks) != len(provinces):
            return self._fault(line, "fault_owners", count=str(len(provinces)))
        for letter, row in self.powers.items():
            owned = (code for code, mark in zip(provinces, marks.upper(), strict=True) if mark == letter)
            row["centers"] = [code for code in owned if provinces[code]["center"]]
        return None


def _key(name: str) -> str:
    return re.sub(r"\W", "", name.lower())
