"""What a handicap does to a seat's win rate, from as many games as it takes to say."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from evenhand.analysis.experiments.cards.bench import USUAL, Bench, Handicap
from evenhand.analysis.sums.intervals import Estimate, critical_value
from evenhand.simulate.engine.brains import TWINS

#: Each look doubles the games.
LOOKS, GROWTH = 5, 2
FEWEST_GAMES = 30


@dataclass(frozen=True)
class Gap:
    """A difference between win rates, with an interval that holds for the whole table and every look."""

    value: float
    low: float
    high: float
    #: How far it reaches for the gap between two learned players, which more games will not shrink.
    luck: float = 0.0

    def __mul__(self, factor: float) -> Self:
        return type(self)(self.value * factor, self.low * factor, self.high * factor, self.luck * factor)

    def straddles(self, line: float) -> bool:
        return self.low <= line <= self.high

    def hangs_on_players(self, line: float) -> bool:
        return abs(self.value - line) < self.luck

    def may_settle(self, line: float) -> bool:
        """Whether it is open, and more games could say on which side of the line it lies."""
        return self.straddles(line) and not self.hangs_on_players(line)


UNKNOWN = Gap(0.0, -1.0, 1.0)


def looks(first: int, games: int) -> list[range]:
    ends = {max(games // GROWTH**left, min(games, 200)) for left in range(LOOKS)}
    return [range(first + start, first + end) for start, end in pairwise([0, *sorted(ends)])]


def gap_of(differences: NDArray[Any], twins: NDArray[Any], comparisons: int, *, learned: bool) -> Gap:
    """Where two players that learned apart differ beyond chance, the interval reaches past both of them."""
    count = len(differences)
    if count < FEWEST_GAMES:
        return UNKNOWN
    value, variance = float(differences.mean()), float(differences.var(ddof=1)) / count
    # The differences are mostly 0, so a few more that went the other way must be allowed for.
    variance += (critical_value(comparisons) / count) ** 2
    reach = Estimate(value, variance, count).interval(comparisons)[1] - value
    apart = 0.0
    if learned and twins.any() and not twins.all():
        apart = abs(float(differences[twins].mean() - differences[~twins].mean()))
    # What chance alone may have put between them could yet shrink.
    luck = max(apart - 2 * reach, 0.0)
    reach = math.hypot(reach, apart) if apart**2 > 16 * variance else reach
    return Gap(value, max(value - reach, min(value, -1.0)), min(value + reach, max(value, 1.0)), luck)


class Contrast:
    """A sum of a seat's wins under some handicaps, each with a sign, paired on the game.

    A game in which the seat never meets the rows goes the same way under each, so it is not played again. That is
    not so for a player that has adapted.
    """

    def __init__(
        self,
        bench: Bench,
        terms: Sequence[tuple[int, Handicap]],
        rows: Sequence[int],
        looks: Sequence[range],
        comparisons: int,
    ) -> None:
        self.bench, self.terms, self.rows, self.comparisons = bench, terms, list(rows), comparisons
        self.adapted = any(handicap.adapted for _, handicap in terms)
        self._looks: Iterator[range] = iter(looks)
        self.looks_taken = 0
        self._wins, self._twins, self._met = np.zeros((len(terms), 0)), np.zeros(0, bool), np.zeros(0, bool)

    @property
    def games(self) -> int:
        return len(self._met)

    @property
    def overall(self) -> Gap:
        return self._gap(np.ones(self.games, bool))

    @property
    def when_met(self) -> Gap:
        """For a seat that meets the rows, so that a rare card is judged as a common one is."""
        if self.adapted:
            return self.overall * (1 / self._met.mean()) if self._met.any() else UNKNOWN
        return self._gap(self._met)

    @property
    def times_met(self) -> int:
        return int(self._met.sum())

    @property
    def rates(self) -> list[float]:
        """The win rate under each handicap."""
        return [float(wins.mean()) for wins in (self._wins if self.adapted else self._wins[:, self._met])]

    def narrow(self, is_open: Callable[[Gap], bool]) -> Self:
        while (not self.games or is_open(self.when_met)) and self.look():
            pass
        return self

    def look(self) -> bool:
        """Play the next games, if any are left."""
        games = next(self._looks, None)
        if games is None:
            return False
        self.looks_taken += 1
        usual = self.bench.whole(USUAL, games)
        marks, is_dealt = usual.met[:, self.rows], any(handicap.exchanged for _, handicap in self.terms)
        met = np.asarray(marks["seen" if is_dealt else "offered"].all(axis=1))
        # A card may count even if it is never drawn.
        played = marks["held"][:, 0] != 0 if is_dealt and len(self.rows) == 1 else met | self.adapted
        wins = np.zeros((len(self.terms), len(games)))
        for line, (_, handicap) in zip(wins, self.terms, strict=True):
            ends = self.bench.ends(handicap, games, played)
            line[played] = ends["won"]
            if handicap.forced:
                met[np.flatnonzero(played)[ends["was_forced"] == 0]] = False
        self._wins, self._met = np.hstack([self._wins, wins]), np.hstack([self._met, met])
        self._twins = np.hstack([self._twins, np.arange(games.start, games.stop) % TWINS == 1])
        return True

    def _gap(self, kept: NDArray[np.bool_]) -> Gap:
        differences = np.array([sign for sign, _ in self.terms]) @ self._wins
        return gap_of(differences[kept], self._twins[kept], self.comparisons, learned=bool(self.bench.usual.learning))
