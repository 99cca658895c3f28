"""The boards that a judge offers, and a game's options."""

import json
from functools import lru_cache
from pathlib import Path

from judge.contract import Json, Refusal
from judge.games.diplomacy import boardfile
from judge.games.diplomacy.board import Board
from judge.games.diplomacy.phrases import say
from judge.games.diplomacy.position import Hiding, Terms


def _key(name: str) -> str:
    return "_".join(name.lower().replace("-", " ").split())


class BoardLibrary:
    """The shipped boards, and those in the operator's folder. A shipped name cannot be taken over."""

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder

    def _files(self) -> dict[str, Path]:
        if self.folder is None or not self.folder.is_dir():
            return {}
        paths = [path for path in sorted(self.folder.iterdir()) if not path.name.startswith(".")]
        maps = {_key(path.name[4:]): path for path in paths if path.name.lower().startswith("map.")}
        return maps | {_key(path.stem): path for path in paths if path.suffix.lower() == ".toml"}

    def names(self) -> list[str]:
        return list(dict.fromkeys([*boardfile.SHIPPED, *map(str, Hiding), "diplomacy", *self._files()]))

    def options(self, variant: str) -> Json:
        """An operator's board is copied in whole, so that the game outlives the file."""
        name = "standard" if _key(variant) == "diplomacy" else _key(variant)
        if name in boardfile.SHIPPED:
            return {"variant": name}
        path = self._files().get(name)
        if path is None and name in list(Hiding):
            return {"variant": "standard", "hiding": name}
        if path is None:
            known = [known for known in self.names() if known != "diplomacy"]
            raise Refusal(say("unknown_variant", name=variant, known=known))
        from judge.games.diplomacy.boardcheck import examine

        tables, faults, _ = examine(path)
        if faults:
            raise Refusal(say("faulty_variant", name=name, faults=faults[:5]))
        return {"variant": name, "board": tables}


def board_of(options: Json) -> Board:
    if "board" in options:
        return _embedded(options["variant"], json.dumps(options["board"]))
    return boardfile.shipped(options["variant"])


@lru_cache(maxsize=64)
def _embedded(name: str, tables: str) -> Board:
    return boardfile.build(name, json.loads(tables))


def terms_of(options: Json) -> Terms:
    board = board_of(options)
    return Terms(
        options.get("victory", board.victory),
        options.get("any_center", board.any_center),
        options.get("last_year"),
        Hiding(options["hiding"]) if options.get("hiding") else None,
    )
