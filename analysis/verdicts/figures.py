"""An answer to a query: its figures, each with its interval and any verdict."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from evenhand.analysis.sums.intervals import Estimate, Verdict, games_to_settle, verdict_of
from evenhand.analysis.sums.outcomes import Fault
from evenhand.analysis.sums.queries import Query
from evenhand.simulate.base.values import Plain


@dataclass(frozen=True)
class Figure:
    """One row of an answer."""

    group: dict[str, Plain]
    games: int
    estimate: Estimate
    #: For a win rate: what the group would win if the thing asked about made no difference (see `fair_rates`).
    fair: float | None = None
    #: The standard error of the rate less its fair rate, and how far from 0 that may be and still count as fair.
    edge_error: float = 0.0
    tolerance: float = 0.0
    verdict: Verdict | None = None
    #: Whether the gap from the fair rate, or a difference from 0, is beyond chance for the whole table at once.
    real: bool = False
    #: Games for each variant that would probably settle an undecided verdict.
    settle: int | None = None
    #: The same group in each variant that it is pooled over.
    parts: Sequence["Figure"] = ()
    variant: int | None = None
    #: The two figures of which this is the difference, and the variants that they come from.
    sides: tuple[float, float] | None = None
    compared: Sequence[int] = ()
    #: Why it has no verdict, where the games are at fault.
    withheld: Fault | None = None
    #: It is undecided, and two players that learned apart disagree on it, so more games will not settle it.
    hangs_on_players: bool = False

    @property
    def value(self) -> float:
        return self.estimate.value

    @property
    def edge(self) -> float:
        return self.value - (self.fair or 0.0)

    @property
    def interval(self) -> tuple[float, float]:
        return self.estimate.interval()

    @property
    def variants(self) -> list[int]:
        return [*self.compared, *(part.variant for part in self.parts or [self] if part.variant is not None)]

    def edge_interval(self, comparisons: int = 1) -> tuple[float, float]:
        """The rate's own interval, which stays honest near 0 and 1, stretched to the error of the edge."""
        low, high = self.estimate.interval(comparisons)
        stretch = self.edge_error / self.estimate.error
        return self.edge - (self.value - low) * stretch, self.edge + (high - self.value) * stretch

    def judged(self, comparisons: int, games: int) -> "Figure":
        """With its verdict, if it is one that gets any. `games` is the run's number for each variant."""
        if self.verdict is None:
            return self
        low, high = self.edge_interval(comparisons)
        verdict = verdict_of(low, high, self.tolerance)
        figure = replace(self, real=low > 0 or high < 0).called(verdict)
        if verdict != "undecided":
            return figure
        if self.estimate.luck_of_learning:
            return replace(figure, hangs_on_players=True)
        return replace(figure, settle=games_to_settle(games, self.edge, (low, high), (-self.tolerance, self.tolerance)))

    def called(self, verdict: Verdict) -> "Figure":
        """With this verdict, and without what would have settled another."""
        return replace(self, verdict=verdict, settle=None, hangs_on_players=False)


@dataclass(frozen=True)
class Answer:
    query: Query
    by: list[str]
    figures: list[Figure] = field(default_factory=list)
    #: The columns that were not dealt at random, and so only go with winning.
    not_dealt: Sequence[str] = ()
    #: The columns that a verdict is about.
    subjects: Sequence[str] = ()
    #: For a difference: the variants that lack one of its terms, and whether its two strategies never met.
    left_out: Sequence[int] = ()
    strangers: bool = False

    @property
    def cells(self) -> list[Figure]:
        return [part for figure in self.figures for part in figure.parts]

    @property
    def of_pairs(self) -> bool:
        return len(self.subjects) == 2 and self.subjects[0] in ("hero", "board") and self.subjects[1] == "partners"

    @property
    def unequal_sides(self) -> bool:
        return list(self.subjects) == ["team"] and any(cell.fair is None for cell in self.cells)

    def records(self) -> list[dict[str, Any]]:
        records = []
        for figure in self.figures:
            low, high = (end if math.isfinite(end) else None for end in figure.interval)
            name = "difference" if self.query.minus else "rate" if self.query.mean is None else "mean"
            record = figure.group | {"games": figure.games, name: figure.value, "low": low, "high": high}
            judged = {"fair": figure.fair, "verdict": figure.verdict}
            records.append(record | judged if self.query.is_win_rate and not self.query.minus else record)
        return records
