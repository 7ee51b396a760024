"""Which cards a game is built on, such as its money and its points. To be needed is no fault in those."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from evenhand.analysis.experiments.cards.census import NEARLY_ALL, Card
from evenhand.simulate.base.errors import folded, pick
from evenhand.simulate.studies.spec import CardsSpec
from evenhand.simulate.tables.rows import BOOKKEEPING, Component

_NUMBER = re.compile(r"\d+|\b(?:an?|one|two|three|four|five|six|seven|eight|nine|ten)\b")


@dataclass(frozen=True)
class Shape:
    """What a row says, with its numbers left out."""

    words: tuple[str, ...]
    amounts: frozenset[str]
    numbers_in_text: int


def face_of(row: Component) -> dict[str, object]:
    return {column: value for column, value in row.cells().items() if column not in ("name", "count", *BOOKKEEPING)}


def _shape(card: Card, price: str) -> Shape:
    cells, amounts = face_of(card.row), card.row.amounts()
    words = [str(value or "").casefold() for column, value in cells.items() if column not in amounts]
    numbers = sum(len(_NUMBER.findall(text)) for text in words)
    plain = tuple(re.sub(r"s\b|\W", "", _NUMBER.sub("", text)) for text in words)
    return Shape(plain, frozenset(column for column in amounts if cells[column] and column != price), numbers)


def price_column(row: Component) -> str:
    return next((column for column in row.amounts() if re.search("cost|price", folded(column))), "")


def find_core(cards: Sequence[Card], stated: CardsSpec) -> dict[int, str]:
    """For each core row's place, why it is one. A study's `core` replaces the guess, and its `also_core` adds to it."""
    core: dict[int, str] = {}
    for table in dict.fromkeys(card.table for card in cards) if stated.core is None else ():
        core |= _in_table([card for card in cards if card.table == table])
    wanted = {pick(name, [card.name for card in cards], "core row in [card_tests]:") for name in stated.named_core}
    return core | {card.place: "The study names it as core." for card in cards if card.name in wanted}


def _in_table(cards: Sequence[Card]) -> dict[int, str]:
    for_sale = [card for card in cards if card.way == "chosen"]
    if 3 * len(for_sale) < len(cards):  # Where cards are dealt, the starting cards are the game.
        return {}
    core = {
        card.place: "The rules hand it out, more often than anyone picks it." for card in cards if card.is_handed_out
    }
    core |= {card.place: why for card in for_sale if card.place not in core and (why := _as_a_penalty(card, cards))}
    core |= {card.place: "Every seat starts with it." for card in cards if card.is_starter}
    shapes = {card.place: _shape(card, price_column(card.row)) for card in cards}
    others = [card for card in for_sale if card.place not in core]
    larger: dict[int, str] = {}
    for card in others:
        shape = shapes[card.place]
        if len(shape.amounts) + shape.numbers_in_text != 1:
            continue
        kin = [other for other in cards if shapes[other.place].words == shape.words]
        starters = [other.name for other in kin if other.is_starter and shape.amounts <= shapes[other.place].amounts]
        if starters:
            larger[card.place] = f"It does only what the starting card {starters[0]} does, in another amount."
        elif _is_a_ladder(card, cards, shapes):
            larger[card.place] = "All the cards of its type do this one thing, in different amounts."
    # If most of the cards are like that, then choosing among them is the game.
    return core | larger if 2 * len(larger) <= len(others) else core


def _as_a_penalty(card: Card, cards: Sequence[Card]) -> str:
    """Why a card is there to be handed out, even if these players never make that happen."""
    if card.cost or not card.is_shunned:
        return ""
    cells, named = card.row.cells(), re.compile(rf"\b{re.escape(card.name)}s?\b", re.IGNORECASE)
    for other in cards if any(other.cost for other in cards) else ():
        if other is not card and any(named.search(str(other.row.cells()[column] or "")) for column in other.row.TEXTS):
            return f"It is free and unwanted, and the text of {other.name} names it, so it is taken for a penalty."
    amounts = [float(cells[column] or 0) for column in card.row.amounts()]
    is_harmful = min(amounts, default=0) < 0 >= max(amounts) and not any(cells[column] for column in card.row.TEXTS)
    return "It is free and does only harm, so it is taken for a penalty." * is_harmful


def _is_a_ladder(card: Card, cards: Sequence[Card], shapes: dict[int, Shape]) -> bool:
    """Such as three lands, which are always for sale and give 1, 3 and 6 points."""

    def labels(row: Component) -> list[object]:
        return [value for column, value in face_of(row).items() if column not in (*row.amounts(), *row.TEXTS)]

    kind = [other for other in cards if labels(other.row) == labels(card.row)]
    is_stocked = card.row.count > 1 and max(other.offered for other in kind) >= NEARLY_ALL
    is_uniform = all(shapes[other.place] == shapes[card.place] for other in kind)
    return is_stocked and is_uniform and len({repr(face_of(other.row)) for other in kind}) > 1
