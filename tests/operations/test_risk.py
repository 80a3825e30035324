"""`impact`, `exposure` and the back-test, on ledgers small enough to work by hand."""

import json

import pytest

from supplygraph import InputError

FIRMS = """name,description,country
Mill,Mills wheat into flour for bakers.,TW
Far Mill,Mills wheat and rye into flour for bakers.,GB
Dairy,Bottles milk and churns butter.,GB
Bakery,Bakes bread and rolls.,GB
Laundry,Washes sheets and towels.,
Hotel,A seaside hotel with forty bedrooms.,GB
Printer,Prints menus and brochures.,TW
"""
LEDGER = """supplier,customer,amount,date
Mill,Bakery,400,2024-03-01
Mill,Bakery,500,2025-03-01
Dairy,Bakery,100,2025-03-01
Bakery,Hotel,200,2025-04-01
Laundry,Hotel,200,2025-04-01
"""
CONTRACTS = "supplier,customer,amount,start date,end date\nPrinter,Hotel,600,2017-01-01,2019-12-31\n"


@pytest.fixture
def town(graph, write):
    graph.load(write("firms.csv", FIRMS), write("ledger.csv", LEDGER), write("contracts.csv", CONTRACTS))
    return graph


def at_risk(result):
    return [(own.name, own.tier, own.amount_at_risk, own.share_at_risk) for own in result.affected]


def test_the_worked_example(db, town):
    result = town.impact("Mill")
    assert at_risk(result) == [("Bakery", 1, 900, 0.9), ("Hotel", 2, 180, 0.45)]
    assert result.amount_at_risk == 900
    bakery, hotel = json.loads(db.cli("impact", "Mill", "--format", "json").stdout)["affected"]
    assert [result.names[id_] for id_ in hotel["path"]] == ["Mill", "Bakery", "Hotel"]
    assert bakery["sole_sources"] == result.out
    assert [own["name"] for own in bakery["replacements"]] == ["Far Mill"]
    assert "900 at risk" in db.cli("impact", "Mill").stdout


def test_a_second_mill_ends_the_sole_source_unless_it_is_out_too(town):
    town.load([{"supplier": "Far Mill", "customer": "Bakery"}], source="vendors")
    bakery = town.impact("Mill").affected[0]
    assert (bakery.share_at_risk, bakery.unpriced, bakery.sole_sources) == (0.9, 1, [])
    assert [(own.name, own.known) for own in bakery.replacements] == [("Far Mill", True)]
    bakery = town.impact("Mill", "Far Mill").affected[0]
    assert (len(bakery.sole_sources), bakery.replacements) == (2, [])


def test_only_dealings_in_force_count(town):
    assert at_risk(town.impact("Mill", since="2025", tiers=1)) == [("Bakery", 1, 500, pytest.approx(5 / 6))]
    assert at_risk(town.impact("Mill", as_of="2024")) == [("Bakery", 1, 400, 1)]
    assert at_risk(town.impact(where="country=TW", as_of="2018")) == [("Hotel", 1, 600, 1)]
    assert town.impact("Printer").affected == []


def test_for_keeps_what_reaches_one_company_and_inferences_stand_apart(db, town):
    assert [own.name for own in town.impact("Mill", "Laundry", for_="Bakery").affected] == ["Bakery"]
    db("""MATCH (a {name: 'Mill'}), (b {name: 'Dairy'})
          CREATE (a)-[:INFERRED_SUPPLIES {confidence: 0.3, calibration: 'known', rank: 1}]->(b)""")
    *known, likely = town.impact("Mill", inferred=True).affected
    assert known == town.impact("Mill").affected
    assert (likely.name, likely.basis, likely.confidence, likely.amount_at_risk) == ("Dairy", "inferred", 0.3, None)


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"where": "country=FR"}, "No company passes"),
        ({"company": "Mill", "as_of": "soon"}, "--as-of"),
        ({}, "--where"),
    ],
)
def test_a_question_that_cannot_be_answered_is_refused(town, options, named):
    with pytest.raises(InputError, match=named):
        town.impact(**options)


def test_exposure_has_spend_and_its_choke_points_carry_what_impact_says(town):
    result = town.exposure("Hotel", by="country")
    assert [(own.name, own.tier, own.amount, own.share) for own in result.known] == [
        ("Bakery", 1, 200, 0.5), ("Laundry", 1, 200, 0.5), ("Mill", 2, 180, 0.45), ("Dairy", 2, 20, 0.05)
    ]  # fmt: skip
    assert (result.amount, result.not_in_force) == (400, 1)
    assert {group.value: group.amount for group in result.groups} == {"GB": 200, None: 200}
    assert [point.name for point in result.choke_points] == ["Bakery", "Laundry", "Mill"]
    for point in result.choke_points:
        assert town.impact(point.id, for_="Hotel").amount_at_risk == point.amount
    assert [own.name for own in town.exposure("Hotel", as_of="2018").known] == ["Printer"]
    assert [own.name for own in town.exposure("Bakery", where_edge="amount>=500").known] == ["Mill"]


def test_inferred_suppliers_are_capped_and_the_cap_is_stated(db, sample):
    result = sample.exposure("Gullrock Hotel", tiers=1, max_inferred=2)
    assert (len(result.inferred), result.inferred_left_out > 0) == (2, True)
    assert "--max-inferred" in db.cli("exposure", "Gullrock Hotel", "--max-inferred", 2).stdout


def test_the_back_test_learns_from_ended_edges_and_ranks_only_later_ones(town, caplog):
    town.load([{"supplier": "Far Mill", "customer": "Hotel"}], source="undated")
    rows = town.evaluate("dated", as_of="2024", relation="suppliers")
    assert {(row["protocol"], row["positives"]) for row in rows} == {("dated", 3)}
    assert "1 known edge with no date" in caplog.text
    assert town.evaluate("dated", as_of="2020", relation="suppliers")[0]["positives"] == 4
    for year, cause in (("2016", "had begun"), ("2026", "began after")):
        with pytest.raises(InputError, match=cause):
            town.evaluate("dated", as_of=year)
