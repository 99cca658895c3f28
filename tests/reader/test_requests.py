"""Plain requests, and answers to questions, as `judge parse` reads them."""

import pytest

from judge.cli import cases
from judge.reader import answers

OPENING = {"phase": "S1901M", "units": {"France": ["A PAR", "A MAR", "F BRE"]}, "now": "2031-01-06T12:00:00+00:00"}


def parse(text, role="player"):
    read = cases.parse(OPENING | {"power": "France", "role": role, "text": text})
    return read["orders"] + read["commands"], read["proposed"]


@pytest.mark.parametrize(
    ("text", "done", "proposed"),
    [
        ("what's the deadline?", ["STATUS"], []),
        ("map please", ["MAP"], []),
        ("wait!", ["SET WAIT"], []),
        ("oops, ignore that", ["UNDO"], []),
        ("A Par - Bur. Ready.", ["A PAR - BUR", "READY"], []),
        ("I quit", [], ["RESIGN"]),
        ("I'm away 28 Feb - 3 March", [], ["SET ABSENCE 2031-02-28 TO 2031-03-03"]),
        ("On holiday 20/1 to 24/1", [], ["SET ABSENCE 2031-01-20 TO 2031-01-24"]),
        ("Could we have half a day more?", [], ["VOTE EXTEND 12 hours"]),
        ("Let England and Italy know that I quit", [], ["PRESS TO England, Italy"]),
        ("paris to picardy and tell italy hello", [], ["A PAR - PIC", "PRESS TO Italy"]),
        ("I will not resign", [], []),
        ("Italy says he might quit", [], []),
        ("A Par - Bur. Scratch that.", [], []),
    ],
)
def test_a_player_asks(text, done, proposed):
    assert parse(text) == (done, proposed)


@pytest.mark.parametrize(
    ("text", "proposed"),
    [
        ("give them two more days", ["EXTEND 48 hours"]),
        ("Move the deadline to Friday at 6pm", ["SET DEADLINE 2031-01-10 18:00"]),
        ("Please ask a@players.test and b@players.test to join", ["INVITE a@players.test", "INVITE b@players.test"]),
        ("Thanks, the reminder worked.", []),
    ],
)
def test_nothing_that_a_master_asks_in_words_is_done_at_once(text, proposed):
    assert parse(text, "master") == ([], proposed)


@pytest.mark.parametrize(
    "text", ["yes", "Yes please!\n\nAnn", "ok why not", "yes I'm sure, sorry guys", "Ja tak", "Да"]
)
def test_a_clear_yes(text):
    assert answers.read(text) == [answers.YES]


@pytest.mark.parametrize(
    "text",
    [
        *("OK what is this", "Yes, but not Brest", "yes if Italy agrees", "Yes?", "Germany said yes", "I'm in Paris"),
        *(
            "Yes. Actually wait",
            "Leave me out of this one",
            "Нет, спасибо",
            "Ellers tak",
            "not ok",
            "ok, will look later",
        ),
        "Yes, I am out of the office until Monday.",
    ],
)
def test_no_clear_yes(text):
    assert answers.YES not in answers.read(text)


def test_a_mere_ok_does_nothing_grave():
    assert answers.read("ok") == [answers.YES] and answers.read("ok", grave=True) == []


def test_a_build_takes_the_kind_that_was_named_last():
    winter = {
        "phase": "W1901A",
        "units": {"France": []},
        "centers": {"France": ["PAR", "BRE", "MAR"]},
        "power": "France",
    }
    read = cases.parse(winter | {"text": "An army in Paris and boats in Brest and Marseilles"})
    assert read["orders"] == ["A PAR B", "F BRE B", "F MAR B"]
