"""Puts orders on file: for the open step, or ahead for a later one."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from judge.contract import Amendment, Dealings, Json, Paragraph, Phase, Reading, Refusal, Verdict, say
from judge.host.core.locked_game import LockedGame
from judge.host.outgoing import enqueue, reply_lines, reports
from judge.public import reports as public
from judge.store.games import Seat
from judge.wording.blocks import Piece

MOST_PHASES_AHEAD = 12
MOST_TEXT_AHEAD = 20_000
_FILINGS_KEPT = 40


def filed(found: Sequence[Verdict]) -> bool:
    return any(verdict.reading is Reading.FILED for verdict in found)


def _read(
    match: LockedGame, power: str, on_file: Sequence[str], text: str, dealings: Dealings | None = None
) -> Amendment:
    return match.rules.amend(match.state, power, on_file, text, match.language_of(match.holder(power)), dealings)


def would_file(match: LockedGame, power: str, text: str) -> bool:
    """Whether the text reads as orders for that power. Nothing is filed."""
    return filed(_read(match, power, (), text).verdicts)


def _later(seat: Seat, written: datetime) -> list[Json]:
    return [filing for filing in seat.filings if datetime.fromisoformat(filing["at"]) > written]


def overtaken(seat: Seat, written: datetime, *, orders_only: bool = False) -> bool:
    """Whether a mail that was written later has already acted for this seat."""
    return any("lines" in filing or not orders_only for filing in _later(seat, written))


def _note(seat: Seat, written: datetime, **change: object) -> None:
    later = _later(seat, written)
    earlier = seat.filings[: len(seat.filings) - len(later)]
    seat.filings = [*earlier, {"at": written.isoformat(), **change}, *later][-_FILINGS_KEPT:]


def latest_word(seat: Seat, written: datetime, subject: str) -> bool:
    """Notes that a mail speaks of a subject, such as a vote. False if a mail written later has done so."""
    _note(seat, written, subject=subject)
    return all(filing.get("subject") != subject for filing in _later(seat, written))


def _log(match: LockedGame, seat: Seat, written: datetime, lines: list[str] | None) -> None:
    """Notes a change (None clears), then plays over it what later mails did, as if all had come in order."""
    later = [filing for filing in _later(seat, written) if "lines" in filing]
    _note(seat, written, lines=lines)
    for filing in later:
        text = "\n".join(filing["lines"] or ())
        seat.orders = list(_read(match, seat.power, seat.orders, text).orders) if text else []
    seat.ordered, seat.ordered_at = bool(seat.orders), match.env.now


def dealings(match: LockedGame, answered: Sequence[str] = ()) -> Dealings:
    return Dealings({power: seat.orders for power, seat in match.seats.items()}, answered)


def amend(
    match: LockedGame, power: str, text: str, written: datetime, answered: Sequence[str] = ()
) -> Sequence[Verdict]:
    """`answered` has the entries of the judge's mail that the text replies to."""
    seat = match.seats[power]
    amendment = _read(match, power, seat.orders, text, dealings(match, answered))
    if filed(amendment.verdicts):
        seat.orders = list(amendment.orders)
        done = [verdict for verdict in amendment.verdicts if verdict.reading is Reading.FILED]
        # A line that cancels an order has no canonical text.
        _log(match, seat, written, [line for verdict in done for line in verdict.orders or [verdict.typed]])
        reply_lines.pass_on(match, amendment.notices)
    return amendment.verdicts


def clear(match: LockedGame, power: str, written: datetime, only: Phase | None = None) -> None:
    """The orders for one phase, or for all."""
    seat = match.seats[power]
    seat.ahead = {name: texts for name, texts in seat.ahead.items() if only and name != only.name}
    if only is None or only.rank == match.prompt.phase.rank:
        reply_lines.pass_on(match, match.rules.amend(match.state, power, (), "", dealings=dealings(match)).notices)
        seat.orders = []
        _log(match, seat, written, None)


def send_ahead(match: LockedGame, power: str, phase: Phase, text: str, written: datetime) -> Sequence[Verdict]:
    seat = match.seats[power]
    found = match.rules.proofread(match.state, power, phase, text, match.language_of(match.holder(power)))
    if filed(found):
        kept = seat.ahead.get(phase.name, ())
        ahead = seat.ahead | {phase.name: [*kept, text] if latest_word(seat, written, phase.name) else [text, *kept]}
        if len(ahead) > MOST_PHASES_AHEAD or sum(len(t) for texts in ahead.values() for t in texts) > MOST_TEXT_AHEAD:
            raise Refusal(say("orders.too_far_ahead", phases=MOST_PHASES_AHEAD, characters=MOST_TEXT_AHEAD))
        seat.ahead = ahead
    return found


def open_ahead(match: LockedGame) -> dict[str, list[Piece]]:
    """Files what was sent for the phase now open, and drops what was sent for one that never came.

    Returns what each such seat must be told.
    """
    told: dict[str, list[Piece]] = {}
    rank = match.prompt.phase.rank
    for power, seat in match.seats.items():
        lines_told = reply_lines.ReplyLines()
        for name, texts in list(seat.ahead.items()):
            phase = match.rules.phase_named(name)
            if phase and phase.rank > rank:
                continue
            seat.ahead = {other: kept for other, kept in seat.ahead.items() if other != name}
            for text in texts if phase and phase.rank == rank else ():
                amendment = _read(match, power, seat.orders, text, dealings(match))
                seat.orders, seat.ordered = list(amendment.orders), seat.ordered or filed(amendment.verdicts)
                reply_lines.pass_on(match, amendment.notices)
                if power in match.prompt.seats or seat.ordered:
                    told[power] = lines_told.with_verdicts(amendment.verdicts).pieces()
    return told


def tell_of_ahead(match: LockedGame, told: Mapping[str, Sequence[Piece]]) -> None:
    """In a mail of its own, since people forward their results."""
    for power, lines_told in told.items():
        if member := match.holder(power):
            subject = say("orders.subject_ahead", game=match.name, phase=public.title(match))
            pieces = [Paragraph(say("orders.ahead_opened")), *lines_told, *reports.orders_on_file(match, power)]
            enqueue.tell(match, [member], subject, pieces)
