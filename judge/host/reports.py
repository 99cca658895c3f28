"""What the host says of a game, as blocks."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from judge.contract import Heading, Json, Outcome, Pace, Paragraph, Phrase, Table, Text, Tone, Verbatim, say
from judge.host import schedule
from judge.host.match import Match
from judge.store import queries
from judge.store.games import Member, Presence, Role, Stage, Status, Step
from judge.wording import moments
from judge.wording.blocks import Figure, Footnote, Link, Piece, restored

_CHART_COLUMNS = 7


def title(match: Match) -> Text:
    return match.prompt.phase.title if match.running else say(f"game.{match.game.status}")


def name_of(member: Member) -> str:
    """As press and SIGNON spell it."""
    return member.power or {Role.MASTER: "Master", Role.OBSERVER: "Observer", Role.PLAYER: "Player"}[member.role]


def deadline(match: Match, member: Member | None) -> list[Piece]:
    game = match.game
    if game.status is Status.PAUSED:
        return [Paragraph(say("game.is_paused"), Tone.WARNING)]
    if game.status is not Status.PLAYING or game.deadline is None:
        return []
    if game.stage is Stage.STALLED:
        return [Paragraph(say("game.is_stalled", phase=title(match), manual=match.terms.manual_process))]
    if game.stage is Stage.GRACE:
        until = moments.moment(schedule.end_of_grace(match), match.zone(member))
        return [Paragraph(say("game.in_grace", phase=title(match), until=until), Tone.WARNING)]
    return [Paragraph(say("game.deadline", phase=title(match), at=moments.moment(game.deadline, match.zone(member))))]


def calendar(match: Match, member: Member) -> Json | None:
    """The deadline as a calendar entry, for those who must meet it. A later one for the step replaces it."""
    game = match.game
    if game.status is not Status.PLAYING or game.deadline is None or member.power not in match.prompt.seats:
        return None
    return {
        "uid": f"{game.name}-{game.serial}",
        "at": game.deadline.isoformat(),
        "sequence": int((match.desk.now - (game.opened_at or match.desk.now)).total_seconds()),
        "summary": say("game.calendar", game=game.name, phase=title(match)),
    }


def archive_link(match: Match) -> list[Piece]:
    url = match.desk.settings.archive_url
    return (
        [Link(say("game.archive"), f"{url.rstrip('/')}/games/{match.name}/")] if url and not match.game.private else []
    )


def footer(match: Match, member: Member) -> list[Piece]:
    if member.presence is not Presence.PRESENT:
        return []
    seat = None if member.role is Role.PLAYER and not member.power else name_of(member).lower()
    ordering = bool(member.power) and match.running
    note = say("game.footer", game=match.name, seat=seat, ordering=ordering, password=member.password is not None)
    return [*archive_link(match), Footnote(note)]


def board_figure(match: Match, *, asked_for: bool = False) -> Figure:
    subject = {"kind": "position", "game": match.game.id, "state": match.game.state}
    return Figure(subject, say("game.alt_position", game=match.name), asked_for)


def step_figure(match: Match, step: Step, phase: Text, *, asked_for: bool = False) -> Figure:
    subject = {"kind": "step", "game": match.game.id, "step": step.id}
    return Figure(subject, say("game.alt_step", game=match.name, phase=phase), asked_for)


def position(match: Match) -> list[Piece]:
    return [Heading(say("game.position")), *match.rules.position(match.state)]


def next_task(match: Match, member: Member | None) -> list[Piece]:
    if not match.running:
        return []
    power = member.power if member else None
    pieces: list[Piece] = [Heading(say("game.next", phase=title(match))), *deadline(match, member)]
    if power not in match.prompt.seats:
        pieces.append(Paragraph(say("game.waits_for", powers=match.prompt.seats)))
    return [*pieces, *(match.rules.task(match.state, power) if power else ())]


def briefing(match: Match, member: Member | None) -> list[Piece]:
    """The open step: what to do, and the board."""
    if not match.started:
        return [Paragraph(state_of(match))]
    return [*next_task(match, member), board_figure(match), *position(match)]


def orders_on_file(match: Match, power: str) -> list[Piece]:
    """Secret: for the seat's registered address, or an impartial master who acts for it."""
    seat = match.seats[power]
    pieces: list[Piece] = [Heading(say("orders.on_file", power=power, phase=title(match)))]
    pieces += match.rules.review(match.state, power, seat.orders)
    if power in match.prompt.seats:
        pieces.append(
            Paragraph(say("orders.waiting" if seat.waiting else "orders.ready", all_in=match.complete(power)))
        )
    if seat.orders:
        subject = {"kind": "orders", "game": match.game.id, "state": match.game.state, "seat": power}
        pieces.append(Figure(subject | {"orders": seat.orders}, say("orders.alt", power=power)))
    for name, texts in seat.ahead.items():
        phase = match.rules.phase_named(name)
        pieces.append(Heading(say("orders.ahead", phase=phase.title if phase else name), minor=True))
        pieces += map(Verbatim, texts)
    return pieces


def votes(match: Match, power: str) -> list[Piece]:
    """Secret: for the seat's own player."""
    cast = match.seats[power].votes
    return (
        [Paragraph(say("votes.standing", motions=list(cast), draw=cast.get("draw"), concede=cast.get("concede")))]
        if cast
        else []
    )


def what_if(match: Match, outcome: Outcome[Any]) -> list[Piece]:
    """A step that was not really played."""
    subject = {"kind": "what_if", "game": match.game.id, "before": match.game.state, "events": outcome.events}
    figure = Figure(subject | {"after": match.rules.dump(outcome.state)}, say("game.alt_what_if"), asked_for=True)
    return [figure, *match.rules.report(match.state, outcome.events, outcome.state, None)]


def state_of(match: Match) -> Phrase:
    if match.forming:
        return say("game.state_forming", places=match.places_left, guests=len(match.guests))
    if match.game.ending:
        return restored(match.game.ending)
    paused = match.game.status is Status.PAUSED
    return say("game.state_running", phase=title(match), paused=paused, open=match.open_seats)


def players(match: Match, reader: Member | None) -> list[Piece]:
    """Who plays what, and who did before. An anonymous game names no one until it is over."""
    named = match.names_players_to(reader)
    rows: list[Sequence[Text]] = [[say("game.master"), member.address] for member in match.present(Role.MASTER)]
    if not match.started:
        rows += [[say("game.joined"), member.address] for member in match.players if named]
    for power in match.letters if match.started else ():
        tenures = [m for m in match.everyone if m.power == power and m.presence is not Presence.INVITED]
        who: list[Text] = [say("game.tenure", address=m.address, since=m.since) for m in tenures if named]
        if match.holder(power) is None:
            who.append(say("game.computer" if match.computer_plays(power) else "game.vacant"))
        elif not named:
            who.append(say("game.anonymous"))
        rows.append([power, say("game.tenures", who=who)])
    return [Table([say("game.seat"), say("game.player")], rows)]


def terms(match: Match) -> list[Piece]:
    """Everything that the master can set, but for the addresses."""
    agreed = match.terms
    flags = agreed.model_dump(include={"white", "grey", "partial", "minor_press", "late_press", "all_press"})
    rows: list[Sequence[Text]] = [
        [say("terms.game"), say("terms.options", options=list(match.rules.describe(match.game.options)))],
        *([say(f"terms.{pace}"), schedule_of(match, pace)] for pace in Pace),
        [say("terms.zone"), agreed.zone],
        [say("terms.late"), say("terms.missing", way=agreed.missing, excuses=agreed.excuses, days=agreed.max_absence)],
        [say("terms.press"), say("terms.press_rules", gunboat=agreed.gunboat, **flags)],
        [say("terms.draws"), say("terms.dias", on=agreed.dias)],
    ]
    if agreed.on_time:
        rows.append([say("terms.entry"), say("terms.on_time", percent=round(agreed.on_time * 100))])
    return [*([Verbatim(agreed.comment)] if agreed.comment else []), Table([], rows)]


def schedule_of(match: Match, pace: Pace) -> Phrase:
    rule = match.terms.schedule(pace)
    hours = {"next": rule.next, "min": rule.min, "grace": rule.grace, "delay": rule.delay}
    lengths = {name: moments.length(timedelta(hours=value)) if value else None for name, value in hours.items()}
    clock = None if rule.clock is None else f"{rule.clock // 60:02}:{rule.clock % 60:02}"
    return say("terms.schedule", clock=clock, days=None if rule.days == "SMTWTFS" else rule.days, **lengths)


def chart(match: Match) -> list[Piece]:
    """The scores at the end of each year or round."""
    by_period = queries.scores_by_period(match.desk.session, match.game)
    if not by_period:
        return []
    pieces: list[Piece] = [Heading(say("game.chart", unit=match.standing.unit))]
    powers = list(match.letters)
    for start in range(0, len(powers), _CHART_COLUMNS):
        some = powers[start : start + _CHART_COLUMNS]
        rows = [[str(period), *(str(scores.get(p, 0)) for p in some)] for period, scores in by_period.items()]
        pieces.append(Table(["", *(power if len(some) < 5 else power[:3] for power in some)], rows))
    return pieces


def scores(match: Match) -> list[Piece]:
    """Sum of squares and draw size, each out of 100. A lone winner takes all of both."""
    held, winners = match.standing.scores, match.game.winners
    squares = sum(score**2 for score in held.values()) or 1
    rows = []
    for power in sorted(held, key=lambda power: -held[power]):
        share = 100 / len(winners) if power in winners else 0
        by_squares = share if len(winners) == 1 else 100 * held[power] ** 2 / squares
        rows.append([power, str(held[power]), f"{by_squares:.1f}", f"{share:.1f}"])
    return [Table([say("game.seat"), match.standing.unit, say("game.squares"), say("game.draw_size")], rows)]


def summary(match: Match, reader: Member | None) -> list[Piece]:
    pieces: list[Piece] = [Heading(say("game.summary", game=match.name)), Paragraph(state_of(match))]
    if match.finished and match.game.winners:
        pieces += scores(match)
    return [*pieces, *players(match, reader), *(chart(match) if match.started else ())]
