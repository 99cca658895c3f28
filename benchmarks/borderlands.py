"""Borderlands as the computer plays it: `python -m benchmarks.borderlands [--games N] [PART ...]`.

seats    win rates by seat and the length of a postal game, for 2, 3 and 4 players
table    the same at table pace
sides    the deadlines that SET SIDES AFTER adds
boats    what boats, and trade, are worth to one player against others who play as usual
picture  the processor time and size of a map
"""

import argparse
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from statistics import median

from judge import resources
from judge.contract import Orders, Outcome
from judge.games.borderlands import pace
from judge.games.borderlands.bot.player import suggest
from judge.games.borderlands.bot.style import Style
from judge.games.borderlands.events import log_of
from judge.games.borderlands.game import Borderlands
from judge.games.borderlands.options import Options
from judge.games.borderlands.orders import PartOfRound
from judge.games.borderlands.position import Boat
from judge.games.borderlands.state import State, opening
from judge.games.borderlands.victory import Ground


@dataclass(frozen=True)
class Game:
    steps: list[tuple[State, Outcome[State]]]

    @property
    def last(self) -> State:
        return self.steps[-1][1].state

    def share(self, seat: str) -> float:
        """A shared win is split."""
        winners = self.last.ending.winners if self.last.ending else ()
        return 1 / len(winners) if seat in winners else 0

    @property
    def stalled(self) -> bool:
        return self.last.ending is not None and self.last.ending.ground is Ground.LAST_ROUND

    def tally(self) -> Counter[str]:
        log = (event for _, outcome in self.steps for event in log_of(outcome.events))
        return Counter(event["work"] if event["kind"] == "built" else event["kind"] for event in log)


def with_free_boat(state: State, seat: str) -> State:
    """In the reach where the seat has most banks."""
    position = state.position
    banks = {
        n: sum(position.regions[name].owner == seat for name in position.board.banks(n)) for n in position.board.reaches
    }
    return replace(
        state, position=position.with_boat(len(position.boats), Boat(seat, max(banks, key=banks.__getitem__)))
    )


def play(options: Options, number: int, styles: Mapping[str, Style] | None = None, gift: str | None = None) -> Game:
    state, steps = opening(options, f"benchmark {number}"), []
    carried: Orders = {}
    while seats := pace.asked(state):
        orders = {seat: suggest(state.unseeded(), seat, (styles or {}).get(seat, Style())) for seat in seats}
        outcome = pace.resolve(state, {**carried, **orders})
        steps.append((state, outcome))
        drafted = state.stage is PartOfRound.DRAFT and outcome.state.stage is not PartOfRound.DRAFT
        state, carried = with_free_boat(outcome.state, gift) if gift and drafted else outcome.state, outcome.carried
    return Game(steps)


def lengths(games: list[Game]) -> str:
    steps = [len(game.steps) for game in games]
    rounds = median(game.last.round for game in games)
    stalled = sum(game.stalled for game in games)
    deadlines = f"{median(steps):g} ({min(steps)} to {max(steps)})"
    return f"deadlines median {deadlines}, rounds {rounds:g}, {stalled} reached the last round"


def seats(count: int, table: bool = False) -> Iterator[str]:
    for players in (2, 3, 4):
        options = Options(players, table)
        games = [play(options, number) for number in range(count)]
        rates = ", ".join(f"{seat} {sum(game.share(seat) for game in games) / count:.0%}" for seat in options.seats)
        tally = sum((game.tally() for game in games), Counter[str]())
        made = ", ".join(f"{each} {tally[each] / count:.1f}" for each in ("city", "weapon", "boat", "traded", "fought"))
        yield f"{players} players: {rates}; {lengths(games)}; a game: {made}"


def sides(count: int) -> Iterator[str]:
    """The computer takes the same sides either way, so the same games are played."""
    for players in (2, 3, 4):
        for after in (False, True):
            games = [play(Options(players, sides_after=after), number) for number in range(count)]
            yield f"{players} players, sides {'after' if after else 'before'}: {lengths(games)}"


def boats(count: int) -> Iterator[str]:
    """The odd player takes each seat in turn, so an even share is a third."""
    options = Options(3)
    trials = {
        "never builds a boat": (Style(boat=0), False),
        "builds a boat first": (Style(boat=9), False),
        "is given a boat": (Style(), True),
        "never trades": (Style(trades=False), False),
        "never attacks": (Style(attacks=False), False),
    }
    for name, (style, gift) in trials.items():
        odd = [options.seats[number % options.players] for number in range(count)]
        games = [play(options, number, {seat: style}, seat if gift else None) for number, seat in enumerate(odd)]
        share = sum(game.share(seat) for game, seat in zip(games, odd, strict=True)) / count
        built = sum(game.tally()["boat"] for game in games) / count
        yield f"one of 3 {name}: wins {share:.0%}; boats built a game {built:.2f}"


def picture(count: int) -> Iterator[str]:
    steps = [step for number in range(3) for step in play(Options(), number).steps]
    began = time.process_time()
    artist = Borderlands().artist(resources.phrases("map"))
    artist.draw(steps[-1][0])
    yield f"first map of a process: {(time.process_time() - began) * 1000:.0f} ms"
    times, sizes = [], []
    for before, outcome in steps * 2:
        began = time.process_time()
        sizes.append(len(artist.draw_result(before, outcome.events, outcome.state)))
        times.append((time.process_time() - began) * 1000)
    warm = times[len(steps) :]
    yield f"{len(warm)} result maps, warm: median {median(warm):.0f} ms, slowest {max(warm):.0f} ms"
    yield f"size: median {median(sizes) / 1000:.0f} KB, largest {max(sizes) / 1000:.0f} KB"


PARTS: dict[str, Callable[[int], Iterator[str]]] = {
    "seats": seats,
    "table": partial(seats, table=True),
    "sides": sides,
    "boats": boats,
    "picture": picture,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("parts", nargs="*", metavar="PART", help="default: seats and picture")
    arguments = parser.parse_args()
    for name in arguments.parts or ("seats", "picture"):
        if name not in PARTS:
            parser.error(f"no part is called {name}")
        for line in PARTS[name](arguments.games):
            print(f"{name}: {line}", flush=True)


if __name__ == "__main__":
    main()
