"""A game in the host's hands for one transaction: its row, its people and its state."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from judge.contract import Phrase, Prompt, Rules, Standing
from judge.store import queries
from judge.store.games import Game, Member, Presence, Role, Seat, Status
from judge.store.terms import Missing, Terms

if TYPE_CHECKING:
    from judge.host.desk import Desk


class Match:
    def __init__(self, desk: "Desk", game: Game) -> None:
        self.desk = desk
        self.game = game
        self.rules: Rules[Any] = desk.registry[game.kind]
        self.serial_at_first = game.serial
        self.news: list[Phrase] = []  # announced, and not yet sent
        self.vacancies: list[str] = []  # likewise
        self.is_new = False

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
    def started(self) -> bool:
        return self.game.state is not None

    @cached_property
    def terms(self) -> Terms:
        return Terms.model_validate(self.game.terms)

    def agree(self, **changes: object) -> None:
        self.terms = self.terms.model_copy(update=changes)
        self.game.terms = self.terms.model_dump(mode="json")

    # The board.

    @cached_property
    def state(self) -> Any:
        assert self.game.state is not None
        return self.load(self.game.state)

    def load(self, data: dict[str, Any]) -> Any:
        return self.rules.load(self.game.options, data)

    def enter(self, state: Any) -> None:
        self.state = state
        self.game.state = self.rules.dump(state)
        self.game.unpublished += 1
        for stale in ("prompt", "standing"):
            self.__dict__.pop(stale, None)

    @cached_property
    def prompt(self) -> Prompt:
        return self.rules.prompt(self.state)

    @cached_property
    def standing(self) -> Standing:
        return self.rules.standing(self.state)

    @property
    def rank(self) -> int | None:
        return self.prompt.phase.rank if self.started else None

    @property
    def letters(self) -> dict[str, str]:
        """Each power's letter, in seat order."""
        return dict(self.rules.seats(self.game.options))

    @cached_property
    def seats(self) -> dict[str, Seat]:
        return queries.seats(self.desk.session, self.game)

    # The people.

    @cached_property
    def everyone(self) -> list[Member]:
        """Past and invited members too."""
        return queries.members(self.desk.session, self.game)

    def admit(self, member: Member) -> Member:
        self.everyone.append(member)
        self.desk.session.add(member)
        self.desk.session.flush()
        self.game.unpublished += 1
        return member

    def present(self, *roles: Role) -> list[Member]:
        return [m for m in self.everyone if m.presence is Presence.PRESENT and (not roles or m.role in roles)]

    @property
    def players(self) -> list[Member]:
        return self.present(Role.PLAYER)

    @property
    def guests(self) -> list[Member]:
        return [member for member in self.everyone if member.presence is Presence.INVITED]

    def member(self, member_id: int | None) -> Member | None:
        return next((member for member in self.everyone if member.id == member_id), None)

    def holder(self, power: str) -> Member | None:
        return next((member for member in self.players if member.power == power), None)

    def impartial(self, member: Member) -> bool:
        """A master who has never held a seat here, and so may see secrets."""
        return member.role is Role.MASTER and not any(
            other.role is Role.PLAYER and other.power and other.addresses & member.addresses for other in self.everyone
        )

    def names_players_to(self, member: Member | None) -> bool:
        return not self.terms.gunboat or self.finished or (member is not None and self.impartial(member))

    def zone(self, member: Member | None = None) -> str:
        return (member.zone if member else None) or self.terms.zone

    def computer_plays(self, power: str) -> bool:
        """From the start of each step, so that no one waits for it."""
        return self.holder(power) is None and (power in self.terms.dummies or self.terms.missing is Missing.CARETAKER)

    @property
    def asked(self) -> list[str]:
        """The powers whose orders the open step waits for."""
        return [power for power in self.prompt.seats if not self.computer_plays(power)]

    @property
    def late(self) -> list[str]:
        return [power for power in self.asked if not self.seats[power].ordered]

    def complete(self, power: str) -> bool:
        seat = self.seats[power]
        return seat.ordered and self.rules.complete(self.state, power, seat.orders)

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
