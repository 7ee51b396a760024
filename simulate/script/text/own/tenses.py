"""The past forms of a game's own verbs."""

import re

from evenhand.simulate.script.text.reading.tokens import stem_of

IRREGULAR = (
    "buy bought, build built, cast cast, deal dealt, draw drew drawn, fight fought, find found, flee fled, get got, "
    "give gave given, go went gone, hit hit, leave left, lose lost, make made, pay paid, put put, sell sold, "
    "spend spent, steal stole stolen, take took taken, win won, be were been, beat beat beaten, bind bound, "
    "bite bit bitten, break broke broken, bring brought, burn burnt burned, catch caught, choose chose chosen, "
    "dig dug, drink drank drunk, eat ate eaten, feed fed, freeze froze frozen, grow grew grown, hide hid hidden, "
    "hold held, keep kept, lay laid, meet met, ride rode ridden, send sent, set set, shoot shot, sink sank sunk, "
    "slay slew slain, strike struck, throw threw thrown, wake woke woken, wear wore worn"
)
PASTS = {stem_of(verb)[0]: pasts for verb, *pasts in map(str.split, IRREGULAR.split(","))}


def pasts_of(stem: str) -> list[str]:
    """As stems. A form that is no word does no harm, as no text has it."""
    doubled = [f"{stem}{stem[-1]}ed"] if re.search("[aeiou][^aeiouwxy]$", stem) else []
    return [stem_of(past)[0] for past in PASTS.get(stem) or [f"{stem.removesuffix('e')}ed", *doubled]]


def gerunds_of(stem: str) -> list[str]:
    doubled = [f"{stem}{stem[-1]}ing"] if re.search("[aeiou][^aeiouwxy]$", stem) else []
    return [f"{re.sub('i$', 'y', stem.removesuffix('e'))}ing", *doubled]
