"""The loop that runs a program, one step after another, with the texts that it sets off nested within it."""

from evenhand.simulate.script.library.bridge import (
    RuleError,
    number_of,
    numbered,
    plan,
    rows_of,
    the,
    the_game,
    unrolled,
)
from evenhand.simulate.script.library.cards import Card, Pile
from evenhand.simulate.script.text.machine.asking import accepts, at_random, choose_option, choose_place, choose_players
from evenhand.simulate.script.text.machine.bridge import Context, call_own, enters
from evenhand.simulate.script.text.machine.codes import (
    DID,
    ENDLESS,
    MANY,
    MOST_DEPTH,
    NOBODY,
    SLOTS,
    STEP,
    How,
    Laid,
    Lasts,
    Op,
    Pick,
    Until,
    Where,
)
from evenhand.simulate.script.text.machine.handling import announce, forget, move_cards, pick_cards, pile_for
from evenhand.simulate.script.text.machine.judging import (
    CardTest,
    amount,
    base_of,
    base_on,
    card_number,
    counter_of,
    group_of,
    holds,
    holds_for,
    is_among,
    is_banned,
    is_for,
    seat_of,
    shared_counter,
    shared_number,
    source_number,
)
from evenhand.simulate.script.text.machine.lasting import (
    affect_again,
    change_beneath,
    hear_now,
    holder_of,
    set_base,
    unaffected_by,
    unprevented_change,
)
from evenhand.simulate.script.text.machine.state import (
    NO_CARD,
    Frame,
    Lasting,
    Scene,
    Texts,
    Waiting,
    at,
    is_in_play,
    slot,
)
from evenhand.simulate.script.text.machine.telling import explain_loop, tell_lasting, tell_set_off

UNCHECKED = True

DOER, DONE_TO, EVENT_CARD = 1, 2, 1
LARGEST_CHANGE = 2**31


def quick_steps(step: int, seat: int) -> int:
    """Do the steps from here that need no frame. Returns the first that does."""
    while True:
        op = at(step)
        if op == Op.QUICK_GAIN:
            set_base(seat, at(step + 1), base_of(seat, at(step + 1)) + at(step + 2))
        elif op == Op.QUICK_DRAW:
            numbered(Pile, at(step + 1) + seat).deal(numbered(Pile, at(step + 2) + seat), at(step + 3))
        else:
            return step
        step += STEP


@enters(Context.RUNNING)
def run() -> None:
    """Run all that is waiting. Within this, a text that is resolved or set off only joins the queue."""
    texts = the(Texts)
    while texts.depth or texts.waiting:
        if texts.waiting:
            _start_next()
            if texts.depth == 0:
                return
        frame = numbered(Frame, texts.depth)
        scene, step, queued = (
            Scene(frame.you, frame.source, texts.depth * SLOTS, frame.you),
            frame.step,
            len(texts.waiting),
        )
        while at(step) != Op.END and len(texts.waiting) == queued:
            step = _do(step, scene)
        frame.step = step
        if len(texts.waiting) == queued:
            _finish(scene)


def _start_next() -> None:
    texts, place = the(Texts), 0
    while place < len(texts.waiting):
        if texts.waiting[place].depth != texts.depth:
            place += 1
        elif texts.waiting[place].first_step < 0:
            hear_now(place)
        else:
            break
    if place == len(texts.waiting):
        return
    if texts.depth == MOST_DEPTH:
        explain_loop()
        raise RuleError("texts set each other off without end")
    _, first_step, you, source, doer, done_to, card, number = texts.waiting.pop(place)
    texts.depth += 1
    frame, scene = numbered(Frame, texts.depth), Scene(you, source, texts.depth * SLOTS, you)
    frame.step, frame.first_step, frame.you, frame.source = first_step, first_step, you, source
    if doer != NOBODY:
        slot(scene, DOER).value, slot(scene, DONE_TO).value, slot(scene, MANY).value = doer, done_to, number
        tell_set_off(source, you)
    if card != NOBODY:
        texts.held.append((scene.base + EVENT_CARD, numbered(Card, card)))


def _finish(scene: Scene) -> None:
    texts = the(Texts)
    while texts.held and texts.held[-1][0] >= scene.base:
        texts.held.pop()
    if texts.lasting:
        affect_again(scene.source)
    texts.depth -= 1


def line_up(first_step: int, seat: int, source: int) -> None:
    the(Texts).waiting.append(Waiting(the(Texts).depth, first_step, seat, source, NOBODY, NOBODY, NOBODY, 0))


def _do(step: int, scene: Scene) -> int:
    """Do one step. Returns the next."""
    op, a, b, c, d = at(step), at(step + 1), at(step + 2), at(step + 3), at(step + 4)
    texts, players = the(Texts), the_game().players
    if op <= Op.QUICK_DRAW:
        return quick_steps(step, scene.you)
    if op == Op.JUMP or (op == Op.JUMP_UNLESS and not holds(b, scene)):
        return a
    if op == Op.JUMP_UNLESS_CHOSEN and not slot(scene, b).value >> c & 1:
        return a
    if op == Op.SET:
        slot(scene, a).value = b
    elif op == Op.COPY:
        slot(scene, a).value = slot(scene, b).value
    elif op == Op.MEASURE:
        slot(scene, a).value = amount(b, scene)
    elif op == Op.FORGET:
        forget(scene.base + a)
    elif op == Op.COUNT_DOWN:
        slot(scene, b).value -= 1
        if slot(scene, b).value < 0:
            return a
    elif op == Op.GATHER:
        slot(scene, a).value = _gather(b, c, d, scene)
    elif op == Op.NEXT_PLAYER:
        if slot(scene, b).value == 0:
            return a
        seat = scene.you
        while not slot(scene, b).value >> seat & 1:
            seat = seat + 1 if seat + 1 < len(players) else 0
        slot(scene, b).value ^= 1 << seat
        slot(scene, c).value = seat
    elif op == Op.OFFER:
        if not (holds(c, scene) and accepts(players[seat_of(b, scene)], texts.offers[d])):
            slot(scene, DID).value, slot(scene, MANY).value = 0, 0
            return a
    elif op == Op.OPTIONS:
        slot(scene, a).value = _choose_options(seat_of(b, scene), c, d, scene)
    elif op <= Op.TRANSFER and op >= Op.CHANGE:
        _change(op, a, b, c, d, scene)
    elif op == Op.PICK:
        pick_cards(a, seat_of(b, scene), c, d, scene)
    elif op == Op.MOVE:
        move_cards(a, seat_of(b, scene), c, scene)
        for card in texts.picked:
            announce(d, seat_of(b, scene), card, scene)
    elif op == Op.SHOW:
        for card in texts.picked:
            card.show(None if a else players[seat_of(b, scene)])
            announce(c, seat_of(b, scene), card, scene)
    elif op == Op.PLAY:
        for card in texts.picked:
            for _ in range(b):
                announce(c, seat_of(a, scene), card, scene)
                line_up(
                    at(texts.first_steps + card._row * plan().text.column_count), seat_of(a, scene), number_of(card)
                )
    elif op == Op.SHUFFLE:
        pile_for(a, NOBODY, seat_of(b, scene), scene).shuffle()
    elif op == Op.CALL:
        _call(a, seat_of(b, scene), c, scene)
    elif op == Op.LAST:
        before = len(texts.lasting)
        _make_lasting(a, b, c, d, scene)
        tell_lasting(before)
    elif op == Op.EXTRA_TURN:
        texts.extra_turns.append(seat_of(a, scene))
    elif op == Op.SKIP_TURN:
        texts.missed_turns.append(seat_of(a, scene))
    elif op == Op.HOLD:
        for card in texts.picked:
            texts.held.append((scene.base + a, card))
    elif op == Op.EXPECT_IN_PLAY and not is_in_play(scene.source):
        texts.expected = scene.source + 1
    elif op == Op.WIN:
        the_game().win(players[seat_of(a, scene)], ending=plan().text.ending)
    elif plan().text.has_places and op == Op.PICK_PLACE:
        slot(scene, a).value = _pick_place(seat_of(b, scene), c, amount(d, scene), scene)
    elif plan().text.place_field and op == Op.WALK and slot(scene, a).value != NOBODY:
        setattr(
            players[seat_of(b, scene)], plan().text.place_field, numbered(plan().text.place_class, slot(scene, a).value)
        )
    return step + STEP


def _gather(group: int, check: int, pick: int, scene: Scene) -> int:
    players, seats = the_game().players, group_of(group, scene)
    if the(Texts).lasting:
        seats &= ~unaffected_by(scene.source)
    if check:
        for seat in range(len(players)):
            if seats >> seat & 1 and not holds_for(check, seat, scene):
                seats ^= 1 << seat
    if plan().text.bans and pick == Pick.EXACTLY:
        for seat in range(len(players)):
            seats &= ~(int(is_banned(plan().text.ban_on_targeting_players, seat, NOBODY)) << seat)
    if pick != Pick.ALL and seats == 0:
        slot(scene, DID).value, slot(scene, MANY).value = 0, 0
    if pick == Pick.ALL or (seats & (seats - 1) == 0 and at(group + 5) > 0):
        return seats
    options = [player for player in players if seats >> number_of(player) & 1]
    if pick == Pick.RANDOM:
        return 1 << number_of(at_random(options))
    chosen = choose_players(players[seat_of(at(group + 1), scene)], options, at(group + 5), at(group + 6))
    if len(chosen) < max(at(group + 5), 1):
        slot(scene, DID).value = 0
    return sum(1 << number_of(player) for player in chosen)


def _choose_options(seat: int, count: int, options: int, scene: Scene) -> int:
    """As bits. An option whose price cannot be met is offered only if no other is left."""
    chosen = 0
    for _ in range(count):
        left = [place for place in range(at(options)) if not chosen >> place & 1]
        affordable = [place for place in left if holds(at(options + 1 + 2 * place), scene)]
        offered = affordable if affordable else left
        labels = [the(Texts).offers[at(options + 2 + 2 * place)] for place in offered]
        chosen |= 1 << offered[choose_option(the_game().players[seat], labels)]
    return chosen


def _change(op: int, a: int, b: int, c: int, d: int, scene: Scene) -> None:
    if op == Op.TRANSFER:
        giver, taker = seat_of(c, scene), seat_of(d, scene)
        wanted, has = max(amount(b, Scene(scene.you, scene.source, scene.base, giver)), 0), max(counter_of(giver, a), 0)
        if has < wanted:
            slot(scene, DID).value = 0
        moved = min(-unprevented_change(giver, a, -wanted), has)
        set_base(giver, a, base_of(giver, a) + change_beneath(giver, a, -moved))
        moved = unprevented_change(taker, a, moved)
        set_base(taker, a, base_of(taker, a) + moved)
        slot(scene, MANY).value = moved
        return
    size = amount(c, scene)
    if op == Op.CHANGE:
        seat = seat_of(d, scene)
        if a in (How.GAIN, How.LOSE) and size > 0:
            size = abs(unprevented_change(seat, b, size if a == How.GAIN else -size))
        by = _difference(a, counter_of(seat, b), size, b != plan().text.score, scene)
        set_base(seat, b, base_of(seat, b) + change_beneath(seat, b, by))
    elif op == Op.CHANGE_SHARED:
        for place, name in unrolled(plan().text.shared_counters_in_order):
            if b == place:
                setattr(the_game(), name, shared_counter(b) + _difference(a, shared_number(b), size, True, scene))
    else:
        total = 0
        for card in the(Texts).picked:
            for place, name in unrolled(plan().text.card_counters_in_order):
                if b == place:
                    setattr(card, name, base_on(card, b) + _difference(a, card_number(card, b), size, True, scene))
                    total += slot(scene, MANY).value
            for place, name in unrolled(plan().text.card_statuses_in_order):
                if b == place:
                    setattr(card, name, size != 0)
                    total += 1
        slot(scene, MANY).value = total


def _difference(how: int, has: int, size: int, stops_at_zero: bool, scene: Scene) -> int:
    """A price is paid in full or not at all. Of a loss, as much is lost as there is."""
    if size > LARGEST_CHANGE:
        raise RuleError("a text makes a number grow without bound")
    by = size - has if how == How.SET else max(size, 0) if how == How.GAIN else -max(size, 0)
    if how in (How.LOSE, How.PAY) and -by > max(has, 0) and (stops_at_zero or how == How.PAY):
        slot(scene, DID).value = 0
        by = 0 if how == How.PAY else -max(has, 0)
    slot(scene, MANY).value = abs(by)
    return by


def _call(call: int, seat: int, variable: int, scene: Scene) -> None:
    """A phrase with a `{card}` is called once for each of the picked cards, and with a second for each pair."""
    picked, seconds, rival = the(Texts).picked, at(call + 6), seat_of(at(call + 7), scene)
    n, m = max(amount(at(call + 1), scene), 0), max(amount(at(call + 2), scene), 0)
    player, test, this = seat_of(at(call + 3), scene), CardTest(at(call + 4), scene), source_number(scene.source)
    place = slot(scene, at(call + 5)).value if at(call + 5) else 0
    slot(scene, MANY).value = n if at(call + 1) else len(picked)
    for number, method in unrolled(plan().text.phrases_in_order):
        if at(call) == number and place != NOBODY:
            for turn in range(len(picked) if method.takes_card else 1):
                card = number_of(picked[turn]) if method.takes_card else 0
                fits = not method.takes_card or is_for(method.card_class_number, picked[turn])
                for pair in range(_size_of(seconds) if method.takes_two_cards else 1):
                    second = _card_at(seconds, pair, scene) if method.takes_two_cards else 0
                    if method.takes_two_cards and (
                        second == NOBODY or not is_for(method.second_class_number, numbered(Card, second))
                    ):
                        continue
                    if fits:
                        result = call_own(method, seat, n, m, player, test, card, this, place, second, rival)
                        if result == 0:
                            slot(scene, DID).value = 0
                        elif method.returns_a_card and variable:
                            the(Texts).held.append((scene.base + variable, numbered(Card, result - 1)))


def _size_of(zone: int) -> int:
    return 1 if at(zone) == Where.THIS else len(the(Texts).held)


def _card_at(zone: int, place: int, scene: Scene) -> int:
    """This card, or the card that is held at that place if it is the zone's variable that holds it."""
    if at(zone) == Where.THIS:
        return scene.source
    variable, card = the(Texts).held[place]
    return number_of(card) if variable == scene.base + at(zone + 1) else NOBODY


def _make_lasting(record: int, player: int, size: int, laid: int, scene: Scene) -> None:
    texts = the(Texts)
    if at(record + 1) == Until.SOURCE_LEAVES and not is_in_play(scene.source):
        return
    value = amount(size, scene) if size else ENDLESS
    if laid in (Laid.ON_PLAYER, Laid.FOR_PLAYER):
        seat = NOBODY if player == NOBODY else seat_of(player, scene)
        texts.lasting.append(Lasting(record, seat if laid == Laid.FOR_PLAYER else scene.you, scene.source, seat, value))
        return
    for card in texts.picked:
        if at(record) == Lasts.UNAFFECTED:
            texts.lasting.append(Lasting(record, scene.you, scene.source, seat_of(player, scene), number_of(card)))
        else:
            source = number_of(card) if Laid.ABOUT <= laid <= Laid.GIVEN else scene.source
            kept = value if laid == Laid.ON_PICKED_CARDS else laid
            you = holder_of(number_of(card), scene.you) if laid == Laid.LENT else scene.you
            texts.lasting.append(Lasting(record, you, source, NO_CARD + 1 + number_of(card), kept))


def _pick_place(seat: int, places: int, further: int, scene: Scene) -> int:
    options = [place for place in rows_of(plan().text.place_class) if is_among(place, places, seat, further)]
    if not options:
        slot(scene, DID).value = 0
        return NOBODY
    return number_of(choose_place(the_game().players[seat], options))
