"""A private Mailman 3 with one list at its default settings. It listens and sends on loopback only."""

import os
import smtplib
import socket
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.support.embedded import eventually
from tests.support.mailstack import HOST, LIST
from tests.support.outside import need

PROGRAM = Path(os.environ.get("JUDGE_TEST_MAILMAN") or Path(__file__).parents[2] / ".venv-mailman/bin/mailman")
_UNUSED_RUNNERS = ("archive", "bounces", "command", "digest", "nntp", "rest", "retry", "task")
_CONFIGURATION = """
[mailman]
layout: here
[paths.here]
var_dir: {folder}/var
[mta]
incoming: mailman.mta.null.NullMTA
lmtp_host: {host}
lmtp_port: {port}
smtp_host: {host}
smtp_port: {smtp_port}
[archiver.prototype]
enable: no
"""


@contextmanager
def mailman(folder, smtp_port, members):
    """Gives a function that posts a mail to LIST."""
    need(PROGRAM.exists(), "Mailman 3, as .ci/run installs it")
    with socket.create_server((HOST, 0)) as free:
        port = free.getsockname()[1]
    folder.mkdir()
    settings = _CONFIGURATION.format(folder=folder, host=HOST, port=port, smtp_port=smtp_port)
    file = folder / "mailman.cfg"
    file.write_text(settings + "".join(f"[runner.{name}]\nstart: no\n" for name in _UNUSED_RUNNERS))

    def run(*arguments, text=""):
        command = [PROGRAM, "-C", file, "--run-as-root", *arguments]
        subprocess.run(command, input=text.encode(), cwd=folder, check=True, timeout=120)

    def post(sender, raw):
        with suppress(ConnectionRefusedError), smtplib.LMTP(HOST, port, "localhost", timeout=60) as client:
            return client.sendmail(sender, [LIST], raw) == {}

    run("create", LIST)
    run("addmembers", "--no-welcome-msg", "-", LIST, text="\n".join(members))
    with subprocess.Popen([PROGRAM.with_name("master"), "-C", file], cwd=folder) as master:
        try:
            yield lambda sender, raw: eventually(lambda: post(sender, raw), 120)
        finally:
            master.terminate()
