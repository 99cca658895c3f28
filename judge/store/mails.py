"""The tables that hold mail, and what mail has set going."""

from datetime import datetime
from enum import IntEnum, StrEnum

from sqlalchemy import Index
from sqlmodel import Field, SQLModel

from judge.contract import Json
from judge.store.columns import choice, json_field


class Fate(StrEnum):
    TAKEN = "taken"
    IGNORED = "ignored"  # a robot's, or part of a flood
    QUARANTINED = "quarantined"


class Inbound(SQLModel, table=True):
    """The row outlives the raw mail, so that a mail never counts twice."""

    __table_args__ = (Index("ix_inbound_fate", "fate", "kept_since"),)

    id: int = Field(default=None, primary_key=True)
    digest: str = Field(unique=True)
    sender: str | None = None
    received_at: datetime
    fate: Fate = choice(Fate.TAKEN)
    error: str | None = None
    raw: bytes | None = None  # encrypted
    kept_since: datetime | None = None  # none once the raw mail and the sender are forgotten


class Priority(IntEnum):
    ANSWER = 0
    RESULT = 1
    STRANGER = 2
    ANNOUNCEMENT = 3


class Delivery(StrEnum):
    QUEUED = "queued"
    SENT = "sent"
    FAILED = "failed"


class Outbound(SQLModel, table=True):
    __table_args__ = (
        Index("ix_outbound_queue", "delivery", "priority", "id"),
        Index("ix_outbound_done", "delivery", "done_at"),
    )

    id: int = Field(default=None, primary_key=True)
    key: str = Field(unique=True)  # the unguessable part of its Message-ID
    token: str | None = None
    recipient: str
    game_id: int | None = None
    member_id: int | None = None
    priority: int
    letter: bytes
    created_at: datetime
    delivery: Delivery = choice(Delivery.QUEUED)
    retry_at: datetime | None = None  # also set while a sender has claimed it
    attempts: int = 0
    error: str | None = None
    done_at: datetime | None = None  # while it is queued, when a sender claimed it


class ConfirmationKind(StrEnum):
    INVITATION = "invitation"
    PASSWORD = "password"
    RESET = "reset"
    RESIGN = "resign"
    ALLOW_ADDRESS = "allow_address"  # asked of the registered address
    OWN_ADDRESS = "own_address"  # asked of the new one
    ALLOW_STAND_IN = "allow_stand_in"  # asked of the player
    STAND_IN = "stand_in"  # asked of the stand-in
    SUBSCRIBE = "subscribe"
    QUESTION = "question"  # a member's own, repeated in every mail of the step
    ONE_OFF = "one_off"  # a question that only one mail shows
    CLOSED = "closed"  # either, once it is answered or replaced


class Confirmation(SQLModel, table=True):
    """Something that happens when `address` answers."""

    id: int = Field(default=None, primary_key=True)
    errand: ConfirmationKind = choice(ConfirmationKind.INVITATION)
    nonce: str
    address: str
    game_id: int | None = None
    member_id: int | None = Field(default=None, index=True)
    details: Json = json_field(dict)
    expires_at: datetime


class Subscriber(SQLModel, table=True):
    topic: str = Field(primary_key=True)  # a game's name, or empty for the judge's own news
    address: str = Field(primary_key=True)
    bounces: int = 0


class Tally(SQLModel, table=True):
    """A count within a window of time, for rate limits."""

    key: str = Field(primary_key=True)
    since: datetime
    count: int = 0


class Fact(SQLModel, table=True):
    """What the judge knows of itself: its place in each mail folder, its last good poll."""

    key: str = Field(primary_key=True)
    value: str
