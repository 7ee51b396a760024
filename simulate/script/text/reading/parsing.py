"""Finds every reading of a row of words under a set of patterns.

The patterns of each kind share one trie, and what is found at each word is remembered, so a sentence takes a fraction
of a millisecond. Lark's Earley parser also finds every reading, but takes longer with a grammar of six rules.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from evenhand.simulate.script.text.reading.tokens import Token, stem_of, stems_of
from evenhand.simulate.script.text.vocabulary import Vocabulary

MOST_READINGS, MOST_WILD = 6, 8
NUMBER, ANY_WORD = "#", "*"
#: Kinds that match whatever stands there: one word, several within a clause, and all that are left.
WILD = ("word", "words", "rest")
PLAIN_VERBS = stems_of("draw gain lose discard deal")
AFTERWORDS = stems_of("once where limit use only any")


@dataclass(frozen=True)
class Slot:
    name: str
    kind: str


class Several(list[Any]):
    """What a rule builds when its words can be read in more ways than one."""


#: Gets the parse and the slots by name. Gives a value, several, or None where the words make no sense in this game.
Builder = Callable[..., Any]
BuilderT = TypeVar("BuilderT", bound=Builder)
Path = tuple[str | Slot, ...]
#: Where a reading ends, its value, and how many of its words are the game's own.
Found = tuple[int, Any, int]


class Node:
    __slots__ = ("builders", "slots", "words")

    def __init__(self) -> None:
        self.words: dict[str, Node] = {}
        self.slots: dict[Slot, Node] = {}
        self.builders: list[tuple[Builder, int]] = []


def paths_of(pattern: str) -> list[Path]:
    """Every way through a pattern of words, `{kind}`, `{name:kind}`, `[optional]` and `(one|other)`."""
    pieces = re.findall(r"\{[^}]*\}|[\[\]()|]|[^\s\[\]()|{]+", pattern)[::-1]

    def alternatives() -> list[Path]:
        done: list[Path] = []
        paths: list[Path] = [()]
        while pieces and (piece := pieces.pop()) not in ")]":
            if piece == "|":
                done, paths = done + paths, [()]
            elif piece in "([":
                inner = alternatives() + [()] * (piece == "[")
                paths = [path + more for path in paths for more in inner]
            else:
                name, _, kind = piece[1:-1].partition(":")
                item = Slot(name, kind or name) if piece[0] == "{" else stem_of(piece)[0]
                paths = [(*path, item) for path in paths]
        return done + paths

    return alternatives()


class Rules:
    def __init__(self) -> None:
        self.roots: dict[str, Node] = {}

    def add(self, kind: str, paths: Iterable[Path], builder: Builder, own: bool = False) -> None:
        for path in paths:
            node = self.roots.setdefault(kind, Node())
            for item in path:
                edges: dict[Any, Node] = node.slots if isinstance(item, Slot) else node.words
                node = edges.get(item) or edges.setdefault(item, Node())
            weight = 1 + sum(isinstance(item, str) for item in path) if own else 0
            if (builder, weight) not in node.builders:
                node.builders.append((builder, weight))

    def with_optional(self, word: str, but_in: str = "") -> "Rules":
        """The same rules, in which this word may be left out of all kinds but one."""
        found = Rules()
        for kind, root in self.roots.items():
            found.roots[kind] = Node()
            _copy(root, found.roots[kind], "" if kind == but_in else word)
        return found

    def rule(self, kind: str, *patterns: str) -> Callable[[BuilderT], BuilderT]:
        def register(builder: BuilderT) -> BuilderT:
            self.add(kind, (path for pattern in patterns for path in paths_of(pattern)), builder)
            return builder

        return register

    def words(self, kind: str, meanings: dict[str, Any]) -> None:
        """Patterns with no slots, each with its value."""
        for pattern, value in meanings.items():
            self.add(kind, paths_of(pattern), constant(value))


def _copy(node: Node, onto: Node, optional: str) -> None:
    onto.builders += [one for one in node.builders if one not in onto.builders]
    for word, after in node.words.items():
        _copy(after, onto.words.get(word) or onto.words.setdefault(word, Node()), optional)
    for slot, after in node.slots.items():
        _copy(after, onto.slots.get(slot) or onto.slots.setdefault(slot, Node()), optional)
    if (after_it := node.words.get(optional)) and not after_it.builders:
        _copy(after_it, onto, optional)


def constant(value: Any) -> Builder:
    return lambda _parse, **_slots: value


def _starts_a_span(tokens: Sequence[Token]) -> bool:
    stems = [token.stem for token in tokens]
    return (
        stems[0] == "until"
        or (stems[0] == "this" and stems[-1] in ("turn", "round", "game"))
        or stems == ["for", "the"]
    )


def _ends_clauses(tokens: Sequence[Token]) -> bool:
    """At the end of a sentence or an option, or before a last word on the whole of it."""
    return tokens[0].stem in ("", ";", "•", "instead") or tokens[tokens[0].stem == ","].stem in AFTERWORDS


#: Kinds that look at the words themselves. All but "number" take up none, and a slot named "_" is not handed over.
TERMINALS: dict[str, Callable[[Sequence[Token], int], Any]] = {
    "number": lambda tokens, at: tokens[at].value,
    "plural": lambda tokens, at: tokens[at - 1].inflected or None,
    "singular": lambda tokens, at: not tokens[at - 1].inflected or None,
    "drawn": lambda tokens, at: tokens[at].icon or None,
    "signed": lambda tokens, at: tokens[at].stem in ("+", "-") or None,
    "voice": lambda tokens, at: "sign" if tokens[at].stem in ("+", "-") else "s" if tokens[at].inflected else "bare",
    "the end": lambda tokens, at: tokens[at].stem in ("", ";", "•") or None,
    "before or": lambda tokens, at: "or" in (token.stem for token in tokens[at : at + 2]) or None,
    "before and": lambda tokens, at: tokens[at].stem == "and" or None,
    "before no and": lambda tokens, at: tokens[at].stem not in ("and", "or") or None,
    "before no noun": lambda tokens, at: tokens[at].stem in ("", ",", ";", "and", "or", "for", "if", "then") or None,
    "before a place": lambda tokens, at: tokens[at].stem in ("in", "into", "on", "onto", "back") or None,
    "before a span": lambda tokens, at: _starts_a_span(tokens[at : at + 2]) or None,
    "before no span": lambda tokens, at: not _starts_a_span(tokens[at : at + 2]) or None,
    "last of its clauses": lambda tokens, at: _ends_clauses(tokens[at : at + 2]) or None,
    "before instead": lambda tokens, at: tokens[at].stem == "instead" or None,
    "before a stop": lambda tokens, at: tokens[at].stem in ("", ",", ":") or None,
    "before a clause": lambda tokens, at: tokens[at].stem in ("", ",", ";", "and", "then") or None,
    "before no object": lambda tokens, at: tokens[at].stem in ("", ",", ":", "and", "then", "to") or None,
    "after a comma": lambda tokens, at: (at > 0 and tokens[at - 1].stem == ",") or None,
    "before no target": lambda tokens, at: tokens[at].stem not in ("to", "instead") or None,
    "after you": lambda tokens, at: (at > 0 and tokens[at - 1].stem == "you") or None,
    "before for free": lambda tokens, at: [token.stem for token in tokens[at : at + 2]] == ["for", "free"] or None,
    "before a place to go": lambda tokens, at: tokens[at].stem in ("to", "into", "back") or None,
    "before when": lambda tokens, at: tokens[at].stem in ("when", "whenever") or None,
    "before a word": lambda tokens, at: tokens[at].stem.isalpha() or None,
    "before a colon": lambda tokens, at: tokens[at].stem == ":" or None,
    "after a stop": lambda tokens, at: (at > 0 and tokens[at - 1].stem == ":") or None,
    "before a verb": lambda tokens, at: (tokens[at].stem in PLAIN_VERBS and not tokens[at].inflected) or None,
    "the start": lambda _tokens, at: at == 0 or None,
    "at": lambda _tokens, at: at,
}


#: A slot's name and kind, its look at the words if it is a terminal, and what follows it.
Way = tuple[str, str, Callable[[Sequence[Token], int], Any] | None, Node]


class Grammar:
    """The built-in rules and one game's."""

    def __init__(self, vocabulary: Vocabulary, *rules: Rules) -> None:
        self.vocabulary = vocabulary
        self.roots: dict[str, list[Node]] = {}
        for some in rules:
            for kind, root in some.roots.items():
                self.roots.setdefault(kind, []).append(root)
        self._openers: dict[str, set[str]] = {kind: set() for kind in self.roots} | {"number": {NUMBER}}
        self._openers |= {kind: {ANY_WORD} for kind in WILD}
        size = -1
        while size < (size := sum(map(len, self._openers.values()))):
            for kind, roots in self.roots.items():
                self._openers[kind].update(*map(self._first_words, roots))
        self.ways: dict[tuple[Node, str], list[Way]] = {}

    def _first_words(self, node: Node) -> set[str]:
        words = {NUMBER if word.isdecimal() else word for word in node.words}
        for slot, after in node.slots.items():
            takes_no_words = slot.kind in TERMINALS and slot.kind != "number"
            words |= self._first_words(after) if takes_no_words else self._openers.get(slot.kind, set())
        return words

    def ways_on(self, node: Node, word: str) -> list[Way]:
        """The slots that can start with this word. A look at the words is passed over if nothing after it can."""
        found = self.ways[node, word] = []
        for slot, after in node.slots.items():
            look = TERMINALS.get(slot.kind)
            if look and slot.kind != "number":
                is_open = bool(after.builders or {word, ANY_WORD} & self._first_words(after)) or self._may_end(after)
            else:
                is_open = not {word, ANY_WORD}.isdisjoint(self._openers.get(slot.kind, ()))
            found += [(slot.name, slot.kind, look, after)] * is_open
        return found

    def _may_end(self, node: Node) -> bool:
        looks = (after for slot, after in node.slots.items() if slot.kind in TERMINALS and slot.kind != "number")
        return any(after.builders or self._may_end(after) for after in looks)


class Parse:
    def __init__(self, grammar: Grammar, tokens: Sequence[Token], inside: tuple[str, ...] = ()) -> None:
        self.grammar = grammar
        self.vocabulary = grammar.vocabulary
        self.tokens = [*tokens, Token("", 0, 0)]
        #: The keywords whose meaning this is, so that none can stand for itself.
        self.inside = inside
        self._words = [token.stem if token.value is None else NUMBER for token in self.tokens]
        self._found: dict[tuple[str, int], list[Found]] = {}

    def whole(self, kind: str) -> list[Any]:
        """Each reading of all the words."""
        return [value for end, value, _ in self.find(kind, 0) if end == len(self.tokens) - 1]

    def find(self, kind: str, at: int) -> list[Found]:
        found = self._found.get((kind, at))
        if found is None:
            # A rule that starts with its own kind sees nothing there, and so cannot loop.
            self._found[kind, at] = []
            found = self._wild(kind, at) if kind in WILD else []
            for root in self.grammar.roots.get(kind, ()):
                self._walk(root, at, {}, 0, found)
            self._found[kind, at] = found = _best(found) if len(found) > 1 else found
        return found

    def _wild(self, kind: str, at: int) -> list[Found]:
        last = len(self.tokens) - 1
        if kind == "rest":
            return [(last, True, 0)] * (at < last)
        end = next(end for end in range(at, last + 1) if self.tokens[end].stem in ("", ",", ":", ";", "•"))
        return [(stop, True, 0) for stop in range(at + 1, min(end, at + (1 if kind == "word" else MOST_WILD)) + 1)]

    def _walk(self, node: Node | None, at: int, slots: dict[str, Any], score: int, found: list[Found]) -> None:
        tokens, known = self.tokens, self.grammar.ways
        while node:
            for builder, weight in node.builders:
                value = builder(self, **slots)
                if type(value) is Several:
                    found += ((at, one, score + weight) for one in value)
                elif value is not None:
                    found.append((at, value, score + weight))
            if node.slots:
                ways = known.get((node, self._words[at]))
                for name, kind, look, after in self.grammar.ways_on(node, self._words[at]) if ways is None else ways:
                    if look is None:
                        for end, value, weight in self.find(kind, at):
                            self._walk(
                                after, end, slots if name == "_" else {**slots, name: value}, score + weight, found
                            )
                    elif (value := look(tokens, at)) is not None:
                        filled = slots if name == "_" else {**slots, name: value}
                        self._walk(after, at + (kind == "number"), filled, score, found)
            node, at = node.words.get(tokens[at].stem), at + 1


def _best(every: list[Found]) -> list[Found]:
    """Of the readings of the same words, the different ones that use most of the game's own."""
    by_end: dict[int, list[Found]] = {}
    for one in every:
        rivals = by_end.setdefault(one[0], [])
        if not rivals or one[2] > rivals[0][2]:
            rivals[:] = [one]
        elif one[2] == rivals[0][2] and len(rivals) < MOST_READINGS and one not in rivals:
            rivals.append(one)
    return [one for rivals in by_end.values() for one in rivals]
