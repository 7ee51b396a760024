"""Cards and piles, and who has seen which card."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, Self, TypeVar, overload

from evenhand.simulate.records.streams import derive, mix, scaled
from evenhand.simulate.script.library.bridge import (
    RuleError,
    any_cards,
    blank_copy,
    moves_cards,
    number_of,
    numbered,
    only_looks,
    plan,
    rows_of,
    some,
    tell,
    the,
    the_game,
    unrolled,
    written_out,
)
from evenhand.simulate.script.library.chance import Chance, is_unwatched
from evenhand.simulate.script.library.declarations import Medium, Small, fixed, own_list
from evenhand.simulate.script.library.peeking import Peeking
from evenhand.simulate.script.library.things import Single, Sort, Thing

if TYPE_CHECKING:
    from evenhand.simulate.script.library.players import Player

UNCHECKED = True

MOST_ROWS = 1024
MOST_COPIES = 4096
#: Room for a row's number plus 1.
ROW_BITS = 11
#: Seats are kept as the bits of one number.
EVERYONE = 255
NO_OWNER = -1
SMALL_PILE = 16

C = TypeVar("C", bound="Card")


class Tabled(Thing):
    """A thing whose columns come from a table."""

    _TABLE: ClassVar[str | None] = None
    #: For a place or a plain row, the columns that name it, where there is no column of names.
    _KEY: ClassVar[tuple[str, ...]] = ()

    name: str

    def __init_subclass__(cls, table: str | None = None, key: str | tuple[str, ...] = ()) -> None:
        cls._TABLE, cls._KEY = table, (key,) if isinstance(key, str) else key

    @written_out
    def resolve(self, me: Player, column: str = "") -> None:
        """Do what its printed text says, for this player. `column` names one of several columns of text."""
        plan().text.hooks.resolve(self, me, column)


class Card(Tabled):
    """A row of a table, or one copy of that row in a pile."""

    _ROOM = MOST_COPIES
    _MADE_IN_PLAY = True
    _SORT = Sort.CARD

    count: int = 1

    #: Rows are numbered first among the copies. A redeal changes this, and with it every column.
    _row: Small = 0
    _pile: Pile[Card] | None = None
    _seen: Small = 0
    #: Seats that may not know which card this is, but know all the cards that its owner has among its like.
    _counted: Small = 0
    #: Copies of one cohort were shuffled together, so those who have not seen them since cannot tell them apart.
    _cohort: Medium = 0
    #: The number of the shuffle that it was last in, and the history's length then.
    _shuffle: Medium = 0
    _shuffled_at: Small = 0
    #: Rows with the same class and back have the same number.
    _back: Small = fixed()

    @classmethod
    def rows(cls) -> list[Self]:
        """One card for each row of the table, in its order. These are in no pile, and cannot be moved."""
        return rows_of(cls)

    @property
    def holder(self) -> Any:
        """The player whose pile it is in, or None."""
        pile = self._pile
        return None if pile is None or pile._owner == NO_OWNER else the_game().players[pile._owner]

    @any_cards
    def move_to(self, pile: Pile[Any], bottom: bool = False) -> None:
        if self._pile is None:
            raise RuleError("this card is a row of the table, and in no pile. Make a copy with pile.add(row, 1)")
        source, seen = some(self._pile), self._seen
        source._lift(self)
        pile._put(self, source, bottom)
        if source._exposed:
            source._cover_tracks(self, seen, pile)
        tell("moved", [self], source, pile)

    @any_cards
    def show(self, to: Player | None = None) -> None:
        """Let one player see this card, or all of them."""
        self._seen |= EVERYONE if to is None else 1 << number_of(to)
        if self._pile is not None:
            self._pile._expose(self)
        tell("shown", self, to)

    @written_out
    def has(self, keyword: str) -> bool:
        """Whether it has a `@keyword`, printed or given."""
        return self.keyword(keyword) > 0

    @written_out
    def keyword(self, keyword: str) -> int:
        """The number of a keyword such as "Armour {n}", or 0."""
        return plan().text.hooks.keyword_on(self, keyword)  # type: ignore[no-any-return]

    @any_cards
    def _key(self, seat: int) -> int:
        """What a seat can tell of it: its pile, its face or else its back, and its counters."""
        key = self._row if self._seen >> seat & 1 else MOST_ROWS + self._back
        key += 2 * MOST_ROWS * (number_of(self._pile) + 1 if self._pile is not None else 0)
        for name in unrolled(plan().card_counters):
            key = mix(key + 1) ^ plain_key(getattr(self, name))
        return key


def _change_hands(card: Card, giver: int) -> None:
    """Those who did not see what a player gave away can no longer count what it has left."""
    card._counted = 0
    if giver != NO_OWNER and card._seen != EVERYONE:
        for name in unrolled(plan().player_piles):
            for kept in getattr(the_game().players[giver], name)._cards:
                kept._counted &= card._seen


def plain_key(value: Any) -> int:
    """A number that tells a field's or an option's value from the others of its type."""
    if value is None:
        return -1
    known = some(value)
    if isinstance(known, Thing | str):
        return number_of(known)
    if isinstance(known, float):
        return int(known) if known == int(known) else mix(int(known * 2**20))
    return int(known)


class Copies(Single):
    #: The rows of all card tables together, and then the copies made so far.
    rows: Small = fixed()
    made: Small = 0
    shuffles: Medium = 0
    cohorts: Medium = 0
    #: How many `at_once` blocks are open, and the cards that stay unseen until they end.
    together: Small = 0
    withheld: list[Card] = own_list()
    #: While a game is imagined again, the seat that imagines it, plus 1.
    imagined_by: Small = 0
    #: While a dealt card is tested: the seat plus 1, and pairs of a row plus 1 and the row that the seat gets for it.
    tested: Small = 0
    exchanges: int = 0

    def exchange(self, card: Card) -> None:
        left, mask = self.exchanges, (1 << ROW_BITS) - 1
        while left:
            if card._row == (left & mask) - 1:
                card._row = left >> ROW_BITS & mask
            left >>= 2 * ROW_BITS

    def new(self, card: C) -> C:
        number = self.rows + self.made
        if number >= MOST_COPIES:
            raise RuleError("a game has room for 4,096 cards. Move old cards back instead of adding new ones")
        self.made += 1
        copy, row = blank_copy(card, number), numbered(Card, card._row)
        copy._row, copy._shuffle, copy._shuffled_at = card._row, 0, 0
        copy._counted = 0 if plan().adds_in_secret else EVERYONE
        for name in unrolled(plan().card_counters):
            setattr(copy, name, getattr(row, name))
        return copy

    def mingle(self, cards: list[C]) -> int:
        """Make one cohort of these cards, and of all that any unseen one among them might have been."""
        self.cohorts += 1
        for card in cards:
            if card._seen != EVERYONE and card._cohort != self.cohorts:
                merged = card._cohort
                for number in range(self.rows, self.rows + self.made):
                    if numbered(Card, number)._cohort == merged:
                        numbered(Card, number)._cohort = self.cohorts
            card._cohort = self.cohorts
        return self.cohorts

    def reveal_withheld(self) -> None:
        for card in self.withheld:
            card._seen |= some(card._pile)._watchers()
        self.withheld.clear()


class Pile(Thing, Generic[C]):
    """Cards in order. Declare one as a field of the game, a player or a place."""

    _ROOM = 4096
    _SORT = Sort.PILE

    #: The top is the list's end.
    _cards: list[C] = own_list()
    _owner: Small = fixed()
    _viewers: Small = fixed()
    _by_team: bool = fixed()
    _refill: Pile[C] | None = fixed()
    _active: bool = fixed()
    _salt: int = fixed()
    _draws: Medium = 0
    #: Seats that may not look at this hand, and yet may know a card in it.
    _exposed: Small = 0

    def __init__(
        self,
        *,
        seen_by: Literal["all", "owner", "team", "nobody"] = "all",
        refill: str | None = None,
        active: bool = False,
    ) -> None:
        vars(self).update(_declared={"seen_by": seen_by, "refill": refill, "active": active})

    @property
    @only_looks
    def top(self) -> C | None:
        if not self._cards and not the(Peeking).only_looking:
            self._replenish()
        return self._cards[-1] if self._cards else None

    def __len__(self) -> int:
        return len(self._cards)

    def __iter__(self) -> Iterator[C]:
        return iter(self._cards[::-1])

    def __contains__(self, card: C | None) -> bool:
        return card is not None and card._pile is self

    @overload
    def __getitem__(self, place: int) -> C: ...
    @overload
    def __getitem__(self, place: slice) -> list[C]: ...
    def __getitem__(self, place: int | slice) -> C | list[C]:
        """Counted from the top."""
        if isinstance(place, slice):
            return list(self)[place]
        if not -len(self._cards) <= place < len(self._cards):
            raise RuleError("the pile has no card at that place")
        return self._cards[len(self._cards) - 1 - place if place >= 0 else -1 - place]

    def fill(self, kind: type[C]) -> None:
        """Add `count` copies of each row of a table, and shuffle."""
        for row in kind.rows():
            self._add(row, row.count)
        self._shuffle()
        tell("filled", self)

    def add(self, row: C, copies: int = 1) -> None:
        """Put new copies of a row, or of a card, on top."""
        self._add(row, copies)
        tell("added", self, max(copies, 0))

    def shuffle(self) -> None:
        self._shuffle()
        tell("shuffled", self, None)

    @any_cards
    def deal(self, target: Pile[Any], n: int = 1) -> None:
        """Move cards from the top, one at a time, for as long as there are any."""
        for _ in range(n):
            if not self._cards:
                self._replenish()
                if not self._cards:
                    return
            card = self._cards.pop()
            target._put(card, self, False)
            tell("moved", [card], self, target)

    @any_cards
    def move_all(self, target: Pile[Any]) -> None:
        """Put the whole pile on top of another, in its order."""
        if target is self:
            return
        for card in self._cards:
            target._put(card, self, False)
        tell("moved", self._cards[::-1], self, target)
        self._cards.clear()
        self._exposed = 0

    @any_cards
    def _watchers(self) -> int:
        watchers = self._viewers
        if plan().has_team_piles and self._by_team:
            owner = the_game().players[self._owner]
            for player in the_game().players:
                if player._sides_with(owner):
                    watchers |= 1 << number_of(player)
        return watchers

    @any_cards
    def _expose(self, card: Card) -> None:
        if self._viewers != 0:
            self._exposed |= card._seen & ~self._viewers

    @moves_cards
    @any_cards
    def _add(self, row: C, copies: int) -> None:
        made = the(Copies)
        for _ in range(copies):
            card = made.new(row)
            if made.tested and made.tested == self._owner + 1:
                made.exchange(card)
            # Until they are shuffled, the cards that were made in one pile might be any of each other.
            card._pile, card._seen, card._cohort = self, self._watchers(), -1 - number_of(self)  # type: ignore[assignment]
            self._cards.append(card)

    @moves_cards
    @any_cards
    def _put(self, card: Any, source: Pile[Any], bottom: bool) -> None:
        card._pile = self
        if plan().text.is_used and source._active and not self._active:
            plan().text.hooks.card_left_play(card, source._owner, self._owner)
        if plan().has_at_once and the(Copies).together and source._owner != NO_OWNER:
            the(Copies).withheld.append(card)
        else:
            card._seen |= self._watchers()
        self._expose(card)
        if the(Copies).tested and source._owner != self._owner and the(Copies).tested == self._owner + 1:
            the(Copies).exchange(card)
        if source._owner != self._owner and not is_unwatched():
            _change_hands(card, source._owner)
        if bottom:
            self._cards.insert(0, card)
        else:
            self._cards.append(card)

    @moves_cards
    @any_cards
    def _lift(self, card: Card) -> None:
        cards = self._cards
        if len(cards) <= SMALL_PILE:  # Going through all of it is quicker than a stop that cannot be foreseen.
            kept = 0
            for place in range(len(cards)):
                cards[kept] = other = cards[place]
                kept += other is not card
            cards.pop()
            return
        carried = cards.pop()
        place = len(cards)
        while carried is not card:
            place -= 1
            carried, cards[place] = cards[place], carried

    @any_cards
    def _cover_tracks(self, card: Any, seen_before: int, target: Pile[Any]) -> None:
        """A card has left this hand. Take away what outsiders could know only by following that very copy."""
        outsiders = self._exposed & ~self._watchers()
        # They saw a card like one that they knew to be here, and must take it for that one.
        surprised = outsiders & target._watchers() & ~seen_before
        # They did not see which card left, so they no longer know which stayed.
        lost = outsiders & ~target._watchers() if self._cards else 0
        if lost and not is_unwatched():
            card._cohort = the(Copies).mingle([card, *self._cards])
        card._seen &= ~lost
        seen = 0
        for other in self._cards:
            mistaken = other._seen & surprised if other._row == card._row else 0
            if mistaken and not is_unwatched():
                other._cohort = card._cohort
            surprised &= ~mistaken
            other._seen &= ~(lost | mistaken)
            seen |= other._seen
        self._exposed = seen & ~self._viewers if self._viewers else 0

    @moves_cards
    @any_cards
    def _shuffle(self) -> None:
        cards, key, draws = self._cards, the(Chance).key ^ self._salt, self._draws
        # Each shuffle has a stream, so that one more card in an early shuffle does not shift all the later ones.
        stream = derive(key, draws)
        self._draws = draws + 1
        for place in range(1, len(cards)):
            other = scaled(derive(stream, place), place + 1)
            cards[place], cards[other] = cards[other], cards[place]
        if self._viewers == EVERYONE:
            return
        if not is_unwatched():
            the(Copies).mingle(cards)
            the(Copies).shuffles += 1
            counted = EVERYONE
            for card in cards:
                counted &= card._seen | card._counted
            for card in cards:
                card._counted = counted
            if plan().imagines_again:
                the_game()._after_shuffle(cards)
        watchers = self._watchers()
        for card in cards:
            card._seen = watchers
        self._exposed = 0

    @any_cards
    def _replenish(self) -> None:
        if self._refill is not None and self._refill._cards:
            source = some(self._refill)
            for card in source._cards:
                self._put(card, source, False)
            source._cards.clear()
            self._shuffle()
            tell("shuffled", self, source)
