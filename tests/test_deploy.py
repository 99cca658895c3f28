"""The samples in deploy/, each given to the program that will read it."""

import os
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest

from judge import config
from judge.demo.players import letter
from tests.support.club import JUDGE, Mail, address
from tests.support.embedded import eventually
from tests.support.mailstack import HOST, MailStack
from tests.support.outside import need
from tests.support.running import Installed

ROOT = Path(__file__).parents[1]
DEPLOY = ROOT / "deploy"
INSTALLED = "/opt/judge/bin/judge"


@pytest.fixture
def unit(tmp_path):
    """With a command that exists here."""
    need(shutil.which("systemd-analyze"), "systemd")
    (tmp_path / "judge.service").write_text((DEPLOY / "judge.service").read_text().replace(INSTALLED, "/bin/true"))
    return tmp_path / "judge.service"


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


def test_systemd_finds_no_fault_in_the_unit(unit):
    assert "judge.service" not in run("systemd-analyze", "verify", unit)  # a misspelt line is only a warning


def test_the_unit_is_hardened(unit):
    run("systemd-analyze", "security", "--offline=true", "--threshold=15", unit)


def test_the_sample_settings_load(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith("JUDGE_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("JUDGE_HOME", str(tmp_path))
    shutil.copy(DEPLOY / "judge.toml", tmp_path)
    (tmp_path / "mail-password").write_text("open sesame\n")
    settings = config.load()
    for server in (settings.imap(), settings.smtp()):
        assert (server.user, server.password) == (settings.address, "open sesame")
    assert f"ReadWritePaths=-{settings.archive_dir}\n" in (DEPLOY / "judge.service").read_text()


def test_the_image_is_given_all_that_the_package_is_built_from():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    wheel, about = project["tool"]["hatch"]["build"]["targets"]["wheel"], project["project"]
    needed = {"pyproject.toml", about["readme"], *about.get("license-files", ()), *wheel["packages"]}
    lines = (DEPLOY / "Dockerfile.dockerignore").read_text().splitlines()
    assert needed | set(wheel["force-include"]) <= {line[1:] for line in lines if line.startswith("!")}


def test_postfix_pipes_mail_through_the_alias_and_keeps_what_cannot_be_stored(tmp_path):
    """Postfix will not run a command as root, and other users may not reach this checkout.

    So at the judge's path stands a script that passes the call, and then the exit status, through named pipes.
    """
    with MailStack(users=[address("ann")]) as stack:
        here, postfix = stack.folder / "alias", stack.folder / "postfix"
        here.mkdir()
        for pipe in ("call", "status"):
            os.mkfifo(here / pipe)
        (here / "judge").write_text(
            f'#!/bin/sh\n(echo "$JUDGE_HOME $*"; cat) > {here}/call\nexit $(cat {here}/status)\n'
        )
        (here / "judge").chmod(0o755)
        (here / "aliases").write_text((DEPLOY / "aliases").read_text().replace(INSTALLED, f"{here}/judge"))
        run("/usr/sbin/postalias", "-c", postfix, here / "aliases")
        kind = run("/usr/sbin/postconf", "-c", postfix, "-h", "default_database_type").strip()
        run("chown", "-R", "nobody", here)
        stack.stop_smtp()
        local = f"mydestination={JUDGE.partition('@')[2]}", f"alias_maps={kind}:{here}/aliases"
        run("/usr/sbin/postconf", "-c", postfix, *local)
        services = ("local unix - n n - - local", "showq unix n - n - - showq")
        run("/usr/sbin/postconf", "-c", postfix, "-M", *(f"{line.split()[0]}/unix={line}" for line in services))
        stack.start_smtp()
        command = Installed(tmp_path / "home", JUDGE_SMTP_URL=f"smtp://{HOST}:{stack.smtp_port}")

        def deliver(status):
            call = subprocess.run(["cat", here / "call"], capture_output=True, timeout=60).stdout
            words, _, mail = call.partition(b"\n")
            assert words == b"/var/lib/judge deliver"
            command("deliver", stdin=mail, status=status)
            (here / "status").write_text(str(status))

        (command.home / "judge.sqlite").mkdir(parents=True)  # no database can be opened there
        stack.send(address("ann"), JUDGE.replace("@", "+tag@"), letter(address("ann"), JUDGE, "CREATE ?alpha gavel"))
        deliver(status=75)
        eventually(lambda: '"deferred"' in run("/usr/sbin/postqueue", "-c", postfix, "-j"))
        (command.home / "judge.sqlite").rmdir()
        run("/usr/sbin/postqueue", "-c", postfix, "-f")
        deliver(status=0)
        [answer] = stack.wait_for(address("ann"))
        eventually(lambda: "status=sent (delivered to command" in stack.logs())
    assert "[alpha]" in Mail(address("ann"), answer)["Subject"]
