"""A judge's home and clock, with proxies between it and the real mail servers."""

from contextlib import contextmanager
from dataclasses import dataclass
from urllib.parse import quote

from judge.config import Settings
from judge.daemon.offered import registry
from judge.host.judge import Judge
from tests.faults import proxy
from tests.faults.clock import Clock
from tests.faults.keeper import Command
from tests.faults.people import People
from tests.support.club import JUDGE, password
from tests.support.mailstack import MailStack
from tests.support.running import Installed


@dataclass
class Rig:
    stack: MailStack
    imap: proxy.Imap
    smtp: proxy.Smtp
    clock: Clock
    command: Command
    people: People
    settings: Settings

    def send(self, power, text, game="alpha"):
        """Posts a mail under the seat's password."""
        letter = self.people.write(power, f"SIGNON {power}@{game} {password(power)}\n{text}", self.clock())
        self.people.post(letter)
        return letter

    @contextmanager
    def judge(self):
        """For a look into the database."""
        judge = Judge(self.settings, registry(self.settings))
        try:
            yield judge
        finally:
            judge.close()


@contextmanager
def rigged(folder, database_url):
    with MailStack() as stack, proxy.Imap(stack.imap_port) as imap, proxy.Smtp(stack.smtp_port) as smtp:
        installed = Installed(
            folder / "home",
            database_url,
            JUDGE_IMAP_URL=f"imap://{quote(JUDGE)}:{stack.password}@{proxy.HOST}:{imap.port}/INBOX",
            JUDGE_SMTP_URL=f"smtp://{proxy.HOST}:{smtp.port}",
            JUDGE_POLL_SECONDS="0.4",
            JUDGE_IMAP_TIMEOUT="1",
            JUDGE_SMTP_TIMEOUT="1",
            JUDGE_IDLE_SECONDS="2",
            JUDGE_ARCHIVE="false",
        )
        clock, settings = Clock(folder / "offset"), Settings(installed.home, JUDGE, database_url)
        yield Rig(stack, imap, smtp, clock, Command(installed.environment, folder, clock), People(stack), settings)
