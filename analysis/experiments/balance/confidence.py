"""Keeps to 5% the chance that a search confirms any false cure, however many looks at unseen games it takes.

Each look plays new games and spends a share of the error, and the shares add up to under 1. A cure is false only if
some figure is truly out, and is confirmed only if that one figure's interval errs to one side. So the figures of a
look need not divide its share among them (an intersection-union test).
"""

import math
from collections.abc import Sequence
from dataclasses import replace

from evenhand.analysis.experiments.trials import Trial
from evenhand.analysis.verdicts.claims import Judgement, judge_figures

#: The first so many looks spend half of the error. Most searches have their first cure by then.
EARLY_LOOKS = 4


def comparisons_at(look: int) -> int:
    """Look n, from 1, has the share 4 / ((n + 3)(n + 4)). One side of an interval that holds for c has 1 / 2c."""
    return math.ceil((look + EARLY_LOOKS - 1) * (look + EARLY_LOOKS) / (2 * EARLY_LOOKS))


def allowing_for_looks(trial: Trial, wanted: Sequence[bool], look: int) -> Trial:
    """A wanted claim must hold by this look's wider intervals. No other verdict gets them: they would hide a fault."""

    def stricter(found: Judgement) -> Judgement:
        if found.status != "holds" or found.answer is None:
            return found
        figures = [check.figure for check in found.checks]
        return judge_figures(found.claim, figures, found.answer, trial.games, comparisons_at(look))

    pairs = zip(trial.judgements, wanted, strict=True)
    return replace(trial, judgements=[stricter(found) if is_wanted else found for found, is_wanted in pairs])
