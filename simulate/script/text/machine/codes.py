"""The form of a program: one list of whole numbers, in which steps and records point at each other by place.

A step is five numbers: an `Op` and what it needs. A player is a slot's number, or 0 for the text's own player.
Place 0 holds `Op.END`, and as a record it means "none".
"""

from enum import IntEnum, auto

STEP = 5
#: How deep texts may be within one another, and how many numbers each may keep.
MOST_DEPTH = 32
SLOTS = 40
#: The slots that are not variables of the tree, and the first of those left for loops.
MANY, ROLLED, DID, FIRST_FREE = 0, 29, 30, 31
NOBODY = -1
#: In the table of printed numbers, for a card that has no such number.
ABSENT = -(2**31)
#: A prevention's amount, where it prevents all.
ENDLESS = 2**31 - 1
#: The boosts that leave 1 are summed apart from the others, above this bit of the same number.
LEAVING_ONE = 38


class Op(IntEnum):
    END = 0
    QUICK_GAIN = auto()  # number, how much. These two need no frame, and are most of what most cards do.
    QUICK_DRAW = auto()  # the first deck, the first hand, how many
    JUMP = auto()  # to
    JUMP_UNLESS = auto()  # to, condition
    JUMP_UNLESS_CHOSEN = auto()  # to, slot, option
    SET = auto()  # slot, value
    COPY = auto()  # slot, from slot
    MEASURE = auto()  # slot, amount
    FORGET = auto()  # variable
    COUNT_DOWN = auto()  # to when done, slot
    GATHER = auto()  # slot, group, check, Pick
    NEXT_PLAYER = auto()  # to when done, slot, variable
    OFFER = auto()  # to if declined, player, condition, label
    OPTIONS = auto()  # slot, player, how many, list of (condition, label)
    CHANGE = auto()  # How, number, amount, player
    CHANGE_SHARED = auto()  # How, counter, amount
    CHANGE_CARDS = auto()  # How, number, amount
    TRANSFER = auto()  # number, amount, giver, taker
    PICK = auto()  # selection, player, Verb, variable
    MOVE = auto()  # destination, player, Order, event
    SHOW = auto()  # to all or not, player, event
    PLAY = auto()  # player, times, event
    SHUFFLE = auto()  # destination, player
    PICK_PLACE = auto()  # slot, player, places, further steps
    WALK = auto()  # slot, player
    CALL = auto()  # call, player, the variable for a card that it returns
    LAST = auto()  # lasting, player or NOBODY, amount, Laid
    EXTRA_TURN = auto()  # player
    SKIP_TURN = auto()  # player
    WIN = auto()  # player
    HOLD = auto()  # variable, which keeps the cards that it has
    EXPECT_IN_PLAY = auto()


class How(IntEnum):
    GAIN = 0
    LOSE = auto()
    PAY = auto()
    SET = auto()


class Among(IntEnum):
    """A group is: Among, the player, the least and the most steps away, a zone for OWNER, the least and the most
    that are chosen, and the slot of a player who is left out.
    """

    SELF = 0
    ALL = auto()
    OTHERS = auto()
    OPPONENTS = auto()
    ALLIES = auto()
    LEFT = auto()
    RIGHT = auto()
    CURRENT = auto()
    OWNER = auto()
    BESIDE = auto()


class Where(IntEnum):
    """A zone is: Where, a group or a variable, and a list of (first pile, whether shared)."""

    PILES = 0
    HELD = auto()
    THIS = auto()


class Is(IntEnum):
    """A test is a row of traits up to END, each: Is, negated, whether it ends its group, and three more numbers."""

    END = 0
    ROW = auto()  # table
    KEYWORD = auto()  # number
    NUMBER = auto()  # number, Compare, amount
    THIS = auto()
    WITHIN = auto()  # zone
    OWNED = auto()  # group
    OWN = auto()  # method
    LATELY = auto()  # an event of this turn
    STANDS = auto()  # table
    NEAR = auto()  # whether from you (1), this card (2) or this card if it can be (0); the least and the most steps


TRAIT = 6


class Compare(IntEnum):
    """Each is the bits of the outcomes that it accepts."""

    LESS = 1
    EQUAL = 2
    MORE = 4


class Look(IntEnum):
    """An amount is: Look, plus, times, per (below 0 to round up), most, a group, fold (0, 1 or -1), and two more."""

    NOTHING = 0
    SLOT = auto()  # slot
    COUNTER = auto()  # number
    SHARED = auto()  # counter
    COLUMN = auto()  # number, zone
    CARDS = auto()  # zone, test
    PLAYERS = auto()
    OWN = auto()  # call
    DICE = auto()  # sides
    TURN = auto()
    STANDS = auto()  # table
    STEPS = auto()  # the least
    PLACES = auto()  # places
    HISTORY = auto()  # event, test


class Pick(IntEnum):
    """A selection is: Pick, zone, test, amount, the number and the sign of "with the highest", whether it fails
    with no card, whether the cards leave the variable that they are picked from, and the ban on doing it.
    """

    ALL = 0
    EXACTLY = auto()
    UP_TO = auto()
    ANY = auto()
    RANDOM = auto()
    TOP = auto()
    BOTTOM = auto()
    UNTIL = auto()


class Verb(IntEnum):
    """Which question is asked."""

    TARGET = 0
    DISCARD = auto()
    TRASH = auto()
    GAIN = auto()
    PLAY = auto()
    REVEAL = auto()
    MOVE = auto()
    SEARCH = auto()


class Order(IntEnum):
    """Bits."""

    BOTTOM = 1
    CHOSEN = 2
    SHUFFLED = 4
    #: Each card goes to the player beside its owner.
    LEFT = 8
    RIGHT = 16


class Laid(IntEnum):
    ON_PLAYER = 0
    ON_PICKED_CARDS = auto()
    #: The player is its "you".
    FOR_PLAYER = auto()
    #: A trigger on a card keeps one of these as its amount. Once the card has left play, it may still hear why.
    ABOUT = auto()
    LENT = auto()
    GIVEN = auto()
    WATCHING = auto()
    LEFT_BEHIND = auto()


class Lasts(IntEnum):
    """A lasting record starts: Lasts, Until, and the number, harm or event that it is about. Then come,

    for a boost: the group of players or the test of cards that it covers, an amount, a condition, a ban's test,
    whether it is on cards, a trigger that ends it, whether it leaves 1, and whether it is spent first;
    for a prevention: whether it is for one harm only;
    for a trigger: the doers, a test, the group it is done to, the least and the most of its number, Once, its first
    step, its pile, whether anyone may be the doer, and its conditions. An ability or a replacement has an `Offer`
    for a first step.

    Just before the record stands the one that takes over when its time is up, or 0.
    """

    BOOST = 0
    SHIELD = auto()
    TRIGGER = auto()
    UNAFFECTED = auto()
    #: Its time has not come.
    DORMANT = auto()


class Once(IntEnum):
    NO = 0
    IN_A_TURN = auto()
    IN_A_GAME = auto()
    IN_A_ROUND = auto()


class Round(IntEnum):
    OVER = 0
    #: No turn of it has started.
    BEGUN = auto()
    UNDER_WAY = auto()


class Offer(IntEnum):
    """The places in the record of an ability or a replacement."""

    FIRST_STEP = 0
    ONCE = auto()
    #: The labels of its row, and of what it does.
    NAME = auto()
    WORDS = auto()
    IS_OPTIONAL = auto()


class Harm(IntEnum):
    """Each harm has these numbers, which lasting effects alter as they do any other."""

    MORE = 0
    DOUBLE = auto()
    NONE = auto()
    DEAL_MORE = auto()
    DEAL_DOUBLE = auto()


HARM_NUMBERS = len(Harm)


class Until(IntEnum):
    FOREVER = 0
    TURN_ENDS = auto()
    NEXT_TURN = auto()
    SOURCE_LEAVES = auto()
    #: Wherever its card goes.
    ANYWHERE = auto()
    #: The start of the next turn of the player whom it is on, or whose card it is on.
    THEIR_TURN = auto()
    YOUR_TURN_ENDS = auto()
    THEIR_TURN_ENDS = auto()
    ROUND_ENDS = auto()


#: The events that every game has. Its own are numbered after them, and then the replacing of each.
TURN_STARTS, TURN_ENDS, WILLED, ROUND_STARTS, ROUND_ENDS, FIRST_OWN_EVENT = 0, 1, 2, 3, 4, 5
