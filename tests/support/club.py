"""A judge on a simulated clock, and people who write to it. Everything goes through mail."""

import email
import email.policy
from datetime import datetime, timedelta
from email.mime.text import MIMEText
from email.utils import format_datetime, make_msgid
from functools import cached_property

from judge.config import Settings
from judge.daemon.offered import registry
from judge.host.judge import Judge
from tests.support import race

JUDGE = "judge@judge.test"
POWERS = ["Austria", "England", "France", "Germany", "Italy", "Russia", "Turkey"]
RUNNERS = list(race.RUNNERS)


def address(name):
    return name if "@" in name else f"{name.lower()}@players.test"


def password(name):
    return f"{name.lower()}-sesame"


class Mail:
    def __init__(self, recipient, raw):
        self.to, self.raw = recipient, raw

    @cached_property
    def message(self):
        return email.message_from_bytes(self.raw, policy=email.policy.default)

    def __getitem__(self, header):
        return self.message[header] and str(self.message[header]).strip()

    @cached_property
    def text(self):
        return self.message.get_body(["plain"]).get_content().replace("\r\n", "\n")

    @property
    def html(self):
        return (part := self.message.get_body(["html"])) and part.get_content()

    def parts(self, content_type):
        return [part for part in self.message.walk() if part.get_content_type() == content_type]

    def __contains__(self, words):
        """Whatever the line breaks."""
        return " ".join(words.split()) in " ".join(f"{self['Subject']} {self.text}".split())

    def __repr__(self):
        return f"\n--- to {self.to}: {self['Subject']}\n{self.text}"


class Mails(list):
    def to(self, name):
        return Mails(mail for mail in self if mail.to == address(name))

    def saying(self, words):
        return Mails(mail for mail in self if words in mail)

    @property
    def readers(self):
        return sorted({mail.to.partition("@")[0].title() for mail in self})

    def __contains__(self, words):
        return bool(self.saying(words))

    def __add__(self, other):
        return Mails([*self, *other])


class Club:
    """Without `pictures` no map is drawn, which most stories do not need."""

    def __init__(self, home, now="2031-01-06T12:00:00+00:00", pictures=False, **settings):
        (home / "mailtemplates/phrases").mkdir(parents=True, exist_ok=True)
        (home / "mailtemplates/phrases/race.toml").write_text(race.PHRASES)
        self.settings = Settings(home=home, **{"address": JUDGE, "creators": ("*",)} | settings)
        self.judge = Judge(self.settings, {**registry(self.settings), "race": race.Race()})
        if not pictures:
            self.judge.pictures.get = lambda subject, language: None
        self.now, self.game, self.all = datetime.fromisoformat(now), "alpha", Mails()

    def letter(self, name, text, answering=None, headers=None, date=None):
        mail = MIMEText(text, "plain", "us-ascii" if text.isascii() else "utf-8")
        fields = {
            "From": address(name),
            "To": JUDGE,
            "Subject": "Orders",
            "Message-ID": make_msgid(domain="players.test"),
        }
        fields["Date"] = format_datetime(date or self.now + timedelta(seconds=15))
        if answering:
            fields["In-Reply-To"] = answering["Message-ID"]
            fields["References"] = f"{answering['References'] or ''} {answering['Message-ID']}".strip()
        lines = "".join(f"{key}: {value}\n" for key, value in (fields | (headers or {})).items() if value)
        return lines.encode() + mail.as_bytes()

    def signed(self, seat, text, sender=None, **more):
        return self.letter(sender or seat, f"SIGNON {seat}@{self.game} {password(seat)}\n{text}", **more)

    def collect(self):
        sent = Mails()
        while claimed := self.judge.outgoing(self.now, 100):
            self.judge.sent(claimed, self.now)
            sent += [Mail(mail.recipient, mail.raw) for mail in claimed]
        self.all += sent
        return sent

    def deliver(self, *letters, junk=False):
        self.now += timedelta(seconds=30)
        for letter in letters:
            self.judge.receive(letter, self.now, junk=junk)
        return self.collect()

    def write(self, name, text, **more):
        return self.deliver(self.letter(name, text, **more))

    def send(self, seat, text, **more):
        """Under the seat's password."""
        return self.deliver(self.signed(seat, text, **more))

    def reply(self, mail, text, sender=None, **more):
        return self.deliver(self.letter(sender or mail.to, text, answering=mail, **more))

    def latest(self, name):
        return self.all.to(name)[-1]

    def wait(self, **span):
        self.now += timedelta(**span)
        self.judge.advance(self.now)
        return self.collect()

    def pass_deadline(self):
        return self.wait(seconds=(self.deadline - self.now).total_seconds() + 60)

    def create(self, words="", setup=""):
        return self.write("Master", f"CREATE ?{self.game} {password('Master')} {words}\n{setup}")

    def join(self, *seats):
        joins = (f"SIGNON ?{self.game} {password(seat)}\nSET PREFERENCE {seat}" for seat in seats)
        return self.deliver(*map(self.letter, seats, joins))

    def start(self, words="", setup="", seats=None):
        sent = self.create(words, setup) + self.join(*seats or (RUNNERS if "race" in words else POWERS))
        assert self.status == "playing", sent
        return sent

    def show(self):
        return self.judge.show(self.game)

    def orders(self, seat):
        return sorted(self.show()["seats"][seat]["orders"])

    def player(self, seat):
        return self.show()["seats"][seat]["address"]

    @property
    def status(self):
        return self.show()["status"]

    @property
    def phase(self):
        return self.show()["phase"]

    @property
    def deadline(self):
        return datetime.fromisoformat(self.show()["deadline"])
