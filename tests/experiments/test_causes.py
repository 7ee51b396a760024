import json
from pathlib import Path

import pytest

from tests.exact import contest_rate
from tests.studies import FAIR_HEROES, contest

CARDS = [("Sword", 1, ""), ("Pebble", 0, ""), ("Charm", 4, "B"), ("Shield", 1, "")]
FAIR_SEATS = '[[claims]]\ntext = "No seat has an advantage"\nfair = "seat"\n'


def test_impact_ranks_first_the_card_that_favours_a_hero_and_finds_nothing_for_a_dud(evenhand):
    found = evenhand.json("impact", contest("study", {"A": 0, "B": 0}, cards=CARDS))
    first = next(row for row in found if row["on"] == "hero")
    assert (first["rank"], first["component"], first["name"], first["real"]) == (1, "Charm", "B", True)
    # B draws it one game in four, and A then has a bonus of 0 or 1.
    exact = sum(contest_rate(4 - bonus) - contest_rate(-bonus) for bonus in (0, 1)) / 8
    assert first["effect"] == pytest.approx(exact, abs=first["high"] - first["low"])
    assert {(row["effect"], row["real"]) for row in found if row["component"] == "Pebble"} == {(0, False)}
    assert {row["component"] for row in found if row["real"]} == {"Charm"}


def test_results_for_each_card_name_the_outlier(evenhand):
    cards = [*((f"Stick {n}", 0, "") for n in range(4)), ("Axe", 5, "")]
    evenhand("run", contest("study", {"A": 0, "B": 0}, cards=cards), "--games", "200k", "--out", "run")
    found = {card["name"]: card for card in json.loads(Path("run/details.json").read_text())["cards"]}
    axe = found["Axe"]
    assert [name for name, card in found.items() if "outlier" in card] == ["Axe"]
    assert axe["taken"] == pytest.approx(1 - (4 / 5) ** 2, abs=0.014)
    assert axe["value"] == pytest.approx(0.8 * contest_rate(5) + 0.2 * 0.5, abs=axe["high"] - axe["low"])
    assert "This shows no cause" in Path("run/report.html").read_text(encoding="utf-8")


def test_sensitivity_names_the_one_cell_that_a_claim_hangs_on(evenhand):
    """A averages 10.5 + 2 + 3. Seats are alike whatever the heroes are."""
    short = '[[claims]]\ntext = "A scores under 16"\nmean = "score"\nwhere = { hero = "A" }\nbetween = [0, 16]\n'
    study = contest("study", {"A": 3, "B": 1, "C": 2}, short + FAIR_SEATS)
    found = evenhand.json("sensitivity", study, "--versions", 8)
    assert [(row["now"], row["verdict"], row["hangs_on"]) for row in found] == [
        ("holds", "fragile", "heroes.A.strength"),
        ("holds", "survives", ""),
    ]


def test_a_claim_that_fails_whatever_is_assumed_is_not_shown_as_passing(evenhand):
    said = evenhand("sensitivity", contest("study", {"A": 9, "B": 1}), "--versions", 4, "--no-report").said
    assert "STILL FAILS No hero has an advantage" in said


def test_a_user_may_give_any_cell_a_range(evenhand):
    study = contest("study", {"A": 0, "B": 0}, FAIR_HEROES, cards=[("Charm", 0, "B")])
    (found,) = evenhand.json("sensitivity", study, "--range", "cards.Charm.bonus=0..3", "--strict", status=1)
    assert (found["verdict"], found["hangs_on"]) == ("fragile", "cards.Charm.bonus")
