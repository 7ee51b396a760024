"""JC's Grid Quest: eight games with one box of tiles."""

from evenhand.simulate import kit
from evenhand.simulate.games.grid_quest import audit, features, flow, narration, packing, results, sketching
from evenhand.simulate.games.grid_quest.features import Feature
from evenhand.simulate.games.grid_quest.settings import Settings
from evenhand.simulate.games.grid_quest.state import Ending, Rules, State, Stream, Trait
from evenhand.simulate.games.grid_quest.tables import TABLES

RULINGS = {
    "GQ-G1": 'A "9×9" board is read as 3×3, since 46 tiles cannot fill 81 spots. The sets 5x5 and 9x9 are larger.',
    "GQ-G2": "Classic is one round, and each pattern pays each player once. Other rows of scoring.csv play rounds.",
    "GQ-G3": "A contested shout goes to a player at random, in proportion to speed. Seats play no part.",
    "GQ-G4": "The printed boards are not public, so every set of boards is a stand-in.",
    "GQ-G5": "Unclaimed tiles are set aside, and refill an empty holder. If none of them fits, nobody wins.",
    "GQ-G6": "A player may claim any tile that has a free matching spot, even just to deny it to a rival.",
    "GQ-G7": "The Wild is placed at once, and its spot's icon can then no longer be claimed for that spot.",
    "GQ-G8": "In Solo and Chaos the Wild fills any spot.",
    "GQ-G9": "Speed's two tiles are named and settled one after the other. If all are barred, the round restarts.",
    "GQ-G10": "In Chaos each player searches for one needed icon at a time, found sooner the more copies remain.",
    "GQ-G11": "A Stack pile is a base with up to two tiles on it.",
    "GQ-G12": "A Stack pile starts with the printed icon, and goes on with the next rank of that family.",
    "GQ-G13": "Stack reshuffles the unplaced tiles. If nobody can or will place one, the round is played again.",
    "GQ-G14": "In Stack the Wild is a 3 or covers an empty spot, and nothing goes on it. A corner of three counts.",
    "GQ-G15": "The first to win two rounds wins Stack. Boards pass round the table between rounds.",
    "GQ-G16": "Sudden Death uses all the tiles and boards dealt at random. Players declare at the same moment.",
    "GQ-G17": "A tile's strength in Battle is its rank: 1, 2 or 3.",
    "GQ-G18": "Excess strength meets the rear Defender, then Life Points. With no Defender, all goes to Life Points.",
    "GQ-G19": "An Attacker is always discarded, and a Defender that blocks is unharmed.",
    "GQ-G20": "A player who holds a tile must attack or defend.",
    "GQ-G21": "Both duellists draw two on their first turn. A Wild dealt as a Defender is shuffled back.",
    "GQ-G22": "The Wild takes no action and is not replaced. Whoever draws the last tile finishes that turn.",
    "GQ-G23": "Types multiply an attack once, by the front Defender's family. Half of 1 is 0.",
    "GQ-G24": "The rulebook counts seven modes and describes eight. All eight are played.",
    "GQ-G25": "Nobody sees the next tile in the holder, and every flip is a turn in Solo.",
}

GAME = kit.Game(
    title="JC's Grid Quest",
    about="Shout for tiles to fill a board, stack families, or duel: eight modes with one box of 46 tiles",
    credit="JC's Grid Quest belongs to its makers. The rules follow their rulebook; the boards are our stand-ins.",
    settings=Settings,
    tables=TABLES,
    rules=Rules,
    state=State,
    result=results.Result,
    endings=Ending,
    features=Feature,
    streams=len(Stream),
    pack=packing.pack,
    setup=flow.setup,
    options=flow.options,
    apply=flow.apply,
    redeal=flow.redeal,
    describe=features.describe,
    outcome=results.outcome,
    holdings=results.holdings,
    standing=results.standing,
    opening=narration.opening,
    narrate=narration.narrate,
    sketch=sketching.sketch,
    pictures=sketching.pictures,
    audit=audit.audit,
    traits={Trait.SPEED: 1.0, Trait.MISS_RATE: 0.0, Trait.MISCALL_RATE: 0.0},
    habits=(Feature.DENIES, Feature.STAYS_SILENT, Feature.DECLARES_X, Feature.ATTACKS, Feature.DEFENDS),
    score_parts=results.SCORE_PARTS,
    rulings=RULINGS,
)
