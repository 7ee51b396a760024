"""The looser wordings, which are tried only where a sentence has no reading in the plain grammar.

So none of them can change or slow a plain reading. Each module adds its patterns as it is imported.
"""

from evenhand.simulate.script.text.loose import (  # noqa: F401
    articles,
    cards,
    conditions,
    costs,
    counters,
    granting,
    harms,
    headings,
    moves,
    sentences,
    stats,
    times,
)
