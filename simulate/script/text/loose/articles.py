"""Terse sheets leave out "a", and "this". One card is meant by a noun that is singular and no subject."""

from evenhand.simulate.script.text.grammar.cards import Detail, detailed, placed
from evenhand.simulate.script.text.loose.rules import by_convention, reword, rule, words
from evenhand.simulate.script.text.reading.parsing import Parse
from evenhand.simulate.script.text.reading.tokens import stems_of
from evenhand.simulate.script.text.tree import EVERYWHERE_IN_PLAY, Cards, Who, Zone, replace
from evenhand.simulate.script.text.vocabulary import PileName

#: After these a noun is a subject, and with no article it may be one card or each.
BEFORE_A_SUBJECT = frozenset(stems_of("and or then but if when whenever while unless until after otherwise"))


@rule("bare noun", "{cards:kind of card} {_:singular} [{details}]")
def _bare_noun(parse: Parse, cards: Cards, details: tuple[Detail, ...] = ()) -> Cards | None:
    return detailed(cards, *details)


@rule("bare object", "{at} {cards:bare noun}")
def _bare_object(parse: Parse, at: int, cards: Cards) -> Cards | None:
    before = parse.tokens[at - 1].stem
    is_an_object = at > 0 and before.isalpha() and before not in BEFORE_A_SUBJECT
    return replace(cards, pick="exactly") if is_an_object else None


@rule("cards in play", "{cards:bare object}")
def _in_play(parse: Parse, cards: Cards) -> Cards | None:
    return placed(parse, cards, EVERYWHERE_IN_PLAY) if cards.test or cards.zone else None


@rule("event card", "{cards:bare noun}")
def _any_such(parse: Parse, cards: Cards) -> Cards | None:
    """ "When Beast dies" may be said of this one, and "when enemy Beast dies" cannot."""
    return cards if cards.zone and not cards.best else None


@rule("selection", "{at} {pile} {_:singular}")
def _own_pile(parse: Parse, at: int, pile: PileName) -> Cards | None:
    is_all_of_it = at > 0 and parse.tokens[at - 1].stem in stems_of("discard reveal shuffle")
    return Cards(zone=Zone("hand", Who())) if is_all_of_it and pile == PileName("hand") else None


words("verb of giving up", {"discard|trash|exile|banish|sacrifice|destroy|scrap|return|shuffle|consume": True})
words("verb of one card", {"discard|trash|return|reveal|choose|pick|select|steal|put|place|shuffle|give": True})
reword(
    "action",
    {
        "{verb:verb of one card} {what:bare object} [{more:words}] {_:before a clause}": "{verb} a {what} {more}",
        "{verb:verb of one card} {what:bare object} {_:before a place to go}": "{verb} a {what}",
        "{verb:word} random {what:bare noun} [{more:words}] {_:before a clause}": "{verb} a random {what} {more}",
        "draw card {_:singular}": "draw a card",
        "(take|play|gain|get) (extra|additional) turn {_:singular}": "take an extra turn",
    },
)
reword("possession", {"{what:bare noun}": "a {what}", "{what:plural noun} {_:before a stop}": "any {what}"})
reword(
    "action",
    {
        "{verb:verb of giving up} {_:before no object}": "{verb} this",
        "{verb:verb of giving up} {to:destination}": "{verb} this {to}",
    },
    only=by_convention("no object", "this card"),
)
