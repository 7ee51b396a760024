"""What a designer may change, other than the tables."""

from enum import IntEnum

from evenhand.simulate import kit
from evenhand.simulate.kit import setting

MAX_PLAYERS = 3


class Mode(IntEnum):
    CLASSIC = 0
    SPEED = 1
    CHAOS = 2
    STACK = 3
    SUDDEN_DEATH = 4
    SOLO = 5
    SIMPLE = 6
    BATTLE = 7


class UnruledWild(IntEnum):
    FILLS = 0
    DEAD = 1


class StackBase(IntEnum):
    PRINTED = 0
    FAMILY = 1
    ANYWHERE = 2


class StackReshuffle(IntEnum):
    UNPLACED = 0
    ALWAYS_CLEAR = 1
    NEVER_CLEAR = 2


class Excess(IntEnum):
    REAR_THEN_LIFE = 0
    SKIPS_REAR = 1
    NEVER_LIFE = 2


class OpeningDraw(IntEnum):
    BOTH = 0
    FIRST_ONLY = 1


class WildDefender(IntEnum):
    REDEAL = 0
    FIRES = 1


class Settings(kit.GameSettings):
    players: int = setting(2, "How many play, not counting the Caller", low=1, high=MAX_PLAYERS)
    mode: Mode = setting(Mode.CLASSIC, "Which of the eight games is played")
    boards: str = setting("fair", "The set in boards.csv that is dealt from")
    scoring: str = setting("literal", "Classic and Speed: the row of scoring.csv that is played")
    wild_works: bool = setting(True, "No makes the Wild a dead tile in every mode, to show what it decides")
    solo_chaos_wild: UnruledWild = setting(
        UnruledWild.FILLS, "Solo and Chaos: whether the Wild fills any spot or is a dead tile", ruling="GQ-G8"
    )
    miscall_penalty: bool = setting(False, "Speed: calling a tile that you cannot place bars you for the round")

    stack_wins: int = setting(2, "Stack: rounds that win the match", low=1, high=10)
    stack_base: StackBase = setting(
        StackBase.PRINTED,
        "Stack: what starts a pile: the printed icon, also any 1 or 2 of its family, or any tile",
        ruling="GQ-G12",
    )
    stack_reshuffle: StackReshuffle = setting(
        StackReshuffle.UNPLACED,
        "Stack: an empty holder takes back the unplaced tiles and boards clear only if stuck, or always, or never",
        ruling="GQ-G13",
    )

    life: int = setting(10, "Battle: starting Life Points (10 is a quick duel, 15 an extended one)", low=1, high=1000)
    wild_damage: int = setting(4, "Battle: Life Points that the Wild takes", low=0, high=1000)
    types: bool = setting(False, "Battle: attacks are doubled and halved as families.csv says")
    excess: Excess = setting(
        Excess.REAR_THEN_LIFE, "Battle: where an attack's strength goes after it beats a Defender", ruling="GQ-G18"
    )
    attacker_stays: bool = setting(
        False, "Battle: an Attacker that does not tie stays in front of its Defenders", ruling="GQ-G19"
    )
    passing: bool = setting(False, "Battle: a player with fewer than two Defenders may pass", ruling="GQ-G20")
    opening_draw: OpeningDraw = setting(
        OpeningDraw.BOTH, "Battle: who draws two tiles on their first turn", ruling="GQ-G21"
    )
    wild_defender: WildDefender = setting(
        WildDefender.REDEAL, "Battle: a Wild dealt as a starting Defender is shuffled back, or fires", ruling="GQ-G21"
    )
