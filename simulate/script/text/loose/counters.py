"""Counters and statuses, in fewer words or in other words."""

from evenhand.simulate.script.text.counter_kinds import HARMS
from evenhand.simulate.script.text.grammar.amounts import THAT_MANY, counter_of
from evenhand.simulate.script.text.grammar.arranging import Clause, Rider, governed
from evenhand.simulate.script.text.grammar.cards import THIS_CARD, THOSE
from evenhand.simulate.script.text.grammar.counters import Good, Goods, changed
from evenhand.simulate.script.text.grammar.lasting import laid_on
from evenhand.simulate.script.text.grammar.moves import draw
from evenhand.simulate.script.text.loose.rules import by_convention, reword, rule, words
from evenhand.simulate.script.text.reading.joining import in_place_of, resized
from evenhand.simulate.script.text.reading.parsing import Parse
from evenhand.simulate.script.text.reading.pronouns import Unclear
from evenhand.simulate.script.text.tree import (
    EACH_OF_THEM,
    ONE,
    Amount,
    Boost,
    Call,
    Cards,
    Change,
    Condition,
    Effect,
    For,
    If,
    Move,
    Shield,
    Term,
    Who,
    in_order,
    replace,
)

SIGNED = "{sign:sign} {n:number}"
reword(
    "action",
    {
        "{_:the start} [this [card]] (give|provide) {_:plural} [you] {what:signed goods}": "{what}",
        "{_:the start} [this [card]] (give you|provide [you]) {what:goods}": "gain {what}",
        "{_:the start} [this [card]] give {_:plural} {what:goods} {_:before a stop}": "gain {what}",
        "(gain or lose|+ / -|±) {what:good}": "gain {what} or lose {what}",
        "(increase or decrease|raise or lower) {what:words} by {n:number}": (
            "increase {what} by {n} or decrease {what} by {n}"
        ),
        "{how:change} {n:count} {one:counter} or {two:counter}": "{how} {n} {one} or {n} {two}",
        "{sign} {n:count} {one:counter} or {two:counter}": "{sign} {n} {one} or {sign} {n} {two}",
        "(deal|do) {n:count} {harm} to {one:words} and {m:number} to {two:words}": (
            "deal {n} {harm} to {one} and {m} {harm} to {two}"
        ),
        "{how:raise} [the] {counter} of {who:player} by {n:amount}": "{how} {who}'s {counter} by {n}",
        "{verb:word} {n:number} or {m:number} {what:words}": "{verb} {n} {what} or {verb} {m} {what}",
        "add {what:signed goods}": "{what}",
        "(convert|turn) all [of] [your] {one:counter} (into|to) {two:counter}": (
            "lose all {one}, then gain that many {two}"
        ),
        "steal {what:goods} {_:before a stop}": "steal {what} from an opponent",
        "collect {what:goods} from {who:player}": "take {what} from {who}",
        "(pay|return) {what:goods} to the (bank|supply|reserve)": "pay {what}",
        "(apply|inflict) {what:goods} (to|on) {who:player}": "make {who} gain {what}",
        "(grant|award) ({what:goods} to {who:player}|{who:player} {what:goods})": "make {who} gain {what}",
        "remove {what:goods} from {who:player}": "make {who} lose {what}",
        "(subtract|deduct|remove) {n:count} from {whose} {counter}": "reduce {whose} {counter} by {n}",
        "{how:change} as (much|many) {counter} as {who:player} have {what:words}": (
            "{how} {counter} equal to the number of {what} {who} have"
        ),
        "draw as many card as {who:player} have {what:words}": "draw cards equal to the number of {what} {who} have",
        "{how:change} {one:goods} , or {two:goods}": "{how} {one}, or {how} {two}",
        "{how:raise} your {one:counter} by {n:number} and [your] {two:counter} by {m:number}": (
            "{how} your {one} by {n} and {how} your {two} by {m}"
        ),
        "{how:raise} your {one:counter} and {two:counter} by {n:number} [each]": (
            "{how} your {one} by {n} and {how} your {two} by {n}"
        ),
        "discard any (number|amount) of {counter}": "pay any amount of {counter}",
        "deal {n:count} {harm} to (a|any|target) {who:kind of player} or {kind:kind of card}": (
            "deal {n} {harm} to a {kind} or a {who}"
        ),
    },
    read_as="body",
)
reword(
    "statement",
    {
        f"{{counter}} {SIGNED}": "{sign} {n} {counter}",
        f"{{who:player}} ['s] {{counter}} {SIGNED}": "{who} gets {sign} {n} {counter}",
        f"(your|own) {{counter}} {SIGNED}": "{sign} {n} {counter}",
        "{counter} (+ / -|±) {n:number}": "gain {n} {counter} or lose {n} {counter}",
        f"{{one:counter}} {{link:and or}} {{two:counter}} {SIGNED}": "{sign} {n} {one} {link} {sign} {n} {two}",
        "{sign} {what:good} to {who:player}": "{who} gets {sign} {what}",
        "[the] {counter} (increase|be increased|go up|rise) by [+] {n:amount}": "increase {counter} by {n}",
        "[the] {counter} (decrease|be (decreased|reduced|lowered)|go down) by {n:amount}": "reduce {counter} by {n}",
        "{whose} {counter} to {n:number}": "set {whose} {counter} to {n}",
        "{who:player} have {n:number} (additional|extra) {counter}": "{who} have + {n} {counter}",
        "{who:player} have a (additional|extra) {counter}": "{who} have + 1 {counter}",
        "(enter|come into) play {status:card status}": "this becomes {status}",
        "this [card|{_:trait}] (enter|come into) play {how:words}": "enters play {how}",
        "{_:the start} {n:number} [victory] (point|vp)": "gain {n} points",
        "(reduce|decrease) [all] incoming {harm} by {n:number}": "you take {n} less {harm}",
        "{_:the start} take {n:number} (less|fewer) {harm}": "you take {n} less {harm}",
        "{_:the start} take no {harm} {span}": "you take no {harm} {span}",
    },
    read_as="body",
)
reword(
    "statement",
    {
        "your {counter} be {_:signed} {sign} {n:number}": "you have {sign} {n} {counter}",
    },
)
reword("looked up", {"the {counter} [you] {how:given up} [this way]": "the number of {counter} {how}"})
reword(
    "good",
    {
        "{n:number} x {counter}": "{n} {counter}",
        "{counter} x {n:number}": "{n} {counter}",
        "{n:number} of (your|their) {counter}": "{n} {counter}",
        "(the rest of (your|their)|all [of] [your|their] remaining) {counter}": "all {counter}",
        "that amount of {counter}": "that much {counter}",
        "{counter} {n:number} {_:before no noun}": "{n} {counter}",
        "{n:count} point of {counter}": "{n} {counter}",
        "same amount of {counter}": "that much {counter}",
        "{n:number} {counter} [,] + {m:number} [more] {per}": "{n} {counter} plus {m} {per}",
    },
)
reword(
    "action",
    {"{_:the start} {goods}": "gain {goods}", "{_:after a stop} {goods}": "gain {goods}"},
    only=by_convention("no verb", "gain or pay"),
)
reword("price to pay", {"{goods} {_:before a colon}": "pay {goods}"}, only=by_convention("no verb", "gain or pay"))
words(
    "rider",
    {
        "[,] if (any|applicable|there be (1|any))|, including this [1|card]": ("as ever", None),
        "now {_:before no and}|right away|as well|too|afterward": ("as ever", None),
    },
)


@rule("statement", "{at} prevent [up to] {amount:count} {shield:harm done}")
def _prevent_some(parse: Parse, at: int, amount: Amount, shield: Shield) -> Effect | None:
    """After "when", it would be the harm that has come already."""
    return replace(shield, amount=amount, once=True) if at == 0 else None


@rule("statement", "{player} {_:cannot} (gain or lose|lose or gain) {counter}")
def _stays_as_it_is(parse: Parse, player: Who, counter: str) -> Effect | None:
    bans = (Boost(Who(), sign + counter, ONE, "none") for sign in "+-")
    return laid_on(parse, player, *bans) if counter in parse.vocabulary.counters else None


words("so much", {"a|all|{_:number}": True})


@rule("single card", "{cards:cards in play}")
def _single_card(parse: Parse, cards: Cards) -> Cards | None:
    is_one = cards.pick in ("exactly", "random") and cards.count == ONE
    return cards if is_one or cards in (THOSE, THIS_CARD) else None


@rule("action", "{verb:at} (play|buy) ({count} (additional|extra|more)|another|a second) card")
def _one_more_go(parse: Parse, verb: int, count: Amount = ONE) -> Effect | None:
    """Where the game counts a player's plays, or buys."""
    counter = f"{parse.tokens[verb].stem}s"
    return Change("gain", counter, count) if counter in parse.vocabulary.counters else None


@rule("goods", "{good} , {more:goods}")
def _listed(parse: Parse, good: Good, more: Goods) -> Goods | None:
    return None if more[1] else ((good, *more[0]), False)


@rule("action", "(gain|get|receive) [{goods} [,] and] {count} card", "pick up {count} card")
def _gains_cards(parse: Parse, count: Amount, goods: Goods | None = None) -> Effect | None:
    """Only where there is no other pile that they might come from."""
    if parse.vocabulary.has_market:
        return None
    gained, drawn = changed(parse, "gain", goods) if goods else None, draw(parse, count)
    return drawn and (in_order(gained, drawn) if gained else None if goods else drawn)


words("given up", {"paid|spent|lost|gained|stolen|removed": True})


@rule("tally", "{counter} [you] {_:given up} [this way]")
def _just_changed(parse: Parse, counter: str) -> Term:
    return Term("many", counter)


@rule("action", "draw that many [card] ({sign:plus}|{sign:plus sign}) {number} {_:before a clause}")
def _draw_about_as_many(parse: Parse, sign: int, number: int) -> Effect | None:
    return draw(parse, replace(THAT_MANY, plus=sign * number))


@rule("statement", "{player} be [now] {status}")
@rule("action", "(give {player} {status}|(apply|inflict) {status} (to|on) {player})")
def _is_now(parse: Parse, player: Who, status: str) -> Effect:
    return For(player, Change("become", status, ONE))


@rule("action", "{sign:direction} {status}")
def _gains_status(parse: Parse, sign: str, status: str) -> Effect:
    return Change("become", status, Amount(int(sign == "+")))


@rule("statement", "{cards:cards in play} (be [now]|gain) {status:card status}")
def _card_is_now(parse: Parse, cards: Cards, status: str) -> Effect | None:
    """Of a group, it may be meant to hold always."""
    return Change("become", status, ONE, cards) if cards.pick != "all" or cards in (THOSE, THIS_CARD) else None


words("cards as a noun", {"card": "card"})
NOUN = "[{noun:counter}|{noun:harm}|{noun:cards as a noun}]"


@rule("resizing", f"[,] [or] {{size:number}} {NOUN} [instead]")
@rule("resizing", f"[,] (plus|+|and) {{more:number}} [more|additional|extra] {NOUN}")
def _resizing(parse: Parse, size: int = 0, more: int = 0, noun: str = "") -> tuple[int, int, str]:
    return size, more, noun.lstrip("+-")


@rule("clause", "[{subject:player}] {voice} {effect:action} {change:resizing} if {condition}")
def _or_more_if(
    parse: Parse,
    voice: str,
    effect: Effect,
    change: tuple[int, int, str],
    condition: Condition,
    subject: Who | None = None,
) -> Clause | None:
    """As in "gain 2 gold, or 3 if ..." and "deal 2 damage, plus 1 more if ..."."""
    size, more, noun = change
    usual = (
        effect.cards.count
        if isinstance(effect, Move)
        else dict(effect.arguments).get("n")
        if isinstance(effect, Call)
        else getattr(effect, "amount", None)
    )
    is_the_same = noun in ("", getattr(effect, "counter", "card" * isinstance(effect, Move)))
    is_the_same |= (
        isinstance(effect, Call) and effect.adds_up and noun in HARMS and noun not in parse.vocabulary.counters
    )
    other = usual and resized(effect, usual.plus + more if more else size)
    if not other or not is_the_same:
        return None
    try:
        return Clause(in_place_of((), effect, If(condition, other)), subject, voice=voice)
    except Unclear:
        return None


@rule("clause", "{effect:action} now and {size:number} [more] {rider:coming turns}")
def _now_and_later(parse: Parse, effect: Effect, size: int, rider: Rider) -> Clause | None:
    again = resized(effect, size) if isinstance(effect, Change | Move) else None
    later = again and governed(again, rider)
    return Clause(in_order(effect, later), voice="bare") if later else None


reword("tally", {"{counter} {who:player} (own|hold)": "{counter} {who} have"})
words(
    "per",
    {"for each [1] {_:the end}|for each [1|counter|token] removed [this way]": Amount(term=Term("many", EACH_OF_THEM))},
)
for rounded in ("rounded down", "rounded up"):
    reword(
        "action",
        {"{verb:word} half [of] {whose} {what:word} {_:before a clause}": "{verb} half {whose} {what}, " + rounded},
        only=by_convention("half", rounded),
    )
    reword("amount", {"half [of] {what:looked up}": "half {what}, " + rounded}, only=by_convention("half", rounded))


reword("counter", {"(unused|unspent|remaining|leftover) {counter}": "{counter}"})
reword("tally", {"of {whose} {counter}": "{whose} {counter}"}, read_as="looked up")


#: These are short for the player's own score in them, as in "draw DEX cards".
ATTRIBUTES = "str dex con int wis cha agi lck spd mag atk"


@rule("count", "{counter} {_:before a word}")
def _attribute(parse: Parse, counter: str) -> Amount | None:
    return _sum_with(parse, 0, counter) if counter.lower() in ATTRIBUTES.split() else None


@rule("count", "{number} + {counter}")
@rule("amount", "{number} (+|plus) [your] {counter}")
def _sum_with(parse: Parse, number: int, counter: str) -> Amount:
    return Amount(number, counter_of(parse, counter, Who()))


@rule("amount", "{term:looked up} divided by {number} [,] [and] {up:rounding}")
def _divided(parse: Parse, term: Term, number: int, up: bool) -> Amount | None:
    return Amount(term=term, per=number, rounds_up=up) if number else None


words("plus sign", {"+": 1, "-": -1})
