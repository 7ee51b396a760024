"""Commands that ask what skill is worth, and what to change."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from evenhand.cli import options as opt
from evenhand.cli.options import Format
from evenhand.cli.terminal import typed_command

if TYPE_CHECKING:
    from evenhand.analysis.experiments.folders import ExperimentFolder
    from evenhand.simulate.runs.manifest import Manifest
    from evenhand.strategies.seating import Seating

NOT_SO = 1


def _begin(seating: "Seating", out: Path | None, kind: str, *asked: object) -> tuple["Manifest", "ExperimentFolder"]:
    from evenhand.analysis.experiments.folders import ExperimentFolder
    from evenhand.simulate.runs.describing import describe_run

    manifest = describe_run(seating.study, seating.simulation())
    manifest.command = typed_command()
    return manifest, ExperimentFolder(out, manifest.name, kind, [manifest.fingerprint, *asked])


def tournament(
    target: opt.Target,
    strategy: Annotated[
        list[str] | None,
        typer.Option("--strategy", metavar="A,B...", help="Who takes part. All named strategies unless given."),
    ] = None,
    ladder: Annotated[
        bool, typer.Option("--ladder", help="Play the skill ladder, from random play up to search.")
    ] = False,
    games: Annotated[
        str | None, typer.Option("--games", metavar="N", help="For each match-up: 20k, or 200 with search.")
    ] = None,
    sets: opt.Sets = None,
    seed: opt.Seed = None,
    out: opt.Out = None,
    jobs: opt.Jobs = None,
    scheduler: opt.Scheduler = None,
    no_report: opt.NoReport = False,
    open_report: opt.Open = False,
    as_format: opt.AsFormat = Format.TABLE,
) -> None:
    """Rank strategies, and measure what skill and each kind of action are worth."""
    from evenhand.analysis.experiments.tournament import hold_tournament
    from evenhand.cli.parsing import listed, seated
    from evenhand.cli.publishing import Output
    from evenhand.reports.experiments import tournament

    with seated(target, sets=sets, games=games, seed=seed, jobs=jobs, scheduler=scheduler) as seating:
        manifest, folder = _begin(seating, out, "tournament", strategy, ladder)
        found = hold_tournament(seating, listed(strategy), seating.study.games if games else None, ladder=ladder)
    manifest.strategies = {name: seating.catalogue.find(name).as_data() for name in found.ranking}
    Output(as_format, no_report, open_report).publish(
        tournament.document(found, manifest), tournament.records(found), folder.claim
    )


def train(
    target: opt.Target,
    start: Annotated[
        str, typer.Option("--from", metavar="NAME", help="learned, or the weights to start from; random has none.")
    ] = "default",
    strategy: Annotated[
        list[str] | None,
        typer.Option("--strategy", metavar="A[,B...]", help="The rivals to train against: default unless given."),
    ] = None,
    name: Annotated[str, typer.Option("--name", help="What to call the result.")] = "trained",
    games: Annotated[str, typer.Option("--games", metavar="N", help="For each candidate.")] = "4000",
    generations: Annotated[
        int,
        typer.Option("--generations", min=1, help="Rounds of 20 candidates, or of learning."),
    ] = 40,
    sets: opt.Sets = None,
    seed: opt.Seed = None,
    out: opt.Out = None,
    jobs: opt.Jobs = None,
    scheduler: opt.Scheduler = None,
    no_report: opt.NoReport = False,
    open_report: opt.Open = False,
    as_format: opt.AsFormat = Format.TABLE,
) -> None:
    """Make a player stronger, confirm it on unseen games, and write it as a strategy."""
    from evenhand.analysis.experiments.players.training import train
    from evenhand.cli.parsing import listed, seated
    from evenhand.cli.publishing import Output
    from evenhand.reports.experiments import training

    with seated(target, sets=sets, games=games, seed=seed, jobs=jobs, scheduler=scheduler) as seating:
        manifest, folder = _begin(seating, out, "train", start, strategy)
        found = train(seating, start, listed(strategy), seating.study.games, generations, name)
    file = folder.unused("strategy", ".toml") if found.is_worth_keeping else None
    if file:
        file.write_text(training.strategy_toml(found), encoding="utf-8")
    Output(as_format, no_report, open_report).publish(
        training.document(found, manifest, file), training.records(found), folder.claim
    )


def impact(
    target: opt.Target,
    games: Annotated[str, typer.Option("--games", metavar="N", help="For each component.")] = "20k",
    sets: opt.Sets = None,
    strategy: opt.Strategies = None,
    fixed_seats: opt.FixedSeats = False,
    seed: opt.Seed = None,
    out: opt.Out = None,
    jobs: opt.Jobs = None,
    scheduler: opt.Scheduler = None,
    no_report: opt.NoReport = False,
    open_report: opt.Open = False,
    as_format: opt.AsFormat = Format.TABLE,
) -> None:
    """Replace each component in turn with a blank, and rank what that does."""
    from evenhand.analysis.experiments.impact import measure_impact
    from evenhand.cli.parsing import seated
    from evenhand.cli.publishing import Output
    from evenhand.reports.experiments import impact

    with seated(
        target,
        sets=sets,
        strategy=strategy,
        fixed_seats=fixed_seats,
        games=games,
        seed=seed,
        jobs=jobs,
        scheduler=scheduler,
    ) as seating:
        manifest, folder = _begin(seating, out, "impact")
        found = measure_impact(seating, seating.study.games)
    found.manifest.command = manifest.command
    Output(as_format, no_report, open_report).publish(impact.document(found), impact.records(found), folder.claim)


def sensitivity(
    target: opt.Target,
    ranges: Annotated[
        list[str] | None,
        typer.Option("--range", metavar="CELL=LOW..HIGH", help="What a cell or a setting might really be."),
    ] = None,
    versions: Annotated[
        int,
        typer.Option(
            "--samples", "--versions", min=2, max=2000, help="Sets of assumptions to play. Each --range adds its ends."
        ),
    ] = 24,
    games: Annotated[str, typer.Option("--games", metavar="N", help="For each variant under each set.")] = "20k",
    sets: opt.Sets = None,
    strategy: opt.Strategies = None,
    fixed_seats: opt.FixedSeats = False,
    seed: opt.Seed = None,
    out: opt.Out = None,
    jobs: opt.Jobs = None,
    scheduler: opt.Scheduler = None,
    no_report: opt.NoReport = False,
    open_report: opt.Open = False,
    strict: Annotated[bool, typer.Option("--strict", help="Exit 1 unless every claim holds, and survives.")] = False,
    as_format: opt.AsFormat = Format.TABLE,
) -> None:
    """Find which verdicts survive other stand-in values and rulings, and what the others hang on."""
    from evenhand.analysis.experiments.sensitivity import vary_assumptions
    from evenhand.cli.parsing import assignments, seated
    from evenhand.cli.publishing import Output
    from evenhand.reports.experiments import sensitivity

    with seated(
        target,
        sets=sets,
        strategy=strategy,
        fixed_seats=fixed_seats,
        games=games,
        seed=seed,
        jobs=jobs,
        scheduler=scheduler,
    ) as seating:
        manifest, folder = _begin(seating, out, "sensitivity", ranges)
        found = vary_assumptions(
            seating, assignments(ranges, "--range", "tiles.Sly.stars=3..6"), seating.study.games, versions
        )
    found.manifest.command = manifest.command
    Output(as_format, no_report, open_report).publish(
        sensitivity.document(found), sensitivity.records(found), folder.claim
    )
    if strict and any(result.verdict != "survives" or result.now.status != "holds" for result in found.claims):
        raise typer.Exit(NOT_SO)


def balance(
    target: opt.Target,
    knobs: Annotated[
        list[str] | None,
        typer.Option(
            "--knob",
            metavar="CELL=LOW..HIGH",
            help="What may change: heroes.*.magic=0..3. Heroes' and cards' numbers unless given.",
        ),
    ] = None,
    locks: Annotated[
        list[str] | None, typer.Option("--lock", metavar="CELL", help="A cell that must stay as it is.")
    ] = None,
    totals: Annotated[
        list[str] | None,
        typer.Option("--fixed-total", metavar="CELLS", help="Cells whose sum must stay: tiles.*.count."),
    ] = None,
    claims: Annotated[
        list[str] | None,
        typer.Option("--claim", metavar="WORDS", help="Cure only the claim with these words, or this number."),
    ] = None,
    steps: Annotated[int, typer.Option("--steps", min=1, help="The most changes to make, one after another.")] = 12,
    games: Annotated[str, typer.Option("--games", metavar="N", help="For each variant of a promising patch.")] = "30k",
    sets: opt.Sets = None,
    strategy: opt.Strategies = None,
    fixed_seats: opt.FixedSeats = False,
    seed: opt.Seed = None,
    out: opt.Out = None,
    jobs: opt.Jobs = None,
    scheduler: opt.Scheduler = None,
    no_report: opt.NoReport = False,
    open_report: opt.Open = False,
    as_format: opt.AsFormat = Format.TABLE,
) -> None:
    """Search for the smallest change that makes the study's claims hold."""
    from evenhand.analysis.experiments.balance.finding import find_patches
    from evenhand.analysis.experiments.balance.search import Request
    from evenhand.cli.parsing import assignments, seated
    from evenhand.cli.publishing import Output
    from evenhand.reports.experiments import balancing
    from evenhand.simulate.studies.patching import write_patched_study

    with seated(
        target,
        sets=sets,
        strategy=strategy,
        fixed_seats=fixed_seats,
        games=games,
        seed=seed,
        jobs=jobs,
        scheduler=scheduler,
    ) as seating:
        study, usual = seating.study, seating.study.spec.balance
        given = assignments(knobs or usual.knobs, "--knob", "heroes.*.magic=0..3")
        locked, fixed = [*usual.locked, *(locks or [])], [*usual.fixed_totals, *(totals or [])]
        manifest, folder = _begin(seating, out, "balance", given, locked, fixed, claims)
        found = find_patches(seating, Request(given, locked, fixed, claims or [], study.games, steps))
    found.manifest.command = manifest.command
    written: list[Path] = []
    for patch in (patch for patch in found.patches if patch.changes):
        written.append(folder.unused("study"))
        write_patched_study(study, patch.changes, written[-1])
    Output(as_format, no_report, open_report).publish(
        balancing.document(found, written), balancing.records(found), folder.claim
    )
    if not found.cured:
        raise typer.Exit(NOT_SO)
