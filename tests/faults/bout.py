"""Plays scripted games through the daemon, under every fault at once."""

import itertools
import re
import time
from collections import Counter
from contextlib import ExitStack, contextmanager
from datetime import timedelta
from email.utils import parsedate_to_datetime
from random import Random

from tests.faults import audit, proxy, script
from tests.faults.disk import Disk
from tests.faults.keeper import Keeper
from tests.faults.rig import rigged
from tests.support.club import JUDGE, address, password

MISHAPS = ("filed under Junk", "delivered twice", "delivered again later")

_PATIENCE = 240  # seconds for any one wait
_NUDGE = timedelta(minutes=10)  # when nothing moves, so that claims and back-offs run out
_MINUTE = timedelta(minutes=1)


def kills(counts):
    return sum(count for what, count in counts.items() if what.startswith("SIGKILL"))


def play(folder, database_url, seed, games, steps, daemons=1):
    """Returns the counts of what happened. Raises AssertionError if a promise was broken."""
    random = Random(seed)
    variants = zip(range(games), itertools.cycle(script.PLAYERS))
    scripts = [script.undisturbed(folder / f"calm{n}", f"game{n}", kind, steps, random) for n, kind in variants]
    with Disk(folder / "home") as disk, rigged(folder, database_url) as rig:
        bout, broken = Bout(rig, disk, scripts, random), []
        keepers = [Keeper(rig.command, Random(random.random())) for _ in range(daemons)]
        with ExitStack() as running:
            try:
                bout.play([running.enter_context(keeper) for keeper in keepers])
            except TimeoutError as waited:
                broken.append(f"never came: {waited}")
        broken += [f"the daemon ended with status {status}" for keeper in keepers for status in keeper.crashes]
        broken += audit.broken_promises(rig, scripts, bout.given_up)
        assert not broken, "\n".join(broken)
        killed = sum((keeper.kills for keeper in keepers), Counter())
        return bout.counts + killed + rig.imap.dealt + rig.smtp.dealt + audit.totals(rig, scripts)


class Bout:
    def __init__(self, rig, disk, scripts, random):
        self.rig, self.disk, self.scripts, self.random = rig, disk, scripts, random
        self.people, self.counts, self.given_up = rig.people, Counter(), set()
        self._mishaps = proxy.deck(random, MISHAPS, 8)
        self._again, self._validities = [], itertools.count(1000)

    def play(self, keepers):
        rig, self.keeper = self.rig, keepers[0]
        rig.imap.cards = proxy.deck(Random(self.random.random()), proxy.IMAP_FAULTS, 100)
        rig.smtp.cards = proxy.deck(Random(self.random.random()), [*proxy.SMTP_FAULTS, *[proxy.REWRITTEN] * 15], 60)
        self._start()
        news = [game.openings for game in self.scripts]
        for number, steps in enumerate(zip(*(game.steps for game in self.scripts), strict=True)):
            letters = self._orders(news, steps)
            with self._database_trouble(number % 3 == 0):
                self._post(letters, renumber=number % 3 == 1)
            # At once: the judge has had no time to read the orders, and must do so before it plays.
            rig.clock.move(timedelta(hours=script.HOURS_A_STEP + 12))
            self.counts["clock put forward"] += 1
            news = [step.results for step in steps]
            self._await_news(news, put_back=number % 2 == 0)
        self._confirm_a_question(news[0])
        for keeper in keepers:
            keeper.killing = False
        rig.imap.calm()
        rig.smtp.calm()
        self._await("an answer to every mail, and an empty queue", lambda: audit.at_rest(rig, self.given_up))

    def _start(self):
        for game in self.scripts:
            self.people.post(self.people.write("Master", script.creation(game.name, game.variant), self.rig.clock()))
        self._await("the games' creation", lambda: len(self.people.answers()) >= len(self.scripts))
        for game in self.scripts:
            with self.rig.judge() as judge:
                script.sow(judge, game.name, game.seed)
            for seat, player in script.PLAYERS[game.variant].items():
                self.people.post(self.people.write(player, script.joining(game.name, seat), self.rig.clock()))
        self._await_news([game.openings for game in self.scripts])

    def _orders(self, news, steps):
        """A list of letters for each seat, oldest first. Most are replies, and some give the password."""
        clock, seats = self.rig.clock, []
        asking = [{to: self.people.copies(to, subject)[-1] for to, subject in told.items()} for told in news]
        now = max(clock(), *(parsedate_to_datetime(mail["Date"]) for mails in asking for mail in mails.values()))
        for game, mails, step in zip(self.scripts, asking, steps, strict=True):
            for power, texts in step.orders.items():
                seats.append(letters := [])
                player = script.PLAYERS[game.variant][power]
                for at, text in enumerate(texts, 1):
                    answering = mails[address(player)] if self.random.random() < 0.75 else None
                    signon = "" if answering else f"SIGNON {power}@{game.name} {password(power)}\n"
                    letters.append(self.people.write(player, signon + text, now + at * _MINUTE, answering))
        clock.move(now + 5 * _MINUTE - clock())
        return seats

    def _confirm_a_question(self, results):
        """A reply asks for a new password. The judge's question must outlast the faults, and its YES count once."""
        people, asker = self.people, address(script.ASKS_A_QUESTION)

        def questions():
            return [mail for mail in people.mails.to(asker) if "Please confirm" in mail["Subject"]]

        result = people.copies(asker, results[asker])[-1]
        self._post([[people.write(asker, "SET PASSWORD parsley", self.rig.clock(), result)]], renumber=False)
        self._await("the judge's question", questions)
        yes = people.write(asker, "Yes", self.rig.clock(), questions()[-1])
        self._post([[yes, yes]], renumber=False)
        self._await("the answer to a YES", lambda: yes["Message-ID"] in people.answers())
        self.counts["questions confirmed"] += 1

    def _post(self, seats, renumber):
        post, self._again = self._again, []
        self.random.shuffle(seats)
        for letters in seats:
            if len(letters) > 1 and self.random.random() < 0.7:
                self.counts["superseded orders arriving last"] += 1
                letters.reverse()
        for letter in filter(None, itertools.chain(*itertools.zip_longest(*seats))):
            if mishap := next(self._mishaps):
                self.counts[mishap] += 1
            post += [(letter, mishap == "filed under Junk")] * (2 if mishap == "delivered twice" else 1)
            self._again += [(letter, self.random.random() < 0.5)] if mishap == "delivered again later" else []
        for at, (letter, junk) in enumerate(post):
            if renumber and at == len(post) // 2:
                self._renumber()
            self.people.post(letter, junk)

    def _renumber(self):
        """The mailbox is rebuilt without half of its old mail, so that new mail lies below the judge's mark."""
        stack, box = self.rig.stack, self.rig.stack.folder / "boxes" / JUDGE
        stack.stop_imap()
        self.people.clear_out()
        for index in [*box.glob("dovecot-uidlist"), *box.glob("dovecot*.index*")]:
            index.unlink(missing_ok=True)
        stack.start_imap()
        for folder in ("INBOX", "Junk"):
            stack.renumber(JUDGE, next(self._validities), folder)
        self.counts["UIDVALIDITY changed"] += 1

    @contextmanager
    def _database_trouble(self, wanted):
        if not wanted:
            yield
        elif url := self.rig.settings.database_url:
            yield
            _end_sessions(url)
            self.counts["database sessions ended"] += 1
        else:
            complaints, give_up = self._complaints(), time.monotonic() + 2
            with self.disk.full(self.keeper.process, self.rig.command.log):
                yield
                while self._complaints() == complaints and time.monotonic() < give_up:
                    time.sleep(0.05)
            self.counts["disk full"] += 1
            self.counts["writes refused by a full disk"] += self._complaints() - complaints

    def _complaints(self):
        return self.rig.command.log.count("the database cannot be used")

    def _await_news(self, news, put_back=False):
        def arrived():
            return [bool(self.people.copies(*mail)) for told in news for mail in told.items()]

        if put_back:
            self._await("a first result", lambda: any(arrived()))
            self.rig.clock.move(-timedelta(minutes=self.random.choice((10, 90, 300))))
            self.counts["clock put back"] += 1
        self._await(f"the mails {sorted({s for told in news for s in told.values()})}", lambda: all(arrived()))
        self._operate()
        # A kill may have kept the judge from noting that a mail went, and then the step's time has not begun.
        self._await("an empty queue", lambda: not audit.has_queued_mail(self.rig))

    def _await(self, what, done):
        give_up, quiet = time.monotonic() + _PATIENCE, 0
        while not done():
            if time.monotonic() > give_up:
                raise TimeoutError(what)
            time.sleep(0.1)
            quiet = 0 if self.people.look() else quiet + 1
            if quiet % 4 == 3:
                self.rig.clock.move(_NUDGE)
            if quiet % 12 == 11:
                self._operate()

    def _operate(self):
        """What an operator does about mail that was given up."""
        listed = re.findall(r"(?m)^(\d+)  .* UTC  (\S+)  .*\b55\d\b", self.rig.command("failed")[1])
        for number, recipient in listed:
            self.given_up.add(recipient)
            self.counts["given up, listed and retried"] += "queued" in self.rig.command("failed", "--retry", number)[1]


def _end_sessions(url):
    import psycopg

    others = "datname = current_database() AND pid <> pg_backend_pid()"
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE {others}")
