"""The looser rules, many of which only say what their words are short for."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from evenhand.simulate.script.text.reading.parsing import Parse, Rules, Several, Slot, paths_of
from evenhand.simulate.script.text.reading.tokens import PLAIN, Token
from evenhand.simulate.script.text.vocabulary import Vocabulary

LOOSE = Rules()
rule = LOOSE.rule
words = LOOSE.words
MOST_REWORDINGS = 3


def reread(parse: Parse, kind: str, tokens: list[Token], because: str) -> Several:
    """Each reading of other words. A rewording is not used within itself."""
    if because in parse.inside or len(parse.inside) >= MOST_REWORDINGS:
        return Several()
    return Several(Parse(parse.grammar, tokens, (*parse.inside, because)).whole(kind))


def reword(
    kind: str, plainer: Mapping[str, str], read_as: str = "", only: Callable[[Vocabulary], object] = bool
) -> None:
    """Each pattern means what its plainer words do, with the words of its slots put in."""
    for pattern, template in plainer.items():
        paths = [tuple(part for item in path for part in _measured(item)) for path in paths_of(pattern)]
        LOOSE.add(kind, paths, _rewording(pattern, template, read_as or kind, only))


def _measured(item: str | Slot) -> tuple[str | Slot, ...]:
    if isinstance(item, str) or item.name == "_":
        return (item,)
    return Slot(f"{item.name}<", "at"), Slot("_", item.kind), Slot(f"{item.name}>", "at")


def _rewording(pattern: str, template: str, kind: str, only: Callable[[Vocabulary], object]) -> Callable[..., Any]:
    def build(parse: Parse, **places: int) -> Several | None:
        if not only(parse.vocabulary):
            return None
        tokens: list[Token] = []
        for at, piece in enumerate(re.split(r"\{(\w+)\}", template)):
            tokens += (
                parse.tokens[places.get(f"{piece}<", 0) : places.get(f"{piece}>", 0)] if at % 2 else _words_of(piece)
            )
        return reread(parse, kind, tokens, pattern)

    return build


@cache
def _words_of(piece: str) -> list[Token]:
    return [Token("'s", 0, 0), *PLAIN.tokens(piece[2:])] if piece.startswith("'s") else PLAIN.tokens(piece)


def by_convention(doubt: str, answer: str) -> Callable[[Vocabulary], bool]:
    return lambda vocabulary: vocabulary.convention(doubt) == answer
