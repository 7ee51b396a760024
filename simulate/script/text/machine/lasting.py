"""Changes to counters under prevention, triggers that are set off, and the end of what lasts."""

from evenhand.simulate.script.library.bridge import number_of, numbered, plan, some, the, the_game, unrolled
from evenhand.simulate.script.library.cards import NO_OWNER, Card
from evenhand.simulate.script.text.machine.bridge import Context, enters
from evenhand.simulate.script.text.machine.codes import (
    ENDLESS,
    HARM_NUMBERS,
    NOBODY,
    ROUND_ENDS,
    TURN_ENDS,
    TURN_STARTS,
    Harm,
    Is,
    Laid,
    Lasts,
    Once,
    Until,
)
from evenhand.simulate.script.text.machine.judging import (
    altered_against,
    group_of,
    holds,
    last_owner_of,
    owner_of,
    passes,
    sum_over_sources,
)
from evenhand.simulate.script.text.machine.state import (
    NO_CARD,
    Lasting,
    Scene,
    Texts,
    Waiting,
    at,
    has_bit,
    is_in_play,
    row_of,
)
from evenhand.simulate.script.text.machine.telling import tell_prevented

UNCHECKED = True

MOST_DOUBLINGS = 16


def set_base(seat: int, number: int, value: int) -> None:
    for place, name in unrolled(plan().text.counters_in_order):
        if number == place:
            setattr(the_game().players[seat], name, value)
    for place, name in unrolled(plan().text.statuses_in_order):
        if number == place:
            setattr(the_game().players[seat], name, value != 0)


def unprevented_change(seat: int, number: int, by: int) -> int:
    """A counter's two harms are its loss and its gain."""
    left = unprevented(2 * number + int(by > 0), seat, NOBODY, NOBODY, abs(by))
    return left if by > 0 else -left


def change_beneath(seat: int, number: int, by: int) -> int:
    """What is left of a change to a counter, once a loss has used up what was gained for a while."""
    lasting = the(Texts).lasting
    for place in range(len(lasting) if by < 0 else 0):
        record, you, source, target, size = lasting[place]
        if target == seat and at(record) == Lasts.BOOST and at(record + 2) == number and at(record + 10):
            used = max(min(size, -by), 0)
            lasting[place] = Lasting(record, you, source, target, size - used)
            by += used
    return by


def unprevented(harm: int, target: int, dealer: int, card: int, size: int) -> int:
    """`card` is the one that it comes from."""
    is_altered = size > 0 and has_bit(the(Texts).prevented, harm)
    return _what_is_left(harm, target, dealer, card, size) if is_altered else size


def _what_is_left(harm: int, target: int, dealer: int, card: int, size: int) -> int:
    """It is altered for its card, its dealer and its target, and then prevented, by the oldest prevention first."""
    first = plan().text.first_harm + HARM_NUMBERS * harm
    for number in range(-4, Harm.NONE + 1):
        # Below 0, the card and the dealer both add before either doubles.
        kind = Harm.DEAL_MORE + (number + 4) // 2 if number < 0 else number
        bearer = target if number >= 0 else dealer if number % 2 else NOBODY if card == NOBODY else NO_CARD + 1 + card
        if bearer == NOBODY:
            continue
        adds = kind in (Harm.MORE, Harm.DEAL_MORE)
        found = altered_against(size if adds else 0, first + kind, bearer, card if number >= 0 else NOBODY)
        size = found if adds else size << min(found, MOST_DOUBLINGS) if kind != Harm.NONE else 0 if found else size
        if size == 0:
            return 0
    lasting, place = the(Texts).lasting, 0
    while size > 0 and place < len(lasting):
        record, you, source, aimed_at, left = lasting[place]
        if at(record) == Lasts.SHIELD and at(record + 2) == harm and aimed_at == target:
            stopped = min(size, left)
            size -= stopped
            tell_prevented(source, stopped)
            if stopped == left or at(record + 3):
                lasting.pop(place)
                continue
            lasting[place] = Lasting(record, you, source, aimed_at, left if left == ENDLESS else left - stopped)
        place += 1
    return size


def set_off(event: int, doer: int, done_to: int, card: int, number: int) -> None:
    texts = the(Texts)
    if plan().text.events and has_bit(texts.remembered, event):
        texts.history.append((event, doer, card))
    if has_bit(texts.awaited, event):
        _line_up_all(Waiting(texts.depth, event, NOBODY, NOBODY, doer, done_to, card, number))


@enters(Context.RUNNING)
def _line_up_all(happened: Waiting) -> None:
    """The triggers that wait for this: those that were set up, and then those of the texts at work."""
    texts, doer, card, place = the(Texts), happened.doer, happened.card, 0
    while place < len(texts.lasting):
        record, you, source, target, _ = texts.lasting[place]
        awaits, laid = at(record + 8) if at(record) == Lasts.BOOST else record, _laid(texts.lasting[place])
        if laid == Laid.GIVEN:
            you = holder_of(source, you)
        is_of_another = laid > Laid.GIVEN and card != target - NO_CARD - 1
        # A card that has come back into play is as good as another.
        is_of_another = is_of_another or (laid == Laid.LEFT_BEHIND and is_in_play(card))
        is_set_off = not is_of_another and _is_set_off(awaits, you, source, happened)
        if is_set_off and awaits == record:
            _line_up(record, you, source, happened)
        if is_set_off and (at(record + 8) or laid == Laid.LEFT_BEHIND):
            texts.lasting.pop(place)
        else:
            place += 1
    heard_itself = sum_over_sources(lambda source, you, pile: _tell(source, you, pile, happened))
    if card != NOBODY and heard_itself == 0:
        # "When this dies" works though the card has left play.
        _hear(card, holder_of(card, doer), NO_CARD, happened)


def holder_of(card: int, otherwise: int) -> int:
    owner = last_owner_of(numbered(Card, card))
    return otherwise if owner == NO_OWNER else owner


def _laid(lasting: Lasting) -> int:
    """How a trigger is set up on a card, or NOBODY for anything else."""
    return lasting.amount if lasting.target > NO_CARD and at(lasting.record) == Lasts.TRIGGER else NOBODY


def _tell(source: int, you: int, pile: int, happened: Waiting) -> int:
    """Returns 1 for the event's own card.

    A card outside play waits whatever its face, and is read only when its time comes. So nothing that is waiting
    tells a search what a hand holds.
    """
    depth, event, _, _, doer, done_to, card, number = happened
    if pile == NOBODY or source == card or not has_bit(the(Texts).awaited_in_piles, event):
        _hear(source, you, pile, happened)
    else:
        the(Texts).waiting.append(Waiting(depth, -1 - event, you, source, doer, done_to, card, number))
    return int(source == card)


def hear_now(place: int) -> None:
    """Put in the place of a card that waits unread those of its triggers that the event sets off."""
    waiting = the(Texts).waiting
    depth, event, you, source, doer, done_to, card, number = waiting.pop(place)
    pile, before = some(numbered(Card, source)._pile), len(waiting)
    if pile._owner == you:
        _hear(source, you, number_of(pile) - you, Waiting(depth, -1 - event, 0, 0, doer, done_to, card, number))
    for _ in range(len(waiting) - before):
        waiting.insert(place, waiting.pop())


def _hear(source: int, you: int, pile: int, happened: Waiting) -> None:
    """`pile` is NOBODY in play and NO_CARD for a card that hears only of itself."""
    records, is_its_card = at(the(Texts).standing + row_of(source)), source == happened.card
    for entry in range(records + 1, records + 1 + at(records)):
        record = at(entry)
        if at(record) == Lasts.TRIGGER:
            is_live = at(record + 10) == pile or (
                is_its_card and at(record + 10) == NOBODY and _is_about_itself(record)
            )
            is_spent = at(record + 8) != Once.NO and (record, source, at(record + 8)) in the(Texts).spent
            if is_live and not is_spent and _is_set_off(record, you, source, happened):
                _line_up(record, you, source, happened)
                if at(record + 8):
                    the(Texts).spent.append((record, source, at(record + 8)))


def _is_about_itself(record: int) -> bool:
    return at(at(record + 4)) == Is.THIS and at(at(record + 4) + 1) == 0


def _is_set_off(record: int, you: int, source: int, happened: Waiting) -> bool:
    if at(record) != Lasts.TRIGGER or at(record + 2) != happened.first_step:
        return False
    scene = Scene(you, source, 0, happened.doer)
    if not group_of(at(record + 3), scene) >> happened.doer & 1 and not at(record + 11):
        return False
    if at(record + 4) and (happened.card == NOBODY or not passes(at(record + 4), numbered(Card, happened.card), scene)):
        return False
    if at(record + 5) and (happened.done_to == NOBODY or not group_of(at(record + 5), scene) >> happened.done_to & 1):
        return False
    if not at(record + 6) <= happened.number <= at(record + 7):
        return False
    return all(holds(at(entry), scene) for entry in range(record + 13, record + 13 + at(record + 12)))


def _line_up(record: int, you: int, source: int, happened: Waiting) -> None:
    depth, _, _, _, doer, done_to, card, number = happened
    the(Texts).waiting.append(Waiting(depth, at(record + 9), you, source, doer, done_to, card, number))


def expire(moment: int) -> None:
    """End what lasts until this moment: the start or the end of the turn under way, or the end of the round."""
    lasting, spent = the(Texts).lasting, the(Texts).spent
    for place in range(len(lasting) - 1, -1, -1):
        record, you, source, target, size = lasting[place]
        if moment == TURN_ENDS and _laid(lasting[place]) == Laid.LEFT_BEHIND:
            lasting.pop(place)
        elif _ends_at(moment, at(record + 1), you, target):
            if at(record - 1):
                lasting[place] = Lasting(at(record - 1), you, source, target, size)
            else:
                lasting.pop(place)
    for place in range(len(spent) - 1, -1, -1):
        if moment != TURN_ENDS and spent[place][2] == (Once.IN_A_TURN if moment == TURN_STARTS else Once.IN_A_ROUND):
            spent.pop(place)


def _ends_at(moment: int, until: int, you: int, target: int) -> bool:
    if moment == ROUND_ENDS:
        return until == Until.ROUND_ENDS
    if until in (Until.THEIR_TURN, Until.THEIR_TURN_ENDS):
        bearer = owner_of(numbered(Card, target - NO_CARD - 1)) if target > NO_CARD else target
        you = you if bearer == NO_OWNER else bearer
    if moment == TURN_STARTS:
        return until in (Until.NEXT_TURN, Until.THEIR_TURN) and you == the(Texts).current
    is_theirs = until in (Until.YOUR_TURN_ENDS, Until.THEIR_TURN_ENDS) and you == the(Texts).current
    return is_theirs or until == Until.TURN_ENDS


def left_play(card: Card, holder: int) -> None:
    lasting = the(Texts).lasting
    for place in range(len(lasting) - 1, -1, -1):
        record, you, source, aimed_at, _ = lasting[place]
        is_on_it = aimed_at == NO_CARD + 1 + number_of(card) and at(record + 1) != Until.ANYWHERE
        if is_on_it and _laid(lasting[place]) not in (NOBODY, Laid.LEFT_BEHIND):
            is_its_own = _laid(lasting[place]) == Laid.GIVEN and holder != NO_OWNER
            lasting[place] = Lasting(record, holder if is_its_own else you, source, aimed_at, Laid.LEFT_BEHIND)
        elif is_on_it or (source == number_of(card) and at(record + 1) == Until.SOURCE_LEAVES):
            lasting.pop(place)


def note_fallen(card: int, holder: int) -> None:
    fallen = the(Texts).fallen
    for place in range(len(fallen) - 1, -1, -1):
        if fallen[place][0] == card:
            fallen.pop(place)
    fallen.append((card, holder))


def unaffected_by(source: int) -> int:
    seats = 0
    for record, _, _, seat, card in the(Texts).lasting:
        if at(record) == Lasts.UNAFFECTED and card == source:
            seats |= 1 << seat
    return seats


def affect_again(source: int) -> None:
    lasting = the(Texts).lasting
    for place in range(len(lasting) - 1, -1, -1):
        if at(lasting[place].record) == Lasts.UNAFFECTED and lasting[place].amount == source:
            lasting.pop(place)
