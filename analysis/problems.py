"""Ranks what is wrong with a game. Only what is beyond both chance and the tolerance counts."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from evenhand.analysis.rates import Answer, Figure
from evenhand.simulate.runs.manifest import Manifest

Answers = Mapping[str, Mapping[tuple[str, ...], Answer]]

#: The share of games that may go unfinished before it is a problem.
UNFINISHED_LIMIT = 0.005
#: A narrower context is named in place of a wider one only if the problem is this much larger there.
WORTH_NARROWING = 1.5


@dataclass(frozen=True)
class Problem:
    #: A dealt column, or "deadlock" or "cutoff".
    subject: str
    figure: Figure
    #: The filter under which `rates` gives the figure.
    where: dict[str, Any]
    #: The part of that filter that a sentence must mention.
    context: dict[str, Any]

    @property
    def size(self) -> float:
        return abs(self.figure.edge)


def find_problems(rates: Answers, unfinished: Answers, manifest: Manifest) -> list[Problem]:
    problems = []
    for column in ("hero", "board", "seat"):
        if column in rates:
            candidates = [
                p for p in _candidates(column, rates[column], manifest) if p.figure.verdict in ("strong", "weak")
            ]
            ends = [_broadest([p for p in candidates if p.figure.verdict == verdict]) for verdict in ("strong", "weak")]
            strong, weak = ends
            # Wins must come from somewhere: the others' weakness beside a larger strength is the same finding.
            if strong and weak:
                ends = [strong] if weak.size <= strong.size * 1.001 else [weak]
                ends += [weak] if ends == [strong] and _stands_apart(weak, rates[column]) else []
            problems += [problem for problem in ends if problem]
    for ending, answers in unfinished.items():
        cells = len(answers[()].cells)
        candidates = list(_candidates(ending, answers, manifest))
        if problem := _broadest([p for p in candidates if p.figure.estimate.interval(cells)[0] > UNFINISHED_LIMIT]):
            problems.append(problem)
    return sorted(problems, key=lambda problem: -problem.size)


def _candidates(subject: str, answers: Mapping[tuple[str, ...], Answer], manifest: Manifest) -> Iterator[Problem]:
    for split, answer in answers.items():
        # A seat is a different thing at each player count.
        for figure in answer.figures if subject != "seat" or "players" in split or ("players",) not in answers else ():
            context = {name: figure.group[name] for name in split}
            yield Problem(subject, figure, manifest.main_where | context, context)
    contexts = [split[0] for split in answers if len(split) == 1]
    for figure in answers[()].cells if len(contexts) > 1 else ():
        labels = manifest.variants[figure.variant or 0].labels
        yield Problem(subject, figure, {"variant": figure.variant}, {name: labels[name] for name in contexts})


def _broadest(candidates: list[Problem]) -> Problem | None:
    best = None
    for problem in sorted(candidates, key=lambda problem: (len(problem.context), -problem.size)):
        if best is None or problem.size > best.size * WORTH_NARROWING:
            best = problem
    return best


def _stands_apart(weak: Problem, answers: Mapping[tuple[str, ...], Answer]) -> bool:
    """Whether the weakest is well below the middle of the field, and not merely paying for the strongest."""
    edges = sorted(figure.edge for figure in answers[()].figures)
    own = next(
        figure.edge for figure in answers[()].figures if figure.group[weak.subject] == weak.figure.group[weak.subject]
    )
    return len(edges) > 3 and own < 2 * min(edges[len(edges) // 2 - 1], 0) and weak.subject != "seat"
