"""Where a phase is played in many steps, a reader is mailed when it is their turn, and when the phase is over."""

from collections.abc import Sequence
from itertools import takewhile

from sqlmodel import col

from judge.host.core.locked_game import LockedGame
from judge.store import queries
from judge.store.games import Member, Step


def steps_of_phase(match: LockedGame, rank: int) -> list[tuple[Step, Sequence[str]]]:
    """Each with the seats that it asked, newest first."""
    steps = queries.steps(match.env.session, match.game, col(Step.rank) == rank)
    rules, options = match.rules, match.game.options
    return [(step, rules.prompt(rules.load(options, step.before)).seats) for step in reversed(steps)]


def unseen(steps: Sequence[tuple[Step, Sequence[str]]], reader: Member | None) -> list[Step]:
    """Those since the reader's last turn began, oldest first."""
    power = reader.power if reader else None
    waited = len(list(takewhile(lambda each: power not in each[1], steps)))
    return [step for step, _ in reversed(steps[: waited + 1])]


def is_latest(match: LockedGame, member: Member, serial: int) -> bool:
    """Whether a mail of that step is as new as any result that the member has, so that a reply to it is in time."""
    behind = match.game.serial - serial
    if behind <= 0 or not match.running or not match.prompt.in_turns or member.power in match.prompt.seats:
        return behind == 0
    since = steps_of_phase(match, match.prompt.phase.rank)[:behind]
    return len(since) == behind and all(member.power not in seats for _, seats in since)
