"""Everything that a game imports. `docs/game-contract.md` is the reference."""

from evenhand.simulate.compiling.marks import inline, jit
from evenhand.simulate.contract import Described, Game, Layout, Piece, Scene
from evenhand.simulate.errors import Forbidden, InputError, pick
from evenhand.simulate.kit.bits import has_bit, random_bit, without_lowest
from evenhand.simulate.kit.decks import draw, draw_into, draw_listed, fill, move_all, redraw, roll, total
from evenhand.simulate.kit.turns import highest_score_wins, next_seat, pass_turn, previous_seat, share_win
from evenhand.simulate.play_records import (
    CUTOFF,
    DEADLOCK,
    MAX_SEATS,
    NOT_MEASURED,
    Features,
    GameRules,
    GameState,
    Holdings,
    Names,
    Options,
    SeatResult,
    Seats,
    note,
    offer,
)
from evenhand.simulate.primitives import clear, copy_into, count_bits, lowest_bit
from evenhand.simulate.records import Array, Bits, Flag, Float, Int, Record, Short, Tiny
from evenhand.simulate.settings import GameSettings, setting
from evenhand.simulate.sketches import SEAT_COLOURS, Colour, Sketch
from evenhand.simulate.streams import Dice, Rng, below, branch, fraction
from evenhand.simulate.tables.rows import Component, Row, Table, Tables, column
from evenhand.simulate.words import joined, plural

__all__ = [
    "CUTOFF",
    "DEADLOCK",
    "MAX_SEATS",
    "NOT_MEASURED",
    "SEAT_COLOURS",
    "Array",
    "Bits",
    "Colour",
    "Component",
    "Described",
    "Dice",
    "Features",
    "Flag",
    "Float",
    "Forbidden",
    "Game",
    "GameRules",
    "GameSettings",
    "GameState",
    "Holdings",
    "InputError",
    "Int",
    "Layout",
    "Names",
    "Options",
    "Piece",
    "Record",
    "Rng",
    "Row",
    "Scene",
    "SeatResult",
    "Seats",
    "Short",
    "Sketch",
    "Table",
    "Tables",
    "Tiny",
    "below",
    "branch",
    "clear",
    "column",
    "copy_into",
    "count_bits",
    "draw",
    "draw_into",
    "draw_listed",
    "fill",
    "fraction",
    "has_bit",
    "highest_score_wins",
    "inline",
    "jit",
    "joined",
    "lowest_bit",
    "move_all",
    "next_seat",
    "note",
    "offer",
    "pass_turn",
    "pick",
    "plural",
    "previous_seat",
    "random_bit",
    "redraw",
    "roll",
    "setting",
    "share_win",
    "total",
    "without_lowest",
]
