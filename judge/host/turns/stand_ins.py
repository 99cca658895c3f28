"""The end of a stand-in's time."""

from judge.contract import say
from judge.host.core.locked_game import LockedGame
from judge.host.outgoing import enqueue
from judge.store.games import Member, Presence, Role


def end(match: LockedGame, stand_in: Member) -> None:
    stand_in.presence = Presence.LEFT
    stand_in.epoch += 1
    enqueue.farewell(match, stand_in, say("club.stand_in_thanked", game=match.name, power=stand_in.power))


def end_all(match: LockedGame, power: str) -> None:
    for member in match.present(Role.STAND_IN):
        if member.power == power:
            end(match, member)


def end_lapsed(match: LockedGame) -> None:
    for member in match.everyone:
        if member.presence is Presence.PRESENT and member.until and member.until <= match.env.now:
            end(match, member)
