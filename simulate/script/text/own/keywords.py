"""The words that a game's keywords give."""

import re
from dataclasses import is_dataclass
from typing import Any

from evenhand.simulate.base.errors import GameFault
from evenhand.simulate.script.text.own.patterns import (
    KEYWORD_PLACES,
    SLOT,
    SLOTS,
    spellings,
)
from evenhand.simulate.script.text.reading.joining import readings_of
from evenhand.simulate.script.text.reading.parsing import Builder, Parse, Path, Rules, Several, Slot, constant
from evenhand.simulate.script.text.reading.tokens import Cleaner, Token
from evenhand.simulate.script.text.tree import (
    ACTOR,
    YOU,
    Has,
    Meant,
    Trait,
    Who,
    replace,
    with_parts,
)
from evenhand.simulate.script.text.vocabulary import Wording


def add_keyword(
    rules: Rules, wording: Wording, path: Path, cleaner: Cleaner, places: tuple[str, ...] = KEYWORD_PLACES
) -> None:
    names = [item.name for item in path if isinstance(item, Slot)]
    if wording.keyword:
        rules.add(
            "trait",
            [tuple(item for item in path if isinstance(item, str))],
            constant(Trait("keyword", value=wording.keyword)),
        )
    if wording.means is None:
        if not wording.keyword:
            raise GameFault(f'@keyword("{wording.name}") needs means="..." to say what it stands for.')
        numbered = tuple(Slot("n", "number") if isinstance(item, Slot) else item for item in path)
        rules.add("keyword", [numbered], lambda _parse, n=1: Has(wording.keyword, n))
        return
    for match in SLOT.finditer(wording.means):
        if match[1] in SLOTS["keyword"] and match[1] not in names:
            raise GameFault(f'@keyword("{wording.name}"): what it means has {match[0]}, which the keyword has not.')
    pieces = re.split("\\{(" + "|".join(SLOTS["keyword"]) + ")\\}", wording.means)
    template = [
        piece if at % 2 else [_unplaced(token) for token in cleaner.tokens(piece)] for at, piece in enumerate(pieces)
    ]
    marked: list[str | Slot] = []
    for item in path:
        spanned = isinstance(item, Slot) and [Slot(f"{item.name}<", "at"), item, Slot(f"{item.name}>", "at")]
        marked += spanned or [item]
    if path[-1] in (Slot("effect", "body"), Slot("line", "body")):
        marked.append(Slot("_", "the end"))
    # One that starts with a slot could be its own first part, as a player or as cards.
    kinds = places if isinstance(path[0], str) else KEYWORD_PLACES[:4]
    for kind in ("sentence",) if path[0] == Slot("price", "price to pay") else kinds:
        expander = _expander(wording, template, "stats" if kind == "stat" else kind)
        rules.add(kind, spellings(tuple(marked)), expander, own=True)


def _unplaced(token: Token) -> Token:
    return token._replace(start=0, end=0)


def _expander(wording: Wording, template: list[str | list[Token]], kind: str) -> Builder:
    def expand(parse: Parse, **slots: Any) -> Several | None:
        if wording.name in parse.inside:
            return None
        tokens: list[Token] = []
        said: list[bool] = [False, False]
        for piece in template:
            filled = parse.tokens[slots[f"{piece}<"] : slots[f"{piece}>"]] if isinstance(piece, str) else piece
            said[isinstance(piece, str)] |= any(token.stem in ("you", "your") for token in filled)
            tokens += filled
        inner = Parse(parse.grammar, tokens, (*parse.inside, wording.name))
        if kind not in ("action", "sentence"):
            return Several(_for_the_doer(one) if said == [True, False] else one for one in inner.whole(kind))
        return Several(Meant(body, all(said), wording.keyword, "line" in slots) for body in readings_of(inner))

    return expand


def _for_the_doer(node: Any) -> Any:
    if isinstance(node, Who) and node.of == YOU:
        return replace(node, of=ACTOR)
    return (
        tuple(map(_for_the_doer, node))
        if type(node) is tuple
        else with_parts(node, _for_the_doer)
        if is_dataclass(node)
        else node
    )
