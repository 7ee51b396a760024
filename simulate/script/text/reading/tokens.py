"""Cleans a text as it is really typed, into words that remember where they stood."""

import html
import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

NUMBER_WORDS = re.findall(
    r"\w+",
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen twenty",
)
LARGEST_NUMBER = 1_000_000
LINE, BULLET = "\n", "•"

IRREGULAR = {
    "an": "a", "has": "have", "is": "be", "are": "be", "am": "be", "does": "do", "dice": "die", "lives": "life",
    "elves": "elf", "dwarves": "dwarf", "wolves": "wolf", "thieves": "thief", "knives": "knife", "men": "man",
    "mice": "mouse", "his": "their", "her": "their", "he": "they", "she": "they", "him": "them", "its": "its",
    "this": "this", "as": "as", "was": "were", "till": "until", "&": "and",
}  # fmt: skip
SHORTENED = {"can't": "can not", "cannot": "can not", "won't": "will not", "it's": "it is", "that's": "that is"}
SHORTENED |= {"cant": "can not", "dont": "do not", "doesnt": "does not", "isnt": "is not"}
SIGNS = {
    "−": "-",
    "＋": "+",
    "–": "-",
    "‑": "-",
    "‐": "-",
    "—": ":",
    "→": ":",
    "=>": ":",
    ">>>": ":",
    ">>": ":",
    "->": ":",
    "-->": ":",
    "!": ".",
    "…": ".",
    "×": "x",
    "⇒": ":",
    "➡": ":",
}

#: An icon that is one of these in capitals, as "OR" or "AT", leaves the word itself alone.
SHORT_WORDS = frozenset(re.findall(r"\w+", "a all an and any as at be by do if in is it may no of on or to up"))
#: A bracket that starts in one of these ways is a rule, and no reminder.
NO_REMINDER = re.compile(
    r"\W*(up to|at (random|most|least)|once|twice|max|min|not\b|no more|instead|other|only|except|unless|round|or\b"
    r"|use\b|even if|and\b|random|limit|to a m|per\b|for each|each\b|but\b|optional|may\b|\d"
    r"|exclud|by pay|this turn\W*$|[^()]*\bafter use\b|single.use)",
    re.IGNORECASE,
)
#: Some sheets put a whole step in braces, as "{Gain 2 gold}", and no stop after it.
_STEP = r"\{[^\W\d_]+ +\d+ [^{}\n]+\}"
STEP_IN_BRACES = re.compile(rf"{_STEP}(?:(?P<step> *(?={_STEP}))|(?P<sentence> +(?=[A-Z][a-z])))")
GOING_ON = re.compile(r"(?:Or|And|If|For|Per|Unless|Instead|Until|While|When|This|To|From)\b")
PIECES = r"""
    (?P<line>(?:_x000D_)+\n?|\r\n?|\n|\\n|</?br\s*/?>|</?(?:p|div|ul|ol|hr)\s*/?>|</li>|[-_—–─=]{3,})
  | (?P<bullet>[•●▪◦‣·]|<li>|(?:^|(?<=\n))[ \t]*[-*–](?=[ \t]))
  | (?P<markup></?(?:b|i|u|em|strong|span|font|small|big|center|color|size|nobr)(?:[ =][^<>]{0,80})?>
      |\[/?(?:b|i|u)\]|\*+(?![ \t]*\d)|\*\*|[_`"“”„]|\((?:s|es)\)|&nbsp;|[\s\u200b-\u200d\ufe0f\ufeff\u00ad])
  | (?P<either>(?:his\s*(?:or|/)\s*her|he\s*(?:or|/)\s*she|him\s*(?:or|/)\s*her)\b)
  | (?P<icon>\{[^{}\n]{1,30}\}|\[[^\[\]\s]{1,30}\]|:[^\W\d][\w-]{0,29}:)
  | (?P<reminder>\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\])
  | (?P<number>\d{1,3}(?:,\d{3})+(?!\d)|\d+(?:\.\d+)?)
  | (?P<word>[^\W\d_]+(?:['’´‘][^\W\d_]+)?)
  | (?P<owner>(?<=s)['’])
  | (?P<joiner>(?<=[^\W\d_])-(?=[^\W\d_]))
  | (?P<dash>(?<=[\s*>])(?:[-–]|--)(?=\s))
  | (?P<sign>&\#?\w{2,8};|=>|--?>|>>>?|.)
"""


class Token(NamedTuple):
    #: What is matched: without case, plural or verb ending. A number's is its digits.
    stem: str
    start: int
    end: int
    value: int | None = None
    #: Whether it ended in the "s" of a plural or of a verb. Of a colon, whether it was typed as a dash.
    inflected: bool = False
    #: An icon with no number before it counts as one of its kind.
    icon: bool = False


@lru_cache(maxsize=2**14)
def stem_of(word: str) -> tuple[str, bool]:
    """The part that a word's forms share, and whether an "s" came off."""
    word = unicodedata.normalize("NFKC", word).casefold()
    inflected = word in ("has", "is", "does", "dice", "men", "mice") or word.endswith("ves")
    if word in IRREGULAR:
        word = IRREGULAR[word]
    elif len(word) > 2 and word.endswith("s") and not word.endswith(("ss", "us")):
        word, inflected = word[:-1], True
    if len(word) > 2:
        word = re.sub(r"(?<=[sxzio])e$|(?<=[cs]h)e$", "", word)
        word = re.sub(r"(?<=[^aeiou])y$", "i", word)
    return word, inflected


class Cleaner:
    def __init__(self, icons: Sequence[tuple[str, str]] = ()) -> None:
        self.icons = {icon.replace("\ufe0f", "").casefold(): words for icon, words in icons if icon.strip()}
        capitals = {icon.lower(): icon for icon, _ in icons if icon.isupper() and icon.lower() in SHORT_WORDS}
        spelt = [
            r"(?<![^\W\d_])" * icon[0].isalpha()
            + (f"(?-i:{capitals[icon]})" if icon in capitals else re.escape(icon))
            + r"(?:s?(?![^\W\d_]))" * icon[-1].isalpha()
            for icon in sorted(self.icons, key=len, reverse=True)
        ]
        named = f"(?P<named>{'|'.join(spelt)})|" if spelt else ""
        self.pieces = re.compile(named + PIECES, re.VERBOSE | re.IGNORECASE | re.DOTALL)

    def tokens(self, text: str) -> list[Token]:
        found = list(self._scan(text, 0, len(text)))
        return _counted(found, text) if any(token.icon for token in found) else found

    def reminders(self, text: str) -> list[str]:
        """The brackets that are skipped."""
        found = (match[0] for match in self.pieces.finditer(text) if match.lastgroup == "reminder")
        return [bracket for bracket in found if not NO_REMINDER.match(bracket)]

    def _scan(self, text: str, first: int, last: int) -> Iterator[Token]:
        for match in self.pieces.finditer(text, first, last):
            kind, piece, (start, end) = match.lastgroup, match[0], match.span()
            if kind == "word":
                for stem, value, inflected in _parts_of(piece):
                    yield Token(stem, start, end, value, inflected)
            elif kind == "number":
                digits = piece.replace(",", "")
                whole = digits.isdecimal() and len(digits) < 9 and int(digits) <= LARGEST_NUMBER
                yield Token(str(int(digits)), start, end, int(digits)) if whole else Token(piece, start, end)
            elif kind == "sign":
                sign = html.unescape(piece)
                yield Token(SIGNS.get(sign) or stem_of(sign)[0], start, end)
            elif kind in ("named", "icon"):
                yield from self._icon(piece, start, end, kind == "named")
                after = STEP_IN_BRACES.match(text, start, last)
                if after and not GOING_ON.match(text, after.end()):
                    yield Token("and" if after.lastgroup == "step" else ".", end, end)
            elif kind == "either":
                yield Token(stem_of(re.split(r"\W", piece)[0])[0], start, end)
            elif kind == "reminder" and NO_REMINDER.match(piece):
                yield from self._scan(text, start + 1, end - 1)
            elif kind in ("line", "bullet", "owner", "dash"):
                yield Token(
                    {"line": LINE, "bullet": BULLET, "owner": "'s", "dash": ":"}[kind], start, end, None, kind == "dash"
                )

    def _icon(self, piece: str, start: int, end: int, named: bool) -> Iterator[Token]:
        key = piece.casefold()
        words = self.icons.get(key, self.icons.get(key[:-1], piece)) if named else piece[1:-1]
        inner = (PLAIN if named else self).tokens(words)
        drawn = not piece[0].isalpha() and all(token.value is None for token in inner)
        drawn = drawn and any(token.stem.isalpha() for token in inner)
        for index, token in enumerate(inner):
            inflected = token.inflected if key in self.icons or not named else True
            # The number of "{2}" is part of the icon, and no cell: its span is empty. That of "{2 gold}" is a cell.
            span = (start, end if token.value is None else start)
            if token.value is not None and not named and " " in words.strip():
                span = (start + 1 + token.start, start + 1 + token.end)
            yield Token(token.stem, *span, token.value, inflected, drawn and index == 0)


@lru_cache(maxsize=2**14)
def _parts_of(word: str) -> list[tuple[str, int | None, bool]]:
    """The stem, value and ending of each word in one, such as "don't"."""
    word = re.sub("[’´‘]", "'", word).lower()
    if word in NUMBER_WORDS:
        return [(str(NUMBER_WORDS.index(word)), NUMBER_WORDS.index(word), False)]
    if "'" in word or word in SHORTENED:
        word = SHORTENED.get(word, word).replace("n't", " not").replace("'re", " are").replace("'ve", " have")
        word = word.replace("'s", " 's")
    return [(stem, None, inflected) for stem, inflected in map(stem_of, word.split())]


def _counted(tokens: list[Token], text: str) -> list[Token]:
    """Puts "$2" in the order "2 coins", and counts a row of like icons."""
    groups: list[list[Token]] = []
    for token in tokens:
        if groups and groups[-1][0].icon and token.start == groups[-1][0].start:
            groups[-1].append(token)
        else:
            groups.append([token])
    found: list[Token] = []
    at = 0
    while at < len(groups):
        group, run = groups[at], 1
        first = group[0]
        if first.icon and not (found and found[-1].value is not None):
            stems = [token.stem for token in group]
            while at + run < len(groups) and groups[at + run][0].icon and [t.stem for t in groups[at + run]] == stems:
                run += 1
            after = groups[at + run][0] if at + run < len(groups) else None
            if run > 1:
                found.append(Token(str(run), first.start, groups[at + run - 1][0].end, run))
            elif after and after.value is not None and not text[first.end : after.start]:
                found.append(after)
                run = 2
        found += group
        at += run
    return found


PLAIN = Cleaner()


@lru_cache(maxsize=2**14)
def stems_of(words: str) -> tuple[str, ...]:
    """A name from the game or its tables, as the stems that spell it in a text."""
    return tuple(token.stem for token in PLAIN.tokens(words.replace("(", " ").replace(")", " ")))
