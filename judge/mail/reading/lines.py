"""A line of a mail, and whose it is."""

from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto


class Kind(StrEnum):
    TYPED = "typed"
    QUOTE = "quote"  # a marked quote or its attribution, with typed text still below it
    SIGNATURE = "signature"  # also "Sent from my…", legal and list footers, and PGP armour
    TAIL = "tail"  # the quoted mail at the bottom, marked or not, with all that introduces it


class Hint(Enum):
    """What the markup says of a line, which its text may not."""

    SIGNATURE = auto()
    OLD_MAIL = auto()  # the quoted mail starts here


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    kind: Kind = Kind.TYPED
    hint: Hint | None = field(default=None, compare=False, repr=False)
