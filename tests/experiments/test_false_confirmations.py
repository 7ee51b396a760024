"""The confidence of `balance` holds for a whole search. Wins are drawn from a binomial, so the true rate is known."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import norm

from evenhand.analysis.experiments.balance.confidence import allowing_for_looks, comparisons_at
from evenhand.analysis.experiments.balance.search import MOST_CONFIRMATIONS, Request, Search
from evenhand.analysis.sums.intervals import Estimate, critical_value
from evenhand.analysis.verdicts.claims import judge_figures
from evenhand.simulate.studies.study import load_study
from evenhand.strategies.seating import Seating
from tests.studies import contest

BAND = '[[claims]]\ntext = "A wins about half"\nmean = "win"\nwhere = { hero = "A" }\nbetween = [0.4, 0.6]\n'
GAMES = 10_000


@pytest.fixture
def search(tmp_path):
    study = load_study(str(contest(tmp_path / "study", {"A": 9, "B": 0}, BAND)))
    return Search(Seating(study), Request({"heroes.A.strength": "0..9"}, (), (), (), GAMES, 1))


def showing(search, rate, games=GAMES):
    """A trial in which A won at this rate."""
    (found,) = search.before.judgements
    figure = replace(found.worst.figure, estimate=Estimate(rate, rate * (1 - rate) / games, games, is_rate=True))
    return replace(search.before, games=games, judgements=[judge_figures(found.claim, [figure], found.answer, games)])


def share_of_searches_with_a_cure(search, true_rate, searches):
    chance, cured = np.random.default_rng(1), 0
    search.trials.judge = lambda _changes, _claims, _numbers, games, _first: showing(
        search, chance.binomial(games, true_rate) / games, games
    )
    for _ in range(searches):
        search.confirmed, search.looks_taken = [], 1
        for strength in range(MOST_CONFIRMATIONS):
            search.submit({"heroes.A.strength": strength})
        cured += bool(search.found_cures)
    return cured / searches


def test_of_eight_patches_that_all_just_miss_one_is_confirmed_in_under_one_search_in_twenty(search):
    """At 95% each, their first looks alone would confirm one in 1 - 0.975 ** 8 = 18% of searches."""
    assert share_of_searches_with_a_cure(search, 0.600001, 2_000) < 0.05


def test_a_patch_that_is_a_point_inside_is_still_confirmed(search):
    """At the third look, of 90,000 games, a point is six standard errors."""
    assert share_of_searches_with_a_cure(search, 0.59, 100) == 1


def test_the_errors_of_any_number_of_looks_add_up_to_nearly_five_percent_and_the_first_is_the_largest():
    errors = [norm.sf(critical_value(comparisons_at(look))) for look in range(1, 1_000)]
    assert 0.045 < sum(errors) < 0.05
    assert errors == sorted(errors, reverse=True)


@pytest.mark.parametrize(("look", "status"), [(1, "holds"), (12, "undecided")])
def test_what_would_confirm_an_early_patch_leaves_a_late_one_open(search, look, status):
    """It is 2.8 errors inside. Look 1 has 1% to spend, or 2.33 errors; look 12 has 1/1200, or 3.14."""
    trial = showing(search, 0.6 - 2.8 * (0.6 * 0.4 / GAMES) ** 0.5)
    assert allowing_for_looks(trial, [True], look).judgements[0].status == status


def test_a_late_look_is_no_slower_to_see_that_a_claim_fails(search):
    trial = showing(search, 0.6 + 2.2 * (0.6 * 0.4 / GAMES) ** 0.5)
    assert allowing_for_looks(trial, [True], 12).judgements[0].status == "fails"
