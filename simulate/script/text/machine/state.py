"""What the machine keeps: one variant's programs, and what is under way or lasting in one game."""

from typing import Any, NamedTuple

from evenhand.simulate.script.library.bridge import number_of, numbered, some, the
from evenhand.simulate.script.library.cards import MOST_COPIES, Card
from evenhand.simulate.script.library.declarations import Medium, Small, fixed, own_list
from evenhand.simulate.script.library.things import Single, Thing
from evenhand.simulate.script.text.machine.codes import MOST_DEPTH, SLOTS

UNCHECKED = True

MOST_CODE, MOST_OFFERS = 2**16, 2048
#: A text's source is a card's copy, or else this plus a row: heroes and places have rows after the cards'.
NO_CARD = MOST_COPIES


class Scene(NamedTuple):
    """What a text's words stand for."""

    you: int
    source: int
    #: Where its slots begin.
    base: int
    judged: int


class Waiting(NamedTuple):
    """A text that starts when the step under way at this depth is over, with what set it off.

    A `first_step` below 0 is -1 less an event, of which a card outside play has yet to be told.
    """

    depth: int
    first_step: int
    you: int
    source: int
    doer: int
    done_to: int
    card: int
    number: int


class Lasting(NamedTuple):
    record: int
    you: int
    source: int
    #: A seat, or `NO_CARD` plus 1 plus a copy. NOBODY where the record says what it covers.
    target: int
    amount: int


class Frame(Thing):
    """A text that is under way."""

    _ROOM = MOST_DEPTH + 1
    _MADE_IN_PLAY = True

    step: Medium = 0
    first_step: Medium = 0
    you: Small = 0
    source: Small = 0


class Slot(Thing):
    _ROOM = (MOST_DEPTH + 1) * SLOTS
    _MADE_IN_PLAY = True

    value: int = 0


class Texts(Single):
    code: list[int] = fixed(items=MOST_CODE)
    #: What each offer and option is called.
    offers: list[str] = fixed(items=MOST_OFFERS)
    #: Each of these is the place of a table with an entry for each row: the first step of each text column, the list
    #: of what always holds, and the printed numbers.
    first_steps: int = fixed()
    standing: int = fixed()
    printed: int = fixed()
    #: The place of a table of what each row's text always gives: each of the player's counters, and then cards.
    gains: int = fixed()
    #: For each pile, a table of the rows that it can hold.
    accepts: int = fixed()
    first_hero: int = fixed()
    first_place: int = fixed()
    #: As bits: the numbers that some text alters, the events that one waits for, and the harms that one prevents.
    altered: int = fixed()
    awaited: int = fixed()
    prevented: int = fixed()
    #: As bits: the events that a card outside play waits for, and those that a text looks back on.
    awaited_in_piles: int = fixed()
    remembered: int = fixed()
    #: The piles in which a card's text works, as a zone lists them, and those that some trigger names.
    live_piles: int = fixed()
    #: Whether any text lasts, waits or changes the order of turns.
    minds_turns: bool = fixed()
    #: Whether the start of a turn waits for the script to reset its counters.
    starts_late: bool = fixed()

    depth: Small = 0
    #: Whose turn it is, and who is next after an extra turn, plus 1.
    current: Small = 0
    resumes: Small = 0
    is_starting: bool = False
    #: The seat that a round starts with, and its `Round`.
    leader: Small = 0
    stage: Small = 0
    #: 1 plus a card that was resolved outside play, and whose text is taken to hold once it is there.
    expected: Medium = 0
    picked: list[Card] = own_list()
    #: The cards that variables stand for, each with its slot.
    held: list[tuple[int, Card]] = own_list()
    waiting: list[Waiting] = own_list()
    lasting: list[Lasting] = own_list()
    #: The triggers and offers that work only once and have, each with its source and its `Once`.
    spent: list[tuple[int, int, int]] = own_list()
    #: This turn's events, each with its doer and its card.
    history: list[tuple[int, int, int]] = own_list()
    #: The cards that went from a player's side of play to a shared pile in this turn, each with that player.
    fallen: list[tuple[int, int]] = own_list()
    extra_turns: list[int] = own_list()
    missed_turns: list[int] = own_list()


def at(place: int) -> int:
    return the(Texts).code[place]


def slot(scene: Scene, number: int) -> Slot:
    return numbered(Slot, scene.base + number)


def row_of(source: int) -> int:
    return source - NO_CARD if source >= NO_CARD else numbered(Card, source)._row


def is_in_play(source: int) -> bool:
    """A hero always is."""
    if source >= NO_CARD:
        return True
    pile = numbered(Card, source)._pile
    return pile is not None and some(pile)._active


def card_returned(card: Any) -> int:
    """1 plus the card that a phrase returns, or 0 for None, which says that it was not done."""
    return 0 if card is None else 1 + number_of(some(card))


def has_bit(bits: int, number: int) -> bool:
    """Numbers past the last bit share it, which costs them a search and no more."""
    return bits >> min(number, 62) & 1 == 1


def in_table(table: int, row: int) -> bool:
    return at(table + (row >> 4)) >> (row & 15) & 1 == 1
