"""The demo's mail servers in a thread of their own, for tests that are not async."""

import asyncio
import smtplib
import threading
import time

from judge.demo.servers import HOST, Servers


def eventually(look, seconds=30):
    """What `look` returns, once that is anything."""
    deadline = time.monotonic() + seconds
    while not (found := look()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found


class Embedded:
    """`with Embedded(["judge@judge.test", …]) as servers:` has all that `Servers` has, as plain calls."""

    def __init__(self, users, password="secret", **options):
        self.servers = Servers(users, password, **options)

    def __enter__(self):
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._call(self.servers.__aenter__())
        return self

    def __exit__(self, *_):
        self._call(self.servers.__aexit__())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def __getattr__(self, name):
        return getattr(self.servers, name)

    def send(self, sender, recipient, raw):
        with smtplib.SMTP(HOST, self.smtp_port, local_hostname="localhost", timeout=30) as client:
            client.sendmail(sender, [recipient], b"\r\n".join([*raw.splitlines(), b""]))

    def deliver(self, user, raw, folder="INBOX"):
        self._call(self.servers.deliver(user, raw, folder))

    def mails(self, user, folder="INBOX"):
        return self._call(self.servers.mails(user, folder))

    def wait_for(self, user, count=1):
        """The user's mails, once there are at least so many."""
        return eventually(lambda: mails if len(mails := self.mails(user)) >= count else None)

    def hang_up(self):
        self._call(self.servers.hang_up())

    def _call(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result(30)
