"""What can be told only once a text's last sentence has been read."""

from collections import Counter
from typing import Any

from evenhand.simulate.script.text import tree
from evenhand.simulate.script.text.tree import HELD, Cards, Effect, Who, Zone, nodes_in, with_parts


def with_finds_taken(whole: Effect) -> Effect:
    """A card that is searched for goes to the hand, where a finished tree does nothing else with it."""
    used = {node.variable for node in nodes_in(whole) if isinstance(node, Zone)}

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
    drawn = {node.cards.variable for node in nodes if isinstance(node, tree.Move) and node.verb == "draw"}
    for node in nodes:
        if isinstance(node, tree.Trigger) and node.body == tree.NOTHING:
            return "it does not say what happens then"
        is_idle = isinstance(node, tree.Move) and node.verb == "choose" and not uses[node.cards.variable]
        if is_idle and node.cards.zone.variable in drawn and uses[node.cards.zone.variable] == 1:
            return "it does not say what becomes of the other cards"
    return ""
