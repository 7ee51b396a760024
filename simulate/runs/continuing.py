"""Decides whether today's code may go on with a stored run: it must be the same study, and give the same rows."""

import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import polars as pl

from evenhand.simulate.base.errors import InputError
from evenhand.simulate.base.progress import note
from evenhand.simulate.base.words import joined, plural
from evenhand.simulate.contract.loading import code_of_game
from evenhand.simulate.engine.simulation import Simulation
from evenhand.simulate.runs.manifest import Manifest, StoredVariant
from evenhand.simulate.runs.parts import list_parts
from evenhand.simulate.runs.restoring import restore_strategy, restore_variant, stored_brain
from evenhand.simulate.studies.study import Study
from evenhand.simulate.studies.variants import Variant
from evenhand.simulate.tables.rows import BOOKKEEPING

#: How many stored games are played again, over all variants: after a change of code, and when none is known.
THOROUGH_SAMPLE = 200_000
QUICK_SAMPLE = 500
#: A game in plain Python costs about this many compiled ones.
PYTHON_COST = 2_000
ELSEWHERE = "Nothing was changed. Choose another --out, or leave it out."
#: What a shipped strategy is made of. A later release may tune these.
_TUNED = ("weights", "noise", "mistakes", "never", "traits")


def code_differs(stored: Manifest, now: Manifest) -> bool:
    codes = [{name: data.get("code") for name, data in run.strategies.items()} for run in (stored, now)]
    return stored.rules_fingerprint != now.rules_fingerprint or codes[0] != codes[1]


def join_stored_run(
    folder: Path, stored: Manifest, now: Manifest, study: Study, simulation: Simulation
) -> tuple[Manifest, Simulation]:
    """What to go on with. Refuses a folder whose games could not have come from this study and this code."""
    if stored.fingerprint != now.fingerprint:
        if stored.title == now.title and stored.seed != now.seed:
            raise InputError(f"{folder} holds another study: its seed is {stored.seed}. {ELSEWHERE}")
        now, simulation = _with_stored_players(folder, stored, now, study, simulation)
        if stored.seed != now.seed or not _is_same_study(stored, now, simulation):
            raise InputError(
                f"{folder} holds another study ({stored.name}, with other settings or tables). {ELSEWHERE}"
            )
        now, simulation = _with_stored_learning(folder, stored, now, simulation)
    changed = code_differs(stored, now) or _is_packed_in_another_form(stored, now)
    unseen = "although its code and tables are the same. Does it use chance, or a file that is not read with read_text?"
    if not changed and stored.packed_fingerprint not in ("", now.packed_fingerprint):
        raise InputError(f"`pack` gives other rules than it did for {folder}, {unseen} {ELSEWHERE}")
    played, difference = play_again(folder, simulation, THOROUGH_SAMPLE if changed else QUICK_SAMPLE, exactly=True)
    if difference and changed:
        raise InputError(f"{folder} holds games played by rules code that has changed since: {difference}. {ELSEWHERE}")
    if difference:
        raise InputError(f"The game does not repeat what {folder} holds ({difference}), {unseen} {ELSEWHERE}")
    if changed and played:
        note(same_rows_note(folder, played))
    earlier = [*stored.earlier_code, *([stored.rules_fingerprint] if changed and played else [])]
    return now.model_copy(update={"earlier_code": list(dict.fromkeys(earlier))}), simulation


def _is_packed_in_another_form(stored: Manifest, now: Manifest) -> bool:
    """Then the packed rules cannot be compared, and only playing the games again can tell."""
    forms = {run.packed_fingerprint.rpartition(":")[0] for run in (stored, now) if run.packed_fingerprint}
    return len(forms) > 1


def same_rows_note(folder: Path, played: int) -> str:
    return (
        f"The code has changed since {folder} was played, but it gives the same rows in {plural(played, 'game')} of "
        "each variant that were played again, so the run goes on. A change too rare to show in those would be missed."
    )


def _playing(data: dict[str, Any], leave_out: tuple[str, ...] = ()) -> Any:
    kept = {key: value for key, value in data.items() if key not in ("about", "file", "code", *leave_out)}
    return json.loads(json.dumps(kept))


def _with_stored_players(
    folder: Path, stored: Manifest, now: Manifest, study: Study, simulation: Simulation
) -> tuple[Manifest, Simulation]:
    """A run goes on with the shipped strategies as they were when it began."""
    retuned = {
        name: was
        for name, data in now.strategies.items()
        if (was := stored.strategies.get(name))
        and name.partition("+")[0] not in study.spec.strategies
        and ".toml" not in name
        and code_of_game(study.game) is None
        and stored.game == now.game
        and _playing(was) != _playing(data)
        and _playing(was, _TUNED) == _playing(data, _TUNED)
    }
    if not retuned:
        return now, simulation
    note(f"Evenhand has retuned {joined(retuned)} since {folder} was played. That run keeps its own weights.")
    players = {name: restore_strategy(name, data, folder) for name, data in retuned.items()}
    matches = [replace(m, strategies=[players.get(s.name, s) for s in m.strategies]) for m in simulation.matches]
    update = {"strategies": now.strategies | retuned, "fingerprint": stored.fingerprint}
    return now.model_copy(update=update), Simulation(simulation.engine, matches, simulation.seed, simulation.machines)


def _with_stored_learning(
    folder: Path, stored: Manifest, now: Manifest, simulation: Simulation
) -> tuple[Manifest, Simulation]:
    """A run goes on with the players that it began with, however they would be learned today."""
    matches, variants = [], []
    for was, described, match in zip(stored.variants, now.variants, simulation.matches, strict=True):
        players = [
            replace(one, brains=one.brains and (stored_brain(folder, was, one.name, match.packed) or one.brains))
            for one in match.strategies
        ]
        matches.append(replace(match, strategies=players))
        variants.append(described.model_copy(update={"learned": {s.name: s.brains.key for s in players if s.brains}}))
    if variants == now.variants:
        return now, simulation
    update = {"variants": variants, "fingerprint": stored.fingerprint}
    return now.model_copy(update=update), Simulation(simulation.engine, matches, simulation.seed, simulation.machines)


def _is_same_study(stored: Manifest, now: Manifest, simulation: Simulation) -> bool:
    players = [{name: _playing(data) for name, data in run.strategies.items()} for run in (stored, now)]
    return (
        players[0] == players[1]
        and len(stored.variants) == len(now.variants)
        and all(
            _is_same_variant(stored, was, described, match.packed.variant)
            for was, described, match in zip(stored.variants, now.variants, simulation.matches, strict=True)
        )
    )


def _is_same_variant(manifest: Manifest, was: StoredVariant, now: StoredVariant, variant: Variant) -> bool:
    """The stored one is read as today's game reads it, so a setting or a column added since has its old meaning."""
    seating = {"line_up", "fixed_seats", "cast", "playing_for"}
    if was.model_dump(include=seating) != now.model_dump(include=seating) or set(was.tables) != set(now.tables):
        return False
    if any(now.labels.get(name) != value for name, value in was.labels.items()):
        return False
    try:
        restored = restore_variant(variant.game, manifest, was)
    except InputError:
        return False
    return restored.settings == variant.settings and all(
        was.tables[name] == now.tables[name] or _values(restored, name) == _values(variant, name) for name in now.tables
    )


def _values(variant: Variant, table: str) -> list[dict[str, Any]]:
    return [{k: v for k, v in row.cells().items() if k not in BOOKKEEPING} for row in variant.tables[table]]


def play_again(folder: Path, simulation: Simulation, sample: int, *, exactly: bool = False) -> tuple[int, str]:
    """How many stored games of each variant were played again, and the first difference that they showed.

    `exactly` also asks for the same columns, as new parts must fit with the old.
    """
    cost = max(max(strategy.simulations, 1) for match in simulation.matches for strategy in match.strategies)
    cost *= PYTHON_COST if simulation.engine.mode == "python" else 1
    played = 0
    for first, last, stored in _stored_games(folder, max(sample // cost // len(simulation.matches), 1)):
        rows = simulation.rows(first, last).cast({pl.Enum: pl.String})
        if exactly and rows.schema != stored.schema:
            changed = {name for name, _ in set(rows.schema.items()) ^ set(stored.schema.items())}
            return played, f"the columns differ ({joined(sorted(changed)) or 'in their order'})"
        if difference := first_difference(stored, rows):
            return played, difference
        played += last - first
    return played, ""


def _stored_games(folder: Path, games: int) -> Iterator[tuple[int, int, pl.DataFrame]]:
    for part in list_parts(folder)[0]:
        if games > 0 and part.is_whole():
            last = min(part.last, part.first + games)
            yield part.first, last, pl.read_parquet(part.path, glob=False).filter(pl.col("game") < last)
            games -= last - part.first


def first_difference(stored: pl.DataFrame, rows: pl.DataFrame) -> str:
    """Over the columns that both have."""
    if len(stored) != len(rows):
        return "the number of seats differs"
    for name in (name for name in stored.columns if name in rows.columns):
        was, now = stored[name], rows[name]
        if was.dtype.is_numeric() != now.dtype.is_numeric():
            was, now = was.cast(pl.String), now.cast(pl.String)
        if len(places := was.ne_missing(now).arg_true()):
            at = places[0]
            where = f"game {stored['game'][at]} of variant {stored['variant'][at]}"
            return f"in {where}, seat {stored['seat'][at]}'s {name} was {was[at]} and is now {now[at]}"
    return ""
