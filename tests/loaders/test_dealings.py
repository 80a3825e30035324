"""What each row of a ledger becomes, and what its table says about itself."""

import threading
from datetime import date
from pathlib import Path

import pytest

from supplygraph import loaders
from supplygraph.domain.dealings import Dealing
from supplygraph.domain.placeholders import is_placeholder
from supplygraph.domain.values import Company
from supplygraph.loaders.columns.ledgers import Ledger
from supplygraph.loaders.columns.reader import Columns
from supplygraph.loaders.formats.records import from_records
from supplygraph.loaders.options import ReadOptions
from supplygraph.loaders.resolve.resolver import resolve
from supplygraph.support.context import Context, as_keyword, using
from supplygraph.support.errors import CancelledError, InputError
from tests.loaders.reading import Loaded


@pytest.fixture
def ledger(write):
    """Load rows in which A supplies B. Cells are separated by bars."""

    def ledger(header, *rows, **options):
        return Loaded(write("a.csv", f"Supplier|Buyer|{header}\n" + "".join(f"A|B|{r}\n" for r in rows)), **options)

    return ledger


def test_every_row_is_a_dealing_with_its_other_columns(ledger):
    row = "2025-01-14|Soap|EUR|5|17|true|"
    loaded = ledger("Paid date|Category|Currency|amount_m|Invoice|Checked|Note", row, row, "||||18||")
    paid = Dealing(5, date(2025, 1, 14), None, None, "EUR", "Soap", (("Checked", True), ("Invoice", 17)))
    assert loaded.dealings == [paid, paid, Dealing(details=(("Invoice", 18),))]
    (table,), (edge,) = loaded.stated.tables, loaded.stated.edges.values()
    assert (table.columns, table.amount_column) == (("Checked", "Invoice", "Note"), "amount_m")
    assert (table.category_column, table.date_columns) == ("Category", ("Paid date",))
    assert (edge.table, [row.number for row in edge.rows]) == (table, [2, 3, 4])


def test_a_table_that_is_no_ledger_has_no_dealings_and_creates_nothing(ledger):
    with pytest.raises(InputError, match="2 unknown companies"):
        ledger("Note", "x")
    assert ledger("Note", "x", unknown="create").dealings == []
    with pytest.raises(InputError, match="2 unknown companies"):
        ledger("Amount", "1", unknown="refuse")


def test_money_that_is_left_out_is_accounted_for(write):
    rows = "A,B,£100\n,B,€20\nB,B,£3\nNobody,B,£4\n,B,\nTotal,,£127\n"
    existing = [Company(name, name) for name in "AB"]
    loaded = Loaded(write("a.csv", "Supplier,Buyer,Amount\n" + rows), existing=existing, unknown="skip")
    again = resolve(loaded.batch, {c.id: c for c in existing}, {}, ReadOptions(unknown="skip"), "")
    expected = [
        (3, 20, "EUR", "Supplier is blank"), (4, 3, "GBP", "self-payment"), (5, 4, "GBP", "unknown company"),
        (7, 127, "GBP", "total"),
    ]  # fmt: skip
    assert (loaded.total, loaded.stated.tables[0].left_out, again.tables[0].left_out) == (100, expected, expected)


def test_a_total_that_repeats_the_buyer_is_no_supplier(write):
    text = "Buyer,Date,Supplier,Amount\nB,2025-01-14,A,5\nB,2025-01-15,Total,6\nB,,Total,11\n"
    assert Loaded(write("a.csv", text)).totals() == {"A": 5, "Total": 6}


def test_a_blank_buyer_is_filled_only_where_the_file_has_one_buyer(write):
    text = "Supplier,Entity,Amount\nA,B,1\nA,,20\n"
    assert Loaded(write("a.csv", text)).totals(end=1) == {"B": 21}
    assert Loaded(write("a.csv", text + "A,C,3\n")).stated.tables[0].left_out == [(3, 20, "", "Entity is blank")]


@pytest.mark.parametrize(
    ("header", "rows", "total", "said"),
    [
        ("Gross|VAT|Net", ["12|2|10"], 10, "the amounts are from 'Net'"),
        ("Amount|VAT amount|Amount excl. VAT", ["12|2|10"], 10, "the amounts are from 'Amount excl. VAT'"),
        ("Amount before discount|Amount", ["12|10"], 10, ""),
        ("Total inc VAT|VAT", ["12|2"], 12, ""),
        ("Net amount|Amount", ["|5", "|6", "1|7"], 18, ""),
        ("Amount (local currency)", ["5"], 5, ""),
        ("£", ["5"], 5, ""),
        ("Debit|Credit", ["100|", "50|", "|30"], 120, "'Debit' less 'Credit'"),
        ("Debit amount|Credit amount", ["|100", "|50", "30|"], 120, "credits were read as purchases"),
        ("Money out|Money in", ["-100|", "-50|", "|30"], 120, ""),
        ("Amount|Dr/Cr", ["100|D", "50|D", "30|C"], 120, "says which amounts are credits"),
        ("Amount", ["-100", "-50", "-20", "30"], 140, "negative amounts were read as purchases"),
        ("Amount", ["-100"], -100, "give --purchases negative"),
        ("Kosten|Menge", ["100,50|2", "20,00|3"], 120.5, "whose cells look like money"),
        ("Kosten", ["100", "20"], None, "If 'Kosten' has them, load it again with --amount-column"),
        ("Invoice|Kosten", ["1001|10,50", "1002|2,00"], 12.5, ""),
        ("Date|Weight", ["2025|10.25"], None, ""),
    ],
)
def test_the_column_of_money_is_found(ledger, header, rows, total, said):
    loaded = ledger(header, *rows, unknown="create")
    assert (loaded.total, said in loaded.said) == (total, True), loaded.said


@pytest.mark.parametrize(
    ("header", "rows", "message"),
    [
        ("Kosten|Steuer", ["100,50|19,10", "20,00|3,80"], "any of 'Kosten', 'Steuer'.*--amount-column none"),
        ("Spend", ["10-50k", "50-100k"], "row 2: Spend is '10-50k'.*--amount-column"),
        ("Amount|Currency", ["1|GBP", "2|beans"], "row 3: Currency is 'beans'"),
        ("Amount", ["5 kr", "€2"], "'kr' is the sign of several currencies.*--currency"),
    ],
)
def test_money_in_doubt_is_refused(ledger, header, rows, message):
    with pytest.raises(InputError, match=message):
        ledger(header, *rows)
    assert ledger(header, *rows, amount_column="none", unknown="create").total is None


def test_credit_notes_beside_their_ledger_stay_negative(write):
    invoices = write("a.csv", "Supplier,Buyer,Amount\n" + "A,B,100\n" * 5)
    assert Loaded(invoices, write("b.csv", "Supplier,Buyer,Amount\n" + "A,B,-10\n" * 3)).total == 470


@pytest.mark.parametrize(
    ("header", "rows", "options", "currencies"),
    [
        ("Amount", ["5"], {}, [""]),
        ("Amount", ["5", "€6", "7 USD", "C$8"], {"currency": "gbp"}, ["GBP", "EUR", "USD", "CAD"]),
        ("Amount", ["$5"], {"currency": "CLP"}, ["CLP"]),
        ("Amount (£)", ["5", "$6"], {}, ["GBP", "USD"]),
        ("amount_usd_m", ["5"], {"currency": "GBP"}, ["USD"]),
        ("AMOUNT ALL", ["5"], {}, [""]),
        ("Amount|Ccy", ["$5|AUD", "6|euro", "7|", "8|US Dollar"], {}, ["AUD", "EUR", "", "USD"]),
        ("Amount (GBP)|Currency", ["5|JPY"], {}, ["GBP"]),
    ],
)
def test_currencies(ledger, header, rows, options, currencies):
    assert [dealing.currency for dealing in ledger(header, *rows, **options).dealings] == currencies


@pytest.mark.parametrize(
    ("header", "options", "category"),
    [
        ("Expense Area|Expense Type", {}, "y"),
        ("Product|Spend Category", {}, "y"),
        ("Service|Supplier category", {}, "x"),
        ("Category|Purpose", {"category_column": "purpose"}, "y"),
        ("Category|Purpose", {"category_column": "none"}, ""),
    ],
)
def test_categories(ledger, header, options, category):
    assert ledger(f"Amount|{header}", "1|x|y", **options).dealings[0].category == category


@pytest.mark.parametrize(
    ("header", "cells", "days"),
    [
        ("Date", ["14.03.2025", "00.00.0000", "0000-00-00"], ["2025-03-14", None, None]),
        ("Date", ["14/03/25", "02/04/25", "28/04/25"], ["2025-03-14", "2025-04-02", "2025-04-28"]),
        ("Date", ["99/03/14"], ["1999-03-14"]),
        ("Maksupäivä", ["14.03.2025"], ["2025-03-14"]),
        ("Due date", ["14.03.2025"], [None]),
    ],
)
def test_days(ledger, header, cells, days):
    assert ledger(f"Amount|{header}", *(f"1|{cell}" for cell in cells)).days == days


def test_files_that_disagree_on_the_order_settle_nothing_for_a_third(write):
    days = {"a.csv": "13/01/2025", "b.csv": "01/13/2025", "c.csv": "01/02/2025"}
    files = [write(name, f"Supplier,Buyer,Date\nA,B,{day}\n") for name, day in days.items()]
    assert Loaded(*files[:2]).days == ["2025-01-13", "2025-01-13"]
    assert "in the order mdy, which the other files show" in Loaded(*files[1:]).said
    with pytest.raises(InputError, match=r"c\.csv, row 2"):
        Loaded(*files)


def test_a_column_named_after_an_end_describes_it(ledger):
    stated = ledger("Amount|Supplier Country|Buyer_town|Country", "1|Japan|Ryde|Peru").stated
    assert [said.values for said in stated.companies.values()] == [{"Country": "Japan"}, {"town": "Ryde"}]


def test_messages_spell_options_for_the_caller_and_reading_can_be_cancelled(ledger):
    with using(Context(spell=as_keyword)), pytest.raises(InputError, match="date_order='dmy'"):
        ledger("Date", "01/02/2025")
    cancelled = threading.Event()
    cancelled.set()
    with using(Context(cancelled=cancelled)), pytest.raises(CancelledError):
        ledger("Amount", "1")


def test_placeholders():
    withheld = [
        "REDACTED",
        "Redacted - personal data",
        "Personal expense",
        "Name withheld",
        "One-time vendor",
        "Various",
    ]
    real = ["Confidential Waste Ltd", "Personal Group plc", "Various Eateries", "Unknown Worlds", "NA", "None", ""]
    assert list(filter(is_placeholder, withheld + real)) == withheld


def test_the_sample_ledger_names_mostly_the_samples_companies():
    folder = Path(loaders.__file__).parent / "sample"
    loaded = Loaded(folder / "companies.csv", folder / "ledger.csv")
    suppliers = loaded.totals()
    assert sum(loaded.stated.names[id_] != id_ for id_ in suppliers) > 0.75 * len(suppliers)
    assert {dealing.currency for dealing in loaded.dealings} == {"GBP"}
    assert (loaded.batch.warnings, loaded.stated.tables[0].columns) == ([], ("Invoice Number",))


def test_the_edges_of_an_attached_graph_are_read_row_by_row_and_never_refused():
    edges = [{"amount": 5, "date": "01/02/2025", "currency": "beans"}, {"amount": None, "note": "x"}]
    table = from_records("edges", enumerate(edges, 1))
    ledger = Ledger(Columns(table, ReadOptions(may_ask=False)), ())
    assert list(map(ledger.dealings, table.rows)) == [(Dealing(5),), ()]
    assert Ledger(Columns(from_records("edges", []), ReadOptions(may_ask=False)), ()).roles == {}


def test_an_export_keeps_its_sources_and_verdicts(write):
    text = (
        "source,target,type,sources,note,reviewed_by,reviewed_at,verdict\n"
        'A,B,SUPPLIES,"[""x"", ""review""]",hi,Ann,2025-01-02T00:00:00+00:00,\n'
        "A,C,INFERRED_SUPPLIES,,,,,yes\nB,C,INFERRED_SUPPLIES,,,,,\n"
    )
    stated = Loaded(write("a.csv", text), existing=[Company(name, name) for name in "ABC"]).stated
    assert {key[2:]: said.values for key, said in stated.edges.items()} == {
        ("x", ("A", "B", "SUPPLIES")): {"note": "hi"}
    }
    assert [verdict.by for verdict in stated.carried_verdicts] == ["Ann"]
    assert [(verdict.target, verdict.holds) for sheet in stated.sheets.values() for verdict in sheet.values()] == [
        ("C", True)
    ]
