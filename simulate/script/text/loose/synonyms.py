"""Words that mean the same in every game, unless the game has a use of its own for them."""

from collections.abc import Sequence

from evenhand.simulate.script.text.reading.parsing import paths_of
from evenhand.simulate.script.text.reading.tokens import PLAIN, Token, stems_of
from evenhand.simulate.script.text.vocabulary import Vocabulary

SYNONYMS = {
    "obtain|acquire|produce|generate": "gain",
    "loose": "lose",
    "redraw": "draw",
    "dmg|point of damage|damage point": "damage",
    "anyone|someone|anybody": "any player",
    "anyone else|someone else": "another player",
    "anyone else may": "each other player may",
    "a single": "a",
    "upto": "up to",
    "i|me|myself": "this",
    "opp": "opponent",
    "~|cardname": "this",
    "self|your self": "yourself",
    "have to": "must",
    "get to": "may",
    "nor": "or",
    "each 1 of": "each of",
    "will|automatically|simply|secretly|strictly|currently": "",
    "following turn": "next turn",
    "following round": "next round",
    "untill|til": "until",
    "(that|the same|a equal|a equivalent) (number|amount) of": "that many",
    "x being": "where x is",
    "new (card|1)": "cards",
    "equal to or (less|lower|fewer) than|(less|lower|fewer) than or equal to|< =|≤": "at most",
    "equal to or (more|greater|higher) than|(more|greater|higher) than or equal to|> =|≥": "at least",
    "=": "exactly",
    ">": "more than",
    "<": "less than",
    "- or -": "or",
    "in order to": "to",
    "as well as": "and",
    "(except [for]|excluding|not including|not counting|apart from|besides)": "other than",
    "grant": "give",
    "reshuffle": "shuffle",
    "(maximum|max) +": "max",
    "for the remainder of": "for the rest of",
    "(each|every) pair of": "every 2",
    "remainder": "rest",
    "from there": "from it",
    "under your control": "you control",
}


class Synonyms:
    def __init__(self, vocabulary: Vocabulary) -> None:
        own = set(filter(str.isalpha, vocabulary.own_words)) - set(
            stems_of("of or to the than a card you your from as 1 damage point")
        )
        self._plainer = {
            path: PLAIN.tokens(plainer)
            for pattern, plainer in SYNONYMS.items()
            for path in paths_of(pattern)
            if own.isdisjoint(path)
        }
        numbers = (*vocabulary.counters, *vocabulary.shared_counters, *vocabulary.columns, *vocabulary.card_counters)
        self._before_a_minus = {*stems_of("have get gain"), *(stem for name in numbers for stem in stems_of(name)[-1:])}
        if not own.isdisjoint(("additional", "extra")):
            self._plainer |= dict.fromkeys(paths_of("another|a second|1 more"), PLAIN.tokens("1 additional"))
        self._longest = max(map(len, self._plainer))

    def put_in(self, tokens: Sequence[Token]) -> tuple[Token, ...]:
        found, at = list[Token](), 0
        tokens = [
            token._replace(stem="-") if self._is_a_minus(tokens, place) else token for place, token in enumerate(tokens)
        ]
        while at < len(tokens):
            stems = tuple(token.stem for token in tokens[at : at + self._longest])
            size = next((size for size in range(len(stems), 0, -1) if stems[:size] in self._plainer), 0)
            if stems[0] == "redraw" and {"discard", "shuffle"}.isdisjoint(token.stem for token in tokens[:at]):
                size = 0  # Alone, it puts cards away too.
            plainer = self._plainer[stems[:size]] if size else [tokens[at]]
            # A verb keeps its ending, which tells whose it is.
            found += [
                one._replace(inflected=one.inflected or (one is plainer[0] and tokens[at].inflected)) for one in plainer
            ]
            at += size or 1
        return tuple(found)

    def _is_a_minus(self, tokens: Sequence[Token], at: int) -> bool:
        """As the dash of "gold - 1" is."""
        is_a_dash = tokens[at].stem == ":" and tokens[at].inflected and 0 < at < len(tokens) - 1
        return is_a_dash and tokens[at - 1].stem in self._before_a_minus and tokens[at + 1].value is not None
