"""What can be told only once a text's last sentence has been read."""

from collections import Counter
from typing import Any

from evenhand.simulate.script.text import tree
from evenhand.simulate.script.text.marks import deed_of, harms_of, is_led_by_a_card
from evenhand.simulate.script.text.tree import HELD, Cards, Effect, Who, Zone, nodes_in, with_parts
from evenhand.simulate.script.text.vocabulary import Vocabulary


def with_finds_taken(whole: Effect) -> Effect:
    """A card that is searched for goes to the hand, where a finished tree only shows it or asks about it."""
    nodes = list(nodes_in(whole))
    used = Counter(node.variable for node in nodes if isinstance(node, Zone))
    shown = (node.cards.zone for node in nodes if isinstance(node, tree.Move) and node.verb in ("reveal", "look at"))
    asked = (node.zone for node in nodes if isinstance(node, tree.Term))
    used -= Counter(zone.variable for zone in (*shown, *asked) if zone)

    def taken(node: Any) -> Any:
        if isinstance(node, tree.Move) and node.verb == "search for" and node.cards.variable not in used:
            found = Cards(zone=Zone(HELD, variable=node.cards.variable))
            return tree.Steps((node, tree.Move("put", found, Zone("hand", Who(of=node.actor)), actor=node.actor)))
        return with_parts(node, taken)

    found: Effect = taken(whole)
    return found


def left_open(whole: Effect) -> str:
    """Why the text stops short, if it does."""
    nodes = list(nodes_in(whole))
    uses = Counter(node.variable for node in nodes if isinstance(node, Zone))
    players = {getattr(node, part, None) for node in nodes for part in ("of", "but", "actor", "holder")}
    is_counted = tree.asks_many(whole)
    for node in nodes:
        if isinstance(node, tree.Trigger) and node.body == tree.NOTHING:
            return "it does not say what happens then"
        if isinstance(node, tree.For) and node.body == tree.NOTHING and node.variable not in players:
            return 'it picks a player, and says no more of them. Write "they" for what is meant for that player'
        if isinstance(node, tree.Move) and node.verb == "choose" and not (uses[node.cards.variable] or is_counted):
            pool = node.cards.zone.variable if node.cards.zone else 0
            if not pool:
                return 'it picks a card, and says no more of it. Write "it" for what is meant for that card'
            if uses[pool] == 1:
                return "it does not say what becomes of the other cards"
    return ""


def doubt_in_bans(whole: Effect, vocabulary: Vocabulary) -> str:
    """Why a ban that does not say how long it lasts would be wrong, if it held for good."""
    nodes = list(nodes_in(whole))
    calls = (dict(node.arguments) for node in nodes if isinstance(node, tree.Call))
    dealt_with = {given["card"].variable for given in calls if list(given) == ["card"]} - {0}
    for ban in nodes:
        if not (isinstance(ban, tree.Boost) and ban.alters == "ban") or ban.span or ban.ends_on:
            continue
        deeds = [deed_of(pattern) for own in vocabulary.wordings if own.name == ban.name for pattern in own.patterns]
        if not ban.standing and all("next" in deed for deed in deeds):
            return 'the "next" is among a permission\'s own words, so nothing would end the ban. Add "until ..."'
        zone = ban.target.zone if isinstance(ban.target, Cards) else None
        if zone and zone.variable in dealt_with and deeds[0][0] == "be":
            return "the ban would start after the step that it is about. Choose the card and ban it first"
    return ""


def doubt_in_harms(whole: Effect, vocabulary: Vocabulary) -> str:
    """Why a harm cannot be altered for the card that it comes from."""
    for boost in nodes_in(whole):
        if not isinstance(boost, tree.Boost) or boost.alters in ("number", "keyword", "ban"):
            continue
        is_dealt_by_cards = boost.alters.startswith("deal") and isinstance(boost.target, Cards)
        if is_dealt_by_cards and not (boost.standing or boost.span or boost.ends_on):
            return 'it may be about this once, or last. Add "this turn", or "for the rest of the game"'
        for own in vocabulary.wordings if is_dealt_by_cards or boost.about else ():
            knows_its_card = "this" in own.parameters or all(map(is_led_by_a_card, own.patterns))
            if boost.name in harms_of(own.kind, own.patterns) and not knows_its_card:
                return f"{own.method} is not told which card does the harm. Give it a parameter called this"
    return ""
