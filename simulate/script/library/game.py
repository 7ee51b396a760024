"""The game itself: its turns, its dice and its endings."""

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, Generic, NoReturn, TypeVar

from evenhand.simulate.records.streams import as_fraction
from evenhand.simulate.script.library.bridge import (
    HERE,
    RuleError,
    finish,
    listed,
    located,
    narration,
    plan,
    some,
    tell,
    the,
)
from evenhand.simulate.script.library.cards import Copies
from evenhand.simulate.script.library.chance import Chance, is_unwatched
from evenhand.simulate.script.library.declarations import fixed
from evenhand.simulate.script.library.peeking import Peeking
from evenhand.simulate.script.library.players import Player
from evenhand.simulate.script.library.things import Single, Thing
from evenhand.simulate.script.runtime.observing import remember_sights
from evenhand.simulate.script.runtime.views import after_shuffle, remember_views

UNCHECKED = True

P = TypeVar("P", bound=Player)
T = TypeVar("T")

# The endings of a script that names none.
WIN, SCORE, DRAW, LOSS, CUTOFF = "win", "score", "draw", "loss", "cutoff"


class AtOnce(Single):
    def __enter__(self) -> None:
        if the(Copies).together == 0 and not is_unwatched():
            remember_views()
            remember_sights()
        the(Copies).together += 1
        tell("began_at_once")

    def __exit__(self, *_: object) -> None:
        the(Copies).together -= 1
        if the(Copies).together == 0:
            the(Copies).reveal_withheld()
        tell("ended_at_once")


class Game(Thing, Generic[P]):
    """A script is a subclass with a method `play`, which tells the rules from the set-up to the ending."""

    _ROOM = 1

    #: What reports call the game, if not by its class's name.
    title: ClassVar[str] = ""
    #: The player counts: a range, or one number. The first is the usual one.
    seats: ClassVar[Iterable[int] | int] = 2
    #: For one side in all: "highest score", "lowest score" or "fewest turns".
    aim: ClassVar[str | None] = None
    #: A game is cut off, with no winner, after so many turns or choices.
    most_turns: ClassVar[int] = 10_000
    most_choices: ClassVar[int] = 20_000
    #: Kilobytes for all piles and lists together, if the usual 48 are too few.
    list_room: ClassVar[int | None] = None
    #: For printed text: each icon or other spelling, and the words that it stands for.
    icons: ClassVar[dict[str, str]] = {}
    #: For printed text: what this game always means by a wording that games use in different ways.
    conventions: ClassVar[dict[str, str]] = {}

    players: list[P] = fixed(items=8)
    #: Turns begun.
    turn: int = 0
    _ending: str = ""

    def play(self) -> None:
        raise NotImplementedError

    @classmethod
    def step_machine(cls, lists: Any = ()) -> Any:
        """The `kit.Game` that the engine plays, with a study's priority lists compiled in."""
        from evenhand.simulate.script.machine import step_machine_of

        return step_machine_of(cls, lists)

    def turns(self, first: P | None = None) -> Iterator[P]:
        """Go round for ever, counting turns and passing over those who are out."""
        me = self._first_turn(first)
        while True:
            yield me
            me = self._next_turn(me)

    def at_once(self) -> AtOnce:
        """No seat learns what another chose or did in the `with` block until it ends."""
        return the(AtOnce)

    def roll(self, sides: int = 6, *, at: Any = HERE) -> int:
        if sides < 1:
            raise RuleError("a die needs one side or more")
        site = located(at)
        face = the(Chance).below(site, sides) + 1
        tell("rolled", face, site)
        return face

    def chance(self, p: float, *, at: Any = HERE) -> bool:
        """True with this chance, from 0 to 1."""
        if not 0 <= p <= 1:
            raise RuleError("a chance lies between 0 and 1, so 30% is 0.3")
        site = located(at)
        happens = as_fraction(the(Chance).word(site)) < p
        tell("chanced", p, happens, site)
        return happens

    def pick(self, options: Iterable[T], *, at: Any = HERE) -> T:
        """One entry at random. An entry that is there twice is twice as likely."""
        site, given = located(at), listed(options)
        if len(given) == 0:
            raise RuleError("there is nothing to pick from. Check for that first")
        picked = given[the(Chance).below(site, len(given))]
        tell("picked", picked, site)
        return picked

    @narration
    def say(self, text: str) -> None:
        """Add a line to the replay."""
        tell("said", text)

    def win(self, player: P | list[P] | None = None, *, team: str = "", ending: str = WIN) -> NoReturn:
        """End the game with a win for a player's side, for a team, or shared by the sides of a list of players.

        With none of these, the one side of a co-operative or solo game wins.
        """
        if player is None and not team and not self._is_one_side():
            raise RuleError("say who wins, as in self.win(me). Only a game of one side may leave that out")
        for other in self.players:
            other._win = float(other.team == team if team else player is None or _sides_with_any(other, some(player)))
        self._share_win(ending)

    def highest_score_wins(self, ending: str = SCORE) -> NoReturn:
        self._best_score_wins(1, ending)

    def lowest_score_wins(self, ending: str = SCORE) -> NoReturn:
        self._best_score_wins(-1, ending)

    def nobody_wins(self, ending: str = "") -> NoReturn:
        self._end(ending or (LOSS if self._is_one_side() else DRAW))

    def _best_score_wins(self, sign: int, ending: str) -> NoReturn:
        best = max(sign * self._side_score(player) for player in self.players)
        for player in self.players:
            player._win = float(sign * self._side_score(player) == best)
        self._share_win(ending)

    def _side_score(self, player: P) -> int:
        return sum(mate.score for mate in self.players if mate._sides_with(player))

    def _is_one_side(self) -> bool:
        return all(player._sides_with(self.players[0]) for player in self.players)

    def _share_win(self, ending: str) -> NoReturn:
        sides = 0
        for player in self.players:
            if player._win and not any(mate.seat < player.seat and mate._sides_with(player) for mate in self.players):
                sides += 1
        if sides == 0:
            raise RuleError("no player is on the side that wins. For a game that nobody wins, call nobody_wins()")
        for player in self.players:
            player._win /= sides
        self._end(ending)

    def _end(self, ending: str) -> NoReturn:
        self._ending = ending
        finish()

    def _whole_game(self) -> None:
        self.play()
        raise RuleError("play() came to its end with no result. Call self.win(...) or self.highest_score_wins()")

    def _first_turn(self, first: P | None) -> P:
        me = self.players[0] if first is None else some(first)
        if plan().text.is_used:
            plan().text.hooks.lead(me.seat - 1)
        return self._begin_turn(me)

    def _next_turn(self, me: P) -> P:
        if plan().text.is_used:
            return self._begin_turn(self.players[plan().text.hooks.end_turn(me.seat - 1)])
        return self._begin_turn(self.players[me.seat if me.seat < len(self.players) else 0])

    def _begin_turn(self, me: P) -> P:
        passed = 0
        while me.out:
            me, passed = self.players[me.seat if me.seat < len(self.players) else 0], passed + 1
            if passed == len(self.players):
                raise RuleError("every player is out, so nobody can take a turn. End the game before that")
        if self.turn >= self.most_turns:
            self._end(CUTOFF)
        tell("turn_began", me)
        self.turn += 1
        the(Peeking).hidden_from = 0
        if plan().text.is_used:
            plan().text.hooks.start_turn(me.seat - 1)
        return me

    def _after_shuffle(self, cards: list[Any]) -> None:
        after_shuffle(cards)


def _sides_with_any(player: Player, winners: Any) -> bool:
    if isinstance(winners, Player):
        return player._sides_with(winners)
    return any(player._sides_with(winner) for winner in winners)
