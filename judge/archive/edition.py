"""What every page depends on, so that a change to any of it has them all written again."""

import secrets
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from judge.archive import files
from judge.wording import Phrasebook

FILE = ".edition"


@dataclass(frozen=True, slots=True)
class Edition:
    pages: str
    pictures: str  # outlasts a change of wording, since pictures are dear

    @classmethod
    def found(cls, folder: Path) -> Self | None:
        try:
            return cls(*(folder / FILE).read_text(encoding="ascii").split())
        except (FileNotFoundError, TypeError, ValueError):
            return None

    @classmethod
    def after(cls, old: Self | None, pages: str) -> Self:
        return cls(pages, old.pictures if old else secrets.token_hex(6))

    def save(self, folder: Path) -> None:
        files.write(folder / FILE, f"{self.pages} {self.pictures}\n".encode())


def of_templates(phrasebook: Phrasebook, *facts: object) -> str:
    patterns = ("archive/*.*", "phrases/**/*.toml")
    paths = sorted(path for folder in phrasebook.folders for pattern in patterns for path in folder.glob(pattern))
    return files.digest(facts, [path.read_bytes() for path in paths])
