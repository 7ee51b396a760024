"""Names the players, cards, numbers and conditions in a step that is said back."""

import re
from typing import Any

from evenhand.simulate.base.words import joined
from evenhand.simulate.script.text import tree
from evenhand.simulate.script.text.tree import Amount, Cards, Check, Condition, Term, Test, Trait, Who, Zone
from evenhand.simulate.script.text.vocabulary import Vocabulary

COMPARISONS = {"<": "less than", "<=": "at most", "==": "exactly", "!=": "not", ">=": "at least", ">": "more than"}
#: The mark after "card" is where its test goes.
COUNTED = ("time", "card", "card\0")
GROUPS = {
    "all": "player",
    "others": "other player",
    "opponents": "opponent",
    "allies": "teammate",
    "beside": "neighbour",
}


def spaced(name: str) -> str:
    return name.replace("_", " ")


def _as_plural(match: re.Match[str]) -> str:
    return f"{match[1]}s"


class Namer:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.players = {tree.YOU: "you", tree.JUDGED: "they"}
        self.cards: dict[int, str] = {}
        self.lettered = 0

    def is_deed(self, event: str) -> bool:
        return all(own.kind == "phrase" for own in self.vocabulary.wordings if own.name == event)

    def does(self, player: int, words: str) -> str:
        return self.does_as(self.players[player], words)

    def does_as(self, name: str, words: str) -> str:
        verb, _, rest = words.partition(" ")
        ending = "" if name in ("you", "they") else "es" if verb.endswith(("o", "s", "ch")) else "s"
        return f"{name} {verb}{ending} {rest}"

    def whose(self, name: str) -> str:
        return {"you": "your", "they": "their"}.get(name, f"{name}'s")

    def number_of(self, name: str, owner: str) -> str:
        return f"your {spaced(name)}" if owner == "you" else f"the {spaced(name)} of {owner}"

    def group(self, who: Who) -> str:
        of = self.players[who.of]
        if who.among == "self":
            return of
        if who.among not in GROUPS:
            owner = f"the owner of {self.zone(who.cards)}" if who.cards else "the player whose turn it is"
            return f"the player on {self.whose(of)} {who.among}" if who.among in ("left", "right") else owner
        words = ("each " if who.pick == "each" else "one ") + GROUPS[who.among]
        if who.count[1] > 1:
            words = f"{'up to ' * (who.count[0] == 0)}{who.count[1]} {GROUPS[who.among]}s"
        words += f" of {of}" * (who.among in ("opponents", "allies", "beside") and of != "you")
        words += f" than {of}" * (who.among == "others" and of != "you")
        words += f" {self.range(who.steps)} from {of}" if who.steps else ""
        words += f" but {self.players[who.but]}" if who.but else ""
        return words + (f" for whom {self.check(who.having)}" if who.having else "")

    def range(self, steps: tuple[int, int]) -> str:
        low, high = steps
        return (
            f"exactly {low} step{'s' * (low != 1)}"
            if low == high
            else f"at least {low} steps"
            if low
            else f"at most {high} step{'s' * (high != 1)}"
        )

    def places(self, places: tree.Places) -> str:
        if places.further and places.steps:
            far = self.amount(tree.replace(places.further, plus=places.further.plus + places.steps[1]), "steps")
            return f"a chosen place {'exactly' if places.steps[0] else 'at most'} {far} away"
        return f"a chosen place{self.test(places.test)}" + (f" {self.range(places.steps)} away" if places.steps else "")

    def target(self, target: Who | Cards, actor: int) -> str:
        return self.group(target) if isinstance(target, Who) else self.selection(target, actor)

    def zone(self, zone: Zone) -> str:
        if zone.pile in (tree.THIS, tree.HELD):
            return "this card" if zone.pile == tree.THIS else self.cards[zone.variable]
        owner = self.whose(self.group(zone.who)) if zone.who else ""
        if zone.pile == tree.USUAL:
            return f"{owner} keeping"
        if zone.pile == tree.IN_PLAY:
            return "play" if zone.who and zone.who.among == "all" else f"{owner} side of play"
        if zone.pile in (tree.OWNED, tree.ANYWHERE):
            return f"any of {owner} piles" if owner else "any pile"
        pile = self.vocabulary.pile(zone.pile)
        name = " or ".join(spaced(one) + " pile" * (one in ("discard", "played")) for one in zone.pile.split("|"))
        return f"{owner} {name}" if owner else f"the {name}" if pile and pile.shared else f"its owner's {name}"

    def trait(self, trait: Trait) -> str:
        if trait.kind == "near":
            whom = {"you": "you", "this": "this card"}.get(trait.value, "this card if it is on the map, and else you")
            return f"{self.range(trait.steps)} from {whom}"
        if trait.kind == "history":
            event = self.filled(trait.value, {"card": "it", "cards": "it", "n": "any"}, "anyone")
            return "not " * trait.negated + f'"{event}" in this turn'
        if trait.zone:
            return "not " * trait.negated + self.zone(trait.zone).replace("the chosen card", "the one chosen before")
        if trait.kind == "stands":
            return "not " * trait.negated + f"on a place with {trait.column} {trait.value}"
        if trait.kind == "number" and trait.amount:
            return f"{spaced(trait.column)} {COMPARISONS[trait.comparison]} {self.amount(trait.amount)}"
        if trait.kind in ("status", "own"):
            own = f'"{self.filled(trait.value, {"card": "it"})}"' if trait.kind == "own" else spaced(trait.value)
            return "not " * trait.negated + own
        words = {"this": "this one", "keyword": f"with {trait.value}"}.get(
            trait.kind
        ) or f"{trait.column} {trait.value}"
        return "not " * trait.negated + (
            trait.value if trait.kind == "label" and trait.column in ("", trait.value) else words
        )

    def test(self, test: Test) -> str:
        return f" [{'; '.join(' or '.join(map(self.trait, group)) for group in test)}]" if test else ""

    def example(self, cards: Cards) -> str:
        if cards.zone == Zone(tree.THIS):
            return f"this card{self.test(cards.test)}"
        return f"a card{self.test(cards.test)}" + (f" in {self.zone(cards.zone)}" if cards.zone else "")

    def selection(self, cards: Cards, actor: int, verb: str = "") -> str:
        assert cards.zone
        zone, held = self.zone(cards.zone), cards.zone.pile in (tree.HELD, tree.THIS)
        if held and cards == Cards(zone=cards.zone):
            return zone
        if cards.zone.pile == tree.THIS and cards.pick == "all":
            return self.example(cards)
        if cards.pick != "all":
            zone = re.sub("each (opponent|other player|player)'s", r"any \1's", zone)
        test = self.test(cards.test)
        if cards.best:
            test += f" with the {'highest' if cards.best[1] > 0 else 'lowest'} {cards.best[0]}"
        some = self.amount(cards.count, "card" + "\0").replace("\0s", "s\0").replace("\0", test)
        chosen = "" if verb == "choose" else f"of {'your' if self.players[actor] == 'you' else 'their'} choice "
        words = {
            "all": f"each card{test} in {zone}",
            "exactly": f"{some} {chosen}from {zone}",
            "up to": f"up to {some} {chosen}from {zone}",
            "any": f"any number of cards{test} from {zone}",
            "random": f"{some} at random from {zone}",
            "until": f"cards from the top of {zone}, up to and with the first card{test}",
        }.get(cards.pick) or f"{some} from the {cards.pick} of {zone}"
        done = {
            "draw": "drawn",
            "discard": "discarded",
            "reveal": "revealed",
            "look at": "seen",
            "gain": "gained",
            "trash": "trashed",
        }
        many = "s" * (cards.pick in ("all", "any", "until") or cards.count != Amount(1))
        self.cards[cards.variable] = f"the {done.get(verb, 'chosen')} card{many}"
        if held and cards.zone.variable:
            self.cards[cards.zone.variable] = "the other " + self.cards[cards.zone.variable].split(" ", 1)[
                1
            ].removeprefix("other ")
        return words

    def arguments(self, arguments: tuple[tuple[str, Any], ...], actor: int) -> dict[str, str]:
        words = {}
        for name, value in sorted(arguments, key=lambda argument: argument[0] != "card"):
            if isinstance(value, Cards):
                words[name] = self.selection(value, actor) if name != "cards" else self.example(value)
            elif isinstance(value, Amount):
                words[name] = f"({self.amount(value)})" if value.term else self.amount(value)
            else:
                words[name] = self.group(value) if isinstance(value, Who) else self.places(value)
        return words

    def filled(self, method: str, slots: dict[str, str], subject: str = "you") -> str:
        """The method's pattern that has these slots, with what they stand for. Another's "you" becomes "they"."""
        patterns = [one for own in self.vocabulary.wordings if own.name == method for one in own.patterns]
        pattern = next((one for one in patterns if set(re.findall(r"\{(\w+)\}", one)) == set(slots)), patterns[0])
        if subject != "you":
            pattern = re.sub(r"(?i)\byou(r?)\b", lambda match: "their" if match[1] else "they", pattern)
        return re.sub(r"\{(\w+)\}", lambda match: slots.get(match[1], match[0]), pattern)

    def amount(self, amount: Amount, noun: str = "") -> str:
        noun = spaced(noun)
        if amount.term is None:
            if noun in COUNTED:
                noun += "s" * (amount.plus != 1)
            elif amount.plus == 1 and noun.endswith("s") and not noun.endswith(("ss", "us")):
                noun = noun[:-1]
            return f"{amount.plus} {noun}".strip()
        if amount.term.kind == "dice":
            return f"{amount.times}d{amount.term.number}{f'+{amount.plus}' * bool(amount.plus)} {noun}".strip()
        words = self.term(amount.term)
        if amount.per != 1:
            words += f" divided by {amount.per}, rounded {'up' if amount.rounds_up else 'down'}"
        if amount.times == -1:
            words = f"{amount.plus} less {words}"
        else:
            words = f"{amount.times} times {words}" if amount.times != 1 else words
            words += f" {'plus' if amount.plus > 0 else 'less'} {abs(amount.plus)}" * bool(amount.plus)
        words += f", but at most {amount.most}" * (amount.most is not None)
        noun += "s" * (noun in COUNTED)
        return f"{noun} (as many as {words})" if noun else words

    def term(self, term: Term) -> str:
        who = self.group(term.who) if term.who else ""
        best = {"sum": "", "most": "the highest of ", "least": "the lowest of "}[term.fold]
        best *= not (term.who and term.who.among == "self")
        match term.kind:
            case "counter":
                return f"{best}{self.whose(who)} {spaced(term.name)}"
            case "cards" if term.zone:
                zone = self.zone(term.zone).replace(" or ", " and ") if "|" in term.zone.pile else self.zone(term.zone)
                return f"{best}the number of cards{self.test(term.test)} in {zone}"
            case "column" if term.zone:
                return f"the {spaced(term.name)} of {self.zone(term.zone)}"
            case "players":
                return f"the number of {re.sub(r'each (other player|player|opponent|teammate)', _as_plural, who)}"
            case "places":
                places = dict(term.arguments)["place"]
                return f"the number of places{self.test(places.test)} {self.range(places.steps)} from {who}"
            case "history":
                cards = self.example(Cards(term.test, term.zone))
                event = self.filled(term.name, {"card": cards, "cards": cards, "n": "any"})
                was = "done by" if self.is_deed(term.name) else "true of"
                whom = who.replace("each ", "any ").replace("they", "them")
                return f'the number of times in this turn that "{event}" has been {was} {whom}'
            case "rolled" if term.name:
                return "X" if term.name == "X" else "the number of heads"
            case "steps":
                return f"{best}the steps from you to {who.replace('they', 'them')}"
            case "own":
                return f'{best}"{self.filled(term.name, self.arguments(term.arguments, tree.YOU))}"' + f" for {who}" * (
                    who != "you"
                )
        return {"many": "the number just before", "rolled": "the roll", "all": "the giver has"}.get(
            term.kind
        ) or f"the game's {spaced(term.name)}"

    def check(self, check: Check) -> str:
        term, who = check.left.term, self.group(check.who)
        assert term
        if term.kind == "did":
            return "that was not all done" if check.negated else "that was all done"
        outer = self.players[tree.JUDGED]
        self.players[tree.JUDGED] = who if check.who.among == "self" else "they"
        judged = self.players[tree.JUDGED]
        if term.kind == "turn":
            words = f"it is {self.whose(self.group(term.who or check.who).replace('each ', 'any '))} turn"
        elif term.kind == "stands":
            words = self.does(tree.JUDGED, f"stand on a place{self.test(term.test)}")
        elif term.kind == "counter" and term.name in self.vocabulary.statuses:
            words = f'"{spaced(term.name)}" is true of {judged.replace("they", "them")}'
        elif term.kind == "steps" and not check.right.term:
            words = self.does(
                tree.JUDGED, f"stand {self.range((term.number, term.number + check.right.plus))} from you"
            )
        elif term.kind == "rolled" and check.right.term == term:
            words = f"the roll is {'even' if check.comparison == '==' else 'odd'}"
        elif term.kind == "rolled" and term.name == "coin":
            words = f"the coin shows {'heads' if check.right.plus == 1 else 'tails'}"
        elif term.kind == "own" and any(
            own.name == term.name and own.kind == "condition" for own in self.vocabulary.wordings
        ):
            words = f'"{self.filled(term.name, self.arguments(term.arguments, tree.YOU), judged)}" holds'
            words += f" for {judged}" * (judged not in ("you", "they"))
        elif (
            term.kind == "cards" and term.zone and term.zone.pile in (tree.HELD, tree.THIS) and check.right == Amount(1)
        ):
            words = f"{self.zone(term.zone)} is a card{self.test(term.test)}"
        else:
            words = f"{self.amount(check.left)} is {COMPARISONS[check.comparison]} {self.amount(check.right)}"
            words = re.sub(r"^((your|their) \w+[^su]s) is", r"\1 are", words)
        self.players[tree.JUDGED] = outer
        words = "it is not so that " * check.negated + words
        return words if check.who.among == "self" else f"for {who.replace('one ', 'at least one ', 1)}, {words}"

    def condition(self, condition: Condition) -> str:
        checks = [self.check(check) for check in condition.checks]
        return " or ".join(checks) if condition.any_of else joined(checks)
