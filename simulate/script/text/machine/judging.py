"""Works out who, which cards, how many and whether, with lasting effects counted in. It changes nothing."""

from collections.abc import Callable
from typing import Any, NamedTuple

from evenhand.simulate.script.library.bridge import number_of, numbered, plan, rows_of, some, the, the_game, unrolled
from evenhand.simulate.script.library.cards import NO_OWNER, Card, Pile
from evenhand.simulate.script.library.places import Place
from evenhand.simulate.script.text.machine.asking import throw
from evenhand.simulate.script.text.machine.bridge import Context, call_own, enters, is_within
from evenhand.simulate.script.text.machine.codes import (
    ABSENT,
    LEAVING_ONE,
    NOBODY,
    TRAIT,
    Among,
    Compare,
    Is,
    Lasts,
    Look,
    Until,
    Where,
)
from evenhand.simulate.script.text.machine.state import NO_CARD, Scene, Texts, at, has_bit, in_table, row_of, slot

UNCHECKED = True

JUDGED = -4


class CardTest(NamedTuple):
    """What a game's own method gets for `{cards}`. Call it with a card."""

    test: int
    scene: Scene

    def __call__(self, card: Any) -> bool:
        return passes(self.test, numbered(Card, number_of(card)), self.scene)


def seat_of(player: int, scene: Scene) -> int:
    return scene.you if player == 0 else scene.judged if player == JUDGED else slot(scene, player).value


def place_of(seat: int) -> Place | None:
    if plan().text.place_field:
        place = getattr(the_game().players[seat], plan().text.place_field)
        return None if place is None else numbered(Place, number_of(place))
    return None


def steps_between(seat: int, other: int) -> int:
    here, there = place_of(seat), place_of(other)
    return NOBODY if here is None or there is None else some(here).distance(some(there))


def group_of(group: int, scene: Scene) -> int:
    """The seats as bits. Those who are out belong to no group, though they can still be named."""
    among, seat = at(group), seat_of(at(group + 1), scene)
    if seat == NOBODY:
        return 0
    if among == Among.SELF:
        return 1 << seat
    if among == Among.CURRENT:
        return 1 << the(Texts).current
    if among == Among.OWNER:
        return _owners(at(group + 4), scene)
    if among in (Among.LEFT, Among.RIGHT, Among.BESIDE):
        left, right = 1 << next_to(seat, 1), 1 << next_to(seat, -1)
        return (left if among == Among.LEFT else right if among == Among.RIGHT else left | right) & ~(1 << seat)
    players, seats = the_game().players, 0
    for step in range(len(players)):
        other = seat + step
        other -= len(players) if other >= len(players) else 0
        if players[other].out or (step == 0 and among != Among.ALL):
            continue
        if among in (Among.OPPONENTS, Among.ALLIES) and players[other]._sides_with(players[seat]) != (
            among == Among.ALLIES
        ):
            continue
        if (
            plan().text.place_field
            and at(group + 2) >= 0
            and not at(group + 2) <= steps_between(seat, other) <= at(group + 3)
        ):
            continue
        seats |= 1 << other
    left_out = seat_of(at(group + 7), scene) if at(group + 7) else NOBODY
    return seats if left_out == NOBODY else seats & ~(1 << left_out)


def next_to(seat: int, way: int) -> int:
    """The nearest seat to the left (1) or the right (-1) that is not out. With none, the seat itself."""
    players = the_game().players
    for step in range(1, len(players)):
        if not players[(seat + way * step) % len(players)].out:
            return (seat + way * step) % len(players)
    return seat


def owner_of(card: Card) -> int:
    return NO_OWNER if card._pile is None else some(card._pile)._owner


def last_owner_of(card: Card) -> int:
    """A card that has gone from play to a shared pile is still its player's, until the next turn."""
    owner = owner_of(card)
    for fallen, holder in the(Texts).fallen:
        owner = holder if owner == NO_OWNER and fallen == number_of(card) else owner
    return owner


def _owners(zone: int, scene: Scene) -> int:
    if at(zone) == Where.THIS:
        owner = last_owner_of(numbered(Card, scene.source))
        return 1 << (scene.you if owner == NO_OWNER else owner)
    seats = 0
    for variable, card in the(Texts).held:
        if variable == scene.base + at(zone + 1) and last_owner_of(card) != NO_OWNER:
            seats |= 1 << last_owner_of(card)
    return seats


def sum_over(zone: int, scene: Scene, worth: Callable[[Card], int]) -> int:
    """Goes through a zone's cards, each pile from the top, and adds up what each is worth."""
    total = 0
    if at(zone) == Where.THIS:
        return worth(numbered(Card, scene.source))
    if at(zone) == Where.HELD:
        for variable, card in the(Texts).held:
            if variable == scene.base + at(zone + 1):
                total += worth(card)
        return total
    seats = group_of(at(zone + 1), scene)
    for entry in range(zone + 3, zone + 3 + 2 * at(zone + 2), 2):
        for seat in range(1 if at(entry + 1) else len(the_game().players)):
            if at(entry + 1) or seats >> seat & 1:
                cards = numbered(Pile, at(entry) + seat)._cards
                for place in range(len(cards) - 1, -1, -1):
                    total += worth(cards[place])
    return total


def _is_within(zone: int, card: Card, scene: Scene) -> bool:
    if at(zone) == Where.THIS:
        return number_of(card) == scene.source
    if at(zone) == Where.HELD:
        return any(variable == scene.base + at(zone + 1) and other is card for variable, other in the(Texts).held)
    if card._pile is None:
        return False
    pile = some(card._pile)
    for entry in range(zone + 3, zone + 3 + 2 * at(zone + 2), 2):
        if number_of(pile) == at(entry) + max(pile._owner, 0):
            return at(entry + 1) == 1 or group_of(at(zone + 1), scene) >> pile._owner & 1 == 1
    return False


def compares(left: int, accepted: int, right: int) -> bool:
    return accepted & (Compare.LESS if left < right else Compare.EQUAL if left == right else Compare.MORE) != 0


def passes(test: int, card: Card, scene: Scene) -> bool:
    has_one = False
    while at(test) != Is.END:
        if not has_one:
            kind, about = at(test), at(test + 3)
            if kind == Is.ROW:
                has = in_table(about, card._row)
            elif kind == Is.THIS:
                has = number_of(card) == scene.source
            elif kind == Is.WITHIN:
                has = _is_within(about, card, scene)
            elif kind == Is.OWNED:
                owner = last_owner_of(card)
                has = group_of(about, scene) >> (scene.judged if owner == NO_OWNER else owner) & 1 == 1
            elif plan().text.card_questions_in_order and kind == Is.OWN:
                has = _own_trait(about, card, scene)
            elif plan().text.events and kind == Is.LATELY:
                has = any(event == about and its == number_of(card) for event, _, its in the(Texts).history)
            elif plan().text.card_place_field and kind >= Is.STANDS:
                has = _lies_there(test, card, scene)
            else:
                value = card_number(card, about)
                limit = 0 if kind == Is.KEYWORD else plain_amount(at(test + 5), scene)
                has = value != ABSENT and limit != ABSENT and compares(value, at(test + 4), limit)
            has_one = has != (at(test + 1) == 1)
        if at(test + 2):
            if not has_one:
                return False
            has_one = False
        test += TRAIT
    return True


def _place_under(card: Card) -> Place | None:
    place = getattr(card, plan().text.card_place_field)
    return None if place is None else numbered(Place, number_of(place))


def _lies_there(trait: int, card: Card, scene: Scene) -> bool:
    there, about = _place_under(card), at(trait + 3)
    if there is None:
        return False
    if at(trait) == Is.STANDS:
        return in_table(about, number_of(some(there)))
    here = _place_under(numbered(Card, scene.source)) if about != 1 and scene.source < NO_CARD else None
    if here is None and about != 2:
        here = place_of(scene.you)
    return here is not None and at(trait + 4) <= some(here).distance(some(there)) <= at(trait + 5)


def _own_trait(question: int, card: Card, scene: Scene) -> bool:
    for place, method in unrolled(plan().text.card_questions_in_order):
        if question == place and is_for(method.card_class_number, card):
            return call_own(method, scene.you, 0, 0, 0, 0, number_of(card), source_number(scene.source), 0) != 0
    return False


def is_for(class_number: int, card: Card) -> bool:
    """Whether the card is of the class that a method is written for."""
    if plan().text.mixes_classes:
        return in_table(at(the(Texts).accepts - 1 - class_number), card._row)
    return True


def base_of(seat: int, number: int) -> int:
    """A player's counter or status, beneath any lasting effect."""
    for place, name in unrolled(plan().text.player_fields_in_order):
        if number == place:
            return int(getattr(the_game().players[seat], name))
    return 0


def counter_of(seat: int, number: int) -> int:
    return altered(base_of(seat, number), number, seat)


def shared_counter(counter: int) -> int:
    for place, name in unrolled(plan().text.shared_counters_in_order):
        if counter == place:
            return int(getattr(the_game(), name))
    return 0


def shared_number(counter: int) -> int:
    return altered(shared_counter(counter), plan().text.first_shared + counter, the(Texts).current)


def base_on(card: Card, number: int) -> int:
    for place, name in unrolled(plan().text.card_fields_in_order):
        if number == place:
            return int(getattr(card, name))
    return at(the(Texts).printed + card._row * plan().text.printed_count + number - plan().text.first_printed)


def card_number(card: Card, number: int) -> int:
    base = base_on(card, number)
    return ABSENT if base == ABSENT else altered(base, number, NO_CARD + 1 + number_of(card))


def altered(base: int, number: int, target: int) -> int:
    return altered_against(base, number, target, NOBODY)


def altered_against(base: int, number: int, target: int, card: int) -> int:
    """A number with the lasting effects on it, and for a harm those against the card that it comes from.

    They add up, and take nothing below 0. Those that leave 1 go first.
    """
    if not is_within(Context.LASTING) and has_bit(the(Texts).altered, number):
        total = _lasting_on(number, target, card)
        first = (total + (1 << LEAVING_ONE - 1)) >> LEAVING_ONE
        return max(max(base + first, min(base, 1)) + total - first * (1 << LEAVING_ONE), min(base, 0))
    return base


def is_banned(ban: int, target: int, card: int) -> bool:
    """Whether a player or a card may not do it, to that card if there is one."""
    if not is_within(Context.LASTING) and ban != NOBODY and has_bit(the(Texts).altered, ban):
        return _lasting_on(ban, target, card) > 0
    return False


def sum_over_sources(worth: Callable[[int, int, int], int]) -> int:
    """Goes through the texts that may be at work, giving `worth` each one's source, player and pile.

    The player whose turn it is comes first; and of each player, the hero, the place, and the cards from the oldest.
    """
    texts, players, total = the(Texts), the_game().players, 0
    for step in range(len(players)):
        seat = texts.current + step - (len(players) if texts.current + step >= len(players) else 0)
        if players[seat].out:
            continue
        if plan().text.heroes_have_text:
            total += worth(NO_CARD + texts.first_hero + number_of(players[seat].hero), seat, NOBODY)
        if plan().text.places_have_text:
            place = place_of(seat)
            if place is not None:
                total += worth(NO_CARD + texts.first_place + number_of(place), seat, NOBODY)
        for entry in range(texts.live_piles + 1, texts.live_piles + 1 + 2 * at(texts.live_piles), 2):
            if step == 0 or not at(entry + 1):
                pile = numbered(Pile, at(entry) + (0 if at(entry + 1) else seat))
                for card in pile._cards:
                    total += worth(number_of(card), seat, NOBODY if pile._active else at(entry))
    return total


@enters(Context.LASTING)
def _lasting_on(number: int, target: int, card: int) -> int:
    """Within this, every number is read as it is beneath lasting effects, so that none can depend on itself."""
    total = sum_over_sources(
        lambda source, you, pile: _standing(number, target, card, source, you, False) if pile == NOBODY else 0
    )
    # A card's own price, and a ban on playing it, hold wherever it is.
    itself = target - NO_CARD - 1 if target > NO_CARD else card
    if itself != NOBODY:
        owner = owner_of(numbered(Card, itself))
        you = target if target < NO_CARD else the(Texts).current if owner == NO_OWNER else owner
        total += _standing(number, target, card, itself, you, True)
    for record, you, source, aimed_at, size in the(Texts).lasting:
        scene = Scene(you, source, 0, you)
        if _is_about(record, number, card, scene) and (
            aimed_at == target or (aimed_at == NOBODY and _covers(record, target, scene))
        ):
            total += _weighed(size, record) if holds(at(record + 5), scene) else 0
    return total


def _is_about(record: int, number: int, card: int, scene: Scene) -> bool:
    if at(record) != Lasts.BOOST or at(record + 2) != number:
        return False
    if (plan().text.bans or plan().text.harms) and at(record + 6):
        now = Scene(scene.you, scene.source, 0, the(Texts).current)
        return card != NOBODY and passes(at(record + 6), numbered(Card, card), now)
    return True


def _standing(number: int, target: int, card: int, source: int, you: int, anywhere: bool) -> int:
    records, total = at(the(Texts).standing + row_of(source)), 0
    for entry in range(records + 1, records + 1 + at(records)):
        record, scene = at(entry), Scene(you, source, 0, you)
        is_about = _is_about(record, number, card, scene) and (at(record + 1) == Until.ANYWHERE) == anywhere
        if is_about and _covers(record, target, scene) and holds(at(record + 5), scene):
            total += _weighed(amount(at(record + 4), scene), record)
    return total


def _weighed(size: int, record: int) -> int:
    return size * (1 << LEAVING_ONE) if at(record + 9) else size


def _covers(record: int, target: int, scene: Scene) -> bool:
    if at(record + 7):
        # A card that is nobody's, as in a market, counts as that of the player whose turn it is.
        now = Scene(scene.you, scene.source, 0, the(Texts).current)
        return target > NO_CARD and passes(at(record + 3), numbered(Card, target - NO_CARD - 1), now)
    return target < NO_CARD and group_of(at(record + 3), scene) >> target & 1 == 1


def plain_amount(record: int, scene: Scene) -> int:
    """One that counts no cards. It is ABSENT if it is the number of a card that was never picked."""
    look, found = at(record), 0
    if look == Look.NOTHING:
        return at(record + 1)
    if look == Look.SLOT:
        found = slot(scene, at(record + 7)).value
    elif look == Look.SHARED:
        found = shared_number(at(record + 7))
    elif look == Look.COUNTER:
        seats = group_of(at(record + 5), scene)
        for seat in range(len(the_game().players)):
            found += counter_of(seat, at(record + 7)) if seats >> seat & 1 else 0
    else:
        number = at(record + 7)
        if sum_over(at(record + 8), scene, lambda card: int(base_on(card, number) != ABSENT)) == 0:
            return ABSENT
        found = sum_over(
            at(record + 8), scene, lambda card: 0 if base_on(card, number) == ABSENT else card_number(card, number)
        )
    return _scaled(record, found)


def _scaled(record: int, found: int) -> int:
    per = at(record + 3)
    found = found if per == 1 else found // per if per > 0 else -(found // per)
    return at(record + 1) + at(record + 2) * (found if at(record + 4) < 0 else min(found, at(record + 4)))


def amount(record: int, scene: Scene) -> int:
    look, fold = at(record), at(record + 6)
    if look <= Look.COLUMN and fold == 0:
        found = plain_amount(record, scene)
        return 0 if found == ABSENT else found
    if not is_within(Context.LASTING) and look == Look.DICE:
        return at(record + 1) + throw(at(record + 2), at(record + 7))
    seats, found, is_first = group_of(at(record + 5), scene), 0, True
    for seat in range(len(the_game().players)):
        if seats >> seat & 1:
            one = _for_one(record, seat, scene)
            found = found + one if fold == 0 else one if is_first or one * fold > found * fold else found
            is_first = False
    return _scaled(record, found)


def _for_one(record: int, seat: int, scene: Scene) -> int:
    look, about = at(record), at(record + 7)
    if look == Look.CARDS:
        # To find who has most, the zone is the judged player's.
        theirs = Scene(scene.you, scene.source, scene.base, seat if at(record + 6) else scene.judged)
        return sum_over(about, theirs, lambda card: int(passes(at(record + 8), card, scene)))
    if look == Look.COUNTER:
        return counter_of(seat, about)
    if look == Look.OWN:
        return _own_amount(about, seat, scene)
    if look == Look.TURN:
        return int(seat == the(Texts).current)
    if plan().text.place_field and look == Look.STANDS:
        place = place_of(seat)
        return int(place is not None and in_table(about, number_of(some(place))))
    if plan().text.place_field and look == Look.STEPS:
        steps = steps_between(scene.you, seat)
        return steps - about if steps >= about else -ABSENT
    if plan().text.place_field and look == Look.PLACES:
        return sum(is_among(place, about, seat, 0) for place in rows_of(plan().text.place_class))
    if plan().text.events and look == Look.HISTORY:
        return _times_this_turn(about, at(record + 8), seat, scene)
    return 1


def is_among(place: Any, places: int, seat: int, further: int) -> bool:
    """`places` is: a table, and the least and the most steps from the player."""
    here, least = place_of(seat), at(places + 1)
    if not in_table(at(places), number_of(place)):
        return False
    if least < 0 or here is None:
        return least < 0
    steps = some(here).distance(numbered(Place, number_of(place)))
    return (least + further if least else 0) <= steps <= at(places + 2) + further


def _times_this_turn(event: int, test: int, seat: int, scene: Scene) -> int:
    times = 0
    for earlier, doer, card in the(Texts).history:
        if earlier == event and doer == seat:
            times += int(test == 0 or (card != NOBODY and passes(test, numbered(Card, card), scene)))
    return times


def _own_amount(call: int, seat: int, scene: Scene) -> int:
    """A call is: which method, the amounts n and m, a player, a test, the slot of a place, the zone of a second
    card, and a second player.
    """
    for place, method in unrolled(plan().text.questions_in_order):
        if at(call) == place:
            n, m, player = (
                plain_amount(at(call + 1), scene),
                plain_amount(at(call + 2), scene),
                seat_of(at(call + 3), scene),
            )
            if player != NOBODY:
                return int(
                    call_own(
                        method, seat, n, m, player, CardTest(at(call + 4), scene), 0, source_number(scene.source), 0
                    )
                )
    return 0


def source_number(source: int) -> int:
    """A source's number among the cards, the heroes or the places."""
    if source < NO_CARD:
        return source
    row, texts = source - NO_CARD, the(Texts)
    return row - (texts.first_place if row >= texts.first_place else texts.first_hero)


def holds_for(check: int, seat: int, scene: Scene) -> bool:
    """A check is: an amount, Compare, another amount, negated, a group, and whether one of the group is enough."""
    judging = Scene(scene.you, scene.source, scene.base, seat)
    return compares(amount(at(check), judging), at(check + 1), amount(at(check + 2), judging)) != (at(check + 3) == 1)


def holds(condition: int, scene: Scene) -> bool:
    """A condition is: how many checks, whether one is enough, and the checks."""
    if condition == 0:
        return True
    any_of = at(condition + 1) == 1
    for entry in range(condition + 2, condition + 2 + at(condition)):
        check = at(entry)
        seats, any_player = group_of(at(check + 4), scene), at(check + 5) == 1
        is_met = not any_player
        for seat in range(len(the_game().players)):
            if seats >> seat & 1 and holds_for(check, seat, scene) == any_player:
                is_met = any_player
        if is_met == any_of:
            return any_of
    return not any_of
