"""The sentences that are understood. Each module adds its patterns to the built-in rules as it is imported."""

from evenhand.simulate.script.text.grammar import (  # noqa: F401
    amounts,
    board,
    cards,
    conditions,
    counters,
    lasting,
    moves,
    players,
    prices,
    rulings,
    sentences,
    timing,
)
