"""A game as it stands, for reading: its row, its people and its state."""

from datetime import datetime, timedelta
from functools import cached_property
from typing import Any

from sqlmodel import Session

from judge.contract import Json, Pace, Phrase, Prompt, Rules, Standing
from judge.store import queries
from judge.store.games import DeadlineStage, Game, Member, Presence, Role, Seat, Status, Step
from judge.store.terms import Missing, Terms


class GameView:
    def __init__(self, session: Session, game: Game, rules: Rules[Any]) -> None:
        self.session, self.game, self.rules = session, game, rules

    @property
    def name(self) -> str:
        return self.game.name

    @property
    def forming(self) -> bool:
        return self.game.status is Status.FORMING

    @property
    def finished(self) -> bool:
        return self.game.status is Status.FINISHED

    @property
    def running(self) -> bool:
        return self.game.status in (Status.PLAYING, Status.PAUSED)

    @property
    def overdue(self) -> bool:
        """The deadline has passed, and the step waits for late orders or for the master."""
        return self.running and self.game.stage in (DeadlineStage.GRACE, DeadlineStage.STALLED)

    @property
    def started(self) -> bool:
        return self.game.state is not None

    @cached_property
    def terms(self) -> Terms:
        return Terms.model_validate(self.game.terms)

    @cached_property
    def state(self) -> Any:
        assert self.game.state is not None
        return self.load(self.game.state)

    def load(self, data: dict[str, Any]) -> Any:
        return self.rules.load(self.game.options, data)

    @cached_property
    def prompt(self) -> Prompt:
        return self.rules.prompt(self.state)

    @cached_property
    def standing(self) -> Standing:
        return self.rules.standing(self.state)

    @property
    def description(self) -> list[Phrase]:
        return list(self.rules.describe(self.game.options, self.state if self.started else None))

    @property
    def rank(self) -> int | None:
        return self.prompt.phase.rank if self.started else None

    @property
    def letters(self) -> dict[str, str]:
        """Each power's letter, in seat order."""
        return dict(self.rules.seats(self.game.options))

    @cached_property
    def seats(self) -> dict[str, Seat]:
        return queries.seats(self.session, self.game)

    @cached_property
    def everyone(self) -> list[Member]:
        """Past and invited members too."""
        return queries.members(self.session, self.game)

    def present(self, *roles: Role) -> list[Member]:
        return [m for m in self.everyone if m.presence is Presence.PRESENT and (not roles or m.role in roles)]

    @property
    def players(self) -> list[Member]:
        return self.present(Role.PLAYER)

    @property
    def guests(self) -> list[Member]:
        return [
            member for member in self.everyone if member.presence is Presence.INVITED and member.role is Role.PLAYER
        ]

    @property
    def reserves(self) -> list[Member]:
        return [member for member in self.everyone if member.presence is Presence.RESERVE]

    def holder(self, power: str) -> Member | None:
        return next((member for member in self.players if member.power == power), None)

    def tenures(self, power: str) -> list[Member]:
        """All who have held it, in order."""
        players = (m for m in self.everyone if m.role is Role.PLAYER and m.presence is not Presence.INVITED)
        return [member for member in players if member.power == power]

    def acting_for(self, power: str) -> list[Member]:
        """Its player, and their stand-in."""
        return [member for member in self.present(Role.PLAYER, Role.STAND_IN) if member.power == power]

    def computer_plays(self, power: str) -> bool:
        """From the start of each step, so that no one waits for it."""
        return self.holder(power) is None and (power in self.terms.dummies or self.terms.missing is Missing.CARETAKER)

    def starts_waiting(self, power: str) -> bool:
        """First orders for a move are often provisional."""
        hasty = self.terms.early or self.terms.gunboat
        return self.prompt.pace is Pace.MOVE and power in self.prompt.seats and not hasty

    @property
    def open_seats(self) -> list[str]:
        held = {guest.power for guest in self.guests}
        survivors = self.standing.survivors if self.running else ()
        return [power for power in survivors if self.seats[power].offered and power not in held]

    @property
    def places_left(self) -> int:
        """While the game forms."""
        dummies = self.letters.keys() & set(self.terms.dummies)
        return len(self.letters) - len(dummies) - len(self.players) - len(self.guests)

    @property
    def end_of_grace(self) -> datetime:
        game = self.game
        assert game.deadline is not None
        usual = game.deadline + timedelta(hours=self.terms.schedule(self.prompt.pace).grace)
        return max(game.grace_until, game.deadline) if game.grace_until else usual

    def impartial(self, member: Member) -> bool:
        """A master who has never held a seat here, and so may see secrets."""
        return member.role is Role.MASTER and not self.has_played(member)

    def has_played(self, member: Member) -> bool:
        seated = (m for m in self.everyone if m.power or (m.role is Role.PLAYER and m.presence is Presence.PRESENT))
        return member.id in self.terms.partial_masters or any(m.addresses & member.addresses for m in seated)

    # A reader is a member, or None for the public. Whatever is said of the board to one starts from these.

    def hides_from(self, reader: Member | None) -> bool:
        concealed = self.rules.conceals(self.game.options) and not self.finished
        return concealed and not (reader and self.impartial(reader))

    def seen_by(self, reader: Member | None) -> Any:
        if not self.hides_from(reader):
            return self.state
        return self.rules.view(self.state, reader.power if reader else None)

    def stored_for(self, reader: Member | None) -> Json | None:
        return self.rules.dump(self.seen_by(reader)) if self.hides_from(reader) else self.game.state

    def step_seen_by(self, step: Step, reader: Member | None) -> tuple[Any, Json, Any]:
        """The state before it, its events, and the state after it."""
        before, after = self.load(step.before), self.load(step.after)
        if not self.hides_from(reader):
            return before, step.events, after
        return self.rules.view_step(before, step.orders, step.events, after, reader.power if reader else None)

    def names_the_late_to(self, reader: Member | None, pace: Pace) -> bool:
        """Everyone must order in a move step. In another, being late shows that a seat had something to order."""
        return pace is Pace.MOVE or not self.hides_from(reader)
