"""Goes through a text's steps, turning each pronoun into a variable and each choice of a player into a step."""

from typing import Any

from evenhand.simulate.script.text import tree
from evenhand.simulate.script.text.reading.actions import ActionBinder
from evenhand.simulate.script.text.reading.pronouns import THE_RIVAL, Dangling, Scope, Unclear, is_a_rival
from evenhand.simulate.script.text.tree import (
    HELD,
    IT,
    THAT,
    THEY,
    THIS,
    YOU,
    Amount,
    Cards,
    Effect,
    For,
    Term,
    Trait,
    Who,
    Zone,
    everyone_of,
    in_order,
    is_standing,
    nodes_in,
    replace,
    steps_of,
    with_parts,
)


def bound(effect: Effect) -> Effect:
    """The finished tree: what simply holds, and what is done when the text is resolved, in the text's order."""
    return Binder().top(effect)


class Binder(ActionBinder):
    def top(self, effect: Effect) -> Effect:
        steps: list[Effect] = []
        for step in steps_of(effect):
            if isinstance(step, tree.Meant):
                steps += [tree.Has(step.keyword)] * bool(step.keyword) + [self.top(step.body)]
            elif isinstance(step, For) and step.who == Who(of=YOU):
                steps.append(self.top(step.body))
            elif is_standing(step):
                steps.append(Binder().standing(step))
            else:
                steps.append(self.effect(step))
                for first in steps_of(steps[-1])[:1]:
                    if isinstance(first, For) and first.variable in self.rivals:
                        self.opponent = first.variable
        return in_order(*steps)

    def standing(self, effect: Effect) -> Effect:
        if isinstance(effect, tree.Trigger):
            return self.triggers(effect)
        self.scope.it = Zone(THIS)
        found = with_parts(effect, self.part)
        if any(isinstance(node, Term) and node.kind == "dice" for node in nodes_in(found)):
            raise Unclear("what always holds cannot depend on a die")
        return replace(found, actor=YOU) if isinstance(found, tree.Boost) else found

    def effect(self, effect: Effect) -> Effect:
        if is_standing(effect):
            raise Unclear('it does not say for how long. Add "until end of turn", or give it a sentence of its own')
        match effect:
            case tree.Steps():
                return in_order(*map(self.effect, steps_of(effect)))
            case For():
                return self.subject(effect)
            case tree.Meant(body, mixed):
                if mixed and self.scope.actor != self.scope.you:
                    raise Unclear('"you" is two different players in it')
                outer, self.scope.you = self.scope.you, self.scope.actor
                found = self.effect(body)
                self.scope.you = outer
                return found
            case tree.If(condition, then) if self.names_the_rival(condition, then):
                checks = tuple(
                    replace(check, who=Who(of=THAT)) if check.who == THE_RIVAL[0] else check
                    for check in condition.checks
                )
                return self.effect(
                    in_order(
                        For(THE_RIVAL[0], tree.NOTHING), replace(effect, condition=replace(condition, checks=checks))
                    )
                )
            case tree.If(condition, then, otherwise):
                checked, asked = self.part(condition), self.scope.it
                first, *second = self.branches(then, *filter(None, [otherwise]))
                if Zone(IT) in nodes_in(condition) and asked not in (None, self.scope.it) and not otherwise:
                    self.scope.asked = asked
                return tree.If(checked, first, next(iter(second), None))
            case tree.May(body):
                return tree.May(_with_some_x(self.effect(body)), self.scope.actor)
            case tree.Options(options, count):
                return tree.Options(tuple(self.branches(*_paid_for(options))), count, self.scope.actor)
            case tree.Attempt(body):
                doer = self.scope.you if isinstance(body, For) else self.scope.actor
                it, attempt = self.scope.it, tree.Attempt(self.effect(body), self.variable())
                self.scope.it = it if effect.keeps_it else self.scope.it
                self.scope.attempt = (attempt.variable, doer)
                return attempt
            case tree.Trigger(waits_on_a_card=True):
                return self.on_cards(effect)
            case tree.Trigger() if self.scope.it not in (None, self.scope.by_verb.get("draw")) and _is_only_about_it(
                effect
            ):
                body = tree.swapped(effect.body, Zone(IT), Zone(THIS))
                return self.on_cards(replace(effect, body=body, bearer=Cards(zone=Zone(IT)), laid="about"))
            case tree.Change("pay", counter, Amount(term=Term("x"), times=1), Who() as payer) if (
                self.scope.thrown != "X"
            ):
                most = Amount(term=Term("counter", counter, payer))
                return self.effect(in_order(tree.Deed("choose x", most), effect))
            case tree.Trigger(holder=tree.ACTOR) if self.scope.actor != YOU:
                if Who(of=YOU) in nodes_in(effect.body):
                    raise Unclear('what another player does later cannot speak of "you"')
                body = tree.swapped(effect.body, Who(of=THEY), Who())
                return replace(self.triggers(replace(effect, body=body)), holder=self.scope.actor)
            case tree.Trigger():
                if self.scope.actor != YOU:
                    raise Unclear("only the card's own player can be given something to do later")
                return self.triggers(effect)
            case tree.Sequel():
                raise Dangling("nothing comes before it")
        return self.action(effect)

    def names_the_rival(self, condition: tree.Condition, then: Effect) -> bool:
        """As "if your opponent has no gold, they draw a card" does."""
        is_new = (
            self.scope.that is None
            and self.scope.actor == YOU
            and THE_RIVAL[0] in (check.who for check in condition.checks)
        )
        return is_new and any(isinstance(node, Who) and node.of in (THEY, THAT) for node in nodes_in(then))

    def branches(self, *effects: Effect) -> list[Effect]:
        """Only one of these is done, so what one of them picks is nothing to the others."""
        if len(effects) == 1:
            attempt, found = self.scope.attempt, [self.effect(effects[0])]
            self.scope.attempt = attempt
            return found
        before, found, scopes = self.scope, [], []
        for effect in effects:
            self.scope = replace(before, by_verb=dict(before.by_verb))
            found.append(self.effect(effect))
            scopes.append(self.scope)
        changed = [
            name for name in ("that", "it", "pool") if any(getattr(s, name) != getattr(before, name) for s in scopes)
        ]
        forgotten: dict[str, Any] = dict.fromkeys(changed)
        self.scope = replace(before, has_many=all(scope.has_many for scope in scopes), **forgotten)
        self.scope.changed = scopes[0].changed * all(scope.changed == scopes[0].changed for scope in scopes)
        return found

    def subject(self, effect: For) -> Effect:
        who, outer = self.whom(effect.who), self.scope.actor
        self.scope.actor = who.of if who.among == "self" else self.introduce(who)
        if any(isinstance(node, Term) and node.kind == "cards" for node in nodes_in(who.having)):
            self.scope.pool = None  # In "each player with 5 cards discards one of them", they are those five.
        variable, body = self.scope.actor, self.effect(effect.body)
        self.scope.actor = outer
        if who.among == "self" and variable in (YOU, outer):
            return body
        passes = [node for node in nodes_in(body) if isinstance(node, tree.Move) and node.verb == "pass"]
        if passes and not (body == passes[0] and who.is_several):
            raise Unclear("passing cards round the table needs a sentence of its own")
        if who.is_several and any(map(_passes_on, nodes_in(body))):
            raise Unclear("players pass cards at the same moment, and a text goes through them one after another")
        self.close(who)
        return For(who, body, variable)

    def close(self, who: Who) -> None:
        if who.is_several:
            self.scope = Scope(self.scope.actor, self.scope.you, thrown=self.scope.thrown)

    def on_cards(self, trigger: tree.Trigger) -> Effect:
        if self.scope.actor != YOU or trigger.also:
            raise Unclear("a trigger can be set up on a card only by the text's own player, and for one event")
        if not trigger.bearer:
            trigger = replace(
                trigger, bearer=trigger.happening.cards, happening=replace(trigger.happening, cards=Cards())
            )
        assert trigger.bearer
        self.hoisted = hoisted = list[tuple[Who, int]]()
        bearer = self.selection(trigger.bearer, "choose")
        self.hoisted = None
        alone = Binder().trigger(replace(trigger, bearer=None))
        return self.within(hoisted, replace(alone, bearer=bearer, holder=YOU))

    def triggers(self, trigger: tree.Trigger) -> Effect:
        if trigger.uses > 1 and (trigger.span or not trigger.is_ability):
            raise Unclear("only an ability can have several uses in a turn")
        happenings = (trigger.happening, *trigger.also) * trigger.uses
        each = (replace(trigger, happening=one, also=(), holder=YOU, uses=1) for one in happenings)
        return in_order(*(Binder().trigger(one) for one in each))

    def trigger(self, trigger: tree.Trigger) -> Effect:
        if trigger.is_ability and not (trigger.once or tree.is_priced(trigger.body)):
            raise Unclear('it has no price and no limit. Add "once per turn"')
        if trigger.instead and isinstance(steps_of(trigger.body)[0], tree.If):
            raise Unclear('what takes the place of an event cannot start with "if"')
        if not (trigger.once or trigger.is_ability) and _ends_in_once(trigger.body):
            raise Unclear('"once" may be each time, in each turn or in the game. Write "Once per turn, when ..."')
        self.scope.it = None if trigger.happening.cards else Zone(THIS)
        only_if = tuple(map(self.part, trigger.only_if))
        happening = with_parts(trigger.happening, lambda part: self.part(everyone_of(part)))
        self.variables = tree.DONE_TO
        cards, scope = happening.cards, self.scope
        scope.that = tree.DONE_TO if happening.player and happening.player != Who(of=YOU) else None
        if happening.who != Who(of=YOU) and not (happening.is_anonymous and happening.player):
            scope.that = tree.DOER if scope.that is None else None
        if any(
            isinstance(node, Term) and node.kind == "turn" and node.who != Who(of=YOU) for node in nodes_in(only_if)
        ):
            scope.that = scope.that if is_a_rival(happening.who) else None  # It may be the one whose turn it is.
        scope.it = (cards.zone if cards.zone == Zone(THIS) else Zone(HELD, variable=tree.EVENT_CARD)) if cards else None
        scope.has_many, scope.is_given, self.event_card = happening.counts, happening.counts, scope.it
        self.picks |= {tree.EVENT_CARD: cards} if cards else {}
        rivals = {tree.DOER: happening.who, tree.DONE_TO: happening.player}
        self.opponent = next((variable for variable, who in rivals.items() if who and is_a_rival(who)), None)
        if not cards and Zone(THIS) in nodes_in(only_if):
            scope.it = Zone(THIS)
        body = self.effect(trigger.body)
        # "Reveal this from your hand" can only be meant of a card that is there.
        homes = (node.zone for node in nodes_in(body) if isinstance(node, Cards) and node.test == ((Trait("this"),),))
        pile = trigger.pile or next((zone.pile for zone in homes if zone and zone.who == Who(of=YOU)), "")
        return replace(trigger, happening=happening, body=body, pile=pile, only_if=only_if)

    def action(self, effect: Effect) -> Effect:
        self.hoisted = hoisted = list[tuple[Who, int]]()
        found = self.repeated(effect) if isinstance(effect, tree.Repeat) else self.deed(effect)
        self.hoisted = None
        return self.within(hoisted, found)

    def within(self, hoisted: list[tuple[Who, int]], found: Effect) -> Effect:
        """The step, after choosing or going through the players that it names."""
        for who, variable in reversed(hoisted):
            found = For(who, found, variable)
            self.close(who)
        return found

    def repeated(self, repeat: tree.Repeat) -> Effect:
        """A phrase that is done for each of something is aimed once."""
        body = repeat.body
        if isinstance(body, tree.Call) and repeat.times.term and "n" in dict(body.arguments):
            if "second_card" in dict(body.arguments):
                raise Unclear("it is not clear whether the two cards are chosen once, or each time")
            call = self.deed(body)
            assert isinstance(call, tree.Call)
            aimed, arguments = list[Effect](), dict(call.arguments)
            if (cards := arguments.get("card")) and cards.variable:
                aimed.append(tree.Move("choose", cards, actor=call.actor))
                arguments["card"] = Cards(zone=Zone(HELD, variable=cards.variable))
            times = self.part(repeat.times)
            self.scope.has_many = False
            return in_order(*aimed, tree.Repeat(times, replace(call, arguments=tuple(arguments.items()))))
        times = self.part(repeat.times)
        if repeat.times.term:
            self.scope.it = self.scope.pool = self.scope.that = None
        found = tree.Repeat(times, self.effect(body))
        self.scope = Scope(self.scope.actor, self.scope.you)
        return found


def _with_some_x(offer: Effect) -> Effect:
    """Whoever takes up an offer to pay X pays at least 1, or an ability could be used for nothing without end."""
    first, *rest = steps_of(offer) or (offer,)
    return in_order(replace(first, least=1), *rest) if getattr(first, "what", "") == "choose x" else offer


def _paid_for(options: tuple[Effect, ...]) -> tuple[Effect, ...]:
    """To choose an option with a price is to pay it. Where each has one, none need be paid."""
    firsts = [(*steps_of(option), option)[0] for option in options]
    priced = [isinstance(first, tree.Attempt) and not first.keeps_it for first in firsts]
    paid = (
        tree.accepted(option)[0] if is_priced else option for option, is_priced in zip(options, priced, strict=True)
    )
    return options if all(priced) else tuple(paid)


def _is_only_about_it(trigger: tree.Trigger) -> bool:
    """As "destroy it at the end of this turn" is. Any other step would be done once for each card."""
    step = trigger.body
    if trigger.happening.cards or Zone(THIS) in nodes_in(trigger):
        return False
    aim = dict(step.arguments).get("card") if isinstance(step, tree.Call) else getattr(step, "cards", None)
    return Cards(zone=Zone(IT)) in (aim, getattr(step, "target", None))


def _ends_in_once(effect: Effect) -> bool:
    return any(isinstance(node, tree.Repeat) and node.times == Amount(1) for node in nodes_in(effect))


def _passes_on(node: object) -> bool:
    is_beside = isinstance(node, For) and node.who.among in ("left", "right") and node.who.of != YOU
    return is_beside and any(isinstance(step, tree.Move) and step.verb == "give" for step in nodes_in(node))
