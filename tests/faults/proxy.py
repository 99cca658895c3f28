"""Loopback proxies for IMAP and SMTP that cut, stall, refuse and rewrite."""

import asyncio
import itertools
import re
import threading
from collections import Counter
from contextlib import suppress

HOST = "127.0.0.1"

IMAP_FAULTS = ("IMAP cut", "IMAP stalled")
SMTP_FAULTS = (
    "SMTP cut before the mail",
    "SMTP cut after the mail",
    "SMTP stalled",
    "SMTP 421",
    "SMTP 4xx to the recipient",
    "SMTP 4xx to the mail",
    "SMTP 5xx to the recipient",
    "SMTP 5xx to the mail",
    "SMTP cap",
)
_CAPS = (b"554 5.2.2 mailbox full", b"550 5.4.6 Unusual sending activity", b"554 5.7.1 limit of 400 rcpts")
REWRITTEN = "Message-ID rewritten"


def deck(random, faults, size):
    """Endless, and with each fault once in every `size` cards. The other cards are None."""
    cards = [*faults, *[None] * (size - len(faults))]
    while True:
        random.shuffle(cards)
        yield from cards


class Proxy:
    """Listens on `port`, in a thread of its own. Each of `cards` names the fault of one turn, or is None."""

    def __init__(self, target):
        self.target, self.cards, self.dealt = target, itertools.repeat(None), Counter()

    def __enter__(self):
        ready = threading.Event()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve(ready)))
        self._thread.start()
        ready.wait()
        return self

    def __exit__(self, *_):
        self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join()

    def calm(self):
        self.cards = itertools.repeat(None)

    def _draw(self):
        if card := next(self.cards, None):
            self.dealt[card] += 1
        return card

    async def _serve(self, ready):
        self._loop, self._closing = asyncio.get_running_loop(), asyncio.Event()
        async with await asyncio.start_server(self._connected, HOST, 0, limit=2**24) as server:
            self.port = server.sockets[0].getsockname()[1]
            ready.set()
            await self._closing.wait()

    async def _connected(self, reader, writer):
        with suppress(OSError, EOFError, asyncio.CancelledError):
            far_reader, far_writer = await asyncio.open_connection(HOST, self.target)
            try:
                await self._carry(reader, writer, far_reader, far_writer)
            finally:
                far_writer.close()
        writer.close()


class Imap(Proxy):
    """A turn is a piece of what the server says."""

    def __init__(self, target):
        super().__init__(target)
        self.connections = self._silent_up_to = 0

    def silence(self):
        """The connections now open stay open, and carry nothing more from the server."""
        self._silent_up_to = self.connections

    async def _carry(self, reader, writer, far_reader, far_writer):
        number = self.connections = self.connections + 1

        async def commands():
            with suppress(OSError):
                while data := await reader.read(2**16):
                    far_writer.write(data)
            far_writer.close()

        asking, stalled = asyncio.create_task(commands()), False
        try:
            while data := await far_reader.read(2**16):
                if not stalled and number > self._silent_up_to:
                    fault = self._draw()
                    writer.write(data[: len(data) // 2] if fault else data)
                    if fault == "IMAP cut":
                        return
                    stalled = fault == "IMAP stalled"
        finally:
            asking.cancel()


class Smtp(Proxy):
    """A turn is a mail. `originals` maps each Message-ID that was rewritten to the judge's own."""

    def __init__(self, target):
        super().__init__(target)
        self.originals = {}
        self._cap = []  # the replies that the next mails get, while a cap lasts
        self.choking_on = None  # it hangs up on any command with these bytes

    async def _carry(self, reader, writer, far_reader, far_writer):
        async def ask(data):
            far_writer.write(data)
            answer = line = await far_reader.readuntil(b"\n")
            while line[3:4] == b"-":
                answer += (line := await far_reader.readuntil(b"\n"))
            return answer

        writer.write(await ask(b""))
        fault = None
        while line := await reader.readline():
            if self.choking_on and self.choking_on in line:
                return
            verb = line[:4].upper()
            if verb == b"MAIL":
                fault = None if self._cap else self._draw()
                self._cap += _CAPS if fault == "SMTP cap" else ()
            match verb, fault:
                case b"MAIL", "SMTP 421":
                    writer.write(b"421 4.3.2 Shutting down\r\n")
                    return
                case b"RCPT", "SMTP 4xx to the recipient":
                    writer.write(b"450 4.2.0 Greylisted\r\n")
                case b"RCPT", "SMTP 5xx to the recipient":
                    writer.write(b"550 5.1.1 No such user\r\n")
                case b"DATA", _:
                    writer.write(b"354 Go on\r\n")
                    mail = await reader.readuntil(b"\r\n.\r\n")
                    if self._cap:
                        writer.write(self._cap.pop() + b"\r\n")
                        continue
                    if fault == "SMTP cut before the mail":
                        return
                    if fault in ("SMTP 4xx to the mail", "SMTP 5xx to the mail"):
                        writer.write(b"451 4.3.0 Try later\r\n" if "4xx" in fault else b"552 5.3.4 Too big\r\n")
                        continue
                    await ask(line)
                    answer = await ask(self._rewritten(mail) if fault == REWRITTEN else mail)
                    if fault == "SMTP stalled":
                        await reader.read()
                    if fault in ("SMTP stalled", "SMTP cut after the mail"):
                        return
                    writer.write(answer)
                case _:
                    writer.write(await ask(line))

    def _rewritten(self, mail):
        found, new = re.search(rb"(?im)^Message-ID:\s*(<\S+>)", mail), f"<{len(self.originals)}@relay.test>"
        self.originals[new] = found[1].decode()
        return mail[: found.start(1)] + new.encode() + mail[found.end(1) :]
