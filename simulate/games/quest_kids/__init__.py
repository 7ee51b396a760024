"""The Quest Kids. Explore a cave tile by tile, scare monsters away, help your friends, and collect the most stars.

`state`, `cave`, `exploring`, `results` and `showing` know the map.
An expansion can use the other files as they are.
"""

from evenhand.simulate.games.quest_kids import auditing, cave, exploring, narrating, results, rows, scoring, showing
from evenhand.simulate.games.quest_kids.core import MAX_FACES, MAX_HEROES, MAX_SQUARES, Stream
from evenhand.simulate.games.quest_kids.features import Feature
from evenhand.simulate.games.quest_kids.rulings import RULINGS
from evenhand.simulate.games.quest_kids.state import COLOURS, Ending, Rules, State
from evenhand.simulate.kit import Game, Table

GAME = Game(
    title="The Quest Kids",
    about="Young heroes explore a cave, scare monsters away and help each other. The most stars wins.",
    credit="Designed by Dustin McMillian, with art by Apolline Etienne.",
    settings=rows.Settings,
    tables={
        "heroes": Table(rows.HeroRow, "Each hero's opening cards", capacity=MAX_HEROES, total=4),
        "tiles": Table(rows.CaveTileRow, "The dungeon tiles", capacity=MAX_FACES, total=42),
        "treasure": Table(rows.TokenRow, "The tokens in the treasure bag", capacity=56, total=24),
        "kind_kid": Table(rows.KindCardRow, "The Kind Kid cards", capacity=48, total=20),
        "quests": Table(rows.QuestRow, "The Quest cards", capacity=48, total=11),
        "supply": Table(rows.SupplyRow, "The ability and Health cards", total=80),
        "scoring": Table(rows.BonusRow, "Each scoring rule's end bonuses", source="rulebook"),
        "map": Table(rows.SquareRow, "The cave's squares, rooms and doors", capacity=MAX_SQUARES, source="assumed"),
        "boards": Table(rows.RoomRow, "Which colours each board deals to each room", source="assumed"),
    },
    rules=Rules,
    state=State,
    result=results.Result,
    endings=Ending,
    features=Feature,
    streams=Stream.FIRST_DECK + COLOURS,
    pack=cave.pack,
    setup=exploring.setup,
    options=exploring.options,
    apply=exploring.apply,
    describe=exploring.describe,
    outcome=results.outcome,
    holdings=scoring.holdings,
    standing=scoring.standing,
    opening=narrating.opening,
    narrate=showing.narrate,
    sketch=showing.sketch,
    pictures=showing.pictures,
    audit=auditing.audit,
    habits=(
        Feature.HELPS,
        Feature.ASKS,
        Feature.RETURNS,
        Feature.BUYS,
        Feature.PICKS_TREASURE,
        Feature.PLAYS_CARD,
        Feature.FAILS_ON_PURPOSE,
    ),
    score_parts=scoring.SCORE_PARTS,
    rulings=RULINGS,
)
