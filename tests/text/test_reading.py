import random
from dataclasses import replace

import pytest

from evenhand.simulate.base.errors import GameFault, InputError
from evenhand.simulate.script.text.reading.reader import Reader
from evenhand.simulate.script.text.refusing import refuse
from evenhand.simulate.script.text.saying import said
from evenhand.simulate.script.text.vocabulary import Label, Wording
from tests.text.words import READER, VOCABULARY, meaning, steps


@pytest.mark.parametrize(
    ("plain", "typed"),
    [
        (
            "Gain 2 coins.",
            ["+2 coins", "GAIN TWO COINS!", "you gain 2 coin", "+$2", "<b>+2</b> **Coins**", "+2 [coin]"],
        ),
        ("Gain 2 gold.", ["Gain {G}{G}", "+2{gold}", "Gain 2 gold (from the bank).", "“Gain 2 gold.”", "＋2 gold"]),
        ("Lose 1 health.", ["−1 health", "–1 ❤️", "Lose 1 ❤", "-1 HP", "Lose ❤️", "You lose one health"]),
        ("Gain 2 coins. Gain 1 gold.", ["$${G}", "$2, {G}", "2$ 1{G}"]),
        ("Search your deck for a card. Shuffle your deck.", ["Search your deck for a card, then shuffle."]),
        ("At the start of your next turn, draw 2 cards.", ["+2 cards next turn", "Next turn, draw 2 extra cards."]),
        ("Creatures have -2 attack this turn.", ["Creatures have -2 attack till your turn ends (min 0)."]),
        ("Gain 1 attack.", ["+1 :sword:", "Gain :sword:"]),
        (
            "Draw 1 card. Gain 1 action.",
            ["+1 Card\n+1 Action", "• Draw a card\r\n• +1 action", "+1 card<br>+1 action", "+1 Card +1 Action"],
        ),
        (
            "Each opponent discards their hand.",
            ["Each opponent\ndiscards his or her hand", "Your opponents discard their hands"],
        ),
        (
            "Choose one: draw 1 card; or gain 1 gold.",
            [
                "Choose one —\n• Draw a card.\n• Gain 1 gold.",
                "Draw a card or gain 1 gold",
                "Choose one: +1 card, or +1 gold",
            ],
        ),
        (
            "You may pay 2 gold. If you do, draw a card.",
            ["Pay 2 gold: draw a card", "You may pay 2 gold to draw a card"],
        ),
        ("You may discard a card and draw a card.", ["You may discard a card\nand draw a card"]),
        ("Pay 1 gold: draw a card, then +1 coin.", ["Pay 1 gold: draw a card. Then +1 coin."]),
        ("Your opponent loses 1 gold. They draw a card.", ["Your opponent loses 1 gold. Your opponent draws a card."]),
        ("Put a Creature in play into its owner's discard pile.", ["Put a Creature in play into the discard pile."]),
        ("Each player discards the top 2 cards of their deck.", ["Each player mills 2"]),
    ],
)
def test_text_as_it_is_typed_means_the_same_as_the_plain_words(plain, typed):
    assert [meaning(text) for text in typed] == [meaning(plain)] * len(typed)


@pytest.mark.parametrize(
    ("text", "with_word"),
    [
        ("Discard 2 cards", "Discard up to 2 cards"),
        ("Discard 2 cards", "Discard 2 cards at random"),
        ("Discard 2 cards", "Discard 2 cards (at random)"),
        ("Each player draws a card", "Each other player draws a card"),
        ("+1 coin for each Action in play", "+1 coin for each other Action in play"),
        ("+1 coin for each Action in play", "+1 coin for each Action in play (max 3)"),
        ("+1 coin. If you are wounded, +2 coins.", "+1 coin. If you are wounded, +2 coins instead."),
        ("When you buy a card, +1 coin", "Once per turn, when you buy a card, +1 coin"),
        ("If you are wounded, +1 coin", "If you are not wounded, +1 coin"),
        ("If you have more gold than an opponent, +1 coin", "If you have more gold than any opponent, +1 coin"),
        ("Steal 2 gold from an opponent", "Steal up to 2 gold from an opponent"),
        ("Discard a Treasure", "Discard a non-Treasure card"),
        ("Each opponent loses 1 gold, then draw a card", "Each opponent loses 1 gold, then draws a card"),
    ],
)
def test_a_word_that_changes_the_meaning_changes_the_reading_and_what_is_said_back(text, with_word):
    assert meaning(text) != meaning(with_word)
    assert steps(text) != steps(with_word)


@pytest.mark.parametrize(
    "text",
    [
        "Draw a card and gain 1 gold if you are wounded.",
        "Draw a card and gain 1 gold or lose 1 health.",
        "+1 coin and +1 buy for each Action in play.",
        "If you have 3 coins, draw a card.",
        "Your creatures get +1 attack.",
        "Your creatures gain Ward.",
    ],
)
def test_a_sentence_with_two_readings_is_refused_with_both(text):
    with pytest.raises(InputError, match=r"(?s)more than one way.*Either:.*Or:"):
        refuse(READER, [("Imp", text)])


@pytest.mark.parametrize(
    "text",
    [
        "Draw up to 2 cards.",
        "Draw a card (once per game).",
        "Gain 2 coins instead.",
        "Do not draw a card.",
        "If you do, draw a card.",
        "Discard it.",
        "They lose 1 health.",
        "Draw that many cards.",
        "Gain 1.5 gold.",
        "Gain 99999999999 gold.",
        "2 coins",
        "+1 {wood}",
        "At the start of your turn, +1 coin. Draw a card.",
        "Each opponent buries your deck.",
        "Each opponent may discard a card. If you do, +1 coin.",
        "Whenever you buy a card, you have +1 attack.",
        "Prevent all damage.",
        "Loop.",
        "During your turn, draw a card.",
        "Draw a card. Use only once per turn.",
        "If you are wounded, +1 coin, if you have no gold, +1 buy.",
        "Gain 2 gold and 1 attack this turn.",
        "Gain 2 gold and 1 coin. If you are wounded, gain 4 instead.",
        "Gain X gold.",
        "Gain 2 gold and 1 health for each Creature you control.",
        "Each player passes a card to the player to their left, then draws a card.",
        "Look at the top 3 cards of your deck. Keep one.",
        "Reveal cards from your deck until you reveal a Treasure. Discard them.",
        "Reveal cards from your deck until you reveal a Treasure. Trash the revealed card.",
        "Target opponent has -1 attack.",
        "Target opponent cannot gain gold.",
        "Reduce damage by 1.",
        "If you gain gold, gain 1 more.",
        "Whenever you would lose health, gain 1 more.",
        "Whenever you buy a card, draw a card instead.",
        "-❤️ $",
        "Pay 1 gold: draw a card. +1 coin.",
        "Draw a card from your discard pile.",
        "Return target Creature you own to your hand.",
        "Look at an opponent's hand and choose a Creature.",
        "Whenever you buy a card, trash this and put it into your hand.",
    ],
)
def test_what_would_need_a_guess_is_refused(text):
    assert READER.read(text).refusals


def test_with_lanes_and_no_map_an_adjacent_card_is_one_on_the_same_side():
    reader = Reader(replace(VOCABULARY, card_counters=("lane",)))
    plain = meaning("Creatures you control in adjacent lanes have +1 attack.", reader)
    assert meaning("Adjacent Creatures have +1 attack.", reader) == plain


def test_a_game_may_make_an_ability_of_every_price_with_a_colon():
    mark = Wording("keyword", "{price}: {line}", ("{price}: {line}",), means="During your turn, {price}: {line}")
    reader = Reader(replace(VOCABULARY, wordings=(mark,)))
    plain = meaning("During your turn, pay 1 gold and discard a card: +1 coin. Then draw a card.")
    assert meaning("Pay 1 gold, discard a card >>> +1 coin. Draw a card.", reader) == plain


def test_a_word_that_is_both_a_card_and_a_counter_has_two_readings():
    reader = Reader(replace(VOCABULARY, labels=(Label("name", "Gold"),)))
    assert len(reader.read("Gain a Gold.").refusals[0].readings) == 2


def test_a_games_own_phrase_wins_over_the_built_in_reading():
    own = replace(VOCABULARY, wordings=(Wording("phrase", "draw", ("draw {n} card(s)",), ("me", "n")),))
    assert said(meaning("Draw a card", Reader(own)), own) == ['You do "draw 1 card(s)".']


def test_a_text_is_said_back_in_steps():
    assert steps("+1 action. You may discard a card. If you do, each opponent loses 1d6 gold.") == [
        "You gain 1 action.",
        "You may do all of this, or none:",
        "  You discard 1 card of your choice from your hand.",
        "If that was all done:",
        "  In turn, for each opponent (player A):",
        "    Player A loses 1d6 gold.",
    ]


def test_the_error_lists_every_sentence_commonest_first_with_its_cards_and_a_method():
    texts = [
        ("Imp", "+1 coin. If the moon is full, draw a card."),
        ("Hex", "Draw a card, then curse an opponent 2 times."),
        ("Jinx", "Curse each opponent 3 times."),
        ("Bane", "Curse each opponent 4 times."),
        ("Owl", "+1 coin for each empty nest. Whenever you sleep, +1 🌙."),
    ]
    with pytest.raises(InputError) as caught:
        refuse(READER, texts)
    message = str(caught.value)
    assert message.index("(Jinx and Bane)") < message.index("(Imp)")
    assert (
        '@phrase("curse {player} {n} times")\n    def curse_times(self, me: Player, player: Player, n: int)' in message
    )
    for part in ('@condition("the moon is full")', '@amount("empty nest")', '@event("you sleep")', '"🌙" = "gold"'):
        assert part in message


def test_an_ignored_sentence_is_noted_and_takes_nothing_with_it_unsaid():
    reader = Reader(VOCABULARY, ignore=["sing a song"])
    reading = reader.read("Sing a song! +1 coin.")
    assert (reading.effect, reading.ignored) == (meaning("+1 coin"), ("Sing a song!",))
    assert "not played" in reader.read("You may draw a card. Sing a song. If you do, +1 coin.").refusals[0].reason


def test_a_pattern_with_an_unknown_slot_is_the_scripts_fault():
    with pytest.raises(GameFault, match=r"has the slot \{who\}. Choose from \{n\}"):
        Reader(replace(VOCABULARY, wordings=(Wording("phrase", "hit", ("hit {who}",)),)))


def test_garbled_and_truncated_texts_never_raise():
    source = (
        "Each other player may discard up to 2 cards at random , then you draw that many . If they do , steal 1d6 "
        "gold from an opponent for each Action card in their hand or its cost ; Otherwise Choose one : • \n ( ) {G} "
        "Whenever you buy a Treasure until end of turn this has +1 attack it them the rest instead Mill 2 Ward"
    )
    words = source.split(" ")
    chance = random.Random(20)
    for _ in range(1500):
        at = chance.randrange(len(words))
        some = words[at : at + chance.randint(1, 14)] + chance.sample(words, chance.randint(0, 3))
        text = " ".join(some)[: chance.choice([None, chance.randint(1, 60)])]
        try:
            refuse(READER, [("Card", text)])
        except InputError as error:
            assert "(Card)" in str(error)  # noqa: PT017
        else:
            assert steps(text)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        (
            "Stopping Power 2",
            'card.keyword("Stopping Power"):\n    stopping_power_keyword = keyword("Stopping Power {n}")',
        ),
        ("Blitz", 'card.has("Blitz"):\n    blitz_keyword = keyword("Blitz")'),
        ("+2 ⚔", '⚔ stands for "swords", which is no counter, pile or label. If it is a counter, add this to Player'),
        ("Your opponents can't trade.", '@permission("you can trade")'),
    ],
)
def test_the_error_offers_a_keyword_a_counter_or_a_permission_where_one_would_do(text, advice):
    with pytest.raises(InputError) as caught:
        refuse(Reader(replace(VOCABULARY, icons=(("⚔", "swords"),))), [("Imp", text)])
    assert advice in str(caught.value)


def test_a_bracket_is_not_taken_for_an_icon():
    with pytest.raises(InputError) as caught:
        refuse(READER, [("Imp", '[["sword", 2]]')])
    assert "icon" not in str(caught.value)


def test_a_games_words_are_said_back_of_the_player_that_they_are_about():
    assert steps("Each wounded opponent buries their deck. Whenever an opponent buys a card, +1 coin.")[:3] == [
        'In turn, for each opponent for whom "they are wounded" holds (player A):',
        '  Player A does "bury their deck".',
        'When "they buy a card" is true of any opponent, while this card is in play:',
    ]


@pytest.mark.parametrize(("parameters", "whose"), [((), ""), (("me",), " is true of you")])
def test_an_event_with_no_subject_is_said_back_as_yours_if_its_method_takes_a_player(parameters, whose):
    own = replace(VOCABULARY, wordings=(Wording("event", "rings", ("the bell rings",), parameters),))
    head, _ = said(meaning("When the bell rings, +1 coin.", Reader(own)), own)
    assert head == f'When "the bell rings"{whose}, while this card is in play:'
