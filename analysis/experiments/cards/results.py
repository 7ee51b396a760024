"""The whole of `cards`, as plain data that a run's report can keep."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from evenhand.analysis.experiments.cards.bench import USUAL, Bench
from evenhand.analysis.experiments.cards.census import Card, take_census
from evenhand.analysis.experiments.cards.judging import USUAL_GAMES, Examiner, Judged, has_cards
from evenhand.analysis.experiments.cards.pairs import find_pairs, revived
from evenhand.analysis.experiments.cards.prices import SELDOM_TAKEN, Price, fair_prices
from evenhand.analysis.verdicts.cards import CardResult, CardTests, PairResult, PriceResult
from evenhand.simulate.base.errors import InputError, pick
from evenhand.simulate.base.progress import note
from evenhand.simulate.compiling.cache import cache_folder
from evenhand.simulate.contract.loading import is_built_in
from evenhand.simulate.engine.simulation import Simulation
from evenhand.simulate.runs.describing import digest, rules_fingerprint
from evenhand.simulate.runs.writing import write_atomically
from evenhand.simulate.studies.study import Study
from evenhand.strategies.seating import Seating

#: Raised whenever the same games would get other verdicts.
TESTS_VERSION = 4
FEWEST_COUNTED, MOST_COUNTED = 200, 2_000


def claimed(study: Study) -> list[str]:
    """Our own games, and studies from before there were such claims, have them only if they ask."""
    given = study.spec.card_tests.claims
    if given is not None:
        return list(dict.fromkeys(given))
    is_new = study.spec.format > 1 and not is_built_in(study.game)
    return ["none overpowered", "none dead"] if is_new and has_cards(study.typical()) else []


def _counted(card: Card) -> dict[str, Any]:
    return {name: getattr(card, name) for name in ("table", "name", "cost", "way", "offered", "taken", "turn")}


def _in_a_word(judged: Judged) -> str:
    return SELDOM_TAKEN if judged.why == SELDOM_TAKEN else judged.verdict


def _result(judged: Judged, prices: Sequence[Price] | None) -> CardResult:
    gaps: dict[str, Any] = {name: getattr(judged, name) for name in ("worth", "when_met", "forced")}
    gaps = {name: gap and (gap.value, gap.low, gap.high) for name, gap in gaps.items()}
    return CardResult(
        **_counted(judged.card),
        **gaps,
        **{name: getattr(judged, name) for name in ("verdict", "why", "bar", "adapted", "games", "might_be")},
        prices=[
            PriceResult(
                cell=price.cell,
                now=price.now,
                tried=[(value, _in_a_word(found)) for value, found in price.tried.items()],
                is_cut_short=price.is_cut_short,
            )
            for price in prices or ()
        ],
    )


def as_data(examiner: Examiner, judged: Sequence[Judged], prices: dict[int, list[Price]] | None = None) -> CardTests:
    bench = examiner.bench
    return CardTests(
        cards=[_result(one, (prices or {}).get(one.card.place)) for one in judged],
        claims=claimed(examiner.seating.study),
        labels=examiner.packed.variant.labels(),
        learns=bool(bench.usual.learning),
        tested=True,
        wins=examiner.wins,
        turns=examiner.turns,
        games=bench.games_played,
    )


def worst_first(judged: Sequence[Judged]) -> list[Judged]:
    flagged = [one for one in judged if one.verdict in ("overpowered", "dead")]
    return sorted(flagged, key=lambda one: (one.verdict == "dead", -abs(one.when_met.value if one.when_met else 0)))


def examine_cards(seating: Seating, games: int, *, priced: Sequence[str] | None = (), paired: bool = True) -> CardTests:
    """`priced` names the cards to price thoroughly. With none, the worst are priced briefly; with None, no card is."""
    study = seating.study
    names = [piece.row.name for piece in study.typical().layout.pieces]
    wanted = {pick(name, names, "card for --price:") for name in priced or ()}
    for name in study.spec.card_tests.named_core:
        pick(name, names, f"core row in {study.path}, [card_tests]:")
    examiner = Examiner(seating, study.typical(), games)
    judged = examiner.judge_all()
    pairs = find_pairs(examiner, judged) if paired else []
    judged = [revived(one, pairs) for one in judged]
    flagged = [one for one in worst_first(judged) if priced is not None and (not wanted or one.card.name in wanted)]
    prices, more_games = fair_prices(examiner, flagged, thorough=bool(wanted))
    tests = as_data(examiner, judged, prices)
    tests.games += more_games
    tests.pairs = [
        PairResult(
            names=(pair.cards[0].name, pair.cards[1].name),
            together=pair.together,
            apart=pair.apart,
            extra=(pair.extra.value, pair.extra.low, pair.extra.high),
            is_overlooked=pair.is_overlooked,
        )
        for pair in pairs
    ]
    with suppress(OSError, InputError):  # Without a cache, a run's report says that the cards were not tested.
        file = _file_for(examiner.bench)
        file.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(file, tests.model_dump_json().encode())
    return tests


def _file_for(bench: Bench) -> Path:
    study, usual = bench.seating.study, bench.usual
    player = [usual.as_data(), usual.brains and usual.brains.key]
    rows = [piece.row.cells() for piece in bench.pieces]
    judging = [TESTS_VERSION, study.seed, study.spec.tolerance, study.spec.card_tests.model_dump(exclude={"claims"})]
    key = digest(
        [rules_fingerprint(study.game), bench.packed.fingerprint, bench.packed.pools, rows, player, judging], 24
    )
    return cache_folder() / "cards" / f"{key}.json"


def cards_for_a_run(seating: Seating, simulation: Simulation, games: int, *, strict: bool) -> CardTests | None:
    """The verdicts that `cards` last gave this very game; or else, for a script, what is offered and taken."""
    study = seating.study
    if not has_cards(study.typical()) or seating.mode == "python":
        return None
    typical = study.typical()
    match = next(match for packed, match in zip(study.variants, simulation.matches, strict=True) if packed is typical)
    bench, claims = Bench(seating, typical, match.strategies), claimed(study)
    with suppress(OSError, ValueError):
        return CardTests.model_validate_json(_file_for(bench).read_bytes()).model_copy(update={"claims": claims})
    if strict and claims:
        try:
            return examine_cards(seating, USUAL_GAMES, priced=None, paired=False)
        except InputError as error:
            note(f"The cards could not be tested. {error}")
    tests = CardTests(cards=[], claims=claims, labels=bench.packed.variant.labels(), learns=bool(bench.usual.learning))
    if study.game.script:
        played = bench.whole(USUAL, range(min(games, max(games // 10, FEWEST_COUNTED), MOST_COUNTED)))
        tests.cards = [CardResult(**_counted(card)) for card in take_census(bench.packed, played)]
        tests.turns, tests.games = float(played.ends["turns"].mean()), len(played.ends)
    return tests
