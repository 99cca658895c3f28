"""`judge serve` and `judge rebuild`."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from judge.archive import Archive
from judge.cli import home
from judge.daemon import publishing

_SECONDS_BETWEEN_LOOKS = 1


@contextmanager
def _opened() -> Iterator[Archive]:
    home.log_from(logging.WARNING)
    with home.opened() as judge:
        if not judge.settings.archive:
            raise home.fail("the web pages are turned off; set archive = true")
        yield publishing.archive_of(judge)


def rebuild() -> None:
    with _opened() as archive:
        while not archive.refresh(everything=True):
            time.sleep(_SECONDS_BETWEEN_LOOKS)
        if archive.failed:
            raise home.fail(f"the pages of {len(archive.failed)} games could not be written")
        print(f"Wrote every page in {archive.folder}.")


class _Handler(SimpleHTTPRequestHandler):
    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def log_message(self, format: str, *args: object) -> None:
        """Requests are not logged."""


def serve(port: int) -> None:
    with _opened() as archive:
        archive.refresh()

        class Server(ThreadingHTTPServer):
            def service_actions(self) -> None:
                publishing.refresh(archive)

        try:
            server = Server(("127.0.0.1", port), partial(_Handler, directory=str(archive.folder)))
        except OSError as error:
            raise home.fail(f"cannot listen on port {port}: {error.strerror}; choose another with --port") from None
        with server, suppress(KeyboardInterrupt):
            print(f"The pages are at http://127.0.0.1:{server.server_port}/ until Ctrl-C.", flush=True)
            server.serve_forever(_SECONDS_BETWEEN_LOOKS)
