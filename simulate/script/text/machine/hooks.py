"""Where a script meets its texts: resolving one, firing an event, reading a number, and the turns."""

from typing import Any

from evenhand.simulate.script.library.bridge import RuleError, number_of, numbered, plan, some, the, the_game
from evenhand.simulate.script.library.cards import NO_OWNER, Card
from evenhand.simulate.script.library.places import Place
from evenhand.simulate.script.library.players import Player
from evenhand.simulate.script.text.machine.bridge import Context, is_within, text_column, text_keyword
from evenhand.simulate.script.text.machine.codes import (
    NOBODY,
    ROUND_ENDS,
    ROUND_STARTS,
    TURN_ENDS,
    TURN_STARTS,
    WILLED,
    Op,
    Round,
)
from evenhand.simulate.script.text.machine.judging import altered, base_of, card_number, is_banned
from evenhand.simulate.script.text.machine.lasting import (
    change_beneath,
    expire,
    left_play,
    note_fallen,
    set_base,
    set_off,
    unprevented,
    unprevented_change,
)
from evenhand.simulate.script.text.machine.offering import line_up_ability, line_up_replacement
from evenhand.simulate.script.text.machine.running import line_up, quick_steps, run
from evenhand.simulate.script.text.machine.state import NO_CARD, Texts, at, has_bit, is_in_play, row_of
from evenhand.simulate.script.text.machine.telling import explain_absence, tell_missed

UNCHECKED = True


def resolve(thing: Any, me: Any, column: str) -> None:
    texts, seat = the(Texts), number_of(me)
    if isinstance(thing, Card):
        source = number_of(thing)
    else:
        source = NO_CARD + number_of(thing) + (texts.first_place if isinstance(thing, Place) else texts.first_hero)
    step = at(texts.first_steps + row_of(source) * plan().text.column_count + text_column(thing, column))
    if is_within(Context.RUNNING):
        line_up(step, seat, source)
        return
    step = quick_steps(step, seat)
    if at(step) != Op.END:
        line_up(step, seat, source)
        run()


def keyword_on(card: Any, keyword: str) -> int:
    return card_number(numbered(Card, number_of(card)), text_keyword(keyword))


def is_permitted(by_the_rules: bool | None, ban: int, thing: Any, card: Any) -> bool:
    """A method marked as a permission has just given its own answer, or none."""
    if by_the_rules is not None and not some(by_the_rules):
        return False
    return not is_banned(ban, target_of(thing), _number(card))


def use_ability(me: Any) -> bool:
    if plan().text.is_used and has_bit(the(Texts).awaited, WILLED) and line_up_ability(number_of(me)):
        _run_what_waits()
        return True
    return False


def printed_gain(card: Any, number: int) -> int:
    return at(the(Texts).gains + card._row * len(plan().text.gains_in_order) + number)


def fire_event(event: int, me: Any, player: Any, card: Any, n: int | None) -> None:
    """A method marked as an event has just been called with these."""
    fire(event, _number(me), _number(player), _number(card), 0 if n is None else some(n))


def fire_deed(was_done: int | None, event: int, me: Any, player: Any, card: Any, n: int | None) -> None:
    """A phrase is an event too, unless it says that it could not be done."""
    if has_bit(the(Texts).awaited | the(Texts).remembered, event) and (was_done is None or some(was_done)):
        fire_event(event, me, player, card, n)


def replace_event(event: int, me: Any, player: Any, card: Any, n: int | None) -> bool:
    """The same for an event with "would" in it. Returns whether a text took the place of what would happen."""
    fire_event(event, me, player, card, n)
    doer, replacing = the(Texts).current if me is None else _number(me), event + len(plan().text.events)
    if line_up_replacement(replacing, doer, _number(player), _number(card), 0 if n is None else some(n)):
        _run_what_waits()
        return True
    return False


def _number(thing: Any) -> int:
    return NOBODY if thing is None else number_of(some(thing))


def fire(event: int, doer: int, done_to: int, card: int, number: int) -> None:
    set_off(event, the(Texts).current if doer == NOBODY else doer, done_to, card, number)
    _run_what_waits()


def _run_what_waits() -> None:
    if not is_within(Context.RUNNING) and the(Texts).waiting:
        run()


def target_of(thing: Any) -> int:
    """The game's own numbers are read for the player whose turn it is."""
    if isinstance(thing, Card):
        return NO_CARD + 1 + number_of(thing)
    return number_of(thing) if isinstance(thing, Player) else the(Texts).current


def read_number(thing: Any, number: int, base: int | None) -> int | None:
    """A player's or a card's number, as the script sees it."""
    if base is None:
        return None
    return altered(some(base), number, target_of(thing))


def read_status(thing: Any, number: int, base: bool) -> bool:
    return altered(int(base), number, target_of(thing)) > 0


def number_after(thing: Any, number: int, base: int, value: int) -> int:
    """What to store when a script raises or lowers a number to this value, from what it read."""
    by = value - altered(base, number, target_of(thing))
    if isinstance(thing, Player):
        by = change_beneath(number_of(thing), number, unprevented_change(number_of(thing), number, by))
    return base + by


def number_after_reset(me: Any, number: int, value: int) -> int:
    """What to store in the last of the resets that open a turn. The start of the turn may have waited for it."""
    if the(Texts).is_starting:
        set_base(number_of(me), number, value)
        _announce_start()
        return base_of(number_of(me), number)
    return value


def _announce_start() -> None:
    the(Texts).is_starting = False
    fire(TURN_STARTS, NOBODY, NOBODY, NOBODY, 0)


def harm_left(harm: int, card: Any, player: Any, me: Any, source: Any, size: int) -> int:
    """A phrase harms its card, or else its player, or else whoever does it."""
    its_card = NOBODY if source is None else _as_a_card(some(source))
    if card is not None:
        return unprevented(harm, target_of(some(card)), _number(me), its_card, size)
    if player is not None:
        return unprevented(harm, _number(player), _number(me), its_card, size)
    return unprevented(harm, _number(me), NOBODY, its_card, size)


def _as_a_card(thing: Any) -> int:
    return number_of(thing) if isinstance(thing, Card) else NOBODY


def card_left_play(card: Any, holder: int, next_holder: int) -> None:
    if next_holder == NO_OWNER and holder != NO_OWNER:
        note_fallen(number_of(card), holder)
    if the(Texts).expected == number_of(card) + 1:
        the(Texts).expected = 0
    if the(Texts).lasting:
        left_play(numbered(Card, number_of(card)), holder)


def lead(seat: int) -> None:
    """`turns()` starts with this seat, and so does each round that the script does not mark itself."""
    the(Texts).leader = seat
    if not plan().text.marks_rounds:
        _end_round()


def mark_round(moment: int, for_one_player: bool) -> None:
    """The script's own event for a round's start or end has been called, and may be again for each other player."""
    texts = the(Texts)
    if moment == ROUND_ENDS:
        texts.stage = texts.stage if for_one_player else Round.UNDER_WAY
        _end_round()
    elif texts.stage != Round.BEGUN or not for_one_player:
        _end_round()
        _start_round()


def _start_round() -> None:
    the(Texts).stage = Round.BEGUN
    fire(ROUND_STARTS, NOBODY, NOBODY, NOBODY, 0)


def _end_round() -> None:
    if the(Texts).stage != Round.OVER:
        the(Texts).stage = Round.OVER
        fire(ROUND_ENDS, NOBODY, NOBODY, NOBODY, 0)
        expire(ROUND_ENDS)


def start_turn(seat: int) -> None:
    texts = the(Texts)
    texts.current = seat
    if texts.fallen:
        texts.fallen.clear()
    if texts.minds_turns:
        texts.history.clear()
        expire(TURN_STARTS)
        if not plan().text.marks_round_starts and texts.stage == Round.OVER:
            _start_round()
        texts.stage, texts.is_starting = Round.UNDER_WAY, True
        if not texts.starts_late:
            _announce_start()


def end_turn(seat: int) -> int:
    """Returns who is next. Extra turns come first, and then play goes on from where it would have."""
    texts, players = the(Texts), the_game().players
    if not texts.minds_turns:
        return seat + 1 if seat + 1 < len(players) else 0
    if texts.is_starting:
        _announce_start()
    fire(TURN_ENDS, seat, NOBODY, NOBODY, 0)
    expire(TURN_ENDS)
    if texts.expected and not is_in_play(texts.expected - 1):
        explain_absence(texts.expected - 1)
        raise RuleError("a text that holds in play is on a card that never came there")
    if not texts.resumes:
        texts.resumes = 1 + (seat + 1) % len(players)
    while True:
        is_extra = len(texts.extra_turns) > 0
        seat = texts.extra_turns.pop(0) if is_extra else texts.resumes - 1
        if not plan().text.marks_rounds and not is_extra and seat == texts.leader:
            _end_round()
        if seat in texts.missed_turns:
            texts.missed_turns.remove(seat)
            tell_missed(seat)
        elif not players[seat].out or all(player.out for player in players):
            texts.resumes = texts.resumes if is_extra else 0
            return seat
        if not is_extra:
            texts.resumes = 1 + (seat + 1) % len(players)
