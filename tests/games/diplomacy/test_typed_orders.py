import json
from pathlib import Path

import pytest

from judge.cli import cases
from judge.games.diplomacy import dump
from tests.games.diplomacy.positions import POSITIONS
from tests.support.outside import outside


def typed_cases():
    for line in Path(__file__).with_name("typed_orders.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("@"):
            _, name, power = line.split()
        elif line and not line.startswith("#"):
            text, _, answer = line.rpartition(" =>")
            yield pytest.param(name, power, text.replace("\\n", "\n"), answer.strip(), id=text[:70])


@pytest.mark.parametrize(("name", "power", "text", "answer"), list(typed_cases()))
def test_what_is_filed(name, power, text, answer):
    read = cases.parse(dump(POSITIONS[name]) | {"power": power, "text": text})
    orders = sorted(order.strip() for order in answer.strip("?!~").split(";") if order.strip())
    if answer.startswith("?"):
        assert read["proposed"] and sorted(read["orders"] + read["proposed"]) == orders, read
    else:
        assert sorted(read["orders"]) == orders, read
        assert answer.endswith("~") or answer.endswith("!") == bool(read["problems"] + read["proposed"]), read


def test_the_outside_order_cases_are_read_with_no_question():
    for line in outside("orders.jsonl").read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        read = cases.parse(case)
        assert (sorted(read["orders"]), read["proposed"]) == (sorted(case["expect"]), []), case["id"]
        assert case.get("problem", bool(read["problems"])) == bool(read["problems"]), case["id"]
