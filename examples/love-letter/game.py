"""Love Letter, in its first 16-card edition. Draw a card and play one; the last player in, or the best card, wins."""

from enum import IntEnum
from typing import Annotated

from evenhand.simulate import kit
from evenhand.simulate.kit import Array, Dice, Flag, Int, Tiny, column, jit, note

KINDS = 16
SEATS = 4
NOBODY = SEATS  # The target of a card that has none.


class Effect(IntEnum):
    NONE = 0
    GUESS = 1  # Name a rival's card, and the rival is out.
    LOOK = 2
    COMPARE = 3  # The lower hand is out.
    PROTECT = 4
    REDRAW = 5  # Any player discards and draws.
    TRADE = 6
    FLEE = 7  # Must be played when it is held beside a redraw or a trade.
    LOSE = 8  # Whoever discards it is out.


class Settings(kit.GameSettings):
    players: int = kit.setting(4, "How many play", low=2, high=SEATS)
    tokens: int = kit.setting(0, "Rounds to win; 0 for the usual 7, 5 or 4 with 2, 3 or 4 players", low=0, high=50)


class Card(kit.Component):
    value: int = column("Its rank", low=0, high=100)
    effect: Effect = column("What playing it does", Effect.NONE)

    def blank(self) -> dict[str, str]:
        return {"effect": "none"}


class Ending(IntEnum):
    TOKENS = 1


class Feature(kit.Described):
    KEPT = "The value of the card that is kept"
    KNOCKS_OUT = "The chance that a rival is out"
    LOSES = "The chance that the player is out"
    PROTECTS = "Gives protection"
    LEARNS = "Shows a hand that was unknown"


class Rules(kit.GameRules):
    tokens: Int
    kinds: Int
    deck: Annotated[Array[Tiny], KINDS]
    value: Annotated[Array[Tiny], KINDS]
    effect: Annotated[Array[Tiny], KINDS]


class Player(kit.Record):
    card: Tiny
    out: Flag
    protected: Flag
    discarded: Int  # The values added up, which break a tie.
    seen_by: kit.Bits  # The seats that know this card.


class State(kit.GameState):
    drawn: Tiny  # The acting seat's second card.
    deck: Annotated[Array[Tiny], KINDS]  # With the card set aside face down, which is simply the last one left.
    players: Annotated[Array[Player], SEATS]
    tokens: Annotated[Array[Tiny], SEATS]


def pack(settings: Settings, tables: kit.Tables, rules: Rules) -> kit.Layout:
    cards = tables.of(Card)
    if sum(card.count for card in cards) < 8:
        raise kit.InputError("cards: a round needs 8 cards or more.")
    rules.tokens, rules.kinds = settings.tokens or {2: 7, 3: 5, 4: 4}[settings.players], len(cards)
    rules.deck.load(card.count for card in cards)
    rules.value.load(card.value for card in cards)
    rules.effect.load(card.effect for card in cards)
    return kit.Layout()


@jit
def start_round(state: State, rules: Rules, rng: kit.Rng) -> None:
    kit.copy_into(state.deck, rules.deck)
    kit.clear(state.players)
    for _ in range(3 if rules.players == 2 else 0):  # Set aside face up.
        kit.draw(state.deck, rng)
    for seat in range(rules.players):
        state.players[seat].card = kit.draw(state.deck, rng)
    state.drawn = kit.draw(state.deck, rng)


@jit
def setup(state: State, rules: Rules, seats: kit.Seats, dice: Dice) -> None:
    start_round(state, rules, dice[0])


@jit
def move(card: int, target: int, guess: int) -> int:
    return card + KINDS * (guess + KINDS * target)


@jit
def parts(action: int) -> tuple[int, int, int]:
    return action % KINDS, action // KINDS**2, action // KINDS % KINDS


@jit
def offer_card(state: State, rules: Rules, card: int, other: int, options: kit.Options) -> None:
    effect, before = rules.effect[card], options.count
    if rules.effect[other] == Effect.FLEE and effect in (Effect.REDRAW, Effect.TRADE):
        return
    if effect in (Effect.GUESS, Effect.LOOK, Effect.COMPARE, Effect.REDRAW, Effect.TRADE):
        for target in range(rules.players):
            player = state.players[target]
            if not (player.out or player.protected) and (target != state.seat or effect == Effect.REDRAW):
                for guess in range(rules.kinds if effect == Effect.GUESS else 1):
                    allowed = effect != Effect.GUESS or rules.effect[guess] != Effect.GUESS
                    kit.offer(options, move(card, target, guess), allowed)
    kit.offer(options, move(card, NOBODY, 0), options.count == before)


@jit
def options(state: State, rules: Rules, options: kit.Options) -> None:
    held = state.players[state.seat].card
    offer_card(state, rules, held, state.drawn, options)
    if state.drawn != held:
        offer_card(state, rules, state.drawn, held, options)


@jit
def discard(player: Player, rules: Rules, card: int) -> None:
    player.discarded += rules.value[card]
    player.out |= rules.effect[card] == Effect.LOSE


@jit
def aim(state: State, rules: Rules, effect: int, target: int, guess: int, rng: kit.Rng) -> None:
    player, rival = state.players[state.seat], state.players[target]
    if effect == Effect.GUESS:
        rival.out = rival.card == guess
    elif effect == Effect.REDRAW:
        discard(rival, rules, rival.card)
        if not rival.out:
            rival.card, rival.seen_by = kit.draw(state.deck, rng), 0
    elif effect == Effect.COMPARE:
        player.out = rules.value[player.card] < rules.value[rival.card]
        rival.out = rules.value[player.card] > rules.value[rival.card]
    elif effect == Effect.TRADE:
        player.card, rival.card = rival.card, player.card
        player.seen_by, rival.seen_by = rival.seen_by, player.seen_by
    if effect in (Effect.LOOK, Effect.COMPARE, Effect.TRADE):
        rival.seen_by |= 1 << state.seat
        player.seen_by |= (effect != Effect.LOOK) << target


@jit
def strength(player: Player, rules: Rules) -> int:
    return -1 if player.out else rules.value[player.card] * 10_000 + player.discarded


@jit
def end_turn(state: State, rules: Rules, rng: kit.Rng) -> None:
    still_in, best = 0, -1
    for seat in range(rules.players):
        still_in += not state.players[seat].out
        best = max(best, strength(state.players[seat], rules))
    state.turns += 1
    if still_in > 1 and kit.total(state.deck) > 1:
        state.seat = kit.next_seat(state.seat, rules.players)
        while state.players[state.seat].out:
            state.seat = kit.next_seat(state.seat, rules.players)
        state.players[state.seat].protected = False
        state.drawn = kit.draw(state.deck, rng)
        return
    for seat in range(rules.players):
        if strength(state.players[seat], rules) == best:
            state.tokens[seat] += 1
            state.seat = seat  # The winner starts the next round.
            if state.tokens[seat] >= rules.tokens:
                state.ending = Ending.TOKENS
    start_round(state, rules, rng)


@jit
def apply(state: State, rules: Rules, action: int, dice: Dice) -> None:
    card, target, guess = parts(action)
    player = state.players[state.seat]
    if card == player.card:
        player.card, player.seen_by = state.drawn, 0
    discard(player, rules, card)
    player.protected = rules.effect[card] == Effect.PROTECT
    if target != NOBODY:
        aim(state, rules, rules.effect[card], target, guess, dice[0])
    end_turn(state, rules, dice[0])


@jit
def is_hidden(state: State, holder: int, seat: int) -> bool:
    player = state.players[holder]
    return holder != seat and not player.out and not kit.has_bit(player.seen_by, seat)


@jit
def chance_of(state: State, rules: Rules, holder: int, card: int) -> float:
    """As the acting seat sees it: a hidden hand could be any card in the deck or in a hidden hand."""
    if not is_hidden(state, holder, state.seat):
        return 1.0 if state.players[holder].card == card else 0.0
    copies, unseen = state.deck[card], kit.total(state.deck)
    for seat in range(rules.players):
        if is_hidden(state, seat, state.seat):
            copies, unseen = copies + (state.players[seat].card == card), unseen + 1
    return copies / unseen


@jit
def describe(state: State, rules: Rules, action: int, features: kit.Features) -> None:
    card, target, guess = parts(action)
    held, effect = state.players[state.seat].card, rules.effect[card]
    kept = state.drawn if card == held else held
    note(features, Feature.LOSES, effect == Effect.LOSE or (target == state.seat and rules.effect[kept] == Effect.LOSE))
    note(features, Feature.PROTECTS, effect == Effect.PROTECT)
    if target != state.seat and (effect != Effect.TRADE or target == NOBODY):
        note(features, Feature.KEPT, rules.value[kept])
    for theirs in range(rules.kinds if target != NOBODY and target != state.seat else 0):
        chance, gap = chance_of(state, rules, target, theirs), rules.value[kept] - rules.value[theirs]
        fatal = effect == Effect.REDRAW and rules.effect[theirs] == Effect.LOSE
        if fatal or (effect == Effect.GUESS and theirs == guess) or (effect == Effect.COMPARE and gap > 0):
            note(features, Feature.KNOCKS_OUT, chance)
        note(features, Feature.LOSES, chance * (effect == Effect.COMPARE and gap < 0))
        note(features, Feature.KEPT, chance * rules.value[theirs] * (effect == Effect.TRADE))
        note(features, Feature.LEARNS, chance * (effect == Effect.LOOK and chance < 1))


@jit
def redeal(state: State, rules: Rules, seat: int, rng: kit.Rng) -> None:
    for holder in range(rules.players):
        state.deck[state.players[holder].card] += is_hidden(state, holder, seat)
    for holder in range(rules.players):
        if is_hidden(state, holder, seat):
            state.players[holder].card = kit.draw(state.deck, rng)


@jit
def outcome(state: State, rules: Rules, results: Array[kit.SeatResult]) -> None:
    for seat in range(rules.players):
        results[seat].score = state.tokens[seat]
    kit.highest_score_wins(results, rules.players)


def narrate(before: State, action: int, after: State, scene: kit.Scene[Rules]) -> str:
    card, target, guess = parts(action)
    names, players = [row.name for row in scene.tables.of(Card)], scene.players
    said = f"{players[before.seat]} plays {names[card]}" + (f" on {players[target]}" if target != NOBODY else "")
    said += f", naming {names[guess]}." if scene.rules.effect[card] == Effect.GUESS and target != NOBODY else "."
    for seat, player in enumerate(players):
        said += f" {player} is out." * (after.players[seat].out > before.players[seat].out)
        said += f" {player} wins the round." * (after.tokens[seat] > before.tokens[seat])
    return said


GAME = kit.Game(
    title="Love Letter",
    credit="Love Letter is by Seiji Kanai. Evenhand is not connected with its makers.",
    settings=Settings,
    tables={"cards": kit.Table(Card, "The deck", KINDS, total=16)},
    rules=Rules,
    state=State,
    endings=Ending,
    features=Feature,
    pack=pack,
    setup=setup,
    options=options,
    apply=apply,
    describe=describe,
    redeal=redeal,
    outcome=outcome,
    narrate=narrate,
)
