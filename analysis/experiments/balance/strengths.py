"""How strong each hero or board would be in each form that its knobs allow, guessed from the patches played so far.

It is a Bayesian linear model. A row's strength is a sum of effects: some shared by its whole column, so that what one
hero shows about attack is a hint for the others, and some its own. A row's edge is its strength less the mean of all.
A figure of the whole game, such as its length, is modelled alike, as a sum over the rows.
Guesses are drawn by Matheron's rule (Wilson and others, 2020). They steer the search, and bear no verdict.
"""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy import linalg, sparse

from evenhand.analysis.experiments.knobs import Knob, row_of
from evenhand.analysis.experiments.trials import Changes
from evenhand.simulate.base.values import Plain

Numbers = NDArray[np.float64]

# How large each kind of effect is expected to be, in tolerances.
ROW, COLUMN_SLOPE, COLUMN_STEP, OWN_SLOPE, OWN_STEP, TOGETHER, PRACTICE = 10.0, 1.5, 0.4, 0.6, 0.3, 0.2, 0.25
#: A game's numbers may matter this much more or less than that. The scale that fits best is used.
SCALES = (0.1, 0.3, 1.0, 3.0)
#: A knob with more values than this has smaller steps.
USUAL_VALUES = 7
MOST_FIGURES = 2_000


def rungs(knob: Knob, value: Plain) -> tuple[list[Hashable], float]:
    """The steps from its present value to this one, each the same for every row; and their length, with its sign."""
    if not knob.is_numeric:
        return [value], 0.0
    way = [knob.now, *knob.on_the_way_to(value), value]
    steps: list[Hashable] = list(pairwise(way))
    sign = 1 if float(value or 0) > float(knob.now or 0) else -1
    return steps, sign * len(steps) * min(USUAL_VALUES / (len(knob.others) + 1), 1.0)


class Effects:
    """Numbers each effect, and knows which of them each form of each row has."""

    def __init__(self, knobs: Mapping[str, Knob], forms: Mapping[str, Sequence[Changes]]) -> None:
        self._places: dict[Hashable, int] = {}
        self._sizes: list[float] = []
        self._moves: dict[tuple[str, Plain], list[tuple[int, float]]] = {}
        lines = {row: [list(self._of(row, form, knobs)) for form in found] for row, found in forms.items()}
        self.sizes = np.array(self._sizes)
        self.of_forms = {row: self._matrix(found) for row, found in lines.items()}

    def _place(self, size: float, *name: Hashable) -> int:
        if name not in self._places:
            self._places[name] = len(self._sizes)
            self._sizes.append(size)
        return self._places[name]

    def _of(self, row: str, form: Changes, knobs: Mapping[str, Knob]) -> Iterator[tuple[int, float]]:
        yield self._place(ROW, row), 1.0
        if len(form) > 1:
            yield self._place(TOGETHER * (len(form) - 1), row, *form.items()), 1.0
        for move in form.items():
            if move not in self._moves:
                self._moves[move] = list(self._of_move(knobs[move[0]], move[1]))
            yield from self._moves[move]

    def _of_move(self, knob: Knob, value: Plain) -> Iterator[tuple[int, float]]:
        column, (steps, length) = knob.name.replace(row_of(knob.name), "*", 1), rungs(knob, value)
        if not length:
            yield self._place(COLUMN_SLOPE, column, value), 1.0
            yield self._place(COLUMN_SLOPE, column, knob.now), -1.0
            yield self._place(OWN_SLOPE, knob.name, value), 1.0
            return
        yield self._place(COLUMN_SLOPE, column), length
        yield self._place(OWN_SLOPE, knob.name), length
        share = (abs(length) / len(steps)) ** 0.5
        for step in steps:
            yield self._place(COLUMN_STEP, column, step), share * np.sign(length)
            yield self._place(OWN_STEP, knob.name, step), share

    def _matrix(self, lines: Sequence[Sequence[tuple[int, float]]]) -> sparse.csr_array:
        rows = [number for number, line in enumerate(lines) for _ in line]
        places, amounts = zip(*(entry for line in lines for entry in line), strict=True)
        return sparse.csr_array((amounts, (rows, places)), shape=(len(lines), len(self.sizes)))


@dataclass(frozen=True)
class Sighting:
    """One patch, played."""

    #: For each row, the place of its form.
    forms: Mapping[str, int]
    figures: Numbers
    errors: Numbers
    #: How many times the players have practised anew since the search began.
    lessons: int


@dataclass
class Strengths:
    """Of the rows that are compared with each other in one variant, or that add up to one figure there."""

    effects: Effects
    rows: Sequence[str]
    is_one_figure: bool = False
    sightings: list[Sighting] = field(default_factory=list)

    @property
    def mixing(self) -> Numbers:
        """Turns the rows' strengths into the figures."""
        rows = len(self.rows)
        return np.full((1, rows), rows**-0.5) if self.is_one_figure else np.eye(rows) - 1 / rows

    def guesses(self, count: int, chance: np.random.Generator) -> dict[str, Numbers]:
        """For each row, a line for each form, with a column for each guess."""
        seen, of_forms = self.sightings[-max(MOST_FIGURES // len(self.rows), 2) :], self.effects.of_forms
        rows, known, lessons = len(self.rows), len(self.effects.sizes), seen[-1].lessons
        chosen = [[sighting.forms[row] for sighting in seen] for row in self.rows]
        had = sparse.vstack([of_forms[row][places] for row, places in zip(self.rows, chosen, strict=True)])
        # Each spell of practice moves each row a little, from then on.
        practised = np.arange(lessons) < np.array([sighting.lessons for sighting in seen])[:, None]
        had = sparse.hstack([had, sparse.kron(sparse.eye_array(rows), practised)] if lessons else [had], format="csr")
        mixing = sparse.kron(self.mixing, sparse.eye_array(len(seen)), format="csr")
        figures, errors = (np.array([getattr(one, name) for one in seen]).T.ravel() for name in ("figures", "errors"))
        usual = np.concatenate([self.effects.sizes, np.full(rows * lessons, PRACTICE)])
        is_scaled = (usual != ROW) & (np.arange(len(usual)) < known)

        def shared(sizes: Numbers) -> Numbers:
            together = (had.multiply(sizes**2).tocsr() @ had.T).toarray()
            return np.asarray(mixing @ (mixing @ together).T)

        fixed, scaled = shared(usual * ~is_scaled) + np.diag(errors**2), shared(usual * is_scaled)
        fits = {scale: linalg.cho_factor(fixed + scale**2 * scaled) for scale in SCALES}
        scale = min(SCALES, key=lambda scale: _surprise(fits[scale], figures))
        sizes = np.where(is_scaled, scale * usual, usual)[:, None]
        drawn = sizes * chance.standard_normal((len(sizes), count))
        noise = errors[:, None] * chance.standard_normal((len(errors), count))
        missed = linalg.cho_solve(fits[scale], figures[:, None] - mixing @ (had @ drawn) - noise)
        drawn += sizes**2 * (had.T @ (mixing.T @ missed))
        practice = drawn[known:].reshape(rows, lessons, count).sum(axis=1)
        return {row: of_forms[row] @ drawn[:known] + moved for row, moved in zip(self.rows, practice, strict=True)}


def _surprise(fit: tuple[Numbers, bool], figures: Numbers) -> float:
    """Minus the log of the marginal likelihood, but for a constant."""
    return float(figures @ linalg.cho_solve(fit, figures) / 2 + np.log(np.diag(fit[0])).sum())
