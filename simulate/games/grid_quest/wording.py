"""What replays and sketches call things."""

import math

from evenhand.simulate.games.grid_quest.state import WILD, Player, Rules
from evenhand.simulate.games.grid_quest.tables import Icon
from evenhand.simulate.kit import Scene


class Words:
    def __init__(self, scene: Scene[Rules]) -> None:
        self.scene, self.rules = scene, scene.rules
        self.icons = scene.tables.of(Icon)
        self.seats = range(scene.rules.players)
        self.side = math.isqrt(scene.rules.spots)

    def player(self, seat: int) -> str:
        return self.scene.players[seat]

    def board(self, player: Player) -> str:
        return self.scene.layout.boards[player.board]

    def tile(self, tile: int) -> str:
        return "the Wild" if tile == WILD else self.icons[tile].name

    def fighter(self, tile: int) -> str:
        return f"{self.tile(tile)} ({self.rules.strength[tile]})"

    def spot(self, spot: int) -> str:
        return f"row {spot // self.side + 1}, column {spot % self.side + 1}"
