"""Win rates with their verdicts, and means and shares with their intervals."""

from collections.abc import Callable
from dataclasses import replace

from evenhand.analysis.sums.intervals import Moments
from evenhand.analysis.sums.queries import Query, Selection, ask_both_ways
from evenhand.analysis.sums.tallies import Key, Survey
from evenhand.analysis.verdicts.differences import Difference
from evenhand.analysis.verdicts.fair_rates import FairRates
from evenhand.analysis.verdicts.figures import Answer, Figure
from evenhand.simulate.runs.folder import Results

__all__ = ["Answer", "Figure", "answer", "ask"]

Totals = dict[tuple[int, Key], Moments]


def answer(results: Results, query: Query) -> Answer:
    survey = Survey(results)
    finish = ask(survey, query)
    survey.scan()
    return finish()


def ask(survey: Survey, query: Query) -> Callable[[], Answer]:
    """Register a query's sums. Call what it returns after `survey.scan()`."""
    return Difference(survey, query).finish if query.minus else _Rates(survey, query).finish


class _Rates:
    def __init__(self, survey: Survey, query: Query) -> None:
        self.query, self.manifest = query, survey.manifest
        selection = self.selection = Selection(survey.schema, query)
        variants = selection.variants
        parties = all(self.manifest.variants[variant].cooperative for variant in variants)
        self.fair = FairRates(survey, selection, query, parties=parties) if query.is_win_rate else None
        self.pools = list(dict.fromkeys(map(selection.pool_key, variants)))

        def sums(once_a_game: bool) -> tuple[Totals, Totals]:
            side = selection.side(self.pools, variants, once_a_game=once_a_game)
            pooled = survey.pooled(side) if len(self.pools) < len(variants) else {}
            return survey.in_each_variant(side.reading, variants), pooled

        self.sums = ask_both_ways(survey, selection, variants, sums, known=parties if query.is_win_rate else None)

    def finish(self) -> Answer:
        selection, wanted, (each, pooled) = self.selection, set(self.selection.variants), self.sums()
        members: dict[tuple[Key, Key], list[tuple[Figure, Moments]]] = {}
        for (variant, key), moments in sorted(each.items(), key=lambda item: item[0][0]):
            if variant in wanted:
                pool = selection.pool_key(variant)
                estimate = moments.ratio(is_rate=self.query.is_rate)
                figure = Figure(selection.group(pool, key), moments.clusters, estimate, variant=variant)
                figure = self.fair.beside(figure, key, moments.rows) if self.fair else figure
                members.setdefault((pool, key), []).append((figure, moments))
        judged = [sum(figure.verdict is not None for figure, _ in parts) for parts in members.values()]
        comparisons = sum(judged) + sum(
            count > 0 and len(parts) > 1 for count, parts in zip(judged, members.values(), strict=True)
        )
        places = {pool: place for place, pool in enumerate(self.pools)}
        figures = []
        for (pool, key), found in members.items():
            parts = [figure.judged(comparisons, self.manifest.games) for figure, _ in found]
            if len(parts) == 1:
                figures.append(replace(parts[0], parts=parts))
            else:
                weights = [moments.rows for _, moments in found]
                figures.append(self._over_variants(parts, weights, pooled[places[pool], key], comparisons))
        figures.sort(key=lambda figure: selection.order(figure.group))
        if not self.fair:
            return Answer(self.query, selection.by, figures)
        not_dealt = sorted({column for variant in wanted for column in self.fair.not_dealt(variant)})
        return Answer(self.query, selection.by, figures, not_dealt, self.fair.subjects)

    def _over_variants(self, parts: list[Figure], weights: list[float], moments: Moments, comparisons: int) -> Figure:
        estimate = moments.ratio(is_rate=self.query.is_rate)
        figure = Figure(parts[0].group, sum(part.games for part in parts), estimate, parts=parts)
        if not self.fair or any(part.fair is None for part in parts):
            return figure
        shares = [(weight / sum(weights), part) for weight, part in zip(weights, parts, strict=True)]
        withheld = next((part.withheld for part in parts if part.withheld), None)
        figure = replace(figure, fair=sum(share * (part.fair or 0.0) for share, part in shares), withheld=withheld)
        judged = [(share, part) for share, part in shares if part.verdict]
        verdicts = {part.verdict for _, part in judged}
        if not judged or any(self.fair.not_dealt(part.variant or 0) for part in parts):
            return figure
        if withheld:
            # What is wrong in the sound variants still stands, but they cannot vouch for the others.
            faults = verdicts & {"strong", "weak"}
            return (
                replace(figure, verdict="mixed", tolerance=judged[0][1].tolerance, withheld=None) if faults else figure
            )
        # Variants share their seeds, so take the worst case: that they all err together.
        error = sum(share * part.edge_error for share, part in judged)
        if self.fair.plain:
            error += estimate.error - sum(share * part.estimate.error for share, part in judged)
        tolerance = sum(share * part.tolerance for share, part in judged) / sum(share for share, _ in judged)
        figure = replace(figure, edge_error=error, tolerance=tolerance, verdict="undecided")
        figure = figure.judged(comparisons, self.manifest.games)
        if len((verdicts | {figure.verdict}) - {"undecided"}) > 1:
            return figure.called("mixed")
        if verdicts == {"fair"}:
            return figure.called("fair")
        if figure.verdict == "fair" and any(part.hangs_on_players for part in parts):
            return replace(figure, verdict="undecided", hangs_on_players=True)
        if figure.verdict == "fair":
            return replace(figure, verdict="undecided", settle=max(part.settle or 0 for part in parts))
        return figure
