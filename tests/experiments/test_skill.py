from pathlib import Path

import pytest

from evenhand.analysis.experiments.tournament import Standings


def scores(records, kind):
    return {(row["strategy"], row["against"]): row for row in records if row["kind"] == kind}


def test_a_tournament_gives_the_rate_that_a_run_does(evenhand):
    found = evenhand.json("tournament", "pig", "--strategy", "random,hold-at-20,hold-at-25", "--out", "tournament")
    evenhand("run", "pig", "--strategy", "hold-at-20,hold-at-25", "--games", "20k", "--out", "run", "--no-report")
    match = scores(found, "match")["hold-at-20", "hold-at-25"]
    rate = evenhand.json("rates", "run", "--by", "strategy")[0]
    assert (match["score"], match["low"]) == pytest.approx((rate["rate"], rate["low"]), abs=1e-5)
    assert list(scores(found, "rank"))[-1] == ("random", None)
    assert "Match-ups" in Path("tournament/report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("beats", "dominant", "cycle"),
    [("ab bc ac", "a", None), ("ab bc ca", None, ("a", "b", "c")), ("ab bc", None, None)],
)
def test_one_strategy_dominates_or_they_form_a_cycle(beats, dominant, cycle):
    standings = Standings(None, dict.fromkeys("abc"), {}, {tuple(pair) for pair in beats.split()}, {}, "", [])
    assert (standings.dominant, standings.cycle) == (dominant, cycle)


def test_the_ladder_says_how_often_a_novice_beats_an_expert(evenhand):
    said = evenhand("tournament", "connect-four", "--ladder", "--games", 60).said
    assert "mcts:1000 beats every other strategy" in said
    assert "A novice who plays at random takes 0.0% of the wins against mcts:1000" in said


def test_restricted_play_prices_each_kind_of_action(evenhand):
    found = evenhand.json("tournament", "quest-kids", "--strategy", "default,random", "--games", 2_000, "--no-report")
    assert min(row["high"] for row in scores(found, "restricted").values()) < 0.5


def test_from_nothing_training_beats_holding_at_20_and_at_25(evenhand):
    rivals = "hold-at-20,hold-at-25"
    found = evenhand.json("train", "pig", "--from", "random", "--strategy", rivals, "--out", "out")
    assert [row["against"] for row in found if row["low"] > 0.5] == [*rivals.split(","), "random"]
    evenhand("run", "pig", "--strategy", "out/strategy.toml,hold-at-25", "--seed", 2, "--out", "run", "--no-report")
    assert evenhand.json("rates", "run", "--by", "strategy")[0]["low"] > 0.5
