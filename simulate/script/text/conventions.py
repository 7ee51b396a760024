"""Wordings that games use in different ways. A text with one is refused, until its game says which way it has."""

from collections.abc import Mapping, Sequence
from typing import Any

from evenhand.simulate.base.errors import suggestion
from evenhand.simulate.script.text.tree import (
    ABILITY,
    YOUR_TURN,
    Attempt,
    Boost,
    Check,
    Effect,
    For,
    Meant,
    Steps,
    Trigger,
    everyone_of,
    is_priced,
    nodes_in,
    replace,
    steps_of,
    with_parts,
)
from evenhand.simulate.script.text.vocabulary import Vocabulary

#: Each doubt, a pattern that a text with it matches, and the answers that a game may give.
DOUBTS = {
    "later sentences": (r"[.!;] +\S", ("inside", "apart")),
    "last words": (r"\b(and|or)\b|,", ("last clause", "whole sentence")),
    "get": (r"\b(get|gain|lose|increase|reduce)|[+-]", ("always", "once")),
    "have 3": (r"\b(ha[sv]|with|control|hold)", ("at least", "exactly")),
    "cards counted": (
        r"\b(each|every|per|ha[sv]e?|with|of|steal|take)\b",
        ("yours in play", "all in play", "in your hand", "all you own"),
    ),
    "have cards": (r"\bcard", ("in your hand", "yours in play", "all you own")),
    "end of turn": (r"\bend\b", ("once", "every time")),
    "for 2 turns": (r"\bfor \w+ turn", ("after this one", "with this one")),
    "on your turn": (r"your turn", ("once",)),
    "enemy": (r"\b(enem|all[yi])", ("player", "card")),
    "target": (r"\b(target|deal)", ("opponent", "player")),
    "no verb": (r"\d", ("gain or pay",)),
    "bare bonus": (r"[+−-] ?\d", ("this card",)),
    "no object": (r"[a-z] *(:|to |and )", ("this card",)),
    "after looking": (r"\b(look|reveal)", ("from those",)),
    "you own": (r"\bowns?\b", ("in play", "anywhere")),
    "bare plural": (r"s\b", ("yours",)),
    "half": (r"\bhal(f|ve)", ("rounded down", "rounded up")),
    "give": (r"\bgive", ("your own", "from the bank")),
    "draw up to": (r"\bup to", ("fill the hand", "or fewer")),
    "play a card": (r"\bplay", ("for free",)),
    "price": (r"[:–—>]| - ", ("ability",)),
}
SAY_HOW_LONG = 'Write "have" if it holds while this card is in play, and else "Give ...", or say how long'


def fault_in(conventions: object) -> str:
    if not isinstance(conventions, Mapping):
        return 'write them as in conventions = {"get": "always"}.'
    for doubt, answer in conventions.items():
        if doubt not in DOUBTS:
            return f'"{doubt}" is unknown. {suggestion(str(doubt), DOUBTS)}'
        if answer not in DOUBTS[doubt][1]:
            return f'"{answer}" is no answer to "{doubt}". {suggestion(str(answer), DOUBTS[doubt][1])}'
    return ""


def settled(readings: Sequence[Effect], vocabulary: Vocabulary) -> list[Effect]:
    """Those of a sentence's readings that the game's conventions leave, as they would have them."""
    found = list(dict.fromkeys(map(_on_the_one_rival, readings)) if vocabulary.is_for_two else readings)
    if not vocabulary.conventions:
        return found
    for doubt, is_a_sign in (("get", _always_holds), ("have 3", _is_exact)):
        if doubt == "get" and any(map(_may_be_a_moment, found)):
            continue
        if (answer := vocabulary.convention(doubt)) and len(found) > 1:
            signs = [sum(map(is_a_sign, nodes_in(reading))) for reading in found]
            wanted = max(signs) if answer in ("always", "exactly") else min(signs)
            found = [reading for reading, count in zip(found, signs, strict=True) if count == wanted]
            if answer == "always" and min(signs) < wanted:
                found = list(map(_lasting_by_convention, found))
    return [_as_an_ability(reading, vocabulary) for reading in found]


def _on_the_one_rival(node: Any) -> Any:
    """In a game for two, what always holds for the opponent's cards needs nobody to be chosen."""
    if isinstance(node, Boost) and node.standing:
        return everyone_of(node)
    return with_parts(node, _on_the_one_rival) if isinstance(node, Steps | Meant | For | Trigger) else node


def _may_be_a_moment(effect: Effect) -> bool:
    """After a heading such as "Summon:", cards may "get" once what they would else get always."""
    steps = steps_of(effect.body) if isinstance(effect, Meant) and effect.takes_line else ()
    return any(isinstance(step, Boost) and not (step.condition or step.standing) for step in steps)


def _always_holds(node: object) -> bool:
    return isinstance(node, Boost) and node.standing


def _lasting_by_convention(node: Any) -> Any:
    if isinstance(node, Boost):
        return replace(node, lasts_by_convention=node.standing and node.span == "in play" and not node.condition)
    return with_parts(node, _lasting_by_convention)


def is_presumed_to_stay(effect: Effect) -> bool:
    """Whether only the convention for "get" says that it is the text of a card that stays in play."""
    boosts = (step for step in steps_of(effect) if isinstance(step, Boost))
    return any(boost.lasts_by_convention and not boost.is_of_itself for boost in boosts)


def _is_exact(node: object) -> bool:
    return isinstance(node, Check) and node.comparison == "=="


def _as_an_ability(effect: Effect, vocabulary: Vocabulary) -> Effect:
    if isinstance(effect, Meant):
        return replace(effect, body=_as_an_ability(effect.body, vocabulary))
    if vocabulary.convention("price") and any(
        isinstance(one, Attempt) and one.is_heading for one in steps_of(effect)[:1]
    ):
        return Meant(replace(ABILITY, body=effect, only_if=(YOUR_TURN,)), takes_line=True)
    if isinstance(effect, Trigger) and effect.is_ability and vocabulary.convention("on your turn"):
        return replace(effect, once=effect.once or (YOUR_TURN in effect.only_if and not is_priced(effect.body)))
    return effect
