import re
import subprocess
import sys
from pathlib import Path

import pytest

from judge.games.diplomacy import draw, start

ROOT = Path(__file__).parents[3]


def test_the_example_in_the_docs_runs_without_mail_database_or_grammar():
    docs = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    example, output = re.search(r"```python\n(.*?)```.*?```text\n(.*?)```", docs, re.DOTALL).groups()
    heavy = "{'sqlalchemy', 'sqlmodel', 'aiosmtplib', 'aioimaplib', 'lark', 'PIL', 'jinja2'}"
    code = f"{example}\nimport sys\nassert not {heavy} & set(sys.modules)"
    assert (
        subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True, cwd=ROOT).stdout
        == output
    )


def test_a_position_is_drawn():
    pytest.importorskip("judge.games.diplomacy.picture")
    assert draw(start()).startswith(b"\x89PNG") and draw(start(), "France", ["A PAR - BUR"]) != draw(start())
