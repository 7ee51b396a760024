"""What happened in the latest step, kept so that a replay can tell it. No rule reads it."""

from enum import IntEnum

from evenhand.simulate.games.kobold_quest.state import MAX_EVENTS, State
from evenhand.simulate.kit import inline


class What(IntEnum):
    """Each comment gives an event's `who`, `first` and `second`."""

    ROUND = 0  # -, round
    ARRIVES = 1  # seat, square, class
    DRAWS = 2  # seat, item
    RESHUFFLE = 3
    LOOT_ROLL = 4  # seat, face
    D20 = 5  # seat, face, the face that it needed
    DAMAGE = 6  # enemy, dice, damage rolled
    EFFECT = 7  # seat, effect, amount
    STUNNED = 8  # enemy
    HEALED = 9  # enemy, hit points
    DROPS = 10  # seat, item
    DIES = 11  # seat, cards lost
    RICOCHET = 12  # seat
    ENEMY_MOVES = 13  # enemy, square
    ENEMY_ATTACKS = 14  # enemy, seat
    ENEMY_RECOVERS = 15  # enemy
    TURN_LOST = 16  # seat


@inline
def record(state: State, what: int, who: int, first: int, second: int) -> None:
    event = state.events[state.event_count]
    event.what, event.who, event.first, event.second = what, who, first, second
    state.event_count = min(state.event_count + 1, MAX_EVENTS - 1)
