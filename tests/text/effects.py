"""Effects built at random. Each can word itself in several ways, and do itself to a plain model of the workshop."""

from dataclasses import dataclass, field

CARDS = {
    "Alpha": ("Action", 3),
    "Beta": ("Action", 2),
    "Gamma": ("Creature", 4),
    "Delta": ("Creature", 1),
    "Penny": ("Treasure", 0),
    "Ruby": ("Treasure", 5),
}
WORDS = ["zero", "one", "two", "three", "four", "five"]
SINGULAR = {"coins": "coin", "gold": "gold", "health": "health"}


@dataclass
class Seat:
    numbers: dict
    deck: list
    hand: list
    discard: list = field(default_factory=list)


@dataclass
class Model:
    """Every player takes the first card by name, the last opponent, and the same answer to each offer and choice."""

    seats: list
    accepts: bool
    option: int
    trash: list = field(default_factory=list)

    def decide(self, seat, question, options):
        if question == "agree_to":
            return 0 if self.accepts else "nothing"
        if question == "choose_to":
            return self.option % len(options)
        return max(options) if question == "target" else min(options)


class Words:
    """How one text is worded. `third` is for a subject such as "each opponent", and `loose` for a sheet's ways."""

    def __init__(self, chance, third=False, loose=False):
        self.pick, self.chance, self.third, self.loose = chance.choice, chance, third, loose
        self.your = self.pick(["their", "his or her"]) if third else "your"

    def verb(self, *verbs):
        verb = self.pick(verbs)
        return verb + ("es" if verb.endswith("sh") else "s") * self.third

    def number(self, n):
        return self.pick([str(n), WORDS[n]])

    def cards(self, n, kind="card"):
        one = "an" if kind[0] in "AEIOU" else "a"
        return f"{self.pick([self.number(n), one]) if n == 1 else self.number(n)} {kind}{'s' * (n != 1)}"

    def counter(self, n, name):
        if name == "coins" and self.chance.random() < 0.3:
            return f"${n}"
        word = SINGULAR[name] if n == 1 else name
        return f"{self.number(n)} {self.pick([word, word.title(), f'[{word}]', f'<b>{word}</b>'])}"


class Gain:
    def __init__(self, chance):
        self.n, self.name = chance.randint(1, 4), chance.choice(list(SINGULAR))

    def words(self, w):
        if w.loose:
            return f"{w.verb('obtain', 'produce', 'gain')} {w.pick([f'{self.n}x', self.n])} {self.name}"
        return (
            f"{w.verb('gain', 'get', 'receive')} {w.counter(self.n, self.name)}"
            if w.third or w.pick([0, 1])
            else f"+{self.n} {self.name}"
        )

    def can(self, model, me):
        return True

    def do(self, model, me):
        me.numbers[self.name] += self.n


class GainForEach(Gain):
    def __init__(self, chance):
        super().__init__(chance)
        self.type = chance.choice(["Action", "Treasure"])

    def words(self, w):
        counted = f"{self.type}{w.pick(['', ' card'])} in {w.your} hand"
        return f"{w.verb('gain')} {w.counter(self.n, self.name)} {w.pick(['for each', 'per', 'for every'])} {counted}"

    def do(self, model, me):
        me.numbers[self.name] += self.n * sum(CARDS[card][0] == self.type for card in me.hand)


class Lose(Gain):
    def words(self, w):
        if w.loose:
            return f"{w.verb('lose', 'loose')} {self.n} of {w.your} {self.name}"
        return (
            f"{w.verb('lose')} {w.counter(self.n, self.name)}"
            if w.third or w.pick([0, 1])
            else f"{w.pick('-−')}{self.n} {self.name}"
        )

    def can(self, model, me):
        return me.numbers[self.name] >= self.n

    def do(self, model, me):
        me.numbers[self.name] = max(me.numbers[self.name] - self.n, 0)


class Pay(Lose):
    def words(self, w):
        return f"{w.verb('pay', 'spend')} {w.counter(self.n, self.name)}"

    def do(self, model, me):
        me.numbers[self.name] -= self.n * self.can(model, me)


class Steal(Gain):
    def __init__(self, chance):
        super().__init__(chance)
        self.each = chance.random() < 0.5

    def words(self, w):
        whom = w.pick(
            ["each opponent", "every other player"]
            if self.each
            else ["an opponent", "target opponent", "another player"]
        )
        return f"{w.verb('steal', 'take')} {w.counter(self.n, self.name)} from {whom}"

    def do(self, model, me):
        others = [seat for seat in model.seats if seat is not me]
        for other in others if self.each else others[-1:]:
            taken = min(self.n, other.numbers[self.name])
            other.numbers[self.name] -= taken
            me.numbers[self.name] += taken


class Draw(Gain):
    def words(self, w):
        return (
            f"{w.verb('draw')} {w.cards(self.n)}"
            if w.third or w.pick([0, 1])
            else f"+{self.n} Card{'s' * (self.n > 1)}"
        )

    def do(self, model, me):
        me.hand += me.deck[: self.n]
        del me.deck[: self.n]


class Discard:
    def __init__(self, chance):
        self.n, self.to = chance.randint(1, 3), chance.choice(["discard", "trash"])
        self.type, self.most = chance.choice([None, "Treasure", "Action"]), chance.choice([None, None, 2])

    def words(self, w):
        kind = w.pick([self.type, f"{self.type} card"]) if self.type else "card"
        cost = w.pick(
            [
                f" costing up to {self.most}",
                f" costing {self.most} or less",
                f" with cost less than {(self.most or 0) + 1}",
            ]
        )
        return (
            f"{w.verb(self.to)} {w.cards(self.n, kind)}{cost * bool(self.most)}{w.pick(['', f' from {w.your} hand'])}"
        )

    def fitting(self, me):
        return sorted(c for c in me.hand if self.type in (None, CARDS[c][0]) and CARDS[c][1] <= (self.most or 99))

    def can(self, model, me):
        return len(self.fitting(me)) >= self.n

    def do(self, model, me):
        for card in self.fitting(me)[: self.n]:
            me.hand.remove(card)
            (me.discard if self.to == "discard" else model.trash).append(card)


class DiscardDown(Gain):
    def words(self, w):
        rest = w.pick(
            [
                f"down to {self.number(w)} cards",
                f"until {'they' if w.third else 'you'} have {self.number(w)} cards in hand",
            ]
        )
        return f"{w.verb('discard')} {rest}"

    def number(self, w):
        return w.number(self.n)

    def can(self, model, me):
        return True

    def do(self, model, me):
        me.hand.sort()
        while len(me.hand) > self.n:
            me.discard.append(me.hand.pop(0))


def action(chance):
    return chance.choice([Gain, Gain, GainForEach, Lose, Pay, Steal, Draw, Discard, DiscardDown])(chance)


class Row:
    def __init__(self, chance):
        self.actions = [action(chance) for _ in range(chance.randint(1, 3))]

    def words(self, w):
        words = self.actions[0].words(w)
        for one in self.actions[1:]:
            # "A and B for each X" has two readings.
            words += w.pick(
                [", then ", " and then ", ", "] + [" and "] * (not isinstance(one, GainForEach))
            ) + one.words(w)
        return words

    def do(self, model, me):
        for one in self.actions:
            one.do(model, me)


class ForPlayers:
    WHO = (
        (["Each player", "Every player"], slice(None)),
        (["Each opponent", "Each other player", "Everyone else"], slice(1, None)),
        (["The player to your left", "The next player"], slice(1, 2)),
        (["An opponent", "Target opponent", "An opponent of your choice"], slice(-1, None)),
    )

    def __init__(self, chance):
        (self.names, self.seats), self.row = chance.choice(self.WHO), Row(chance)

    def words(self, w):
        return f"{w.pick(self.names)} {self.row.words(Words(w.chance, third=True, loose=w.loose))}"

    def do(self, model, me):
        for seat in model.seats[self.seats]:
            self.row.do(model, seat)


class If:
    def __init__(self, chance):
        self.n, self.name, self.more = (
            chance.randint(1, 4),
            chance.choice(["coins", "gold", "hand"]),
            chance.random() < 0.5,
        )
        self.then, self.otherwise = chance.choice([Row, ForPlayers])(chance), chance.choice([None, Row(chance)])

    def words(self, w):
        n = self.n
        bound = w.pick(
            [f"{n} or more", f"at least {n}", f"more than {n - 1}"]
            if self.more
            else [f"{n} or fewer", f"at most {n}", f"less than {n + 1}"]
        )
        words = (
            f"If you have {bound} {'cards in your hand' if self.name == 'hand' else self.name}, {self.then.words(w)}"
        )
        return words + (
            f"{w.pick(['. Otherwise, ', '; otherwise '])}{self.otherwise.words(w)}" if self.otherwise else ""
        )

    def do(self, model, me):
        has = len(me.hand) if self.name == "hand" else me.numbers[self.name]
        if chosen := self.then if (has >= self.n if self.more else has <= self.n) else self.otherwise:
            chosen.do(model, me)


class Offer:
    def __init__(self, chance):
        self.price, self.reward = chance.choice([Pay, Discard])(chance), Row(chance)

    def words(self, w):
        form = w.pick(["You may {}. If you do, {}", "You may {}, if you do {}", "{}: {}\n"])
        return form.format(self.price.words(w), self.reward.words(w))

    def do(self, model, me):
        if self.price.can(model, me) and model.accepts:
            self.price.do(model, me)
            self.reward.do(model, me)


class Choice:
    def __init__(self, chance):
        self.options = [kind(chance) for kind in chance.sample([Gain, Draw, Lose, Discard], chance.randint(2, 3))]

    def words(self, w):
        options = [one.words(w) for one in self.options]
        return w.pick(["Choose one: " + "; or ".join(options), "Choose one —\n• " + ".\n• ".join(options) + "\n"])

    def do(self, model, me):
        offered = [one for one in self.options if one.can(model, me)] or self.options
        offered[model.option % len(offered)].do(model, me)


class WholeText:
    def __init__(self, chance, sentences=None):
        self.sentences = [
            chance.choice([Row, ForPlayers, If, Offer, Choice])(chance)
            for _ in range(sentences or chance.randint(1, 3))
        ]

    def words(self, chance, loose=False):
        w, text = Words(chance, loose=loose), ""
        for sentence in self.sentences:
            words = sentence.words(w)
            text += words[0].upper() + words[1:] + ("" if words.endswith("\n") else w.pick([". ", ".\n", "! "]))
        return text

    def do(self, model):
        for sentence in self.sentences:
            sentence.do(model, model.seats[0])
