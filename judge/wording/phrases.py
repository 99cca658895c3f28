"""Phrases into words. Each entry of `phrases/BOOK.toml` is a small Jinja template."""

import textwrap
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from jinja2 import Environment, StrictUndefined, Template

from judge import resources
from judge.contract import Argument, Labels, Phrase, Text


def _series(items: Sequence[object], word: str = "and") -> str:
    *most, last = [str(item) for item in items] or [""]
    return f"{', '.join(most)} {word} {last}" if most else last


def _counted(number: int, one: str, many: str | None = None) -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def _opening(words: object) -> str:
    text = str(words)
    return text[:1].upper() + text[1:]


def _headline(words: object) -> str:
    return textwrap.shorten(str(words).partition(". ")[0].rstrip(".:"), 80, placeholder="...")


_JINJA = Environment(undefined=StrictUndefined, autoescape=False)
_JINJA.filters.update(series=_series, counted=_counted, opening=_opening, headline=_headline)
_template = cache(_JINJA.from_string)


class Phrasebook:
    """An operator's `overrides/phrases/BOOK.toml` replaces single entries.

    Filters: `names | series` or `series("or")` gives "A, B and C"; `n | counted("unit")` gives "2 units";
    `words | opening` gives them a capital; `words | headline` gives their first sentence, for a subject.
    """

    def __init__(self, overrides: Path | None = None) -> None:
        self.folders = [resources.folder("mailtemplates"), *([overrides] if overrides else [])]
        self._books: dict[str, dict[str, str]] = {}
        self._compiled: dict[str, Template | str] = {}

    def words(self, text: Text) -> str:
        """Plain text on one line. Arguments are values, never templates."""
        if isinstance(text, str):
            return text
        template = self._compiled.get(text.key) or self._compile(text.key)
        if isinstance(template, str):
            return template
        return template.render({name: self._value(value) for name, value in text.args.items()}).strip()

    @property
    def labels(self) -> Labels:
        return self.book("map")

    def book(self, name: str) -> dict[str, str]:
        if name not in self._books:
            self._books[name] = resources.phrases(name, *self.folders[1:])
        return self._books[name]

    def _compile(self, key: str) -> Template | str:
        book, _, entry = key.partition(".")
        source = " ".join(self.book(book)[entry].split())
        self._compiled[key] = _template(source) if "{" in source else source
        return self._compiled[key]

    def _value(self, value: Argument) -> object:
        if isinstance(value, Phrase):
            return self.words(value)
        if isinstance(value, list | tuple):
            return [self._value(item) for item in value]
        return value
