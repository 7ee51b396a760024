"""Writes small studies and games for the tests."""

import csv
import sys
from pathlib import Path

from evenhand import open_run

ROOT = Path(__file__).parents[1]
EVENHAND = (sys.executable, "-m", "evenhand")
FAIR_HEROES = '[[claims]]\ntext = "No hero has an advantage"\nfair = "hero"\n'


def write_study(folder, text, **tables):
    """Each table is a list of rows, its header first."""
    folder = Path(folder)
    folder.mkdir(exist_ok=True)
    (folder / "study.toml").write_text(text, encoding="utf-8")
    for name, rows in tables.items():
        with (folder / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)
    return folder


def replace_in(path, old, new):
    text = Path(path).read_text(encoding="utf-8")
    assert old in text
    Path(path).write_text(text.replace(old, new, 1), encoding="utf-8")


def rows_of(folder):
    return open_run(folder).sort("variant", "game", "seat")


def contest(folder, heroes, text=FAIR_HEROES, cards=(("Sword", 2, ""),)):
    """A study of `contest.py`. `heroes` gives each hero's strength, and a card is its name, bonus and favourite."""
    return write_study(
        folder,
        f"game = '{Path(__file__).with_name('contest.py')}'\n{text}",
        heroes=[("name", "strength", "style", "source")]
        + [(name, strength, place, "assumed") for place, (name, strength) in enumerate(heroes.items())],
        cards=[("name", "bonus", "favours"), *cards],
    )
