"""One small ledger for each kind that is easy to misread, with the right result."""

from datetime import date
from pathlib import Path

import pytest

from supplygraph.domain.placeholders import is_placeholder
from supplygraph.support.errors import InputError
from tests.loaders.reading import Loaded

FILES = Path(__file__).parent / "misread_ledgers"
ALDER, BIRCH = "Alder Services Ltd", "Birch Law LLP"
SPANISH = {"from_column": "CONTRATISTA", "to_column": "ORGANISMO", "type": "supplies"}


def load(*names, **options):
    return Loaded(*(FILES / name for name in names), **options)


@pytest.mark.parametrize(
    ("name", "options", "totals", "said"),
    [
        ("01-vat.csv", {}, {ALDER: 31200.5, BIRCH: 26000}, "amount from 'Amount including VAT'"),
        ("03-one-bad-date.csv", {}, {ALDER: 1000, BIRCH: 50}, "row 6: Date is '25/04/2025 | 23/04/2025'"),
        ("04-text.xls", {}, {ALDER: 100}, ""),
        ("06-pesos.csv", {"decimal": "comma"}, {"Molino Aliso": 965800}, "no currency was recorded"),
        ("09-payables.csv", {}, {ALDER: 1900, BIRCH: 500}, "credits were read as purchases"),
        ("09-payables.csv", {"purchases": "positive"}, {ALDER: -1900, BIRCH: -500}, ""),
        ("11-forms.csv", {}, {"Arve Bau AG": 21250.5}, "date from 'Date'"),
        ("14-formula.xlsx", {}, None, "formulas in D2 were never calculated"),
        ("16-accounts.csv", {"to_company": "Us"}, {"Wrenfield Tea": 900, "Quillon Pens": 150}, "from 'AccountName'"),
        ("17-other-language.csv", SPANISH, {"Sombreros Orvane": 1000}, "date from 'FECHA_FIRMA'"),
        ("18-two-forms.csv", {}, {"Brakewell GmbH & Co. KG": 900, "Brakewell GmbH": 100}, "nearly the same name"),
        ("20-signs.csv", {}, {"Wrenfield Tea": 1270}, "'$' is the sign of several currencies, and was read as USD"),
    ],
)
def test_each_supplier_has_its_money(name, options, totals, said):
    loaded = load(name, **options)
    assert said in loaded.said
    assert loaded.totals() == totals if totals else [d.amount for d in loaded.dealings] == [None, 300]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("05-order/b.csv", "b.csv, row 2: .*--date-order"),
        ("06-pesos.csv", "row 2: .* 15000 with --decimal comma"),
        ("08-year-first.csv", "row 2: .* 15 January 2025 with --date-order ymd"),
        ("16-accounts.csv", "--to-company"),
    ],
)
def test_an_ambiguous_ledger_is_refused(name, message):
    with pytest.raises(InputError, match=message):
        load(name)


@pytest.mark.parametrize(
    ("names", "options", "days"),
    [
        (["03-one-bad-date.csv"], {}, ["2025-04-14", "2025-04-15", "2025-04-16", "2025-04-17", None]),
        (["05-order/a.csv", "05-order/b.csv"], {}, ["2025-02-28", "2025-04-03"]),
        (["05-order/b.csv", "05-order/a.csv"], {}, ["2025-04-03", "2025-02-28"]),
        (["08-year-first.csv"], {"date_order": "ymd"}, ["2025-01-15", "2025-02-28", "2025-11-03"]),
        (["11-forms.csv"], {}, ["2024-03-15", "2024-04-15"]),
        (["15-1904.xlsx"], {}, ["2024-03-15"]),
        (["17-other-language.csv"], SPANISH, ["2025-03-14", "2025-04-20"]),
    ],
)
def test_each_payment_has_its_day(names, options, days):
    assert load(*names, **options).days == days


def test_a_blank_buyer_is_the_department_beside_it():
    loaded = load("02-blank-entity.csv")
    assert loaded.totals(end=1) == {"Harbour Agency": 100, "Ports Department": 32000}
    assert "Entity is blank in 2 rows (3, 4), so the buyer was taken from 'Department Family'" in loaded.said


def test_a_contract_that_ends_in_99_is_running():
    (contract,) = load("07-no-end.csv").dealings
    assert (contract.start, contract.end) == (date(2024, 1, 15), date(2099, 12, 31))


def test_amounts_keep_their_currencies():
    found = [(dealing.amount, dealing.currency) for dealing in load("10-currencies.csv", "11-forms.csv").dealings]
    assert found == [(1000, "GBP"), (500, "GBP"), (1_000_000, "JPY"), (20000, "CHF"), (1250.5, "CHF")]


def test_payments_keep_their_categories_and_a_placeholder_is_paid():
    loaded = load("12-categories.csv")
    assert [(d.category, d.amount, d.currency) for d in loaded.dealings] == [
        ("Cleaning", 100, "GBP"), ("Grants", 9000, "GBP"), ("Cleaning", 150, "GBP"), ("Cleaning", 40, "GBP")
    ]  # fmt: skip
    assert list(filter(is_placeholder, loaded.totals())) == ["REDACTED"]
    assert "description" not in loaded.said


@pytest.mark.parametrize(("folder", "read"), [("13-same-name", 3520), ("21-overlap", 800), ("22-invoices", 1000)])
def test_every_row_is_handed_on_with_its_file(folder, read):
    files = sorted((FILES / folder).rglob("*.csv"))
    loaded = Loaded(*files)
    assert loaded.total == read
    assert {edge.table.origin.path for edge in loaded.stated.edges.values()} == {str(f.resolve()) for f in files}


def test_a_column_that_describes_the_supplier_goes_on_it():
    stated = load("19-sites.csv", to_company="Tarn Phones").stated
    countries = {id_: said.values.get("country") for (*_, id_), said in stated.companies.items()}
    assert countries == {"Lanthorn Glass": "China; Japan", "Ferrow Castings": "Japan", "Tarn Phones": None}
    assert not any("country" in edge.values for edge in stated.edges.values())


def test_a_second_load_makes_no_company():
    first = load("23-twice.csv")
    second = load("23-twice.csv", existing=first.created)
    assert sorted(first.totals().values()) == [11, 100, 1000]
    assert (second.totals(), second.created) == (first.totals(), [])
