"""What must be true after a bout, judged from the people's mailboxes and the database."""

import re
from collections import Counter

from sqlmodel import select

from judge.host.admin import maintenance
from judge.store import queries
from judge.store.mails import Fate, Inbound
from tests.faults import script
from tests.support.club import address

MASTER = address("Master")


def _names(rig, mails):
    """The Message-IDs that the judge gave them. A repeated mail keeps its own."""
    return {rig.smtp.originals.get(mail["Message-ID"], mail["Message-ID"]) for mail in mails}


def _untold(rig, given_up):
    told = rig.people.mails.to(MASTER).saying("cannot be delivered")
    return [player for player in given_up - {MASTER} if player not in told]


def has_queued_mail(rig):
    with rig.judge() as judge, judge.database.reading() as session:
        return queries.has_queued_mail(session)


def at_rest(rig, given_up):
    answers = rig.people.answers()
    if _untold(rig, given_up) or not all(letter["Message-ID"] in answers for letter in rig.people.written):
        return False
    with rig.judge() as judge, judge.database.reading() as session:
        return not queries.has_queued_mail(session) and not maintenance.failed(judge)


def broken_promises(rig, scripts, given_up):
    people = rig.people
    people.look()
    answers = people.answers()
    for letter in people.written:
        if (count := len(_names(rig, answers.get(letter["Message-ID"], [])))) != 1:
            yield f"a mail from {letter['From']} got {count} different answers"
    with rig.judge() as judge:
        with judge.database.reading() as session:
            fates = Counter(session.exec(select(Inbound.fate)))
            members = queries.members(session, queries.game_named(session, scripts[0].name))
        epochs = {member.power: member.epoch for member in members if member.power}
        if (changes := epochs.pop(script.ASKS_A_QUESTION) - min(epochs.values())) != 1:
            yield f"one YES changed a password {changes} times"
        if fates != {Fate.TAKEN: len(people.written)}:
            yield f"{len(people.written)} mails were written, and the database holds {dict(fates)}"
        for game in scripts:
            yield from _of_game(rig, judge, game)
        yield from (f"{name}: {fault}" for name, _, faults in maintenance.verify(judge) for fault in faults)
    yield from (f"the master was not told of {player}" for player in _untold(rig, given_up))
    if re.search(r"was refused: .*(mailbox full|Unusual sending|400 rcpts)", rig.command.log):
        yield "a sending cap was blamed on a mail"
    if "Traceback" in (log := rig.command.log):
        yield f"the daemon met a fault that it does not know: {log[log.index('Traceback') :][:6000]}"


def _of_game(rig, judge, game):
    played = script.history(judge, game.name)
    if [step[:2] for step in played] != [step[:2] for step in game.history]:
        yield f"{game.name} played the steps {[step[:2] for step in played]}"
    for (_, phase, orders), (_, _, wanted) in zip(played, game.history, strict=False):
        for power in (power for power in {*orders, *wanted} if orders.get(power) != wanted.get(power)):
            yield f"{game.name} played {phase} with {orders.get(power)} for {power}, and not {wanted.get(power)}"
    if script.position(judge, game.name) != game.position:
        yield f"{game.name} ended in another position than the undisturbed run"
    with_maps = [address(player) for seat, player in script.PLAYERS[game.variant].items() if seat in script.WANT_MAPS]
    for told in (game.openings, *(step.results for step in game.steps)):
        for reader, subject in told.items():
            if (count := len(_names(rig, rig.people.copies(reader, subject)))) != 1:
                yield f"{reader} got {count} different mails named {subject}"
            if reader in with_maps and not all(mail.parts("image/png") for mail in rig.people.copies(reader, subject)):
                yield f"{reader} got no map with {subject}"


def totals(rig, scripts):
    distinct = len(_names(rig, rig.people.mails))
    return Counter(
        {
            "games": len(scripts),
            "steps": sum(len(game.steps) for game in scripts),
            "mails taken in": len(rig.people.written),
            "mails sent": distinct,
            "mails repeated": len(rig.people.mails) - distinct,
        }
    )
