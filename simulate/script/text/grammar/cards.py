"""Which cards: their traits, where they are, and how many are picked."""

from typing import Any

from evenhand.simulate.script.text.grammar.rules import rule, words
from evenhand.simulate.script.text.reading.parsing import Parse
from evenhand.simulate.script.text.reading.tokens import stems_of
from evenhand.simulate.script.text.tree import (
    EVERYONE,
    EVERYWHERE_IN_PLAY,
    IN_PLAY,
    IT,
    ONE,
    OWNED,
    POOL,
    THEY,
    THIS,
    USUAL,
    YOU,
    Amount,
    Cards,
    Comparison,
    Term,
    Test,
    Trait,
    Who,
    Zone,
    replace,
)
from evenhand.simulate.script.text.vocabulary import PileName

THIS_CARD = Cards(zone=Zone(THIS))
THOSE = Cards(zone=Zone(IT))
NOT_THIS: Test = ((Trait("this", negated=True),),)
#: A counter of the cards with one of these names says where each stands in a row.
LANES = ("lane", "column", "slot")
#: "The field" is every player's, though each has a pile of that name.
COMMON_GROUND = ("field", "battlefield", "board", "table", "arena")
Bound = tuple[Comparison, Amount]
#: One thing said after a noun: a field of `Cards`, and its value.
Detail = tuple[str, Any]


@rule("zone", "{whose} {pile}")
def _someones_pile(parse: Parse, whose: Who, pile: PileName) -> Zone | None:
    return None if pile.shared else Zone(pile.name, whose)


@rule("zone", "{at} {whose:player} {_:plural} {pile} {_:singular}")
def _without_apostrophe(parse: Parse, at: int, whose: Who, pile: PileName) -> Zone | None:
    """ "Your opponents hand" is one hand, and so one opponent's."""
    is_one = whose.among == "opponents" and parse.tokens[at].stem not in stems_of("each every all both")
    return _someones_pile(parse, replace(whose, of=YOU, pick="one") if is_one else whose, pile)


@rule("zone", "[the] {pile}")
def _the_pile(parse: Parse, pile: PileName) -> Zone:
    return Zone(pile.name, None if pile.shared else Who())


@rule("either trait", "{one:trait}", "{one:trait} (or [a]|/|and / or|{_:plural} and) {more:either trait}")
@rule("either trait", "{one:trait} , {two:trait} [,] or {more:either trait}")
def _either(parse: Parse, one: Trait, two: Trait | None = None, more: tuple[Trait, ...] = ()) -> tuple[Trait, ...]:
    return (one, *filter(None, [two]), *more)


@rule("traits", "{group:either trait} [{more:traits}]")
def _traits(parse: Parse, group: tuple[Trait, ...], more: Test = ()) -> Test:
    return (group, *more)


@rule("traits", "non {trait} [{more:traits}]")
def _non(parse: Parse, trait: Trait, more: Test = ()) -> Test:
    return ((replace(trait, negated=True),), *more)


@rule("kind of card", "[{test:traits}] card")
def _card(parse: Parse, test: Test = ()) -> Cards:
    return Cards(test)


@rule("kind of card", "{test:traits}")
def _named(parse: Parse, test: Test) -> Cards:
    return Cards(test, bare=len(test) == 1 and len(test[0]) == 1)


@rule("kind of card", "other {cards:kind of card}")
def other(parse: Parse, cards: Cards) -> Cards | None:
    return detailed(cards, ("test", NOT_THIS))


@rule("kind of card", "(enemy|opposing|opponent {_:singular}) {cards:kind of card}")
def _enemy(parse: Parse, cards: Cards) -> Cards | None:
    return detailed(replace(cards, in_usual_pile=True), ("zone", Zone(IN_PLAY, Who("opponents", YOU))))


@rule("kind of card", "friendly {cards:kind of card}")
def _friendly(parse: Parse, cards: Cards) -> Cards | None:
    return detailed(replace(cards, in_usual_pile=True), ("zone", Zone(IN_PLAY, Who(of=YOU))))


@rule(
    "kind of card",
    "{column} {bound:plain bound} {cards:kind of card}",
    "{bound:plain bound} {column} {cards:kind of card}",
)
def _of_level(parse: Parse, column: str, bound: Bound, cards: Cards) -> Cards | None:
    return detailed(cards, _with_number(parse, column, bound))


words(
    "detail",
    {
        "(in|from) play": ("zone", EVERYWHERE_IN_PLAY),
        "(from among|from|of|among) them|from it": ("zone", Zone(POOL)),
        "other than this [card|1]": ("test", ((Trait("this", negated=True, is_named=True),),)),
        "other than (it|that card|that 1)": ("test", ((Trait("among", negated=True, zone=Zone(IT)),),)),
        "of your (choice|choosing)": ("chooser", Who(of=YOU)),
        "of their (choice|choosing)": ("chooser", Who(of=THEY)),
    },
)


@rule("zone", "{at} you {pile}")
def _without_its_r(parse: Parse, at: int, pile: PileName) -> Zone | None:
    """ "Into you deck" is a common slip, and can mean nothing else."""
    return _someones_pile(parse, Who(of=YOU), pile) if parse.tokens[at - 1].stem in ("in", "into", "from") else None


@rule("zone", "{whose} {pile} of your choice")
def _pile_of_choice(parse: Parse, whose: Who, pile: PileName) -> Zone | None:
    return _someones_pile(parse, whose, pile) if whose.pick == "one" else None


@rule("detail", "(on|at) {zone}")
def _on_the_table(parse: Parse, zone: Zone) -> Detail | None:
    return _in_zone(parse, zone) if getattr(parse.vocabulary.pile(zone.pile), "active", False) else None


@rule("detail", "(in|within|from|of|out of) {zone}", "{player} have (in|on) {zone}")
def _in_zone(parse: Parse, zone: Zone, player: Who | None = None) -> Detail | None:
    active = [pile.name for pile in parse.vocabulary.piles if pile.active]
    if not player and zone.who == Who() and zone.pile in COMMON_GROUND and zone.pile in active:
        return ("zone", Zone(zone.pile, EVERYONE) if active[1:] else EVERYWHERE_IN_PLAY)
    if player and zone.who != player:
        return ("zone", replace(zone, who=player)) if zone.who == Who() else None
    return ("zone", zone)


@rule("detail", "[that] {player} (control|have in play)")
def _controlled(parse: Parse, player: Who) -> Detail:
    return ("zone", Zone(IN_PLAY, player))


@rule("detail", "[that] you do not control")
def _not_controlled(parse: Parse) -> Detail:
    return ("zone", Zone(IN_PLAY, Who("others", YOU)))


@rule("detail", "(in|from) [either] {zone:two piles}")
def _in_either(parse: Parse, zone: Zone) -> Detail:
    return ("zone", zone)


@rule("two piles", "{whose} {one:pile} (or|and / or) [your] {two:pile}")
@rule("both piles", "{whose} {one:pile} and [your] {two:pile}")
def _two_piles(parse: Parse, whose: Who, one: PileName, two: PileName) -> Zone | None:
    return None if one.shared or two.shared or whose.among != "self" else Zone(f"{one.name}|{two.name}", whose)


@rule("detail", "[that] {player} own")
def _owned(parse: Parse, player: Who) -> Detail:
    return ("zone", Zone(IN_PLAY if parse.vocabulary.convention("you own") == "in play" else OWNED, player))


@rule("detail", "(with|of) [a] {column} [of] {bound}", "with {bound} {column}")
def _with_number(parse: Parse, column: str, bound: Bound) -> Detail:
    return ("test", ((Trait("number", column, comparison=bound[0], amount=bound[1]),),))


@rule("detail", "(costing|(that|which) cost) {bound}", "(costing|(that|which) cost) {bound:price}")
def _costing(parse: Parse, bound: Bound) -> Detail | None:
    return _with_number(parse, "cost", bound) if "cost" in parse.vocabulary.columns else None


@rule("detail", "(costing|(that|which) cost) ([from] {low:number} (to|-)|between {low:number} and) {high:number}")
def _costing_between(parse: Parse, low: int, high: int) -> Detail | None:
    least, most = _costing(parse, (">=", Amount(low))), _costing(parse, ("<=", Amount(high)))
    return least and most and ("test", least[1] + most[1])


@rule("detail", "with ({bound:limit} {column}|no {column}) on (it|them)")
@rule("detail", "(that|which) have ({bound:limit} {column}|no {column}) [on (it|them)]", "with no {column}")
def _marked(parse: Parse, column: str, bound: Bound | None = None) -> Detail | None:
    return _with_number(parse, column, bound or ("<=", Amount(0)))


@rule("detail", "with a {column:card counter} [on (it|them)]")
def _with_a_counter(parse: Parse, column: str) -> Detail:
    return _with_number(parse, column, (">=", ONE))


@rule("detail", "(costing|(that|which) cost) {comparison:than} {cards:one card}")
@rule("detail", "with [a] {comparison:more or less} {column} than {cards:one card}")
def _than_a_card(parse: Parse, comparison: Comparison, cards: Cards, column: str = "cost") -> Detail | None:
    if column not in parse.vocabulary.columns + parse.vocabulary.card_counters:
        return None
    return _with_number(parse, column, (comparison, Amount(term=Term("column", column, zone=cards.zone))))


@rule("detail", "with {number} or {comparison:more or less} {column}")
def _with_number_or_more(parse: Parse, number: int, comparison: Comparison, column: str) -> Detail:
    return _with_number(parse, column, (">=" if comparison == ">" else "<=", Amount(number)))


@rule("detail", "((that|which) be [a]|named) {trait}")
def _that_is(parse: Parse, trait: Trait) -> Detail:
    return ("test", ((trait,),))


@rule("detail", "(with|(that|which) have) {trait} {at}")
def _with_trait(parse: Parse, trait: Trait, at: int) -> Detail | None:
    """A Beast "with Saddles" is no Saddle."""
    is_other_cards = trait.kind == "label" and parse.tokens[at - 1].inflected and not trait.value.lower().endswith("s")
    return None if is_other_cards else _that_is(parse, trait)


@rule("detail", "(without|other than [a]|(that|which) be not [a]) {trait}")
def _without_trait(parse: Parse, trait: Trait) -> Detail:
    return ("test", ((replace(trait, negated=True),),))


@rule("detail", "with the {sign:most or least} {column}")
def _best(parse: Parse, sign: int, column: str) -> Detail:
    return ("best", (column, sign))


@rule("details", "{detail} [{more:details}]")
def _details(parse: Parse, detail: Detail, more: tuple[Detail, ...] = ()) -> tuple[Detail, ...]:
    return (detail, *more)


def detailed(cards: Cards, *details: Detail) -> Cards | None:
    """None if it would be in two places at once."""
    for name, value in details:
        if name == "test":
            value = cards.test + value
        elif name == "zone" and cards.zone and cards.zone.pile in (USUAL, IN_PLAY) and value == EVERYWHERE_IN_PLAY:
            value = replace(cards.zone, pile=IN_PLAY)
        elif name == "zone" and cards.zone == EVERYWHERE_IN_PLAY and value.pile == IN_PLAY:
            pass  # "In play" is narrowed by "you control".
        elif getattr(cards, name) is not None:
            return None
        cards = replace(cards, bare=False, **{name: value})
    return cards


@rule("noun", "{cards:kind of card} [{details}]")
def _noun(parse: Parse, cards: Cards, details: tuple[Detail, ...] = ()) -> Cards | None:
    found = detailed(cards, *details)
    is_placed = found and not found.zone and _must_be_in_play(found)
    return replace(found, zone=EVERYWHERE_IN_PLAY, in_usual_pile=True) if found and is_placed else found


def _must_be_in_play(cards: Cards) -> bool:
    """As what is in a lane, on the map or tapped must."""
    traits = (one for group in cards.test for one in group)
    return any(one.kind in ("stands", "near", "status") or (one.amount and one.column in LANES) for one in traits)


@rule("someone's", "{whose} {cards:kind of card} {_:plural} [{details}]")
def _someones(parse: Parse, whose: Who, cards: Cards, details: tuple[Detail, ...] = ()) -> Cards | None:
    return detailed(cards, ("zone", Zone(USUAL, whose)), *details)


words("one card", {"this [card]|itself": THIS_CARD, "it|that card|the card": THOSE})


@rule("one card", "this {_:trait}")
def _this_creature(parse: Parse) -> Cards:
    return THIS_CARD


@rule("one card", "that {trait}")
def _that_creature(parse: Parse, trait: Trait) -> Cards:
    return Cards(zone=Zone(IT, called=trait))


words(
    "done",
    {
        "discarded": "discard",
        "drawn": "draw",
        "revealed": "reveal",
        "chosen": "choose",
        "gained": "gain",
        "trashed": "trash",
        "exiled": "exile",
    },
)


@rule("one card", "the {done} (card|{_:trait})", "the card (you|they) {done}")
def _done_to(parse: Parse, done: str) -> Cards:
    return Cards(zone=Zone(IT, verb=done))


words(
    "selection",
    {
        "them|(those|these) cards|both|(each|all|both) of them": replace(THOSE, plural=True),
        "the (rest [of (them|the cards)]|remainder|other|other cards|remaining cards|other revealed cards)": Cards(
            zone=Zone(POOL, verb="rest")
        ),
    },
)


@rule("selection", "{cards:one card}", "{cards:someone's}")
@rule("selection", "(all [the|of the]|each|every) {cards:noun}", "(all [of]|each of) {cards:someone's}")
def _all(parse: Parse, cards: Cards) -> Cards:
    return cards


@rule("selection", "this [card] from {zone}")
def _this_from(parse: Parse, zone: Zone) -> Cards:
    return Cards(((Trait("this"),),), zone)


@rule("selection", "{whose} [whole|entire] {pile}")
def _whole_pile(parse: Parse, whose: Who, pile: PileName) -> Cards | None:
    return None if pile.shared else Cards(zone=Zone(pile.name, whose))


@rule("some of", "{cards:noun}", "of {cards:someone's}")
def _some_of(parse: Parse, cards: Cards) -> Cards:
    return cards


@rule("some of", "{done} {cards:kind of card}")
def _some_of_those(parse: Parse, done: str, cards: Cards) -> Cards | None:
    return detailed(cards, ("zone", Zone(POOL, verb=done)))


words("some of", {"of (them|those [cards]|these [cards])": Cards(zone=Zone(POOL))})


@rule("some of", "target {cards:noun}")
def _targeted(parse: Parse, cards: Cards) -> Cards | None:
    if cards.zone and cards.zone.pile == OWNED:
        return None  # It would be in play and yours, and a card here is its holder's.
    return cards if cards.zone else detailed(cards, ("zone", EVERYWHERE_IN_PLAY))


@rule("selection", "[exactly] {count} {cards:some of}", "any {count:plain number} {cards:some of}")
@rule("selection", "any {cards:noun} {_:singular}", "{cards:noun} equal to {count:amount}")
def _exactly(parse: Parse, cards: Cards, count: Amount = ONE) -> Cards:
    return replace(cards, pick="exactly", count=count)


@rule("plain number", "{number}")
def _plain_number(parse: Parse, number: int) -> Amount:
    return Amount(number)


@rule("selection", "{trait} {_:singular} (from|in) ({zone}|{zone:two piles})")
def _by_name(parse: Parse, trait: Trait, zone: Zone) -> Cards | None:
    return Cards(((trait,),), zone, "exactly") if trait.column == "name" else None


@rule("host", "[the] {cards:kind of card} {_:singular}")
def _host(parse: Parse, cards: Cards) -> Cards | None:
    """ "Equipped Creature" needs no article, where the game's condition knows of this card."""
    methods = {own.name for own in parse.vocabulary.wordings if "this" in own.parameters}
    is_held = any(one.kind == "own" and one.value in methods for one, *_ in cards.test[:1])
    return placed(parse, cards, EVERYWHERE_IN_PLAY) if is_held and not cards.zone else None


@rule("cards in play", "{cards:host}")
@rule("bearer", "{cards:host}")
@rule("event card", "{cards:host}")
def _the_host(parse: Parse, cards: Cards) -> Cards:
    return cards


@rule("selection", "target {cards:noun}")
def _target(parse: Parse, cards: Cards) -> Cards | None:
    found = _targeted(parse, cards)
    return found and replace(found, pick="exactly")


@rule("selection", "{whose} {cards:kind of card} {_:singular} [{details}]")
def _one_of_theirs(parse: Parse, whose: Who, cards: Cards, details: tuple[Detail, ...] = ()) -> Cards | None:
    """As in "an opponent's creature"."""
    found = _someones(parse, whose, cards, details) if whose.pick == "one" else None
    return found and replace(found, pick="exactly")


@rule("selection", "{number} ({_:before a place}|among them)")
def _so_many_of_them(parse: Parse, number: int) -> Cards:
    """As in "put one into your hand"."""
    return Cards(zone=Zone(POOL), pick="exactly", count=Amount(number))


@rule("selection", "[exactly] {count} different {cards:some of}")
def _different(parse: Parse, count: Amount, cards: Cards) -> Cards:
    return _another(parse, cards) if count == ONE else _exactly(parse, cards, count)


@rule("selection", "another {cards:some of}")
def _another(parse: Parse, cards: Cards) -> Cards:
    return replace(cards, test=cards.test + NOT_THIS, pick="exactly", bare=False)


@rule("selection", "(the|{whose}) {cards:kind of card} {at} {details}")
def _the_best(
    parse: Parse, cards: Cards, at: int, details: tuple[Detail, ...], whose: Who | None = None
) -> Cards | None:
    """ "The Beasts with the lowest attack" are all that tie for it."""
    found = _noun(parse, cards, details)
    found = found and (detailed(found, ("zone", Zone(USUAL, whose))) if whose else found)
    return replace(found, pick="all" if parse.tokens[at - 1].inflected else "exactly") if found and found.best else None


words("dearest", {"most expensive|costliest|highest cost": 1, "cheapest|least expensive|lowest cost": -1})


@rule("selection", "the {sign:dearest} {cards:kind of card} {at} [{details}]")
def _the_dearest(parse: Parse, sign: int, cards: Cards, at: int, details: tuple[Detail, ...] = ()) -> Cards | None:
    has_a_cost = "cost" in parse.vocabulary.columns
    return _the_best(parse, cards, at, (*details, ("best", ("cost", sign)))) if has_a_cost else None


@rule("selection", "the {cards:kind of card} {_:plural}")
def _those_of_a_kind(parse: Parse, cards: Cards) -> Cards | None:
    """As in "Reveal 3 cards. Put the Treasures into your hand"."""
    return detailed(cards, ("zone", Zone(POOL, verb="reveal"))) if cards.test and not cards.zone else None


words("selection", {"any of (them|those cards)": Cards(zone=Zone(POOL), pick="any")})


@rule("selection", "up to {count} {cards:some of}")
def _up_to(parse: Parse, count: Amount, cards: Cards) -> Cards:
    return replace(cards, pick="up to", count=count)


@rule("selection", "any (number|amount) (of {cards:noun}|{cards:some of})")
def _any_number(parse: Parse, cards: Cards) -> Cards:
    return replace(cards, pick="any")


@rule("selection", "{count} (random {cards:noun}|{cards:some of} [chosen] at random|{cards:some of} randomly)")
@rule("selection", "{count} {cards:kind of card} (at random|randomly) {details}")
def _random(parse: Parse, count: Amount, cards: Cards, details: tuple[Detail, ...] = ()) -> Cards | None:
    found = detailed(cards, *details)
    return found and replace(found, pick="random", count=count)


words("end", {"top": "top", "bottom": "bottom"})


@rule("selection", "the {end} ({count} card|card {_:singular}) (of|from) {zone}")
@rule("selection", "{count} card from the {end} of {zone}")
def _from_the_end(parse: Parse, end: Any, zone: Zone, count: Amount = ONE) -> Cards:
    return Cards(zone=zone, pick=end, count=count)


@rule("example", "(a|any) {cards:noun}", "1 of {cards:someone's}")
def _example(parse: Parse, cards: Cards) -> Cards | None:
    return None if cards.best else cards


@rule("example", "another {cards:noun}")
def _another_example(parse: Parse, cards: Cards) -> Cards | None:
    return None if cards.best else other(parse, cards)


def placed(parse: Parse, cards: Cards, usual: Zone | None) -> Cards | None:
    """The cards, where the verb looks if the text does not say. None if that is nowhere in this game."""
    zone = cards.zone or usual
    if usual and usual.pile == "hand" and zone and _must_be_in_play(cards):
        usual = EVERYWHERE_IN_PLAY
        zone = cards.zone or usual
    if zone and zone.pile == USUAL:
        zone = usual and replace(usual, who=zone.who)
    if zone is None or (zone.pile == IN_PLAY and not parse.vocabulary.has_play_area):
        return None
    is_assumed = cards.zone is None or cards.zone.pile == USUAL
    if is_assumed and any(one.kind == "history" and one.column != zone.pile for one, *_ in cards.test):
        return None  # One "that died this turn" is not in play.
    cards = replace(cards, follows_a_look=True) if parse.vocabulary.convention("after looking") else cards
    return replace(cards, zone=zone, unplaced=cards.zone is None, in_usual_pile=is_assumed or cards.in_usual_pile)


def is_by_deeds(cards: Cards) -> bool:
    """After "for each", cards "that attacked this turn" are counted by their events."""
    return any(one.kind == "history" and not one.negated for one, *_ in cards.test)


def usual_pile(parse: Parse, name: str) -> Zone | None:
    pile = parse.vocabulary.pile(name)
    return _the_pile(parse, pile) if pile else None


@rule("cards in play", "{cards:selection}")
def _in_play(parse: Parse, cards: Cards) -> Cards | None:
    return placed(parse, cards, EVERYWHERE_IN_PLAY)
