"""Writes what a text does as the machine's steps, and what it always does as records."""

from collections.abc import Iterable
from dataclasses import replace

from evenhand.simulate.script.text import tree
from evenhand.simulate.script.text.conventions import is_presumed_to_stay
from evenhand.simulate.script.text.machine.codes import (
    DID,
    FIRST_FREE,
    HARM_NUMBERS,
    MANY,
    NOBODY,
    ROLLED,
    ROUND_ENDS,
    ROUND_STARTS,
    SLOTS,
    STEP,
    TURN_ENDS,
    TURN_STARTS,
    WILLED,
    Harm,
    How,
    Laid,
    Lasts,
    Once,
    Op,
    Order,
    Pick,
    Until,
    Verb,
)
from evenhand.simulate.script.text.packing.offers import binders, price_beforehand, price_of, uses_in
from evenhand.simulate.script.text.packing.records import THE_JUDGED, Records, held_as
from evenhand.simulate.script.text.reading.pronouns import Unclear
from evenhand.simulate.script.text.saying import Sayer
from evenhand.simulate.script.text.spans import stages_of
from evenhand.simulate.script.text.tree import (
    YOU,
    Amount,
    Cards,
    Check,
    Condition,
    Effect,
    Term,
    Who,
    Zone,
    asks_many,
    nodes_in,
)
from evenhand.simulate.script.text.vocabulary import Vocabulary

VERBS = {"discard": Verb.DISCARD, "trash": Verb.TRASH, "gain": Verb.GAIN, "play": Verb.PLAY, "reveal": Verb.REVEAL}
VERBS |= {"choose": Verb.TARGET, "look at": Verb.TARGET, "search for": Verb.SEARCH}
ONCES = {"turn": Once.IN_A_TURN, "round": Once.IN_A_ROUND, "game": Once.IN_A_GAME}
EVENTS = {tree.START_OF_TURN: TURN_STARTS, tree.END_OF_TURN: TURN_ENDS, tree.AT_WILL: WILLED}
EVENTS |= {tree.START_OF_ROUND: ROUND_STARTS, tree.END_OF_ROUND: ROUND_ENDS}
PLAYER_PICKS = {"each": Pick.ALL, "one": Pick.EXACTLY, "random": Pick.RANDOM}
DEEDS = {"extra turn": Op.EXTRA_TURN, "skip turn": Op.SKIP_TURN, "win": Op.WIN}
JUMPS = (Op.JUMP, Op.JUMP_UNLESS, Op.JUMP_UNLESS_CHOSEN, Op.COUNT_DOWN, Op.NEXT_PLAYER, Op.OFFER)


class Encoder:
    """For all the texts of one variant."""

    def __init__(self, records: Records, vocabulary: Vocabulary, effects: Iterable[Effect]) -> None:
        self.records, self.plan, self.vocabulary = records, records.plan, vocabulary
        nodes = [node for effect in effects for node in nodes_in(effect)]
        #: What some text prevents or alters: a gain of one of these takes the long way.
        self.guarded = {node.noun for node in nodes if isinstance(node, tree.Shield)}
        self.guarded |= {node.name for node in nodes if isinstance(node, tree.Boost)}
        #: The row whose text is being written, by whose name its abilities are offered.
        self.name = ""
        self.awaited_in_piles: set[int] = set()
        self.offers: dict[str, int] = {}
        self.altered, self.awaited, self.prevented = set[int](), set[int](), set[int]()
        #: The piles, besides the active ones, from which some trigger works.
        self.homes: set[str] = set()
        self.minds_turns = False

    def program(self, effect: Effect, sayer: Sayer | None = None) -> int:
        """The place of the first step of what is done when the text is resolved."""
        done = tree.Steps(tuple(step for step in tree.steps_of(effect) if not tree.is_standing(step)))
        must_stay = is_presumed_to_stay(effect)
        if not (done.steps or must_stay):
            return 0
        sayer = sayer or Sayer(self.vocabulary)
        sayer.lines(done)  # Its variables get their names, for the offers.
        writer = _StepWriter(self, done, sayer)
        if must_stay:
            writer.emit(Op.EXPECT_IN_PLAY)
        writer.write(done)
        first = len(self.records.code)
        for op, a, *rest in [*writer.steps, [Op.END, 0, 0, 0, 0]]:
            self.records.code += [int(op), first + STEP * a if op in JUMPS else int(a), *map(int, rest)]
        return first

    def standing(self, effect: Effect) -> list[int]:
        steps = [step for step in tree.steps_of(effect) if tree.is_standing(step)]
        return [self.lasting(step) for step in steps if isinstance(step, tree.Boost | tree.Trigger)]

    def label(self, words: str) -> int:
        return self.offers.setdefault(words, len(self.offers))

    def lasting(self, effect: tree.Boost | tree.Shield | tree.Trigger) -> int:
        self.minds_turns = True
        stages = stages_of(effect.span)
        if isinstance(effect, tree.Trigger):
            kind, rest = Lasts.TRIGGER, self._trigger(effect)
        elif isinstance(effect, tree.Shield):
            kind, rest = Lasts.SHIELD, [self._harm(effect.noun), effect.once]
        else:
            kind, rest = Lasts.BOOST, self._boost(effect)
            its_own = tree.is_standing(effect) and effect.target == Cards(zone=Zone(tree.THIS))
            on_a_card = (isinstance(effect.target, Cards) and not effect.ends_on) or tree.is_standing(effect)
            if on_a_card and (effect.span == "game" or (its_own and effect.may_hold_anywhere)):
                stages = ("anywhere",)
        record = 0
        for stage in reversed(stages):
            until = Until[stage.lstrip("~").upper().replace(" ", "_")]
            record = self.record(Lasts.DORMANT if stage[0] == "~" else kind, until, *rest, successor=record)
        return record

    def record(self, kind: Lasts, until: Until, *rest: int, successor: int = 0) -> int:
        return self.records.add(successor, kind, until, *rest) + 1

    def _harm(self, noun: str) -> int:
        self.prevented.add(harm := self.plan.harm_number(noun))
        return harm

    def _boost(self, boost: tree.Boost) -> list[int]:
        records, target = self.records, boost.target
        if boost.alters == "number" and isinstance(target, Who) and boost.name in self.plan.shared_counters:
            number = self.plan.first_shared + self.plan.shared_counters.index(boost.name)
        elif boost.alters == "number":
            number = records.counter(boost.name) if isinstance(target, Who) else records.card_number(boost.name)
        elif boost.alters == "keyword":
            number = self.plan.keyword_number(boost.name)
        elif boost.alters == "ban":
            number = self.plan.ban_number(boost.name)
        else:
            first = self.plan.first_harm + HARM_NUMBERS * self._harm(boost.name)
            number = first + Harm[boost.alters.upper().replace(" ", "_")]
        self.altered.add(number)
        if isinstance(target, Who):
            covers = records.group(target)
        else:
            covers = records.test(target.test, target.zone) if boost.standing else 0
        size = records.amount(boost.amount) if tree.is_standing(boost) else 0
        about = records.test(boost.about.test, boost.about.zone) if boost.about else 0
        ender = self.lasting(tree.Trigger(boost.ends_on, tree.NOTHING)) if boost.ends_on else 0
        condition, on_cards = records.condition(boost.condition), isinstance(target, Cards)
        return [number, covers, size, condition, about, on_cards, ender, boost.leaves_one, boost.is_spent_first]

    def _trigger(self, trigger: tree.Trigger) -> list[int]:
        records, happening, cards = self.records, trigger.happening, trigger.happening.cards
        event = EVENTS[happening.event] if happening.event in EVENTS else records.event(happening.event)
        event += len(self.plan.events) * trigger.instead
        self.awaited.add(event)
        self.homes |= {trigger.pile} - {""}
        least, most = happening.number or (-tree.UNBOUNDED, tree.UNBOUNDED)
        conditions = [records.condition(condition) for condition in trigger.only_if]
        pile = next(
            (first for name, first in self.plan.piles.items() if name.name == trigger.pile and not name.active), NOBODY
        )
        test = records.test(cards.test, cards.zone, owner_only=True) if cards else 0
        once = ONCES[trigger.per] if trigger.once else Once.NO
        if trigger.is_ability or trigger.instead:
            once, first = Once.NO, self._offer(trigger, once)
            conditions.append(records.condition(price_beforehand(trigger)))
        else:
            first = self.program(trigger.body, Sayer(self.vocabulary).within(trigger))
            self.awaited_in_piles |= {event} if pile != NOBODY else set()
        anyone = happening.who.among == "all" and not happening.who.steps
        who, done_to = records.group(happening.who), records.group(happening.player)
        return [event, who, test, done_to, least, most, once, first, pile, anyone, len(conditions), *conditions]

    def _offer(self, trigger: tree.Trigger, once: Once) -> int:
        body, is_optional = tree.accepted(trigger.body)
        first = self.program(body, sayer := Sayer(self.vocabulary).within(trigger))
        labels = self.label(self.name) if trigger.is_ability else 0, self.label(sayer.offer(body, YOU))
        return self.records.add(first, once, *labels, is_optional)


class _StepWriter:
    """For one program. A jump goes to a step's number, until the program has its place."""

    def __init__(self, encoder: Encoder, whole: Effect, sayer: Sayer) -> None:
        self.encoder, self.records, self.plan, self.sayer = encoder, encoder.records, encoder.plan, sayer
        self.steps: list[list[int]] = []
        self.uses = uses_in(whole)
        self.counts = asks_many(whole)
        self.free, self.attempts = FIRST_FREE, 0
        if any(isinstance(node, Term) and node.kind == "rolled" for node in nodes_in(whole)):
            self.emit(Op.SET, ROLLED, 0)

    def emit(self, op: Op, *numbers: int) -> list[int]:
        self.steps.append([op, *numbers, 0, 0, 0, 0][:STEP])
        return self.steps[-1]

    def land(self, jump: list[int]) -> None:
        jump[1] = len(self.steps)

    def write(self, effect: Effect) -> None:
        if isinstance(effect, tree.Steps):
            for step in effect.steps:
                self.write(step)
        elif isinstance(effect, tree.For | tree.If | tree.May | tree.Options | tree.Repeat):
            self._forget_what_may_not_be_picked(effect)
            slot = self.free
            self.free += isinstance(effect, tree.For | tree.Options | tree.Repeat) + self._keeps_many(effect)
            if self.free >= SLOTS:
                raise Unclear("it has too many parts within one another")
            self._control(effect, slot)
            self.free = slot
        elif isinstance(effect, tree.Attempt):
            self.emit(Op.SET, DID, 1)
            self.attempts += 1
            self.write(effect.body)
            self.attempts -= 1
            self.emit(Op.COPY, effect.variable, DID)
        elif isinstance(effect, tree.Move):
            self._move(effect)
        else:
            self._action(effect)

    def _forget_what_may_not_be_picked(self, effect: Effect) -> None:
        inside = uses_in(effect)
        for node in binders(effect):
            if self.uses[node.variable] > inside[node.variable]:
                self.emit(Op.FORGET, node.variable) if isinstance(node, Cards) else self.emit(
                    Op.SET, node.variable, NOBODY
                )

    def _control(self, effect: Effect, slot: int) -> None:
        records = self.records
        kept = slot + 1 if self._keeps_many(effect) else 0
        if kept:
            self.emit(Op.COPY, kept, MANY)
        match effect:
            case tree.For(who, tree.Move("pass") as move, variable):
                self._pass_on(who, move, variable, slot)
            case tree.For(who, body, variable):
                self.emit(Op.GATHER, slot, records.group(who), records.check(who.having), PLAYER_PICKS[who.pick])
                self._loop(self.emit(Op.NEXT_PLAYER, 0, slot, variable), body, kept)
            case tree.Repeat(times, body):
                self.emit(Op.MEASURE, slot, records.amount(times))
                self._loop(self.emit(Op.COUNT_DOWN, 0, slot), body, kept)
            case tree.If(condition, then, otherwise):
                jump = self.emit(Op.JUMP_UNLESS, 0, records.condition(condition))
                self.write(then)
                if otherwise or self.counts:
                    skip, jump = jump, self.emit(Op.JUMP, 0)
                    self.land(skip)
                    self.write(otherwise) if otherwise else self.emit(Op.SET, MANY, 0)
                self.land(jump)
            case tree.May(body, actor):
                jump = self.emit(Op.OFFER, 0, actor, records.condition(price_of(body)), self._offer(body, actor))
                self.write(body)
                self.land(jump)
            case tree.Options(options, count, actor):
                listed = [n for one in options for n in (records.condition(price_of(one)), self._offer(one, actor))]
                self.emit(Op.OPTIONS, slot, actor, count, records.add(len(options), *listed))
                for place, option in enumerate(options):
                    jump = self.emit(Op.JUMP_UNLESS_CHOSEN, 0, slot, place)
                    self.write(option)
                    if self.attempts and _is_none_at_all(option):
                        self.emit(Op.SET, DID, 0)
                    self.land(jump)

    def _pass_on(self, who: Who, move: tree.Move, player: int, slot: int) -> None:
        """Everyone picks before any card moves."""
        assert move.to
        assert move.to.who
        self.emit(Op.FORGET, move.cards.variable)
        self.emit(Op.GATHER, slot, self.records.group(who), self.records.check(who.having), Pick.ALL)
        start, head = len(self.steps), self.emit(Op.NEXT_PLAYER, 0, slot, player)
        self.emit(Op.PICK, self.records.selection(move.cards), move.actor, Verb.MOVE, 0)
        self.emit(Op.HOLD, move.cards.variable)
        self.emit(Op.JUMP, start)
        self.land(head)
        self._pick(Cards(zone=Zone(tree.HELD, variable=move.cards.variable)), YOU, Verb.MOVE, NOBODY)
        self.emit(Op.MOVE, self._destination(Zone(move.to.pile)), YOU, Order[move.to.who.among.upper()], NOBODY)

    def _keeps_many(self, effect: Effect) -> bool:
        """ "That many" is the same each time round a loop."""
        return isinstance(effect, tree.For | tree.Repeat) and asks_many(effect.body)

    def _loop(self, head: list[int], body: Effect, kept: int) -> None:
        start = len(self.steps) - 1
        if kept:
            self.emit(Op.COPY, MANY, kept)
        self.write(body)
        self.emit(Op.JUMP, start)
        self.land(head)

    def _offer(self, effect: Effect, actor: int) -> int:
        return self.encoder.label(self.sayer.offer(effect, actor))

    def _aim(self, cards: Cards, actor: int) -> None:
        """Picks what a step is done to, and leaves "that many" as it was."""
        if self.counts:
            self.emit(Op.COPY, self.free, MANY)
        self._pick(cards, actor, Verb.TARGET, NOBODY)
        if self.counts:
            self.emit(Op.COPY, MANY, self.free)

    def _pick(self, cards: Cards, actor: int, verb: Verb, ban: int) -> None:
        variable = cards.variable * bool(self.uses[cards.variable])
        self.emit(Op.PICK, self.records.selection(cards, ban), actor, verb, variable)

    def _destination(self, zone: Zone | None) -> int:
        if zone is None:
            return 0
        pile, first = next(found for found in self.plan.piles.items() if found[0].name == zone.pile)
        return self.records.add(first, pile.shared, zone.who.of if zone.who else NOBODY)

    @property
    def _is_unobserved(self) -> bool:
        return not self.counts and not self.attempts

    def _move(self, move: tree.Move) -> None:
        cards, actor, yours = move.cards, move.actor, Who(of=YOU)
        event = list(self.plan.verb_events).index(move.verb) if move.verb in self.plan.verb_events else NOBODY
        is_plain_draw = move.verb == "draw" and cards.zone and move.to and cards.zone.who == move.to.who == yours
        is_simple = event == NOBODY and not (cards.count.term or self.uses[cards.variable] or self.plan.mixes_classes)
        ban = self.plan.ban_on(move.verb)
        if is_plain_draw and is_simple and self._is_unobserved and ban == NOBODY:
            deck, hand = (self.records.code[self._destination(zone)] for zone in (cards.zone, move.to))
            self.emit(Op.QUICK_DRAW, deck, hand, cards.count.plus)
            return
        if move.only_aims:
            self._aim(cards, actor)
            return
        self._pick(cards, actor, VERBS.get(move.verb, Verb.MOVE), ban)
        if move.verb in ("reveal", "look at"):
            self.emit(Op.SHOW, move.verb == "reveal", actor, event)
        elif move.to or move.verb == "put back":
            order = (
                Order.BOTTOM * move.bottom
                | Order.CHOSEN * move.any_order
                | Order.SHUFFLED * (move.verb == "shuffle in")
            )
            self.emit(Op.MOVE, self._destination(move.to), actor, order, NOBODY if move.plays else event)
        if move.plays:
            self.emit(Op.PLAY, actor, move.plays, event)

    def _action(self, effect: Effect) -> None:
        records = self.records
        match effect:
            case tree.Change():
                self._change(effect)
            case tree.Transfer(counter, amount, giver, taker):
                if amount.term == Term("all"):
                    amount = replace(amount, term=Term("counter", counter, THE_JUDGED))
                self.emit(Op.TRANSFER, records.counter(counter), records.amount(amount), giver.of, taker.of)
            case tree.Shuffle(zone):
                self.emit(Op.SHUFFLE, self._destination(zone), YOU)
            case tree.Call(method, arguments, actor):
                given = dict(arguments)
                if "second_card" in given:
                    self.uses.update(given[name].variable for name in ("card", "second_card"))
                    for cards in (given["card"], given["second_card"], Cards(zone=held_as(given["card"]))):
                        self._aim(cards, actor)
                elif "card" in given:
                    self._aim(given["card"], actor)
                place = self._pick_place(given["place"], actor) if "place" in given else 0
                result = effect.result.variable if effect.result and self.uses[effect.result.variable] else 0
                if result:
                    self.emit(Op.FORGET, result)
                self.emit(Op.CALL, records.call(self.plan.phrases_in_order, method, arguments, place), actor, result)
            case tree.Walk(places, actor):
                self.emit(Op.WALK, self._pick_place(places, actor), actor)
            case tree.Deed("roll" | "flip", amount):
                self.emit(Op.MEASURE, ROLLED, records.amount(amount))
                self.emit(Op.COPY, MANY, ROLLED)
            case tree.Deed("choose x", most, _, actor):
                self._choose_x(effect.least, most, actor)
            case tree.Deed("flip coins", dice):
                # Heads is a 1, as it is for one coin.
                self.emit(Op.MEASURE, ROLLED, records.amount(dice))
                self.emit(Op.MEASURE, ROLLED, records.amount(Amount(2 * dice.times, Term("rolled"), times=-1)))
            case tree.Trigger(bearer=Cards() as cards):
                self._aim(cards, YOU)
                self.emit(Op.LAST, self.encoder.lasting(effect), NOBODY, 0, Laid[effect.laid.upper()])
            case tree.Deed("unaffected", _, Cards() as cards, actor):
                self.encoder.minds_turns = True
                self._aim(cards, actor)
                self.emit(
                    Op.LAST, self.encoder.record(Lasts.UNAFFECTED, Until.TURN_ENDS, 0), actor, 0, Laid.ON_PICKED_CARDS
                )
            case tree.Deed(what, _, _, actor):
                self.encoder.minds_turns = True
                self.emit(DEEDS[what], actor)
            case tree.Trigger():
                self.emit(
                    Op.LAST,
                    self.encoder.lasting(effect),
                    effect.holder or NOBODY,
                    0,
                    Laid.FOR_PLAYER * bool(effect.holder),
                )
            case tree.Boost(target) | tree.Shield(target):
                aimed = not (isinstance(effect, tree.Boost) and effect.standing)
                if aimed and isinstance(target, Cards):
                    self._aim(target, effect.actor)
                player = target.of if aimed and isinstance(target, Who) else NOBODY
                self.emit(
                    Op.LAST,
                    self.encoder.lasting(effect),
                    player,
                    records.amount(effect.amount),
                    Laid.ON_PICKED_CARDS * (aimed and player == NOBODY),
                )

    def _choose_x(self, least: int, most: Amount, actor: int) -> None:
        """One more is offered until it is declined, so that no list of numbers can be too long."""
        x, records = Amount(term=Term("rolled")), self.records
        has_more, is_some = (
            Condition((Check(*sides, Who(of=YOU)),)) for sides in ((most, ">", x), (x, ">=", tree.ONE))
        )
        assert most.term
        self.emit(Op.SET, ROLLED, least)
        self.emit(Op.COPY, self.free, DID)
        start = len(self.steps)
        label = self.encoder.label(f"pay 1 more {most.term.name.replace('_', ' ')}")
        declined = self.emit(Op.OFFER, 0, actor, records.condition(has_more), label)
        self.emit(Op.MEASURE, ROLLED, records.amount(replace(x, plus=1)))
        self.emit(Op.JUMP, start)
        self.land(declined)
        none = self.emit(Op.JUMP_UNLESS, 0, records.condition(is_some))
        self.emit(Op.COPY, DID, self.free)
        self.land(none)

    def _pick_place(self, places: tree.Places, actor: int) -> int:
        self.emit(Op.PICK_PLACE, self.free, actor, self.records.near(places), self.records.amount(places.further))
        return self.free

    def _change(self, change: tree.Change) -> None:
        records, target = self.records, change.target
        how = How.SET if change.how == "become" else How[change.how.upper()]
        if target is None:
            self.emit(
                Op.CHANGE_SHARED, how, self.plan.shared_counters.index(change.counter), records.amount(change.amount)
            )
        elif isinstance(target, Cards):
            self._aim(target, change.actor)
            self.emit(Op.CHANGE_CARDS, how, records.card_number(change.counter), records.amount(change.amount))
        elif (
            how == How.GAIN
            and target.of == YOU
            and not change.amount.term
            and self._is_unobserved
            and f"+{change.counter}" not in self.encoder.guarded
        ):
            self.emit(Op.QUICK_GAIN, records.counter(change.counter), change.amount.plus)
        else:
            self.emit(Op.CHANGE, how, records.counter(change.counter), records.amount(change.amount), target.of)


def _is_none_at_all(option: Effect) -> bool:
    """As the last option of "up to 2" is."""
    is_zero = (
        isinstance(option, tree.Change) and option.how not in ("set", "become") and option.amount == tree.Amount(0)
    )
    return is_zero or option == tree.NOTHING
