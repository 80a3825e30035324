"""Each plot answers the question that it is opened for, in a real Chromium."""

from itertools import combinations, product

import numpy as np
import pytest
from playwright.sync_api import expect

from supplygraph.analysis.plotted import RouteMap
from supplygraph.domain.relations import Relation
from supplygraph.domain.values import Company, Inference, Route
from supplygraph.views.plots.kinds import write_plot
from tests.views.pages import PHONE, fits_across, keep_picture

NAME = "</script><b>Dune"
DOTS_UNDER_NAMES = """[...document.querySelectorAll("#labels span")].flatMap((name) => picture.dots.filter(([x, y]) =>
  x > name.offsetLeft && x < name.offsetLeft + name.offsetWidth
  && y > name.offsetTop && y < name.offsetTop + name.offsetHeight
)).length"""
NOTE_WHAT_IS_WRITTEN = """() => {
  const pen = CanvasRenderingContext2D.prototype, write = pen.fillText;
  window.written = [];
  pen.fillText = function (...given) { written.push(given[0]); write.apply(this, given); };
}"""


@pytest.fixture
def show(sample, page, tmp_path):
    """Afterwards, the plot must fit a phone, say what it left out, and have no way to upload anything."""

    def show(kind, **options):
        sample.plot(kind, tmp_path / "plot.html", **options)
        page.goto((tmp_path / "plot.html").as_uri())
        expect(page.locator(".js-plotly-plot, #labels span").first).to_be_visible(timeout=60_000)
        keep_picture(page, shown.setdefault("kind", kind))

    shown = {}
    yield show
    page.set_viewport_size(PHONE)
    assert fits_across(page)
    keep_picture(page, f"{shown['kind']}-phone")
    expect(page.locator("footer")).to_contain_text("Left out")
    buttons = page.locator(".modebar-btn").evaluate_all("all => all.map(button => button.dataset.title)")
    assert buttons or shown["kind"] == "map"
    assert "`" not in page.locator("main").inner_text()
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
    assert page.evaluate(DOTS_UNDER_NAMES) == 0
    page.get_by_role("searchbox").fill("amp & earth")
    expect(page.locator("#chosen h2")).to_have_text("Amp and Earth")
    page.get_by_role("searchbox").fill("dune")
    expect(page.locator("#labels .marked").first).to_have_text(NAME)
    page.locator("#chosen").get_by_role("button", name="Millrace Bakery").click()
    expect(page.locator("#chosen h2")).to_have_text("Millrace Bakery")
    keep_picture(page, "map-chosen")
    page.get_by_role("searchbox").fill("dune")
    expect(page.locator("#chosen h2")).to_have_text(NAME)
    page.locator("#chosen").evaluate("panel => panel.replaceChildren()")
    page.locator("#map").hover()  # the chosen company is in the middle
    expect(page.locator("#tip")).to_have_text(NAME)
    page.locator("#map").click()
    expect(page.locator("#chosen")).to_contain_text("Known suppliers (1)")
    likeliest = sample.query("likely-suppliers", {"company": "Saltmarsh Lodge"})
    own = next(row for row in likeliest if row["inferred_for"] == "Saltmarsh Lodge")
    page.get_by_role("searchbox").fill("saltmarsh")
    expect(page.locator("#chosen")).to_contain_text(f"{own['name']} ({own['confidence']})")

    page.evaluate(NOTE_WHAT_IS_WRITTEN)
    with page.expect_download() as saving:
        page.get_by_role("button", name="Save the picture").click()
    assert saving.value.path().read_bytes().startswith(b"\x89PNG")
    assert {"hotel", *page.locator("#labels span").all_inner_texts()} <= set(page.evaluate("written"))

    box, span = page.locator("#map").bounding_box(), page.evaluate("picture.span")
    touch = page.context.new_cdp_session(page)
    for kind, gaps in (("touchStart", (-40, 40)), ("touchMove", (-120, 120)), ("touchEnd", ())):
        fingers = [{"x": box["x"] + 300 + gap, "y": box["y"] + 200} for gap in gaps]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    assert page.evaluate("picture.span") == pytest.approx(span / 3)


@pytest.mark.slow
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


def target_with(ends, rank):
    routes = tuple(Route(*pair, 0.5, 0.88, 0.88) for pair in ends)
    scored = 1.0, 0.5, "known", "tsr-e", "Why", len(routes)
    return Inference("company", "target", "Target", Relation.COMPETITORS, rank, *scored, routes, (), ())


@pytest.mark.slow
def test_captions_of_any_three_routes_lie_apart_on_a_phone(page, tmp_path):
    ends = list(product(["company", "s1", "s2", "s3"], ["target", "r1", "r2", "r3"]))[1:]
    shapes = {}
    for routes in combinations(ends, 3):
        # Routes that differ only in which company is which make the same picture.
        order = list(dict.fromkeys(["company", "target", *(end for route in routes for end in route)]))
        shapes.setdefault(tuple(order.index(end) for route in routes for end in route), routes)
    ids = {end for route in ends for end in route} | {"company", "target"}
    companies = [Company(id_, "Northern Marine Composites and Coatings") for id_ in sorted(ids)]
    targets = [target_with(routes, rank) for rank, routes in enumerate(shapes.values(), 1)]
    page.set_viewport_size(PHONE)
    for start in range(0, len(targets), 30):
        write_plot(tmp_path / "plot.html", RouteMap(companies, np.eye(len(ids), 2), targets[start : start + 30]))
        page.goto((tmp_path / "plot.html").as_uri())
        for button in page.locator("#targets button").all():
            button.dispatch_event("click")
            page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
            flat, raised = (page.locator(f"{view} rect.bg") for view in ("#flat", "#raised"))
            expect(raised).to_have_count(flat.count(), timeout=20_000)
            assert (apart(flat), apart(raised)) == (True, True), button.inner_text()


# `evidence` is fitted again for each company that is held out.
@pytest.mark.parametrize("scorer", ["cosine", pytest.param("evidence", marks=pytest.mark.slow)])
def test_a_cut_keeps_as_many_edges_as_its_row_says(db, sample, show, page, scorer):
    show("scores", relation="suppliers", scorer=scorer)
    expect(page.locator(".answer")).to_contain_text("A cut applies to every relation")
    expect(page.locator(".answer code").last).to_have_text("save=True")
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
    expect(page.locator(".chart").first).to_contain_text("evidence")
    expect(page.locator("footer")).to_contain_text("tsr-a")


def test_an_option_is_honoured_or_reported(db, sample, tmp_path):
    def plot(*words, status=0):
        return db.cli("plot", *words, "--out", tmp_path / "plot.html", status=status).stderr

    assert "--colour" in plot("descriptions", "--colour", "town")
    assert "tsr-e" in plot("routes", "hotel-5", "--relation", "suppliers", "--scorer", "cosine", "--scorer", "tsr-e")
    assert "score" in plot("map", "--colour", "score", status=1)
    plot("map", "--where", "sector=hotel")
    assert "that --where excludes" in (tmp_path / "plot.html").read_text()
