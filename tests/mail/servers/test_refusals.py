"""Model-written after providers' documented and reported replies."""

import pytest

from judge.mail.servers.refusals import Cause, cause

CASES = {
    Cause.LIMIT: [
        "DATA 554 5.2.0 STOREDRV.Submission.Exception:OutboundSpamException; verdict is RefuseQuota",
        "DATA 554 5.2.2 mailbox full; STOREDRV.Submission.Exception:QuotaExceededException",
        "DATA 554 5.2.2 mailbox full",
        "DATA 554 6.6.0 Error sending message for delivery",
        "DATA 550 5.4.6 Unusual sending activity detected",
        "DATA 554 5.7.1 <END-OF-MESSAGE>: End-of-data rejected: limit of 400 rcpts",
        "RCPT 554 5.7.1 <a@b.test>: Recipient address rejected: limit of 400 rcpts",
        "RCPT 450 4.7.1 Error: too much mail from 192.0.2.1",
        "MAIL 550 5.4.5 Daily user sending limit exceeded",
        "MAIL 421 4.7.0 Message rate exceeded",
    ],
    Cause.RECIPIENT: [
        "RCPT 550 5.1.1 <limit@quota.test>: Recipient address rejected: User unknown in virtual mailbox table",
        "RCPT 550 No such user here",
        "RCPT 550 Requested action not taken: mailbox unavailable",
        "RCPT 552 5.2.2 Mailbox over quota",
        "RCPT 450 4.2.1 The user is receiving mail at a rate that prevents delivery",
        "RCPT 553 5.1.3 The recipient address is not a valid RFC 5321 address",
        "DATA 550 5.1.1 User unknown",
    ],
    Cause.MAIL: [
        "MAIL 552 5.3.4 Message size exceeds fixed limit",
        "DATA 552 5.2.3 Your message exceeded the message size limits",
        "DATA 554 5.6.3 Conversion required",
    ],
    Cause.ACCOUNT: ["RCPT 553 5.7.1 Sender address rejected: not owned by user", "RCPT 550 5.1.8 Access denied"],
    Cause.UNKNOWN: ["DATA 554 Transaction failed", "DATA 554 5.7.1 Spam", "RCPT 550 5.7.1 Policy violation"],
    Cause.SERVER: ["RCPT 421 4.3.2 Shutting down"],
}


@pytest.mark.parametrize(("reply", "expected"), [(reply, kind) for kind, replies in CASES.items() for reply in replies])
def test_what_a_refusal_is_about(reply, expected):
    command, words = reply.split(" ", 1)
    assert cause(command, int(words[:3]), words) is expected
