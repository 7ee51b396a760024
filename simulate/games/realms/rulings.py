"""Where the expansion's rulebook is silent, and what we did."""

from evenhand.simulate.games.quest_kids.rulings import RULINGS as BASE

#: The base game's map is not used, and its setting short_help is not offered.
RULINGS = {gap: text for gap, text in BASE.items() if gap != "QK-G11"} | {
    "QK-G4": "Only missing cards may be given. If help falls short they go back, unrewarded.",
    "RK-G1": "A game in which no tile can ever be explored or taken again is a deadlock, and is scored as it stands. "
    "How often that happens rests on stand-in costs. Cures: lift_weapon_limit, help_with_weapons, rest.",
    "RK-G2": "A room with two face-up tiles cannot be refilled, so the rooms can clog. Cure: refill.",
    "RK-G3": "Nobody has to fetch a gem or buy a weapon. A game that could go on, but does not, is cut off.",
    "RK-G4": "The 54 tiles are 4 green, 10 for each realm and 10 for Stonedale, which is a guess. Setting: board.",
    "RK-G5": "Three of Mason's six tokens are chests, as many as each other hero has. Setting: mason_tokens.",
    "RK-G6": "A weapon is drawn blind, and kept after use. Settings: weapon_draw, weapons_used_up.",
    "RK-G7": "Two to four play, with heroes dealt from the five. A fifth may join, but one then gets no weapon.",
    "RK-G8": "A hero is in the realm that its room was last filled from, and in none in the cave or Stonedale.",
    "RK-G9": "Face-down tiles, and a room never filled, block the path to a portal. Face-up ones do not. "
    "Setting: tiles_block.",
    "RK-G10": "A short deck is laid nearest the portal first, and the squares left empty count as explored.",
    "RK-G11": "Any realm with tiles left may fill any room.",
    "RK-G12": "The Kind Kid card that explores is an extra flip before the turn's own move. It needs an empty space.",
    "RK-G13": "The Tree House has no quests. Only deeds after a realm quest is drawn count, so one can jam for good.",
    "RK-G14": "The base game's quests stay in, and a gem counts as an item.",
    "RK-G15": "The realm decks must be emptied, as well as Stonedale explored. Setting: ends_after.",
    "RK-G16": "Advanced scoring and the tie-break are the base game's.",
    "RK-G17": "Tolk's Study is the room that holds four tiles. The shapes of the rooms are a stand-in.",
    "RK-G18": "A boss is a costly monster. Failing at a gem or a treasure costs no heart. "
    "With nothing to explore, a hero may pass.",
    "RK-12": "Whoever fills a room explores the new tile nearest its portal.",
}
