"""A whole game out of the judge, or into it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from judge.contract import Json, Orders, Paragraph, Refusal, say
from judge.host.judge import Judge
from judge.host.outgoing import enqueue
from judge.host.parsing import names
from judge.host.turns import deadlines, endings, play
from judge.public import reports as public
from judge.store import queries
from judge.store.games import Member, Role, Seat, Status, Step
from judge.store.terms import Terms
from judge.wording.blocks import Piece


@dataclass(frozen=True)
class Record:
    """What is public of a game: no pending orders, press or people."""

    kind: str
    options: Json
    played: Sequence[tuple[Any, Orders, Json]]  # the state before, the orders and the events
    current: Any
    winners: Sequence[str]


def take_out(judge: Judge, name: str) -> Record:
    with judge.database.reading() as session:
        game = queries.game_named(session, name)
        if game is None:
            raise Refusal(say("lobby.no_such_game"))
        if game.state is None:
            raise Refusal(say("answer.not_now", status=game.status))
        load = judge.registry[game.kind].load
        played = [(load(game.options, s.before), s.orders, s.events) for s in queries.steps(session, game)]
        return Record(game.kind, game.options, played, load(game.options, game.state), game.winners)


def bring_in(
    judge: Judge,
    name: str,
    kind: str,
    options: Json,
    played: Sequence[tuple[Any, Orders]],
    current: Any,
    master: str,
    now: datetime,
) -> None:
    """The game arrives paused, with every seat open. Its master gets a mail to answer."""
    rules = judge.registry[kind]
    with judge.transaction(now) as tx:
        match = tx.create(names.new_game(tx, name), kind, options, Terms())
        game, name = match.game, match.name
        member = match.admit(
            Member(game_id=game.id, role=Role.MASTER, address=names.address(master, judge.settings.address))
        )
        for before, orders in played:
            game.played += 1
            # The next step may start from another position, as it does after a master's change.
            phase, outcome = rules.prompt(before).phase, rules.resolve(before, orders)
            step = Step(
                game_id=game.id,
                number=game.played,
                phase=phase.name,
                rank=phase.rank,
                period=phase.period,
                played_at=tx.now,
                before=rules.dump(before),
                orders={seat: list(lines) for seat, lines in orders.items()},
                events=outcome.events,
                after=rules.dump(outcome.state),
                scores=dict(rules.standing(outcome.state).scores),
            )
            tx.session.add(step)
        match.seats = {power: Seat(game_id=game.id, power=power, offered=True) for power in match.letters}
        tx.session.add_all(match.seats.values())
        game.status = Status.PAUSED
        match.enter(current)
        enqueue.record(match, say("news.imported"))
        if match.standing.over:
            endings.end(match, match.standing.winners, match.standing.reason or say("game.finished"))
        else:
            play.open_step(match, {}, tx.now)
            pieces: list[Piece] = [Paragraph(say("master.imported", game=name)), public.board_figure(match)]
            enqueue.tell(match, [member], say("news.subject_master", game=name), pieces)
        deadlines.settle(match)
