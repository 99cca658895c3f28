"""The tables that hold games, their people and their history."""

from datetime import datetime
from enum import StrEnum

from sqlalchemy import Index
from sqlmodel import Field, SQLModel

from judge.contract import Json
from judge.store.columns import choice, json_field, packed

ERASED = "erased@erased.invalid"  # the address of a member whose data is gone


class Status(StrEnum):
    FORMING = "forming"
    PLAYING = "playing"
    PAUSED = "paused"
    FINISHED = "finished"


class DeadlineStage(StrEnum):
    """How far the open step has got towards being played."""

    OPEN = "open"
    REMINDED = "reminded"
    GRACE = "grace"
    STALLED = "stalled"  # time is up, and it waits for a late seat or for the master


class Role(StrEnum):
    PLAYER = "player"
    MASTER = "master"
    OBSERVER = "observer"
    STAND_IN = "stand_in"  # orders and writes for a player's power, for a time


class Presence(StrEnum):
    PRESENT = "present"
    INVITED = "invited"
    RESERVE = "reserve"  # invited when a seat opens
    LEFT = "left"
    EJECTED = "ejected"


class Game(SQLModel, table=True):
    id: int = Field(default=None, primary_key=True)
    name: str = Field(unique=True)
    kind: str  # its name in the registry
    options: Json = json_field(dict)  # the game's own
    terms: Json = json_field(dict)  # the host's: see Terms
    private: bool = False
    tournament: str | None = Field(default=None, index=True)
    seed: str
    status: Status = choice(Status.FORMING)
    created_at: datetime

    state: Json | None = json_field()
    played: int = 0  # steps that stand; a rollback lowers it
    serial: int = 0  # steps ever opened; a reply counts only for the one that it was sent in
    opened_at: datetime | None = None
    heard_at: datetime | None = None  # when the step's opening mail went late, until the deadline allows for that
    deadline: datetime | None = None
    grace_until: datetime | None = None  # set by the master for this step
    not_before: datetime | None = None  # likewise
    stage: DeadlineStage = choice(DeadlineStage.OPEN)
    paused_at: datetime | None = None
    resume_at: datetime | None = None  # when the pause ends by itself
    silent_steps: int = 0
    wake_at: datetime | None = Field(default=None, index=True)  # when the clock next has work here

    winners: list[str] = json_field(list)
    ending: Json | None = json_field()  # a phrase
    statements_due: datetime | None = None  # until when the players' last words are collected
    unpublished: int = Field(default=1, index=True)  # public changes that the archive lacks


class Member(SQLModel, table=True):
    """One person's part in one game. A replacement is a new member for the same power."""

    id: int = Field(default=None, primary_key=True)
    game_id: int = Field(foreign_key="game.id", index=True)
    role: Role = choice(Role.PLAYER)
    presence: Presence = choice(Presence.PRESENT)
    power: str | None = None
    since: str | None = None  # the phase of a takeover
    promised: str | None = None  # the power that the master invited them to, before the start
    until: datetime | None = None  # when a stand-in's time ends
    remind_at: datetime | None = None  # when a guest is asked once more
    digest_days: int | None = None
    digest_at: datetime | None = None  # of all an address's members, one has these two
    name: str | None = None
    address: str = Field(index=True)
    also: list[str] = json_field(list)
    password: str | None = None  # a hash; a guest has none
    epoch: int = 0  # raising it revokes every token
    preference: list[list[str]] = json_field(list)
    zone: str | None = None
    language: str | None = None
    html: bool = True
    absences: list[list[str]] = json_field(list)  # ISO instants: from, until
    asked: int = 0
    missed: int = 0
    missed_running: int = 0
    excused: int = 0
    bouncing: bool = False
    undo: Json | None = json_field()  # what their last mail changed

    @property
    def addresses(self) -> set[str]:
        return {self.address, *self.also}


class Tournament(SQLModel, table=True):
    name: str = Field(primary_key=True)
    owner_id: int = Field(foreign_key="member.id")  # the master who first named it
    scoring: str = "squares"


class Seat(SQLModel, table=True):
    """A power's secrets for the open step."""

    game_id: int = Field(foreign_key="game.id", primary_key=True)
    power: str = Field(primary_key=True)
    orders: list[str] = json_field(list)
    ordered: bool = False  # in this step; lines carried over from the last do not count
    ordered_at: datetime | None = None
    filings: list[Json] = json_field(list)  # what each mail filed and when it was written, for mail that overtakes
    ahead: dict[str, list[str]] = json_field(dict)  # each mail's text, by the name of its phase
    waiting: bool = False
    votes: Json = json_field(dict)
    offered: bool = False  # a replacement may take it


class Step(SQLModel, table=True):
    """Never changed. Of the rows with one number, the latest stands."""

    __table_args__ = (Index("ix_step_number", "game_id", "number"),)

    id: int = Field(default=None, primary_key=True)
    game_id: int = Field(foreign_key="game.id")
    number: int
    phase: str
    rank: int
    period: int
    played_at: datetime
    before: Json = packed()
    orders: dict[str, list[str]] = packed()
    events: Json = packed()
    after: Json = packed()
    scores: dict[str, int] = json_field(dict)
    attendance: dict[str, bool] = json_field(dict)  # whether each member who was asked ordered, by id


class Event(SQLModel, table=True):
    """A public act, such as the master's. It names powers, never addresses."""

    id: int = Field(default=None, primary_key=True)
    game_id: int = Field(foreign_key="game.id", index=True)
    at: datetime
    rank: int | None = None  # of the open phase; none before the start
    phrase: Json = json_field(dict)


class Note(SQLModel, table=True):
    """A diary entry or an end-of-game statement. It is secret until it is published, as public press."""

    id: int = Field(default=None, primary_key=True)
    game_id: int = Field(foreign_key="game.id", index=True)
    author_id: int = Field(foreign_key="member.id")
    phase: str | None = None  # a statement has none
    text: str


class Press(SQLModel, table=True):
    id: int = Field(default=None, primary_key=True)
    game_id: int = Field(foreign_key="game.id", index=True)
    at: datetime
    rank: int | None = None
    thread: str
    author_id: int = Field(foreign_key="member.id")
    signed: str | None = None  # the name that readers see; none if grey
    public: bool = False
    named: list[str] = json_field(list)  # the readers, as readers see them
    real: list[str] | None = json_field()  # the true readers, if `named` is faked; then none named is a broadcast
    circle: list[int] = json_field(list)  # the members in the thread
    unnamed: list[int] = json_field(list)  # those of them who write grey
    text: str

    @property
    def seems_public(self) -> bool:
        return self.public or (self.real is not None and not self.named)
