"""Texts that have one reading by the grammar, and another that a designer may as well have meant."""

import re
from collections.abc import Iterator
from itertools import pairwise

from evenhand.simulate.script.text import tree
from evenhand.simulate.script.text.conventions import SAY_HOW_LONG
from evenhand.simulate.script.text.counter_kinds import STATS, Sort, sort_of
from evenhand.simulate.script.text.tree import YOU, Cards, Effect, Trait, Who, nodes_in
from evenhand.simulate.script.text.vocabulary import Vocabulary

LOWERING = re.compile(r"remove|reduce|decrease|lower")
AIMING = re.compile(r"\b(target|opponent|enem|another player|other player)")
PUTTING_AWAY = re.compile(r"discard|trash")
GOES_ON_AFTER_A_QUOTATION = re.compile(r"""\S["”'’][ ,]+\w""")
OFFER_TO_ANY = re.compile(r"\bany(one|body)?( \w+){0,2} may\b")
SIGNED_DAMAGE = re.compile(r"[+−-] ?\d+\W*(damage|dmg)")
SAY_WHERE = 'Add "in play" or "in your hand"'


def second_meaning(whole: Effect, words: str, vocabulary: Vocabulary) -> str:
    """Why the text is refused, if it is. Only one with the right words is gone through again."""
    doubts = (
        _whose_loss(whole, words) if LOWERING.search(words) else (),
        _which_pile(whole, vocabulary) if PUTTING_AWAY.search(words) else (),
        _paid_or_free(whole) if "play" in words and _may_pay_to_play(vocabulary) else (),
        _once_or_for_each(whole) if OFFER_TO_ANY.search(words) else (),
        _shuffled_away(whole) if "top" in words and "shuffle" in words else (),
        _owned_where(whole) if "own" in words and _may_own_in_play(vocabulary) else (),
        _after_the_quotation(whole) if GOES_ON_AFTER_A_QUOTATION.search(words) else (),
        _wounds_or_blows(whole, words, vocabulary) if vocabulary.wounds else (),
        _tokens_or_bonus(whole, vocabulary) if vocabulary.card_counters and vocabulary.convention("get") else (),
    )
    return next((reason for reasons in doubts for reason in reasons), "")


def _whose_loss(whole: Effect, words: str) -> Iterator[str]:
    """On an attack, "remove 2 health" is the victim's loss. A price is always one's own."""
    for loss in nodes_in(whole):
        if not (isinstance(loss, tree.Change) and loss.unowned and loss.target == Who(of=YOU)):
            continue
        sort = sort_of(loss.counter)
        may_be_hostile = loss.unowned == "remove" or sort is Sort.VITAL or AIMING.search(words)
        if may_be_hostile and sort not in (Sort.AFFLICTION, Sort.BURDEN) and not _is_a_price(loss, whole):
            name = loss.counter.replace("_", " ")
            yield f'it does not say whose {name}. Write "you lose ...", or "an opponent loses ..."'


def _is_a_price(step: Effect, whole: Effect) -> bool:
    attempts = (node for node in nodes_in(whole) if isinstance(node, tree.Attempt))
    return any(node is step for attempt in attempts for node in nodes_in(attempt))


def _which_pile(whole: Effect, vocabulary: Vocabulary) -> Iterator[str]:
    """A card is discarded from the hand, unless it is known by something that it gets in play."""
    for move in nodes_in(whole) if vocabulary.has_play_area else ():
        if not isinstance(move, tree.Move) or not (zone := assumed_pile(move)):
            continue
        traits = (trait for group in move.cards.test for trait in group)
        if zone.pile == "hand" and any(_may_come_of_play(trait, move.cards, vocabulary) for trait in traits):
            yield f"such cards may be in play, and not in a hand. {SAY_WHERE}"
        if zone.who and zone.who.among == "all" and (move.actor != YOU or _is_a_price(move, whole)):
            yield 'they may be their own cards, or anyone\'s. Add "you control" or "they control"'


def assumed_pile(move: tree.Move) -> tree.Zone | None:
    """Where cards that are put away are taken from, if the text does not say."""
    return move.cards.zone if move.verb in ("discard", "trash") and move.cards.in_usual_pile else None


def _may_come_of_play(trait: Trait, cards: Cards, vocabulary: Vocabulary) -> bool:
    if trait.kind == "number":
        return trait.column in vocabulary.card_counters and (cards.pick == "all" or sort_of(trait.column) not in STATS)
    if trait.kind == "own":
        return cards.pick == "all" or any(
            own.name == trait.value and "this" in own.parameters for own in vocabulary.wordings
        )
    is_a_state = trait.kind in ("label", "keyword") and re.fullmatch(r"\w{2,}[^e]ed", trait.value.lower())
    return bool(is_a_state) and cards.pick == "all"


def _may_pay_to_play(vocabulary: Vocabulary) -> bool:
    """Where there is nowhere to buy a card from, its cost is for playing it."""
    return "cost" in vocabulary.columns and not (vocabulary.buys_cards or vocabulary.convention("play a card"))


def _may_own_in_play(vocabulary: Vocabulary) -> bool:
    """Where no cards are bought, what a deck holds is seldom counted."""
    return vocabulary.has_play_area and not (vocabulary.buys_cards or vocabulary.convention("you own"))


def _owned_where(whole: Effect) -> Iterator[str]:
    for term in nodes_in(whole):
        if isinstance(term, tree.Term) and term.zone and term.zone.pile == tree.OWNED and term.test:
            yield '"own" may count only those in play, or those in every pile. Write "control", or name the piles'


def _paid_or_free(whole: Effect) -> Iterator[str]:
    for move in nodes_in(whole):
        is_played = isinstance(move, tree.Move) and move.plays and not move.is_free
        if is_played and move.cards.zone.pile not in ("deck", tree.HELD):
            yield 'the card may have to be paid for. Add "for free", or write a phrase "play {card}" that pays'


def _once_or_for_each(whole: Effect) -> Iterator[str]:
    for loop in nodes_in(whole):
        is_for_several = isinstance(loop, tree.For) and loop.who.is_several
        if is_for_several and any(getattr(step, "actor", None) == YOU for step in nodes_in(loop.body)):
            yield 'what you do may be done once, or for each who takes up the offer. Write "each" or "an opponent"'


def _shuffled_away(whole: Effect) -> Iterator[str]:
    if not any(getattr(node, "verb", "") == "search for" for node in nodes_in(whole)):
        return
    for steps in (node.steps for node in nodes_in(whole) if isinstance(node, tree.Steps)):
        for before, after in pairwise(steps):
            last = tree.steps_of(before.body)[-1] if isinstance(before, tree.May) else before
            onto = last.to if isinstance(last, tree.Move) and last.verb == "put" else None
            if onto and isinstance(after, tree.Shuffle) and after.zone.pile == onto.pile:
                yield "it shuffles away the card that it has just put on top. Shuffle first"


def _after_the_quotation(whole: Effect) -> Iterator[str]:
    if any(isinstance(node, tree.Trigger) and node.laid == "given" for node in nodes_in(whole)):
        yield "what is given to a card must come last. Put any other words, such as how long, before it"


def _wounds_or_blows(whole: Effect, words: str, vocabulary: Vocabulary) -> Iterator[str]:
    """ "+2 damage" is mostly said of what a card deals, and wounds do not wear off."""
    nodes = list(nodes_in(whole))
    alters_a_harm = any(isinstance(node, tree.Boost) and node.alters.endswith("more") for node in nodes)
    for node in nodes:
        is_a_bonus = isinstance(node, tree.Boost) and node.alters == "number" and node.name in vocabulary.wounds
        is_put_on = isinstance(node, tree.Change) and node.counter in vocabulary.wounds
        if is_a_bonus or (is_put_on and SIGNED_DAMAGE.search(words) and not alters_a_harm):
            yield (
                'it may be the damage that is dealt, or the damage that has been taken. Write "deals 2 more damage", '
                'or "put 2 damage on ..."'
            )


def _tokens_or_bonus(whole: Effect, vocabulary: Vocabulary) -> Iterator[str]:
    """What is heaped on a card, as poison is, stays there even in a game whose bonuses do not."""
    for boost in nodes_in(whole):
        is_of_a_counter = isinstance(boost, tree.Boost) and boost.name in vocabulary.card_counters
        if is_of_a_counter and boost.lasts_by_convention and sort_of(boost.name) not in STATS:
            yield f"{boost.name.replace('_', ' ')} may be put on the cards once, for good. {SAY_HOW_LONG}"
