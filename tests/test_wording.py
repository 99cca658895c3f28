"""Every phrase that the host says exists, and is given what its template needs."""

import ast
import re
from pathlib import Path

from jinja2 import meta

import judge
from judge.contract import Entry, Listing, Paragraph, Table, say
from judge.wording import Phrasebook, blocks
from judge.wording.layout import Layout
from judge.wording.phrases import JINJA

SOURCE = Path(judge.__file__).parent


def sayings():
    folders = ("host", "public", "archive", "wording")
    for path in (path for folder in folders for path in (SOURCE / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text())):
            if (
                isinstance(node, ast.Call)
                and getattr(node.func, "id", "") == "say"
                and isinstance(node.args[0], ast.Constant)
            ):
                yield node.args[0].value, {keyword.arg for keyword in node.keywords}


def test_every_phrase_has_its_words_and_its_arguments():
    phrasebook, jinja = Phrasebook(), JINJA
    found = list(sayings())
    assert len(found) > 200
    for key, given in found:
        book, _, entry = key.partition(".")
        source = phrasebook.book(book)[entry]
        needed = meta.find_undeclared_variables(jinja.parse(source)) - set(re.findall(r"(\w+) is defined", source))
        assert None in given or needed <= given, key


def test_the_text_part_is_72_columns_whatever_it_holds():
    layout, long = Layout(Phrasebook()), "x" * 100 + " word" * 40
    pieces = [
        Paragraph(long),
        Table(["a", long], [[long, long], ["", "b"]]),
        Listing([Entry(long, [long]), Entry("a", [long])]),
    ]
    text = layout.text(layout.worded(pieces))
    assert max(map(len, text.splitlines())) <= 72 and text.count("x") == 700


def test_stored_blocks_say_the_same_as_before():
    layout = Layout(Phrasebook())
    pieces = [
        Paragraph(say("news.setting", change=say("options.lists", addresses=("a", "b")))),
        Listing([Entry('{"$": 1}')]),
    ]
    assert layout.worded(blocks.loads(blocks.dumps(pieces))) == layout.worded(pieces)
