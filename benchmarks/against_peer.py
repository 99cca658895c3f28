"""Plays recorded games by our rules, and counts each kind of disagreement with their record.

    python -m benchmarks.against_peer GAMES.jsonl...

The files hold rule cases whose expected positions come from the `diplomacy` package. After a
disagreement, play goes on from the recorded position.
"""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from judge.games.diplomacy import Fate, Flaw, Turn, adjudicate, load
from judge.games.diplomacy.board import province_of
from judge.games.diplomacy.storage import facts


def read_games(path: Path) -> Iterator[dict]:
    with path.open(encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def tidy(board: dict) -> dict:
    return {key: {power: sorted(texts) for power, texts in board[key].items() if texts} for key in board}


def kind_of(turn: Turn, expected: dict) -> str:
    """Names a disagreement by the rule that decided our result for a unit that the record has elsewhere."""
    theirs = {(power, unit) for power, units in expected["units"].items() for unit in units}
    ours = {(unit.power, str(unit)) for unit in turn.position.units.values()}
    disputed = {province_of(unit[2:]) for _, unit in ours ^ theirs}
    results = [each for each in turn.results if {each.order.province, province_of(each.order.target)} & disputed]
    spared = {each.by[0] for each in turn.results if each.fate is Fate.OWN_UNIT}
    listed = {province_of(unit[2:]) for units in expected["dislodged"].values() for unit in units}
    destroyed = {each.province for each in turn.dislodgements if not each.retreats}
    if any(each.fate is Fate.OWN_UNIT and each.route for each in results):
        return "it lets a power's support help a convoyed army dislodge that power's own unit (DATC 6.D.12)"
    if any(spared.intersection(each.route) for each in results):
        return "it breaks a convoy by an attack that may not dislodge the fleet (DATC 6.D.10, 6.D.12)"
    moves = {(each.order.province, province_of(each.order.target)) for each in results if not each.order.other}
    fleets = {each.order.place: each.power for each in turn.results if each.fate is Fate.CONVOYED}
    if any(each.fate is Fate.CUT and fleets.get(each.order.target) == each.power for each in results):
        return "it fails a convoy over a support against the fleet from the fleet's own power (DATC 6.D.12)"
    if any(each.fate is Fate.OWN_UNIT and (each.by[0], each.order.province) in moves for each in results):
        return "in a head-on battle it drops the attacker's supports for the defender (DATC, defend strength)"
    if any(each.flaw is Flaw.NO_RETREAT for each in turn.results):
        return "it lets a unit dislodged by a convoyed army retreat to where a standoff was (DATC 6.H.6)"
    if not disputed and any(each.route and each.order.target in listed & destroyed for each in turn.results):
        return "it offers occupied provinces as retreats to a trapped unit that a convoyed army dislodged"
    return "unexplained"


def compare(game: dict) -> Iterator[tuple[str, str | None]]:
    """Each phase, and its kind of disagreement if it has one."""
    position, turns = load(game), game["turns"]
    for recorded, following in zip(turns, [*turns[1:], None], strict=True):
        turn, expected = adjudicate(position, recorded["orders"]), tidy(recorded["expect"])
        on_time = following is None or following["phase"] == str(turn.position.phase)
        if facts(turn.position) == expected and on_time:
            yield recorded["phase"], None
            position = turn.position
        else:
            yield recorded["phase"], kind_of(turn, expected)
            position = following and load({"phase": following["phase"], **expected})


def main(paths: list[str]) -> None:
    phases, kinds, examples = 0, Counter(), {}
    for path in paths:
        for game in read_games(Path(path)):
            for phase, kind in compare(game):
                phases += 1
                if kind:
                    kinds[kind] += 1
                    examples.setdefault(kind, []).append(f"{game['id']} {phase}")
    print(f"{phases:,} phases compared, {kinds.total()} disagreements\n")
    print("| Kind | Phases | For example |\n| --- | --- | --- |")
    for kind, count in kinds.most_common():
        print(f"| {kind} | {count} | {', '.join(examples[kind][:3])} |")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(sys.argv[1:])
