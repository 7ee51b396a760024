"""Which cards and which players, in fewer words or in other words."""

from evenhand.simulate.script.text.grammar.arranging import Rider
from evenhand.simulate.script.text.grammar.cards import THOSE, Detail, detailed, is_by_deeds, placed
from evenhand.simulate.script.text.grammar.sentences import while_it_is
from evenhand.simulate.script.text.loose.rules import by_convention, reword, rule, words
from evenhand.simulate.script.text.reading.parsing import Parse
from evenhand.simulate.script.text.tree import (
    EVERYWHERE_IN_PLAY,
    IN_PLAY,
    JUDGED,
    ONE,
    OWNED,
    THAT,
    USUAL,
    YOU,
    Amount,
    Cards,
    Term,
    Trait,
    Who,
    Zone,
    replace,
)
from evenhand.simulate.script.text.vocabulary import PileName

#: Where cards are counted, by the game's convention, if the text does not say.
COUNTED_IN = {"yours in play": IN_PLAY, "all in play": IN_PLAY, "in your hand": "hand", "all you own": OWNED}

reword(
    "detail",
    {
        "(controlled by|belonging to|on the side of) {who:player}": "{who} controls",
        "with {n:number} {column} or {than:more or less}": "with {n} or {than} {column}",
        "(whose {column} be|with [a] {column} [that be]) {bound}": "with {column} {bound}",
        "(that|which) have {n:number} or {than:more or less} {column}": "with {n} or {than} {column}",
        "other than {_:itself}": "other than this",
        "(that|which) be {where:detail}": "{where}",
        "[but] not this [1|card]": "other than this",
        "with [a] negative {column}": "with less than 0 {column}",
        "with [a] positive {column}": "with more than 0 {column}",
        "with {n:limit} {column} attached [to (it|them)]": "with {n} {column}",
        "not named {name:trait}": "other than {name}",
        "with (any|some) {what:card counter} [on (it|them)]": "with a {what}",
        "with [a] (lesser|smaller) {column} [than this]": "with less {column} than this",
        "(from|in) (any|a|the) supply pile": "from the supply",
        "with {what:card counter} {_:plural} [on (it|them)]": "with a {what}",
        "of the {best:most or least} {column}": "with the {best} {column}",
        ", other than {what:trait}": "other than {what}",
        "with [a] {column} {how:more or less} than {whom:one card}": "with {how} {column} than {whom}",
    },
)
reword(
    "kind of card",
    {
        "{_:singular ally} {kind:kind of card}": "friendly {kind}",
        "{first:trait} {whose:side} {kind:kind of card}": "{whose} {first} {kind}",
        "{n:number} - {column} {kind:kind of card}": "{n} {column} {kind}",
    },
)
words("side", {"enemy|opposing|friendly|allied": True})
words("singular ally", {"ally {_:singular}|allied|own": True})
reword(
    "selection",
    {
        "{whose} {best:most or least} {column} {cards:noun}": "{whose} {cards} with the {best} {column}",
        "{kind:kind of card} {_:singular} from {zone}": "a {kind} from {zone}",
        "any target {cards:noun} {_:singular}": "target {cards}",
        "the top {n:number} {pile} card": "the top {n} cards of the {pile}",
        "the (hand|hand of card) of {who:player}": "{who}'s hand",
        "the next {n:count} card (in|of|from) {zone:face down}": "the top {n} cards of {zone}",
        "[the] top [{n:number}] card (in|on|off [of]) {zone}": "the top {n} card of {zone}",
        "top [{n:number}] card (of|from) {zone}": "the top {n} card of {zone}",
        "[the] top {n:number} (of|from) {zone}": "the top {n} cards of {zone}",
        "the card (from|on|at) the {end} of {zone}": "the {end} card of {zone}",
        "{n:number} {_:before for free}": "{n} of them",
        "the top of {zone:face down}": "the top card of {zone}",
        "any {cards:plural noun} (among|from among) (them|the rest)": "any number of {cards} from among them",
        "(any number|as many [card] as you (like|want|wish)) {_:before a place}": "any number of them",
        "as many {cards:noun} as you (like|want|wish|choose)": "any number of {cards}",
        "the (other|remaining) {_:number} [card]": "the rest",
        "{n:number} of the {done} card": "{n} {done} cards",
        "the {best:most or least} {column} {cards:noun}": "the {cards} with the {best} {column}",
        "{zone} 's {end} card {_:singular}": "the {end} card of {zone}",
        "(each|every) {one:trait} {_:singular} and [each] {two:trait} {_:singular} [{where:details}]": (
            "each {one} or {two} {where}"
        ),
        "any of the card": "any of them",
        "a number of {cards:words} {_:before a clause}": "any number of {cards}",
        "any amount {_:before a place}": "any number of them",
    },
)
reword(
    "action",
    {
        "{_:the start} {verb:showing} the top [{n:number}] card {_:before a clause}": (
            "{verb} the top {n} card of the deck"
        ),
    },
)


@rule("detail", "(on|in) {whose} (side [of the (field|board|table)]|play area)")
def _on_a_side(parse: Parse, whose: Who) -> Detail:
    return "zone", Zone(IN_PLAY, whose)


@rule("detail", "of {whose} (choice|choosing)", "chosen by {whose:player}")
def _chosen_by(parse: Parse, whose: Who) -> Detail | None:
    return None if whose.is_several else ("chooser", whose)


@rule("cards in play", "your {cards:kind of card} {_:singular}")
def _your_one(parse: Parse, cards: Cards) -> Cards | None:
    found = detailed(cards, ("zone", Zone(IN_PLAY, Who(of=YOU)))) if cards.test else None
    return found and placed(parse, replace(found, pick="exactly"), None)


@rule("selection", "the {pile} {_:before a place to go}")
def _whole_pile(parse: Parse, pile: PileName) -> Cards | None:
    return Cards(zone=Zone(pile.name)) if pile.shared else None


@rule("kind of card", "{pile:lying in} {cards:kind of card}")
def _by_its_pile(parse: Parse, pile: PileName, cards: Cards) -> Cards | None:
    """As "an exiled card" is one in the pile called exile."""
    return detailed(cards, ("zone", Zone(pile.name, None if pile.shared else Who())))


reword(
    "zone",
    {
        "(all|every) {pile:own pile}": "each player's {pile}",
        "any {pile:own pile}": "any player's {pile}",
        "the {pile} of {who:player}": "{who}'s {pile}",
        "a {pile:own pile}": "any player's {pile}",
        "the enemy {pile:own pile}": "your opponent's {pile}",
    },
)
words("group", {"they": replace(THOSE, plural=True)})
words("selection", {"(those|these) {_:trait}|(all|each) of those": replace(THOSE, plural=True)})


@rule("whose", "{start:at} {player} {_:plural} {at}")
def _without_apostrophe(parse: Parse, start: int, player: Who, at: int) -> Who | None:
    """ "Your opponents Beasts" may be one opponent's or all, and that is the same in a game for two."""
    if player.among == "opponents" and any(not parse.tokens[end - 1].inflected for end, _, _ in parse.find("pile", at)):
        return replace(player, of=YOU, pick="one") if parse.tokens[start].stem in ("your", "the", "opponent") else None
    is_followed = parse.find("kind of card", at) or parse.find("counter", at) or parse.find("pile", at)
    return player if is_followed and player.among == "opponents" and parse.vocabulary.is_for_two else None


@rule("event card", "{whose} {cards:kind of card} {_:singular}")
def _any_of_theirs(parse: Parse, whose: Who, cards: Cards) -> Cards | None:
    return detailed(cards, ("zone", Zone(IN_PLAY, whose)))


@rule("cards in play", "{cards:plural noun}")
def _all_of_them(parse: Parse, cards: Cards) -> Cards | None:
    """ "Enemy Beasts" are all of them. "Beasts" alone may only say what something works on."""
    if not cards.zone and any(group[0].kind == "own" for group in cards.test):
        return placed(parse, cards, EVERYWHERE_IN_PLAY)
    return placed(parse, cards, None) if cards.zone and cards.zone.pile == IN_PLAY else None


@rule("own detail", "{detail}")
def _own_detail(parse: Parse, detail: Detail) -> Detail | None:
    return detail if detail[0] == "test" and detail[1][0][0].kind == "own" else None


reword(
    "statement",
    {
        "{who:plural noun} {verb:word} {stats} [while] {where:own detail}": "{who} {where} {verb} {stats}",
        "{who:plural noun} (take|suffer) {n:number} {harm}": "each {who} takes {n} {harm}",
    },
    read_as="body",
)


def _counted(parse: Parse, cards: Cards, who: Who) -> Term | None:
    pile = COUNTED_IN.get(parse.vocabulary.convention("cards counted" if cards.test else "have cards"))
    if (
        cards.zone
        or cards.best
        or is_by_deeds(cards)
        or not pile
        or (pile == "hand" and not parse.vocabulary.pile(pile))
    ):
        return None
    return Term("cards", zone=Zone(pile, who), test=cards.test) if placed(parse, cards, Zone(pile, who)) else None


@rule("tally", "{cards:noun} [[that] {player} have]")
def _cards_counted(parse: Parse, cards: Cards, player: Who | None = None) -> Term | None:
    is_everyones = parse.vocabulary.convention("cards counted") == "all in play"
    if not (cards.test or player):
        return None  # "For each card" may be each that was just drawn or discarded.
    return _counted(parse, cards, player or Who("all" if is_everyones else "self"))


@rule("tally", "of {cards:someone's}")
@rule("looked up", "the [total] (number|amount) of {cards:someone's}")
def _someones_counted(parse: Parse, cards: Cards) -> Term | None:
    whose = cards.zone.who if cards.zone and cards.zone.pile == USUAL else None
    return _counted(parse, replace(cards, zone=None), whose) if whose else None


@rule("holding", "{cards:noun}")
def _cards_had(parse: Parse, cards: Cards) -> Term | None:
    return _counted(parse, cards, Who(of=JUDGED))


reword(
    "tally",
    {
        "{cards:noun} [that] {who:player} hold": "{cards} in {who}'s hand",
        "{done} {kind:kind of card}": "{kind} {done}",
    },
)


@rule("per", "(for (each|every)|per) {group:players}")
def _per_player(parse: Parse, group: Who) -> Amount | None:
    return Amount(term=Term("players", who=group)) if group.having else None


words(
    "player",
    {
        "[all] other {_:plural}": Who("others"),
        "((each|every|all) player|everyone|everybody) (other than|but) (you|yourself)": Who("others", YOU),
        "(your|both [of your]|each of your) (neighbour|neighbor) {_:plural}|each (neighbour|neighbor)": Who("beside"),
        "the player (to|on) your left and [your] right": Who("beside", YOU),
        "(a|1) (neighbour|neighbor)|a player (beside|sitting next to) you": Who("beside", pick="one"),
        "the player (to|on) your left or [your] right": Who("beside", YOU, "one"),
        "the player (to|on) the left": Who("left"),
        "the player (to|on) the right": Who("right"),
        "{_:the start} player {_:singular} (to|on) your left": Who("left", YOU),
        "{_:the start} player {_:singular} (to|on) your right": Who("right", YOU),
        "the player [that] you (choose|select|pick)": Who("all", pick="one", is_definite=True),
        "a selected player": Who("all", pick="one"),
        "(the selected|chosen) (player|opponent)|that same (player|opponent)": Who(of=THAT),
    },
)


@rule("player", "any other {group:kind of player} {at}")
def _any_other(parse: Parse, group: Who, at: int) -> Who | None:
    """What any other player may do, each may."""
    return Who("others", pick="each" if parse.tokens[at].stem == "may" else "one") if group == Who("all") else None


words("kind of player", {"(ally|friendly) player|team mate": Who("allies")})
reword(
    "player",
    {
        "{who:kind of player} {_:plural} {lead:word} {what:possession}": "each {who} {lead} {what}",
        "[the] {who:kind of player} {_:plural} (who|that) {what:predicate}": "each {who} who {what}",
        "whoever {what:predicate}": "the player who {what}",
        "the {who:kind of player} {_:plural} with {what:possession}": "each {who} with {what}",
    },
)
reword("players", {"{who:kind of player} (holding|having) {what:possession}": "{who} with {what}"})


for answer, enemy, ally in (("player", "opponent", "teammate"), ("card", "enemy card", "friendly card")):
    kind = "kind of player" if answer == "player" else "kind of card"
    reword(kind, {"enemy": enemy, "ally": ally}, only=by_convention("enemy", answer))
for answer in ("opponent", "player"):
    reword("player", {"[a] target [{where:range}]": f"target {answer} {{where}}"}, only=by_convention("target", answer))
reword("player", {"the target": "your opponent"}, only=by_convention("target", "opponent"))


@rule("player", "the target")
def _the_target(parse: Parse) -> Who | None:
    return Who("all", pick="one", is_definite=True) if parse.vocabulary.convention("target") == "player" else None


words("both sides", {"(own|friendly|yours) (or|and|/) (enemy|opposing)|enemy (or|and|/) (own|friendly)": True})
words("detail", {"[,] {_:both sides} [,]": ("zone", EVERYWHERE_IN_PLAY)})
reword("kind of card", {"{_:both sides} {kind:kind of card}": "{kind} in play"}, read_as="noun")


@rule("someone's", "{whose} {pile:lying in} {cards:kind of card} {_:plural} [{details}]")
def _in_their_pile(
    parse: Parse, whose: Who, pile: PileName, cards: Cards, details: tuple[Detail, ...] = ()
) -> Cards | None:
    return None if pile.shared else detailed(cards, ("zone", Zone(pile.name, whose)), *details)


@rule("kind of card", "{wounded:wounded or not} {cards:kind of card}")
def _wounded(parse: Parse, wounded: bool, cards: Cards) -> Cards | None:
    """Where cards have one counter for their wounds."""
    wounds = [name for name in parse.vocabulary.card_counters if parse.vocabulary.is_harm(name)]
    if len(wounds) != 1:
        return None
    trait = Trait("number", wounds[0], comparison=">=" if wounded else "<", amount=ONE)
    return detailed(cards, ("test", ((trait,),)))


words("wounded or not", {"damaged|wounded|injured": True, "undamaged|unwounded|uninjured": False})


reword(
    "looked up",
    {"the (number|amount) {done}": "the number of cards {done}"},
)


reword(
    "some of",
    {"of your opponent {_:plural} {cards:plural noun}": "of your opponents' {cards}", "among them": "of them"},
)


reword(
    "pile of theirs",
    {"(its|their) owner {_:plural} {pile}": "its owner's {pile}", "it be owner 's {pile}": "its owner's {pile}"},
)


reword("tally", {"point of {what:looked up}": "{what}"}, read_as="looked up")
words("whose turn", {"you": Who(of=YOU)})


@rule("rider", "(when|while|as long as) [they be] {detail:own detail}")
@rule("rider", "(when|while|as long as) they be {trait}")
def _while_they_are(parse: Parse, detail: Detail | None = None, trait: Trait | None = None) -> Rider | None:
    trait = detail[1][0][0] if detail else trait
    return while_it_is(parse, trait) if trait else None


reword(
    "someone's",
    {"your (adjacent|neighbouring|neighboring) {cards:plural noun}": "adjacent friendly {cards}"},
    read_as="plural noun",
)
