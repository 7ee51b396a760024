"""Two learned players take turns by game number, and intervals allow for how far they differ."""

import json
from pathlib import Path

import pytest

from evenhand.analysis.sums.intervals import Estimate
from evenhand.analysis.sums.queries import Query
from evenhand.analysis.verdicts.claims import judge_figures
from evenhand.analysis.verdicts.figures import Answer, Figure
from evenhand.simulate.engine.brains import Row
from evenhand.simulate.studies.spec import Claim
from evenhand.strategies.learned import lessons, school
from evenhand.strategies.learned.network import CONSTANT
from tests.strategies.puzzles import BELIEF


@pytest.fixture
def stubborn(monkeypatch, tmp_path):
    """Makes one twin always take the first option, and the other only nine times in twenty."""
    teach, biases = lessons.Classroom.teach, iter([20.0, -0.2] * 2)

    def planted(classroom, *given, **named):
        learned = teach(classroom, *given, **named)
        learned.net[Row.ACTION : Row.LARGEST_FEATURE] = 0
        learned.net[Row.ACTION, CONSTANT] = next(biases)
        return learned

    monkeypatch.setattr(school, "cache_folder", lambda: tmp_path / "cache")
    monkeypatch.setattr(lessons.Classroom, "teach", planted)


def test_a_verdict_on_which_they_disagree_hangs_on_the_players(evenhand, puzzles, stubborn):
    """The first seat wins every even game and 45% of odd ones. Pooled, it would be far too strong."""
    asked = ("--set", f"puzzle={BELIEF}", "--strategy", "learned", "--games", 4_000, "--jobs", 1)
    assert "hangs on the players" in evenhand("run", puzzles, *asked, "--out", "run").said
    first, _ = evenhand.json("rates", "run", "--by", "seat")
    assert first["rate"] == pytest.approx(0.725, abs=0.02)
    assert first["low"] < 0.45
    assert first["verdict"] == "undecided"
    assert json.loads(Path("run/run.json").read_text())["variants"][0]["learned"]


def test_no_number_of_games_is_promised_to_settle_it(evenhand, puzzles, stubborn):
    asked = ("--set", f"puzzle={BELIEF}", "--strategy", "learned", "--precision", 2, "--jobs", 1, "--out", "run")
    done = evenhand("run", puzzles, *asked)
    assert "but for 2 on which the two learned players disagree" in " ".join(done.err.split())
    assert json.loads(Path("run/run.json").read_text())["games"] < 10_000
    assert "should settle" not in done.said
    assert "undecided (hangs on the players)" in evenhand("rates", "run", "--by", "seat").said


@pytest.mark.parametrize(
    ("rate", "luck", "status", "hangs"),
    [
        (0.6, 0.01, "undecided", True),
        (0.6, 0, "undecided", False),
        (0.5, 0.01, "holds", False),
        (0.7, 0.01, "fails", False),
    ],
)
def test_a_claim_hangs_on_the_players_only_if_their_disagreement_leaves_it_open(rate, luck, status, hangs):
    figure = Figure({}, 10_000, Estimate(rate, 0.01**2, 10_000, is_rate=True, luck_of_learning=luck))
    claim = Claim(text="About half", mean="win", between=(0.4, 0.6))
    found = judge_figures(claim, [figure], Answer(Query(), []), 10_000)
    assert (found.status, found.hangs_on_players) == (status, hangs)
    assert bool(found.settle) == (status == "undecided" and not hangs)
