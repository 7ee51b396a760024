"""Binds one action: whom and what it is aimed at, and what "it" and "that many" are afterwards."""

from typing import Any

from evenhand.simulate.script.text import tree
from evenhand.simulate.script.text.reading.pronouns import Dangling, Pronouns, Unclear, is_a_rival
from evenhand.simulate.script.text.tree import (
    HELD,
    IT,
    JUDGED,
    THIS,
    YOU,
    Amount,
    Cards,
    Effect,
    Term,
    Who,
    Zone,
    in_order,
    nodes_in,
    replace,
)

PARTS = (Who, Cards, Zone, Amount, tree.Places, tree.Condition)
LASTING = ("target", "about", "condition")
THROWN = {"roll": "die", "flip": "coin", "flip coins": "handful of coins", "choose x": "X"}
OPEN_PICKS = ("all", "up to", "any", "until")


def is_elliptical(node: object) -> bool:
    """As "gain 4 instead" is, and "deal 3 damage instead"."""
    if type(node) is tree.Change:
        return not node.counter
    return type(node) is tree.Call and (node.is_more or any(value is None for _, value in node.arguments))


def _may_be_several(cards: object) -> bool:
    if not isinstance(cards, Cards):
        return False
    return cards.plural or bool(cards.variable and (cards.pick in OPEN_PICKS or cards.count != Amount(1)))


class ActionBinder(Pronouns):
    def deed(self, effect: Any) -> Effect:
        scope = self.scope
        if is_elliptical(effect):
            raise Dangling("it does not say of what, or to whom")
        if (
            isinstance(effect, tree.Move)
            and effect.to
            and effect.cards.chooser
            and effect.cards.pick in ("exactly", "up to")
        ):
            chooser = self.who(effect.cards.chooser)
            if chooser != Who(of=scope.actor):
                return self.chosen_by(self.one_player(effect.cards.chooser), effect)
        if isinstance(effect, tree.Call):
            parts = dict(effect.arguments)
            for name in [name for name in parts if name.startswith("*")]:
                if self.who(parts.pop(name)).of != scope.actor:
                    raise Unclear('the phrase\'s "your" is the one who does it, and here it is someone else')
        else:
            parts = {name: part for name, part in vars(effect).items() if isinstance(part, PARTS)}
            if isinstance(effect, tree.Move) and effect.verb == "pass" and effect.to:
                return replace(
                    effect, cards=self.selection(effect.cards, "pass"), to=self.zone(effect.to), actor=scope.actor
                )
        if isinstance(effect, tree.Deed) and effect.what == "unaffected":
            if self.event_card is None:
                raise Unclear('"unaffected by it" must follow an event that is about a card')
            return replace(effect, cards=Cards(zone=self.event_card), actor=scope.actor)
        lasts = isinstance(effect, tree.Boost) and effect.standing
        if isinstance(effect, tree.Boost) and isinstance(effect.target, Who) and not (lasts or effect.span):
            raise Unclear('it does not say for how long. Add "this turn", or "for the rest of the game"')
        aim = next((name for name in ("card", "cards", "target") if isinstance(parts.get(name), Cards)), "")
        if lasts or (isinstance(effect, tree.Call) and aim == "cards"):
            aim = ""
        for name, part in parts.items():
            if isinstance(part, Who):
                parts[name] = self.lasting_target(part) if lasts else self.one_player(part)
        earlier = scope.it
        if aim:
            parts[aim] = self.selection(parts[aim], getattr(effect, "verb", getattr(effect, "method", "")))
        for name, part in parts.items():
            if name not in (aim, "second_card") and not isinstance(part, Who):
                if (
                    aim
                    and parts[aim].variable
                    and any(isinstance(node, Zone) and node.pile == IT for node in nodes_in(part))
                ):
                    self.check_its(earlier, parts[aim])
                pile = isinstance(part, Zone)
                parts[name] = (
                    self.pile(part) if pile else self.lasting_target(part) if name in LASTING else self.part(part)
                )
        if "second_card" in parts:
            parts["second_card"] = self.second_card(parts["card"], parts["second_card"], earlier, effect.method)
        self.count(effect, parts)
        if isinstance(effect, tree.Move) and effect.verb == "put" and effect.to and not effect.to.who:
            scope.went_home = scope.it
        if isinstance(effect, tree.Deed):
            scope.thrown = THROWN.get(effect.what, scope.thrown)
        if isinstance(effect, tree.Call):
            result, self.has_no_result = effect.result and self.returned(effect.method), not effect.result
            doer = scope.you if effect.by_you else scope.actor
            return tree.Call(effect.method, tuple(parts.items()), doer, result=result)
        if getattr(effect, "span", "").startswith("about"):
            parts["span"] = self.anothers_turns(getattr(effect, "span", ""), parts["target"])
        found: Effect = replace(effect, **parts, **({"actor": scope.actor} if hasattr(effect, "actor") else {}))
        if isinstance(found, tree.Shield) and found.span == "in play":
            raise Unclear("prevention can last for a turn, or until it is used up")
        if isinstance(found, tree.Shield) and found.amount is None and not (found.span or found.once):
            raise Unclear('it does not say for how long. Add "this turn"')
        return found

    def returned(self, method: str) -> Cards:
        found = Cards(pick="exactly", variable=self.variable())
        self.scope.it = self.scope.by_verb[method] = Zone(HELD, variable=found.variable)
        self.scope.pool, self.picks[found.variable] = None, found
        self.steps_done[method] += 1
        return found

    def second_card(self, one: Cards, cards: Cards, earlier: Zone | None, method: str) -> Cards:
        """Its "it" is a card from before the phrase. After the phrase, "it" might be either of the two."""
        first = self.scope.it
        if cards.zone == Zone(IT):
            self.scope.it = earlier
        found = self.selection(cards, method)
        if _may_be_several(one) and (found.pick != "all" or any(trait.zone for group in found.test for trait in group)):
            raise Unclear("each of the first cards may have a second of its own, or all the same one")
        picked = [zone for zone in (first, self.scope.it) if zone != Zone(THIS)]
        self.scope.it = picked[0] if len(picked) == 1 else None
        self.scope.by_verb.pop(method, None)
        return found

    def chosen_by(self, chooser: Who, move: tree.Move) -> Effect:
        """One player picks the cards, and another moves them."""
        picked = self.selection(replace(move.cards, chooser=None, unplaced=False), "choose")
        moved = self.deed(replace(move, cards=Cards(zone=Zone(IT))))
        return in_order(tree.Move("choose", picked, actor=chooser.of), moved)

    def anothers_turns(self, span: tree.Span, target: Who | Cards) -> tree.Span:
        """This turn is none of theirs, so there is no doubt whether it counts."""
        who = target if isinstance(target, Who) else target.zone and target.zone.who
        if not who or not (is_a_rival(who) or (who.among == "self" and who.of in self.foes)):
            raise Unclear('it does not say whether this turn counts. Write "for the next ... turns"')
        return span.replace("about", "through")

    def count(self, effect: Effect, parts: dict[str, Any]) -> None:
        """What "that many" is after this step. After a die and then "draw a card", it might be either number."""
        scope = self.scope
        if isinstance(effect, tree.Move) and effect.only_aims:
            return
        size = effect.cards.count if isinstance(effect, tree.Move) else parts.get("n") or parts.get("amount")
        is_given_up = isinstance(effect, tree.Change) and effect.how != "gain"
        scope.counts_things = is_given_up or not size or isinstance(effect, tree.Move)
        is_set = not (size and size.term) and not (isinstance(effect, tree.Move) and effect.cards.pick in OPEN_PICKS)
        if isinstance(effect, tree.Call) and "card" in parts and "n" not in parts:
            scope.has_many = parts["card"].pick in OPEN_PICKS and bool(parts["card"].variable)
            scope.is_given, scope.changed = False, ""
            return
        is_a_roll = isinstance(effect, tree.Deed) and effect.what == "roll"
        counted = isinstance(effect, tree.Change | tree.Transfer | tree.Move) or "n" in parts
        if isinstance(effect, tree.Change) and not is_given_up and _may_be_several(parts.get("target")):
            counted = False  # It may be the number for each card, or for all.
        scope.has_many = is_a_roll or (counted and not (is_set and scope.is_given))
        scope.is_given, scope.changed = is_a_roll, getattr(effect, "counter", "")

    def check_its(self, earlier: Zone | None, cards: Cards) -> None:
        if earlier or cards.pick in ("all", "any") or cards.count != Amount(1):
            raise Unclear('"it" could be more than one card')

    def lasting_target(self, target: Any) -> Any:
        """It is judged again at each reading, when the text's variables are gone."""
        hoisted, self.hoisted = self.hoisted, None
        found = self.part(target)
        self.hoisted = hoisted
        for node in nodes_in(found):
            is_chosen = isinstance(node, Who) and (node.of not in (YOU, JUDGED) or node.but)
            is_passing = isinstance(node, Term) and node.kind in ("many", "rolled", "did")
            if is_chosen or is_passing or (isinstance(node, Zone) and node.variable):
                raise Unclear("what a lasting effect covers, and when, cannot depend on an earlier choice")
        return found
