import json
from pathlib import Path

import pytest

from judge.games.diplomacy import cases, dump
from judge.wording.phrases import Phrasebook
from tests.games.diplomacy.positions import POSITIONS
from tests.support.outside import outside

BOOK = Phrasebook()


def typed_cases():
    for line in Path(__file__).with_name("typed_orders.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("@"):
            _, name, power = line.split()
        elif line and not line.startswith("#"):
            text, _, answer = line.rpartition(" =>")
            orders = [order.strip() for order in answer.rstrip("!~").split(";") if order.strip()]
            problem = None if answer.endswith("~") else answer.endswith("!")
            yield pytest.param(name, power, text.replace("\\n", "\n"), orders, problem, id=text[:70])


@pytest.mark.parametrize(("name", "power", "text", "orders", "problem"), list(typed_cases()))
def test_what_is_filed(name, power, text, orders, problem):
    filed, problems = cases.parse(dump(POSITIONS[name]) | {"power": power, "text": text})
    said = [BOOK.words(each) for each in problems]
    assert sorted(filed) == sorted(orders), said
    assert problem in (None, bool(said)), said


def test_the_outside_order_cases():
    for line in outside("orders.jsonl").read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        filed, problems = cases.parse(case)
        assert sorted(filed) == sorted(case["expect"]), case["id"]
        assert case.get("problem", bool(problems)) == bool(problems), case["id"]
