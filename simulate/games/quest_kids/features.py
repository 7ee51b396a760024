"""The features of an option, and the sums behind them. Most are in stars, so a weight of 1 is their face value."""

from evenhand.simulate.games.quest_kids.core import (
    ABILITIES,
    MAX_COST,
    NO_QUEST,
    CoreRules,
    CoreState,
    Deck,
    Hero,
    Quest,
    Thing,
    Tile,
)
from evenhand.simulate.games.quest_kids.quests import amount_of
from evenhand.simulate.games.quest_kids.scoring import lead_in
from evenhand.simulate.kit import Described, count_bits, has_bit, inline, jit, lowest_bit, without_lowest

#: Cards keep their full worth while each player has this many tiles still to flip.
PLENTY_OF_FLIPS = 4


class Feature(Described):
    STARS = "Stars that it is sure to pay"
    HEALTH = "Stars gained or lost with Health cards"
    TREASURE = "Stars to expect from the tokens that it draws"
    CARDS = "Ability cards gained, less those spent or given"
    EARLY_CARDS = "The same, fading to 0 as the tiles run out"
    QUEST = "Stars of the quest, times the share of it that is gained or lost"
    BONUS = "Stars of end bonuses, times how far it sways them"
    EXPLORES = "1 for exploring a new tile"
    LIKELY_CARDS = "Ability cards to expect from a new tile, less those to pay, fading as the tiles run out"
    LIKELY_LOOT = "Tokens, Health cards and stars to expect from a new tile for nothing"
    LIKELY_STARS = "Stars to expect from a new monster or item that the hero can pay for"
    DANGER = "The chance of a monster that the hero cannot pay for, with Health to lose"
    DANGER_AT_ZERO = "The same chance with no Health left, when failing costs a turn"
    RETURNS = "1 for going back to a monster or an item"
    EARLY_RETURN = "The same, fading to 0 as the tiles run out"
    HOPED_STARS = "Stars of a monster that the hero goes back to in the hope of help"
    CARDS_SHORT = "Cards that friends would have to give for that monster"
    FUTILE = "1 for a return that can gain nothing, or for walking away from a tile that the hero came back to pay for"
    FAILS_ON_PURPOSE = "1 for going back to a monster to fail and gain a heart"
    BUYS = "1 for paying for an item"
    ASKS = "1 for asking for help"
    HELPS = "1 for giving a card"
    KIND_CARD = "1 if giving earns a Kind Kid card"
    RIVAL_STARS = "Stars that help would bring the asker, shared among the cards missing and the rivals"
    HELPS_CLOSE_RIVAL = "The same stars, unshared, fading as the gap in stars to the asker grows"
    WANTED_MONSTER = "Stars of the monster, if the friend who is asked could pay for it alone"
    PICKS_TREASURE = "1 for picking treasure in place of an ability"
    NEW_ABILITY = "1 for a card of an ability that the hero lacks, 1/2 if it has one, and so on; negative for giving"
    WITHIN_REACH = "Stars of the best face-up tile that a pick brings nearer, shared among the cards missing"
    PLAYS_CARD = "1 for playing a Kind Kid card"
    PLAYS_FREELY = "The same, where a played card still counts towards the bonus and the tie-break"
    OPENS_GREEN = "Green tiles that it brings within everybody's reach"
    OPENS_RED = "Red tiles that it brings within everybody's reach"


#: The features before the last two need no map. An expansion numbers its own after them.
CORE_FEATURES = int(Feature.OPENS_GREEN)


@inline
def time_left(state: CoreState, rules: CoreRules) -> float:
    return min(state.unexplored * rules.each_flip, 1.0)


@inline
def payable_copies(deck: Deck, hero: Hero) -> int:
    copies = deck.priced
    for ability in range(ABILITIES):
        copies &= deck.payable[ability][min(hero.has[ability], MAX_COST)]
    return copies


@jit
def mean_token(state: CoreState, rules: CoreRules, hero: Hero) -> float:
    favouring = rules.favouring[lowest_bit(hero.marks)] | rules.favouring[lowest_bit(without_lowest(hero.marks))]
    stars, favouring = state.bag_stars, favouring & state.bag
    while favouring:
        stars += rules.tokens[lowest_bit(favouring)].extra_stars
        favouring = without_lowest(favouring)
    return stars / max(count_bits(state.bag), 1)


@inline
def quest_stars(quest: Quest, held: int, change: int) -> float:
    """A quest's stars, times how much nearer to it a change brings the hero."""
    return quest.stars_each * (min(held + change, quest.amount) - min(held, quest.amount))


@inline
def quest_gain_from(rules: CoreRules, hero: Hero, tile: Tile) -> float:
    if hero.quest == NO_QUEST:
        return 0.0
    quest = rules.quests[hero.quest]
    change = tile.changes[quest.goal]
    if quest.goal == Thing.EACH_ABILITY:
        after = min(hero.has[0] + tile.changes[0], hero.has[1] + tile.changes[1], hero.has[2] + tile.changes[2])
        change = after - amount_of(hero, quest.goal)
    return quest_stars(quest, amount_of(hero, quest.goal), change)


@inline
def quest_gain(rules: CoreRules, hero: Hero, thing: int, change: int) -> float:
    if hero.quest == NO_QUEST:
        return 0.0
    quest = rules.quests[hero.quest]
    held = amount_of(hero, Thing.ABILITIES if quest.goal == Thing.ABILITIES else thing)
    return quest_stars(quest, held, change * has_bit(quest.counts, thing))


@jit
def bonus_gain(state: CoreState, rules: CoreRules, thing: int, change: int) -> float:
    """A bonus's stars, times a rough change in the chance of it, which is greatest in a close race."""
    lead = lead_in(state, rules, state.seat, thing)
    after = lead + change
    return rules.bonus_stars[thing] * (after / (2 + abs(after)) - lead / (2 + abs(lead)))
