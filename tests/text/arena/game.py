"""A game whose phrases take two cards or two players, and know which card does a harm."""

from evenhand.script import Card, Game, Pile, Player, Text, condition, counter, event, keyword, permission, phrase


class Fighter(Card, table="cards"):
    type: str
    attack: int = 0
    text: Text
    wounds: int = counter(0)


class Trainer(Player):
    gold: int = 0
    health: int = 20
    speed: int = 0
    stunned: bool = False
    deck: Pile[Fighter] = Pile(seen_by="nobody", refill="discard")
    hand: Pile[Fighter] = Pile(seen_by="owner")
    played: Pile[Fighter] = Pile(active=True)
    discard: Pile[Fighter] = Pile()


class Arena(Game[Trainer]):
    seats = 3
    conventions = {"get": "always", "later sentences": "inside", "target": "player", "price": "ability"}  # noqa: RUF012

    graveyard: Pile[Fighter] = Pile()

    powers = keyword("{word:Swift|Sturdy}")

    def play(self) -> None:
        for me in self.players:
            me.deck.fill(Fighter)
            me.deck.deal(me.hand, 4)
        for me in self.turns():
            self.phase(me, "training")
            me.deck.deal(me.hand)
            if card := me.may_choose("play", me.hand):
                self.play_card(me, card)
            me.use_ability()
            self.phase(me, "combat")
            if card := me.may_choose("send", [card for card in me.played if self.may_attack(card) and not me.stunned]):
                self.attack_with(me, card)
            me.score += me.speed + sum(card.wounds for other in me.rivals for card in other.played)
            if self.turn >= 24:
                break
        for me in self.players:
            me.score += me.health + 3 * me.gold + len(me.hand)
        self.highest_score_wins()

    def play_card(self, me: Trainer, card: Fighter) -> None:
        card.move_to(me.played if card.type == "Beast" else me.discard)
        self.was_played(me, card)
        card.resolve(me)

    @event("you play {cards}")
    def was_played(self, me: Trainer, card: Fighter) -> None:
        pass

    @event("at the start of the {name:training|combat} phase")
    def phase(self, me: Trainer, name: str) -> None:
        pass

    @event("{cards} attacks", "Charge:")
    def attack_with(self, me: Trainer, card: Fighter) -> None:
        self.hurt(me, card.attack, me.left, card)

    @permission("{card} can attack")
    def may_attack(self, card: Fighter) -> bool:
        return card.wounds < 3

    @condition("{state:Rich|Poor}")
    def is_so(self, me: Trainer, state: str) -> bool:
        return (me.gold >= 3) == (state == "Rich")

    @phrase("deal {n} damage to {player}")
    def hurt(self, me: Trainer, n: int, player: Trainer, this: Fighter | None = None) -> None:
        player.health -= n

    @phrase("{card} deals {n} damage to {second_card}")
    def strike(self, me: Trainer, card: Fighter, n: int, second_card: Fighter) -> None:
        second_card.wounds += n

    @phrase("{card} fights {second_card}")
    def fight(self, me: Trainer, card: Fighter, second_card: Fighter) -> None:
        self.strike(me, card, card.attack, second_card)
        self.strike(me, second_card, second_card.attack, card)

    @phrase("{player} pays tribute to {second_player}")
    def tribute(self, me: Trainer, player: Trainer, second_player: Trainer) -> None:
        second_player.gold += player.gold
        player.gold = 0

    @phrase("summon {cards}")
    def summon(self, me: Trainer, cards) -> Fighter | None:
        card = next((card for card in self.graveyard if cards(card)), None)
        if card is not None:
            card.move_to(me.played)
        return card

    @phrase("destroy {card}")
    def destroy(self, me: Trainer, card: Fighter) -> None:
        card.wounds = 0
        card.move_to(self.graveyard)
