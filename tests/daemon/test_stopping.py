"""One Ctrl-C is enough."""

import asyncio
import os
import signal
import subprocess
import sys
from contextlib import suppress

from judge.daemon.service import Daemon


def test_the_daemon_stops_though_a_library_swallows_the_cancellation(new_club):
    judge = new_club(imap_url="imap://judge:secret@127.0.0.1").judge

    async def story():
        daemon = Daemon(judge)

        async def watch(_):
            with suppress(asyncio.CancelledError):
                daemon.stop()
                await asyncio.Event().wait()
            await asyncio.Event().wait()

        async def drain():
            return None

        daemon.reader.watch, daemon.reader.drain = watch, drain
        running = asyncio.create_task(daemon.run())
        return (await asyncio.wait([running], timeout=30))[0] == {running}

    assert asyncio.run(story())


def test_ctrl_c_in_a_terminal_stops_the_busy_demo_and_its_daemon(tmp_path):
    command = [sys.executable, "-m", "judge", "demo", "--years", "50", "--folder", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, start_new_session=True) as demo:
        try:
            next(line for line in demo.stdout if "Fall 1901" in line)
            os.killpg(demo.pid, signal.SIGINT)  # as a terminal does
            assert demo.wait(60) == 0 and "mails were carried" in demo.stdout.read()
        finally:
            with suppress(ProcessLookupError):
                os.killpg(demo.pid, signal.SIGKILL)
    assert (tmp_path / "judge.log").read_text().endswith("stopped\n")
