"""What a designer may change, and how we settled the rulebook's gaps."""

from enum import IntEnum

from evenhand.simulate.kit import GameSettings, setting

MAX_PLAYERS = 6
MAX_HAND = 12
STANDARD = "standard"


class Scoring(IntEnum):
    RULEBOOK = 0
    ESCAPE_ONLY = 1
    LAST_STANDING_ONLY = 2


class Sealing(IntEnum):
    FORBIDDEN = 0
    LITERAL = 1
    OPEN_A_WALL = 2


class Hazards(IntEnum):
    TILE_DECK = 0
    ITEM_DECK = 1
    RESHUFFLED = 2
    DRAW_AGAIN = 3


class Chests(IntEnum):
    EACH_ENTRY = 0
    ONCE_A_TURN = 1
    WHERE_MOVE_ENDS = 2
    CAMPING_PAYS = 3


class Fights(IntEnum):
    COMPULSORY = 0
    OPTIONAL = 1
    EACH_ENTRY = 2


class Primary(IntEnum):
    DEALT = 0
    CHOSEN = 1


class Settings(GameSettings):
    players: int = setting(4, "How many play", low=2, high=MAX_PLAYERS)
    scoring: Scoring = setting(Scoring.RULEBOOK, "Which ways to win count")
    board: str = setting(STANDARD, "The mix of tiles: standard, or one from the boards table")
    small_game_hp: int = setting(4, "A Keeypling's HP with two to four players", low=1, high=40)
    large_game_hp: int = setting(6, "A Keeypling's HP with five or six players", low=1, high=40)
    hand_limit: int = setting(5, "The most cards that a player may hold", low=0, high=MAX_HAND)
    max_rounds: int = setting(1000, "A game still going after this many rounds is cut off", low=1, high=2000)
    sealing: Sealing = setting(Sealing.FORBIDDEN, "What happens to a tile that closes the last exit", ruling="KP-G1")
    hazards: Hazards = setting(Hazards.TILE_DECK, "Where the hazards are, and what follows one", ruling="KP-G2")
    explorer_enters: bool = setting(True, "Whoever attaches a tile steps onto it", ruling="KP-G3")
    chests: Chests = setting(Chests.EACH_ENTRY, "When a chest pays", ruling="KP-G4")
    fights: Fights = setting(Fights.COMPULSORY, "When meeting a player starts a fight", ruling="KP-G5")
    fight_dice: bool = setting(False, "Each side of a fight adds a die", ruling="KP-G6")
    gear_persists: bool = setting(False, "A card played in a fight returns to the hand", ruling="KP-G6")
    primary: Primary = setting(Primary.DEALT, "How the Primary is picked from a player's two", ruling="KP-G7")


RULINGS = {
    "KP-G1": "A tile may not close the last exit while others wait to be placed. One that cannot be placed goes under "
    "the deck and ends the turn.",
    "KP-G2": "The hazards are in the tile deck. Drawing one ends the turn, and it then leaves the game.",
    "KP-G3": "Whoever attaches a tile steps onto it, so the Key's finder normally takes the Key.",
    "KP-G4": "A chest pays each time that a Keeypling steps onto it, and nothing for standing still.",
    "KP-G5": "A player whose move ends on another must fight, and that ends the turn. Passing through is free, and "
    "so is exploring from their tile.",
    "KP-G6": "Fights use no dice. Attack cards help only an attacker, defence cards only a defender. Both are spent.",
    "KP-G7": "The Primary is dealt at random, so that a win rate shows a Keeypling's strength, not players' taste.",
    "KP-G8": "A win counts for the Primary. The backup and the finisher are stored too.",
    "KP-G9": "The turn order is rolled once, highest first.",
    "KP-G10": "Tiles are square. Exploring takes one move. The player picks the exit, then the rotation, and only the "
    "edge that they enter by must match. An exit that meets a wall is closed. An explorer on a trap attaches the tile, "
    "then rolls to leave.",
    "KP-G11": "The Key's carrier wins on reaching the Gate, whoever stands there. So does one who gains the Key there.",
    "KP-G12": "Stepping onto the loose Key takes it. A player already on its tile takes it as their turn starts.",
    "KP-G13": "The attacker picks among the players on a tile. Arriving by any means but a step starts no fight, and "
    "the Start Tile is not safe.",
    "KP-G14": "A backup keeps the hand and has its own ability's uses. Spare damage is lost. Healing stops at full HP.",
    "KP-G15": "A line of sight is a straight, open corridor. Blue Jazz and Maxwell can lose the fights they start. "
    "A pull springs no trap and opens no chest.",
    "KP-G16": "A defender who fells the carrier takes the Key. The Baby Bomb counts as the dungeon.",
    "KP-G17": "The Black Hole does not take the Key. A Magnet before the Key does nothing, and no Magnet stops fights.",
    "KP-G18": "The yellow die has six sides. Slime is rolled for at every try. Spikes stop only those whom they fell.",
    "KP-G19": "A game that nobody can win is a deadlock. One that passes the limit of rounds is cut off.",
    "Spent cards": "Played cards join the discards under the deck, which are shuffled when it runs out.",
    "Abilities": "One that is used by choice costs no move and works once a turn. The others act whenever they can.",
    "Dashes": "A turn has ten at most, because a dash card that is played can be drawn again from a nearly empty deck.",
}
