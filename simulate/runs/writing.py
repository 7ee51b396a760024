"""Plays a study into a run folder, so that no finished part is ever lost or mixed with another study's."""

import io
import os
import shutil
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import polars as pl
from filelock import FileLock, Timeout
from numpy.typing import NDArray

from evenhand.simulate.errors import InputError
from evenhand.simulate.progress import Task, current_progress, note
from evenhand.simulate.runs.folder import MANIFEST, SEATS, Part, gaps, list_parts, read_manifest
from evenhand.simulate.runs.manifest import Manifest
from evenhand.simulate.simulation import Simulation

LOCK = ".lock"
DRAFT = ".draft"
#: A part is at most this much play, so that is the most that a kill can lose.
PART_SECONDS = 10
LONG_RUN_SECONDS = 10
TRIAL_SECONDS = 0.25


def write_atomically(path: Path, content: bytes) -> None:
    draft = path.with_name(f".{path.name}.{os.getpid()}{DRAFT}")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise InputError(
            f"{path}: cannot be written ({error.strerror}). What was finished is kept; the same command goes on from there."
        ) from None


def check_folder(folder: Path, manifest: Manifest) -> Manifest | None:
    """The manifest of the same study, if the folder holds one. Refuses a folder that holds anything else."""
    elsewhere = "Nothing was changed. Choose another --out, or leave it out."
    if (folder / MANIFEST).exists():
        stored = read_manifest(folder)
        if stored.fingerprint == manifest.fingerprint:
            return stored
        if stored.title == manifest.title and stored.rules_fingerprint != manifest.rules_fingerprint:
            raise InputError(f"{folder} holds games played by rules code that has changed since. {elsewhere}")
        if stored.title == manifest.title and stored.seed != manifest.seed:
            raise InputError(f"{folder} holds another study: its seed is {stored.seed}. {elsewhere}")
        raise InputError(f"{folder} holds another study ({stored.name}, with other settings or tables). {elsewhere}")
    if folder.is_file() or (folder.is_dir() and any(not path.name.startswith(".") for path in folder.iterdir())):
        raise InputError(f"{folder} is not empty, and is not a run folder. {elsewhere}")
    return None


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock = FileLock(folder / LOCK).acquire(timeout=0)
    except Timeout:
        raise InputError(f"Another evenhand is writing {folder}. Wait for it, or choose another --out.") from None
    except OSError as error:
        raise InputError(f"{folder}: cannot be written ({error.strerror}).") from None
    with lock:
        yield


def as_parquet(frame: pl.DataFrame) -> bytes:
    """Enums are written twice as fast as text, and as the same bytes. The schema says text, so readers get text."""
    empty, content = io.BytesIO(), io.BytesIO()
    frame.clear().cast({pl.Enum: pl.String}).write_parquet(empty)
    schema = pl.read_parquet_metadata(empty.getvalue())
    frame.write_parquet(content, compression="zstd", compression_level=1, statistics=False, metadata=schema)
    return content.getvalue()


def play_into(folder: Path, manifest: Manifest, simulation: Simulation) -> int:
    """Play whatever the folder lacks of `manifest.games`, holding its lock. Returns the games that it then holds."""
    check_folder(folder, manifest)
    for draft in [*folder.glob(f".*{DRAFT}"), *folder.glob(f"{SEATS}/.*{DRAFT}")]:
        draft.unlink()
    parts, damaged = [], []
    for part in list_parts(folder)[0]:
        (parts if part.is_whole() else damaged).append(part)
    games = max([manifest.games, *(part.last for part in parts + damaged)])
    if games > manifest.games:
        note(f"{folder} already reaches {games:,} games for each variant. All of them are kept and used.")
    missing = gaps(parts, games)
    to_play = sum(last - first for first, last in missing)
    size = _plan(folder, simulation, to_play) if to_play else 1
    write_atomically(folder / MANIFEST, manifest.model_copy(update={"games": games}).model_dump_json(indent=1).encode())
    (folder / SEATS).mkdir(exist_ok=True)
    for part in damaged:
        note(f"{part.path} is damaged, and is played again.")
        part.path.unlink()
    if parts and to_play:
        note(f"Going on from the {games - to_play:,} games for each variant that {folder} holds.")

    if to_play:
        ranges = (piece for first, last in missing for piece in simulation.ranges(first, last, size))
        with current_progress().task("Playing", to_play * len(simulation.matches)) as task:
            write_parts(folder / SEATS, simulation, ranges, task)
    return games


def write_parts(
    seats: Path, simulation: Simulation, ranges: Iterable[tuple[int, int]], task: Task | None = None
) -> None:
    def write(first: int, last: int, results: list[NDArray[Any]]) -> None:
        content = as_parquet(simulation.columns.frame(first, last, results))
        write_atomically(seats / Part.name_for(first, last, content), content)

    for _ in simulation.map_parts(ranges, write, task):
        pass


def _plan(folder: Path, simulation: Simulation, games: int) -> int:
    """Try a few games, say what the run will take, refuse it if it cannot fit, and choose the size of its parts."""
    if simulation.engine.mode == "python":
        return 1000
    searching = any(strategy.simulations for match in simulation.matches for strategy in match.strategies)
    if games * len(simulation.matches) < 50_000 and not searching:
        return simulation.games_in_a_part
    simulation.prepare()
    tried = 1
    while True:
        began = time.perf_counter()
        sample = as_parquet(simulation.rows(0, tried, Task()))
        seconds = time.perf_counter() - began
        if seconds > TRIAL_SECONDS / 4 or tried * 40 > games or tried >= simulation.games_in_a_part:
            break
        tried *= 4
    # The first few games overstate the size, as a file's fixed part is then most of it.
    overhead = len(as_parquet(simulation.rows(0, 1))) if tried > 1 else 0
    needed = (len(sample) - overhead) / max(tried - 1, 1) * games
    total = seconds / tried * games
    free = shutil.disk_usage(folder).free
    if needed > free:
        raise InputError(
            f"This run needs about {_bytes(needed)}, and {folder} has {_bytes(free)} free. Play fewer games."
        )
    if total > LONG_RUN_SECONDS:
        played = games * len(simulation.matches)
        note(f"{played:,} games will take about {_duration(total)} and {_bytes(needed)} of disk.")
    return max(min(int(PART_SECONDS * tried / seconds), simulation.games_in_a_part), 1)


def _bytes(count: float) -> str:
    return f"{count / 1e9:,.1f} GB" if count >= 1e9 else f"{max(count / 1e6, 1):,.0f} MB"


def _duration(seconds: float) -> str:
    if seconds < 100:
        return f"{seconds:.0f} seconds"
    return f"{seconds / 60:.0f} minutes" if seconds < 6000 else f"{seconds / 3600:,.1f} hours"
