"""The steps that pick cards, and those that do something with the cards that were picked."""

from evenhand.simulate.script.library.bridge import RuleError, number_of, numbered, plan, some, the, the_game, unrolled
from evenhand.simulate.script.library.cards import NO_OWNER, Card, Pile
from evenhand.simulate.script.text.machine.asking import at_random, choose_cards, choose_order
from evenhand.simulate.script.text.machine.bridge import call_own
from evenhand.simulate.script.text.machine.codes import ABSENT, DID, MANY, NOBODY, Is, Order, Pick, Verb, Where
from evenhand.simulate.script.text.machine.judging import (
    CardTest,
    amount,
    card_number,
    group_of,
    is_banned,
    is_for,
    next_to,
    owner_of,
    passes,
    seat_of,
    sum_over,
)
from evenhand.simulate.script.text.machine.state import NO_CARD, Scene, Texts, at, in_table, slot

UNCHECKED = True


def pick_cards(selection: int, seat: int, verb: int, variable: int, scene: Scene) -> None:
    picked, pick, zone = the(Texts).picked, at(selection), at(selection + 1)
    picked.clear()
    count = max(amount(at(selection + 3), scene), 0)
    if pick >= Pick.TOP:
        while True:
            _from_an_end(_one_pile(zone, scene), count, pick != Pick.BOTTOM)
            if pick != Pick.UNTIL or len(picked) < count or passes(at(selection + 2), picked[-1], scene):
                break
            count += 1
            picked.clear()
    else:
        sum_over(zone, scene, lambda card: _consider(card, at(selection + 2), scene))
        if at(selection + 5):
            _keep_best(at(selection + 4), at(selection + 5))
    if plan().text.bans:
        is_aimed = verb == Verb.TARGET and pick in (Pick.EXACTLY, Pick.UP_TO, Pick.ANY)
        _keep_allowed(at(selection + 8), seat, plan().text.ban_on_targeting_cards if is_aimed else NOBODY)
    if pick == Pick.RANDOM:
        for place in range(min(count, len(picked))):
            other = picked.index(at_random(picked[place:]))
            picked[place], picked[other] = picked[other], picked[place]
        while len(picked) > count:
            picked.pop()
    elif pick in (Pick.EXACTLY, Pick.UP_TO, Pick.ANY):
        if verb == Verb.SEARCH or at(at(selection + 2)) != Is.END or at(selection + 5):
            # Being offered a card for what it is tells the chooser what it is.
            for card in picked:
                if not card._seen >> seat & 1:
                    card.show(the_game().players[seat])
        most = len(picked) if pick == Pick.ANY else count
        chosen = choose_cards(the_game().players[seat], verb, picked, count if pick == Pick.EXACTLY else 0, most)
        picked.clear()
        picked.extend(chosen)
    needs_some = pick in (Pick.UP_TO, Pick.ANY) or (pick == Pick.ALL and (at(zone) != Where.PILES or at(selection + 6)))
    if len(picked) < (1 if needs_some else 0 if pick == Pick.ALL else count):
        slot(scene, DID).value = 0
    slot(scene, MANY).value = len(picked)
    if at(zone) == Where.HELD and at(selection + 7):
        _drop(scene.base + at(zone + 1), True)
    if variable:
        forget(scene.base + variable)
        for card in picked:
            the(Texts).held.append((scene.base + variable, card))


def _consider(card: Card, test: int, scene: Scene) -> int:
    if passes(test, card, scene):
        the(Texts).picked.append(card)
    return 0


def _keep_allowed(ban: int, seat: int, ban_on_card: int) -> None:
    picked = the(Texts).picked
    for place in range(len(picked) - 1, -1, -1):
        card = number_of(picked[place])
        if is_banned(ban, seat, card) or is_banned(ban_on_card, NO_CARD + 1 + card, NOBODY):
            picked.pop(place)


def _keep_best(number: int, sign: int) -> None:
    picked, best = the(Texts).picked, ABSENT
    for card in picked:
        if card_number(card, number) != ABSENT:
            best = max(best, sign * card_number(card, number))
    for place in range(len(picked) - 1, -1, -1):
        if best == ABSENT or card_number(picked[place], number) != sign * best:
            picked.pop(place)


def _one_pile(zone: int, scene: Scene) -> Pile[Card]:
    seats, seat = group_of(at(zone + 1), scene), 0
    while seats >> seat > 1 and not at(zone + 4):
        seat += 1
    return numbered(Pile, at(zone + 3) + seat)


def _from_an_end(pile: Pile[Card], count: int, from_top: bool) -> None:
    cards, picked = pile._cards, the(Texts).picked
    if len(cards) < count and pile._refill is not None:
        # The cards that are left stay on top of those that are shuffled in.
        picked.extend(cards)
        cards.clear()
        pile._replenish()
        for card in picked:
            cards.append(card)
            pile._expose(card)
        picked.clear()
    for place in range(min(count, len(cards))):
        picked.append(cards[len(cards) - 1 - place if from_top else place])


def forget(variable: int) -> None:
    _drop(variable, False)


def _drop(variable: int, only_picked: bool) -> None:
    held = the(Texts).held
    for place in range(len(held) - 1, -1, -1):
        if held[place][0] == variable and (not only_picked or held[place][1] in the(Texts).picked):
            held.pop(place)


def pile_for(destination: int, owner: int, seat: int, scene: Scene) -> Pile[Card]:
    """A destination is: the first pile, whether it is shared, and a player, or NOBODY for the card's owner."""
    if at(destination + 1):
        return numbered(Pile, at(destination))
    named = at(destination + 2) != NOBODY
    return numbered(
        Pile, at(destination) + (seat_of(at(destination + 2), scene) if named else seat if owner == NO_OWNER else owner)
    )


def move_cards(destination: int, seat: int, order: int, scene: Scene) -> None:
    """With no destination, they go back on top of the pile that they are in."""
    picked = the(Texts).picked
    if order & Order.CHOSEN and len(picked) > 1:
        chosen = choose_order(the_game().players[seat], picked)
        picked.clear()
        picked.extend(chosen)
    keeps_first_on_top = (order & Order.CHOSEN or destination == 0) and not order & Order.BOTTOM
    for place in range(len(picked)):
        card = picked[len(picked) - 1 - place if keeps_first_on_top else place]
        if card._pile is None:
            raise RuleError("a text moves a card that is a row of the table, and in no pile. Resolve a copy of it")
        owner = owner_of(card)
        if order >= Order.LEFT:
            owner = next_to(owner, 1 if order & Order.LEFT else -1)
        pile = pile_for(destination, owner, seat, scene) if destination else some(card._pile)
        if plan().text.mixes_classes and not in_table(at(the(Texts).accepts + number_of(pile)), card._row):
            raise RuleError("a text moves a card into a pile that is declared for another class of cards")
        if not (pile is card._pile and pile._active):
            card.move_to(pile, order & Order.BOTTOM != 0)
    if order & Order.SHUFFLED:
        for place, card in enumerate(picked):
            if not any(picked[earlier]._pile is card._pile for earlier in range(place)):
                some(card._pile).shuffle()


def announce(event: int, seat: int, card: Card, scene: Scene) -> None:
    """Call the game's own event for a built-in verb, such as "you discard {cards}"."""
    for place, method in unrolled(plan().text.verb_events_in_order):
        if event == place and is_for(method.card_class_number, card):
            call_own(method, seat, 1, 0, seat, CardTest(0, scene), number_of(card), 0, 0)
