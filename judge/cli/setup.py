"""`judge init` and `judge check`: from nothing to a judge that can send and receive."""

import asyncio
import json
import os
import sys
from getpass import getpass
from urllib.parse import quote

from judge import config
from judge.config import ConfigError, Settings
from judge.mail.reading import auth_results
from judge.mail.servers import probe
from judge.mail.servers.faults import MailFault, Refused
from judge.mail.servers.imap import Mailbox
from judge.mail.servers.imap_answers import wire_name
from judge.mail.servers.smtp import Transport, transport
from judge.mail.writing.signing import signer

PATIENCE_SECONDS = 60.0

_FILE = """\
# The judge's settings. JUDGE_NAME in the environment wins over `name` here.
# docs/settings.md lists them all. Run `judge check` after a change.

# The address that players write to. The judge reads all mail there, so give it a mailbox of its own.
{address}

# Where mail comes from. Without it, hand each mail to `judge deliver`.
{imap_url}

# Where mail goes: smtps://, or smtp:// with STARTTLS. Without it, into the Maildir `outbox` beside this file.
{smtp_url}

# Who may create games: addresses with commas between, or "*" for anyone.
{creators}

# The name under which your server writes Authentication-Results. `judge check` finds it.
# authserv_id = "mx.example.org"

# Whether mail to name+anything@domain arrives. `judge check` finds out.
# plus_addresses = true

# Who is told of faults.
# operator = "you@example.org"

# Your provider's limits on sending; 0 is none.
# send_per_minute = 0
# send_per_day = 0
"""
_EXAMPLES = {
    "address": "judge@example.org",
    "imap_url": "imaps://user:password@imap.example.org:993/INBOX",
    "smtp_url": "smtps://user:password@smtp.example.org:465",
    "creators": "you@example.org",
}


def init(address: str | None, imap: str | None, smtp: str | None, creators: str | None) -> int:
    path = config.home() / "judge.toml"
    taken = f"{path} is already there, and was left as it is. Edit it, then run `judge check`."
    if path.exists():
        return _fail(taken)
    given = zip(_EXAMPLES, (address, imap, smtp, creators), strict=True)
    values = {name: (value or "").strip() for name, value in given}
    values["address"] = values["address"] or os.environ.get("JUDGE_ADDRESS", "")
    try:
        if sys.stdin.isatty():
            _ask_for_missing(values)
        if not values["address"]:
            return _fail("The judge needs an address: give --address, or run `judge init` on a terminal.")
        config.build(path.parent, values)
        config.write_private(path, _FILE.format_map({name: _setting(name, value) for name, value in values.items()}))
    except (EOFError, KeyboardInterrupt):
        return _fail("\nNothing was written.")
    except ConfigError as error:
        return _fail(str(error))
    except FileExistsError:
        return _fail(taken if path.exists() else f"Cannot make the folder {path.parent}: a file has that name.")
    except OSError as error:
        return _fail(f"Cannot write {path}: {error.strerror}.")
    print(f"Wrote {path}. Next, run `judge check`.")
    return 0


def check() -> int:
    """0 if the judge can work, even with warnings."""
    try:
        settings = config.load()
        settings.require_address()
        settings.secret()
        signer(settings)
        if not settings.creators:
            _warn("Nobody may create a game: set creators.")
        return asyncio.run(_check(settings))
    except (ConfigError, MailFault) as error:
        return _fail(str(error))


def _setting(name: str, value: str) -> str:
    return f"{name} = {json.dumps(value, ensure_ascii=False)}" if value else f'# {name} = "{_EXAMPLES[name]}"'


def _ask(question: str, default: str = "") -> str:
    return input(f"{question} [{default}]: " if default else f"{question}: ").strip() or default


def _ask_for_missing(values: dict[str, str]) -> None:
    while not values["address"]:
        values["address"] = _ask("The judge's own mail address")
    user, password = values["address"], ""
    for protocol, port in (("imap", "993"), ("smtp", "465")):
        name, usual = protocol.upper(), f"{protocol}.{values['address'].rpartition('@')[2]}:{port}"
        if values[f"{protocol}_url"] or (host := _ask(f"{name} server, or 'none'", usual)).lower() == "none":
            continue
        user = _ask(f"{name} user", user)
        password = getpass(f"{name} password{' [the same]' if password else ''}: ") or password
        scheme, _, host = host.rpartition("://")
        usual_scheme = {"143": "imap+starttls", "587": "smtp", "25": "smtp"}.get(
            host.rpartition(":")[2], f"{protocol}s"
        )
        values[f"{protocol}_url"] = (
            f"{scheme or usual_scheme}://{quote(user, safe='')}:{quote(password, safe='')}@{host}"
        )
    values["creators"] = values["creators"] or _ask("Who may create games (addresses with commas between, or *)")


async def _check(settings: Settings) -> int:
    mailbox, carrier = Mailbox(settings) if settings.imap_url else None, transport(settings)
    try:
        return await _round_trip(settings, mailbox, carrier)
    finally:
        await carrier.close()
        if mailbox:
            await mailbox.close()


async def _round_trip(settings: Settings, mailbox: Mailbox | None, carrier: Transport) -> int:
    """Tries both servers even where the first fails, so that one run shows all that is wrong."""
    marks, status = None, 0
    if mailbox is None:
        _warn("imap_url is not set, so mail comes in only through `judge deliver`.")
    else:
        try:
            marks = await mailbox.ends()
            _ok(f"IMAP: logged in to {settings.imap()}, and reading {', '.join(marks)}.")
            for name in (name for name in settings.junk_folders if settings.read_junk and wire_name(name) not in marks):
                _warn(f"The server has no folder {name}: check junk_folders.")
        except MailFault as fault:
            status = _fail(str(fault))
    if not settings.smtp_url:
        _warn(f"smtp_url is not set, so mail goes no further than {settings.home / 'outbox'}.")
        return status
    sent = await probe.send(settings, carrier, settings.address)
    _ok(f"SMTP: {settings.smtp()} took a mail to {settings.address}.")
    if mailbox is None or marks is None:
        return status
    arrived = await probe.arrival(mailbox, marks, sent, PATIENCE_SECONDS)
    if arrived is None:
        return _fail(f"The mail did not arrive: check that imap_url is the mailbox of {settings.address}.")
    if arrived.junk:
        _warn("The mail arrived as junk, and so may those to players: check the domain's SPF and DKIM.")
    else:
        _ok("The mail arrived.")
    try:
        tagged = await probe.send(settings, carrier, settings.address.replace("@", "+check@"))
        plus = await probe.arrival(mailbox, marks, tagged, PATIENCE_SECONDS / 2) is not None
    except Refused:
        plus = False
    return max(_judge_replies(settings, arrived, plus), _judge_authentication(settings, arrived))


def _judge_replies(settings: Settings, arrived: probe.ProbeResult, plus: bool) -> int:
    if settings.plus_addresses and not plus:
        return _fail("Mail to a plus address does not arrive, so replies would be lost: set plus_addresses = false.")
    _ok(f"Message-ID {'survives' if arrived.kept_id else 'is rewritten'} on the way.")
    _ok(f"References {'survives' if arrived.kept_references else 'is lost'} on the way.")
    advice = "" if settings.plus_addresses or not plus else ": you can set plus_addresses = true"
    _ok(f"Plus addresses {'arrive' if plus else 'do not arrive'}{advice}.")
    if arrived.kept_id or arrived.kept_references or settings.plus_addresses:
        _ok("Replies will be recognised.")
    elif plus:
        _warn("Replies will not be recognised until you set plus_addresses = true.")
    else:
        _warn("Replies will not be recognised: players must put SIGNON into every mail.")
    return 0


def _judge_authentication(settings: Settings, arrived: probe.ProbeResult) -> int:
    names = [name for name in [auth_results.likely_id(arrived.mail.trace)] if name]
    wanted = (settings.authserv_id or "").lower()
    risk = "authserv_id is not set, so a forged From on a forwarded mail would pass as a reply"
    if not wanted and names:
        _warn(f'{risk}. Your server calls itself {names[0]}: set authserv_id = "{names[0]}".')
    elif not wanted:
        _warn(f"{risk}. This mail got no Authentication-Results: look for that header in a mail from elsewhere.")
    elif wanted in names:
        _ok(f"{wanted} writes Authentication-Results.")
    elif names:
        return _fail(
            f'No reply would be believed: your server calls itself {names[0]}. Set authserv_id = "{names[0]}".'
        )
    else:
        _warn(
            f"This mail got no Authentication-Results from {wanted}. Unless mail from elsewhere does, no reply counts."
        )
    return 0


def _ok(line: str) -> None:
    print(f"ok       {line}", flush=True)


def _warn(line: str) -> None:
    print(f"warning  {line}", flush=True)


def _fail(line: str) -> int:
    print(line, file=sys.stderr)
    return 1
