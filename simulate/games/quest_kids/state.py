"""The core records, with Tolk's Cave added."""

from enum import IntEnum
from typing import Annotated

from evenhand.simulate.games.quest_kids.core import MAX_PLAYERS, MAX_SQUARES, CoreRules, CoreState
from evenhand.simulate.kit import Array, Bits, Record, Short, Tiny

COLOURS = 3


class Colour(IntEnum):
    """Each colour is a deck."""

    GREEN = 0
    GRAY = 1
    RED = 2


class Ending(IntEnum):
    CAVE_CLEARED = 1
    TILES_LEFT = 2


class Pile(Record):
    """Tiles that are shuffled together, and the squares that they are dealt to."""

    squares: Bits
    backs: Annotated[Array[Tiny], COLOURS + 1]  # Tiles of each colour, then squares that get none.


class Rules(CoreRules):
    entrances: Bits
    neighbours: Annotated[Array[Bits], MAX_SQUARES]
    piles: Annotated[Array[Pile], COLOURS]


class Flips(Record):
    """What was printed on the tiles of one colour that one hero explored."""

    tiles: Short
    reward: Short
    danger: Short


class State(CoreState):
    face_down: Bits
    reached: Bits  # Squares next to the entrance or to an explored space.
    bare: Bits  # Squares that were dealt no tile and are not yet reached.
    coloured: Annotated[Array[Bits], COLOURS]
    backs: Annotated[Array[Tiny], MAX_SQUARES]
    flips: Annotated[Array[Array[Flips]], MAX_PLAYERS, COLOURS]
