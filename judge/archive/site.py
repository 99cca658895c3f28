"""What the writers of pages share: the folder, the templates and the pictures."""

import struct
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from urllib.parse import quote

from judge.archive import files
from judge.archive.edition import Edition
from judge.contract import Json, Registry, say
from judge.resources import BASE_LANGUAGE
from judge.store.database import Database
from judge.wording.blocks import Figure
from judge.wording.layout import Layout

_ASSETS = ("style.css", "steps.js", "zoom.js", "orders.js", "board.js", "draft.js")


@dataclass(frozen=True, slots=True)
class Picture:
    name: str
    alt: str
    width: int
    height: int


@dataclass(frozen=True)
class Site:
    folder: Path
    address: str
    edition: Edition
    database: Database
    registry: Registry
    layout: Layout
    draw: Callable[[Json, str], bytes | None]
    suffix: str = ""  # in the names of pages that there are in several languages

    def in_language(self, language: str | None) -> "Site":
        """A game's pages may be in another language than the rest. Their edition then differs too."""
        if language in (None, self.layout.language):
            return self
        edition = replace(self.edition, pages=f"{self.edition.pages}-{language}")
        return replace(self, layout=self.layout.in_language(str(language)), edition=edition, suffix=f".{language}")

    @property
    def picture_marks(self) -> list[str]:
        """What the name of every picture changes with."""
        return [self.edition.pictures, *({self.layout.language} - {BASE_LANGUAGE})]

    def write_assets(self) -> None:
        jinja = self.layout.jinja
        assert jinja.loader is not None
        for name in _ASSETS:
            files.write(self.folder / "assets" / name, jinja.loader.get_source(jinja, f"archive/{name}")[0].encode())

    def write_page(self, path: Path, template: str, mark: str = "", /, **values: Any) -> None:
        html = self.layout.jinja.get_template(f"archive/{template}.html").render(
            root="../" * (len(path.relative_to(self.folder).parts) - 1),
            edition=self.edition.pages,
            address=self.address,
            language=self.layout.language,
            say=self._say,
            words=self.layout.words,
            worded=self.layout.worded,
            mailto=self._mailto,
            **values,
        )
        files.write_page(path, html, mark)

    def picture(self, path: Path, figure: Figure) -> Picture | None:
        """Drawn unless it is there already, so its name must change with what it shows."""
        if not path.exists() or not path.stat().st_size:  # a power cut can leave one empty
            if (png := self.draw(figure.subject, self.layout.language)) is None:
                return None
            files.write(path, png)
        with path.open("rb") as file:
            width, height = struct.unpack(">16xII", file.read(24))
        return Picture(path.name, self.layout.words(figure.alt), width, height)

    def _say(self, key: str, /, **args: Any) -> str:
        return self.layout.words(say(f"archive.{key}", **args))

    def _mailto(self, body: str) -> str:
        text = quote(body + "\r\n", safe="")
        return f"mailto:{quote(self.address, safe='@')}?subject={quote(self._say('mail_subject'))}&body={text}"
