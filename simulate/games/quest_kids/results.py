"""The cave's own measures, which test what the rulebook says of the three colours."""

from typing import Annotated

from evenhand.simulate.games.quest_kids.scoring import CoreResult, count_stars
from evenhand.simulate.games.quest_kids.state import Colour, Rules, State
from evenhand.simulate.kit import NOT_MEASURED, Array, Float, jit


class Result(CoreResult):
    gray_extra_reward: Annotated[Float, "Reward on a gray tile, less that on a green"]
    red_extra_reward: Annotated[Float, "Reward on a red tile, less that on a gray"]
    red_extra_danger: Annotated[Float, "Cards that monsters ask on a red tile, less those on a gray"]


@jit
def mean(amount: int, tiles: int) -> float:
    return amount / tiles if tiles else NOT_MEASURED


@jit
def outcome(state: State, rules: Rules, results: Array[Result]) -> None:
    count_stars(state, rules, results)
    for seat in range(rules.players):
        flips, result = state.flips[seat], results[seat]
        green, gray, red = flips[Colour.GREEN], flips[Colour.GRAY], flips[Colour.RED]
        result.gray_extra_reward = mean(gray.reward, gray.tiles) - mean(green.reward, green.tiles)
        result.red_extra_reward = mean(red.reward, red.tiles) - mean(gray.reward, gray.tiles)
        result.red_extra_danger = mean(red.danger, red.tiles) - mean(gray.danger, gray.tiles)
