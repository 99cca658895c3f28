"""The words of dates and spans, from `grammar/LANGUAGE/dates.toml`. Those of all languages are read together."""

import re
from collections.abc import Iterator
from typing import Any

from judge import resources


def _lists(name: str) -> Iterator[Any]:
    for language in dict.fromkeys((resources.BASE_LANGUAGE, *resources.languages())):
        if found := resources.word_list(language, "dates").get(name):
            yield found


def words(name: str) -> list[str]:
    return [word for listed in _lists(name) for word in listed.split()]


def any_of(name: str) -> str:
    """The words as part of a regular expression."""
    return f"(?:{'|'.join(map(re.escape, words(name)))})"


def numbers(name: str) -> dict[str, int]:
    """Each word of a table, with the number that it stands under."""
    return {word: int(number) for table in _lists(name) for number, listed in table.items() for word in listed.split()}


def position(word: str, name: str) -> int | None:
    """Of a month or a weekday, from three letters of it or more."""
    rows = (enumerate(row) for row in _lists(name)) if len(word) >= 3 else ()
    return next((n for row in rows for n, listed in row if any(each.startswith(word) for each in listed.split())), None)
