"""The installed `judge` command, in a home of its own."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager

from tests.support.club import JUDGE


class Installed:
    def __init__(self, home, database_url=None, **environment):
        self.home = home
        home.mkdir(parents=True, exist_ok=True)
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("JUDGE_")}
        own = {"JUDGE_HOME": str(home), "JUDGE_ADDRESS": JUDGE, "JUDGE_CREATORS": "*"}
        self.environment = (
            inherited | own | ({"JUDGE_DATABASE_URL": database_url} if database_url else {}) | environment
        )

    def _command(self, arguments):
        return [sys.executable, "-m", "judge", *map(str, arguments)]

    def __call__(self, *arguments, status=0, stdin=b""):
        """What it printed, on either stream."""
        done = subprocess.run(
            self._command(arguments), env=self.environment, input=stdin, capture_output=True, timeout=300
        )
        output = (done.stdout + done.stderr).decode()
        assert done.returncode == status and "Traceback" not in output, output
        return output

    def show(self, game="alpha"):
        return json.loads(self("show", game, "--json"))

    @property
    def log(self):
        return (self.home / "daemon.log").read_text()

    @contextmanager
    def daemon(self):
        """`judge run`, which must stop cleanly on SIGTERM."""
        with (self.home / "daemon.log").open("ab") as log:
            process = subprocess.Popen(self._command(["run"]), env=self.environment, stdout=log, stderr=log)
        try:
            yield process
        finally:
            process.terminate()
            try:
                process.wait(60)
            finally:
                process.kill()
        assert process.returncode == 0 and "Traceback" not in self.log, self.log
