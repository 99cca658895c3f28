"""docs/promises.md names only tests that exist."""

import re
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs/promises.md"


def test_every_promise_names_a_test_that_exists():
    tables = PAGE.read_text().partition("\n## The fault runs")[0]
    rows = [line for line in tables.splitlines() if re.match(r"\| (?!Promise \||---)", line)]
    assert rows
    for row in rows:
        links = re.findall(r"\[([^]]+)\]\((\.\./tests/[^)]+)\)", row)
        assert links, row
        for words, file in links:
            assert f"\ndef test_{words.replace(' ', '_')}(" in (PAGE.parent / file).read_text(), (words, file)
