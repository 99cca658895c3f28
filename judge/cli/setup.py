"""`judge init` and `judge login`: from nothing to a judge that can send and receive."""

import json
import os
import sys
from getpass import getpass
from urllib.parse import quote

from judge import config
from judge.config import ConfigError
from judge.mail.servers import providers
from judge.mail.servers.faults import MailFault
from judge.mail.servers.providers import Provider

_FILE = """\
# The judge's settings. JUDGE_NAME in the environment wins over `name` here.
# docs/settings.md lists them all. Run `judge check` after a change.

# The address that players write to. The judge reads all mail there, so give it a mailbox of its own.
{address}

# Where mail comes from. Without it, hand each mail to `judge deliver`.
{imap_url}

# Where mail goes: smtps://, or smtp:// with STARTTLS. Without it, into the Maildir `outbox` beside this file.
{smtp_url}
{login}
# Mail that the judge has stored is deleted from the inbox after so many days. It holds passwords.
delete_after_days = 30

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
        elif (known := providers.of(values["address"])) and not (imap or smtp):
            values |= {f"{name}_url": _url(name, getattr(known, name), values["address"]) for name in ("imap", "smtp")}
        if not values["address"]:
            return _fail("The judge needs an address: give --address, or run `judge init` on a terminal.")
        config.build(path.parent, {name: values[name] for name in _EXAMPLES})
        lines, step = _login_lines(values, providers.of(values["address"]))
        config.write_private(
            path, _FILE.format(login=lines, **{name: _setting(name, values[name]) for name in _EXAMPLES})
        )
    except (EOFError, KeyboardInterrupt):
        return _fail("\nNothing was written.")
    except ConfigError as error:
        return _fail(str(error))
    except FileExistsError:
        return _fail(taken if path.exists() else f"Cannot make the folder {path.parent}: a file has that name.")
    except OSError as error:
        return _fail(f"Cannot write {path}: {error.strerror}.")
    print(f"Wrote {path}. Next, {step}.")
    return 0


def login(port: int) -> int:
    from judge.mail.servers import oauth_login

    try:
        settings = config.load()
        settings.require_address()
        oauth_login.log_in(settings, port, lambda line: print(line, flush=True))
    except (ConfigError, MailFault) as error:
        return _fail(str(error))
    except KeyboardInterrupt:
        return _fail("\nNothing was changed.")
    print(f"The token is kept in {settings.home / 'oauth.json'}. Next, run `judge check`.")
    return 0


def _setting(name: str, value: str) -> str:
    return f"{name} = {json.dumps(value, ensure_ascii=False)}" if value else f'# {name} = "{_EXAMPLES[name]}"'


def _ask(question: str, default: str = "") -> str:
    return input(f"{question} [{default}]: " if default else f"{question}: ").strip() or default


def _url(protocol: str, place: str, user: str, password: str = "") -> str:
    scheme, _, host = place.rpartition("://")
    usual = {"143": "imap+starttls", "587": "smtp", "25": "smtp"}.get(host.rpartition(":")[2], f"{protocol}s")
    return f"{scheme or usual}://{quote(user, safe='')}{':' * bool(password)}{quote(password, safe='')}@{host}"


def _ask_for_missing(values: dict[str, str]) -> None:
    while not values["address"]:
        values["address"] = _ask("The judge's own mail address")
    user, password, known = values["address"], "", providers.of(values["address"])
    if known:
        print(f"{known.name} needs {'a login by OAuth2' if known.token_url else 'an app password, not your own'}.")
    for protocol, port in (("imap", "993"), ("smtp", "465")):
        name = protocol.upper()
        usual = getattr(known, protocol) if known else f"{protocol}.{values['address'].rpartition('@')[2]}:{port}"
        if values[f"{protocol}_url"] or (host := _ask(f"{name} server, or 'none'", usual)).lower() == "none":
            continue
        user = _ask(f"{name} user", user)
        if not (known and known.token_url and host == usual):
            password = getpass(f"{name} password{' [the same]' if password else ''}: ") or password
        values[f"{protocol}_url"] = _url(protocol, host, user, password)
    if known and known.token_url:
        values["oauth_client_id"] = _ask("The client id of your application there (docs/settings.md), if you have it")
    values["creators"] = values["creators"] or _ask("Who may create games (addresses with commas between, or *)")


def _login_lines(values: dict[str, str], known: Provider | None) -> tuple[str, str]:
    """The settings that a known provider's login needs, and what the operator must do next."""
    bare = [
        name for name in ("imap", "smtp") if (url := values[f"{name}_url"]) and not config.server(name, url).password
    ]
    if not (known and bare):
        return "", "run `judge check`"
    if not known.token_url:
        lines = "".join(f'# {name}_password = "the app password"\n' for name in bare)
        return f"\n{lines}", f"put an app password from {known.name} into it, and run `judge check`"
    client = values.get("oauth_client_id")
    mark = "" if client else "# "
    lines = f'\n{mark}oauth_token_url = "{known.token_url}"\n{mark}oauth_client_id = {json.dumps(client or "")}\n'
    return lines, f"{'' if client else 'fill in its two oauth_ settings, and '}run `judge login`"


def _fail(line: str) -> int:
    print(line, file=sys.stderr)
    return 1
