"""Describes a study and its players as a manifest, with the fingerprints that keep different runs apart."""

import hashlib
import json
import os
import sys
from collections.abc import Callable, Iterable
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

from evenhand.simulate.contract.game import Game
from evenhand.simulate.contract.loading import GAMES_FOLDER, code_of_game, is_built_in
from evenhand.simulate.contract.user_code import code_of
from evenhand.simulate.engine.seats import Strategy
from evenhand.simulate.engine.simulation import Simulation
from evenhand.simulate.runs.manifest import Manifest, StoredTable, StoredVariant
from evenhand.simulate.studies.study import Study
from evenhand.simulate.studies.texts import understood
from evenhand.simulate.tables.rows import BOOKKEEPING

#: Raised whenever the engine, the kit or a strategy would play a stored game differently.
ENGINE_VERSION = 1

#: Goes up when the same script and tables are packed into other bytes, as after a change to how texts are encoded.
SCRIPT_FORM = 2


def digest(data: Any, length: int = 16) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:length]


@cache
def installed_versions() -> dict[str, str]:
    return {name: metadata.version(name) for name in ("evenhand", "numba", "polars")}


def code_fingerprint(sources: Iterable[bytes]) -> str:
    return digest([ENGINE_VERSION, sorted(source.replace(b"\r\n", b"\n").hex() for source in sources)])


def rules_fingerprint(game: Game) -> str:
    """Of a user's file with all that it uses from beside it, and of any game of ours that it builds on."""
    code = code_of_game(game)
    theirs = code.files.values() if code else [] if is_built_in(game) else [game.file.read_bytes()]
    return code_fingerprint([*theirs, *_built_in_sources(game)])


@cache
def _built_in_sources(game: Game) -> list[bytes]:
    if not is_built_in(game):
        return []
    records = [*game.state.__mro__, *game.rules.__mro__, *(c for t in game.tables.values() for c in t.row.__mro__)]
    files = {Path(getattr(sys.modules[record.__module__], "__file__", None) or "") for record in records}
    homes = {home for file in files for home in file.parents if home.parent == GAMES_FOLDER}
    return [file.read_bytes() for home in homes for file in home.rglob("[!.]*.py")]


def function_fingerprint(function: Callable[..., Any]) -> str:
    code = code_of(function)
    return code_fingerprint(code.files.values() if code else [Path(function.__code__.co_filename).read_bytes()])


def _packed_fingerprint(simulation: Simulation) -> str:
    """A user's `pack` might read anything. Ours read only what the manifest holds."""
    if not code_of_game(simulation.engine.game):
        return ""
    form = f"{SCRIPT_FORM}:" if simulation.engine.game.script else ""
    return form + digest([match.packed.fingerprint for match in simulation.matches])


def _reference(game: Game, folder: Path | None) -> str:
    if code := code_of_game(game):
        return seen_from(folder, code.entry)
    return game.file.parent.name.replace("_", "-") if is_built_in(game) else seen_from(folder, game.file)


def strategy_data(strategy: Strategy, folder: Path | None) -> dict[str, Any]:
    data = strategy.as_data()
    if strategy.function:
        file = Path(strategy.function.__code__.co_filename)
        data |= {"code": function_fingerprint(strategy.function), "file": seen_from(folder, file)}
    return data


def seen_from(folder: Path | None, file: Path) -> str:
    try:
        return Path(os.path.relpath(file, folder.resolve())).as_posix() if folder else file.name
    except ValueError:  # On another drive.
        return str(file)


def describe_run(study: Study, simulation: Simulation, folder: Path | None = None) -> Manifest:
    game, spec = study.game, study.spec
    tables = {
        name: StoredTable(about=table.about, source=table.source, key=list(table.row.KEY), versions={})
        for name, table in game.tables.items()
    }
    versions: dict[int, str] = {}
    variants = []
    for match, labels in zip(simulation.matches, simulation.columns.labels, strict=True):
        variant, layout = match.packed.variant, match.packed.layout
        for name, rows in variant.tables.items():
            if id(rows) not in versions or versions[id(rows)] not in tables[name].versions:
                cells = [row.cells() for row in rows]
                versions[id(rows)] = digest(
                    [{k: v for k, v in row.items() if k not in BOOKKEEPING} for row in cells], 8
                )
                tables[name].versions.setdefault(versions[id(rows)], cells)
        variants.append(
            StoredVariant(
                labels=labels,
                tables={name: versions[id(rows)] for name, rows in variant.tables.items()},
                line_up=list(variant.line_up),
                fixed_seats=variant.fixed_seats,
                cast={part: list(names) for part, names in variant.cast.items()},
                playing_for=dict(variant.playing_for),
                heroes=list(layout.heroes),
                boards=list(layout.boards),
                heroes_repeat=layout.heroes_repeat,
                heroes_chosen=layout.heroes_chosen,
                cooperative=layout.cooperative,
                learned={strategy.name: strategy.brains.key for strategy in match.strategies if strategy.brains},
                warnings=list(layout.warnings),
                teams=list(layout.teams),
                roles=list(layout.roles),
                aim=layout.aim,
            )
        )
    players = {strategy.name: strategy for match in simulation.matches for strategy in match.strategies}
    strategies = {name: strategy_data(strategy, folder) for name, strategy in players.items()}
    rules, packed = rules_fingerprint(game), _packed_fingerprint(simulation)
    playing = {name: {k: v for k, v in data.items() if k not in ("about", "file")} for name, data in strategies.items()}
    # Without the fields at their defaults, so that a new one leaves the fingerprints of stored runs alone.
    described = [variant.model_dump(exclude_defaults=True) for variant in variants]
    return Manifest(
        name=study.name,
        title=spec.title or game.title,
        game=_reference(game, folder),
        credit=game.credit,
        target=study.target,
        sets={study.base.full_name(name): list(values) for name, values in study.overrides.sets.items()},
        line_up=list(study.overrides.strategy),
        fixed_seats=study.overrides.fixed_seats,
        seed=simulation.seed,
        games=study.games,
        tolerance=spec.tolerance / 100,
        seconds_per_turn=spec.seconds_per_turn,
        fingerprint=digest([rules, simulation.seed, described, playing, *filter(None, [packed])]),
        rules_fingerprint=rules,
        packed_fingerprint=packed,
        versions=installed_versions(),
        settings={name: field.description or "" for name, field in game.settings.model_fields.items()},
        measures={name: field.about for name, field in game.measures.items()},
        names=simulation.columns.names,
        score_parts=list(game.score_parts),
        rulings=dict(game.rulings),
        strategies=strategies,
        claims=spec.claims,
        questions=spec.questions,
        variants=variants,
        tables=tables,
        texts=understood(game, (packed.variant.tables for packed in study.main)),
        spelling=study.base.tables.spelling,
        stand_ins=study.spec.stand_ins,
    )
