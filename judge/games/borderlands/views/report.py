"""A played step, phase by phase, with every battle as a sum."""

from collections.abc import Callable, Iterator, Sequence

from judge.contract import Block, Entry, Heading, Json, Listing, Paragraph, PersonalReport, Table, Text, Tone
from judge.games.borderlands import notation, pace
from judge.games.borderlands.events import Event, Picked, Stabled, Yielded, log_of
from judge.games.borderlands.orders import Give
from judge.games.borderlands.reasons import phrase
from judge.games.borderlands.state import State
from judge.games.borderlands.views import danger, tables, telling


def _private(event: Event) -> bool:
    """An offer that came to nothing."""
    return event["kind"] == "skipped" and isinstance(notation.read(event["order"]), Give)


def _touches(event: Event, seat: str | None) -> bool:
    if seat is None or event["kind"] in ("began", "rolled", "out"):
        return True
    if event["kind"] == "fought" and any(term["seat"] == seat for term in event["attack"] + event["defence"]):
        return True
    return seat in (event.get("seat"), event.get("partner"), event.get("defender"))


def _picks(picks: Sequence[Picked], seats: Sequence[str]) -> Iterator[Block]:
    rows: list[list[Text]] = []
    for seat in seats:
        own = [phrase("pick", region=p["region"], by_rule=p["by_rule"]) for p in picks if p["seat"] == seat]
        rows += [[seat, phrase("list", items=own)]] if own else []
    yield Table([phrase("column_seat"), phrase("column_picks")], rows)
    if any(pick["by_rule"] for pick in picks):
        yield Paragraph(phrase("picked_by_rule"))


def _harvests(events: Sequence[Yielded | Stabled], seats: Sequence[str]) -> Table:
    own = {seat: [event for event in events if event["seat"] == seat] for seat in seats}
    rows: list[list[Text]] = [[seat, telling.harvest(each)] for seat, each in own.items() if each]
    return Table([phrase("column_seat"), phrase("column_yield")], rows)


def _told(event: Event, reader: str | None, brief: bool) -> Iterator[Block]:
    if event["kind"] == "rolled":
        yield Paragraph(phrase("rolled", die=event["die"], skipped=event["skipped"]))
    elif event["kind"] == "out":
        yield Paragraph(phrase("out", seat=event["seat"]), Tone.BAD)
    elif event["kind"] == "declaring":
        place = telling.target(event["target"])
        yield Paragraph(phrase("declaring", seat=event["seat"], target=place, defender=event["defender"]))
    elif event["kind"] == "fought":
        victors = event["attack"] if event["won"] else event["defence"]
        tone = Tone.GOOD if any(term["seat"] == reader for term in victors) else Tone.BAD if reader else Tone.PLAIN
        yield Listing([Entry(event["order"], telling.outcome(event)[0], tone)])
        if not brief:
            yield telling.sums(event["attack"], event["defence"], event["neutral"])
    elif event["kind"] == "announced":
        yield Listing([Entry(event["order"], [phrase("announced", seat=event["seat"])])])
    elif event["kind"] == "traded":
        yield Listing([Entry(event["order"], *telling.outcome(event))])
    elif event["kind"] in ("built", "shipped", "skipped"):
        (first, *rest), tone = telling.outcome(event)
        yield Listing([Entry(event["order"], [phrase("by_seat", seat=event["seat"], text=first), *rest], tone)])


def _phase(log: Sequence[Event], seats: Sequence[str], reader: str | None, brief: bool) -> list[Block]:
    blocks: list[Block] = []
    for block in (block for event in log for block in _told(event, reader, brief)):
        if isinstance(block, Listing) and blocks and isinstance(last := blocks[-1], Listing):
            blocks[-1] = Listing([*last.entries, *block.entries])
        else:
            blocks.append(block)
    if picks := [event for event in log if event["kind"] == "picked"]:
        blocks += _picks(picks, seats)
    if yields := [event for event in log if event["kind"] == "yielded" or event["kind"] == "stabled"]:
        blocks.append(_harvests(yields, seats))
    return blocks


def _phases(
    events: Json, seats: Sequence[str], reader: str | None, wanted: Callable[[Event], bool], brief: bool = False
) -> list[Block]:
    phases: list[tuple[str, list[Event]]] = []
    for event in telling.with_phase_order(log_of(events)):
        if event["kind"] == "began":
            phases.append((event["stage"], []))
        elif wanted(event):
            phases[-1][1].append(event)
    blocks: list[Block] = []
    for stage, log in phases:
        if log:
            blocks += [Heading(phrase(f"heading_{stage}"), minor=True), *_phase(log, seats, reader, brief)]
    return blocks


def report(before: State, events: Json, after: State, seat: str | None) -> list[Block]:
    open_to_all = seat is None and after.seed is not None  # a rehearsal has no seed, and no secrets
    blocks = _phases(
        events, before.seats, seat, lambda event: _touches(event, seat) and not (open_to_all and _private(event))
    )
    if reason := tables.standing(after).reason:
        blocks.append(Paragraph(reason, Tone.GOOD))
    return blocks or ([Paragraph(phrase("nothing_happened"))] if seat is None else [])


def personal(before: State, events: Json, after: State, seat: str) -> PersonalReport:
    had, has = set(before.position.lands(seat)), set(after.position.lands(seat))
    changes = (("outcome_lost", had - has), ("outcome_gained", has - had))
    outcome = [phrase(key, regions=sorted(regions)) for key, regions in changes if regions]
    outcome = outcome or [phrase("outcome_holds", regions=len(has), cities=after.position.cities(seat))]
    alarm, asked = danger.alarm(after, seat), seat in pace.asked(after)

    def own(event: Event) -> bool:
        return _touches(event, seat) and not (asked and event["kind"] == "declaring")

    def of_others(event: Event) -> bool:
        """The seat's task tells of a battle that waits for it."""
        return not (_touches(event, seat) or event["kind"] == "skipped" or (asked and event["kind"] == "declaring"))

    return PersonalReport(
        [phrase("sentences", items=alarm.sentences), *outcome] if alarm else outcome,
        _phases(events, before.seats, seat, own),
        _phases(events, before.seats, None, of_others, brief=True),
        alarm.short if alarm else None,
    )
