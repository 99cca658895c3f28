"""What an SMTP server's refusal is about.

A 5xx code alone says little, since providers also give one when the judge's account has sent too much. So a mail is
given up only where the words name its recipient, its size or its form. Status codes are those of RFC 3463.
"""

import re
from enum import Enum, auto


class Cause(Enum):
    SERVER = auto()  # it is taking no mail just now
    ACCOUNT = auto()  # the judge's address or login
    LIMIT = auto()  # the provider's limit on sending
    RELAYING = auto()
    RECIPIENT = auto()
    MAIL = auto()
    UNKNOWN = auto()


_CLOSING, _TOO_LARGE, _LOGIN_CODES = 421, 552, (530, 534, 535, 538)
_STATUS = r"(?<![\d.])[45]\.(?:%s)(?!\.?\d)"
_NO_SUCH_RECIPIENT = (
    _STATUS % r"1\.(?:[1-46]|10)" + r"|(?:user|recipient|mailbox|address) (?:is )?(?:unknown|not found|does not exist)|"
    r"(?:no such|unknown|invalid|bad|disabled) (?:local )?(?:user|recipient|mailbox|account)|unroute?able address"
)
_ITS_MAILBOX = (
    _STATUS % r"2\.[0-2]|4\.4" + r"|mailbox (?:is )?(?:full|unavailable|disabled|name)|over ?quota|domain not found"
)
_LIMIT = (
    _STATUS % r"4\.5" + r"|limit|quota|too (?:many|much)|\brate\b|throttl|exceed|"
    r"6\.6\.0 error sending|unusual sending|outboundspam|mailbox (?:is )?full"
)
_SENDING_LIMIT = r"sending (?:limit|quota|rate)|submission|limit of \d|too many (?:messages|mails|emails|recipients)"
_SIZE = _STATUS % r"3\.4|2\.3" + r"|too (?:large|big)|(?:message|mail) size|size (?:limit|exceeds)"
_FORM = _STATUS % r"6\.[1-57]"
# Servers put off these refusals until they hear a recipient or the mail, though the judge's account is the cause.
_ACCOUNT = (
    _STATUS % r"1\.[78]" + r"|sender address|sender (?:verify|rejected|denied)|client host|helo command|sendas|"
    r"authentication (?:is )?required|not authenticated"
)
_RELAYING = r"\brelay(?:ing)? (?:access |is )?(?:denied|not)|unable to relay"


def cause(command: str, code: int, words: str) -> Cause:
    """`command` is the one that was refused: MAIL, RCPT or DATA."""
    words = re.sub(r"\S+@\S+", "", words.lower())  # an address may hold any word

    def says(pattern: str) -> bool:
        return bool(re.search(pattern, words))

    if not 400 <= code < 600:
        return Cause.SERVER
    if says(_SENDING_LIMIT):
        return Cause.LIMIT
    if command != "MAIL" and not says(_ACCOUNT) and code != _CLOSING:
        # After DATA, a full mailbox is the judge's own, where the provider keeps a copy of what is sent.
        if says(_NO_SUCH_RECIPIENT) or (command == "RCPT" and says(_ITS_MAILBOX)):
            return Cause.RECIPIENT
    if says(_SIZE) or (command == "DATA" and says(_FORM)):
        return Cause.MAIL
    if says(_LIMIT):
        return Cause.LIMIT
    if code == _CLOSING:
        return Cause.SERVER
    if code == _TOO_LARGE and command == "MAIL":  # the answer to SIZE (RFC 1870)
        return Cause.MAIL
    if command == "MAIL" or code in _LOGIN_CODES or says(_ACCOUNT):
        return Cause.ACCOUNT
    return Cause.RELAYING if says(_RELAYING) else Cause.UNKNOWN
