"""The operator's settings: `$JUDGE_HOME/judge.toml`, and the environment, which wins."""

import os
import re
import tomllib
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from judge import resources
from judge.text import file_text, visible

PORTS = {"imaps": 993, "imap+starttls": 143, "imap": 143, "smtps": 465, "smtp": 587}
SECRETS = (
    "database_url",
    "imap_url",
    "smtp_url",
    "secret_key",
    "oauth_client_secret",
    "oauth_refresh_token",
    "imap_password",
    "smtp_password",
    "dkim_key",
)
"""Each of these can also be read from the file that `NAME_file` names."""

_ADDRESS = re.compile(r"[\w.!#$%&'*+/=?^`{|}~-]+@[\w-]+(\.[\w-]+)*", re.ASCII)


class ConfigError(Exception):
    """One line that says which setting is wrong and what to write instead."""


@dataclass(frozen=True, slots=True)
class Server:
    """A mail server's URL, taken apart."""

    scheme: str
    host: str
    port: int
    user: str | None
    password: str | None = field(repr=False)
    folder: str

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"


@dataclass(frozen=True, slots=True)
class Settings:
    """`docs/settings.md` explains each."""

    home: Path
    address: str = ""
    database_url: str | None = field(default=None, repr=False)
    imap_url: str | None = field(default=None, repr=False)
    smtp_url: str | None = field(default=None, repr=False)
    imap_password: str | None = field(default=None, repr=False)
    smtp_password: str | None = field(default=None, repr=False)
    creators: tuple[str, ...] = ()
    poll_seconds: float = 60
    authserv_id: str | None = None
    secret_key: str | None = field(default=None, repr=False)
    operator: str | None = None
    language: str = resources.BASE_LANGUAGE
    announce: tuple[str, ...] = ()
    plus_addresses: bool = False
    archive: bool = True
    archive_url: str | None = None
    archive_dir: Path | None = None
    send_per_minute: int = 0
    send_per_day: int = 0
    list_post_kb: int = 40
    keep_mail_days: int = 90
    delete_after_days: int = 0
    imap_timeout: float = 60
    smtp_timeout: float = 60
    idle_seconds: float = 240
    read_junk: bool = True
    junk_folders: tuple[str, ...] = ()
    oauth_token_url: str | None = None
    oauth_login_url: str | None = None
    oauth_client_id: str | None = None
    oauth_client_secret: str | None = field(default=None, repr=False)
    oauth_refresh_token: str | None = field(default=None, repr=False)
    oauth_scope: str | None = None
    dkim_selector: str | None = None
    dkim_domain: str | None = None
    dkim_key: str | None = field(default=None, repr=False)

    @property
    def archive_folder(self) -> Path:
        return self.archive_dir or self.home / "archive"

    def require_address(self) -> str:
        if not self.address:
            raise ConfigError("The judge has no address: run `judge init`, or set JUDGE_ADDRESS.")
        return self.address

    def imap(self) -> Server:
        return server("imap", self.imap_url, self.imap_password)

    def smtp(self) -> Server:
        return server("smtp", self.smtp_url, self.smtp_password)

    @property
    def has_secret(self) -> bool:
        return bool(self.secret_key) or (self.home / "secret.key").exists()

    def secret(self) -> bytes:
        """The key for tokens and stored mail. The file's text, given as the setting, is the same key."""
        if self.secret_key:
            return self.secret_key.encode()
        path = self.home / "secret.key"
        try:
            if not path.exists():
                with suppress(FileExistsError):  # another process was quicker, and its key stands
                    write_private(path, os.urandom(32).hex() + "\n")
            key = file_text(path.read_bytes()).strip()
        except OSError as error:
            raise ConfigError(f"Cannot use {path}: {error.strerror}.") from None
        if not key:
            raise ConfigError(f"{path} is empty: restore it from a backup.")
        return key.encode()


def write_private(path: Path, text: str, *, replace: bool = False) -> None:
    """Writes a file that only its owner can read, whole or not at all. Raises FileExistsError unless `replace`."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.urandom(8).hex()}")
    try:
        with open(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        (os.replace if replace else os.link)(draft, path)
    finally:
        draft.unlink(missing_ok=True)
    sync_folder(path.parent)


def sync_folder(folder: Path) -> None:
    """Makes a new name in the folder outlast a power cut."""
    handle = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)


def is_loopback(host: str) -> bool:
    return host in ("localhost", "::1") or bool(re.fullmatch(r"127(\.\d{1,3}){3}", host))


def server(protocol: str, url: str | None, password: str | None = None) -> Server:
    """Errors repeat no part of the URL: in a mistyped one, any part can be the password."""
    name = f"{protocol}_url"
    if not url:
        raise ConfigError(f"{name} is not set: run `judge init`, or set JUDGE_{name.upper()}.")
    wrong = ConfigError(
        f"{name} should look like {protocol}s://user:password@host:{PORTS[protocol + 's']}"
        " (in a password, write / ? # [ ] % as %2F %3F %23 %5B %5D %25)."
    )
    try:
        parts = urlsplit(url)
        host, port = parts.hostname, parts.port
    except ValueError:
        raise wrong from None
    if parts.scheme not in PORTS or not parts.scheme.startswith(protocol) or port == 0:
        raise wrong
    if not host or not re.fullmatch(r"[\w.:-]+", host) or parts.query or parts.fragment or "@" in parts.path:
        raise wrong
    if parts.scheme == "imap" and not is_loopback(host):
        raise ConfigError("imap_url: imap:// is plain text, for loopback only. Use imaps:// or imap+starttls://.")
    if protocol == "imap" and not parts.username:
        raise wrong
    user, password = unquote(parts.username or ""), password or unquote(parts.password or "")
    if re.search(r"[\0\r\n]", user + password):
        raise ConfigError(f"{name}: the user or password holds a line break.")
    folder = unquote(parts.path).strip("/") or "INBOX"
    return Server(parts.scheme, host, port or PORTS[parts.scheme], user or None, password or None, folder)


def home() -> Path:
    return _path("JUDGE_HOME", os.environ.get("JUDGE_HOME", "").strip() or "~/.local/share/judge").absolute()


def _path(name: str, text: str) -> Path:
    if "\0" in text:
        raise ConfigError(f"{name} holds a character that no file name can.")
    try:
        return Path(text).expanduser()
    except RuntimeError:
        raise ConfigError(f"{name} starts with ~ and a user whose home is not known: write the whole path.") from None


def load() -> Settings:
    folder = home()
    given = {name: os.environ.get(f"JUDGE_{name.upper()}") for name in _NAMES}
    environment = {name: value for name, value in given.items() if value is not None}
    return build(folder, _with_files(_read(folder / "judge.toml"), folder) | _with_files(environment, folder))


def build(folder: Path, values: Mapping[str, object]) -> Settings:
    """Settings from values as they were written. An empty value is the default."""
    read: dict[str, Any] = {}
    for name, value in values.items():
        value = value.strip() if isinstance(value, str) else value
        if value != "":
            reader, wanted = _READERS.get(name, (_text, "text in quotes"))
            try:
                read[name] = reader(value)
            except ValueError:
                found = "" if name in SECRETS or "://" in str(value) else f", not {value!r}"
                raise ConfigError(f"{name} should be {wanted}{found}.") from None
    if "archive_dir" in read:
        read["archive_dir"] = folder / _path("archive_dir", read["archive_dir"])
    settings = Settings(folder, **read)
    if "language" in read and settings.language not in (
        offered := resources.written_languages(folder / "mailtemplates")
    ):
        raise ConfigError(f"language should be one of {', '.join(offered)}, not {settings.language!r}.")
    if settings.imap_url:
        settings.imap()
    if settings.smtp_url:
        settings.smtp()
    _together(read, "oauth_", ("oauth_token_url", "oauth_client_id"))
    _together(read, "dkim_", ("dkim_selector", "dkim_key"))
    return settings


def _together(read: Mapping[str, object], prefix: str, needed: Iterable[str]) -> None:
    given = [name for name in read if name.startswith(prefix)]
    if given and (missing := [name for name in needed if name not in read]):
        raise ConfigError(f"{given[0]} also needs {' and '.join(missing)}.")


def _read(path: Path) -> dict[str, object]:
    try:
        text = file_text(path.read_bytes())
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise ConfigError(f"Cannot read {path}: {error.strerror}.") from None
    try:
        table = tomllib.loads("\n".join(_tidy(line) for line in text.split("\n")))
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"line \d+", str(error))
        fault = "sets a name twice" if "overwrite" in str(error) else 'should read name = "value"'
        raise ConfigError(f"{path}: {place[0] if place else 'the last line'} {fault}.") from None
    values = {_name(key): value for key, value in table.items()}
    if len(values) < len(table):
        raise ConfigError(f"{path} sets a name twice, in two spellings.")
    for name in values.keys() - _NAMES:
        from difflib import get_close_matches

        hint = next((f"Did you mean {near}?" for near in get_close_matches(name, _NAMES, 1)), "See docs/settings.md.")
        raise ConfigError(f"{path}: {name!r} is not a setting. {hint}")
    return values


def _name(key: str) -> str:
    return key.strip().lower().replace("-", "_").removeprefix("judge_")


def without(text: str, names: Iterable[str]) -> str:
    """The text of a `judge.toml`, with these settings turned into comments."""
    unwanted = {spelling for name in names for spelling in (name, f"{name}_file")}
    lines = text.split("\n")
    return "\n".join(
        f"# {line}" if _name(_tidy(line).partition("=")[0].strip("\"'")) in unwanted else line for line in lines
    )


def _tidy(line: str) -> str:
    """Without the odd spaces that pasting leaves around a name and its value."""
    name, equals, value = line.partition("=")
    return visible(name).strip() + equals + value.strip().strip("\u200b\ufeff\x1a")


def _with_files(values: Mapping[str, object], folder: Path) -> dict[str, object]:
    found = {name: value for name, value in values.items() if not name.endswith("_file")}
    for name in SECRETS:
        if source := str(values.get(f"{name}_file", "")).strip():
            if found.get(name):
                raise ConfigError(f"Set {name} or {name}_file, not both.")
            try:
                found[name] = file_text((folder / _path(f"{name}_file", source)).read_bytes()).strip()
            except OSError as error:
                raise ConfigError(f"{name}_file names a file that cannot be read: {error.strerror}.") from None
            if not found[name]:
                raise ConfigError(f"{name}_file names an empty file.")
    return found


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError
    return value


def _address(value: object) -> str:
    text = visible(_text(value)).strip().lower()
    if not _ADDRESS.fullmatch(text):
        raise ValueError
    return text


def _several(each: Callable[[str], str]) -> Callable[[object], tuple[str, ...]]:
    def read(value: object) -> tuple[str, ...]:
        items = value if isinstance(value, list) else re.split("[,;]", _text(value))
        return tuple(each(item.strip()) for item in items if _text(item).strip())

    return read


def _count(value: object, most: int = 10**9) -> int:
    if not str(value).isdecimal() or int(str(value)) > most:
        raise ValueError
    return int(str(value))


def _seconds(value: object) -> float:
    if not 0 < float(str(value)) <= 10**7:
        raise ValueError
    return float(str(value))


def _switch(value: object) -> bool:
    return ("false", "no", "off", "0", "true", "yes", "on", "1").index(str(value).lower()) >= 4


def _url(value: object, scheme: str = r"https?") -> str:
    if not re.match(rf"{scheme}://\S", _text(value)):
        raise ValueError
    return _text(value)


def _token_url(value: object) -> str:
    return _url(value, "https?" if is_loopback(urlsplit(_text(value)).hostname or "") else "https")


_NAMES = [setting.name for setting in fields(Settings)[1:]] + [f"{name}_file" for name in SECRETS]
_READERS: dict[str, tuple[Callable[[object], object], str]] = {
    **dict.fromkeys(("address", "operator"), (_address, "an address such as judge@example.org")),
    **dict.fromkeys(
        ("poll_seconds", "imap_timeout", "smtp_timeout", "idle_seconds"),
        (_seconds, "seconds, above 0 and at most 10000000"),
    ),
    **dict.fromkeys(
        ("send_per_minute", "send_per_day", "list_post_kb"), (_count, "a whole number, from 0 to 1000000000")
    ),
    **dict.fromkeys(
        ("keep_mail_days", "delete_after_days"),
        (lambda value: _count(value, 100_000), "a whole number of days, from 0 to 100000"),
    ),
    **dict.fromkeys(("archive", "plus_addresses", "read_junk"), (_switch, "true or false")),
    "creators": (_several(lambda item: item if item == "*" else _address(item)), "addresses with commas between, or *"),
    "announce": (_several(_address), "addresses with commas between"),
    "language": (lambda value: _text(value).lower(), "a language's code, such as da"),
    "junk_folders": (_several(str), "folder names with commas between"),
    "archive_url": (_url, "a URL that starts with https:// or http://"),
    "database_url": (
        lambda value: _url(value, r"[\w+]+"),
        "a URL such as postgresql+psycopg://user:password@host/judge",
    ),
    **dict.fromkeys(("oauth_token_url", "oauth_login_url"), (_token_url, "a URL that starts with https://")),
}
