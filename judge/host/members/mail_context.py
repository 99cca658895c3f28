"""A mail while it is being run, and each stretch of it under one sign-on."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cached_property

from sqlmodel import select

from judge.contract import Phase, Phrase, Refusal, say
from judge.host.core.keys import Token
from judge.host.core.locked_game import Match
from judge.host.core.passwords import Passwords
from judge.host.core.transaction import Desk, Limit
from judge.host.outgoing.letters import Letter
from judge.host.outgoing.reply_lines import Account
from judge.host.turns.pending_orders import overtaken
from judge.mail.reading.incoming import Incoming
from judge.store.games import Member, Role
from judge.store.mails import Outbound
from judge.text import letters_only
from judge.wording.blocks import Piece

UNPROVEN = Limit("unproven mails from an address", 20)
ALL_STRANGERS = Limit("answers to strangers", 500)
PROVEN = Limit("mails from a member in a step", 60)


@dataclass
class Arrival:
    desk: Desk
    mail: Incoming
    sender: str
    passwords: Passwords
    junk: bool = False
    token: Token | None = None
    answers: str | None = None  # the outbox key of the mail that it replies to
    replier: Member | None = None  # proven by the token, for the open step
    secrets: set[str] = field(default_factory=set)  # the passwords that it gives
    visits: list["Visit"] = field(default_factory=list)
    proved: bool = False
    unread: list[str] = field(default_factory=list)  # lines under no sign-on
    lookups: int = 0

    @cached_property
    def stranger(self) -> "Visit":
        """Whatever is done under no sign-on. Its answer goes to the sender."""
        return Visit(self, Account(self.secrets))

    @cached_property
    def muted(self) -> bool:
        """What the mail asks without proof is neither done nor answered."""
        return self.junk or not self.desk.allows(UNPROVEN, self.sender)

    @cached_property
    def vouched(self) -> bool:
        """Whether From stands the check that the operator has set, if any."""
        server = self.desk.settings.authserv_id
        return server is None or self.mail.authenticated(server)

    @cached_property
    def original(self) -> Outbound | None:
        return (
            self.desk.session.exec(select(Outbound).where(Outbound.key == self.answers)).first()
            if self.answers
            else None
        )

    @cached_property
    def original_text(self) -> str | None:
        """The letters of the mail that this one answers: empty if it answers none of ours, None if that is gone."""
        if self.original is None:
            return None if self.token or self.answers else ""
        layout = self.desk.layout
        return letters_only(layout.text(layout.worded(Letter.unpack(self.original.letter).pieces)))

    @property
    def dated(self) -> datetime:
        return min(self.mail.date or self.desk.now, self.desk.now)

    def enter(self, match: Match, member: Member, *, by_password: bool) -> "Visit":
        """One answer goes to each member, however often the mail signs on as them."""
        self.proved, member.bouncing = True, False
        visit = next((visit for visit in self.visits if visit.who is member), None)
        if visit is None:
            count = self.desk.count(PROVEN, (member.id, match.game.serial))
            if count > PROVEN.most + 1:
                return self.dead_end()
            self.visits.append(visit := Visit(self, Account(self.secrets), match, member))
            if count > PROVEN.most:
                visit.account.warn(say("intake.too_many_mails", limit=PROVEN.most))
                return self.dead_end()
        visit.by_password |= by_password
        visit.acting, visit.ahead, visit.lost_phase = None, None, False
        return visit

    def dead_end(self) -> "Visit":
        """After a sign-on that failed, nothing is run until the next."""
        return Visit(self, Account(), closed=True)


@dataclass(eq=False)
class Visit:
    arrival: Arrival
    account: Account
    where: Match | None = None
    who: Member | None = None
    by_password: bool = False
    closed: bool = False
    acting: str | None = None  # the power that a master has become
    ahead: Phase | None = None  # the later phase that orders are for
    lost_phase: bool = False  # after a PHASE or BECOME that failed, orders go nowhere
    phase_named: bool = False  # the mail says that it is for the open phase
    prose: list[str] = field(default_factory=list)
    lines_taken: int = 0
    typed: str = ""  # the command being run, with its letters as they were typed
    changed: list[str] = field(default_factory=list)  # the powers whose orders the answer shows
    extras: list[Piece] = field(default_factory=list)
    briefed: bool = False  # the answer repeats the open step's news
    receipt: bool = False  # the answer is only a receipt for press
    shows_terms: bool = False
    resetting: bool = False  # the mail answers RESET PASSWORD, and has not yet set one

    @property
    def desk(self) -> Desk:
        return self.arrival.desk

    @property
    def match(self) -> Match:
        assert self.where is not None
        return self.where

    @property
    def member(self) -> Member:
        assert self.who is not None
        return self.who

    @property
    def reader(self) -> str:
        """Who gets the answer."""
        return self.who.address if self.who else self.arrival.sender

    @property
    def is_master(self) -> bool:
        return self.who is not None and self.who.role is Role.MASTER

    @property
    def zone(self) -> str:
        return self.match.zone(self.who)

    def power(self) -> str:
        """The power that orders are for. The answer will show its orders."""
        power = self.acting or self.member.power
        if power is None:
            raise Refusal(say("answer.needs_seat", master=self.is_master))
        if power not in self.changed:
            self.changed.append(power)
        return power

    def written(self) -> datetime:
        """When the mail was written. A reply is younger than the mail that it answers, whatever its clock says."""
        arrival = self.arrival
        if overtaken(self.match.seats[self.power()], arrival.dated) and arrival.original:
            return max(arrival.dated, arrival.original.created_at)
        return arrival.dated

    def lateness(self) -> Phrase | None:
        """Why the mail was not meant for the open step, if it was not."""
        game, arrival = self.match.game, self.arrival
        fresh = self.phase_named or (arrival.replier is not None and arrival.replier.game_id == game.id)
        if fresh or game.opened_at is None or game.serial == 1 or game.serial != self.match.serial_at_first:
            return None
        # A Date header has no fractions of a second.
        if arrival.dated + timedelta(seconds=1) > game.opened_at:
            return None
        self.briefed = True
        return say("orders.late", phase=self.match.prompt.phase.title)
