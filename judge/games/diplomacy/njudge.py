"""njudge's `map.NAME` and `seed.NAME`, with the operator's `powers.NAME`, as the tables of a board file."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from judge.contract import Json, Phrase
from judge.games.diplomacy.boardfile import LETTERS
from judge.games.diplomacy.phrases import say
from judge.text import file_text, visible

_COASTS = ("nc", "sc", "ec", "wc")
_SETTINGS = ("hongkong", "gateway", "railway")  # the headings in a map's third part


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


def read(path: Path) -> tuple[Json, list[Phrase], list[Phrase]]:
    """The tables, faults and warnings, from the path of any of the three files.

    Raises OSError if the map or the seed is missing.
    """
    name = path.name.partition(".")[2]
    places, borders, *rest = _parts(path.with_name(f"map.{name}"))
    units, owners, *_ = _parts(path.with_name(f"seed.{name}"))
    board, powers = _Conversion(name), path.with_name(f"powers.{name}")
    if not powers.exists():
        marks = {line.text.partition(",")[2].strip()[:1] for line in places}
        letters = {line.text[0].upper() for line in units if line.text[1:2] == ":"}
        letters.update(mark for mark in marks if mark.isupper() or mark.isdigit())
        return {}, [say("fault_no_powers", file=powers.name, letters=sorted(letters))], []
    for step, lines in ((board.power, _parts(powers)[0]), (board.place, places), (board.border, borders)):
        for line in lines:
            step(line)
    if not board.faults:  # else every later line would repeat them
        board.settings([line for part in rest for line in part])
        board.seed(units, owners)
    return board.tables, board.faults, board.warnings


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
        self.warnings: list[Phrase] = []
        self.duality = False
        self.powers: dict[str, Json] = {}  # by njudge's letter
        self.codes: dict[str, str] = {}  # by each name and abbreviation

    def _fault(self, line: _Line, key: str, **args: str) -> None:
        self.faults.append(_about(line, key, **args))

    def _warn(self, line: _Line, key: str, **args: str) -> None:
        self.warnings.append(_about(line, key, **args))

    def _power_name(self, mark: str) -> str:
        """An unknown letter is passed on, for the checker to report."""
        row = self.powers.get(mark.upper())
        return next((name for name, each in self.tables["powers"].items() if each is row), mark)

    def power(self, line: _Line) -> None:
        if found := re.fullmatch(r"victory\W+([0-9]{1,4})", line.text, re.IGNORECASE):
            self.tables["victory"] = int(found[1])
        elif re.fullmatch(r"any ?cent(er|re)", line.text, re.IGNORECASE):
            self.tables["any_center"] = True
        elif line.text.lower() == "duality":
            self.duality = True
        elif found := re.fullmatch(r"(\w)[ :=,]+([^ ,]+)(?:[ ,]+([^ ,]+))?", line.text):
            mark, name = found[1].upper(), found[2]
            taken = {row["letter"] for row in self.powers.values()}
            free = (letter for letter in (mark, *name.upper(), *LETTERS) if letter in LETTERS and letter not in taken)
            row: Json = {"letter": next(free, mark), "adjective": found[3] or name, "homes": [], "units": []}
            self.tables["powers"][name] = self.powers[mark] = row
        else:
            self._fault(line, "fault_power_line")

    def place(self, line: _Line) -> None:
        name, _, rest = line.text.partition(",")
        if len(rest.split()) < 2:
            return self._fault(line, "fault_place_line")
        mark, *short = rest.split()
        if mark in ("r", "g"):  # a railway or a canal, which `settings` describes
            return None
        code = short[0].upper()
        self.codes |= {_key(each): code for each in (name, *short)}
        if not re.fullmatch("[wv]|[lxA-Z0-9]w?", mark):
            return self._fault(line, "fault_special_place", name=name, mark=mark)
        if code in self.tables["provinces"]:
            return self._fault(line, "fault_place_twice", code=code)
        center = mark[0] not in "lwv"
        kind = "sea" if mark in ("w", "v") else "land"
        row = {"name": name.strip(), "kind": kind, "center": center, "aliases": short[1:]}
        row |= {key: True for key, on in (("ice", mark == "v"), ("convoys", self.duality and mark[1:] == "w")) if on}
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
        found = re.fullmatch(r"(\w+)-(\w+)(?: ?:| )(.*)", line.text)
        if found is None:
            return self._fault(line, "fault_border_line")
        if ":" not in line.text:
            self._warn(line, "warning_no_colon")
        code, way = self._place_named(found[1]), found[2].lower()
        others = [self._place_named(other) for other in found[3].replace(",", " ").split()]
        for other in [other for other in others if way == "mv" and other.endswith("/MX")]:
            others.remove(other)
            self.tables["army"].setdefault(code, [])
            if (strait := " ".join(sorted((code, other[:-3])))) not in self.tables.setdefault("straits", []):
                self.tables["straits"].append(strait)
        odd = {way} - {"mv", "xc", *_COASTS} | {other.partition("/")[2].lower() for other in others} - {"", *_COASTS}
        if odd:
            return self._fault(line, "fault_special_border", mark=min(odd))
        province = self.tables["provinces"].get(code, {})
        if others == [code]:  # impassable, unless fleets can reach it: then it is an island
            if province.get("kind") == "land":
                province["kind"] = "impassable"
            return None
        if code in others:
            self._warn(line, "warning_own_neighbour", code=code)
            others = [other for other in others if other != code]
        if way != "mv" and province.get("kind") in ("land", "impassable"):
            province["kind"] = "coast"
        row = self.tables["army" if way == "mv" else "fleet"].setdefault(
            f"{code}/{way.upper()}" if way in _COASTS else code, []
        )
        row += [other for other in dict.fromkeys(others) if other not in row]
        return None

    def settings(self, lines: list[_Line]) -> None:
        """Each heading is followed by lines like `C: HK`, `SC: Egy med red` or `TSR: R Mos Prm Oms`."""
        heading = None
        for line in lines:
            name, colon, rest = (part.strip() for part in line.text.partition(":"))
            if not (colon and rest):
                heading = next((word for word in _SETTINGS if _key(name).startswith(word)), None)
                continue
            first, *others = rest.split()
            places = [self._place_named(other) for other in others]
            if heading == "railway":
                self.tables.setdefault("railways", {})[name] = {"power": self._power_name(first), "stations": places}
            elif heading == "gateway":
                self.tables.setdefault("canals", {})[name] = {"keeper": self._place_named(first), "ends": places}
            elif heading and (province := self.tables["provinces"].get(self._place_named(rest))):
                province["not_for"] = self._power_name(name)
            elif heading:
                self._fault(line, "fault_setting_line")

    def seed(self, lines: list[_Line], owners: list[_Line]) -> None:
        as_report = bool(lines) and self._first_phase(lines[0])
        marks = {mark.lower(): row for mark, row in self.powers.items()}
        marks |= {name.lower(): row for name, row in self.tables["powers"].items()}
        for line in lines[1:]:
            text = re.sub(r" ?\(([nsew])\w* coast\)", r"/\1c", line.text.rstrip("."))
            found = re.fullmatch(r"([\w-]+) ?: ?(\w+) (.+)", text)
            if found is None:
                self._fault(line, "fault_unit_line")
            elif found[1].lower() not in marks:
                self._fault(line, "fault_unnamed_power", letter=found[1])
            elif found[2].upper() not in ("A", "F", "ARMY", "FLEET"):
                self._fault(line, "fault_special_unit", mark=found[2])
            else:
                marks[found[1].lower()]["units"].append(f"{found[2][0].upper()} {self._place_named(found[3])}")
        if owners:
            self._owners(owners[0], "".join(line.text for line in owners).replace(" ", "").upper())
        elif as_report:
            for row in self.powers.values():
                row["centers"] = self._centers(unit[2:].partition("/")[0] for unit in row["units"])

    def _first_phase(self, line: _Line) -> bool:
        """Whether the seed is written as a report."""
        if found := re.fullmatch(r"S([0-9]{1,4})M", line.text, re.IGNORECASE):
            self.tables["year"] = int(found[1])
        elif found := re.fullmatch(r"[FW]([0-9]{1,4})[BA]", line.text, re.IGNORECASE):
            self.tables |= {"year": int(found[1]) + 1, "builds_first": True}
        elif found := re.fullmatch(r"Starting position for Spring of ([0-9]{1,4})\.?", line.text, re.IGNORECASE):
            self.tables["year"] = int(found[1])
            self._warn(line, "warning_report")
            return True
        else:
            self._fault(line, "fault_first_phase")
        return False

    def _centers(self, codes: Iterable[str]) -> list[str]:
        return [code for code in codes if self.tables["provinces"].get(code, {}).get("center")]

    def _owners(self, line: _Line, marks: str) -> None:
        """A line of the wrong length is plain enough if each of its owners stands at a centre."""
        provinces = self.tables["provinces"]
        owners = {code: mark for code, mark in zip(provinces, marks, strict=False) if mark.isalnum()}
        if (named := set(owners.values())) - self.powers.keys() and self.powers.keys() - named:
            return self._warn(line, "warning_other_owners")
        aligned = len(self._centers(owners)) == sum(map(str.isalnum, marks))
        if len(marks) != len(provinces):
            if not aligned:
                return self._fault(line, "fault_owners", count=str(len(provinces)))
            self._warn(line, "warning_owners_length", count=str(len(provinces)))
        for letter, row in self.powers.items():
            row["centers"] = self._centers(code for code, mark in owners.items() if mark == letter)
        return None


def _about(line: _Line, key: str, **args: str) -> Phrase:
    return say("fault_in_line", file=line.file, number=line.number, fault=say(key, text=line.text[:60], **args))


def _key(name: str) -> str:
    return re.sub(r"\W", "", name.lower())
