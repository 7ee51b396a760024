"""A vocabulary with a little of everything, for tests that need no game."""

from dataclasses import replace

from evenhand.simulate.script.text.reading.reader import Reader
from evenhand.simulate.script.text.saying import said
from evenhand.simulate.script.text.vocabulary import Label, PileName, Vocabulary, Wording

VOCABULARY = Vocabulary(
    counters=("score", "coins", "actions", "buys", "health", "gold", "attack"),
    piles=(
        PileName("deck"),
        PileName("hand"),
        PileName("played", active=True),
        PileName("discard"),
        PileName("supply", shared=True),
        PileName("trash", shared=True),
    ),
    columns=("cost", "points", "attack"),
    labels=(
        *(Label("type", value) for value in ("Action", "Treasure", "Creature")),
        Label("name", "Penny"),
        Label("tags", "flying"),
    ),
    wordings=(
        Wording("phrase", "hit", ("deal {n} damage to {player}",), ("me", "n", "player")),
        Wording("phrase", "bury", ("bury your deck",), ("me",)),
        Wording("condition", "wounded", ("you are wounded",), ("me",)),
        Wording("amount", "wounds", ("wound(s) you have",), ("me",)),
        Wording("event", "bought", ("you buy {cards}",), ("me", "card")),
        Wording("keyword", "Ward", ("Ward",)),
        Wording("keyword", "Mill {n}", ("Mill {n}",), means="Discard the top {n} cards of your deck."),
        Wording("keyword", "Loop", ("Loop",), means="Draw a card. Loop."),
    ),
    icons=(("$", "coins"), ("❤️", "health"), ("{G}", "gold"), (":sword:", "attack"), ("HP", "health")),
)
READER = Reader(VOCABULARY)


def meaning(text, reader=READER):
    reading = reader.read(text)
    assert not reading.refusals, reading.refusals
    return reading.effect


def reasons(text, reader=READER):
    return " ".join(refusal.reason or "no one reading" for refusal in reader.read(text).refusals)


def under(conventions, vocabulary=VOCABULARY):
    return Reader(replace(vocabulary, conventions=tuple(conventions.items())))


def steps(text):
    return said(meaning(text), VOCABULARY)
