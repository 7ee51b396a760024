"""Moving cards: in other words, between two players, and round the table."""

from evenhand.simulate.script.text.grammar.cards import THIS_CARD, placed, usual_pile
from evenhand.simulate.script.text.grammar.conditions import DID
from evenhand.simulate.script.text.grammar.counters import up_to
from evenhand.simulate.script.text.grammar.moves import draw
from evenhand.simulate.script.text.loose.rules import by_convention, reword, rule, words
from evenhand.simulate.script.text.reading.parsing import Parse
from evenhand.simulate.script.text.tree import (
    IN_PLAY,
    IT,
    NOTHING,
    ONE,
    THAT,
    THEY,
    THIS,
    YOU,
    Amount,
    Attempt,
    Cards,
    Check,
    Condition,
    Effect,
    For,
    If,
    Move,
    Repeat,
    Sequel,
    Term,
    Trait,
    Who,
    Zone,
    in_order,
    replace,
)
from evenhand.simulate.script.text.vocabulary import PileName

CHOSEN = Cards(zone=Zone(IT, verb="choose"))
SWAP = "(swap|trade|exchange|switch)"

reword(
    "action",
    {
        "(retrieve|recover|take|get|pick up) {cards:from the discard}": "put {cards} into the hand",
        "keep {n:number} [of them|card] {_:before and}": "put {n} of them into the hand",
        "take {n:number} [of them|card] {_:before a clause}": "put {n} of them into the hand",
        "(choose|pick|select) {n:number} [of them|card] to keep": "put {n} of them into the hand",
        "(add|take) {n:number} (to|into) {zone}": "put {n} of them into {zone}",
        "(choose|pick|select) {cards:selection} to {verb:word}": "{verb} {cards}",
        "(choose|pick|select) {cards:selection} to {verb:word} {to:destination}": "{verb} {cards} {to}",
        "(choose|pick|select) {cards:selection} for {who:player} to discard": "choose {cards}, then {who} discards it",
        "(choose|pick|select) and {verb:word} {cards:selection}": "{verb} {cards}",
        "look at and (reorder|rearrange) {cards:selection}": "look at {cards}, then rearrange them",
        "(return|replace) {cards:selection} [{order:in any order}] {_:before a clause}": "put {cards} back {order}",
        "(put|place) {cards:selection} on top [{order:in any order}] {_:before a clause}": "put {cards} back {order}",
        "shuffle {cards:selection} back [in] {_:before a clause}": "shuffle {cards} into the deck",
        "shuffle the {pile:own pile} [back] into the {other:pile}": "shuffle all cards in the {pile} into the {other}",
        "(reveal|show) {cards:selection} to (all [other] player|everyone|the table)": "reveal {cards}",
        "(flip|turn) [over] {cards:off the top} [face up]": "reveal {cards}",
        "(+ {n:number} draw|draw + {n:number}) {_:before a clause}": "draw {n} cards",
        "give {n:number} to {who:player}": "give {n} of them to {who}",
        "draw a amount of card equal to {n:amount}": "draw cards equal to {n}",
        "mill {n:count} [card]": "discard the top {n} cards of the deck",
        "draw {n:number} from {zone}": "draw {n} cards from {zone}",
        "draw {n:count} {zone:pile} card": "draw {n} cards from the {zone}",
        "discard {n:number} (at random|randomly)": "discard {n} cards at random",
        "discard a (additional|extra) card": "discard a card",
        "discard {n:number} (additional|extra|more) card": "discard {n} cards",
        "(reveal|show) {cards:not chosen} to {who:someone}": "make {who} look at {cards}",
        "take {cards:selection} and (put|place|add) (it|them) {to:destination}": "put {cards} {to}",
        "randomly (steal|take) {n:count} card from {whom:words}": "steal {n} random cards from {whom}",
        "steal {n:count} random card {_:before a clause}": "steal {n} random cards from an opponent",
        "steal random card {_:singular} {_:before a clause}": "steal a random card from an opponent",
        "discard {cards:selection} (to|into) {zone}": "put {cards} into {zone}",
        "draw {n:count} random card from {zone:face down}": "put {n} random cards from {zone} into the hand",
        "(steal|take) {n:count} {what:kind of card} from (it|among them) {_:before a clause}": (
            "put {n} {what} from among them into the hand"
        ),
        "(choose|pick|select) {cards:selection} to shuffle [back] into {zone}": "shuffle {cards} into {zone}",
        "search {zone} for card {_:singular}": "search {zone} for a card",
        "(gain|buy) {cards:selection} for free": "gain {cards}",
        "search {whose} {one:pile} and [your] {two:pile} for {cards:selection}": (
            "search {whose} {one} or {two} for {cards}"
        ),
        "gain {n:count} {kind:kind of card} {to:destination} {which:details}": "gain {n} {kind} {which} {to}",
        "gain {cards:selection} , (putting|placing) (it|them) {to:destination}": "gain {cards} {to}",
        "bring {cards:selection} {to:destination}": "put {cards} {to}",
        "return {cards:selection} {to:destination} {order:in any order}": "put {cards} {to} {order}",
        "reveal card from {where:words} until (revealing|finding) {kind:example}": (
            "reveal cards from {where} until you reveal {kind}"
        ),
        "reveal card from {where:words} until {kind:example} be revealed": (
            "reveal cards from {where} until you reveal {kind}"
        ),
        "(swap|trade|exchange|switch) hand {_:plural} {_:before a clause}": "swap hands with that player",
        "{_:the start} target [a] {what:noun} {_:the end}": "choose a {what}",
        "draw {n:number} and {verb:word} the rest": "put {n} of them into the hand and {verb} the rest",
        "remove from [the] game {cards:selection}": "remove {cards} from the game",
        "check {cards:off the top}": "look at {cards}",
        "search {zone} for {one:selection} and {two:selection}": (
            "search {zone} for {one}, then search {zone} for {two}"
        ),
        "shuffle {zone} (and|, then|,) (put|place) {cards:selection} on top [of it] {_:before a clause}": (
            "shuffle {zone}, then put {cards} on top of {zone}"
        ),
        "search [for] {cards:example} (from|in) {zone}": "search {zone} for {cards}",
        "draw [card] until (you|they) hold {n:number} card": "draw until you have {n} cards",
    },
    read_as="body",
)
words("in any order", {"in (the|whichever|any) order (you (choose|like|want|wish)|of your (choice|choosing))": True})


@rule("from the discard", "{start:at} {cards:selection} {end:at}")
def _from_the_discard(parse: Parse, start: int, cards: Cards, end: int) -> Cards | None:
    """After "take", words such as "and put it" say where it goes."""
    goes_on = [one.stem for one in (parse.tokens[start - 1], *parse.tokens[end : end + 3])] == [
        "take",
        "and",
        "put",
        "it",
    ]
    is_one = cards.zone and cards.zone.pile == "discard" and cards.pick != "all"
    return cards if is_one and not goes_on else None


@rule("action", "draw {cards:from the discard}")
def _draw_a_kind(parse: Parse, cards: Cards) -> Effect | None:
    """Of any card, it may be the top one that is meant."""
    hand = usual_pile(parse, "hand")
    return Move("put", cards, hand) if hand and cards.test and cards.pick == "exactly" else None


@rule("not chosen", "{cards:selection}")
def _not_chosen(parse: Parse, cards: Cards) -> Cards | None:
    is_owned = cards.zone and cards.zone.who != Who()
    return cards if is_owned and cards.pick in ("all", "random", "top") else None


@rule("someone", "{player}")
def _someone(parse: Parse, player: Who) -> Who | None:
    return None if player.is_several else player


@rule("action", "draw [card] [back] up to {term:looked up}")
def _draw_to_the_limit(parse: Parse, term: Term) -> Effect | None:
    """Each card is drawn while the hand is short of it."""
    hand, one = usual_pile(parse, "hand"), draw(parse)
    if not (hand and one and "hand" in term.name):
        return None
    is_short = Check(Amount(term=Term("cards", zone=hand)), "<", Amount(term=term))
    return Repeat(Amount(term=term), If(Condition((is_short,)), one))


reword(
    "action",
    {"draw up to {n:number} card": "draw until you have {n} cards"},
    only=by_convention("draw up to", "fill the hand"),
)


@rule("action", "draw up to {number} [more|additional|extra] card")
def _draw_or_fewer(parse: Parse, number: int) -> Effect | None:
    return (
        up_to(number, lambda count: draw(parse, count))
        if parse.vocabulary.convention("draw up to") == "or fewer"
        else None
    )


@rule("own pile", "{pile}")
def _own_pile(parse: Parse, pile: PileName) -> PileName | None:
    return None if pile.shared else pile


@rule("off the top", "{cards:selection}")
def _off_the_top(parse: Parse, cards: Cards) -> Cards | None:
    return cards if cards.pick == "top" else None


@rule(
    "action",
    "(add|put|place) {cards:selection} {to:destination}",
    "shuffle {cards:selection} [back] into {into:pile of theirs}",
)
def _from_where_it_must_be(
    parse: Parse, cards: Cards, to: tuple[Zone, bool] | None = None, into: Zone | None = None
) -> Effect | None:
    """A card that is called by its name comes from the supply, and any card at all from the hand."""
    zone = into or (to and to[0])
    is_named = cards.bare and cards.test[0][0].column == "name"
    if cards.zone or not zone or cards.pick != "exactly" or (cards.test and not is_named):
        return None
    found = placed(parse, cards, usual_pile(parse, "supply" if is_named else "hand"))
    is_hidden_away = is_named or zone.pile == "deck"
    return Move("shuffle in" if into else "put", found, zone, bool(to and to[1])) if found and is_hidden_away else None


def _play_area(parse: Parse) -> str:
    active = [pile.name for pile in parse.vocabulary.piles if pile.active and not pile.shared]
    return active[0] if len(active) == 1 else ""


@rule("action", "(steal|take) {cards:selection} from {player}", "steal {cards:selection}")
def _steal_from_play(parse: Parse, cards: Cards, player: Who | None = None) -> Effect | None:
    """A kind of card is stolen from where the game counts such cards."""
    counted = parse.vocabulary.convention("cards counted")
    if cards.zone and cards.zone.pile == IN_PLAY and not player:
        return Move("put", cards, Zone(_play_area(parse), Who())) if _play_area(parse) else None
    pile = "hand" if counted == "in your hand" else _play_area(parse) * counted.endswith("in play")
    if cards.zone or not cards.test or not parse.vocabulary.pile(pile):
        return None
    return Move("take", replace(cards, zone=Zone(pile, player or Who("opponents", pick="one"))), Zone(pile, Who()))


def _with(player: Who, *steps: Effect) -> Effect:
    """The player is chosen once, and is "that player" in the steps."""
    return in_order(*([] if player.among == "self" else [For(player, NOTHING)]), *steps)


@rule("action", f"{SWAP} [your] [whole|entire] hand [of card] with {{player}} ['s [hand]]")
def _swap_hands(parse: Parse, player: Who) -> Effect | None:
    yours = usual_pile(parse, "hand")
    if not yours or not yours.who or player.is_several or player == Who(of=YOU):
        return None
    theirs = Zone("hand", player if player.among == "self" else Who(of=THAT))
    set_aside = Move("choose", Cards(zone=yours))
    return _with(player, set_aside, Move("take", Cards(zone=theirs), yours), Move("give", CHOSEN, theirs))


@rule("whole pile", "[all [of] [the] card in] {zone}")
def _all_of_a_pile(parse: Parse, zone: Zone) -> Zone | None:
    """A deck would have to be shuffled, or put in some order."""
    return zone if zone.who == Who(of=YOU) and zone.pile != "deck" else None


@rule("action", f"{SWAP} {{one:whole pile}} (with|for|and) {{two:whole pile}}")
def _swap_piles(parse: Parse, one: Zone, two: Zone) -> Effect | None:
    hand, other = (one, two) if one.pile == "hand" else (two, one)
    if hand.pile != "hand" or other == hand:
        return None
    return in_order(Move("choose", Cards(zone=hand)), Move("take", Cards(zone=other), hand), Move("put", CHOSEN, other))


@rule("action", f"{SWAP} {{one:selection}} (with|for) {{two:selection}}")
def _swap_cards(parse: Parse, one: Cards, two: Cards) -> Effect | None:
    """Each goes where the other was, and neither does unless both are there."""
    here, there = one.zone, two.zone
    if not (here and there) or here == there or here.pile[:1] in ("", "*") or there.pile[:1] in ("", "*"):
        return None
    is_one_each = all(cards.count == ONE and cards.pick in ("exactly", "random", "top") for cards in (one, two))
    owner = there.who or Who()
    if not is_one_each or owner.is_several or (here.who and here.who.among != "self") or "|" in here.pile + there.pile:
        return None
    there = there if owner.among == "self" else replace(there, who=Who(of=THAT))
    taken = Attempt(Move("take", replace(two, zone=there), here))
    swap = in_order(taken, If(Condition((DID,)), Move("give", CHOSEN, there)))
    return _with(owner, Attempt(Move("choose", one)), If(Condition((DID,)), swap))


@rule("action", f"{SWAP} [control of] {{one:single card}} (with|for|and) {{two:single card}}")
def _swap_control(parse: Parse, one: Cards, two: Cards) -> Effect | None:
    area = _play_area(parse)
    is_yours = one == THIS_CARD or one.zone in (Zone(IN_PLAY, Who()), Zone(IN_PLAY, Who(of=YOU)))
    rival = two.zone.who if two.zone and two.zone.pile == IN_PLAY else None
    if not (area and is_yours and rival and rival.among in ("opponents", "others")):
        return None
    yours, theirs = Zone(area, Who()), Zone(area, replace(rival, pick="one"))
    mine = Cards(((Trait("this"),),), yours, "exactly") if one == THIS_CARD else replace(one, zone=yours)
    return _swap_cards(parse, mine, replace(two, zone=theirs))


words(
    "way round", {"[to] [the|their] left|clockwise|to the player (to|on) (their|the) left|to the next player": "left"}
)
words(
    "way round",
    {
        "[to] [the|their] right|(counter|anti) clockwise|counterclockwise|to the player (to|on) (their|the) right": (
            "right"
        ),
    },
)


@rule("statement", "{player:everyone} [must] (pass|give) {cards:selection} {way:way round}")
def _pass_round(parse: Parse, player: Who, cards: Cards, way: str) -> Effect | None:
    hand = usual_pile(parse, "hand")
    found = placed(parse, cards, hand)
    if (
        not (found and found.zone and hand and hand.who)
        or found.zone.pile != "hand"
        or found.zone.who not in (Who(), Who(of=THEY))
    ):
        return None
    return For(player, Move("pass", found, Zone("hand", replace(Who(), among=way))))


words("everyone", {"(each|every|all) player|everyone|everybody|player {_:plural}": Who("all")})
words("putting away", {"discard": "discard", "trash": "trash", "exile": "exile"})


@rule("sentence", "{pile:putting away} [this [card]] after (use|using [it]|playing [it]|resolving)")
def _after_use(parse: Parse, pile: str) -> Effect | None:
    return Sequel("then", Move(pile, Cards(zone=Zone(THIS)), Zone(pile))) if parse.vocabulary.pile(pile) else None


reword("sentence", {"shuffle (afterward|after)": "then shuffle your deck"})


reword(
    "statement",
    {"{who:everyone} choose {cards:selection} (to|and) pass [it|them] {way:way round}": "{who} passes {cards} {way}"},
)


words("free", {"[,] ignoring (its|their|the|any|all) cost": True})
