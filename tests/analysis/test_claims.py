import pytest

from tests.studies import FAIR_HEROES, contest, write_study

TWO_DICE = "[[variants]]\nsides = [6, 20]\n"


def verdict(evenhand, claim, heroes=None, games=20_000, variants=""):
    study = contest("study", heroes or {"A": 0, "B": 0}, f'{variants}[[claims]]\ntext = "So"\n{claim}')
    (found,) = evenhand.json("run", study, "--games", games, "--no-report")
    return found["verdict"]


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ('fair = "hero"', "holds"),
        # A die of 20 and a bonus of 2 average 12.5.
        ('mean = "score"\nbetween = [12, 13]', "holds"),
        ('mean = "score"\nbetween = [13, inf]', "fails"),
        ('mean = "score"\nbetween = [12.499, 12.501]', "undecided"),
        ('share = { score = ">=13" }\nbetween = [0.48, 0.52]', "holds"),
        ('share = { ending = "deadlock" }\nbetween = [0, 0.01]', "holds"),
        ('fair = "hero"\nwhere = { players = 4 }', "unjudged"),
    ],
)
def test_a_claim_holds_fails_or_is_undecided(evenhand, claim, expected):
    assert verdict(evenhand, claim) == expected


def test_a_claim_is_judged_in_each_variant_unless_it_is_pooled(evenhand):
    claim = 'mean = "score"\nbetween = [8, 10]\n'  # The means are 5.5 and 12.5.
    assert verdict(evenhand, claim, variants=TWO_DICE) == "fails"
    assert verdict(evenhand, claim + "pooled = true", variants=TWO_DICE) == "holds"


@pytest.mark.parametrize(("between", "expected"), [("[6.8, 7.2]", "holds"), ("[-inf, 0]", "fails")])
def test_a_claim_may_bound_a_paired_difference(evenhand, between, expected):
    claim = f'mean = "score"\nwhere = {{ sides = 20 }}\nminus = {{ sides = 6 }}\nbetween = {between}'
    assert verdict(evenhand, claim, variants=TWO_DICE) == expected


@pytest.mark.parametrize(("lead", "games", "status"), [(0, 20_000, 0), (0, 50, 1), (3, 20_000, 1)])
def test_strict_exits_1_unless_every_claim_holds(evenhand, lead, games, status):
    study = contest("study", {"A": lead, "B": 0}, FAIR_HEROES)
    assert evenhand("run", study, "--games", games, "--no-report", "--strict", status=status).out


def test_a_verdict_that_changes_with_skill_is_flagged(evenhand):
    """Careful tic-tac-toe is nearly always drawn, and random play in 8 games of 63."""
    claim = '[[claims]]\ntext = "Draws are rare"\nshare = { ending = "draw" }\nbetween = [0, 0.2]'
    study = write_study("study", f'game = "tic-tac-toe"\nstrategy = "random"\njudge_under = ["careful"]\n{claim}')
    said = evenhand("run", study, "--games", 2_000).said
    assert "It depends on skill: it fails for careful players." in said
