"""A third game, so that the host is tested on something that is neither of its own.

Each round every runner mails `run 1`, `run 2` or `run 3`, and moves so far unless another chose the
same. Whoever ran 3 must then `rest` in a step of their own. The first to 10 wins.
"""

import re

from judge.contract import (
    Amendment,
    Entry,
    Listing,
    Outcome,
    Pace,
    PaceUse,
    Paragraph,
    PersonalReport,
    Phase,
    Prompt,
    Reading,
    Standing,
    Table,
    Verdict,
    say,
)

RUNNERS = {"Hare": "H", "Tortoise": "T", "Snail": "S"}
PHRASES = 'yards = "Yards"\nwon = "{{ names | series }} crossed the line."\nname = "A race"\nmoved = "Moved."\n'


def _phase(number, resting):
    name = f"L{number}{'R' if resting else ''}"
    return Phase(name, f"Lap {number}{' rest' if resting else ''}", 2 * number + resting, number)


class Race:
    name = "race"

    def artist(self, labels):
        raise RuntimeError("a race has no pictures")

    def variants(self):
        return ("race",)

    def options(self, variant):
        return {}

    def configure(self, options, line):
        return None

    def describe(self, options, state=None):
        return [say("race.name")]

    def seats(self, options):
        return RUNNERS

    def start(self, options, seed):
        return {"lap": 1, "tired": [], "yards": dict.fromkeys(RUNNERS, 0)}

    def prompt(self, state):
        seats = () if self.standing(state).over else tuple(state["tired"] or self.standing(state).survivors)
        return Prompt(_phase(state["lap"], bool(state["tired"])), Pace.RETREAT if state["tired"] else Pace.MOVE, seats)

    def phase_named(self, text):
        found = re.fullmatch(r"L(\d+)(R?)", text.upper())
        return _phase(int(found[1]), bool(found[2])) if found else None

    def amend(self, state, seat, on_file, text, language="en", dealings=None):
        verdicts = self.proofread(state, seat, None, text)
        filed = [order for verdict in verdicts for order in verdict.orders]
        return Amendment(tuple(filed[-1:] or on_file), tuple(verdicts))

    def proofread(self, state, seat, phase, text, language="en"):
        if "explode" in text:
            raise ValueError(text)
        lines = [line.strip() for line in text.splitlines() if line.strip()]
        return [
            Verdict(line, Reading.FILED, (line.lower(),))
            if re.fullmatch("run [123]|rest", line.lower())
            else Verdict(line, Reading.TALK)
            for line in lines
        ]

    def complete(self, state, seat, orders):
        return bool(orders)

    def resolve(self, state, orders):
        runs = {seat: int(lines[0][-1]) for seat, lines in orders.items() if lines and lines[0] != "rest"}
        runs = {} if state["tired"] else runs
        moved = {seat: yards for seat, yards in runs.items() if list(runs.values()).count(yards) == 1}
        tired = [seat for seat, yards in runs.items() if yards == 3]
        yards = {seat: so_far + moved.get(seat, 0) for seat, so_far in state["yards"].items()}
        return Outcome({"lap": state["lap"] + (not tired), "tired": tired, "yards": yards}, {"runs": runs})

    def rehearse(self, state, seat, text, language="en"):
        amendment = self.amend(state, seat, (), text)
        return amendment.verdicts, self.resolve(state, {seat: amendment.orders})

    def suggest(self, state, seat, *, cautious=False):
        return ["rest" if state["tired"] else "run 1" if cautious else "run 2"]

    def edit(self, state, line):
        found = re.fullmatch(r"PLACE (\w+) (-?\d+)", line)
        return (state | {"yards": state["yards"] | {found[1]: int(found[2])}}, say("race.moved")) if found else None

    def standing(self, state):
        winners = tuple(seat for seat, yards in state["yards"].items() if yards >= 10)
        survivors = tuple(seat for seat, yards in state["yards"].items() if yards >= 0)
        reason = say("race.won", names=winners) if winners else None
        return Standing(state["yards"], survivors, say("race.yards"), bool(winners), winners, reason)

    def review(self, state, seat, orders):
        return [Listing([Entry(order) for order in orders])]

    def task(self, state, seat, orders=()):
        return [Paragraph("Choose your pace.")] if seat in self.prompt(state).seats else []

    def primer(self, state, seat):
        return [Paragraph("The first to ten yards wins.")]

    def report(self, before, events, after, seat):
        return [Paragraph(f"{name} ran {yards}.") for name, yards in events["runs"].items() if seat in (None, name)]

    def joined(self, steps):
        (only,) = steps
        return only

    def personal_report(self, before, events, after, seat):
        own = self.report(before, events, after, seat)
        return PersonalReport([], own, [line for line in self.report(before, events, after, None) if line not in own])

    def paces(self, options):
        return {pace: PaceUse(say(f"terms.{pace}"), 4) for pace in Pace}

    def conceals(self, options):
        return False

    def view(self, state, seat):
        return state

    def position(self, state):
        return [Table([], [[seat, str(yards)] for seat, yards in state["yards"].items()])]

    def choices(self, state, seat):
        return []

    def facts(self, state):
        return {"yards": state["yards"]}

    def introduction(self):
        return say("race.name"), say("race.name")

    def manual(self):
        return self.primer(None, None)

    def usage(self):
        return []

    def dump(self, state):
        return state

    def load(self, options, data):
        return data
