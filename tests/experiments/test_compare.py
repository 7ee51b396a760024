from pathlib import Path

import pytest

from tests.exact import contest_rate
from tests.studies import contest


def runs(evenhand, study, before, after, games=20_000):
    for folder, words in (("before", before), ("after", after)):
        evenhand("run", study, "--games", games, "--out", folder, "--no-report", *words.split())
    return evenhand.json("compare", "before", "after", "--out", "compared")


def of_kind(records, kind):
    return [row for row in records if row["kind"] == kind]


def test_a_run_does_not_differ_from_itself(evenhand):
    evenhand("run", contest("study", {"A": 1, "B": 0}), "--games", 500, "--set", "sides=6,8", "--out", "run")
    assert {row["difference"] for row in evenhand.json("compare", "run", "run")} - {None} == {0}
    assert "There is no difference at all." in evenhand("compare", "run", "run").out


def test_it_gives_the_cell_the_exact_difference_and_the_verdict_that_changed(evenhand):
    found = runs(evenhand, contest("study", {"A": 0, "B": 0}), "", "--set heroes.A.strength=2")
    assert [(r["name"], r["before"], r["after"]) for r in of_kind(found, "change")] == [("heroes.A.strength", 0, 2)]
    hero = of_kind(found, "hero")[0]
    assert hero["difference"] == pytest.approx(contest_rate(2) - 0.5, abs=hero["high"] - hero["low"])
    assert (hero["paired"], hero["verdict_before"], hero["verdict_after"]) == (True, "fair", "strong")
    assert [(row["before"], row["after"]) for row in of_kind(found, "claim")] == [("holds", "fails")]


def test_runs_with_different_seeds_are_compared_unpaired(evenhand):
    hero = of_kind(runs(evenhand, contest("study", {"A": 0, "B": 0}), "", "--seed 2"), "hero")[0]
    spread = (2 * (0.25 - 0.05 / 4) / 20_000) ** 0.5  # One game in 20 is a tie.
    assert (hero["paired"], hero["high"] - hero["low"]) == (False, pytest.approx(2 * 1.96 * spread, rel=0.02))
    assert "unpaired" in Path("compared/summary.md").read_text(encoding="utf-8")


def test_turning_the_scoring_round_changes_every_winner_but_in_a_tie(evenhand):
    found = runs(evenhand, contest("study", {"A": 0, "B": 0}), "--set scoring=high", "--set scoring=low")
    shares = {row["name"]: row["share"] for row in of_kind(found, "winner_changes")}
    assert shares == pytest.approx({"same_games": 0.95, "adapting": 0.95}, abs=4 * (0.95 * 0.05 / 20_000) ** 0.5)


def test_pairing_needs_a_fifth_of_the_games_for_one_star_on_one_tile(evenhand):
    one = "--set players=4 --set scoring=basic --set board=rulebook"
    found = runs(evenhand, "quest-kids", one, f"{one} --set tiles.Sly.stars=5")
    assert [row["after"] - row["before"] for row in of_kind(found, "change")] == [1]
    assert min(row["pairing_saves"] for row in of_kind(found, "hero") + of_kind(found, "seat")) >= 5


def test_a_sweep_is_drawn_as_a_curve_and_two_as_a_heat_map(evenhand):
    sweep = ("run", contest("study", {"A": 0, "B": 0}), "--games", 2_000, "--set", "heroes.A.strength=-2..2")
    evenhand(*sweep, "--out", "one")
    evenhand(*sweep, "--set", "sides=10..30:10", "--out", "two")
    assert ">Fair</text>" in Path("one/report.html").read_text(encoding="utf-8")
    assert "Points from fair of the furthest hero" in Path("two/report.html").read_text(encoding="utf-8")
    found = evenhand.json("rates", "one", "--by", "heroes.A.strength", "--where", "hero=A")
    assert [row["rate"] for row in found] == pytest.approx([contest_rate(n) for n in range(-2, 3)], abs=0.045)
