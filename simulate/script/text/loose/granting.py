"""Triggers and abilities that are given to other cards, or that are set up on a card just spoken of."""

from evenhand.simulate.script.text.grammar.cards import NOT_THIS, THIS_CARD, THOSE, placed
from evenhand.simulate.script.text.grammar.moves import anothers
from evenhand.simulate.script.text.loose.rules import reword, rule, words
from evenhand.simulate.script.text.reading.parsing import Parse
from evenhand.simulate.script.text.spans import is_group
from evenhand.simulate.script.text.tree import (
    END_OF_TURN,
    EVERYWHERE_IN_PLAY,
    IN_PLAY,
    IT,
    THIS,
    USUAL,
    YOU,
    Cards,
    Effect,
    Happening,
    Move,
    Span,
    Trigger,
    Who,
    Zone,
    in_order,
    nodes_in,
    replace,
    swapped,
    unwrapped,
)

words("event card", {"it|that card|that {_:trait}": THOSE})


@rule("granted", "[:] {effect:sentence} {_:the end}")
def _granted(parse: Parse, effect: Effect) -> Trigger | None:
    effect = unwrapped(effect)
    is_plain = isinstance(effect, Trigger) and not (effect.span or effect.once or effect.also or effect.pile)
    return effect if isinstance(effect, Trigger) and is_plain and not effect.waits_on_a_card else None


@rule("statement", "{cards:group} (gain|get) [the ability] {trigger:granted}")
@rule("action", "give {cards:group} [the ability] {trigger:granted}")
def _gains(parse: Parse, cards: Cards, trigger: Trigger) -> Effect | None:
    """Of a group, "gain" may be meant to hold always."""
    found = placed(parse, cards, EVERYWHERE_IN_PLAY)
    is_in_doubt = is_group(cards) and parse.tokens[0].stem not in ("give", "until")
    return replace(trigger, bearer=found, laid="given") if found and not is_in_doubt else None


@rule("statement", "({cards:group}|{cards:host}) have [the ability] {trigger:granted}")
def _have(parse: Parse, cards: Cards, trigger: Trigger) -> Effect | None:
    """It is this card that waits, for the event to come to any of yours."""
    is_yours = cards.zone and cards.zone.pile in (USUAL, IN_PLAY) and cards.zone.who in (Who(), Who(of=YOU))
    if not (is_group(cards) and is_yours and trigger.happening.cards == THIS_CARD) or trigger.only_if:
        return None
    if any(
        isinstance(node, Cards) and node.zone and node.zone.pile not in (THIS, IT, "deck")
        for node in nodes_in(trigger.body)
    ):
        return None  # After another card, "it" would no longer be the one that has the trigger.
    # This card is heard apart, as it hears of itself even when it has left play.
    others = replace(trigger.happening, cards=Cards(cards.test + NOT_THIS, Zone(IN_PLAY, Who(of=YOU))))
    itself = (replace(trigger.happening, cards=Cards(cards.test, Zone(THIS))),) * (NOT_THIS[0] not in cards.test)
    return replace(trigger, happening=others, also=itself, body=swapped(trigger.body, Zone(THIS), Zone(IT)))


@rule("action", "((gain|take) control of|steal|borrow) {cards:single card} {span}")
def _borrow(parse: Parse, cards: Cards, span: Span) -> Effect | None:
    area = parse.vocabulary.play_area
    if span != "turn" or not area or area.shared or not (cards.zone and cards.zone.pile in (IN_PLAY, IT)):
        return None
    yours = Zone(area.name, Who())
    back = Trigger(Happening(END_OF_TURN), Move("put", THIS_CARD, yours), "game", once=True)
    return in_order(
        Move("choose", anothers(cards)), replace(back, bearer=THOSE, laid="lent"), Move("put", THOSE, yours)
    )


reword(
    "statement",
    {
        "give {whom:single card} {stats} and {text:granted}": "give {whom} {stats}, then give it {text}",
        "{whom:single card} (get|gain) {stats} and [gain] {text:granted}": "give {whom} {stats}, then give it {text}",
    },
    read_as="body",
)
