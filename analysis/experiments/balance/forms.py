"""The forms that a row's knobs allow, and the choice of one for each row that brings them all level."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from evenhand.analysis.experiments.balance.search import MARGIN
from evenhand.analysis.experiments.balance.strengths import Numbers, rungs
from evenhand.analysis.experiments.knobs import Knob
from evenhand.analysis.experiments.trials import Changes

MOST_CELLS, FORMS_OF_A_SIZE = 4, 800
#: Against a loss in squared tolerances: a cell is changed for a row that is some 0.15 outside the aim.
COST_OF_A_CELL, COST_OF_A_STEP = 0.02, 0.005
STARTS, SHORTLIST, SWEEPS = 7, 40, 4

#: For each row, the place of its form.
Choice = dict[str, int]


@dataclass(frozen=True)
class Guess:
    #: For each row, a line for each form and a column for each guess.
    strengths: Mapping[str, Numbers]
    mixing: Numbers
    #: Its figure is how far a claim of another kind is out. Otherwise the figures are the rows' edges.
    is_one_figure: bool


def forms_of(knobs: Sequence[Knob], totals: Sequence[set[str]]) -> tuple[list[Changes], Numbers]:
    """The row as it is, and then the smallest changes of one cell, of two, and so on; with the cost of each."""
    moves = [
        (place, knob.name, value, COST_OF_A_CELL + COST_OF_A_STEP * abs(rungs(knob, value)[1]))
        for place, knob in enumerate(knobs)
        for value in knob.others
    ]
    latest: list[tuple[float, int, Changes]] = [(0.0, -1, {})]
    found = list(latest)
    moves = sorted(moves, key=lambda move: move[3])[:FORMS_OF_A_SIZE]
    for _ in range(MOST_CELLS):
        grown = [(cost + move[3], move, form) for cost, last, form in latest for move in moves if move[0] > last]
        grown.sort(key=lambda entry: entry[0])
        latest = [(cost, move[0], {**form, move[1]: move[2]}) for cost, move, form in grown[:FORMS_OF_A_SIZE]]
        found += latest
    now = {knob.name: knob.now for knob in knobs}

    def keeps_totals(form: Changes) -> bool:
        return not any(sum(float(form[n] or 0) - float(now[n] or 0) for n in names & set(form)) for names in totals)

    kept = [(cost, form) for cost, _, form in found if keeps_totals(form)]
    return [form for _, form in kept], np.array([cost for cost, _ in kept])


@dataclass(frozen=True)
class Chooser:
    """Lowers the loss that the guesses expect, plus the forms' costs, one row at a time."""

    guesses: Sequence[Guess]
    costs: Mapping[str, Numbers]
    #: The share of the tolerance within which a row has no loss.
    aim: float

    def best(self, incumbent: Choice) -> Choice:
        """No row can move the level alone, so it starts at several, from the weakest row's to the strongest's."""
        levels = [[_level(guess, share) for guess in self.guesses] for share in np.linspace(0, 1, STARTS)]
        starts = [incumbent, *({row: int(self._own(row, at).argmin()) for row in self.costs} for at in levels)]
        return min(map(self._improved, starts), key=self._total)

    def furthest_out(self, choice: Choice) -> float:
        """In tolerances, and below 0 if every figure is expected to be within its bounds."""
        chosen = zip(self.guesses, self._chosen(choice), strict=True)
        expected = ((guess, guess.mixing @ strengths.mean(axis=1)) for guess, strengths in chosen)
        return max(float((found if guess.is_one_figure else np.abs(found) - 1).max()) for guess, found in expected)

    def _loss(self, guess: Guess, figures: Numbers) -> Numbers:
        out = figures + MARGIN if guess.is_one_figure else np.abs(figures) - self.aim
        return np.asarray((np.maximum(out, 0.0) ** 2).mean(axis=-1))

    def _own(self, row: str, levels: Sequence[Numbers]) -> Numbers:
        return self.costs[row] + sum(
            self._loss(guess, guess.strengths[row] - level)
            for guess, level in zip(self.guesses, levels, strict=True)
            if row in guess.strengths and not guess.is_one_figure
        )

    def _chosen(self, choice: Choice) -> list[Numbers]:
        return [np.array([forms[choice[row]] for row, forms in guess.strengths.items()]) for guess in self.guesses]

    def _total(self, choice: Choice) -> float:
        chosen = zip(self.guesses, self._chosen(choice), strict=True)
        loss = sum(self._loss(guess, guess.mixing @ strengths).sum() for guess, strengths in chosen)
        return float(loss + sum(self.costs[row][place] for row, place in choice.items()))

    def _improved(self, start: Choice) -> Choice:
        choice = dict(start)
        for _ in range(SWEEPS):
            before = dict(choice)
            for row in choice:
                choice[row] = self._best_form(row, choice)
            if choice == before:
                break
        return choice

    def _best_form(self, row: str, choice: Choice) -> int:
        chosen = self._chosen(choice)
        own = self._own(row, [strengths.mean(axis=0) for strengths in chosen])
        places = np.array([choice[row], *np.argsort(own, kind="stable")[:SHORTLIST]])
        totals = self.costs[row][places]
        for guess, strengths in zip(self.guesses, chosen, strict=True):
            if row in guess.strengths:
                at = list(guess.strengths).index(row)
                moved = guess.mixing[:, at, None] * (guess.strengths[row][places] - strengths[at])[:, None]
                totals = totals + self._loss(guess, guess.mixing @ strengths + moved).sum(axis=1)
        return int(places[totals.argmin()])


def _level(guess: Guess, share: float) -> Numbers:
    unchanged = sorted((forms[0] for forms in guess.strengths.values()), key=np.mean)
    level: Numbers = unchanged[round(share * (len(unchanged) - 1))]
    return level
