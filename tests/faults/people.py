"""The master and the players, who know only their mailboxes on the stack."""

from contextlib import suppress
from email.mime.text import MIMEText
from email.utils import format_datetime, make_msgid

from tests.support.club import JUDGE, Mail, Mails, address
from tests.support.embedded import eventually


class People:
    def __init__(self, stack):
        self.stack, self.mails, self.written = stack, Mails(), []
        self._by_subject, self._read, self._posted = {}, set(), 0

    def _files(self, user):
        """By their lasting names: Dovecot moves a file, and adds flags to its name."""
        box = self.stack.folder / "boxes" / user
        return {path.name.partition(":")[0]: path for part in ("new", "cur") for path in (box / part).iterdir()}

    def look(self):
        """Whether there was anything new."""
        known = len(self.mails)
        for user in set(self.stack.users) - {JUDGE}:
            for name, path in self._files(user).items():
                if (user, name) not in self._read:
                    with suppress(FileNotFoundError):
                        self.mails.append(mail := Mail(user, path.read_bytes()))
                        self._by_subject.setdefault((user, mail["Subject"].partition(":")[0]), []).append(mail)
                        self._read.add((user, name))
        return len(self.mails) > known

    def answer_to(self, letter):
        """The judge's answer, once it has come."""
        return eventually(lambda: (self.look(), self.answers().get(letter["Message-ID"]))[1], 60)[0]

    def copies(self, user, subject):
        return self._by_subject.get((user, subject.partition(":")[0]), [])  # the deadline follows the colon

    def answers(self):
        """The judge's mails, by the Message-ID that they answer."""
        found = {}
        for mail in self.mails:
            found.setdefault(mail["In-Reply-To"], []).append(mail)
        return found

    def write(self, name, text, date, answering=None):
        """Threaded as a mail client would. It is not yet posted."""
        mail = MIMEText(text)
        fields = {"From": address(name), "To": JUDGE, "Subject": "Orders", "Date": format_datetime(date)}
        fields["Message-ID"] = make_msgid(domain="players.test")
        if answering:
            fields["In-Reply-To"] = answering["Message-ID"]
            fields["References"] = f"{answering['References'] or ''} {answering['Message-ID']}".strip()
        head = "".join(f"{key}: {value}\n" for key, value in fields.items())
        self.written.append(letter := Mail(JUDGE, head.encode() + mail.as_bytes()))
        return letter

    def post(self, letter, junk=False):
        """Returns once the letter lies in the judge's mailbox."""
        if junk:
            return self.stack.deliver(JUDGE, letter.raw, "Junk")
        self._posted += 1
        self.stack.send(letter["From"], JUDGE, letter.raw)
        eventually(lambda: len(self._files(JUDGE)) >= self._posted, 60)

    def clear_out(self):
        """Deletes from the judge's inbox every other mail that it has answered."""
        answers = self.answers()
        for path in list(self._files(JUDGE).values())[::2]:
            with suppress(FileNotFoundError):
                if Mail(JUDGE, path.read_bytes())["Message-ID"] in answers:
                    path.unlink()
                    self._posted -= 1
