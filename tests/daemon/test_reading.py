"""Which mail the daemon takes in, and in what order."""

import asyncio
import imaplib
import logging
import re
import time
from dataclasses import replace

import pytest

from judge.daemon.reading import Reader
from judge.host.passwords import Verified
from tests.support.club import JUDGE
from tests.support.mailstack import MailStack


@pytest.fixture(scope="module")
def stack():
    with MailStack() as stack:
        yield stack


@pytest.fixture
def read(race, stack, caplog, monkeypatch):
    """Puts mails in an empty inbox and drains it. Returns their senders, in the order of handling."""
    monkeypatch.setenv("SSL_CERT_FILE", str(stack.certificate))
    caplog.set_level(logging.INFO, "judge")
    race.judge.settings = replace(race.settings, imap_url=stack.imap_url(JUDGE))

    async def drain():
        reader = Reader(race.judge, lambda: race.now, lambda: None)
        await reader.drain()
        await reader.mailbox.close()

    def run(*letters, arrived=None):
        caplog.clear()
        with stack.imap(JUDGE) as client:
            if client.select()[1] != [b"0"]:
                client.store("1:*", "+FLAGS", r"\Deleted")
            client.close()
            for letter in letters:
                client.append("INBOX", None, arrived and imaplib.Time2Internaldate(arrived), letter)
        asyncio.run(drain())
        return re.findall(r"mail from (\w+)@", caplog.text)

    return run


def test_mail_from_before_the_judge_gets_no_answer(race, read):
    assert read(race.letter("Aunt", "HELP"), arrived=time.time() - 86400) == ["aunt"]
    assert not race.collect()
    read(race.letter("Uncle", "HELP"))
    assert race.collect().readers == ["Uncle"]


@pytest.mark.parametrize("flooder", ["a stranger", "a robot", "a player"])
def test_a_flood_from_one_sender_delays_no_one_elses_orders(race, read, flooder):
    def junk(number):
        if flooder == "a player":
            return race.signed("Hare", f"STATUS\nThis is number {number}.")
        return race.letter("Hare", "HELP", headers={"Auto-Submitted": "auto-replied" if flooder == "a robot" else ""})

    handled = read(*map(junk, range(120)), race.signed("Snail", "run 1"))
    assert len(handled) == 121 and handled.index("snail") <= 50
    assert race.orders("Snail") == ["run 1"]


def test_a_mail_that_waits_for_a_hash_holds_up_its_own_game_and_no_other(race, read):
    alpha = race.latest("Tortoise")
    race.game = "beta"
    race.start("race")
    beta = race.latest("Snail")
    race.game, race.judge.verified = "alpha", Verified()
    handled = read(
        race.signed("Hare", "run 1"),
        race.letter("Tortoise", "run 2", answering=alpha),
        race.letter("Snail", "run 3", answering=beta),
    )
    assert handled == ["snail", "hare", "tortoise"]
    assert [race.orders(name) for name in ("Hare", "Tortoise", "Snail")] == [["run 1"], ["run 2"], []]
