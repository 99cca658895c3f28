"""Which mail the daemon takes in, and in what order."""

import asyncio
import imaplib
import logging
import re
import threading
import time
from dataclasses import replace

import pytest

from judge.daemon.reading import Reader
from judge.host.core import passwords
from judge.host.core.passwords import Verified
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


def test_mail_that_arrives_during_a_hash_waits_only_if_it_is_for_the_same_game(race, read, stack, caplog, monkeypatch):
    alpha = race.latest("Tortoise")
    race.game = "beta"
    race.start("race")
    beta = race.latest("Snail")
    race.game, race.judge.verified = "alpha", Verified()
    read()
    hashing, go_on, hashed = threading.Event(), threading.Event(), passwords._hashed
    monkeypatch.setattr(passwords, "_hashed", lambda *given: (hashing.set(), go_on.wait(30), hashed(*given))[-1])

    def arrive(*letters):
        with stack.imap(JUDGE) as client:
            for letter in letters:
                client.append("INBOX", None, None, letter)

    async def story():
        reader = Reader(race.judge, lambda: race.now, go_on.set)  # the hash ends once any mail has been run
        watching = asyncio.create_task(reader.watch(lambda: None))
        arrive(race.signed("Hare", "run 1"))
        draining = asyncio.create_task(reader.drain())
        await asyncio.to_thread(hashing.wait, 30)
        arrive(race.letter("Tortoise", "run 2", answering=alpha), race.letter("Snail", "run 3", answering=beta))
        await draining
        await reader.drain()
        watching.cancel()
        await asyncio.wait([watching])
        await reader.mailbox.close()

    asyncio.run(story())
    assert re.findall(r"mail from (\w+)@\S+ taken", caplog.text) == ["snail", "hare", "tortoise"]
    assert [race.orders(name) for name in ("Hare", "Tortoise")] == [["run 1"], ["run 2"]]
