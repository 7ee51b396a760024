"""A game with phases, long rounds, conventions, and marks with a choice of words. Tests put texts on its cards."""

from evenhand.script import Card, Game, Pile, Player, Text, amount, condition, event, keyword, permission, phrase


class Float(Card, table="cards"):
    type: str
    attack: int = 0
    health: int = 0
    text: Text


class Marcher(Player):
    gold: int = 0
    wood: int = 0
    speed: int = 0
    hand_size: int = 3
    deck: Pile[Float] = Pile(seen_by="nobody", refill="discard")
    hand: Pile[Float] = Pile(seen_by="owner")
    played: Pile[Float] = Pile(active=True)
    discard: Pile[Float] = Pile()


class Parade(Game[Marcher]):
    seats = 3
    conventions = {  # noqa: RUF012
        "later sentences": "inside",
        "last words": "last clause",
        "get": "always",
        "have 3": "at least",
        "cards counted": "yours in play",
        "have cards": "in your hand",
        "end of turn": "once",
        "for 2 turns": "with this one",
        "on your turn": "once",
        "enemy": "player",
        "target": "opponent",
        "no verb": "gain or pay",
        "price": "ability",
    }
    price: int = 0

    powers = keyword("{word:Loud|Tall}")
    titles = keyword("(Fanfare|Big Finish): {line}", means="{line}")

    def play(self) -> None:
        for me in self.players:
            me.gold = 3
            me.deck.fill(Float)
            me.deck.deal(me.hand, 2)
        for me in self.turns():
            self.phase(me, "morning")
            me.deck.deal(me.hand)
            if card := me.may_choose("play", me.hand):
                self.play_card(me, card)
            me.use_ability()
            me.score += me.speed + self.price + sum(c.attack + c.has("Tall") for c in me.played if self.may(c, "march"))
            self.phase(me, "evening")
            if self.turn % 6 == 0:
                self.close_round()
                self.bend(me, "up", 1)
            if len(me.played) > 2:
                self.retire(me, me.played[-1])
            if self.turn >= 18:
                break
        for me in self.players:
            me.score += me.gold + 5 * me.wood + 11 * len(me.hand)
        self.highest_score_wins()

    def play_card(self, me: Marcher, card: Float) -> None:
        card.move_to(me.played)
        self.was_played(me, card)
        card.resolve(me)

    @event("you play {cards}")
    def was_played(self, me: Marcher, card: Float) -> None:
        pass

    @event("at the start of the {name:morning|evening} phase")
    def phase(self, me: Marcher, name: str) -> None:
        pass

    @event("at the end of the round")
    def close_round(self) -> None:
        pass

    @event("{cards} retires", "Farewell:")
    def retire(self, me: Marcher, card: Float) -> None:
        card.move_to(me.discard)

    @phrase("(move|bend) the price {way:up|down} (by|) {n}")
    def bend(self, me: Marcher, way: str, n: int) -> None:
        self.price += n if way == "up" else -n

    @phrase("plant a tree")
    def plant(self, me: Marcher) -> bool:
        if me.wood >= 4:
            return False
        me.wood += 1
        return True

    @condition("{state:Rich|Poor}")
    def is_so(self, me: Marcher, state: str) -> bool:
        return (me.gold >= 5) == (state == "Rich")

    @amount("{what:purse|log}(s)")
    def count(self, me: Marcher, what: str) -> int:
        return me.gold // 2 if what == "purse" else me.wood

    @permission("{card} can {deed:march|sing}")
    def may(self, card: Float, deed: str) -> bool:
        return True
