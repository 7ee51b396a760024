"""Edited tables and settings, good and bad."""

import pytest

from evenhand.simulate.kit import InputError
from tests.games.quest_kids.positions import audit_random_play, row_of
from tests.games.realms.positions import LAB, fill, table
from tests.playing import play, position

EDITS = [
    {},
    {"players": 2, "board": "big-realms", "scoring": "advanced", "weapon_draw": "chosen", "weapons_used_up": True},
    {"players": 3, "board": "all-realms", "rest": "always", "ends_after": "stonedale", "tiles_block": True},
    {"players": 5, "board": "big-stonedale", "help_with_weapons": "always", "refill": "none-face-down"},
    {"lift_weapon_limit": "always", "weapon_draw": "own-realm", "mason_tokens": "all-favour"},
    {f"{name}.*.count": 0 for name in ("supply", "treasure", "kind_kid", "quests", "weapons")},
]


@pytest.mark.parametrize("values", EDITS)
def test_components_are_conserved_and_every_step_is_told(values):
    for number in range(3):
        game = position("realms", values, number=number)
        audit_random_play(game, number)
        assert game.game.ending_names[game.state.ending] in ("finished", "deadlock")
        assert game.game.sketch(game.state, game.scene).shapes


def test_the_audit_notices_a_lost_weapon():
    game = position("realms")
    game.state.weapon_pile >>= 1
    with pytest.raises(AssertionError, match="weapons"):
        game.game.audit(game.state, game.scene)


@pytest.mark.parametrize("values", EDITS[1:4])
def test_compiled_games_match_plain_python(values):
    assert play("realms", 2, values).equals(play("realms", 2, values, mode="python"))


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"tiles.Gem of Life.weapon": "Hamer"}, r'\(Gem of Life\), column "weapon".*"Hammer"'),
        ({"tiles.Sunken Vault.deck": "stonedale"}, "belongs to a realm"),
        ({"tiles.Sunken Vault.count": 17}, "over 16 dwarven treasures"),
        ({"weapons.*.count": 5}, "over 16 weapons"),
        ({"tiles.*.count": 0}, "no realm tiles"),
        ({"treasure.Spider.realm": "atlantis"}, 'column "realm"'),
        ({"kind_kid.Scout Ahead.power": 1}, "gives nothing else"),
        ({"rooms.1.holds": "realms"}, "the entrance must lead"),
        ({"board": "evn"}, 'Did you mean "even"'),
        ({"players": 6}, "5"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(values, message):
    with pytest.raises(InputError, match=message):
        position("realms", values)


@pytest.mark.parametrize(
    ("values", "message"),
    [({"weapons.Axe.count": 0}, "can never be unlocked"), ({"tiles.Root Vault.count": 0}, "may stay in the pile")],
)
def test_tables_that_can_lock_a_gem_for_ever_get_a_warning(values, message):
    (warning,) = position("realms", values).scene.layout.warnings
    assert message in warning


def test_a_blank_tile_does_nothing_and_gems_and_treasures_have_no_blank():
    game = table()
    tiles = game.scene.tables["tiles"]
    assert [tiles[row_of(game, "tiles", name)].blank() for name in ("Gem of Life", "Root Vault")] == [None, None]
    blank = tiles[row_of(game, "tiles", "Deckhand")].blank()
    game = table(2, {f"tiles.Deckhand.{column}": value for column, value in blank.items()})
    fill(game, LAB, "Deckhand")
    assert (game.state.seat, game.state.unresolved, game.results()[0].score) == (1, 0, 6)
