"""A strategy as data: what a run stores, and the record that the loop reads."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Annotated, Any

from evenhand.simulate.contract import Game
from evenhand.simulate.play_records import MAX_FEATURES, MAX_OPTIONS, MAX_TRAITS, Features
from evenhand.simulate.records import Array, Bits, Flag, Float, Int, Record, Tiny

MAX_PARAMETERS = 64
#: The weight of a forbidden kind of action: it is taken only when nothing else is on offer.
NEVER = -1e12
#: Enough noise to break ties at random, and too little to overturn a real preference.
TIE_BREAK = 1e-7


class Method(IntEnum):
    RANDOM = 0
    WEIGHTED = 1
    PLUGIN = 2
    SEARCH = 3


@dataclass(frozen=True)
class Strategy:
    name: str
    about: str = ""
    weights: Mapping[str, float] = field(default_factory=dict)
    noise: float = 0.0
    mistakes: float = 0.0
    never: tuple[str, ...] = ()
    traits: Mapping[str, float] = field(default_factory=dict)
    #: With a search, the weights guide its rollouts.
    simulations: int = 0
    function: Callable[..., int] | None = None
    parameters: tuple[float, ...] = ()

    @property
    def method(self) -> Method:
        if self.simulations:
            return Method.SEARCH
        if self.function:
            return Method.PLUGIN
        return Method.WEIGHTED if self.never or any(self.weights.values()) else Method.RANDOM

    def as_data(self) -> dict[str, Any]:
        data = {name: value for name, value in vars(self).items() if value and name != "name"}
        return data | ({"function": self.function.__name__} if self.function else {})


class Player(Record):
    method: Int
    weighted: Flag
    restricted: Flag
    can_prove: Flag  # The game has no chance and no secrets.
    noise: Float
    mistakes: Float
    simulations: Int
    plugin: Bits
    feature_count: Int
    parameter_count: Int
    features: Features
    traits: Annotated[Array[Float], MAX_TRAITS]
    parameters: Annotated[Array[Float], MAX_PARAMETERS]


class Node(Record):
    """One move in a search tree, with the wins of the seat that makes it."""

    wins: Float
    mean: Float
    doubt: Float
    visits: Int
    offered: Int
    action: Int
    seat: Int
    child: Int
    sibling: Int
    replies: Int  # How many moves can follow it.
    proof: Int  # 1 if the move is sure to win, -1 if it is sure to lose.


MAX_SIMULATIONS = 1_000_000


class Desk(Record):
    """One thread's working space for the strategies. The tree comes last, so that only a search need allocate it."""

    stop: Annotated[Array[Tiny], 1]
    scores: Annotated[Array[Float], MAX_OPTIONS]
    sheet: Annotated[Array[Float], MAX_OPTIONS * MAX_FEATURES]
    tree: Annotated[Array[Node], MAX_SIMULATIONS + 1]


def seat_player(player: Player, strategy: Strategy, game: Game, plugin: int) -> None:
    player.method = strategy.method
    player.weighted = bool(strategy.never) or any(strategy.weights.values())
    player.restricted = bool(strategy.never)
    player.can_prove = not game.streams and not game.redeal
    player.noise = max(strategy.noise, TIE_BREAK)
    player.mistakes = strategy.mistakes
    player.simulations = strategy.simulations
    player.plugin = plugin
    player.feature_count = len(game.feature_names)
    player.parameter_count = len(strategy.parameters)
    player.parameters.load(strategy.parameters)
    player.features.weights.load(
        NEVER if name in strategy.never else strategy.weights.get(name, 0.0) for name in game.feature_names
    )
    for trait, usual in game.traits.items():
        player.traits[trait] = strategy.traits.get(trait.name.lower(), usual)
