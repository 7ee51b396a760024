"""Gaining, losing, paying and stealing, and the other deeds that move no card."""

from collections.abc import Callable
from typing import Any

from evenhand.simulate.script.text.counter_kinds import STATS, Sort, sort_of
from evenhand.simulate.script.text.grammar.amounts import MOST_DICE, X, counter_of
from evenhand.simulate.script.text.grammar.moves import draw
from evenhand.simulate.script.text.grammar.rules import rule, words
from evenhand.simulate.script.text.reading.parsing import Parse, Several
from evenhand.simulate.script.text.reading.tokens import stems_of
from evenhand.simulate.script.text.tree import (
    ACTOR,
    IT,
    NOTHING,
    ONE,
    THE_ACTOR,
    YOU,
    Amount,
    Cards,
    Change,
    Deed,
    Effect,
    For,
    Options,
    Steps,
    Term,
    Transfer,
    Who,
    Zone,
    in_order,
    replace,
    steps_of,
    with_parts,
)

Good = tuple[str, Amount]
#: Some goods, and whether the player picks one of them.
Goods = tuple[tuple[Good, ...], bool]
MOST_UP_TO = 30
#: "Give an ally 2" of these may cost the giver nothing.
MAY_BE_GRANTED = (*STATS, Sort.POINTS, Sort.ALLOWANCE)


@rule("good", "{amount:count} [more|additional|extra] {counter}", "{_:drawn} {counter}", "another {counter}")
@rule("good", "a (additional|extra) {amount:plain number} {counter}")
@rule("good", "[a (number|amount) of] {counter} equal to {amount}")
def _good(parse: Parse, counter: str, amount: Amount = ONE) -> Good:
    return counter, amount


@rule("good", "all [of] [your|their] {counter}")
def _all_of(parse: Parse, counter: str) -> Good:
    return counter, EVERYTHING


@rule("good", "half [of] (your|their) {counter} {up:rounding}")
def _half_of(parse: Parse, counter: str, up: bool) -> Good:
    return counter, replace(EVERYTHING, per=2, rounds_up=up)


words("plus", {"plus": 1, "minus": -1})


@rule("good", "{number} {counter} [,] {sign:plus} {times:number} [more] [{again:counter}] {per}")
def _and_more(
    parse: Parse, number: int, counter: str, sign: int, times: int, per: Amount, again: str = ""
) -> Good | None:
    is_clear = again in ("", counter) and per.most is None
    return (counter, replace(per, plus=number, times=sign * times)) if is_clear else None


#: Stands for the amount that the one who gives it up has.
EVERYTHING = Amount(term=Term("counter"))


@rule("goods", "{good}")
def _one_good(parse: Parse, good: Good) -> Goods:
    return (good,), False


@rule("goods", "{good} [, {middle:good} [,]] {any_of:and or} {more:goods}")
def _goods(parse: Parse, good: Good, any_of: bool, more: Goods, middle: Good | None = None) -> Goods | None:
    if len(more[0]) > 1 and more[1] != any_of:
        return None
    return (good, *filter(None, [middle]), *more[0]), any_of


@rule("goods", "up to {number} {counter}")
def _up_to(parse: Parse, number: int, counter: str) -> Goods | None:
    return (tuple((counter, Amount(n)) for n in range(number, -1, -1)), True) if 0 < number <= MOST_UP_TO else None


@rule("goods", "{good} {_:drawn} {counter}")
def _row_of_icons(parse: Parse, good: Good, counter: str) -> Goods:
    return (good, (counter, Amount(1))), False


def _together(effects: list[Effect], any_of: bool) -> Effect:
    return Options(tuple(effects)) if any_of else in_order(*effects)


def _held_by(parse: Parse, good: Good, who: Who) -> Amount:
    counter, amount = good
    return replace(amount, term=counter_of(parse, counter, who)) if amount.term == EVERYTHING.term else amount


words("change", {"gain|get|receive|earn|take|add|collect": "gain", "lose": "lose", "pay|spend": "pay"})
words("sign", {"+": "gain", "-": "lose"})


@rule("action", "remove {start:at} {goods} {end:at}")
def _removed(parse: Parse, start: int, goods: Goods, end: int) -> Effect | None:
    lost = _given_up(parse, goods)
    says_whose = any(token.stem in ("your", "their") for token in parse.tokens[start:end])
    return lost if says_whose or not lost else _unowned(lost)


def _unowned(node: Any) -> Any:
    return replace(node, unowned="remove") if isinstance(node, Change) else with_parts(node, _unowned)


@rule("action", "discard {goods}", "return {goods} to the (bank|supply|reserve)")
def _given_up(parse: Parse, goods: Goods) -> Effect | None:
    is_also_a_card = {stems_of(label.value) for label in parse.vocabulary.labels} & {
        stems_of(one) for one, _ in goods[0]
    }
    return None if is_also_a_card else changed(parse, "lose", goods)


@rule("action", "(gain|get|take|collect|receive) {goods} from the (bank|supply|reserve)")
def _from_the_bank(parse: Parse, goods: Goods) -> Effect | None:
    return changed(parse, "gain", goods)


@rule("action", "{how:change} {goods}")
def changed(parse: Parse, how: Any, goods: Goods) -> Effect | None:
    if how == "gain" and any(amount.term == EVERYTHING.term for _, amount in goods[0]):
        return None
    shared = parse.vocabulary.shared_counters
    changes: list[Effect] = [
        Change(how, good[0], _held_by(parse, good, Who()), None if good[0] in shared else Who()) for good in goods[0]
    ]
    return _together(changes, goods[1])


@rule("action", "(pay|spend) (any (amount|number) of {counter}|as (much|many) {counter} as you (like|want|wish))")
def _any_amount(parse: Parse, counter: str) -> Effect | None:
    return changed(parse, "pay", (((counter, X),), False))


@rule("action", "[extra|additional] {how:sign} {good}")
@rule("signed goods", "{how:sign} {good} [(,|[,] and) {more:signed goods}]")
def _signed(parse: Parse, how: str, good: Good, more: Effect = NOTHING) -> Effect | None:
    first = changed(parse, how, ((good,), False))
    return first and in_order(first, more)


@rule("action", "(gain|get|receive|earn|suffer|take) {effect:signed goods}")
def _gets_signed(parse: Parse, effect: Effect) -> Effect:
    return effect


@rule("action", "({how:change}|[gain|get] {how:sign}) {amount:plain number} {one:counter} and {at} {two:counter}")
def _as_many_of_each(parse: Parse, how: Any, amount: Amount, one: str, at: int, two: str) -> Effect | None:
    """As in "gain 2 attack and defence". It is one step, so a word on how long covers both."""
    both = changed(parse, how, (((one, amount), (two, amount)), False))
    return For(THE_ACTOR, both) if both and not parse.tokens[at].icon else None


@rule("action", "{how:change} {number} ([more] {_:before instead}|more {_:the end})")
def _of_the_same(parse: Parse, how: Any, number: int) -> Effect:
    """The sentence before says of what."""
    return Change(how, "", Amount(number))


@rule("yield", "[{how:sign}] [{number}] {_:drawn} {counter}")
def _yield(parse: Parse, counter: str, how: str = "gain", number: int = 1) -> Effect | None:
    return changed(parse, how, (((counter, Amount(number)),), False))


@rule("yield", "[+] [{number}] {_:drawn} card")
def _yields_cards(parse: Parse, number: int = 1) -> Effect | None:
    return draw(parse, Amount(number))


@rule("yields", "{first:yield} [[,|and] {more:yields}]")
def _yields(parse: Parse, first: Effect, more: Effect = NOTHING) -> Effect:
    return in_order(first, more)


@rule("sentence", "{effect:yields}")
def _only_goods(parse: Parse, effect: Effect) -> Effect | None:
    """A sentence of nothing but icons gives them. After a minus, what has no sign might be lost too."""
    hows = [getattr(step, "how", "gain") for step in steps_of(effect)]
    return None if "lose" in hows[:-1] else effect


@rule("action", "score {amount:count} [{counter}]")
def _score(parse: Parse, amount: Amount, counter: str = "score") -> Effect | None:
    return Change("gain", counter, amount) if counter in ("score", "points", "point") else None


@rule("action", "double {whose} {counter}")
def _double(parse: Parse, whose: Who, counter: str) -> Effect | None:
    return (
        _raise(parse, whose, counter, Amount(term=Term("counter", counter, whose)), "gain")
        if whose.among == "self"
        else None
    )


@rule("action", "add {amount:count} to {whose} {counter}")
def _add_to(parse: Parse, amount: Amount, whose: Who, counter: str) -> Effect | None:
    return _raise(parse, whose, counter, amount, "gain")


words("raise", {"increase|raise": "gain", "decrease|reduce|lower": "lose"})


@rule("action", "{how:raise} {whose} {counter} by {amount}", "set {whose} {counter} to {amount}")
def _raise(parse: Parse, whose: Who, counter: str, amount: Amount, how: Any = "set") -> Effect | None:
    return None if counter in parse.vocabulary.shared_counters else Change(how, counter, amount, whose)


words(
    "rises", {"increase|be (increased|raised)|go up": "gain", "decrease|be (decreased|reduced|lowered)|go down": "lose"}
)


@rule("statement", "{whose} {counter} ({how:rises} by|go to|be set to|become) {amount}")
def _rises(parse: Parse, whose: Who, counter: str, amount: Amount, how: Any = "set") -> Effect | None:
    return _raise(parse, whose, counter, amount, how)


@rule("action", "{how:raise} [the] {counter} by {amount}", "set [the] {counter} to {amount}")
def _raise_unowned(parse: Parse, counter: str, amount: Amount, how: Any = "set") -> Effect:
    target = None if counter in parse.vocabulary.shared_counters else Who()
    return Change(how, counter, amount, target, unowned="reduce" if how == "lose" else "")


@rule("action", "(steal|take) {goods} from {giver:player}")
@rule("action", "pay ({goods} to {taker:player}|{taker:player} {goods})")
def _transfer(parse: Parse, goods: Goods, giver: Who = THE_ACTOR, taker: Who = THE_ACTOR) -> Effect | None:
    if any(counter in parse.vocabulary.shared_counters for counter, _ in goods[0]):
        return None
    # Each of several goods would be taken from a player chosen afresh.
    if len(goods[0]) > 1 and not goods[1] and {giver.pick, taker.pick} != {"each"}:
        return None
    found: list[Effect] = [
        Transfer(counter, replace(amount, term=Term("all")) if amount.term == EVERYTHING.term else amount, giver, taker)
        for counter, amount in goods[0]
    ]
    return _together(found, goods[1])


@rule("action", "give {start:at} ({goods} to {taker:player}|{taker:player} {goods}) {end:at}")
def _give(parse: Parse, start: int, goods: Goods, taker: Who, end: int) -> Effect | Several | None:
    """It comes from the giver's own, or from the bank."""
    handed, gained = _transfer(parse, goods, taker=taker), changed(parse, "gain", goods)
    if not (handed and gained):
        return handed
    granted, sorts = For(taker, gained), {sort_of(counter) for counter, _ in goods[0]}
    if sorts == {Sort.AFFLICTION} or any(token.stem == "yourself" for token in parse.tokens[start:end]):
        return granted
    if parse.tokens[start - 1].inflected or taker == Who(of=YOU):
        return handed  # As in "each opponent gives you 1 health".
    if answer := parse.vocabulary.convention("give"):
        return handed if answer == "your own" else granted
    is_in_doubt = sorts.intersection(MAY_BE_GRANTED) or (taker.among == "all" and taker.is_several)
    return Several([handed, granted]) if is_in_doubt else handed


@rule("action", "give ({good:own good} to {taker:player}|{taker:player} {good:own good})")
def _give_ones_own(parse: Parse, good: Good, taker: Who) -> Effect | None:
    return _transfer(parse, ((good,), False), taker=taker)


@rule("own good", "{amount:plain number} of (your|their) [own] {counter}")
def _own_good(parse: Parse, amount: Amount, counter: str) -> Good:
    return counter, amount


@rule("action", "(put|place|add) {amount:count} {counter:card counter} (on|onto|to) {cards:cards in play}")
def _mark(parse: Parse, amount: Amount, counter: str, cards: Cards) -> Effect:
    return Change("gain", counter, amount, cards)


@rule("action", "remove {amount:count} {counter:card counter} from {cards:cards in play}")
def _unmark(parse: Parse, amount: Amount, counter: str, cards: Cards) -> Effect:
    return Change("lose", counter, amount, cards)


@rule("action", "remove all {counter:card counter} from {cards:cards in play}")
def _clear(parse: Parse, counter: str, cards: Cards) -> Effect:
    return Change("set", counter, Amount(0), cards)


@rule("action", "heal ({amount:count}|all) {counter:card counter} (from|on) {cards:cards in play}")
def _heal(parse: Parse, counter: str, cards: Cards, amount: Amount | None = None) -> Effect | None:
    """Only wounds have the same limit in every game. How high health may go is the game's own rule."""
    if not parse.vocabulary.is_harm(counter):
        return None
    return _unmark(parse, amount, counter, cards) if amount else _clear(parse, counter, cards)


@rule("action", "heal up to {number} {counter:card counter} (from|on) {cards:cards in play}")
def _heal_up_to(parse: Parse, number: int, counter: str, cards: Cards) -> Effect | None:
    return up_to(number, lambda amount: _heal(parse, counter, cards, amount))


def up_to(number: int, effect_of: Callable[[Amount], Effect | None]) -> Effect | None:
    options = [effect_of(Amount(size)) for size in range(min(number, MOST_UP_TO), 0, -1)]
    return Options((*filter(None, options), NOTHING)) if 0 < number <= MOST_UP_TO and all(options) else None


@rule("action", "become {status}")
def _becomes(parse: Parse, status: str) -> Effect:
    return Change("become", status, ONE)


@rule("action", "be no longer {status}")
def _ceases(parse: Parse, status: str) -> Effect:
    return Change("become", status, Amount(0))


@rule("statement", "{cards:cards in play} (become|be {ends:no longer}) {status:card status}")
def _card_becomes(parse: Parse, cards: Cards, status: str, ends: bool = False) -> Effect:
    return Change("become", status, Amount(int(not ends)), cards)


@rule("action", "{change:status verb} {target:player}", "{change:card status verb} {target:cards in play}")
def _made(parse: Parse, change: Change, target: Who | Cards) -> Effect:
    return replace(change, target=target)


words("no longer", {"no longer": True})


@rule("action", "(roll|throw) ({dice}|(a|the) die|{number} die)")
def _roll(parse: Parse, dice: Amount | None = None, number: int = 1) -> Effect | None:
    return Deed("roll", dice or Amount(term=Term("dice", number=6), times=number)) if number <= 100 else None


@rule("action", "(flip|toss) ({number} coin|a coin {number:times})")
def _flip_several(parse: Parse, number: int) -> Effect | None:
    return Deed("flip coins", Amount(term=Term("dice", number=2), times=number)) if number <= MOST_DICE else None


@rule("action", "(choose|pick|select) {player}", "target {player}")
def _choose_player(parse: Parse, player: Who) -> Effect | None:
    return For(player, Steps()) if player.among != "self" and player.of in (ACTOR, YOU) else None


@rule("action", "target {at} {player:one of players}")
def _target_one(parse: Parse, at: int, player: Who) -> Effect | None:
    return None if parse.tokens[at].inflected else _choose_player(parse, player)


@rule("action", "give {player} {effect:signed goods}")
def _gives_signed(parse: Parse, player: Who, effect: Effect) -> Effect:
    return For(player, effect)


words(
    "action",
    {
        "(flip|toss) a coin": Deed("flip", Amount(term=Term("dice", number=2))),
        "(take|gain|get) (a (extra|additional)|another) turn [after this 1]": Deed("extra turn"),
        "(skip|miss|lose) ((your|their) next|a|1) turn": Deed("skip turn"),
        "do nothing": NOTHING,
        "win the game": Deed("win"),
        "be (unaffected|not affected) by (it|that card)": Deed("unaffected", cards=Cards(zone=Zone(IT))),
    },
)
