from evenhand.analysis.verdicts.cards import CardResult, CardTests
from evenhand.reports.experiments.cards import _headline
from evenhand.reports.sections.cards import _charts, _nobody_takes, card_table, claim_verdicts


def card(name, way="chosen", **more):
    return CardResult(table="cards", name=name, cost=None, way=way, offered=1, taken=0, turn=None, **more)


def test_a_card_that_is_never_given_up_is_not_said_to_be_never_taken():
    said = _nobody_takes([card("Dud"), card("Captain", "dealt")], 12)
    assert said.startswith("Hardly anybody takes Dud. Hardly anybody who holds Captain ever chooses it")


def test_the_headline_says_why_most_cards_are_undecided():
    ignored = [card(name, why=f"Its text is ignored. As played, it is {name}.") for name in ("fine", "dead")]
    tests = CardTests(cards=[*ignored, card("C", verdict="fine")], claims=[], labels={}, learns=False)
    assert _headline(tests) == "Of 3 cards, 2 are undecided. For each of 2: its text is ignored."


def test_a_card_that_is_named_by_a_number_is_told_with_its_table():
    nought = card("0", verdict="dead", worth=(0, 0, 0))
    cards = [nought.model_copy(update={"table": table}) for table in ("cheques", "properties")]
    tests = CardTests(cards=cards, claims=["none dead"], labels={}, learns=False, tested=True)
    assert next(claim_verdicts(tests)).detail == "Cheque 0 and Property 0 are."
    assert [row[0].text for row in card_table(cards).rows] == ["Cheque 0", "Property 0"]


def test_the_chart_names_an_undecided_card_only_if_it_lies_over_its_bar():
    worths = {"High": (0.3, 0.05, 0.55), "Low": (0.05, -0.1, 0.2)}
    cards = [card(name, worth=worth, when_met=worth, bar=0.1) for name, worth in worths.items()]
    (chart,) = _charts([one.model_copy(update={"cost": cost}) for cost, one in enumerate(cards)])
    assert [point[-1] for point in chart.points] == ["High (undecided)", ""]
