"""What a text means, as a tree. The grammar leaves pronouns in it, and binding turns each into a numbered variable."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

NodeT = TypeVar("NodeT")
_PLAIN = {str, int, bool, type(None)}

# Players. Numbers above YOU are variables.
YOU = 0
ACTOR = -1  # The subject of the clause.
THEY = -2  # "They" and "their".
THAT = -3  # "That player".
JUDGED = -4  # The player whom a condition is about.

# Where cards are, besides the game's own piles.
USUAL = ""  # Wherever the verb takes its cards from.
IN_PLAY = "*in play"
OWNED = "*owned"
ANYWHERE = "*anywhere"
THIS = "*this"
IT = "*it"  # The cards last spoken of.
POOL = "*pool"  # "Of them" and "the rest": the cards last picked from.
HELD = "*held"  # A variable.

Comparison = Literal["<", "<=", "==", "!=", ">=", ">"]
Among = Literal["self", "all", "others", "opponents", "allies", "left", "right", "current", "owner", "beside"]
#: "stands" is 1 for a player on a place that passes the test, "steps" a player's distance less `number`, "turn" 1 on
#: a player's turn, "all" what the giver has of the counter that changes hands, "history" how often an event has come
#: in this turn, and "places" how many lie near a player.
Looked = Literal[
    "counter", "shared", "cards", "column", "players", "own", "dice", "many", "rolled", "did", "turn", "stands",
    "steps", "all", "history", "places", "x",
]  # fmt: skip
#: How long: a key of `spans.STAGES`, with a count after it where that is more than one.
Span = str
#: What a lasting effect alters: a number, a keyword, what may be done, or each harm as it comes.
Altered = Literal["number", "keyword", "ban", "more", "double", "none", "deal more", "deal double"]


@dataclass(frozen=True)
class Who:
    """One player, or some of a group that is worked out from the player `of`."""

    among: Among = "self"
    of: int = ACTOR
    pick: Literal["each", "one", "random"] = "each"
    #: The least and the most steps away on the map.
    steps: tuple[int, int] | None = None
    having: Check | None = None
    #: The cards whose owner is meant.
    cards: Zone | None = None
    #: The least and the most that are chosen, where the pick is "one".
    count: tuple[int, int] = (1, 1)
    #: "The opponent", of several, must have been spoken of.
    is_definite: bool = field(default=False, compare=False)
    #: A player who is left out, as the first is from "another opponent".
    but: int | None = None

    @property
    def is_several(self) -> bool:
        return self.count[1] > 1 or (
            self.pick == "each" and self.among in ("all", "others", "opponents", "allies", "owner", "beside")
        )


@dataclass(frozen=True)
class Zone:
    pile: str
    #: None for a shared pile, and for "its owner's" as the place that a card goes to. With a verb, who did it.
    who: Who | None = None
    variable: int = 0
    #: For "the discarded card": what must have been done to them.
    verb: str = ""
    #: For "that Treasure": what they must have been picked as, if any were.
    called: Trait | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Term:
    """A number that is looked up in play."""

    kind: Looked
    name: str = ""
    who: Who | None = None
    zone: Zone | None = None
    test: Test = ()
    #: How several players' numbers become one.
    fold: Literal["sum", "most", "least"] = "sum"
    #: A die's sides, or the variable that says whether something was done.
    number: int = 0
    arguments: tuple[tuple[str, Any], ...] = ()


@dataclass(frozen=True)
class Amount:
    """`plus + times * (term // per)`, and no more than `most`. For dice, `times` is how many are rolled."""

    plus: int = 0
    term: Term | None = None
    times: int = 1
    per: int = 1
    most: int | None = None
    rounds_up: bool = False


@dataclass(frozen=True)
class Trait:
    """One thing that a card or a place may be."""

    kind: Literal["label", "keyword", "number", "this", "status", "own", "stands", "near", "among", "history"]
    column: str = ""
    value: str = ""
    comparison: Comparison = "=="
    amount: Amount | None = None
    negated: bool = False
    #: For "near": from you, from this card, or with no `value` from this card if it is on the map and else from you.
    steps: tuple[int, int] = (0, 0)
    #: For "among": the cards that were picked before.
    zone: Zone | None = None
    #: Said as "other than this", where a bare "other" may be other than a card that was spoken of.
    is_named: bool = field(default=False, compare=False)


#: A card passes if it has one trait of every group.
Test = tuple[tuple[Trait, ...], ...]


@dataclass(frozen=True)
class Cards:
    test: Test = ()
    zone: Zone | None = None
    pick: Literal["all", "exactly", "up to", "any", "random", "top", "bottom", "until"] = "all"
    count: Amount = Amount(1)
    #: A column, and 1 or -1: only the cards with the most or the least of it.
    best: tuple[str, int] | None = None
    variable: int = 0
    #: Named by one label alone, as "an Action" is, which may also be a counter's name.
    bare: bool = field(default=False, compare=False)
    #: Called "them", and not "it".
    plural: bool = field(default=False, compare=False)
    #: The text does not say where they are, and the verb has its usual pile.
    unplaced: bool = field(default=False, compare=False)
    #: If they are unplaced and cards have just been seen, the game's convention is that they are among those.
    follows_a_look: bool = field(default=False, compare=False)
    #: The text does not name their pile, though it may say whose they are.
    in_usual_pile: bool = field(default=False, compare=False)
    #: Whose choice they are said to be. Binding checks that it is the one who picks them.
    chooser: Who | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Places:
    """A place to choose."""

    test: Test = ()
    steps: tuple[int, int] | None = None
    #: Worked out in play, and added to the most steps. Also to the least, unless that is 0.
    further: Amount | None = None


@dataclass(frozen=True)
class Check:
    """Holds if it does for `who`: for any of them where the pick is "one", and else for each."""

    left: Amount
    comparison: Comparison = ">="
    right: Amount = Amount(1)
    who: Who = Who()
    negated: bool = False


@dataclass(frozen=True)
class Condition:
    checks: tuple[Check, ...]
    any_of: bool = False


@dataclass(frozen=True)
class Steps:
    steps: tuple[Effect, ...] = ()


@dataclass(frozen=True)
class Change:
    """Of a player's counter, the game's (`target` is None) or some cards'. A status "becomes" 1 or 0."""

    how: Literal["gain", "lose", "pay", "set", "become"]
    counter: str
    amount: Amount
    target: Who | Cards | None = Who()
    actor: int = ACTOR
    #: The verb of a loss that does not say whose it is.
    unowned: Literal["", "remove", "reduce"] = field(default="", compare=False)


@dataclass(frozen=True)
class Transfer:
    counter: str
    amount: Amount
    giver: Who
    taker: Who


@dataclass(frozen=True)
class Move:
    """Picks cards and moves them. With nowhere `to` go, the verb is "reveal", "look at", "find" or "choose"."""

    verb: str
    cards: Cards
    to: Zone | None = None
    bottom: bool = False
    any_order: bool = False
    #: How often a played card's text is resolved.
    plays: int = 0
    actor: int = ACTOR
    #: The text says that it is played for nothing.
    is_free: bool = field(default=False, compare=False)

    @property
    def only_aims(self) -> bool:
        """Whether it names a set number of cards for a later step, and so gives "that many" no new number."""
        return self.verb == "choose" and self.cards.pick in ("exactly", "random") and not self.cards.count.term


@dataclass(frozen=True)
class Shuffle:
    zone: Zone


@dataclass(frozen=True)
class Call:
    """One of the game's own phrases."""

    method: str
    arguments: tuple[tuple[str, Any], ...] = ()
    actor: int = ACTOR
    #: In "each opponent takes 2 damage", the subject is not the one who deals it.
    by_you: bool = field(default=False, compare=False)
    #: "1 damage for each" is one blow, and not many.
    adds_up: bool = field(default=False, compare=False)
    #: Its card is the one that does it, as in "{card} fights {second_card}".
    is_led_by_a_card: bool = field(default=False, compare=False)
    #: It plays its card, so "twice" is the same card again.
    is_a_play: bool = field(default=False, compare=False)
    #: In "deal 2 more", the number adds to that of the step before. None is left in a finished tree.
    is_more: bool = False
    #: The card that its method returns, which is "it" from then on.
    result: Cards | None = None


@dataclass(frozen=True)
class Deed:
    """Something with no object. For "choose x", the amount is the most that X may be."""

    what: Literal["extra turn", "skip turn", "win", "unaffected", "roll", "flip", "flip coins", "choose x"]
    amount: Amount = Amount(1)
    cards: Cards | None = None
    actor: int = ACTOR
    #: The least that X may be.
    least: int = 0


@dataclass(frozen=True)
class Walk:
    to: Places
    actor: int = ACTOR


@dataclass(frozen=True)
class Boost:
    """A lasting change to a number, a keyword given or taken away, a ban, or a change to each harm."""

    target: Who | Cards
    name: str
    amount: Amount
    alters: Altered = "number"
    span: Span = ""
    #: Whether it is on whichever cards match when the number is read, and not on cards picked now.
    standing: bool = False
    condition: Condition | None = None
    actor: int = ACTOR
    #: For a ban, the cards that it may not be done to. For a harm, those that it comes from.
    about: Cards | None = None
    #: It also ends when this first happens.
    ends_on: Happening | None = None
    #: It takes the number no lower than 1.
    leaves_one: bool = False
    #: It was gained for a while, and whatever is spent or lost comes out of it first.
    is_spent_first: bool = False
    #: Its words may be of something done once, and only the game's convention says that it lasts.
    lasts_by_convention: bool = field(default=False, compare=False)

    @property
    def may_hold_anywhere(self) -> bool:
        """What a card says of its own price, or of the harm that it does, holds out of play too."""
        return self.name == "cost" or self.alters.startswith("deal")

    @property
    def is_of_itself(self) -> bool:
        return any(isinstance(cards, Cards) and cards.zone == Zone(THIS) for cards in (self.target, self.about))


@dataclass(frozen=True)
class Shield:
    """Prevents the loss of a counter, or some of the number in a phrase. With no amount, all of it."""

    target: Who | Cards
    noun: str
    amount: Amount | None
    span: Span = ""
    actor: int = ACTOR
    #: What one harm does not use up is lost.
    once: bool = False


@dataclass(frozen=True)
class For:
    who: Who
    body: Effect
    variable: int = 0
    #: The players are named before a colon.
    is_heading: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class If:
    condition: Condition
    then: Effect
    otherwise: Effect | None = None
    #: Its condition is written first.
    is_leading: bool = field(default=False, compare=False)
    #: Its condition is a heading, which holds for the rest of the line.
    is_heading: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class May:
    body: Effect
    actor: int = ACTOR


@dataclass(frozen=True)
class Attempt:
    """Notes whether all of it was done, for "if you do"."""

    body: Effect
    variable: int = 0
    #: Written before a colon, which in many games governs the rest of the line.
    is_heading: bool = field(default=False, compare=False)
    #: After it, "it" is still what it was before, as after the price in "trash it unless you discard a card".
    keeps_it: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class Options:
    options: tuple[Effect, ...]
    count: int = 1
    actor: int = ACTOR


@dataclass(frozen=True)
class Repeat:
    times: Amount
    body: Effect


@dataclass(frozen=True)
class Happening:
    """What a trigger waits for: one of the game's events, a turn's or a round's start or end, or its player's will."""

    event: str
    who: Who = Who("all", YOU)
    cards: Cards | None = None
    player: Who | None = None
    #: The least and the most that its number may be.
    number: tuple[int, int] | None = None
    #: Whether the event has a number, for "that much".
    counts: bool = False
    #: Its words name nobody who does it, so "they" is the one to whom it is done.
    is_anonymous: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class Trigger:
    happening: Happening
    body: Effect
    #: Blank for one that works while its card is in play. Any other is set up when the text is resolved.
    span: Span = ""
    #: Once in each turn, or once in all for one that is set up.
    once: bool = False
    #: The pile that its card must be in, where that is not an active one.
    pile: str = ""
    #: With `once`: in each turn, in each round, or in the whole game.
    per: Literal["turn", "round", "game"] = "turn"
    #: With `once`: as so many abilities that may each be used once. It is 1 in a finished tree.
    uses: int = 1
    #: It takes the place of what would happen.
    instead: bool = False
    #: It is set off, or offered, only then.
    only_if: tuple[Condition, ...] = ()
    #: What else sets it off. None is left in a finished tree.
    also: tuple[Happening, ...] = ()
    #: The player for whom it is set up, who is "you" within it.
    holder: int = YOU
    #: The cards that it is set up on, one by one.
    bearer: Cards | None = None
    #: It is "given" to each as its own text; is "about" each, which is "this" within it; or is "watching" each.
    #: One that is "lent" is about the card, and has for its "you" the player who has the card now.
    laid: Literal["given", "about", "lent", "watching"] = "watching"

    @property
    def waits_on_a_card(self) -> bool:
        return bool(self.bearer) or self.happening.cards == Cards(zone=Zone(IT))

    @property
    def is_ability(self) -> bool:
        return self.happening.event == AT_WILL


@dataclass(frozen=True)
class Has:
    """The card has this keyword."""

    keyword: str
    number: int = 1


@dataclass(frozen=True)
class Sequel:
    """A sentence that leans on the one before it. None is left in a finished tree."""

    #: After "use", the body is an ability with nothing to do, which says when the one before may be used.
    #: After "alone", it is a trigger worded with "if", which after something done would look back on that.
    #: After "again", it is a `Repeat` with nothing to do, which says how often the one before is done.
    link: Literal["then", "otherwise", "instead", "use", "lasts", "alone", "again"]
    body: Effect
    #: After "lasts", for how long the sentence before does.
    span: Span = ""


@dataclass(frozen=True)
class Meant:
    """What a keyword stands for, where "you" is whoever does it. None is left in a finished tree."""

    body: Effect
    #: Whether the words filled into the keyword have a "you" of their own.
    mixed: bool = False
    keyword: str = ""
    #: The later sentences of its line are part of it.
    takes_line: bool = False


Effect = (
    Steps | Change | Transfer | Move | Shuffle | Call | Deed | Walk | Boost | Shield
    | For | If | May | Attempt | Options | Repeat | Trigger | Has | Sequel | Meant
)  # fmt: skip

#: No event's number is larger.
UNBOUNDED = 2**31 - 1
THE_ACTOR, ONE, NOTHING = Who(), Amount(1), Steps()
#: Also the owner of a pile that is said as one, though each player has a part of it.
EVERYONE = Who("all", YOU)
EVERYWHERE_IN_PLAY = Zone(IN_PLAY, Who("all"))
START_OF_TURN, END_OF_TURN, AT_WILL = "*start", "*end", "*will"
START_OF_ROUND, END_OF_ROUND = "*start of round", "*end of round"
YOUR_TURN = Condition((Check(Amount(term=Term("turn", who=Who(of=YOU)))),))
ABILITY = Trigger(Happening(AT_WILL, Who(of=YOU)), NOTHING)
#: The name of a count of cards that is compared with a bare number, which must be the most that could be picked.
ALL_THAT_MAY_BE = "*all"
#: The name of "that many" where it is only said as "for each".
EACH_OF_THEM = "*each"
#: The variables that a trigger starts with: the player who did it, the one it was done to, and the card.
DOER, DONE_TO, EVENT_CARD = 1, 2, 1


def replace(node: NodeT, **changes: Any) -> NodeT:
    """As `dataclasses.replace`, which would take a quarter of the time that reading does."""
    changed = object.__new__(type(node))
    vars(changed).update(vars(node), **changes)
    return changed


def in_order(*effects: Effect) -> Effect:
    steps = tuple(step for effect in effects for step in steps_of(effect))
    return steps[0] if len(steps) == 1 else Steps(steps)


def steps_of(effect: Effect) -> tuple[Effect, ...]:
    if isinstance(effect, Steps):
        return tuple(inner for step in effect.steps for inner in steps_of(step))
    return (effect,)


def ordered(slots: Mapping[str, Any]) -> tuple[tuple[str, Any], ...]:
    """The arguments of a marked method, in one order however they were said."""
    return tuple(sorted(slots.items()))


def unwrapped(effect: Effect) -> Effect:
    """Without the keywords and headings around it."""
    return unwrapped(effect.body) if isinstance(effect, Meant) else effect


def nodes_in(node: Any) -> Iterator[Any]:
    """The node and all beneath it."""
    waiting = [node]
    while waiting:
        node = waiting.pop()
        if type(node) is tuple:
            waiting += node
        elif type(node) not in _PLAIN:
            yield node
            waiting += vars(node).values()


def with_parts(node: NodeT, change: Callable[[Any], Any]) -> NodeT:
    """The node with `change` applied to each of the nodes directly beneath it."""

    changed = object.__new__(type(node))
    parts = vars(changed)
    for name, part in vars(node).items():
        parts[name] = part if type(part) in _PLAIN else _changed(part, change)
    return changed


def _changed(part: Any, change: Callable[[Any], Any]) -> Any:
    if type(part) is tuple:
        return tuple(one if type(one) in _PLAIN else _changed(one, change) for one in part)
    return change(part)


def negated(condition: Condition) -> Condition:
    checks = tuple(_opposite(check) for check in condition.checks)
    return Condition(checks, len(checks) > 1 and not condition.any_of)


def _opposite(check: Check) -> Check:
    """The opposite of "some opponent has" is "each opponent has not"."""
    who = check.who
    if who.is_several or who.pick == "one":
        who = replace(who, pick="one" if who.pick == "each" else "each")
    return replace(check, who=who, negated=not check.negated)


def accepted(effect: Effect) -> tuple[Effect, bool]:
    """The effect once the offer that is all of it has been taken up, and whether there was one."""
    first, *rest = steps_of(effect) or (effect,)
    if isinstance(first, For | Meant) and not rest and getattr(first, "who", Who(of=YOU)) == Who(of=YOU):
        body, was_offered = accepted(first.body)
        return replace(first, body=body), was_offered
    if isinstance(first, May) and not rest:
        return first.body, True
    if isinstance(first, Attempt) and isinstance(first.body, May):
        return in_order(replace(first, body=first.body.body), *rest), True
    return effect, False


def is_priced(effect: Effect) -> bool:
    """A phrase may hold its own price."""
    return accepted(effect)[1] and any(isinstance(node, Attempt | Call) for node in nodes_in(effect))


def swapped(node: Any, old: Any, new: Any) -> Any:
    return new if node == old else with_parts(node, lambda part: swapped(part, old, new))


def asks_many(effect: object) -> bool:
    return any(isinstance(node, Term) and node.kind == "many" for node in nodes_in(effect))


def everyone_of(node: Any) -> Any:
    """With nobody chosen, as in "when an opponent's creature dies"."""
    return replace(node, pick="each") if isinstance(node, Who) else with_parts(node, everyone_of)


def is_standing(effect: Effect) -> bool:
    """Whether it simply holds, and is not something to do."""
    if isinstance(effect, Meant | Steps):
        steps = steps_of(effect.body if isinstance(effect, Meant) else effect)
        return bool(steps) and all(map(is_standing, steps))
    if isinstance(effect, For):
        return effect.who == Who(of=YOU) and is_standing(effect.body)
    if isinstance(effect, Boost):
        return effect.standing and (effect.span in ("", "in play") or (effect.is_of_itself and effect.span == "game"))
    return isinstance(effect, Has) or (isinstance(effect, Trigger) and not (effect.span or effect.waits_on_a_card))
