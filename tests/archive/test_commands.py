"""The archive as the installed command keeps and serves it."""

import re
import subprocess
import sys
import time
from urllib.request import ProxyHandler, build_opener

from tests.support.club import JUDGE
from tests.support.running import Installed

CREATE = f"From: master@players.test\nTo: {JUDGE}\nMessage-ID: <1@players.test>\n\nCREATE ?alpha sesame-seed\n".encode()


def test_a_tick_writes_the_pages_unless_they_are_turned_off_and_outlives_a_bad_folder(tmp_path):
    Installed(tmp_path)("deliver", stdin=CREATE)
    off = Installed(tmp_path, JUDGE_ARCHIVE="off")
    off("tick")
    assert not (tmp_path / "archive").exists() and "turned off" in off("rebuild", status=1)
    assert "could not be written" in Installed(tmp_path, JUDGE_ARCHIVE_DIR="secret.key/pages")("tick")
    Installed(tmp_path)("tick")
    (page := tmp_path / "archive/games/alpha/index.html").unlink()
    Installed(tmp_path)("rebuild")
    assert "7 seats free" in page.read_text()


def test_the_daemon_writes_the_pages(tmp_path, database_url):
    command = Installed(tmp_path, database_url, JUDGE_ARCHIVE_DIR="www")
    command("deliver", stdin=CREATE)
    with command.daemon():
        for _ in range(600):
            if (tmp_path / "www/games/alpha/index.html").exists():
                break
            time.sleep(0.1)
    assert "7 seats free" in (tmp_path / "www/games/alpha/index.html").read_text()


def test_serve_shows_the_address_that_mail_links_to(tmp_path):
    command = Installed(tmp_path)
    command("deliver", stdin=CREATE)
    arguments = [sys.executable, "-m", "judge", "serve", "--port", "0"]
    with subprocess.Popen(arguments, env=command.environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            url, port = re.search(r"http://127\.0\.0\.1:(\d+)/", server.stdout.readline()).group(0, 1)
            with build_opener(ProxyHandler({})).open(url + "games/alpha/") as answer:
                assert b"7 seats free" in answer.read()
            assert "choose another" in command("serve", "--port", port, status=1)
        finally:
            server.terminate()
