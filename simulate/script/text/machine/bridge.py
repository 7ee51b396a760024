"""The few things that the machine does differently in plain Python and compiled. These are the plain ones.

Each has a twin in `lowering/twins/texts.py`.
"""

from collections.abc import Callable
from enum import IntEnum
from functools import wraps
from typing import Any, TypeVar

from evenhand.simulate.script.library.bridge import RuleError, bridged, table
from evenhand.simulate.script.library.cards import Card
from evenhand.simulate.script.text.machine.state import card_returned

F = TypeVar("F", bound=Callable[..., Any])
RETURNS = {"condition": "True or False", "amount": "a whole number"}
RETURNS |= dict.fromkeys(("phrase", "event"), "either nothing at all, or always True or False")


class Context(IntEnum):
    """What a function is called within. It is compiled once for each, and so no call ever leads back to itself."""

    RULES = 0
    RUNNING = 1
    LASTING = 2


def enters(context: Context) -> Callable[[F], F]:
    def mark(function: F) -> F:
        @wraps(function)
        def entering(*args: Any) -> Any:
            at = table()
            outer, at.context = at.context, context
            try:
                return function(*args)
            finally:
                at.context = outer

        vars(entering).update(enters=context)
        return entering  # type: ignore[return-value]

    return mark


@bridged
def is_within(context: Context) -> bool:
    """Whether this call is within that context, or a later one."""
    return bool(table().context >= context)


@bridged
def call_own(
    method: Any, seat: int, n: int, m: int, player: int, cards: Any, card: int, this: int, place: int,
    second_card: int = 0, second_player: int = 0,
) -> int:  # fmt: skip
    """Call a marked method with those of these that it takes. Things are given by number, and None counts as 1.

    From one that returns a card, it gives `card_returned`.
    """
    at = table()
    given = {"me": seat, "n": n, "m": m, "player": player, "cards": cards, "card": card, "this": this, "place": place}
    given |= {"second_card": second_card, "second_player": second_player}
    named = {name: at.numbered(cls, given[role]) if cls else given[role] for name, role, cls in method.arguments}
    named |= {name: at.label(word) for name, word in method.words}
    result = getattr(at.game, method.name.partition(":")[0])(**named)
    if method.returns_a_card:
        if not isinstance(result, Card | None):
            raise RuleError(f"{method.name} must return a card or None, and not {result!r}")
        return card_returned(result)
    if not isinstance(result, int) and (result is not None or method.kind in ("condition", "amount")):
        raise RuleError(f"{method.name} must return {RETURNS[method.kind]}, and not {result!r}")
    return 1 if result is None else int(result)


@bridged
def text_column(thing: Any, column: str) -> int:
    return int(table().plan.text.column_of(type(thing), column))


@bridged
def text_keyword(keyword: str) -> int:
    return int(table().plan.text.keyword_number(keyword))
