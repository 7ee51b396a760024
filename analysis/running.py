"""Runs a study from start to finish, and replays a stored game."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from evenhand.analysis.claims import ask_claims
from evenhand.analysis.details import gather_details
from evenhand.analysis.precision import first_stage, games_needed
from evenhand.analysis.questions import ask_questions
from evenhand.analysis.tallies import Survey
from evenhand.simulate.errors import InputError
from evenhand.simulate.progress import note
from evenhand.simulate.runs.describing import describe_run
from evenhand.simulate.runs.folder import DETAILS, Run
from evenhand.simulate.runs.manifest import Manifest
from evenhand.simulate.runs.restoring import restore_game, restore_match
from evenhand.simulate.runs.writing import check_folder, locked, play_into, write_atomically
from evenhand.simulate.telling import Story, tell
from evenhand.strategies.seating import Seating, engine_for, usual_mode

RUNS = Path("runs")


@dataclass(frozen=True)
class _Unplayed:
    manifest: Manifest

    def frames(self, columns: object = None) -> Iterator[pl.DataFrame]:
        return iter(())


def check_claims_and_questions(manifest: Manifest) -> None:
    """Find a misspelt column now, and not after the games are played."""
    survey = Survey(_Unplayed(manifest))
    ask_claims(survey)
    ask_questions(survey)


def run_study(seating: Seating, out: Path | None = None, *, precision: float | None = None, command: str = "") -> Run:
    study, simulation = seating.study, seating.simulation()
    manifest = describe_run(study, simulation, out or RUNS / "any")
    folder = out or RUNS / f"{study.name}-{manifest.fingerprint[:8]}"
    games = study.games if precision is None else first_stage(precision)
    check_claims_and_questions(manifest)
    check_folder(folder, manifest)
    # A game that fails at once should leave no folder behind.
    simulation.rows(0, 1)
    with locked(folder):
        while True:
            games = play_into(folder, manifest.model_copy(update={"games": games, "command": command}), simulation)
            run = Run(folder)
            if precision is None or (needed := games_needed(run, precision)) <= games:
                break
            games = needed
        if precision is not None:
            reach = f"{precision:g} percentage point{'s' * (precision != 1)}"
            note(f"Win rates are within {reach} after {games:,} games for each variant.")
        write_atomically(folder / DETAILS, json.dumps(gather_details(run, simulation)).encode())
    return run


def replay(run: Run, game: int, variant: int = 0, *, debug: bool = False) -> Story:
    manifest = run.manifest
    if not 0 <= variant < len(manifest.variants):
        raise InputError(f"--variant: {variant} is out of range. This run has 0 to {len(manifest.variants) - 1}.")
    if not 0 <= game < manifest.games:
        raise InputError(f"Game {game} is out of range. This run has 0 to {manifest.games - 1}.")
    stored = run.games(game, game + 1).filter(pl.col("variant") == variant)
    rules = restore_game(run)
    match = restore_match(run, rules, manifest.variants[variant])
    engine = engine_for(rules, "python" if debug else usual_mode(rules), searching=match.searches)
    story = tell(engine, match, manifest.seed, game)
    told = [(seat["win"], seat["score"], story.turns, story.ending) for seat in story.seats]
    if told != stored.select("win", "score", "turns", "ending").rows():
        raise InputError(f"Game {game} no longer ends as {run.folder} has it, so code that it uses has changed since.")
    return story
