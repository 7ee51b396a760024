"""Drawing, discarding, and all else that moves or shows a card."""

from evenhand.simulate.script.text.grammar.cards import THOSE, placed, usual_pile
from evenhand.simulate.script.text.grammar.rules import rule, words
from evenhand.simulate.script.text.reading.parsing import Parse
from evenhand.simulate.script.text.reading.tokens import stems_of
from evenhand.simulate.script.text.tree import (
    EVERYWHERE_IN_PLAY,
    IN_PLAY,
    IT,
    NOTHING,
    ONE,
    POOL,
    THIS,
    USUAL,
    YOU,
    Amount,
    Cards,
    Effect,
    Move,
    Shuffle,
    Term,
    Trait,
    Who,
    Zone,
    in_order,
    replace,
)
from evenhand.simulate.script.text.vocabulary import OUT_OF_THE_GAME, PileName

#: A pile, and whether at its bottom.
Destination = tuple[Zone, bool]


def _move(parse: Parse, verb: str, cards: Cards, usual: Zone | None, to: Zone | None) -> Move | None:
    found = placed(parse, cards, usual)
    return Move(verb, found, to) if found and to else None


def _to_owners(parse: Parse, name: str) -> Zone | None:
    """Where a card goes that is discarded: to the pile of whoever has it."""
    return Zone(name) if parse.vocabulary.pile(name) else None


@rule("action", "(draw|[gain|get|draw] +) ({count} [more|additional|extra]|another) card")
@rule("action", "draw (a (additional|extra) {count:plain number} card|another|{count:plain number} more)")
@rule("action", "draw {count} card from (the top of {zone}|{zone:face down})", "draw {count:that many}")
@rule("action", "(draw|+) [a number of] card equal to {count:amount}")
def draw(parse: Parse, count: Amount = ONE, zone: Zone | None = None) -> Effect | None:
    cards = Cards(zone=zone, pick="top", count=count)
    return _move(parse, "draw", cards, usual_pile(parse, "deck"), usual_pile(parse, "hand"))


@rule("action", "draw {cards:selection}")
def _draw_those(parse: Parse, cards: Cards) -> Effect | None:
    is_known = cards.pick in ("top", "bottom") or (cards.zone and cards.zone.pile in (IT, POOL))
    return _move(parse, "draw", cards, None, usual_pile(parse, "hand")) if is_known else None


@rule("action", "keep {number} [of them|card]")
def _keep(parse: Parse, number: int) -> Effect:
    """Of cards that were only looked at, it would not say where."""
    return Move("choose", Cards(zone=Zone(POOL, verb="draw"), pick="exactly", count=Amount(number)))


@rule("action", "draw {number}")
def _draw_so_many(parse: Parse, number: int) -> Effect | None:
    found = draw(parse, Amount(number))
    return replace(found, cards=replace(found.cards, bare=True)) if isinstance(found, Move) else None


@rule("face down", "{zone}")
def _face_down(parse: Parse, zone: Zone) -> Zone | None:
    """From a discard pile or a hand, "draw" may mean the top card, any card, or one at random."""
    return None if zone.pile in ("discard", "hand", "trash", "supply") else zone


words("that many", {"that many": Amount(term=Term("many"))})


@rule("hand size", "{number} [card] [in [your|their] hand]")
@rule("size in hand", "{number} ([card] in [your|their] hand|hand card)")
def _hand_size(parse: Parse, number: int) -> Amount | None:
    hand = usual_pile(parse, "hand")
    return Amount(number, Term("cards", zone=hand), times=-1) if hand else None


@rule("action", "draw [card] until (you|they) have {missing:hand size}")
@rule("action", "(draw [back] up|draw [card]|refill (your|their) hand) to {missing:size in hand}")
def _draw_up(parse: Parse, missing: Amount) -> Effect | None:
    return draw(parse, missing)


@rule("action", "discard ([card] (down to|until (you|they) have)|all but) {missing:hand size}")
def _discard_down(parse: Parse, missing: Amount) -> Effect | None:
    return _discard(
        parse,
        Cards(zone=usual_pile(parse, "hand"), pick="exactly", count=replace(missing, plus=-missing.plus, times=1)),
    )


@rule("action", "discard half [of] {whose} hand {up:rounding}")
def _discard_half(parse: Parse, whose: Who, up: bool) -> Effect | None:
    count = Amount(term=Term("cards", zone=Zone("hand", whose)), per=2, rounds_up=up)
    return (
        _discard(parse, Cards(zone=Zone("hand", whose), pick="exactly", count=count))
        if usual_pile(parse, "hand")
        else None
    )


@rule("action", "[choose and] discard {cards:selection}")
def _discard(parse: Parse, cards: Cards) -> Effect | None:
    if (
        cards.zone
        and cards.zone.pile == "deck"
        and cards.pick == "exactly"
        and not (cards.test or cards.best or cards.chooser)
    ):
        cards = replace(cards, pick="top")
    return _move(parse, "discard", cards, usual_pile(parse, "hand"), _to_owners(parse, "discard"))


@rule("action", "randomly discard {cards:selection}")
def _discard_at_random(parse: Parse, cards: Cards) -> Effect | None:
    return _discard(parse, replace(cards, pick="random")) if cards.pick == "exactly" else None


@rule("action", "discard {count:number}")
def _discard_so_many(parse: Parse, count: int) -> Effect | None:
    return _discard(parse, Cards(pick="exactly", count=Amount(count)))


@rule("action", "{pile:pile as verb} {cards:selection}")
def _send_to(parse: Parse, pile: PileName, cards: Cards) -> Effect | None:
    usual = usual_pile(parse, "hand") if pile.name == "trash" else None
    return _move(parse, pile.name, cards, usual, _to_owners(parse, pile.name))


@rule("pile of theirs", "{zone}")
def _zone(parse: Parse, zone: Zone) -> Zone | None:
    if zone.who == Who() and zone.pile != "hand":
        return Zone(zone.pile)  # A card that goes to "the discard pile" goes to its owner's.
    return None if zone.who and zone.who.among == "owner" else zone


@rule("pile of theirs", "(its|their) owner 's {pile}")
def _owners_pile(parse: Parse, pile: PileName) -> Zone | None:
    return None if pile.shared else Zone(pile.name)


@rule("destination", "[back] (into|in|to|onto|(on|onto|to) [the] top of|on) {zone:pile of theirs}")
def _onto(parse: Parse, zone: Zone) -> Destination:
    return zone, False


@rule("destination", "[back] ((on|at|to|onto) [the] bottom of|under|beneath) {zone:pile of theirs}")
def _under(parse: Parse, zone: Zone) -> Destination:
    return zone, True


def _play_area(parse: Parse) -> Zone | None:
    area = parse.vocabulary.play_area
    return usual_pile(parse, area.name) if area else None


@rule("destination", "(into|to) play")
def _into_play(parse: Parse) -> Destination | None:
    area = _play_area(parse)
    return (area, False) if area else None


words("in any order", {"in any order": True})


@rule("action", "(put|place|move|add|take|send) {cards:selection} {to:destination} [{any_order:in any order}]")
def _put(parse: Parse, cards: Cards, to: Destination, any_order: bool = False) -> Effect | None:
    move = _move(parse, "put", cards, None, to[0])
    return move and replace(move, bottom=to[1], any_order=any_order)


@rule("action", "(put|place) {cards:selection} {any_order:in any order} {to:destination}")
def _put_in_order(parse: Parse, cards: Cards, to: Destination, any_order: bool) -> Effect | None:
    return _put(parse, cards, to, any_order)


@rule("put there", "{cards:selection} {to:destination} [{any_order:in any order}]")
def _put_there(parse: Parse, cards: Cards, to: Destination, any_order: bool = False) -> Effect | None:
    return _put(parse, cards, to, any_order)


@rule("action", "(put|place|add) {first:put there} [, {second:put there}] [,] and {last:put there}")
def _put_each(parse: Parse, first: Effect, last: Effect, second: Effect = NOTHING) -> Effect:
    return in_order(first, second, last)


@rule("action", "return {cards:selection} {to:destination}")
def _return(parse: Parse, cards: Cards, to: Destination) -> Effect | None:
    # With no pile named, only a card that goes back to its owner is sure to come from play.
    found = placed(parse, cards, EVERYWHERE_IN_PLAY if to[0] == Zone("hand") or cards.zone else None)
    if found and found.zone and found.zone.pile in (IN_PLAY, IT) and to[0] == Zone("hand", Who()):
        to = Zone("hand"), False  # "To hand" is to its owner's.
    return _put(parse, found, to) if found else None


@rule("action", "(put|place) {cards:selection} back [on top] [{any_order:in any order}|in the same order]")
def _put_back(parse: Parse, cards: Cards, any_order: bool = False) -> Effect | None:
    looked_at = cards.zone and cards.zone.pile in (IT, POOL)
    return Move("put back", cards, any_order=any_order) if looked_at else None


@rule("put there", "{cards:selection} [back] (on|at) the bottom [{any_order:in any order}]")
@rule("action", "(put|place) {cards:selection} [back] (on|at) the bottom [{any_order:in any order}]")
def _put_beneath(parse: Parse, cards: Cards, any_order: bool = False) -> Effect | None:
    back = _put_back(parse, cards, any_order)
    return back and replace(back, bottom=True)


@rule("action", "shuffle {at} {_:the end}")
def _shuffle_after_searching(parse: Parse, at: int) -> Effect | None:
    stems = [token.stem for token in parse.tokens[:at]]
    return Shuffle(Zone("deck", Who(of=YOU))) if stems[:3] == list(stems_of("search your deck")) else None


@rule("action", "(rearrange|reorder) {cards:selection} [in any order]")
def _rearrange(parse: Parse, cards: Cards) -> Effect | None:
    return _put_back(parse, cards, any_order=True)


@rule("action", "shuffle {zone}")
def _shuffle(parse: Parse, zone: Zone) -> Effect:
    return Shuffle(zone)


@rule("action", "(shuffle|reshuffle) {cards:selection} [back] into {zone:pile of theirs}")
def _shuffle_in(parse: Parse, cards: Cards, zone: Zone) -> Effect | None:
    return _move(parse, "shuffle in", cards, None, zone)


@rule("action", "gain {cards:selection} [{to:destination}]")
def _gain(parse: Parse, cards: Cards, to: Destination | None = None) -> Effect | None:
    supply, discard = usual_pile(parse, "supply"), usual_pile(parse, "discard")
    trait = cards.test[0][0] if cards.bare else None
    counters = {stems_of(counter) for counter in parse.vocabulary.counters}
    if trait and trait.column != "name" and stems_of(trait.value) in counters:
        return None
    if cards.pick not in ("exactly", "up to", "random", "top") and not (cards.zone and cards.zone.pile in (IT, THIS)):
        return None
    move = _move(parse, "gain", cards, supply, to[0] if to else discard)
    return move and replace(move, bottom=bool(to and to[1]))


words("showing", {"reveal": "reveal", "look (at|in|into)|peek at": "look at", "choose|pick|select": "choose"})


@rule("action", "{verb:showing} {cards:selection}")
def _show(parse: Parse, verb: str, cards: Cards) -> Effect | None:
    usual = usual_pile(parse, "hand") if verb == "reveal" else None
    if verb == "choose":
        usual = EVERYWHERE_IN_PLAY if cards.test else None
        cards = cards if cards.test or cards.zone else replace(cards, zone=Zone(POOL))
    found = placed(parse, cards, usual)
    return Move(verb, found) if found else None


@rule("action", "randomly (choose|pick|select) {cards:selection}")
def _choose_at_random(parse: Parse, cards: Cards) -> Effect | None:
    return _show(parse, "choose", replace(cards, pick="random")) if cards.pick == "exactly" else None


@rule("action", "(choose|pick|select) {count:plain number} {_:before and}")
def _choose_of_them(parse: Parse, count: Amount) -> Effect:
    return Move("choose", Cards(zone=Zone(POOL), pick="exactly", count=count))


@rule("action", "remove {cards:selection} [permanently] from (the game|play permanently)")
def _remove(parse: Parse, cards: Cards) -> Effect | None:
    piles = [pile for pile in parse.vocabulary.piles if pile.name in OUT_OF_THE_GAME]
    return _move(parse, piles[0].name, cards, None, Zone(piles[0].name)) if len(piles) == 1 else None


@rule("statement", "{cards:group} be (returned|put|placed|moved|sent|added) {to:destination}")
def _is_put(parse: Parse, cards: Cards, to: Destination) -> Effect | None:
    return _return(parse, cards, to)


@rule("statement", "{cards:group} be shuffled [back] into {zone:pile of theirs}")
def _is_shuffled_in(parse: Parse, cards: Cards, zone: Zone) -> Effect | None:
    return _shuffle_in(parse, cards, zone)


@rule("statement", "{cards:group} be discarded")
def _is_discarded(parse: Parse, cards: Cards) -> Effect | None:
    return _move(parse, "discard", cards, None, _to_owners(parse, "discard"))


@rule("action", "(search [through]|look through) ({zone}|{zone:two piles}) for {cards:selection}")
@rule("action", "search [through] {zone} and (choose|pick|select) {cards:selection}")
def _search(parse: Parse, zone: Zone, cards: Cards) -> Effect | None:
    return None if cards.zone else Move("search for", replace(cards, zone=zone))


@rule("action", "search [through] ({zone}|{zone:two piles}) for {trait} {_:singular}")
def _search_by_name(parse: Parse, zone: Zone, trait: Trait) -> Effect | None:
    return _search(parse, zone, Cards(((trait,),), pick="exactly")) if trait.column == "name" else None


@rule("action", "reveal card from [the top of] {zone:face down} until (you|they) (reveal|find) {cards:example}")
def _reveal_until(parse: Parse, zone: Zone, cards: Cards) -> Effect | None:
    """After it, "it" is the card that was found, if one was, and "the rest" are the others."""
    if cards.zone or not cards.test:
        return None
    found = Move("find", Cards(cards.test, Zone(POOL)))
    return in_order(Move("reveal", Cards(cards.test, zone, "until")), found)


@rule("action", "(gain|take) control of {cards:cards in play}")
def _take_control(parse: Parse, cards: Cards) -> Effect | None:
    return _move(parse, "put", anothers(cards), None, _play_area(parse))


def anothers(cards: Cards) -> Cards:
    """Nobody takes control of a card of their own."""
    return replace(cards, zone=Zone(IN_PLAY, Who("others"))) if cards.zone == EVERYWHERE_IN_PLAY else cards


@rule("action", "look through {zone}")
def _look_through(parse: Parse, zone: Zone) -> Effect:
    return Move("look at", Cards(zone=zone))


words("free", {"for free|at no cost|without paying (its|their|the|any) cost": True})
words("times", {"once": 1, "twice": 2, "thrice": 3})


@rule("times", "{number} times")
def _times(parse: Parse, number: int) -> int:
    return number


@rule("action", "play {cards:selection} [{times}|[immediately|instantly] {free}]")
def _play(parse: Parse, cards: Cards, times: int = 1, free: bool = False) -> Effect | None:
    move = _move(parse, "play", cards, usual_pile(parse, "hand"), _play_area(parse))
    move = move and replace(move, is_free=free or times > 1)
    return replace(move, plays=times) if move and times > 0 and cards.zone != Zone(THIS) else None


@rule("action", "(steal|take) {cards:selection}")
def _steal(parse: Parse, cards: Cards) -> Effect | None:
    from_a_hand = cards.zone and cards.zone.pile == "hand" and cards.zone.who not in (Who(), Who(of=YOU))
    return _move(parse, "take", cards, None, usual_pile(parse, "hand")) if from_a_hand else None


@rule("action", "take {cards:selection} (and|,) {then:action}")
def _take_and(parse: Parse, cards: Cards, then: Effect) -> Effect | None:
    """As in "take a card from your discard pile and shuffle it into your deck"."""
    is_yours = cards.zone and cards.zone.who in (Who(), Who(of=YOU)) and cards.zone.pile not in (USUAL, IN_PLAY)
    goes_on = isinstance(then, Move) and then.to and then.cards == THOSE
    return replace(then, cards=cards) if is_yours and goes_on else None


@rule("action", "(steal|take) {cards:selection} from {player}")
def _steal_from(parse: Parse, cards: Cards, player: Who) -> Effect | None:
    plain = not cards.zone and not cards.test
    return _steal(parse, replace(cards, zone=Zone("hand", player))) if plain and usual_pile(parse, "hand") else None


@rule("action", "(give|pass) ({cards:selection} to {player}|{player} {cards:selection})")
def _give(parse: Parse, cards: Cards, player: Who) -> Effect | None:
    hand = usual_pile(parse, "hand")
    from_hand = cards.zone.pile in ("hand", IT, POOL) if cards.zone else not cards.test
    return _move(parse, "give", cards, hand, Zone("hand", player)) if hand and hand.who and from_hand else None
