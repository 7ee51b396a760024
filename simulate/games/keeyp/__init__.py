"""The Keeyp: build a dungeon tile by tile, find the Golden Key, and carry it to the Gate past the other players."""

from evenhand.simulate.games.keeyp.auditing import audit
from evenhand.simulate.games.keeyp.components import TABLES
from evenhand.simulate.games.keeyp.describing import describe
from evenhand.simulate.games.keeyp.drawing import pictures, sketch
from evenhand.simulate.games.keeyp.features import HABITS, Feature
from evenhand.simulate.games.keeyp.narration import narrate, opening
from evenhand.simulate.games.keeyp.packing import pack
from evenhand.simulate.games.keeyp.results import Result, holdings, outcome, standing
from evenhand.simulate.games.keeyp.secrets import redeal
from evenhand.simulate.games.keeyp.settings import MAX_PLAYERS, RULINGS, Settings
from evenhand.simulate.games.keeyp.starting import setup
from evenhand.simulate.games.keeyp.state import Ending, Rules, State, Stream
from evenhand.simulate.games.keeyp.turns import apply, options
from evenhand.simulate.kit import Game

GAME = Game(
    title="The Keeyp",
    about="Players build a dungeon as they explore it, then fight over the Golden Key on its way to the Gate.",
    credit="The Keeyp is by Firith Studio (2019). Its stats, tile faces and items are not public, so ours are "
    "model-written stand-ins.",
    settings=Settings,
    tables=TABLES,
    rules=Rules,
    state=State,
    result=Result,
    endings=Ending,
    features=Feature,
    streams=Stream.TRAPS + MAX_PLAYERS,
    pack=pack,
    setup=setup,
    options=options,
    apply=apply,
    outcome=outcome,
    describe=describe,
    holdings=holdings,
    standing=standing,
    redeal=redeal,
    narrate=narrate,
    opening=opening,
    sketch=sketch,
    pictures=pictures,
    audit=audit,
    habits=HABITS,
    rulings=RULINGS,
)
