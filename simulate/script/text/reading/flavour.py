"""Finds the flavour in a text, where it is plainly marked as such."""

import re
from collections.abc import Iterator

from evenhand.simulate.script.text.reading.tokens import Cleaner, stems_of
from evenhand.simulate.script.text.vocabulary import Vocabulary

#: Whole sentences in quotation marks, with whoever says them, or in italics.
MARKED = re.compile(
    r"""(?:^|(?<=[.!?>\n])|(?<=\\n))[ \t]*(?P<all>
        (?:<(?:i|em)>|[*_])?["“„](?P<quoted>[^"“”„]+[.!?…])["”“](?:[ \t]*[-–—~][^\n<.]{1,40}$)?(?:</(?:i|em)>|[*_])?
      | <(?:i|em)>(?P<tagged>[^<>]+[.!?…])\s*</(?:i|em)>
      | \[i\](?P<coded>[^\[\]]+[.!?…])\[/i\]
      | (?P<mark>[*_])(?P<starred>[^*_\n]+[.!?…])(?P=mark)(?![*_])
    )""",
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
#: With any of these, or with a number or a word of the game's, it may be a rule however it is marked.
RULE_WORDS = frozenset(
    stems_of(
        "card draw discard shuffle deck hand pile turn round phase game player opponent enemy ally target may must "
        "cannot gain lose pay cost play played use used once twice only instead effect ability action damage attack "
        "roll reroll die token counter point choose reveal destroy remove ignore skip count counts equip immune"
    )
) - {"can", "not"}
TRIGGER_WORDS = stems_of("when whenever after before if while during on upon at until unless")
SMALL_WORDS = frozenset(stems_of("a the of to in on at you your is have it this that and or for with from can not"))


def flavour_in(text: str, cleaner: Cleaner, vocabulary: Vocabulary) -> Iterator[tuple[int, int]]:
    for match in MARKED.finditer(text):
        tokens = cleaner.tokens(match["quoted"] or match["tagged"] or match["coded"] or match["starred"])
        taken = RULE_WORDS | (vocabulary.own_words - SMALL_WORDS)
        is_rule = any(token.icon or token.stem in taken or token.value not in (None, 1) for token in tokens)
        may_be_a_trigger = tokens and tokens[0].stem in TRIGGER_WORDS and text[match.end() :].strip()
        if len(tokens) > 2 and not (is_rule or may_be_a_trigger) and not re.search(r"\d", match["all"]):
            yield match.span("all")
