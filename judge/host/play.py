"""A game's life: it starts, plays its steps, perhaps goes back, and ends."""

import random
from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlmodel import col

from judge.contract import Heading, Orders, Pace, Paragraph, Phrase, Refusal, Tone, say
from judge.host import filing, post, reports, schedule, seating
from judge.host.letters import Letter
from judge.host.match import Match
from judge.store import queries
from judge.store.games import Presence, Seat, Stage, Status, Step
from judge.store.terms import Missing
from judge.wording import moments
from judge.wording.blocks import Figure, Footnote, Piece, stored

MISSES_BEFORE_OFFER = 2
SILENT_STEPS_BEFORE_PAUSE = 2
_PUNCTUAL = timedelta(minutes=15)


def start(match: Match) -> None:
    """Seats the players by their preferences. The computer takes the seats that are left."""
    game, players = match.game, match.players
    free = [power for power in match.letters if power not in match.terms.dummies]
    powers = seating.assign([player.preference for player in players], free, random.Random(f"seats {game.seed}"))
    for player, power in zip(players, powers, strict=True):
        player.power = power
    for guest in match.guests:
        guest.presence = Presence.LEFT
    match.agree(dummies=tuple(power for power in match.letters if power not in powers))
    match.seats = {power: Seat(game_id=game.id, power=power, offered=power not in powers) for power in match.letters}
    match.desk.session.add_all(match.seats.values())
    game.status = Status.PLAYING
    match.enter(match.rules.start(game.options, game.seed))
    open_step(match, {}, match.desk.now)
    post.record(match, say("news.started"))

    subject = say("play.subject_start", game=game.name)
    board = [reports.board_figure(match), *reports.position(match)]
    for member in match.audience():
        pieces: list[Piece] = [Heading(say("play.started", game=game.name, power=member.power))]
        if member.power:
            pieces += [*match.rules.primer(match.state, member.power), *how_to_play(match)]
        pieces += [*reports.next_task(match, member), *board, *reports.players(match, member)]
        post.to_member(match, member, Letter(subject, pieces, calendar=reports.calendar(match, member)))
    public: list[Piece] = [Heading(say("play.started", game=game.name, power=None)), *reports.next_task(match, None)]
    post.to_lists(match, Letter(subject, [*public, *board, *reports.archive_link(match)]), first=True)


def how_to_play(match: Match) -> list[Piece]:
    terms = match.terms
    return [Paragraph(say("play.how", press=terms.white or terms.grey, partial=terms.partial))]


def open_step(match: Match, on_file: Orders, counted_from: datetime) -> None:
    game, terms = match.game, match.terms
    game.serial += 1
    game.opened_at, game.stage = match.desk.now, Stage.OPEN
    game.grace_until = game.not_before = None
    game.deadline = schedule.new_deadline(match, counted_from)
    if game.status is Status.PAUSED:
        game.paused_at = match.desk.now
    provisional = match.prompt.pace is Pace.MOVE and not (terms.early or terms.gunboat)
    for power, seat in match.seats.items():
        seat.orders, seat.filings, seat.votes = list(on_file.get(power, ())), [], {}
        seat.ordered, seat.ordered_at = False, None
        seat.waiting = provisional and power in match.prompt.seats


def orders_to_play(match: Match) -> dict[str, list[str]]:
    """What is on file, and the computer's orders for the seats that it plays."""
    orders = {power: list(seat.orders) for power, seat in match.seats.items() if seat.orders}
    for power in match.prompt.seats:
        dummy = power in match.terms.dummies and match.holder(power) is None
        missing = not (match.seats[power].ordered or match.complete(power))
        if missing and (dummy or match.terms.missing is Missing.CARETAKER):
            lines = "\n".join(match.rules.suggest(match.state, power, cautious=not dummy))
            orders[power] = list(match.rules.amend(match.state, power, orders.get(power, ()), lines).orders)
    return orders


def _take_attendance(match: Match, overdue: bool) -> dict[str, bool]:
    """A seat is marked as missing only if it had its full time."""
    attendance, late = {}, match.late
    for member in match.players:
        if member.power in match.prompt.seats and ((came := member.power not in late) or overdue):
            attendance[str(member.id)] = came
            member.asked += 1
            member.missed += not came
            if came or match.prompt.pace is Pace.MOVE:
                member.missed_running = 0 if came else member.missed_running + 1
    people = [power for power in match.standing.survivors if match.holder(power)]
    silent = bool(attendance) and not any(attendance.values()) and set(people) <= set(match.prompt.seats)
    match.game.silent_steps = match.game.silent_steps + 1 if silent else 0
    return attendance


def step(match: Match, preface: Phrase | None = None) -> None:
    """Plays the open step with the orders on file, and tells everyone."""
    game, rules, now = match.game, match.rules, match.desk.now
    assert game.deadline is not None and game.state is not None
    phase, before, late, due = match.prompt.phase, match.state, match.late, game.deadline
    orders, attendance = orders_to_play(match), _take_attendance(match, overdue=now >= due)
    outcome = rules.resolve(before, orders)
    stored_before = game.state
    match.enter(outcome.state)
    game.played += 1
    row = Step(
        game_id=game.id,
        number=game.played,
        phase=phase.name,
        rank=phase.rank,
        period=phase.period,
        played_at=now,
        before=stored_before,
        orders=orders,
        events=outcome.events,
        after=game.state,
        scores=dict(match.standing.scores),
        attendance=attendance,
    )
    match.desk.session.add(row)
    match.desk.session.flush()

    standing, ahead = match.standing, {}
    if standing.over:
        _close(match, standing.winners, standing.reason or say("game.finished"))
    else:
        # Counting from a deadline that was kept stops a fixed hour from slipping a day at each step.
        on_the_hour = match.terms.schedule(match.prompt.pace).clock is not None and due <= now < due + _PUNCTUAL
        open_step(match, outcome.carried, due if on_the_hour else now)
        ahead = filing.open_ahead(match)
        _see_to_silence(match)

    caretaker = match.terms.missing is Missing.CARETAKER
    shared: list[Piece] = [
        reports.step_figure(match, row, phase.title),
        Heading(say("play.all_orders", phase=phase.title)),
        *([Paragraph(preface)] if preface else []),
        *([Paragraph(say("play.no_orders_from", powers=late, caretaker=caretaker))] if late else []),
        *rules.report(before, outcome.events, outcome.state, None),
        *reports.position(match),
    ]
    subject = say("play.subject_result", game=game.name, phase=phase.title)
    for member in match.audience():
        own = rules.report(before, outcome.events, outcome.state, member.power) if member.power else ()
        lead = [Heading(say("play.your_result", power=member.power, phase=phase.title)), *own] if own else []
        pieces = [*lead, *reports.next_task(match, member), *shared]
        post.to_member(match, member, Letter(subject, pieces, calendar=reports.calendar(match, member)))
    post.to_lists(match, Letter(subject, [*reports.next_task(match, None), *shared, *reports.archive_link(match)]))
    filing.tell_of_ahead(match, ahead)
    if standing.over:
        _announce_end(match)


def _see_to_silence(match: Match) -> None:
    deserted = not any(map(match.holder, match.standing.survivors))
    if deserted or match.game.silent_steps >= SILENT_STEPS_BEFORE_PAUSE:
        if match.game.status is Status.PLAYING:
            pause(match, say("news.paused_empty" if deserted else "news.paused_by_silence"))
        return
    for member in match.players:
        if member.missed_running >= MISSES_BEFORE_OFFER and member.power in match.standing.survivors:
            offer(match, member.power, say("news.offered_for_misses", power=member.power))


def offer(match: Match, power: str, why: Phrase) -> None:
    """Opens a seat to a replacement. Its player, if it has one, keeps it by ordering."""
    if not match.seats[power].offered:
        match.seats[power].offered = True
        post.announce(match, why)
        match.vacancies.append(power)


def pause(match: Match, why: Phrase) -> None:
    match.game.status, match.game.paused_at = Status.PAUSED, match.desk.now
    _forget_votes(match, "pause", "resume")
    post.announce(match, why)


def resume(match: Match, by_vote: bool) -> None:
    """Gives back the time that was left."""
    game = match.game
    assert game.paused_at is not None and game.deadline is not None
    lost = match.desk.now - game.paused_at
    game.deadline += lost
    game.grace_until = game.grace_until and game.grace_until + lost
    game.status, game.paused_at, game.silent_steps = Status.PLAYING, None, 0
    _forget_votes(match, "pause", "resume")
    post.announce(match, say("news.resumed", by_vote=by_vote))


def move_deadline(match: Match, to: datetime, why: str) -> Phrase:
    """`why` is the key of the news."""
    game = match.game
    game.deadline, game.stage, game.grace_until = to, Stage.OPEN, None
    _forget_votes(match, "extend")
    post.announce(match, news := say(why, at=moments.moment(to, match.terms.zone)))
    return news


def extend(match: Match, span: timedelta, why: str) -> Phrase:
    """From the deadline, or from now if that is well past."""
    game = match.game
    assert game.deadline is not None
    now = game.paused_at or match.desk.now
    base = game.deadline if now - game.deadline < min(_PUNCTUAL, span) else now
    return move_deadline(match, schedule.later(base, span, match.terms.zone), why)


def _forget_votes(match: Match, *motions: str) -> None:
    for seat in match.seats.values():
        seat.votes = {motion: vote for motion, vote in seat.votes.items() if motion not in motions}


def _undo(match: Match, rank: int | None) -> Step:
    """Back to the first step of that rank, or to the last step played. Returns that step."""
    game, session = match.game, match.desk.session
    if rank is None:
        undone = [last] if (last := queries.last_step(session, game)) else []
    else:
        undone = list(queries.steps(session, game, col(Step.rank) >= rank))
    if not undone or rank not in (None, undone[0].rank):
        raise Refusal(say("master.nothing_to_roll_back"))
    for row in undone:
        for member_id, came in row.attendance.items():
            if member := match.member(int(member_id)):
                member.asked, member.missed, member.missed_running = member.asked - 1, member.missed - (not came), 0
    game.played = undone[0].number - 1
    match.enter(match.load(undone[0].before))
    return undone[0]


def roll_back(match: Match, rank: int | None) -> Phrase:
    """In a game that a vote or the master ended, the first thing to undo is that ending."""
    game = match.game
    only_reopens = match.finished and not match.standing.over and rank in (None, match.rank)
    target = None if only_reopens else _undo(match, rank)
    if match.finished:
        game.status, game.winners, game.ending = Status.PLAYING, [], None
    game.silent_steps = 0
    open_step(match, target.orders if target else {}, match.desk.now)
    for power, seat in match.seats.items():
        member = match.holder(power)
        if target and seat.orders:
            seat.ordered = member is None or target.attendance.get(str(member.id), False)
        seat.waiting = power in match.standing.survivors
    post.record(match, news := say("news.rolled_back", phase=reports.title(match)))
    subject = say("play.subject_rollback", game=game.name, phase=reports.title(match))
    for member in match.audience():
        pieces = [
            Paragraph(news),
            Paragraph(say("play.after_rollback", restored=target is not None)),
            *reports.briefing(match, member),
        ]
        post.to_member(match, member, Letter(subject, pieces, calendar=reports.calendar(match, member)))
    post.to_lists(match, Letter(subject, [Paragraph(news), *reports.deadline(match, None)]))
    return news


def change_position(match: Match, state: object, news: Phrase) -> None:
    """A master's edit. Orders on file are read again, and those that no longer fit are dropped."""
    match.enter(state)
    post.announce(match, say("news.edited", change=news))
    if match.standing.over:
        end(match, match.standing.winners, match.standing.reason or say("game.finished"))
        return
    for power, seat in match.seats.items():
        kept = list(match.rules.amend(state, power, (), "\n".join(seat.orders)).orders) if seat.orders else []
        if set(kept) != set(seat.orders):
            seat.orders, seat.ordered = kept, seat.ordered and bool(kept)
            if member := match.holder(power):
                pieces = [Paragraph(say("orders.edit_dropped"), Tone.WARNING), *reports.orders_on_file(match, power)]
                post.tell(match, [member], say("news.subject", game=match.name), pieces)


def end(match: Match, winners: Sequence[str], reason: Phrase) -> None:
    """An ending that the rules did not bring about: a vote, or the master's word."""
    _close(match, winners, reason)
    _announce_end(match)


def _close(match: Match, winners: Sequence[str], reason: Phrase) -> None:
    game = match.game
    game.status, game.winners, game.ending = Status.FINISHED, list(winners), stored(reason)
    game.deadline = game.paused_at = None
    game.serial += 1
    for seat in match.seats.values():
        seat.orders, seat.filings, seat.ahead, seat.votes = [], [], {}, {}
    post.record(match, reason)


def _announce_end(match: Match) -> None:
    game = match.game
    pictures: list[Piece] = []
    if game.played:
        about = {"game": game.id, "serial": game.serial}
        pictures += [
            Figure(about | {"kind": kind}, say(f"game.alt_{kind}", game=game.name)) for kind in ("chart", "replay")
        ]
    closing = [*reports.summary(match, None), *pictures, Footnote(say("play.seed", seed=game.seed))]
    subject = say("play.subject_end", game=game.name)
    for member in match.audience():
        post.to_member(match, member, Letter(subject, closing))
    post.to_lists(match, Letter(subject, [*closing, *reports.archive_link(match)]))
