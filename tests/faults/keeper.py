"""Runs the `judge` command in processes forked from a warm parent, and keeps a daemon going while killing it."""

import multiprocessing
import os
import threading
import time
from collections import Counter
from contextlib import contextmanager

from tests.faults import life
from tests.support.embedded import eventually

FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload([life.__name__])

_ODDS = {life.TAKING: 0.12, life.PLAYING: 0.5, life.SENDING: 0.08}
_NO_DATABASE = 1  # the exit status of a daemon that starts on a full disk
_LONGEST_FUSE = 0.04  # seconds: about as long as a piece of work takes, with its commit


class Command:
    """`judge`, with its environment and its clock."""

    def __init__(self, environment, folder, clock):
        self.environment, self.folder, self.clock = environment, folder, clock

    def start(self, arguments, log, *watching):
        arguments = (arguments, self.environment, self.folder / log, self.clock, *watching)
        process = FORKS.Process(target=life.live, args=arguments, daemon=True)
        process.start()
        return process

    def __call__(self, *arguments):
        """Its exit status, and what it printed."""
        (self.folder / "command.log").write_text("")
        process = self.start(arguments, "command.log")
        process.join(120)
        process.kill()
        output = (self.folder / "command.log").read_text()
        assert "Traceback" not in output, output
        return process.exitcode, output

    @contextmanager
    def daemon(self):
        """`judge run`, which must last until SIGTERM and then stop cleanly."""
        started = self.log.count(" is running")
        process = self.start(["run"], "daemon.log")
        try:
            eventually(lambda: self.log.count(" is running") > started or not process.is_alive(), 60)
            yield process
            assert process.is_alive(), self.log
            process.terminate()
            process.join(60)
        finally:
            process.kill()
        assert process.exitcode == 0 and "Traceback" not in self.log, self.log

    @property
    def log(self):
        """Of every daemon."""
        file = self.folder / "daemon.log"
        return file.read_text(errors="replace") if file.exists() else ""


class Keeper:
    """Starts `judge run` again whenever it ends. While `killing`, a SIGKILL follows some beginnings of work."""

    def __init__(self, command, random):
        self.command, self.random, self.killing = command, random, True
        self.kills, self.crashes, self.process, self._closing = Counter(), [], None, threading.Event()

    def __enter__(self):
        self._thread = threading.Thread(target=self._keep)
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        self._thread.join()

    def _keep(self):
        while not self._closing.is_set():
            beats, far_end = FORKS.Pipe(duplex=False)
            busy = FORKS.RawArray("b", len(life.WORKS))
            with beats:
                with far_end:
                    process = self.process = self.command.start(["run"], "daemon.log", far_end, busy)
                doomed = self._doomed(beats)
                if doomed:
                    time.sleep(self.random.uniform(0, _LONGEST_FUSE))
                    process.kill()
                elif self._closing.is_set():
                    process.terminate()
                process.join(30)
                process.kill()
            if doomed:
                under_way = [work for work, flag in zip(life.WORKS, busy, strict=True) if flag]
                moment = doomed if doomed in under_way else next(iter(under_way), "just after work")
                self.kills[f"SIGKILL, {moment}"] += 1
            elif not self._closing.wait(0.2) and process.exitcode != _NO_DATABASE:
                self.crashes.append(process.exitcode)

    def _doomed(self, beats):
        """The work at which the daemon is to be killed. None if it has ended, or is to stop."""
        begun = Counter()
        while not self._closing.is_set():
            if beats.poll(0.05):
                if not (beat := os.read(beats.fileno(), 1)):
                    break
                work = life.WORKS[beat[0]]
                begun[work] += 1
                # A process spends its first mail in and out compiling templates, where a kill would show little.
                odds = _ODDS[work] if work == life.PLAYING or begun[work] > 1 else 0
                overdue = work == life.PLAYING and not self.kills  # so that no bout ends without a kill
                if self.killing and (overdue or self.random.random() < odds):
                    return work
        return None
