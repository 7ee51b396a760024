"""Judges a study's claims. A claim is a test for a game: it holds, it fails, or more games are needed."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from evenhand.analysis.sums.conditions import Unmatched
from evenhand.analysis.sums.intervals import games_to_settle
from evenhand.analysis.sums.outcomes import Fault
from evenhand.analysis.sums.queries import Query
from evenhand.analysis.sums.tallies import Survey
from evenhand.analysis.verdicts.fair_rates import won_as_a_rule
from evenhand.analysis.verdicts.rates import Answer, Figure, ask
from evenhand.simulate.base.errors import InputError
from evenhand.simulate.runs.folder import Results
from evenhand.simulate.runs.manifest import Manifest
from evenhand.simulate.studies.spec import Claim, Quantity

#: A claim is "unjudged" when the run has no games that it is about, or none that can bear a verdict.
Status = Literal["holds", "fails", "undecided", "unjudged"]


@dataclass(frozen=True)
class Check:
    """One figure against the claim's bounds. For a claim of fairness the value is the gap from the fair rate."""

    figure: Figure
    value: float
    low: float
    high: float
    bounds: tuple[float, float]

    @property
    def status(self) -> Status:
        if self.low > self.bounds[1] or self.high < self.bounds[0]:
            return "fails"
        return "holds" if self.bounds[0] <= self.low and self.high <= self.bounds[1] else "undecided"

    @property
    def excess(self) -> float:
        """How far the value lies outside the bounds; below 0 inside them."""
        return max(self.bounds[0] - self.value, self.value - self.bounds[1])


@dataclass(frozen=True)
class Judgement:
    claim: Claim
    checks: Sequence[Check] = ()
    answer: Answer | None = None
    #: Games for each variant that would probably settle it, if it is undecided.
    settle: int | None = None
    #: Why it is unjudged.
    reason: str = ""
    #: Whether the run has games that it is about, and what is wrong with them if that leaves it unjudged.
    played: bool = True
    withheld: Fault | None = None
    #: The same claim under each of the study's other strategies.
    under: Mapping[str, "Judgement"] = field(default_factory=dict)
    #: Strategies that play about as well as the usual one, and under which it has the opposite verdict.
    overturned_by: Sequence[str] = ()
    #: It is undecided, and two players that learned apart disagree on it, so more games will not settle it.
    hangs_on_players: bool = False

    @property
    def status(self) -> Status:
        found = {check.status for check in self.checks}
        return next((status for status in _WORST_FIRST if status in found), "unjudged")

    @property
    def worst(self) -> Check:
        status = self.status
        return max(
            (check for check in self.checks if check.status == status),
            key=lambda check: (round(check.excess, 9), check.value),
        )

    @property
    def changes_with_skill(self) -> bool:
        statuses = {self.status, *(other.status for other in self.under.values())}
        return bool(self.overturned_by) or {"holds", "fails"} <= statuses


_WORST_FIRST: tuple[Status, ...] = ("fails", "undecided", "holds")


def query_of(quantity: Quantity, manifest: Manifest) -> Query:
    """A claim or a question is about the main study, unless it names an experiment."""
    by = [quantity.fair, *quantity.by] if isinstance(quantity, Claim) and quantity.fair else quantity.by
    where = quantity.where if "experiment" in by else manifest.main_where | quantity.where
    each_pair = isinstance(quantity, Claim) and not quantity.pooled
    subject = quantity.fair if isinstance(quantity, Claim) else None
    return Query(by, where, quantity.mean, quantity.share, quantity.minus, each_pair, subject)


def ask_claim(survey: Survey, claim: Claim, narrowed: Mapping[str, Any] | None = None) -> Callable[[], Judgement]:
    query = query_of(claim, survey.manifest)
    query = replace(query, where={**query.where, **(narrowed or {})})
    outcomes = survey.outcomes
    try:
        finish = by_side = ask(survey, query)
        has_sides = "team" in survey.schema.sides and not survey.manifest.without_rivals
        if claim.fair and has_sides and not {*survey.schema.sides} & {*query.by}:
            by_side = ask(survey, replace(query, by=["team", *query.by]))
    except Unmatched as error:
        reason = str(error)
        return lambda: Judgement(claim, reason=reason, played=False)
    except InputError as error:
        raise InputError(*(f'In the claim "{claim.text}": {problem}' for problem in error.args)) from None

    def conclude() -> Judgement:
        answer = finish()
        # A hero that is strong alone and weak among many would pass for fair on the whole.
        if by_side is not finish and not all(outcomes[cell.variant or 0].sides_are_equal for cell in answer.cells):
            answer = by_side()
        return _judge_answer(claim, answer, survey)

    return conclude


def _fault_for(claim: Claim, figure: Figure, survey: Survey) -> Fault | None:
    """What spoils a figure. How games end is never spoilt, nor a party's win rate by its being low."""
    if claim.fair:
        return figure.withheld
    read = {survey.schema.column(name) for name in claim.share or [claim.mean or "win"]}
    for number in figure.variants if read != {"ending"} else ():
        variant, fault = survey.manifest.variants[number], survey.outcomes[number].fault
        if fault == "cutoff" or (fault and "win" in read and variant.players > 1 and not variant.cooperative):
            return fault
    return None


def _judge_answer(claim: Claim, answer: Answer, survey: Survey) -> Judgement:
    figures = answer.figures if claim.pooled or claim.minus else answer.cells
    faults = [_fault_for(claim, figure, survey) for figure in figures]
    sound = [f for f, fault in zip(figures, faults, strict=True) if not fault and (f.verdict or not claim.fair)]
    judgement = judge_figures(claim, sound, answer, survey.manifest.games)
    fault = next(filter(None, faults), None)
    if fault and judgement.status != "fails":
        what = "Most games were cut off unfinished" if fault == "cutoff" else "Hardly any game has a winner"
        spoilt = {n for figure in figures for n in figure.variants if survey.outcomes[n].fault}
        count = len({n for figure in figures for n in figure.variants})
        where = f" in {len(spoilt)} of its {count} variants" if len(spoilt) < count else ""
        return Judgement(claim, answer=answer, reason=f"{what}{where}.", withheld=fault)
    if not sound:
        return replace(judgement, reason=_why_not(claim, answer, survey), played=bool(figures))
    return judgement


def _why_not(claim: Claim, answer: Answer, survey: Survey) -> str:
    band = 'Claim a band for it, with mean = "win", where and between.'
    if not answer.figures:
        return "No variant has rows for both of its terms." if claim.minus else "No rows fit it."
    if answer.unequal_sides:
        return f"The sides are not of one size, so no rate is the fair one. {band}"
    if own := [name for name in answer.not_dealt if name in survey.manifest.measures]:
        sided = " A game with teams or roles can declare them with SidedResult." * (own[0] in ("team", "role"))
        return (
            f"The game writes {own[0]} as a measure, so Evenhand cannot know that it is dealt at random. {band}{sided}"
        )
    if answer.not_dealt:
        return f"In this run, {answer.not_dealt[0]} is not dealt to the seats at random."
    if not answer.subjects:
        return f"All the seats of a game share its {claim.fair}, so none can gain by it."
    if all(won_as_a_rule(survey.manifest.variants[n], survey.outcomes[n]) for f in answer.figures for n in f.variants):
        return f'Nearly every game is won. Claim a band for the mean turns or score, with by = ["{claim.fair}"].'
    within = " on the same side and in the same role" * bool(survey.schema.sides)
    return f"No {claim.fair} has another{within} to be compared with."


def judge_figures(
    claim: Claim, figures: Sequence[Figure], answer: Answer, games: int, least_comparisons: int = 1
) -> Judgement:
    comparisons = max(len(figures), least_comparisons)
    if claim.between is None:
        checks = [Check(f, f.edge, *f.edge_interval(comparisons), (-f.tolerance, f.tolerance)) for f in figures]
    else:
        low, high = claim.between
        # A bound that a rate, or a difference of two, cannot pass is no bound.
        if answer.query.is_rate:
            least = -1 if claim.minus else 0
            low, high = -math.inf if low <= least else low, math.inf if high >= 1 else high
        checks = [Check(f, f.value, *f.estimate.interval(comparisons), (low, high)) for f in figures]
    judgement = Judgement(claim, checks, answer)
    if judgement.status != "undecided":
        return judgement
    unsettled = [check for check in checks if check.status == "undecided"]
    if any(check.figure.estimate.luck_of_learning for check in unsettled):
        return replace(judgement, hangs_on_players=True)
    settle = (games_to_settle(games, check.value, (check.low, check.high), check.bounds) for check in unsettled)
    return replace(judgement, settle=max(settle))


def ask_claims(survey: Survey) -> Callable[[], list[Judgement]]:
    manifest = survey.manifest
    skills = list(dict.fromkeys(str(v.labels["lineup"]) for v in manifest.variants if v.experiment == "skill"))
    asked = []
    for claim in manifest.claims:
        about_main = not {"experiment", "lineup"} & {*claim.where, *(claim.minus or {})}
        others = {
            name: ask_claim(survey, claim, {"experiment": "skill", "lineup": name}) for name in skills if about_main
        }
        asked.append((ask_claim(survey, claim), others))

    def finish() -> list[Judgement]:
        judgements = []
        for main, others in asked:
            under = {name: other() for name, other in others.items()}
            judgements.append(replace(main(), under={name: found for name, found in under.items() if found.checks}))
        return judgements

    return finish


def judge(results: Results) -> list[Judgement]:
    survey = Survey(results)
    finish = ask_claims(survey)
    survey.scan()
    return finish()
