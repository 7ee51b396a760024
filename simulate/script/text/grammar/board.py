"""Where: players and cards on a map, and cards in lanes."""

from evenhand.simulate.script.text.grammar.cards import LANES, THIS_CARD, THOSE, Detail, detailed
from evenhand.simulate.script.text.grammar.conditions import THE_JUDGED
from evenhand.simulate.script.text.grammar.players import Steps
from evenhand.simulate.script.text.grammar.rules import rule, words
from evenhand.simulate.script.text.reading.parsing import Parse
from evenhand.simulate.script.text.tree import (
    EVERYWHERE_IN_PLAY,
    IN_PLAY,
    JUDGED,
    THE_ACTOR,
    YOU,
    Amount,
    Cards,
    Check,
    Places,
    Term,
    Test,
    Trait,
    Walk,
    Who,
    Zone,
    replace,
)

FAR = 9_000

words("space", {"space|step|place|square|tile|hex|room|location": True})


@rule("next to", "adjacent|neighbouring|neighboring")
@rule("range", "(adjacent|next) to you")
def _adjacent(parse: Parse) -> Steps | None:
    return (1, 1) if parse.vocabulary.on_a_map else None


@rule("range", "(in|on|at) (your|the same) {_:space}", "here")
def _together(parse: Parse) -> Steps | None:
    return (0, 0) if parse.vocabulary.on_a_map else None


@rule("range", "within [range] {number} [{_:space}] [of you]", "up to {number} {_:space} away")
def _within(parse: Parse, number: int) -> Steps | None:
    return (0, number) if parse.vocabulary.on_a_map else None


@rule("range", "[exactly] {number} {_:space} away")
def _away(parse: Parse, number: int) -> Steps | None:
    return (number, number) if parse.vocabulary.on_a_map else None


@rule("range", "at least {number} {_:space} away", "{number} or more {_:space} away")
def _beyond(parse: Parse, number: int) -> Steps | None:
    return (number, FAR) if parse.vocabulary.on_a_map else None


@rule("kind of place", "{_:space}", "{test:place label} [{_:space}]")
def _kind_of_place(parse: Parse, test: Test = ()) -> Places:
    return Places(test)


@rule("place", "(a|any|target) ({places:kind of place} [{steps:range}]|{steps:next to} {places:kind of place})")
@rule("place", "[the] {places:kind of place}")
def _place(parse: Parse, places: Places, steps: Steps | None = None) -> Places:
    return replace(places, steps=steps)


@rule("action", "(move|go|travel) to {place}")
def _go(parse: Parse, place: Places) -> Walk | None:
    return Walk(place) if parse.vocabulary.on_a_map else None


words("up to", {"up to": True})


@rule("action", "move [exactly|{or_fewer:up to}] {count} {_:space}")
def _walk(parse: Parse, count: Amount, or_fewer: bool = False) -> Walk | None:
    most = 1 if count.term else count.plus
    further = replace(count, plus=count.plus - 1) if count.term else None
    places = Places(steps=(0 if or_fewer else most, most), further=further)
    return Walk(places) if parse.vocabulary.on_a_map else None


@rule("action", "move [{or_fewer:up to}] {count:plain number}")
def _walk_so_far(parse: Parse, count: Amount, or_fewer: bool = False) -> Walk | None:
    return _walk(parse, count, or_fewer)


@rule("predicate", "be {check:standing on}")
def _is_there(parse: Parse, check: Check) -> Check:
    return check


@rule("standing on", "(in|on|at) [a|the] {test:place label} [{_:space}]")
def _stands_on(parse: Parse, test: Test) -> Check | None:
    return Check(Amount(term=Term("stands", who=THE_JUDGED, test=test))) if parse.vocabulary.on_a_map else None


@rule("predicate", "be {steps:range}")
def _is_near(parse: Parse, steps: Steps) -> Check:
    return Check(Amount(term=Term("steps", who=THE_JUDGED, number=steps[0])), "<=", Amount(steps[1] - steps[0]))


@rule("near to", "(adjacent|next) to")
def _next_to(parse: Parse) -> Steps | None:
    return _adjacent(parse)


@rule("near to", "within {number} [{_:space}] of")
def _within_of(parse: Parse, number: int) -> Steps | None:
    return _within(parse, number)


@rule("near to", "(in|on) the same {_:space} as")
def _together_with(parse: Parse) -> Steps | None:
    return _together(parse)


@rule("predicate", "be {steps:near to} (a|any|another) {group:kind of player}")
def _near_a_player(parse: Parse, steps: Steps, group: Who) -> Check:
    among = "others" if group.among == "all" else group.among
    return Check(Amount(term=Term("players", who=Who(among, JUDGED, steps=steps))))


@rule("predicate", "be {steps:near to} (a|any|the) {test:place label} [{_:space}]")
def _near_a_place(parse: Parse, steps: Steps, test: Test) -> Check:
    return Check(Amount(term=_places_near(parse, steps, Places(test), THE_JUDGED)))


@rule("tally", "{steps:next to} {places:kind of place}", "{places:kind of place} {steps:range}")
def _places_near(parse: Parse, steps: Steps, places: Places, who: Who = THE_ACTOR) -> Term:
    return Term("places", who=who, arguments=(("place", replace(places, steps=steps)),))


words("nearest", {"nearest|closest": "least", "furthest|farthest": "most"})


@rule("player", "the {fold:nearest} {group:kind of player} {_:singular}")
def _nearest(parse: Parse, fold: str, group: Who) -> Who | None:
    if not parse.vocabulary.on_a_map:
        return None
    others = Who("others" if group.among == "all" else group.among, YOU)
    steps = Term("steps", who=THE_JUDGED)
    best = Amount(term=replace(steps, who=others, fold=fold))
    return replace(others, pick="one", having=Check(Amount(term=steps), "==", best))


def _near(least: int, most: int, whom: str = "") -> Detail:
    return "test", ((Trait("near", value=whom, steps=(least, most)),),)


words("centre", {"you": "you", "this [card]": "this"})
words("centre's", {"your": "you", "this": "this", "the same": ""})


@rule("detail", "within {most:number} [{_:space}] [of {whom:centre}]", "(in|on|at) {whom:centre's} {_:space}", "here")
def _cards_within(parse: Parse, most: int = 0, whom: str = "", least: int = 0) -> Detail | None:
    is_known = parse.vocabulary.cards_on_a_map and (whom != "you" or parse.vocabulary.on_a_map)
    return _near(least, most, whom) if is_known else None


@rule("detail", "(adjacent|next) to {whom:centre}", "(in|on) a adjacent {_:space}")
def _cards_beside(parse: Parse, whom: str = "") -> Detail | None:
    return _cards_within(parse, 1, whom, 1)


@rule("check", "[this [card] be] [{denied:not}] (adjacent|next) to {cards:example}")
def _beside_a_card(parse: Parse, cards: Cards, denied: bool = False) -> Check | None:
    if not parse.vocabulary.cards_on_a_map or cards.zone:
        return None
    near = Term("cards", zone=EVERYWHERE_IN_PLAY, test=cards.test + _near(1, 1, "this")[1])
    return Check(Amount(term=near), negated=denied)


@rule("detail", "[(that|which) be] {test:lying on}")
def _cards_on(parse: Parse, test: Test) -> Detail:
    return "test", test


@rule("is", "be {test:lying on}")
def _is_on(parse: Parse, test: Test) -> Test:
    return test


@rule("lying on", "[{denied:not}] (in|on|at) [a|the] {test:place label} [{_:space}]")
def _lying_on(parse: Parse, test: Test, denied: bool = False) -> Test | None:
    return ((replace(test[0][0], kind="stands", negated=denied),),) if parse.vocabulary.cards_on_a_map else None


def _lanes(parse: Parse, lane: str, beside: Cards, *offsets: int) -> Detail | None:
    if lane not in LANES:
        return None
    its_lane = Term("column", lane, zone=beside.zone)
    return "test", (tuple(Trait("number", lane, amount=Amount(offset, its_lane)) for offset in offsets),)


words("whose lane", {"this|the same": THIS_CARD, "that|its": THOSE})


@rule("whose lane", "{cards:one card} 's")
def _a_cards(parse: Parse, cards: Cards) -> Cards:
    return cards


@rule("detail", "(in|on|at) {beside:whose lane} {lane:card counter}")
def _in_the_lane(parse: Parse, beside: Cards, lane: str) -> Detail | None:
    return _lanes(parse, lane, beside, 0)


@rule("detail", "(in|on|at) [a|each] (adjacent|neighbouring|neighboring) {lane:card counter}")
def _in_the_next_lanes(parse: Parse, lane: str) -> Detail | None:
    return _lanes(parse, lane, THIS_CARD, -1, 1)


@rule("kind of card", "(adjacent|neighbouring|neighboring) {cards:kind of card}")
def _neighbours(parse: Parse, cards: Cards) -> Cards | None:
    """Beside this card, and on its side unless another is named."""
    lane = next((name for name in parse.vocabulary.card_counters if name in LANES), "")
    beside = _in_the_next_lanes(parse, lane)
    if parse.vocabulary.cards_on_a_map:
        return None if lane else detailed(cards, _near(1, 1))
    return beside and detailed(cards, beside, *[("zone", Zone(IN_PLAY, Who(of=YOU)))] * (cards.zone is None))


@rule("selection", "(the|{whose}) {cards:kind of card} {_:singular} {details}")
def _the_one_in_a_lane(
    parse: Parse, cards: Cards, details: tuple[Detail, ...], whose: Who | None = None
) -> Cards | None:
    """One side of one lane is all that "your Creature in this lane" needs to say."""
    found = detailed(cards, *details, *[("zone", Zone(IN_PLAY, whose))] * bool(whose))
    has_lane = found and any(
        len(one) == 1 and (one[0].column in LANES or one == _near(0, 0, "this")[1][0]) for one in found.test
    )
    return found if found and has_lane and found.zone and found.zone.who and found.zone.who.pick == "each" else None
