"""The deal, the choice of Primary and the roll for turn order."""

from typing import Annotated

from evenhand.simulate.games.keeyp.components import MAX_HEROES
from evenhand.simulate.games.keeyp.dungeon import attach
from evenhand.simulate.games.keeyp.settings import MAX_PLAYERS, Primary
from evenhand.simulate.games.keeyp.state import NOBODY, NOWHERE, Phase, Player, Rules, State, Stream
from evenhand.simulate.kit import Array, Dice, Flag, Record, Rng, Seats, Tiny, below, copy_into, inline, jit, roll


class Dealt(Record):
    taken: Annotated[Array[Flag], MAX_HEROES]


class Contest(Record):
    rolls: Annotated[Array[Tiny], MAX_PLAYERS]
    places: Annotated[Array[Tiny], MAX_PLAYERS]


@jit
def setup(state: State, rules: Rules, seats: Seats, dice: Dice) -> None:
    state.carrier = state.finder = state.winner = NOBODY
    state.survivors, state.to_place, state.magnets = (1 << rules.players) - 1, rules.to_place, rules.magnets
    copy_into(state.tile_deck, rules.tile_deck)
    copy_into(state.item_deck, rules.item_deck)
    copy_into(state.chest_hazards, rules.chest_hazards)
    state.dungeon.key = state.dungeon.gate = NOWHERE
    attach(state.dungeon, rules.start_row, rules.faces[rules.start_row], 0, 0, rules.start_exits)
    dealt = Dealt()
    for seat in range(rules.players):
        dealt.taken[seats[seat].hero] = True
    for seat in range(rules.players):
        player = state.players[seat]
        player.hp, player.has_backup = rules.full_hp, True
        line_up(player, rules, seats[seat].hero, deal_keeypling(dealt, rules, dice[Stream.BACKUPS]))
    if rules.primary == Primary.CHOSEN:
        state.phase = Phase.LEAD
    else:
        begin_match(state, rules, dice[Stream.ORDER])


@jit
def deal_keeypling(dealt: Dealt, rules: Rules, rng: Rng) -> int:
    row = below(rng, rules.heroes)
    while dealt.taken[row]:
        row = below(rng, rules.heroes)
    dealt.taken[row] = True
    return row


@inline
def line_up(player: Player, rules: Rules, primary: int, backup: int) -> None:
    player.primary, player.backup = primary, backup
    copy_into(player.keeypling, rules.keeyplings[primary])


@jit
def lead_with(state: State, rules: Rules, row: int, dice: Dice) -> None:
    player = state.players[state.seat]
    if row != player.primary:
        line_up(player, rules, row, player.primary)
    if state.seat + 1 < rules.players:
        state.seat += 1
    else:
        begin_match(state, rules, dice[Stream.ORDER])


@jit
def begin_match(state: State, rules: Rules, rng: Rng) -> None:
    roll_for_order(state, rules, rng)
    for seat in range(rules.players):
        player = state.players[seat]
        following = (player.order + 1) % rules.players
        for other in range(rules.players):
            player.follower += other * (state.players[other].order == following)
        if player.order == 0:
            state.seat = state.mover = seat
    state.phase = Phase.MOVE
    state.turn.moves = state.players[state.mover].keeypling.speed


@jit
def roll_for_order(state: State, rules: Rules, rng: Rng) -> None:
    """Players who share a place roll, and each drops a place for every one of them who rolls higher."""
    contest = Contest()
    tied = (1 << rules.players) - 1
    while tied:
        for seat in range(rules.players):
            contest.places[seat] = state.players[seat].order
            if (tied >> seat) & 1:
                contest.rolls[seat] = roll(rng)
        tied = 0
        for seat in range(rules.players):
            for other in range(rules.players):
                level = (contest.places[other] == contest.places[seat]) & (other != seat)
                state.players[seat].order += level & (contest.rolls[other] > contest.rolls[seat])
                tied |= (level & (contest.rolls[other] == contest.rolls[seat])) << seat
