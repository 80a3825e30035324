"""Money is never lost or doubled, however a ledger is cut into files, named, grouped and loaded."""

import itertools
import json
from contextlib import suppress
from datetime import date
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

import supplygraph
from supplygraph import InputError
from supplygraph.graph.lease import Writer
from tests.test_api import bag_of_words

MISREAD = Path(__file__).parents[1] / "loaders" / "misread_ledgers"
HEADER = "Date,Buyer,Supplier,Invoice,Amount\n"
ON_EDGES = "MATCH ()-[r:SUPPLIES|CONSUMES]->() RETURN sum(r.amount)"


@pytest.fixture
def graph(db):
    """Nothing here depends on what vectors mean."""
    with supplygraph.connect(driver=db.driver, encoder=lambda texts: bag_of_words(texts, 384)) as connection:
        yield connection


def spent(graph, **options):
    return graph.spend(since="all", **options).total


def money(result):
    assert result.money.read == pytest.approx(result.money.added + result.money.repeated + result.money.left_out)
    return {part: amount for part, amount in vars(result.money).items() if amount}


@pytest.mark.parametrize(("folder", "right"), [("13-same-name", 3520), ("21-overlap", 600), ("22-invoices", 1000)])
def test_the_total_does_not_depend_on_order_grouping_or_source(db, graph, folder, right):
    files = sorted((MISREAD / folder).rglob("*.csv"))
    for loads, source in (([files], None), ([[f] for f in files], None), ([[f] for f in files[::-1]], "books")):
        db.wipe()
        for group in loads:
            graph.load(*group, source=source)
        assert (spent(graph), db(ON_EDGES)) == (right, [(right,)])


def test_a_second_load_changes_nothing(db, graph):
    first = graph.load(MISREAD / "23-twice.csv")
    before = db.dump()
    assert money(graph.load(MISREAD / "23-twice.csv")) == {"read": first.money.read, "repeated": first.money.read}
    assert db.dump() == before


def test_a_correction_corrects_and_next_months_export_adds(db, graph, write):
    graph.load(write("export.csv", HEADER + "2025-01-10,Inn,Alder,1,100\n2025-01-20,Inn,Brich,2,50\n,Inn,Alder,3,7\n"))
    january = HEADER + "2025-01-10,Inn,Alder,1,120\n2025-01-20,Inn,Birch,2,50\n,Inn,Alder,3,7\n"
    assert money(graph.load(write("export.csv", january))) == {
        "read": 177,
        "added": 170,
        "repeated": 7,
        "replaced": 150,
    }
    assert db.edges() == [("Alder", "SUPPLIES", "Inn"), ("Birch", "SUPPLIES", "Inn")]
    february = graph.load(write("export.csv", HEADER + "2025-02-10,Inn,Alder,4,30\nTotal,,,,30\n"))
    assert (money(february), spent(graph)) == ({"read": 60, "added": 30, "left_out": 30}, 207)
    graph.load(write("export.csv", HEADER + "2025-02-10,Inn,Alder,4,31\n"), source="renamed")
    assert spent(graph) == 208


def test_a_stray_date_does_not_erase_last_month_unasked(graph, write):
    graph.load(write("export.csv", HEADER + "".join(f"2025-01-{day:02},Inn,Alder,{day},10\n" for day in range(2, 22))))
    february = write("export.csv", HEADER + "2025-01-01,Inn,Alder,98,5\n2025-02-10,Inn,Alder,99,30\n")
    with pytest.raises(InputError, match=r"removes 20 dealings.*add=True"):
        graph.load(february)
    for _ in range(2):
        graph.load(february, add=True)
        assert spent(graph) == 235


@pytest.mark.parametrize("source", [None, "cards"])
def test_a_file_with_nothing_in_common_with_its_earlier_version_asks_however_short(graph, write, source):
    graph.load(write("x.csv", HEADER + "2025-01-05,Inn,Alder,1,1000\n2025-01-15,Inn,Alder,2,2000\n"))
    with pytest.raises(InputError, match=r"removes 2 dealings \(3,000.00\)"):
        graph.load(write("x.csv", HEADER + "2025-01-03,Inn,Birch,3,5\n2025-02-10,Inn,Alder,4,1000\n"), source=source)


def test_a_row_that_a_corrected_file_no_longer_covers_is_warned_of(graph, write):
    rest = "2025-01-15,Inn,Birch,2,200\n2025-01-20,Inn,Cedar,3,30\n"
    graph.load(write("x.csv", HEADER + "2024-01-10,Inn,Alder,1,1000\n" + rest))
    result = graph.load(write("x.csv", HEADER + "2025-01-10,Inn,Alder,1,1000\n" + rest))
    assert "Kept 1 dealing (1,000.00)" in result.warnings[-1]


def test_tables_from_python_add_up_under_one_source(graph):
    for amount in (1000, 7, 7):
        graph.load([{"date": "2025-01-10", "buyer": "Inn", "supplier": "Alder", "amount": amount}], source="erp")
    assert spent(graph) == 1007


@pytest.mark.parametrize("step", ["records.write_edges", "bookkeeping.set_source"])
def test_a_killed_load_gives_no_total_until_it_is_run_again(graph, write, monkeypatch, step):
    graph.load(write("a.csv", HEADER + "2025-01-10,Inn,Alder,1,£100\n"))
    path, queries = write("b.csv", HEADER + "2025-01-10,Inn,Birch,2,£5\n"), []
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):  # noqa: PT012
        kill_at(
            patch, lambda query: queries.append(query.name) or (query.name == step and "records.write_edges" in queries)
        )
        graph.load(path)
    with pytest.raises(InputError, match=r"b\.csv was cut short, run it again"):
        graph.spend()
    graph.load(path)
    assert spent(graph) == 105


def test_a_sheet_that_repeats_the_others_is_asked_about(graph, tmp_path):
    rows = pd.DataFrame({"Date": ["2025-01-10", "2025-02-10"], "Buyer": "Inn", "Supplier": "Alder", "Amount": [1, 2]})
    for extra in (rows, rows.drop(columns="Date")):
        with pd.ExcelWriter(path := tmp_path / "books.xlsx") as book:
            for name, sheet in {"Jan": rows[:1], "Feb": rows[1:], "Year": extra}.items():
                sheet.to_excel(book, sheet_name=name, index=False)
        with pytest.raises(InputError, match=r"sheet 'Year'.*twice"):
            graph.load(path)


def test_credit_notes_are_not_turned_into_purchases_unasked(graph, write):
    graph.load(write("books.csv", HEADER + "2025-01-10,Inn,Alder,1,3500\n"))
    notes = write("credits.csv", HEADER + "".join(f"2025-02-0{n},Inn,Alder,{n},-50\n" for n in (2, 3, 4)))
    with pytest.raises(InputError, match="purchases='positive'"):
        graph.load(notes)
    graph.load(notes, purchases="positive")
    assert spent(graph) == 3350


def test_other_columns_are_compared_by_what_they_mean(graph, write):
    header = "Date,Buyer,Supplier,Amount,Due Date,Invoice"
    graph.load(write("a.csv", f"{header} No\n13/01/2025,Inn,Alder,500,13/02/2025,A1\n"))
    rows = "".join(f"2025-01-13,Inn,Alder,500,2025-02-13,{invoice}\n" for invoice in ("B2", "A1"))
    assert "differ in invoice" in graph.load(write("b.csv", f"{header} Number\n{rows}")).notes[-1]
    assert spent(graph) == 1000


def test_an_export_and_the_ledger_behind_it_count_once(db, graph, write, tmp_path):
    path = write(
        "books.csv", HEADER + "2025-01-10,Inn,Alder,1,£1\n2025-01-11,Inn,Alder,2,£1\n2025-02-10,Inn,Alder,3,€200\n"
    )
    right = graph.load(path).money.added
    db.cli("export", "--what", "known", tmp_path / "known.csv")
    db.wipe()
    graph.load(tmp_path / "known.csv", unknown="create")
    graph.load(path)
    assert spent(graph) == right


def test_a_comparison_does_not_take_what_is_missing_for_a_change(graph, write):
    months = [f"{year}-{month:02}-15" for year in (2023, 2024) for month in range(1, 13)][:18]
    rows = "".join(f"{day},Inn,Alder,,300\n" for day in months) + "2023-03-01,Inn,Birch,,\n2024-03-01,Inn,Birch,,5\n"
    graph.load(write("books.csv", HEADER + rows))
    period = {"since": "2024-01", "as_of": "2024-12-31"}
    assert graph.spend(**period).summary.before is None
    compared = graph.spend(**period, compare=True)
    assert "Inn on 2024-06-15" in compared.notes[0]
    assert [(row.before, row.change) for row in compared.rows] == [(3600, -1800), (None, None)]


def test_repeats_agree_on_the_columns_that_both_files_have_and_name_the_other_file(db, graph, write):
    graph.load(write("books.csv", HEADER + "2025-01-10,Inn,Alder,007,100\n2025-01-10,Inn,Alder,X8,100\n"))
    bank = (
        "Date,Supplier,Buyer,invoice,Category,Amount\n2025-01-10,Alder,Inn,7,Bread,100.0\n2025-01-10,Alder,Inn,9,,100\n"
    )
    result = graph.load(write("bank.csv", bank))
    assert (money(result), "books.csv" in result.notes[-1]) == ({"read": 200, "added": 100, "repeated": 100}, True)
    graph.load(
        [{"source": "Inn", "target": "Alder", "type": "buys from", "date": "2025-01-10", "amount": 100}], source="c"
    )
    assert (spent(graph), spent(graph, where_edge="category=bread")) == (300, 100)
    assert money(graph.unload("bank", yes=True)) == {"replaced": 100}


def test_a_spelling_keeps_its_company_when_a_rival_legal_form_turns_up(graph, write):
    shared = "2025-02-01,Inn,Bolt,2,20\n"
    graph.load(write("a.csv", HEADER + "2025-01-01,Inn,Bolt Ltd,1,1\n" + shared))
    graph.load(write("b.csv", HEADER + shared + "2025-03-01,Inn,Bolt plc,3,300\n"))
    assert spent(graph) == 321


@pytest.mark.parametrize(("choice", "total"), [("add", 300), ("replace", 200)])
def test_an_undated_amount_beside_another_files_is_asked_about(db, graph, write, choice, total):
    graph.load(write("a.csv", "supplier,customer,amount\nAlder,Inn,100\n"))
    second, before = write("b.csv", "supplier,customer,amount\nAlder,Inn,200\n"), db.dump()
    refusal = db.cli("load", second, status=1).stderr
    assert ("--add" in refusal, "--replace" in refusal, "a.csv" in refusal, db.dump()) == (True, True, True, before)
    graph.load(second, **{choice: True})
    for again in (second, second.with_name("a.csv")):
        graph.load(again)
        assert (spent(graph), db(ON_EDGES)) == (total, [(total,)])
    graph.unload("b", yes=True)
    assert db.dump() == before


def test_a_copy_of_an_undated_file_counts_once_and_a_replaced_source_gives_way_to_payments(graph, write):
    for name in "ab":
        result = graph.load(write(f"{name}.csv", "supplier,customer,amount\nAlder,Inn,100\n"))
    assert (spent(graph), "only repeats" in result.warnings[-1]) == (100, True)
    graph.load(write("books.csv", HEADER + "2025-01-10,Inn,Birch,1,40\n"))
    graph.load(write("list.csv", "supplier,customer,amount\nBirch,Inn,45\n"), source="list", replace=True)
    assert spent(graph) == 140


def test_an_edited_amount_stands_on_the_edge_and_periods_come_from_the_dealings(db, graph, write):
    graph.load(write("books.csv", HEADER + "2024-01-10,Inn,Alder,1,100\n2025-01-10,Inn,Alder,2,40\n"))
    graph.load(write("list.csv", "supplier,customer,amount\nBirch,Inn,5\n"))
    db("MATCH ()-[r:SUPPLIES]->() SET r.amount = 1000")
    result = graph.spend(since="2025")
    assert ([row.amount for row in result.rows], result.edited, db(ON_EDGES)) == ([1000, 40], 1, [(2000,)])
    assert "was edited" in db.cli("exposure", "Inn", "--since", 2025).stdout


class TestCurrencies:
    def test_others_are_converted_at_their_date_and_the_stated_amount_is_kept(self, db, graph):
        result = graph.load(MISREAD / "10-currencies.csv")
        kaede = "MATCH (a)-[r:SUPPLIES]->() WHERE a.name STARTS WITH 'Kaede' RETURN r.amount, r.currency"
        assert (result.currency, db(kaede)) == ("GBP", [(pytest.approx(5270, rel=0.01), "GBP")])
        before = db.dump()
        graph.load(report_currency="jpy")
        assert (db(kaede), graph.spend().currency) == ([(1_000_000, "JPY")], "JPY")
        graph.load(report_currency="GBP")
        assert db.dump() == before

    def test_a_currency_with_no_rate_needs_a_table_of_rates(self, db, graph, write):
        graph.load(write("home.csv", HEADER + "2025-01-10,Inn,Alder,1,£100\n"))
        abroad = write("abroad.csv", HEADER + "2025-01-10,Inn,Baobab,2,KES 1000\n2025-06-10,Inn,Baobab,3,KES 1000\n")
        assert "--rates" in db.cli("load", abroad, status=1).stderr
        graph.load(abroad, rates=write("rates.csv", "Currency,Rate,Date\nKES,0.006,2025-01-01\nKES,0.005,2025-06-01\n"))
        assert (spent(graph), spent(graph, where_edge="currency=KES")) == (111, 11)
        with pytest.raises(InputError, match="wrong way round"):
            graph.load(
                write("yen.csv", HEADER + "2025-01-10,Inn,Kaede,4,JPY 500\n"),
                rates=write("r.csv", "currency,rate\nJPY,190\n"),
            )

    def test_amounts_with_no_currency_stay_in_the_one_that_they_were_loaded_in(self, db, graph, write):
        plain = write("plain.csv", HEADER + "2025-01-10,Inn,Alder,1,100\n")
        graph.load(plain)
        before = db.dump()
        pounds = graph.load(write("pounds.csv", HEADER + "2025-01-10,Inn,Birch,2,10\n"), currency="GBP")
        assert "plain state no currency, and count as GBP" in pounds.warnings[-1]
        assert db("MATCH ()-[r:SUPPLIES]->() RETURN DISTINCT r.currency") == [("GBP",)]
        graph.unload("pounds", yes=True)
        assert db.dump() == before
        graph.load(report_currency="GBP")
        graph.load(report_currency="EUR")
        graph.load(plain)
        assert spent(graph) == pytest.approx(119.5, rel=0.01)

    def test_a_conversion_that_was_killed_gives_no_figure_until_it_is_finished(self, graph, monkeypatch):
        graph.load(MISREAD / "10-currencies.csv")
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):  # noqa: PT012
            kill_at(patch, lambda query: query.name == "records.write_edges")
            graph.load(report_currency="JPY")
        with pytest.raises(InputError, match="report_currency='JPY'"):
            graph.spend()
        graph.add("Dune", "A hotel")
        assert spent(graph, where_edge="currency=JPY") == 1_000_000

    def test_an_edge_made_in_cypher_is_not_added_in_another_currency(self, db, graph, write):
        graph.load(write("home.csv", HEADER + "2025-01-10,Inn,Alder,1,£100\n"))
        db("""MATCH (inn:Company {id: 'Inn'}) UNWIND ['JPY', 'KES'] AS code
              CREATE (inn)<-[:SUPPLIES {amount: 1000, currency: code, since: date("2025-01-10")}]-
                     (:Company {id: code})""")
        assert (spent(graph), graph.spend().unpriced) == (pytest.approx(105.2, abs=0.2), 1)

    def test_a_header_gives_the_unit(self, graph, write):
        graph.load(write("big.csv", "supplier,customer,year,amount_usd_m\nAlder,Inn,2024,0.82\n"))
        graph.load(write("small.csv", HEADER + "2024-01-01,Inn,Birch,1,USD 30000\n"))
        result = graph.spend()
        assert (result.total, result.currency, result.unit) == (0.85, "USD", "million")


def kill_at(patch, now):
    run = Writer.run

    def run_or_die(self, query, /, **parameters):
        if not query.name.startswith("lease.") and now(query):
            raise KeyboardInterrupt
        return run(self, query, **parameters)

    patch.setattr(Writer, "run", run_or_die)


SUPPLIERS = ["Alder Ltd", "ALDER LIMITED", "Alder", "Alder plc", "Birch & Co", "Birch and Co", "Cedar"]
ROWS = st.tuples(
    st.integers(1, 4), st.sampled_from(["Inn", "Hotel"]), st.sampled_from(SUPPLIERS), st.sampled_from([5, 70, -3])
)
CUTS = st.tuples(
    st.integers(1, 4), st.integers(0, 2), st.sampled_from(["spend", "export"]), st.none() | st.just("books")
)


def test_any_cutting_of_a_ledger_gives_its_total(db, graph, tmp_path):
    folders = (tmp_path / str(number) for number in itertools.count())

    @settings(
        max_examples=settings().max_examples // 4, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
    )
    @given(st.lists(ROWS, min_size=8, max_size=25), st.lists(CUTS, min_size=1, max_size=3), st.randoms())
    def check(rows, cuts, random):
        db.wipe()
        cuts += [
            (month, 0, "spend", None) for month in range(1, 5) if not any(a <= month <= a + n for a, n, *_ in cuts)
        ]
        random.shuffle(cuts)
        files = []
        for first, more, name, source in cuts:
            if part := [row for row in rows if first <= row[0] <= first + more]:
                (folder := next(folders)).mkdir()
                lines = [
                    f"{date(2025, month, 15)},{buyer},{supplier},,{amount}\n" for month, buyer, supplier, amount in part
                ]
                (path := folder / f"{name}.csv").write_text(HEADER + "".join(random.sample(lines, len(lines))))
                files.append((path, source))
        while files:
            group, files = files[: (size := random.randint(1, 2))], files[size:]
            paths, options = [path for path, _ in group], {"source": group[0][1], "purchases": "positive"}
            if random.random() < 0.4:
                with pytest.MonkeyPatch.context() as patch, suppress(KeyboardInterrupt):
                    kill_at(patch, lambda _: random.random() < 0.3)
                    graph.load(*paths, **options)
            money(graph.load(*paths, **options))
            ids = sorted(id_ for (id_,) in db("MATCH (c:Company) RETURN c.id"))
            if random.random() < 0.4 and len(ids) > 1:
                graph.merge(*random.sample(ids, 2), yes=True)
        assert spent(graph) == sum(row[3] for row in rows)

    check()


def test_the_reconciliation_is_printed_and_in_the_json(db, write):
    path = write("books.csv", HEADER + "2025-01-10,Inn,Alder,1,£100.50\n")
    assert "Money (GBP): 100.50 read = 100.50 added + 0.00 repeated + 0.00 left out." in db.cli("load", path).stdout
    printed = json.loads(db.cli("load", path, "--format", "json").stdout)
    assert printed["money"] == {"read": 100.5, "added": 0, "repeated": 100.5, "replaced": 0, "left_out": 0}
