"""Each plot answers the question that it is opened for, in a real Chromium."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.views.pages import PHONE, fits_across, keep_picture

NAME = "</script><b>Dune"


@pytest.fixture
def show(sample, page, tmp_path):
    """Afterwards, the plot must fit a phone, say what it left out, and have no way to upload anything."""

    def show(kind, **options):
        sample.plot(kind, tmp_path / "plot.html", **options)
        page.goto((tmp_path / "plot.html").as_uri())
        expect(page.locator(".js-plotly-plot").first).to_be_visible(timeout=60_000)
        keep_picture(page, shown.setdefault("kind", kind))

    shown = {}
    yield show
    page.set_viewport_size(PHONE)
    assert fits_across(page)
    keep_picture(page, f"{shown['kind']}-phone")
    expect(page.locator("footer")).to_contain_text("Left out")
    buttons = page.locator(".modebar-btn").evaluate_all("all => all.map(button => button.dataset.title)")
    assert buttons
    assert not [title for title in buttons if "share" in title.lower() or "cloud" in title.lower()]
    assert (page.outside, page.errors) == ([], [])


def apart(locator):
    boxes = locator.evaluate_all("all => all.map(box => box.getBoundingClientRect().toJSON())")
    return len(boxes) > 1 and all(
        a["right"] <= b["left"] or b["right"] <= a["left"] or a["bottom"] <= b["top"] or b["bottom"] <= a["top"]
        for a, b in combinations(boxes, 2)
    )


def test_the_map_finds_a_company_and_shows_its_partners(sample, show, page):
    sample.add(NAME, "A small seaside hotel with a restaurant.")
    sample.accept(NAME, "Millrace Bakery", "suppliers")
    show("map", colour="sector")
    expect(page.locator("#labels span").nth(20)).to_be_visible()
    assert apart(page.locator("#labels span"))
    page.get_by_role("searchbox").fill("dune")
    expect(page.locator("#labels .marked").first).to_have_text(NAME)
    page.locator("#chosen").get_by_role("button", name="Millrace Bakery").click()
    expect(page.locator("#chosen h2")).to_have_text("Millrace Bakery")
    keep_picture(page, "map-chosen")
    page.get_by_role("searchbox").fill("dune")
    expect(page.locator("#chosen h2")).to_have_text(NAME)
    page.locator("#chosen").evaluate("panel => panel.replaceChildren()")
    page.locator("#map").hover()  # the chosen company is in the middle
    page.wait_for_timeout(300)
    page.locator("#map").click()
    expect(page.locator("#chosen")).to_contain_text("Known suppliers (1)")


def test_routes_name_their_companies_and_give_the_reason(sample, show, page):
    sample.add(NAME, "A small seaside hotel with a restaurant.")
    show("routes", company=NAME, relation="suppliers")
    second = sample.recommend(NAME, "suppliers")[1]
    page.get_by_role("button", name=f"2. {second.name}").click()
    expect(page.locator("#reason")).to_contain_text(second.reason)
    for view in ("#flat", "#raised"):
        expect(page.locator(view)).to_contain_text("</script>")
        expect(page.locator(view)).to_contain_text(second.name.split()[0])
    assert apart(page.locator("#flat .annotation rect.bg"))


# `evidence` is fitted again for each company that is held out.
@pytest.mark.parametrize("scorer", ["cosine", pytest.param("evidence", marks=pytest.mark.slow)])
def test_a_cut_keeps_as_many_edges_as_its_row_says(db, sample, show, page, scorer):
    show("scores", relation="suppliers", scorer=scorer)
    option, kept = page.locator("tbody tr").nth(3).locator("td").all_inner_texts()[:2]
    db.cli("expand", "--relation", "suppliers", "--scorer", scorer, "--" + option.replace("_", "-"))
    assert len(db.edges("INFERRED_CONSUMES")) == int(kept)


def test_short_descriptions_are_listed(sample, show, page):
    sample.add(NAME, "Hotels")
    show("descriptions")
    expect(page.locator("td.name")).to_have_text([NAME])


@pytest.mark.slow
def test_lir_is_compared_warm(show, page):
    show("scorers", scorer=["tsr-e", "lir"], relation="competitors")
    expect(page.locator(".answer")).to_contain_text("warm")
    expect(page.locator(".chart").first).to_contain_text("lir")


def test_an_option_is_honoured_or_reported(db, sample, tmp_path):
    def plot(*words, status=0):
        return db.cli("plot", *words, "--out", tmp_path / "plot.html", status=status).stderr

    assert "--colour" in plot("descriptions", "--colour", "town")
    assert "tsr-e" in plot("routes", "hotel-5", "--relation", "suppliers", "--scorer", "cosine", "--scorer", "tsr-e")
    assert "score" in plot("map", "--colour", "score", status=1)
    plot("map", "--where", "sector=hotel")
    assert "that --where excludes" in (tmp_path / "plot.html").read_text()
