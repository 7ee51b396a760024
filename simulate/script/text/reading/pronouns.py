"""Keeps track of who and what a text has spoken of, and so of what "they", "it" and "that many" stand for."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from evenhand.simulate.script.text.reading.others import is_a_bare_other, other_than
from evenhand.simulate.script.text.tree import (
    ACTOR,
    ALL_THAT_MAY_BE,
    EACH_OF_THEM,
    EVENT_CARD,
    EVERYONE,
    HELD,
    IN_PLAY,
    IT,
    JUDGED,
    ONE,
    OWNED,
    POOL,
    THAT,
    THEY,
    THIS,
    YOU,
    Amount,
    Cards,
    Check,
    Term,
    Test,
    Trait,
    Who,
    Zone,
    replace,
    with_parts,
)

#: They are slots of the machine, which keeps those after them for itself.
MOST_VARIABLES = 28
#: "Your opponent" and "the other player" are the one who has been spoken of, if one has.
THE_RIVAL = (Who("opponents", YOU, "one"), Who("others", YOU, "one"))
SIMPLE_TERMS = ("counter", "shared", "column", "many", "rolled")


class Unclear(Exception):
    """The words parse, and yet cannot be played without a guess."""


class Dangling(Unclear):
    """A pronoun has nothing to stand for, at least in its own sentence."""


@dataclass
class Scope:
    actor: int = YOU
    #: Who "you" is: within a keyword's meaning, whoever does it.
    you: int = YOU
    that: int | None = None
    it: Zone | None = None
    pool: Zone | None = None
    #: The card that the last step asked about, with "if it is ...". Another such "if" asks about it again.
    asked: Zone | None = None
    #: The cards that went to "their owner's" pile, who is then "that player".
    went_home: Zone | None = None
    by_verb: dict[str, Zone] = field(default_factory=dict)
    has_many: bool = False
    #: Whether that number is a die's or an event's.
    is_given: bool = False
    #: Whether it is of cards that were picked, or of counters that were given up.
    counts_things: bool = False
    #: The counter that it is of.
    changed: str = ""
    #: What last gave a number: "die", "coin", "handful of coins" or a choice of "X".
    thrown: str = ""
    #: The variable of the last attempt, and who made it.
    attempt: tuple[int, int] | None = None


class Pronouns:
    def __init__(self) -> None:
        self.scope = Scope()
        self.variables = 0
        #: The players that the action being bound must first choose, or go through. None where nobody may be chosen.
        self.hoisted: list[tuple[Who, int]] | None = None
        #: Cards that were seen and not moved.
        self.peeked: set[int] = set()
        self.event_card: Zone | None = None
        #: The variables that are sure to be another player than you, and the last of them that is sure to be set.
        self.rivals: set[int] = set()
        self.opponent: int | None = None
        #: The same, with those that go through several rivals.
        self.foes: set[int] = set()
        #: The variables that were chosen from all the players.
        self.anyones: set[int] = set()
        #: What each variable of cards was picked as.
        self.picks: dict[int, Cards] = {}
        #: How many steps have had each verb.
        self.steps_done: Counter[str] = Counter()
        #: Whether the last phrase returns no card.
        self.has_no_result = False
        #: Who last did what each verb says.
        self.doers: dict[str, int] = {}

    def variable(self) -> int:
        self.variables += 1
        if self.variables > MOST_VARIABLES:
            raise Unclear("the text has too many steps to keep track of")
        return self.variables

    def introduce(self, who: Who) -> int:
        self.scope.that = self.variable()
        self.foes |= {self.scope.that} if is_a_rival(who) else set()
        if who.among == "all" and who.pick != "each" and not who.is_several:
            self.anyones.add(self.scope.that)
        if is_a_rival(who) and not who.is_several:
            self.rivals.add(self.scope.that)
        return self.scope.that

    def who(self, who: Who) -> Who:
        scope = self.scope
        known = scope.that if scope.that in self.rivals else self.opponent
        if who in THE_RIVAL and known and scope.you == YOU:
            scope.that = known
            return Who(of=known)
        if who.is_definite and who.among == "all":
            return self.who(Who(of=THAT))
        if who.is_definite:
            raise Dangling('it is not clear who "the opponent" is. Write "an opponent" if one is to be chosen')
        third = scope.actor if scope.actor != scope.you else scope.that
        of = {ACTOR: scope.actor, YOU: scope.you, THEY: third, THAT: scope.that, JUDGED: JUDGED}[who.of]
        if of is None and scope.went_home and scope.went_home == scope.it and who.among == "self":
            return Who("owner", scope.actor, cards=scope.it)
        if of is None:
            raise Dangling('it is not clear who "they" or "that player" is')
        having = who.having and self.check(who.having, judges_group=True)
        found = replace(who, of=of, having=having, cards=who.cards and self.zone(who.cards))
        return self.other_players(found) if who.but or (who.among == "others" and who.of == ACTOR) else found

    def whom(self, who: Who) -> Who:
        """Where a player may be chosen, "the target" is, if none has been."""
        is_new = who.is_definite and who.among == "all" and self.scope.that is None
        return self.who(replace(who, is_definite=False) if is_new else who)

    def other_players(self, who: Who) -> Who:
        """After "target player", the "other" players are other than that one. After "an opponent", "opponents" are."""
        that = self.scope.that
        if who.but:
            if that is None or that not in (*self.rivals, self.opponent):
                raise Dangling('it is not clear which opponent the "other" ones are other than')
            return replace(who, but=that, of=self.scope.you)
        return replace(who, among="all", but=that) if that in self.anyones and that != who.of else who

    def other_cards(self, test: Test, zone: Zone | None) -> Test:
        """After "target Creature", "another Creature" is other than that one."""
        it = self.scope.it
        earlier = self.picks.get(it.variable) if it else None
        if not (it and earlier and any(map(is_a_bare_other, test))):
            return test
        than = other_than(earlier, test, zone, it == self.event_card and it.variable == EVENT_CARD)
        if than == "either":
            raise Unclear(
                '"other" may be other than this card, or than the one just spoken of. Write "other than this" or '
                '"other than it"'
            )
        if than == "this":
            return test
        # A third is other than both before it, and "another ... and another" is never this card.
        inherited = tuple(group for group in earlier.test if group[0].kind in ("among", "this") and group[0].negated)
        kept = tuple(group for group in test if not is_a_bare_other(group))
        return (*kept, *inherited, (Trait("among", negated=True, zone=it),))

    def one_player(self, who: Who) -> Who:
        """The object of an action: a variable, which is first chosen or gone through."""
        found = self.whom(who) if self.hoisted is not None else self.who(who)
        if found.among == "self" and found.of in (YOU, self.scope.actor):
            return found
        if self.hoisted is None:
            raise Unclear("it does not say which player")
        variable = found.of if found.among == "self" else self.introduce(found)
        self.hoisted.append((found, variable))
        return Who(of=variable)

    def group(self, who: Who) -> Who:
        """Players whose cards or numbers are taken together."""
        if who.pick == "each" and not who.having:
            return self.who(who)
        # In "discard half of a player's hand", the one that is counted is the one that was chosen.
        chosen = (variable for earlier, variable in self.hoisted or () if earlier == self.whom(who))
        return Who(of=variable) if (variable := next(chosen, None)) else self.one_player(who)

    def pile(self, zone: Zone) -> Zone:
        return replace(zone, who=zone.who and self.one_player(zone.who))

    def zone(self, zone: Zone) -> Zone:
        if zone.pile not in (IT, POOL):
            return replace(zone, who=zone.who and self.group(zone.who))
        scope = self.scope
        named = scope.by_verb.get(zone.verb, scope.it if zone.verb == "choose" else None)
        if zone.pile == POOL and zone.verb not in ("", "rest") and named != scope.pool:
            raise Unclear("those are not the cards that were last picked from")
        found = scope.pool if zone.pile == POOL else named if zone.verb else scope.it
        found = self.last_picked_as(zone.called, found) if zone.called else found
        if zone.verb == "rest" and found and found == scope.it:
            raise Unclear('none of those cards has been picked, so it is not clear which are "the rest"')
        if found is None:
            cure = ". If the phrase before it makes the card, declare its method -> Card | None" * self.has_no_result
            raise Dangling(f"it is not clear which card is meant{cure}")
        if zone.who and self.doers.get(zone.verb, scope.you) != scope.you:
            raise Unclear('it says that "you" did it, and the step before is another player\'s')
        return found

    def is_last_of_several(self, zone: Zone) -> bool:
        """Whether it is one card, and others were picked in the same way before it."""
        cards = self.picks.get(zone.variable)
        is_one = cards and cards.count == ONE and cards.pick in ("exactly", "random", "top")
        return bool(is_one) and any(
            last == zone and self.steps_done[verb] > 1 for verb, last in self.scope.by_verb.items()
        )

    def last_picked_as(self, trait: Trait, it: Zone | None) -> Zone | None:
        """ "It", unless only some earlier cards are known to be of that kind."""
        for zone in (it, *reversed(self.scope.by_verb.values())):
            cards = self.picks.get(zone.variable) if zone else None
            if cards and cards.pick != "until" and (trait,) in cards.test:
                return zone
        return it

    def selection(self, cards: Cards, verb: str) -> Cards:
        """The cards that an action picks, which "it" and "them" stand for from then on."""
        assert cards.zone
        scope, from_pool = self.scope, cards.zone.pile == POOL
        if cards.chooser and self.who(cards.chooser).of != scope.actor:
            raise Unclear('one player does it and another chooses. Write "Choose a card ..." for the one who chooses')
        one_pile = not cards.zone.pile.startswith("*") or (cards.zone.pile in (IN_PLAY, OWNED) and not cards.zone.who)
        zone = self.pile(cards.zone) if one_pile and cards.zone.who != EVERYONE else self.zone(cards.zone)
        test = tuple(tuple(map(self.part, one)) for one in cards.test)
        found = replace(cards, zone=zone, test=test and self.other_cards(test, zone), count=self.part(cards.count))
        were_seen = scope.pool and scope.pool in (scope.by_verb.get("look at"), scope.by_verb.get("reveal"))
        if cards.unplaced and were_seen and verb != "draw":
            seen = self.picks.get(scope.pool.variable) if scope.pool else None
            are_several = seen and (seen.pick == "all" or seen.count != ONE)
            if cards.follows_a_look and are_several and verb != "gain" and scope.actor == scope.you:
                return self.selection(replace(cards, zone=Zone(POOL), unplaced=False, in_usual_pile=False), verb)
            raise Unclear('it may or may not mean the cards just seen. Add "from among them", or name the pile')
        if cards.plural and zone == scope.by_verb.get("find"):
            raise Unclear('"them" may or may not take in the card that was found. Say "it" and "the rest"')
        if cards.plural and zone.pile == THIS:
            raise Unclear("it speaks of several cards, and only this one has been named")
        if (cards.plural or from_pool) and self.is_last_of_several(zone):
            raise Unclear("it may be about the last of those cards, or about all of them")
        self.steps_done[verb] += 1
        if verb == "put back" and zone.variable not in self.peeked:
            raise Unclear("it does not say where they go back to")
        another = scope.it if zone.pile == THIS or cards.test == ((Trait("this"),),) else None
        if zone.pile in (HELD, THIS) and found == Cards(zone=zone):
            scope.it = zone
        else:
            found = replace(found, variable=self.variable())
            scope.it, self.picks[found.variable] = Zone(HELD, variable=found.variable), found
            scope.pool = scope.pool if from_pool else scope.it
            if (verb in ("look at", "reveal") and cards.pick in ("top", "until")) or (
                from_pool and zone.variable in self.peeked
            ):
                self.peeked.add(found.variable)
        scope.by_verb[verb], self.doers[verb], scope.asked = scope.it, scope.actor, None
        if verb == "find":
            del scope.by_verb["reveal"]
        if another and another.pile != THIS:
            # After "a Treasure" and then "this", a reader may take "it" for either.
            scope.it = None
        return found

    def check(self, check: Check, judges_group: bool = False) -> Check:
        hoisted, self.hoisted = self.hoisted, None
        who = Who(of=JUDGED) if judges_group else self.who(check.who)
        if check.left.term and check.left.term.kind == "did":
            if self.scope.attempt is None or who != Who(of=self.scope.attempt[1]):
                raise Dangling("it is not clear what was to be done, or by whom")
            found = replace(check, left=Amount(term=Term("did", number=self.scope.attempt[0])), who=Who(of=YOU))
        else:
            # In "if an opponent has no card in their hand", "their" is the one who is judged.
            several = judges_group or who.among != "self"
            if self.scope.asked and check.left.term and check.left.term.zone == Zone(IT):
                self.scope.it = self.scope.asked
            left, right = (self.part(_judged(side) if several else side) for side in (check.left, check.right))
            found = replace(check, left=left, right=right, who=who)
            if left.term and left.term.name == ALL_THAT_MAY_BE:
                found = self.all_picked(found, left.term)
            if several and not judges_group and who.pick == "one":
                self.scope.that = None
        self.hoisted = hoisted
        return found

    def all_picked(self, check: Check, term: Term) -> Check:
        """After "discard up to two", "if you discard two" is both "exactly" and "at least"."""
        picked = self.picks.get(term.zone.variable) if term.zone else None
        if not (picked and picked.pick not in ("all", "any", "until") and picked.count == check.right):
            raise Unclear('it may be exactly so many, or at least so many. Add "exactly" or "or more"')
        return replace(check, left=Amount(term=replace(term, name="")))

    def part(self, node: Any) -> Any:
        """Anything within an action but what it picks."""
        if type(node) is Amount and node.term is None:
            return node
        match node:
            case Who():
                return self.group(node)
            case Zone():
                return self.zone(node)
            case Check():
                return self.check(node)
            case Term("many", name) if name == EACH_OF_THEM:
                if not (self.scope.has_many and self.scope.counts_things):
                    raise Dangling('it is not clear what "each" is')
                return Term("many")
            case Term("many", name) if not self.scope.has_many or name not in ("", self.scope.changed):
                raise Dangling('it is not clear how many "that many" is')
            case Term("x") if self.scope.thrown == "X":
                return Term("rolled", "X")
            case Term("x"):
                raise Dangling('it does not say what X is. Add ", where X is ..."')
            case Term("rolled", name) if self.scope.thrown != (name or "die"):
                raise Dangling(f"no {name or 'die'} has been thrown")
            case Trait(amount=Amount(term=Term(kind))) if kind not in SIMPLE_TERMS:
                raise Unclear("a card's number can be compared only with a plain number, a counter or another card's")
            case Term("own", arguments=arguments) if any(
                isinstance(one, Who) and one.among != "self" for _, one in arguments
            ):
                raise Unclear("it does not say which player")
        found = with_parts(node, self.part)
        if isinstance(node, Term | Cards) and node.test:
            found = replace(found, test=self.other_cards(found.test, found.zone))
        if isinstance(node, Term) and node.zone == Zone(THIS):
            earlier = self.picks.get(self.scope.it.variable) if self.scope.it else None
            are_several = earlier and (earlier.pick in ("all", "any") or earlier.count != ONE)
            self.scope.it = node.zone if node.kind == "cards" and are_several else self.scope.it or node.zone
        return found


def is_a_rival(who: Who) -> bool:
    return who.of == YOU and who.among in ("opponents", "others")


def _judged(node: Any) -> Any:
    if isinstance(node, Who) and node.of == THEY:
        return replace(node, of=JUDGED)
    return with_parts(node, _judged)
