"""What `--out` writes, as a manager would open it."""

import openpyxl
import pypdfium2
import pytest
from playwright.sync_api import expect

from supplygraph import InputError
from tests.views.pages import PHONE, fits_across, keep_picture

NAME = "=1+1 </td><script>alert(1)</script> {{ 7*7 }}"
HOTEL = "Gullrock Hotel"


def write_all(graph, folder, suffix):
    graph.add(NAME, "A commercial bakery that bakes bread and rolls for hotels.", id="awkward")
    graph.load([{"supplier": "awkward", "customer": HOTEL, "amount": 50_000}], source="more")
    graph.expand()
    paths = {
        name: folder / f"{name}.{suffix}" for name in ("recommend", "find", "needs", "exposure", "impact", "digest")
    }
    graph.recommend("awkward", out=paths["recommend"])
    graph.find("bread", for_=HOTEL, show="town", out=paths["find"])
    graph.needs("awkward", out=paths["needs"])
    graph.exposure(HOTEL, by="country", out=paths["exposure"])
    graph.impact("awkward", inferred=True, out=paths["impact"])
    graph.digest(out=paths["digest"])
    return paths


def test_pages_work_offline_fit_a_phone_and_keep_names_as_text(sample, page, tmp_path):
    for name, path in write_all(sample, tmp_path, "html").items():
        page.set_viewport_size({"width": 1200, "height": 900})
        page.goto(path.as_uri())
        expect(page.locator("main")).to_contain_text(NAME)
        expect(page.locator("footer")).to_contain_text("more, sample")
        keep_picture(page, name)
        page.set_viewport_size(PHONE)
        assert fits_across(page), name
        keep_picture(page, f"{name}-phone")
    assert (page.outside, page.errors) == ([], [])


def test_workbooks_have_words_numbers_and_no_formula(sample, tmp_path):
    paths = write_all(sample, tmp_path, "xlsx")
    for name, path in paths.items():
        book = openpyxl.load_workbook(path)
        cells = [cell for sheet in book for row in sheet.rows for cell in row]
        assert "f" not in {cell.data_type for cell in cells}
        assert any(NAME in str(cell.value) for cell in cells), name
        assert (book.active.freeze_panes, bool(book.active.auto_filter.ref)) == ("A2", True)
    header, first, *_ = openpyxl.load_workbook(paths["impact"]).active.values
    assert {"Company": HOTEL, "Country": "United Kingdom", "Amount at risk": 50_000}.items() <= dict(
        zip(header, first, strict=True)
    ).items()


def test_a_shortlists_verdicts_load_back_and_are_not_overwritten(db, sample, tmp_path):
    path, companies = tmp_path / "shortlist.xlsx", db("MATCH (c:Company) RETURN c {.*, embedding: 0}")
    yes, no, *_ = sample.recommend("hotel-5", "suppliers", out=path)
    sample.recommend("hotel-5", "suppliers", out=path)
    book = openpyxl.load_workbook(path)
    column = [cell.value for cell in book.active[1]].index("Verdict") + 1
    book.active.cell(2, column, "Yes"), book.active.cell(3, column, "no")
    book.save(path)
    with pytest.raises(InputError, match="yes=True"):
        sample.find("bread", out=path)
    assert sample.load(path).verdicts == 2
    assert sorted(db("MATCH (a)-[r]->(b) WHERE 'review' IN r.sources RETURN a.id, type(r), b.id")) == [
        ("hotel-5", "CONSUMES", yes.id), ("hotel-5", "NOT_CONSUMES", no.id)
    ]  # fmt: skip
    assert db("MATCH (c:Company) RETURN c {.*, embedding: 0}") == companies


def test_an_outage_of_500_still_leads_with_the_answer_sorts_and_prints(graph, page, tmp_path):
    firms = [{"name": f"Firm {n}", "country": "TW" if n < 500 else "US"} for n in range(800)]
    graph.load(firms, source="firms")
    links = [(n, 500 + n % 200) for n in range(500)] + [(500 + n, 700 + n % 100) for n in range(200)]
    graph.load([{"supplier": f"Firm {a}", "customer": f"Firm {b}", "amount": 10 * a + 5} for a, b in links], source="l")
    graph.impact(where="country=TW", out=tmp_path / "impact.html")
    page.goto((tmp_path / "impact.html").as_uri())
    expect(page.locator(".answer")).to_contain_text("1,250,000 is paid directly to those that are out")
    expect(page.locator(".tiers")).to_be_in_viewport(ratio=1)
    table = page.locator("table").first
    table.get_by_role("button", name="Amount at risk").click()
    amounts = [
        int(text.replace(",", "")) for text in table.locator("td[data-title='Amount at risk']").all_inner_texts()
    ]
    assert (len(amounts), amounts) == (300, sorted(amounts, reverse=True))
    keep_picture(page, "outage", full_page=False)
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 700, "height": 1000})
    assert fits_across(page)
    assert "--" not in page.locator("main").inner_text()
    sheets = [
        sheet.get_textpage().get_text_range() for sheet in pypdfium2.PdfDocument(page.pdf(prefer_css_page_size=True))
    ]
    assert ("1,250,000 is paid" in sheets[0], "Who is hit" in sheets[0]) == (True, False)
    assert all("Suppliers" in sheet.split("Firm")[0] for sheet in sheets[1:4])
