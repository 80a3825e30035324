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
Mill,Bakery,77,2022-03-01
Mill,Bakery,400,2024-09-01
Mill,Bakery,500,2025-03-01
Dairy,Bakery,100,2025-03-01
Bakery,Hotel,200,2025-04-01
Laundry,Hotel,200,2025-04-01
Mill,Hotel,100,2025-04-01
"""
CONTRACTS = "supplier,customer,amount,start date,end date\nPrinter,Hotel,600,2017-01-01,2019-12-31\n"


@pytest.fixture
def town(graph, write):
    graph.load(write("firms.csv", FIRMS), write("ledger.csv", LEDGER), write("contracts.csv", CONTRACTS))
    return graph


def at_risk(result):
    return [(found.name, found.tier, found.amount_at_risk, found.share_at_risk) for found in result.affected]


def test_the_worked_example(db, town):
    result = town.impact("Mill")
    assert at_risk(result) == [("Bakery", 1, 900, 0.9), ("Hotel", 1, 280, 0.56)]
    assert (result.total_at_risk, result.amount_at_risk, result.affected[1].amount_at_most) == (1000, 1000, 300)
    printed = json.loads(db.cli("impact", "Mill", "--format", "json").stdout)
    assert printed["period"] == {"from": "2024-05-01", "to": "2025-04-30"}
    hotel = printed["affected"][1]
    assert hotel["through"] == [{"id": "Bakery", "amount": 180}, {"id": "Mill", "amount": 100}]
    assert (hotel["suppliers_hit"], hotel["suppliers_known"], hotel["last_seen"]) == (2, 3, "2025-04-01")
    assert town.impact("Mill", for_="Hotel").total_at_risk == 280
    assert "Hardest hit is Bakery, with 900 at risk" in db.cli("impact", "Mill").stdout


def test_a_company_that_is_hit_only_through_an_unpriced_link_is_not_shown_as_safe(db, town):
    town.load([{"supplier": "Mill", "customer": "Laundry"}, {"supplier": "Mill", "customer": "Dairy"}], source="list")
    town.load([{"supplier": "Printer", "customer": "Laundry", "amount": 50}], source="other")
    assert at_risk(town.impact("Mill"))[2:] == [("Dairy", 1, None, None), ("Laundry", 1, None, None)]
    hotel = town.impact("Mill", for_="Hotel").affected[1]
    assert (hotel.amount_at_risk, hotel.amount_at_most, hotel.suppliers_hit) == (280, 500, 3)
    assert "not known" in db.cli("impact", "Mill", "--for", "Laundry").stdout


def test_a_small_known_supplier_does_not_stand_for_all_of_a_companys_purchases(town):
    town.load([{"supplier": "Printer", "customer": "Laundry", "amount": 1}], source="other")
    assert at_risk(town.impact("Printer")) == [("Laundry", 1, 1, 1 / 80), ("Hotel", 2, 2.5, 0.005)]
    assert "Printer" not in [point.name for point in town.exposure("Hotel").choke_points]


def test_only_the_dealings_of_the_period_count(town):
    assert at_risk(town.impact("Mill", since="2025", tiers=1))[0] == ("Bakery", 1, 500, pytest.approx(5 / 6))
    assert town.impact("Mill", since="all").total_at_risk == 1077
    assert at_risk(town.impact("Mill", as_of="2024")) == [("Bakery", 1, 400, 1)]
    assert at_risk(town.impact(where="country=TW", as_of="2018")) == [("Hotel", 1, 600, 1)]
    ended = town.impact("Printer")
    assert (ended.affected, [(link.buyer, str(link.last_seen)) for link in ended.lapsed]) == (
        [],
        [("Hotel", "2019-12-31")],
    )
    town.load([{"supplier": "Far Mill", "customer": "Hotel", "date": "2005-01-01"}], source="old")
    assert "Far Mill" in [link.supplier for link in town.exposure("Hotel", since="2021").lapsed]


def test_for_keeps_what_reaches_one_company_and_inferences_stand_apart(db, town):
    assert [found.name for found in town.impact("Mill", "Laundry", for_="Bakery").affected] == ["Bakery"]
    db("""MATCH (a {name: 'Mill'}), (b {name: 'Dairy'})
          CREATE (a)-[:INFERRED_SUPPLIES {confidence: 0.3, calibration: 'known', rank: 1}]->(b)""")
    *known, likely = town.impact("Mill", inferred=True).affected
    assert known == town.impact("Mill").affected
    assert (likely.name, likely.basis, likely.confidence, likely.amount_at_risk) == ("Dairy", "inferred", 0.3, None)


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"where": "country=FR"}, "No company passes"),
        ({"company": "Mill", "as_of": "soon"}, "as_of="),
        ({}, "where="),
        ({"where": "amount>5"}, "Dealings have it, and where_edge="),
        ({"company": "Mill", "where_edge": "country=TW"}, "Companies have it, and where="),
        ({"where": "staff=>5"}, "write >="),
    ],
)
def test_a_question_that_cannot_be_answered_is_refused(town, options, named):
    with pytest.raises(InputError, match=named):
        town.impact(**options)


def test_exposure_has_spend_and_its_choke_points_carry_what_impact_says(town):
    result = town.exposure("Hotel", by="country")
    assert [(found.name, found.tier, found.amount, found.share) for found in result.known] == [
        ("Bakery", 1, 200, 0.4), ("Laundry", 1, 200, 0.4), ("Mill", 1, 100, 0.2), ("Dairy", 2, 20, 0.04)
    ]  # fmt: skip
    assert (result.amount, result.not_in_force) == (500, 1)
    assert [(group.tier, group.value, group.amount) for group in result.groups] == [
        (1, "GB", 200), (1, "TW", 100), (1, None, 200), (2, "GB", 20)
    ]  # fmt: skip
    assert [point.name for point in result.choke_points] == ["Mill", "Bakery", "Laundry"]
    for point in result.choke_points:
        assert town.impact(point.id, for_="Hotel").amount_at_risk == point.amount
    assert [found.name for found in town.exposure("Hotel", as_of="2018").known] == ["Printer"]
    assert [found.name for found in town.exposure("Bakery", where_edge="amount>=500").known] == ["Mill"]
    assert town.exposure("Bakery", where_edge="amount>=500").amount == 500


def test_inferred_suppliers_are_capped_and_the_cap_is_stated(db, sample):
    result = sample.exposure("Gullrock Hotel", tiers=1, max_inferred=2)
    assert (len(result.inferred), result.inferred_left_out > 0) == (2, True)
    assert "--max-inferred" in db.cli("exposure", "Gullrock Hotel", "--max-inferred", 2).stdout


def test_the_back_test_learns_from_ended_edges_and_ranks_only_later_ones(town, caplog):
    town.load([{"supplier": "Far Mill", "customer": "Hotel"}], source="undated")
    rows = town.evaluate("dated", as_of="2024", relation="suppliers")
    assert {(row["protocol"], row["positives"]) for row in rows} == {("dated", 4)}
    assert "1 known edge with no date" in caplog.text
    assert town.evaluate("dated", as_of="2020", relation="suppliers")[0]["positives"] == 5
    for year, cause in (("2016", "had begun"), ("2026", "began after")):
        with pytest.raises(InputError, match=cause):
            town.evaluate("dated", as_of=year)
