"""A private Dovecot, Postfix and mlmmj list on free loopback ports. Nothing that they take can leave the machine."""

import imaplib
import os
import pwd
import shutil
import smtplib
import socket
import ssl
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

from tests.support.embedded import eventually
from tests.support.outside import need

POWERS = ("austria", "england", "france", "germany", "italy", "russia", "turkey")
USERS = ("judge@judge.test", *(f"{name}@players.test" for name in ("master", "watcher", *POWERS)))
LIST = "club@lists.test"
GONE = "gone@players.test"
HOST = "127.0.0.1"

_PATH = os.environ.get("PATH", "") + ":/usr/sbin:/usr/bin"
_SERVICES = """
pickup unix n - n 60 1 pickup
cleanup unix n - n - 0 cleanup
qmgr unix n - n 300 1 qmgr
tlsmgr unix - - n 1000? 1 tlsmgr
rewrite unix - - n - - trivial-rewrite
bounce unix - - n - 0 bounce
defer unix - - n - 0 bounce
trace unix - - n - 0 bounce
flush unix n - n 1000? 0 flush
proxymap unix - - n - - proxymap
error unix - - n - - error
retry unix - - n - - error
virtual unix - n n - - virtual
anvil unix - - n - 1 anvil
postlog unix-dgram n - n - 1 postlogd
"""


class MailStack:
    """`with MailStack() as stack:`. Clients trust it once SSL_CERT_FILE names `stack.certificate`.

    Users log in by address, with `password`, which is also a good XOAUTH2 token. `name+tag@domain` arrives.
    Mail to LIST reaches the `subscribers`, and mail to GONE is taken and bounced. `postfix` overrides lines of main.cf.
    """

    def __init__(
        self, users=USERS, password="secret", subscribers=("watcher@players.test", USERS[0]), postfix=None, dovecot=None
    ):
        self.users, self.password, self.subscribers = tuple(users), password, subscribers
        self._overrides, self._dovecot_overrides = postfix or {}, dovecot or {}

    def __enter__(self):
        programs = ("dovecot", "postfix", "mlmmj-receive", "openssl")
        need(all(shutil.which(name, path=_PATH) for name in programs), "Dovecot, Postfix, mlmmj and openssl")
        need(os.geteuid() == 0, "root, to start Postfix")
        with ExitStack() as starting:
            # Not under pytest's own folder, which the servers' users may not enter.
            self.folder = Path(tempfile.mkdtemp(prefix="judge-stack-", dir="/tmp"))
            starting.callback(shutil.rmtree, self.folder, ignore_errors=True)
            self.folder.chmod(0o755)
            self.certificate, self._owner = self.folder / "cert.pem", pwd.getpwnam("nobody")
            self._make_certificate()
            # Bound and not listening, a port is ours alone, yet a server that sets SO_REUSEADDR can take it.
            ports = [starting.enter_context(_reserved()).getsockname()[1] for _ in range(4)]
            self.imaps_port, self.imap_port, self.smtps_port, self.smtp_port = ports
            self._make_mailboxes()
            self._make_list()
            self._configure_dovecot()
            self._configure_postfix()
            self.start_imap()
            starting.callback(self.stop_imap)
            starting.callback(self.stop_smtp)
            self.start_smtp()
            self._running = starting.pop_all()
        return self

    def __exit__(self, *_):
        self._running.close()

    def imap_url(self, address, starttls=False):
        scheme, port = ("imap+starttls", self.imap_port) if starttls else ("imaps", self.imaps_port)
        return f"{scheme}://{self._account(address)}:{port}/INBOX"

    def smtp_url(self, address, starttls=False):
        scheme, port = ("smtp", self.smtp_port) if starttls else ("smtps", self.smtps_port)
        return f"{scheme}://{self._account(address)}:{port}"

    def environment(self, address=USERS[0]):
        """What a judge at this address needs, but for its home."""
        urls = {"JUDGE_IMAP_URL": self.imap_url(address), "JUDGE_SMTP_URL": self.smtp_url(address)}
        return urls | {"JUDGE_ADDRESS": address, "SSL_CERT_FILE": str(self.certificate)}

    def send(self, sender, recipient, raw):
        with smtplib.SMTP(HOST, self.smtp_port, local_hostname="localhost", timeout=30) as client:
            client.sendmail(sender, [recipient], b"\r\n".join([*raw.splitlines(), b""]))

    @contextmanager
    def imap(self, user):
        trust = ssl.create_default_context(cafile=self.certificate)
        with imaplib.IMAP4_SSL(HOST, self.imaps_port, ssl_context=trust, timeout=30) as client:
            client.login(user, self.password)
            yield client

    def deliver(self, user, raw, folder="INBOX"):
        """Puts a mail straight into a folder, such as Junk."""
        with self.imap(user) as client:
            assert client.append(f'"{folder}"', None, None, raw)[0] == "OK"

    def mails(self, user, folder="INBOX"):
        """Oldest first. Reading them sets no flag."""
        with self.imap(user) as client:
            if client.select(f'"{folder}"', readonly=True)[1] == [b"0"]:
                return []
            return [item[1] for item in client.fetch("1:*", "(BODY.PEEK[])")[1] if isinstance(item, tuple)]

    def wait_for(self, user, count=1):
        """The user's mails, once there are at least so many."""
        return eventually(lambda: mails if len(mails := self.mails(user)) >= count else None)

    def renumber(self, user, validity, folder="INBOX"):
        """Gives a folder a new UIDVALIDITY."""
        self._run(
            "doveadm", "-c", self._dovecot_conf, "mailbox", "update", "-u", user, "--uid-validity", validity, folder
        )

    def start_imap(self):
        with open(self.folder / "start.log", "ab") as log:
            command = [shutil.which("dovecot", path=_PATH), "-F", "-c", self._dovecot_conf]
            self._dovecot = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        eventually(lambda: self._dovecot.poll() is not None or _listening(self.imaps_port))
        assert self._dovecot.poll() is None, self.logs()

    def stop_imap(self):
        """Ends the sessions too, which Dovecot would leave running for a while."""
        if self._dovecot.poll() is None:
            self._run("doveadm", "-c", self._dovecot_conf, "kick", "*", check=False)
            self._dovecot.terminate()
            self._dovecot.wait(30)

    def start_smtp(self):
        self._run("postfix", "-c", self.folder / "postfix", "start")

    def stop_smtp(self):
        self._run("postfix", "-c", self.folder / "postfix", "abort", check=False)
        eventually(lambda: not _listening(self.smtp_port))

    def logs(self):
        return "\n".join(path.read_text(errors="replace") for path in sorted(self.folder.glob("*.log")))

    def _account(self, address):
        return f"{quote(address, safe='')}:{quote(self.password, safe='')}@{HOST}"

    def _run(self, program, *arguments, check=True):
        # To a file: a daemon would hold a pipe open.
        with open(self.folder / "start.log", "ab") as log:
            command = [shutil.which(program, path=_PATH), *map(str, arguments)]
            done = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, timeout=60)
        assert not (check and done.returncode), self.logs()

    def _make_certificate(self):
        self._run(
            *("openssl", "req", "-x509", "-noenc", "-days", "30", "-subj", "/CN=mail stack"),
            *("-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256"),
            *("-addext", f"subjectAltName=IP:{HOST},DNS:localhost"),
            *("-keyout", self.folder / "key.pem", "-out", self.certificate),
        )

    def _hand_over(self, folder):
        for path in (folder, *folder.rglob("*")):
            os.chown(path, self._owner.pw_uid, self._owner.pw_gid, follow_symlinks=False)

    def _make_mailboxes(self):
        for user in self.users:
            for name in ("new", "cur", "tmp"):
                (self.folder / "boxes" / user / name).mkdir(parents=True)
        self._hand_over(self.folder / "boxes")
        (self.folder / "users").write_text("".join(f"{user}:{{PLAIN}}{self.password}\n" for user in self.users))

    def _make_list(self):
        home = self.folder / "list"
        spools = "archive bounce control incoming moderation queue/discarded requeue subconf unsubconf"
        for name in (*spools.split(), "subscribers.d", "digesters.d", "nomailsubs.d"):
            (home / name).mkdir(parents=True)
        (home / "text").symlink_to("/usr/share/mlmmj/text.skel/en")
        controls = {
            "listaddress": LIST,
            "owner": self.users[0],
            "relayhost": HOST,
            "smtpport": self.smtp_port,
            "customheaders": f"List-Id: <{LIST.replace('@', '.')}>\nPrecedence: list",
        }
        for name, value in controls.items():
            (home / "control" / name).write_text(f"{value}\n")
        for subscriber in self.subscribers:
            with open(home / "subscribers.d" / subscriber[0], "a") as file:
                print(subscriber, file=file)
        self._hand_over(home)

    def _configure_dovecot(self):
        here, owner = self.folder, self._owner
        settings = {
            "base_dir": here / "dovecot",
            "state_dir": here / "dovecot-state",
            "log_path": here / "dovecot.log",
            "listen": HOST,
            "protocols": "imap",
            "ssl_cert": f"<{self.certificate}",
            "ssl_key": f"<{here}/key.pem",
            "auth_mechanisms": "plain login xoauth2",
            "auth_failure_delay": 0,
            "mail_location": "maildir:~",
            "mail_max_userip_connections": 200,
            **self._dovecot_overrides,
            "passdb": {"driver": "passwd-file", "args": here / "users"},
            "userdb": {"driver": "static", "args": f"uid={owner.pw_uid} gid={owner.pw_gid} home={here}/boxes/%u"},
            "namespace inbox": {"inbox": "yes", "mailbox Junk": {"auto": "create", "special_use": r"\Junk"}},
            "service imap-login": {
                "inet_listener imap": {"port": self.imap_port},
                "inet_listener imaps": {"port": self.imaps_port},
            },
            "service auth": {f"unix_listener {here}/sasl": {"mode": "0666"}},
            "service anvil": {"unix_listener anvil-auth-penalty": {"mode": 0}},  # no wait after a wrong password
        }
        self._dovecot_conf = here / "dovecot.conf"
        self._dovecot_conf.write_text(_blocks(settings))

    def _configure_postfix(self):
        here = self.folder
        for name in ("postfix", "spool", "postfix-state"):
            (here / name).mkdir()
        shutil.chown(here / "postfix-state", "postfix")
        settings = {
            "compatibility_level": "3.6",
            "myhostname": "mx.judge.test",
            "inet_interfaces": HOST,
            "inet_protocols": "ipv4",
            "queue_directory": here / "spool",
            "data_directory": here / "postfix-state",
            "maillog_file_prefixes": here,
            "maillog_file": here / "postfix.log",
            **dict.fromkeys(("mydestination", "alias_maps", "alias_database"), ""),
            **dict.fromkeys(("default_transport", "relay_transport"), "error:5.1.2 no mail leaves the test"),
            "virtual_mailbox_domains": " ".join(sorted({user.partition("@")[2] for user in self.users})),
            "virtual_mailbox_maps": "inline:{" + ", ".join(f"{user}={user}/" for user in self.users) + "}",
            "virtual_alias_maps": f"inline:{{{GONE}=gone@nowhere.test}}",
            "virtual_mailbox_base": here / "boxes",
            "virtual_uid_maps": f"static:{self._owner.pw_uid}",
            "virtual_gid_maps": f"static:{self._owner.pw_gid}",
            "recipient_delimiter": "+",
            "relay_domains": LIST.partition("@")[2],
            "transport_maps": f"inline:{{{LIST}=list:}}",
            "list_destination_recipient_limit": 1,
            "in_flow_delay": 0,
            "smtpd_peername_lookup": "no",
            "smtpd_tls_security_level": "may",
            "smtpd_tls_chain_files": f"{here}/key.pem {self.certificate}",
            "smtpd_sasl_auth_enable": "yes",
            "smtpd_sasl_type": "dovecot",
            "smtpd_sasl_path": here / "sasl",
            "smtpd_tls_auth_only": "yes",
        }
        (here / "postfix" / "main.cf").write_text(_blocks(settings | self._overrides))
        receive = shutil.which("mlmmj-receive", path=_PATH)
        (here / "postfix" / "master.cf").write_text(
            f"{HOST}:{self.smtp_port} inet n - n - - smtpd\n"
            f"{HOST}:{self.smtps_port} inet n - n - - smtpd -o smtpd_tls_wrappermode=yes\n"
            f"list unix - n n - - pipe flags=ORhu user=nobody argv={receive} -F -L {here}/list{_SERVICES}"
        )
        for path in (here / "postfix").iterdir():
            os.utime(path, (0, 0))  # Postfix waits for files that have only just been written


def _blocks(settings):
    return "".join(
        f"{name} {{\n{_blocks(value)}}}\n" if isinstance(value, dict) else f"{name} = {value}\n"
        for name, value in settings.items()
    )


def _reserved():
    holder = socket.socket()
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind((HOST, 0))
    return holder


def _listening(port):
    with suppress(OSError), socket.create_connection((HOST, port), timeout=5):
        return True
    return False
