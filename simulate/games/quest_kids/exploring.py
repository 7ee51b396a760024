"""Tolk's Cave: dealing the tiles, reaching them and flipping them, and the game's steps around that."""

from evenhand.simulate.games.quest_kids.cards import is_picking, offer_kind_cards, playable_cards
from evenhand.simulate.games.quest_kids.core import Kind, Move, Phase, Stream, action_of, parts_of
from evenhand.simulate.games.quest_kids.describing import note_move, note_new_tile
from evenhand.simulate.games.quest_kids.features import Feature
from evenhand.simulate.games.quest_kids.resolving import draw_tile, loot_of, reveal
from evenhand.simulate.games.quest_kids.state import COLOURS, Colour, Ending, Pile, Rules, State
from evenhand.simulate.games.quest_kids.turns import end_turn, make_move, offer_moves, prepare, turn_is_over
from evenhand.simulate.kit import (
    Dice,
    Features,
    Options,
    Rng,
    Seats,
    below,
    count_bits,
    inline,
    jit,
    lowest_bit,
    note,
    offer,
    total,
    without_lowest,
)


@jit
def deal(state: State, pile: Pile, rng: Rng) -> None:
    """Settle the colour of each square's tile. Tiles beyond the squares stay in the box."""
    # Running totals make a draw three comparisons, with no branch to mispredict.
    green = pile.backs[0]
    gray = green + pile.backs[1]
    red = gray + pile.backs[2]
    left, squares = total(pile.backs), pile.squares
    while squares:
        square, place = lowest_bit(squares), below(rng, left)
        back = int(place >= green) + int(place >= gray) + int(place >= red)
        green, gray, red, left = green - (place < green), gray - (place < gray), red - (place < red), left - 1
        if back < COLOURS:
            state.backs[square] = back
            state.coloured[back] |= 1 << square
        else:
            state.bare |= 1 << square
        squares = without_lowest(squares)


@jit
def reach(state: State, rules: Rules, squares: int) -> None:
    """A square with no tile counts as explored, so the way leads on through it."""
    state.reached |= squares
    while state.reached & state.bare:
        square = lowest_bit(state.reached & state.bare)
        state.bare ^= 1 << square
        state.reached |= rules.neighbours[square]


@jit
def setup(state: State, rules: Rules, seats: Seats, dice: Dice) -> None:
    prepare(state, rules, seats, dice)
    for pile in range(COLOURS):
        deal(state, rules.piles[pile], dice[Stream.DEAL])
    state.face_down = state.coloured[0] | state.coloured[1] | state.coloured[2]
    state.unexplored = count_bits(state.face_down)
    reach(state, rules, rules.entrances)


@jit
def explore(state: State, rules: Rules, square: int, dice: Dice) -> None:
    colour = state.backs[square]
    face = draw_tile(state, rules, colour, dice)
    state.face_down ^= 1 << square
    reach(state, rules, rules.neighbours[square])
    tile, flips = rules.tiles[face], state.flips[state.seat][colour]
    flips.tiles += 1
    flips.reward += tile.gift.cards + loot_of(tile)
    flips.danger += tile.price * (tile.kind == Kind.MONSTER)
    reveal(state, rules, square, face, dice)


@inline
def offer_new_tiles(state: State, rules: Rules, options: Options) -> None:
    """Tiles of one colour that open up nothing new are the same choice, so the first stands for the rest."""
    squares, seen = state.reached & state.face_down, 0
    while squares:
        square = lowest_bit(squares)
        alike = int(rules.neighbours[square] & ~state.reached == 0) << state.backs[square]
        offer(options, action_of(Move.EXPLORE, square), seen & alike == 0)
        seen |= alike
        squares = without_lowest(squares)


@inline
def options(state: State, rules: Rules, options: Options) -> None:
    if not is_picking(state):
        if state.phase == Phase.CHOOSING:
            offer_new_tiles(state, rules, options)
        offer_kind_cards(playable_cards(state.heroes[state.seat], rules), rules, options)
    offer_moves(state, rules, options)


@jit
def apply(state: State, rules: Rules, action: int, dice: Dice) -> None:
    move, target = parts_of(action)
    if move == Move.EXPLORE:
        explore(state, rules, target, dice)
    else:
        make_move(state, rules, move, target, dice)
    if turn_is_over(state, rules) and end_turn(state, rules, dice):
        state.ending = Ending.TILES_LEFT if state.unresolved else Ending.CAVE_CLEARED


@inline
def describe(state: State, rules: Rules, action: int, features: Features) -> None:
    move, target = parts_of(action)
    if move == Move.EXPLORE:
        note_new_tile(state, rules, state.backs[target], features)
        opened = rules.neighbours[target] & ~state.reached
        note(features, Feature.OPENS_GREEN, count_bits(opened & state.coloured[Colour.GREEN]))
        note(features, Feature.OPENS_RED, count_bits(opened & state.coloured[Colour.RED]))
    else:
        note_move(state, rules, move, target, features)
