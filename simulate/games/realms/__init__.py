"""The Quest Kids: Realms of the Kingdom. Buy weapons in four realms, unlock four gems, and free Stonedale.

Monsters, help, cards, treasure, quests and scoring are The Quest Kids' own, and its tables gain rows here.
"""

from dataclasses import replace
from pathlib import Path

from evenhand.simulate.games import quest_kids
from evenhand.simulate.games.quest_kids import narrating as base_narrating
from evenhand.simulate.games.quest_kids import scoring
from evenhand.simulate.games.quest_kids.core import MAX_FACES
from evenhand.simulate.games.realms import auditing, describing, narrating, packing, results, rows, showing, turns
from evenhand.simulate.games.realms.features import FEATURES
from evenhand.simulate.games.realms.rulings import RULINGS
from evenhand.simulate.games.realms.state import MAX_ROOMS, MAX_WEAPONS, Ending, Rules, State
from evenhand.simulate.games.realms.weapons import WEAPON_STREAM
from evenhand.simulate.kit import Game, Row, Table

BASE = quest_kids.GAME


def _with_more_rows(name: str, total: int, row: type[Row] | None = None) -> Table:
    table, files = BASE.tables[name], [folder / f"{name}.csv" for folder in (BASE.file.parent, Path(__file__).parent)]
    return replace(table, row=row or table.row, total=total, files=files)


GAME = Game(
    title="The Quest Kids: Realms of the Kingdom",
    about="The young heroes search four realms for weapons and gems, then free Stonedale. The most stars wins.",
    credit="An expansion for The Quest Kids, which is by Dustin McMillian, with art by Apolline Etienne.",
    settings=rows.Settings,
    tables={
        "heroes": _with_more_rows("heroes", 5),
        "tiles": Table(rows.RealmTileRow, "The cave, realm and Stonedale tiles", capacity=MAX_FACES, total=54),
        "weapons": Table(rows.WeaponRow, "The dwarven weapons", capacity=MAX_WEAPONS, total=4),
        "treasure": _with_more_rows("treasure", 34, rows.RealmTokenRow),
        "kind_kid": _with_more_rows("kind_kid", 26, rows.RealmCardRow),
        "quests": _with_more_rows("quests", 17, rows.RealmQuestRow),
        "supply": _with_more_rows("supply", 84),
        "scoring": replace(BASE.tables["scoring"], files=[BASE.file.parent / "scoring.csv"]),
        "map": replace(BASE.tables["map"], about="The board's squares, rooms and doors"),
        "rooms": Table(rows.RealmRoomRow, "What each room is called, and holds", capacity=MAX_ROOMS, source="rulebook"),
        "boards": Table(rows.SplitRow, "How each board splits the tiles between the decks", source="assumed"),
    },
    rules=Rules,
    state=State,
    result=results.Result,
    endings=Ending,
    features=FEATURES,
    streams=WEAPON_STREAM + 1,
    pack=packing.pack,
    setup=turns.setup,
    options=turns.options,
    apply=turns.apply,
    describe=describing.describe,
    outcome=results.outcome,
    holdings=scoring.holdings,
    standing=scoring.standing,
    opening=base_narrating.opening,
    narrate=narrating.narrate,
    sketch=showing.sketch,
    pictures=showing.pictures,
    audit=auditing.audit,
    habits=tuple(
        FEATURES[name] for name in (*(habit.name for habit in BASE.habits), "BUYS_WEAPON", "SCOUTS", "TREE_HOUSE")
    ),
    score_parts=scoring.SCORE_PARTS,
    rulings=RULINGS,
)
