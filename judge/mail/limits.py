"""How much of a mail is read. Each limit is far above what people send, and below it time is linear."""

from judge.contract import Refusal, say

MAIL_BYTES = 50 * 2**20
HEADER_BYTES = 256 * 2**10
PART_HEADER_BYTES = 16 * 2**10
MIME_DEPTH = 20
MIME_PARTS = 500
HTML_DEPTH = 500
HTML_TAGS = 100_000
HTML_LENGTH = 5_000_000  # without the pictures embedded in it
TEXT_LENGTH = 1_000_000
LINES = 20_000
LINE_LENGTH = 100_000

OVERSIZED = "X-Judge-Oversized"
"""The header put on a mail of which only the head was fetched."""


def within(amount: int, limit: int, phrase: str) -> None:
    if amount > limit:
        raise Refusal(say(f"mail.{phrase}", limit=limit))
