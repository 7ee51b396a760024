"""What stands before a colon or a dash, and holds for the rest of its line."""

from typing import Any

from evenhand.simulate.script.text.counter_kinds import Sort, sort_of
from evenhand.simulate.script.text.grammar.arranging import Rider, governed
from evenhand.simulate.script.text.grammar.cards import THIS_CARD
from evenhand.simulate.script.text.grammar.conditions import DID
from evenhand.simulate.script.text.grammar.prices import is_price
from evenhand.simulate.script.text.loose.rules import reread, reword, rule, words
from evenhand.simulate.script.text.reading.parsing import Parse, Several
from evenhand.simulate.script.text.reading.tokens import PLAIN, stem_of
from evenhand.simulate.script.text.spans import lasting
from evenhand.simulate.script.text.tree import (
    ABILITY,
    NOTHING,
    YOU,
    YOUR_TURN,
    Attempt,
    Call,
    Cards,
    Change,
    Check,
    Condition,
    Effect,
    For,
    If,
    May,
    Meant,
    Move,
    Sequel,
    Steps,
    Term,
    Trait,
    Trigger,
    Who,
    Zone,
    in_order,
    is_standing,
    nodes_in,
    replace,
    steps_of,
)

MOST_USES = 5
ENTERING = "(on|when|upon) (enter|entry|entering [play]|summon|summoned|cast|deploy|deployed)|enter [play]"
AT_ONCE = f"(effect|immediate [effect]|immediately|instant [effect]|play|{ENTERING})"


def whole_line(effect: Effect) -> Effect | None:
    """One that leans on the sentence before it cannot follow a heading."""
    if isinstance(effect, Sequel):
        return whole_line(effect.body) if effect.link == "alone" else None
    return Meant(effect, takes_line=True)


@rule("sentence", "(this|effect|ability) : {effect:sentence}")
def _titled(parse: Parse, effect: Effect) -> Effect | None:
    """ "This" is the card's own name. After "Ability:", what is done may be done at will, and not at once."""
    is_plain = parse.tokens[0].stem != stem_of("ability")[0] or is_standing(effect)
    return whole_line(effect) if is_plain else None


@rule("sentence", f"{AT_ONCE} : {{body}}", f"({ENTERING}) , {{body}}")
@rule("sentence", "when {_:itself} (enter the (battlefield|field|board)|be (summoned|cast|deployed)) [,|:] {body}")
def _at_once(parse: Parse, body: Effect) -> Effect | None:
    return None if is_standing(body) else whole_line(body)


@rule("sentence", f"{{effect:action}} (when played|on play|{ENTERING})")
def _said_afterwards(parse: Parse, effect: Effect) -> Effect | None:
    """Where it speaks of other cards, they may be the ones that are played."""
    is_plain = (
        (isinstance(step, Change) and not isinstance(step.target, Cards)) or getattr(step, "verb", "") == "draw"
        for step in steps_of(effect)
    )
    names_cards = any(isinstance(node, Cards | Term) and node.test for node in nodes_in(effect))
    return effect if all(is_plain) and not names_cards else None


@rule("sentence", "(passive|ongoing|static|continuous|constant|permanent|aura) [effect|ability] : {effect:sentence}")
def _always(parse: Parse, effect: Effect) -> Effect | None:
    if all(isinstance(step, Change) and sort_of(step.counter) is Sort.LEVEL for step in steps_of(effect)):
        effect = lasting(effect, "in play") or effect
    found = whole_line(effect)
    return found if found and is_standing(found) else None


@rule("opened", "{at} {rider:heading} : {body} {_:the end}")
def _headed(parse: Parse, at: int, rider: Rider, body: Effect) -> Effect | None:
    before = (end for start in range(at - 1) for end, _, _ in parse.find("heading", start))
    if parse.tokens[at - 1].stem == "," and at - 1 in before:
        return None  # It is the last of a list of headings.
    found = governed(body, rider)
    return found and whole_line(replace(found, is_heading=True) if isinstance(found, If) else found)


@rule("sentence", "{rider:heading} : ({body} instead|instead {body})")
def _headed_instead(parse: Parse, rider: Rider, body: Effect) -> Effect | None:
    return Sequel("instead", If(rider[1], body)) if rider[0] == "if" and len(steps_of(body)) == 1 else None


@rule("heading", "{condition}")
def _condition_as_heading(parse: Parse, condition: Condition) -> Rider | None:
    is_the_games = any(isinstance(node, Term) and node.kind == "own" for node in nodes_in(condition))
    return ("if", condition) if is_the_games else None


@rule("sentence", "{_:words} {first:at} (/|and|or|,) {_:words} {second:at} : {_:rest}")
def _two_headings(parse: Parse, first: int, second: int) -> Several:
    """As in "Enter/Attack: draw a card", which is done at either."""
    tokens = parse.tokens[:-1]
    if any(token.stem in ("/", "and", "or") for token in tokens[:first]):
        return Several()
    ones, twos = (
        reread(parse, "sentence", head + tokens[second:], f"heading {second}")
        for head in (tokens[:first], tokens[first + 1 : second])
    )
    lines = ([*map(_as_a_line, (*steps_of(one), *steps_of(two)))] for one in ones for two in twos)
    found = [in_order(*filter(None, both)) for both in lines if all(both)]
    # Two conditions or prices may both be needed, and where both hold it may be done once or twice.
    return Several(one for one in found if not _asks_something(one))


def _asks_something(effect: Effect) -> bool:
    if isinstance(effect, Meant | Steps):
        return any(map(_asks_something, steps_of(effect.body if isinstance(effect, Meant) else effect)))
    return isinstance(effect, If) or bool(getattr(effect, "is_ability", False) or getattr(effect, "condition", None))


@rule("heading", "{first:check} {more:other words for it}")
def _any_word_of_a_slot(parse: Parse, first: Check, more: tuple[Check, ...]) -> Rider | None:
    """As in "Spring/Summer: ...", where one method answers for each season."""
    terms = [check.left.term for check in (first, *more)]
    methods = {term.name.partition(":")[0] if term and term.kind == "own" else "" for term in terms}
    return ("if", Condition((first, *more), any_of=True)) if len(methods) == 1 and "" not in methods else None


@rule("other words for it", "(/|[,] or) {check} [{more:other words for it}]", ", {check} {more:other words for it}")
def _other_words(parse: Parse, check: Check, more: tuple[Check, ...] = ()) -> tuple[Check, ...]:
    return (check, *more)


def _as_a_line(effect: Effect) -> Effect | None:
    if isinstance(effect, Meant):
        return effect if effect.takes_line else _as_a_line(effect.body)
    return whole_line(effect) if isinstance(effect, Trigger) else None


@rule("sentence", "{player} : {body}")
def _said_of(parse: Parse, player: Who, body: Effect) -> Effect | None:
    return None if is_standing(body) or Who(of=YOU) in nodes_in(body) else For(player, body, is_heading=True)


reword(
    "moment to play",
    {
        "in response to {what:happening}": "when {what}",
        "in response to {who:player} 's {kind:kind of card}": "when {who} plays a {kind}",
        "{when}": "{when}",
    },
    read_as="when",
)


@rule("sentence", "[you (may|can)] (play|use) [this [card]] [immediately] {trigger:moment to play}")
@rule("sentence", "[this [card]] (may|can) be (played|used) {trigger:moment to play}")
def _reaction(parse: Parse, trigger: Trigger) -> Several:
    """The card waits in the hand. What it costs, if anything, only a phrase of the game's can know."""
    vocabulary = parse.vocabulary
    if trigger.span or trigger.once or not vocabulary.pile("hand"):
        return Several()
    plays = reread(parse, "action", PLAIN.tokens("play this from your hand"), "reaction")
    if not plays and vocabulary.pile("discard"):
        plays.append(Move("play", Cards(((Trait("this"),),), Zone("hand", Who(of=YOU))), Zone("discard"), plays=1))
    offers = [
        in_order(Attempt(May(play), is_heading=True, keeps_it=True), If(Condition((DID,)), NOTHING))
        for play in plays
        if isinstance(play, Call) or "cost" not in vocabulary.columns
    ]
    return Several(whole_line(replace(trigger, body=offer, pile="hand")) for offer in offers)


@rule("sentence", "[this [card]] (activate|trigger) {_:plural} {trigger:when}")
def _activates(parse: Parse, trigger: Trigger) -> Effect | None:
    """What it does then is in the sentences after it."""
    return whole_line(trigger)


@rule("limit of use", "[up to|at most|[a] (maximum|max) [of]] {times} (per|each|a) {per:stretch}")
def _several_uses(parse: Parse, times: int, per: Any) -> Trigger | None:
    return replace(ABILITY, once=True, per=per, uses=times) if 0 < times <= MOST_USES else None


@rule("limit of use", "[up to] {times} (during|on|in) (your|each of your) turn")
def _several_in_your_turn(parse: Parse, times: int) -> Trigger | None:
    limit = _several_uses(parse, times, "turn")
    return limit and replace(limit, only_if=(YOUR_TURN,))


words("stretch", {name: name for name in ("turn", "round", "game")})


@rule("price to pay", "{change:card status verb}")
def _taps_itself(parse: Parse, change: Change) -> Effect:
    return replace(change, target=THIS_CARD)


@rule("price to pay", "{first:one price} [+|,|and] {more:price to pay}")
def _prices_in_a_row(parse: Parse, first: Effect, more: Effect) -> Effect | None:
    return in_order(first, more) if is_price(first) and is_price(more) else None


@rule("one price", "{_:drawn} {effect:action}", "{change:card status verb}")
def _one_price(parse: Parse, effect: Effect | None = None, change: Change | None = None) -> Effect | None:
    """Icons need no comma between them."""
    return _taps_itself(parse, change) if change else effect
