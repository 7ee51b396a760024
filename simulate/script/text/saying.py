"""Says back how a text was understood, in plain steps that leave nothing to be guessed."""

import re

from evenhand.simulate.script.text import tree
from evenhand.simulate.script.text.naming import Namer, spaced
from evenhand.simulate.script.text.reading.tokens import LARGEST_NUMBER
from evenhand.simulate.script.text.spans import count_of
from evenhand.simulate.script.text.tree import Amount, Cards, Effect, Who, Zone
from evenhand.simulate.script.text.vocabulary import Vocabulary

SPANS = {
    "": "",
    "turn": " until this turn ends",
    "next turn": " until your next turn begins",
    "their next turn": " until that player's next turn begins",
    "in play": " while this card is in play",
    "borne": " until that card leaves play",
    "game": " for the rest of the game",
    "through your turn": " until your next turn ends",
    "during your turn": " during your next turn",
    "through their turn": " until that player's next turn ends",
    "during their turn": " during that player's next turn",
    "ending your turn": " until a turn of yours ends",
    "ending their turn": " until a turn of that player's ends",
    "between your turns": " from the end of a turn of yours until your next begins",
    "round": " until this round ends",
    "during round": " during the next round",
}
COUNTED_SPANS = {
    "next turn": " until {} more of your turns have begun",
    "through your turn": " until your next {} turns have ended",
    "during your turn": " during each of your next {} turns",
    "through their turn": " until that player's next {} turns have ended",
    "during their turn": " during each of that player's next {} turns",
    "ending your turn": " until {} of your turns have ended, counting this one",
    "ending their turn": " until {} of that player's turns have ended, counting this one",
    "round": " until {} rounds have ended, counting this one",
}
LAID = {
    "given": "this is given to {}, as its own text",
    "about": 'this is set up, with {} as "this card"',
    "lent": 'this is set up, with {} as "this card" and its owner as "you"',
    "watching": "this is set up for {} alone",
}
DEEDS = {"extra turn": "take an extra turn after this one", "skip turn": "miss a turn", "win": "win the game"}


def said(effect: Effect, vocabulary: Vocabulary) -> list[str]:
    """One line for each step. A step within another is indented under it."""
    return Sayer(vocabulary).lines(effect) or ["Nothing happens."]


def _extent(least: int, most: int) -> str:
    if most == tree.UNBOUNDED:
        return "any" if least == 1 else f"at least {least}"
    return f"exactly {least}" if least == most else f"at most {most}" if least < 0 else f"{least} to {most}"


def _span(span: tree.Span, target: object = None) -> str:
    kind, times = count_of(span)
    words = SPANS[kind] if times == 1 else COUNTED_SPANS[kind].format(times)
    words = words.replace("that player's", "your") if target == Who(of=tree.YOU) else words
    return words.replace("that player's", "its owner's") if isinstance(target, Cards) else words


def _under(head: str, lines: list[str]) -> list[str]:
    return [head, *(f"  {line}" for line in lines)]


def _sentence(words: str, end: str = ".") -> str:
    return words[0].upper() + words[1:] + end


class Sayer(Namer):
    def lines(self, effect: Effect) -> list[str]:
        match effect:
            case tree.Steps(steps):
                return [line for step in steps for line in self.lines(step)]
            case tree.Attempt(body):
                return self.lines(body)
            case tree.For(who, body, variable):
                return self.for_players(who, body, variable)
            case tree.If(condition, then, otherwise):
                lines = _under(f"If {self.condition(condition)}:", self.lines(then))
                return lines + (_under("Otherwise:", self.lines(otherwise)) if otherwise else [])
            case tree.May(body, actor):
                return _under(_sentence(f"{self.players[actor]} may do all of this, or none", ":"), self.lines(body))
            case tree.Options(options, count, actor):
                lines = [line for at, one in enumerate(options, 1) for line in _under(f"Option {at}:", self.some(one))]
                return _under(_sentence(self.does(actor, f"choose {count} of these"), ":"), lines)
            case tree.Repeat(times, body):
                head = f"as many times as {self.amount(times)}" if times.term else self.amount(times, "time")
                return _under(_sentence(head, ":"), self.lines(body))
            case tree.Trigger():
                return self.trigger(effect)
            case tree.Has(keyword, number):
                patterns = (own.name for own in self.vocabulary.wordings if own.keyword == keyword)
                return [f'This card has the keyword "{next(patterns, keyword).replace("{n}", str(number))}".']
        return [_sentence(self.action(effect))]

    def some(self, effect: Effect) -> list[str]:
        return self.lines(effect) or ["Do nothing."]

    def for_players(self, who: Who, body: Effect, variable: int) -> list[str]:
        if who.among == "self":
            return self.lines(body)
        group = self.group(who)
        if not who.is_several and who.pick == "each":
            self.players[variable] = group
            return self.lines(body)
        self.lettered += 1
        self.players[variable] = name = f"player {chr(64 + self.lettered)}"
        if who.is_several:
            group = f"each of {group} whom {self.does(who.of, 'choose')}".strip() if who.count[1] > 1 else group
            return _under(f"In turn, for {group} ({name}):", self.lines(body))
        head = self.does(who.of, f"choose {group}") if who.pick == "one" else f"{group} is picked at random"
        return [_sentence(f"{head} ({name})"), *self.lines(body)]

    def within(self, trigger: tree.Trigger) -> "Sayer":
        """Learn the names of the variables that a trigger starts with."""
        is_a_turn = trigger.happening.event in (tree.START_OF_TURN, tree.END_OF_TURN)
        self.players[tree.DOER] = "the player whose turn it is" if is_a_turn else "the player who did it"
        self.players[tree.DONE_TO], self.cards[tree.EVENT_CARD] = "the player it was done to", "that card"
        return self

    def offer(self, effect: Effect, actor: int) -> str:
        """In one line, and addressed to the one who chooses, as in "discard 1 card of your choice from your hand"."""
        other = Sayer(self.vocabulary)
        other.players, other.cards = {**self.players, tree.YOU: "the card's player", actor: "you"}, dict(self.cards)
        lines = (line.strip().removeprefix("You ").removesuffix(".") for line in other.some(effect))
        return "; ".join(line[0].lower() + line[1:] for line in lines).replace(":;", ":")

    def trigger(self, trigger: tree.Trigger) -> list[str]:
        if trigger.bearer:
            cards = self.selection(trigger.bearer, tree.YOU)
            head = LAID[trigger.laid].format(cards)
            alone = tree.replace(trigger, bearer=None, span=trigger.span or "borne")
            lines = Sayer(self.vocabulary).trigger(alone)
            return _under(_sentence(head, ":"), lines)
        if trigger.holder != tree.YOU:
            lines = Sayer(self.vocabulary).trigger(tree.replace(trigger, holder=tree.YOU))
            return _under(f'This is set up for {self.players[trigger.holder]}, who is "you" in it:', lines)
        happening, inner = trigger.happening, Sayer(self.vocabulary).within(trigger)
        who = self.group(happening.who).replace("each ", "any ")
        once = f", once in {'the' if trigger.per == 'game' else 'each'} {trigger.per}" * trigger.once
        only_if = "".join(f", if {self.condition(condition)}" for condition in trigger.only_if)
        instead = only_if + ", this happens in its place" * trigger.instead
        if trigger.is_ability:
            head, once = "you may use this where the rules offer abilities", once or ", as often as you like"
            trigger = tree.replace(trigger, body=tree.accepted(trigger.body)[0])
        elif happening.event in (tree.START_OF_TURN, tree.END_OF_TURN):
            head = f"at the {happening.event[1:]} of {self.whose(who)} turn"
        elif happening.event in (tree.START_OF_ROUND, tree.END_OF_ROUND):
            head = f"at the {happening.event[1:].replace(' of ', ' of a ')}"
        else:
            head = f"when {self.happening(happening)}"
            if happening.cards and happening.cards.zone == Zone(tree.THIS):
                return _under(
                    _sentence(head + once + _span(trigger.span) + instead, ":"),
                    inner.lines(trigger.body),
                )
        if trigger.span:
            limit = ", once" * trigger.once + _span(trigger.span) * (trigger.span != "game" or not trigger.once)
        else:
            limit = f"{once}, while this card is in {'your ' + trigger.pile if trigger.pile else 'play'}"
        return _under(_sentence(head + limit + instead, ":"), inner.lines(trigger.body))

    def happening(self, happening: tree.Happening) -> str:
        who = self.group(happening.who).replace("each ", "any ")
        slots = {"n": _extent(*happening.number) if happening.number else "any"}
        slots["player"] = self.group(happening.player).replace("each ", "any ") if happening.player else "anyone"
        slots["card"] = slots["cards"] = self.example(happening.cards) if happening.cards else "any card"
        if self.is_deed(happening.event):
            does = self.does_as(who, f'do "{self.filled(happening.event, slots, who)}"')
            return does + ", by a text or by the rules"
        words = self.filled(happening.event, slots, who)
        has_subject = bool({"you", "your", "they", "their"} & set(self.filled(happening.event, {}).lower().split()))
        is_named = not has_subject if who == "you" else has_subject or who != "any player"
        return f'"{words}"' + f" is true of {who}" * is_named

    def action(self, effect: Effect) -> str:
        match effect:
            case tree.Change("become", status, amount, Who() | Cards() as target):
                whom = self.target(target, effect.actor)
                return f'"{spaced(status)}" becomes {"true" if amount.plus else "false"} of {whom}'
            case tree.Change(how, counter, amount, target):
                if isinstance(target, Who) and how != "set":
                    return self.does(target.of, f"{how} {self.amount(amount, counter)}")
                owner = self.target(target, effect.actor) if target else "the game"
                verb = {"gain": "goes up by", "set": "becomes"}.get(how, "goes down by")
                return f"{self.number_of(counter, owner)} {verb} {self.amount(amount)}"
            case tree.Transfer(counter, amount, giver, taker):
                return self.does(taker.of, f"take {self.amount(amount, counter)} from {self.group(giver)}")
            case tree.Move():
                return self.move(effect)
            case tree.Shuffle(zone):
                return f"{self.zone(zone)} is shuffled"
            case tree.Call(method, arguments, actor):
                words = self.filled(method, self.arguments(arguments, actor), self.players[actor])
                if effect.result:
                    self.cards[effect.result.variable] = "the card that came of it"
                return self.does(actor, f'do "{words}"')
            case tree.Walk(places, actor):
                return self.does(actor, f"move to {self.places(places)}")
            case tree.Deed("roll", amount, _, actor):
                return self.does(actor, f"roll {self.amount(amount)}")
            case tree.Deed("choose x", most, _, actor):
                return self.does(actor, f"choose X, from {effect.least} to {self.amount(most)}")
            case tree.Deed("flip" | "flip coins", amount, _, actor):
                return self.does(actor, "flip a coin" if amount.times == 1 else f"flip {amount.times} coins")
            case tree.Deed("unaffected", _, Cards() as cards, actor):
                return f"the text of {self.selection(cards, actor)} passes over {self.players[actor]}, this once"
            case tree.Deed(what, _, _, actor):
                return self.does(actor, DEEDS[what])
            case tree.Boost():
                return self.boost(effect)
            case tree.Shield(target, noun, amount, span):
                much = f"the next {self.amount(amount)}" if amount else "all"
                if effect.once:
                    much = f"the next time only, {'up to ' + self.amount(amount) if amount else 'all'}"
                whom = self.target(target, effect.actor)
                return f"{much} {self.harm(noun)} is prevented for {whom}{_span(span, target)}"
        raise TypeError(effect)

    def harm(self, stem: str) -> str:
        if stem[0] in "+-":
            return f"{'gain' if stem[0] == '+' else 'loss'} of {spaced(stem[1:])}"
        words = (
            word for own in self.vocabulary.wordings for pattern in own.patterns for word in re.findall(r"\w+", pattern)
        )
        return next((word for word in words if word.casefold().startswith(stem)), stem)

    def move(self, move: tree.Move) -> str:
        cards = self.selection(move.cards, move.actor, move.verb)
        order = " in any order" * move.any_order
        if move.verb == "put back":
            return self.does(move.actor, f"put {cards} back{' at the bottom' * move.bottom}{order}")
        if move.verb == "pass" and move.to:
            way = move.to.who and move.to.who.among
            return self.does(move.actor, f"pick {cards}, to go to the player on their {way} once everyone has picked")
        if move.to is None:
            return self.does(move.actor, f"{move.verb} {cards}")
        if move.plays:
            often = f", with its text done {move.plays} times" * (move.plays > 1)
            return self.does(move.actor, f"play {cards} for free to {self.zone(move.to)}{often}")
        source = move.cards.zone
        if (
            move.verb == "draw"
            and source
            and source.pile == "deck"
            and source.who in (None, Who(of=move.actor))
            and move.cards.pick == "top"
        ):
            return self.does(move.actor, f"draw {self.amount(move.cards.count, 'card')}")
        if move.verb == "discard":
            return self.does(move.actor, f"discard {cards}")
        verb = "draw" if move.verb == "draw" else "move"
        then = ", which is then shuffled" * (move.verb == "shuffle in")
        return self.does(
            move.actor, f"{verb} {cards} to {'the bottom of ' * move.bottom}{self.zone(move.to)}{order}{then}"
        )

    def boost(self, boost: tree.Boost) -> str:
        target = self.target(boost.target, boost.actor)
        takes = boost.amount.plus < 0 or boost.amount.times < 0
        amount = tree.replace(boost.amount, plus=abs(boost.amount.plus), times=abs(boost.amount.times))
        is_numbered = any("{n}" in own.name for own in self.vocabulary.wordings if own.keyword == boost.name)
        size = f" {self.amount(amount)}" * (is_numbered or amount != Amount(1))
        change = f"is {'lower' if takes else 'higher'} by {self.amount(amount)}"
        if boost.amount.times < 0 < boost.amount.plus:
            change = f"changes by {self.amount(boost.amount)}"
        change += ", but no lower than 1" * boost.leaves_one + ", which is spent first," * boost.is_spent_first
        statuses = self.vocabulary.card_statuses if isinstance(boost.target, Cards) else self.vocabulary.statuses
        if boost.alters == "number" and boost.name in statuses:
            words = f'"{spaced(boost.name)}" is true of {target}'
        elif boost.alters == "number":
            target = (
                "the game"
                if boost.target == Who("current", tree.YOU) and boost.name in self.vocabulary.shared_counters
                else target
            )
            words = f"{self.number_of(boost.name, target)} {'is 0' if amount.plus == LARGEST_NUMBER else change}"
        elif boost.alters == "keyword":
            words = f"{boost.name}{size} is {'taken from' if takes else 'given to'} {target}"
        elif boost.alters == "ban":
            about = self.example(boost.about) if boost.about else "a card"
            about = "it" if isinstance(boost.target, Cards) else about
            words = f'"{self.filled(boost.name, {"card": about, "cards": about})}" is false of {target}'
        else:
            dealt, _, kind = boost.alters.rpartition(" ")
            change = {"double": "is doubled", "none": "is prevented"}.get(kind, change)
            target += f" from {self.example(boost.about)}" if boost.about else ""
            words = f"each time, the {self.harm(boost.name)} {'dealt by' if dealt else 'for'} {target} {change}"
        its_own = boost.is_of_itself
        if tree.is_standing(boost):
            span = (
                ", wherever it is"
                if its_own and (boost.span == "game" or boost.may_hold_anywhere)
                else SPANS["in play"]
            )
        else:
            span = _span(boost.span, boost.target) or (
                " until it leaves play" if isinstance(boost.target, Cards) else SPANS["game"]
            )
        if boost.ends_on:
            span += f", or until {self.happening(boost.ends_on)}"
        return words + span + (f", as long as {self.condition(boost.condition)}" if boost.condition else "")
