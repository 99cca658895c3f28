"""Mail addresses: which are well formed, and which a header holds."""

import re

_ATOM = r"[a-z0-9!#$%&'*+/=?^_`{|}~-]+"
_LABEL = r"[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?"
_ADDRESS = re.compile(rf"{_ATOM}(?:\.{_ATOM})*@{_LABEL}(?:\.{_LABEL})*")
_TOKEN = re.compile(r'\\.|[()"]|[^\\()"]+|\\', re.DOTALL)
_NAMED = re.compile(r"[^<>]*<([^<>]*)>\s*")


def valid(text: str) -> str | None:
    """The address in lower case, with an international domain in its ASCII form. None if it is no address."""
    local, _, domain = text.strip().rpartition("@")
    if len(text) > 320 or not local.isascii() or local.startswith("=?"):
        return None
    if not domain.isascii():
        try:
            domain = domain.encode("idna").decode()
        except UnicodeError:
            return None
    address = f"{local}@{domain}".lower()
    return address if len(address) <= 254 and _ADDRESS.fullmatch(address) else None


def without_asides(value: str) -> str | None:
    """A structured header without its comments, and with each quoted string harmless. None if one is left open.

    A quoted string stays only where it is a single plain word, as in `header.d="example.org"`.
    """
    if "(" not in value and '"' not in value:
        return value
    kept: list[str] = []
    quoted: list[str] | None = None
    depth = 0
    for token in _TOKEN.findall(value):
        if quoted is not None:
            if token == '"':
                word = "".join(quoted)
                kept.append(f'"{word}"' if re.fullmatch(r"[\w.@+-]*", word) else '"?"')
                quoted = None
            else:
                quoted.append(token)
        elif token == "(":
            depth += 1
            kept.append(" ")
        elif depth:
            depth -= token == ")"
        elif token == '"':
            quoted = []
        else:
            kept.append(token)
    return None if depth or quoted is not None else "".join(kept)


def listed(value: str) -> list[str | None]:
    """The addresses of a header such as From or To, with None for each that is malformed."""
    bare = without_asides(value)
    if bare is None:
        return [None]
    found: list[str | None] = []
    for item in re.split("[,;]", bare):
        if named := _NAMED.fullmatch(item):
            found.append(valid(named[1]))
        elif "@" in item:  # anything else is a group's name, or half of a name with a bare comma in it
            found.append(valid(item.rpartition(":")[2]))
    return found
