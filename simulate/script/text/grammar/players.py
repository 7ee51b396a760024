"""Who."""

from typing import Any

from evenhand.simulate.script.text.grammar.rules import rule, words
from evenhand.simulate.script.text.reading.parsing import Parse
from evenhand.simulate.script.text.tree import (
    IT,
    THAT,
    THEY,
    YOU,
    Cards,
    Check,
    Term,
    Who,
    Zone,
    replace,
    with_parts,
)

YOURSELF = Who(of=YOU)
Steps = tuple[int, int]

words(
    "player",
    {
        "you|yourself": YOURSELF,
        "they|them|themselves|themself|himself [or herself]": Who(of=THEY),
        "(that|this|the chosen|the targeted) (player|opponent|foe|rival)|those (players|opponents)": Who(of=THAT),
        "everyone|everybody": Who("all"),
        "(everyone|everybody) else": Who("others"),
        "your (opponent|rival|foe) {_:singular}": Who("opponents", YOU, "one"),
        "your (opponent|rival|foe) {_:plural}": Who("opponents", YOU),
        "the (player|opponent) (to|on) your left": Who("left", YOU),
        "the (player|opponent) (to|on) your right": Who("right", YOU),
        "the (player|opponent) (to|on) their left": Who("left", THEY),
        "the (player|opponent) (to|on) their right": Who("right", THEY),
        "your left [hand] (neighbour|neighbor)": Who("left", YOU),
        "your right [hand] (neighbour|neighbor)": Who("right", YOU),
        "the next player": Who("left"),
        "the previous player": Who("right"),
        "the (current|active) player": Who("current"),
        "its (owner|controller)": Who("owner", cards=Zone(IT)),
    },
)
words(
    "kind of player",
    {
        "player": Who("all"),
        "other player": Who("others"),
        "other (opponent|rival|foe)": Who("opponents", but=THAT),
        "opponent|rival|foe|(enemy|opposing) player": Who("opponents"),
        "teammate": Who("allies"),
    },
)


@rule(
    "players",
    "{group:kind of player}",
    "{group:kind of player} {steps:range}",
    "{steps:next to} {group:kind of player}",
)
@rule("players", "{group:kind of player} [{steps:range}] (with {having:possession}|(who|that) {having:predicate})")
@rule("players", "{group:kind of player} ({having:standing on}|{having:said of a player})")
@rule("players", "{having:player's adjective} {group:kind of player}")
def _group(parse: Parse, group: Who, steps: Steps | None = None, having: Check | None = None) -> Who | None:
    if having and having.left.term == Term("did"):
        return None
    group = replace(group, steps=steps)
    return replace(group, having=having and _among(having, group))


def _among(node: Any, group: Who) -> Any:
    """The opponent with the most gold need not have more than you."""
    if isinstance(node, Term) and node.fold != "sum":
        return with_parts(node, lambda part: _instead_of_all(part, group))
    return with_parts(node, lambda part: _among(part, group))


def _instead_of_all(node: Any, group: Who) -> Any:
    return group if node == Who("all") else with_parts(node, lambda part: _instead_of_all(part, group))


@rule("player", "(each|every|all [the|your|of your]|each of your|both) {group:players}")
@rule("player", "[the] {group:kind of player} {_:plural}")
def _each(parse: Parse, group: Who) -> Who:
    return group


@rule("player", "[the] {group:kind of player} {_:plural} ({steps:range}|{having:said of a player})")
def _those(parse: Parse, group: Who, steps: Steps | None = None, having: Check | None = None) -> Who | None:
    return _group(parse, group, steps, having)


@rule("player", "(a|1|any 1|[a] target|a chosen) {group:players} [of (your|their) (choice|choosing)]")
@rule("player", "any {group:players} of (your|their) (choice|choosing)")
@rule("one of players", "{group:players}")
def _one(parse: Parse, group: Who) -> Who:
    return replace(group, pick="one")


@rule("player", "1 of your {group:players} [of (your|their) (choice|choosing)] {at}")
def _one_of_yours(parse: Parse, group: Who, at: int) -> Who | None:
    """In "one of your opponent's Beasts", the one is a Beast."""
    is_of_cards = parse.tokens[at].stem == "'s" and parse.find("plural noun", at + 1)
    return None if is_of_cards else _one(parse, group)


@rule("player", "{at} any {group:players} {end:at}")
def _any(parse: Parse, at: int, group: Who, end: int) -> Who:
    """ "Any player with no gold draws" and "any player may draw" are said of each of them."""
    is_offered = parse.tokens[end].stem == "may" and (at == 0 or parse.tokens[at - 1].stem in (",", ":", "then"))
    return group if (group.having and at == 0) or (is_offered and group.among != "allies") else _one(parse, group)


@rule("player", "{player:several players}")
def _several(parse: Parse, player: Who) -> Who:
    return player


@rule("several players", "[{or_fewer:up to}] {number} [target|different] {group:players} [of (your|their) choice]")
def _some(parse: Parse, number: int, group: Who, or_fewer: bool = False) -> Who | None:
    return replace(group, pick="one", count=(0 if or_fewer else number, number)) if number > 1 else None


@rule("player", "another [target] {group:players} [of (your|their) (choice|choosing)]")
def _another(parse: Parse, group: Who) -> Who | None:
    if group.among == "opponents":
        return replace(group, but=THAT, pick="one")
    return replace(group, among="others", pick="one") if group.among == "all" else None


words("the", {"the": True})


@rule("player", "[{the}] {group:kind of player} {_:singular}")
def _the_only(parse: Parse, group: Who, the: bool = False) -> Who | None:
    if group.among == "all":
        return Who(of=THAT) if the else None
    if group.but:
        return None
    return replace(group, of=YOU, pick="one", is_definite=the and not parse.vocabulary.is_for_two)


@rule("player", "the {group:kind of player} {_:singular} (with {having:possession}|(who|that) {having:predicate})")
@rule("player", "the {group:kind of player} {_:singular} {having:said of a player}")
@rule("player", "the {having:player's adjective} {group:kind of player} {_:singular}")
def _the_one_with(parse: Parse, group: Who, having: Check) -> Who:
    return replace(group, pick="one", having=_among(having, group))


@rule("player", "[the] {having:title}")
def _titled(parse: Parse, having: Check) -> Who:
    """As "the attacker" is, where the game has the condition "you are the attacker"."""
    return Who("all", pick="one", having=having)


@rule("player", "{whose:one card} 's (owner|controller)")
def _owner(parse: Parse, whose: Cards) -> Who:
    return Who("owner", cards=whose.zone)


@rule("player", "a random {group:players}", "a {group:players} chosen at random")
def _random(parse: Parse, group: Who) -> Who:
    return replace(group, pick="random")


@rule("player", "{player:each of all} , (starting with|including) (you|yourself) ,")
def _from_you(parse: Parse, player: Who) -> Who:
    return player


words("each of all", {"(each|every|all) player": Who("all")})
words("whose", {"your [own]": YOURSELF, "their [own]": Who(of=THEY)})


@rule("whose", "{player} 's")
def _possessive(parse: Parse, player: Who) -> Who:
    return player
