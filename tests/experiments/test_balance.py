from pathlib import Path

import openpyxl

from evenhand.analysis.experiments.balance.patience import Patience
from evenhand.simulate.studies.study import load_study
from tests.studies import FAIR_HEROES, contest, replace_in, write_study

LEVEL = {"A": 1, "B": 1, "C": 1}
STRENGTHS = ("--knob", "heroes.*.strength=0..5")


def best(records):
    return {row["cell"]: (row["old"], row["new"]) for row in records if row["patch"] == 1}


def test_it_undoes_a_plant_and_writes_a_study_that_keeps_the_users_columns(evenhand):
    study = contest("study", LEVEL)
    (study / "heroes.csv").write_text("Name;Art;Strength;Style\nA;a.png;1;0\nB;b.png;4;1\nC;c.png;1;2\n")
    assert best(evenhand.json("balance", study, *STRENGTHS, "--out", "out")) == {"heroes.B.strength": (4, 1)}
    assert Path("out/study/heroes.csv").read_text().splitlines()[2] == "B;b.png;1;1"
    assert "B;b.png;4;1" in (study / "heroes.csv").read_text()
    evenhand("run", "out/study", "--games", "40k", "--seed", 5, "--no-report", "--strict")


def test_it_patches_a_copy_of_a_workbook(evenhand):
    study = contest("study", LEVEL)
    (study / "heroes.csv").unlink()
    workbook = openpyxl.Workbook()
    for row in (["name", "strength", "style", "art"], ["A", 1, 0, "a.png"], ["B", 4, 1, "b.png"], ["C", 1, 2, "c.png"]):
        workbook.active.append(row)
    workbook.save(study / "heroes.xlsx")
    evenhand("balance", study, *STRENGTHS, "--out", "out", "--no-report")
    assert [cell.value for cell in openpyxl.load_workbook("out/study/heroes.xlsx").active[3]] == ["B", 1, 1, "b.png"]


def test_locked_cells_and_a_fixed_total_are_kept(evenhand):
    study = contest("study", {"A": 3, "B": 0, "C": 0})
    locked = evenhand.json("balance", study, *STRENGTHS, "--lock", "heroes.A.strength", "--no-report")
    assert best(locked) == {"heroes.B.strength": (0, 3), "heroes.C.strength": (0, 3)}
    fixed = evenhand.json("balance", study, *STRENGTHS, "--fixed-total", "heroes.*.strength", "--no-report")
    assert [new for _, new in best(fixed).values()] == [1, 1, 1]


def test_a_cell_is_moved_no_further_than_it_need_be(evenhand, monkeypatch):
    """With a die of 200, a point is worth half a point of win rate: each value cures. One move a step is raced."""
    monkeypatch.setattr("evenhand.analysis.experiments.balance.moves.MOST_MOVES", 1)
    study = contest("study", {"A": 20, "B": 0}, f"sides = 200\n{FAIR_HEROES}")
    found = evenhand.json("balance", study, "--knob", "heroes.A.strength=-2,-1,0,1,2", "--games", "100k", "--no-report")
    assert best(found) == {"heroes.A.strength": (20, 2)}


def test_a_game_that_is_fair_needs_no_patch(evenhand):
    assert "Nothing needs to change" in evenhand("balance", contest("study", LEVEL), *STRENGTHS).out


def test_with_no_cure_it_gives_the_nearest_and_exits_1(evenhand):
    said = evenhand("balance", contest("study", {"A": 9, "B": 0}), "--knob", "heroes.A.strength=5..9", status=1).said
    assert "No patch was found" in said
    assert "At worst, A wins 7" in said
    assert "The nearest patch: heroes.A.strength 9 → 5" in said


def test_a_stage_gives_up_after_two_steps_in_a_row_with_no_gain_and_no_new_fault():
    patience, spent = Patience(), []
    for step in ("nothing", "gain", "nothing", "fault", "nothing", "nothing"):
        patience.note_step(is_better=step == "gain", found_new_fault=step == "fault")
        spent.append(patience.is_spent)
    assert spent == [False] * 5 + [True]


def test_more_draws_are_no_cure(evenhand):
    said = evenhand("balance", contest("study", {"A": 3, "B": 0}), "--knob", "margin=0,99", status=1).said
    assert "left more games drawn or unfinished" in said


def test_making_two_heroes_the_same_is_no_cure(evenhand):
    study = contest("study", {"A": 3, "B": 0})
    replace_in(study / "heroes.csv", "B,0,1", "B,0,0")
    said = evenhand("balance", study, *STRENGTHS, status=1).said
    assert "made two heroes or two boards the same" in said


def test_printing_an_icon_twice_as_a_handicap_is_no_cure(evenhand):
    skewed = ("--set", "mode=simple", "--set", "players=3", "--set", "boards=skewed")
    said = evenhand("balance", "grid-quest", *skewed, "--knob", "boards.skewed/L/3/3.icon=Puppy", status=1).said
    assert "drew a new warning from the rules" in said


def test_where_most_heroes_are_alike_one_may_join_them(evenhand):
    study = contest("study", LEVEL)
    (study / "heroes.csv").write_text("name,strength\nA,1\nB,1\nC,3\n")
    assert best(evenhand.json("balance", study, *STRENGTHS, "--no-report")) == {"heroes.C.strength": (3, 1)}


def test_it_undoes_a_plant_in_the_quest_kids(evenhand):
    heroes = [{**row.cells(), "source": "mine"} for row in load_study("quest-kids").base.tables["heroes"]]
    heroes[0]["magic"] += 4
    study = write_study("study", f'game = "quest-kids"\n{FAIR_HEROES}', heroes=[heroes[0], *map(dict.values, heroes)])
    found = evenhand.json("balance", study, "--knob", "heroes.*.magic=0..5", "--games", "15k", "--no-report")
    ((cell, (old, new)),) = best(found).items()
    assert cell == f"heroes.{heroes[0]['name']}.magic"
    assert 0 < old - new <= 4


def test_it_finds_a_cure_whose_two_changes_do_no_good_alone(evenhand):
    study = contest("study", {"A": 3, "B": 0}, cards=[("Charm", 0, "A")])
    knobs = ("--knob", "cards.Charm.bonus=0..4", "--knob", "cards.Charm.favours=A,B")
    found = evenhand.json("balance", study, *knobs, "--no-report")
    assert best(found) == {"cards.Charm.bonus": (0, 3), "cards.Charm.favours": ("A", "B")}


def test_one_step_may_change_many_rows(evenhand):
    study = contest("study", dict.fromkeys("ABCDE", 1) | {"F": 4, "G": 4, "H": 4})
    found = evenhand.json(
        "balance", study, "--knob", "heroes.*.strength=1,4", "--steps", 1, "--games", "60k", "--no-report"
    )
    assert best(found) == {f"heroes.{name}.strength": (4, 1) for name in "FGH"}
