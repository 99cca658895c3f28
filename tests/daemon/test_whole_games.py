"""Games from sign-up to the end, through the daemon and real sockets."""

import asyncio
import imaplib
import itertools
import re
import signal
import smtplib
import subprocess
import sys

import pytest

from judge.config import Settings
from judge.daemon.offered import registry
from judge.demo.players import Player, letter
from judge.demo.show import GAME, Demo
from judge.host.admin import maintenance
from judge.host.judge import Judge
from tests.support.club import JUDGE, POWERS, Mail, Mails, address
from tests.support.embedded import eventually
from tests.support.mailstack import GONE, LIST, MailStack
from tests.support.running import Installed


def saved(home, name):
    return Mails(Mail(name, path.read_bytes()) for path in sorted((home / "mail" / name).iterdir()))


def test_seven_players_play_diplomacy_to_eighteen_centres(tmp_path):
    demo = Demo(tmp_path, "standard", habits=["SET NOHTML"])
    asyncio.run(demo.play())
    game = demo.judge.show(GAME)
    [winner] = game["winners"]
    assert len(game["centers"][winner]) >= 18
    [(_, steps, faults)] = maintenance.verify(demo.judge)
    assert not faults
    for power in POWERS:
        mails = saved(tmp_path, power.lower())
        assert len(mails.saying("Results of")) == steps and winner in mails.saying("The game is over")[0]
        assert "NOT done" not in mails


@pytest.mark.parametrize(
    ("game", "end"), [(["--years", "1"], "1901 was the last year"), (["borderlands"], "game over")]
)
def test_the_demo_needs_nothing_configured(tmp_path, game, end):
    output = Installed(tmp_path / "unused")("demo", *game, "--folder", tmp_path / "demo")
    assert end in output and str(tmp_path / "demo/mail") in output
    assert saved(tmp_path / "demo", "master").saying("Results of")[-1].parts("image/png")
    assert "ERROR" not in (tmp_path / "demo/judge.log").read_text()


def test_a_game_through_dovecot_postfix_and_mlmmj(tmp_path, database_url):
    users = [JUDGE, *map(address, ["master", "watcher", *POWERS])]
    with MailStack(users) as stack:
        command = Installed(tmp_path / "home", database_url, **stack.environment(), JUDGE_POLL_SECONDS="300")
        settings = Settings(home=command.home, address=JUDGE, database_url=database_url)
        judge = Judge(settings, registry(settings))
        players = [Player(judge, "alpha", power, address(power)) for power in POWERS]

        def write(name, text):
            stack.send(address(name), JUDGE, letter(address(name), JUDGE, text))

        def mails(name):
            return Mails(Mail(name, raw) for raw in stack.mails(address(name)))

        def play():
            for player in players:
                for reply in filter(None, map(player.answer, stack.mails(player.address)[-4:])):
                    stack.send(player.address, JUDGE, reply)
            return judge.show("alpha")["status"] == "finished"

        with command.daemon():
            setup = [f"SET {kind} DELAY 0" for kind in ("MOVE", "RETREAT", "ADJUST")]
            write(
                "master",
                "\n".join(["CREATE ?alpha gavel", "SET LAST YEAR 1902", f"SET ANNOUNCE {LIST} {GONE}", *setup]),
            )
            stack.wait_for(address("master"))
            for power in POWERS:
                write(power, f"SIGNON ?alpha pw-{power}\nSET PREFERENCE {power}")
            eventually(lambda: judge.show("alpha")["status"] == "playing", 60)
            write("france", "SIGNON Falpha pw-France\nPRESS TO G\nhush\nENDPRESS\nBROADCAST\nhear ye\nENDPRESS")
            eventually(lambda: "hear ye" in mails("watcher"), 60)
            eventually(play, 180)
            [(_, steps, _)] = maintenance.verify(judge)
            eventually(lambda: len(stack.mails(address("watcher"))) >= steps + 2, 60)
            eventually(lambda: f"{GONE} cannot be delivered" in mails("master"), 60)
            # The list sends each post back to the judge, which takes them in and answers none.
            eventually(lambda: command.log.count(f"mail from {JUDGE}: ignored") == steps + 2, 60)
        posts = mails("watcher")
        judge.close()

    assert steps >= 4 and len({post["Subject"] for post in posts}) == len(posts) == steps + 2
    [start] = posts.saying("The game has started")
    assert all(post["References"] == start["Message-ID"] for post in posts if post is not start)
    assert "hush" not in posts and "pw-" not in command.log
    assert f"sent to {JUDGE}" not in command.log


def test_a_person_plays_in_the_demo_with_a_mail_client(tmp_path):
    command = [sys.executable, "-m", "judge", "demo", "--play", "France", "--folder", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as demo:
        try:
            settings = "".join(itertools.takewhile(lambda line: "Ctrl-C" not in line, demo.stdout))
            imap_port, smtp_port = (
                int(re.search(rf"{name} +127.0.0.1, port (\d+)", settings)[1]) for name in ("IMAP", "SMTP")
            )

            def inbox():
                with imaplib.IMAP4("127.0.0.1", imap_port, timeout=30) as client:
                    client.login("france@players.test", "demo")
                    found = client.fetch("1:*", "(BODY.PEEK[])")[1] if client.select()[1] != [b"0"] else []
                return Mails(Mail("France", item[1]) for item in found if isinstance(item, tuple))

            [start] = eventually(lambda: inbox().saying("You are France"), 60)
            with smtplib.SMTP("127.0.0.1", smtp_port, "localhost", timeout=30) as client:
                reply = letter(address("France"), JUDGE, "Paris to Gascony, the rest hold.\nREADY", start["Message-ID"])
                client.sendmail(address("France"), [JUDGE], reply.replace(b"\n", b"\r\n"))
            assert "A PAR - GAS" in eventually(lambda: inbox().saying("Results of Spring 1901"), 60)
        finally:
            demo.send_signal(signal.SIGINT)
            try:
                demo.wait(60)
            finally:
                demo.kill()
        assert "mails were carried" in demo.stdout.read() and demo.returncode == 0
