"""Files as people save them, with no server."""

import gzip
import json
import re
from types import SimpleNamespace

import openpyxl
import pytest

from benchmarks.data import in_memory
from supplygraph.domain import limits
from supplygraph.support.errors import InputError

GRID = [
    ["id", "name", "description", "country"],
    ["7", "Müller", "Bread, €2 a loaf", "NA"],
    ["007", "nan", "None", "DE"],
]
EXPECTED = {"7": ("Müller", "Bread, €2 a loaf", {"country": "NA"}), "007": ("nan", "None", {"country": "DE"})}
RECORDS = [dict(zip(GRID[0], row, strict=True)) for row in ([7, *GRID[1][1:]], GRID[2])]
FIRMS = "Company Name,About\nAcme,Anvils\nBolt Ltd,Bolts\n"


def text(separator=",", grid=GRID, end="\n"):
    return "".join(separator.join(f'"{c}"' if separator in c else c for c in row) + end for row in grid)


def read(*paths, **options):
    companies, edges, stated = in_memory(*paths, **options)
    return SimpleNamespace(companies=companies, edges=edges, warnings=stated)


def companies(stated):
    return {c.id: (c.name, c.description, c.properties) for c in stated.companies.values()}


SAVED = {
    "plain.csv": text(),
    "bom.csv": text().encode("utf-8-sig"),
    "semicolons.csv": text(";", end="\r\n").encode("cp1252"),
    "unicode.txt": text("\t").encode("utf-16"),
    "hint.csv": "sep=;\n" + text(";"),
    "title.csv": "Our suppliers,,,\nExported,2026-01-01\n\n" + text(),
    "gaps.csv": text(end="\n,,,\n\n"),
    "pandas.csv": text(grid=[[first, *row] for first, row in zip(["", "0", "1"], GRID, strict=True)]),
    "spaces.csv": text(grid=[["ID ", " Company Name", "ABOUT", "country"], *GRID[1:]]),
    "zipped.tsv.gz": gzip.compress(text("\t").encode()),
    "list.json": json.dumps(RECORDS),
    "wrapped.json": json.dumps({"count": 2, "data": RECORDS}, indent=2).encode("utf-8-sig"),
    "lines.jsonl": "\n\n".join(map(json.dumps, RECORDS)),
}


@pytest.mark.parametrize("name", SAVED)
def test_every_way_of_saving_gives_the_same_companies(write, name):
    assert companies(read(write(name, SAVED[name]))) == EXPECTED


def test_a_workbook_with_a_title_numbers_and_several_sheets(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Our suppliers"], [], GRID[0], [7, *GRID[1][1:]], GRID[2]):
        book.active.append(row)
    for title, rows in {"Links": [["Supplier", "Customer"], [7, "007"]], "Notes": [["Ask first"]]}.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "book.xlsx")
    stated = read(tmp_path / "book.xlsx")
    assert (companies(stated), list(stated.edges)) == (EXPECTED, [("7", "007", "SUPPLIES")])
    assert any("'Notes' was skipped" in warning for warning in stated.warnings)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "id,name,description\n1,A,x\n\n,B,y\n", "a.csv, row 4: id is blank"),
        (
            "a.json",
            '[{"id": 1, "description": "x"}, {"id": NaN, "description": "y"}]',
            "a.json, row 2: id is blank or NaN",
        ),
        ("a.jsonl", '{"id": 1, "description": "x"}\n{"id": 2,\n', "a.jsonl, line 3"),
        ("a.csv", "name,description\nA,x,y\n", "row 2: it has 3 cells"),
        ("a.csv", 'name,description\nA,"x\nB,y\n', "row 2: a quote is not closed"),
        ("a.csv", "foo,bar\n1,2\n", "columns are: foo, bar.*--name-column"),
        ("a.csv", "Acme,Bolt\nCrumb,Dock\n", "has no header"),
        ("a.csv", "Supplier,Date,Amount\nAcme,2025-01-02,5\n", "looks like a ledger.*--to-company"),
        (
            "a.csv",
            "supplier,customer,amount\nA,B,1.200\n",
            "row 2: amount is '1.200', which is 1.2 with --decimal point",
        ),
        ("a.csv", "supplier;customer;amount\nA;B;1.25\nA;B;1,25\n", "row 3: amount is '1,25'"),
        ("a.csv", "supplier,customer,date\nA,B,03/06/2025\n", "row 2: .* 03 June 2025 with --date-order dmy"),
        ("a.csv", "supplier,customer,date\nA,B,13/06/2025\nA,B,06/13/2025\n", "row 3: date is '06/13/2025'"),
        ("a.csv", "source,target\nA,B\n", "--type"),
        ("a.csv", "source,target,type\nA,B,likes\n", "row 2: 'likes' is not a type"),
        ("a.csv", f"id,description\n{'x' * 1001},y\n", "row 2: the id has 1,001 characters; the limit is 1,000"),
        ("a.csv", f"id,description\n1,{'x' * 100_001}\n", "the limit is 100,000"),
        ("a.csv", "", "is empty"),
        ("a.csv", f"```csv\n{FIRMS}```\n", "code fence"),
        ("a.csv", b"\x01\x02\x00\x00\x81\x8d", "not text"),
        ("a.csv.gz", gzip.compress(FIRMS.encode(), mtime=0)[:-9], "not a whole gzip"),
        ("a.xlsx", b"PK\x03\x04\x00\x00", "cannot be read as a workbook"),
        ("a.xls", "<html><table></table></html>", "is a web page"),
        ("a.pdf", FIRMS, "Save it as .csv"),
        ("review.csv", FIRMS, "reserved"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_names_the_place_and_the_fix(write, name, content, message):
    with pytest.raises(InputError, match=message):
        read(write(name, content))


@pytest.mark.parametrize(("limit", "said"), [("FILE_BYTES", "MB a load"), ("ROWS", "200 rows"), ("CELLS", "200 cells")])
def test_the_limits_are_on_what_is_unpacked_and_on_the_whole_load(write, monkeypatch, limit, said):
    monkeypatch.setattr(limits, limit, {"FILE_BYTES": 2000}.get(limit, 200))
    part = write("a.csv.gz", gzip.compress((FIRMS + "Acme,Anvils\n" * 80).encode()))
    assert len(read(part).companies) == 2
    with pytest.raises(InputError, match=f"a.csv.gz is over the limit of .*{said}.*Split it"):
        read(part, part, part)


def test_a_stray_cell_far_out_is_refused_before_the_sheet_is_laid_out(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["name", "description"])
    book.active["XFD1048576"] = " "  # laying this out would take 500 GB
    book.save(tmp_path / "far.xlsx")
    with pytest.raises(InputError, match=r"row 1,048,576 and column 16,384: delete any stray cell"):
        read(tmp_path / "far.xlsx")


def test_a_sheet_is_read_as_it_looks(tmp_path):
    book = openpyxl.Workbook()
    for row in (
        ["id", "name", "description", "staff"],
        [7, "A", "x", "#DIV/0!"],
        [8, "B", "y", "=1+1"],
        [9, "C", "z", 4],
    ):
        book.active.append(row)
    book.active["A2"].number_format = "00000"
    book.active.row_dimensions[4].hidden = True
    book.save(tmp_path / "book.xlsx")
    stated = read(tmp_path / "book.xlsx")
    assert companies(stated) == {"00007": ("A", "x", {}), "8": ("B", "y", {}), "9": ("C", "z", {"staff": 4})}
    said = " ".join(stated.warnings)
    assert all(part in said for part in ("row 2, staff: #DIV/0!", "1 hidden row", "formulas in D3"))


def test_a_company_called_total_is_no_total(write):
    listed = "name,staff\nAcme,5\nBolt,7\nTotal,100\n"
    assert list(read(write("a.csv", listed)).companies) == ["Acme", "Bolt", "Total"]
    assert list(read(write("a.csv", listed + "Grand Total,112\n\nSource: our books\n")).companies) == [
        "Acme",
        "Bolt",
        "Total",
    ]


def test_repeated_names_lose_no_text_and_are_reported(write):
    stated = read(
        write("a.csv", "name,description,town\nAcme,Anvils,\nAcme,Rockets,Ryde\nAcme,Anvils,Cowes\nACME Ltd,x,\n"),
        exact_names=True,
    )
    assert companies(stated)["Acme"] == ("Acme", "Anvils\nRockets", {"town": "Ryde"})
    said = " ".join(stated.warnings)
    assert all(part in said for part in ("row 2, row 3, row 4", "town 'Cowes' (kept 'Ryde')", "'Acme' / 'ACME Ltd'"))


def test_properties_are_typed_by_column_and_never_take_the_graphs_names(write):
    stated = read(write("a.csv", "name,description,embedding,a.b`c,zip,size\nA,x,e,1.5,01234,5\nB,y,,2,90210,\n"))
    assert stated.companies["A"].properties == {"file_embedding": "e", "a.b`c": 1.5, "zip": "01234", "size": 5}
    assert stated.companies["B"].properties == {"a.b`c": 2.0, "zip": "90210"}


@pytest.mark.parametrize(
    ("table", "edge_type", "said"),
    [
        ("Customer,Supplier\nBolt Ltd,Acme", "SUPPLIES", "Supplier SUPPLIES Customer"),
        ("company,supplier\nAcme,Bolt Ltd", "CONSUMES", "company CONSUMES supplier"),
        ("from,to,relationship\nacme,Bolt Ltd,Sells to", "SUPPLIES", "'acme' as Acme"),
        ("source,target,type\nAcme,Bolt Ltd,customer", "SUPPLIES", "Bolt Ltd is a customer of Acme"),
        ("source,target,type\nAcme,Bolt Ltd,supplier", "CONSUMES", "Bolt Ltd is a supplier of Acme"),
        ("source,target,type\nAcme,Bolt Ltd,customer of", "CONSUMES", "type from 'type'"),
        ("source,target,type\nAcme,Bolt Ltd,Competitor", "COMPETES", "type from 'type'"),
        ("source,target,type\nAcme,Bolt Ltd,NOT_SUPPLIES", "NOT_SUPPLIES", "type from 'type'"),
    ],
)
def test_relationships_in_the_users_words(write, table, edge_type, said):
    stated = read(write("links.csv", table), write("firms.csv", FIRMS))
    assert list(stated.edges) == [("Acme", "Bolt Ltd", edge_type)]
    assert said in " ".join(stated.warnings)


def test_unknown_companies_are_refused_skipped_or_created(write):
    files = write("firms.csv", FIRMS), write("links.csv", "supplier,customer\nAcme,Bolt Ltd\nAcme,Bolt Works\n")
    with pytest.raises(InputError, match=r"(?s)links.csv, row 3: 'Bolt Works' \(nearest: Bolt Ltd.*--unknown"):
        read(*files)
    skipped, created = read(*files, unknown="skip"), read(*files, unknown="create")
    assert (len(skipped.edges), len(skipped.companies), len(created.edges), len(created.companies)) == (1, 2, 2, 3)
    assert "row 3" in skipped.warnings[0]


def test_a_name_that_two_companies_share_is_not_guessed(write):
    firms = write("firms.csv", "id,name,description\n1,Acme,x\n2,Acme,y\n")
    with pytest.raises(InputError, match="Give its id: 1, 2"):
        read(firms, write("links.csv", "supplier,customer\nAcme,2\n"))


@pytest.mark.parametrize(
    ("name", "column", "count"),
    [
        ("us_companies.csv", None, 529),
        ("georgia_auto.xlsx", "Product / Service", 193),
        ("abuzz_competitors.csv", "primary solution", 25),
    ],
)
def test_real_files_load(data, name, column, count):
    options = {"text_column": (column,) if column else ()}
    assert len(read(data / "as-saved" / name, exact_names=True, **options).companies) == count
    assert count - 3 <= len(read(data / "as-saved" / name, **options).companies) <= count


@pytest.mark.parametrize(
    ("name", "message"), [("unternehmen.csv", "Längengrad"), ("ccs_suppliers.xlsx", "sheet '.*Supplier Name")]
)
def test_real_files_without_descriptions_say_what_to_give(data, name, message):
    stated = read(data / "as-saved" / name)
    assert len(stated.companies) > 5
    assert re.search(f"{message}.*--text-column", " ".join(stated.warnings))


@pytest.mark.parametrize(
    ("cell", "kept", "warned"),
    [
        ("1,200", 1200, True),
        ("1\xa0200", 1200, False),
        ("1.200", 1.2, True),
        ("1,5", 1.5, False),
        ("1200", 1200, False),
        ("1.25", 1.25, False),
    ],
)
def test_a_number_that_depends_on_the_locale_is_pointed_out(write, cell, kept, warned):
    stated = read(write("a.csv", f"name;description;staff\nA;x;15\nB;y;{cell}\n"))
    assert stated.companies["B"].properties == {"staff": kept}
    assert any("a.csv, row 3: staff" in warning for warning in stated.warnings) == warned


@pytest.mark.parametrize(
    "company",
    [
        {"name": "Acme", "competitors": [{"name": "Bolt"}, {"name": "Crumb"}]},
        {"company_name": "Acme", "staff": 5, "competitors": [{"company_name": "Bolt"}, {"competitor": "Crumb"}]},
        {"name": "Acme", "main_competitors": [{"name": "Bolt", "url": "x"}, {"name": "Crumb", "url": "y"}]},
        {"firma": "Acme", "Key Competitors": [{"Name": "Bolt"}, {"Name": "Crumb"}]},
    ],
)
def test_one_company_with_its_competitors_as_objects(write, company):
    stated = read(write("a.json", json.dumps(company)), unknown="create")
    assert list(stated.edges) == [("Acme", "Bolt", "COMPETES"), ("Acme", "Crumb", "COMPETES")]


def test_a_word_among_numbers_is_pointed_out(write):
    stated = read(write("a.csv", "name,about,staff\nA,x,15\nB,y,about 20\nC,z,7\n"))
    assert "row 3: staff is 'about 20', so that column is kept as text" in " ".join(stated.warnings)
