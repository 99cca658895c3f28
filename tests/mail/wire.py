"""A line between client and server that a test can cut, silence or tamper with."""

import asyncio
from contextlib import asynccontextmanager, suppress


class Wire:
    def __init__(self, port):
        self.target, self.connections, self.edit = port, 0, lambda data: data
        self._writers, self._silent = [], set()

    def url(self, url):
        return url.replace(f":{self.target}", f":{self.port}")

    def silence(self):
        """The connections now open stay open, and carry nothing."""
        self._silent.update(self._writers)

    def cut(self):
        for writer in self._writers:
            writer.transport.abort()

    async def carry(self, reader, writer):
        self.connections += 1
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.target)
        self._writers += [writer, far_writer]
        with suppress(asyncio.CancelledError):
            await asyncio.gather(self._pump(reader, far_writer, bytes), self._pump(far_reader, writer, self._edited))

    def _edited(self, data):
        return self.edit(data)

    async def _pump(self, reader, writer, edit):
        with suppress(ConnectionError):
            while data := await reader.read(2**16):
                if writer not in self._silent:
                    writer.write(edit(data))
        writer.close()


@asynccontextmanager
async def wire_to(port):
    wire = Wire(port)
    async with await asyncio.start_server(wire.carry, "127.0.0.1", 0) as server:
        wire.port = server.sockets[0].getsockname()[1]
        try:
            yield wire
        finally:
            wire.cut()


def run(story):
    asyncio.run(asyncio.wait_for(story, 50))
