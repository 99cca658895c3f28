"""`python -m tests.faults`: bouts on SQLite and PostgreSQL in turn, until the daemon has been killed often enough."""

import argparse
import itertools
import shutil
import tempfile
import time
from collections import Counter
from concurrent.futures import FIRST_COMPLETED, ProcessPoolExecutor, wait
from pathlib import Path

from tests.faults import bout
from tests.support.postgres import Postgres


def one(seed, url, games, steps):
    daemons, folder = 3 if seed % 4 == 0 else 1, Path(tempfile.mkdtemp(prefix=f"judge-faults-{seed}-"))
    found = bout.play(folder, url, seed, games, steps, daemons)
    shutil.rmtree(folder)  # a bout that fails leaves its log behind
    print(f"seed {seed}, {daemons} on {'PostgreSQL' if url else 'SQLite'}: {bout.kills(found)} kills", flush=True)
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in {"kills": 1000, "seed": 1, "games": 3, "steps": 8, "jobs": 2}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    asked, counts, began = parser.parse_args(), Counter(), time.monotonic()
    seeds, running = itertools.count(asked.seed), set()
    with Postgres() as postgres, ProcessPoolExecutor(asked.jobs) as pool:
        while running or bout.kills(counts) < asked.kills:
            while len(running) < asked.jobs and bout.kills(counts) < asked.kills:
                seed = next(seeds)
                url = postgres.new_database() if seed % 2 == 0 else None
                running.add(pool.submit(one, seed, url, asked.games, asked.steps))
            over, running = wait(running, return_when=FIRST_COMPLETED)
            counts = sum((future.result() for future in over), counts)
    print(*(f"{count:7} {what}" for what, count in sorted(counts.items())), sep="\n")
    print(f"{bout.kills(counts)} kills in {time.monotonic() - began:.0f} s, and every promise kept")


main()
