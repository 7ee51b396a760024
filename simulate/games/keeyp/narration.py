"""Tells a game in words."""

from evenhand.simulate.games.keeyp.components import Ability, HeroRow, ItemRow, TileRow
from evenhand.simulate.games.keeyp.state import NO_CARD, OBJECT, Ending, Event, Phase, Rules, State, Verb
from evenhand.simulate.kit import CUTOFF, DEADLOCK, Scene

SIDES = ("north", "east", "south", "west")

ABILITY_WORDS = {
    Ability.HEAL: "uses its healing",
    Ability.DASH: "uses its dash",
    Ability.WARP: "uses its warp",
    Ability.FORAGE: "forages for cards",
    Ability.SNIPE: "takes aim down the corridor",
    Ability.PULL: "pulls a rival down the corridor",
    Ability.FURY: "adds {amount} to the attack in a fury",
    Ability.SHIELD: "shields itself from up to {amount} damage",
    Ability.DRAIN: "drains the loser",
    Ability.RALLY: "rallies instead of falling",
    Ability.GREED: "digs {amount} deeper into the chest",
    Ability.SURE_FOOT: "is too sure-footed for the trap",
}


def listed(words: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def name_of(state: State, seat: int, scene: Scene[Rules]) -> str:
    """The Keeypling in play, and whose it is where its name does not say."""
    player = state.players[seat]
    name = scene.layout.heroes[player.keeypling.row]
    if scene.layout.heroes_chosen:
        return f"{name} (player {seat + 1})"
    return name if player.has_backup else f"{name} (for {scene.layout.heroes[player.primary]})"


def opening(state: State, scene: Scene[Rules]) -> str:
    heroes, rows = scene.layout.heroes, {row.name: row for row in scene.tables.of(HeroRow)}
    words = [f"Everyone starts on the Start Tile with {scene.rules.full_hp} HP."]
    for seat in range(scene.rules.players):
        first, backup = rows[heroes[state.players[seat].primary]], heroes[state.players[seat].backup]
        if state.phase == Phase.LEAD:
            words.append(f"Player {seat + 1} is dealt {first.name} and {backup}.")
        else:
            stats = f"ATK {first.attack}, DEF {first.defence}, Speed {first.speed}"
            words.append(f"Player {seat + 1} leads with {first.name} ({stats}), and has {backup} face down.")
    return " ".join(words if state.phase == Phase.LEAD else [*words, _order(state, scene)])


def _order(state: State, scene: Scene[Rules]) -> str:
    seats = sorted(range(scene.rules.players), key=lambda seat: state.players[seat].order)
    return f"The yellow die sets the order: {listed([name_of(state, seat, scene) for seat in seats])}."


def narrate(before: State, action: int, after: State, scene: Scene[Rules]) -> str:
    teller = _Teller(before, after, scene)
    entries = [after.log.entries[place] for place in range(after.log.length)]
    words = [teller.choice(action), *(teller.event(Event(e.event), e.seat, e.number) for e in entries), teller.ending()]
    return " ".join(filter(None, words))


class _Teller:
    def __init__(self, before: State, after: State, scene: Scene[Rules]) -> None:
        self.before, self.after, self.scene = before, after, scene
        self.names = [name_of(before, seat, scene) for seat in range(scene.rules.players)]
        self.hp = [player.hp for player in before.players]
        self.tiles = [row.name for row in scene.tables.of(TileRow)]
        self.items = [row.name for row in scene.tables.of(ItemRow)]
        self.card = self.die = ""

    def choice(self, action: int) -> str:
        """What the events do not say."""
        who, what = self.names[self.before.seat], action & OBJECT
        match action - what:
            case Verb.STOP:
                return f"{who} {'stops there' if self.before.turn.moved else 'stays put'}."
            case Verb.EXPLORE:
                return f"{who} explores to the {SIDES[what]}."
            case Verb.PLAY:
                return f"{who} plays {self.items[what]}."
            case Verb.DISCARD:
                return f"{who} has too many cards, and puts {self.items[what]} under the deck."
            case Verb.COMMIT if self.after.phase == Phase.COMMIT:
                return f"{who} decides on a card in secret."
            case Verb.LEAD:
                order = "" if self.after.phase == Phase.LEAD else f" {_order(self.after, self.scene)}"
                return f"Player {self.before.seat + 1} leads with {self.scene.layout.heroes[what]}.{order}"
        return ""

    def event(self, event: Event, seat: int, number: int) -> str:
        who, tiles = self.names[seat], self.after.dungeon.tiles
        match event:
            case Event.STEPS:
                there = tiles[tiles[self.before.players[seat].at].beyond[number]]
                return f"{who} steps {SIDES[number]} onto the {self.tiles[there.row]}."
            case Event.SPIKES:
                return f"{who} rolls a {number} to leave the spikes{'' if number % 2 else ', and is unhurt'}."
            case Event.SLIME:
                return f"{who} rolls a {number} to leave the slime{'' if number % 2 else ', and is free'}."
            case Event.STICKS:
                return f"{who} is stuck until its next turn."
            case Event.DRAWS_TILE:
                return f"The tile drawn is the {self.tiles[number]}."
            case Event.PLACES:
                exits = [side for place, side in enumerate(SIDES) if tiles[number].exits >> place & 1]
                return f"{who} attaches it, open to the {listed(exits)}."
            case Event.MISFIT:
                return "It would close the last exit, so it goes under the deck."
            case Event.SEALS:
                return "The dungeon can grow no further."
            case Event.OPENS_WALL:
                return f"That closes the last exit, so a wall of the {self.tiles[tiles[number].row]} opens."
            case Event.MEETS_HAZARD:
                return f"{who} draws the {self.tiles[number]}."
            case Event.TAKES_KEY:
                return f"{who} takes the Golden Key."
            case Event.KEY_RETURNS:
                return "The Golden Key goes back to the Key Tile."
            case Event.JUMPS_TO_START:
                return f"{who} is back on the Start Tile."
            case Event.DRAWS_CARD:
                return f"{who} draws an item: {self.items[number]}."
            case Event.FINDS_NO_CARD:
                return "There is no item left to draw."
            case Event.USES_ABILITY:
                keeypling = self.scene.rules.keeyplings[number]
                return f"{who} {ABILITY_WORDS[Ability(keeypling.ability)].format(amount=keeypling.amount)}."
            case Event.DASHES:
                return f"That gives {number} more move{'s' * (number != 1)}."
        return self.blow(event, seat, number)

    def blow(self, event: Event, seat: int, number: int) -> str:
        """The events of a fight, and what follows from damage."""
        who = self.names[seat]
        match event:
            case Event.ATTACKS:
                return f"{who} attacks {self.names[number]}."
            case Event.REVEALS:
                self.card = "no card" if number == NO_CARD else self.items[number]
            case Event.ROLLS:
                self.die = f" and rolls a {number}"
            case Event.TOTALS:
                stat = "ATK" if seat == self.before.mover else "DEF"
                return f"{who} shows {self.card}{self.die}: {stat} {number}."
            case Event.HEALS:
                self.hp[seat] = number
                return f"{who} now has {number} HP."
            case Event.LOSES_HP:
                self.hp[seat] = max(self.hp[seat] - number, 0)
                return f"{who} takes {number} damage, and has {self.hp[seat]} HP left."
            case Event.BACKUP_ENTERS:
                self.names[seat] = name_of(self.after, seat, self.scene)
                return f"{who} falls, and the backup, {self.scene.layout.heroes[number]}, takes over on the Start Tile."
            case Event.IS_OUT:
                return f"{who} falls with no backup left, and is out."
        return ""

    def ending(self) -> str:
        winner = self.names[self.after.winner]
        return {
            Ending.ESCAPE: f"{winner} is at the Gate with the Golden Key, and wins.",
            Ending.LAST_STANDING: f"{winner} is the last one left in the dungeon, and wins.",
            Ending.ALL_FELL: "Nobody is left, and nobody wins.",
            DEADLOCK: "Nobody can win now.",
            CUTOFF: "The game has gone on too long, and is cut off.",
        }.get(self.after.ending, "")
