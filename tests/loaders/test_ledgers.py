"""Amounts, dates and the shape of a table, with no server."""

from datetime import date, datetime

import openpyxl
import pytest

from benchmarks.data import in_memory

PAIR = ("A", "B", "SUPPLIES")


@pytest.fixture
def edge(write):
    def edge(header, *rows, **options):
        text = f"supplier\tcustomer\t{header}\n" + "".join(f"A\tB\t{row}\n" for row in rows)
        _, edges, said = in_memory(write("ledger.tsv", text), unknown="create", **options)
        return edges[PAIR].properties | {"said": " ".join(said)}

    return edge


@pytest.mark.parametrize(
    ("cells", "options", "total"),
    [
        (["£1,200.50", "(300)", ".13"], {}, 900.63),
        (["1.200,50", "1.000", "-0,5 €"], {}, 2200),
        (["$1,200", "-$200", "$-100", "100-", "50 CR"], {}, 750),
        (["1'200.50", "1 000", "CHF 12,34,567.00"], {}, 1236767.5),
        (["\uff11\uff12\uff0e\uff15", "\u22122"], {}, 10.5),
        (["1.234,-", "5,50"], {}, 1239.5),
        (["20'000.\u2013", "Fr. 1.\u2014"], {}, 20001),
        (["Rs. 1,50,000", "Rs 500/-"], {}, 150500),
        (["100 Dr", "200.00 Dr.", "50 Cr"], {}, 250),
        (["$+250", "\u2013$40", "\u201410"], {"purchases": "positive"}, 200),
        (["1.200"], {"decimal": "comma"}, 1200),
        (["1,200"], {"decimal": "comma"}, 1.2),
        (["0.1", "0.2", "n/a", "Redacted", "1.5E+3"], {}, 1500.3),
    ],
)
def test_amounts(edge, cells, options, total):
    assert edge("Amount", *cells, **options)["amount"] == total


def test_another_column_may_settle_the_decimal_mark_and_the_order(edge):
    found = edge("Amount\tVAT\tStart date\tEnd date", "1.200\t240,50\t01/02/2024\t31/01/2025")
    assert (found["amount"], found["since"]) == (1200, date(2024, 2, 1))


@pytest.mark.parametrize(
    ("cell", "first", "last"),
    [
        ("Jun-25", (2025, 6, 1), (2025, 6, 30)),
        ("February 2024", (2024, 2, 1), (2024, 2, 29)),
        ("2025-06", (2025, 6, 1), (2025, 6, 30)),
        ("2019", (2019, 1, 1), (2019, 12, 31)),
        *(
            (cell, (2025, 6, 13), (2025, 6, 13))
            for cell in (
                "13/06/2025", "6/13/25", "13.06.2025", "2025/06/13", "20250613", "45821", "13-Jun-25", "June 13, 2025",
                "13th June 2025", "2025-06-13T10:00:00Z", "13/06/2025 00:00", "Fri, 13 Jun 2025",
                "2025-06-13 23:00:00+00", "2025-06-13 10:00:00.5 +01:00", "13 Jun 2025 9:30 AM BST",
            )
        ),
    ],
)  # fmt: skip
def test_dates(edge, cell, first, last):
    found = edge("start\tend", f"{cell}\t{cell}")
    assert (found["since"], found["until"]) == (date(*first), date(*last))


def test_a_date_column_that_is_mostly_other_text_stays_text(edge):
    found = edge("Date\tamount", "2025-01-02\t1", "last spring\t2", "soon\t3")
    assert (found["Date"], found["amount"], "since" in found) == ("2025-01-02; last spring; soon", 6, False)
    assert "row 3: Date is 'last spring'" in found["said"]


@pytest.mark.parametrize(
    ("rows", "until"),
    [
        (["\t2018\t2019", "\t2020\t2021"], date(2021, 12, 31)),
        (["\t2018\t2019", "\t2020\tongoing"], None),
        (["\t2018\t2019", "2019-06-01\t\t"], date(2019, 12, 31)),
        (["\t2018\t2019", "2020-06-01\t\t"], None),
    ],
)
def test_until_is_absent_while_anything_goes_on(edge, rows, until):
    assert edge("date\tstart\tend", *rows).get("until") == until


def test_texts_keep_twenty_values_and_other_numbers_the_first(edge):
    found = edge("item\tweight\tspend", *(f"item {n}\t{n}\t1" for n in range(30)))
    assert (found["item"].split("; "), found["weight"], found["spend"]) == ([f"item {n}" for n in range(20)], 0, 30)


def test_a_workbooks_numbers_are_never_in_doubt_and_a_merged_amount_counts_once(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Entity", "Supplier", "Paid on", "Value"], ["B", "A", datetime(2025, 6, 3), 1.234], ["B", "A", 45812]):
        book.active.append(row)
    book.active.merge_cells("D2:D3")
    book.save(tmp_path / "a.xlsx")
    found = in_memory(tmp_path / "a.xlsx", unknown="create", date_column="Paid on")[1][PAIR].properties
    assert (found["amount"], found["Paid on"]) == (1.234, "2025-06-03; 2025-06-04")


@pytest.mark.parametrize(
    "header",
    [
        "Supplier,Entity,Description",
        "Supplier Name,Client,Description",
        "Vendor,Department,Description",
        "Payee,Buyer,Description",
        "Supplier,Body Name,Purpose",
        "source_id,target_id,relationship",
    ],
)
def test_headers_that_make_a_table_one_of_relationships(write, header):
    assert list(in_memory(write("a.csv", f"{header}\nA,B,supplies\n"), unknown="create")[1]) == [PAIR]


@pytest.mark.parametrize(
    "header", ["Supplier,Description,Country", "Company,Description,Supplier", "node_id,Description,Source,Target,name"]
)
def test_headers_that_leave_it_one_of_companies(write, header):
    companies, edges, _ = in_memory(write("a.csv", f"{header}\nA,Anvils{',x' * (header.count(',') - 1)}\n"))
    assert ([(c.id, c.description) for c in companies.values()], edges) == ([("A", "Anvils")], {})


def test_a_vendor_list_gives_its_descriptions_and_its_edges(write):
    files = (
        write("us.csv", "name,about\nB,Boats\nC,Cakes\n"),
        write("a.csv", "Vendor,About,Town,Spend\nA,Anvils,Ryde,5\n"),
    )
    companies, edges, _ = in_memory(*files, to_company="B")
    assert (companies["A"].description, companies["A"].properties) == ("Anvils", {"Town": "Ryde"})
    assert {key: edge.properties for key, edge in edges.items()} == {PAIR: {"amount": 5, "Spend": 5}}


def test_disclosed_links_load_with_their_years_and_amounts(data):
    by_year, whole = (
        in_memory(data / "disclosed" / name, unknown="create", exact_names=True)[1]
        for name in ("by_year.csv.gz", "relationships.csv")
    )
    assert (len(by_year), by_year.keys() == whole.keys()) == (6150, True)
    assert all(edge.properties["since"] == whole[key].properties["since"] for key, edge in by_year.items())
    assert by_year["034220.KS", "2409.TW", "SUPPLIES"].properties["amounts"] == [6139.283]
    assert sum("amount" in edge.properties for edge in by_year.values()) > 0.7 * 6150
