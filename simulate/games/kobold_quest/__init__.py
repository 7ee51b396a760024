"""Kobold Quest: Dust & Devils. A party of kobolds with 1 hit point each fights one encounter, run by a scripted DM."""

from evenhand.simulate.games.kobold_quest import (
    actions,
    audit,
    drawing,
    features,
    packing,
    results,
    telling,
    turns,
    weighing,
)
from evenhand.simulate.games.kobold_quest.components import (
    ClassRow,
    EncounterRow,
    EnemyRow,
    ItemRow,
    MapRow,
    PropRow,
    ScoringRow,
)
from evenhand.simulate.games.kobold_quest.settings import Settings
from evenhand.simulate.games.kobold_quest.state import MAX_CLASSES, MAX_ITEMS, STREAMS, Ending, Rules, State
from evenhand.simulate.kit import Game, Table

RULINGS = {
    "KQ-G1": "The rulebook has no victory or defeat. We count a win as clearing the encounter within a limit of "
    "rounds, or within a budget of deaths. Every fight is played to its end either way.",
    "KQ-G2": "A defence is a d20 against the attacker's tier number: 10, 13 or 15. Cover adds 3. Failure kills.",
    "KQ-G3": "Enemies have 1, 2, 5 or 10 hit points by tier, and attack once; a boss attacks twice. One with nobody "
    "in range first walks towards the nearest kobold. Each attack is at a random kobold in range.",
    "KQ-G4": "The loot die is a d4, and a kobold may Loot anywhere, as often as it has actions.",
    "KQ-G5": "A player's hero is the class of the first life. Death deals one of the other classes; two players may "
    "have the same one.",
    "KQ-G6": "A dead kobold's items are discarded.",
    "KQ-G7": "The dead return as the next round begins, at the free cover nearest the spawn zone, with a full turn.",
    "KQ-G8": "All the kobolds take their turns, and then all the enemies.",
    "KQ-G9": "Move and Loot need no roll. A prop, an ability or an item needs one if its row gives a target. The DM "
    "keeps to that target, and players judge it rightly. A prop can be tried once.",
    "KQ-G10": "A missed Bang does nothing more. A failed check has the backfire that its row gives.",
    "KQ-G11": "The map is a square grid, and a diagonal counts as 1. Walls block walking and sight. Figures pass each "
    "other but never share a square. A Bang or an effect reaches 6 squares.",
    "KQ-G12": "There are no critical rolls. Damage dice are d6s, wounds last, and damage beyond a kill is lost.",
    "KQ-G13": "A kobold draws and then discards to the limit; an empty deck is made again from the discards. Instants "
    "are played before or after one's own actions, at an enemy as it attacks, after anyone's hit, or after anyone's "
    "failed d20. The roller is asked first.",
    "KQ-G14": "Magic is an ability or an item with a target and a backfire. Free-form bluffs are left out.",
    "KQ-G15": "A fight that lasts 100 rounds is cut off, and counted as a loss.",
}

GAME = Game(
    title="Kobold Quest: Dust & Devils",
    about="A co-operative skirmish in which kobolds die often and come straight back. The winning rules are ours, and "
    "the classes, enemies, maps and nearly all the items are model-written stand-ins.",
    credit="Kobold Quest: Dust & Devils belongs to its makers, whose rulebook names no designer or publisher. This "
    "simulation is unofficial.",
    settings=Settings,
    tables={
        "heroes": Table(ClassRow, "The classes, each with its ability", capacity=MAX_CLASSES),
        "items": Table(ItemRow, "The item deck: weapons, items to use, and instants", capacity=MAX_ITEMS),
        "enemies": Table(EnemyRow, "The kinds of enemy", capacity=120),
        "props": Table(PropRow, "People and things on the maps, to Interact with", capacity=120),
        "encounters": Table(EncounterRow, "How many of each enemy an encounter has, and where", source="assumed"),
        "maps": Table(MapRow, "Each encounter's map, with one cell for each square", source="assumed"),
        "scoring": Table(ScoringRow, "Our rules for what counts as a win", source="assumed"),
    },
    rules=Rules,
    state=State,
    result=results.Result,
    endings=Ending,
    features=features.Feature,
    streams=STREAMS,
    pack=packing.pack,
    setup=turns.setup,
    options=actions.options,
    apply=actions.apply,
    outcome=results.outcome,
    describe=weighing.describe,
    holdings=results.holdings,
    opening=telling.opening,
    narrate=telling.narrate,
    sketch=drawing.sketch,
    pictures=drawing.pictures,
    audit=audit.audit,
    habits=features.HABITS,
    score_parts=("damage_from_bangs", "damage_from_tricks"),
    rulings=RULINGS,
)
