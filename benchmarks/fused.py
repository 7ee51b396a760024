"""Connect Four and Pig under random play, each fused by hand into one loop that keeps no rows: the limit to aim at."""

from typing import Any

import numpy as np
from numba import njit

U64 = np.uint64


@njit(inline="always")
def _next(position: Any) -> Any:
    position += U64(0x9E3779B97F4A7C15)
    word = (position ^ position >> U64(30)) * U64(0xBF58476D1CE4E5B9)
    word = (word ^ word >> U64(27)) * U64(0x94D049BB133111EB)
    return position, np.int64((word ^ word >> U64(31)) >> U64(32))


@njit(nogil=True)
def connect_four(games: int) -> int:
    """Returns the first player's wins."""
    position, wins = U64(1), 0
    columns, heights = np.empty(7, np.int64), np.empty(7, np.int64)
    for _ in range(games):
        for column in range(7):
            columns[column], heights[column] = column, 0
        mine, theirs, open_columns = 0, 0, 7
        for move in range(42):
            position, word = _next(position)
            place = U64(word * open_columns >> 32)
            column = U64(columns[place])
            mine |= 1 << np.int64(column) * 7 + heights[column]
            heights[column] += 1
            if heights[column] == 6:
                open_columns -= 1
                columns[place] = columns[U64(open_columns)]
            a, b, c, d = mine & mine >> 1, mine & mine >> 6, mine & mine >> 7, mine & mine >> 8
            if a & a >> 2 | b & b >> 12 | c & c >> 14 | d & d >> 16:
                wins += 1 - (move & 1)
                break
            mine, theirs = theirs, mine
    return wins


@njit(nogil=True)
def pig(games: int) -> int:
    """Returns the first player's wins."""
    position, wins = U64(1), 0
    for _ in range(games):
        mine = theirs = at_stake = seat = 0
        while mine + at_stake < 100:
            position, word = _next(position)
            if word & 1:
                position, word = _next(position)
                face = (word * 6 >> 32) + 1
                if face > 1:
                    at_stake += face
                    continue
            else:
                mine += at_stake
            mine, theirs, at_stake, seat = theirs, mine, 0, 1 - seat
        wins += 1 - seat
    return wins
