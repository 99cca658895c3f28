"""DKIM signatures, for an operator whose mail server adds none."""

from collections.abc import Callable

from judge.config import ConfigError, Settings

_SIGNED = b"""from to reply-to subject date message-id in-reply-to references auto-submitted
    list-id list-unsubscribe mime-version content-type content-transfer-encoding""".split()


def signer(settings: Settings) -> Callable[[bytes], bytes]:
    """Raises ConfigError at once for a key that cannot sign."""
    if not (settings.dkim_key and settings.dkim_selector):
        return lambda raw: raw
    try:
        import dkim
    except ImportError:
        raise ConfigError("DKIM signing needs dkimpy: pip install 'pbem-judge[dkim]'.") from None
    selector, key = settings.dkim_selector.encode(), settings.dkim_key.encode() + b"\n"
    domain = (settings.dkim_domain or settings.require_address().rpartition("@")[2]).encode()

    def sign(raw: bytes) -> bytes:
        style = (b"relaxed", b"relaxed")
        signature: bytes = dkim.sign(raw, selector, domain, key, canonicalize=style, include_headers=_SIGNED)
        return signature + raw

    try:
        sign(b"From: judge@" + domain + b"\r\n\r\n")
    except (dkim.DKIMException, ValueError, AssertionError, IndexError):
        raise ConfigError("dkim_key is not an RSA private key in PEM form: make one with `openssl genrsa`.") from None
    return sign
