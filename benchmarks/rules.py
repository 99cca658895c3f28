"""Adjudicating, and listing legal orders, beside the `diplomacy` package on the same games.

    python -m benchmarks.rules [GAMES.jsonl]

Each side's figure is its best CPU time of several rounds, taken in turn. Setting up a game, and
turning a position into text for the comparison, are outside the clock on both sides.
"""

import gc
import os
import re
import sys
from pathlib import Path
from time import process_time

from diplomacy import Game

from benchmarks.against_peer import read_games
from judge.games.diplomacy import adjudicate, legal_orders, load
from judge.games.diplomacy.orders import canonical
from judge.games.diplomacy.storage import facts

ROUNDS = 5
CASES = Path(os.environ.get("JUDGE_TEST_CASES") or Path(__file__).parents[2] / "shared" / "cases")


class Clock:
    """Adds up the CPU time of the calls made through it."""

    def __init__(self) -> None:
        self.seconds = 0.0

    def __call__(self, work, *args):
        start = process_time()
        result = work(*args)
        self.seconds += process_time() - start
        return result


def play_ours(games, playing, listing=None):
    canonical.cache_clear()  # no round starts with the last one's orders already read
    for game in games:
        position = load(game)
        for turn in game["turns"]:
            legal = listing(legal_orders, position) if listing else None
            position = playing(adjudicate, position, turn["orders"]).position
            yield comparable(legal) if listing else facts(position)


def play_theirs(games, playing, listing=None):
    def play(peer, orders):
        for power, lines in orders.items():
            peer.set_orders(power, lines)
        peer.process()

    for game in games:
        peer = Game(rules=["NO_PRESS", "IGNORE_ERRORS"])
        for turn in game["turns"]:
            legal = listing(peer.get_all_possible_orders) if listing else None
            playing(play, peer, turn["orders"])
            yield comparable(legal) if listing else peer_facts(peer)


def peer_facts(peer):
    fields = {"units": "units", "dislodged": "retreats", "centers": "centers"}
    return {
        key: {
            name.title(): sorted(getattr(power, field)) for name, power in peer.powers.items() if getattr(power, field)
        }
        for key, field in fields.items()
    }


def comparable(legal):
    """The package lists a support both with and without the coast of its target, and we list it without."""
    return {re.sub(r"( S .* - \w+)/..$", r"\1", order) for orders in legal.values() for order in orders}


def race(games, *, listing):
    best, answers = {}, {}
    for _ in range(ROUNDS):
        for side in (play_ours, play_theirs):
            clock, answers[side] = Clock(), None
            gc.collect()
            gc.freeze()  # so that neither side pays for the other's answers
            answers[side] = list(side(games, Clock(), clock) if listing else side(games, clock))
            best[side] = min(best.get(side, clock.seconds), clock.seconds)
    count = len(answers[play_ours])
    equal = sum(ours == theirs for ours, theirs in zip(answers[play_ours], answers[play_theirs], strict=True))
    return count / best[play_ours], count / best[play_theirs], equal, count


def main(path: Path) -> int:
    if not path.exists():
        sys.exit(f"{path} is missing. Name a file of games, each from the standard opening.")
    games, status = list(read_games(path)), 0
    for work, listing, target in (("Adjudicating", False, 25), ("Listing all legal orders", True, 5)):
        ours, theirs, equal, count = race(games, listing=listing)
        print(
            f"| {work} | {ours:,.0f} phases a second | `diplomacy` 1.1.2: {theirs:,.0f} "
            f"| {ours / theirs:.1f} times (target {target}); equal in {equal} of {count} phases |"
        )
        status |= equal != count and not listing  # the package offers some retreats into a standoff
    return status


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]) if sys.argv[1:] else CASES / "games.jsonl"))
