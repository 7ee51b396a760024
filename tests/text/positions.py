"""Sets up a position of a script in plain Python, with scripted answers, to see what one text does."""

from contextlib import contextmanager
from functools import cache
from pathlib import Path

from evenhand.simulate.script.library.asking import DECLINED, Asking, Option
from evenhand.simulate.script.plain.box import Box
from evenhand.simulate.script.plain.table import Table
from evenhand.simulate.studies.study import load_study

HERE = Path(__file__).parent


@cache
def study_of(folder):
    return load_study(HERE / folder)


class Position:
    def __init__(self, table, decide):
        self.table, self.game, self.players = table, table.game, table.game.players
        self.me, self.rival = self.players[:2]
        self.rows = {str(row.name): row for row in table.rows_of(table.plan.card_classes[0])}
        #: Each question that was asked: the seat from 1, its label and its options.
        self.asked = []
        self.answers = []
        self._decide = decide or (lambda *_: self.answers.pop(0))
        table._answer = self._answer

    def _answer(self, seat, count):
        places = [self.table.numbered(Option, number).place for number in range(count)]
        names = ["nothing" if place == DECLINED else str(self.table.options[place]) for place in places]
        self.asked.append((seat + 1, str(self.table.single(Asking).question), names))
        answer = self._decide(*self.asked[-1])
        return answer if isinstance(answer, int) else names.index(answer)

    def put(self, pile, cards):
        """Names with spaces between, from the top."""
        for name in reversed(cards.split()):
            pile.add(self.rows[name], 1)
        return pile.top

    def play(self, name, *answers, me=None):
        """Every answer must be used. A number is an option's place, so 0 accepts an offer."""
        me = me or self.me
        self.answers += answers
        card = self.put(me.hand, name)
        self.game.play_card(me, card)
        assert not self.answers
        return card

    def use(self, *answers, me=None):
        self.answers += answers
        used = (me or self.me).use_ability()
        assert not self.answers
        return used


def names(pile):
    return " ".join(str(card.name) for card in pile)


@contextmanager
def position(folder, cells=None, decide=None, key=0):
    variant = study_of(folder).base.vary(cells or {})
    table = Table(Box(variant.game.script.plan, variant.settings, variant.tables), key, heroes=(0, 1, 2))
    with table.in_use():
        yield Position(table, decide)


@contextmanager
def workshop(cells=None, key=0, **texts):
    """Each player has 10 health, 3 gold and three cards to draw."""
    with position(
        "workshop", {f"cards.{name}.text": text for name, text in texts.items()} | (cells or {}), key=key
    ) as at:
        for me in at.players:
            me.health, me.gold = 10, 3
            at.put(me.deck, "Penny Ruby Delta")
        yield at


@contextmanager
def arena(**texts):
    """A Bear has 3 attack, a Wolf and a Ram 2, and other Beasts 1. Everyone has 20 health."""
    with position("arena", {f"cards.{name}.text": text for name, text in texts.items()}) as at:
        yield at
