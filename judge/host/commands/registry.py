"""The table of commands. It runs them, and it feeds HELP and the command reference."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, StrEnum
from typing import Any, TypeVar

from judge.contract import Phrase, Refusal, say
from judge.host.members.mail_context import Visit


class NotACommand(Exception):
    """The line has a command's shape, but is something else, such as `Get Belgium`."""


class Topic(StrEnum):
    JOINING = "joining"
    LOOKING = "looking"
    ORDERS = "orders"
    PRESS = "press"
    VOTES = "votes"
    ACCOUNT = "account"
    DEADLINES = "deadlines"
    OPTIONS = "options"
    MASTER = "master"


class Who(Enum):
    ANYONE = "anyone"
    MEMBER = "member"
    MASTER = "master"


class When(Enum):
    ALWAYS = "always"
    FORMING = "forming"
    RUNNING = "running"
    UNFINISHED = "unfinished"


Handler = Callable[..., Phrase | Visit | None]
"""Takes the visit and the grammar's arguments. Returns what to say, or the visit that a sign-on opens."""
_H = TypeVar("_H", bound=Handler)


@dataclass(frozen=True, slots=True)
class Command:
    name: str  # of its rule in the grammar, and of its meaning in phrases/commands.toml
    spellings: tuple[str, ...]
    topic: Topic
    who: Who
    when: When
    run: Handler | None  # none for those that shape the mail, which `script` deals with
    after_orders: bool = False  # the orders above it are filed first
    timely: bool = False  # meant for one step, so not taken from a mail that is late

    @property
    def keyword(self) -> str:
        found = re.match(r"[A-Z ]*", self.spellings[0].replace("[NO]", ""))
        return found[0].strip() if found else ""

    @property
    def costly(self) -> bool:
        return self.topic is Topic.LOOKING or self.name in ("history_press", "preview", "password")

    def call(self, visit: Visit, args: tuple[Any, ...]) -> Phrase | Visit | None:
        if self.who is not Who.ANYONE:
            if visit.who is None:
                raise Refusal(say("answer.needs_signon"))
            if self.who is Who.MASTER and not visit.is_master:
                raise Refusal(say("answer.needs_master", game=visit.match.name))
            if visit.acting and self.topic is Topic.ACCOUNT and self.name != "absence":
                raise Refusal(say("master.not_for_another", power=visit.acting))
            match = visit.match
            allowed = {When.FORMING: match.forming, When.RUNNING: match.running, When.UNFINISHED: not match.finished}
            if not allowed.get(self.when, True):
                raise Refusal(say("answer.not_now", status=match.game.status))
            if self.timely and (late := visit.lateness()):
                raise Refusal(late)
        return self.run(visit, *args) if self.run else None


COMMANDS: dict[str, Command] = {}


def command(
    topic: Topic,
    who: Who,
    when: When,
    *spellings: str,
    name: str = "",
    after_orders: bool = False,
    timely: bool = False,
) -> Callable[[_H], _H]:
    def register(handler: _H) -> _H:
        key = name or handler.__name__
        COMMANDS[key] = Command(key, spellings, topic, who, when, handler, after_orders, timely)
        return handler

    return register


def frame(topic: Topic, name: str, *spellings: str) -> None:
    COMMANDS[name] = Command(name, spellings, topic, Who.ANYONE, When.ALWAYS, None)
