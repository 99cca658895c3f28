"""One run of the `judge` command in a forked process: on the moved clock, and telling what work it is at.

The parent that forks them has imported this module and built the grammars. It has opened no judge.
"""

import gc
import os
import sys

import apscheduler.schedulers.asyncio  # noqa: F401
import psycopg  # noqa: F401
import pytest  # noqa: F401 - a forked process imports its parent's main script
import sqlalchemy.dialects.postgresql.psycopg
import sqlalchemy.dialects.sqlite  # noqa: F401

import judge.mail.servers.smtp_connection
from judge.cli import app, home, main, operating, running  # noqa: F401
from judge.daemon import sending, service
from judge.games.diplomacy.game import Diplomacy
from judge.host.core import passwords
from judge.host.incoming import process_mail
from judge.host.judge import Judge
from judge.host.turns import play
from judge.reader import command_parser

WORKS = TAKING, PLAYING, SENDING = "taking in mail", "playing a step", "sending"


def live(arguments, environment, log, clock, beats=None, busy=None):
    """Each piece of work is announced on the pipe `beats`. `busy` shares which of WORKS are under way."""
    os.environ.clear()
    os.environ.update(environment)
    with open(log, "ab") as file:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(file.fileno(), stream.fileno())
    passwords.COST = 10
    daemon = service.Daemon
    service.Daemon = lambda judge, *_: daemon(judge, clock)
    home.clock = lambda now: clock
    if beats:
        _watch(beats, busy)
    sys.argv = ["judge", *arguments]
    main()


def _watch(beats, busy):
    def begins(work):
        busy[WORKS.index(work)] = True
        os.write(beats.fileno(), bytes([WORKS.index(work)]))

    def announced(function, work):
        def call(*arguments, **options):
            begins(work)
            return function(*arguments, **options)

        return call

    def ending(function, work):
        def call(*arguments, **options):
            try:
                return function(*arguments, **options)
            finally:
                busy[WORKS.index(work)] = False

        return call

    async def send(sender, claimed, original=sending.Sender._send):
        try:
            await original(sender, claimed)
        finally:
            busy[WORKS.index(SENDING)] = False

    relay = judge.mail.servers.smtp_connection.Relay
    process_mail.run, Judge.offer = announced(process_mail.run, TAKING), ending(Judge.offer, TAKING)
    play.step, Judge._attend_next = announced(play.step, PLAYING), ending(Judge._attend_next, PLAYING)
    relay.send, sending.Sender._send = announced(relay.send, SENDING), send


def _build_grammars():
    command_parser.parse("SET WAIT")
    rules = Diplomacy(None)
    rules.amend(rules.start(rules.options("standard"), ""), "France", (), "A PAR - BUR")
    gc.freeze()


_build_grammars()
