"""What the operator's own server found out about the sender (Authentication-Results, RFC 8601)."""

import re
from collections.abc import Sequence

from judge.mail.addresses import without_asides

_PAIR = re.compile(r"(?<!\S)([\w./-]++)=(\S*+)")


def service(header: str) -> str:
    """The name under which a header was written. Empty if it has none."""
    head = header.partition(";")[0]
    words = (without_asides(header) or without_asides(head) or head.partition("(")[0]).partition(";")[0].split()
    return words[0].strip('"').lower() if words and "=" not in words[0] else ""


def passes(headers: Sequence[str], authserv_id: str, domain: str) -> bool:
    """Only the topmost header of that name counts: any below it may have come with the mail."""
    name = authserv_id.strip().lower()
    header = next((header for header in headers if name and service(header) == name), "")
    bare = " ".join((without_asides(header) or "").lower().replace('"', "").split())
    return any(_proves(_PAIR.findall(re.sub(r" ?([=/]) ?", r"\1", result)), domain) for result in bare.split(";")[1:])


def _proves(pairs: list[tuple[str, str]], domain: str) -> bool:
    if not pairs or pairs[0][1] != "pass":
        return False
    method, facts = pairs[0][0].partition("/")[0], dict(reversed(pairs[1:]))
    if method == "dmarc":
        return facts.get("header.from", "").rpartition("@")[2] == domain
    signer = facts.get("header.d") or facts.get("header.i", "").rpartition("@")[2]
    aligned = f".{domain}".endswith(f".{signer}") or signer.endswith(f".{domain}")
    return method == "dkim" and "." in signer and aligned
