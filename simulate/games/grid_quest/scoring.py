"""Patterns: the points that they pay, and the rounds and games that they end."""

from evenhand.simulate.games.grid_quest.settings import Mode
from evenhand.simulate.games.grid_quest.state import Ending, Pattern, Phase, Player, Rules, State
from evenhand.simulate.kit import inline, jit, lowest_bit, without_lowest


@inline
def win(state: State, seat: int, ending: int) -> None:
    state.winner, state.ending = seat, ending


@inline
def advance_patterns(player: Player, rules: Rules, spot: int) -> int:
    """Count a newly covered spot towards its patterns. Returns those that it completes."""
    completed = 0
    patterns = rules.patterns_through[spot] & rules.scoring.counted
    while patterns:
        pattern = lowest_bit(patterns)
        player.missing[pattern] -= 1
        completed |= (player.missing[pattern] == 0) << pattern
        patterns = without_lowest(patterns)
    return completed


@jit
def add_points(player: Player, rules: Rules, patterns: int, sign: int) -> None:
    while patterns:
        pattern = lowest_bit(patterns)
        points = sign * rules.scoring.points[pattern]
        player.points += points
        # The patterns after the lines are in the order of their Parts.
        player.points_from[max(pattern - Pattern.RISING_DIAGONAL, 0)] += points
        patterns = without_lowest(patterns)


@jit
def take_back_round(player: Player, rules: Rules) -> None:
    add_points(player, rules, player.scored, -1)
    player.scored = 0


@jit
def best_pattern(rules: Rules, patterns: int) -> int:
    best = lowest_bit(patterns)
    while patterns:
        if rules.scoring.points[lowest_bit(patterns)] > rules.scoring.points[best]:
            best = lowest_bit(patterns)
        patterns = without_lowest(patterns)
    return best


@jit
def score(state: State, rules: Rules, player: Player, completed: int) -> None:
    paying = completed & ~state.completed if rules.scoring.first_only else completed
    state.completed |= completed
    if rules.scoring.best_only and paying:
        paying = 1 << best_pattern(rules, paying | player.scored)
        take_back_round(player, rules)
    player.scored |= paying
    add_points(player, rules, paying, 1)


@jit
def complete(state: State, rules: Rules, seat: int, completed: int) -> None:
    player = state.players[seat]
    if rules.has_points:
        score(state, rules, player, completed)
        if player.points >= rules.scoring.target:
            win(state, seat, Ending.TARGET)
        elif completed & player.goal:
            state.phase = Phase.NEXT_ROUND
    elif completed & player.goal:
        win(state, seat, Ending.SUDDEN_DEATH if state.mode == Mode.SUDDEN_DEATH else Ending.BLACKOUT)
