"""`spend` against sums of the file that are made without the product."""

import csv
import json
from collections import Counter
from datetime import date
from decimal import Decimal

import openpyxl
import pytest

from supplygraph import InputError
from supplygraph.operations.demo import sample_files
from tests.support import Neo4j

LEDGER = sample_files()[0].with_name("ledger.csv")
with LEDGER.open(encoding="utf-8-sig") as file:
    ROWS = list(csv.DictReader(file))


@pytest.fixture(scope="module")
def books(address):
    with Neo4j(address) as database, database.connect() as graph:
        database.wipe()
        graph.load(LEDGER)
        yield graph


def sums(key, keep=lambda row: row["Date"] >= "2025"):
    found = Counter()
    for row in filter(keep, ROWS):
        found[key(row)] += Decimal(row["Amount (GBP)"])
    return {name: float(amount) for name, amount in found.items()}


def amounts(result, field="amount"):
    return {"|".join(row.key): getattr(row, field) for row in result.rows if getattr(row, field)}


@pytest.mark.parametrize(
    ("by", "key"),
    [
        ("category", lambda row: row["Category"]),
        ("buyer", lambda row: row["Buyer"]),
        ("month", lambda row: row["Date"][:7]),
        ("invoice number", lambda row: row["Invoice Number"]),
        (["quarter", "Category"], lambda row: f"2025-Q{(int(row['Date'][5:7]) + 2) // 3}|{row['Category']}"),
    ],
)
def test_rows_equal_the_files_to_the_penny(books, by, key):
    result = books.spend(by=by)
    assert (result.period, result.currency) == ({"from": date(2025, 1, 1), "to": date(2025, 12, 31)}, "GBP")
    assert amounts(result) == sums(key)
    assert result.total == sums(lambda _: "")[""]
    assert sum(row.dealings for row in result.rows) == sum(row["Date"] >= "2025" for row in ROWS)


def test_the_rest_is_one_last_row_and_a_calendar_is_in_order(books):
    whole, top = books.spend(), books.spend(top=3)
    assert (top.rows[:3], top.rows[3].key, top.rows[3].suppliers) == (whole.rows[:3], ["Others"], len(whole.rows) - 3)
    assert sum(Decimal(str(row.amount)) for row in top.rows) == Decimal(str(top.total))
    assert [row.key for row in books.spend(by="year", since="all").rows] == [["2024"], ["2025"]]


def test_conditions_pick_dealings_and_not_whole_edges(books):
    category = sums(lambda row: row["Category"], lambda _: True)
    assert books.spend(where_edge="Category=Grants", since="all").total == category["Grants"]
    assert books.spend(where_edge="category!=grants", since="all").total == pytest.approx(
        sum(category.values()) - category["Grants"]
    )
    large = sums(lambda _: "", lambda row: Decimal(row["Amount (GBP)"]) >= 5000)[""]
    assert books.spend(where_edge="amount>=5000", since="all").total == large
    assert [row.key for row in books.spend(where="name~brindle").rows] == [["Brindle Construction Ltd"]]


def test_a_quarter_is_compared_with_the_one_before(books):
    result = books.spend("Gullrock Hotel", by="category", since="2025-04", as_of="2025-06", compare=True)
    for field, months in (("amount", ("04", "05", "06")), ("before", ("01", "02", "03"))):
        wanted = {("Gullrock Hotel", f"2025-{month}") for month in months}
        assert amounts(result, field) == sums(
            lambda r: r["Category"], lambda r, w=wanted: (r["Buyer"], r["Date"][:7]) in w
        )
    changes = [abs(row.change) for row in result.rows]
    assert changes == sorted(changes, reverse=True)
    by_month = books.spend(by="month", compare=True)
    last_year = sums(lambda row: f"2025{row['Date'][4:7]}", lambda row: row["Date"] < "2025")
    assert amounts(by_month, "before") == last_year


def test_shared_keeps_the_suppliers_of_several_buyers(books):
    assert books.spend(shared=True).rows != books.spend().rows
    assert amounts(books.spend(shared=True)) == {row.key[0]: row.amount for row in books.spend().rows if row.buyers > 1}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"by": "Categry"}, "No company has the property"),
        ({"where_edge": "Categry=Beer"}, "Did you mean Category"),
        ({"by": ["buyer", "month", "year"]}, "one or two keys"),
        ({"buyer": "Gullrock Hotel", "shared": True}, "two or more"),
    ],
)
def test_mistakes_are_named(books, options, message):
    with pytest.raises(InputError, match=message):
        books.spend(**options)


def test_the_pack_begins_with_its_answer(books, address, page, tmp_path):
    with Neo4j(address) as db:
        printed = json.loads(db.cli("spend", "--format", "json", "--out", tmp_path / "pack.xlsx").stdout)
        assert f"GBP {printed['total']:,.2f} went to" in db.cli("spend", "--out", tmp_path / "pack.html").stdout
    summary, table = openpyxl.load_workbook(tmp_path / "pack.xlsx")
    assert (f"{printed['total']:,.2f}" in summary["B2"].value, len(summary._charts)) == (True, 4)
    assert sum(row[1] for row in list(table.values)[1:]) == pytest.approx(printed["total"])
    page.goto((tmp_path / "pack.html").as_uri())
    assert page.locator(".chart").count() == 4
    assert page.locator(".front").bounding_box()["height"] < page.viewport_size["height"]
    assert "--" not in page.locator("main").inner_text()


class TestOnSmallFiles:
    """These come last, as they empty the graph that the others share."""

    def test_a_few_stray_dates_do_not_carry_the_period_off(self, graph):
        rows = [
            {"date": f"2020-{1 + n % 12:02}-05", "buyer": "Inn", "supplier": "Alder", "amount": 1} for n in range(24)
        ]
        graph.load([*rows, rows[0] | {"date": "2024-06-01", "amount": 500}], source="books")
        result = graph.spend()
        assert (str(result.period["to"]), result.total, result.outside) == ("2020-12-31", 24, 500)

    def test_unknown_is_null_and_a_property_of_suppliers_can_be_a_key(self, db, graph):
        graph.load(
            [{"name": n, "country": c} for n, c in zip("ABCD", ["Taiwan", "taiwan", "", ""], strict=True)], source="f"
        )
        paid = [
            {"supplier": name, "customer": "D", "amount": amount} for name, amount in (("A", 5), ("B", -1), ("C", None))
        ]
        graph.load(paid, source="list")
        result = graph.spend(by="country")
        assert [(row.key[0].lower(), row.amount) for row in result.rows] == [("taiwan", 4), ("not known", None)]
        assert (result.period, result.total, result.unpriced) == (None, 4, 1)
        db("""MATCH (a:Company {id: 'A'}), (b:Company {id: 'D'})
              CREATE (a)-[:CONSUMES {amount: 3, dates: [date('2025-01-01')], amounts: [3]}]->(b)""")
        assert graph.spend("A").total == 3
