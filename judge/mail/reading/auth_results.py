"""What the operator's own server found out about the sender (Authentication-Results, RFC 8601).

The sender can write such headers too, under any name, and they then stand right below the server's. So the work is to
tell where the server's own end.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from judge.mail.addresses import without_asides
from judge.mail.reading.mime import Entity

Field = tuple[str, str]  # a header's name and value

MICROSOFT = "microsoft"
"""The `authserv_id` for Microsoft, whose header has no name."""
_FASTMAIL, _ICLOUD = "messagingengine.com", "icloud.com"
_PROVIDERS = (_FASTMAIL, _ICLOUD, "yahoo.com", "yandex.net")  # whose hosts' names vary
_ICLOUD_HOSTS = ("bimi", "arc", "dmarc", "dkim-verifier", "spf")  # in the order of their headers
_RESULTS, _RECEIVED = "authentication-results", "received"
_OF_THE_SENDER = {"from", "to", "subject", "date", "message-id", "dkim-signature"}
_METHODS = {"dmarc", "dkim", "spf"}
_PAIR = re.compile(r"(?<!\S)([\w./-]++)=(\S*+)")


def trace(mail: Entity) -> tuple[Field, ...]:
    """The results from the top down, and between them the names of the headers that show where a server's end."""
    if _RESULTS not in mail.headers:
        return ()
    results = iter(mail.headers[_RESULTS])
    names = (name for name in mail.order if name in (_RESULTS, _RECEIVED) or name in _OF_THE_SENDER)
    return tuple((name, next(results) if name == _RESULTS else "") for name in names)


def service(header: str) -> str:
    """The name under which a header was written. Empty if it has none."""
    head = header.partition(";")[0]
    words = (without_asides(header) or without_asides(head) or head.partition("(")[0]).partition(";")[0].split()
    return words[0].strip('"').lower() if words and "=" not in words[0] else ""


def likely_id(fields: Sequence[Field]) -> str | None:
    """The `authserv_id` that suits the topmost header."""
    header = next((value for name, value in fields if name == _RESULTS), None)
    if header is None:
        return None
    if _within(host := service(header), MICROSOFT):
        return MICROSOFT
    first, _, parent = host.partition(".")
    numbered = "." in parent and any(map(str.isdigit, first))  # one of several, such as mx2.example.org
    return next((name for name in _PROVIDERS if _within(host, name)), parent if numbered else host)


def passes(fields: Sequence[Field], authserv_id: str, domain: str) -> bool:
    results = [result for header in _own(fields, authserv_id.strip().lower()) for result in _results(header)]
    if any((method, verdict) == ("dmarc", "fail") for method, verdict, _ in results):
        return False
    return any(verdict == "pass" and _is_about(domain, method, facts) for method, verdict, facts in results)


def _within(host: str, name: str) -> bool:
    return host in ("", "mx.microsoft.com") if name == MICROSOFT else bool(name) and f".{host}".endswith(f".{name}")


def _own(fields: Sequence[Field], name: str) -> list[str]:
    """The topmost header of that name, and those below it that are known to be the same server's."""
    places = [at for at, (field, _) in enumerate(fields) if field == _RESULTS]
    named = (at for at in (places[:1] if name == MICROSOFT else places) if _within(service(fields[at][1]), name))
    if (top := next(named, None)) is None:
        return []
    run = [value for _, value in takewhile(lambda field: field[0] == _RESULTS, fields[top:])]
    host = service(run[0])
    if _within(host, _FASTMAIL):
        return list(_up_to_the_verdict(takewhile(lambda header: service(header) == host, run)))
    if _within(host, _ICLOUD):
        return list(_one_host_for_each_method(run)) or run[:1]
    # Nothing that the sender wrote can stand above the first Received.
    names = [field for field, _ in fields]
    above_received = _RECEIVED in names and names.index(_RECEIVED) == top + len(run) and name != MICROSOFT
    return [header for header in run if _within(service(header), name)] if above_received else run[:1]


def _up_to_the_verdict(headers: Iterator[str]) -> Iterator[str]:
    for header in headers:
        yield header
        if any(method in _METHODS for method, _, _ in _results(header)):
            return


def _one_host_for_each_method(run: Sequence[str]) -> Iterator[str]:
    """In a fixed order. Only the DKIM header repeats, once for each signature."""
    coming = list(_ICLOUD_HOSTS)
    for header in run:
        host = service(header).removesuffix(f".{_ICLOUD}")
        if host not in coming or not _within(service(header), _ICLOUD):
            return
        methods = {(method, verdict) for method, verdict, _ in _results(header) if method in _METHODS}
        if all(host.startswith(method) for method, _ in methods):
            yield header
        signed = host == "dkim-verifier" and ("dkim", "none") not in methods
        coming = coming[coming.index(host) + (not signed) :]


def _results(header: str) -> Iterator[tuple[str, str, dict[str, str]]]:
    """Each method, its verdict and its facts."""
    bare = " ".join((without_asides(header) or "").lower().replace('"', "").split())
    for result in bare.split(";")[bool(service(header)) :]:
        if pairs := _PAIR.findall(re.sub(r" ?([=/]) ?", r"\1", result)):
            yield pairs[0][0].partition("/")[0], pairs[0][1], dict(reversed(pairs[1:]))


def _is_about(domain: str, method: str, facts: dict[str, str]) -> bool:
    if method == "dmarc":
        return facts.get("header.from", "").rpartition("@")[2] == domain
    names = {"dkim": ("header.d", "header.i"), "spf": ("smtp.mailfrom", "smtp.mail")}.get(method, ())
    proven = next((facts[name] for name in names if facts.get(name)), "").rpartition("@")[2]
    return "." in proven and (f".{domain}".endswith(f".{proven}") or proven.endswith(f".{domain}"))
