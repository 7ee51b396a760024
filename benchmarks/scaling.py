"""What is lost around the loop: to threads, to Parquet, at start-up, and as a run grows."""

import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.speed import GAMES
from benchmarks.timing import Player, Result, bare_loop, one_core, race, simulation
from evenhand.simulate.runs.writing import write_parts

EVENHAND = (sys.executable, "-m", "evenhand")
ONE_VARIANT = ("quest-kids", "--set", "players=4", "--set", "scoring=basic", "--set", "board=rulebook")
#: A child's peak memory starts from its parent's, so the parent must be small.
MEASURE = """
import resource, subprocess, sys, time
began = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
print(time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def threads() -> Iterator[Result]:
    def player(jobs: int) -> Player:
        played = simulation("quest-kids", "default", jobs, players=4)
        return lambda games: sum(played.map_parts(played.ranges(0, games), lambda first, last, _: last - first))

    one, two = race(player(1), player(2), clock=time.perf_counter, seconds=2)
    yield Result("two threads / one", f"{two:,.0f}/s against {one:,.0f}", two / one, at_least=1.8)


def parquet() -> Iterator[Result]:
    played = simulation("quest-kids", "default", 1, players=4)

    def to_disk(games: int) -> int:
        with tempfile.TemporaryDirectory() as folder:
            write_parts(Path(folder), played, played.ranges(0, games))
        return games

    with one_core():
        written, bare = race(to_disk, bare_loop(played), seconds=2)
    yield Result("with Parquet / bare loop", f"{written:,.0f}/s against {bare:,.0f}", written / bare, at_least=0.85)


def _measure(*command: str, cache: str | None = None) -> tuple[float, float]:
    """A command's seconds, and its peak memory in the system's own unit."""
    environment = os.environ | ({"EVENHAND_CACHE": cache} if cache else {})
    with tempfile.TemporaryDirectory() as folder:
        said = subprocess.check_output([sys.executable, "-c", MEASURE, *command], cwd=folder, env=environment)
    seconds, memory = said.split()
    return float(seconds), int(memory)


def start_up() -> Iterator[Result]:
    small = ("--games", "1000", "--no-report")
    commands = {
        "imports": (sys.executable, "-c", "import numba, polars"),
        "--help": (*EVENHAND, "--help"),
        "second run, pig": (*EVENHAND, "run", "pig", *small),
        "second run, one variant of quest-kids": (*EVENHAND, "run", *ONE_VARIANT, *small),
        "second run, whole study of quest-kids": (*EVENHAND, "run", "quest-kids", *small),
    }
    rounds = [{name: _measure(*command)[0] for name, command in commands.items()} for _ in range(6)]
    best = {name: min(times[name] for times in rounds) for name in commands}
    # The target is for 1,000 games. A whole study plays as many in each of its variants.
    for name, at_most in zip(list(commands)[1:], (0.5, 3, 3, None), strict=True):
        detail = f"{best[name]:.2f} s against {best['imports']:.2f} s"
        yield Result(f"{name} / import numba, polars", detail, best[name] / best["imports"], at_most=at_most)


def interrupting() -> Iterator[Result]:
    """Ctrl-C while a game is compiled, while it is played, and in the middle of a long search."""
    waits = []
    for cold, strategy in ((True, "default"), (False, "default"), (False, "mcts:100000")):
        with tempfile.TemporaryDirectory() as folder:
            command = [*EVENHAND, "run", *ONE_VARIANT, "--games", "10M", "--strategy", strategy]
            environment = os.environ | ({"EVENHAND_CACHE": folder} if cold else {})
            with subprocess.Popen(command, cwd=folder, env=environment, stderr=subprocess.DEVNULL) as process:
                time.sleep(4)
                began = time.perf_counter()
                process.send_signal(signal.SIGINT)
                if process.wait() != 130:
                    raise RuntimeError(f"{' '.join(command)} did not answer Ctrl-C")
                waits.append(time.perf_counter() - began)
    yield Result("slowest answer to Ctrl-C / two seconds", f"{max(waits):.2f} s", max(waits) / 2, at_most=1)


def compiling() -> Iterator[Result]:
    for game in [*GAMES, "tic-tac-toe", "connect-four", "pig", "snakes-and-ladders"]:
        with tempfile.TemporaryDirectory() as cache:
            first, second = (
                _measure(*EVENHAND, "run", game, "--games", "1", "--no-report", cache=cache)[0] for _ in range(2)
            )
        yield Result(f"first compile, {game}", f"{first - second:.1f} s")


def growth() -> Iterator[Result]:
    _measure(*EVENHAND, "run", *ONE_VARIANT, "--games", "1", "--no-report")
    small, large = (_measure(*EVENHAND, "run", *ONE_VARIANT, "--games", games) for games in ("2M", "20M"))
    yield Result("time, 20M games / 2M", f"{large[0]:.0f} s against {small[0]:.0f} s", large[0] / small[0], at_most=11)
    yield Result("peak memory, 20M games / 2M", f"{large[1]:,} against {small[1]:,}", large[1] / small[1], at_most=1.3)
